/**
 * Tells, as a step ends, which bodies may fall asleep and which sleepers have been knocked. A body is calm while it
 * stays near the place where it was last restless, which ignores jitter. A finer watch tells whether it is motionless,
 * or goes to and fro.
 */

import * as L from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { LIQUID } from '../../src/physics/liquid/constants';
import * as S from '../../src/physics/sleep/constants';
import { rotation, sleep, sleepChanges, sleepClock, solids, sorted, sortedRotation } from '../columns';
import {
  flagsOf,
  floatAt,
  indexOf,
  intAt,
  recordOf,
  setFloat,
  setInt,
  setting,
  stripEnd,
  uses,
} from '../core/access';
import { clearRecord } from '../lanes/index';

/** Marks the bodies of a strip, and puts back the sleepers that were barely touched. Call before damping. */
export function watchStrip(strip: i32): void {
  const seconds = setting(L.STEP_SECONDS);
  const substep = setting(L.SUBSTEP_SECONDS);
  const gravity = setting(L.GRAVITY);
  const calmSteps = Mathf.max(2, Mathf.floor((S.CALM_SECONDS as f32) / seconds + 0.5));
  const maySleep = intAt(sleepClock.wait, 0) === 0;
  const turns = uses(F.ROTATION);
  let changes = 0;
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const flags = flagsOf(body);
    if ((flags & (L.DYNAMIC | L.ASLEEP)) === 0 || (flags & L.SENSOR) !== 0) continue;
    const material = recordOf(solids.material, body);
    const pull = gravity * abs<f32>(floatAt(material, L.GRAVITY_SCALE));
    // Under weak gravity the distances are less, or a body could fall asleep in mid-air.
    const fall = pull * (((S.CALM_SECONDS * S.CALM_SECONDS) / 2) as f32);
    const radius = floatAt(material, L.RADIUS);
    const size = fall < radius && pull > 0 ? fall : radius;
    const solver = recordOf(L.SOLVER, body);
    const angular = recordOf(sortedRotation.angular, body);
    const rim = turns ? floatAt(angular, F.SPIN) * floatAt(angular, F.ARM) : 0;
    const speed2 = squared(floatAt(solver, L.SOLVER_VX), floatAt(solver, L.SOLVER_VY), rim);
    // A body at rest on a perfectly elastic surface hops for a substep, and a stack of such bodies for up to a step.
    const hopSeconds = (flags & L.INELASTIC) === 0 ? seconds : substep;
    const slow = size * ((S.STILL / S.CALM_SECONDS) as f32) + pull * substep;
    const isSlow = speed2 <= slow * slow;
    let mark = load<u8>(sleepChanges.marks + body) as i32;

    if ((flags & L.ASLEEP) !== 0) {
      if (isSlow && canAbsorb(body, speed2, size, pull * hopSeconds)) {
        clearRecord(solver);
        if (turns) setFloat(angular, F.SPIN, 0);
      } else mark = S.KNOCKED;
    } else {
      const index = indexOf(body);
      const rest = recordOf(sleep.rest, index);
      const calm = advanceWatch(rest, body, rim * seconds, size * (S.STILL as f32), 0);
      if (calm <= (S.RESTLESS as f32) || (flags & LIQUID) !== 0) continue;
      const fine = recordOf(sleep.fine, index);
      const hop = pull * hopSeconds * hopSeconds;
      const before: f32 = calm < calmSteps ? 0 : placesApart(rest, fine, hop);
      const motionless = advanceWatch(
        fine,
        body,
        rim * seconds,
        size * ((S.DRIFT * S.CALM_SECONDS) as f32),
        hop,
      );
      if (calm < calmSteps) continue;
      countReversals(index, calm === calmSteps, placesApart(rest, fine, hop) - before);
      if (!isSlow || !maySleep) continue;
      const trembles =
        intAt(sleep.reversals, index) >= S.TREMBLING && calm * seconds >= (S.TREMBLING_SECONDS as f32);
      const isReady = motionless >= calmSteps || trembles || (turns && isDampedOut(body, speed2, size));
      mark = isReady ? S.READY : S.CALM;
    }
    store<u8>(sleepChanges.marks + body, mark);
    if (mark !== 0) changes++;
  }
  setInt(sleepChanges.count, strip, changes);
}

/** Counts a step if the body ends it within reach of the watch's place, give or take a hop, and else begins again. Returns the count. */
function advanceWatch(watch: usize, body: i32, turn: f32, reach: f32, hop: f32): f32 {
  const motion = recordOf(sorted.motion, body);
  const solver = recordOf(L.SOLVER, body);
  // Adding 0 turns -0, in which the widths may differ, into 0.
  const x = floatAt(motion, L.X) + floatAt(solver, L.DELTA_X) + 0;
  const y = floatAt(motion, L.Y) + floatAt(solver, L.DELTA_Y) + 0;
  const rolled = floatAt(watch, S.ROLLED) + turn + 0;
  const moved2 = beyondHop(x - floatAt(watch, S.REST_X), y - floatAt(watch, S.REST_Y), hop);
  const before = floatAt(watch, S.CALM_STEPS);
  if (moved2 + rolled * rolled <= reach * reach) {
    setFloat(watch, S.ROLLED, rolled);
    setFloat(watch, S.CALM_STEPS, Mathf.max(before, S.RESTLESS as f32) + 1);
  } else {
    setFloat(watch, S.REST_X, x);
    setFloat(watch, S.REST_Y, y);
    setFloat(watch, S.ROLLED, 0);
    setFloat(watch, S.CALM_STEPS, (before > (S.RESTLESS as f32) ? S.STARTLED : S.RESTLESS) as f32);
  }
  return floatAt(watch, S.CALM_STEPS);
}

/** Counts how often a calm body turns back towards its resting place, or away again. So an odd count means towards. */
function countReversals(index: i32, isFirst: bool, away: f32): void {
  const reversals = intAt(sleep.reversals, index);
  const reverses = (reversals & 1) === 0 ? away < 0 : away > 0;
  setInt(sleep.reversals, index, isFirst ? 0 : reversals + (reverses as i32));
}

/** The square of the distance between two watches' places. */
function placesApart(first: usize, second: usize, hop: f32): f32 {
  const dx = floatAt(first, S.REST_X) - floatAt(second, S.REST_X);
  return beyondHop(dx, floatAt(first, S.REST_Y) - floatAt(second, S.REST_Y), hop);
}

/** The square of a vector, without its part along gravity if that is within a hop. */
function beyondHop(x: f32, y: f32, hop: f32): f32 {
  const gravity = setting(L.GRAVITY);
  const down = x * setting(L.GRAVITY_X) + y * setting(L.GRAVITY_Y);
  if (hop === 0 || abs<f32>(down) > hop * gravity) return squared(x, y, 0);
  const across = (x * setting(L.GRAVITY_Y) - y * setting(L.GRAVITY_X)) / gravity;
  return across * across;
}

/** Whether a sleeper is still in its place, and either motionless or with the stress to be stopped there. */
function canAbsorb(body: i32, speed2: f32, size: f32, hop: f32): bool {
  const solver = recordOf(L.SOLVER, body);
  const still = size * (S.STILL as f32);
  if (squared(floatAt(solver, L.DELTA_X), floatAt(solver, L.DELTA_Y), 0) > still * still) return false;
  const vx = floatAt(solver, L.SOLVER_VX);
  const vy = floatAt(solver, L.SOLVER_VY);
  const drift = size * (S.DRIFT as f32);
  if (speed2 - squared(vx, vy, 0) + beyondHop(vx, vy, hop) <= drift * drift) return true;
  const stress = sleep.stress + indexOf(body) * S.STRESS * 4;
  const borne =
    vx * vx * floatAt(stress, S.XX) + 2 * vx * vy * floatAt(stress, S.XY) + vy * vy * floatAt(stress, S.YY);
  return speed2 * speed2 <= 2 * still * borne;
}

/** Whether no force drives a body on, and its damping would stop it within STILL. */
function isDampedOut(body: i32, speed2: f32, size: f32): bool {
  const motion = recordOf(sorted.motion, body);
  const solver = recordOf(L.SOLVER, body);
  const damping = floatAt(rotation.material, indexOf(body) * F.MATERIAL + F.DAMPING);
  const gainX = floatAt(solver, L.SOLVER_VX) - floatAt(motion, L.VX);
  const gainY = floatAt(solver, L.SOLVER_VY) - floatAt(motion, L.VY);
  const maxGain = size * (S.DRIFT as f32) * damping * setting(L.STEP_SECONDS);
  const maxSpeed = size * (S.STILL as f32) * damping;
  return speed2 < maxSpeed * maxSpeed && squared(gainX, gainY, 0) <= maxGain * maxGain;
}

function squared(x: f32, y: f32, z: f32): f32 {
  return x * x + y * y + z * z;
}
