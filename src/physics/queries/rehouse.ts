/**
 * Finds new places for the bodies that a moved wall has left outside. Pushing them all to the wall would crush them
 * into one line, which then explodes. So they fill the free space in rows, largest first, from the floor up.
 */

import type { Config } from '../core/config.ts';
import { DYNAMIC } from '../core/constants.ts';
import type { Crowd } from '../core/crowd.ts';
import { unpackFilter } from '../core/filter.ts';
import type { Side } from '../types.ts';
import type { Queries } from './queries.ts';

/** Places tried for each body in the world. Once they are spent, a body takes the next place whatever is there. */
const TRIES_PER_BODY = 16;
const SPARE_TRIES = 65_536;

export function rehouse(
  crowd: Crowd,
  queries: Queries,
  config: Config,
  walls: Partial<Record<Side, number>>,
): void {
  const { x, y, radius, flags, filter } = crowd.columns;
  const { width = 0, height = 0, gravity } = config;
  const isOutside = (index: number): boolean =>
    (walls.right !== undefined && x[index] - radius[index] > width) ||
    (walls.bottom !== undefined && y[index] - radius[index] > height);
  const meetsWalls = (index: number): boolean => {
    const { category, mask } = unpackFilter(filter[index]);
    return (flags[index] & DYNAMIC) !== 0 && category !== 0 && mask !== 0;
  };
  const outside = Array.from({ length: crowd.count }, (_, index) => index)
    .filter((index) => isOutside(index) && meetsWalls(index))
    .sort((a, b) => radius[b] - radius[a] || a - b);

  const fillsDownward = gravity.y < 0;
  const ceiling = (fillsDownward ? walls.bottom : walls.top) === undefined ? Infinity : height;
  const found: number[] = [];
  let tries = crowd.count * TRIES_PER_BODY + SPARE_TRIES;
  /** The next place, from the right wall and from the floor, and the height of the row. */
  let [across, up, rowHeight] = [0, 0, 0];
  for (const index of outside) {
    const size = 2 * radius[index];
    const { mask } = unpackFilter(filter[index]);
    for (let isFree = false; !isFree; across += size) {
      if (across + size > width) [across, up, rowHeight] = [0, up + rowHeight, 0];
      if (up + size > ceiling) [up, tries] = [0, 0];
      rowHeight = Math.max(rowHeight, size);
      const placeX = width - Math.min(across + size / 2, width / 2 + across);
      const placeY = fillsDownward ? up + size / 2 : height - up - size / 2;
      // A hair smaller, as neighbours in a row touch.
      const room = 0.499 * size;
      isFree =
        tries-- <= 0 ||
        (!queries.overlapsTerrain(placeX, placeY, room, filter[index]) &&
          queries.overlapping(placeX, placeY, 0, 0, room, found, mask) === 0);
      if (isFree) [x[index], y[index]] = [placeX, placeY];
    }
    crowd.jumped(index);
  }
}
