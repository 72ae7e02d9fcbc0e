/**
 * Where two hulls touch, or are nearest: a normal and up to two points. The edge that parts them best is the reference,
 * and the other hull's edge that faces it is clipped to its length, as in Box2D.
 */

import { CORNERS } from './hull.ts';
import { POINTS, ROUNDING } from './parts.ts';

/** A point's words: where it lies on A's surface, and how far on along the normal B's is. */
export const POINT_X = 0;
export const POINT_Y = 1;
export const SEPARATION = 2;
export const POINT = 3;

/** Features are bits: one for each of A's edges, then B's, and then one for any two corners. */
const EDGES_OF_B = 4;
const TWO_CORNERS = 1 << 8;

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Manifold {
  /** Two sharp corners that face each other make no point. */
  count = 0;
  readonly points = new Float64Array(2 * POINT);
  /** From A to B. */
  normalX = Number.NaN;
  normalY = Number.NaN;
  /** The two are at least this far apart along the normal. Negative for an overlap. */
  gap = Number.NaN;
  /** Set before `find`: hulls that are further apart than this get a normal and a gap, and no points. */
  far = Number.NaN;
  /** What gave the normal, and whether the reference edge is B's. */
  feature = 0;
  isOfB = false;
  /** The best edge so far, and how far the other hull's outline is from it. */
  private edge = 0;
  private height = Number.NaN;

  /** It takes its normal from no feature in `banned`. With none left the gap is infinite. */
  find(a: Float64Array, atA: number, b: Float64Array, atB: number, banned: number): void {
    this.count = 0;
    this.edge = -1;
    this.height = -Infinity;
    this.gap = Infinity;
    this.tryEdges(b, atB, a, atA, EDGES_OF_B, banned);
    const far = this.far + a[atA + ROUNDING] + b[atB + ROUNDING];
    if (this.height <= far) this.tryEdges(a, atA, b, atB, 0, banned);
    this.isOfB = this.edge >= EDGES_OF_B;
    if (this.edge < 0) {
      if (banned !== 0) return;
      this.normalX = 0;
      this.normalY = 1;
      this.joinCorners(a, atA, atA + POINTS, b, atB, atB + POINTS);
    } else if (this.isOfB) this.clip(b, atB, a, atA, banned);
    else this.clip(a, atA, b, atB, banned);
    if (!this.isOfB) return;
    const { points } = this;
    for (let at = 0; at < this.count * POINT; at += POINT) {
      points[at + POINT_X] += this.normalX * points[at + SEPARATION];
      points[at + POINT_Y] += this.normalY * points[at + SEPARATION];
    }
    this.normalX = -this.normalX;
    this.normalY = -this.normalY;
  }

  private tryEdges(
    own: Float64Array,
    at: number,
    other: Float64Array,
    otherAt: number,
    firstEdge: number,
    banned: number,
  ): void {
    const corners = own[at + CORNERS] | 0;
    const first = otherAt + POINTS;
    const x0 = other[first];
    const y0 = other[first + 1];
    const x1 = other[first + 2];
    const y1 = other[first + 3];
    const x2 = other[first + 4];
    const y2 = other[first + 5];
    const x3 = other[first + 6];
    const y3 = other[first + 7];
    for (let edge = corners > 1 ? 0 : 1; edge < corners; edge++) {
      const point = at + POINTS + 2 * edge;
      const x = own[point + 8];
      const y = own[point + 9];
      // Twice the less of two numbers is their sum less their distance, which takes no branch.
      const low1 = x * (x0 + x1) + y * (y0 + y1) - Math.abs(x * (x0 - x1) + y * (y0 - y1));
      const low2 = x * (x2 + x3) + y * (y2 + y3) - Math.abs(x * (x2 - x3) + y * (y2 - y3));
      const height = (low1 + low2 - Math.abs(low1 - low2)) / 4 - x * own[point] - y * own[point + 1];
      if (height <= this.height || ((banned >> (firstEdge + edge)) & 1) !== 0) continue;
      this.height = height;
      this.edge = firstEdge + edge;
    }
  }

  /** Finds the points as if the hull with the reference edge were A. */
  private clip(own: Float64Array, at: number, other: Float64Array, otherAt: number, banned: number): void {
    const from = at + POINTS + 2 * (this.edge & 3);
    const to = nextCorner(own, at, from);
    const x = own[from + 8];
    const y = own[from + 9];
    const rounding = own[at + ROUNDING] + other[otherAt + ROUNDING];
    this.normalX = x;
    this.normalY = y;
    this.gap = this.height - rounding;
    this.feature = 1 << this.edge;
    if (this.gap > this.far) return;

    let high = otherAt + POINTS;
    for (let point = high + 2, end = high + 2 * other[otherAt + CORNERS]; point < end; point += 2)
      if (x * (other[point + 8] - other[high + 8]) + y * (other[point + 9] - other[high + 9]) < 0)
        high = point;
    // The incident edge runs against the reference, so it starts furthest along that.
    const low = nextCorner(other, otherAt, high);
    const length = (own[to + 1] - own[from + 1]) * x - (own[to] - own[from]) * y;
    const lowAlong = (other[low + 1] - own[from + 1]) * x - (other[low] - own[from]) * y;
    const highAlong = (other[high + 1] - own[from + 1]) * x - (other[high] - own[from]) * y;
    const lowHeight = (other[low] - own[from]) * x + (other[low + 1] - own[from + 1]) * y;
    const highHeight = (other[high] - own[from]) * x + (other[high + 1] - own[from + 1]) * y;
    const isBeside = highAlong < 0 || lowAlong > length;
    if (rounding > 0 && (banned & TWO_CORNERS) === 0 && (isBeside || this.height > 0)) {
      const along = lowHeight < highHeight ? lowAlong : highAlong;
      const corner = along < 0 ? from : to;
      const lowX = own[corner] - other[low];
      const lowY = own[corner + 1] - other[low + 1];
      const edgeX = other[high] - other[low];
      const edgeY = other[high + 1] - other[low + 1];
      const share = (lowX * edgeX + lowY * edgeY) / (edgeX * edgeX + edgeY * edgeY);
      if (isBeside || ((along < 0 || along > length) && !(share > 0 && share < 1))) {
        this.joinCorners(own, at, corner, other, otherAt, share > 0.5 ? high : low);
        return;
      }
    }
    if (isBeside) return;

    const { points } = this;
    const span = highAlong - lowAlong;
    const slope = span > 0 ? (highHeight - lowHeight) / span : 0;
    this.count = span > 0 ? 2 : 1;
    for (let k = 0; k < this.count; k++) {
      const along = k === 0 ? Math.max(lowAlong, 0) : Math.min(highAlong, length);
      const height = span > 0 ? lowHeight + (along - lowAlong) * slope : Math.min(lowHeight, highHeight);
      points[k * POINT + POINT_X] = own[from] - y * along + x * own[at + ROUNDING];
      points[k * POINT + POINT_Y] = own[from + 1] + x * along + y * own[at + ROUNDING];
      points[k * POINT + SEPARATION] = height - rounding;
    }
  }

  /** Two corners on one spot keep the normal that there is. */
  private joinCorners(
    own: Float64Array,
    at: number,
    corner: number,
    other: Float64Array,
    otherAt: number,
    otherCorner: number,
  ): void {
    const { points } = this;
    const x = other[otherCorner] - own[corner];
    const y = other[otherCorner + 1] - own[corner + 1];
    const distance = Math.sqrt(x * x + y * y);
    if (distance > 0) {
      this.normalX = x / distance;
      this.normalY = y / distance;
    }
    this.count = 1;
    this.feature = TWO_CORNERS;
    this.gap = distance - own[at + ROUNDING] - other[otherAt + ROUNDING];
    points[POINT_X] = own[corner] + this.normalX * own[at + ROUNDING];
    points[POINT_Y] = own[corner + 1] + this.normalY * own[at + ROUNDING];
    points[SEPARATION] = this.gap;
  }
}

function nextCorner(words: Float64Array, at: number, point: number): number {
  return point + 2 < at + POINTS + 2 * words[at + CORNERS] ? point + 2 : at + POINTS;
}
