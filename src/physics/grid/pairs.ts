import { STRIP } from '../core/constants.ts';
import type { StripPass } from '../core/store.ts';
import { LEVELS } from './constants.ts';
import { type GridStore, levelStart } from './grid.ts';

/**
 * Has the kernel list the pairs of a strip whose circles may overlap. `take` must empty `candidates.pairs`, and is
 * called whenever that fills, and at the end. Each pair is found once, by a circle that is never much the larger.
 */
export function findCandidates(store: GridStore, strip: number, limit: number, take: StripPass): void {
  const { kernel, grid } = store;
  const levels = grid.sizes[LEVELS];
  for (let level = 0; level < levels; level++) {
    const first = Math.max(strip * STRIP, levelStart(store, level));
    const end = Math.min((strip + 1) * STRIP, levelStart(store, level + 1));
    for (let other = level; first < end && other < levels; other++) {
      if (levelStart(store, other) === levelStart(store, other + 1)) continue;
      for (let next = first; ; take(strip)) {
        next =
          other === level
            ? kernel.pairWithin(level, next, end, limit)
            : kernel.pairAcross(level, other, next, end, limit);
        if (next >= end) break;
      }
    }
  }
  take(strip);
}
