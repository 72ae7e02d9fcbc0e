/**
 * A surface stands in for the neighbours that a particle lacks on that side. As they would, it adds to the density, and
 * pushes by the pressure times the slope of what it adds. A contact alone would let a row of particles along a wall
 * bear a load from end to end, like a rod, and stand far out of the liquid. The push buckles it.
 *
 * Several surfaces add up by their 4-norm. That is little more than the nearest one's share, however many pieces a wall
 * is made of, and has no crease in a corner for a particle to rattle in.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import * as W from '../../src/physics/liquid/constants';
import { particles, sorted } from '../columns';
import { contactAt, surfaceLanes } from '../contacts/access';
import { floatAt, intAt, setFloat } from '../core/access';
import { clearRecord } from '../lanes/index';

/** Sums what the surfaces give each of a strip's particles, where they are now. */
export function measureWalls(strip: i32): void {
  const lanes = surfaceLanes(strip);
  for (let n = 0; n < lanes; n++) {
    const contact = contactAt(strip, n);
    if (isWet(contact)) clearWalls(intAt(contact, C.BODY_A));
  }
  for (let n = 0; n < lanes; n++) {
    const contact = contactAt(strip, n);
    const near = nearness(contact);
    const near4 = near * near * (near * near);
    if (near > 0) increase(particles.traits + intAt(contact, C.BODY_A), W.WALL_SUM, near4 * near4);
  }
  for (let n = 0; n < lanes; n++) addWall(contactAt(strip, n));
}

export function clearWalls(handle: i32): void {
  clearRecord(particles.walls + handle);
  setFloat(particles.start + handle, W.WALL_SLOPE_X, 0);
  setFloat(particles.start + handle, W.WALL_SLOPE_Y, 0);
  setFloat(particles.traits + handle, W.WALL_SUM, 0);
}

function addWall(contact: usize): void {
  const near = nearness(contact);
  if (near === 0) return;
  const a = intAt(contact, C.BODY_A);
  const ratio = (near * near) / Mathf.sqrt(Mathf.sqrt(floatAt(particles.traits + a, W.WALL_SUM)));
  const share = (W.WALL_SHARE as f32) * near * ratio * ratio * ratio;
  const slope = (share * ((2 / W.WALL_REACH / W.SLOPE) as f32)) / floatAt(sorted.material + a, L.RADIUS);
  const walls = particles.walls + a;
  increase(walls, W.WALL_DENSITY, share * near);
  increase(walls, W.WALL_OPENING, slope * alongNormal(contact, L.SOLVER_VX));
  increase(walls, W.WALL_VX, share * near * relative(contact, L.SOLVER_VX));
  increase(walls, W.WALL_VY, share * near * relative(contact, L.SOLVER_VY));
  increase(particles.start + a, W.WALL_SLOPE_X, slope * floatAt(contact, C.NORMAL_X));
  increase(particles.start + a, W.WALL_SLOPE_Y, slope * floatAt(contact, C.NORMAL_Y));
}

/** From 1 where a particle touches, to 0 at WALL_REACH, and for any other body. A surface's share goes as its square. */
function nearness(contact: usize): f32 {
  if (!isWet(contact)) return 0;
  const a = intAt(contact, C.BODY_A);
  const separation = floatAt(contact, C.SEPARATION) + alongNormal(contact, L.DELTA_X);
  const near: f32 = 1 - separation / (floatAt(sorted.material + a, L.RADIUS) * (W.WALL_REACH as f32));
  // The eighth power of much less would be a denormal float.
  return near < 0.01 ? 0 : near < 1 ? near : 1;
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
