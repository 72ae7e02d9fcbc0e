/** A file's terrain: its copies, its moves and stretches, and adding it to a world. */
import earcut from 'earcut';
import { World } from '../index.ts';
import type { Piece } from './format.ts';

/** Multiplies by `across` and `down`, and then adds `dx` and `dy`. What must stay round takes the smaller factor. */
export interface Transform {
  across: number;
  down: number;
  dx: number;
  dy: number;
}

const X_FIELDS = ['x', 'x1', 'x2', 'pivotX'];
const Y_FIELDS = ['y', 'y1', 'y2', 'pivotY'];

/** Takes a piece, an area, a rectangle or a rigid body, and treats each field by its name. */
export function transform<Shape extends object>(shape: Shape, by: Transform): Shape {
  const { across, down, dx, dy } = by;
  const round = Math.min(across, down);
  const factors: Record<string, number> = {
    width: across,
    dx: across,
    vx: across,
    height: down,
    dy: down,
    vy: down,
    radius: round,
    thickness: round,
    size: round,
    length: round,
    outlineWidth: round,
    cornerRadius: round,
  };
  const change = (name: string, value: unknown): unknown => {
    if (name === 'points') return (value as number[]).map((each, at) => change(at % 2 ? 'y' : 'x', each));
    if (value && (name === 'motion' || name === 'repeat')) return transform(value, by);
    if (value && (name === 'parts' || name === 'looks'))
      return (value as object[]).map((each) => transform(each, by));
    if (typeof value !== 'number') return value;
    if (X_FIELDS.includes(name)) return value * across + dx;
    return Y_FIELDS.includes(name) ? value * down + dy : value * (factors[name] ?? 1);
  };
  return Object.fromEntries(
    Object.entries(shape).map(([name, value]) => [name, change(name, value)]),
  ) as Shape;
}

export function countCopies({ repeat }: Pick<Piece, 'repeat'>): number {
  return repeat ? repeat.columns * repeat.rows : 1;
}

/** The segments and triangles that a world cuts one copy into. */
export function countParts(piece: Piece): number {
  if (piece.shape === 'polygon') return earcut(piece.points).length / 3;
  return piece.shape === 'chain' ? piece.points.length / 2 - (piece.loop ? 0 : 1) : 1;
}

export function countTiles(piece: Piece): number {
  return piece.shape === 'tiles' ? piece.solid.length : 0;
}

function copyOf({ repeat, ...piece }: Piece, copy: number): Piece {
  if (!repeat) return piece;
  const [column, row] = [copy % repeat.columns, Math.floor(copy / repeat.columns)];
  return transform(piece, { across: 1, down: 1, dx: column * repeat.dx, dy: row * repeat.dy });
}

/** One piece for each copy that a `repeat` asks for. */
export function expandTerrain(pieces: readonly Piece[]): Piece[] {
  return pieces.flatMap((piece) =>
    Array.from({ length: countCopies(piece) }, (_, copy) => copyOf(piece, copy)),
  );
}

export function addPieces(world: World, pieces: readonly Piece[]): void {
  for (const piece of pieces) {
    for (let copy = 0; copy < countCopies(piece); copy++) addPiece(world, copyOf(piece, copy));
  }
}

/** Returns its id. */
export function addPiece(world: World, { motion, ...piece }: Piece): number {
  const id = world.addTerrain(piece);
  if (motion) world.setTerrainMotion(id, motion);
  return id;
}

/** A world that holds only these pieces, to ask where they are. */
export function terrainAlone(pieces: readonly Piece[]): World {
  const world = new World({ capacity: 1, simd: false });
  addPieces(world, pieces);
  return world;
}

/** A world that pieces are tried in, and that is left empty. */
let scratch: World | undefined;

/** Why a world would refuse one copy of a piece, such as for a polygon that crosses itself. */
export function faultOf(piece: Piece, copy: number): string | undefined {
  scratch ??= terrainAlone([]);
  try {
    addPiece(scratch, copyOf(piece, copy));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  } finally {
    for (const { id } of scratch.terrain) scratch.remove(id);
  }
}
