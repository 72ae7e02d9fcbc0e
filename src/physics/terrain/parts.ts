/** Finishes the record of a part whose points have been written. */

import { BOTTOM, LEFT, RIGHT, TOP } from '../tree.ts';
import * as P from './tables.ts';

/** Sets its box, and turns an upright quad into a box, which is quicker to measure. */
export function finishPart(words: Float64Array, at: number): void {
  const kind = words[at + P.KIND];
  const first = at + P.POINTS;
  const end = first + (kind === P.QUAD ? 8 : kind === P.CAPSULE ? 4 : 2);
  let left = words[first];
  let top = words[first + 1];
  let right = left;
  let bottom = top;
  for (let point = first + 2; point < end; point += 2) {
    left = Math.min(left, words[point]);
    right = Math.max(right, words[point]);
    top = Math.min(top, words[point + 1]);
    bottom = Math.max(bottom, words[point + 1]);
  }
  if (kind === P.TILES) {
    const width = words[at + P.TILE_COLUMNS] * words[at + P.TILE_SIZE];
    const height = words[at + P.TILE_ROWS] * words[at + P.TILE_SIZE];
    const cos = words[at + P.TILE_COS];
    const sin = words[at + P.TILE_SIN];
    left += Math.min(0, width * cos) + Math.min(0, -height * sin);
    right += Math.max(0, width * cos) + Math.max(0, -height * sin);
    top += Math.min(0, width * sin) + Math.min(0, height * cos);
    bottom += Math.max(0, width * sin) + Math.max(0, height * cos);
  } else if (kind === P.QUAD && isUpright(words, first)) {
    words[at + P.KIND] = P.BOX;
    words[first + 2] = right;
    words[first + 3] = bottom;
  }
  const margin = words[at + P.ROUNDING] + (kind === P.RING ? words[at + P.RING_RADIUS] : 0);
  words[at + LEFT] = left - margin;
  words[at + TOP] = top - margin;
  words[at + RIGHT] = right + margin;
  words[at + BOTTOM] = bottom + margin;
}

/** Whether a quad runs right, down, left and up from its first point. */
function isUpright(words: Float64Array, at: number): boolean {
  const isLevel =
    words[at + 1] === words[at + 3] && words[at + 5] === words[at + 7] && words[at] < words[at + 2];
  return isLevel && words[at] === words[at + 6] && words[at + 2] === words[at + 4];
}

/** Sets how far a part moves in a step, and widens its box to match. */
export function sweepPart(words: Float64Array, at: number, motion: Float64Array, seconds: number): void {
  const piece = words[at + P.PIECE] * P.MOTION;
  const pivotX = motion[piece + P.PIVOT_X];
  const pivotY = motion[piece + P.PIVOT_Y];
  const vx = motion[piece + P.MOTION_VX];
  const vy = motion[piece + P.MOTION_VY];
  const farX = Math.max(pivotX - words[at + LEFT], words[at + RIGHT] - pivotX);
  const farY = Math.max(pivotY - words[at + TOP], words[at + BOTTOM] - pivotY);
  const speed =
    Math.sqrt(vx * vx + vy * vy) + Math.abs(motion[piece + P.SPIN]) * Math.sqrt(farX * farX + farY * farY);
  const travel = speed * seconds;
  words[at + P.TRAVEL] = travel;
  words[at + LEFT] -= travel;
  words[at + TOP] -= travel;
  words[at + RIGHT] += travel;
  words[at + BOTTOM] += travel;
}
