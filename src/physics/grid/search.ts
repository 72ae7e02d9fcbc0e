/**
 * Walks the circles near a path or a box, a row at a time:
 *
 *   search.begin(grid, start, end);
 *   while (search.next(grid)) for (let i = search.start; i < search.end; i++) …
 *
 * The region is set through fields, because a number passed to a call that isn't inlined is boxed on the heap.
 */

import { type Grid, LEVELS, lowerBound, MIDDLE_ROW, ROW_BITS, rowKeyAt } from './grid.ts';

export class Search {
  /** The ends of the path, or opposite corners of the box. */
  x1 = 0.5;
  y1 = 0.5;
  x2 = 0.5;
  y2 = 0.5;
  isPath = false;
  /** A circle is near if its centre is within `margin + radii × its radius` of the region. */
  margin = 0.5;
  radii = 1;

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
    this.level = some ? (grid.key[low] >> ROW_BITS) - 1 : 0;
    this.lastLevel = some ? grid.key[high - 1] >> ROW_BITS : 0;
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
    const firstKey = Math.max(rowKeyAt(level, scale, Math.min(this.y1, this.y2) - reach), grid.key[this.low]);
    this.lastKey = Math.min(
      rowKeyAt(level, scale, Math.max(this.y1, this.y2) + reach),
      grid.key[this.high - 1],
    );
    this.row = lowerBound(grid.rowKey, grid.levelRow[level], grid.levelRow[level + 1], firstKey);
  }

  /** Narrows a row to the circles near the region, and says whether there are any. */
  private clipRow(grid: Grid, row: number): boolean {
    const { x } = grid;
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

    let start = Math.max(this.low, grid.rowStart[row]);
    const rowEnd = Math.min(this.high, grid.rowStart[row + 1]);
    if (start >= rowEnd || x[start] > right || x[rowEnd - 1] < left) return false;
    // A binary search without branches.
    for (let count = rowEnd - start; count > 1; ) {
      const half = count >> 1;
      start += half & -(x[start + half - 1] < left);
      count -= half;
    }
    let end = start;
    while (end < rowEnd && x[end] <= right) end++;
    this.start = start;
    this.end = end;
    return start < end;
  }
}
