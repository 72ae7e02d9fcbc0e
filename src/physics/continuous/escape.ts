/** Finds the way out for a body whose centre has been put inside the terrain, which may be many pieces deep. */

import type { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';
import type { Nearby } from '../terrain/nearby.ts';

/** The directions that are tried, upward first. They don't depend on the pieces, so neither does the way out. */
const DIRECTIONS = Array.from({ length: 32 }, (_, k) => {
  const tidy = (value: number): number => (Math.abs(value) < 1e-9 ? 0 : value);
  return { x: tidy(sine((k * Math.PI) / 16)), y: tidy(-cosine((k * Math.PI) / 16)) };
});
/** Each circle of trials is this much wider than the last, up to this many radii. */
const GROWTH = 1.25;
const FURTHEST = 1e6;
const BISECTIONS = 12;

function isClear(nearby: Nearby, cast: Cast, filter: number): boolean {
  return !nearby.gather(cast, filter) || nearby.overlapped(cast) < 0;
}

/** Brings a cast inside the walls, which it may be any distance beyond. They are the first parts: left, right, top, bottom. */
function clampToWalls({ terrain }: Nearby, cast: Cast): void {
  const { words } = terrain.parts;
  const clear = cast.radius * 1.001;
  const stands = (side: number): boolean => words[side * P.PART + P.KIND] !== P.ABSENT;
  if (stands(0)) cast.x = Math.max(cast.x, clear);
  if (stands(1)) cast.x = Math.min(cast.x, words[P.PART + P.POINTS] - clear);
  if (stands(2)) cast.y = Math.max(cast.y, clear);
  if (stands(3)) cast.y = Math.min(cast.y, words[3 * P.PART + P.POINTS + 1] - clear);
}

/** Moves a cast to the nearest place that has room for its circle, if there is one. */
export function findWayOut(nearby: Nearby, cast: Cast, filter: number): void {
  cast.dx = cast.dy = 0;
  clampToWalls(nearby, cast);
  if (isClear(nearby, cast, filter)) return;
  const { x, y, radius } = cast;
  const tryAt = (direction: { x: number; y: number }, distance: number): boolean => {
    cast.x = x + direction.x * distance;
    cast.y = y + direction.y * distance;
    return isClear(nearby, cast, filter);
  };

  let [best, nearest] = [DIRECTIONS[0], Infinity];
  for (let inner = 0; nearest === Infinity && inner < FURTHEST * radius; inner = inner * GROWTH + radius) {
    for (const direction of DIRECTIONS) {
      let [blocked, clear] = [inner, inner * GROWTH + radius];
      if (!tryAt(direction, clear)) continue;
      for (let round = 0; round < BISECTIONS; round++) {
        const middle = (blocked + clear) / 2;
        if (tryAt(direction, middle)) clear = middle;
        else blocked = middle;
      }
      if (clear < nearest) [best, nearest] = [direction, clear];
    }
  }
  tryAt(best, nearest === Infinity ? 0 : nearest);
}
