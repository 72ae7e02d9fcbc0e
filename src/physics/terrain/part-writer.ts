/**
 * Writes pieces to the terrain's tables. Rows are only ever added at the end, which keeps them in the order of the
 * pieces. A removal leaves a hole, and when a table is full all are written again without the holes.
 */

import type { Backend } from '../core/backend.ts';
import type { Material } from '../core/material.ts';
import * as P from '../geometry/parts.ts';
import { finishPart, sweepPart } from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { BOTTOM, clearTree, insertLeaf, LEFT, RIGHT, removeLeaf, TOP } from '../geometry/tree.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';
import { ONE_WAY, SMOOTH } from './constants.ts';
import type { Piece } from './piece.ts';
import { INFLUENCE, stampChunks } from './smooth.ts';
import { pieceTables, type Room, type TerrainArrays, type TerrainStore, WALLS } from './tables.ts';
import { writeTile } from './tiles.ts';

/** A wall is a box that goes on this far. */
const ENDLESS = 1e30;
const FIRST_ROOM: Room = { pieces: 16, parts: 16, tiles: 0, bodies: 0 };

const sizeOf = ({ pieces, parts, tiles, bodies }: Room): number => pieces + parts + tiles + bodies;

export class PartWriter {
  private room = FIRST_ROOM;
  private used = { pieces: WALLS, parts: WALLS, tiles: 0 };
  private lastStamp = 0;
  private readonly backend: Backend;

  constructor(backend: Backend) {
    this.backend = backend;
    backend.replaceExtra('terrain', pieceTables(this.room));
  }

  get store(): TerrainArrays {
    return (this.backend.store as TerrainStore).terrain;
  }

  /** `side` is a place in SIDES. A wall is in every category, so only a mask of 0 lets a body through it. */
  setWall(side: number, wall: (Material & { id: number }) | undefined, width: number, height: number): void {
    const { pieces, parts } = this.store;
    const box = [
      [-ENDLESS, -ENDLESS, 0, ENDLESS],
      [width, -ENDLESS, ENDLESS, ENDLESS],
      [-ENDLESS, -ENDLESS, ENDLESS, 0],
      [-ENDLESS, height, ENDLESS, ENDLESS],
    ][side];
    parts.words.set([...box, wall ? P.BOX : P.ABSENT, side, 0, 0, ...box], side * P.PART);
    pieces.id[side] = wall?.id ?? 0;
    if (wall) this.setMaterial(side, wall);
    pieces.filter[side] = -1;
  }

  /** Makes a region of the box that holds a part throughout the coming step. */
  boxOf(part: number, region: Region): Region {
    const { words } = this.store.parts;
    region.x1 = words[part * P.PART + LEFT];
    region.y1 = words[part * P.PART + TOP];
    region.x2 = words[part * P.PART + RIGHT];
    region.y2 = words[part * P.PART + BOTTOM];
    region.margin = 0;
    return region;
  }

  /** Makes a region that holds all that some tiles shape, however their map is turned. It takes them as `stamp` does. */
  boxOfTiles({ row, firstPart }: Piece, box: readonly number[], region: Region): Region {
    const { parts, pieces } = this.store;
    const { words } = parts;
    const at = firstPart * P.PART;
    const beyond = (pieces.traits[row] & SMOOTH) === 0 ? 0 : 2 * INFLUENCE;
    const cos = words[at + P.TILE_COS] * words[at + P.TILE_SIZE];
    const sin = words[at + P.TILE_SIN] * words[at + P.TILE_SIZE];
    const [x, y] = [(box[0] + box[2] + 1) / 2, (box[1] + box[3] + 1) / 2];
    const [width, height] = [box[2] - box[0] + 1 + beyond, box[3] - box[1] + 1 + beyond];
    region.x1 = region.x2 = words[at + P.POINTS] + x * cos - y * sin;
    region.y1 = region.y2 = words[at + P.POINTS + 1] + x * sin + y * cos;
    region.margin = (Math.sqrt(width * width + height * height) * words[at + P.TILE_SIZE]) / 2;
    return region;
  }

  setMaterial(row: number, { restitution, friction, rollingResistance }: Material): void {
    const { pieces } = this.store;
    // A contact takes the larger of its sides' values of these two, so 0 leaves them to the body.
    pieces.restitution[row] = restitution ?? 0;
    pieces.rollingResistance[row] = rollingResistance ?? 0;
    pieces.hasFriction[row] = friction === undefined ? 0 : 1;
    pieces.friction[row] = friction ?? 0;
  }

  get hasRoomForBodies(): boolean {
    return this.room.bodies === this.backend.store.capacity;
  }

  hasRoomFor(piece: Piece): boolean {
    const { room, used } = this;
    const tiles = used.tiles + (piece.solid?.length ?? 0);
    return (
      this.hasRoomForBodies &&
      used.pieces < room.pieces &&
      used.parts + piece.outlines.length <= room.parts &&
      tiles <= room.tiles
    );
  }

  add(piece: Piece, seconds: number): void {
    const { used, store } = this;
    piece.row = used.pieces++;
    piece.firstPart = used.parts;
    piece.firstTile = used.tiles;
    used.parts += piece.outlines.length;
    used.tiles += piece.solid?.length ?? 0;
    store.pieces.id[piece.row] = piece.entry.id;
    this.setMaterial(piece.row, piece.material);
    this.setFilter(piece);
    const { entry } = piece;
    const isSmooth = entry.shape === 'tiles' && entry.smooth;
    store.pieces.traits[piece.row] = (entry.oneWay ? ONE_WAY : 0) | (isSmooth ? SMOOTH : 0);
    store.pieces.surfaceSpeed[piece.row] = entry.surfaceSpeed ?? 0;
    const solid = piece.solid ?? [];
    for (let tile = 0; tile < solid.length; tile++)
      writeTile(store, piece.firstTile + tile, solid[tile] !== 0);
    this.place(piece, seconds);
    this.stamp(piece, [0, 0, Infinity, Infinity]);
  }

  setFilter({ row, entry, filter }: Piece): void {
    this.store.pieces.filter[row] = entry.sensor ? 0 : filter;
  }

  /** Call after some tiles of a map have changed: their first column and row, and their last. */
  stamp({ row, firstPart }: Piece, box: readonly number[]): void {
    if ((this.store.pieces.traits[row] & SMOOTH) !== 0)
      stampChunks(this.store, firstPart * P.PART, box, ++this.lastStamp);
  }

  remove({ firstPart, outlines }: Piece): void {
    const { tree, parts } = this.store;
    for (let part = firstPart; part < firstPart + outlines.length; part++) removeLeaf(tree, parts.leaf[part]);
  }

  /** Call after a piece's pose or motion has changed. */
  move(piece: Piece, seconds: number): void {
    this.remove(piece);
    this.place(piece, seconds);
  }

  /** Writes these pieces in place of all others, with room for as many again. The walls must then be set again. */
  rewrite(pieces: readonly Piece[], seconds: number): void {
    const total = (count: (piece: Piece) => number): number =>
      pieces.reduce((sum, piece) => sum + count(piece), 0);
    const needed = {
      pieces: WALLS + pieces.length,
      parts: WALLS + total(({ outlines }) => outlines.length),
      tiles: total(({ solid }) => solid?.length ?? 0),
    };
    const grown = (name: keyof typeof needed): number =>
      needed[name] * 1.5 > this.room[name] ? needed[name] * 2 : this.room[name];
    const bodies = pieces.length > 0 ? this.backend.store.capacity : this.room.bodies;
    const room = { pieces: grown('pieces'), parts: grown('parts'), tiles: grown('tiles'), bodies };
    if (sizeOf(room) > sizeOf(this.room)) {
      this.backend.replaceExtra('terrain', pieceTables(room));
      this.room = room;
    }
    clearTree(this.store.tree);
    this.used = { pieces: WALLS, parts: WALLS, tiles: 0 };
    for (const piece of pieces) this.add(piece, seconds);
  }

  private place(piece: Piece, seconds: number): void {
    const { pieces, parts, tree } = this.store;
    const { words } = parts;
    const { pose, outlines } = piece;
    const cos = pose ? cosine(pose.angle) : 1;
    const sin = pose ? sine(pose.angle) : 0;
    const shiftX = pose ? pose.x - (pose.pivotX * cos - pose.pivotY * sin) : 0;
    const shiftY = pose ? pose.y - (pose.pivotX * sin + pose.pivotY * cos) : 0;
    const motion = piece.row * P.MOTION;
    pieces.motion[motion + P.MOTION_VX] = piece.vx;
    pieces.motion[motion + P.MOTION_VY] = piece.vy;
    pieces.motion[motion + P.SPIN] = piece.spin;
    pieces.motion[motion + P.TURN_COS] = pose ? cosine(piece.spin * seconds) : 1;
    pieces.motion[motion + P.TURN_SIN] = pose ? sine(piece.spin * seconds) : 0;
    pieces.motion[motion + P.PIVOT_X] = pose ? pose.x : 0;
    pieces.motion[motion + P.PIVOT_Y] = pose ? pose.y : 0;
    if (piece.entry.oneWay) {
      const { x, y } = piece.entry.oneWay;
      const length = Math.sqrt(x * x + y * y);
      pieces.oneWay[2 * piece.row] = (x * cos - y * sin) / length;
      pieces.oneWay[2 * piece.row + 1] = (x * sin + y * cos) / length;
    }

    for (let k = 0; k < outlines.length; k++) {
      const { kind, rounding, points, sizes } = outlines[k];
      const part = piece.firstPart + k;
      const at = part * P.PART;
      words[at + P.KIND] = kind;
      words[at + P.PIECE] = piece.row;
      words[at + P.ROUNDING] = rounding;
      for (let n = 0; n < points.length; n += 2) {
        words[at + P.POINTS + n] = points[n] * cos - points[n + 1] * sin + shiftX;
        words[at + P.POINTS + n + 1] = points[n] * sin + points[n + 1] * cos + shiftY;
      }
      if (sizes) words.set(sizes, at + P.POINTS + points.length);
      if (kind === P.TILES) {
        words[at + P.TILE_COS] = cos;
        words[at + P.TILE_SIN] = sin;
        words[at + P.TILE_START] = piece.firstTile;
      }
      finishPart(words, at);
      sweepPart(words, at, pieces.motion, seconds);
      parts.leaf[part] = insertLeaf(tree, part, words, at);
    }
  }
}
