/** A side of a joint, as it stands between steps: a rigid body, a circle or the world. */

import { ASLEEP, DYNAMIC } from '../../core/constants.ts';
import { findBody } from '../../core/ids.ts';
import { uses } from '../../core/store.ts';
import { ROTATION } from '../../friction/constants.ts';
import { Turn } from '../../geometry/trigonometry.ts';
import { CALM_STEPS, RESTLESS, WATCH } from '../../sleep/constants.ts';
import * as R from '../constants.ts';
import type { Shared } from '../shared.ts';

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class JointSide extends Turn {
  /** Its row among the rigid bodies, and its index among the circles. Either may be -1. */
  row = -1;
  index = -1;
  flags = 0;
  /** Its centre of mass. `place` sets these, and the turn. */
  x = Number.NaN;
  y = Number.NaN;
  private readonly shared: Shared;

  constructor(shared: Shared) {
    super();
    this.shared = shared;
  }

  get isAwake(): boolean {
    return (this.flags & (DYNAMIC | ASLEEP)) === DYNAMIC;
  }

  /** Whether it may be moving what it is joined to. Only for a world that has sleep. */
  get isRestless(): boolean {
    const { row, index } = this;
    const { bodies, store } = this.shared;
    if (this.isAwake)
      return row >= 0
        ? bodies.list.watch[row * R.WATCH + R.CALM_STEPS] === 0
        : store.sleep.rest[index * WATCH + CALM_STEPS] <= RESTLESS;
    if (row >= 0) return bodies.isMoving(row);
    return (
      index >= 0 &&
      (store.bodies.vx[index] !== 0 || store.bodies.vy[index] !== 0 || store.rotation.spin[index] !== 0)
    );
  }

  /** Takes the id at a place of an array. */
  find(ids: Float64Array, at: number): void {
    const { bodies, store } = this.shared;
    this.row = bodies.find(ids[at]);
    this.index = this.row < 0 ? findBody(store, ids[at]) : -1;
    this.flags =
      this.row >= 0 ? bodies.list.flags[this.row] : this.index >= 0 ? store.bodies.flags[this.index] : 0;
  }

  place(): void {
    const { row, index } = this;
    const { bodies, store } = this.shared;
    const { pose } = bodies.list;
    this.x = row >= 0 ? pose[row * R.POSE + R.X] : index >= 0 ? store.bodies.x[index] : 0;
    this.y = row >= 0 ? pose[row * R.POSE + R.Y] : index >= 0 ? store.bodies.y[index] : 0;
    this.angle =
      row >= 0
        ? pose[row * R.POSE + R.ANGLE]
        : index >= 0 && uses(store, ROTATION)
          ? store.rotation.angle[index]
          : 0;
    this.resolve();
  }

  rouse(): void {
    if (this.row >= 0) this.shared.bodies.rouse(this.row);
    else if (this.index >= 0) this.shared.circles.rouse(this.index);
  }

  setJointed(isJointed: boolean): void {
    if (this.row >= 0) this.shared.bodies.setFlag(this.row, R.JOINTED, isJointed);
    else if (this.index >= 0) this.shared.circles.setFlag(this.index, R.JOINTED, isJointed);
  }
}
