/** Carries spin into a step and out of it. A disc's angle affects nothing, so it is moved on once, at the end. */

import * as L from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { bodies, held, local, rotation, sorted, sortedRotation, world } from '../columns';
import {
  floatAt,
  flushedLanes,
  hasFlag,
  indexOf,
  intAt,
  minInt,
  recordOf,
  setFloat,
  setting,
  stripEnd,
} from '../core/access';
import {
  across,
  acrossInts,
  add,
  and,
  div,
  firstLanes,
  gather,
  gatherOne,
  max,
  min,
  mul,
  mulInts,
  select,
  shiftLeft,
  splat,
  splatInt,
  sqrt,
  WIDTH,
  write,
  writeAcross,
  writeInts,
} from '../lanes/index';

const TURN: f32 = 6.2831855;

export function loadAngular(strip: i32): void {
  const offsets = local.temporary;
  const materials = rotation.material;
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const isReal = firstLanes(end - body);
    const index = and(isReal, acrossInts(recordOf(sorted.tags, body), L.BODY_INDEX));
    const isLocked = hasFlag(acrossInts(recordOf(sorted.tags, body), L.FLAGS), F.SPIN_LOCKED);
    const radius = across(recordOf(sorted.material, body), L.RADIUS);
    const invMass = select(isLocked, splat(0), across(recordOf(sorted.material, body), L.INV_MASS));
    const invInertia = and(isReal, div(mul(splat(F.DISC_INERTIA as f32), invMass), mul(radius, radius)));
    writeInts(offsets, shiftLeft(index, 2));
    writeInts(offsets + 16, mulInts(index, splatInt(F.MATERIAL * 4)));
    const spin = gatherOne(rotation.spin, offsets, 0);
    const friction = sqrt(gather(materials, offsets + 16, F.FRICTION));
    const resistance = gather(materials, offsets + 16, F.ROLLING_RESISTANCE);
    const damping = gather(materials, offsets + 16, F.DAMPING);
    writeAcross(recordOf(sortedRotation.angular, body), spin, invInertia, radius, splat(0));
    writeAcross(recordOf(sortedRotation.roughness, body), friction, resistance, damping, radius);
    body += WIDTH;
  } while (body < end);
}

/** Damps a strip's bodies, and publishes their spins and angles. */
export function turnBodies(strip: i32): void {
  const undamped = local.list;
  const damped = held.run;
  damp(strip, undamped, damped);
  const halfStep = setting(L.STEP_SECONDS) / 2;
  const spins = rotation.spin;
  const count = stripEnd(strip) - strip * L.STRIP;
  let k = 0;
  do {
    const index = indexOf(strip * L.STRIP + k);
    turnBy(index, (floatAt(spins, index) + floatAt(undamped, k)) * halfStep);
    setFloat(spins, index, floatAt(damped, k));
  } while (++k < count);
}

/** Damps the velocities in place, and lists the spins before and after. */
function damp(strip: i32, undamped: usize, damped: usize): void {
  const seconds = splat(setting(L.STEP_SECONDS));
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const flags = acrossInts(recordOf(sorted.tags, body), L.FLAGS);
    const unbounded = across(recordOf(sortedRotation.angular, body), F.SPIN);
    const spin = max(splat(-F.MAX_SPIN as f32), min(splat(F.MAX_SPIN as f32), unbounded));
    const damping = and(
      hasFlag(flags, L.DYNAMIC),
      across(recordOf(sortedRotation.roughness, body), F.DAMPING),
    );
    const share = div(splat(1), add(splat(1), mul(damping, seconds)));
    const solver = recordOf(L.SOLVER, body);
    const vx = across(solver, L.SOLVER_VX);
    const vy = across(solver, L.SOLVER_VY);
    const isReal = firstLanes(end - body);
    writeAcross(
      solver,
      select(isReal, flushedLanes(mul(vx, share)), vx),
      select(isReal, flushedLanes(mul(vy, share)), vy),
      across(solver, L.DELTA_X),
      across(solver, L.DELTA_Y),
    );
    write(undamped, spin);
    write(damped, flushedLanes(select(hasFlag(flags, F.SPIN_LOCKED), spin, mul(spin, share))));
    undamped += WIDTH * 4;
    damped += WIDTH * 4;
    body += WIDTH;
  } while (body < end);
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

/** Whole turns come off the angle before the step, so that the two angles stay the step's turn apart. */
function turnBy(index: i32, radians: f32): void {
  let angle = floatAt(rotation.angle, index);
  if (abs<f32>(angle) > (F.MAX_TURNS as f32) * TURN) angle -= ((angle / TURN) as i32 as f32) * TURN;
  setFloat(rotation.previousAngle, index, angle);
  setFloat(rotation.angle, index, angle + radians);
}
