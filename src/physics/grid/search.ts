/**
 * Walks the circles near a path or a box, a row at a time:
 *
 *   search.begin(grid, start, end);
 *   while (search.next(grid)) for (let i = search.start; i < search.end; i++) …
 *
 * The region is set through fields, because a number passed to a call that isn't inlined is boxed on the heap.
 * They start as NaN, so that V8 stores them as doubles from the first.
 */

import { MAX_BODIES } from '../limits.ts';
import { firstFrom, type Grid, keyOf, lowerBound, rowKeyAt } from './grid.ts';
import { SHORTEST_GUIDED } from './guide.ts';
import { LEVELS, MIDDLE_ROW, ROW_BITS } from './packing.ts';

/** A guide's stretch with more circles than this is searched, not walked. */
const LONG_STRETCH = 4;

/** A path or a box, and a margin round it. */
export interface Region {
  /** The ends of the path, or opposite corners of the box. */
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  isPath: boolean;
  margin: number;
}

export class Search implements Region {
  x1 = Number.NaN;
  y1 = Number.NaN;
  x2 = Number.NaN;
  y2 = Number.NaN;
  isPath = false;
  /** A circle is near if its centre is within `margin + radii × its radius` of the region. */
  margin = Number.NaN;
  radii = 1;
  /** Whether the grid has its guides. A guided search may begin a few circles early, and must span the grid. */
  guided = false;
  /** The most circles that it finds in a row. */
  limit = MAX_BODIES;

  /** The sorted indices that `next` found. */
  start = 0;
  end = 0;

  private low = 0;
  private high = 0;
  private level = 0;
  private lastLevel = 0;
  private row = 0;
  private lastKey = 0;

  /** Starts a search among the sorted indices from `low` to `high`. */
  begin(grid: Grid, low: number, high: number): void {
    this.low = low;
    this.high = high;
    const some = low < high && grid.sizes[LEVELS] > 0;
    this.level = some ? (keyOf(grid, low) >> ROW_BITS) - 1 : 0;
    this.lastLevel = some ? keyOf(grid, high - 1) >> ROW_BITS : 0;
    this.row = 0;
    this.lastKey = -1;
  }

  next(grid: Grid): boolean {
    const { rowKey } = grid;
    for (;;) {
      const key = rowKey[this.row];
      if (key >= 0 && key <= this.lastKey) {
        if (this.clipRow(grid, this.row++)) return true;
      } else if (this.level < this.lastLevel) this.enterLevel(grid, ++this.level);
      else return false;
    }
  }

  private enterLevel(grid: Grid, level: number): void {
    const reach = this.margin + this.radii * grid.levelRadius[level];
    const scale = grid.levelScale[level];
    const firstKey = Math.max(
      rowKeyAt(level, scale, Math.min(this.y1, this.y2) - reach),
      keyOf(grid, this.low),
    );
    this.lastKey = Math.min(
      rowKeyAt(level, scale, Math.max(this.y1, this.y2) + reach),
      keyOf(grid, this.high - 1),
    );
    // Where no row is empty, a row's place follows from its key.
    const low = grid.levelRow[level];
    const high = grid.levelRow[level + 1];
    const guess = low + Math.max(0, firstKey - grid.rowKey[low]);
    const found = guess === low || (guess < high && grid.rowKey[guess] === firstKey);
    this.row = found ? guess : lowerBound(grid.rowKey, low, high, firstKey);
  }

  /** Narrows a row to the circles near the region, and says whether there are any. */
  private clipRow(grid: Grid, row: number): boolean {
    const { circles } = grid;
    const { x1, y1, x2, y2, level } = this;
    const reach = this.margin + this.radii * grid.levelRadius[level];
    let left = Math.min(x1, x2);
    let right = Math.max(x1, x2);
    if (this.isPath && right - left > 2 * reach && y1 !== y2) {
      // A long path crosses only a short stretch of this row.
      const height = 1 / grid.levelScale[level];
      const top = (grid.rowKey[row] - (level << ROW_BITS) - MIDDLE_ROW) * height;
      const slope = (x2 - x1) / (y2 - y1);
      const enters = x1 + (top - reach - y1) * slope;
      const leaves = x1 + (top + height + reach - y1) * slope;
      left = Math.max(left, Math.min(enters, leaves));
      right = Math.min(right, Math.max(enters, leaves));
    }
    left -= reach;
    right += reach;

    const rowStart = Math.max(this.low, grid.rowStart[row]);
    const rowEnd = Math.min(this.high, grid.rowStart[row + 1]);
    if (rowStart >= rowEnd) return false;
    const origin = circles[rowStart << 2];
    const width = circles[(rowEnd - 1) << 2] - origin;
    const across = left - origin;
    if (origin > right || across > width) return false;
    let start = rowStart;
    if (across > 0) {
      let limit = rowEnd;
      if (this.guided && rowEnd - rowStart >= SHORTEST_GUIDED) {
        const stretch = rowStart + ((across * ((rowEnd - rowStart - 2) / width)) | 0);
        start = grid.order[stretch];
        limit = grid.order[stretch + 1];
      }
      if (!this.guided || limit - start > LONG_STRETCH) start = firstFrom(circles, start, limit, left);
    }
    let end = start;
    const last = Math.min(rowEnd, start + this.limit);
    while (end < last && circles[end << 2] <= right) end++;
    this.start = start;
    this.end = end;
    return start < end;
  }
}
