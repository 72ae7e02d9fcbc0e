/**
 * Fills the grid with a sample sort. The input is cut into chunks, each chunk deals its circles out to bands of
 * whole rows, and each band is then sorted within the cache. Chunks and bands are tasks that threads can share.
 * The sort is stable, so its result doesn't depend on how the work was cut or who did it.
 */

import {
  CIRCLES,
  type Grid,
  LEVELS,
  lowerBound,
  PIECES,
  piecesFor,
  ROW_BITS,
  ROWS,
  rowKeyAt,
  SIZE_BIN_SHIFT,
  type SortInput,
} from './grid.ts';
import { markSizes, planLevels } from './levels.ts';
import { sortBand } from './sort-band.ts';

/** More samples give more even bands. */
const SAMPLES_PER_BAND = 4;
const LAST_KEY = 0x7fff_ffff;

/** The whole sort on one thread. The world runs the same stages as phases of its step. */
export function sortGrid(grid: Grid, input: SortInput, count: number): void {
  markSizes(grid, input.radiusBits, 0, count);
  const pieces = planSort(grid, input, count);
  for (let chunk = 0; chunk < pieces; chunk++) keyChunk(grid, input, chunk);
  planBands(grid);
  for (let chunk = 0; chunk < pieces; chunk++) dealChunk(grid, chunk);
  for (let band = 0; band < pieces; band++) sortBand(grid, input, band);
  listRows(grid);
}

/** Chooses the levels and the bands' borders, once sizes are marked. Returns how many chunks, and bands, there are. */
export function planSort(grid: Grid, input: SortInput, count: number): number {
  const { binLevel, levelScale, bandKey, order: samples } = grid;
  const pieces = piecesFor(count);
  grid.sizes[CIRCLES] = count;
  grid.sizes[PIECES] = pieces;
  planLevels(grid, input.radius, count);

  // An insertion sort, as a world's samples arrive nearly in order.
  const sampleCount = pieces > 1 ? pieces * SAMPLES_PER_BAND : 0;
  for (let k = 0; k < sampleCount; k++) {
    const i = Math.floor((k * count) / sampleCount);
    const level = binLevel[input.radiusBits[i] >> SIZE_BIN_SHIFT];
    const key = rowKeyAt(level, levelScale[level], input.y[i]);
    let place = k;
    for (; place > 0 && samples[place - 1] > key; place--) samples[place] = samples[place - 1];
    samples[place] = key;
  }
  bandKey.fill(LAST_KEY);
  for (let band = 1; band < pieces; band++) bandKey[band - 1] = samples[band * SAMPLES_PER_BAND];
  return pieces;
}

function chunkStart(grid: Grid, chunk: number): number {
  return Math.floor((chunk * grid.sizes[CIRCLES]) / grid.sizes[PIECES]) | 0;
}

/** A chunk's own counters, kept out of shared memory while they are hot. */
const counters = new Int32Array(256);

/** Gives each circle of a chunk its row key and its band, and counts them by band. */
export function keyChunk(grid: Grid, input: SortInput, chunk: number): void {
  const { binLevel, levelScale, bandKey, inputKey, inputBand, tally } = grid;
  const { y, radiusBits } = input;
  const pieces = grid.sizes[PIECES];
  const firstStride = pieces > 1 ? 1 << (31 - Math.clz32(pieces - 1)) : 0;
  const end = chunkStart(grid, chunk + 1);
  counters.fill(0, 0, pieces);
  let band = 0;
  // The keys of the last circle's band, which in a world is nearly always the next one's too.
  let above = -1;
  let upTo = bandKey[0];
  for (let i = chunkStart(grid, chunk); i < end; i++) {
    const level = binLevel[radiusBits[i] >> SIZE_BIN_SHIFT];
    const key = rowKeyAt(level, levelScale[level], y[i]);
    if (((key - above - 1) | (upTo - key)) < 0) {
      band = 0;
      // A binary search by sign bits, as shuffled input would mispredict every branch.
      for (let stride = firstStride; stride > 0; stride >>= 1) {
        band += stride & ((bandKey[band + stride - 1] - key) >> 31);
      }
      above = band > 0 ? bandKey[band - 1] : -1;
      upTo = bandKey[band];
    }
    inputKey[i] = key;
    inputBand[i] = band;
    counters[band]++;
  }
  for (let b = 0; b < pieces; b++) tally[chunk * pieces + b] = counters[b];
}

/** Turns the counts into the place where each chunk's share of each band begins. */
export function planBands(grid: Grid): void {
  const { tally, bandStart } = grid;
  const pieces = grid.sizes[PIECES];
  let total = 0;
  for (let band = 0; band < pieces; band++) {
    bandStart[band] = total;
    for (let at = band; at < pieces * pieces; at += pieces) {
      const count = tally[at];
      tally[at] = total;
      total += count;
    }
  }
  bandStart[pieces] = total;
}

export function dealChunk(grid: Grid, chunk: number): void {
  const { inputBand, order, tally } = grid;
  const pieces = grid.sizes[PIECES];
  const end = chunkStart(grid, chunk + 1);
  for (let band = 0; band < pieces; band++) counters[band] = tally[chunk * pieces + band];
  for (let i = chunkStart(grid, chunk); i < end; i++) order[counters[inputBand[i]]++] = i;
}

/** Lists the occupied rows. It gallops to the end of each, so a long row costs a few reads. */
export function listRows(grid: Grid): void {
  const { key, rowKey, rowStart, levelRow, sizes } = grid;
  const count = sizes[CIRCLES];
  let rows = 0;
  for (let start = 0; start < count; rows++) {
    const current = key[start];
    rowKey[rows] = current;
    rowStart[rows] = start;
    let stride = 1;
    for (; start + stride < count && key[start + stride] === current; stride *= 2) start += stride;
    start = lowerBound(key, start + 1, Math.min(count, start + stride), current + 1);
  }
  rowKey[rows] = -1;
  rowStart[rows] = count;
  sizes[ROWS] = rows;
  for (let level = 0; level < sizes[LEVELS]; level++) {
    levelRow[level] = lowerBound(rowKey, 0, rows, level << ROW_BITS);
  }
  levelRow[sizes[LEVELS]] = rows;
}
