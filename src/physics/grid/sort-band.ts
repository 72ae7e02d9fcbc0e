/**
 * Sorts one band of the grid by row key, then x. A counting sort spreads the circles over more buckets than
 * there are circles, and an insertion sort settles the few that share one. A crowded bucket is spread again
 * within its own bounds, so clusters in a vast world sort as fast as an even field.
 */

import type { Circles, Grid } from './grid.ts';

const BUCKETS_PER_CIRCLE = 2;
const MAX_BUCKETS = 16_384;
/** The most circles in a bucket that are left to the insertion sort. */
const CROWDED = 24;

const bucketStart = new Int32Array(MAX_BUCKETS);
/** Start and end of each crowded bucket that waits to be spread. */
const crowded: number[] = [];
let waiting = 0;

export function sortBand(grid: Grid, input: Circles, band: number): void {
  const start = grid.bandStart[band];
  const end = grid.bandStart[band + 1];
  if (start === end) return;
  spread(grid, input.x, start, end);
  while (waiting > 0) {
    const high = crowded[--waiting];
    const low = crowded[--waiting];
    for (let i = low; i < high; i++) grid.order[i] = grid.from[i];
    spread(grid, input.x, low, high);
  }
  settle(grid, start, end);

  const { from, y, radius } = grid;
  const { y: inputY, radius: inputRadius } = input;
  for (let i = start; i < end; i++) {
    const source = from[i];
    y[i] = inputY[source];
    radius[i] = inputRadius[source];
  }
}

/** Moves the circles named in `order` to `from`, `key` and `x`, bucket by bucket. */
function spread(grid: Grid, inputX: Float32Array, start: number, end: number): void {
  const { order, inputKey, bucket, from, key, x } = grid;
  let lowKey = inputKey[order[start]];
  let highKey = lowKey;
  let left = inputX[order[start]];
  let right = left;
  for (let i = start + 1; i < end; i++) {
    const source = order[i];
    const k = inputKey[source];
    const position = inputX[source];
    if (k < lowKey) lowKey = k;
    if (k > highKey) highKey = k;
    if (position < left) left = position;
    if (position > right) right = position;
  }

  // Laid end to end, the rows make one line, which the buckets divide evenly.
  const buckets = Math.min(MAX_BUCKETS, (end - start) * BUCKETS_PER_CIRCLE);
  const rowsPerUnit = right > left ? 0.999 / (right - left) : 0;
  const bucketsPerRow = buckets / (highKey - lowKey + 1);
  bucketStart.fill(0, 0, buckets);
  for (let i = start; i < end; i++) {
    const source = order[i];
    const b = ((inputKey[source] - lowKey + (inputX[source] - left) * rowsPerUnit) * bucketsPerRow) | 0;
    bucket[i] = b;
    bucketStart[b]++;
  }

  const allEqual = lowKey === highKey && left === right;
  for (let b = 0, total = start; b < buckets; b++) {
    const count = bucketStart[b];
    bucketStart[b] = total;
    if (count > CROWDED && !allEqual) {
      crowded[waiting++] = total;
      crowded[waiting++] = total + count;
    }
    total = (total + count) | 0;
  }

  for (let i = start; i < end; i++) {
    const source = order[i];
    const place = bucketStart[bucket[i]]++;
    from[place] = source;
    key[place] = inputKey[source];
    x[place] = inputX[source];
  }
}

function settle(grid: Grid, start: number, end: number): void {
  const { from, key, x } = grid;
  for (let i = start + 1; i < end; i++) {
    const k = key[i];
    const position = x[i];
    if (key[i - 1] < k || (key[i - 1] === k && x[i - 1] <= position)) continue;
    const source = from[i];
    let place = i;
    do {
      from[place] = from[place - 1];
      key[place] = key[place - 1];
      x[place] = x[place - 1];
      place--;
    } while (place > start && (key[place - 1] > k || (key[place - 1] === k && x[place - 1] > position)));
    from[place] = source;
    key[place] = k;
    x[place] = position;
  }
}
