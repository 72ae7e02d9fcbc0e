/**
 * Cuts a region into upright trapezoids by a sweep from left to right. The region is what lies within an odd number of
 * edges, so it may have holes and islands. A trapezoid goes on for as long as the same two edges bound it.
 */

/** An edge's words. Its ends may come in either order. */
const EDGE = 4;

interface Edge {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  /** Its height in the middle of the present slab. */
  middle: number;
  /** For the top of an open trapezoid: its bottom, and where it began. */
  below: Edge | undefined;
  since: number;
}

/** Exact at both ends. */
function heightOf({ x1, y1, x2, y2 }: Edge, x: number): number {
  return x === x2 ? y2 : y1 + ((y2 - y1) * (x - x1)) / (x2 - x1);
}

function close(top: Edge, right: number, quads: number[][]): void {
  const { below, since: left } = top;
  top.below = undefined;
  if (!below) return;
  const [topLeft, topRight] = [heightOf(top, left), heightOf(top, right)];
  const [bottomLeft, bottomRight] = [heightOf(below, left), heightOf(below, right)];
  const points = [left, topLeft, right, topRight];
  if (bottomRight > topRight) points.push(right, bottomRight);
  if (bottomLeft > topLeft) points.push(left, bottomLeft);
  if (points.length === 6) points.push(points[4], points[5]);
  if (points.length === 8) quads.push(points);
}

/**
 * Four corners for each, clockwise on screen, of which a triangle repeats its last. It gives up, and returns undefined,
 * once the slabs have crossed more edges than `budget` in all.
 */
export function trapezoidsOf(words: readonly number[], budget: number = Infinity): number[][] | undefined {
  const edges: Edge[] = [];
  for (let at = 0; at < words.length; at += EDGE) {
    const [from, to] = words[at] < words[at + 2] ? [at, at + 2] : [at + 2, at];
    const [x1, y1, x2, y2] = [words[from], words[from + 1], words[to], words[to + 1]];
    if (x1 < x2) edges.push({ x1, y1, x2, y2, middle: 0, below: undefined, since: 0 });
  }
  edges.sort((a, b) => a.x1 - b.x1);
  const stops = Float64Array.from(new Set(edges.flatMap(({ x1, x2 }) => [x1, x2]))).sort();
  const quads: number[][] = [];
  let crossed: Edge[] = [];
  let next = 0;
  let work = 0;
  for (const [k, x] of stops.entries()) {
    for (const edge of crossed) if (edge.x2 === x) close(edge, x, quads);
    crossed = crossed.filter(({ x2 }) => x2 > x);
    while (edges[next]?.x1 === x) crossed.push(edges[next++]);
    work += crossed.length;
    if (work > budget) return undefined;
    for (const edge of crossed) edge.middle = heightOf(edge, (x + stops[k + 1]) / 2);
    crossed.sort((a, b) => a.middle - b.middle);
    for (const [rank, edge] of crossed.entries()) {
      const below = rank % 2 === 0 ? crossed[rank + 1] : undefined;
      if (edge.below === below) continue;
      close(edge, x, quads);
      edge.below = below;
      edge.since = x;
    }
  }
  return quads;
}
