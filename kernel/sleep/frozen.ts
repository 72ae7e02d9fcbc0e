/**
 * Two sides of which neither moves make no contact, and the cache would forget their impulse. These passes carry such
 * entries over to the bodies' new rows. So a body deep in a heap wakes already bearing its load, and doesn't give way
 * and wake the rest. The rows of friction, and then those of the contacts, pass through one spare column.
 */

import { ENTRIES } from '../../src/physics/contacts/constants';
import { ASLEEP, DYNAMIC, HANDLE_SHIFT, STRIP } from '../../src/physics/core/constants';
import { ROTATION } from '../../src/physics/friction/constants';
import { bodies, cache, frictionCache, frozen, ids, world } from '../columns';
import { lastRow, rowOf } from '../contacts/cache';
import { flagsOf, floatAt, intAt, recordOf, setInt, stripEnd, uses } from '../core/access';
import { copyRecord } from '../lanes/index';

export function setFrictionAside(strip: i32): void {
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    if ((flagsOf(body) & DYNAMIC) === 0)
      copyRow(frozen.rows, body, frictionCache.rows, lastRow(body << HANDLE_SHIFT));
  }
}

/** Puts the friction in its new rows first. Call once every strip has its constraints. */
export function setRowsAside(strip: i32): void {
  const isRough = uses(ROTATION);
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    if ((flagsOf(body) & DYNAMIC) !== 0) continue;
    if (isRough) copyRow(frictionCache.rows, body, frozen.rows, body);
    copyRow(frozen.rows, body, cache.rows, lastRow(body << HANDLE_SHIFT));
  }
}

/** Call once a strip's rows are empty. Returns how many entries it has kept. */
export function keepFrozen(strip: i32): i32 {
  let kept = 0;
  for (let body = strip * STRIP, end = stripEnd(strip); body < end; body++) {
    if ((flagsOf(body) & DYNAMIC) !== 0) continue;
    const before = frozen.rows + body * ENTRIES * 8;
    for (let place = 0; place < ENTRIES; place++) {
      const key = intAt(before, place);
      if (floatAt(before, ENTRIES + place) === 0 || (key > 0 && isAwakeOrGone(key))) continue;
      setInt(rowOf(body), place, key);
      setInt(rowOf(body), ENTRIES + place, intAt(before, ENTRIES + place));
      kept++;
    }
  }
  return kept;
}

function isAwakeOrGone(key: i32): bool {
  const index = intAt(ids.slots, key & (intAt(world.idSlots, 0) - 1)) - 1;
  return index < 0 || (intAt(bodies.flags, index) & (DYNAMIC | ASLEEP)) === DYNAMIC;
}

function copyRow(to: usize, toRow: i32, from: usize, fromRow: i32): void {
  for (let quarter = 0; quarter < 4; quarter++)
    copyRecord(recordOf(to, toRow * 4 + quarter), recordOf(from, fromRow * 4 + quarter));
}
