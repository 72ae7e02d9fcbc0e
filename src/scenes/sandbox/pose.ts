/** Where a part stands, and points in its frame. */
import type { Vector } from '../../index.ts';

export interface Pose extends Vector {
  angle: number;
}

export function toWorld({ x, y, angle }: Pose, localX: number, localY: number): Vector {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + localX * cos - localY * sin, y: y + localX * sin + localY * cos };
}

export function toLocal({ x, y, angle }: Pose, worldX: number, worldY: number): Vector {
  return toWorld({ x: 0, y: 0, angle: -angle }, worldX - x, worldY - y);
}

/** `points` are x0, y0, x1, y1 and so on. */
export function mapPoints(points: readonly number[], map: (x: number, y: number) => Vector): number[] {
  return points.flatMap((across, at) => {
    if (at % 2) return [];
    const { x, y } = map(across, points[at + 1]);
    return [x, y];
  });
}

/** Short numbers keep the address short. Adding 0 turns -0 into 0, as the address's JSON would. */
export function tidy(value: number, unit: number): number {
  return Number(value.toFixed(Math.min(Math.max(Math.ceil(-Math.log10(unit / 4)), 0), 12))) + 0;
}

/** Fine enough that parts which are joined still meet. */
export function tidyPose({ x, y, angle }: Pose, unit: number): Pose {
  return { x: tidy(x, unit / 10), y: tidy(y, unit / 10), angle: tidy(angle % (2 * Math.PI), 0.001) };
}
