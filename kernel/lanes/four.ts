/**
 * The lanes at width 4, in SIMD. A value holds one field of four contacts or bodies. one.ts has the same
 * functions at width 1, and each must round as its twin does.
 */

import { BODY_A, BODY_B, GROUP } from '../../src/physics/store/layout';

export const WIDTH = 4;
export type Real = v128;
export type Whole = v128;
export type Mask = v128;

export function all(value: f32): Real {
  return f32x4.splat(value);
}
export function read(at: usize): Real {
  return v128.load(at);
}
export function write(at: usize, value: Real): void {
  v128.store(at, value);
}
export function add(a: Real, b: Real): Real {
  return f32x4.add(a, b);
}
export function sub(a: Real, b: Real): Real {
  return f32x4.sub(a, b);
}
export function mul(a: Real, b: Real): Real {
  return f32x4.mul(a, b);
}
export function div(a: Real, b: Real): Real {
  return f32x4.div(a, b);
}
export function neg(a: Real): Real {
  return f32x4.neg(a);
}
export function root(a: Real): Real {
  return f32x4.sqrt(a);
}
export function least(a: Real, b: Real): Real {
  return f32x4.pmin(a, b);
}
export function most(a: Real, b: Real): Real {
  return f32x4.pmax(a, b);
}

export function lt(a: Real, b: Real): Mask {
  return f32x4.lt(a, b);
}
export function le(a: Real, b: Real): Mask {
  return f32x4.le(a, b);
}
export function eq(a: Real, b: Real): Mask {
  return f32x4.eq(a, b);
}
export function ne(a: Real, b: Real): Mask {
  return f32x4.ne(a, b);
}
export function and(a: Mask, b: Mask): Mask {
  return v128.and(a, b);
}
export function or(a: Mask, b: Mask): Mask {
  return v128.or(a, b);
}
export function andNot(a: Mask, b: Mask): Mask {
  return v128.andnot(a, b);
}
/** Not `v128.any_true`, which overwrites its operand in Safari before 17.2 on ARM. */
export function any(mask: Mask): bool {
  return bits(mask) !== 0;
}

/** True if no lane is set and testing that is cheaper than working on regardless, which at this width it isn't. */
export function idle(_mask: Mask): bool {
  return false;
}

/** A bit for each lane, the first lane lowest. */
export function bits(mask: Mask): i32 {
  return i32x4.bitmask(mask);
}
export function pick(mask: Mask, yes: Real, no: Real): Real {
  return v128.bitselect(yes, no, mask);
}

/** 0 in the lanes that aren't set. */
export function only(mask: Mask, value: Real): Real {
  return v128.and(value, mask);
}

/** The mask of the first `count` lanes. */
export function firstLanes(count: i32): Mask {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
}

export function allWhole(value: i32): Whole {
  return i32x4.splat(value);
}
export function readWhole(at: usize): Whole {
  return v128.load(at);
}
export function writeWhole(at: usize, value: Whole): void {
  v128.store(at, value);
}
export function andWhole(a: Whole, b: Whole): Whole {
  return v128.and(a, b);
}
export function orWhole(a: Whole, b: Whole): Whole {
  return v128.or(a, b);
}
export function shiftRight(a: Whole, by: i32): Whole {
  return i32x4.shr_s(a, by);
}
export function shiftLeft(a: Whole, by: i32): Whole {
  return i32x4.shl(a, by);
}
export function eqWhole(a: Whole, b: Whole): Mask {
  return i32x4.eq(a, b);
}
export function ltWhole(a: Whole, b: Whole): Mask {
  return i32x4.lt_s(a, b);
}

/** Writes the lanes that are set in `chosen` side by side, and returns where they end. It may write over all four places. */
export function writeChosen(to: usize, chosen: i32, values: Whole): usize {
  v128.store32_lane(to, values, 0);
  to += (chosen & 1) << 2;
  v128.store32_lane(to, values, 1);
  to += (chosen & 2) << 1;
  v128.store32_lane(to, values, 2);
  to += chosen & 4;
  v128.store32_lane(to, values, 3);
  return to + ((chosen & 8) >> 1);
}

/** `first` in the first lane, and `stride` more in each of the next. */
export function counting(first: i32, stride: i32): Whole {
  return i32x4.add(i32x4.splat(first), i32x4(0, stride, 2 * stride, 3 * stride));
}

/** The contacts after those at an address. */
export function next(contacts: usize): usize {
  return nextOf(contacts, GROUP);
}

/** As `next`, where a group has that many words. */
export function nextOf(lanes: usize, words: i32): usize {
  return lanes + words * 4;
}

/** A word of the records that the handles at an address name. The optimiser shares the loads among words. */
export function gather(records: usize, handles: usize, word: i32): Real {
  return transpose(
    record(records, handles, 0),
    record(records, handles, 1),
    record(records, handles, 2),
    record(records, handles, 3),
    word,
  );
}

export function gatherWhole(records: usize, handles: usize, word: i32): Whole {
  return gather(records, handles, word);
}

/** A word of the records that follow each other from an address. */
export function across(records: usize, word: i32): Real {
  return transpose(read(records), read(records + 16), read(records + 32), read(records + 48), word);
}

/** The reverse of `across`: writes each lane's four words to its record. */
export function writeAcross(records: usize, first: Real, second: Real, third: Real, fourth: Real): void {
  write(records, transpose(first, second, third, fourth, 0));
  write(records + 16, transpose(first, second, third, fourth, 1));
  write(records + 32, transpose(first, second, third, fourth, 2));
  write(records + 48, transpose(first, second, third, fourth, 3));
}

/** As `gather`, and quicker where the records' other words aren't wanted. */
export function gatherOne(records: usize, handles: usize, word: i32): Real {
  let words = v128.load32_zero(address(records, handles, 0) + word * 4);
  words = v128.load32_lane(address(records, handles, 1) + word * 4, words, 1);
  words = v128.load32_lane(address(records, handles, 2) + word * 4, words, 2);
  return v128.load32_lane(address(records, handles, 3) + word * 4, words, 3);
}

/** A word of body B's record less that of body A's, for the contacts at an address. */
export function relative(records: usize, contacts: usize, word: i32): Real {
  return transpose(
    difference(records, contacts, 0),
    difference(records, contacts, 1),
    difference(records, contacts, 2),
    difference(records, contacts, 3),
    word,
  );
}

/** Adds x and y to the first two words of the records that the handles name. No two may name a moving body twice. */
export function scatter(records: usize, handles: usize, x: Real, y: Real): void {
  changeTwo(address(records, handles, 0), address(records, handles, 1), weaveLow(x, y), false);
  changeTwo(address(records, handles, 2), address(records, handles, 3), weaveHigh(x, y), false);
}

/** As `scatter`, but subtracts. */
export function scatterOpposite(records: usize, handles: usize, x: Real, y: Real): void {
  changeTwo(address(records, handles, 0), address(records, handles, 1), weaveLow(x, y), true);
  changeTwo(address(records, handles, 2), address(records, handles, 3), weaveHigh(x, y), true);
}

/** As `scatter`, for the first word alone. */
export function scatterOne(records: usize, handles: usize, change: Real): void {
  const sum = add(gatherOne(records, handles, 0), change);
  v128.store32_lane(address(records, handles, 0), sum, 0);
  v128.store32_lane(address(records, handles, 1), sum, 1);
  v128.store32_lane(address(records, handles, 2), sum, 2);
  v128.store32_lane(address(records, handles, 3), sum, 3);
}

export function copyRecord(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
}

/** Writes `base + change × scale` to `to`. Each is the address of an x and a y. */
export function addScaled(to: usize, base: usize, change: usize, scale: f32): void {
  v128.store64_lane(to, add(v128.load64_zero(base), mul(v128.load64_zero(change), all(scale))), 0);
}

/** The value under `key` in a row of four or eight keys and as many values, or 0. Only one entry of that key may hold a value. */
export function lookUp(keys: usize, values: usize, key: i32, entries: i32): f32 {
  const first = only(i32x4.eq(readWhole(keys), allWhole(key)), read(values));
  const found =
    entries === 4 ? first : or(first, only(i32x4.eq(readWhole(keys + 16), allWhole(key)), read(values + 16)));
  const halves = or(found, highs(found, found));
  return f32x4.extract_lane(or(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0);
}

function address(records: usize, handles: usize, lane: i32): usize {
  return records + load<usize>(handles + lane * 4);
}

function record(records: usize, handles: usize, lane: i32): v128 {
  return v128.load(address(records, handles, lane));
}

function difference(records: usize, contacts: usize, lane: i32): v128 {
  return sub(record(records, contacts, BODY_B + lane), record(records, contacts, BODY_A + lane));
}

function transpose(a: v128, b: v128, c: v128, d: v128, word: i32): v128 {
  const first = word < 2 ? weaveLow(a, b) : weaveHigh(a, b);
  const second = word < 2 ? weaveLow(c, d) : weaveHigh(c, d);
  return (word & 1) === 0 ? lows(first, second) : highs(first, second);
}

function changeTwo(first: usize, second: usize, change: v128, subtracts: bool): void {
  const before = v128.load64_lane(second, v128.load64_zero(first), 1);
  const sum = subtracts ? sub(before, change) : add(before, change);
  v128.store64_lane(first, sum, 0);
  v128.store64_lane(second, sum, 1);
}

/** [a0, b0, a1, b1] */
function weaveLow(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 4, 1, 5);
}

/** [a2, b2, a3, b3] */
function weaveHigh(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

/** [a0, a1, b0, b1] */
function lows(a: v128, b: v128): v128 {
  return v128.shuffle<u64>(a, b, 0, 2);
}

/** [a2, a3, b2, b3] */
function highs(a: v128, b: v128): v128 {
  return v128.shuffle<u64>(a, b, 1, 3);
}
