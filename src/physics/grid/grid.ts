/**
 * The grid has no array of cells. It is the circles themselves, sorted by level, then by row, then by x.
 *
 * A level holds circles of about one size, small levels first, and its rows are as high as its widest circle.
 * So a circle can overlap others of its level only in its own row and the two beside it, and within a row they
 * are its neighbours in memory. Only occupied rows are listed, so empty space costs nothing.
 */

import { Arena, measure } from '../arena.ts';

export const MAX_LEVELS = 32;
/** A row key is `level << ROW_BITS | row`, with row 0 of the plane in the middle of the range. */
export const ROW_BITS = 26;
export const MIDDLE_ROW = 1 << (ROW_BITS - 1);
const LAST_ROW = (1 << ROW_BITS) - 1;
/** Radii are binned by the top bits of their float: 16 bins to each doubling. */
export const SIZE_BIN_SHIFT = 19;
export const SIZE_BINS = 1 << (31 - SIZE_BIN_SHIFT);

/** The sort is shared out in pieces of about this many circles, which fit the first-level cache. */
const PIECE_SIZE = 1536;
const MAX_PIECES = 256;

/** Places in `Grid.sizes`. */
export const CIRCLES = 0;
export const PIECES = 1;
export const LEVELS = 2;
export const ROWS = 3;

export interface Circles {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly radius: Float32Array;
}

/** What the sort reads. */
export interface SortInput extends Circles {
  readonly radiusBits: Int32Array;
}

export function sortInput({ x, y, radius }: Circles): SortInput {
  return { x, y, radius, radiusBits: new Int32Array(radius.buffer, radius.byteOffset, radius.length) };
}

export class Grid implements Circles {
  readonly sizes: Int32Array;

  /** The circles in sorted order, and where each stood in the input. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly radius: Float32Array;
  readonly from: Int32Array;
  readonly key: Int32Array;

  /** The occupied rows, in order. Row `r` holds the circles from `rowStart[r]` to `rowStart[r + 1]`. */
  readonly rowKey: Int32Array;
  readonly rowStart: Int32Array;

  /** For each level: a bound on its radii, its rows to a unit of length, and its first occupied row. */
  readonly levelRadius: Float64Array;
  readonly levelScale: Float64Array;
  readonly levelRow: Int32Array;
  readonly binUsed: Uint8Array;
  readonly binLevel: Uint8Array;

  /** The sort's working space. */
  readonly inputKey: Int32Array;
  readonly inputBand: Uint8Array;
  readonly order: Int32Array;
  readonly bucket: Uint16Array;
  readonly bandKey: Int32Array;
  readonly bandStart: Int32Array;
  readonly tally: Int32Array;

  constructor(arena: Arena, capacity: number) {
    const pieces = piecesFor(capacity);
    this.sizes = arena.take(Int32Array, 4);
    this.x = arena.take(Float32Array, capacity);
    this.y = arena.take(Float32Array, capacity);
    this.radius = arena.take(Float32Array, capacity);
    this.from = arena.take(Int32Array, capacity);
    this.key = arena.take(Int32Array, capacity);
    this.rowKey = arena.take(Int32Array, capacity + 1);
    this.rowStart = arena.take(Int32Array, capacity + 1);
    this.levelRadius = arena.take(Float64Array, MAX_LEVELS);
    this.levelScale = arena.take(Float64Array, MAX_LEVELS);
    this.levelRow = arena.take(Int32Array, MAX_LEVELS + 1);
    this.binUsed = arena.take(Uint8Array, SIZE_BINS);
    this.binLevel = arena.take(Uint8Array, SIZE_BINS);
    this.inputKey = arena.take(Int32Array, capacity);
    this.inputBand = arena.take(Uint8Array, capacity);
    this.order = arena.take(Int32Array, capacity);
    this.bucket = arena.take(Uint16Array, capacity);
    this.bandKey = arena.take(Int32Array, MAX_PIECES);
    this.bandStart = arena.take(Int32Array, pieces + 1);
    this.tally = arena.take(Int32Array, pieces * pieces);
  }

  /** A grid in memory of its own. */
  static allocate(capacity: number): Grid {
    const bytes = measure((arena) => new Grid(arena, capacity));
    return new Grid(new Arena(new ArrayBuffer(bytes)), capacity);
  }
}

export function piecesFor(count: number): number {
  return Math.min(MAX_PIECES, Math.ceil(count / PIECE_SIZE));
}

/** The key of the row that holds `y`. Rows past the range merge into the outermost, which loses no pair. */
export function rowKeyAt(level: number, scale: number, y: number): number {
  const row = y * scale + MIDDLE_ROW;
  return (level << ROW_BITS) | (row < 0 ? 0 : row > LAST_ROW ? LAST_ROW : row | 0);
}

/** The first index from `low` to `high` whose value is at least `least`. */
export function lowerBound(values: Int32Array, low: number, high: number, least: number): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The occupied row that holds the circle at a sorted index. */
export function rowOf(grid: Grid, index: number): number {
  return lowerBound(grid.rowStart, 0, grid.sizes[ROWS], index + 1) - 1;
}
