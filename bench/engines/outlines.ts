/** A scene's terrain as the convex shapes that a peer takes. */
import earcut from 'earcut';
import type { Vector } from '../../src/index.ts';
import type { SceneFile } from '../../src/scenes/index.ts';

/** A polygon, or with two points a capsule. */
export interface Outline {
  points: Vector[];
  radius: number;
}

/** Its sides then stray from a drum's circle by a tenth of a grain's radius. */
const RING_SIDES = 128;

const pointsOf = (flat: readonly number[]): Vector[] =>
  Array.from({ length: flat.length / 2 }, (_, k) => ({ x: flat[2 * k], y: flat[2 * k + 1] }));

export function outlinesOf(piece: SceneFile['terrain'][number]): Outline[] {
  if (piece.shape === 'ring') {
    const corner = (side: number, radius: number): Vector => ({
      x: piece.x + radius * Math.cos((2 * Math.PI * side) / RING_SIDES),
      y: piece.y + radius * Math.sin((2 * Math.PI * side) / RING_SIDES),
    });
    const [inner, outer] = [piece.radius, piece.radius + (piece.thickness ?? 0)];
    return Array.from({ length: RING_SIDES }, (_, side) => ({
      points: [corner(side, inner), corner(side, outer), corner(side + 1, outer), corner(side + 1, inner)],
      radius: 0,
    }));
  }
  if (piece.shape === 'chain') {
    const points = pointsOf(piece.points);
    return points.slice(1).map((end, k) => ({ points: [points[k], end], radius: piece.radius ?? 0 }));
  }
  if (piece.shape !== 'polygon')
    throw new Error(`A peer can't be given terrain of the shape ${piece.shape}.`);
  const [points, corners] = [pointsOf(piece.points), earcut(piece.points)];
  return Array.from({ length: corners.length / 3 }, (_, k) => ({
    points: corners.slice(3 * k, 3 * k + 3).map((corner) => points[corner]),
    radius: 0,
  }));
}
