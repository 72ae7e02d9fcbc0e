/** The passes of `World.pullTo`. The targets lie in the grid's input, which is free between steps. */

import * as L from '../../src/physics/core/constants';
import { bodies, grid, solids } from '../columns';
import { floatAt, intAt, recordOf, setFloat } from '../core/access';
import {
  add,
  and,
  andInts,
  andNot,
  any,
  eqInts,
  firstLanes,
  le,
  Mask,
  max,
  maxLane,
  min,
  mul,
  neg,
  read,
  readInts,
  select,
  splat,
  splatInt,
  sub,
  WIDTH,
  write,
} from '../lanes/index';

/** Whether any of the first targets is further from 0 than a limit, or is no number. */
export function hasBadTarget(count: i32, limit: f32): bool {
  for (let index = 0; index < count; index += WIDTH) {
    const x = read(grid.inputX + (index << 2));
    const y = read(grid.inputY + (index << 2));
    const isGood = and(le(max(x, neg(x)), splat(limit)), le(max(y, neg(y)), splat(limit)));
    if (any(andNot(firstLanes(count - index), isGood))) return true;
  }
  return false;
}

function isAwake(index: i32, count: i32): Mask {
  const state = andInts(readInts(bodies.flags + (index << 2)), splatInt(L.DYNAMIC | L.ASLEEP));
  return and(firstLanes(count - index), eqInts(state, splatInt(L.DYNAMIC)));
}

/** Along one axis. Returns the greatest gain of speed. */
function pullAlong(
  count: i32,
  targets: usize,
  places: usize,
  speeds: usize,
  kept: f32,
  pull: f32,
  top: f32,
): f32 {
  let greatest = splat(0);
  for (let index = 0; index < count; index += WIDTH) {
    const at = index << 2;
    const isPulled = isAwake(index, count);
    const gain = and(isPulled, mul(sub(read(targets + at), read(places + at)), splat(pull)));
    const speed = add(add(mul(read(speeds + at), splat(kept)), gain), splat(0));
    write(speeds + at, select(isPulled, max(splat(-top), min(speed, splat(top))), read(speeds + at)));
    greatest = max(greatest, max(gain, neg(gain)));
  }
  return maxLane(greatest);
}

/** Each body that is awake keeps a share of its velocity, and gains `pull` times the way to its target. Returns the greatest gain. */
export function pullBodies(count: i32, kept: f32, pull: f32, top: f32): f32 {
  const across = pullAlong(count, grid.inputX, bodies.x, bodies.vx, kept, pull, top);
  const down = pullAlong(count, grid.inputY, bodies.y, bodies.vy, kept, pull, top);
  for (let index = 0; index < count; index++) {
    const solid = intAt(bodies.solid, index);
    if (solid < 0) continue;
    setFloat(recordOf(solids.motion, solid), L.VX, floatAt(bodies.vx, index));
    setFloat(recordOf(solids.motion, solid), L.VY, floatAt(bodies.vy, index));
  }
  return maxLane(max(splat(across), splat(down)));
}
