/**
 * A tile map in the terrain's tables: a bit for each tile, row by row. A search reads a row's bits a word at a time,
 * so empty stretches cost next to nothing, and it makes one box of each run of solid tiles.
 */

import * as P from '../geometry/parts.ts';
import { finishPart } from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import type { TerrainArrays } from './tables.ts';

/** The bits that are read at once. More would not be a small integer to V8. */
const WINDOW = 30;

/** A search of the terrain, and the records of the parts that it has found. */
export interface PartList {
  readonly terrain: TerrainArrays;
  readonly region: Region;
  readonly parts: Float64Array;
  append(): number;
}

/** Circles that may reach the terrain, each with a bit for every part that it is near. */
export interface Reaches {
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly reach: Float64Array;
  readonly nearParts: Int32Array;
}

export function writeTile({ tiles: { bits } }: TerrainArrays, tile: number, isSolid: boolean): void {
  bits[tile >> 5] = isSolid ? bits[tile >> 5] | (1 << tile) : bits[tile >> 5] & ~(1 << tile);
}

/** The bits of up to WINDOW tiles, the first lowest. */
function readTiles(bits: Int32Array, tile: number, count: number): number {
  return ((bits[tile >> 5] >>> tile) | ((bits[(tile >> 5) + 1] << 1) << ~tile)) & ((1 << count) - 1);
}

/** The first tile up to `end` that is solid if `flip` is 0, or empty if it is -1. */
function findTile(bits: Int32Array, start: number, end: number, flip: number): number {
  for (let tile = start; tile < end; tile += WINDOW) {
    const count = Math.min(WINDOW, end - tile);
    const found = (readTiles(bits, tile, count) ^ flip) & ((1 << count) - 1);
    if (found !== 0) return tile + 31 - Math.clz32(found & -found);
  }
  return end;
}

/** The row or column at a distance in tiles, kept from 0 to `count`. */
function tileAt(distance: number, count: number): number {
  return distance < 0 ? 0 : distance > count ? count : distance | 0;
}

/** Sets a bit for each circle that has a solid tile of the map at a word in the square round it. */
export function markNearTiles(terrain: TerrainArrays, map: number, circles: Reaches, bit: number): void {
  const { x: xs, y: ys, reach, nearParts, count } = circles;
  const { words } = terrain.parts;
  const { bits } = terrain.tiles;
  const perTile = 1 / words[map + P.TILE_SIZE];
  const cos = words[map + P.TILE_COS] * perTile;
  const sin = words[map + P.TILE_SIN] * perTile;
  const originX = words[map + P.POINTS];
  const originY = words[map + P.POINTS + 1];
  const padding = words[map + P.TRAVEL] + words[map + P.ROUNDING];
  const columns = words[map + P.TILE_COLUMNS] | 0;
  const rows = words[map + P.TILE_ROWS] | 0;
  const mapStart = words[map + P.TILE_START] | 0;
  for (let k = 0; k < count; k++) {
    const x = (xs[k] - originX) * cos + (ys[k] - originY) * sin;
    const y = (ys[k] - originY) * cos - (xs[k] - originX) * sin;
    const margin = (reach[k] + padding) * perTile;
    const first = tileAt(x - margin, columns);
    const width = tileAt(x + margin + 1, columns) - first;
    const end = tileAt(y + margin + 1, rows);
    let found = +(width > WINDOW);
    for (let row = width > WINDOW ? end : tileAt(y - margin, rows); row < end; row++) {
      found |= readTiles(bits, (mapStart + first + Math.imul(row, columns)) | 0, width);
    }
    nearParts[k] |= +(found !== 0) << bit;
  }
}

/** Goes along the region's path row by row, in the map's own frame, and lists the runs that it comes near. */
export function collectTiles(nearby: PartList, map: number): void {
  const { region, terrain } = nearby;
  const { words } = terrain.parts;
  const { bits } = terrain.tiles;
  const perTile = 1 / words[map + P.TILE_SIZE];
  const cos = words[map + P.TILE_COS] * perTile;
  const sin = words[map + P.TILE_SIN] * perTile;
  const fromX = region.x1 - words[map + P.POINTS];
  const fromY = region.y1 - words[map + P.POINTS + 1];
  const x = fromX * cos + fromY * sin;
  const y = fromY * cos - fromX * sin;
  const dx = (region.x2 - region.x1) * cos + (region.y2 - region.y1) * sin;
  const dy = (region.y2 - region.y1) * cos - (region.x2 - region.x1) * sin;
  // A little more, so that a path along the very edge of a tile finds it.
  const margin = (region.margin + words[map + P.TRAVEL]) * perTile + 1e-9;
  const columns = words[map + P.TILE_COLUMNS] | 0;
  const rows = words[map + P.TILE_ROWS] | 0;
  const mapStart = words[map + P.TILE_START] | 0;
  let first = tileAt((dx < 0 ? x + dx : x) - margin, columns);
  let end = tileAt((dx < 0 ? x : x + dx) + margin + 1, columns);
  const endRow = tileAt((dy < 0 ? y : y + dy) + margin + 1, rows);
  for (let row = tileAt((dy < 0 ? y + dy : y) - margin, rows); row < endRow; row++) {
    if (dy !== 0) {
      const enters = dx * Math.max(0, Math.min((row - margin - y) / dy, 1));
      const leaves = dx * Math.max(0, Math.min((row + 1 + margin - y) / dy, 1));
      // Written out, as V8 wouldn't inline a call in this rare branch, and would box its argument.
      first = Math.max(0, Math.min(x + Math.min(enters, leaves) - margin, columns)) | 0;
      end = Math.max(0, Math.min(x + Math.max(enters, leaves) + margin + 1, columns)) | 0;
    }
    const start = (mapStart + row * columns) | 0;
    const last = (start + end) | 0;
    for (let left = findTile(bits, (start + first) | 0, last, 0); left < last; ) {
      const right = findTile(bits, left, last, -1);
      appendRun(nearby, map, row, left - start, right - start);
      left = findTile(bits, right, last, 0);
    }
  }
}

function appendRun(nearby: PartList, map: number, row: number, left: number, right: number): void {
  const { words } = nearby.terrain.parts;
  const at = nearby.append();
  const { parts } = nearby;
  const cos = words[map + P.TILE_COS] * words[map + P.TILE_SIZE];
  const sin = words[map + P.TILE_SIN] * words[map + P.TILE_SIZE];
  parts[at + P.PIECE] = words[map + P.PIECE];
  parts[at + P.ROUNDING] = 0;
  parts[at + P.TRAVEL] = words[map + P.TRAVEL];
  if (sin === 0 && cos > 0) {
    parts[at + P.KIND] = P.BOX;
    parts[at + LEFT] = parts[at + P.POINTS] = words[map + P.POINTS] + left * cos;
    parts[at + TOP] = parts[at + P.POINTS + 1] = words[map + P.POINTS + 1] + row * cos;
    parts[at + RIGHT] = parts[at + P.POINTS + 2] = words[map + P.POINTS] + right * cos;
    parts[at + BOTTOM] = parts[at + P.POINTS + 3] = words[map + P.POINTS + 1] + (row + 1) * cos;
    return;
  }
  parts[at + P.KIND] = P.QUAD;
  for (let corner = 0; corner < 4; corner++) {
    const x = corner === 1 || corner === 2 ? right : left;
    const y = row + (corner >> 1);
    parts[at + P.POINTS + 2 * corner] = words[map + P.POINTS] + x * cos - y * sin;
    parts[at + P.POINTS + 2 * corner + 1] = words[map + P.POINTS + 1] + x * sin + y * cos;
  }
  finishPart(parts, at);
}
