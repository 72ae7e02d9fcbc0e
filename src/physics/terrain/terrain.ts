/** Adds, removes, edits and moves walls and pieces between steps. */

import type { Backend } from '../core/backend.ts';
import type { Bodies } from '../core/bodies.ts';
import * as check from '../core/check.ts';
import { type Config, SIDES } from '../core/config.ts';
import { MOVING_SURFACES } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { issueId } from '../core/ids.ts';
import { MAX_PARTS, MAX_TERRAIN, MAX_TILES } from '../core/limits.ts';
import { type Material, readMaterial } from '../core/material.ts';
import type { Store } from '../core/store.ts';
import type { Region } from '../geometry/region.ts';
import { Search } from '../grid/search.ts';
import type {
  AnyTerrainOptions,
  BodyRotation,
  BodyState,
  Filter,
  Side,
  TerrainEntry,
  TerrainMotion,
} from '../types.ts';
import { SUBSTEP_TURN } from './constants.ts';
import { PartWriter } from './part-writer.ts';
import { Piece, type TileMap } from './piece.ts';
import { TileEdits } from './tile-edits.ts';

export interface Wall extends Material {
  side: Side;
  id: number;
}

/** Those that must hear of each place where the terrain changes, while any of them is asleep. */
export interface Sleepers {
  readonly count: number;
  disturbBox(region: Region, part?: number): void;
}

export class Terrain implements Feature {
  /** The id of each closed side. */
  wallIds: Readonly<Partial<Record<Side, number>>> = {};
  /** Only for reading, as is the next. */
  walls: Wall[] = [];
  pieces = new Map<number, Piece>();
  sensors = new Set<Piece>();
  readonly tileEdits: TileEdits;
  private moving = new Set<Piece>();
  private listed: readonly TerrainEntry[] | undefined;
  private parts = 0;
  private tiles = 0;
  private isMovingSorted = true;
  private readonly writer: PartWriter;
  private readonly store: Store;
  private readonly bodies: Bodies;
  private readonly config: Config;
  private readonly sleepers: Sleepers;
  private readonly changed: Region = new Search();

  constructor(backend: Backend, bodies: Bodies, config: Config, open: readonly Side[], sleepers: Sleepers) {
    this.store = backend.store;
    this.bodies = bodies;
    this.config = config;
    this.sleepers = sleepers;
    this.writer = new PartWriter(backend);
    this.tileEdits = new TileEdits(this.writer);
    const closed = SIDES.filter((side) => config.width !== undefined && !open.includes(side));
    this.walls = closed.map((side) => ({ side, id: issueId(this.store), ...readMaterial({}, config) }));
    this.placeWalls();
  }

  get entries(): readonly TerrainEntry[] {
    this.listed ??= [...this.pieces.values()].map(({ entry }) => entry);
    return this.listed;
  }

  reset(): void {
    if (this.pieces.size > 0 && !this.writer.hasRoomForBodies) this.rewrite();
  }

  replace(walls: Wall[], pieces: Piece[]): void {
    this.walls = walls;
    this.pieces = new Map(pieces.map((piece) => [piece.entry.id, piece]));
    this.moving = new Set(pieces.filter((piece) => piece.isMoving));
    this.sensors = new Set(pieces.filter(({ entry }) => entry.sensor));
    this.listed = undefined;
    this.parts = this.tiles = 0;
    for (const piece of pieces) this.count(piece, 1);
    this.rewrite();
  }

  /** Keeps the pieces, after these of them have been given other poses and motions. */
  rewind(walls: Wall[], posed: Piece[]): void {
    this.walls = walls;
    this.moving = new Set(posed.filter((piece) => piece.isMoving));
    for (const piece of posed) this.writer.move(piece, this.config.stepSeconds);
    this.placeWalls();
  }

  has(id: number): boolean {
    return this.pieces.has(id) || this.isWall(id);
  }

  add(options: AnyTerrainOptions): number {
    const piece = new Piece(options, this.store.world.lastId[0] + 1, this.config);
    const full = (limit: string): RangeError => new RangeError(`the terrain is full: its limit is ${limit}`);
    if (this.pieces.size + this.walls.length >= MAX_TERRAIN)
      throw full(`${MAX_TERRAIN} pieces, walls included`);
    if (this.parts + piece.outlines.length > MAX_PARTS) throw full(`${MAX_PARTS} convex parts`);
    if (this.tiles + (piece.solid?.length ?? 0) > MAX_TILES) throw full(`${MAX_TILES} tiles`);
    const id = issueId(this.store);
    // To a body that runs round it, a curve is a surface that moves.
    this.bodies.enable(MOVING_SURFACES);
    this.pieces.set(id, piece);
    if (piece.entry.sensor) this.sensors.add(piece);
    this.count(piece, 1);
    this.listed = undefined;
    if (this.writer.hasRoomFor(piece)) this.writer.add(piece, this.config.stepSeconds);
    else this.rewrite();
    this.disturb(id);
    return id;
  }

  /** Takes a live id, as does `setMaterial`. */
  remove(id: number): void {
    this.disturb(id);
    const piece = this.pieces.get(id);
    if (!piece) {
      this.walls = this.walls.filter((wall) => wall.id !== id);
      this.placeWalls();
      return;
    }
    this.pieces.delete(id);
    this.count(piece, -1);
    this.listed = undefined;
    this.moving.delete(piece);
    this.sensors.delete(piece);
    this.writer.remove(piece);
  }

  setMaterial(id: number, name: keyof Material, value: number): void {
    this.disturb(id);
    const piece = this.pieces.get(id);
    if (!piece) {
      this.walls = this.walls.map((wall) => (wall.id === id ? { ...wall, [name]: value } : wall));
      this.placeWalls();
      return;
    }
    piece.material[name] = value;
    piece.entry = { ...piece.entry, [name]: value };
    this.listed = undefined;
    this.writer.setMaterial(piece.row, piece.material);
  }

  /** The piece that has an id. It throws for any other id. */
  piece(id: number): Piece {
    return this.pieces.get(id) ?? check.refuse('id', "a live piece of terrain's, and not a wall's", id);
  }

  /** Takes a live id. A wall's position is the middle of its side of the world. */
  get(id: number, out: Partial<BodyState & BodyRotation>): Partial<BodyState> {
    const piece = this.pieces.get(id);
    if (piece) return piece.get(out);
    const { width = 0, height = 0 } = this.config;
    const { left, right, top, bottom } = this.wallIds;
    const x = id === left ? 0 : id === right ? width : width / 2;
    const y = id === top ? 0 : id === bottom ? height : height / 2;
    const radius = (id === left || id === right ? height : width) / 2;
    return Object.assign(out, { x, y, vx: 0, vy: 0, radius, angle: 0, spin: 0 });
  }

  map(id: number, name: string = 'id'): TileMap {
    const piece = this.pieces.get(id);
    if (piece?.entry.shape !== 'tiles')
      check.refuse(name, `a live tile map's${name === 'id' ? '' : ' id'}`, id);
    return piece as TileMap;
  }

  setTile(id: number, column: number, row: number, isSolid: boolean): void {
    const map = this.map(id);
    const { columns } = map.entry;
    check.checkWhole('column', column, 0, columns - 1);
    check.checkWhole('row', row, 0, map.solid.length / columns - 1);
    this.disturbTiles(map, this.tileEdits.set(map, column, row, readSolid(isSolid)));
  }

  carve(id: number, x: number, y: number, radius: number, isSolid: boolean): number {
    const map = this.map(id, 'map');
    return this.disturbTiles(map, this.tileEdits.carve(map, x, y, radius, readSolid(isSolid)));
  }

  setMotion(id: number, motion: TerrainMotion): void {
    const piece = this.piece(id);
    const { entry } = piece;
    piece.setMotion(motion);
    this.moved(piece, entry);
  }

  moveTo(id: number, x: number, y: number, angle: number | undefined): void {
    const piece = this.piece(id);
    const { entry } = piece;
    piece.arriveAt(x, y, angle, this.config.stepSeconds);
    this.moved(piece, entry);
  }

  /** Makes a change that puts a piece somewhere else at once. */
  jump(id: number, change: (piece: Piece) => void): void {
    const piece = this.piece(id);
    const { entry } = piece;
    change(piece);
    // Its parts are still where they were.
    this.disturb(id);
    this.moved(piece, entry);
    this.disturb(id);
  }

  setFilter(id: number, filter: Filter): void {
    const piece = this.piece(id);
    piece.setFilter(filter);
    this.listed = undefined;
    this.disturb(id);
    this.writer.setFilter(piece);
    this.disturb(id);
  }

  /** Wakes the bodies that moving pieces may reach in the coming step. */
  disturbMoving(): void {
    // The order shows in the result, so it must be the one that a restored world has.
    if (!this.isMovingSorted) this.moving = new Set([...this.moving].sort((a, b) => a.row - b.row));
    this.isMovingSorted = true;
    for (const piece of this.moving) if (piece.isMoving) this.disturb(piece.entry.id);
  }

  /** What the fastest swing in the coming step needs. A blow is over within a step, so it can't wait to be asked for. */
  substepsNeeded(): number {
    let spin = 0;
    for (const piece of this.moving) {
      const { shape } = piece.entry;
      if (shape !== 'circle' && shape !== 'ring') spin = Math.max(spin, Math.abs(piece.spin));
    }
    return Math.ceil((spin * this.config.stepSeconds) / SUBSTEP_TURN);
  }

  /** Moves each piece on by a step. */
  advance(): void {
    const { moving, writer } = this;
    const { stepSeconds } = this.config;
    for (const piece of moving) {
      piece.advance(stepSeconds);
      writer.move(piece, stepSeconds);
      if (!piece.isMoving) moving.delete(piece);
    }
  }

  /** Call after the world's size has changed. */
  placeWalls(): void {
    const { width = 0, height = 0 } = this.config;
    for (const [k, side] of SIDES.entries()) {
      this.writer.setWall(
        k,
        this.walls.find((wall) => wall.side === side),
        width,
        height,
      );
    }
    this.wallIds = Object.fromEntries(this.walls.map(({ side, id }) => [side, id]));
  }

  private isWall(id: number): boolean {
    for (let k = 0; k < this.walls.length; k++) if (this.walls[k].id === id) return true;
    return false;
  }

  /** Follows a change to a piece's pose or motion. */
  private moved(piece: Piece, entryBefore: TerrainEntry): void {
    if (piece.entry !== entryBefore) this.listed = undefined;
    this.isMovingSorted &&= this.moving.has(piece);
    this.moving.add(piece);
    this.writer.move(piece, this.config.stepSeconds);
  }

  private disturbTiles(map: TileMap, changed: number): number {
    if (changed > 0 && this.sleepers.count > 0)
      this.sleepers.disturbBox(this.writer.boxOfTiles(map, this.tileEdits.box, this.changed));
    return changed;
  }

  /** Wakes the bodies round a live wall or piece. */
  private disturb(id: number): void {
    if (this.sleepers.count === 0) return;
    const piece = this.pieces.get(id);
    const first = piece?.firstPart ?? SIDES.findIndex((side) => this.wallIds[side] === id);
    for (let part = first; part < first + (piece?.outlines.length ?? 1); part++)
      this.sleepers.disturbBox(this.writer.boxOf(part, this.changed), part);
  }

  private count(piece: Piece, sign: number): void {
    this.parts += sign * piece.outlines.length;
    this.tiles += sign * (piece.solid?.length ?? 0);
  }

  private rewrite(): void {
    this.writer.rewrite([...this.pieces.values()], this.config.stepSeconds);
    this.placeWalls();
  }
}

/** A map's own tiles may be given back, which are whole numbers. */
function readSolid(isSolid: boolean): boolean {
  if (typeof isSolid !== 'boolean' && !Number.isInteger(isSolid))
    check.refuse('isSolid', 'true or false', isSolid);
  return Boolean(isSolid);
}
