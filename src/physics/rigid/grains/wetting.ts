/**
 * To a particle of liquid a rigid body is a wall, as in kernel/liquid/walls.ts: it adds to the density, pushes, and
 * drags. Here the body takes the opposite of both. Those come a substep late, so a body that is light beside the
 * particles round it would ring. It yields that part of being a wall to its contacts, which bear the same load.
 */

import * as W from '../../liquid/constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import type { Buoyancy } from './buoyancy.ts';
import * as G from './records.ts';
import type { CouplingSolver } from './solver.ts';

export class Wetting {
  private readonly store: CouplingStore;
  private readonly solver: CouplingSolver;
  private readonly buoyancy: Buoyancy;

  constructor(store: CouplingStore, solver: CouplingSolver, buoyancy: Buoyancy) {
    this.store = store;
    this.solver = solver;
    this.buoyancy = buoyancy;
  }

  /** Takes a body's contacts, once they are made. */
  prepare(row: number, first: number, end: number): void {
    const { movers, contacts, work } = this.store.rigid;
    const { words, floats } = contacts;
    let ratio = 0;
    for (let k = first; k < end; k++) {
      const at = k * G.FLOATS;
      if ((words[k * G.WORDS + G.FLAGS] & W.LIQUID) === 0) continue;
      const turning = movers[row * S.MOVER + S.INV_INERTIA] * floats[at + G.ARM] * floats[at + G.ARM];
      ratio += Math.max(movers[row * S.MOVER + S.INV_MASS], turning) / floats[at + G.INV_MASS];
      if (work.sizes[G.IS_WET] === 0) work.sizes[G.IS_WET] = 1;
    }
    const share = W.WALL_SHARE / Math.max(1, W.GIANT_MASS * ratio);
    for (let k = first; k < end; k++)
      floats[k * G.FLOATS + G.WALL_SHARE] = (words[k * G.WORDS + G.FLAGS] & W.LIQUID) === 0 ? 0 : share;
  }

  /** Between the particles' placing and their density. This and the next take a run of the contacts' `order`. */
  addWalls(first: number, end: number): void {
    const { solver } = this;
    const { words, floats, order } = this.store.rigid.contacts;
    const { walls, start, traits } = this.store.particles;
    for (let n = first; n < end; n++) {
      const k = order[n];
      const at = k * G.FLOATS;
      const near = 1 - floats[at + G.SEPARATION] / (floats[at + G.RADIUS] * W.WALL_REACH);
      const isNear = near > W.MIN_NEARNESS && floats[at + G.MASS] > 0 && floats[at + G.WALL_SHARE] > 0;
      floats[at + G.NEARNESS] = isNear ? Math.min(near, 1) : 0;
      const square = floats[at + G.NEARNESS] * floats[at + G.NEARNESS];
      if (isNear) traits[words[k * G.WORDS + G.GRAIN] + W.WALL_SUM] += square * square * (square * square);
    }
    for (let n = first; n < end; n++) {
      const k = order[n];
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
  react(first: number, end: number): void {
    const { solver } = this;
    const { words, floats, order } = this.store.rigid.contacts;
    const { walls, start, traits, pressure } = this.store.particles;
    const { traction } = this.store.rigid.bodies;
    for (let n = first; n < end; n++) {
      const k = order[n];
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
