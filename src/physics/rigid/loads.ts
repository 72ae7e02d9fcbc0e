/**
 * Asks for the substeps that the rigid bodies' loads need. A constraint's sag falls with the square of the stiffness.
 * Only as much of its impulse counts as the weight of its island explains, and of what presses on that from outside.
 */

import { allocate, type Memory, withRoom } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import { isAwake } from '../core/flags.ts';
import { askForSubsteps, type SubstepStore } from '../substeps/tables.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import type { Islands } from './islands.ts';

/** A body's record: the worst sag of its constraints, that one's impulse, and the impulse that presses on it. */
const SAG = 0;
const IMPULSE = 1;
const PRESSED = 2;
/** For an island's first body, as is then PRESSED: its bodies, the sum of their sags, and how far they reach from it: down, up and to each side. */
const MEMBERS = 3;
const SAG_SUM = 4;
const EXTENTS = 5;
const LOAD = 9;

/** A stack of soft contacts buckles once its mean sag, in sizes, times the square of its height in widths is about 1.4. */
const MAX_LEAN = 0.8;

/** What any thread may tell of the loads on its own bodies. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class LoadNotes {
  /** Set before `note`: a constraint's sag as a share of what it is allowed. */
  sag = Number.NaN;
  /** Set before `note` and `press`: an impulse in each substep. */
  impulse = Number.NaN;
  records: Float64Array = new Float64Array(0);

  note(row: number): void {
    const { records } = this;
    if (this.sag <= records[row * LOAD + SAG]) return;
    records[row * LOAD + SAG] = this.sag;
    records[row * LOAD + IMPULSE] = this.impulse;
  }

  press(row: number): void {
    this.records[row * LOAD + PRESSED] += this.impulse;
  }
}

export class Loads extends LoadNotes {
  private readonly store: SubstepStore;
  private readonly bodies: RigidBodies;

  constructor(store: SubstepStore, bodies: RigidBodies, memory: Memory) {
    super();
    this.records = allocate(Float64Array, 0, memory);
    this.store = store;
    this.bodies = bodies;
  }

  begin(): void {
    this.records = withRoom(this.records, this.bodies.count * LOAD).fill(0, 0, this.bodies.count * LOAD);
  }

  /** As a step ends. The worst contact alone would not do for a heap, which puts its weight on fewer chains as it stiffens. */
  ask({ parent }: Islands): void {
    const { records, store, bodies } = this;
    const { flags } = bodies.list;
    for (let row = 0; row < bodies.count; row++) if (isAwake(flags[row])) this.enrol(row, parent[row]);
    let worst = 0;
    for (let row = 0; row < bodies.count; row++) {
      const island = parent[row] * LOAD;
      if (records[row * LOAD + SAG] === 0) continue;
      const explained = (R.MAX_WEIGHTS * records[island + PRESSED]) / records[row * LOAD + IMPULSE];
      const sag = records[row * LOAD + SAG] * Math.min(1, explained);
      records[island + SAG_SUM] += sag;
      worst = Math.max(worst, sag / R.WORST_SAGS);
    }
    for (let at = 0; at < bodies.count * LOAD; at += LOAD) {
      if (records[at + SAG_SUM] === 0) continue;
      const width = records[at + EXTENTS + 2] + records[at + EXTENTS + 3];
      const aspect = width > 0 ? (records[at + EXTENTS] + records[at + EXTENTS + 1]) / width : 0;
      const mean = records[at + SAG_SUM] / records[at + MEMBERS];
      worst = Math.max(worst, mean, (mean * R.MAX_SAG * aspect * aspect) / MAX_LEAN);
    }
    askForSubsteps(store, 0, store.world.settings[L.STIFFNESS] * Math.sqrt(worst));
  }

  private enrol(row: number, first: number): void {
    const { records, store } = this;
    const { traits, pose } = this.bodies.list;
    const { settings } = store.world;
    const island = first * LOAD;
    const own = row * R.TRAITS;
    const pull = settings[L.GRAVITY] * Math.abs(traits[own + R.GRAVITY_SCALE]) + store.substepChoice.field[0];
    const weight = (pull * settings[L.SUBSTEP_SECONDS]) / traits[own + R.INV_MASS];
    records[island + PRESSED] += weight + (row === first ? 0 : records[row * LOAD + PRESSED]);
    records[island + MEMBERS]++;
    const x = pose[row * R.POSE + R.X] - pose[first * R.POSE + R.X];
    const y = pose[row * R.POSE + R.Y] - pose[first * R.POSE + R.Y];
    const down = x * settings[L.GRAVITY_X] + y * settings[L.GRAVITY_Y];
    const across = x * settings[L.GRAVITY_Y] - y * settings[L.GRAVITY_X];
    // Each is times gravity, which the ratio doesn't mind. A square reaches 0.7 of its corner's distance.
    const half = Math.SQRT1_2 * traits[own + R.REACH] * settings[L.GRAVITY];
    for (let way = 0; way < 4; way++) {
      const reach = (way < 2 ? down : across) * (1 - 2 * (way & 1)) + half;
      if (reach > records[island + EXTENTS + way]) records[island + EXTENTS + way] = reach;
    }
  }
}
