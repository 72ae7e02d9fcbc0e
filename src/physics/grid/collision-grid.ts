import { checkWhole, refuse } from '../check.ts';
import { MAX_BODIES, MAX_PAIRS } from '../limits.ts';
import { allocateGrid, type Grid } from './grid.ts';
import { STRIP, STRIP_BITS } from './packing.ts';
import { listPairs, type PairList } from './pairs.ts';
import { sortGrid } from './sort.ts';
import { BandSorter } from './sort-band.ts';

/** Unpacks every pair into the caller's indices, growing until `MAX_PAIRS`. */
class Collector implements PairList {
  readonly pairs: Int32Array;
  length = 0;
  readonly end: number;
  readonly scanLimit = MAX_BODIES;
  cutShort = 0;
  found: Uint32Array;
  count = 0;
  strip = 0;
  private readonly from: Int32Array;

  constructor(grid: Grid, capacity: number) {
    // The sweep asks for room for a whole row before each circle.
    this.end = capacity + 4 * STRIP;
    this.pairs = new Int32Array(this.end);
    this.found = new Uint32Array(capacity * 2);
    this.from = grid.from;
  }

  drain(): void {
    const { pairs, length, count, from } = this;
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
    const first = this.strip * STRIP;
    for (let k = 0; k < length; k++) {
      found[(count + k) << 1] = from[first | (pairs[k] & (STRIP - 1))];
      found[((count + k) << 1) | 1] = from[pairs[k] >> STRIP_BITS];
    }
    this.count += length;
  }
}

/** Finds every pair of overlapping circles, in time that follows the number of circles and pairs. */
export class CollisionGrid {
  readonly capacity: number;
  private readonly grid: Grid;
  private readonly list: Collector;
  private readonly sorter = new BandSorter();

  constructor(capacity: number) {
    checkWhole('capacity', capacity, 1, MAX_BODIES);
    this.capacity = capacity;
    this.grid = allocateGrid(capacity);
    this.list = new Collector(this.grid, capacity);
  }

  /** a0, b0, a1, b1… from the last `findPairs`, which may replace this array with a larger one. */
  get pairs(): Uint32Array {
    return this.list.found;
  }

  /** Returns the number of pairs among the first `count` circles. Circles that only touch don't overlap. */
  findPairs(x: Float32Array, y: Float32Array, radius: Float32Array, count: number): number {
    const { grid, list } = this;
    checkWhole('count', count, 0, this.capacity);
    checkColumn('x', x, count);
    checkColumn('y', y, count);
    checkColumn('radius', radius, count);
    if (count === 0) return 0;

    const bad = sortGrid(grid, this.sorter, x, y, radius, count);
    if (bad >= 0) {
      if (!Number.isFinite(x[bad])) refuse(`x[${bad}]`, 'a finite number', x[bad]);
      if (!Number.isFinite(y[bad])) refuse(`y[${bad}]`, 'a finite number', y[bad]);
      refuse(`radius[${bad}]`, 'a finite number above 0', radius[bad]);
    }
    list.count = 0;
    for (list.strip = 0; list.strip * STRIP < count; list.strip++) listPairs(grid, list.strip, list);
    return list.count;
  }
}

function checkColumn(name: string, values: Float32Array, count: number): void {
  if (!(values instanceof Float32Array)) throw new TypeError(`${name} must be a Float32Array`);
  if (values.length < count) refuse(`${name}.length`, `at least the count, ${count}`, values.length);
}
