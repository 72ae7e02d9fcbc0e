/** Finds records and strips in memory. Addresses are in bytes, and the constants give offsets in words. */

import * as L from '../../src/physics/core/constants';
import { capacity, sorted, strips, world } from '../columns';
import {
  add,
  andInts,
  clearRecord,
  div,
  eqInts,
  Floats,
  Ints,
  Mask,
  max,
  mul,
  read,
  splat,
  splatInt,
  sub,
  WIDTH,
  write,
  writeInts,
} from '../lanes/index';

export function intAt(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function setInt(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

export function floatAt(array: usize, index: i32): f32 {
  return load<f32>(array + (index << 2));
}

export function setFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + (index << 2), value);
}

export function minInt(a: i32, b: i32): i32 {
  return b < a ? b : a;
}

export function maxInt(a: i32, b: i32): i32 {
  return a < b ? b : a;
}

/** Writes 0 over a multiple of four words. */
export function clear(array: usize, words: i32): void {
  for (let at = array, end = array + (words << 2); at < end; at += WIDTH * 4) writeInts(at, splatInt(0));
}

/** Writes 0 over one or more cache lines. */
export function clearLines(array: usize, lines: i32): void {
  const end = array + (lines << 6);
  let at = array;
  do {
    clearRecord(at);
    clearRecord(at + 16);
    clearRecord(at + 32);
    clearRecord(at + 48);
    at += 64;
  } while (at < end);
}

/** A body's record in a column of four words. */
export function recordOf(column: usize, body: i32): usize {
  return column + (body << L.HANDLE_SHIFT);
}

export function flagsOf(body: i32): i32 {
  return intAt(recordOf(sorted.tags, body), L.FLAGS);
}

export function indexOf(body: i32): i32 {
  return intAt(recordOf(sorted.tags, body), L.BODY_INDEX);
}

export function setting(index: i32): f32 {
  return load<f64>(world.settings + (index << 3)) as f32;
}

export function uses(feature: i32): bool {
  return (intAt(world.features, 0) & feature) !== 0;
}

export function stripRecord(strip: i32): usize {
  return strips.record + strip * L.STRIP_RECORD * 4;
}

/** Counts a constraint that a strip had no room for. */
export function defer(strip: i32): void {
  setInt(stripRecord(strip), L.DEFERRED, intAt(stripRecord(strip), L.DEFERRED) + 1);
}

/** The sorted index past a strip's last body. */
export function stripEnd(strip: i32): i32 {
  return minInt((strip + 1) * L.STRIP, intAt(world.counts, L.SOLIDS) - intAt(world.inactive, 0));
}

export function stripHas(strip: i32, flags: i32): bool {
  return (intAt(stripRecord(strip), L.FLAGS_SEEN) & flags) !== 0;
}

export function noteFlags(strip: i32, flags: i32): void {
  setInt(stripRecord(strip), L.FLAGS_SEEN, intAt(stripRecord(strip), L.FLAGS_SEEN) | flags);
}

export function dummyHandle(strip: i32): i32 {
  return (capacity + (strip + 1) * L.DUMMY_SPACING) << L.HANDLE_SHIFT;
}

export function firstSurfaceHandle(strip: i32): i32 {
  return (
    dummyHandle((capacity + L.STRIP - 1) >> L.STRIP_BITS) + ((strip * L.SURFACES_PER_STRIP) << L.HANDLE_SHIFT)
  );
}

/** The `n`th lane of a run of groups of so many words. */
export function laneAt(first: usize, n: i32, words: i32): usize {
  return first + (n >> 2) * words * 4 + ((n & 3) << 2);
}

/** A field of the constraints at an address, a lane for each. */
export function field(at: usize, word: i32): Floats {
  return read(at + word * 4);
}

export function setField(at: usize, word: i32, value: Floats): void {
  write(at + word * 4, value);
}

export function hasFlag(flags: Ints, flag: i32): Mask {
  return eqInts(andInts(flags, splatInt(flag)), splatInt(flag));
}

export function safeDiv(dividend: Floats, divisor: Floats): Floats {
  return div(dividend, max(divisor, splat(L.TINY as f32)));
}

export function dot(ax: Floats, ay: Floats, bx: Floats, by: Floats): Floats {
  return add(mul(ax, bx), mul(ay, by));
}

/** Rounds a faint speed to 0, and -0 too, which is the one way in which the widths may differ. */
export function flushed(speed: f32): f32 {
  return speed + (L.FAINT as f32) - (L.FAINT as f32);
}

export function flushedLanes(speeds: Floats): Floats {
  return sub(add(speeds, splat(L.FAINT as f32)), splat(L.FAINT as f32));
}

/** The same for an impulse, by the speed that it gives. */
export function flushedImpulse(impulse: f32, invMass: f32): f32 {
  return flushed(impulse * invMass) === 0 ? 0 : impulse;
}
