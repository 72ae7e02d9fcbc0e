/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight. Each body has
 * a row, where its contacts are filed under the other body's key or the surface's direction. The rows are in the solids'
 * order, so they are read in the last step's and written in this one's. An entry is numbered `row × ENTRIES + place`.
 * Loading and storing both leave each contact's entry in `cached.entry`, for friction to follow.
 */

import * as C from '../../src/physics/contacts/constants';
import { HANDLE_SHIFT, KEY, STRIP } from '../../src/physics/core/constants';
import { cache, cached, grid, held, local, runs, sorted } from '../columns';
import { clearLines, dummyHandle, field, floatAt, intAt, setInt, stripEnd } from '../core/access';
import {
  addInts,
  clearRecord,
  copyEach,
  eqInts,
  matchEight,
  readInts,
  select,
  shiftLeft,
  shiftRight,
  splatInt,
  WIDTH,
  writeEach,
  writeInts,
} from '../lanes/index';
import { contactsEnd, groupAt, groupOf, nextContacts, runEnd, surfaceLanes } from './access';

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
  let traded = 0;
  if (found === 0) {
    traded = C.TRADED;
    row = lastRow(b);
    found = matchEight(rowOf(row), sorted.tags + a + KEY * 4);
  }
  const place = 31 - clz(found);
  setInt(contact, C.IMPULSE, intAt(rowOf(row), C.ENTRIES + place) & ~(place >> 31));
  setInt(cached.entry, n, (row * C.ENTRIES + place) | traded);
}

export function emptyCache(strip: i32): void {
  clearLines(rowOf(strip * STRIP), stripEnd(strip) - strip * STRIP);
}

/**
 * Files a strip's contacts in their owners' rows. What doesn't fit only loses its warm start. No body has a colour twice,
 * so in empty rows the first colours are their own places, and only the others have to look for one.
 */
export function storeImpulses(strip: i32, areRowsEmpty: bool): void {
  const placed = areRowsEmpty ? C.ENTRIES : 0;
  const end = contactsEnd(strip);
  for (let first = groupAt(strip, 0); first < end; first = runEnd(first))
    if (colourOf(first) < placed) fileByColour(strip, first);
  clearRecord(local.temporary);
  for (let first = groupAt(strip, 0); first < end; first = runEnd(first)) {
    if (colourOf(first) < placed) continue;
    for (let at = first, last = runEnd(first), n = laneOf(strip, first); at < last; at += C.GROUP * 4)
      for (let lane = 0; lane < 4; lane++) file(strip, at + lane * 4, n++, local.temporary);
  }
}

function colourOf(run: usize): i32 {
  return load<u8>(runs.colour + groupOf(run)) as i32;
}

function laneOf(strip: i32, group: usize): i32 {
  return (groupOf(group) - strip * C.GROUPS_PER_STRIP) << 2;
}

function fileByColour(strip: i32, at: usize): void {
  const last = runEnd(at);
  const tags = sorted.tags + KEY * 4;
  const addresses = local.temporary;
  const dummy = splatInt(dummyHandle(strip));
  const place = splatInt(colourOf(at));
  const inFirstRow = splatInt((cache.rows as i32) + colourOf(at) * 4);
  const discard = splatInt(held.single as i32);
  let entries = cached.entry + (laneOf(strip, at) << 2);
  do {
    const owner = readInts(at + C.BODY_A * 4);
    const isDummy = eqInts(owner, dummy);
    // A handle is 16 bytes a body, and a row has 8 entries in 64.
    writeInts(addresses, select(isDummy, discard, addInts(inFirstRow, shiftLeft(owner, 2))));
    writeInts(entries, select(isDummy, splatInt(C.NO_ENTRY), addInts(shiftRight(owner, 1), place)));
    copyEach(addresses, tags, at + C.BODY_B * 4);
    writeEach(C.ENTRIES * 4, addresses, field(at, C.IMPULSE));
    entries += WIDTH * 4;
    at = nextContacts(at);
  } while (at < last);
}

/** `zero` is the address of the key that an empty place has. */
function file(strip: i32, contact: usize, n: i32, zero: usize): void {
  const body = intAt(contact, C.BODY_A) >> HANDLE_SHIFT;
  const free = intAt(contact, C.BODY_A) === dummyHandle(strip) ? 0 : matchEight(rowOf(body), zero);
  if (free === 0) {
    setInt(cached.entry, n, C.NO_ENTRY);
    return;
  }
  const isSurface = n < surfaceLanes(strip);
  const key = isSurface ? directionKey(contact) : intAt(sorted.tags + intAt(contact, C.BODY_B), KEY);
  const place = 31 - clz(free & -free);
  setInt(rowOf(body), place, key);
  setInt(rowOf(body), C.ENTRIES + place, intAt(contact, C.IMPULSE));
  setInt(cached.entry, n, body * C.ENTRIES + place);
}

function directionKey(contact: usize): i32 {
  const x = ((floatAt(contact, C.NORMAL_X) + 1) * (C.DIRECTION_SCALE as f32)) as i32;
  const y = ((floatAt(contact, C.NORMAL_Y) + 1) * (C.DIRECTION_SCALE as f32)) as i32;
  return i32.MIN_VALUE | (x << 15) | y;
}
