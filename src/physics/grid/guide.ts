/**
 * A guide to each long row, which spares most of a binary search along it. The row's width is cut into as many
 * equal stretches as it has circles, and the guide holds the first circle at or past each. Making it takes a pass
 * over the grid, which pays only when there are many searches to come.
 */

import { type Grid, rowOf } from './grid.ts';
import { CIRCLES, STRIP } from './packing.ts';

export const SHORTEST_GUIDED = 8;

/** Makes the guides of the rows that begin in a strip. They lie in `order`, which the sort has done with. */
export function guideStrip(grid: Grid, strip: number): void {
  const { circles, rowStart, order: guide } = grid;
  const last = Math.min((strip + 1) * STRIP, grid.sizes[CIRCLES]);
  for (let row = strip === 0 ? 0 : rowOf(grid, strip * STRIP - 1) + 1; rowStart[row] < last; row++) {
    const start = rowStart[row];
    const end = rowStart[row + 1];
    const origin = circles[start << 2];
    const width = circles[(end - 1) << 2] - origin;
    if (end - start < SHORTEST_GUIDED || width === 0) continue;
    const scale = (end - start - 2) / width;
    for (let i = start; i < end; i++) guide[i] = end;
    for (let i = end - 1; i >= start; i--) guide[start + (((circles[i << 2] - origin) * scale) | 0)] = i;
    // An empty stretch takes the next one's circle: the smaller of the two, without a branch.
    for (let i = end - 1, next = end; i >= start; i--) {
      next += (guide[i] - next) & ((guide[i] - next) >> 31);
      guide[i] = next;
    }
  }
}
