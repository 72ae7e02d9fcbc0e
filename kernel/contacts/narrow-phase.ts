/** Finds which of the grid's candidates may touch in this step. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { candidates, local, sorted } from '../columns';
import { dot, hasFlag, intAt, noteFlags, safeDiv, setting, uses } from '../core/access';
import { pairsEnd, setPairsEnd } from '../grid/candidates';
import {
  add,
  and,
  andInts,
  andNot,
  any,
  bits,
  eqInts,
  Floats,
  firstLanes,
  gather,
  gatherInts,
  Ints,
  le,
  lt,
  Mask,
  max,
  min,
  mul,
  neg,
  or,
  orInts,
  readInts,
  relative,
  shiftLeft,
  shiftRight,
  splat,
  splatInt,
  sqrt,
  sub,
  WIDTH,
  writeChosen,
  writeInts,
} from '../lanes/index';
import { ofA, ofB } from './access';

/** Keeps those of the waiting pairs that collide, and whose paths touch or nearly do. */
export function cullPairs(strip: i32): void {
  const end = openPairs();
  let at = candidates.pairs;
  if (at === end) return;
  const tags = sorted.tags;
  const pair = local.temporary;
  const seconds = splat(setting(L.STEP_SECONDS));
  let verdict = candidates.verdicts;
  let flagsSeen = splatInt(0);
  do {
    unpackPairs(strip, at, pair);
    const flags = orInts(
      gatherInts(tags, pair + C.BODY_A * 4, L.FLAGS),
      gatherInts(tags, pair + C.BODY_B * 4, L.FLAGS),
    );
    const live = and(firstLanes(((end - at) >> 2) as i32), canCollide(pair));
    let near = nearEnough(pair, seconds);
    if (any(hasFlag(flags, C.PADDED))) near = add(near, padding(pair));
    const isKept = and(live, passWithin(pair, near, seconds));
    flagsSeen = orInts(flagsSeen, and(isKept, flags));
    store<u8>(verdict++, bits(isKept));
    at += WIDTH * 4;
  } while (at < end);
  // A pass of its own, or each test would wait for the one before.
  let kept = candidates.pairs;
  at = kept;
  verdict = candidates.verdicts;
  do {
    kept = writeChosen(kept, load<u8>(verdict++), readInts(at));
    at += WIDTH * 4;
  } while (at < end);
  setPairsEnd(kept);
  writeInts(pair, flagsSeen);
  for (let lane = 0; lane < WIDTH; lane++) noteFlags(strip, intAt(pair, lane));
}

/** Two that rush along together are as good as closing, as either may be stopped within the step. */
function nearEnough(pair: usize, seconds: Floats): Floats {
  const motion = sorted.motion;
  const a = pair + C.BODY_A * 4;
  const b = pair + C.BODY_B * 4;
  const radiusA = ofA(pair, L.RADIUS);
  const radiusB = ofB(pair, L.RADIUS);
  const touch = add(radiusA, radiusB);
  const widest = mul(min(radiusA, radiusB), splat(C.MAX_NEAR_MISS as f32));
  const near = min(mul(touch, splat((1 + C.NEAR_MISS) as f32)), add(touch, widest));
  // Perfectly elastic bodies never stop.
  if (!uses(C.CACHE)) return near;
  const together = dot(
    gather(motion, a, L.VX),
    gather(motion, a, L.VY),
    gather(motion, b, L.VX),
    gather(motion, b, L.VY),
  );
  const travel2 = mul(together, mul(seconds, seconds));
  const calm = mul(touch, splat(C.RUSHING as f32));
  const rushes = lt(mul(calm, calm), travel2);
  if (!any(rushes)) return near;
  return add(near, and(rushes, min(sub(sqrt(travel2), calm), mul(touch, splat(C.MAX_RUSH_GAP as f32)))));
}

/** Returns where the waiting pairs end. The last lanes may run past that, where they must find real indices. */
export function openPairs(): usize {
  writeInts(pairsEnd(), splatInt(0));
  return pairsEnd();
}

/** Writes the handles of the pairs at an address as a contact has them, and returns the pairs. */
export function unpackPairs(strip: i32, at: usize, handles: usize): Ints {
  const packed = readInts(at);
  const a = orInts(splatInt(strip * L.STRIP), andInts(packed, splatInt(L.STRIP - 1)));
  writeInts(handles + C.BODY_A * 4, shiftLeft(a, L.HANDLE_SHIFT));
  writeInts(handles + C.BODY_B * 4, shiftLeft(shiftRight(packed, L.STRIP_BITS), L.HANDLE_SHIFT));
  return packed;
}

/** The pairs whose centres come within a distance in this step. */
export function passWithin(pair: usize, distance: Floats, step: Floats): Mask {
  const motion = sorted.motion;
  const x = relative(motion, pair, L.X);
  const y = relative(motion, pair, L.Y);
  const vx = relative(motion, pair, L.VX);
  const vy = relative(motion, pair, L.VY);
  const seconds = withinStep(safeDiv(neg(dot(x, y, vx, vy)), dot(vx, vy, vx, vy)), step);
  const closestX = add(x, mul(vx, seconds));
  const closestY = add(y, mul(vy, seconds));
  return le(dot(closestX, closestY, closestX, closestY), mul(distance, distance));
}

/** The pairs of which one is dynamic, neither is a sensor, and whose filters meet. */
export function canCollide(pair: usize): Mask {
  const tags = sorted.tags;
  const filterA = gatherInts(tags, pair + C.BODY_A * 4, L.FILTER);
  const filterB = gatherInts(tags, pair + C.BODY_B * 4, L.FILTER);
  const flags = orInts(
    gatherInts(tags, pair + C.BODY_A * 4, L.FLAGS),
    gatherInts(tags, pair + C.BODY_B * 4, L.FLAGS),
  );
  const isSolid = eqInts(andInts(flags, splatInt(L.DYNAMIC | L.SENSOR)), splatInt(L.DYNAMIC));
  return andNot(isSolid, or(isMasked(filterA, filterB), isMasked(filterB, filterA)));
}

/** Whether one filter's categories all lie outside another's mask. */
function isMasked(filter: Ints, other: Ints): Mask {
  return eqInts(andInts(shiftLeft(filter, 16), other), splatInt(0));
}

export function withinStep(seconds: Floats, step: Floats): Floats {
  return min(max(seconds, splat(0)), step);
}

/** How much further apart than their radii the two of a pair keep. */
export function padding(at: usize): Floats {
  const tags = sorted.tags;
  const forA = and(hasFlag(gatherInts(tags, at + C.BODY_A * 4, L.FLAGS), C.PADDED), ofA(at, L.RADIUS));
  const forB = and(hasFlag(gatherInts(tags, at + C.BODY_B * 4, L.FLAGS), C.PADDED), ofB(at, L.RADIUS));
  return mul(add(forA, forB), splat(C.PADDING as f32));
}
