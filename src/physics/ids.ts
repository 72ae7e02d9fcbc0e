/**
 * Ids for bodies and terrain. An id is a slot number plus a multiple of the table's span, and each reuse of a slot
 * adds the span again, so an old id never matches. Freed slots queue up to keep ids small, which V8 passes around
 * without allocating. Ids stay exact for more than two billion reuses of every slot.
 */

import { MAX_TERRAIN } from './limits.ts';

/** What `find` gives for an id that is dead or never was. Pieces of terrain are the other negative numbers. */
export const DEAD = ~MAX_TERRAIN;

export class Ids {
  private readonly current: Float64Array;
  /** A body's public index, `~piece`, or DEAD. */
  private readonly owner: Int32Array;
  private readonly free: Int32Array;
  private readonly span: number;
  private head = 0;
  private used = 0;

  constructor(capacity: number) {
    const slots = capacity + MAX_TERRAIN;
    this.span = 1 << (32 - Math.clz32(slots - 1));
    this.current = new Float64Array(slots);
    this.owner = new Int32Array(slots).fill(DEAD);
    this.free = new Int32Array(slots);
    for (let slot = 0; slot < slots; slot++) {
      this.current[slot] = slot;
      this.free[slot] = slot;
    }
  }

  get bytes(): number {
    return this.current.byteLength + this.owner.byteLength + this.free.byteLength;
  }

  issue(owner: number): number {
    const slot = this.free[this.head];
    this.head = (this.head + 1) % this.free.length;
    this.used++;
    this.owner[slot] = owner;
    this.current[slot] += this.span;
    return this.current[slot];
  }

  find(id: number): number {
    const slot = id & (this.span - 1);
    return slot < this.owner.length && this.current[slot] === id ? this.owner[slot] : DEAD;
  }

  reassign(id: number, owner: number): void {
    this.owner[id & (this.span - 1)] = owner;
  }

  retire(id: number): void {
    const { free } = this;
    this.reassign(id, DEAD);
    free[(this.head + free.length - this.used--) % free.length] = id & (this.span - 1);
  }
}
