import { checkWhole, refuse } from '../check.ts';
import { MAX_BODIES, MAX_PAIRS } from '../limits.ts';
import { Grid, sortInput } from './grid.ts';
import { listPairs, type PairList } from './pairs.ts';
import { sortGrid } from './sort.ts';

/** Keeps every pair, growing until `MAX_PAIRS`. */
class GrowingList implements PairList {
  pairs: Uint32Array;
  length = 0;
  readonly scanLimit = MAX_BODIES;

  constructor(capacity: number) {
    this.pairs = new Uint32Array(capacity * 4);
  }

  get end(): number {
    return this.pairs.length;
  }

  makeRoom(): void {
    this.checkLimit();
    // The sweep asks for room for a whole row beyond what it has kept.
    const larger = new Uint32Array(Math.min(this.pairs.length * 2, (MAX_PAIRS + MAX_BODIES) * 2));
    larger.set(this.pairs);
    this.pairs = larger;
  }

  checkLimit(): void {
    if (this.length > MAX_PAIRS * 2) {
      throw new RangeError(`findPairs is limited to ${MAX_PAIRS} pairs, and these circles make more`);
    }
  }
}

/** Finds every pair of overlapping circles, in time that follows the number of circles and pairs. */
export class CollisionGrid {
  readonly capacity: number;
  private readonly grid: Grid;
  private readonly list: GrowingList;

  constructor(capacity: number) {
    checkWhole('capacity', capacity, 1, MAX_BODIES);
    this.capacity = capacity;
    this.grid = Grid.allocate(capacity);
    this.list = new GrowingList(capacity);
  }

  /** a0, b0, a1, b1… from the last `findPairs`, which may replace this array with a larger one. */
  get pairs(): Uint32Array {
    return this.list.pairs;
  }

  /** Returns the number of pairs among the first `count` circles. Circles that only touch don't overlap. */
  findPairs(x: Float32Array, y: Float32Array, radius: Float32Array, count: number): number {
    const { grid, list } = this;
    checkWhole('count', count, 0, this.capacity);
    checkColumn('x', x, count, -Infinity);
    checkColumn('y', y, count, -Infinity);
    checkColumn('radius', radius, count, 0);
    if (count === 0) return 0;

    sortGrid(grid, sortInput({ x, y, radius }), count);
    list.length = 0;
    listPairs(grid, 0, count, list);
    list.checkLimit();
    const { pairs, length } = list;
    const { from } = grid;
    for (let k = 0; k < length; k++) pairs[k] = from[pairs[k]];
    return length >> 1;
  }
}

function checkColumn(name: string, values: Float32Array, count: number, above: number): void {
  if (!(values instanceof Float32Array)) throw new TypeError(`${name} must be a Float32Array`);
  if (values.length < count) refuse(`${name}.length`, `at least the count, ${count}`, values.length);
  for (let i = 0; i < count; i++) {
    if (!(values[i] > above && values[i] < Infinity)) {
      refuse(`${name}[${i}]`, above === 0 ? 'a finite number above 0' : 'a finite number', values[i]);
    }
  }
}
