/** A file's terrain as the world takes it, and the geometry that keeps new bodies clear of it. */
import type { TerrainOptions, TerrainShape } from '../index.ts';
import type { Piece, Rect } from './format.ts';

/** One piece for each copy that a `repeat` asks for. */
export function expandTerrain(pieces: readonly Piece[]): TerrainOptions[] {
  return pieces.flatMap(({ repeat = { columns: 1, rows: 1, dx: 0, dy: 0 }, ...piece }) =>
    Array.from({ length: repeat.columns * repeat.rows }, (_, copy) => {
      const dx = (copy % repeat.columns) * repeat.dx;
      const dy = Math.floor(copy / repeat.columns) * repeat.dy;
      if (piece.shape !== 'segment') return { ...piece, x: piece.x + dx, y: piece.y + dy };
      return { ...piece, x1: piece.x1 + dx, y1: piece.y1 + dy, x2: piece.x2 + dx, y2: piece.y2 + dy };
    }),
  );
}

export function boundsOf(piece: TerrainShape): Rect {
  if (piece.shape === 'box') return piece;
  const { radius = 0 } = piece;
  const [x1, y1, x2, y2] =
    piece.shape === 'circle'
      ? [piece.x, piece.y, piece.x, piece.y]
      : [piece.x1, piece.y1, piece.x2, piece.y2];
  return {
    x: Math.min(x1, x2) - radius,
    y: Math.min(y1, y2) - radius,
    width: Math.abs(x2 - x1) + 2 * radius,
    height: Math.abs(y2 - y1) + 2 * radius,
  };
}

/** From a point to the piece's surface; negative inside. */
export function distanceTo(piece: TerrainShape, x: number, y: number): number {
  if (piece.shape === 'circle') return lengthOf(x - piece.x, y - piece.y) - piece.radius;
  if (piece.shape === 'box') {
    const dx = Math.max(piece.x - x, x - piece.x - piece.width);
    const dy = Math.max(piece.y - y, y - piece.y - piece.height);
    return lengthOf(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0);
  }
  const runX = piece.x2 - piece.x1;
  const runY = piece.y2 - piece.y1;
  const along = ((x - piece.x1) * runX + (y - piece.y1) * runY) / (runX * runX + runY * runY || 1);
  const nearest = Math.min(Math.max(along, 0), 1);
  return lengthOf(x - piece.x1 - nearest * runX, y - piece.y1 - nearest * runY) - (piece.radius ?? 0);
}

function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
