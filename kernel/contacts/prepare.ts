/** Fills in the contacts between bodies, once they are packed. */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { held, sorted } from '../columns';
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
  Mask,
  max,
  min,
  mul,
  neg,
  or,
  readInts,
  select,
  splat,
  sqrt,
  sub,
  WIDTH,
  writeInts,
} from '../lanes/index';
import { isTurnOf } from '../substeps/requests';
import {
  contactAt,
  contactsEnd,
  holdMotion,
  invMassOf,
  lanesIn,
  nextContacts,
  nextHeld,
  runEnd,
  surfaceLanes,
} from './access';
import { padding, withinStep } from './narrow-phase';
import { askForSags, beginSags, tallyPairs } from './sag';
import { compliance, feltOverlap } from './spring';

/** What is held for each contact of a run: B's place and velocity less A's, and then what is worked out from those. */
const X = 0;
const Y = 4;
const VX = 8;
const VY = 12;
const TOUCH = 16;
const RADIUS_A = 20;
const RADIUS_B = 24;
const IS_SOFT = 28;
/** Until the moment whose line of centres is the normal. */
const SECONDS = 32;

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by. The touch may lie in the last step, if
 * one of the two was knocked off its course then and they had no contact. Such a late impact is dated back.
 */
export function prepareContacts(strip: i32, hasImpulses: bool): void {
  const isTallied = hasImpulses && isTurnOf(strip);
  if (isTallied) beginSags(strip);
  for (let first = contactAt(strip, surfaceLanes(strip)), end = contactsEnd(strip); first < end; ) {
    const last = runEnd(first);
    holdMotions(first, last);
    mixMaterials(strip, first, last, hasImpulses);
    timeTouches(first, last);
    if (stripHas(strip, L.BOUNCY) && !stripHas(strip, C.RACKED)) findRack(strip, first, last);
    placePlanes(strip, first, last);
    if (isTallied) tally(strip, first, last);
    if (hasImpulses) limitOverlaps(first, last);
    first = last;
  }
  if (isTallied) askForSags(strip);
}

function holdMotions(at: usize, last: usize): void {
  const motion = sorted.motion;
  let own = held.run;
  do {
    holdMotion(motion, at, own + X * 4);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

function mixMaterials(strip: i32, at: usize, last: usize, hasImpulses: bool): void {
  const material = sorted.material;
  const hasPadding = stripHas(strip, C.PADDED);
  const zero = splat(0);
  let own = held.run;
  do {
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
    const isSoft = lt(restitution, splat(1));
    setField(at, C.INV_MASS_A, invMassA);
    setField(at, C.INV_MASS_B, invMassB);
    setField(at, C.IMPULSE, hasImpulses ? and(isSoft, field(at, C.IMPULSE)) : zero);
    setField(at, C.PAIR_RESTITUTION, restitution);
    setField(own, TOUCH, touch);
    setField(own, RADIUS_A, radiusA);
    setField(own, RADIUS_B, radiusB);
    writeInts(own + IS_SOFT * 4, isSoft);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

function timeTouches(at: usize, last: usize): void {
  const step = splat(setting(L.STEP_SECONDS));
  const settledRate = splat((C.SETTLED as f32) / setting(L.STEP_SECONDS));
  const fall = splat(setting(L.GRAVITY) * setting(L.STEP_SECONDS) * 2);
  const zero = splat(0);
  let own = held.run;
  do {
    const slow = min(mul(field(own, TOUCH), settledRate), fall);
    const moves = le(mul(slow, slow), speedSquared(own));
    let seconds = zero;
    if (any(moves)) {
      const x = field(own, X);
      const y = field(own, Y);
      const vx = field(own, VX);
      const vy = field(own, VY);
      const until = and(moves, secondsToMeet(x, y, vx, vy, field(own, TOUCH)));
      const touched = and(lt(neg(step), until), lt(until, zero));
      const isLate = and(and(isFree(at), touched), lt(dot(x, y, vx, vy), zero));
      seconds = select(isLate, until, withinStep(until, step));
      writeInts(own + IS_SOFT * 4, andNot(readInts(own + IS_SOFT * 4), isLate));
    }
    setField(own, SECONDS, seconds);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

function speedSquared(own: usize): Floats {
  return dot(field(own, VX), field(own, VY), field(own, VX), field(own, VY));
}

/** The lanes that may bounce, and bear no load. */
function isFree(at: usize): Mask {
  return and(lt(splat(0), field(at, C.PAIR_RESTITUTION)), le(field(at, C.IMPULSE), splat(0)));
}

function findRack(strip: i32, at: usize, last: usize): void {
  const lively = splat(setting(L.GRAVITY) > 0 ? (C.LIVELY as f32) : 0);
  const isHeap = lanesIn(strip) > 2 * (stripEnd(strip) - strip * L.STRIP);
  const atRest = splat((isHeap ? (C.AT_REST_IN_HEAP as f32) : (C.AT_REST as f32)) / setting(L.STEP_SECONDS));
  let isRacked = lt(lively, lively);
  let own = held.run;
  do {
    const creep = mul(min(field(own, RADIUS_A), field(own, RADIUS_B)), atRest);
    const mayBounce = and(isFree(at), lt(lively, field(at, C.PAIR_RESTITUTION)));
    isRacked = or(isRacked, and(mayBounce, lt(speedSquared(own), mul(creep, creep))));
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
  if (any(isRacked)) noteFlags(strip, C.RACKED);
}

function placePlanes(strip: i32, at: usize, last: usize): void {
  const zero = splat(0);
  let isSwift = lt(zero, zero);
  let own = held.run;
  do {
    const touch = field(own, TOUCH);
    let towardX = add(field(own, X), mul(field(own, VX), field(own, SECONDS)));
    let towardY = add(field(own, Y), mul(field(own, VY), field(own, SECONDS)));
    let length2 = dot(towardX, towardY, towardX, towardY);
    const coincide = lt(length2, splat(L.TINY as f32));
    if (any(and(coincide, lt(zero, touch)))) {
      inventDirections(at);
      towardX = select(coincide, field(at, C.NORMAL_X), towardX);
      towardY = select(coincide, field(at, C.NORMAL_Y), towardY);
      length2 = dot(towardX, towardY, towardX, towardY);
    }
    const nx = safeDiv(towardX, sqrt(length2));
    const ny = safeDiv(towardY, sqrt(length2));
    const separation = sub(dot(field(own, X), field(own, Y), nx, ny), touch);
    isSwift = or(isSwift, lt(mul(touch, splat(C.SWIFT_GAP as f32)), separation));
    setField(at, C.NORMAL_X, nx);
    setField(at, C.NORMAL_Y, ny);
    setField(at, C.SEPARATION, separation);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
  if (any(isSwift)) noteFlags(strip, C.SWIFT);
}

function tally(strip: i32, at: usize, last: usize): void {
  const give = splat(compliance());
  for (let own = held.run; at < last; at = nextContacts(at), own = nextHeld(own)) {
    const sag = min(mul(mul(field(at, C.IMPULSE), invMassOf(at)), give), neg(field(at, C.SEPARATION)));
    tallyPairs(strip, at, sag, speedSquared(own), field(own, RADIUS_A), field(own, RADIUS_B));
  }
}

function limitOverlaps(at: usize, last: usize): void {
  const give = splat(compliance());
  const feltRadii = splat(feltOverlap());
  const recovery = splat(setting(L.RECOVERY));
  let own = held.run;
  do {
    const separation = field(at, C.SEPARATION);
    const loaded = mul(mul(field(at, C.IMPULSE), invMassOf(at)), give);
    const radius = min(field(own, RADIUS_A), field(own, RADIUS_B));
    const felt = add(loaded, feltBeyond(loaded, separation, radius, feltRadii, recovery));
    setField(at, C.SEPARATION, select(readInts(own + IS_SOFT * 4), max(separation, neg(felt)), separation));
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

/** The overlap that a contact feels beyond its load's. Just after a rise in the stiffness, that is next to none of what may be an older sag, or a heap would leap. */
function feltBeyond(
  loaded: Floats,
  separation: Floats,
  radius: Floats,
  feltRadii: Floats,
  recovery: Floats,
): Floats {
  const full = mul(radius, feltRadii);
  const beyondSag = neg(add(separation, mul(radius, splat(C.FELT_OVERLAP as f32))));
  const felt = max(mul(full, recovery), min(full, beyondSag));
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
