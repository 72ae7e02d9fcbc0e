/** Puts the rigid bodies and joints together, and has them follow the circles and the world. */

import type { Backend } from '../core/backend.ts';
import type { Bodies } from '../core/bodies.ts';
import type { Config } from '../core/config.ts';
import { HANDLE_SHIFT } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { bytesOfList } from '../core/lists.ts';
import type { Lists } from '../core/snapshot.ts';
import type { Links } from '../links/links.ts';
import type { Inactive } from '../sleep/inactive.ts';
import type { Sleep } from '../sleep/sleep.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import { RigidEdits } from './edits.ts';
import * as G from './grains/records.ts';
import { Joints } from './joints/joints.ts';
import * as S from './movers.ts';
import { RigidQueries } from './queries.ts';
import { Shared } from './shared.ts';
import { RigidSleep } from './sleep.ts';
import { RigidStep } from './step.ts';
import { RigidTargets } from './targets.ts';

export class Rigid implements Feature {
  readonly bit = R.RIGID;
  readonly bodies: RigidBodies;
  readonly edits: RigidEdits;
  readonly joints: Joints;
  readonly sleep: RigidSleep;
  readonly step: RigidStep;
  readonly queries: RigidQueries;
  readonly targets: RigidTargets;
  private readonly lasting: Lists;
  private readonly shared: Shared;

  constructor(
    backend: Backend,
    circles: Bodies,
    config: Config,
    links: Links,
    inactive: Inactive,
    sleep: Sleep,
  ) {
    const shared = new Shared(backend, circles, inactive);
    this.shared = shared;
    this.bodies = shared.bodies;
    this.edits = new RigidEdits(shared, config);
    this.joints = new Joints(shared, links);
    this.sleep = new RigidSleep(shared, sleep);
    this.step = new RigidStep(backend, shared, this.joints, this.sleep, links);
    this.queries = new RigidQueries(shared.bodies);
    this.targets = new RigidTargets(shared);
    this.lasting = {
      'rigid.bodies': shared.bodies.list,
      'rigid.parts': shared.bodies.parts,
      'rigid.contacts': this.step.contacts.constraints.cache,
      'rigid.grains': this.step.coupling.cache.list,
      'rigid.holds': this.step.grab.holds,
      'rigid.joints': this.joints.list,
      'rigid.tethers': this.joints.tethers,
    };
  }

  /** What lasts, by the names that snapshots give them. */
  get lists(): Lists {
    this.step.contacts.constraints.save();
    return this.lasting;
  }

  get awake(): number {
    this.bodies.wakeIslands();
    return this.bodies.awake;
  }

  /** The memory that its arrays reserve. */
  get bytes(): number {
    let bytes = this.shared.solver.bytes;
    for (const name in this.lasting) bytes += bytesOfList(this.lasting[name]);
    return bytes;
  }

  /** With its joints and links. */
  remove(row: number): void {
    this.joints.removeAllOf(this.bodies.list.id[row]);
    this.bodies.remove(row);
  }

  /** Makes a change to a body's mass or type. The loads that it had would throw one that has become light, so it forgets them. */
  reweigh(row: number, change: () => void): void {
    const { id, traits, runs, traction, seepage, shortfall, uplift } = this.bodies.list;
    const before = traits[row * R.TRAITS + R.INV_MASS];
    change();
    if (traits[row * R.TRAITS + R.INV_MASS] === before) return;
    runs[row * R.RUNS + R.CONTACTS] = traction[row] = seepage[row] = shortfall[row] = uplift[row] = 0;
    this.joints.unload(id[row]);
  }

  /** Call after the lists' contents have been replaced. */
  restored(): void {
    this.bodies.restored();
    this.joints.restored();
    this.step.contacts.constraints.restored();
    this.shared.solver.groups = this.step.coupling.list.count = 0;
  }

  removing(index: number): void {
    if (this.isJointed(index)) this.joints.removeAllOf(this.shared.store.bodies.id[index]);
  }

  removed(index: number): void {
    if (this.isJointed(index)) this.joints.followBody(this.shared.store.bodies.id[index]);
  }

  resized(index: number): void {
    if (this.isJointed(index)) this.joints.unload(this.shared.store.bodies.id[index]);
  }

  editing(index: number): void {
    this.sleep.disturbCircle(index);
  }

  edited(index: number): void {
    this.removed(index);
    if (this.shared.circles.invMass(index) === 0) this.editing(index);
  }

  disturbedAll(): void {
    const { bodies } = this;
    for (let row = 0; bodies.sleepers > 0; row++) bodies.wake(row);
  }

  rescaled(ratio: number): void {
    this.step.contacts.constraints.rescale(ratio);
    this.step.coupling.cache.rescale(ratio);
    this.joints.rescale(ratio);
  }

  /** Goes on filling `out` with the points of the last step's contacts, after the first `listed`. Returns how many it then has. */
  listContactPoints(out: Float32Array, listed: number): number {
    const { solver, store } = this.shared;
    const { motion, solver: moves } = store.sorted;
    const { words: grains, floats: couplings, count } = this.step.coupling.list;
    let at = 2 * listed;
    for (let k = 0; k < count && at + 1 < out.length; k++) {
      for (let axis = 0; axis < 2; axis++) {
        const grain = grains[k * G.WORDS + G.GRAIN] + axis;
        out[at++] =
          motion[grain] +
          moves[grain + 2] -
          couplings[k * G.FLOATS + G.NORMAL_X + axis] * couplings[k * G.FLOATS + G.RADIUS];
      }
    }
    for (let n = 0; n < 8 * solver.groups && at + 1 < out.length; n++) {
      const { floats, words } = solver.store.rigidGroups;
      const lane = (n >> 3) * R.GROUP + (n & 3);
      const point = lane + ((n & 4) === 0 ? R.FIRST_POINT : R.SECOND_POINT);
      if (floats[point + R.MASS] === 0 || floats[point + R.IMPULSE] === 0) continue;
      const mover = (words[lane + R.BODY_A] >> HANDLE_SHIFT) * S.MOVER;
      const [normalX, normalY] = [floats[lane + R.NORMAL_X], floats[lane + R.NORMAL_Y]];
      const [across, along] = [floats[point + R.ARM_A], floats[lane + R.TANGENT + R.ARM_A]];
      out[at++] =
        solver.movers[mover + S.X] + solver.movers[mover + S.DX] + along * normalX + across * normalY;
      out[at++] =
        solver.movers[mover + S.Y] + solver.movers[mover + S.DY] + along * normalY - across * normalX;
    }
    return at >> 1;
  }

  private isJointed(index: number): boolean {
    return (this.shared.store.bodies.flags[index] & R.JOINTED) !== 0;
  }
}
