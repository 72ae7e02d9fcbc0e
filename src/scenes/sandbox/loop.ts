/** Makes a polygon of a freehand loop, which seldom ends where it began. */

type Point = [x: number, y: number];

function areaOf(loop: Point[]): number {
  const twice = loop.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = loop[(i + 1) % loop.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return Math.abs(twice) / 2;
}

/** Whether two edges cross or touch. */
function meet([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point, [dx, dy]: Point): boolean {
  const across = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx);
  const first = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / across;
  const second = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / across;
  return first >= 0 && first <= 1 && second >= 0 && second <= 1;
}

/** Wherever it crosses itself, the larger of the two loops is kept. */
function untangle(loop: Point[]): Point[] {
  const { length } = loop;
  for (let i = 0; i < length; i++) {
    for (let j = i + 2; j < length - (i === 0 ? 1 : 0); j++) {
      if (!meet(loop[i], loop[i + 1], loop[j], loop[(j + 1) % length])) continue;
      const [inner, outer] = [loop.slice(i + 1, j + 1), [...loop.slice(0, i + 1), ...loop.slice(j + 1)]];
      return untangle(areaOf(inner) > areaOf(outer) ? inner : outer);
    }
  }
  return loop;
}

/** Undefined if it encloses less than `leastArea`. */
export function closeLoop(points: readonly number[], leastArea: number): number[] | undefined {
  const all = points.flatMap((x, at): Point[] => (at % 2 ? [] : [[x, points[at + 1]]]));
  const loop = untangle(all.filter(([x, y], i) => all.findIndex((p) => p[0] === x && p[1] === y) === i));
  return areaOf(loop) >= leastArea ? loop.flat() : undefined;
}
