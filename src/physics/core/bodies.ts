/**
 * Adds, removes and edits bodies between steps, and tells the features. A solid body has a row in `bodies` and one in
 * `solids`, and every edit here writes both. Both stay dense: a removal moves the last row into the gap.
 */

import type { BodyArrays, BodyOptions, BodyType } from '../types.ts';
import type { Backend } from './backend.ts';
import { BodyDef, typeOf } from './body-def.ts';
import { RowMover } from './columns.ts';
import * as L from './constants.ts';
import type { Crowd, CrowdColumns } from './crowd.ts';
import { callHooks, type Feature, type HookLists, listHooks } from './feature.ts';
import { isAwake, isResting, tagFlags } from './flags.ts';
import { FIRST_ID, fileAllBodies, fileBody, issueBodyId, keyOf } from './ids.ts';
import { MAX_BODIES, MAX_MASS, MAX_SPEED, MIN_MASS } from './limits.ts';
import type { Material } from './material.ts';
import { SolidRows } from './solid-rows.ts';
import type { Store } from './store.ts';

export type Mutable<Of> = { -readonly [Key in keyof Of]: Of[Key] };

export class Bodies implements Crowd {
  /** The features add theirs. */
  readonly arrays = { count: 0 } as Mutable<BodyArrays>;
  sensors = 0;
  sleepers = 0;
  /** Those that are static or asleep. */
  resting = 0;
  awake = 0;
  solidRows!: SolidRows;
  private readonly backend: Backend;
  private readonly store: Store;
  private readonly next = new BodyDef();
  private features: readonly Feature[] = [];
  private hooks!: HookLists;
  private rows!: RowMover;

  constructor(backend: Backend) {
    this.backend = backend;
    this.store = backend.store;
    this.store.world.lastId[0] = FIRST_ID;
    this.store.world.idSlots[0] = 1;
  }

  /** Their hooks are called in this order. */
  attach(features: readonly Feature[]): void {
    this.features = features;
    this.follow();
  }

  enable(bits: number): void {
    const { features } = this.store.world;
    if ((features[0] & bits) === bits) return;
    features[0] |= bits;
    this.follow();
  }

  get count(): number {
    return this.arrays.count;
  }

  get columns(): CrowdColumns {
    return this.store.bodies;
  }

  get maxCapacity(): number {
    return this.backend.grows ? MAX_BODIES : this.store.capacity;
  }

  /** Grows until the capacity is at least this, for a world with these features besides its own. */
  makeRoom(capacity: number, features: number): void {
    if (capacity <= this.store.capacity) return;
    this.backend.grow(capacity, features | this.store.world.features[0]);
    this.restored();
  }

  /** Call after the tables' contents have been replaced. */
  restored(): void {
    const { world, bodies } = this.store;
    this.arrays.count = world.counts[L.BODIES];
    this.sensors = this.sleepers = this.resting = this.awake = 0;
    for (let index = 0; index < this.arrays.count; index++) this.tally(bodies.flags[index], 1);
    fileAllBodies(this.store);
    this.follow();
  }

  /** Returns the new body's index. */
  add(options: BodyOptions, defaults: Material): number {
    const { store, next, features } = this;
    next.read(options, defaults);
    for (let k = 0; k < features.length; k++) features[k].define?.(options, next);
    const index = this.arrays.count;
    this.makeRoom(index + 1, next.features);
    this.enable(next.features);

    const { bodies, world } = store;
    const { values, at } = next.numbers;
    issueBodyId(store, index);
    this.arrays.count = ++world.counts[L.BODIES];
    bodies.x[index] = values[at.x];
    bodies.y[index] = values[at.y];
    bodies.vx[index] = values[at.vx];
    bodies.vy[index] = values[at.vy];
    bodies.radius[index] = values[at.radius];
    if (options.look !== undefined) bodies.look[index] = options.look;
    if (options.data !== undefined) bodies.data[index] = options.data;
    bodies.filter[index] = next.filter;
    bodies.flags[index] = next.flags;
    bodies.solid[index] = -1;
    this.tally(next.flags, 1);
    if ((next.flags & L.PROJECTILE) === 0) this.addNextSolid(index);
    this.place(index);
    callHooks(this.hooks.added, index);
    this.steered(index);
    callHooks(this.hooks.edited, index);
    return index;
  }

  remove(index: number): void {
    const { store } = this;
    const { bodies, solids, world } = store;
    callHooks(this.hooks.removing, index);
    callHooks(this.hooks.editing, index);
    this.tally(bodies.flags[index], -1);
    if (bodies.solid[index] >= 0) this.solidRows.remove(index);

    const last = --world.counts[L.BODIES];
    this.arrays.count = last;
    fileBody(store, last, index);
    fileBody(store, index, -1);
    this.rows.move(last, index);
    if (index < last && bodies.solid[index] >= 0)
      solids.tags[(bodies.solid[index] << 2) + L.BODY_INDEX] = index;
    callHooks(this.hooks.removed, index);
  }

  /** Call after writing a public position. The body forgets where it was. */
  jumped(index: number): void {
    callHooks(this.hooks.editing, index);
    this.place(index);
    callHooks(this.hooks.jumped, index);
    callHooks(this.hooks.edited, index);
  }

  /** Call after writing a public velocity. A static body stays still, and one that was halted goes on. */
  steered(index: number): void {
    const { vx, vy, flags, solid } = this.store.bodies;
    const { motion } = this.store.solids;
    const limit = (flags[index] & L.MOVES) === 0 ? 0 : MAX_SPEED;
    vx[index] = Math.max(-limit, Math.min(limit, vx[index])) + 0;
    vy[index] = Math.max(-limit, Math.min(limit, vy[index])) + 0;
    flags[index] &= ~L.HALTED;
    this.rouse(index);
    const at = solid[index] << 2;
    if (at < 0) return;
    motion[at + L.VX] = vx[index];
    motion[at + L.VY] = vy[index];
  }

  /** feature.ts says what these three mean. */
  rouse(index: number): void {
    callHooks(this.hooks.roused, index);
  }

  disturb(index: number): void {
    callHooks(this.hooks.disturbed, index);
  }

  disturbAll(): void {
    for (const hook of this.hooks.disturbedAll) hook();
  }

  rescale(ratio: number): void {
    for (const hook of this.hooks.rescaled) hook(ratio);
  }

  type(index: number): BodyType {
    return typeOf(this.store.bodies.flags[index]);
  }

  /** 0 for all but dynamic bodies. */
  invMass(index: number): number {
    const at = this.store.bodies.solid[index] << 2;
    return at < 0 ? 0 : this.store.solids.material[at + L.INV_MASS];
  }

  setRadius(index: number, radius: number): void {
    const { bodies, solids } = this.store;
    const shrink = bodies.radius[index] / radius;
    const before = this.invMass(index);
    callHooks(this.hooks.editing, index);
    bodies.radius[index] = radius;
    const at = bodies.solid[index] << 2;
    if (at >= 0) solids.material[at + L.RADIUS] = radius;
    if (before > 0)
      solids.material[at + L.INV_MASS] = Math.max(
        1 / MAX_MASS,
        Math.min(1 / MIN_MASS, before * shrink * shrink),
      );
    this.resized(index, before);
  }

  /** Makes a change to a body's mass or type. */
  reshape(index: number, change: () => void): void {
    const before = this.invMass(index);
    callHooks(this.hooks.editing, index);
    change();
    this.resized(index, before);
  }

  /** Only within `reshape`, whose change must then fill in a solid's mass, gravity scale and restitution. `type` is its flag. */
  setType(index: number, type: number): void {
    const { flags, solid } = this.store.bodies;
    if (solid[index] >= 0) this.solidRows.activate(index);
    this.setFlag(index, L.MOVES, false);
    this.setFlag(index, type, true);
    if (type === L.PROJECTILE) {
      this.solidRows.remove(index);
      solid[index] = -1;
    } else if (solid[index] < 0) {
      this.addSolid(index);
      this.place(index);
    }
    if ((flags[index] & L.MOVES) === 0) this.place(index);
    this.steered(index);
  }

  setFilter(index: number, filter: number): void {
    const { bodies, solids } = this.store;
    callHooks(this.hooks.editing, index);
    bodies.filter[index] = filter;
    if (bodies.solid[index] >= 0) solids.tags[(bodies.solid[index] << 2) + L.FILTER] = filter;
    callHooks(this.hooks.edited, index);
  }

  setFlag(index: number, flag: number, isSet: boolean): void {
    const { flags } = this.store.bodies;
    this.tally(flags[index], -1);
    flags[index] = isSet ? flags[index] | flag : flags[index] & ~flag;
    this.tally(flags[index], 1);
    this.retag(index);
  }

  /** Call after a solid's restitution has changed. */
  retag(index: number): void {
    const { flags, solid } = this.store.bodies;
    const { material, tags } = this.store.solids;
    const at = solid[index] << 2;
    if (at >= 0)
      tags[at + L.FLAGS] = tagFlags(
        flags[index],
        material[at + L.RESTITUTION] > 0,
        material[at + L.RESTITUTION] < 1,
      );
  }

  private resized(index: number, invMassBefore: number): void {
    for (const hook of this.hooks.resized) hook(index, invMassBefore);
    callHooks(this.hooks.edited, index);
  }

  private addSolid(index: number): void {
    const { bodies, solids } = this.store;
    this.solidRows.add(index);
    const own = bodies.solid[index] << 2;
    solids.material[own + L.RADIUS] = bodies.radius[index];
    solids.tags[own + L.FILTER] = bodies.filter[index];
    solids.tags[own + L.KEY] = keyOf(bodies.id[index]);
  }

  private addNextSolid(index: number): void {
    const { bodies, solids } = this.store;
    const { values, at } = this.next.numbers;
    const isDynamic = (bodies.flags[index] & L.DYNAMIC) !== 0;
    this.addSolid(index);
    const own = bodies.solid[index] << 2;
    solids.material[own + L.INV_MASS] = isDynamic ? 1 / values[at.mass] : 0;
    solids.material[own + L.RESTITUTION] = values[at.restitution];
    solids.material[own + L.GRAVITY_SCALE] = isDynamic ? values[at.gravityScale] : 0;
    this.retag(index);
  }

  private place(index: number): void {
    const { x, y, previousX, previousY, solid } = this.store.bodies;
    const { motion } = this.store.solids;
    previousX[index] = x[index];
    previousY[index] = y[index];
    const at = solid[index] << 2;
    if (at < 0) return;
    motion[at + L.X] = x[index];
    motion[at + L.Y] = y[index];
  }

  private tally(flags: number, change: number): void {
    if ((flags & L.SENSOR) !== 0) this.sensors += change;
    if ((flags & L.ASLEEP) !== 0) this.sleepers += change;
    if (isResting(flags)) this.resting += change;
    if (isAwake(flags)) this.awake += change;
  }

  /** Renews all that is made from the store's arrays or from the features in use. */
  private follow(): void {
    const { store } = this;
    const { id, x, y, previousX, previousY, vx, vy, radius, look, data } = store.bodies;
    Object.assign(this.arrays, { id, x, y, previousX, previousY, vx, vy, radius, look, data });
    this.rows = new RowMover(store, L.BODIES);
    this.solidRows = new SolidRows(store);
    this.hooks = listHooks(this.features, store.world.features[0]);
    for (const feature of this.features) feature.reset?.();
  }
}
