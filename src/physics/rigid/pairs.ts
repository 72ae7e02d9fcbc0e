/**
 * Finds the rigid bodies that may meet in a step. Those that move are sorted into a grid by the circles round their
 * paths, and each searches the index of those that rest. A pair's owner is the dynamic side, or else the smaller one.
 */

import { withRoom } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { isResting } from '../core/flags.ts';
import { ItemList } from '../core/item-list.ts';
import type { Store } from '../core/store.ts';
import { PAIRS, SCAN_LIMIT, TRUNCATED } from '../grid/constants.ts';
import { sortGrid } from '../grid/own-grid.ts';
import { findCandidates } from '../grid/pairs.ts';
import { Search } from '../grid/search.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import * as S from './movers.ts';
import type { Solver } from './solver.ts';

export class Pairs {
  /** What `findNear` and `findResting` search. */
  readonly region = new Search();
  /** The rows that they, or `listOwned`, last left. They are in order, so nothing depends on how they were found. */
  readonly found = new ItemList();
  /** Pairs that there was no room for in this step. */
  deferred = 0;
  private readonly circles: Store;
  private readonly bodies: RigidBodies;
  private readonly solver: Solver;
  private readonly sorted = new ItemList();
  /** Two numbers for each pair: the other body, and the same owner's next pair. */
  private readonly pairs = new ItemList();
  private first = new Int32Array(0);
  private readonly take = (strip: number): void => this.keep(strip);

  constructor(circles: Store, bodies: RigidBodies, solver: Solver) {
    this.circles = circles;
    this.bodies = bodies;
    this.solver = solver;
  }

  find(): void {
    const { bodies, sorted } = this;
    const { store, movers } = this.solver;
    const { inputX, inputY, inputRadius } = store.grid;
    const { flags, traits, radius } = bodies.list;
    sorted.count = this.pairs.count = 0;
    for (let row = 0; row < bodies.count; row++) {
      if (isResting(flags[row])) continue;
      const dx = movers[row * S.MOVER + S.DX] / 2;
      const dy = movers[row * S.MOVER + S.DY] / 2;
      inputX[sorted.count] = movers[row * S.MOVER + S.X] + dx;
      inputY[sorted.count] = movers[row * S.MOVER + S.Y] + dy;
      inputRadius[sorted.count] =
        radius[row] + Math.sqrt(dx * dx + dy * dy) + (R.MARGIN / 2) * traits[row * R.TRAITS + R.SIZE];
      sorted.add(row);
    }
    sortGrid(store, sorted.count);
    const { from } = store.grid;
    for (let k = 0; k < sorted.count; k++) from[k] = sorted.items[from[k]];
    this.first = withRoom(this.first, bodies.count).fill(-1, 0, bodies.count);
    this.deferred = store.candidates.sizes[PAIRS] = store.candidates.sizes[TRUNCATED] = 0;
    for (let strip = 0; strip * L.STRIP < sorted.count; strip++)
      findCandidates(store, strip, SCAN_LIMIT, this.take);
    this.deferred += store.candidates.sizes[TRUNCATED];
  }

  /** Lists the moving bodies with which one owns a pair. */
  listOwned(row: number): void {
    const { found } = this;
    const { items } = this.pairs;
    found.count = 0;
    for (let pair = this.first[row]; pair >= 0; pair = items[pair + 1]) found.add(items[pair]);
    found.sort();
  }

  /** Makes `region` a body's move. */
  aim(row: number): void {
    const { region } = this;
    const { movers } = this.solver;
    const { radius, traits } = this.bodies.list;
    region.x1 = movers[row * S.MOVER + S.X];
    region.y1 = movers[row * S.MOVER + S.Y];
    region.x2 = region.x1 + movers[row * S.MOVER + S.DX];
    region.y2 = region.y1 + movers[row * S.MOVER + S.DY];
    region.margin = radius[row] + R.MARGIN * traits[row * R.TRAITS + R.SIZE];
    region.isPath = true;
  }

  /** Makes it the real move of the circle at a word of the sorted records. */
  aimAtCircle(at: number): void {
    const { region } = this;
    const { motion, material, solver } = this.circles.sorted;
    region.x1 = motion[at + L.X];
    region.y1 = motion[at + L.Y];
    region.x2 = region.x1 + solver[at + L.DELTA_X];
    region.y2 = region.y1 + solver[at + L.DELTA_Y];
    region.margin = material[at + L.RADIUS];
    region.isPath = true;
  }

  /** Lists the static and sleeping bodies near `region`. */
  findResting(): void {
    this.found.count = 0;
    this.addResting();
    this.found.sortDistinct();
  }

  /** Lists all the bodies whose foreseen paths come near `region`. */
  findNear(): void {
    const { region, found } = this;
    const { store } = this.solver;
    const { x, y, radius, from } = store.grid;
    const dx = (region.x2 - region.x1) / 2;
    const dy = (region.y2 - region.y1) / 2;
    found.count = 0;
    region.begin();
    while (this.sorted.count > 0 && region.next(store)) {
      for (let k = region.start; k < region.end; k++) {
        const reach = region.margin + radius[k];
        if (
          Math.abs(x[k] - region.x1 - dx) <= reach + Math.abs(dx) &&
          Math.abs(y[k] - region.y1 - dy) <= reach + Math.abs(dy)
        )
          found.add(from[k]);
      }
    }
    this.addResting();
    found.sortDistinct();
  }

  private addResting(): void {
    const { restingIndex, resting } = this.bodies;
    for (let k = 0, count = resting > 0 ? restingIndex.find(this.region) : 0; k < count; k++)
      this.found.add(restingIndex.found.items[k]);
  }

  private keep(strip: number): void {
    const { pairs, first } = this;
    const { grid, candidates } = this.solver.store;
    const { x, y, radius, from } = grid;
    const { flags, filter, traits, id } = this.bodies.list;
    for (let k = 0, waiting = candidates.sizes[PAIRS]; k < waiting; k++) {
      const one = (strip << L.STRIP_BITS) | (candidates.pairs[k] & (L.STRIP - 1));
      const other = candidates.pairs[k] >> L.STRIP_BITS;
      const dx = x[other] - x[one];
      const dy = y[other] - y[one];
      const touch = radius[one] + radius[other];
      const a = from[one];
      const b = from[other];
      if (dx * dx + dy * dy > touch * touch || !filtersMeet(filter[a], filter[b])) continue;
      const lead =
        (flags[a] & L.DYNAMIC) - (flags[b] & L.DYNAMIC) ||
        traits[b * R.TRAITS + R.REACH] - traits[a * R.TRAITS + R.REACH] ||
        id[b] - id[a];
      const owner = lead > 0 ? a : b;
      pairs.add(a + b - owner);
      pairs.add(first[owner]);
      first[owner] = pairs.count - 2;
    }
    candidates.sizes[PAIRS] = 0;
  }
}
