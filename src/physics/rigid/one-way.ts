/** The rule of terrain/one-way.ts for a rigid body. No hull of it may have sunk far into a part that is to hold it, or hang just under that. */

import { HULL } from '../geometry/hull.ts';
import { MIN_CORNER_FACING, MIN_FACING, SUNK } from '../terrain/constants.ts';
import type { Meeting } from './meeting.ts';
import type { Obstacles } from './obstacles.ts';

/** Whether the obstacle that is a meeting's side B lets its side A through, once they have met. It keeps their manifold. */
export function letsThrough(obstacles: Obstacles, meeting: Meeting): boolean {
  const { a, b, manifold, size } = meeting;
  const piece = obstacles.oneWayPiece(b.at);
  if (piece < 0) return false;
  const { oneWay } = obstacles.nearby.terrain.pieces;
  const facing = -(manifold.normalX * oneWay[2 * piece] + manifold.normalY * oneWay[2 * piece + 1]);
  if (facing <= (manifold.isOfB ? MIN_FACING : MIN_CORNER_FACING)) return true;
  const { spare } = obstacles;
  for (let at = a.first; at < a.end; at += HULL) {
    spare.far = SUNK * size;
    spare.find(a.words, at, b.words, b.at, 0);
    const isUnder =
      spare.normalX * oneWay[2 * piece] + spare.normalY * oneWay[2 * piece + 1] > MIN_CORNER_FACING;
    if (spare.gap < (isUnder ? SUNK : -SUNK) * size) return true;
  }
  return meeting.fraction === 0 && manifold.gap < -SUNK * size;
}
