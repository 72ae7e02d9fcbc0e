/**
 * A strip's extent is, in each level of the grid, the lowest and the highest sorted index that its contacts move.
 * Strips whose extents are apart can be solved side by side: see src/physics/step/waves.ts.
 */

import { KEY, LEVELS, MAX_LEVELS, ROW_BITS, STRIP } from '../src/physics/grid/packing';
import { recordOf, setWhole, stripEnd, whole } from './access';
import { grid, strips } from './columns';

function levelOf(body: i32): i32 {
  return whole(recordOf(grid.words, body), KEY) >> ROW_BITS;
}

function levelStart(level: i32): i32 {
  return whole(grid.rowStart, whole(grid.levelRow, level));
}

/** The sorted index at which a body's level ends. */
export function levelEnd(body: i32): i32 {
  return levelStart(levelOf(body) + 1);
}

/** Starts a strip's extent as its own bodies. */
export function beginExtent(strip: i32): void {
  for (let level = 0; level < whole(grid.sizes, LEVELS); level++) {
    const low = max(strip * STRIP, levelStart(level));
    const high = min(stripEnd(strip), levelStart(level + 1)) - 1;
    setWhole(strips.extentLow, strip * MAX_LEVELS + level, low <= high ? low : i32.MAX_VALUE);
    setWhole(strips.extentHigh, strip * MAX_LEVELS + level, low <= high ? high : -1);
  }
}

export function extend(strip: i32, body: i32): void {
  const at = strip * MAX_LEVELS + levelOf(body);
  if (body < whole(strips.extentLow, at)) setWhole(strips.extentLow, at, body);
  if (body > whole(strips.extentHigh, at)) setWhole(strips.extentHigh, at, body);
}
