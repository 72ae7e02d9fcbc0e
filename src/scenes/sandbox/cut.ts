/** Cuts a round hole in a wall. */
import type { Vector } from '../../index.ts';

/** The stretches of a line that lie outside a circle. */
export function cutLine(points: readonly number[], centre: Vector, radius: number): number[][] {
  const stretches: number[][] = [[]];
  for (let at = 0; at + 2 < points.length; at += 2) {
    const [x, y, endX, endY] = points.slice(at, at + 4);
    const [dx, dy, offX, offY] = [endX - x, endY - y, x - centre.x, y - centre.y];
    const square = dx * dx + dy * dy;
    if (square === 0) continue;
    const nearest = -(offX * dx + offY * dy) / square;
    const half = Math.sqrt(nearest * nearest - (offX * offX + offY * offY - radius * radius) / square);
    const [enter, leave] = [nearest - half, nearest + half];
    const extend = (from: number, to: number): void => {
      const stretch = stretches[stretches.length - 1];
      if (stretch.length === 0) stretch.push(x + from * dx, y + from * dy);
      stretch.push(x + to * dx, y + to * dy);
    };
    if (enter < 1 && leave > 0) {
      if (enter > 0) extend(0, enter);
      stretches.push([]);
      if (leave < 1) extend(leave, 1);
    } else extend(0, 1);
  }
  return stretches.filter(({ length }) => length > 0);
}
