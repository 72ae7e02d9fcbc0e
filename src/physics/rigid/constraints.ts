/**
 * Makes records of patches, gives each a lane in the solver, and carries them from step to step. A body's contacts lie
 * together in the cache, each under the other body's id, or 0 for the terrain. A patch takes the impulses of the one that
 * faces most nearly its way, and each of its points the load of those nearest it. So a body that slides over a seam goes
 * on bearing its load.
 *
 * While two bodies have barely moved since their contacts were found, those are used again, and only their separations
 * follow the moves. That spares a stack at rest most of its work.
 */

import { ALIKE } from '../contacts/surfaces.ts';
import { persistent } from '../core/columns.ts';
import { append, createList, swapLists } from '../core/lists.ts';
import { SEAM } from '../terrain/constants.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import type { Loads } from './loads.ts';
import * as Q from './patches.ts';
import type { Solver } from './solver.ts';

/** The sizes of drift within which a contact is used again. */
const MAX_DRIFT = 0.02;

const COLUMNS = {
  other: persistent(Float64Array),
  words: persistent(Float32Array, R.KEPT),
};

export class Constraints {
  readonly cache = createList(COLUMNS, 0);
  private readonly last = createList(COLUMNS, 0);
  private readonly bodies: RigidBodies;
  private readonly solver: Solver;
  private readonly loads: Loads;
  /** The owner whose turn it is, and its rows of the last step's cache. */
  private row = 0;
  private first = 0;
  private end = 0;
  /** The cache's `words` stay in the solver's memory from step to step. The list has them only after `save` or a restore. */
  private isInSolver = false;
  private isOpen = false;

  constructor(bodies: RigidBodies, solver: Solver, loads: Loads) {
    this.bodies = bodies;
    this.solver = solver;
    this.loads = loads;
  }

  /** Then call `open` for every body in order, and after each `keep`, or `reuse` and `write` for its pairs. */
  begin(): void {
    const { cache, last, solver } = this;
    solver.reserveContacts(cache.count);
    if (!this.isInSolver) solver.records.set(cache.words.subarray(0, cache.count * R.KEPT));
    solver.turnRecords();
    swapLists(cache, last);
    cache.count = 0;
    this.isInSolver = this.isOpen = true;
  }

  open(row: number): void {
    const { runs } = this.bodies.list;
    this.row = row;
    this.first = runs[row * R.RUNS + R.FIRST_CONTACT];
    this.end = this.first + runs[row * R.RUNS + R.CONTACTS];
    runs[row * R.RUNS + R.FIRST_CONTACT] = this.cache.count;
    runs[row * R.RUNS + R.CONTACTS] = 0;
  }

  /** A sleeper's contacts wait as they are. */
  keep(): void {
    for (let from = this.first; from < this.end; from++) this.add(from);
  }

  /** Gives lanes to the last contacts with another body, if those will do. Returns how many. */
  reuse(other: number): number {
    const others = this.last.other;
    const words = this.solver.lastRecords;
    const { traits } = this.solver.store.rigidRows;
    const id = this.bodies.list.id[other];
    const travel = traits[(this.row << 2) + R.TRAVEL] + traits[(other << 2) + R.TRAVEL];
    let count = 0;
    for (let from = this.first; from < this.end; from++) {
      if (others[from] !== id) continue;
      if (words[from * R.KEPT + R.KEPT_DRIFT] + travel > MAX_DRIFT * words[from * R.KEPT + R.KEPT_SIZE])
        break;
      this.solver.takeLane(this.row, other, this.add(from));
      count++;
    }
    return count;
  }

  /** Returns the word of the lane that it gives to the patch at a word. */
  write(patch: Float64Array, from: number): number {
    const { solver, cache } = this;
    const other = patch[from + Q.ROW] | 0;
    const entry = this.add(-1);
    const words = solver.records;
    const { traits } = solver.store.rigidRows;
    const at = entry * R.KEPT;
    const second = from + Q.POINT;
    const isDouble = patch[second + Q.ARM_A] - patch[from + Q.ARM_A] > SEAM * patch[from + Q.SIZE];
    const deeper = patch[second + Q.SEPARATION] < patch[from + Q.SEPARATION] ? second : from;
    const first = isDouble ? from : deeper;
    cache.other[entry] = other < solver.ground ? this.bodies.list.id[other] : 0;
    for (let word = 0; word <= R.KEPT_SEPARATION; word++) {
      words[at + word] = patch[first + word] + 0;
      words[at + R.KEPT_SECOND + word] = patch[second + word] + 0;
    }
    words[at + R.KEPT_TANGENT + R.KEPT_ARM_A] = patch[deeper + Q.TANGENT_ARM_A] + 0;
    words[at + R.KEPT_TANGENT + R.KEPT_ARM_B] = patch[deeper + Q.TANGENT_ARM_B] + 0;
    words[at + R.KEPT_TANGENT + R.KEPT_SEPARATION] = patch[from + Q.FRICTION];
    words[at + R.KEPT_NORMAL_X] = patch[from + Q.NORMAL_X] + 0;
    words[at + R.KEPT_NORMAL_Y] = patch[from + Q.NORMAL_Y] + 0;
    words[at + R.KEPT_RESTITUTION] = patch[from + Q.RESTITUTION];
    words[at + R.KEPT_ROLLING_ARM] = patch[from + Q.ROLLING_ARM];
    words[at + R.KEPT_SIZE] = patch[from + Q.SIZE];
    words[at + R.KEPT_DRIFT] = traits[(this.row << 2) + R.TRAVEL] + traits[(other << 2) + R.TRAVEL];
    words[at + R.KEPT_IS_DOUBLE] = +isDouble;
    this.loadImpulses(entry);
    return solver.takeLane(this.row, other, entry);
  }

  /** Call after the last body's turn. */
  close(): void {
    const { solver, loads } = this;
    const { load } = solver.store.rigidRows;
    solver.prepareLanes(this.cache.count);
    for (let row = 0; row < solver.ground; row++) {
      loads.sag = load[(row << 2) + R.SAG];
      loads.impulse = load[(row << 2) + R.SAG_IMPULSE];
      loads.note(row);
    }
  }

  /** As a step ends, once the moves are known. */
  store(): void {
    if (!this.isOpen) return;
    const { store, groups, records } = this.solver;
    store.kernel.storeRigids(groups, records.byteOffset);
    this.isOpen = false;
  }

  /** Brings the whole of `cache` up to date. */
  save(): void {
    if (this.isInSolver) this.cache.words.set(this.solver.records.subarray(0, this.cache.count * R.KEPT));
  }

  restored(): void {
    this.isInSolver = false;
  }

  rescale(ratio: number): void {
    const { count } = this.cache;
    const words = this.isInSolver ? this.solver.records : this.cache.words;
    for (let at = 0; at < count * R.KEPT; at += R.KEPT) {
      for (let word = R.KEPT_IMPULSE; word < R.KEPT_NORMAL_X; word += R.KEPT_SECOND)
        words[at + word] *= ratio;
      words[at + R.KEPT_ROLLING_IMPULSE] *= ratio;
    }
  }

  /** Takes the entry of the last step's cache that it is a copy of, or -1. */
  private add(source: number): number {
    const { solver, cache } = this;
    const entry = append(cache);
    this.bodies.list.runs[this.row * R.RUNS + R.CONTACTS]++;
    solver.reserveContacts(cache.count);
    solver.store.rigidContacts.source[entry] = source;
    if (source >= 0) cache.other[entry] = this.last.other[source];
    return entry;
  }

  private loadImpulses(entry: number): void {
    const { other } = this.last;
    const { records: words, lastRecords: last } = this.solver;
    const at = entry * R.KEPT;
    let best = -1;
    let likeness = ALIKE;
    for (let each = this.first; each < this.end; each++) {
      if (other[each] !== this.cache.other[entry]) continue;
      const cosine =
        last[each * R.KEPT + R.KEPT_NORMAL_X] * words[at + R.KEPT_NORMAL_X] +
        last[each * R.KEPT + R.KEPT_NORMAL_Y] * words[at + R.KEPT_NORMAL_Y];
      // Of those that are alike the first wins, as they come in the same order in each step.
      if (cosine <= likeness) continue;
      best = each * R.KEPT;
      likeness = cosine + SEAM;
    }
    words[at + R.KEPT_IMPULSE] =
      words[at + R.KEPT_SECOND + R.KEPT_IMPULSE] =
      words[at + R.KEPT_TANGENT + R.KEPT_IMPULSE] =
      words[at + R.KEPT_ROLLING_IMPULSE] =
        0;
    if (best < 0) return;
    words[at + R.KEPT_TANGENT + R.KEPT_IMPULSE] = last[best + R.KEPT_TANGENT + R.KEPT_IMPULSE];
    if (words[at + R.KEPT_ROLLING_ARM] > 0)
      words[at + R.KEPT_ROLLING_IMPULSE] = last[best + R.KEPT_ROLLING_IMPULSE];
    const middle =
      words[at + R.KEPT_IS_DOUBLE] === 1
        ? (words[at + R.KEPT_ARM_A] + words[at + R.KEPT_SECOND + R.KEPT_ARM_A]) / 2
        : Infinity;
    for (let point = best; point <= best + R.KEPT_SECOND; point += R.KEPT_SECOND)
      words[at + R.KEPT_SECOND * +(last[point + R.KEPT_ARM_A] > middle) + R.KEPT_IMPULSE] +=
        last[point + R.KEPT_IMPULSE];
    last[best + R.KEPT_NORMAL_X] = last[best + R.KEPT_NORMAL_Y] = 0;
  }
}
