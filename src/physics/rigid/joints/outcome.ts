/** As a step ends: publishes each joint's state, keeps its impulses, and breaks those that bore too much. */

import { ASLEEP, STEP_SECONDS } from '../../core/constants.ts';
import { append } from '../../core/lists.ts';
import type { Links } from '../../links/links.ts';
import type { Shared } from '../shared.ts';
import type { Joints } from './joints.ts';
import * as K from './records.ts';
import type { JointSolver } from './solver.ts';
import * as J from './tables.ts';

/** A sleeping circle, which holds its joint as a post would, wakes once that one's force changes by this share in a step. */
const UNSETTLING = 0.02;

export class JointOutcome {
  private readonly shared: Shared;
  private readonly joints: Joints;
  private readonly solver: JointSolver;
  private readonly breaks: Links['breaks'];
  private readonly free = new Float64Array(K.FLOATS);

  constructor(shared: Shared, joints: Joints, solver: JointSolver, { breaks }: Links) {
    this.shared = shared;
    this.joints = joints;
    this.solver = solver;
    this.breaks = breaks;
  }

  /** Call once the bodies are published, and those that are to sleep are asleep. */
  publish(): void {
    const { joints, solver, breaks } = this;
    const known = breaks.count;
    solver.proxies.publishTurns();
    for (let joint = 0; joint < solver.active.count; joint++) this.publishOne(joint);
    for (let k = known; k < breaks.count; k++) joints.remove(breaks.link[k]);
  }

  private publishOne(joint: number): void {
    const { joints, solver, breaks, free } = this;
    const { geometry, active, constraints } = solver;
    const list = solver.listOf(joint);
    const row = solver.rowOf(joint);
    const { words, impulses } = list;
    const { total, run } = active;
    for (let word = 0; word < J.IMPULSES; word++) impulses[row * J.IMPULSES + word] = 0;
    for (let k = run[2 * joint]; k < run[2 * joint + 1]; k++)
      impulses[row * J.IMPULSES + constraints.kind[k]] = constraints.floats[k * K.FLOATS + K.IMPULSE] + 0;
    geometry.open(joint, words, row * J.WORDS);
    geometry.measure(free, 0, J.TYPES[list.type[row]].free);
    geometry.measureSpeed(free, 0);
    const x = total[3 * joint];
    const y = total[3 * joint + 1];
    const impulse = list.type[row] === J.LINK ? 0 - total[3 * joint + 2] : Math.sqrt(x * x + y * y);
    const force = impulse / this.shared.store.world.settings[STEP_SECONDS];
    const isUnsettled = Math.abs(force - list.force[row]) > UNSETTLING * Math.abs(force);
    joints.open(list, row);
    const first = joints.sides[0];
    const second = joints.sides[1];
    const isMoving = first.isAwake || second.isAwake;
    words[row * J.WORDS + J.ANGLE] = geometry.angle + 0;
    list.position[row] = free[K.POSITION] + 0;
    list.speed[row] = isMoving ? geometry.speed + 0 : 0;
    list.force[row] = force;
    list.strain[row] = Math.min(1, Math.abs(force) / words[row * J.WORDS + J.BREAK_FORCE]);
    joints.placeEnds(list, row, isMoving);
    for (let k = 0; k < 2 && isUnsettled && isMoving; k++)
      if (joints.sides[k].index >= 0 && (joints.sides[k].flags & ASLEEP) !== 0) joints.sides[k].rouse();
    if (!(Math.abs(force) > words[row * J.WORDS + J.BREAK_FORCE])) return;
    const entry = append(breaks);
    breaks.link[entry] = list.id[row];
    breaks.a[entry] = list.sides[2 * row];
    breaks.b[entry] = list.sides[2 * row + 1];
    breaks.force[entry] = force;
  }
}
