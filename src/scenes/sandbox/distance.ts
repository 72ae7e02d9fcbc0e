/** How far a point is from a piece of terrain, where the piece is now. A world tells only that some piece is near. */
import type { TerrainEntry } from '../../index.ts';
import { lengthOf } from '../length.ts';

/** 0 or less inside the piece. */
export function distanceToPiece(piece: TerrainEntry, x: number, y: number): number {
  const { pose } = piece;
  if (!pose) return distanceAtRest(piece, x, y);
  const [dx, dy] = turn(x - pose.x, y - pose.y, -pose.angle);
  return distanceAtRest(piece, pose.pivotX + dx, pose.pivotY + dy);
}

export function distanceToSegment(
  x: number,
  y: number,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
): number {
  const dx = x2 - x1;
  const dy = y2 - y1;
  const along = Math.min(Math.max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return lengthOf(x - x1 - along * dx, y - y1 - along * dy);
}

function distanceAtRest(piece: TerrainEntry, x: number, y: number): number {
  switch (piece.shape) {
    case 'circle':
      return lengthOf(x - piece.x, y - piece.y) - piece.radius;
    case 'ring': {
      const half = (piece.thickness ?? 0) / 2;
      return Math.abs(lengthOf(x - piece.x, y - piece.y) - piece.radius - half) - half;
    }
    case 'box': {
      const { width, height, angle = 0 } = piece;
      const [dx, dy] = turn(x - piece.x - width / 2, y - piece.y - height / 2, -angle);
      return distanceToBox(dx, dy, width / 2, height / 2);
    }
    case 'segment':
      return distanceToSegment(x, y, piece.x1, piece.y1, piece.x2, piece.y2) - (piece.radius ?? 0);
    case 'chain':
      return distanceToLine(piece.points, piece.loop ?? false, x, y) - (piece.radius ?? 0);
    case 'polygon':
      return encloses(piece.points, x, y) ? 0 : distanceToLine(piece.points, true, x, y);
    case 'tiles': {
      const { size, columns, solid } = piece;
      let least = Number.POSITIVE_INFINITY;
      for (let tile = 0; tile < solid.length; tile++) {
        if (!solid[tile]) continue;
        const dx = x - piece.x - ((tile % columns) + 0.5) * size;
        const dy = y - piece.y - (Math.floor(tile / columns) + 0.5) * size;
        least = Math.min(least, distanceToBox(dx, dy, size / 2, size / 2));
      }
      return least;
    }
  }
}

function turn(x: number, y: number, angle: number): [number, number] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

function distanceToBox(dx: number, dy: number, halfWidth: number, halfHeight: number): number {
  return lengthOf(Math.max(Math.abs(dx) - halfWidth, 0), Math.max(Math.abs(dy) - halfHeight, 0));
}

export function distanceToLine(points: ArrayLike<number>, loop: boolean, x: number, y: number): number {
  let least = Number.POSITIVE_INFINITY;
  for (let at = 0; at < points.length - (loop ? 0 : 2); at += 2) {
    const next = (at + 2) % points.length;
    least = Math.min(
      least,
      distanceToSegment(x, y, points[at], points[at + 1], points[next], points[next + 1]),
    );
  }
  return least;
}

/** A ray to the right crosses the outline an odd number of times. */
export function encloses(points: ArrayLike<number>, x: number, y: number): boolean {
  let inside = false;
  for (let at = 0; at < points.length; at += 2) {
    const next = (at + 2) % points.length;
    if (points[at + 1] > y === points[next + 1] > y) continue;
    const share = (y - points[at + 1]) / (points[next + 1] - points[at + 1]);
    if (x < points[at] + share * (points[next] - points[at])) inside = !inside;
  }
  return inside;
}
