/** Follows a sorted grid's leads, and lists the overlapping pairs by their places in the input. */

import { MAX_PAIRS } from '../limits.ts';
import type { Grid } from './grid.ts';
import { CIRCLE_RADIUS, CIRCLES, ROW_BITS, STRIP, STRIP_BITS } from './packing.ts';
import { findLeads, type LeadFollower } from './pairs.ts';

/** 1 if the circle at a word overlaps the one given, else 0. A `|` on indices needs no overflow check, as `+` does. */
const overlaps = (circles: Float32Array, at: number, x: number, y: number, radius: number): number => {
  const dx = circles[at] - x;
  const dy = circles[at | 1] - y;
  const touch = circles[at | CIRCLE_RADIUS] + radius;
  return +(dx * dx + dy * dy < touch * touch);
};

export class Collector implements LeadFollower {
  readonly leads = new Int32Array(STRIP);
  /** It grows until `MAX_PAIRS`. */
  found: Uint32Array;
  private count = 0;
  /** The strip's pairs that wait to be unpacked. */
  private readonly packed: Int32Array;
  private length = 0;
  private stripStart = 0;
  private readonly grid: Grid;

  constructor(grid: Grid, capacity: number) {
    // A lead asks for room for a whole row.
    this.packed = new Int32Array(capacity + 4 * STRIP);
    this.found = new Uint32Array(capacity * 2);
    this.grid = grid;
  }

  /** Returns the number of pairs. */
  collect(): number {
    this.count = 0;
    for (let strip = 0; strip * STRIP < this.grid.sizes[CIRCLES]; strip++) {
      this.stripStart = strip * STRIP;
      findLeads(this.grid, strip, this);
      this.unpack();
    }
    return this.count;
  }

  follow(count: number, row: number): void {
    for (let next = this.test(0, count, row); next < count; next = this.test(next, count, row)) this.unpack();
  }

  /** Returns the lead at which `packed` ran out of room, or `count`. A pair is always written, and only sometimes kept. */
  private test(first: number, count: number, row: number): number {
    const { leads, packed, stripStart } = this;
    const { circles, levelRadius, rowKey, rowStart } = this.grid;
    const rowRadius = levelRadius[rowKey[row] >> ROW_BITS];
    const rowEnd = rowStart[row + 1];
    const full = packed.length - (rowEnd - rowStart[row]);
    let length = this.length | 0;
    let k = first | 0;
    for (; k < count && length <= full; k++) {
      let pair = leads[k];
      const at = (stripStart | (pair & (STRIP - 1))) << 2;
      const x = circles[at];
      const y = circles[at | 1];
      const radius = circles[at | CIRCLE_RADIUS];
      let j = pair >> STRIP_BITS;
      // A second test costs less than guessing wrongly whether it is needed.
      if (j + 1 < rowEnd) {
        packed[length] = pair;
        length = (length + overlaps(circles, j << 2, x, y, radius)) | 0;
        pair = (pair + STRIP) | 0;
        j = (j + 1) | 0;
      }
      const right = x + (radius + rowRadius);
      do {
        packed[length] = pair;
        length = (length + overlaps(circles, j << 2, x, y, radius)) | 0;
        pair = (pair + STRIP) | 0;
        j = (j + 1) | 0;
      } while (j < rowEnd && circles[j << 2] <= right);
    }
    this.length = length;
    return k;
  }

  private unpack(): void {
    const { packed, length, count, stripStart } = this;
    const { from } = this.grid;
    this.length = 0;
    if (count + length > MAX_PAIRS) {
      throw new RangeError(`findPairs is limited to ${MAX_PAIRS} pairs, and these circles make more`);
    }
    if ((count + length) * 2 > this.found.length) {
      const larger = new Uint32Array(Math.min((count + length) * 2, MAX_PAIRS) * 2);
      larger.set(this.found);
      this.found = larger;
    }
    const { found } = this;
    for (let k = 0; k < length; k++) {
      found[(count + k) << 1] = from[stripStart | (packed[k] & (STRIP - 1))];
      found[((count + k) << 1) | 1] = from[packed[k] >> STRIP_BITS];
    }
    this.count += length;
  }
}
