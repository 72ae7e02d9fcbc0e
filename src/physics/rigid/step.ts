/** The rigid bodies' part of each phase of a step. This is what runs on the calling thread: stages.ts puts it in order with the rest. */

import { confine, type Sweeper } from '../continuous/confine.ts';
import type { Backend } from '../core/backend.ts';
import type { Mutable } from '../core/bodies.ts';
import * as L from '../core/constants.ts';
import { isAwake, isResting } from '../core/flags.ts';
import { MAX_SPEED } from '../core/limits.ts';
import { uses } from '../core/store.ts';
import { activeCount } from '../core/strips.ts';
import type { Links } from '../links/links.ts';
import { SLEEP } from '../sleep/tables.ts';
import type { StepStats } from '../types.ts';
import * as R from './constants.ts';
import { Contacts } from './contacts.ts';
import { Continuous } from './continuous.ts';
import { RigidEvents } from './events.ts';
import { RigidGrab } from './grab.ts';
import { Coupling } from './grains/coupling.ts';
import { Strays } from './grains/strays.ts';
import type { Joints } from './joints/joints.ts';
import { JointOutcome } from './joints/outcome.ts';
import { JointSolver } from './joints/solver.ts';
import * as S from './movers.ts';
import type { Shared } from './shared.ts';
import type { RigidSleep } from './sleep.ts';
import { Touches } from './touches.ts';

export class RigidStep {
  readonly contacts: Contacts;
  readonly coupling: Coupling;
  readonly events: RigidEvents;
  readonly grab: RigidGrab;
  private readonly shared: Shared;
  private readonly joints: Joints;
  private readonly sleep: RigidSleep;
  private readonly touches: Touches;
  private readonly continuous: Continuous;
  private readonly strays: Strays;
  private readonly jointSolver: JointSolver;
  private readonly outcome: JointOutcome;

  constructor(backend: Backend, shared: Shared, joints: Joints, sleep: RigidSleep, links: Links) {
    this.shared = shared;
    this.joints = joints;
    this.sleep = sleep;
    this.touches = new Touches(shared);
    this.contacts = new Contacts(shared, this.touches);
    this.coupling = new Coupling(backend, shared);
    this.continuous = new Continuous(shared, this.contacts);
    this.strays = new Strays(shared, this.coupling);
    this.grab = new RigidGrab(shared);
    this.jointSolver = new JointSolver(shared, joints, this.grab.holds);
    this.outcome = new JointOutcome(shared, joints, this.jointSolver, links);
    this.events = new RigidEvents(shared, this.touches, this.coupling);
  }

  /** What the fastest spin in the coming step needs. */
  substepsNeeded(): number {
    const { bodies, store } = this.shared;
    const { spin } = bodies.list;
    let fastest = 0;
    for (let row = 0; row < bodies.count; row++)
      if (Math.abs(spin[row]) > fastest && bodies.hasCorners(row)) fastest = Math.abs(spin[row]);
    return (fastest * store.world.settings[L.STEP_SECONDS]) / R.EASY_TURN;
  }

  /** In a world that has sleep, before the circles are sorted: wakes those of both kinds that may be moved. */
  stir(): void {
    const { joints } = this;
    this.shared.bodies.wakeIslands();
    joints.stir(joints.list);
    joints.stir(joints.tethers);
    this.sleep.stirCircles();
    this.shared.bodies.wakeIslands();
  }

  /** Once the circles have their contacts. */
  prepare(): void {
    const { contacts, coupling } = this;
    const { bodies, solver, obstacles, islands, loads, pairs } = this.shared;
    solver.begin();
    obstacles.begin();
    islands.begin(bodies.count);
    loads.begin();
    this.touches.begin();
    if (bodies.sleepers > 0) {
      coupling.wakeSleepers();
      contacts.wakeSleepers();
    }
    pairs.find();
    contacts.make();
    this.jointSolver.prepare();
    this.events.noteSpeeds();
    coupling.begin();
  }

  /** A substep's forces. */
  accelerate(): void {
    const { store, ground } = this.shared.solver;
    store.kernel.accelerateRigids(ground);
    this.grab.pull();
  }

  bounce(): void {
    const { store, groups, bounces } = this.shared.solver;
    if (bounces) store.kernel.bounceRigids(groups);
  }

  /** Of all but the slabs' contacts, whose tasks then find every other load on their bodies. */
  warmStart(): void {
    const { coupling } = this;
    const { store, groups } = this.shared.solver;
    this.jointSolver.warmStart();
    coupling.tasks.solver.warmStart(coupling.border, coupling.list.count);
    if (groups > 0) store.kernel.warmStartRigids(groups);
  }

  /** After the slabs. Joints have the last word, so that no contact pulls a wheel off its axle. */
  solve(): void {
    const { coupling } = this;
    const { store, groups, rolls } = this.shared.solver;
    coupling.tasks.solve(coupling.border, coupling.list.count);
    if (groups > 0) store.kernel.solveRigids(groups, rolls);
    this.jointSolver.correct(true);
  }

  /** Once the circles have moved. */
  move(): void {
    const { proxies } = this.jointSolver;
    const { store, rows } = this.shared.solver;
    proxies.load();
    store.kernel.moveRigids(rows);
    proxies.load();
    this.jointSolver.measure();
  }

  /** After the slabs. */
  relax(): void {
    const { coupling } = this;
    const { store, groups, rolls } = this.shared.solver;
    coupling.tasks.relax(coupling.border, coupling.list.count);
    if (groups > 0) store.kernel.relaxRigids(groups, rolls);
    this.jointSolver.correct(false);
  }

  /** Once the circles have been stopped short, and before the slabs finish. */
  stopShort(): void {
    const { coupling } = this;
    const { uplift, count } = this.shared.bodies.list;
    uplift.fill(0, 0, count);
    this.continuous.stopShort();
    coupling.sharing.follow();
    if (activeCount(this.shared.store) > 0) this.strays.addContacts(this.continuous.strays);
    coupling.restartCache();
    coupling.tasks.finish(coupling.border, coupling.list.count);
  }

  /** Before the terrain moves on. That has the last word on a grain that a hull has held out. */
  confineGrains(sweeper: Sweeper): void {
    const { shifted } = this.coupling;
    this.coupling.readMarks();
    for (let k = 0; k < shifted.count; k++) confine(sweeper, shifted.items[k]);
  }

  /** Once the circles are published. */
  finish(stats: Mutable<StepStats>): void {
    const { contacts, coupling } = this;
    const { bodies, circles, islands, loads, store, pairs } = this.shared;
    stats.contacts += contacts.count + coupling.list.count;
    stats.deferred += pairs.deferred;
    contacts.constraints.store();
    this.grab.holds.count = 0;
    bodies.list.isEdited.fill(0, 0, bodies.count);
    for (let row = 0; row < bodies.count; row++) if (!isResting(bodies.list.flags[row])) this.publish(row);
    bodies.index.reset();
    islands.flatten();
    if (bodies.awake > 0) loads.ask(islands);
    if (uses(store, SLEEP)) this.sleep.settle();
    for (let k = 0; k < coupling.strained.count; k++) circles.rouse(coupling.strained.items[k]);
    this.outcome.publish();
  }

  private publish(row: number): void {
    const { bodies, solver, store } = this.shared;
    const { list } = bodies;
    const { pose, traits } = list;
    const { velocity } = solver.store.rigidRows;
    const { movers } = solver;
    const damping = isAwake(list.flags[row]) ? traits[row * R.TRAITS + R.DAMPING] : 0;
    for (let axis = 0; axis < 3; axis++) {
      const speed = velocity[(row << 2) + axis] / (1 + damping * store.world.settings[L.STEP_SECONDS]);
      velocity[(row << 2) + axis] =
        Math.abs(speed) < L.FAINT ? 0 : speed > MAX_SPEED ? MAX_SPEED : Math.max(speed, -MAX_SPEED);
      pose[row * R.POSE + axis] += movers[row * S.MOVER + S.DX + axis];
    }
    list.vx[row] = velocity[(row << 2) + R.ALONG_X];
    list.vy[row] = velocity[(row << 2) + R.ALONG_Y];
    list.spin[row] = velocity[(row << 2) + R.ROUND];
    bodies.holdStill(row);
    bodies.place(row);
    // The two angles stay the step's turn apart when whole turns come off.
    if (Math.abs(list.angle[row] - list.previousAngle[row] - movers[row * S.MOVER + S.TURN]) > Math.PI)
      list.previousAngle[row] = list.angle[row] - movers[row * S.MOVER + S.TURN];
  }
}
