/**
 * A surface stands in for the neighbours that a particle lacks on that side. As they would, it adds to the density, and
 * pushes by the pressure times the slope of what it adds. A contact alone would let a row of particles along a wall
 * bear a load from end to end, like a rod, and stand far out of the liquid. The push buckles it.
 *
 * Several surfaces add up by their 4-norm. That is little more than the nearest one's share, however many pieces a wall
 * is made of, and has no crease in a corner for a particle to rattle in.
 *
 * A giant body is as flat as a surface, so it counts as one, and is pushed in turn. Liquid doesn't cling to it.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import * as W from '../../src/physics/liquid/constants';
import { liquid, particles, sorted } from '../columns';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/access';
import { floatAt, intAt, noteFlags, setFloat, stripHas } from '../core/access';
import { clearRecord } from '../lanes/index';

export function findGiants(strip: i32): void {
  for (let n = surfaceLanes(strip), lanes = lanesIn(strip); n < lanes; n++)
    if (meetsGiant(strip, n)) noteFlags(strip, W.BESIDE_GIANT);
}

/** Whether a strip's `n`th contact, which is between bodies, is that of a particle with a giant. The smaller side is A. */
export function meetsGiant(strip: i32, n: i32): bool {
  const contact = contactAt(strip, n);
  if (!isWet(contact)) return false;
  const particle = sorted.material + intAt(contact, C.BODY_A);
  const body = sorted.material + intAt(contact, C.BODY_B);
  const size = floatAt(body, L.RADIUS) / floatAt(particle, L.RADIUS);
  const row = size * ((Math.PI * W.GIANT_MASS) as f32);
  if (size < (W.GIANT_SIZE as f32) || floatAt(body, L.INV_MASS) * row > floatAt(particle, L.INV_MASS))
    return false;
  const index = intAt(sorted.tags + intAt(contact, C.BODY_B), L.BODY_INDEX);
  // Particles slip along a wall too freely for traction to pull on them.
  return floatAt(liquid.traction, index) === 0;
}

/** Sums what the walls give each of a strip's particles, where they are now. */
export function measureWalls(strip: i32): void {
  const surfaces = surfaceLanes(strip);
  const lanes = stripHas(strip, W.BESIDE_GIANT) ? lanesIn(strip) : surfaces;
  for (let n = 0; n < lanes; n++) {
    const contact = contactAt(strip, n);
    if (isWet(contact)) clearWalls(intAt(contact, C.BODY_A));
  }
  for (let n = 0; n < lanes; n++) {
    const contact = contactAt(strip, n);
    const near = n < surfaces || meetsGiant(strip, n) ? nearness(contact) : 0;
    const near4 = near * near * (near * near);
    if (near > 0) increase(particles.traits + intAt(contact, C.BODY_A), W.WALL_SUM, near4 * near4);
  }
  for (let n = 0; n < lanes; n++)
    if (n < surfaces || meetsGiant(strip, n)) addWall(contactAt(strip, n), n < surfaces);
}

/** Gives giants the opposite of the push that they gave a strip's particles. A sleeper has no weight to set against that. */
export function pushGiants(strip: i32): void {
  for (let n = surfaceLanes(strip), lanes = lanesIn(strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const a = intAt(contact, C.BODY_A);
    const b = intAt(contact, C.BODY_B);
    const near = meetsGiant(strip, n) ? nearness(contact) : 0;
    if (near === 0 || (intAt(sorted.tags + b, L.FLAGS) & L.ASLEEP) !== 0) continue;
    const impulse = floatAt(particles.pressure + a, W.PRESSURE) * slopeOf(a, shareOf(a, near));
    const speed = impulse * floatAt(contact, C.INV_MASS_B);
    increase(L.SOLVER + b, L.SOLVER_VX, speed * floatAt(contact, C.NORMAL_X));
    increase(L.SOLVER + b, L.SOLVER_VY, speed * floatAt(contact, C.NORMAL_Y));
  }
}

function clearWalls(handle: i32): void {
  clearRecord(particles.walls + handle);
  setFloat(particles.start + handle, W.WALL_SLOPE_X, 0);
  setFloat(particles.start + handle, W.WALL_SLOPE_Y, 0);
  setFloat(particles.traits + handle, W.WALL_SUM, 0);
}

function addWall(contact: usize, clings: bool): void {
  const near = nearness(contact);
  if (near === 0) return;
  const a = intAt(contact, C.BODY_A);
  const share = shareOf(a, near);
  const slope = slopeOf(a, share);
  const walls = particles.walls + a;
  increase(walls, W.WALL_DENSITY, share * near);
  increase(walls, W.WALL_OPENING, slope * alongNormal(contact, L.SOLVER_VX));
  increase(particles.start + a, W.WALL_SLOPE_X, slope * floatAt(contact, C.NORMAL_X));
  increase(particles.start + a, W.WALL_SLOPE_Y, slope * floatAt(contact, C.NORMAL_Y));
  if (!clings) return;
  increase(walls, W.WALL_VX, share * near * relative(contact, L.SOLVER_VX));
  increase(walls, W.WALL_VY, share * near * relative(contact, L.SOLVER_VY));
}

/** The density that one of a particle's walls gives, over its nearness. */
function shareOf(handle: i32, near: f32): f32 {
  const ratio = (near * near) / Mathf.sqrt(Mathf.sqrt(floatAt(particles.traits + handle, W.WALL_SUM)));
  return (W.WALL_SHARE as f32) * near * ratio * ratio * ratio;
}

function slopeOf(handle: i32, share: f32): f32 {
  return (share * ((2 / W.WALL_REACH / W.SLOPE) as f32)) / floatAt(sorted.material + handle, L.RADIUS);
}

/** From 1 where a particle touches, to 0 at WALL_REACH, and for any other body. A surface's share goes as its square. */
function nearness(contact: usize): f32 {
  if (!isWet(contact)) return 0;
  const a = intAt(contact, C.BODY_A);
  const separation = floatAt(contact, C.SEPARATION) + alongNormal(contact, L.DELTA_X);
  const near: f32 = 1 - separation / (floatAt(sorted.material + a, L.RADIUS) * (W.WALL_REACH as f32));
  return near < (W.MIN_NEARNESS as f32) ? 0 : near < 1 ? near : 1;
}

function isWet(contact: usize): bool {
  return (intAt(sorted.tags + intAt(contact, C.BODY_A), L.FLAGS) & W.LIQUID) !== 0;
}

function relative(contact: usize, word: i32): f32 {
  return (
    floatAt(L.SOLVER + intAt(contact, C.BODY_B), word) - floatAt(L.SOLVER + intAt(contact, C.BODY_A), word)
  );
}

function alongNormal(contact: usize, word: i32): f32 {
  return (
    relative(contact, word) * floatAt(contact, C.NORMAL_X) +
    relative(contact, word + 1) * floatAt(contact, C.NORMAL_Y)
  );
}

function increase(record: usize, word: i32, by: f32): void {
  setFloat(record, word, floatAt(record, word) + by);
}
