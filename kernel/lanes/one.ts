/** The lanes at width 1, which need no SIMD and so can be turned into JavaScript. four.ts explains each function. */

import { nearestCell, wrapped } from './cells';

export const WIDTH = 1;
export type Floats = f32;
export type Ints = i32;
export type Mask = i32;

export function splat(value: f32): Floats {
  return value;
}
export function read(at: usize): Floats {
  return load<f32>(at);
}
export function readSplat(at: usize): Floats {
  return load<f32>(at);
}
export function write(at: usize, value: Floats): void {
  store<f32>(at, value);
}
export function add(a: Floats, b: Floats): Floats {
  return a + b;
}
export function sub(a: Floats, b: Floats): Floats {
  return a - b;
}
export function mul(a: Floats, b: Floats): Floats {
  return a * b;
}
export function div(a: Floats, b: Floats): Floats {
  return a / b;
}
export function neg(a: Floats): Floats {
  return -a;
}
export function sqrt(a: Floats): Floats {
  return Mathf.sqrt(a);
}
export function min(a: Floats, b: Floats): Floats {
  return b < a ? b : a;
}
export function max(a: Floats, b: Floats): Floats {
  return a < b ? b : a;
}

export function lt(a: Floats, b: Floats): Mask {
  return (a < b) as i32;
}
export function le(a: Floats, b: Floats): Mask {
  return (a <= b) as i32;
}
export function eq(a: Floats, b: Floats): Mask {
  return (a === b) as i32;
}
export function ne(a: Floats, b: Floats): Mask {
  return (a !== b) as i32;
}
export function and<Value>(mask: Mask, value: Value): Value {
  return mask ? value : (0 as Value);
}
export function or(a: Mask, b: Mask): Mask {
  return a | b;
}
export function andNot(a: Mask, b: Mask): Mask {
  return a & ~b;
}
export function any(mask: Mask): bool {
  return mask !== 0;
}
export function idle(mask: Mask): bool {
  return mask === 0;
}
export function bits(mask: Mask): i32 {
  return mask;
}
export function fromBits(chosen: i32): Mask {
  return chosen & 1;
}
export function select<Value>(mask: Mask, yes: Value, no: Value): Value {
  return mask ? yes : no;
}
export function firstLanes(count: i32): Mask {
  return (count > 0) as i32;
}

export function areSet(bytes: usize): Mask {
  return (load<u8>(bytes) !== 0) as i32;
}

export function splatInt(value: i32): Ints {
  return value;
}
export function readInts(at: usize): Ints {
  return load<i32>(at);
}
export function writeInts(at: usize, value: Ints): void {
  store<i32>(at, value);
}
export function addInts(a: Ints, b: Ints): Ints {
  return a + b;
}
export function subInts(a: Ints, b: Ints): Ints {
  return a - b;
}
export function mulInts(a: Ints, b: Ints): Ints {
  return a * b;
}
export function minInts(a: Ints, b: Ints): Ints {
  return b < a ? b : a;
}
export function maxInts(a: Ints, b: Ints): Ints {
  return a < b ? b : a;
}
export function andInts(a: Ints, b: Ints): Ints {
  return a & b;
}
export function orInts(a: Ints, b: Ints): Ints {
  return a | b;
}
export function shiftRight(a: Ints, by: i32): Ints {
  return a >> by;
}
export function shiftLeft(a: Ints, by: i32): Ints {
  return a << by;
}
export function eqInts(a: Ints, b: Ints): Mask {
  return (a === b) as i32;
}
export function ltInts(a: Ints, b: Ints): Mask {
  return (a < b) as i32;
}

export function toFloats(value: Ints): Floats {
  return value as f32;
}

export function runningSum(value: Ints): Ints {
  return value;
}

export function splatLast(value: Ints): Ints {
  return value;
}

export function roundProduct(value: Floats, scale: Floats): Ints {
  return wrapped(nearestCell((value as f64) * (scale as f64)));
}

export function minLane(value: Floats): f32 {
  return value;
}

export function maxLane(value: Floats): f32 {
  return value;
}

export function writeChosen(to: usize, chosen: i32, value: Ints): usize {
  store<i32>(to, value);
  return to + (chosen << 2);
}

export function prepareLanes(): void {}

export function counting(first: i32, _stride: i32): Ints {
  return first;
}

export function nextLanes(lanes: usize, words: i32): usize {
  return (lanes & 12) === 12 ? lanes + (words - 3) * 4 : lanes + 4;
}

export function gather(records: usize, handles: usize, word: i32): Floats {
  return read(records + load<usize>(handles) + word * 4);
}

export function gatherInts(records: usize, handles: usize, word: i32): Ints {
  return readInts(records + load<usize>(handles) + word * 4);
}

export function across(records: usize, word: i32): Floats {
  return read(records + word * 4);
}

export function acrossInts(records: usize, word: i32): Ints {
  return readInts(records + word * 4);
}

export function writeAcross(
  records: usize,
  first: Floats,
  second: Floats,
  third: Floats,
  fourth: Floats,
): void {
  write(records, first);
  write(records + 4, second);
  write(records + 8, third);
  write(records + 12, fourth);
}

export function addAcross(records: usize, x: Floats, y: Floats): void {
  write(records, read(records) + x);
  write(records + 4, read(records + 4) + y);
}

export function gatherOne(records: usize, handles: usize, word: i32): Floats {
  return gather(records, handles, word);
}

export function relative(records: usize, handles: usize, word: i32): Floats {
  return gather(records, handles + 16, word) - gather(records, handles, word);
}

export function product(records: usize, handles: usize, word: i32): Floats {
  return gather(records, handles, word) * gather(records, handles + 16, word);
}

export function scatter(records: usize, handles: usize, x: Floats, y: Floats): void {
  addAcross(records + load<usize>(handles), x, y);
}

export function scatterOpposite(records: usize, handles: usize, x: Floats, y: Floats): void {
  scatter(records, handles, -x, -y);
}

export function scatterRecords(records: usize, handles: usize, x: Floats, y: Floats, z: Floats): void {
  const at = records + load<usize>(handles);
  scatter(records, handles, x, y);
  write(at + 8, read(at + 8) + z);
}

export function writeEach(records: usize, handles: usize, value: Floats): void {
  write(records + load<usize>(handles), value);
}

export function writePairs(addresses: usize, x: Floats, y: Floats): void {
  write(load<usize>(addresses), x);
  write(load<usize>(addresses) + 4, y);
}

export function copyEach(addresses: usize, records: usize, handles: usize): void {
  writeInts(load<usize>(addresses), gatherInts(records, handles, 0));
}

export function clearRecord(record: usize): void {
  writeAcross(record, 0, 0, 0, 0);
}

export function copyRecord(to: usize, from: usize): void {
  writeInts(to, readInts(from));
  writeInts(to + 4, readInts(from + 4));
  writeInts(to + 8, readInts(from + 8));
  writeInts(to + 12, readInts(from + 12));
}

export function copyHalfRecord(to: usize, from: usize): void {
  writeAcross(to, read(from), read(from + 4), 0, 0);
}

export function writeMoved(to: usize, motion: usize, solver: usize): void {
  const x = read(motion) + read(solver + 8);
  const y = read(motion + 4) + read(solver + 12);
  writeAcross(to, x + 0, y + 0, read(solver) + 0, read(solver + 4) + 0);
}

export function addScaled(to: usize, base: usize, change: usize, scale: f32): void {
  write(to, read(base) + read(change) * scale);
  write(to + 4, read(base + 4) + read(change + 4) * scale);
}

export function advance(record: usize, scale: f32): void {
  addScaled(record + 8, record + 8, record, scale);
}

export function matchEight(keys: usize, key: usize): i32 {
  let found = 0;
  for (let k = 0; k < 8; k++) found |= ((readInts(keys + (k << 2)) === readInts(key)) as i32) << k;
  return found;
}
