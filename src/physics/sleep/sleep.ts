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
import { LIQUID } from '../liquid/constants.ts';
import { MARGIN } from '../terrain/constants.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import * as S from './constants.ts';
import { isInHollow } from './hollows.ts';
import type { Inactive } from './inactive.ts';
import { Island } from './island.ts';
import { PartReach } from './part-reach.ts';
import { SleeperMap } from './sleeper-map.ts';
import { KeptStiffness } from './stiffness.ts';
import { Support } from './support.ts';
import { SLEEP, type SleepStore } from './tables.ts';

/** Any disturbance wakes this many bodies, if it reaches them. So a small group wakes whole. */
const MIN_WOKEN = 64;
/** Bodies within this many radii of touching count as neighbours. It is more than two calm bodies can drift apart. */
const NEIGHBOURING = 0.15;
/** Liquid bears up bodies that it doesn't touch, so a drop's neighbours lie within this many of its radii. */
const DROP_NEIGHBOURING = 3;
/** The least seconds between two measures of support, each of which passes over all the contacts. */
const INTERVAL = 0.1;
/** The sleepers are mapped only while there are at most so many to each body that is awake, or it would cost more than it saves. */
const MAX_MAPPED = 2;

export class Sleep implements Feature {
  readonly bit = SLEEP;
  private readonly store: SleepStore;
  private readonly bodies: Bodies;
  private readonly inactive: Inactive;
  /** The bodies that one disturbance has woken, nearest first. */
  private readonly woken = new ItemList();
  /** The sorted indices of the bodies that are marked to sleep, and to wake. */
  private readonly drowsy = new ItemList();
  private readonly waking = new ItemList();
  /** Linked bodies whose partners are yet to be woken. */
  private readonly linked = new ItemList();
  private readonly island: Island;
  private readonly support: Support;
  private readonly partReach: PartReach;
  private readonly stiffness: KeptStiffness;
  private readonly map = new SleeperMap();
  /** The part of a blow that the bodies in `woken` can't take up without stirring. */
  private excessMomentum = Number.NaN;

  constructor(store: SleepStore & TerrainStore, bodies: Bodies, inactive: Inactive) {
    this.store = store;
    this.bodies = bodies;
    this.inactive = inactive;
    this.island = new Island(store);
    this.support = new Support(store);
    this.stiffness = new KeptStiffness(store);
    this.partReach = new PartReach(store, bodies);
  }

  reset(): void {
    this.stiffness.forget();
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
    this.restartWatch(index, S.RESTLESS);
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

  /** Wakes the sleepers that touch a box where the terrain changes, or only those that a part in it may touch. */
  disturbBox(box: Region, part?: number): void {
    if (this.bodies.sleepers === 0) return;
    const { region } = this.inactive;
    region.copy(box);
    region.isPath = false;
    this.beginDisturbance();
    if (part !== undefined) this.partReach.aim(part);
    this.wakeFound(-1, part === undefined ? undefined : this.partReach);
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
      const calm = rest[index * S.WATCH + S.CALM_STEPS];
      if (kind === L.KINEMATIC) {
        if (vx[index] === 0 && vy[index] === 0 && !(turns && spin[index] !== 0)) continue;
        this.wakePartners(index);
      } else if (calm > S.RESTLESS) continue;
      if (isMapped && !this.isNearSleeper(at, calm === S.STARTLED)) continue;
      this.beginDisturbance();
      inactive.aim(index);
      this.wakeFound(index);
      if (calm === S.STARTLED) {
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
    const { store, waking, drowsy } = this;
    const { tags } = store.sorted;
    const { marks, count } = store.sleepChanges;
    const { wait } = store.sleepClock;
    drowsy.count = waking.count = 0;
    for (let strip = 0; strip < stripCount(store); strip++) {
      for (let left = count[strip], body = strip * L.STRIP; left > 0; body++) {
        if (marks[body] === 0) continue;
        left--;
        ((tags[(body << 2) + L.FLAGS] & L.ASLEEP) === 0 ? drowsy : waking).add(body);
      }
    }
    if (drowsy.count > 0) this.admitDrowsy();
    if (wait[0] > 0) wait[0]--;
    this.stiffness.ask();
    for (let k = 0; k < waking.count; k++) {
      const body = waking.items[k];
      const index = tags[(body << 2) + L.BODY_INDEX];
      this.wake(index);
      if (marks[body] === S.KNOCKED) this.restartWatch(index, S.STARTLED);
      marks[body] = 0;
    }
  }

  /** Puts to sleep those that are motionless or supported. */
  private admitDrowsy(): void {
    const { store, drowsy, support } = this;
    const { tags } = store.sorted;
    const { marks } = store.sleepChanges;
    store.sleepClock.wait[0] = Math.round(INTERVAL / store.world.settings[L.STEP_SECONDS]);
    support.measure();
    this.stiffness.measure();
    for (let k = 0; k < drowsy.count; k++) {
      const body = drowsy.items[k];
      if (marks[body] !== S.CALM) continue;
      const index = tags[(body << 2) + L.BODY_INDEX];
      const isHeld = support.holds(body) || isInHollow(store, this.inactive, index);
      marks[body] = isHeld ? S.READY : 0;
    }
    for (let k = 0; k < drowsy.count; k++) {
      const body = drowsy.items[k];
      const index = tags[(body << 2) + L.BODY_INDEX];
      if (marks[body] === 0) continue;
      if ((tags[(body << 2) + L.FLAGS] & LINKED) === 0) this.putToSleep(index);
      else if (this.island.isReady(index)) this.putIslandToSleep();
      marks[body] = 0;
    }
  }

  /** Looks up a box round all that `stir` would search for the solid at a word. */
  private isNearSleeper(at: number, isStartled: boolean): boolean {
    const { map, store } = this;
    const { motion, material, tags } = store.solids;
    const halfStep = store.world.settings[L.STEP_SECONDS] / 2;
    const margin =
      material[at + L.RADIUS] *
      (1 + (isStartled && (tags[at + L.FLAGS] & LIQUID) !== 0 ? DROP_NEIGHBOURING : MARGIN));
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
    this.stiffness.keep(index);
    this.restartWatch(index, S.JUST_WOKEN);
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
    this.stiffness.release(index);
    this.bodies.solidRows.activate(index);
    this.inactive.edited(index);
  }

  /** Starts a body's watches again, from where it is. */
  private restartWatch(index: number, calm: number): void {
    const { x, y } = this.store.bodies;
    const { rest, fine, reversals } = this.store.sleep;
    const at = index * S.WATCH;
    reversals[index] = 0;
    rest[at + S.REST_X] = fine[at + S.REST_X] = x[index];
    rest[at + S.REST_Y] = fine[at + S.REST_Y] = y[index];
    rest[at + S.ROLLED] = fine[at + S.ROLLED] = 0;
    rest[at + S.CALM_STEPS] = fine[at + S.CALM_STEPS] = calm;
  }

  private beginDisturbance(): void {
    this.woken.count = 0;
    this.excessMomentum = 0;
  }

  /** Makes the search's region the circle that holds a body's neighbours. */
  private aimAround(index: number): void {
    const { x, y, radius, flags } = this.store.bodies;
    const { region } = this.inactive;
    region.x1 = region.x2 = x[index];
    region.y1 = region.y2 = y[index];
    region.margin = radius[index] * (1 + ((flags[index] & LIQUID) === 0 ? NEIGHBOURING : DROP_NEIGHBOURING));
    region.isPath = true;
  }

  /** Wakes the sleepers in the search's region that a body can touch, or with a `cause` of -1 all of them. */
  private wakeFound(cause: number, among?: PartReach): void {
    const { inactive } = this;
    const { flags, filter, radius, solid } = this.store.bodies;
    for (let k = 0, count = inactive.find(among); k < count; k++) {
      const index = inactive.near[k];
      if ((flags[index] & L.ASLEEP) === 0 || (cause >= 0 && !filtersMeet(filter[cause], filter[index])))
        continue;
      this.wake(index);
      this.woken.add(index);
      const invMass = this.store.solids.material[(solid[index] << 2) + L.INV_MASS];
      this.excessMomentum -= (S.STILL * radius[index]) / (S.CALM_SECONDS * invMass);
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
