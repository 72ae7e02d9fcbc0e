/** `recall` and `hold` of src/physics/step/held.ts. A body's entries are two vectors, searched without a branch. */

import { BODY_A, BODY_B, FORMER, IMPULSE, MAX_OWNED } from '../src/physics/step/layout';
import * as at from './arrays';
import { body, GROUP_BYTES, setField } from './groups';
import { highs, lows, weaveHigh, weaveLow } from './lanes';

const ROW_BYTES = MAX_OWNED * 4;

/** A vector that holds a lane's impulse in one of its four places, and zeros elsewhere. */
function search(group: usize, lane: i32): v128 {
  const a = load<i32>(body(at.tags, group, BODY_A + lane), FORMER * 4);
  const b = load<i32>(body(at.tags, group, BODY_B + lane), FORMER * 4);
  const excess = (a - b) & ((b - a) >> 31);
  const row = (a - excess + 1) * ROW_BYTES;
  const partner = i32x4.splat(b + excess);
  return v128.or(
    v128.and(v128.load(at.heldImpulse + row), i32x4.eq(v128.load(at.heldPartner + row), partner)),
    v128.and(v128.load(at.heldImpulse + row, 16), i32x4.eq(v128.load(at.heldPartner + row, 16), partner)),
  );
}

function fold(a: v128, b: v128): v128 {
  return v128.or(weaveLow(a, b), weaveHigh(a, b));
}

export function recall(start: usize, end: usize): void {
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    const first = fold(search(group, 0), search(group, 1));
    const second = fold(search(group, 2), search(group, 3));
    setField(group, IMPULSE, v128.or(lows(first, second), highs(first, second)));
  }
}

/** An impulse of 0 is written too, but not counted, so the next one takes its place. */
function file(lane: usize): void {
  const owner = load<usize>(lane, BODY_A * 4);
  const impulse = load<u32>(lane, IMPULSE * 4);
  const count = load<u8>(at.heldCount + owner) as usize;
  const entry = (owner + 1) * ROW_BYTES + (count << 2);
  store<u32>(at.heldPartner + entry, load<u32>(lane, BODY_B * 4));
  store<u32>(at.heldImpulse + entry, impulse);
  store<u8>(at.heldCount + owner, count + ((impulse !== 0) as usize));
}

export function hold(start: usize, end: usize): void {
  for (let group = at.contacts + (start << 2); group < at.contacts + (end << 2); group += GROUP_BYTES) {
    file(group);
    file(group + 4);
    file(group + 8);
    file(group + 12);
  }
}
