/**
 * A part's extent is, in each level of the grid, a range of sorted indices that holds all the bodies which its constraints
 * move. That of a strip's second part covers the first too. Parts whose extents are apart can be solved side by side: see
 * src/physics/contacts/batches.ts.
 */

import { HAS_FAR } from '../../src/physics/contacts/constants';
import { STRIP } from '../../src/physics/core/constants';
import { COLUMN_REACH, FIRST_CELL, LEVELS, MAX_LEVELS, STRIDE } from '../../src/physics/grid/constants';
import { contactStrips, grid } from '../columns';
import { intAt, maxInt, minInt, setInt, stripEnd } from '../core/access';
import { levelAt, levelStart } from '../grid/sort';
import { stripCounts } from './access';

function levelOf(body: i32): i32 {
  const cell = intAt(grid.cell, body);
  let level = 0;
  while (intAt(levelAt(level + 1), FIRST_CELL) <= cell) level++;
  return level;
}

/** The bodies from a strip's first to the end of that one's level. */
export function nearSpan(strip: i32): i32 {
  return levelStart(levelOf(strip * STRIP) + 1) - strip * STRIP;
}

/** Whether a partner needs `extend`: it may be of a larger level than its owner, or lie at the start of a folded table. */
export function isFar(strip: i32, span: i32, body: i32): bool {
  return ((body - strip * STRIP) as u32) >= (span as u32);
}

/** The sorted index past the bodies that a strip's first level can meet in that level. */
export function nearEnd(strip: i32): i32 {
  return intAt(contactStrips.extentHigh, 2 * strip * MAX_LEVELS + levelOf(strip * STRIP)) + 1;
}

/** Starts both of a strip's extents as its own bodies, and those that they can meet in their own levels. */
export function beginExtent(strip: i32): void {
  setInt(stripCounts(strip), HAS_FAR, 0);
  for (let level = 0; level < intAt(grid.sizes, LEVELS); level++) {
    let low = maxInt(strip * STRIP, levelStart(level));
    let high = minInt(stripEnd(strip), levelStart(level + 1)) - 1;
    if (low > high) {
      low = i32.MAX_VALUE;
      high = -1;
    } else {
      const record = levelAt(level);
      const reached = intAt(grid.cell, high) + intAt(record, STRIDE) + intAt(record, COLUMN_REACH) + 1;
      const tableEnd = intAt(levelAt(level + 1), FIRST_CELL);
      high = intAt(grid.cellStart, minInt(reached, tableEnd)) - 1;
    }
    for (let part = 2 * strip; part < 2 * strip + 2; part++) {
      setInt(contactStrips.extentLow, part * MAX_LEVELS + level, low);
      setInt(contactStrips.extentHigh, part * MAX_LEVELS + level, high);
    }
  }
}

export function extend(strip: i32, body: i32): void {
  const at = (2 * strip + 1) * MAX_LEVELS + levelOf(body);
  setInt(stripCounts(strip), HAS_FAR, 1);
  if (body < intAt(contactStrips.extentLow, at)) setInt(contactStrips.extentLow, at, body);
  if (body > intAt(contactStrips.extentHigh, at)) setInt(contactStrips.extentHigh, at, body);
}
