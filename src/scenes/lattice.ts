/**
 * Finds places for bodies without overlap. Each body gets a cell of a lattice and a random spot within it.
 * Cells that terrain or an earlier body reaches into are struck out, and the lattice grows until enough remain.
 */
import type { Random, World } from '../index.ts';
import type { Area, Rect } from './format.ts';
import { lengthOf } from './length.ts';

export interface Circles {
  readonly count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly radius: Float32Array;
}

export interface Request {
  count: number;
  radius: number;
  area: Area;
  /** Cells this wide are filled from the bottom row up. Without it, bodies spread evenly over the area. */
  pitch?: number;
  /** The inside of the walls. */
  limits: Rect;
  terrain: Pick<World, 'overlapsTerrain'>;
  bodies: Circles;
  random: Random;
}

interface Lattice {
  left: number;
  bottom: number;
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
}

/** The share of a cell's slack that jitter uses. The rest absorbs rounding to 32 bits. */
const JITTER = 0.9;
/** Cells tried for each body, which bounds the time and memory spent on an area that is mostly blocked. */
const MAX_CELLS_EACH = 8;
const SPARE_CELLS = 65_536;

/** The rounding allowance keeps 64 rows of 9.2 in a height of 588.8. */
export function rowsThatFit(height: number, pitch: number): number {
  return Math.floor(height / pitch + 1e-6);
}

/** Returns x, y for as many of the bodies as have room. */
export function findPlaces(request: Request): Float32Array {
  const { count, area, pitch, radius, bodies, random } = request;
  const bounds = boundsOf(area);
  const maxCells = (count + bodies.count) * MAX_CELLS_EACH + SPARE_CELLS;
  let lattice: Lattice | undefined;
  let spots: Float32Array = new Float32Array(0);
  let free: Uint32Array = new Uint32Array(0);
  for (let cells = count; free.length < count && cells <= maxCells; ) {
    const next = pitch ? stack(bounds, cells, pitch) : spread(bounds, cells, 2 * radius);
    const size = next.columns * next.rows;
    if (size === 0 || (lattice && size <= lattice.columns * lattice.rows)) break;
    lattice = next;
    spots = jitter(lattice, radius, random);
    free = freeCells(lattice, spots, request);
    cells = Math.ceil(size * Math.min(2, (1.02 * count) / (free.length + 1) + 0.02)) + lattice.columns;
  }
  if (!pitch) random.shuffle(free);
  const places = new Float32Array(2 * Math.min(count, free.length));
  for (let i = 0; i < places.length; i++) places[i] = spots[2 * free[i >> 1] + (i & 1)];
  return places;
}

function stack({ x, y, width, height }: Rect, cells: number, pitch: number): Lattice {
  const columns = Math.min(rowsThatFit(width, pitch), cells);
  const rows = Math.min(rowsThatFit(height, pitch), Math.ceil(cells / Math.max(columns, 1)));
  const left = x + (width - columns * pitch) / 2;
  return { left, bottom: y + height, columns, rows, cellWidth: pitch, cellHeight: pitch };
}

function spread({ x, y, width, height }: Rect, cells: number, diameter: number): Lattice {
  const maxRows = rowsThatFit(height, diameter);
  const wanted = Math.max(Math.sqrt((cells * width) / height), cells / Math.max(maxRows, 1));
  const columns = Math.min(Math.ceil(wanted), rowsThatFit(width, diameter), cells);
  const rows = Math.min(Math.ceil(cells / Math.max(columns, 1)), maxRows);
  return {
    left: x,
    bottom: y + height,
    columns,
    rows,
    cellWidth: width / columns,
    cellHeight: height / rows,
  };
}

function jitter(lattice: Lattice, radius: number, random: Random): Float32Array {
  const { left, bottom, columns, rows, cellWidth, cellHeight } = lattice;
  const slackX = (cellWidth / 2 - radius) * JITTER;
  const slackY = (cellHeight / 2 - radius) * JITTER;
  const spots = new Float32Array(2 * columns * rows);
  for (let cell = 0; cell < columns * rows; cell++) {
    spots[2 * cell] = left + ((cell % columns) + 0.5) * cellWidth + random.range(-slackX, slackX);
    spots[2 * cell + 1] =
      bottom - (Math.floor(cell / columns) + 0.5) * cellHeight + random.range(-slackY, slackY);
  }
  return spots;
}

function freeCells(lattice: Lattice, spots: Float32Array, request: Request): Uint32Array {
  const { left, bottom, columns, rows, cellWidth, cellHeight } = lattice;
  const { area, radius, limits, terrain, bodies } = request;
  const blocked = new Uint8Array(columns * rows);

  // A body never leaves its cell, so only the cells that a body's bounds touch need the exact test.
  const strikeOut = (body: Area, { x, y, width, height }: Rect): void => {
    const firstColumn = Math.max(Math.floor((x - left) / cellWidth), 0);
    const lastColumn = Math.min(Math.floor((x + width - left) / cellWidth), columns - 1);
    const lastRow = Math.min(Math.floor((bottom - y) / cellHeight), rows - 1);
    for (let row = Math.max(Math.floor((bottom - y - height) / cellHeight), 0); row <= lastRow; row++) {
      for (let cell = row * columns + firstColumn; cell <= row * columns + lastColumn; cell++) {
        if (distanceTo(body, spots[2 * cell], spots[2 * cell + 1]) < radius) blocked[cell] = 1;
      }
    }
  };
  const body = { shape: 'circle' as const, x: 0, y: 0, radius: 0 };
  const square = { x: 0, y: 0, width: 0, height: 0 };
  for (let i = 0; i < bodies.count; i++) {
    body.x = bodies.x[i];
    body.y = bodies.y[i];
    body.radius = bodies.radius[i];
    square.x = body.x - body.radius;
    square.y = body.y - body.radius;
    square.width = square.height = 2 * body.radius;
    strikeOut(body, square);
  }

  const walls = { shape: 'box' as const, ...limits };
  const free = new Uint32Array(blocked.length);
  let found = 0;
  for (let cell = 0; cell < blocked.length; cell++) {
    const x = spots[2 * cell];
    const y = spots[2 * cell + 1];
    // A thousandth of a radius is allowed for rounding.
    const inside = distanceTo(area, x, y) <= 0 && distanceTo(walls, x, y) <= -0.999 * radius;
    if (inside && !blocked[cell] && !terrain.overlapsTerrain(x, y, radius)) free[found++] = cell;
  }
  return free.subarray(0, found);
}

function boundsOf(area: Area): Rect {
  if (area.shape === 'box') return area;
  const { x, y, radius } = area;
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/** From a point to the area's edge; negative inside. */
function distanceTo(area: Area, x: number, y: number): number {
  if (area.shape === 'circle') return lengthOf(x - area.x, y - area.y) - area.radius;
  const dx = Math.max(area.x - x, x - area.x - area.width);
  const dy = Math.max(area.y - y, y - area.y - area.height);
  return lengthOf(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0);
}
