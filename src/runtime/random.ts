/** A seeded generator that gives the same numbers in every JavaScript engine. */
export class Random {
  /** A typed cell, because a field would box each 32-bit value on the heap. */
  private readonly state = new Int32Array(1);

  constructor(seed: number) {
    if (!Number.isSafeInteger(seed)) throw new RangeError(`seed must be a whole number, got ${seed}`);
    this.state[0] = seed ^ Math.imul(Math.floor(seed / 0x1_0000_0000), 0x85ebca6b);
  }

  /** The whole state, as one number. */
  snapshot(): number {
    return this.state[0] >>> 0;
  }

  /** Goes on from where `snapshot` was called, on this generator or another. */
  restore(state: number): void {
    if (state !== state >>> 0) throw new RangeError(`state must be a number from snapshot(), got ${state}`);
    this.state[0] = state;
  }

  /** A number from 0 up to, but not including, 1. A Weyl sequence through the MurmurHash3 finaliser. */
  next(): number {
    this.state[0] += 0x9e3779b9;
    let bits = this.state[0];
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 0x1_0000_0000;
  }

  /** A number from `low` up to, but not including, `high`. */
  range(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A whole number from 0 to `count - 1`. */
  int(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** Fills `out` with a unit vector. It samples a disc, because engines round `sin` and `cos` differently. */
  direction<T extends { x: number; y: number }>(out: T): T {
    for (;;) {
      const x = this.range(-1, 1);
      const y = this.range(-1, 1);
      const length = Math.sqrt(x * x + y * y);
      if (length > 1 || length < 0.01) continue;
      out.x = x / length;
      out.y = y / length;
      return out;
    }
  }

  /** Shuffles `items` in place. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let i = items.length - 1; i > 0; i--) {
      const other = this.int(i + 1);
      const item = items[i];
      items[i] = items[other];
      items[other] = item;
    }
    return items;
  }
}
