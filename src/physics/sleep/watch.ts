/**
 * Tells, as a step ends, which bodies may fall asleep and which sleepers have been knocked. A body is calm while it
 * stays near the place where it was last restless. That ignores jitter, and still notices the slowest slide.
 */

import * as L from '../core/constants.ts';
import { uses } from '../core/store.ts';
import { stripEnd } from '../core/strips.ts';
import { ARM, ROTATION, SPIN } from '../friction/constants.ts';
import { LIQUID } from '../liquid/constants.ts';
import { CALM_STEPS, CHANGING, REST_X, REST_Y, ROLLED, type SleepStore } from './tables.ts';

/** A body falls asleep once neither its centre nor its rim has moved by STILL radii in this many seconds. */
export const CALM_SECONDS = 0.5;
export const STILL = 0.05;

/** Values of CALM_STEPS. Both count as restless. A startled body was calm until the last step. */
export const STARTLED = -1;
export const RESTLESS = 0;

/** Marks the bodies of a strip that are to fall asleep or wake, and puts back the sleepers that were barely touched. */
export function watchStrip(store: SleepStore, strip: number): void {
  const { motion, tags, solver } = store.sorted;
  const { angular } = store.sortedRotation;
  const { marks, count } = store.sleepChanges;
  const { material } = store.solids;
  const { rest } = store.sleep;
  const { settings } = store.world;
  const seconds = settings[L.STEP_SECONDS];
  const gravity = settings[L.GRAVITY];
  const calmSteps = Math.ceil(CALM_SECONDS / seconds);
  const turns = uses(store, ROTATION);
  let changes = 0;
  for (let body = strip * L.STRIP, end = stripEnd(store, strip); body < end; body++) {
    const at = body << 2;
    const flags = tags[at | L.FLAGS];
    if ((flags & (L.DYNAMIC | L.ASLEEP)) === 0 || (flags & L.SENSOR) !== 0) continue;
    const pull = gravity * Math.abs(material[at | L.GRAVITY_SCALE]);
    // Under weak gravity the distance is less, or a body could fall asleep in mid-air.
    const fall = (pull * CALM_SECONDS * CALM_SECONDS) / 2;
    const radius = material[at | L.RADIUS];
    const still = STILL * (fall < radius && pull > 0 ? fall : radius);
    const rim = turns ? angular[at | SPIN] * angular[at | ARM] : 0;
    const own = tags[at | L.BODY_INDEX] << 2;
    const x = motion[at | L.X] + solver[at | L.DELTA_X];
    const y = motion[at | L.Y] + solver[at | L.DELTA_Y];
    const dx = x - rest[own | REST_X];
    const dy = y - rest[own | REST_Y];
    const rolled = rest[own | ROLLED] + rim * seconds;
    const isNear = dx * dx + dy * dy + rolled * rolled <= still * still;

    const isAsleep = (flags & L.ASLEEP) !== 0;
    if (!isAsleep) {
      const calm = rest[own | CALM_STEPS];
      if (!isNear) {
        rest[own | REST_X] = x + 0;
        rest[own | REST_Y] = y + 0;
        rest[own | ROLLED] = 0;
        rest[own | CALM_STEPS] = RESTLESS + (STARTLED - RESTLESS) * +(calm > RESTLESS);
        continue;
      }
      const steps = calm + 1 + +(calm === STARTLED);
      rest[own | ROLLED] = rolled + 0;
      rest[own | CALM_STEPS] = Math.min(steps, calmSteps);
      if (steps < calmSteps || (flags & LIQUID) !== 0) continue;
    }
    // A perfectly elastic body at rest hops by a substep of gravity.
    const slow = still / CALM_SECONDS + pull * settings[L.SUBSTEP_SECONDS];
    const vx = solver[at | L.SOLVER_VX];
    const vy = solver[at | L.SOLVER_VY];
    const isStill = isNear && vx * vx + vy * vy + rim * rim <= slow * slow;
    if (isStill && isAsleep) {
      solver[at | L.SOLVER_VX] = solver[at | L.SOLVER_VY] = 0;
      solver[at | L.DELTA_X] = solver[at | L.DELTA_Y] = 0;
      if (turns) angular[at | SPIN] = 0;
    }
    if (isStill === isAsleep) continue;
    marks[body] = CHANGING;
    changes++;
  }
  count[strip] = changes;
}
