/** Synthesised sound. ZzFX opens an AudioContext as it loads, so it is loaded by the first gesture. */
import type { ZZFXSound } from 'zzfx';
import type { Saves } from './saves.ts';

/** More sounds than this at once are only noise, and clip. The oldest gives way. */
const MAX_VOICES = 10;

type Zzfx = typeof import('zzfx');

export class Sound {
  private readonly saves: Saves;
  private readonly load: () => Promise<Zzfx>;
  private zzfx: Zzfx | undefined;
  private readonly synthesised = new WeakMap<readonly number[], ZZFXSound>();
  /** Oldest first. */
  private readonly voices = new Set<AudioBufferSourceNode>();

  constructor(saves: Saves, load: () => Promise<Zzfx> = () => import('zzfx')) {
    this.saves = saves;
    this.load = load;
  }

  get muted(): boolean {
    return this.saves.setting('muted') ?? false;
  }

  set muted(muted: boolean) {
    this.saves.set('muted', muted);
    if (muted) for (const voice of this.voices) this.stop(voice);
  }

  /** Call on every gesture: browsers suspend audio at any time, and let only a gesture resume it. */
  async wake(): Promise<void> {
    try {
      this.zzfx ??= await this.load();
      const { audioContext } = this.zzfx.ZZFX;
      if (audioContext.state !== 'running') await audioContext.resume();
    } catch {
      // A game plays on in silence, and the next gesture tries again.
    }
  }

  play(parameters: readonly number[], pitch: number, volume: number): void {
    // A suspended context would save its sounds up, and play them all at once on resuming.
    if (this.muted || this.zzfx?.ZZFX.audioContext.state !== 'running') return;
    const sound = this.synthesised.get(parameters) ?? new this.zzfx.ZZFXSound([...parameters]);
    this.synthesised.set(parameters, sound);
    const [oldest] = this.voices;
    if (this.voices.size === MAX_VOICES) this.stop(oldest);
    const voice = sound.play(volume, pitch);
    voice.onended = (): boolean => this.voices.delete(voice);
    this.voices.add(voice);
  }

  private stop(voice: AudioBufferSourceNode): void {
    voice.stop();
    this.voices.delete(voice);
  }
}
