/**
 * Keeps a new screen from being answered by presses that were meant for the last. For a moment it refuses fingers,
 * the mouse and gamepads, which use the same few presses for everything, and a repeat of the key just pressed.
 */
import type { Press } from '../../index.ts';

/** In ms. It is longer than the gap in a double tap, and about the time that it takes to see a new screen. */
const QUIET_MS = 500;

export class PressGuard {
  private until = 0;
  private lastKey = '';
  private lastAt = 0;
  private staleKey = '';

  get up(): boolean {
    return performance.now() < this.until;
  }

  /** Call as a screen opens. */
  raise(): void {
    const now = performance.now();
    this.until = now + QUIET_MS;
    this.staleKey = now - this.lastAt < QUIET_MS ? this.lastKey : '';
  }

  lower(): void {
    this.until = 0;
  }

  /** Call for every press. One that isn't a key keeps the guard up, so tapping on and on never gets through. */
  admits({ code, key }: Pick<Press, 'code' | 'key'>): boolean {
    this.lastKey = key && code;
    this.lastAt = performance.now();
    if (!this.up) return true;
    if (key) return code !== this.staleKey;
    this.until = this.lastAt + QUIET_MS;
    return false;
  }
}
