/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight. Each body has
 * a row, where its contacts are filed under the other body's key or the surface's direction. The rows are in the solids'
 * order, so they are read in the last step's and written in this one's. An entry is numbered `row × ENTRIES + place`.
 * Loading and storing both leave each contact's entry in `cached.entry`, for friction to follow.
 */

import * as C from '../../src/physics/contacts/constants';
import { HANDLE_SHIFT, KEY, STRIP } from '../../src/physics/core/constants';
import { cache, cached, grid, sorted } from '../columns';
import { clear, clearLines, dummyHandle, floatAt, intAt, setInt, stripEnd } from '../core/access';
import { matchEight } from '../lanes/index';
import { groupAt, lanesIn, surfaceLanes } from './access';

const FULL = (1 << C.ENTRIES) - 1;

export function rowOf(solid: i32): usize {
  return cache.rows + solid * C.ENTRIES * 8;
}

/** The row that the body with a handle had as the step began. */
export function lastRow(handle: i32): i32 {
  return load<i32>(grid.from + (handle >> 2));
}

/**
 * Gives the contact of two handles, in a strip's `n`th lane, its last impulse. That is in the row of whichever
 * owned it then. Unloaded contacts are filed too, so the first look nearly always finds it.
 */
export function loadImpulse(contact: usize, n: i32, a: i32, b: i32): void {
  let row = lastRow(a);
  let found = matchEight(rowOf(row), sorted.tags + b + KEY * 4);
  if (found === 0) {
    row = lastRow(b);
    found = matchEight(rowOf(row), sorted.tags + a + KEY * 4);
    if (found === 0) {
      setInt(contact, C.IMPULSE, 0);
      return;
    }
  }
  const place = 31 - clz(found);
  setInt(contact, C.IMPULSE, intAt(rowOf(row), C.ENTRIES + place));
  setInt(cached.entry, n, row * C.ENTRIES + place);
}

/** Call before `storeImpulses`. `cached.filled` has a bit for each place in use. */
export function emptyCache(strip: i32): void {
  const bodies = stripEnd(strip) - strip * STRIP;
  clearLines(rowOf(strip * STRIP), bodies);
  clear(cached.filled, ((bodies + 15) >> 4) << 2);
}

/** Files a strip's contacts in their owners' rows. What doesn't fit only loses its warm start. */
export function storeImpulses(strip: i32): void {
  const lanes = lanesIn(strip);
  const surfaces = surfaceLanes(strip);
  const dummy = dummyHandle(strip);
  for (let n = 0, group = groupAt(strip, 0); n < lanes; n += 4, group += C.GROUP * 4) {
    // A group's owners differ, so all four are looked up before any is written.
    const first = load<u8>(filledOf(group)) as i32;
    const second = load<u8>(filledOf(group + 4)) as i32;
    const third = load<u8>(filledOf(group + 8)) as i32;
    const fourth = load<u8>(filledOf(group + 12)) as i32;
    file(group, n, first, n < surfaces, dummy);
    file(group + 4, n + 1, second, n < surfaces, dummy);
    file(group + 8, n + 2, third, n < surfaces, dummy);
    file(group + 12, n + 3, fourth, n < surfaces, dummy);
  }
}

function filledOf(contact: usize): usize {
  return cached.filled + ((intAt(contact, C.BODY_A) >> HANDLE_SHIFT) & (STRIP - 1));
}

function file(contact: usize, n: i32, places: i32, isSurface: bool, dummy: i32): void {
  const body = intAt(contact, C.BODY_A) >> HANDLE_SHIFT;
  if (intAt(contact, C.BODY_A) === dummy || places === FULL) {
    setInt(cached.entry, n, C.NO_ENTRY);
    return;
  }
  const key = isSurface ? directionKey(contact) : intAt(sorted.tags + intAt(contact, C.BODY_B), KEY);
  const impulse = intAt(contact, C.IMPULSE);
  const place = 31 - clz(~places & (places + 1));
  store<u8>(filledOf(contact), places | (places + 1));
  setInt(rowOf(body), place, key);
  setInt(rowOf(body), C.ENTRIES + place, impulse);
  setInt(cached.entry, n, body * C.ENTRIES + place);
}

function directionKey(contact: usize): i32 {
  const x = ((floatAt(contact, C.NORMAL_X) + 1) * (C.DIRECTION_SCALE as f32)) as i32;
  const y = ((floatAt(contact, C.NORMAL_Y) + 1) * (C.DIRECTION_SCALE as f32)) as i32;
  return i32.MIN_VALUE | (x << 15) | y;
}
