/** The passes that move bodies, and that carry them from table to table: solids → sorted → solids → bodies. */

import * as L from '../../src/physics/core/constants';
import { bodies, local, solids, sorted, world } from '../columns';
import {
  across,
  addScaled,
  advance,
  and,
  copyHalfRecord,
  copyRecord,
  Floats,
  firstLanes,
  ltInts,
  Mask,
  read,
  readInts,
  select,
  splatInt,
  WIDTH,
  write,
  writeMoved,
} from '../lanes/index';
import {
  clear,
  firstSurfaceHandle,
  floatAt,
  indexOf,
  intAt,
  minInt,
  recordOf,
  setFloat,
  setInt,
  setting,
  stripEnd,
  stripRecord,
} from './access';

/** Copies a strip's solids into a new order, in which neighbours in space are neighbours in memory. */
export function copySorted(strip: i32, order: usize): void {
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const solid = intAt(order, body);
    const motion = recordOf(solids.motion, solid);
    copyRecord(recordOf(sorted.motion, body), motion);
    copyRecord(recordOf(sorted.material, body), recordOf(solids.material, solid));
    copyRecord(recordOf(sorted.tags, body), recordOf(solids.tags, solid));
    copyHalfRecord(recordOf(L.SOLVER, body), motion + L.VX * 4);
  } while (++body < end);
}

/** Gives the solids the sorted order too. The records that a step doesn't change go back early, while they are in the cache. */
export function reorder(strip: i32): void {
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    copyRecord(recordOf(solids.material, body), recordOf(sorted.material, body));
    copyRecord(recordOf(solids.tags, body), recordOf(sorted.tags, body));
    setInt(bodies.solid, indexOf(body), body);
  } while (++body < end);
  clear(stripRecord(strip), L.STRIP_RECORD);
}

/** Adds a substep of gravity. */
export function integrateVelocities(strip: i32): void {
  const gain = local.temporary;
  setFloat(gain, 0, setting(L.GRAVITY_X) * setting(L.SUBSTEP_SECONDS));
  setFloat(gain, 1, setting(L.GRAVITY_Y) * setting(L.SUBSTEP_SECONDS));
  const scales = sorted.material + L.GRAVITY_SCALE * 4;
  const end = recordOf(L.SOLVER, stripEnd(strip));
  let handle = recordOf(L.SOLVER, strip * L.STRIP);
  do {
    addScaled(handle, handle, gain, load<f32>(scales + handle));
    handle += 16;
  } while (handle < end);
}

/** Moves for a substep. The distance is summed apart from the position, where small moves would be rounded away. */
export function integratePositions(strip: i32): void {
  advanceAll(recordOf(L.SOLVER, strip * L.STRIP), stripEnd(strip) - strip * L.STRIP);
  const surfaces = intAt(stripRecord(strip), L.SURFACES);
  if (surfaces > 0) advanceAll(firstSurfaceHandle(strip), surfaces);
}

function advanceAll(first: usize, count: i32): void {
  const seconds = setting(L.SUBSTEP_SECONDS);
  const end = recordOf(first, count);
  let record = first;
  do {
    advance(record, seconds);
    record += 16;
  } while (record < end);
}

/** Writes the step's outcome to the solids. */
export function commit(strip: i32): void {
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    writeMoved(recordOf(solids.motion, body), recordOf(sorted.motion, body), recordOf(L.SOLVER, body));
  } while (++body < end);
}

/** Updates a strip of the public arrays. Their order is stable, so overlapping sprites don't trade places on screen. */
export function publish(strip: i32): void {
  const motions = local.records;
  const end = minInt((strip + 1) * L.STRIP, intAt(world.counts, L.BODIES));
  for (let first = strip * L.STRIP; first < end; first += L.FETCHED) {
    const last = minInt(first + L.FETCHED, end);
    fetchMotions(first, last);
    let index = first;
    do {
      const at = index << 2;
      const motion = recordOf(motions, index - first);
      const isSolid = and(firstLanes(end - index), ltInts(splatInt(-1), readInts(bodies.solid + at)));
      const x = across(motion, L.X);
      const y = across(motion, L.Y);
      const vx = across(motion, L.VX);
      const vy = across(motion, L.VY);
      update(isSolid, bodies.previousX + at, read(bodies.x + at));
      update(isSolid, bodies.previousY + at, read(bodies.y + at));
      update(isSolid, bodies.x + at, x);
      update(isSolid, bodies.y + at, y);
      update(isSolid, bodies.vx + at, vx);
      update(isSolid, bodies.vy + at, vy);
      index += WIDTH;
    } while (index < last);
  }
}

/** The records lie anywhere. In a loop of their own, many can be on their way at once. A projectile gets the one before the first. */
function fetchMotions(index: i32, end: i32): void {
  const motions = solids.motion;
  const rows = bodies.solid;
  let to = local.records;
  do {
    copyRecord(to, recordOf(motions, intAt(rows, index)));
    to += 16;
  } while (++index < end);
}

/** Does the same for a strip of solids, which is quicker when most are inactive. */
export function publishStrip(strip: i32): void {
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const index = indexOf(body);
    const motion = recordOf(solids.motion, body);
    setFloat(bodies.previousX, index, floatAt(bodies.x, index));
    setFloat(bodies.previousY, index, floatAt(bodies.y, index));
    setFloat(bodies.x, index, floatAt(motion, L.X));
    setFloat(bodies.y, index, floatAt(motion, L.Y));
    setFloat(bodies.vx, index, floatAt(motion, L.VX));
    setFloat(bodies.vy, index, floatAt(motion, L.VY));
  }
}

function update(mask: Mask, at: usize, value: Floats): void {
  write(at, select(mask, value, read(at)));
}
