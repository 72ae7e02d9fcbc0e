/** Carries spin into a step and out of it. A disc's angle affects nothing, so it is moved on once, at the end. */

import * as L from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { bodies, rotation, sorted, sortedRotation, world } from '../columns';
import {
  flagsOf,
  floatAt,
  flushed,
  indexOf,
  intAt,
  minInt,
  recordOf,
  setFloat,
  setting,
  stripEnd,
} from '../core/access';

const TURN: f32 = 6.2831855;

export function loadAngular(strip: i32): void {
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const index = indexOf(body);
    const radius = floatAt(recordOf(sorted.material, body), L.RADIUS);
    const invMass = turnsFreely(body) ? floatAt(recordOf(sorted.material, body), L.INV_MASS) : 0;
    const angular = recordOf(sortedRotation.angular, body);
    const roughness = recordOf(sortedRotation.roughness, body);
    setFloat(angular, F.SPIN, floatAt(rotation.spin, index));
    setFloat(angular, F.INV_INERTIA, ((F.DISC_INERTIA as f32) * invMass) / (radius * radius));
    setFloat(angular, F.ARM, radius);
    setFloat(roughness, F.FRICTION, Mathf.sqrt(floatAt(rotation.material, index * F.MATERIAL + F.FRICTION)));
    setFloat(
      roughness,
      F.ROLLING_RESISTANCE,
      floatAt(rotation.material, index * F.MATERIAL + F.ROLLING_RESISTANCE),
    );
  } while (++body < end);
}

/** Damps a strip's bodies, and publishes their spins and angles. */
export function turnBodies(strip: i32): void {
  const seconds = setting(L.STEP_SECONDS);
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const index = indexOf(body);
    const before = floatAt(rotation.spin, index);
    let spin = floatAt(recordOf(sortedRotation.angular, body), F.SPIN);
    if (!(abs<f32>(spin) <= (F.MAX_SPIN as f32))) spin = (spin < 0 ? -F.MAX_SPIN : F.MAX_SPIN) as f32;
    turnBy(index, (before + spin) * (seconds / 2));

    const damping = floatAt(rotation.material, index * F.MATERIAL + F.DAMPING);
    const isDamped = damping > 0 && (flagsOf(body) & L.DYNAMIC) !== 0;
    const share: f32 = isDamped ? 1 / (1 + damping * seconds) : 1;
    const solver = recordOf(sorted.solver, body);
    setFloat(solver, L.SOLVER_VX, flushed(floatAt(solver, L.SOLVER_VX) * share));
    setFloat(solver, L.SOLVER_VY, flushed(floatAt(solver, L.SOLVER_VY) * share));
    setFloat(rotation.spin, index, flushed(turnsFreely(body) ? spin * share : spin));
  } while (++body < end);
}

/** Turns the projectiles among a strip of public indices, until they hit. */
export function turnProjectiles(strip: i32): void {
  const end = minInt((strip + 1) * L.STRIP, intAt(world.counts, L.BODIES));
  for (let index = strip * L.STRIP; index < end; index++) {
    const flags = intAt(bodies.flags, index);
    if ((flags & L.PROJECTILE) === 0) continue;
    turnBy(index, (flags & L.HALTED) === 0 ? floatAt(rotation.spin, index) * setting(L.STEP_SECONDS) : 0);
  }
}

function turnsFreely(body: i32): bool {
  return (flagsOf(body) & F.SPIN_LOCKED) === 0;
}

/** Whole turns come off the angle before the step, so that the two angles stay the step's turn apart. */
function turnBy(index: i32, radians: f32): void {
  let angle = floatAt(rotation.angle, index);
  if (abs<f32>(angle) > (F.MAX_TURNS as f32) * TURN) angle -= ((angle / TURN) as i32 as f32) * TURN;
  setFloat(rotation.previousAngle, index, angle);
  setFloat(rotation.angle, index, angle + radians);
}
