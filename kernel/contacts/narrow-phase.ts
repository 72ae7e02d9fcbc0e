/** The geometry of pairs: which of the grid's candidates may touch in this step, and where. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { MIN_SUBSTEPS } from '../../src/physics/substeps/constants';
import { candidates, local, sorted } from '../columns';
import {
  dot,
  field,
  hasFlag,
  intAt,
  noteFlags,
  safeDiv,
  setField,
  setFloat,
  setting,
  stripHas,
} from '../core/access';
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
  select,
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
import { contactAt, contactsEnd, nextContacts, ofA, ofB, surfaceLanes } from './access';
import { addSag, askForCrowd, askForHeavy, countSag, sagOnSurface } from './sag';
import { compliance, feltOverlap } from './spring';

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
  const touch = add(ofA(pair, L.RADIUS), ofB(pair, L.RADIUS));
  const near = mul(touch, splat((1 + C.NEAR_MISS) as f32));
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

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by.
 */
export function prepareContacts(strip: i32, hasImpulses: bool): void {
  const end = contactsEnd(strip);
  const first = contactAt(strip, surfaceLanes(strip));
  const give = splat(compliance());
  const feltRadii = splat(feltOverlap());
  const lasting = splat((C.LASTING as f32) / setting(L.STEP_SECONDS));
  const movingShare = splat((MIN_SUBSTEPS as f32) / setting(L.STIFFNESS));
  const feltShare = splat(C.FELT_SHARE as f32);
  const zero = splat(0);
  const motion = sorted.motion;
  const material = sorted.material;
  const hasPadding = stripHas(strip, C.PADDED);
  let sags = zero;
  let bearing = zero;
  let worstHeavy = zero;
  for (let at = contactAt(strip, 0); hasImpulses && at < first; at = nextContacts(at)) {
    sags = addSag(sags, sagOnSurface(at));
    bearing = countSag(bearing, sagOnSurface(at));
  }
  let at = first;
  if (at < end)
    do {
      const x = relative(motion, at, L.X);
      const y = relative(motion, at, L.Y);
      const vx = relative(motion, at, L.VX);
      const vy = relative(motion, at, L.VY);
      const a = at + C.BODY_A * 4;
      const b = at + C.BODY_B * 4;
      const radiusA = gather(material, a, L.RADIUS);
      const radiusB = gather(material, b, L.RADIUS);
      const invMassA = gather(material, a, L.INV_MASS);
      const invMassB = gather(material, b, L.INV_MASS);
      let restitution = max(gather(material, a, L.RESTITUTION), gather(material, b, L.RESTITUTION));
      let touch = add(radiusA, radiusB);
      if (hasPadding) {
        const extra = padding(at);
        touch = add(touch, extra);
        restitution = and(le(extra, zero), restitution);
      }

      const seconds = secondsToMeet(x, y, vx, vy, touch);
      let towardX = add(x, mul(vx, seconds));
      let towardY = add(y, mul(vy, seconds));
      const coincide = lt(dot(towardX, towardY, towardX, towardY), splat(L.TINY as f32));
      if (any(and(coincide, lt(zero, touch)))) {
        inventDirections(at);
        towardX = select(coincide, field(at, C.NORMAL_X), towardX);
        towardY = select(coincide, field(at, C.NORMAL_Y), towardY);
      }
      const length = sqrt(dot(towardX, towardY, towardX, towardY));
      const nx = safeDiv(towardX, length);
      const ny = safeDiv(towardY, length);

      // A perfectly elastic contact bears no load, and would never let go of one from before it became so.
      const isSoft = lt(restitution, splat(1));
      const impulse = hasImpulses ? and(isSoft, field(at, C.IMPULSE)) : zero;
      const loaded = mul(mul(impulse, add(invMassA, invMassB)), give);
      const felt = add(loaded, max(mul(min(radiusA, radiusB), feltRadii), mul(loaded, feltShare)));
      const separation = sub(dot(x, y, nx, ny), touch);
      if (hasImpulses) {
        if (any(lt(mul(touch, splat(C.SWIFT_GAP as f32)), separation))) noteFlags(strip, C.SWIFT);
        const sag = min(loaded, neg(separation));
        const slow = mul(sag, lasting);
        const counted = select(lt(dot(vx, vy, vx, vy), mul(slow, slow)), sag, mul(sag, movingShare));
        sags = addSag(sags, safeDiv(mul(counted, touch), mul(add(radiusA, radiusA), radiusB)));
        bearing = countSag(bearing, sag);
        const heavier = min(invMassA, invMassB);
        const isHeavy = and(
          lt(zero, heavier),
          lt(mul(heavier, splat(C.HEAVY as f32)), max(invMassA, invMassB)),
        );
        if (any(isHeavy))
          worstHeavy = max(
            worstHeavy,
            and(isHeavy, safeDiv(counted, select(lt(invMassA, invMassB), radiusA, radiusB))),
          );
      }

      setField(at, C.NORMAL_X, nx);
      setField(at, C.NORMAL_Y, ny);
      setField(at, C.SEPARATION, select(isSoft, max(separation, neg(felt)), separation));
      setField(at, C.INV_MASS_A, invMassA);
      setField(at, C.INV_MASS_B, invMassB);
      setField(at, C.IMPULSE, impulse);
      setField(at, C.PAIR_RESTITUTION, restitution);
      at = nextContacts(at);
    } while (at < end);
  askForCrowd(strip, sags, bearing);
  askForHeavy(strip, worstHeavy);
}

/** Until two circles first touch, or else pass closest, within a step from now. */
export function secondsToMeet(x: Floats, y: Floats, vx: Floats, vy: Floats, touch: Floats): Floats {
  const approach = neg(dot(x, y, vx, vy));
  const speed2 = dot(vx, vy, vx, vy);
  const outside = sub(dot(x, y, x, y), mul(touch, touch));
  // By Lagrange's identity. The textbook form loses a small circle at a great distance to rounding.
  const across = sub(mul(x, vy), mul(y, vx));
  const discriminant = max(sub(mul(speed2, mul(touch, touch)), mul(across, across)), splat(0));
  const seconds = safeDiv(sub(approach, sqrt(discriminant)), speed2);
  return and(lt(splat(0), outside), withinStep(seconds, splat(setting(L.STEP_SECONDS))));
}

/** Bodies on one point part in a direction drawn from their indices. This leaves one in each normal, of any length. */
function inventDirections(at: usize): void {
  for (let lane = 0; lane < WIDTH; lane++) {
    const hash =
      ((intAt(at, C.BODY_A + lane) >> 2) * 0x2c1b3c6d) ^ ((intAt(at, C.BODY_B + lane) >> 2) * 0x297a2d39);
    setFloat(at, C.NORMAL_X + lane, ((hash >> 20) | 1) as f32);
    setFloat(at, C.NORMAL_Y + lane, (((hash << 12) >> 20) | 1) as f32);
  }
}

function withinStep(seconds: Floats, step: Floats): Floats {
  return min(max(seconds, splat(0)), step);
}

/** How much further apart than their radii the two of a pair keep. */
export function padding(at: usize): Floats {
  const tags = sorted.tags;
  const forA = and(hasFlag(gatherInts(tags, at + C.BODY_A * 4, L.FLAGS), C.PADDED), ofA(at, L.RADIUS));
  const forB = and(hasFlag(gatherInts(tags, at + C.BODY_B * 4, L.FLAGS), C.PADDED), ofB(at, L.RADIUS));
  return mul(add(forA, forB), splat(C.PADDING as f32));
}
