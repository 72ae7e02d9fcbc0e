/**
 * Finds overlapping pairs by sweeping one row against another, left to right, with a cursor in each.
 * A row meets itself, the row below it, and the nearby rows of each larger level. So each pair is found once,
 * by the circle that sorts first, and that circle is never much the larger of the two.
 */

import { firstFrom, type Grid, keyOf, lowerBound, rowKeyAt, rowOf } from './grid.ts';
import { CIRCLES, LEVELS, MIDDLE_ROW, ROW_BITS, STRIP, STRIP_BITS } from './packing.ts';

/** Where pairs go, packed as packing.ts says. */
export interface PairList {
  readonly pairs: Int32Array;
  /** The next free entry of `pairs`, and the end of the room for them. */
  length: number;
  readonly end: number;
  /** The most circles of one row that a circle is tested against. */
  readonly scanLimit: number;
  /** Counts the times that the limit cut a test short. */
  cutShort: number;
  /** Uses up the pairs listed so far, and resets `length`. */
  drain(): void;
}

/** Lists the pairs whose first circle is in a strip. */
export function listPairs(grid: Grid, strip: number, list: PairList): void {
  const start = strip * STRIP;
  const end = Math.min(start + STRIP, grid.sizes[CIRCLES]);
  const { rowKey, rowStart, levelRow, levelRadius, levelScale } = grid;
  const levels = grid.sizes[LEVELS];
  for (let row = rowOf(grid, start); rowStart[row] < end; row++) {
    const first = Math.max(start, rowStart[row]);
    const last = Math.min(end, rowStart[row + 1]);
    const key = rowKey[row];
    if (rowStart[row + 1] - first > 1) meetRow(grid, first, last, row, list);
    if (rowKey[row + 1] - key === 1) meetRow(grid, first, last, row + 1, list);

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
      for (; other < lastRow && rowKey[other] <= lastKey; other++) meetRow(grid, first, last, other, list);
    }
  }
  list.drain();
}

function meetRow(grid: Grid, first: number, last: number, row: number, list: PairList): void {
  for (
    let next = sweep(grid, first, last, row, list);
    next < last;
    next = sweep(grid, next, last, row, list)
  ) {
    list.drain();
  }
}

/** 1 if the circle at a word overlaps the one given, else 0. A `|` on indices needs no overflow check, as `+` does. */
const overlaps = (circles: Float32Array, at: number, x: number, y: number, radius: number): number => {
  const dx = circles[at] - x;
  const dy = circles[at | 1] - y;
  const touch = circles[at | 2] + radius;
  return +(dx * dx + dy * dy < touch * touch);
};

/**
 * Tests circles `first` to `last` against a row. Returns the circle at which the list ran out of room, or `last`.
 *
 * Whether circles overlap, and how many are near, are coin tosses, and a mispredicted branch costs more than a
 * needless test. So a pair is always written and only sometimes kept, and the first few tests are made blindly.
 */
function sweep(grid: Grid, first: number, last: number, row: number, list: PairList): number {
  const { circles, levelRadius } = grid;
  const { pairs, scanLimit } = list;
  const level = keyOf(grid, first) >> ROW_BITS;
  const rowLevel = grid.rowKey[row] >> ROW_BITS;
  const rowRadius = levelRadius[rowLevel];
  const behind = levelRadius[level] + rowRadius;
  const rowEnd = grid.rowStart[row + 1];
  const ownRow = grid.rowStart[row] <= first;
  // A larger level's circles are few and far between, so the branches are predictable there.
  const blindEnd = level === rowLevel ? rowEnd - 3 : 0;
  let cursor =
    (ownRow ? first : firstFrom(circles, grid.rowStart[row], rowEnd, circles[first << 2] - behind)) | 0;

  const full = list.end - Math.min(scanLimit, rowEnd - cursor);
  let length = list.length | 0;
  let i = first | 0;
  for (; i < last && length <= full; i++) {
    const x = circles[i << 2];
    const y = circles[(i << 2) | 1];
    const radius = circles[(i << 2) | 2];
    const owner = i & (STRIP - 1);
    if (ownRow) cursor = i + 1;
    else {
      const left = x - behind;
      if (cursor < blindEnd) {
        const passed = +(circles[cursor << 2] < left) + +(circles[(cursor + 1) << 2] < left);
        cursor = (cursor + passed + +(circles[(cursor + 2) << 2] < left)) | 0;
      }
      while (cursor < rowEnd && circles[cursor << 2] < left) cursor++;
    }

    let j = cursor;
    if (j < blindEnd) {
      pairs[length] = owner | (j << STRIP_BITS);
      length = (length + overlaps(circles, j << 2, x, y, radius)) | 0;
      j = (j + 1) | 0;
      pairs[length] = owner | (j << STRIP_BITS);
      length = (length + overlaps(circles, j << 2, x, y, radius)) | 0;
      j = (j + 1) | 0;
    }
    const right = x + (radius + rowRadius);
    for (; j < rowEnd && circles[j << 2] <= right; j++) {
      if (j - cursor === scanLimit) {
        list.cutShort++;
        break;
      }
      pairs[length] = owner | (j << STRIP_BITS);
      length = (length + overlaps(circles, j << 2, x, y, radius)) | 0;
    }
  }
  list.length = length;
  return i;
}
