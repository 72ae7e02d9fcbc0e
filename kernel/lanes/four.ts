/**
 * The lanes at width 4, in SIMD. A value holds one field of four contacts or bodies. one.ts has the same
 * functions at width 1, and each must round as its twin does.
 */

import { MAX_CELL, ROUNDER } from '../../src/physics/core/constants';
import { lanes } from '../columns';

export const WIDTH = 4;
export type Floats = v128;
export type Ints = v128;
export type Mask = v128;

export function splat(value: f32): Floats {
  return f32x4.splat(value);
}
export function read(at: usize): Floats {
  return v128.load(at);
}
/** The float at an address, in every lane. */
export function readSplat(at: usize): Floats {
  return v128.load32_splat(at);
}
export function write(at: usize, value: Floats): void {
  v128.store(at, value);
}
export function add(a: Floats, b: Floats): Floats {
  return f32x4.add(a, b);
}
export function sub(a: Floats, b: Floats): Floats {
  return f32x4.sub(a, b);
}
export function mul(a: Floats, b: Floats): Floats {
  return f32x4.mul(a, b);
}
export function div(a: Floats, b: Floats): Floats {
  return f32x4.div(a, b);
}
export function neg(a: Floats): Floats {
  return f32x4.neg(a);
}
export function sqrt(a: Floats): Floats {
  return f32x4.sqrt(a);
}
export function min(a: Floats, b: Floats): Floats {
  return f32x4.pmin(a, b);
}
export function max(a: Floats, b: Floats): Floats {
  return f32x4.pmax(a, b);
}

export function lt(a: Floats, b: Floats): Mask {
  return f32x4.lt(a, b);
}
export function le(a: Floats, b: Floats): Mask {
  return f32x4.le(a, b);
}
export function eq(a: Floats, b: Floats): Mask {
  return f32x4.eq(a, b);
}
export function ne(a: Floats, b: Floats): Mask {
  return f32x4.ne(a, b);
}
/** A mask or a value, with 0 in the lanes that aren't set. */
export function and(mask: Mask, value: v128): v128 {
  return v128.and(value, mask);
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
/** The reverse of `bits`. Higher bits are ignored. */
export function fromBits(chosen: i32): Mask {
  return ltInts(splatInt(0), andInts(splatInt(chosen), i32x4(1, 2, 4, 8)));
}
export function select(mask: Mask, yes: v128, no: v128): v128 {
  return v128.bitselect(yes, no, mask);
}

/** The mask of the first `count` lanes. */
export function firstLanes(count: i32): Mask {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(count));
}

/** The lanes whose bytes, from an address on, aren't 0. */
export function areSet(bytes: usize): Mask {
  return ltInts(splatInt(0), i32x4.extend_low_i16x8_u(v128.load8x8_u(bytes)));
}

export function splatInt(value: i32): Ints {
  return i32x4.splat(value);
}
export function readInts(at: usize): Ints {
  return v128.load(at);
}
export function writeInts(at: usize, value: Ints): void {
  v128.store(at, value);
}
export function addInts(a: Ints, b: Ints): Ints {
  return i32x4.add(a, b);
}
export function subInts(a: Ints, b: Ints): Ints {
  return i32x4.sub(a, b);
}
export function mulInts(a: Ints, b: Ints): Ints {
  return i32x4.mul(a, b);
}
export function minInts(a: Ints, b: Ints): Ints {
  return i32x4.min_s(a, b);
}
export function maxInts(a: Ints, b: Ints): Ints {
  return i32x4.max_s(a, b);
}
export function andInts(a: Ints, b: Ints): Ints {
  return v128.and(a, b);
}
export function orInts(a: Ints, b: Ints): Ints {
  return v128.or(a, b);
}
export function shiftRight(a: Ints, by: i32): Ints {
  return i32x4.shr_s(a, by);
}
export function shiftLeft(a: Ints, by: i32): Ints {
  return i32x4.shl(a, by);
}
export function eqInts(a: Ints, b: Ints): Mask {
  return i32x4.eq(a, b);
}
export function ltInts(a: Ints, b: Ints): Mask {
  return i32x4.lt_s(a, b);
}

export function toFloats(values: Ints): Floats {
  return f32x4.convert_i32x4_s(values);
}

/** Each lane's sum with the lanes before it. */
export function runningSum(values: Ints): Ints {
  const pairs = addInts(values, v128.shuffle<i32>(splatInt(0), values, 3, 4, 5, 6));
  return addInts(pairs, v128.shuffle<i32>(splatInt(0), pairs, 2, 3, 4, 5));
}

export function splatLast(values: Ints): Ints {
  return v128.shuffle<i32>(values, values, 3, 3, 3, 3);
}

/** The low 32 bits of the integer nearest `value × scale`. In doubles the product is exact, however large. */
export function roundProduct(value: Floats, scale: Floats): Ints {
  const low = roundLowTwo(value, scale);
  return v128.shuffle<i32>(low, roundLowTwo(highs(value, value), highs(scale, scale)), 0, 2, 4, 6);
}

function roundLowTwo(value: Floats, scale: Floats): v128 {
  const product = f64x2.mul(f64x2.promote_low_f32x4(value), f64x2.promote_low_f32x4(scale));
  const clamped = f64x2.pmin(f64x2.pmax(product, f64x2.splat(-MAX_CELL)), f64x2.splat(MAX_CELL));
  return f64x2.add(clamped, f64x2.splat(ROUNDER));
}

/** The least and the greatest of the lanes. */
export function minLane(values: Floats): f32 {
  const two = min(values, highs(values, values));
  return f32x4.extract_lane(min(two, v128.shuffle<f32>(two, two, 1, 1, 1, 1)), 0);
}

export function maxLane(values: Floats): f32 {
  const two = max(values, highs(values, values));
  return f32x4.extract_lane(max(two, v128.shuffle<f32>(two, two, 1, 1, 1, 1)), 0);
}

/** Writes the lanes that are set in `chosen` side by side, and returns where they end. It may write over all four places. */
export function writeChosen(to: usize, chosen: i32, values: Ints): usize {
  v128.store(to, v128.swizzle(values, v128.load(lanes.swizzles + (chosen << 4))));
  return to + (popcnt(chosen) << 2);
}

/** Call once, before any pass. It works out which bytes `writeChosen` takes for each choice of lanes. */
export function prepareLanes(): void {
  for (let chosen = 0; chosen < 16; chosen++) {
    let to = lanes.swizzles + (chosen << 4);
    for (let byte = 0; byte < 16; byte++) if ((chosen >> (byte >> 2)) & 1) store<u8>(to++, byte);
  }
}

/** `first` in the first lane, and `stride` more in each of the next. */
export function counting(first: i32, stride: i32): Ints {
  return i32x4.add(i32x4.splat(first), i32x4(0, stride, 2 * stride, 3 * stride));
}

/** The lanes after those at an address, in a run of groups of so many words. */
export function nextLanes(at: usize, words: i32): usize {
  return at + words * 4;
}

/** A word of the records that the handles at an address name. The optimiser shares the loads among words. */
export function gather(records: usize, handles: usize, word: i32): Floats {
  return transpose(
    record(records, handles, 0),
    record(records, handles, 1),
    record(records, handles, 2),
    record(records, handles, 3),
    word,
  );
}

export function gatherInts(records: usize, handles: usize, word: i32): Ints {
  return gather(records, handles, word);
}

/** A word of the records that follow each other from an address. */
export function across(records: usize, word: i32): Floats {
  return transpose(read(records), read(records + 16), read(records + 32), read(records + 48), word);
}

export function acrossInts(records: usize, word: i32): Ints {
  return across(records, word);
}

/** The reverse of `across`: writes each lane's four words to its record. */
export function writeAcross(
  records: usize,
  first: Floats,
  second: Floats,
  third: Floats,
  fourth: Floats,
): void {
  write(records, transpose(first, second, third, fourth, 0));
  write(records + 16, transpose(first, second, third, fourth, 1));
  write(records + 32, transpose(first, second, third, fourth, 2));
  write(records + 48, transpose(first, second, third, fourth, 3));
}

/** Adds x and y to the first two words of the records that follow each other from an address. */
export function addAcross(records: usize, x: Floats, y: Floats): void {
  changeTwo(records, records + 16, weaveLow(x, y), false);
  changeTwo(records + 32, records + 48, weaveHigh(x, y), false);
}

/** As `gather`, and quicker where the records' other words aren't wanted. */
export function gatherOne(records: usize, handles: usize, word: i32): Floats {
  let words = v128.load32_zero(address(records, handles, 0) + word * 4);
  words = v128.load32_lane(address(records, handles, 1) + word * 4, words, 1);
  words = v128.load32_lane(address(records, handles, 2) + word * 4, words, 2);
  return v128.load32_lane(address(records, handles, 3) + word * 4, words, 3);
}

/** A word of body B's record less that of body A's. The address has four handles of A, and then four of B. */
export function relative(records: usize, handles: usize, word: i32): Floats {
  return transpose(
    difference(records, handles, 0),
    difference(records, handles, 1),
    difference(records, handles, 2),
    difference(records, handles, 3),
    word,
  );
}

/** The same for the product of the two records' words. */
export function product(records: usize, handles: usize, word: i32): Floats {
  return transpose(
    mul(record(records, handles, 0), record(records, handles, 4)),
    mul(record(records, handles, 1), record(records, handles, 5)),
    mul(record(records, handles, 2), record(records, handles, 6)),
    mul(record(records, handles, 3), record(records, handles, 7)),
    word,
  );
}

/** Adds x and y to the first two words of the records that the handles name. No two may name a moving body twice. */
export function scatter(records: usize, handles: usize, x: Floats, y: Floats): void {
  changeTwo(address(records, handles, 0), address(records, handles, 1), weaveLow(x, y), false);
  changeTwo(address(records, handles, 2), address(records, handles, 3), weaveHigh(x, y), false);
}

/** As `scatter`, but subtracts. */
export function scatterOpposite(records: usize, handles: usize, x: Floats, y: Floats): void {
  changeTwo(address(records, handles, 0), address(records, handles, 1), weaveLow(x, y), true);
  changeTwo(address(records, handles, 2), address(records, handles, 3), weaveHigh(x, y), true);
}

/** As `scatter`, for the first three words. */
export function scatterRecords(records: usize, handles: usize, x: Floats, y: Floats, z: Floats): void {
  const zero = splat(0);
  addToRecord(address(records, handles, 0), transpose(x, y, z, zero, 0));
  addToRecord(address(records, handles, 1), transpose(x, y, z, zero, 1));
  addToRecord(address(records, handles, 2), transpose(x, y, z, zero, 2));
  addToRecord(address(records, handles, 3), transpose(x, y, z, zero, 3));
}

/** Writes each lane's value to the first word of the record that its handle names. */
export function writeEach(records: usize, handles: usize, values: Floats): void {
  v128.store32_lane(address(records, handles, 0), values, 0);
  v128.store32_lane(address(records, handles, 1), values, 1);
  v128.store32_lane(address(records, handles, 2), values, 2);
  v128.store32_lane(address(records, handles, 3), values, 3);
}

/** Writes each lane's x and y to its address. */
export function writePairs(addresses: usize, x: Floats, y: Floats): void {
  v128.store64_lane(load<usize>(addresses), weaveLow(x, y), 0);
  v128.store64_lane(load<usize>(addresses + 4), weaveLow(x, y), 1);
  v128.store64_lane(load<usize>(addresses + 8), weaveHigh(x, y), 0);
  v128.store64_lane(load<usize>(addresses + 12), weaveHigh(x, y), 1);
}

/** Copies the first word of each record that the handles name to the lane's address. */
export function copyEach(addresses: usize, records: usize, handles: usize): void {
  store<i32>(load<usize>(addresses), load<i32>(address(records, handles, 0)));
  store<i32>(load<usize>(addresses + 4), load<i32>(address(records, handles, 1)));
  store<i32>(load<usize>(addresses + 8), load<i32>(address(records, handles, 2)));
  store<i32>(load<usize>(addresses + 12), load<i32>(address(records, handles, 3)));
}

export function clearRecord(record: usize): void {
  v128.store(record, splatInt(0));
}

export function copyRecord(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
}

/** Copies two words to a record, and writes 0 to its other two. */
export function copyHalfRecord(to: usize, from: usize): void {
  v128.store(to, v128.load64_zero(from));
}

/** Writes the motion that a solver record leads to. Adding 0 turns -0 into 0, the one way in which widths may differ. */
export function writeMoved(to: usize, motion: usize, solver: usize): void {
  const state = v128.load(solver);
  v128.store(to, add(add(v128.load64_zero(motion), v128.shuffle<u64>(state, state, 1, 0)), splat(0)));
}

/** Writes `base + change × scale` to `to`. Each is the address of an x and a y. */
export function addScaled(to: usize, base: usize, change: usize, scale: f32): void {
  v128.store64_lane(to, add(v128.load64_zero(base), mul(v128.load64_zero(change), splat(scale))), 0);
}

/** Adds a record's first two words, times `scale`, to its last two. */
export function advance(record: usize, scale: f32): void {
  const words = v128.load(record);
  v128.store(record, add(words, mul(lows(splat(0), words), splat(scale))));
}

/** A bit for each of the eight integers at an address that equals the one at another. */
export function matchEight(keys: usize, key: usize): i32 {
  const wanted = v128.load32_splat(key);
  return i16x8.bitmask(
    i16x8.narrow_i32x4_s(eqInts(readInts(keys), wanted), eqInts(readInts(keys + 16), wanted)),
  );
}

function address(records: usize, handles: usize, lane: i32): usize {
  return records + load<usize>(handles + lane * 4);
}

function record(records: usize, handles: usize, lane: i32): v128 {
  return v128.load(address(records, handles, lane));
}

function difference(records: usize, handles: usize, lane: i32): v128 {
  return sub(record(records, handles, 4 + lane), record(records, handles, lane));
}

function transpose(a: v128, b: v128, c: v128, d: v128, word: i32): v128 {
  const first = word < 2 ? weaveLow(a, b) : weaveHigh(a, b);
  const second = word < 2 ? weaveLow(c, d) : weaveHigh(c, d);
  return (word & 1) === 0 ? lows(first, second) : highs(first, second);
}

function addToRecord(at: usize, change: v128): void {
  write(at, add(read(at), change));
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
