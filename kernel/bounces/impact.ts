/**
 * When the two sides of a contact strike, and what that does. An impact also shifts the bodies, so that their straight
 * paths through the substep pass through the touch. So the next impact is timed from the substep's start like the first.
 */

import * as B from '../../src/physics/bounces/constants';
import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { ROUGH } from '../../src/physics/friction/constants';
import { bounces, contacts, impacts, local, sorted } from '../columns';
import {
  alongNormal,
  applyImpulse,
  contactAt,
  groupOf,
  invMassOf,
  ofA,
  ofB,
  separationOf,
  surfaceLanes,
} from '../contacts/access';
import { padding, withinStep } from '../contacts/narrow-phase';
import { secondsToMeet } from '../contacts/prepare';
import { dot, field, floatAt, safeDiv, setField, setting, stripHas } from '../core/access';
import { resistImpact } from '../friction/friction';
import {
  add,
  and,
  any,
  Floats,
  fromBits,
  gatherOne,
  le,
  lt,
  Mask,
  max,
  mul,
  ne,
  neg,
  or,
  read,
  readInts,
  relative,
  scatter,
  scatterOpposite,
  select,
  splat,
  sqrt,
  sub,
  WIDTH,
  write,
  writeInts,
} from '../lanes/index';

export function closingSpeed(at: usize): Floats {
  return neg(alongNormal(at, L.SOLVER_VX));
}

/** An impact with no load bounces only if it is faster than this. */
export function restingSpeed(): f32 {
  return setting(L.GRAVITY) * setting(L.STEP_SECONDS) * (B.RESTING_STEPS as f32);
}

/** The lanes whose planes are struck within so many substeps. */
export function strikes(strip: i32, at: usize, substeps: f32): Mask {
  return arrives(strip, at, closingSpeed(at), separationOf(at), substeps);
}

export function arrives(strip: i32, at: usize, closing: Floats, separation: Floats, substeps: f32): Mask {
  const restitution = field(at, C.PAIR_RESTITUTION);
  const travel = mul(closing, splat(setting(L.SUBSTEP_SECONDS)));
  const load = mul(
    mul(field(at, C.IMPULSE), invMassOf(at)),
    splat(setting(L.SUBSTEPS) * (B.RESTING_STEPS as f32)),
  );
  const resting = and(lt(restitution, splat(1)), add(load, splat(restingSpeed())));
  const isDue = and(lt(resting, closing), lt(separation, mul(travel, splat(substeps))));
  let counts = lt(splat(0), restitution);
  if (stripHas(strip, C.SWIFT))
    counts = or(counts, lt(mul(ofA(at, L.RADIUS), splat(B.SWIFT_TRAVEL as f32)), travel));
  return and(isDue, counts);
}

/**
 * A plane was placed for the paths that two circles had, and an impact may have changed those. This places it again,
 * from when it is crossed, which is no later than the touch. Returns those of the lanes that still strike.
 */
export function aim(strip: i32, at: usize, lanes: Mask, substeps: f32): Mask {
  if (at < contactAt(strip, surfaceLanes(strip))) return lanes;
  const motion = sorted.motion;
  const separation = separationOf(at);
  const isApart = and(lanes, lt(splat(0), separation));
  const vx = relative(L.SOLVER, at, L.SOLVER_VX);
  const vy = relative(L.SOLVER, at, L.SOLVER_VY);
  const startX = relative(motion, at, L.X);
  const startY = relative(motion, at, L.Y);
  const crossed = and(isApart, safeDiv(separation, closingSpeed(at)));
  const x = add(add(startX, relative(L.SOLVER, at, L.DELTA_X)), mul(vx, crossed));
  const y = add(add(startY, relative(L.SOLVER, at, L.DELTA_Y)), mul(vy, crossed));
  let touch = add(ofA(at, L.RADIUS), ofB(at, L.RADIUS));
  if (stripHas(strip, C.PADDED)) touch = add(touch, padding(at));
  // Nearly all are on their planes when they cross them, and those stay as they are.
  const isOff = and(isApart, lt(mul(mul(touch, touch), splat((1 + B.ON_PLANE) as f32)), dot(x, y, x, y)));
  if (!any(isOff)) return lanes;

  const seconds = withinStep(secondsToMeet(x, y, vx, vy, touch), splat(setting(L.STEP_SECONDS)));
  const towardX = add(x, mul(vx, seconds));
  const towardY = add(y, mul(vy, seconds));
  const length = sqrt(dot(towardX, towardY, towardX, towardY));
  const nx = safeDiv(towardX, length);
  const ny = safeDiv(towardY, length);
  setField(at, C.NORMAL_X, select(isOff, nx, field(at, C.NORMAL_X)));
  setField(at, C.NORMAL_Y, select(isOff, ny, field(at, C.NORMAL_Y)));
  setField(at, C.SEPARATION, select(isOff, sub(dot(startX, startY, nx, ny), touch), field(at, C.SEPARATION)));
  return and(lanes, strikes(strip, at, substeps));
}

/** Gives each of the lanes the exact bounce of a pair. */
export function bouncePairs(strip: i32, at: usize, lanes: Mask, closing: Floats, separation: Floats): void {
  const seconds = and(lanes, secondsToPlane(at, closing, separation));
  const speed = max(speedAtTouch(at, closing, seconds), splat(0));
  hit(strip, at, lanes, and(lanes, mul(add(splat(1), field(at, C.PAIR_RESTITUTION)), speed)), seconds);
}

/** Writes the TIME and CLOSING of the contact at a word. If it strikes nothing, the time is infinite. */
export function timeImpact(strip: i32, contact: i32): void {
  const at = lanesOf(contact);
  let lane = and(laneOf(contact), strikes(strip, at, B.HORIZON as f32));
  if (any(lane)) lane = aim(strip, at, lane, B.HORIZON as f32);
  const closing = closingSpeed(at);
  const seconds = and(
    lane,
    max(secondsToPlane(at, closing, separationOf(at)), splat(floatAt(bounces.impact, B.NOW))),
  );
  const impact = bounces.impact + (at & 12);
  setField(impact, B.TIME, select(lane, seconds, splat(Infinity as f32)));
  setField(impact, B.CLOSING, speedAtTouch(at, closing, seconds));
}

/** Gives the contact at a word its CHANGE, at its TIME. */
export function applyImpact(strip: i32, contact: i32): void {
  const at = lanesOf(contact);
  const lane = laneOf(contact);
  const impact = bounces.impact + (at & 12);
  hit(strip, at, lane, and(lane, field(impact, B.CHANGE)), and(lane, field(impact, B.TIME)));
}

/** Perfectly elastic contacts get no other pass, so this moves them out of an overlap. Their speed pays for any lift. */
export function easeApart(at: usize, lanes: Mask): void {
  const shift = and(lanes, mul(max(neg(separationOf(at)), splat(0)), splat(B.ELASTIC_PUSH as f32)));
  separate(at, L.DELTA_X, shift);
  if (setting(L.GRAVITY) === 0) return;
  const opening = neg(speedAtTouch(at, closingSpeed(at), splat(0)));
  const work = mul(add(shift, shift), pullTogether(at));
  if (!any(ne(work, splat(0)))) return;
  separate(at, L.SOLVER_VX, slowing(opening, work));
  // What the speed along the normal can't pay comes from that across it.
  const nx = field(at, C.NORMAL_X);
  const ny = field(at, C.NORMAL_Y);
  const sliding = sub(
    mul(relative(L.SOLVER, at, L.SOLVER_VY), nx),
    mul(relative(L.SOLVER, at, L.SOLVER_VX), ny),
  );
  const change = slowing(sliding, max(sub(work, mul(opening, opening)), splat(0)));
  const impulse = safeDiv(change, invMassOf(at));
  applyImpulse(at, neg(mul(impulse, ny)), mul(impulse, nx));
}

/** The change that takes so much from the square of a speed, or all that there is. */
function slowing(speed: Floats, work: Floats): Floats {
  const left = sqrt(max(sub(mul(speed, speed), work), splat(0)));
  return and(ne(work, splat(0)), sub(select(lt(speed, splat(0)), neg(left), left), speed));
}

function lanesOf(contact: i32): usize {
  return contacts.floats + ((contact & -WIDTH) << 2);
}

function laneOf(contact: i32): Mask {
  return fromBits(1 << (contact & (WIDTH - 1)));
}

/** Negative for a late impact: one with no load, whose two sides were still apart a step ago. */
function secondsToPlane(at: usize, closing: Floats, separation: Floats): Floats {
  const seconds = safeDiv(separation, closing);
  const mayBeLate = and(le(field(at, C.IMPULSE), splat(0)), lt(splat(-setting(L.STEP_SECONDS)), seconds));
  return select(mayBeLate, seconds, max(seconds, splat(0)));
}

function hit(strip: i32, at: usize, lanes: Mask, change: Floats, seconds: Floats): void {
  if (stripHas(strip, C.EVENTS)) {
    const recorded = impacts.speed + (groupOf(at) << 4) + (at & 12);
    write(recorded, select(lanes, max(closingSpeed(at), read(recorded)), read(recorded)));
  }
  const shareA = safeDiv(field(at, C.INV_MASS_A), invMassOf(at));
  const shift = neg(mul(change, seconds));
  share(at, L.SOLVER_VX, change, shareA);
  share(at, L.DELTA_X, shift, shareA);
  if (stripHas(strip, ROUGH)) resistImpact(at, safeDiv(change, invMassOf(at)));
}

function separate(at: usize, word: i32, change: Floats): void {
  share(at, word, change, safeDiv(field(at, C.INV_MASS_A), invMassOf(at)));
}

/** Shares a change of relative speed or place by the masses. Equal ones get exact halves, which an impulse would round. */
function share(at: usize, word: i32, change: Floats, shareA: Floats): void {
  const x = mul(change, field(at, C.NORMAL_X));
  const y = mul(change, field(at, C.NORMAL_Y));
  const shareB = sub(splat(1), shareA);
  scatterOpposite(L.SOLVER + word * 4, at + C.BODY_A * 4, mul(x, shareA), mul(y, shareA));
  scatter(L.SOLVER + word * 4, at + C.BODY_B * 4, mul(x, shareB), mul(y, shareB));
}

/**
 * A substep's velocity is that of its middle, and gravity changes it on the way to the touch, unless both sides fall
 * alike. Bouncing with the difference left in would add or lose a little energy each time.
 */
function speedAtTouch(at: usize, closing: Floats, seconds: Floats): Floats {
  if (setting(L.GRAVITY) === 0) return closing;
  return add(closing, mul(pullTogether(at), sub(seconds, splat(setting(L.SUBSTEP_SECONDS) / 2))));
}

function pullTogether(at: usize): Floats {
  const gravity = dot(
    splat(setting(L.GRAVITY_X)),
    splat(setting(L.GRAVITY_Y)),
    field(at, C.NORMAL_X),
    field(at, C.NORMAL_Y),
  );
  // A surface has no material, and like any side that can't be moved, it doesn't fall.
  const falls = lt(splat(0), field(at, C.INV_MASS_B));
  writeInts(local.temporary, and(falls, readInts(at + C.BODY_B * 4)));
  const scaleB = and(falls, gatherOne(sorted.material, local.temporary, L.GRAVITY_SCALE));
  return mul(gravity, sub(ofA(at, L.GRAVITY_SCALE), scaleB));
}
