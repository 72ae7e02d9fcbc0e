/**
 * Sweeps the fast bodies against the others. Where two would pass into each other, they are stopped short with their
 * velocities intact, and collide in the next step. So they lose a little time, as in Box2D's continuous pass, and no
 * energy or momentum.
 */

import { PADDED } from '../contacts/constants.ts';
import { DELTA_X, DELTA_Y, FILTER, FLAGS, INV_MASS, RADIUS, SENSOR, STRIP, X, Y } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { ItemList } from '../core/item-list.ts';
import { activeCount, defer, standIn, stripCount } from '../core/strips.ts';
import { Cast } from '../geometry/cast.ts';
import type { Region } from '../geometry/region.ts';
import type { GridStore } from '../grid/grid.ts';
import { gridWithRoom, sortGrid } from '../grid/own-grid.ts';
import { Search } from '../grid/search.ts';
import { Nearby } from '../terrain/nearby.ts';
import { confine, type Sweeper } from './confine.ts';
import { EnergyKeeper } from './energy.ts';
import { type ContinuousStore, QUEUED } from './fast-bodies.ts';

/** As shares of the distance at which two bodies touch: the nearest that they may come, and where they are stopped. */
const NEAREST = 0.55;
const STOP = 0.75;
/** Bodies that begin nearer than this were put on one spot, and have no sides to keep. */
const HEAPED = 0.1;
/** A body that isn't fast is within this many of its path radii of where the grid has it, for this test. */
const COURSE_RADII = 1.35;
/** The most bodies of one cell that a fast one is tested against. Only a heap on one spot comes near it. */
const CELL_LIMIT = 16;
/** A mark counts the times that its body was stopped short in its upper bits. The last time takes it back to the start. */
const STOPPED = 2;
const MAX_STOPS = 4;

/** The bodies that a step has left out. */
export interface Outsiders {
  readonly region: Region;
  /** The public indices that the last `find` left. */
  readonly near: Int32Array;
  find(): number;
}

export class Continuous implements Sweeper {
  readonly store: ContinuousStore;
  readonly nearby: Nearby;
  readonly cast = new Cast();
  private readonly relative = new Cast();
  private readonly search = new Search();
  /** Sorted indices: the fast bodies, and after them each that has been stopped short and must be swept again. */
  private readonly queue = new ItemList();
  /** The fast bodies' real paths, which the step's grid knows nothing of. */
  private paths: GridStore | undefined;
  private readonly outsiders: Outsiders;
  private readonly energy: EnergyKeeper;

  constructor(store: ContinuousStore, outsiders: Outsiders) {
    this.store = store;
    this.nearby = new Nearby(store);
    this.outsiders = outsiders;
    this.energy = new EnergyKeeper(store);
    this.search.limit = CELL_LIMIT;
  }

  stopShort(): void {
    const { store, queue } = this;
    const { marks, count } = store.fastBodies;
    queue.count = 0;
    for (let strip = 0; strip < stripCount(store); strip++) {
      for (let left = count[strip], body = strip * STRIP - 1; left > 0; left--) {
        body = marks.indexOf(QUEUED, body + 1);
        queue.add(body);
      }
    }
    if (queue.count === 0) return;
    const paths = this.sortPaths();
    for (let k = 0; k < queue.count; k++) {
      const body = queue.items[k];
      marks[body] &= ~QUEUED;
      this.sweep(body, store);
      this.sweep(body, paths);
      if (store.world.inactive[0] > 0) this.sweepInactive(body);
    }
    for (let k = 0; k < queue.count; k++) marks[queue.items[k]] = 0;
  }

  private sortPaths(): GridStore {
    const { queue } = this;
    const { motion, material, solver } = this.store.sorted;
    this.paths = gridWithRoom(this.paths, queue.count);
    const { inputX, inputY, inputRadius } = this.paths.grid;
    for (let k = 0; k < queue.count; k++) {
      const at = queue.items[k] << 2;
      const dx = solver[at + DELTA_X];
      const dy = solver[at + DELTA_Y];
      inputX[k] = motion[at + X] + dx / 2;
      inputY[k] = motion[at + Y] + dy / 2;
      inputRadius[k] = NEAREST * material[at + RADIUS] + Math.sqrt(dx * dx + dy * dy) / 2;
    }
    sortGrid(this.paths, queue.count);
    return this.paths;
  }

  private sweep(body: number, among: GridStore): void {
    const { store, search, queue } = this;
    const isPaths = among !== store;
    this.aim(search, body);
    search.radii = isPaths ? 1 : COURSE_RADII;
    search.begin();
    while (search.next(among)) {
      if (search.isCutShort) defer(store, 0, 1);
      for (let k = search.start; k < search.end; k++)
        this.separate(body, isPaths ? queue.items[among.grid.from[k]] : k);
    }
  }

  private sweepInactive(body: number): void {
    const { outsiders } = this;
    const { bodies } = this.store;
    this.aim(outsiders.region, body);
    for (let k = 0, count = outsiders.find(); k < count; k++) {
      const row = bodies.solid[outsiders.near[k]];
      if (row >= activeCount(this.store)) this.separate(body, standIn(this.store, row));
    }
  }

  private aim(region: Region, body: number): void {
    const { motion, material, solver } = this.store.sorted;
    const at = body << 2;
    region.x1 = motion[at + X];
    region.y1 = motion[at + Y];
    region.x2 = region.x1 + solver[at + DELTA_X];
    region.y2 = region.y1 + solver[at + DELTA_Y];
    region.isPath = true;
    region.margin = NEAREST * material[at + RADIUS];
  }

  private separate(first: number, second: number): void {
    const { store, relative: cast } = this;
    const { motion, material, tags, solver } = store.sorted;
    const a = first << 2;
    const b = second << 2;
    // Two such bodies make no contact either.
    if ((tags[a + FLAGS] & tags[b + FLAGS] & PADDED) !== 0) return;
    const x = motion[b + X] - motion[a + X];
    const y = motion[b + Y] - motion[a + Y];
    const closingA = solver[a + DELTA_X] * x + solver[a + DELTA_Y] * y;
    const closingB = -(solver[b + DELTA_X] * x + solver[b + DELTA_Y] * y);
    if (closingA + closingB <= 0) return;
    const touch = material[a + RADIUS] + material[b + RADIUS];
    const distance = Math.sqrt(x * x + y * y);
    cast.x = x;
    cast.y = y;
    cast.dx = solver[b + DELTA_X] - solver[a + DELTA_X];
    cast.dy = solver[b + DELTA_Y] - solver[a + DELTA_Y];
    cast.radius = Math.min(NEAREST * touch, distance / 2);
    if (!cast.meetsOrigin() || distance < HEAPED * touch) return;
    if ((tags[b + FLAGS] & SENSOR) !== 0 || !filtersMeet(tags[a + FILTER], tags[b + FILTER])) return;

    cast.radius = STOP * touch;
    cast.meetsOrigin();
    // One that is moving away keeps its whole move.
    if (closingA > 0) this.stop(first, cast);
    if (closingB > 0 && material[b + INV_MASS] > 0) this.stop(second, cast);
  }

  private stop(body: number, { fraction }: Cast): void {
    const { solver } = this.store.sorted;
    const { marks } = this.store.fastBodies;
    if (marks[body] >= MAX_STOPS * STOPPED) return;
    marks[body] += STOPPED;
    const kept = marks[body] >= MAX_STOPS * STOPPED ? 0 : fraction;
    this.energy.note(body << 2);
    solver[(body << 2) + DELTA_X] *= kept;
    solver[(body << 2) + DELTA_Y] *= kept;
    confine(this, body);
    this.energy.settle(body << 2);
    if ((marks[body] & QUEUED) === 0) this.queue.add(body);
    marks[body] |= QUEUED;
  }
}
