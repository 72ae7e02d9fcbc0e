/**
 * Puts bodies to sleep one by one, and wakes them outward from a disturbance. There are no islands, as a heap is one.
 * A restless body wakes the sleepers in its way, and through their touches enough more that they could share its
 * momentum without stirring. If those become restless in turn, the waking spreads.
 */

import { filtersMeet } from '../filter.ts';
import { STRIP } from '../grid/packing.ts';
import type { Region } from '../grid/search.ts';
import { ItemList } from '../item-list.ts';
import { firstEnd, NO_END, partnerAt } from '../links/ends.ts';
import { dropPlan } from '../links/plan.ts';
import type { Kernel } from '../step/kernel.ts';
import { usesRotation, usesSleep } from '../store/features.ts';
import { writeFlags } from '../store/flags.ts';
import type { Ids } from '../store/ids.ts';
import * as L from '../store/layout.ts';
import type { SolidRows } from '../store/solid-rows.ts';
import { activeCount, stripCount, stripEnd, stripWord } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import { Assembly } from './assemblies.ts';
import type { Parking } from './parking.ts';
import { StoredLoads } from './stored-loads.ts';
import { CALM_SECONDS, RESTLESS, STARTLED, STILL } from './watch.ts';

/** Any disturbance wakes this many bodies, if it reaches them. So a small group wakes whole. */
const LEAST_WOKEN = 64;
/** Bodies within this many radii of touching count as neighbours. It is more than two calm bodies can drift apart. */
const NEIGHBOURING = 0.15;
/** A body that has only been woken is calm, and wakes no others. */
const JUST_WOKEN = 1;

export class Sleep {
  sleepers = 0;
  private readonly store: Store;
  private readonly parking: Parking;
  private readonly rows: SolidRows;
  private readonly loads: StoredLoads;
  /** The bodies that one disturbance has woken, nearest first. */
  private readonly woken = new ItemList();
  /** Linked bodies that are ready to sleep, or whose partners are yet to be woken. */
  private readonly linked = new ItemList();
  private readonly assembly: Assembly;
  /** The part of a blow that the bodies in `woken` can't take up without stirring. */
  private excessMomentum = Number.NaN;

  constructor(store: Store, ids: Ids, rows: SolidRows, parking: Parking) {
    this.store = store;
    this.parking = parking;
    this.rows = rows;
    this.loads = new StoredLoads(store, ids, rows);
    this.assembly = new Assembly(store);
  }

  /** Call when a body is new, and has its position. */
  added(index: number): void {
    if (!usesSleep(this.store)) return;
    for (let load = 0; load < L.STORED_LOADS; load++)
      this.store.bodies.loadPartner[index * L.STORED_LOADS + load] = 0;
    this.restartWatch(index, RESTLESS);
  }

  /** Wakes a body that has been edited. It wakes its neighbours as the next step begins. */
  rouse(index: number): void {
    if (!usesSleep(this.store)) return;
    this.wake(index);
    this.restartWatch(index, RESTLESS);
  }

  /** Wakes a body, and the sleepers round the place that its solid has. Call before it goes or changes. */
  disturb(index: number): void {
    const { bodies, solids } = this.store;
    this.rouse(index);
    this.wakePartners(index);
    if (this.sleepers === 0 || (bodies.flags[index] & (L.PROJECTILE | L.SENSOR)) !== 0) return;
    this.beginDisturbance();
    this.aimAround(index);
    const at = bodies.solid[index] << 2;
    const { region } = this.parking;
    region.x1 = region.x2 = solids.motion[at + L.X];
    region.y1 = region.y2 = solids.motion[at + L.Y];
    this.wakeFound(index);
    this.spread();
  }

  /** Wakes the sleepers that touch a box, where the terrain changes. */
  disturbBox({ x1, y1, x2, y2, margin }: Region): void {
    if (this.sleepers === 0) return;
    const { region } = this.parking;
    region.x1 = x1;
    region.y1 = y1;
    region.x2 = x2;
    region.y2 = y2;
    region.margin = margin;
    region.isPath = false;
    this.beginDisturbance();
    this.wakeFound(-1);
    this.spread();
  }

  wakeAll(): void {
    for (let index = 0; this.sleepers > 0; index++) this.wake(index);
  }

  /** Call after the tables have been replaced. */
  restored(): void {
    const { bodies, world } = this.store;
    this.sleepers = 0;
    for (let index = 0; index < world.counts[L.BODIES]; index++)
      if ((bodies.flags[index] & L.ASLEEP) !== 0) this.sleepers++;
  }

  /** As a step begins: each restless body wakes what lies in its way, and what it has just left. */
  stir(): void {
    const { store, parking } = this;
    const { previousX, previousY, vx, vy, spin, rest } = store.bodies;
    const { tags } = store.solids;
    const turns = usesRotation(store);
    for (let at = 0, end = activeCount(store) << 2; at < end && this.sleepers > 0; at += 4) {
      const kind = tags[at + L.FLAGS] & (L.MOVES | L.SENSOR);
      if (kind !== L.DYNAMIC && kind !== L.KINEMATIC) continue;
      const index = tags[at + L.BODY_INDEX];
      const calm = rest[(index << 2) + L.CALM_STEPS];
      const isStill = vx[index] === 0 && vy[index] === 0 && !(turns && spin[index] !== 0);
      if (kind === L.DYNAMIC ? calm > RESTLESS : isStill) continue;
      if (kind === L.KINEMATIC) this.wakePartners(index);
      this.beginDisturbance();
      parking.aim(index);
      this.wakeFound(index);
      if (calm === STARTLED) {
        this.aimAround(index);
        parking.region.x1 = parking.region.x2 = previousX[index];
        parking.region.y1 = parking.region.y2 = previousY[index];
        this.wakeFound(index);
      }
      if (this.woken.count === 0) continue;
      this.addBlow(index);
      this.spread();
    }
  }

  /** As a step ends: carries out what `watchStrip` has marked. */
  settle(kernel: Kernel): void {
    const { store, woken, linked } = this;
    const { tags, marks } = store.sorted;
    const before = this.sleepers;
    this.beginDisturbance();
    linked.count = 0;
    for (let strip = 0; strip < stripCount(store); strip++) {
      for (let left = stripWord(store, strip, L.SLEEP_CHANGES), body = strip * STRIP - 1; left > 0; left--) {
        body = kernel.findMarked(body + 1, stripEnd(store, strip));
        const state = tags[(body << 2) + L.FLAGS] & (L.ASLEEP | L.LINKED);
        const index = tags[(body << 2) + L.BODY_INDEX];
        if (state !== L.LINKED) marks[body] = 0;
        if (state === 0) this.putToSleep(index);
        else if (state === L.LINKED) linked.add(index);
        else woken.add(index);
      }
    }
    for (let k = 0; k < linked.count; k++)
      if (this.assembly.isCalm(linked.items[k])) this.putAssemblyToSleep();
    if (this.sleepers > before) this.loads.save();
    for (let k = 0; k < woken.count; k++) {
      this.wake(woken.items[k]);
      this.restartWatch(woken.items[k], STARTLED);
    }
  }

  private putToSleep(index: number): void {
    const { store } = this;
    const { x, y, previousX, previousY, vx, vy, angle, previousAngle, spin, flags, solid } = store.bodies;
    const at = solid[index] << 2;
    previousX[index] = x[index];
    previousY[index] = y[index];
    vx[index] = vy[index] = store.solids.motion[at + L.VX] = store.solids.motion[at + L.VY] = 0;
    if (usesRotation(store)) {
      previousAngle[index] = angle[index];
      spin[index] = 0;
    }
    flags[index] |= L.ASLEEP;
    writeFlags(store, index);
    this.restartWatch(index, JUST_WOKEN);
    this.parking.join(index);
    this.sleepers++;
  }

  private putAssemblyToSleep(): void {
    const { members } = this.assembly;
    for (let k = 0; k < members.count; k++) this.putToSleep(members.items[k]);
    dropPlan(this.store);
  }

  private wake(index: number): void {
    const flags = this.store.bodies.flags[index];
    if ((flags & L.ASLEEP) === 0) return;
    this.wakeAlone(index);
    if ((flags & L.LINKED) === 0) return;
    dropPlan(this.store);
    this.wakePartners(index);
  }

  /** Wakes the assemblies that a body is linked to. */
  private wakePartners(index: number): void {
    const { store, linked } = this;
    linked.count = 0;
    linked.add(index);
    for (let k = 0; k < linked.count && this.sleepers > 0; k++) {
      for (let end = firstEnd(store, linked.items[k]); end !== NO_END; end = store.links.nextEnd[end]) {
        const other = partnerAt(store, end);
        if ((store.bodies.flags[other] & L.ASLEEP) === 0) continue;
        this.wakeAlone(other);
        linked.add(other);
        dropPlan(store);
      }
    }
  }

  private wakeAlone(index: number): void {
    const { flags } = this.store.bodies;
    flags[index] &= ~L.ASLEEP;
    writeFlags(this.store, index);
    this.parking.leave(index);
    this.rows.admit(index);
    this.loads.restore(index);
    this.sleepers--;
  }

  /** Starts a body's watch again, from where it is. */
  private restartWatch(index: number, calm: number): void {
    const { x, y, rest } = this.store.bodies;
    rest[(index << 2) + L.REST_X] = x[index];
    rest[(index << 2) + L.REST_Y] = y[index];
    rest[(index << 2) + L.ROLLED] = 0;
    rest[(index << 2) + L.CALM_STEPS] = calm;
  }

  private beginDisturbance(): void {
    this.woken.count = 0;
    this.excessMomentum = 0;
  }

  /** Makes the parking's region the circle that holds a body's neighbours. */
  private aimAround(index: number): void {
    const { x, y, radius } = this.store.bodies;
    const { region } = this.parking;
    region.x1 = region.x2 = x[index];
    region.y1 = region.y2 = y[index];
    region.margin = radius[index] * (1 + NEIGHBOURING);
    region.isPath = true;
  }

  /** Wakes the sleepers in the parking's region that a body can touch, or with a `cause` of -1 all of them. */
  private wakeFound(cause: number): void {
    const { parking } = this;
    const { flags, filter, radius, solid } = this.store.bodies;
    for (let k = 0, count = parking.find(); k < count; k++) {
      const index = parking.near[k];
      if ((flags[index] & L.ASLEEP) === 0 || (cause >= 0 && !filtersMeet(filter[cause], filter[index])))
        continue;
      this.wake(index);
      this.woken.add(index);
      const invMass = this.store.solids.material[(solid[index] << 2) + L.INV_MASS];
      this.excessMomentum -= (STILL * radius[index]) / (CALM_SECONDS * invMass);
    }
  }

  /** Counts the momentum with which a body heads for those that it has woken. One that can't be slowed wakes as it goes. */
  private addBlow(index: number): void {
    const { x, y, vx, vy, solid } = this.store.bodies;
    const { woken } = this;
    const invMass = this.store.solids.material[(solid[index] << 2) + L.INV_MASS];
    let closing = 0;
    for (let k = 0; k < woken.count; k++) {
      const dx = x[woken.items[k]] - x[index];
      const dy = y[woken.items[k]] - y[index];
      const towards = vx[index] * dx + vy[index] * dy;
      if (towards > 0) closing = Math.max(closing, towards / Math.sqrt(dx * dx + dy * dy));
    }
    if (invMass > 0) this.excessMomentum += closing / invMass;
  }

  /** Wakes the neighbours of those that are woken, until there are enough of them to take up the blow. */
  private spread(): void {
    const { woken } = this;
    for (let k = 0; k < woken.count && (woken.count < LEAST_WOKEN || this.excessMomentum > 0); k++) {
      this.aimAround(woken.items[k]);
      this.wakeFound(woken.items[k]);
    }
  }
}
