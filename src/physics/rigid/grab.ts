/** Drags a rigid body by a point. In each substep the hand gives that point the speed that it wants, with a force that can't crush. */

import { persistent, scratch } from '../core/columns.ts';
import { DYNAMIC, GRAVITY, STEP_SECONDS } from '../core/constants.ts';
import { append, createList } from '../core/lists.ts';
import { GAIN, RATE, TOP_TRAVEL } from '../forces/grab.ts';
import { Turn } from '../geometry/trigonometry.ts';
import type { Vector } from '../types.ts';
import * as R from './constants.ts';
import * as S from './movers.ts';
import type { Shared } from './shared.ts';

/** The share of its spin that a held body loses in a second, so that it comes to hang still. */
export const STEADYING = 15;

/** The anchor is from the centre of mass, in the body's own frame. */
const HOLD_COLUMNS = {
  id: persistent(Float64Array),
  anchor: persistent(Float64Array, 2),
  target: persistent(Float64Array, 2),
  /** As the last pull left them: the body's row or -1, the arm to the point, and the point's velocity. */
  row: scratch(Int32Array),
  arm: scratch(Float64Array, 2),
  velocity: scratch(Float64Array, 2),
};

export type Holds = RigidGrab['holds'];

export class RigidGrab {
  /** Those of the coming step, one for each body. */
  readonly holds = createList(HOLD_COLUMNS, 0);
  private readonly shared: Shared;
  private readonly turn = new Turn();

  constructor(shared: Shared) {
    this.shared = shared;
  }

  /** See `World.dragTo`. A second call before a step takes the place of the first. */
  dragTo(row: number, x: number, y: number, anchor: Vector): void {
    const { holds } = this;
    const { bodies } = this.shared;
    const { id, flags, traits } = bodies.list;
    if ((flags[row] & DYNAMIC) === 0) return;
    let entry = 0;
    while (entry < holds.count && holds.id[entry] !== id[row]) entry++;
    if (entry === holds.count) append(holds);
    holds.id[entry] = id[row];
    holds.anchor[2 * entry] = anchor.x - traits[row * R.TRAITS + R.CENTRE_X];
    holds.anchor[2 * entry + 1] = anchor.y - traits[row * R.TRAITS + R.CENTRE_Y];
    holds.target[2 * entry] = x;
    holds.target[2 * entry + 1] = y;
    bodies.rouse(row);
  }

  pull(): void {
    const { holds, turn } = this;
    const { bodies, solver, store } = this.shared;
    const { pose, traits } = bodies.list;
    const { velocity, delta } = solver.store.rigidRows;
    const { movers } = solver;
    const { seconds } = solver.softness;
    const step = store.world.settings[STEP_SECONDS];
    for (let entry = 0; entry < holds.count; entry++) {
      const row = bodies.find(holds.id[entry]);
      holds.row[entry] = row;
      if (row < 0) continue;
      const at = row << 2;
      const invMass = movers[row * S.MOVER + S.INV_MASS];
      const invInertia = movers[row * S.MOVER + S.INV_INERTIA];
      const reach = traits[row * R.TRAITS + R.REACH];
      turn.angle = pose[row * R.POSE + R.ANGLE] + delta[at + R.ROUND];
      turn.resolve();
      const armX = holds.anchor[2 * entry] * turn.cos - holds.anchor[2 * entry + 1] * turn.sin;
      const armY = holds.anchor[2 * entry] * turn.sin + holds.anchor[2 * entry + 1] * turn.cos;
      const dx = holds.target[2 * entry] - movers[row * S.MOVER + S.X] - delta[at + R.ALONG_X] - armX;
      const dy = holds.target[2 * entry + 1] - movers[row * S.MOVER + S.Y] - delta[at + R.ALONG_Y] - armY;
      const distance = Math.sqrt(dx * dx + dy * dy) || 1;
      const most = (GAIN * traits[row * R.TRAITS + R.SIZE]) / (step * step);
      // It goes no faster than it can brake from.
      const speed = Math.min(
        distance * Math.min(RATE, 1 / step),
        (TOP_TRAVEL * reach) / step,
        Math.sqrt(most * distance),
      );
      if (invInertia > 0) velocity[at + R.ROUND] /= 1 + STEADYING * seconds;
      const wantedX = (dx / distance) * speed - velocity[at + R.ALONG_X] + velocity[at + R.ROUND] * armY;
      const wantedY = (dy / distance) * speed - velocity[at + R.ALONG_Y] - velocity[at + R.ROUND] * armX;
      // The inverse of the point's mass matrix, by the Sherman–Morrison formula.
      const turning =
        (invInertia * (armX * wantedY - armY * wantedX)) /
        (invMass + invInertia * (armX * armX + armY * armY));
      const gainX = wantedX + armY * turning;
      const gainY = wantedY - armX * turning;
      const share = Math.min(
        1,
        ((most + store.world.settings[GRAVITY]) * seconds) / Math.sqrt(gainX * gainX + gainY * gainY),
      );
      velocity[at + R.ALONG_X] += share * gainX;
      velocity[at + R.ALONG_Y] += share * gainY;
      velocity[at + R.ROUND] += share * turning;
      holds.arm[2 * entry] = armX;
      holds.arm[2 * entry + 1] = armY;
      holds.velocity[2 * entry] = velocity[at + R.ALONG_X] - velocity[at + R.ROUND] * armY;
      holds.velocity[2 * entry + 1] = velocity[at + R.ALONG_Y] + velocity[at + R.ROUND] * armX;
    }
  }
}
