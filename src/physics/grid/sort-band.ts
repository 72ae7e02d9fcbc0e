/**
 * Sorts one band of the grid by row key, then x. A counting sort spreads the circles over more buckets than
 * there are circles, and an insertion sort settles the few that share one. A crowded bucket is spread again
 * within its own bounds, so clusters in a vast world sort as fast as an even field.
 */

import { type Grid, LEFT, RIGHT } from './grid.ts';
import { CIRCLE_RADIUS, KEY } from './packing.ts';

const BUCKETS_PER_CIRCLE = 1.5;
const MAX_BUCKETS = 16_384;
/** The most circles in a bucket that are left to the insertion sort. */
const CROWDED = 24;
/** x maps to just under one row, so that the end of a row stays before the start of the next. */
const ROW_SHARE = 0.999;

/** Working space within one call of `spread`. V8 compiles a module's constant array into the loop. */
const bucketStart = new Int32Array(MAX_BUCKETS);

export class BandSorter {
  /** Start and end of each crowded bucket that waits to be spread. */
  private readonly crowded: number[] = [];
  private waiting = 0;
  /** The bounds that `spread` divides among its buckets, where circles outside go to the edge. NaN makes them doubles. */
  private lowKey = Number.NaN;
  private highKey = Number.NaN;
  private left = Number.NaN;
  private right = Number.NaN;

  sort(grid: Grid, band: number): void {
    const start = grid.bandStart[band];
    const end = grid.bandStart[band + 1];
    if (start === end) return;
    if (!this.guessBounds(grid, band)) this.measureBounds(grid, start, end);
    this.spread(grid, start, end);
    while (this.waiting > 0) {
      const high = this.crowded[--this.waiting];
      const low = this.crowded[--this.waiting];
      for (let i = low; i < high; i++) grid.order[i] = grid.from[i];
      this.measureBounds(grid, low, high);
      if (this.lowKey < this.highKey || this.left < this.right) this.spread(grid, low, high);
    }
    settle(grid, start, end);
  }

  /** An inner band's rows lie between its borders, and are about as wide as the sample. That saves a pass. */
  private guessBounds({ bandKey, bandStart, span }: Grid, band: number): boolean {
    if (band === 0) return false;
    this.lowKey = bandKey[band - 1] + 1;
    this.highKey = bandKey[band];
    this.left = span[LEFT];
    this.right = span[RIGHT];
    return this.highKey - this.lowKey < bandStart[band + 1] - bandStart[band];
  }

  private measureBounds({ order, input, inputWords }: Grid, start: number, end: number): void {
    let lowKey = inputWords[(order[start] << 2) | KEY];
    let highKey = lowKey;
    let left = input[order[start] << 2];
    let right = left;
    for (let i = start + 1; i < end; i++) {
      const at = order[i] << 2;
      const key = inputWords[at | KEY];
      const x = input[at];
      if (key < lowKey) lowKey = key;
      if (key > highKey) highKey = key;
      if (x < left) left = x;
      if (x > right) right = x;
    }
    this.lowKey = lowKey;
    this.highKey = highKey;
    this.left = left;
    this.right = right;
  }

  /** Moves the indices in `order` to `from`, bucket by bucket. Laid end to end, the rows make one line to divide. */
  private spread({ order, input, inputWords, bucket, from }: Grid, start: number, end: number): void {
    const { lowKey, highKey, left, right } = this;
    const buckets = Math.min(MAX_BUCKETS, (((end - start) * BUCKETS_PER_CIRCLE) | 1) + 1);
    const rowsPerUnit = right > left ? ROW_SHARE / (right - left) : 0;
    const bucketsPerRow = buckets / (highKey - lowKey + 1);
    bucketStart.fill(0, 0, buckets);
    // @unroll
    for (let i = start | 0; i < end; i++) {
      const at = order[i] << 2;
      let across = (input[at] - left) * rowsPerUnit;
      if (across < 0 || across > ROW_SHARE) across = Math.max(0, Math.min(across, ROW_SHARE));
      const line = inputWords[at | KEY] - lowKey + across;
      const b = (line * bucketsPerRow) | 0;
      bucket[i] = b;
      bucketStart[b]++;
    }

    for (let b = 0, total = start | 0; b < buckets; b += 2) {
      const middle = (total + bucketStart[b]) | 0;
      const next = (middle + bucketStart[b + 1]) | 0;
      bucketStart[b] = total;
      bucketStart[b + 1] = middle;
      if (next - total > CROWDED) {
        this.noteIfCrowded(total, middle);
        this.noteIfCrowded(middle, next);
      }
      total = next;
    }

    // @unroll
    for (let i = start | 0; i < end; i++) from[bucketStart[bucket[i]]++] = order[i];
  }

  private noteIfCrowded(start: number, end: number): void {
    if (end - start <= CROWDED) return;
    this.crowded[this.waiting++] = start;
    this.crowded[this.waiting++] = end;
  }
}

/** An integer that sorts as the float with these bits does. */
function rank(bits: number): number {
  return bits ^ ((bits >> 31) >>> 1);
}

/** Copies the records into place, and moves back each that comes too late. */
function settle(grid: Grid, start: number, end: number): void {
  const { from, inputWords, words } = grid;
  let lastKey = -1;
  let lastRank = 0;
  // @unroll
  for (let i = start | 0; i < end; i++) {
    const source = from[i] << 2;
    const x = inputWords[source];
    const key = inputWords[source | KEY];
    if (key === lastKey ? rank(x) < lastRank : key < lastKey) {
      insert(grid, start, i);
      continue;
    }
    lastKey = key;
    lastRank = rank(x);
    words[i << 2] = x;
    words[(i << 2) | 1] = inputWords[source | 1];
    words[(i << 2) | CIRCLE_RADIUS] = inputWords[source | CIRCLE_RADIUS];
    words[(i << 2) | KEY] = key;
  }
}

/** Copies a record to its place among those before it, at least one of which sorts after it. */
function insert({ from, inputWords, words }: Grid, start: number, index: number): void {
  const source = from[index];
  const x = inputWords[source << 2];
  const key = inputWords[(source << 2) | KEY];
  let at = index << 2;
  do {
    words[at] = words[at - 4];
    words[at | 1] = words[at - 3];
    words[at | 2] = words[at - 2];
    words[at | 3] = words[at - 1];
    from[at >> 2] = from[(at >> 2) - 1];
    at -= 4;
  } while (
    at > start << 2 &&
    (words[at - 4 + KEY] === key ? rank(words[at - 4]) > rank(x) : words[at - 4 + KEY] > key)
  );
  from[at >> 2] = source;
  words[at] = x;
  words[at | 1] = inputWords[(source << 2) | 1];
  words[at | CIRCLE_RADIUS] = inputWords[(source << 2) | CIRCLE_RADIUS];
  words[at | KEY] = key;
}
