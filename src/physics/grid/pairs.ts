/**
 * Finds which circles may overlap, by sweeping one row against another, left to right, with a cursor in each.
 * A row meets itself, the row below it, and the nearby rows of each larger level. So each pair is found once,
 * by the circle that sorts first, and that circle is never much the larger of the two.
 *
 * The circles of a row that are near a circle lie side by side, so the search needs to find only the first. Such a
 * pair is a lead. It is followed to the right for as long as the circles stay within reach.
 */

import { firstFrom, type Grid, keyOf, lowerBound, rowKeyAt, rowOf } from './grid.ts';
import { CIRCLES, LEVELS, MIDDLE_ROW, ROW_BITS, STRIP, STRIP_BITS } from './packing.ts';

export interface LeadFollower {
  /** Room for a lead from each circle of a strip, packed as packing.ts says. */
  readonly leads: Int32Array;
  /** Follows the first `count` leads, which all go into one row. */
  follow(count: number, row: number): void;
}

/** Finds the leads whose first circle is in a strip. */
export function findLeads(grid: Grid, strip: number, follower: LeadFollower): void {
  const start = strip * STRIP;
  const end = Math.min(start + STRIP, grid.sizes[CIRCLES]);
  const { rowKey, rowStart, levelRow, levelRadius, levelScale } = grid;
  const { leads } = follower;
  const levels = grid.sizes[LEVELS];
  for (let row = rowOf(grid, start); rowStart[row] < end; row++) {
    const first = Math.max(start, rowStart[row]);
    const last = Math.min(end, rowStart[row + 1]);
    const key = rowKey[row];
    handOver(follower, meetSelf(grid, first, Math.min(last, rowStart[row + 1] - 1), row, leads), row);
    if (rowKey[row + 1] - key === 1) handOver(follower, meetRow(grid, first, last, row + 1, leads), row + 1);

    const level = key >> ROW_BITS;
    const line = key - (level << ROW_BITS) - MIDDLE_ROW;
    for (let larger = level + 1; larger < levels; larger++) {
      // The outermost rows hold everything beyond them.
      const top = line === -MIDDLE_ROW ? -Infinity : line / levelScale[level];
      const bottom = line === MIDDLE_ROW - 1 ? Infinity : (line + 1) / levelScale[level];
      const reach = levelRadius[level] + levelRadius[larger];
      const lastKey = rowKeyAt(larger, levelScale[larger], bottom + reach);
      const firstKey = rowKeyAt(larger, levelScale[larger], top - reach);
      const lastRow = levelRow[larger + 1];
      let other = lowerBound(rowKey, levelRow[larger], lastRow, firstKey);
      for (; other < lastRow && rowKey[other] <= lastKey; other++)
        handOver(follower, meetRow(grid, first, last, other, leads), other);
    }
  }
}

/** The two below leave this to their caller. V8 can get stuck deoptimising a call that comes after a long loop. */
function handOver(follower: LeadFollower, count: number, row: number): void {
  if (count > 0) follower.follow(count, row);
}

/**
 * In its own row, a circle's lead is the next circle. Whether that is near is a coin toss, and a mispredicted branch
 * costs more than a needless store. So a lead is always written, and only sometimes kept.
 */
function meetSelf(grid: Grid, first: number, last: number, row: number, leads: Int32Array): number {
  const { circles } = grid;
  const reach = 2 * grid.levelRadius[grid.rowKey[row] >> ROW_BITS];
  let count = 0;
  // @unroll
  for (let i = first | 0, x = circles[first << 2]; i < last; i++) {
    const next = circles[(i + 1) << 2];
    leads[count] = (i & (STRIP - 1)) | ((i + 1) << STRIP_BITS);
    count = (count + +(next - x <= reach)) | 0;
    x = next;
  }
  return count;
}

/** Lists and counts the leads from circles `first` to `last` into another row. The cursor's first three steps need no branch. */
function meetRow(grid: Grid, first: number, last: number, row: number, leads: Int32Array): number {
  const { circles, levelRadius } = grid;
  const level = keyOf(grid, first) >> ROW_BITS;
  const rowLevel = grid.rowKey[row] >> ROW_BITS;
  const reach = levelRadius[level] + levelRadius[rowLevel];
  const rowEnd = grid.rowStart[row + 1];
  // A larger level's circles are few and far between, so the branches are predictable there.
  const blindEnd = level === rowLevel ? rowEnd - 3 : 0;
  let cursor = firstFrom(circles, grid.rowStart[row], rowEnd, circles[first << 2] - reach) | 0;
  let count = 0;
  // @unroll
  for (let i = first | 0; i < last && cursor < rowEnd; ) {
    const x = circles[i << 2];
    const left = x - reach;
    if (cursor < blindEnd) {
      const passed = +(circles[cursor << 2] < left) + +(circles[(cursor + 1) << 2] < left);
      cursor = (cursor + passed + +(circles[(cursor + 2) << 2] < left)) | 0;
    }
    const nearest = circles[cursor << 2];
    if (nearest < left) {
      cursor = (cursor + 1) | 0;
      continue;
    }
    leads[count] = (i & (STRIP - 1)) | (cursor << STRIP_BITS);
    count = (count + +(nearest - x <= reach)) | 0;
    i = (i + 1) | 0;
  }
  return count;
}
