/** Checks a polygon, and cuts it into triangles. */

import earcut, { deviation } from 'earcut';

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
  if (triangles.length === 0) throw new RangeError('the polygon has no area: for a line, use a chain');
  if (!(deviation(points, null, 2, indices) < 1e-6)) {
    throw new RangeError('the polygon crosses itself at one of its points');
  }
  return triangles;
}
