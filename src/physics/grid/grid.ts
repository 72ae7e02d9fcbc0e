/**
 * The grid has no array of cells. It is the circles themselves, sorted by level, then by row, then by x.
 *
 * A level holds circles of about one size, small levels first, and its rows are as high as its widest circle.
 * So a circle can overlap others of its level only in its own row and the two beside it, and within a row they
 * are its neighbours in memory. Only occupied rows are listed, so empty space costs nothing.
 */

import { Arena, measure, wordsOf } from '../arena.ts';
import { SIZE_BINS } from './packing.ts';

export const MAX_LEVELS = 32;
/** A row key is `level << ROW_BITS | row`, with row 0 of the plane in the middle of the range. */
export const ROW_BITS = 26;
export const MIDDLE_ROW = 1 << (ROW_BITS - 1);
const LAST_ROW = (1 << ROW_BITS) - 1;

/** The sort is shared out in pieces of about this many circles, which fit the first-level cache. */
const PIECE_SIZE = 1536;
/** A piece is named by one byte. */
export const MAX_PIECES = 256;

/** Places in `Grid.sizes`. */
export const CIRCLES = 0;
export const PIECES = 1;
export const LEVELS = 2;
export const ROWS = 3;

/** Places in `Grid.span`. */
export const LEFT = 0;
export const RIGHT = 1;

/**
 * A circle is a record of four words: x, y, radius, and at KEY its row key, which is an integer. V8 checks each
 * typed array afresh in every turn of a loop, so one array of records is much faster here than four arrays.
 */
export const KEY = 3;
export const BAND_MEMO = 2048;

export class Grid {
  readonly sizes: Int32Array;

  /** Two views of the records to be sorted. */
  readonly input: Float32Array;
  readonly inputWords: Int32Array;
  /** Two views of the records in sorted order, and where each stood in the input. */
  readonly circles: Float32Array;
  readonly words: Int32Array;
  readonly from: Int32Array;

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
  readonly span: Float32Array;
  readonly bandMemo: Int32Array;
  readonly inputBand: Uint8Array;
  readonly order: Int32Array;
  readonly bucket: Uint16Array;
  readonly bandKey: Int32Array;
  readonly bandStart: Int32Array;
  readonly tally: Int32Array;

  constructor(arena: Arena, capacity: number) {
    const pieces = piecesFor(capacity);
    this.sizes = arena.take(Int32Array, 4);
    this.input = arena.take(Float32Array, capacity * 4);
    this.inputWords = wordsOf(this.input);
    this.circles = arena.take(Float32Array, capacity * 4);
    this.words = wordsOf(this.circles);
    this.from = arena.take(Int32Array, capacity);
    this.rowKey = arena.take(Int32Array, capacity + 1);
    this.rowStart = arena.take(Int32Array, capacity + 1);
    this.levelRadius = arena.take(Float64Array, MAX_LEVELS);
    this.levelScale = arena.take(Float64Array, MAX_LEVELS);
    this.levelRow = arena.take(Int32Array, MAX_LEVELS + 1);
    this.binUsed = arena.take(Uint8Array, SIZE_BINS);
    this.binLevel = arena.take(Uint8Array, SIZE_BINS);
    this.span = arena.take(Float32Array, 2);
    this.bandMemo = arena.take(Int32Array, BAND_MEMO);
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

export function keyOf(grid: Grid, index: number): number {
  return grid.words[(index << 2) + KEY];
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
  // Without branches, which would be mispredicted half the time.
  for (let count = high - low; count > 0; count >>= 1) {
    low += ((count + 1) >> 1) & (0 - +(values[low + (count >> 1)] < least));
  }
  return low;
}

/** The first sorted index from `low` to `high`, within one row, whose x is at least `bound.left`. */
export function firstFrom(circles: Float32Array, low: number, high: number, bound: { left: number }): number {
  const { left } = bound;
  for (let count = high - low; count > 0; count >>= 1) {
    low += ((count + 1) >> 1) & (0 - +(circles[(low + (count >> 1)) << 2] < left));
  }
  return low;
}

/** The occupied row that holds the circle at a sorted index. */
export function rowOf(grid: Grid, index: number): number {
  return lowerBound(grid.rowStart, 0, grid.sizes[ROWS], index + 1) - 1;
}
