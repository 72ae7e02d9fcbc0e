/**
 * Fills the grid with a sample sort. The input is cut into chunks, each chunk deals its circles out to bands of
 * whole rows, and each band is then sorted within the cache. Chunks and bands are tasks that threads can share.
 * The sort is stable, so its result doesn't depend on how the work was cut or who did it.
 */

import {
  BAND_MEMO,
  chunksFor,
  type Grid,
  keyOf,
  LEFT,
  lowerBound,
  MAX_CHUNKS,
  RIGHT,
  rowKeyAt,
} from './grid.ts';
import { markSizes, planLevels } from './levels.ts';
import { CHUNKS, CIRCLE_RADIUS, CIRCLES, KEY, LEVELS, ROW_BITS, ROWS, SIZE_BIN_SHIFT } from './packing.ts';
import type { BandSorter } from './sort-band.ts';

/** More samples give more even bands. */
const SAMPLES_PER_BAND = 4;
const LAST_KEY = 0x7fff_ffff;

/**
 * The whole sort on one thread. The world runs the same stages in its step.
 * Returns -1, or else the index of a circle that isn't finite or has no size, and sorts nothing.
 */
export function sortGrid(
  grid: Grid,
  sorter: BandSorter,
  x: Float32Array,
  y: Float32Array,
  radius: Float32Array,
  count: number,
): number {
  const bad = fillInput(grid, x, y, radius, count);
  if (bad < 0) sortInput(grid, sorter, count);
  return bad;
}

/** A function of its own: V8 optimises a long loop as it runs, and would throw that code away at any call after it. */
function fillInput(
  { input }: Grid,
  x: Float32Array,
  y: Float32Array,
  radius: Float32Array,
  count: number,
): number {
  // @unroll
  for (let i = 0; i < count; i++) {
    const across = x[i];
    const down = y[i];
    const size = radius[i];
    if (!(size > 0 && Math.abs(across + down + size) < Infinity)) return i;
    input[i << 2] = across;
    input[(i << 2) | 1] = down;
    input[(i << 2) | CIRCLE_RADIUS] = size;
  }
  return -1;
}

/** Sorts the circles that have been written to `grid.input`. */
export function sortInput(grid: Grid, sorter: BandSorter, count: number): void {
  markSizes(grid, count);
  const chunks = planSort(grid, count);
  for (let chunk = 0; chunk < chunks; chunk++) keyChunk(grid, chunk);
  planBands(grid);
  for (let chunk = 0; chunk < chunks; chunk++) dealChunk(grid, chunk);
  for (let band = 0; band < chunks; band++) sorter.sort(grid, band);
  listRows(grid);
}

/** Chooses the levels and the bands' borders, once sizes are marked. Returns how many chunks, and bands, there are. */
export function planSort(grid: Grid, count: number): number {
  const { input, inputWords, binLevel, levelScale, bandKey, span, order: samples } = grid;
  const chunks = chunksFor(count);
  grid.sizes[CIRCLES] = count;
  grid.sizes[CHUNKS] = chunks;
  planLevels(grid, count);
  grid.bandMemo.fill(-1);
  span.fill(input[0]);

  // An insertion sort, as a world's samples arrive nearly in order.
  const sampleCount = chunks > 1 ? chunks * SAMPLES_PER_BAND : 0;
  for (let k = 0; k < sampleCount; k++) {
    // The scatter keeps the samples from falling in step with a lattice's rows.
    const at = Math.floor(((k + ((k * 0.618) % 1) / 2) * count) / sampleCount) << 2;
    const level = binLevel[inputWords[at | CIRCLE_RADIUS] >> SIZE_BIN_SHIFT];
    const key = rowKeyAt(level, levelScale[level], input[at | 1]);
    let place = k;
    for (; place > 0 && samples[place - 1] > key; place--) samples[place] = samples[place - 1];
    samples[place] = key;
    span[LEFT] = Math.min(span[LEFT], input[at]);
    span[RIGHT] = Math.max(span[RIGHT], input[at]);
  }
  bandKey.fill(LAST_KEY);
  for (let band = 1; band < chunks; band++) bandKey[band - 1] = samples[band * SAMPLES_PER_BAND];
  return chunks;
}

function chunkStart(grid: Grid, chunk: number): number {
  return Math.floor((chunk * grid.sizes[CIRCLES]) / grid.sizes[CHUNKS]) | 0;
}

/** A chunk's own counters, kept out of shared memory while they are hot. */
const counters = new Int32Array(MAX_CHUNKS);

/** Gives each circle of a chunk its row key and its band, and counts them by band. */
export function keyChunk(grid: Grid, chunk: number): void {
  const { input, inputWords, binLevel, levelScale, bandMemo, inputBand, tally } = grid;
  const chunks = grid.sizes[CHUNKS];
  const oneLevel = grid.sizes[LEVELS] === 1;
  const firstScale = levelScale[0];
  const end = chunkStart(grid, chunk + 1);
  counters.fill(0, 0, chunks);
  // @unroll
  for (let i = chunkStart(grid, chunk); i < end; ) {
    const level = oneLevel ? 0 : binLevel[inputWords[(i << 2) | CIRCLE_RADIUS] >> SIZE_BIN_SHIFT];
    const key = rowKeyAt(level, oneLevel ? firstScale : levelScale[level], input[(i << 2) | 1]);
    const memo = bandMemo[key & (BAND_MEMO - 1)];
    if (((memo ^ key) & -BAND_MEMO) !== 0) {
      // The next turn tries the same circle again.
      noteBand(grid, key);
      continue;
    }
    inputWords[(i << 2) | KEY] = key;
    inputBand[i] = memo;
    counters[memo & (MAX_CHUNKS - 1)]++;
    i = (i + 1) | 0;
  }
  for (let band = 0; band < chunks; band++) tally[chunk * chunks + band] = counters[band];
}

/** A row's band is looked up once. The memo holds it in the bits of the key that the memo's place implies. */
function noteBand({ bandKey, bandMemo, sizes }: Grid, key: number): void {
  bandMemo[key & (BAND_MEMO - 1)] = (key & -BAND_MEMO) | lowerBound(bandKey, 0, sizes[CHUNKS] - 1, key);
}

/** Turns the counts into the place where each chunk's share of each band begins. */
export function planBands(grid: Grid): void {
  const { tally, bandStart } = grid;
  const chunks = grid.sizes[CHUNKS];
  let total = 0;
  for (let band = 0; band < chunks; band++) {
    bandStart[band] = total;
    for (let at = band; at < chunks * chunks; at += chunks) {
      const count = tally[at];
      tally[at] = total;
      total += count;
    }
  }
  bandStart[chunks] = total;
}

export function dealChunk(grid: Grid, chunk: number): void {
  const { inputBand, order, tally } = grid;
  const chunks = grid.sizes[CHUNKS];
  const end = chunkStart(grid, chunk + 1);
  for (let band = 0; band < chunks; band++) counters[band] = tally[chunk * chunks + band];
  // @unroll
  for (let i = chunkStart(grid, chunk), band = 0, next = counters[0]; i < end; i++) {
    if (inputBand[i] !== band) {
      counters[band] = next;
      band = inputBand[i];
      next = counters[band];
    }
    order[next++] = i;
  }
}

/** Lists the occupied rows. It gallops to the end of each, so a long row costs a few reads. */
export function listRows(grid: Grid): void {
  const { rowKey, rowStart, levelRow, sizes } = grid;
  const count = sizes[CIRCLES];
  let rows = 0;
  for (let start = 0; start < count; rows++) {
    const current = keyOf(grid, start);
    rowKey[rows] = current;
    rowStart[rows] = start;
    let stride = 1;
    for (; start + stride < count && keyOf(grid, start + stride) === current; stride <<= 1) start += stride;
    while (stride > 1) {
      stride >>= 1;
      if (start + stride < count && keyOf(grid, start + stride) === current) start += stride;
    }
    start++;
  }
  rowKey[rows] = -1;
  rowStart[rows] = count;
  sizes[ROWS] = rows;
  for (let level = 0; level < sizes[LEVELS]; level++) {
    levelRow[level] = lowerBound(rowKey, 0, rows, level << ROW_BITS);
  }
  levelRow[sizes[LEVELS]] = rows;
}
