/** A part is a simple shape in the world's coordinates, held in a record of doubles. Every larger shape is cut into them. */

import { BOTTOM, LEFT, RIGHT, TOP } from './tree.ts';

/** A part's words. It begins with the box that holds it throughout the coming step. */
export const KIND = 4;
/** Its row in `pieces`. */
export const PIECE = 5;
/** How far its surface lies outside its outline. */
export const ROUNDING = 6;
/** The furthest that any point of it moves in the coming step. */
export const TRAVEL = 7;
/** Up to four points, as x and y. */
export const POINTS = 8;
export const PART = 16;

export const ABSENT = 0;
/** Upright. Its points are the top left and bottom right corners. */
export const BOX = 1;
/** Two points. A circle is a capsule of no length. */
export const CAPSULE = 2;
/** Four corners of a convex outline, clockwise on screen. A triangle repeats its last. */
export const QUAD = 3;
/** A centre, and at RING_RADIUS the radius of its outline. */
export const RING = 4;
export const RING_RADIUS = POINTS + 2;
/** A top left corner, and the words below. Its solid tiles become boxes or quads as they are needed. */
export const TILES = 5;
export const TILE_COS = POINTS + 2;
export const TILE_SIN = POINTS + 3;
export const TILE_SIZE = POINTS + 4;
export const TILE_COLUMNS = POINTS + 5;
export const TILE_ROWS = POINTS + 6;
/** The bit at which its rows begin in `tiles.bits`. */
export const TILE_START = POINTS + 7;

/** A piece's `motion`. The pivot is where it is as the step begins. */
export const MOTION_VX = 0;
export const MOTION_VY = 1;
export const SPIN = 2;
export const PIVOT_X = 3;
export const PIVOT_Y = 4;
/** Of the angle that it turns in a step. */
export const TURN_COS = 5;
export const TURN_SIN = 6;
export const MOTION = 7;

/** A move: the turn about the origin, and then the shift. */
export const MOVE_COS = 0;
export const MOVE_SIN = 1;
export const MOVE_X = 2;
export const MOVE_Y = 3;
export const MOVE = 4;

/** A circle or a ring, which is the same however it is turned about its first point. */
export function isRound(words: Float64Array, at: number): boolean {
  const first = at + POINTS;
  if (words[at + KIND] !== CAPSULE) return words[at + KIND] === RING;
  return words[first] === words[first + 2] && words[first + 1] === words[first + 3];
}

/** Moves any part but a tile map. */
export function movePart(words: Float64Array, at: number, move: Float64Array): void {
  const first = at + POINTS;
  if (words[at + KIND] === BOX) {
    words[at + KIND] = QUAD;
    words[first + 4] = words[first + 2];
    words[first + 5] = words[first + 7] = words[first + 3];
    words[first + 6] = words[first];
    words[first + 3] = words[first + 1];
  }
  for (let point = first, end = pointsEnd(words, at); point < end; point += 2) {
    const x = words[point];
    const y = words[point + 1];
    words[point] = x * move[MOVE_COS] - y * move[MOVE_SIN] + move[MOVE_X];
    words[point + 1] = x * move[MOVE_SIN] + y * move[MOVE_COS] + move[MOVE_Y];
  }
  finishPart(words, at);
}

/** The word past the last point of the part at a word. */
export function pointsEnd(words: Float64Array, at: number): number {
  const kind = words[at + KIND];
  return at + POINTS + (kind === QUAD ? 8 : kind === CAPSULE ? 4 : 2);
}

/** Sets its box, and turns an upright quad into a box, which is quicker to measure. */
export function finishPart(words: Float64Array, at: number): void {
  const kind = words[at + KIND];
  const first = at + POINTS;
  const end = pointsEnd(words, at);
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
  if (kind === TILES) {
    const width = words[at + TILE_COLUMNS] * words[at + TILE_SIZE];
    const height = words[at + TILE_ROWS] * words[at + TILE_SIZE];
    const cos = words[at + TILE_COS];
    const sin = words[at + TILE_SIN];
    left += Math.min(0, width * cos) + Math.min(0, -height * sin);
    right += Math.max(0, width * cos) + Math.max(0, -height * sin);
    top += Math.min(0, width * sin) + Math.min(0, height * cos);
    bottom += Math.max(0, width * sin) + Math.max(0, height * cos);
  } else if (kind === QUAD && isUpright(words, first)) {
    words[at + KIND] = BOX;
    words[first + 2] = right;
    words[first + 3] = bottom;
  }
  const margin = words[at + ROUNDING] + (kind === RING ? words[at + RING_RADIUS] : 0);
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
  const piece = words[at + PIECE] * MOTION;
  const pivotX = motion[piece + PIVOT_X];
  const pivotY = motion[piece + PIVOT_Y];
  const vx = motion[piece + MOTION_VX];
  const vy = motion[piece + MOTION_VY];
  const farX = Math.max(pivotX - words[at + LEFT], words[at + RIGHT] - pivotX);
  const farY = Math.max(pivotY - words[at + TOP], words[at + BOTTOM] - pivotY);
  const speed =
    Math.sqrt(vx * vx + vy * vy) + Math.abs(motion[piece + SPIN]) * Math.sqrt(farX * farX + farY * farY);
  const travel = speed * seconds;
  words[at + TRAVEL] = travel;
  words[at + LEFT] -= travel;
  words[at + TOP] -= travel;
  words[at + RIGHT] += travel;
  words[at + BOTTOM] += travel;
}
