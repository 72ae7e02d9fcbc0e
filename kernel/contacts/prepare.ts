/** Fills in the contacts between bodies, once they are packed. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { sorted } from '../columns';
import {
  dot,
  field,
  intAt,
  noteFlags,
  safeDiv,
  setField,
  setFloat,
  setting,
  stripEnd,
  stripHas,
} from '../core/access';
import {
  add,
  and,
  andNot,
  any,
  Floats,
  gather,
  le,
  lt,
  max,
  min,
  mul,
  neg,
  or,
  relative,
  select,
  splat,
  sqrt,
  sub,
  WIDTH,
} from '../lanes/index';
import { isTurnOf } from '../substeps/requests';
import { contactAt, contactsEnd, lanesIn, nextContacts, surfaceLanes } from './access';
import { padding, withinStep } from './narrow-phase';
import { askForSags, beginSags, tallyPairs } from './sag';
import { compliance, feltOverlap } from './spring';

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by. The touch may lie in the last step, if
 * one of the two was knocked off its course then and they had no contact. Such a late impact is dated back.
 */
export function prepareContacts(strip: i32, hasImpulses: bool): void {
  const end = contactsEnd(strip);
  const give = splat(compliance());
  const feltRadii = splat(feltOverlap());
  const step = splat(setting(L.STEP_SECONDS));
  const settledRate = splat((C.SETTLED as f32) / setting(L.STEP_SECONDS));
  const fall = splat(setting(L.GRAVITY) * setting(L.STEP_SECONDS) * 2);
  const zero = splat(0);
  const motion = sorted.motion;
  const material = sorted.material;
  const hasPadding = stripHas(strip, C.PADDED);
  const isBouncy = stripHas(strip, L.BOUNCY);
  const lively = splat(setting(L.GRAVITY) > 0 ? (C.LIVELY as f32) : 0);
  const isHeap = lanesIn(strip) > 2 * (stripEnd(strip) - strip * L.STRIP);
  const atRest = splat((isHeap ? (C.AT_REST_IN_HEAP as f32) : (C.AT_REST as f32)) / setting(L.STEP_SECONDS));
  let isRacked = lt(zero, zero);
  let isSwift = lt(zero, zero);
  const isTallied = hasImpulses && isTurnOf(strip);
  if (isTallied) beginSags(strip);
  let at = contactAt(strip, surfaceLanes(strip));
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
      // A perfectly elastic contact bears no load, and would never let go of one from before it became so.
      let isSoft = lt(restitution, splat(1));
      const impulse = hasImpulses ? and(isSoft, field(at, C.IMPULSE)) : zero;
      setField(at, C.INV_MASS_A, invMassA);
      setField(at, C.INV_MASS_B, invMassB);
      setField(at, C.IMPULSE, impulse);
      setField(at, C.PAIR_RESTITUTION, restitution);

      const speed2 = dot(vx, vy, vx, vy);
      const isFree = and(lt(zero, restitution), le(impulse, zero));
      const slow = min(mul(touch, settledRate), fall);
      const moves = le(mul(slow, slow), speed2);
      let seconds = zero;
      if (any(moves)) {
        const until = and(moves, secondsToMeet(x, y, vx, vy, touch));
        const touched = and(lt(neg(step), until), lt(until, zero));
        const isLate = and(and(isFree, touched), lt(dot(x, y, vx, vy), zero));
        seconds = select(isLate, until, withinStep(until, step));
        isSoft = andNot(isSoft, isLate);
      }
      if (isBouncy) {
        const creep = mul(min(radiusA, radiusB), atRest);
        isRacked = or(isRacked, and(and(isFree, lt(lively, restitution)), lt(speed2, mul(creep, creep))));
      }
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
      let separation = sub(dot(x, y, nx, ny), touch);
      isSwift = or(isSwift, lt(mul(touch, splat(C.SWIFT_GAP as f32)), separation));
      if (hasImpulses) {
        const loaded = mul(mul(impulse, add(invMassA, invMassB)), give);
        if (isTallied) tallyPairs(strip, at, min(loaded, neg(separation)), speed2, radiusA, radiusB);
        const felt = add(loaded, feltBeyond(loaded, separation, min(radiusA, radiusB), feltRadii));
        separation = select(isSoft, max(separation, neg(felt)), separation);
      }
      setField(at, C.NORMAL_X, nx);
      setField(at, C.NORMAL_Y, ny);
      setField(at, C.SEPARATION, separation);
      at = nextContacts(at);
    } while (at < end);
  if (isTallied) askForSags(strip);
  if (any(isRacked)) noteFlags(strip, C.RACKED);
  if (any(isSwift)) noteFlags(strip, C.SWIFT);
}

/** The overlap that a contact feels beyond its load's. Just after a rise in the stiffness, that is next to none of what may be an older sag, or a heap would leap. */
function feltBeyond(loaded: Floats, separation: Floats, radius: Floats, feltRadii: Floats): Floats {
  const full = mul(radius, feltRadii);
  const beyondSag = neg(add(separation, mul(radius, splat(C.FELT_OVERLAP as f32))));
  const felt = max(mul(full, splat(setting(L.RECOVERY))), min(full, beyondSag));
  return max(felt, mul(loaded, splat(C.FELT_SHARE as f32)));
}

/** Until two circles first touch, or else pass closest. It is negative if that is past. */
export function secondsToMeet(x: Floats, y: Floats, vx: Floats, vy: Floats, touch: Floats): Floats {
  const approach = neg(dot(x, y, vx, vy));
  const speed2 = dot(vx, vy, vx, vy);
  // By Lagrange's identity. The textbook form loses a small circle at a great distance to rounding.
  const across = sub(mul(x, vy), mul(y, vx));
  const discriminant = max(sub(mul(speed2, mul(touch, touch)), mul(across, across)), splat(0));
  return safeDiv(sub(approach, sqrt(discriminant)), speed2);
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
