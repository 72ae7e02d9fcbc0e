/**
 * To a particle of liquid a rigid body is a wall, as in kernel/liquid/walls.ts: it adds to the density, pushes, and
 * drags. Here the body takes the opposite of both. Those come a substep late, so a body that is light beside the
 * particles round it would ring. It yields that part of being a wall to its contacts, which bear the same load.
 */

import * as W from '../../liquid/constants.ts';
import type { Shared } from '../shared.ts';
import * as S from '../solver.ts';
import { Buoyancy } from './buoyancy.ts';
import * as G from './records.ts';
import type { CouplingSolver } from './solver.ts';

export class Wetting {
  /** Whether any contact is with a particle. */
  isWet = false;
  readonly buoyancy: Buoyancy;
  private readonly shared: Shared;
  private readonly list: G.Couplings;
  private readonly solver: CouplingSolver;

  constructor(shared: Shared, list: G.Couplings, solver: CouplingSolver) {
    this.shared = shared;
    this.list = list;
    this.solver = solver;
    this.buoyancy = new Buoyancy(shared, list, solver);
  }

  /** Once the contacts are made. */
  prepare(): void {
    const { words, floats, count } = this.list;
    const { movers } = this.shared.solver;
    this.isWet = false;
    for (let first = 0, end = 0; first < count; first = end) {
      const row = words[first * G.WORDS + G.ROW];
      let ratio = 0;
      for (; end < count && words[end * G.WORDS + G.ROW] === row; end++) {
        const at = end * G.FLOATS;
        if ((words[end * G.WORDS + G.FLAGS] & W.LIQUID) === 0) continue;
        const turning = movers[row * S.MOVER + S.INV_INERTIA] * floats[at + G.ARM] * floats[at + G.ARM];
        ratio += Math.max(movers[row * S.MOVER + S.INV_MASS], turning) / floats[at + G.INV_MASS];
        this.isWet = true;
      }
      for (let k = first; k < end; k++) {
        const isParticle = (words[k * G.WORDS + G.FLAGS] & W.LIQUID) !== 0;
        floats[k * G.FLOATS + G.WALL_SHARE] = isParticle
          ? W.WALL_SHARE / Math.max(1, W.GIANT_MASS * ratio)
          : 0;
      }
    }
  }

  /** Between the particles' placing and their density. */
  addWalls(): void {
    const { solver } = this;
    const { words, floats, count } = this.list;
    const { walls, start, traits } = this.shared.store.particles;
    for (let k = 0; k < count; k++) {
      const at = k * G.FLOATS;
      const near = 1 - floats[at + G.SEPARATION] / (floats[at + G.RADIUS] * W.WALL_REACH);
      const isNear = near > W.MIN_NEARNESS && floats[at + G.MASS] > 0 && floats[at + G.WALL_SHARE] > 0;
      floats[at + G.NEARNESS] = isNear ? Math.min(near, 1) : 0;
      const square = floats[at + G.NEARNESS] * floats[at + G.NEARNESS];
      if (isNear) traits[words[k * G.WORDS + G.GRAIN] + W.WALL_SUM] += square * square * (square * square);
    }
    for (let k = 0; k < count; k++) {
      const at = k * G.FLOATS;
      const near = floats[at + G.NEARNESS];
      if (near === 0) continue;
      const grain = words[k * G.WORDS + G.GRAIN];
      const ratio = (near * near) / Math.sqrt(Math.sqrt(traits[grain + W.WALL_SUM]));
      const share = floats[at + G.WALL_SHARE] * near * ratio * ratio * ratio;
      const slope = (share * (2 / W.WALL_REACH / W.SLOPE)) / floats[at + G.RADIUS];
      const normalX = floats[at + G.NORMAL_X];
      const normalY = floats[at + G.NORMAL_Y];
      solver.measureSpeeds(k);
      const { opening, sliding } = solver;
      floats[at + G.WALL_SLOPE] = slope;
      walls[grain + W.WALL_DENSITY] += share * near;
      walls[grain + W.WALL_OPENING] += slope * opening;
      walls[grain + W.WALL_VX] -= share * near * (opening * normalX - sliding * normalY);
      walls[grain + W.WALL_VY] -= share * near * (opening * normalY + sliding * normalX);
      start[grain + W.WALL_SLOPE_X] -= slope * normalX;
      start[grain + W.WALL_SLOPE_Y] -= slope * normalY;
      floats[at + G.WALL_DRAG] = -share * near * traits[grain + W.DRAG] * opening;
      floats[at + G.WALL_DRAG + 1] = -share * near * traits[grain + W.DRAG] * sliding;
    }
  }

  /** After the pressure. It takes the body's share off the particles' records again. */
  react(): void {
    const { solver } = this;
    const { words, floats, count } = this.list;
    const { walls, start, traits, pressure } = this.shared.store.particles;
    const { traction } = this.shared.bodies.list;
    for (let k = 0; k < count; k++) {
      const at = k * G.FLOATS;
      if (floats[at + G.NEARNESS] === 0) continue;
      const grain = words[k * G.WORDS + G.GRAIN];
      const push = pressure[grain + W.PRESSURE] * floats[at + G.WALL_SLOPE];
      solver.normal = push + floats[at + G.WALL_DRAG];
      solver.tangent = floats[at + G.WALL_DRAG + 1];
      solver.react(k);
      floats[at + G.TOTAL_IMPULSE] += push;
      solver.normal = push + floats[at + G.IMPULSE];
      if (traction[words[k * G.WORDS + G.ROW]] !== 0) this.buoyancy.pull(k);
      for (let word = 0; word < 4; word++) walls[grain + word] = 0;
      start[grain + W.WALL_SLOPE_X] = start[grain + W.WALL_SLOPE_Y] = traits[grain + W.WALL_SUM] = 0;
    }
  }
}
