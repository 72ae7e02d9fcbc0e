/**
 * A coarse map of where the sleepers lie, which spares most restless bodies their search. Its cells are no smaller than
 * a box that is marked or looked up, so the box's corners find them all. Cell numbers wrap round, as the grid's do.
 */

import * as L from '../core/constants.ts';
import { ceilPowerOfTwo, type Store } from '../core/store.ts';
import { SKIN } from '../grid/constants.ts';

/** A cell's width, in radii of the largest sleeper. It holds the path of a grain that is falling fast. */
const CELL_RADII = 8;
const CELLS_PER_SLEEPER = 64;
/** Cells to a row. It is odd, so that a column spreads over the whole map. */
const STRIDE = 1237;
/** The share of a cell that a box may fill. The rest is for rounding. */
const MAX_FILL = 0.99;

export class SleeperMap {
  /** The box that `mayHoldSleeper` looks up. The fields start as NaN, so that V8 stores them as doubles from the first. */
  x = Number.NaN;
  y = Number.NaN;
  halfWidth = Number.NaN;
  halfHeight = Number.NaN;
  private cells = new Uint8Array(0);
  private mask = 0;
  /** Cells to a unit of length. */
  private scale = Number.NaN;

  draw({ solids, world }: Store, sleepers: number): void {
    const { motion, material, tags } = solids;
    const end = world.counts[L.SOLIDS] << 2;
    let largest = 0;
    for (let at = 0; at < end; at += 4) {
      if ((tags[at + L.FLAGS] & L.ASLEEP) !== 0) largest = Math.max(largest, material[at + L.RADIUS]);
    }
    this.scale = 1 / (CELL_RADII * largest);
    this.mask = ceilPowerOfTwo(CELLS_PER_SLEEPER * sleepers) - 1;
    if (this.cells.length <= this.mask) this.cells = new Uint8Array(this.mask + 1);
    const { cells, mask, scale } = this;
    cells.fill(0, 0, mask + 1);
    for (let at = 0; at < end; at += 4) {
      if ((tags[at + L.FLAGS] & L.ASLEEP) === 0) continue;
      const reach = (material[at + L.RADIUS] * (1 + SKIN)) / MAX_FILL;
      const left = Math.floor((motion[at + L.X] - reach) * scale) | 0;
      const right = Math.floor((motion[at + L.X] + reach) * scale) | 0;
      const top = Math.imul(Math.floor((motion[at + L.Y] - reach) * scale), STRIDE);
      const bottom = Math.imul(Math.floor((motion[at + L.Y] + reach) * scale), STRIDE);
      cells[(top + left) & mask] = cells[(top + right) & mask] = 1;
      cells[(bottom + left) & mask] = cells[(bottom + right) & mask] = 1;
    }
  }

  mayHoldSleeper(): boolean {
    const { cells, mask, scale, x, y, halfWidth, halfHeight } = this;
    if (!(2 * halfWidth * scale < MAX_FILL && 2 * halfHeight * scale < MAX_FILL)) return true;
    const left = Math.floor((x - halfWidth) * scale) | 0;
    const right = Math.floor((x + halfWidth) * scale) | 0;
    const top = Math.imul(Math.floor((y - halfHeight) * scale), STRIDE);
    const bottom = Math.imul(Math.floor((y + halfHeight) * scale), STRIDE);
    const above = cells[(top + left) & mask] | cells[(top + right) & mask];
    return (above | cells[(bottom + left) & mask] | cells[(bottom + right) & mask]) !== 0;
  }
}
