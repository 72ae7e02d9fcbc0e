import { MAX_CELL } from '../core/constants.ts';
import { MAX_BODIES } from '../core/limits.ts';
import { Region } from '../geometry/region.ts';
import * as G from './constants.ts';
import type { GridStore } from './grid.ts';

/** A share of a coordinate that covers the rounding of a few sums. */
export const HAIR = 1e-14;

/**
 * Walks the circles near a region, a range at a time. It may give far circles too, and one more than once.
 *
 *   search.begin();
 *   while (search.next(store)) for (let i = search.start; i < search.end; i++) …
 */
export class Search extends Region {
  /** The most circles that it gives for each cell that it looks at, and whether the last range had more. */
  limit = MAX_BODIES;
  isCutShort = false;
  /** The sorted indices that `next` found. */
  start = 0;
  end = 0;

  private level = 0;
  private rowsLeft = 0;
  private row = Number.NaN;
  private reach = Number.NaN;
  /** Whether it is a long path, of which each row holds only a short stretch. */
  private isSlanted = false;
  private firstColumn = 0;
  private columns = 0;
  /** The cells of the last row that lie past the table's end, and so at its start. */
  private wrapped = 0;

  begin(): void {
    this.level = -1;
    this.rowsLeft = this.wrapped = 0;
  }

  next({ grid }: GridStore): boolean {
    const { cellStart, levelWords } = grid;
    for (;;) {
      let first = 0;
      let cells = this.wrapped;
      this.wrapped = 0;
      if (cells === 0 && this.rowsLeft === 0) {
        if (++this.level >= grid.sizes[G.LEVELS]) return false;
        cells = this.enterLevel(grid);
      }
      const at = this.level * G.LEVEL;
      if (cells === 0) {
        if (this.rowsLeft === 0) continue;
        if (this.isSlanted) this.clipRow(grid);
        const size = levelWords[at + G.CELL_MASK] + 1;
        first =
          (Math.imul(this.row, levelWords[at + G.STRIDE]) + this.firstColumn + levelWords[at + G.ORIGIN]) &
          (size - 1);
        cells = Math.min(this.columns, size - first);
        this.wrapped = Math.min(this.columns, size) - cells;
        this.row++;
        this.rowsLeft--;
      }
      first += levelWords[at + G.FIRST_CELL];
      const start = cellStart[first];
      const end = cellStart[first + cells];
      if (start === end) continue;
      this.isCutShort = end - start > this.limit * cells;
      this.start = start;
      this.end = this.isCutShort ? start + this.limit * cells : end;
      return true;
    }
  }

  /** Finds the rows to look at. Where it is quicker to take the whole level, it returns the number of its cells instead. */
  private enterLevel(grid: GridStore['grid']): number {
    const { levels, levelWords, cellStart, bounds } = grid;
    const { x1, y1, x2, y2 } = this;
    const at = this.level * G.LEVEL;
    const circles =
      cellStart[levelWords[at + G.LEVEL + G.FIRST_CELL]] - cellStart[levelWords[at + G.FIRST_CELL]];
    if (circles === 0) return 0;
    const reach = this.margin + this.radii * levels[at + G.LEVEL_RADIUS];
    // The box by its middle, as which way a path runs is a coin toss. It is a hair larger, for rounding.
    const spanX = Math.abs(x2 - x1);
    const spanY = Math.abs(y2 - y1);
    const halfWidth = spanX / 2 + reach + HAIR * (Math.abs(x1) + spanX);
    const halfHeight = spanY / 2 + reach + HAIR * (Math.abs(y1) + spanY);
    const minX = (x1 + x2) / 2 - halfWidth;
    const maxX = (x1 + x2) / 2 + halfWidth;
    const minY = (y1 + y2) / 2 - halfHeight;
    const maxY = (y1 + y2) / 2 + halfHeight;
    // A circle's cell is the nearest whole number. At a tie these take both.
    const left = Math.ceil(Math.max(minX, bounds[G.LOW]) * levels[at + G.SCALE_X] - 0.5);
    const right = Math.floor(Math.min(maxX, bounds[G.HIGH]) * levels[at + G.SCALE_X] + 0.5);
    const top = Math.ceil(Math.max(minY, bounds[G.LOW + 1]) * levels[at + G.SCALE_Y] - 0.5);
    const bottom = Math.floor(Math.min(maxY, bounds[G.HIGH + 1]) * levels[at + G.SCALE_Y] + 0.5);
    if (!(left <= right && top <= bottom)) return 0;
    const rows = bottom - top + 1;
    const columns = right - left + 1;
    const size = levelWords[at + G.CELL_MASK] + 1;
    this.isSlanted = this.isPath && spanX > 4 * reach && spanY > 4 * reach;
    const cells = this.isSlanted ? 3 * columns + 4 * rows * reach * levels[at + G.SCALE_X] : rows * columns;
    if (rows > circles || cells >= size || Math.abs(left) + Math.abs(top) + rows + columns >= MAX_CELL)
      return size;
    this.reach = reach;
    this.row = top;
    this.rowsLeft = rows | 0;
    this.firstColumn = left | 0;
    this.columns = columns | 0;
    return 0;
  }

  private clipRow({ levels, bounds }: GridStore['grid']): void {
    const { x1, y1, x2, y2, reach } = this;
    const at = this.level * G.LEVEL;
    const slope = (x2 - x1) / (y2 - y1);
    const middle = x1 + (this.row / levels[at + G.SCALE_Y] - y1) * slope;
    const half = (0.5001 / levels[at + G.SCALE_Y] + reach) * Math.abs(slope);
    const from = Math.max(Math.max(middle - half, Math.min(x1, x2)) - reach, bounds[G.LOW]);
    const to = Math.min(Math.min(middle + half, Math.max(x1, x2)) + reach, bounds[G.HIGH]);
    const left = Math.ceil(from * levels[at + G.SCALE_X] - 0.5);
    this.firstColumn = left | 0;
    this.columns = Math.max(0, Math.floor(to * levels[at + G.SCALE_X] + 0.5) - left + 1) | 0;
  }
}
