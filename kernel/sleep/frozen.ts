/**
 * Two sides of which neither moves make no contact, and the cache would forget their impulse. These passes carry such
 * entries over to the bodies' new rows. So a body deep in a heap wakes already bearing its load, and doesn't give way
 * and wake the rest.
 */

import { ENTRIES } from '../../src/physics/contacts/constants';
import { ASLEEP, DYNAMIC, HANDLE_SHIFT, STRIP } from '../../src/physics/core/constants';
import { ROTATION } from '../../src/physics/friction/constants';
import { bodies, cache, cached, frictionCache, frozen, ids, world } from '../columns';
import { lastRow, rowOf } from '../contacts/cache';
import { flagsOf, floatAt, intAt, recordOf, setInt, stripEnd, uses } from '../core/access';
import { copyRecord } from '../lanes/index';

/** Call before any row is written. */
export function setRowsAside(strip: i32): void {
  const isRough = uses(ROTATION);
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    if ((flagsOf(body) & DYNAMIC) !== 0) continue;
    const row = lastRow(body << HANDLE_SHIFT);
    copyRow(frozen.rows, body, cache.rows, row);
    if (isRough) copyRow(frozen.friction, body, frictionCache.rows, row);
  }
}

/** Call once a strip's rows are empty. */
export function keepFrozen(strip: i32): void {
  const isRough = uses(ROTATION);
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    if ((flagsOf(body) & DYNAMIC) !== 0) continue;
    const before = frozen.rows + body * ENTRIES * 8;
    let places = 0;
    for (let place = 0; place < ENTRIES; place++) {
      const key = intAt(before, place);
      if (floatAt(before, ENTRIES + place) === 0 || (key > 0 && isAwakeOrGone(key))) continue;
      setInt(rowOf(body), place, key);
      setInt(rowOf(body), ENTRIES + place, intAt(before, ENTRIES + place));
      places |= 1 << place;
    }
    store<u8>(cached.filled + (body & (STRIP - 1)), places);
    if (isRough) copyRow(frictionCache.rows, body, frozen.friction, body);
  }
}

function isAwakeOrGone(key: i32): bool {
  const index = intAt(ids.slots, key & (intAt(world.idSlots, 0) - 1)) - 1;
  return index < 0 || (intAt(bodies.flags, index) & (DYNAMIC | ASLEEP)) === DYNAMIC;
}

function copyRow(to: usize, toRow: i32, from: usize, fromRow: i32): void {
  for (let quarter = 0; quarter < 4; quarter++)
    copyRecord(recordOf(to, toRow * 4 + quarter), recordOf(from, fromRow * 4 + quarter));
}
