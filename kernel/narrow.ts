/** The passes of src/physics/step/narrow-passes.ts, four pairs at a time. */

import { STRIP, STRIP_BITS } from '../src/physics/grid/packing';
import * as L from '../src/physics/step/layout';
import * as T from '../src/physics/step/tuning';
import * as at from './arrays';
import { body, difference, field, GROUP_BYTES, setField } from './groups';
import { all, dot, highs, lows, weaveHigh, weaveLow } from './lanes';

/** Where the records of the two bodies of the packed pair at an address begin. */
function ownerOf(pair: usize, first: usize): usize {
  return (first | (load<usize>(pair) & (STRIP - 1))) << 4;
}

function partnerOf(pair: usize): usize {
  return (load<usize>(pair) >> STRIP_BITS) << 4;
}

function apart(pair: usize, first: usize): v128 {
  return f32x4.sub(v128.load(at.pose + partnerOf(pair)), v128.load(at.pose + ownerOf(pair, first)));
}

function radii(pair: usize, first: usize): f32 {
  return (
    load<f32>(at.matter + ownerOf(pair, first), L.RADIUS * 4) +
    load<f32>(at.matter + partnerOf(pair), L.RADIUS * 4)
  );
}

export function sift(start: usize, end: usize, first: usize): usize {
  const last = at.contacts + (end << 2);
  // The last four may run past the end, where they must find real indices.
  v128.store(last, i32x4.splat(0));
  let kept = at.contacts + (start << 2);
  for (let pair = kept; pair < last; pair += 16) {
    const d0 = apart(pair, first);
    const d1 = apart(pair + 4, first);
    const d2 = apart(pair + 8, first);
    const d3 = apart(pair + 12, first);
    const x = lows(weaveLow(d0, d1), weaveLow(d2, d3));
    const y = highs(weaveLow(d0, d1), weaveLow(d2, d3));
    const vx = lows(weaveHigh(d0, d1), weaveHigh(d2, d3));
    const vy = highs(weaveHigh(d0, d1), weaveHigh(d2, d3));
    const touch = f32x4(
      radii(pair, first),
      radii(pair + 4, first),
      radii(pair + 8, first),
      radii(pair + 12, first),
    );

    const when = f32x4.div(f32x4.neg(dot(x, y, vx, vy)), f32x4.pmax(dot(vx, vy, vx, vy), all(T.TINY)));
    const seconds = f32x4.pmin(f32x4.pmax(when, all(0)), all(T.STEP));
    const closestX = f32x4.add(x, f32x4.mul(vx, seconds));
    const closestY = f32x4.add(y, f32x4.mul(vy, seconds));
    const near = f32x4.mul(touch, all(1 + T.NEAR_MISS));
    const close = i32x4.bitmask(f32x4.le(dot(closestX, closestY, closestX, closestY), f32x4.mul(near, near)));
    const real = (1 << (min<usize>(4, (last - pair) >> 2) as i32)) - 1;
    for (let lane = 0; lane < 4; lane++) {
      store<u32>(kept, load<u32>(pair + (lane << 2)));
      kept += (((close & real) >> lane) & 1) << 2;
    }
  }
  return (kept - at.contacts) >> 2;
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
    setField(group, L.IMPULSE, zero);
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
