/** The geometry of pairs: which of the grid's pairs may touch in this step, and where. */

import { CIRCLE_RADIUS, ROW_BITS, STRIP, STRIP_BITS } from '../src/physics/grid/packing';
import { CUSHION, FELT_OVERLAP, LIQUID_CUTOFF, NEAR_MISS, TINY } from '../src/physics/step/tuning';
import * as L from '../src/physics/store/layout';
import {
  contactsEnd,
  defer,
  dot,
  field,
  isLiquid,
  ofA,
  ofB,
  real,
  recordOf,
  safeDiv,
  setField,
  setReal,
  setting,
  setWhole,
  stripRecord,
  terrainEnd,
  usesLiquid,
  whole,
} from './access';
import { grid, local, sorted } from './columns';
import {
  across,
  add,
  all,
  allWhole,
  and,
  andNot,
  andWhole,
  any,
  bits,
  counting,
  div,
  eqWhole,
  firstLanes,
  gatherWhole,
  le,
  least,
  lt,
  ltWhole,
  Mask,
  most,
  mul,
  neg,
  next,
  only,
  or,
  orWhole,
  pick,
  Real,
  readWhole,
  relative,
  root,
  shiftLeft,
  shiftRight,
  sub,
  Whole,
  WIDTH,
  writeChosen,
  writeWhole,
} from './lanes/index';

/**
 * Follows the grid's leads into a row, and adds each pair whose circles overlap to those that wait.
 * Returns the lead at which too many did, or `count`.
 */
export function followLeads(strip: i32, row: i32, first: i32, count: i32): i32 {
  const record = stripRecord(strip);
  const circles = grid.circles;
  const own = recordOf(circles, strip * STRIP);
  const leads = local.leads;
  // Packed as a pair is, so that the two compare directly.
  const rowEnd = whole(grid.rowStart, row + 1) << STRIP_BITS;
  const rowRadius = load<f64>(grid.levelRadius + ((whole(grid.rowKey, row) >> ROW_BITS) << 3)) as f32;
  const full = local.pairs + L.WAITING_PAIRS * 4;
  let pairs = local.pairs + (whole(record, L.PAIRS) << 2);
  let k = first;
  // Most leads end in one turn, and an inner loop for the rest would slow them all. `scanned` is packed too.
  for (let scanned = 0; k < count && (pairs <= full || scanned > 0); ) {
    const pair = whole(leads, k) + scanned;
    const circle = recordOf(own, pair & (STRIP - 1));
    const other = recordOf(circles, pair >> STRIP_BITS);
    const x = real(circle, L.X);
    const radius = real(circle, CIRCLE_RADIUS);
    const dx = sub(across(other, L.X), all(x));
    const dy = sub(across(other, L.Y), all(real(circle, L.Y)));
    const touch = add(across(other, CIRCLE_RADIUS), all(radius));
    const candidates = counting(pair, STRIP);
    const overlaps = and(lt(dot(dx, dy, dx, dy), mul(touch, touch)), ltWhole(candidates, allWhole(rowEnd)));
    pairs = writeChosen(pairs, bits(overlaps), candidates);
    if (real(other + WIDTH * 16, L.X) - x <= radius + rowRadius && pair + WIDTH * STRIP < rowEnd) {
      scanned += WIDTH * STRIP;
      if (scanned < L.SCAN_LIMIT * STRIP) continue;
      defer(record);
    }
    scanned = 0;
    k++;
  }
  setWhole(record, L.PAIRS, ((pairs - local.pairs) >> 2) as i32);
  return k;
}

/** Keeps, in place, those of a strip's packed pairs that collide, and whose paths touch or nearly do. Returns where they end. */
export function cullPairs(strip: i32, start: usize, end: usize): usize {
  const step = all(setting(L.STEP_SECONDS));
  const motion = sorted.motion;
  const pair = local.temporary;
  const hasLiquid = usesLiquid();
  // The last lanes may run past the end, where they must find real indices.
  writeWhole(end, allWhole(0));
  let survivors = start;
  for (let at = start; at < end; at += WIDTH * 4) {
    const packed = readWhole(at);
    const a = orWhole(allWhole(strip * STRIP), andWhole(packed, allWhole(STRIP - 1)));
    writeWhole(pair + L.BODY_A * 4, shiftLeft(a, L.HANDLE_SHIFT));
    writeWhole(pair + L.BODY_B * 4, shiftLeft(shiftRight(packed, STRIP_BITS), L.HANDLE_SHIFT));
    const x = relative(motion, pair, L.X);
    const y = relative(motion, pair, L.Y);
    const vx = relative(motion, pair, L.VX);
    const vy = relative(motion, pair, L.VY);
    const seconds = within(step, safeDiv(neg(dot(x, y, vx, vy)), dot(vx, vy, vx, vy)));
    const closestX = add(x, mul(vx, seconds));
    const closestY = add(y, mul(vy, seconds));
    const touch = add(ofA(pair, L.RADIUS), ofB(pair, L.RADIUS));
    let near = mul(touch, all((1 + NEAR_MISS) as f32));
    if (hasLiquid) {
      const restitution = most(ofA(pair, L.RESTITUTION), ofB(pair, L.RESTITUTION));
      if (any(le(all(0), restitution))) near = add(near, cushion(pair));
      near = pick(isLiquid(restitution), mul(touch, all(LIQUID_CUTOFF as f32)), near);
    }
    const isClose = le(dot(closestX, closestY, closestX, closestY), mul(near, near));
    const live = andNot(firstLanes(((end - at) >> 2) as i32), passThrough(pair));
    survivors = writeChosen(survivors, bits(and(isClose, live)), packed);
  }
  return survivors;
}

/** The pairs that don't collide: neither is dynamic, one is a sensor, or their filters don't meet. */
function passThrough(pair: usize): Mask {
  const tags = sorted.tags;
  const filterA = gatherWhole(tags, pair + L.BODY_A * 4, L.FILTER);
  const filterB = gatherWhole(tags, pair + L.BODY_B * 4, L.FILTER);
  const flags = orWhole(
    gatherWhole(tags, pair + L.BODY_A * 4, L.FLAGS),
    gatherWhole(tags, pair + L.BODY_B * 4, L.FLAGS),
  );
  const canCollide = eqWhole(andWhole(flags, allWhole(L.DYNAMIC | L.SENSOR)), allWhole(L.DYNAMIC));
  return or(or(isMasked(filterA, filterB), isMasked(filterB, filterA)), eqWhole(canCollide, allWhole(0)));
}

/** Whether one filter's categories all lie outside another's mask. */
function isMasked(filter: Whole, other: Whole): Mask {
  return eqWhole(andWhole(shiftLeft(filter, 16), andWhole(other, allWhole(-1 << 16))), allWhole(0));
}

/**
 * Fixes each contact's normal for the step: the line of centres at the moment when the two first touch, or else
 * pass closest. That makes a glancing hit exact, and lets a near miss slide by.
 */
export function prepareContacts(strip: i32, hasImpulses: bool): void {
  const compliance = all(setting(L.COMPLIANCE));
  const step = all(setting(L.STEP_SECONDS));
  const zero = all(0);
  const motion = sorted.motion;
  const hasLiquid = usesLiquid();
  for (let at = terrainEnd(strip), end = contactsEnd(strip); at < end; at = next(at)) {
    const x = relative(motion, at, L.X);
    const y = relative(motion, at, L.Y);
    const vx = relative(motion, at, L.VX);
    const vy = relative(motion, at, L.VY);
    const radiusA = ofA(at, L.RADIUS);
    const radiusB = ofB(at, L.RADIUS);
    let touch = add(radiusA, radiusB);
    const invMassA = ofA(at, L.INV_MASS);
    const invMass = add(invMassA, ofB(at, L.INV_MASS));
    let restitution = most(ofA(at, L.RESTITUTION), ofB(at, L.RESTITUTION));
    if (hasLiquid) {
      const extra = cushion(at);
      touch = add(touch, extra);
      restitution = only(le(extra, zero), restitution);
    }

    const approach = neg(dot(x, y, vx, vy));
    const speed2 = dot(vx, vy, vx, vy);
    const outside = sub(dot(x, y, x, y), mul(touch, touch));
    const discriminant = most(sub(mul(approach, approach), mul(speed2, outside)), zero);
    const seconds = only(lt(zero, outside), within(step, safeDiv(sub(approach, root(discriminant)), speed2)));
    let towardX = add(x, mul(vx, seconds));
    let towardY = add(y, mul(vy, seconds));
    const coincide = lt(dot(towardX, towardY, towardX, towardY), all(TINY as f32));
    if (any(coincide)) {
      inventDirections(at);
      towardX = pick(coincide, field(at, L.NORMAL_X), towardX);
      towardY = pick(coincide, field(at, L.NORMAL_Y), towardY);
    }
    const length = root(dot(towardX, towardY, towardX, towardY));
    const nx = div(towardX, length);
    const ny = div(towardY, length);

    const impulse = hasImpulses ? field(at, L.IMPULSE) : zero;
    const felt = add(mul(impulse, compliance), mul(least(radiusA, radiusB), all(FELT_OVERLAP as f32)));
    const gap = sub(dot(x, y, nx, ny), touch);

    setField(at, L.NORMAL_X, nx);
    setField(at, L.NORMAL_Y, ny);
    setField(at, L.GAP, pick(lt(restitution, all(1)), most(gap, neg(felt)), gap));
    setField(at, L.MASS_RATIO, safeDiv(invMassA, invMass));
    setField(at, L.PAIR_RESTITUTION, restitution);
    setField(at, L.IMPULSE, impulse);
    setField(at, L.IMPACT_SPEED, zero);
  }
}

/** Bodies on one point part in a direction drawn from their indices. This leaves one in each normal, of any length. */
function inventDirections(at: usize): void {
  for (let lane = 0; lane < WIDTH; lane++) {
    const hash =
      ((whole(at, L.BODY_A + lane) >> 2) * 0x2c1b3c6d) ^ ((whole(at, L.BODY_B + lane) >> 2) * 0x297a2d39);
    setReal(at, L.NORMAL_X + lane, ((hash >> 20) | 1) as f32);
    setReal(at, L.NORMAL_Y + lane, (((hash << 12) >> 20) | 1) as f32);
  }
}

function within(step: Real, seconds: Real): Real {
  return least(most(seconds, all(0)), step);
}

/** How much further apart than their radii the two of a contact keep. It is 0 unless one is liquid. */
function cushion(at: usize): Real {
  const ofLiquidA = only(isLiquid(ofA(at, L.RESTITUTION)), ofA(at, L.RADIUS));
  const ofLiquidB = only(isLiquid(ofB(at, L.RESTITUTION)), ofB(at, L.RADIUS));
  return mul(add(ofLiquidA, ofLiquidB), all(CUSHION as f32));
}
