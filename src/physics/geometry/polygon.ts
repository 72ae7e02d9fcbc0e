/** Checks a polygon, and cuts it into convex parts. */

import earcut, { deviation } from 'earcut';
import { trapezoidsOf } from './trapezoids.ts';

/** Triangles are kept unless their boxes cover this many times as much as those of trapezoids. */
const MAX_SPRAWL = 3;
/** The trapezoids are given up once their sweep has crossed so many edges for each point. */
const MAX_CROSSINGS = 64;

/** Twice the area of a triangle of points, which is positive if they run clockwise on screen. */
function turn(points: readonly number[], a: number, b: number, c: number): number {
  const [x, y] = [points[2 * a], points[2 * a + 1]];
  return (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x);
}

/** Two edges that cross, each named by its first point. Only edges that overlap from left to right are compared. */
function findCrossing(points: readonly number[]): [number, number] | undefined {
  const count = points.length / 2;
  const after = (point: number): number => (point + 1) % count;
  const left = (edge: number): number => Math.min(points[2 * edge], points[2 * after(edge)]);
  const straddles = (a: number, b: number): boolean =>
    turn(points, a, after(a), b) * turn(points, a, after(a), after(b)) < 0;
  const edges = Array.from({ length: count }, (_, edge) => edge).sort((a, b) => left(a) - left(b));
  for (const [k, a] of edges.entries()) {
    const right = Math.max(points[2 * a], points[2 * after(a)]);
    for (let n = k + 1; n < count && left(edges[n]) <= right; n++) {
      if (straddles(a, edges[n]) && straddles(edges[n], a))
        return [Math.min(a, edges[n]), Math.max(a, edges[n])];
    }
  }
  return undefined;
}

/** Three indices of points for each triangle, clockwise on screen. */
export function triangulate(points: readonly number[]): number[][] {
  const crossing = findCrossing(points);
  if (crossing) {
    const [a, b] = crossing.map((point) => `(${points[2 * point]}, ${points[2 * point + 1]})`);
    throw new RangeError(`the polygon crosses itself: the edge from ${a} crosses the edge from ${b}`);
  }
  const indices = earcut(points);
  const triangles = Array.from({ length: indices.length / 3 }, (_, k) => indices.slice(3 * k, 3 * k + 3))
    .filter(([a, b, c]) => turn(points, a, b, c) !== 0)
    .map(([a, b, c]) => (turn(points, a, b, c) > 0 ? [a, b, c] : [a, c, b]));
  if (triangles.length === 0)
    throw new RangeError('the polygon has no area: for a line, use a chain or a capsule');
  if (!(deviation(points, null, 2, indices) < 1e-6)) {
    throw new RangeError('the polygon crosses itself at one of its points');
  }
  return triangles;
}

function boxAreaOf(quads: number[][]): number {
  const span = (quad: number[], axis: number): number =>
    Math.max(quad[axis], quad[axis + 2], quad[axis + 4], quad[axis + 6]) -
    Math.min(quad[axis], quad[axis + 2], quad[axis + 4], quad[axis + 6]);
  return quads.reduce((sum, quad) => sum + span(quad, 0) * span(quad, 1), 0);
}

/** Its points are rounded to about a billionth of its size, so that no trapezoid is only a rounding error wide. */
function uprightPartsOf(points: readonly number[]): number[][] | undefined {
  const width = points.reduce(
    (most, x, at) => (at % 2 === 0 ? Math.max(most, Math.abs(x - points[0])) : most),
    0,
  );
  let grid = 2 ** -60;
  while (grid * 2 ** 30 < width) grid *= 2;
  const edges = Array.from({ length: 2 * points.length }, (_, word) => {
    const value = points[(2 * (word >> 2) + (word & 3)) % points.length];
    return word % 2 === 0 ? Math.round(value / grid) * grid : value;
  });
  return trapezoidsOf(edges, (MAX_CROSSINGS * points.length) / 2);
}

/**
 * Four corners for each, as a Quad has. A landscape's triangles fan out from its far corners, so that a body lies in the
 * boxes of hundreds. It is then cut into trapezoids, upright or level.
 */
export function convexPartsOf(points: readonly number[]): number[][] {
  const pointAt = (point: number): number[] => points.slice(2 * point, 2 * point + 2);
  const triangles = triangulate(points).map(([a, b, c]) => [a, b, c, c].flatMap(pointAt));
  const turned = (words: readonly number[], way: number): number[] =>
    words.map((_, at) => (at % 2 === 0 ? way : -way) * words[at ^ 1] + 0);
  let best = triangles;
  let least = boxAreaOf(triangles) / MAX_SPRAWL;
  for (const quads of [
    uprightPartsOf(points),
    uprightPartsOf(turned(points, 1))?.map((quad) => turned(quad, -1)),
  ]) {
    if (!quads?.length || boxAreaOf(quads) >= least) continue;
    best = quads;
    least = boxAreaOf(quads);
  }
  return best;
}

/** Four corners, clockwise on screen, of which a triangle repeats its last. `seams` has a bit for each edge that another shares. */
export interface Quad {
  points: number[];
  seams: number;
}

/** Cuts a polygon into triangles, and joins pairs of them that make a convex quad. */
export function quadsOf(points: readonly number[]): Quad[] {
  const triangles = triangulate(points);
  const keyOf = (from: number, to: number): number => from * points.length + to;
  const turnsOf = (triangle: number[]): number[][] =>
    [0, 1, 2].map((first) => [0, 1, 2].map((k) => triangle[(first + k) % 3]));
  const edges = new Map(
    triangles.flatMap((triangle) =>
      turnsOf(triangle).map(([from, to, apex]) => [keyOf(from, to), { triangle, apex }] as const),
    ),
  );
  const left = new Set(triangles);
  const quads: Quad[] = [];
  for (const triangle of left) {
    left.delete(triangle);
    let corners = triangle;
    for (const [from, to, apex] of turnsOf(triangle)) {
      const other = edges.get(keyOf(to, from));
      if (!other || !left.has(other.triangle)) continue;
      if (turn(points, apex, from, other.apex) <= 0 || turn(points, other.apex, to, apex) <= 0) continue;
      left.delete(other.triangle);
      corners = [from, other.apex, to, apex];
      break;
    }
    const isSeam = (k: number): boolean => edges.has(keyOf(corners[(k + 1) % corners.length], corners[k]));
    const four = corners.length === 4 ? corners : [...corners, corners[2]];
    // A triangle's last edge starts at both its last corner and the repeat.
    const seams = four.reduce((bits, _, k) => bits | (+isSeam(Math.min(k, corners.length - 1)) << k), 0);
    quads.push({ points: four.flatMap((point) => points.slice(2 * point, 2 * point + 2)), seams });
  }
  return quads;
}
