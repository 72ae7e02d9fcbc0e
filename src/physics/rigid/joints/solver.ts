/**
 * Turns the joints that are awake into constraints, and says in each pass what each of those asks. A lock, a limit or a
 * motor is a damper of far more than its sides' mass, which the trees solve with no loss. A spring pulls by the stretch
 * that it has as a substep begins, which is symplectic, so it loses only what its damper takes.
 */

import { withRoom } from '../../core/columns.ts';
import { append, createList } from '../../core/lists.ts';
import { LINKED } from '../../links/constants.ts';
import * as R from '../constants.ts';
import type { Holds } from '../grab.ts';
import * as S from '../movers.ts';
import type { Shared } from '../shared.ts';
import { JointGeometry } from './geometry.ts';
import type { Joints } from './joints.ts';
import { Proxies } from './proxies.ts';
import * as K from './records.ts';
import type { JointSide } from './sides.ts';
import * as J from './tables.ts';
import { JointTrees } from './trees.ts';

/** That damper's mass, in those of its two sides, and the share of an error that it mends in a substep. */
const RIGIDITY = 10_000;
const MENDING = 0.25;
/** An error is mended as if it were at most so many sizes or radians. So a side that has jumped is drawn back, and not flung. */
const MAX_ERROR = 1;
/** The sizes or radians by which a load may part a soft joint. */
const MAX_SAG = 0.2;
/** A spring that swings by more radians than this in a substep is stepped implicitly, which damps it. */
const MAX_SWING = 0.8;
/** The radians a substep past which `steady` brakes a body. A fast spin makes tension, and its inertia would then be energy from nothing. */
const STEADY_TURN = 0.05;

export class JointSolver {
  readonly active: K.ActiveList = createList(K.ACTIVE_COLUMNS, 0);
  readonly constraints: K.ConstraintList = createList(K.CONSTRAINT_COLUMNS, 0);
  readonly geometry: JointGeometry;
  readonly proxies: Proxies;
  private readonly shared: Shared;
  private readonly joints: Joints;
  private readonly trees: JointTrees;
  /** By the solver's row: the impulse times the arm of all its joints. */
  private tension = new Float64Array(0);
  private readonly askToSolve = (joint: number): void => this.ask(joint, true);
  private readonly askToRelax = (joint: number): void => this.ask(joint, false);

  constructor(shared: Shared, joints: Joints, holds: Holds) {
    this.shared = shared;
    this.joints = joints;
    this.geometry = new JointGeometry(shared.solver, this.active);
    this.proxies = new Proxies(shared);
    this.trees = new JointTrees(shared.solver, this.active, this.constraints, holds);
  }

  listOf(joint: number): J.JointList {
    return this.active.place[joint] < 0 ? this.joints.tethers : this.joints.list;
  }

  rowOf(joint: number): number {
    const place = this.active.place[joint];
    return place < 0 ? ~place : place;
  }

  prepare(): void {
    const { active, joints } = this;
    active.count = this.constraints.count = 0;
    this.proxies.begin();
    for (let row = 0; row < joints.list.count; row++) this.activate(joints.list, row);
    for (let row = 0; row < joints.tethers.count; row++) this.activate(joints.tethers, row);
    this.proxies.dropJoinedPairs();
    this.tension = withRoom(this.tension, this.shared.solver.rows);
    this.trees.plant();
    this.measure();
    for (let joint = 0; joint < active.count; joint++) this.weigh(joint);
  }

  /** Call after the sides have moved. */
  measure(): void {
    const { geometry, tension } = this;
    const { run, sides, count } = this.active;
    const { floats, direction } = this.constraints;
    for (let end = 0; end < 2 * count; end++) tension[sides[end]] = 0;
    for (let joint = 0; joint < count; joint++) {
      geometry.open(joint, this.listOf(joint).words, this.rowOf(joint) * J.WORDS);
      let x = 0;
      let y = 0;
      for (let k = run[2 * joint]; k < run[2 * joint + 1]; k++) {
        const at = k * K.FLOATS;
        geometry.measure(floats, at, direction[k]);
        x += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_X];
        y += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_Y];
      }
      tension[sides[2 * joint]] += Math.abs(x * geometry.ax + y * geometry.ay);
      tension[sides[2 * joint + 1]] += Math.abs(x * geometry.bx + y * geometry.by);
    }
    this.steady();
  }

  warmStart(): void {
    const { run, sides, count } = this.active;
    const { floats } = this.constraints;
    const { movers, store } = this.shared.solver;
    const { velocity } = store.rigidRows;
    this.proxies.load();
    for (let end = 0; end < 2 * count; end++) {
      const row = sides[end];
      const way = 2 * (end & 1) - 1;
      let x = 0;
      let y = 0;
      let torque = 0;
      for (let at = run[end & ~1] * K.FLOATS; at < run[end | 1] * K.FLOATS; at += K.FLOATS) {
        x += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_X];
        y += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_Y];
        torque += floats[at + K.IMPULSE] * floats[at + K.ARM_A + (end & 1)];
      }
      velocity[(row << 2) + R.ALONG_X] += way * x * movers[row * S.MOVER + S.INV_MASS];
      velocity[(row << 2) + R.ALONG_Y] += way * y * movers[row * S.MOVER + S.INV_MASS];
      velocity[(row << 2) + R.ROUND] += way * torque * movers[row * S.MOVER + S.INV_INERTIA];
    }
    this.proxies.save();
  }

  /** Solves or relaxes. */
  correct(useBias: boolean): void {
    const { run, total, count } = this.active;
    const { floats } = this.constraints;
    this.proxies.load();
    this.trees.solve(useBias ? this.askToSolve : this.askToRelax);
    this.proxies.save();
    if (!useBias) this.steady();
    for (let joint = 0; joint < count && !useBias; joint++) {
      for (let at = run[2 * joint] * K.FLOATS; at < run[2 * joint + 1] * K.FLOATS; at += K.FLOATS) {
        total[3 * joint] += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_X];
        total[3 * joint + 1] += floats[at + K.IMPULSE] * floats[at + K.DIRECTION_Y];
        total[3 * joint + 2] += floats[at + K.IMPULSE];
      }
    }
  }

  /**
   * A light body in a taut chain would quiver faster than a substep can follow. So one whose tension is too great for its
   * inertia gets the rest as more inertia, as in links/trees.ts. That holds it to the spin that the joints last left it
   * with. One that a contact had since given the light body alone would become the momentum of a heavy one.
   */
  private steady(): void {
    const { sides, count } = this.active;
    const { steadying } = this.trees;
    const { movers, store, softness } = this.shared.solver;
    for (let end = 0; end < 2 * count; end++) {
      const row = sides[end];
      steadying[2 * row] = Math.max(
        0,
        this.tension[row] * softness.seconds - 1 / movers[row * S.MOVER + S.INV_INERTIA],
      );
      const spin = store.rigidRows.velocity[(row << 2) + R.ROUND];
      const pace = (spin * softness.seconds) / STEADY_TURN;
      steadying[2 * row + 1] = spin / (1 + pace * pace);
    }
  }

  private ask(joint: number, useBias: boolean): void {
    const { geometry } = this;
    const { run, isSoft, size } = this.active;
    const { floats, kind, direction } = this.constraints;
    const { seconds, biasRate, impulseScale } = this.shared.solver.softness;
    const { words, type } = this.listOf(joint);
    const own = this.rowOf(joint) * J.WORDS;
    const isEased = useBias && isSoft[joint] === 1;
    geometry.select(joint);
    for (let k = run[2 * joint]; k < run[2 * joint + 1]; k++) {
      const at = k * K.FLOATS;
      const before = floats[at + K.IMPULSE];
      const ownMass = floats[at + K.INV_MASS] > 0 ? 1 / floats[at + K.INV_MASS] : 0;
      let mass = ownMass * RIGIDITY;
      let excess = useBias ? before : 0;
      geometry.measureSpeed(floats, at);
      if (kind[k] === J.SPRING) {
        const swing = 2 * Math.PI * words[own + J.HERTZ] * seconds;
        const stretch = floats[at + K.POSITION] - words[own + J.TARGET];
        const acts = useBias && (floats[at + K.HIGH] > 0 || stretch > 0);
        mass = acts
          ? ownMass *
            Math.min(swing * (2 * words[own + J.DAMPING_RATIO] + (swing > MAX_SWING ? swing : 0)), RIGIDITY)
          : 0;
        if (acts)
          excess +=
            (Math.min(ownMass * swing * swing, swing > MAX_SWING ? MENDING * mass : Infinity) * stretch) /
            seconds;
      } else if (kind[k] === J.MOTOR) {
        // A motor with a limit to its force keeps its impulse, and so doesn't creep under a load. Any other must yield to a stop.
        const isBounded = floats[at + K.HIGH] < Infinity;
        if (!isBounded && isSoft[joint] === 1) mass = ownMass / impulseScale;
        // It is as strong as a limit, so it stops there by itself. A wheel's limits are on another axis.
        const stops = !isBounded && direction[k] === J.TYPES[type[this.rowOf(joint)]].free;
        const ahead = stops ? Math.max(0, words[own + J.MAX] - floats[at + K.POSITION]) / seconds : Infinity;
        const back = stops ? Math.min(0, words[own + J.MIN] - floats[at + K.POSITION]) / seconds : -Infinity;
        excess =
          (isBounded ? 0 : before) - mass * Math.max(back, Math.min(words[own + J.MOTOR_SPEED], ahead));
      } else {
        const error =
          floats[at + K.POSITION] -
          (kind[k] === J.LOWER
            ? words[own + J.MIN]
            : kind[k] === J.UPPER || direction[k] === J.APART
              ? words[own + J.MAX]
              : 0);
        const isOpen = kind[k] === J.LOWER ? error > 0 : kind[k] === J.UPPER && error < 0;
        const most = direction[k] === J.ROUND ? MAX_ERROR : MAX_ERROR * size[joint];
        if (isEased) mass = (ownMass * (1 / impulseScale - 1)) / this.shares(joint);
        if (isOpen) excess += (mass * error) / seconds;
        else if (isEased) excess += mass * error * biasRate;
        else if (useBias) excess += (mass * MENDING * Math.max(-most, Math.min(error, most))) / seconds;
        if (useBias) excess += (mass * floats[at + K.BEND]) / seconds;
      }
      excess += mass * geometry.speed;
      const wanted = before - excess;
      floats[at + K.EXCESS] = excess;
      floats[at + K.MASS] = mass;
      floats[at + K.IS_HELD] = +(
        (before <= floats[at + K.LOW] && wanted <= before) ||
        (before >= floats[at + K.HIGH] && wanted >= before)
      );
      floats[at + K.NEXT] = before;
    }
  }

  private activate(list: J.JointList, row: number): void {
    const { active, joints, geometry } = this;
    const { islands, solver } = this.shared;
    const first = joints.sides[0];
    const second = joints.sides[1];
    joints.open(list, row);
    if (!first.isAwake && !second.isAwake) return;
    const { words } = list;
    const at = row * J.WORDS;
    const joint = append(active);
    active.place[joint] = list === joints.list ? row : ~row;
    active.isSoft[joint] = +(((first.isAwake ? first.flags : 0) | (second.isAwake ? second.flags : 0)) &
    LINKED
      ? 1
      : 0);
    active.size[joint] = Infinity;
    for (let k = 0; k < 2; k++) {
      const side = joints.sides[k];
      const other = joints.sides[1 - k];
      const own = side.row >= 0 ? side.row : side.index >= 0 ? this.proxies.rowOf(side.index) : solver.ground;
      side.place();
      geometry.makeRoom();
      geometry.angles[own] = side.angle;
      active.sides[2 * joint + k] = own;
      active.size[joint] = Math.min(active.size[joint], this.sizeOf(side));
      if (side.row < 0 || !side.isAwake) continue;
      if (other.row >= 0 && other.isAwake) islands.join(side.row, other.row);
      else if (other.isAwake || other.isRestless) islands.keepAwake(side.row);
    }
    // Whole turns may have come off a circle's angle, and setting an angle adds none.
    const change = second.angle - first.angle - words[at + J.REFERENCE] - words[at + J.ANGLE];
    active.angle[joint] = words[at + J.ANGLE] + change - 2 * Math.PI * Math.round(change / (2 * Math.PI));
    for (let word = 0; word < 3; word++) active.total[3 * joint + word] = 0;

    const { locks, free, driven } = J.TYPES[list.type[row]];
    const isLink = list.type[row] === J.LINK;
    const isRod = isLink && words[at + J.MIN] === words[at + J.MAX];
    active.run[2 * joint] = this.constraints.count;
    for (let k = 0; k < locks.length; k++) this.addConstraint(list, row, J.LOCK + k, locks[k]);
    if (isRod) this.addConstraint(list, row, J.LOCK, free);
    if (words[at + J.HERTZ] > 0) this.addConstraint(list, row, J.SPRING, free);
    if (words[at + J.MIN] > -Infinity && !isLink) this.addConstraint(list, row, J.LOWER, free);
    if (words[at + J.MAX] < Infinity && !isRod) this.addConstraint(list, row, J.UPPER, free);
    if (words[at + J.MOTOR_FORCE] > 0) this.addConstraint(list, row, J.MOTOR, driven);
    active.run[2 * joint + 1] = this.constraints.count;
  }

  /** A soft joint's locks may all push one way. If each took the whole mass, they would together be too stiff to stay calm. */
  private shares(joint: number): number {
    return J.TYPES[this.listOf(joint).type[this.rowOf(joint)]].locks.length || 1;
  }

  private sizeOf({ row, index }: JointSide): number {
    const { bodies, store } = this.shared;
    return row >= 0
      ? bodies.list.traits[row * R.TRAITS + R.SIZE]
      : index >= 0
        ? store.bodies.radius[index]
        : Infinity;
  }

  private addConstraint(list: J.JointList, row: number, kind: number, direction: number): void {
    const { constraints } = this;
    const k = append(constraints);
    const { floats } = constraints;
    const at = k * K.FLOATS;
    const most =
      kind === J.MOTOR
        ? list.words[row * J.WORDS + J.MOTOR_FORCE] * this.shared.solver.softness.seconds
        : Infinity;
    const onlyPulls =
      kind === J.UPPER || (direction === J.APART && list.words[row * J.WORDS + J.MIN] === -Infinity);
    constraints.kind[k] = kind;
    constraints.direction[k] = direction;
    floats[at + K.LOW] = kind === J.LOWER ? 0 : -most;
    floats[at + K.HIGH] = onlyPulls ? 0 : most;
    floats[at + K.IMPULSE] = Math.max(-most, Math.min(list.impulses[row * J.IMPULSES + kind], most));
  }

  /** Gives a joint's constraints their masses, and tells of a soft one's load. */
  private weigh(joint: number): void {
    const { geometry } = this;
    const { run, sides, isSoft, size } = this.active;
    const { floats, kind, direction } = this.constraints;
    const { loads, solver, bodies } = this.shared;
    geometry.select(joint);
    for (let k = run[2 * joint]; k < run[2 * joint + 1]; k++) {
      const at = k * K.FLOATS;
      floats[at + K.INV_MASS] = geometry.response(floats, at, at);
      if (kind[k] === J.SPRING) this.allowForLocks(run[2 * joint], k);
      if (isSoft[joint] === 0 || kind[k] === J.SPRING || kind[k] === J.MOTOR || direction[k] === J.ROUND)
        continue;
      loads.impulse = Math.abs(floats[at + K.IMPULSE]);
      loads.sag =
        (loads.impulse * this.shares(joint) * floats[at + K.INV_MASS] * solver.softness.compliance) /
        (MAX_SAG * size[joint]);
      for (let end = 2 * joint; end < 2 * joint + 2; end++)
        if (sides[end] < bodies.count) loads.note(sides[end]);
    }
  }

  /** A spring swings its sides as the locks before it let them move: a bar about its hinge, and not about its centre. */
  private allowForLocks(first: number, spring: number): void {
    const { geometry } = this;
    const { floats } = this.constraints;
    const at = spring * K.FLOATS;
    const one = first * K.FLOATS;
    const other = one + K.FLOATS;
    if (one === at) return;
    const share = geometry.response(floats, one, at) / floats[one + K.INV_MASS];
    floats[at + K.INV_MASS] -= share * geometry.response(floats, one, at);
    if (other === at) return;
    const between = geometry.response(floats, one, other);
    const left = floats[other + K.INV_MASS] - (between * between) / floats[one + K.INV_MASS];
    const response = geometry.response(floats, other, at) - share * between;
    if (left > 0) floats[at + K.INV_MASS] -= (response * response) / left;
  }
}
