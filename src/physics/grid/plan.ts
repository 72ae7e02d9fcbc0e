/**
 * Chooses the levels, and the shape of each one's table, from the circles' bounds and a sample of them. A poor choice
 * costs time and never a pair. Radii are handled by their bits, which are close to their logarithms.
 */

import { ceilPowerOfTwo, stripsFor } from '../core/store.ts';
import * as G from './constants.ts';
import { CELL_LINE, CELLS_PER_CIRCLE, type GridStore, MAX_EXPECTED, MIN_CELLS } from './grid.ts';

const SAMPLES = 64;
/** A band's start is chosen from so many circles, so far apart. A band has over half a strip. */
const BAND_SAMPLES = 4;
const BAND_SPACING = 37;

/** Circles up to this many times the median radius count as the common size. */
const COMMON_SLACK = 1.12;
/** They share a level with the largest if that is within this ratio. Wider levels test more far pairs, and more need more rows. */
const COMMON_SPAN = 1.3;
/** Rows are a hair higher than they must be, so that rounding never puts a pair two rows apart. */
const ROW_SAFETY = 1.0001;

const DOUBLING_SHIFT = 23;
/** A level's radius is rounded up to a 16th of a doubling, so that a world's cells stay the same from step to step. */
const COARSE_BITS = (1 << (DOUBLING_SHIFT - 4)) - 1;
/** 1e-30, whose inverse is still a float, and the largest float. */
const MIN_BITS = 0x0da8_0000;
const MAX_BITS = 0x7f7f_ffff;

const sampled = new Int32Array(SAMPLES);
const sample = new Float32Array(SAMPLES);
const sampleBits = new Int32Array(sample.buffer);
const weights = new Float64Array(G.MAX_LEVELS);
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

type Grid = GridStore['grid'];

/** Call once each strip is measured. A grid that will be searched more often than it has circles may be roomier. */
export function planLevels({ grid }: GridStore, roomFor: number): void {
  const count = grid.sizes[G.CIRCLES];
  grid.sizes[G.LEVELS] = 0;
  if (count === 0) return;
  joinBounds(grid);
  for (let k = 0; k < SAMPLES; k++) {
    // The scatter keeps the sample from falling in step with a pattern in the input.
    sampled[k] = (k * count + (((k * 39) % SAMPLES) * count) / SAMPLES) / SAMPLES;
    sample[k] = grid.inputRadius[sampled[k]];
  }
  // Radii that are all alike make one level, whichever is taken for their median.
  if (grid.bounds[G.HIGH + 2] > grid.bounds[G.LOW + 2] * COMMON_SPAN) sample.sort();
  const largest = chooseRadii(grid);
  const levels = grid.sizes[G.LEVELS];
  const base = grid.sizes[G.BASE_BITS];
  const total = weighLevels(base, levels);

  let cells = 0;
  for (let level = 0; level < levels; level++) {
    const expected = (roomFor * weights[level]) / Math.max(SAMPLES, total / MAX_EXPECTED);
    floatBits[0] = level === levels - 1 ? largest : base + (level << DOUBLING_SHIFT);
    grid.levels[level * G.LEVEL + G.LEVEL_RADIUS] = float[0];
    grid.levelWords[level * G.LEVEL + G.FIRST_CELL] = cells;
    cells += shapeTable(
      grid,
      level * G.LEVEL,
      1 << (31 - Math.clz32(Math.max(MIN_CELLS, CELLS_PER_CIRCLE * expected))),
    );
  }
  grid.levelWords[levels * G.LEVEL + G.FIRST_CELL] = cells;
}

/** Call once each circle has its cell. The input is mostly in order, so its cells cut the table into even shares. */
export function planBands({ grid }: GridStore, threads: number): void {
  const { sizes, bandStart, inputCell } = grid;
  const bands = Math.min(threads, stripsFor(sizes[G.CIRCLES]));
  sizes[G.BANDS] = bands;
  for (let band = 1; band < bands; band++) {
    // The lowest of a few, as one that has just moved to a larger level would leave nothing for the later bands.
    const at = ((band * sizes[G.CIRCLES]) / bands) | 0;
    let cell = inputCell[at];
    for (let k = 1; k < BAND_SAMPLES; k++) cell = Math.min(cell, inputCell[at + k * BAND_SPACING]);
    bandStart[band] = Math.max(bandStart[band - 1], cell & -CELL_LINE);
  }
  // The cells past the last say where the circles end.
  if (bands > 0) bandStart[bands] = grid.levelWords[sizes[G.LEVELS] * G.LEVEL + G.FIRST_CELL] + CELL_LINE;
}

/**
 * A level counts for one more of the sample than it holds, as a rare size may be missed. The smaller levels search it,
 * so it also gets room to cover their area. Returns the sum of the weights, rounded up.
 */
function weighLevels(base: number, levels: number): number {
  weights.fill(1);
  for (let k = 0; k < SAMPLES; k++)
    weights[Math.max(0, Math.min(doublings(base, sampleBits[k]), levels - 1))]++;
  let total = weights[0];
  for (let level = 1; level < levels; level++) {
    weights[level] = Math.max(weights[level], weights[level - 1] / 3);
    total += weights[level];
  }
  return Math.ceil(total) | 0;
}

function joinBounds({ bounds, stripBounds, sizes }: Grid): void {
  for (let word = 0; word < G.BOUNDS; word++) {
    let bound = stripBounds[word];
    for (let at = G.BOUNDS + word, end = stripsFor(sizes[G.CIRCLES]) * G.BOUNDS; at < end; at += G.BOUNDS)
      bound = word < G.HIGH ? Math.min(bound, stripBounds[at]) : Math.max(bound, stripBounds[at]);
    bounds[word] = bound;
  }
}

/** The doublings of one radius that reach another. */
function doublings(from: number, to: number): number {
  return -((from - to) >> DOUBLING_SHIFT) | 0;
}

/** The bits of `float`, rounded up. */
function coarseBits(): number {
  return Math.max(
    MIN_BITS,
    Math.min((Math.min(floatBits[0], MAX_BITS) + COARSE_BITS) & ~COARSE_BITS, MAX_BITS),
  );
}

/** Sets the number of levels and the first one's radius, and returns the last one's. One of them just fits the commonest size. */
function chooseRadii({ bounds, sizes }: Grid): number {
  const median = sample[SAMPLES >> 1];
  float[0] = bounds[G.LOW + 2];
  const smallest = coarseBits();
  float[0] = bounds[G.HIGH + 2];
  const largest = coarseBits();
  if (float[0] > median * COMMON_SLACK * COMMON_SPAN) float[0] = median * COMMON_SLACK;
  const common = coarseBits();
  const above = Math.max(0, Math.min(doublings(common, largest), G.MAX_LEVELS - 1));
  const below = Math.max(0, Math.min((common - smallest) >> DOUBLING_SHIFT, G.MAX_LEVELS - 1 - above));
  sizes[G.BASE_BITS] = common - (below << DOUBLING_SHIFT);
  sizes[G.LEVELS] = below + 1 + above;
  return largest;
}

/** Shapes the table of the level at a word, folded only if it must be, and returns its size. */
function shapeTable(grid: Grid, at: number, room: number): number {
  const { levels, levelWords, bounds } = grid;
  levels[at + G.SCALE_Y] = 0.5 / (levels[at + G.LEVEL_RADIUS] * ROW_SAFETY);
  const scale = levels[at + G.SCALE_Y];
  // A row to spare keeps the last one's neighbours from wrapping round.
  const rows = Math.max(G.MIN_ROWS, (bounds[G.HIGH + 1] - bounds[G.LOW + 1]) * scale + 4);
  let reach = 2;
  let size = room;
  let stride = 0;
  for (; reach > 0; reach--) {
    const columns = Math.max(G.MIN_STRIDE, Math.ceil((bounds[G.HIGH] - bounds[G.LOW]) * scale * reach) + 2);
    // Narrow cells save tests, which pays only while there are few to count.
    if (!(rows * columns * reach <= room)) continue;
    size = Math.max(MIN_CELLS, ceilPowerOfTwo(Math.ceil(rows * columns) | 0));
    stride = columns | 0;
    break;
  }
  levelWords[at + G.COLUMN_REACH] = reach || 1;
  levels[at + G.SCALE_X] = scale * (reach || 1);
  levelWords[at + G.STRIDE] = stride || foldedStride(grid, at, room);
  levelWords[at + G.CELL_MASK] = size - 1;
  const top = Math.floor(bounds[G.LOW + 1] * scale) | 0;
  levelWords[at + G.ORIGIN] =
    -Math.imul(top, levelWords[at + G.STRIDE]) - (Math.floor(bounds[G.LOW] * levels[at + G.SCALE_X]) | 0);
  return size;
}

/** As wide as most of the circles lie, if that fits, so that a few far ones don't scramble the order of the rest. */
function foldedStride({ inputX, levels }: Grid, at: number, size: number): number {
  for (let k = 0; k < SAMPLES; k++) sample[k] = inputX[sampled[k]];
  sample.sort();
  const bulk = (sample[SAMPLES - 3] - sample[2]) * levels[at + G.SCALE_X] * 1.25 + G.MIN_STRIDE;
  const columns = bulk * bulk < 16 * size ? bulk : Math.sqrt(2 * size);
  // Being 3 past a multiple of 8, it spreads a column or a diagonal line over the whole table.
  return (Math.max(G.MIN_STRIDE, Math.min(columns, size / G.MIN_ROWS - 1)) & -8) + 3;
}
