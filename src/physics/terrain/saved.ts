/**
 * The terrain in a snapshot: the walls in the header, and columns for the pieces, their poses and each map's tiles.
 * The pieces seldom change, so their text is kept, and a snapshot that has the same text is restored without building them.
 */

import * as check from '../core/check.ts';
import { type Config, SIDES } from '../core/config.ts';
import { MATERIAL_FIELDS, MATERIAL_NAMES, type Material, readMaterial } from '../core/material.ts';
import { columnOf, type NamedColumns } from '../core/snapshot-format.ts';
import { SHAPE_FIELDS } from '../geometry/shapes.ts';
import type { TerrainEntry } from '../types.ts';
import { Piece, type Pose, SURFACE_FIELDS, type TileMap } from './piece.ts';
import type { Terrain, Wall } from './terrain.ts';

const POSE_FIELDS = [
  'pivotX',
  'pivotY',
  'x',
  'y',
  'angle',
  'previousX',
  'previousY',
  'previousAngle',
] as const;
/** A pose, and then vx, vy, spin, and 1 if it stops after a step. */
const POSE = POSE_FIELDS.length + 4;

/** What a snapshot needs of a piece, but for its tiles. */
export interface Listed {
  entry: TerrainEntry;
  pose?: Pose;
  vx: number;
  vy: number;
  spin: number;
  isArriving?: boolean;
}

const tilesOf = (id: number): string => `tiles.${id}`;

function fieldsOf(shape: TerrainEntry['shape']): string[] {
  return [...SHAPE_FIELDS[shape].filter((name) => name !== 'solid'), ...MATERIAL_FIELDS, ...SURFACE_FIELDS];
}

/** JSON, padded to whole words. It leaves out any fields of the caller's own, which may not be plain data. */
export function writePieces(pieces: readonly Listed[]): Uint8Array {
  const rows = pieces.map(({ entry, pose }) => {
    const row = [
      entry.id,
      pose ? 1 : 0,
      entry.shape,
      ...fieldsOf(entry.shape).map((name) => entry[name as keyof object]),
    ];
    while (row.at(-1) === undefined) row.pop();
    return row;
  });
  const text = JSON.stringify(rows);
  return new TextEncoder().encode(text + ' '.repeat(-text.length & 3));
}

export function writePoses(posed: readonly Listed[]): Float64Array {
  return Float64Array.from(
    posed.flatMap(({ pose, vx, vy, spin, isArriving }) => [
      ...POSE_FIELDS.map((name) => (pose as Pose)[name]),
      vx,
      vy,
      spin,
      isArriving ? 1 : 0,
    ]),
  );
}

/** Throws for anything that `addTerrain` would refuse. */
function readPieces(text: Uint8Array, columns: NamedColumns, defaults: Material): Piece[] {
  const rows: [number, number, TerrainEntry['shape'], ...unknown[]][] = JSON.parse(
    new TextDecoder().decode(text.slice()),
  );
  return rows.map(([id, hasPose, shape, ...values]) => {
    const given = fieldsOf(shape).flatMap((name, k) =>
      (values[k] ?? null) === null ? [] : [[name, values[k]]],
    );
    const solid = columns.get(tilesOf(id));
    const piece = new Piece({ shape, ...Object.fromEntries(given), ...(solid && { solid }) }, id, defaults);
    if (hasPose) piece.setMotion({});
    return piece;
  });
}

function setPoses(posed: readonly Piece[], poses: Float64Array): void {
  for (const [k, piece] of posed.entries()) {
    for (const [word, name] of POSE_FIELDS.entries()) (piece.pose as Pose)[name] = poses[k * POSE + word];
    [piece.vx, piece.vy, piece.spin] = poses.subarray(k * POSE + POSE_FIELDS.length, (k + 1) * POSE);
    piece.isArriving = poses[(k + 1) * POSE - 1] === 1;
  }
}

function isSameText(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const [first, second] = [a, b].map(
    ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length >> 2),
  );
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return at === first.length;
}

interface Listing {
  entries: readonly TerrainEntry[];
  text: Uint8Array;
  posed: Piece[];
  maps: Piece[];
}

export class TerrainSaver {
  private readonly terrain: Terrain;
  private readonly config: Config;
  private last: Listing | undefined;

  constructor(terrain: Terrain, config: Config) {
    this.terrain = terrain;
    this.config = config;
  }

  /** Adds the columns, and returns the header's part. */
  save(columns: NamedColumns): Wall[] {
    const { text, posed, maps } = this.listing;
    columns.set('terrain.pieces', text).set('terrain.poses', writePoses(posed));
    for (const { entry, solid } of maps) columns.set(tilesOf(entry.id), solid as Uint8Array);
    return this.terrain.walls;
  }

  /** Checks a snapshot's terrain. It returns the call that takes it on, once the world has that snapshot's options. */
  open(savedWalls: Wall[], columns: NamedColumns, config: Config): () => void {
    const { terrain } = this;
    const walls = savedWalls.map((wall) => {
      if (!SIDES.includes(wall.side)) check.refuse('side', `one of ${SIDES.join(', ')}`, wall.side);
      return { ...wall, ...readMaterial(wall, config) };
    });
    const text = columnOf(columns, 'terrain.pieces', Uint8Array);
    const poses = columnOf(columns, 'terrain.poses', Float64Array);
    const isAlike = [...MATERIAL_NAMES, 'stepSeconds' as const].every(
      (name) => config[name] === this.config[name],
    );
    const pieces =
      isAlike && isSameText(text, this.listing.text) ? undefined : readPieces(text, columns, config);
    const posed = pieces?.filter(({ pose }) => pose) ?? this.listing.posed;
    if (poses.length !== posed.length * POSE || !poses.every(Number.isFinite))
      throw new RangeError("its poses don't match its pieces");
    const maps = pieces ? [] : this.listing.maps;
    const tiles = maps.map(({ entry }) => columnOf(columns, tilesOf(entry.id), Uint8Array));
    if (maps.some(({ solid }, k) => solid?.length !== tiles[k].length))
      throw new RangeError("its tiles don't match its maps");
    return () => {
      setPoses(posed, poses);
      for (const [k, map] of maps.entries()) terrain.tileEdits.copy(map as TileMap, tiles[k]);
      if (pieces) terrain.replace(walls, pieces);
      else terrain.rewind(walls, posed);
    };
  }

  private get listing(): Listing {
    const { entries } = this.terrain;
    if (this.last?.entries === entries) return this.last;
    const pieces = [...this.terrain.pieces.values()];
    this.last = {
      entries,
      text: writePieces(pieces),
      posed: pieces.filter(({ pose }) => pose),
      maps: pieces.filter(({ solid }) => solid),
    };
    return this.last;
  }
}
