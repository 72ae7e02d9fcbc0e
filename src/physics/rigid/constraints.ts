/**
 * Writes patches to the solver's lanes, and carries them from step to step. A body's contacts lie together in the cache,
 * each under the other body's id, or 0 for the terrain. A patch takes the impulses of the one that faces most nearly its
 * way, and each of its points the load of those nearest it. So a body that slides over a seam goes on bearing its load.
 *
 * While two bodies have barely moved since their contacts were found, those are used again, and only their separations
 * follow the moves. That spares a stack at rest most of its work.
 */

import { FELT_SHARE } from '../contacts/constants.ts';
import { ALIKE } from '../contacts/surfaces.ts';
import { persistent, scratch } from '../core/columns.ts';
import { FAINT, HANDLE_SHIFT } from '../core/constants.ts';
import { append, createList, swapLists } from '../core/lists.ts';
import { SEAM } from '../terrain/constants.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import type { Loads } from './loads.ts';
import * as S from './movers.ts';
import * as Q from './patches.ts';
import type { Solver } from './solver.ts';

/** A cached contact's words begin with its three constraints. The tangent has the friction in place of a separation. */
const ARM_A = 0;
const ARM_B = 1;
const SEPARATION = 2;
const IMPULSE = 3;
const SECOND = 4;
const TANGENT = 8;
const NORMAL_X = 12;
const NORMAL_Y = 13;
const RESTITUTION = 14;
const ROLLING_ARM = 15;
const ROLLING_IMPULSE = 16;
const SIZE = 17;
/** How far its bodies have moved since it was found. */
const DRIFT = 18;
/** 1 if it has a second point. */
const IS_DOUBLE = 19;
const CACHED = 20;

/** The sizes of drift within which a contact is used again. */
const MAX_DRIFT = 0.02;

const COLUMNS = {
  other: persistent(Float64Array),
  words: persistent(Float32Array, CACHED),
  /** The word of its lane in this step, or -1 for one that sleeps. */
  lane: scratch(Int32Array),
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

  constructor(bodies: RigidBodies, solver: Solver, loads: Loads) {
    this.bodies = bodies;
    this.solver = solver;
    this.loads = loads;
  }

  /** Then call `open` for every body in order, and after each `keep`, or `reuse` and `write` for its pairs. */
  begin(): void {
    swapLists(this.cache, this.last);
    this.cache.count = 0;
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
    for (let from = this.first; from < this.end; from++) {
      const entry = this.copy(from);
      this.cache.lane[entry] = -1;
    }
  }

  /** Gives lanes to the last contacts with another body, if those will do. Returns how many. */
  reuse(other: number): number {
    const { words, other: others } = this.last;
    const { movers } = this.solver;
    const id = this.bodies.list.id[other];
    const travel = movers[this.row * S.MOVER + S.TRAVEL] + movers[other * S.MOVER + S.TRAVEL];
    let count = 0;
    for (let from = this.first; from < this.end; from++) {
      if (others[from] !== id) continue;
      if (words[from * CACHED + DRIFT] + travel > MAX_DRIFT * words[from * CACHED + SIZE]) break;
      this.giveLane(this.copy(from), other);
      count++;
    }
    return count;
  }

  /** Returns the word of the lane that it gives to the patch at a word. */
  write(patch: Float64Array, from: number): number {
    const { solver, cache } = this;
    const other = patch[from + Q.ROW] | 0;
    const entry = this.add();
    const { words } = cache;
    const at = entry * CACHED;
    const second = from + Q.POINT;
    const isDouble = patch[second + Q.ARM_A] - patch[from + Q.ARM_A] > SEAM * patch[from + Q.SIZE];
    const deeper = patch[second + Q.SEPARATION] < patch[from + Q.SEPARATION] ? second : from;
    const first = isDouble ? from : deeper;
    cache.other[entry] = other < solver.ground ? this.bodies.list.id[other] : 0;
    for (let word = 0; word <= SEPARATION; word++) {
      words[at + word] = patch[first + word] + 0;
      words[at + SECOND + word] = patch[second + word] + 0;
    }
    words[at + TANGENT + ARM_A] = patch[deeper + Q.TANGENT_ARM_A] + 0;
    words[at + TANGENT + ARM_B] = patch[deeper + Q.TANGENT_ARM_B] + 0;
    words[at + TANGENT + SEPARATION] = patch[from + Q.FRICTION];
    words[at + NORMAL_X] = patch[from + Q.NORMAL_X] + 0;
    words[at + NORMAL_Y] = patch[from + Q.NORMAL_Y] + 0;
    words[at + RESTITUTION] = patch[from + Q.RESTITUTION];
    words[at + ROLLING_ARM] = patch[from + Q.ROLLING_ARM];
    words[at + SIZE] = patch[from + Q.SIZE];
    words[at + DRIFT] =
      solver.movers[this.row * S.MOVER + S.TRAVEL] + solver.movers[other * S.MOVER + S.TRAVEL];
    words[at + IS_DOUBLE] = +isDouble;
    this.loadImpulses(entry);
    return this.giveLane(entry, other);
  }

  /** As a step ends, once the moves are known. Faint impulses are dropped, before they reach the denormal floats, which are slow. */
  store(): void {
    const { words, lane: lanes, count } = this.cache;
    const { movers } = this.solver;
    const { floats, words: handles } = this.solver.store.rigidGroups;
    for (let entry = 0; entry < count; entry++) {
      const lane = lanes[entry];
      if (lane < 0) continue;
      const at = entry * CACHED;
      const a = (handles[lane + R.BODY_A] >> HANDLE_SHIFT) * S.MOVER;
      const b = (handles[lane + R.BODY_B] >> HANDLE_SHIFT) * S.MOVER;
      const invMass = movers[a + S.INV_MASS];
      const first = floats[lane + R.FIRST_POINT + R.IMPULSE];
      const second = floats[lane + R.SECOND_POINT + R.IMPULSE];
      const tangent = floats[lane + R.TANGENT + R.IMPULSE];
      const rolling = floats[lane + R.ROLLING_IMPULSE];
      words[at + IMPULSE] = first * +(first * invMass > FAINT) + 0;
      words[at + SECOND + IMPULSE] = second * +(second * invMass > FAINT) + 0;
      words[at + TANGENT + IMPULSE] = tangent * +(Math.abs(tangent) * invMass > FAINT) + 0;
      words[at + ROLLING_IMPULSE] = rolling * +(Math.abs(rolling) * invMass > FAINT) + 0;
      words[at + DRIFT] += movers[a + S.TRAVEL] + movers[b + S.TRAVEL];
      const along =
        (movers[b + S.DX] - movers[a + S.DX]) * words[at + NORMAL_X] +
        (movers[b + S.DY] - movers[a + S.DY]) * words[at + NORMAL_Y];
      for (let point = at; point <= at + SECOND; point += SECOND)
        words[point + SEPARATION] +=
          along + movers[b + S.TURN] * words[point + ARM_B] - movers[a + S.TURN] * words[point + ARM_A];
    }
  }

  rescale(ratio: number): void {
    const { words, count } = this.cache;
    for (let at = 0; at < count * CACHED; at += CACHED) {
      for (let word = IMPULSE; word < NORMAL_X; word += SECOND) words[at + word] *= ratio;
      words[at + ROLLING_IMPULSE] *= ratio;
    }
  }

  private add(): number {
    this.bodies.list.runs[this.row * R.RUNS + R.CONTACTS]++;
    return append(this.cache);
  }

  private copy(from: number): number {
    const entry = this.add();
    const { words, other } = this.cache;
    const source = this.last.words;
    other[entry] = this.last.other[from];
    for (let to = entry * CACHED, at = from * CACHED, end = at + CACHED; at < end; at += 4, to += 4) {
      words[to] = source[at];
      words[to | 1] = source[at | 1];
      words[to | 2] = source[at | 2];
      words[to | 3] = source[at | 3];
    }
    return entry;
  }

  private loadImpulses(entry: number): void {
    const { words: last, other } = this.last;
    const { words } = this.cache;
    const at = entry * CACHED;
    let best = -1;
    let likeness = ALIKE;
    for (let each = this.first; each < this.end; each++) {
      if (other[each] !== this.cache.other[entry]) continue;
      const cosine =
        last[each * CACHED + NORMAL_X] * words[at + NORMAL_X] +
        last[each * CACHED + NORMAL_Y] * words[at + NORMAL_Y];
      // Of those that are alike the first wins, as they come in the same order in each step.
      if (cosine <= likeness) continue;
      best = each * CACHED;
      likeness = cosine + SEAM;
    }
    words[at + IMPULSE] =
      words[at + SECOND + IMPULSE] =
      words[at + TANGENT + IMPULSE] =
      words[at + ROLLING_IMPULSE] =
        0;
    if (best < 0) return;
    words[at + TANGENT + IMPULSE] = last[best + TANGENT + IMPULSE];
    if (words[at + ROLLING_ARM] > 0) words[at + ROLLING_IMPULSE] = last[best + ROLLING_IMPULSE];
    const middle =
      words[at + IS_DOUBLE] === 1 ? (words[at + ARM_A] + words[at + SECOND + ARM_A]) / 2 : Infinity;
    for (let point = best; point <= best + SECOND; point += SECOND)
      words[at + SECOND * +(last[point + ARM_A] > middle) + IMPULSE] += last[point + IMPULSE];
    last[best + NORMAL_X] = last[best + NORMAL_Y] = 0;
  }

  private giveLane(entry: number, other: number): number {
    const { solver, row, loads } = this;
    const lane = solver.takeLane(row, other);
    const { movers, rigidSoftness: softness } = solver;
    const { floats, words: handles } = solver.store.rigidGroups;
    const { words } = this.cache;
    const at = entry * CACHED;
    const invMass = movers[row * S.MOVER + S.INV_MASS] + movers[other * S.MOVER + S.INV_MASS];
    const invInertiaA = movers[row * S.MOVER + S.INV_INERTIA];
    const invInertiaB = movers[other * S.MOVER + S.INV_INERTIA];
    this.cache.lane[entry] = lane;
    handles[lane + R.BODY_A] = row << HANDLE_SHIFT;
    handles[lane + R.BODY_B] = other << HANDLE_SHIFT;
    floats[lane + R.NORMAL_X] = words[at + NORMAL_X];
    floats[lane + R.NORMAL_Y] = words[at + NORMAL_Y];
    floats[lane + R.INV_MASS_A] = movers[row * S.MOVER + S.INV_MASS];
    floats[lane + R.INV_MASS_B] = movers[other * S.MOVER + S.INV_MASS];
    floats[lane + R.INV_INERTIA_A] = invInertiaA;
    floats[lane + R.INV_INERTIA_B] = invInertiaB;
    floats[lane + R.PAIR_RESTITUTION] = words[at + RESTITUTION];
    floats[lane + R.ROLLING_ARM] = words[at + ROLLING_ARM];
    floats[lane + R.ROLLING_IMPULSE] = words[at + ROLLING_IMPULSE];
    floats[lane + R.TOTAL_IMPULSE] = 0;
    solver.bounces ||= words[at + RESTITUTION] > 0;
    solver.rolls ||= words[at + ROLLING_ARM] > 0;
    for (
      let from = at, to = lane + R.FIRST_POINT;
      from <= at + TANGENT;
      from += SECOND, to += R.SECOND_POINT - R.FIRST_POINT
    ) {
      const armA = words[from | ARM_A];
      const armB = words[from | ARM_B];
      const separation = words[from | SEPARATION];
      const impulse = words[from | IMPULSE];
      const response = invMass + invInertiaA * armA * armA + invInertiaB * armB * armB;
      floats[to + R.ARM_A] = armA;
      floats[to + R.ARM_B] = armB;
      floats[to + R.MASS] = 1 / response;
      floats[to + R.IMPULSE] = impulse;
      floats[to + R.SEPARATION] = separation;
      if (separation >= 0) continue;
      // A point feels little more overlap than its load accounts for: see FELT_OVERLAP.
      const loaded = impulse * response * softness.compliance;
      const felt = loaded + Math.max(softness.felt * words[at + SIZE], FELT_SHARE * loaded);
      if (separation < -felt) floats[to + R.SEPARATION] = -felt;
      loads.sag = Math.min(loaded, -separation) / (R.MAX_SAG * words[at + SIZE]);
      loads.impulse = impulse;
      loads.note(row);
    }
    if (words[at + IS_DOUBLE] === 0) floats[lane + R.SECOND_POINT + R.MASS] = 0;
    return lane;
  }
}
