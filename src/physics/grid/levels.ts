/** Groups circles into levels by size, so that a few large ones don't make the rows high for all the rest. */

import type { Grid } from './grid.ts';
import { CIRCLE_RADIUS, LEVELS, MAX_LEVELS, SIZE_BIN_SHIFT, SIZE_BINS } from './packing.ts';

/** A level spans this ratio of radii. Wider levels test more far pairs; narrower ones need more sweeps. */
const LEVEL_SPAN = 2;
/** Most circles gain more from low rows, so they leave a level that is this many times too large for them. */
const COMMON_SPAN = 1.3;
/** Circles up to this many times the median radius count as the common size. */
const COMMON_SLACK = 1.12;
/** Rows are a hair higher than they must be, so that rounding never puts a pair two rows apart. */
const ROW_SAFETY = 1.000001;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
const sample = new Float32Array(31);

/** Notes the sizes of the input's circles. In a world the kernel does this. Most are of the same size as the last. */
export function markSizes({ binUsed, inputWords }: Grid, count: number): void {
  for (let i = 0, last = -1; i < count; i++) {
    const bin = inputWords[(i << 2) | CIRCLE_RADIUS] >> SIZE_BIN_SHIFT;
    if (bin !== last) binUsed[bin] = 1;
    last = bin;
  }
}

/** Turns the marked sizes into levels, and clears the marks. */
export function planLevels(grid: Grid, count: number): void {
  const { binUsed, binWords, binLevel, levelRadius, levelScale } = grid;
  for (let k = 0; k < sample.length; k++)
    sample[k] = grid.input[Math.floor((k * count) / sample.length) * 4 + CIRCLE_RADIUS];
  const common = sample.sort()[sample.length >> 1] * COMMON_SLACK;

  // Levels open from the largest size down, and are then renumbered from the smallest up.
  const lowest = 4 * firstUsed(binWords, 0, 1);
  const highest = 4 * firstUsed(binWords, binWords.length - 1, -1) + 3;
  let levels = 0;
  let top = Infinity;
  for (let bin = highest; bin >= lowest; bin--) {
    if (binUsed[bin] === 0) continue;
    floatBits[0] = ((bin + 1) << SIZE_BIN_SHIFT) - 1;
    const size = float[0];
    const leavesCommon = size <= common && top > common * COMMON_SPAN;
    if ((top > size * LEVEL_SPAN || leavesCommon) && levels < MAX_LEVELS) {
      top = size;
      levelRadius[levels++] = size;
    }
    binLevel[bin] = levels;
  }
  for (let bin = lowest; bin <= highest; bin++) {
    binLevel[bin] = levels - binLevel[bin];
    binUsed[bin] = 0;
  }
  levelRadius.copyWithin(MAX_LEVELS - levels, 0, levels).reverse();
  for (let level = 0; level < levels; level++) levelScale[level] = 0.5 / (levelRadius[level] * ROW_SAFETY);
  grid.sizes[LEVELS] = levels;
}

/** Scans the marks four at a time, or returns 0 if there are none. `indexOf` would be a tenth of a small world's step. */
function firstUsed(binWords: Int32Array, start: number, direction: number): number {
  // @unroll
  for (let word = start; word >= 0 && word < SIZE_BINS / 4; word += direction) {
    if (binWords[word] !== 0) return word;
  }
  return 0;
}
