/**
 * Finds overlapping pairs by sweeping one row against another, left to right, with a cursor in each.
 * A row meets itself, the row below it, and the nearby rows of each larger level. So each pair is found once,
 * by the circle that sorts first, and that circle is never much the larger of the two.
 */

import { type Grid, LEVELS, lowerBound, MIDDLE_ROW, ROW_BITS, rowKeyAt, rowOf } from './grid.ts';

/**
 * A loop that runs a random number of times is mispredicted, which costs more than a few needless tests. So a
 * circle is tested against this many in its own row, and in the row below, before the loop may end.
 */
const BLIND_BESIDE = 2;
const BLIND_BELOW = 3;

/** Where pairs go, as sorted indices. */
export interface PairList {
  pairs: Uint32Array;
  /** The next free entry of `pairs`, which takes two for a pair, and the end of the room for them. */
  length: number;
  readonly end: number;
  /** The most circles of one row that a circle is tested against. */
  readonly scanLimit: number;
  /** Makes room, by growing `pairs` or by using up what it holds. */
  makeRoom(): void;
}

/** Lists the pairs whose first circle has a sorted index from `start` to `end`. */
export function listPairs(grid: Grid, start: number, end: number, list: PairList): void {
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
}

function meetRow(grid: Grid, first: number, last: number, row: number, list: PairList): void {
  for (
    let next = sweep(grid, first, last, row, list);
    next < last;
    next = sweep(grid, next, last, row, list)
  ) {
    list.makeRoom();
  }
}

/** Tests circles `first` to `last` against a row. Returns the circle at which the list ran out of room, or `last`. */
function sweep(grid: Grid, first: number, last: number, row: number, list: PairList): number {
  const { x, y, radius, levelRadius } = grid;
  const { pairs, scanLimit } = list;
  const rowEnd = grid.rowStart[row + 1];
  const rowRadius = levelRadius[grid.rowKey[row] >> ROW_BITS];
  const behind = levelRadius[grid.key[first] >> ROW_BITS] + rowRadius;

  let cursor = grid.rowStart[row];
  const ownRow = cursor <= first;
  if (!ownRow) {
    const leftmost = x[first] - behind;
    for (let high = rowEnd; cursor < high; ) {
      const middle = (cursor + high) >> 1;
      if (x[middle] < leftmost) cursor = middle + 1;
      else high = middle;
    }
  }

  const sameLevel = grid.rowKey[row] >> ROW_BITS === grid.key[first] >> ROW_BITS;
  const blindTests = ownRow ? BLIND_BESIDE : sameLevel ? BLIND_BELOW : 0;
  const full = list.end - 2 * Math.min(scanLimit, rowEnd - cursor);
  let length = list.length;
  let i = first;
  for (; i < last && length <= full; i++) {
    const xi = x[i];
    const yi = y[i];
    const ri = radius[i];
    if (ownRow) cursor = i + 1;
    else {
      if (cursor + 3 < rowEnd) {
        cursor +=
          +(xi - x[cursor] > behind) + +(xi - x[cursor + 1] > behind) + +(xi - x[cursor + 2] > behind);
      }
      while (cursor < rowEnd && xi - x[cursor] > behind) cursor++;
    }
    const ahead = ri + rowRadius;
    const stop = Math.min(rowEnd, cursor + scanLimit);
    const blind = cursor + blindTests;
    for (let j = cursor; j < stop; j++) {
      const dx = x[j] - xi;
      if (j >= blind && dx > ahead) break;
      const dy = y[j] - yi;
      const touch = ri + radius[j];
      // Always written and only sometimes kept, as a branch here would be a coin toss.
      pairs[length] = i;
      pairs[length + 1] = j;
      length = (length + (+(dx * dx + dy * dy < touch * touch) << 1)) | 0;
    }
  }
  list.length = length;
  return i;
}
