/**
 * The grid sorts circles by cell, and a table says where each cell's circles begin. So some cells in a row are one range.
 *
 * A level holds circles of about one size, and its rows are as high as its widest circle. A circle can then overlap
 * others of its level only in its own row and the two beside it. Each level's table is folded: cell numbers wrap round
 * at a size that follows the number of circles. So a vast field costs no more than a small one, and a far circle that
 * shares a cell only costs a test.
 */

import { asWords, scratch } from '../core/columns.ts';
import { MAX_THREADS } from '../core/limits.ts';
import { type StoreOf, type StripPass, sortedRows, stripsFor } from '../core/store.ts';
import * as G from './constants.ts';

/** A level's table has at most so many cells for each circle that it is expected to hold, and over half of that. */
export const CELLS_PER_CIRCLE = 5;
export const MIN_CELLS = 64;
/** All the levels together are given room for at most this many times the circles. */
export const MAX_EXPECTED = 1.35;
/** Bands are multiples of a cache line of cells. */
export const CELL_LINE = 16;

function maxCells(capacity: number): number {
  return Math.ceil(CELLS_PER_CIRCLE * capacity * MAX_EXPECTED) + G.MAX_LEVELS * MIN_CELLS + CELL_LINE;
}

/** `pairs` is the most candidates that one call of the kernel may add to those that wait. */
export function gridTables(capacity: number, pairs: number = PAIRS_PER_CALL) {
  // A pass's last lanes may run past the last circle.
  const circles = capacity + 4;
  const strips = stripsFor(capacity);
  return {
    grid: {
      rows: 1,
      columns: {
        sizes: scratch(Int32Array, 4),
        levels: scratch(Float32Array, (G.MAX_LEVELS + 1) * G.LEVEL),
        levelWords: asWords(),
        bounds: scratch(Float32Array, G.BOUNDS),

        /** The circles to be sorted. */
        inputX: scratch(Float32Array, circles),
        inputY: scratch(Float32Array, circles),
        inputRadius: scratch(Float32Array, circles),
        inputRadiusBits: asWords(),
        /** The same in sorted order, and where each stood in the input. */
        x: scratch(Float32Array, circles),
        y: scratch(Float32Array, circles),
        radius: scratch(Float32Array, circles),
        cell: scratch(Int32Array, circles),
        /** Each circle's place in its cell. The sort is done with it before it writes `cell`. */
        rank: asWords(),
        from: scratch(Int32Array, sortedRows(capacity)),
        cellStart: scratch(Int32Array, maxCells(capacity)),

        /** The sort's working space. */
        inputCell: scratch(Int32Array, circles),
        stripBounds: scratch(Float32Array, strips * G.BOUNDS),
        lowestCell: scratch(Int32Array, strips),
        highestCell: scratch(Int32Array, strips),
        bandStart: scratch(Int32Array, MAX_THREADS + 1),
      },
    },
    candidates: {
      rows: 1,
      isLocal: true,
      columns: {
        sizes: scratch(Int32Array, 2),
        temporary: scratch(Int32Array, 8),
        pairs: scratch(Int32Array, G.WAITING_PAIRS + pairs + 4),
      },
    },
  };
}

/** Four circles at a time meet a few rows of a larger level, and each row may be folded into two ranges. */
export const PAIRS_PER_CALL = 4 * G.MIN_ROWS * 2 * G.SCAN_LIMIT;

interface GridPasses {
  predictPaths: StripPass;
  measureCircles: StripPass;
  findCells: StripPass;
  sortBand(band: number): void;
  placeCircles: StripPass;
  pairWithin(level: number, first: number, end: number, limit: number): number;
  pairAcross(level: number, larger: number, first: number, end: number, limit: number): number;
}

export type GridStore = StoreOf<typeof gridTables, GridPasses> & { readonly capacity: number };

/** The sorted index at which a level begins. The level after the last has one too. */
export function levelStart({ grid }: GridStore, level: number): number {
  return grid.cellStart[grid.levelWords[level * G.LEVEL + G.FIRST_CELL]];
}

export function levelOf(store: GridStore, circle: number): number {
  let level = 0;
  while (levelStart(store, level + 1) <= circle) level++;
  return level;
}

/** The height of the rows that hold the middle circle. */
export function commonRowHeight(store: GridStore): number {
  const { sizes, levels } = store.grid;
  return sizes[G.CIRCLES] === 0 ? 0 : 1 / levels[levelOf(store, sizes[G.CIRCLES] >> 1) * G.LEVEL + G.SCALE_Y];
}
