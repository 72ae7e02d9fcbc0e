/**
 * The grid has no array of cells. It is the circles themselves, sorted by level, then by row, then by x.
 *
 * A level holds circles of about one size, small levels first, and its rows are as high as its widest circle.
 * So a circle can overlap others of its level only in its own row and the two beside it, and within a row they
 * are its neighbours in memory. Only occupied rows are listed, so empty space costs nothing.
 */

import { asWords, bytesFor, scratch, type Views, viewTables } from '../store/columns.ts';
import { KEY, MAX_LEVELS, MIDDLE_ROW, ROW_BITS, ROWS, SIZE_BINS } from './packing.ts';

const LAST_ROW = (1 << ROW_BITS) - 1;

/** The sort is shared out in chunks of about this many circles, which fit the first-level cache. */
const CHUNK_SIZE = 1536;
/** A band is named by one byte. */
export const MAX_CHUNKS = 256;
export const BAND_MEMO = 2048;

/** Places in `Grid.span`. */
export const LEFT = 0;
export const RIGHT = 1;

/** The return type is inferred, as it is what gives each column its own type. */
export function gridTable(capacity: number) {
  const chunks = chunksFor(capacity);
  const columns = {
    sizes: scratch(Int32Array, 4),

    /** The circles to be sorted. */
    input: scratch(Float32Array, capacity * 4),
    inputWords: asWords(),
    /** The circles in sorted order, and where each stood in the input. */
    circles: scratch(Float32Array, capacity * 4),
    words: asWords(),
    from: scratch(Int32Array, capacity),

    /** The occupied rows, in order. Row `r` holds the circles from `rowStart[r]` to `rowStart[r + 1]`. */
    rowKey: scratch(Int32Array, capacity + 1),
    rowStart: scratch(Int32Array, capacity + 1),

    /** For each level: a bound on its radii, its rows to a unit of length, and its first occupied row. */
    levelRadius: scratch(Float64Array, MAX_LEVELS),
    levelScale: scratch(Float64Array, MAX_LEVELS),
    levelRow: scratch(Int32Array, MAX_LEVELS + 1),
    binUsed: scratch(Uint8Array, SIZE_BINS),
    binWords: asWords(),
    binLevel: scratch(Uint8Array, SIZE_BINS),

    /** The sort's working space. */
    span: scratch(Float32Array, 2),
    bandMemo: scratch(Int32Array, BAND_MEMO),
    inputBand: scratch(Uint8Array, capacity),
    order: scratch(Int32Array, capacity),
    bucket: scratch(Uint16Array, capacity),
    bandKey: scratch(Int32Array, MAX_CHUNKS),
    bandStart: scratch(Int32Array, chunks + 1),
    tally: scratch(Int32Array, chunks * chunks),
  };
  return { rows: 1, columns };
}

export type Grid = Views<ReturnType<typeof gridTable>['columns']>;

/** A grid in memory of its own. */
export function allocateGrid(capacity: number): Grid {
  const tables = { grid: gridTable(capacity) };
  return viewTables(tables, new ArrayBuffer(bytesFor(tables))).grid;
}

export function keyOf(grid: Grid, index: number): number {
  return grid.words[(index << 2) + KEY];
}

export function chunksFor(count: number): number {
  return Math.min(MAX_CHUNKS, Math.ceil(count / CHUNK_SIZE));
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

/** The first sorted index from `low` to `high`, within one row, whose x is at least `left`. */
export function firstFrom(circles: Float32Array, low: number, high: number, left: number): number {
  for (let count = high - low; count > 0; count >>= 1) {
    low += ((count + 1) >> 1) & (0 - +(circles[(low + (count >> 1)) << 2] < left));
  }
  return low;
}

/** The occupied row that holds the circle at a sorted index. */
export function rowOf(grid: Grid, index: number): number {
  return lowerBound(grid.rowStart, 0, grid.sizes[ROWS], index + 1) - 1;
}
