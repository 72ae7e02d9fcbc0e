/** Finds which of the grid's candidates may touch in this step. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { candidates, held, local, sorted } from '../columns';
import {
  dot,
  field,
  hasFlag,
  intAt,
  noteFlags,
  recordOf,
  safeDiv,
  setField,
  setInt,
  setting,
  uses,
} from '../core/access';
import { pairsEnd, setPairsEnd } from '../grid/candidates';
import {
  across,
  add,
  and,
  andInts,
  andNot,
  any,
  bits,
  eqInts,
  Floats,
  firstLanes,
  gatherInts,
  Ints,
  le,
  lt,
  ltInts,
  Mask,
  max,
  min,
  mul,
  neg,
  or,
  orInts,
  product,
  readInts,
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
import { holdMotion, nextHeld, ofA, ofB, stripCounts } from './access';
import { nearEnd } from './extents';

/**
 * What is held for each waiting pair, after its handles: the flags that either has and that both have, whether
 * it could collide at all, how near it must come, and B's place and velocity less A's.
 */
const EITHER = 8;
export const BOTH = 12;
export const IS_LIVE = 16;
export const NEAR = 20;
const X = 24;
const Y = 28;
const VX = 32;
const VY = 36;

/** Keeps those of the waiting pairs that collide, and whose paths touch or nearly do. */
export function cullPairs(strip: i32): void {
  const end = openPairs();
  let at = candidates.pairs;
  if (at === end) return;
  let kept = at;
  let flagsSeen = splatInt(0);
  do {
    const last = holdPairs(strip, at, end);
    if (!areCalm(strip, at, last) || anyHas(last, C.PADDED)) {
      findNearEnough(last);
      followPaths(last);
    }
    let own = held.run;
    do {
      const isKept = readInts(own + IS_LIVE * 4);
      flagsSeen = orInts(flagsSeen, and(isKept, readInts(own + EITHER * 4)));
      kept = writeChosen(kept, bits(isKept), readInts(at));
      at += WIDTH * 4;
      own = nextHeld(own);
    } while (own < last);
  } while (at < end);
  setPairsEnd(kept);
  writeInts(local.temporary, flagsSeen);
  for (let lane = 0; lane < WIDTH; lane++) noteFlags(strip, intAt(local.temporary, lane));
}

/** Notes whether a strip is calm, once it has its extent. */
export function judgeCalm(strip: i32): void {
  const rate = splat((C.CALM as f32) / setting(L.STEP_SECONDS));
  const end = nearEnd(strip);
  let body = strip * L.STRIP;
  for (; body < end; body += WIDTH) {
    const motion = recordOf(sorted.motion, body);
    const speed2 = dot(
      across(motion, L.VX),
      across(motion, L.VY),
      across(motion, L.VX),
      across(motion, L.VY),
    );
    const most = mul(across(recordOf(sorted.material, body), L.RADIUS), rate);
    if (any(and(firstLanes(end - body), lt(mul(most, most), speed2)))) break;
  }
  setInt(stripCounts(strip), C.IS_CALM, (body >= end) as i32);
}

/** Whether the held pairs, which wait from an address on, are all of calm bodies. */
export function areCalm(strip: i32, at: usize, last: usize): bool {
  if (intAt(stripCounts(strip), C.IS_CALM) === 0) return false;
  const end = pairsEnd();
  const firstOwn = splatInt((strip * L.STRIP) << L.STRIP_BITS);
  const others = splatInt(nearEnd(strip) << L.STRIP_BITS);
  let isBeyond = firstLanes(0);
  for (let own = held.run; own < last; own = nextHeld(own), at += WIDTH * 4) {
    const isNear = andNot(ltInts(readInts(at), others), ltInts(readInts(at), firstOwn));
    isBeyond = or(isBeyond, andNot(firstLanes(((end - at) >> 2) as i32), isNear));
  }
  return !any(isBeyond);
}

function anyHas(last: usize, flag: i32): bool {
  let flags = splatInt(0);
  for (let own = held.run; own < last; own = nextHeld(own))
    flags = orInts(flags, and(readInts(own + IS_LIVE * 4), readInts(own + EITHER * 4)));
  return any(hasFlag(flags, flag));
}

/** Returns where the waiting pairs end. The last lanes may run past that, where they must find real indices. */
export function openPairs(): usize {
  writeInts(pairsEnd(), splatInt(0));
  return pairsEnd();
}

/** Holds as many of the pairs from an address on as a run has contacts, with their handles as those have them. Returns where they end. */
export function holdPairs(strip: i32, at: usize, end: usize): usize {
  const runEnd = at + C.MAX_RUN * 16 < end ? at + C.MAX_RUN * 16 : end;
  const first = splatInt(strip * L.STRIP);
  let last = held.run;
  do {
    const packed = readInts(at);
    writeInts(
      last + C.BODY_A * 4,
      shiftLeft(orInts(first, andInts(packed, splatInt(L.STRIP - 1))), L.HANDLE_SHIFT),
    );
    writeInts(last + C.BODY_B * 4, shiftLeft(shiftRight(packed, L.STRIP_BITS), L.HANDLE_SHIFT));
    writeInts(last + IS_LIVE * 4, firstLanes(((end - at) >> 2) as i32));
    at += WIDTH * 4;
    last = nextHeld(last);
  } while (at < runEnd);

  const tags = sorted.tags;
  let own = held.run;
  do {
    const flagsA = gatherInts(tags, own + C.BODY_A * 4, L.FLAGS);
    const flagsB = gatherInts(tags, own + C.BODY_B * 4, L.FLAGS);
    writeInts(own + IS_LIVE * 4, and(readInts(own + IS_LIVE * 4), canCollide(own)));
    writeInts(own + EITHER * 4, orInts(flagsA, flagsB));
    writeInts(own + BOTH * 4, andInts(flagsA, flagsB));
    own = nextHeld(own);
  } while (own < last);
  return last;
}

/** Two that rush along together are as good as closing, as either may be stopped within the step. */
function findNearEnough(last: usize): void {
  const motion = sorted.motion;
  const seconds = splat(setting(L.STEP_SECONDS));
  // Perfectly elastic bodies never stop.
  const mayStop = uses(C.CACHE);
  let own = held.run;
  do {
    const radiusA = ofA(own, L.RADIUS);
    const radiusB = ofB(own, L.RADIUS);
    const touch = add(radiusA, radiusB);
    const widest = mul(min(radiusA, radiusB), splat(C.MAX_NEAR_MISS as f32));
    let near = min(mul(touch, splat((1 + C.NEAR_MISS) as f32)), add(touch, widest));
    if (mayStop) {
      const travel2 = mul(add(product(motion, own, L.VX), product(motion, own, L.VY)), mul(seconds, seconds));
      const calm = mul(touch, splat(C.RUSHING as f32));
      const rushes = lt(mul(calm, calm), travel2);
      if (any(rushes))
        near = add(
          near,
          and(rushes, min(sub(sqrt(travel2), calm), mul(touch, splat(C.MAX_RUSH_GAP as f32)))),
        );
    }
    if (any(hasFlag(readInts(own + EITHER * 4), C.PADDED))) near = add(near, padding(own));
    setField(own, NEAR, near);
    own = nextHeld(own);
  } while (own < last);
}

/** Leaves live only the held pairs whose centres come NEAR in this step. */
export function followPaths(last: usize): void {
  const motion = sorted.motion;
  let own = held.run;
  do {
    holdMotion(motion, own, own + X * 4);
    own = nextHeld(own);
  } while (own < last);

  const step = splat(setting(L.STEP_SECONDS));
  own = held.run;
  do {
    const x = field(own, X);
    const y = field(own, Y);
    const vx = field(own, VX);
    const vy = field(own, VY);
    const seconds = withinStep(safeDiv(neg(dot(x, y, vx, vy)), dot(vx, vy, vx, vy)), step);
    const closestX = add(x, mul(vx, seconds));
    const closestY = add(y, mul(vy, seconds));
    const comesNear = le(
      dot(closestX, closestY, closestX, closestY),
      mul(field(own, NEAR), field(own, NEAR)),
    );
    writeInts(own + IS_LIVE * 4, and(readInts(own + IS_LIVE * 4), comesNear));
    own = nextHeld(own);
  } while (own < last);
}

/** The pairs of which one is dynamic, neither is a sensor, and whose filters meet. */
function canCollide(pair: usize): Mask {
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
