/** Measures a joint's constraints from where its two sides are in a substep. */

import { withRoom } from '../../core/columns.ts';
import { Turn } from '../../geometry/trigonometry.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { Solver } from '../solver.ts';
import * as K from './records.ts';
import * as J from './tables.ts';

/** A bend is foreseen from the speeds that it then adds to. Past so many sizes that would run away, so it fades, which only damps. */
const MAX_BEND = 0.5;

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class JointGeometry {
  /** By the solver's row: a side's angle as the step begins. */
  angles = new Float64Array(0);
  /** From each side's centre to its anchor. */
  ax = Number.NaN;
  ay = Number.NaN;
  bx = Number.NaN;
  by = Number.NaN;
  angle = Number.NaN;
  /** What `measureSpeed` last found. */
  speed = Number.NaN;
  /** From the first anchor to the second. */
  private dx = Number.NaN;
  private dy = Number.NaN;
  private axisX = Number.NaN;
  private axisY = Number.NaN;
  private maxBend = Number.NaN;
  private a = 0;
  private b = 0;
  private readonly solver: Solver;
  private readonly active: K.ActiveList;
  private readonly turn = new Turn();

  constructor(solver: Solver, active: K.ActiveList) {
    this.solver = solver;
    this.active = active;
  }

  makeRoom(): void {
    this.angles = withRoom(this.angles, this.solver.rows);
  }

  /** Takes an active joint, whose own words start at a place of an array. */
  open(joint: number, words: Float64Array, at: number): void {
    const { turn, active } = this;
    const { movers, store } = this.solver;
    const { delta } = store.rigidRows;
    this.select(joint);
    this.maxBend = MAX_BEND * active.size[joint];
    const { a, b } = this;
    turn.angle = this.angles[a] + delta[(a << 2) + R.ROUND];
    turn.resolve();
    this.ax = words[at + J.ANCHORS] * turn.cos - words[at + J.ANCHORS + 1] * turn.sin;
    this.ay = words[at + J.ANCHORS] * turn.sin + words[at + J.ANCHORS + 1] * turn.cos;
    this.axisX = words[at + J.AXIS_X] * turn.cos - words[at + J.AXIS_Y] * turn.sin;
    this.axisY = words[at + J.AXIS_X] * turn.sin + words[at + J.AXIS_Y] * turn.cos;
    turn.angle = this.angles[b] + delta[(b << 2) + R.ROUND];
    turn.resolve();
    this.bx = words[at + J.ANCHORS + 2] * turn.cos - words[at + J.ANCHORS + 3] * turn.sin;
    this.by = words[at + J.ANCHORS + 2] * turn.sin + words[at + J.ANCHORS + 3] * turn.cos;
    this.dx =
      movers[b * S.MOVER + S.X] -
      movers[a * S.MOVER + S.X] +
      delta[(b << 2) + R.ALONG_X] -
      delta[(a << 2) + R.ALONG_X] +
      this.bx -
      this.ax;
    this.dy =
      movers[b * S.MOVER + S.Y] -
      movers[a * S.MOVER + S.Y] +
      delta[(b << 2) + R.ALONG_Y] -
      delta[(a << 2) + R.ALONG_Y] +
      this.by -
      this.ay;
    this.angle = active.angle[joint] + delta[(b << 2) + R.ROUND] - delta[(a << 2) + R.ROUND];
  }

  /** Takes a joint only for `measureSpeed`. */
  select(joint: number): void {
    this.a = this.active.sides[2 * joint];
    this.b = this.active.sides[2 * joint + 1];
  }

  /** Writes the constraint at a word, up to its BEND. That makes the solver's move a chord, which keeps a swing's energy, as in RATTLE. */
  measure(floats: Float64Array, at: number, direction: number): void {
    if (direction === J.ROUND) {
      floats[at + K.DIRECTION_X] = floats[at + K.DIRECTION_Y] = floats[at + K.BEND] = 0;
      floats[at + K.ARM_A] = floats[at + K.ARM_B] = 1;
      floats[at + K.POSITION] = this.angle;
      return;
    }
    const { ax, ay, bx, by, dx, dy } = this;
    const { velocity } = this.solver.store.rigidRows;
    const { seconds } = this.solver.softness;
    const a = this.a << 2;
    const b = this.b << 2;
    const spinA = velocity[a + R.ROUND];
    const spinB = velocity[b + R.ROUND];
    const isOnAxis = direction === J.ALONG_AXIS || direction === J.ACROSS_AXIS;
    const distance = direction === J.APART ? Math.sqrt(dx * dx + dy * dy) : 0;
    let x = direction === J.ALONG_Y ? 0 : 1;
    let y = 1 - x;
    if (isOnAxis || distance > 0) {
      x = direction === J.ALONG_AXIS ? this.axisX : isOnAxis ? -this.axisY : dx / distance;
      y = direction === J.ALONG_AXIS ? this.axisY : isOnAxis ? this.axisX : dy / distance;
    }
    const position = dx * x + dy * y;
    const across =
      (velocity[b + R.ALONG_Y] + spinB * bx - velocity[a + R.ALONG_Y] - spinA * ax) * x -
      (velocity[b + R.ALONG_X] - spinB * by - velocity[a + R.ALONG_X] + spinA * ay) * y;
    let acceleration = spinA * spinA * (ax * x + ay * y) - spinB * spinB * (bx * x + by * y);
    if (isOnAxis) acceleration += spinA * (2 * across - spinA * position);
    else if (distance > Math.abs(across) * seconds) acceleration += (across * across) / distance;
    floats[at + K.DIRECTION_X] = x;
    floats[at + K.DIRECTION_Y] = y;
    floats[at + K.ARM_A] = isOnAxis ? (ax + dx) * y - (ay + dy) * x : ax * y - ay * x;
    floats[at + K.ARM_B] = bx * y - by * x;
    floats[at + K.POSITION] = position;
    const bend = (acceleration * seconds * seconds) / 2;
    floats[at + K.BEND] = bend / (1 + (bend * bend) / (this.maxBend * this.maxBend));
  }

  measureSpeed(floats: Float64Array, at: number): void {
    const { velocity } = this.solver.store.rigidRows;
    const a = this.a << 2;
    const b = this.b << 2;
    this.speed =
      (velocity[b + R.ALONG_X] - velocity[a + R.ALONG_X]) * floats[at + K.DIRECTION_X] +
      (velocity[b + R.ALONG_Y] - velocity[a + R.ALONG_Y]) * floats[at + K.DIRECTION_Y] +
      velocity[b + R.ROUND] * floats[at + K.ARM_B] -
      velocity[a + R.ROUND] * floats[at + K.ARM_A];
  }

  /** The speed that a unit of impulse in one of the joint's constraints gives another, if nothing else holds its sides. */
  response(floats: Float64Array, one: number, other: number): number {
    const { movers } = this.solver;
    const a = this.a * S.MOVER;
    const b = this.b * S.MOVER;
    return (
      (movers[a + S.INV_MASS] + movers[b + S.INV_MASS]) *
        (floats[one + K.DIRECTION_X] * floats[other + K.DIRECTION_X] +
          floats[one + K.DIRECTION_Y] * floats[other + K.DIRECTION_Y]) +
      movers[a + S.INV_INERTIA] * floats[one + K.ARM_A] * floats[other + K.ARM_A] +
      movers[b + S.INV_INERTIA] * floats[one + K.ARM_B] * floats[other + K.ARM_B]
    );
  }
}
