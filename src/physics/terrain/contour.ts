/**
 * The outline of a smooth tile map, one square chunk at a time. It runs between the centres of solid and of empty tiles,
 * so no wall or gap is lost. Each tile's side that it crosses gives it a point, which is moved on to the line that best
 * fits the straight stretch of sides round it. So a stair becomes the slope that it draws, and a corner stays one.
 *
 * Lengths are in tiles, and a tile's centre has whole coordinates. A chunk's borders run through centres, and a point
 * only moves between two centres. So neighbouring chunks agree where they meet.
 */

import { trapezoidsOf } from '../geometry/trapezoids.ts';

/** A chunk's width. Chunk 0 begins at the centre of tile -1. */
export const CHUNK = 32;
/** A stretch has at most so many sides each way. A stair whose steps are longer than that keeps some of them. */
export const STRETCH = 16;
/** It is straight while the middles of its sides stay this near its chord. */
const STRAIGHT = 1;
/** A point moves at most this far from the middle of its side. */
const MAX_SHIFT = 0.47;
/** Points that lie this near the line between others are left out. */
const TOLERANCE = 0.12;
/** Points are rounded to this share of a tile, so that no trapezoid is a hair wide. */
const GRID = 64;

export type IsSolid = (column: number, row: number) => boolean;

/** The side of a solid tile that faces an empty one, which lies one step out. */
class Side {
  column: number;
  row: number;
  outX: number;
  outY: number;

  constructor(column: number, row: number, outX: number, outY: number) {
    this.column = column;
    this.row = row;
    this.outX = outX;
    this.outY = outY;
  }

  /** The next side clockwise round the solid, or with a `way` of -1 the last. Tiles that touch at a corner are joined. */
  next(isSolid: IsSolid, way: number): Side {
    const { column, row, outX, outY } = this;
    const [x, y] = [-outY * way, outX * way];
    if (isSolid(column + x + outX, row + y + outY))
      return new Side(column + x + outX, row + y + outY, -x, -y);
    return isSolid(column + x, row + y)
      ? new Side(column + x, row + y, outX, outY)
      : new Side(column, row, x, y);
  }

  /** Whether the outline goes on from here, one way, within the chunk that begins at a centre. */
  leadsInto(left: number, top: number, way: number): boolean {
    const x = this.column + (this.outX - this.outY * way) / 2 - left;
    const y = this.row + (this.outY + this.outX * way) / 2 - top;
    return x > 0 && x < CHUNK && y > 0 && y < CHUNK;
  }

  /** Where the outline crosses it. */
  point(isSolid: IsSolid): [number, number] {
    const out =
      Math.round((0.5 + Math.max(-MAX_SHIFT, Math.min(this.shift(isSolid), MAX_SHIFT))) * GRID) / GRID;
    return [this.column + this.outX * out, this.row + this.outY * out];
  }

  /** How far out the fitted line passes. Places are along the side and out of it, from its middle. */
  private shift(isSolid: IsSolid): number {
    const { column, row, outX, outY } = this;
    const along = [0];
    const out = [0];
    const ends: Side[] = [this, this];
    let facings = 0;
    for (let reach = 1; reach <= STRETCH; reach++) {
      for (let end = 0; end < 2; end++) {
        const side = ends[end].next(isSolid, 1 - 2 * end);
        const x = side.column - column + (side.outX - outX) / 2;
        const y = side.row - row + (side.outY - outY) / 2;
        const turn = outX * side.outY - outY * side.outX;
        ends[end] = side;
        along.push(y * outX - x * outY);
        out.push(x * outX + y * outY);
        facings |= turn > 0 ? 1 : turn < 0 ? 2 : side.outX * outX + side.outY * outY < 0 ? 3 : 0;
      }
      // The sides of a stair face only two ways.
      if (facings !== 3 && isStraight(along, out)) continue;
      along.length = out.length = 2 * reach - 1;
      break;
    }
    return fitLine(along, out);
  }
}

/** The last two places are the stretch's ends. */
function isStraight(xs: number[], ys: number[]): boolean {
  const last = xs.length - 1;
  const [dx, dy] = [xs[last - 1] - xs[last], ys[last - 1] - ys[last]];
  const most = STRAIGHT * Math.sqrt(dx * dx + dy * dy);
  for (let k = 0; k < last - 1; k++)
    if (Math.abs((xs[k] - xs[last]) * dy - (ys[k] - ys[last]) * dx) >= most) return false;
  return true;
}

/** The y at an x of 0, by weights that fade towards the ends. The places go outward from the first, each way in turn. */
function fitLine(xs: number[], ys: number[]): number {
  const span = (xs.length + 1) / 2;
  let [total, x, y, dx, dy] = [1, 0, 0, 0, 0];
  for (let k = 1; k < span; k++) {
    const fade = 1 - (k * k) / (span * span);
    const weight = fade * fade;
    total += 2 * weight;
    x += weight * (xs[2 * k - 1] + xs[2 * k]);
    y += weight * (ys[2 * k - 1] + ys[2 * k]);
    dx += weight * k * (xs[2 * k - 1] - xs[2 * k]);
    dy += weight * k * (ys[2 * k - 1] - ys[2 * k]);
  }
  return dx > 0 ? (y - (x * dy) / dx) / total : 0;
}

/** Adds the edges that stand for some of a line's points, by the method of Douglas and Peucker. */
function simplify(points: number[][], first: number, last: number, edges: number[]): void {
  const [x, y] = points[first];
  const [dx, dy] = [points[last][0] - x, points[last][1] - y];
  let furthest = first;
  let most = TOLERANCE * TOLERANCE;
  for (let k = first + 1; k < last; k++) {
    const [awayX, awayY] = [points[k][0] - x, points[k][1] - y];
    const share = Math.max(0, Math.min((awayX * dx + awayY * dy) / (dx * dx + dy * dy || 1), 1));
    const [offX, offY] = [awayX - dx * share, awayY - dy * share];
    if (offX * offX + offY * offY <= most) continue;
    furthest = k;
    most = offX * offX + offY * offY;
  }
  if (furthest === first) edges.push(x, y, ...points[last]);
  else {
    simplify(points, first, furthest, edges);
    simplify(points, furthest, last, edges);
  }
}

/** The sides that lead into a chunk, with those on its border first. */
function sidesOf(isSolid: IsSolid, left: number, top: number): Side[] {
  const sides: Side[] = [];
  for (let row = top; row <= top + CHUNK; row++) {
    for (let column = left; column <= left + CHUNK; column++) {
      const isHere = isSolid(column, row);
      for (let down = 0; down < 2; down++) {
        const right = 1 - down;
        if (isSolid(column + right, row + down) === isHere) continue;
        const side = isHere
          ? new Side(column, row, right, down)
          : new Side(column + right, row + down, -right, -down);
        if (side.leadsInto(left, top, 1)) sides.push(side);
      }
    }
  }
  return sides.sort((a, b) => +a.leadsInto(left, top, -1) - +b.leadsInto(left, top, -1));
}

/** Adds the solid stretches of a chunk's top or bottom border. Its other two bound no upright trapezoid. */
function addBorder(isSolid: IsSolid, left: number, row: number, edges: number[]): void {
  if (isSolid(left, row)) edges.push(left, row);
  for (let column = left; column < left + CHUNK; column++) {
    const isHere = isSolid(column, row);
    if (isHere === isSolid(column + 1, row)) continue;
    edges.push(...(isHere ? new Side(column, row, 1, 0) : new Side(column + 1, row, -1, 0)).point(isSolid));
  }
  if (isSolid(left + CHUNK, row)) edges.push(left + CHUNK, row);
}

/** The solid part of the chunk that begins at a centre, as quads of eight words. */
export function cutChunk(isSolid: IsSolid, left: number, top: number): Float64Array {
  const edges: number[] = [];
  const passed = new Set<number>();
  const keyOf = ({ column, row, outX, outY }: Side): number =>
    (2 * (row - top) + outY) * 4 * CHUNK + 2 * (column - left) + outX;
  for (let side of sidesOf(isSolid, left, top)) {
    if (passed.has(keyOf(side))) continue;
    const points = [side.point(isSolid)];
    while (side.leadsInto(left, top, 1) && !passed.has(keyOf(side))) {
      passed.add(keyOf(side));
      side = side.next(isSolid, 1);
      points.push(side.point(isSolid));
    }
    simplify(points, 0, points.length - 1, edges);
  }
  addBorder(isSolid, left, top, edges);
  addBorder(isSolid, left, top + CHUNK, edges);
  return Float64Array.from((trapezoidsOf(edges) as number[][]).flat());
}
