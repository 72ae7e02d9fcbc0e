/**
 * Puts bodies to sleep one by one, and wakes them outward from a disturbance. Only links make islands, as a heap would be one.
 * A restless body wakes the sleepers in its way, and through their touches enough more that they could share its
 * momentum without stirring. If those become restless in turn, the waking spreads.
 */

import type { Bodies } from '../core/bodies.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { filtersMeet } from '../core/filter.ts';
import { ItemList } from '../core/item-list.ts';
import { uses } from '../core/store.ts';
import { activeCount, stripCount } from '../core/strips.ts';
import { ROTATION } from '../friction/constants.ts';
import type { Region } from '../geometry/region.ts';
import { LINKED } from '../links/constants.ts';
import { firstEnd, NO_END, partnerAt } from '../links/ends.ts';
import { dropPlan } from '../links/plan.ts';
import { MARGIN } from '../terrain/constants.ts';
import type { Inactive } from './inactive.ts';
import { Island } from './island.ts';
import { SleeperMap } from './sleeper-map.ts';
import { CALM_STEPS, CHANGING, REST_X, REST_Y, ROLLED, SLEEP, type SleepStore } from './tables.ts';
import { CALM_SECONDS, RESTLESS, STARTLED, STILL } from './watch.ts';

/** Any disturbance wakes this many bodies, if it reaches them. So a small group wakes whole. */
const MIN_WOKEN = 64;
/** Bodies within this many radii of touching count as neighbours. It is more than two calm bodies can drift apart. */
const NEIGHBOURING = 0.15;
/** A body that has only been woken is calm, and wakes no others. */
const JUST_WOKEN = 1;
/** The sleepers are mapped only while there are at most so many to each body that is awake, or it would cost more than it saves. */
const MAX_MAPPED = 2;

export class Sleep implements Feature {
  readonly bit = SLEEP;
  private readonly store: SleepStore;
  private readonly bodies: Bodies;
  private readonly inactive: Inactive;
  /** The bodies that one disturbance has woken, nearest first. */
  private readonly woken = new ItemList();
  /** Linked bodies that are ready to sleep, or whose partners are yet to be woken. */
  private readonly linked = new ItemList();
  private readonly island: Island;
  private readonly map = new SleeperMap();
  /** The part of a blow that the bodies in `woken` can't take up without stirring. */
  private excessMomentum = Number.NaN;

  constructor(store: SleepStore, bodies: Bodies, inactive: Inactive) {
    this.store = store;
    this.bodies = bodies;
    this.inactive = inactive;
    this.island = new Island(store);
  }

  editing(index: number): void {
    this.disturbed(index);
  }

  /** A dynamic body wakes its new neighbours as the next step begins. */
  edited(index: number): void {
    if ((this.store.bodies.flags[index] & L.DYNAMIC) === 0) this.disturbed(index);
  }

  /** Wakes a body that has been edited. It wakes its neighbours as the next step begins. */
  roused(index: number): void {
    this.wake(index);
    this.restartWatch(index, RESTLESS);
  }

  /** Wakes a body, and the sleepers round the place that its solid has. Call before it goes or changes. */
  disturbed(index: number): void {
    const { bodies, solids } = this.store;
    this.roused(index);
    this.wakePartners(index);
    if (this.bodies.sleepers === 0 || (bodies.flags[index] & (L.PROJECTILE | L.SENSOR)) !== 0) return;
    this.beginDisturbance();
    this.aimAround(index);
    const at = bodies.solid[index] << 2;
    const { region } = this.inactive;
    region.x1 = region.x2 = solids.motion[at + L.X];
    region.y1 = region.y2 = solids.motion[at + L.Y];
    this.wakeFound(index);
    this.spread();
  }

  /** Wakes the sleepers that touch a box, where the terrain changes. */
  disturbBox({ x1, y1, x2, y2, margin }: Region): void {
    if (this.bodies.sleepers === 0) return;
    const { region } = this.inactive;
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

  disturbedAll(): void {
    for (let index = 0; this.bodies.sleepers > 0; index++) this.wake(index);
  }

  /** As a step begins: each restless body wakes what lies in its way, and what it has just left. */
  stir(): void {
    const { store, inactive } = this;
    const { previousX, previousY, vx, vy } = store.bodies;
    const { spin } = store.rotation;
    const { rest } = store.sleep;
    const { tags } = store.solids;
    const turns = uses(store, ROTATION);
    const { sleepers, awake } = this.bodies;
    const isMapped = sleepers > 0 && sleepers <= MAX_MAPPED * awake;
    if (isMapped) this.map.draw(store, sleepers);
    for (let at = 0, end = activeCount(store) << 2; at < end && this.bodies.sleepers > 0; at += 4) {
      const kind = tags[at + L.FLAGS] & (L.MOVES | L.SENSOR);
      if (kind !== L.DYNAMIC && kind !== L.KINEMATIC) continue;
      const index = tags[at + L.BODY_INDEX];
      const calm = rest[(index << 2) + CALM_STEPS];
      if (kind === L.KINEMATIC) {
        if (vx[index] === 0 && vy[index] === 0 && !(turns && spin[index] !== 0)) continue;
        this.wakePartners(index);
      } else if (calm > RESTLESS) continue;
      if (isMapped && !this.isNearSleeper(at, calm === STARTLED)) continue;
      this.beginDisturbance();
      inactive.aim(index);
      this.wakeFound(index);
      if (calm === STARTLED) {
        this.aimAround(index);
        inactive.region.x1 = inactive.region.x2 = previousX[index];
        inactive.region.y1 = inactive.region.y2 = previousY[index];
        this.wakeFound(index);
      }
      if (this.woken.count === 0) continue;
      this.addBlow(index);
      this.spread();
    }
  }

  /** As a step ends: carries out what `watchStrip` has marked. */
  settle(): void {
    const { store, woken, linked } = this;
    const { tags } = store.sorted;
    const { marks, count } = store.sleepChanges;
    this.beginDisturbance();
    linked.count = 0;
    for (let strip = 0; strip < stripCount(store); strip++) {
      for (let left = count[strip], body = strip * L.STRIP - 1; left > 0; left--) {
        body = marks.indexOf(CHANGING, body + 1);
        const state = tags[(body << 2) + L.FLAGS] & (L.ASLEEP | LINKED);
        const index = tags[(body << 2) + L.BODY_INDEX];
        if (state !== LINKED) marks[body] = 0;
        if (state === 0) this.putToSleep(index);
        else if (state === LINKED) linked.add(index);
        else woken.add(index);
      }
    }
    for (let k = 0; k < linked.count; k++) if (this.island.isCalm(linked.items[k])) this.putIslandToSleep();
    for (let k = 0; k < woken.count; k++) {
      this.wake(woken.items[k]);
      this.restartWatch(woken.items[k], STARTLED);
    }
  }

  /** Looks up a box round all that `stir` would search for the solid at a word. */
  private isNearSleeper(at: number, isStartled: boolean): boolean {
    const { map, store } = this;
    const { motion, material, tags } = store.solids;
    const halfStep = store.world.settings[L.STEP_SECONDS] / 2;
    const margin = material[at + L.RADIUS] * (1 + MARGIN);
    map.x = motion[at + L.X] + motion[at + L.VX] * halfStep;
    map.y = motion[at + L.Y] + motion[at + L.VY] * halfStep;
    map.halfWidth = margin + Math.abs(motion[at + L.VX]) * halfStep;
    map.halfHeight = margin + Math.abs(motion[at + L.VY]) * halfStep;
    if (isStartled) {
      map.halfWidth += Math.abs(motion[at + L.X] - store.bodies.previousX[tags[at + L.BODY_INDEX]]);
      map.halfHeight += Math.abs(motion[at + L.Y] - store.bodies.previousY[tags[at + L.BODY_INDEX]]);
    }
    return map.mayHoldSleeper();
  }

  private putToSleep(index: number): void {
    const { store } = this;
    const { x, y, previousX, previousY, vx, vy, solid } = store.bodies;
    const { angle, previousAngle, spin } = store.rotation;
    const at = solid[index] << 2;
    previousX[index] = x[index];
    previousY[index] = y[index];
    vx[index] = vy[index] = store.solids.motion[at + L.VX] = store.solids.motion[at + L.VY] = 0;
    if (uses(store, ROTATION)) {
      previousAngle[index] = angle[index];
      spin[index] = 0;
    }
    this.bodies.setFlag(index, L.ASLEEP, true);
    this.restartWatch(index, JUST_WOKEN);
    this.inactive.edited(index);
  }

  private putIslandToSleep(): void {
    const { members } = this.island;
    for (let k = 0; k < members.count; k++) this.putToSleep(members.items[k]);
    dropPlan(this.store);
  }

  private wake(index: number): void {
    const flags = this.store.bodies.flags[index];
    if ((flags & L.ASLEEP) === 0) return;
    this.wakeAlone(index);
    if ((flags & LINKED) === 0) return;
    dropPlan(this.store);
    this.wakePartners(index);
  }

  /** Wakes the islands that a body is linked to. */
  private wakePartners(index: number): void {
    const { store, linked } = this;
    linked.count = 0;
    linked.add(index);
    for (let k = 0; k < linked.count && this.bodies.sleepers > 0; k++) {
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
    this.bodies.setFlag(index, L.ASLEEP, false);
    this.bodies.solidRows.activate(index);
    this.inactive.edited(index);
  }

  /** Starts a body's watch again, from where it is. */
  private restartWatch(index: number, calm: number): void {
    const { x, y } = this.store.bodies;
    const { rest } = this.store.sleep;
    rest[(index << 2) + REST_X] = x[index];
    rest[(index << 2) + REST_Y] = y[index];
    rest[(index << 2) + ROLLED] = 0;
    rest[(index << 2) + CALM_STEPS] = calm;
  }

  private beginDisturbance(): void {
    this.woken.count = 0;
    this.excessMomentum = 0;
  }

  /** Makes the search's region the circle that holds a body's neighbours. */
  private aimAround(index: number): void {
    const { x, y, radius } = this.store.bodies;
    const { region } = this.inactive;
    region.x1 = region.x2 = x[index];
    region.y1 = region.y2 = y[index];
    region.margin = radius[index] * (1 + NEIGHBOURING);
    region.isPath = true;
  }

  /** Wakes the sleepers in the search's region that a body can touch, or with a `cause` of -1 all of them. */
  private wakeFound(cause: number): void {
    const { inactive } = this;
    const { flags, filter, radius, solid } = this.store.bodies;
    for (let k = 0, count = inactive.find(); k < count; k++) {
      const index = inactive.near[k];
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
    for (let k = 0; k < woken.count && (woken.count < MIN_WOKEN || this.excessMomentum > 0); k++) {
      this.aimAround(woken.items[k]);
      this.wakeFound(woken.items[k]);
    }
  }
}
