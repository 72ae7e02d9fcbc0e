/** Puts an island to sleep once all its bodies are motionless, and wakes those that a change touches. */

import { ASLEEP, GRAVITY, SENSOR, STEP_SECONDS, STIFFNESS } from '../core/constants.ts';
import { isAwake } from '../core/flags.ts';
import type { Region } from '../geometry/region.ts';
import { CALM_SECONDS } from '../sleep/constants.ts';
import { PartReach } from '../sleep/part-reach.ts';
import type { Sleep } from '../sleep/sleep.ts';
import { askForSubsteps } from '../substeps/tables.ts';
import * as R from './constants.ts';
import type { Shared } from './shared.ts';

/** A body is motionless while no point of it has moved by this many sizes in CALM_SECONDS. */
const STILL = 0.01;

export class RigidSleep {
  private readonly shared: Shared;
  private readonly circleSleep: Sleep;
  private readonly partReach: PartReach;

  constructor(shared: Shared, circleSleep: Sleep) {
    this.shared = shared;
    this.circleSleep = circleSleep;
    this.partReach = new PartReach(shared.store, shared.bodies);
    shared.bodies.disturbers.push((row) => {
      if (shared.bodies.sleepers + shared.circles.sleepers === 0) return;
      this.aimAround(row, 0);
      this.wakeFound();
      circleSleep.disturbBox(shared.pairs.region);
    });
  }

  /** Wakes the sleepers that touch a box where the terrain changes, or only those that a part in it may touch. */
  disturbBox(box: Region, part?: number): void {
    const { region } = this.shared.pairs;
    region.copy(box);
    region.isPath = false;
    if (part !== undefined) this.partReach.aim(part);
    this.wakeFound(part === undefined ? undefined : this.partReach);
  }

  /** Wakes those round a circle. */
  disturbCircle(index: number): void {
    const { region } = this.shared.pairs;
    const { x, y, radius } = this.shared.store.bodies;
    region.x1 = region.x2 = x[index];
    region.y1 = region.y2 = y[index];
    region.margin = radius[index];
    region.isPath = false;
    this.wakeFound();
  }

  /** As a step begins: each restless body wakes the circles in its way. */
  stirCircles(): void {
    const { bodies, circles, pairs, store } = this.shared;
    const { flags, watch, spin } = bodies.list;
    for (let row = 0; row < bodies.count && circles.sleepers > 0; row++) {
      const isRestless = isAwake(flags[row])
        ? watch[row * R.WATCH + R.CALM_STEPS] === 0
        : bodies.isMoving(row);
      if (!isRestless || (flags[row] & SENSOR) !== 0) continue;
      this.aimAround(row, 1);
      pairs.region.margin +=
        store.world.settings[STEP_SECONDS] *
        Math.abs(spin[row]) *
        bodies.list.traits[row * R.TRAITS + R.SWING];
      this.circleSleep.disturbBox(pairs.region);
    }
  }

  /** As a step ends, once the islands are flat. */
  settle(): void {
    const { bodies, islands, store } = this.shared;
    const { flags, watch, id, vx, vy, spin } = bodies.list;
    const { parent, isBusy } = islands;
    const { settings } = store.world;
    const calmSteps = Math.max(2, Math.round(CALM_SECONDS / settings[STEP_SECONDS]));
    for (let row = 0; row < bodies.count; row++) {
      if (!isAwake(flags[row])) continue;
      this.watch(row);
      if (watch[row * R.WATCH + R.CALM_STEPS] < calmSteps || (flags[row] & SENSOR) !== 0)
        isBusy[parent[row]] = 1;
    }
    for (let row = 0; row < bodies.count; row++) {
      if (!isAwake(flags[row]) || isBusy[parent[row]] === 1) continue;
      vx[row] = vy[row] = spin[row] = 0;
      watch[row * R.WATCH + R.ISLAND] = id[parent[row]];
      watch[row * R.WATCH + R.SLEPT_STIFFNESS] = settings[STIFFNESS];
      bodies.holdStill(row);
      bodies.setFlag(row, ASLEEP, true);
    }
  }

  private watch(row: number): void {
    const { bodies, store } = this.shared;
    const { watch, pose, traits } = bodies.list;
    const at = row * R.WATCH;
    const own = row * R.TRAITS;
    const dx = pose[row * R.POSE + R.X] - watch[at + R.X];
    const dy = pose[row * R.POSE + R.Y] - watch[at + R.Y];
    const swung = Math.abs(pose[row * R.POSE + R.ANGLE] - watch[at + R.ANGLE]) * traits[own + R.REACH];
    // Under weak gravity the distance is less, or a body could fall asleep in mid-air.
    const fall =
      (store.world.settings[GRAVITY] *
        Math.abs(traits[own + R.GRAVITY_SCALE]) *
        CALM_SECONDS *
        CALM_SECONDS) /
      2;
    const still = STILL * Math.min(traits[own + R.SIZE], fall || Infinity);
    // A body that has just woken needs what it had, before its loads show that again.
    askForSubsteps(store, 0, watch[at + R.SLEPT_STIFFNESS]);
    watch[at + R.SLEPT_STIFFNESS] = 0;
    watch[at + R.CALM_STEPS]++;
    if (Math.sqrt(dx * dx + dy * dy) + swung <= still) return;
    for (let word = 0; word < R.POSE; word++) watch[at + word] = pose[row * R.POSE + word];
    watch[at + R.CALM_STEPS] = 0;
  }

  /** Makes the search's region the box round a body, and round its move in so many steps. */
  private aimAround(row: number, steps: number): void {
    const { bodies, pairs, store } = this.shared;
    const { region } = pairs;
    const { vx, vy, traits } = bodies.list;
    const seconds = steps * store.world.settings[STEP_SECONDS];
    bodies.bound(row, region);
    region.x1 += Math.min(0, vx[row] * seconds);
    region.y1 += Math.min(0, vy[row] * seconds);
    region.x2 += Math.max(0, vx[row] * seconds);
    region.y2 += Math.max(0, vy[row] * seconds);
    region.margin = R.MARGIN * traits[row * R.TRAITS + R.SIZE];
  }

  private wakeFound(among?: PartReach): void {
    const { bodies, pairs } = this.shared;
    const { found } = pairs;
    if (bodies.sleepers === 0) return;
    pairs.region.radii = 1 + R.MARGIN;
    pairs.findResting();
    pairs.region.radii = 1;
    for (let k = 0; k < found.count; k++)
      if (!among || among.has(found.items[k])) bodies.wake(found.items[k]);
  }
}
