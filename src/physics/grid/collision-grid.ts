import { checkWhole, refuse } from '../core/check.ts';
import { doubled } from '../core/columns.ts';
import { STRIP, STRIP_BITS } from '../core/constants.ts';
import { MAX_BODIES, MAX_PAIRS } from '../core/limits.ts';
import { LOW, NOT_FINITE, PAIRS } from './constants.ts';
import { type GridStore, PAIRS_PER_CALL } from './grid.ts';
import { createGrid, sortGrid } from './own-grid.ts';
import { findCandidates } from './pairs.ts';

/** Finds every pair of overlapping circles, in time that follows the number of circles and pairs. */
export class CollisionGrid {
  readonly capacity: number;
  private readonly store: GridStore;
  /** It grows until `MAX_PAIRS`. */
  private found: Uint32Array;
  private count = 0;
  private readonly take = (strip: number): void => this.keepOverlapping(strip);

  constructor(capacity: number) {
    checkWhole('capacity', capacity, 1, MAX_BODIES);
    this.capacity = capacity;
    // Four circles at a time may each meet all the others.
    this.store = createGrid(capacity, true, 4 * capacity + PAIRS_PER_CALL);
    this.found = new Uint32Array(capacity * 2);
  }

  /** a0, b0, a1, b1… from the last `findPairs`, which may replace this array with a larger one. */
  get pairs(): Uint32Array {
    return this.found;
  }

  /** Returns the number of pairs among the first `count` circles. Circles that only touch don't overlap. */
  findPairs(x: Float32Array, y: Float32Array, radius: Float32Array, count: number): number {
    const { store } = this;
    const { grid } = store;
    checkWhole('count', count, 0, this.capacity);
    checkColumn('x', x, count);
    checkColumn('y', y, count);
    checkColumn('radius', radius, count);
    if (count === 0) return 0;

    grid.inputX.set(x.subarray(0, count));
    grid.inputY.set(y.subarray(0, count));
    grid.inputRadius.set(radius.subarray(0, count));
    sortGrid(store, count);
    if (grid.bounds[NOT_FINITE] !== 0 || !(grid.bounds[LOW + 2] > 0)) refuseCircles(x, y, radius);
    this.count = store.candidates.sizes[PAIRS] = 0;
    for (let strip = 0; strip * STRIP < count; strip++) findCandidates(store, strip, MAX_BODIES, this.take);
    return this.count;
  }

  /** The kernel's test errs towards a pair, and this one is exact. A pair is always written, and only sometimes kept. */
  private keepOverlapping(strip: number): void {
    const { x, y, radius, from } = this.store.grid;
    const { pairs, sizes } = this.store.candidates;
    const waiting = sizes[PAIRS];
    sizes[PAIRS] = 0;
    let at = this.count << 1;
    while (at + 2 * waiting > this.found.length && this.found.length < 2 * MAX_PAIRS)
      this.found = doubled(this.found);
    const { found } = this;
    for (let k = 0; k < waiting; k++) {
      const a = (strip << STRIP_BITS) | (pairs[k] & (STRIP - 1));
      const b = pairs[k] >> STRIP_BITS;
      const dx = x[b] - x[a];
      const dy = y[b] - y[a];
      const touch = radius[a] + radius[b];
      found[at] = from[a];
      found[at | 1] = from[b];
      at = (at + (+(dx * dx + dy * dy < touch * touch) << 1)) | 0;
    }
    this.count = at >> 1;
    if (this.count > MAX_PAIRS)
      throw new RangeError(`findPairs is limited to ${MAX_PAIRS} pairs, and these circles make more`);
  }
}

function refuseCircles(x: Float32Array, y: Float32Array, radius: Float32Array): never {
  const bad = radius.findIndex((size, k) => !(size > 0 && Number.isFinite(x[k] + y[k] + size)));
  if (!Number.isFinite(x[bad])) refuse(`x[${bad}]`, 'a finite number', x[bad]);
  if (!Number.isFinite(y[bad])) refuse(`y[${bad}]`, 'a finite number', y[bad]);
  refuse(`radius[${bad}]`, 'a finite number above 0', radius[bad]);
}

function checkColumn(name: string, values: Float32Array, count: number): void {
  if (!(values instanceof Float32Array)) throw new TypeError(`${name} must be a Float32Array`);
  if (values.length < count) refuse(`${name}.length`, `at least the count, ${count}`, values.length);
}
