/**
 * The passes of src/physics/step/contact-passes.ts, a group of four lanes at a time. Where that code skips a lane,
 * this code gives it a change of zero.
 */

import * as L from '../src/physics/step/layout';
import * as T from '../src/physics/step/tuning';
import * as at from './arrays';
import { all, dot, evens, highs, lows, odds, weaveHigh, weaveLow } from './lanes';

const GROUP_BYTES = L.GROUP * 4;
/** Bytes at which the two halves of a record begin. */
const VELOCITY = 0;
const MOVED = 8;

function field(group: usize, word: i32): v128 {
  return v128.load(group + word * 4);
}

function setField(group: usize, word: i32, value: v128): void {
  v128.store(group + word * 4, value);
}

/** The address of a lane's body in an array of records. `word` is BODY_A or BODY_B, plus the lane. */
function body(records: usize, group: usize, word: i32): usize {
  return records + (load<usize>(group + word * 4) << 4);
}

/** A lane's record for B, less its record for A. */
function difference(records: usize, group: usize, lane: i32): v128 {
  return f32x4.sub(
    v128.load(body(records, group, L.BODY_B + lane)),
    v128.load(body(records, group, L.BODY_A + lane)),
  );
}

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

export function prepare(start: usize, end: usize): void {
  const zero = all(0);
  const tiny = all(T.TINY);
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    const d0 = difference(at.pose, group, 0);
    const d1 = difference(at.pose, group, 1);
    const d2 = difference(at.pose, group, 2);
    const d3 = difference(at.pose, group, 3);
    const x = lows(weaveLow(d0, d1), weaveLow(d2, d3));
    const y = highs(weaveLow(d0, d1), weaveLow(d2, d3));
    const vx = lows(weaveHigh(d0, d1), weaveHigh(d2, d3));
    const vy = highs(weaveHigh(d0, d1), weaveHigh(d2, d3));
    const touch = f32x4.add(matterOf(group, L.BODY_A, L.RADIUS), matterOf(group, L.BODY_B, L.RADIUS));

    const approach = f32x4.neg(dot(x, y, vx, vy));
    const speed2 = dot(vx, vy, vx, vy);
    const outside = f32x4.sub(dot(x, y, x, y), f32x4.mul(touch, touch));
    const root = f32x4.sqrt(
      f32x4.pmax(f32x4.sub(f32x4.mul(approach, approach), f32x4.mul(speed2, outside)), zero),
    );
    const when = f32x4.div(f32x4.sub(approach, root), f32x4.pmax(speed2, tiny));
    const seconds = v128.and(f32x4.pmin(f32x4.pmax(when, zero), all(T.STEP)), f32x4.gt(outside, zero));
    let towardX = f32x4.add(x, f32x4.mul(vx, seconds));
    let towardY = f32x4.add(y, f32x4.mul(vy, seconds));
    const together = f32x4.lt(dot(towardX, towardY, towardX, towardY), tiny);
    if (v128.any_true(together)) {
      const hash = v128.xor(
        i32x4.mul(i32x4.shl(field(group, L.BODY_A), 2), i32x4.splat(0x2c1b3c6d)),
        i32x4.mul(i32x4.shl(field(group, L.BODY_B), 2), i32x4.splat(0x297a2d39)),
      );
      towardX = v128.bitselect(oddTopBits(hash), towardX, together);
      towardY = v128.bitselect(oddTopBits(i32x4.shl(hash, 12)), towardY, together);
    }
    const length = f32x4.sqrt(dot(towardX, towardY, towardX, towardY));
    const nx = f32x4.div(towardX, length);
    const ny = f32x4.div(towardY, length);

    const lightness = matterOf(group, L.BODY_A, L.INVERSE_MASS);
    const total = f32x4.add(lightness, matterOf(group, L.BODY_B, L.INVERSE_MASS));
    const restitution = f32x4.pmax(
      matterOf(group, L.BODY_A, L.RESTITUTION),
      matterOf(group, L.BODY_B, L.RESTITUTION),
    );
    setField(group, L.NORMAL_X, nx);
    setField(group, L.NORMAL_Y, ny);
    setField(group, L.GAP, f32x4.sub(dot(x, y, nx, ny), touch));
    setField(group, L.SHARE, f32x4.div(lightness, f32x4.pmax(total, tiny)));
    setField(group, L.BOUNCE, restitution);
    setField(group, L.STRUCK, zero);
  }
}

/** One word of the matter records of a group's four bodies on one side. */
function matterOf(group: usize, side: i32, word: i32): v128 {
  const records = at.matter + word * 4;
  let words = v128.load32_zero(body(records, group, side));
  words = v128.load32_lane(body(records, group, side + 1), words, 1);
  words = v128.load32_lane(body(records, group, side + 2), words, 2);
  return v128.load32_lane(body(records, group, side + 3), words, 3);
}

function oddTopBits(hash: v128): v128 {
  return f32x4.convert_i32x4_s(v128.or(i32x4.shr_s(hash, 20), i32x4.splat(1)));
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
