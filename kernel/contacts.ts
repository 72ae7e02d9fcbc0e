/**
 * The passes of src/physics/step/contact-passes.ts, a group of four lanes at a time. Where that code skips a lane,
 * this code gives it a change of zero.
 */

import * as L from '../src/physics/step/layout';
import * as T from '../src/physics/step/tuning';
import * as at from './arrays';
import { body, difference, field, GROUP_BYTES, setField } from './groups';
import { all, dot, evens, highs, lows, odds, weaveHigh, weaveLow } from './lanes';

/** Bytes at which the two halves of a record begin. */
const VELOCITY = 0;
const MOVED = 8;

/** The normals' dot products with four vectors, given as [x0, y0, x1, y1] and [x2, y2, x3, y3]. */
function alongNormal(group: usize, first: v128, second: v128): v128 {
  return dot(evens(first, second), odds(first, second), field(group, L.NORMAL_X), field(group, L.NORMAL_Y));
}

/** Adds [x0, y0, x1, y1] to two bodies' halves of a record. */
function addToPair(first: usize, second: usize, change: v128): void {
  const sum = f32x4.add(v128.load64_lane(second, v128.load64_zero(first), 1), change);
  v128.store64_lane(first, sum, 0);
  v128.store64_lane(second, sum, 1);
}

function addToSide(records: usize, group: usize, side: i32, amount: v128): void {
  const x = f32x4.mul(amount, field(group, L.NORMAL_X));
  const y = f32x4.mul(amount, field(group, L.NORMAL_Y));
  addToPair(body(records, group, side), body(records, group, side + 1), weaveLow(x, y));
  addToPair(body(records, group, side + 2), body(records, group, side + 3), weaveHigh(x, y));
}

function part(records: usize, group: usize, amount: v128): void {
  const forA = f32x4.mul(amount, field(group, L.SHARE));
  addToSide(records, group, L.BODY_A, f32x4.neg(forA));
  addToSide(records, group, L.BODY_B, f32x4.sub(amount, forA));
}

export function bounce(start: usize, end: usize): void {
  const motion = at.motion;
  const zero = all(0);
  const one = all(1);
  const restingSpeed = v128.load32_splat(at.settings, L.RESTING_SPEED * 4);
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    const restitution = field(group, L.BOUNCE);
    const open = v128.and(f32x4.eq(field(group, L.IMPULSE), zero), f32x4.gt(restitution, zero));
    if (!v128.any_true(open)) continue;
    const d0 = difference(motion, group, 0);
    const d1 = difference(motion, group, 1);
    const d2 = difference(motion, group, 2);
    const d3 = difference(motion, group, 3);
    const closing = f32x4.neg(alongNormal(group, lows(d0, d1), lows(d2, d3)));
    const gap = f32x4.add(field(group, L.GAP), alongNormal(group, highs(d0, d1), highs(d2, d3)));
    const elastic = f32x4.eq(restitution, one);
    const fast = f32x4.gt(closing, v128.andnot(restingSpeed, elastic));
    const strikes = v128.and(v128.and(open, fast), f32x4.lt(gap, f32x4.mul(closing, all(T.SUBSTEP))));
    const overlaps = f32x4.lt(gap, zero);
    const shifts = v128.bitselect(v128.and(open, elastic), strikes, overlaps);
    if (!v128.any_true(v128.or(strikes, shifts))) continue;

    const rebound = f32x4.add(one, restitution);
    part(motion + VELOCITY, group, v128.and(f32x4.mul(rebound, closing), strikes));
    setField(group, L.STRUCK, v128.bitselect(closing, field(group, L.STRUCK), strikes));
    const shift = f32x4.mul(f32x4.neg(gap), v128.bitselect(all(T.ELASTIC_PUSH), rebound, overlaps));
    part(motion + MOVED, group, v128.and(shift, shifts));
  }
}

export function warmStart(start: usize, end: usize): void {
  const motion = at.motion;
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    part(motion, group, field(group, L.IMPULSE));
  }
}

export function solve(start: usize, end: usize): void {
  correct(start, end, true);
}

export function relax(start: usize, end: usize): void {
  correct(start, end, false);
}

function correct(start: usize, end: usize, pushes: bool): void {
  const motion = at.motion;
  const zero = all(0);
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    const held = field(group, L.IMPULSE);
    const d0 = difference(motion, group, 0);
    const d1 = difference(motion, group, 1);
    const d2 = difference(motion, group, 2);
    const d3 = difference(motion, group, 3);
    const speed = alongNormal(group, lows(d0, d1), lows(d2, d3));
    const gap = f32x4.add(field(group, L.GAP), alongNormal(group, highs(d0, d1), highs(d2, d3)));
    let active = f32x4.ne(held, zero);
    let touching = speed;
    if (pushes) {
      active = v128.or(active, f32x4.ne(field(group, L.BOUNCE), all(1)));
      const error = f32x4.add(speed, f32x4.mul(gap, all(T.PUSH_RATE)));
      touching = f32x4.add(f32x4.mul(error, all(T.MASS_SCALE)), f32x4.mul(held, all(T.IMPULSE_SCALE)));
    }
    const apart = f32x4.add(speed, f32x4.mul(gap, all(1 / T.SUBSTEP)));
    const excess = v128.bitselect(apart, touching, f32x4.gt(gap, zero));
    const impulse = v128.and(f32x4.sub(held, excess), v128.and(active, f32x4.lt(excess, held)));
    setField(group, L.IMPULSE, impulse);
    part(motion, group, f32x4.sub(impulse, held));
  }
}
