/**
 * Lists the parts of a smooth tile map. Each thread cuts a chunk into quads when it first needs them, and keeps those
 * until the chunk's stamp changes. They follow from the tiles alone, so they are no part of a world's state.
 */

import * as P from '../geometry/parts.ts';
import { finishPart } from '../geometry/parts.ts';
import { CHUNK, cutChunk, STRETCH } from './contour.ts';
import type { TerrainArrays } from './tables.ts';
import type { PartList } from './tiles.ts';

/** A tile shapes the outline up to so many tiles away. */
export const INFLUENCE = STRETCH + 2;

interface Chunk {
  stamp: number;
  quads: Float64Array;
}

const chunksOf = new WeakMap<TerrainArrays, Map<number, Chunk>>();

/** The chunk that holds a place, which is counted in tiles from the first one's centre, on a map of so many. */
function chunkAt(place: number, tiles: number): number {
  return (Math.max(0, Math.min(place + 1, tiles)) / CHUNK) | 0;
}

/** A chunk's stamp lies beside the bits of this tile. Chunks may share one, which at worst has one cut again for nothing. */
function tileOf(words: Float64Array, map: number, across: number, down: number): number {
  const columns = words[map + P.TILE_COLUMNS];
  const row = Math.min(down * CHUNK, words[map + P.TILE_ROWS] - 1);
  return (words[map + P.TILE_START] + row * columns + Math.min(across * CHUNK, columns - 1)) | 0;
}

/** Gives a new stamp to each chunk of the map at a word that some of its tiles shape: columns and rows, first to last. */
export function stampChunks(
  { parts, tiles }: TerrainArrays,
  map: number,
  box: readonly number[],
  stamp: number,
): void {
  const { words } = parts;
  const [left, top, right, bottom] = box.map((place, k) =>
    chunkAt(place + (k < 2 ? -INFLUENCE : INFLUENCE), words[map + P.TILE_COLUMNS + (k & 1)]),
  );
  for (let down = top; down <= bottom; down++)
    for (let across = left; across <= right; across++)
      tiles.stamp[tileOf(words, map, across, down) >> 5] = stamp;
}

function quadsOf(terrain: TerrainArrays, map: number, across: number, down: number): Float64Array {
  const { words } = terrain.parts;
  if (!chunksOf.has(terrain)) chunksOf.set(terrain, new Map());
  const chunks = chunksOf.get(terrain) as Map<number, Chunk>;
  const tile = tileOf(words, map, across, down);
  const stamp = terrain.tiles.stamp[tile >> 5];
  // The last chunks may lie past the map, and then have the tile of those before them.
  const key =
    4 * tile +
    +(across * CHUNK >= words[map + P.TILE_COLUMNS]) +
    2 * +(down * CHUNK >= words[map + P.TILE_ROWS]);
  if (chunks.get(key)?.stamp !== stamp) chunks.set(key, { stamp, quads: cut(terrain, map, across, down) });
  return (chunks.get(key) as Chunk).quads;
}

function cut(
  { parts, tiles: { bits } }: TerrainArrays,
  map: number,
  across: number,
  down: number,
): Float64Array {
  const [columns, rows, start] = [P.TILE_COLUMNS, P.TILE_ROWS, P.TILE_START].map(
    (word) => parts.words[map + word] | 0,
  );
  const isSolid = (column: number, row: number): boolean => {
    const tile = start + row * columns + column;
    return column >= 0 && column < columns && row >= 0 && row < rows && ((bits[tile >> 5] >> tile) & 1) === 1;
  };
  return cutChunk(isSolid, across * CHUNK - 1, down * CHUNK - 1);
}

/** Lists the quads of the map at a word that the region's path comes near. It works in the map's own frame. */
export function collectSmooth(nearby: PartList, map: number): void {
  const { region, terrain } = nearby;
  const { words } = terrain.parts;
  const perTile = 1 / words[map + P.TILE_SIZE];
  const cos = words[map + P.TILE_COS] * perTile;
  const sin = words[map + P.TILE_SIN] * perTile;
  const fromX = (region.x1 + region.x2) / 2 - words[map + P.POINTS];
  const fromY = (region.y1 + region.y2) / 2 - words[map + P.POINTS + 1];
  // The path's middle, and half of the path.
  const x = fromX * cos + fromY * sin - 0.5;
  const y = fromY * cos - fromX * sin - 0.5;
  const dx = ((region.x2 - region.x1) * cos + (region.y2 - region.y1) * sin) / 2;
  const dy = ((region.y2 - region.y1) * cos - (region.x2 - region.x1) * sin) / 2;
  const margin = (region.margin + words[map + P.TRAVEL]) * perTile + 1e-9;
  const left = x - Math.abs(dx) - margin;
  const right = x + Math.abs(dx) + margin;
  const top = y - Math.abs(dy) - margin;
  const bottom = y + Math.abs(dy) + margin;
  const first = chunkAt(left, words[map + P.TILE_COLUMNS]);
  const last = chunkAt(right, words[map + P.TILE_COLUMNS]);
  const lastDown = chunkAt(bottom, words[map + P.TILE_ROWS]);
  const width = (CHUNK / 2 + margin) * (Math.abs(dx) + Math.abs(dy));
  for (let down = chunkAt(top, words[map + P.TILE_ROWS]); down <= lastDown; down++) {
    for (let across = first; across <= last; across++) {
      const aside = ((across + 0.5) * CHUNK - 1 - x) * dy - ((down + 0.5) * CHUNK - 1 - y) * dx;
      if (Math.abs(aside) > width) continue;
      const quads = quadsOf(terrain, map, across, down);
      for (let at = 0; at < quads.length; at += 8) {
        if (quads[at] > right || quads[at + 2] < left) continue;
        if (Math.min(quads[at + 1], quads[at + 3]) > bottom) continue;
        if (Math.max(quads[at + 3], quads[at + 5], quads[at + 7]) >= top) appendQuad(nearby, map, quads, at);
      }
    }
  }
}

function appendQuad(nearby: PartList, map: number, quads: Float64Array, from: number): void {
  const { words } = nearby.terrain.parts;
  const at = nearby.append();
  const { parts } = nearby;
  const cos = words[map + P.TILE_COS] * words[map + P.TILE_SIZE];
  const sin = words[map + P.TILE_SIN] * words[map + P.TILE_SIZE];
  parts[at + P.KIND] = P.QUAD;
  parts[at + P.PIECE] = words[map + P.PIECE];
  parts[at + P.ROUNDING] = 0;
  parts[at + P.TRAVEL] = words[map + P.TRAVEL];
  for (let word = 0; word < 8; word += 2) {
    const x = quads[from + word] + 0.5;
    const y = quads[from + word + 1] + 0.5;
    parts[at + P.POINTS + word] = words[map + P.POINTS] + x * cos - y * sin;
    parts[at + P.POINTS + word + 1] = words[map + P.POINTS + 1] + x * sin + y * cos;
  }
  finishPart(parts, at);
}
