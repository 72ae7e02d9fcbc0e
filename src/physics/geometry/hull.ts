/**
 * A hull is a convex part with the normals of its edges: a point, a segment, a triangle or a quad, and a rounding.
 * Its record begins as a part's does, so a cast can be made against it.
 */

import * as P from './parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from './tree.ts';

/** The outward normal of the edge from each corner to the next. A segment has two edges, and a point none. */
export const NORMALS = P.PART;
export const CORNERS = NORMALS + 8;
/** What it belongs to, in its maker's terms. */
export const OWNER = CORNERS + 1;
export const HULL = 28;

/** Completes a hull from its rounding and its four points, of which the last may be repeats. */
export function finishHull(words: Float64Array, at: number): void {
  const first = at + P.POINTS;
  let corners = 4;
  for (let last = first + 6; last > first; last -= 2, corners--)
    if (words[last] !== words[last - 2] || words[last + 1] !== words[last - 1]) break;
  words[at + CORNERS] = corners;
  words[at + P.KIND] = corners > 2 ? P.QUAD : P.CAPSULE;
  words[at + P.TRAVEL] = 0;
  for (let corner = 0; corner < 4; corner++) {
    const from = first + 2 * Math.min(corner, corners - 1);
    const to = corner + 1 < corners ? from + 2 : first;
    const x = words[to] - words[from];
    const y = words[to + 1] - words[from + 1];
    const scale = corners > 1 ? 1 / Math.sqrt(x * x + y * y) : 0;
    words[at + NORMALS + 2 * corner] = y * scale;
    words[at + NORMALS + 2 * corner + 1] = -x * scale;
  }
  boundHull(words, at);
}

/** Writes a copy of a hull that has made a move. */
export function moveHull(
  words: Float64Array,
  at: number,
  source: Float64Array,
  from: number,
  move: Float64Array,
): void {
  const cos = move[P.MOVE_COS];
  const sin = move[P.MOVE_SIN];
  for (let word = P.POINTS; word < NORMALS; word += 2) {
    const x = source[from + word];
    const y = source[from + word + 1];
    const normalX = source[from + word + 8];
    const normalY = source[from + word + 9];
    words[at + word] = x * cos - y * sin + move[P.MOVE_X];
    words[at + word + 1] = x * sin + y * cos + move[P.MOVE_Y];
    words[at + word + 8] = normalX * cos - normalY * sin;
    words[at + word + 9] = normalX * sin + normalY * cos;
  }
  words[at + P.KIND] = source[from + P.KIND];
  words[at + P.ROUNDING] = source[from + P.ROUNDING];
  words[at + CORNERS] = source[from + CORNERS];
  boundHull(words, at);
}

function boundHull(words: Float64Array, at: number): void {
  for (let axis = 0; axis < 2; axis++) {
    const first = at + P.POINTS + axis;
    // By sums and sizes, as which corner is the furthest is a coin toss.
    const middle1 = words[first] + words[first + 2];
    const middle2 = words[first + 4] + words[first + 6];
    const span1 = Math.abs(words[first] - words[first + 2]);
    const span2 = Math.abs(words[first + 4] - words[first + 6]);
    const lows = Math.abs(middle1 - span1 - middle2 + span2);
    const highs = Math.abs(middle1 + span1 - middle2 - span2);
    const rounding = words[at + P.ROUNDING];
    words[at + (axis === 0 ? LEFT : TOP)] = (middle1 + middle2 - span1 - span2 - lows) / 4 - rounding;
    words[at + (axis === 0 ? RIGHT : BOTTOM)] = (middle1 + middle2 + span1 + span2 + highs) / 4 + rounding;
  }
}

/** Measures hulls from a point. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Probe {
  x = Number.NaN;
  y = Number.NaN;
  /** From the surface to the point, which is negative inside, and the normal out of the surface. */
  distance = Number.NaN;
  normalX = Number.NaN;
  normalY = Number.NaN;
  /** The edge that `measure` took. */
  edge = 0;

  /** A short cut for a point that lies squarely over an edge, outside the outline. It says whether this one does. */
  measureOver(words: Float64Array, at: number, edge: number): boolean {
    const { x, y } = this;
    const from = at + P.POINTS + 2 * edge;
    const to = edge + 1 < words[at + CORNERS] ? from + 2 : at + P.POINTS;
    const normalX = words[from + 8];
    const normalY = words[from + 9];
    const height = (x - words[from]) * normalX + (y - words[from + 1]) * normalY;
    if (
      height <= 0 ||
      (y - words[from + 1]) * normalX <= (x - words[from]) * normalY ||
      (y - words[to + 1]) * normalX >= (x - words[to]) * normalY
    )
      return false;
    this.normalX = normalX;
    this.normalY = normalY;
    this.distance = height - words[at + P.ROUNDING];
    return true;
  }

  /** A point inside isn't measured to the edges whose bits are set in `seams`. */
  measure(words: Float64Array, at: number, seams: number = 0): void {
    const { x, y } = this;
    const corners = words[at + CORNERS] | 0;
    let edge = 0;
    let height = -Infinity;
    let open = 0;
    let openHeight = -Infinity;
    for (let corner = 0; corner < corners; corner++) {
      const point = at + P.POINTS + 2 * corner;
      const over = (x - words[point]) * words[point + 8] + (y - words[point + 1]) * words[point + 9];
      if (over > openHeight && ((seams >> corner) & 1) === 0) {
        open = corner;
        openHeight = over;
      }
      if (over <= height) continue;
      edge = corner;
      height = over;
    }
    const isInside = height <= 0 && corners > 2;
    if (isInside && openHeight > -Infinity) {
      edge = open;
      height = openHeight;
    }
    const from = at + P.POINTS + 2 * edge;
    const to = edge + 1 < corners ? from + 2 : at + P.POINTS;
    const normalX = words[from + 8];
    const normalY = words[from + 9];
    const isBefore = (y - words[from + 1]) * normalX <= (x - words[from]) * normalY;
    const isPast = (y - words[to + 1]) * normalX >= (x - words[to]) * normalY;
    this.edge = edge;
    this.normalX = normalX;
    this.normalY = corners > 1 ? normalY : -1;
    if (!isInside && (isBefore || isPast)) {
      const awayX = x - words[isBefore ? from : to];
      const awayY = y - words[(isBefore ? from : to) + 1];
      height = Math.sqrt(awayX * awayX + awayY * awayY);
      if (height > 0) {
        this.normalX = awayX / height;
        this.normalY = awayY / height;
      }
    }
    this.distance = height - words[at + P.ROUNDING];
  }
}
