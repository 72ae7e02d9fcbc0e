/**
 * A software rasteriser pays as much for a map's empty pixels as for its solid ones. Where square tiles are large, and
 * so few in view, it is cheaper to find the runs of solid ones and shade only those.
 */
import type { TileMap } from '../tiles/page.ts';
import type { TileQuads } from '../tiles/quads.ts';

/** From this many pixels a tile. */
const MIN_RUN_PIXELS = 8;
/** How far a run's smooth edge may reach, in tiles: half a pixel at the least size. */
const FRINGE = 0.5 / MIN_RUN_PIXELS;

/**
 * Covers the solid tiles within `area` (left, top, right and bottom) with boxes that don't overlap: one for each run
 * of a row, and a thin one for each run along the line between two rows. It returns false if that wouldn't pay.
 */
export function coverRuns({ solid, columns, smooth }: TileMap, area: Int32Array, quads: TileQuads): boolean {
  const { box, grid } = quads;
  // The runs of a turned map would meet with cracks.
  if (smooth || grid.sin !== 0 || grid.cos < MIN_RUN_PIXELS) return false;
  const first = Math.max(area[0] - 1, 0);
  const end = Math.min(area[2] + 1, columns);
  for (let half = 2 * Math.max(area[1], 0); half <= 2 * area[3]; half++) {
    const row = half >> 1;
    const lower = row * columns;
    const upper = half & 1 || row === 0 ? lower : lower - columns;
    if (upper >= solid.length) break;
    box[1] = Math.max(row + (half & 1 ? FRINGE : -FRINGE), area[1]);
    box[3] = Math.min(row + (half & 1 ? 1 - FRINGE : FRINGE), area[3]);
    for (let column = first; column < end; column++) {
      const start = column;
      while (column < end && (solid[upper + column] || solid[lower + column])) column++;
      box[0] = Math.max(start - FRINGE, area[0]);
      box[2] = Math.min(column + FRINGE, area[2]);
      if (column > start && box[0] < box[2]) quads.addBox();
    }
  }
  return true;
}
