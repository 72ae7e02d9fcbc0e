/**
 * Solves the contacts between grains and rigid bodies one by one, with the true mass of both sides. So momentum is kept,
 * and a body that is lighter than the grains on it stays calm. The tangent is the normal turned clockwise.
 * Each pass takes a run of the contacts' `order`.
 */

import { LANDING, MIN_KEPT, UNLOADING } from '../../contacts/constants.ts';
import type { Softness } from '../../contacts/softness.ts';
import * as L from '../../core/constants.ts';
import { SPIN } from '../../friction/constants.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import * as G from './records.ts';

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class CouplingSolver {
  /** The impulses that `apply` gives the grain, and the body their opposites. */
  normal = Number.NaN;
  tangent = Number.NaN;
  /** It is 0 again after each. */
  private rolling = Number.NaN;
  /** Along the normal and across it, as `measureSpeeds` left them. */
  opening = Number.NaN;
  sliding = Number.NaN;
  private readonly store: CouplingStore;
  private readonly softness: Softness;

  constructor(store: CouplingStore, softness: Softness) {
    this.store = store;
    this.softness = softness;
    this.rolling = 0;
  }

  /** Gives each grain that strikes within the substep its bounce, and shifts it so that its path passes through the touch. */
  bounce(start: number, end: number): void {
    const { words, floats, order } = this.store.rigid.contacts;
    const { material, solver: moves } = this.store.sorted;
    const { movers, rows, settings } = this.store.rigid;
    const { velocity } = rows;
    const { seconds, restingSpeed, restingLoads } = this.softness;
    for (let n = start; n < end; n++) {
      const k = order[n];
      const at = k * G.FLOATS;
      if (floats[at + G.RESTITUTION] === 0 || floats[at + G.MASS] === 0) continue;
      const mover = words[k * G.WORDS + G.ROW] * S.MOVER;
      const turning = movers[mover + S.INV_INERTIA] * floats[at + G.ARM] * floats[at + G.ARM];
      const mass = 1 / (floats[at + G.INV_MASS] + movers[mover + S.INV_MASS] + turning);
      this.measureSpeeds(k);
      const closing = -this.opening;
      const separation = floats[at + G.SEPARATION];
      if (
        separation >= closing * seconds ||
        closing <= restingSpeed + (restingLoads * floats[at + G.IMPULSE]) / mass
      )
        continue;
      const grain = words[k * G.WORDS + G.GRAIN];
      const falls = velocity[(words[k * G.WORDS + G.ROW] << 2) + R.FALL] - material[grain + L.GRAVITY_SCALE];
      const pull =
        falls * (settings[R.GAIN_X] * floats[at + G.NORMAL_X] + settings[R.GAIN_Y] * floats[at + G.NORMAL_Y]);
      const flight = Math.max(0, separation) / closing;
      const impulse =
        (1 + floats[at + G.RESTITUTION]) * Math.max(0, closing + pull * (flight / seconds - 0.5)) * mass;
      this.normal = impulse;
      this.tangent = 0;
      this.apply(k);
      moves[grain + L.DELTA_X] -= impulse * floats[at + G.INV_MASS] * flight * floats[at + G.NORMAL_X];
      moves[grain + L.DELTA_Y] -= impulse * floats[at + G.INV_MASS] * flight * floats[at + G.NORMAL_Y];
      floats[at + G.TOTAL_IMPULSE] += impulse;
      floats[at + G.CLOSING] = Math.max(floats[at + G.CLOSING], closing);
      if (floats[at + G.FRICTION] > 0) this.resist(k, false);
    }
  }

  warmStart(start: number, end: number): void {
    const { floats, order } = this.store.rigid.contacts;
    for (let n = start; n < end; n++) {
      const k = order[n];
      const at = k * G.FLOATS;
      if (floats[at + G.MASS] === 0) floats[at + G.IMPULSE] = 0;
      if (floats[at + G.IMPULSE] === 0) {
        floats[at + G.TANGENT_IMPULSE] = floats[at + G.ROLLING_IMPULSE] = 0;
        continue;
      }
      this.normal = floats[at + G.IMPULSE];
      this.tangent = floats[at + G.TANGENT_IMPULSE];
      this.rolling = floats[at + G.ROLLING_IMPULSE];
      this.apply(k);
    }
  }

  /** Solves or relaxes, as `correct` of kernel/contacts/solver.ts does. */
  correct(start: number, end: number, useBias: boolean): void {
    const { floats, order } = this.store.rigid.contacts;
    const { seconds, biasRate, impulseScale } = this.softness;
    const substepRate = 1 / seconds;
    const { settings } = this.store.world;
    const minImpact = settings[L.GRAVITY] * settings[L.STEP_SECONDS];
    for (let n = start; n < end; n++) {
      const k = order[n];
      const at = k * G.FLOATS;
      const before = floats[at + G.IMPULSE];
      if (floats[at + G.MASS] === 0 || (before === 0 && !useBias)) continue;
      this.measureSpeeds(k);
      const separation = floats[at + G.SEPARATION] + floats[at + G.UNFELT];
      const bias = separation > 0 ? separation * substepRate : useBias ? separation * biasRate : 0;
      const rigid = before - (this.opening + bias) * floats[at + G.MASS];
      if (rigid <= 0 && before === 0) continue;
      const impulse = rigid <= 0 ? 0 : useBias && separation <= 0 ? rigid - rigid * impulseScale : rigid;
      const eased = impulse - Math.max(this.opening, 0) * floats[at + G.MASS] * UNLOADING;
      floats[at + G.IMPULSE] = useBias ? impulse : Math.max(eased, MIN_KEPT * impulse);
      if (useBias) floats[at + G.TOTAL_IMPULSE] += impulse;
      this.normal = impulse - before;
      this.tangent = 0;
      this.apply(k);
      // A grain that lands is stopped here, after friction has had its turn.
      if (
        !useBias &&
        floats[at + G.FRICTION] > 0 &&
        this.normal > LANDING * before + minImpact * floats[at + G.MASS]
      )
        this.resist(k, false);
    }
  }

  /** Once a substep, after all the contacts have pushed, as for the grains' own. */
  solveFriction(start: number, end: number): void {
    const { floats, order } = this.store.rigid.contacts;
    for (let n = start; n < end; n++) {
      const k = order[n];
      const at = k * G.FLOATS;
      this.normal = floats[at + G.IMPULSE];
      const acts =
        this.normal > 0 || floats[at + G.TANGENT_IMPULSE] !== 0 || floats[at + G.ROLLING_IMPULSE] !== 0;
      if (acts && floats[at + G.FRICTION] + floats[at + G.ROLLING_ARM] > 0) this.resist(k, true);
    }
  }

  measureSpeeds(k: number): void {
    const { words, floats } = this.store.rigid.contacts;
    const { velocity } = this.store.rigid.rows;
    const { solver } = this.store.sorted;
    const at = k * G.FLOATS;
    const grain = words[k * G.WORDS + G.GRAIN];
    const body = words[k * G.WORDS + G.ROW] << 2;
    const vx = solver[grain + L.SOLVER_VX] - velocity[body + R.ALONG_X];
    const vy = solver[grain + L.SOLVER_VY] - velocity[body + R.ALONG_Y];
    this.opening =
      vx * floats[at + G.NORMAL_X] +
      vy * floats[at + G.NORMAL_Y] -
      velocity[body + R.ROUND] * floats[at + G.ARM];
    this.sliding =
      vy * floats[at + G.NORMAL_X] -
      vx * floats[at + G.NORMAL_Y] -
      velocity[body + R.ROUND] * floats[at + G.TANGENT_ARM];
  }

  /** Gives the body alone the opposites of the impulses. */
  react(k: number): void {
    const { normal, tangent } = this;
    const { words, floats } = this.store.rigid.contacts;
    const { movers, rows } = this.store.rigid;
    const { velocity } = rows;
    const at = k * G.FLOATS;
    const row = words[k * G.WORDS + G.ROW];
    const invMass = movers[row * S.MOVER + S.INV_MASS];
    velocity[(row << 2) + R.ALONG_X] -=
      invMass * (normal * floats[at + G.NORMAL_X] - tangent * floats[at + G.NORMAL_Y]);
    velocity[(row << 2) + R.ALONG_Y] -=
      invMass * (normal * floats[at + G.NORMAL_Y] + tangent * floats[at + G.NORMAL_X]);
    velocity[(row << 2) + R.ROUND] -=
      movers[row * S.MOVER + S.INV_INERTIA] *
      (normal * floats[at + G.ARM] + tangent * floats[at + G.TANGENT_ARM] + this.rolling);
  }

  /** Resists rolling and slipping as far as `normal` allows. If `accumulates`, it corrects the contact's impulses. */
  private resist(k: number, accumulates: boolean): void {
    const { words, floats } = this.store.rigid.contacts;
    const { movers, rows } = this.store.rigid;
    const at = k * G.FLOATS;
    const row = words[k * G.WORDS + G.ROW];
    const spin = this.store.sortedRotation.angular[words[k * G.WORDS + G.GRAIN] + SPIN];
    const radius = floats[at + G.RADIUS];
    const arm = floats[at + G.TANGENT_ARM];
    const ofGrain = floats[at + G.INV_INERTIA];
    const ofBody = movers[row * S.MOVER + S.INV_INERTIA];
    let rolling = 0;
    if (accumulates && floats[at + G.ROLLING_ARM] > 0 && ofGrain + ofBody > 0) {
      const most = floats[at + G.ROLLING_ARM] * this.normal;
      const before = floats[at + G.ROLLING_IMPULSE];
      const wanted = before - (spin - rows.velocity[(row << 2) + R.ROUND]) / (ofGrain + ofBody);
      floats[at + G.ROLLING_IMPULSE] = wanted > most ? most : Math.max(wanted, -most);
      rolling = floats[at + G.ROLLING_IMPULSE] - before;
    }
    this.measureSpeeds(k);
    const most = floats[at + G.FRICTION] * this.normal;
    const before = accumulates ? floats[at + G.TANGENT_IMPULSE] : 0;
    const speed = this.sliding - spin * radius + rolling * (ofBody * arm - ofGrain * radius);
    const invMass =
      floats[at + G.INV_MASS] +
      movers[row * S.MOVER + S.INV_MASS] +
      ofBody * arm * arm +
      ofGrain * radius * radius;
    const wanted = before - speed * Math.min(1 / invMass, accumulates ? floats[at + G.MOST_MASS] : Infinity);
    const impulse = wanted > most ? most : Math.max(wanted, -most);
    if (accumulates) floats[at + G.TANGENT_IMPULSE] = impulse;
    this.normal = 0;
    this.tangent = impulse - before;
    this.rolling = rolling;
    this.apply(k);
  }

  apply(k: number): void {
    const { normal, tangent } = this;
    const { words, floats } = this.store.rigid.contacts;
    const { sorted, sortedRotation } = this.store;
    const at = k * G.FLOATS;
    const grain = words[k * G.WORDS + G.GRAIN];
    const invMass = floats[at + G.INV_MASS];
    const torque = this.rolling - tangent * floats[at + G.RADIUS];
    sorted.solver[grain + L.SOLVER_VX] +=
      invMass * (normal * floats[at + G.NORMAL_X] - tangent * floats[at + G.NORMAL_Y]);
    sorted.solver[grain + L.SOLVER_VY] +=
      invMass * (normal * floats[at + G.NORMAL_Y] + tangent * floats[at + G.NORMAL_X]);
    if (torque !== 0) sortedRotation.angular[grain + SPIN] += floats[at + G.INV_INERTIA] * torque;
    this.react(k);
    this.rolling = 0;
  }
}
