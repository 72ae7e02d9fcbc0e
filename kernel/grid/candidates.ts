/**
 * Lists the pairs of circles that may overlap. Some cells of a row are one range of sorted circles, which is tested four
 * at a time. A pair is one word: the first circle's place in its strip, and above that the second's sorted index.
 *
 * Both passes take the circles from `first` to `end` of one strip and level, and test at most `limit` of a range. They
 * return the circle at which too many pairs were waiting, or at least `end`.
 */

import { STRIP, STRIP_BITS } from '../../src/physics/core/constants';
import * as G from '../../src/physics/grid/constants';
import { candidates, grid } from '../columns';
import { dot, floatAt, intAt, minInt, setInt } from '../core/access';
import { nearestCell, wrapped } from '../lanes/cells';
import {
  add,
  and,
  bits,
  counting,
  Floats,
  firstLanes,
  le,
  Mask,
  max,
  maxLane,
  min,
  minLane,
  mul,
  read,
  readSplat,
  splat,
  sub,
  WIDTH,
  writeChosen,
} from '../lanes/index';
import { levelAt, levelStart } from './sort';

/** Circles are widened by this share of their level's radius, and by a length whose square is still a normal float. So rounding loses no pair. */
const ALLOWANCE: f32 = 1e-5;
const MIN_ALLOWANCE: f32 = 1e-18;
/** Circles go so many at a time to a level that has fewer than one for each such run. */
const LONG_RUN = 16;

/** Within a level, a circle meets those after it in its row, and those in the next row. So each pair is found once. */
export function pairWithin(level: i32, first: i32, end: i32, limit: i32): i32 {
  const record = levelAt(level);
  const starts = grid.cellStart;
  const reach = intAt(record, G.COLUMN_REACH);
  const stride = intAt(record, G.STRIDE);
  const firstFolded = intAt(levelAt(level + 1), G.FIRST_CELL) - stride - reach;
  const allowance = allowanceFor(record);
  const full = candidates.pairs + G.WAITING_PAIRS * 4;
  let pairs = pairsEnd();
  let circle = first;
  if (pairs > full) return circle;
  do {
    const cell = intAt(grid.cell, circle);
    const x = readSplat(grid.x + (circle << 2));
    const y = readSplat(grid.y + (circle << 2));
    const radius = add(readSplat(grid.radius + (circle << 2)), allowance);
    const below = cell + stride;
    if (cell < firstFolded) {
      const rowEnd = intAt(starts, cell + reach + 1);
      const from = intAt(starts, below - reach);
      const to = intAt(starts, below + reach + 1);
      const inRow = choose(circle + 1, rowEnd, x, y, radius);
      const inNextRow = choose(from, to, x, y, radius);
      pairs = finish(pairs, circle, x, y, radius, circle + 1, rowEnd, limit, inRow);
      pairs = finish(pairs, circle, x, y, radius, from, to, limit, inNextRow);
    } else {
      pairs = test(pairs, circle, x, y, radius, circle + 1, intAt(starts, cell + 1), limit);
      pairs = testCells(
        pairs,
        circle,
        x,
        y,
        radius,
        record,
        cell + 1 - intAt(record, G.FIRST_CELL),
        reach,
        limit,
      );
      pairs = testCells(
        pairs,
        circle,
        x,
        y,
        radius,
        record,
        below - reach - intAt(record, G.FIRST_CELL),
        2 * reach + 1,
        limit,
      );
    }
  } while (++circle < end && pairs <= full);
  setPairsEnd(pairs);
  return circle;
}

/**
 * A circle meets two or three rows of each larger level. A run of neighbours looks at the cells round them all, and
 * tests each circle there together. A run that is spread out, or is long and finds many, is cut to a quarter.
 */
export function pairAcross(level: i32, larger: i32, first: i32, end: i32, limit: i32): i32 {
  const record = levelAt(larger);
  const scaleX = floatAt(record, G.SCALE_X) as f64;
  const scaleY = floatAt(record, G.SCALE_Y) as f64;
  const reach =
    ((floatAt(levelAt(level), G.LEVEL_RADIUS) as f64) + (floatAt(record, G.LEVEL_RADIUS) as f64)) *
    (1 + ALLOWANCE);
  const stride = intAt(record, G.STRIDE);
  const allowance = allowanceFor(record);
  const full = candidates.pairs + G.WAITING_PAIRS * 4;
  let pairs = pairsEnd();
  let circle = first;
  const isSparse =
    (levelStart(larger + 1) - levelStart(larger)) * LONG_RUN < levelStart(level + 1) - levelStart(level);
  const longest = isSparse ? LONG_RUN : 4;
  let count = longest;
  while (circle < end && pairs <= full) {
    while (count > end - circle) count >>= 2;
    let lowX = readSplat(grid.x + (circle << 2));
    let lowY = readSplat(grid.y + (circle << 2));
    let highX = lowX;
    let highY = lowY;
    for (let at = circle << 2, last = (circle + (count & ~1)) << 2; at < last; at += WIDTH * 4) {
      lowX = min(lowX, read(grid.x + at));
      highX = max(highX, read(grid.x + at));
      lowY = min(lowY, read(grid.y + at));
      highY = max(highY, read(grid.y + at));
    }
    const left = nearestCell((minLane(lowX) as f64) * scaleX - reach * scaleX);
    const right = nearestCell((maxLane(highX) as f64) * scaleX + reach * scaleX);
    const top = nearestCell((minLane(lowY) as f64) * scaleY - reach * scaleY);
    const bottom = nearestCell((maxLane(highY) as f64) * scaleY + reach * scaleY);
    // More would meet a cell twice. One circle's always fit, unless it isn't finite.
    const fits = right - left < (minInt(stride, 4 * count + 4) as f64) && bottom - top < G.MIN_ROWS;
    const rows = fits ? ((bottom - top) as i32) + 1 : 0;
    const columns = fits ? ((right - left) as i32) + 1 : 0;
    const place = fits ? wrapped(top) * stride + wrapped(left) + intAt(record, G.ORIGIN) : 0;
    const found = count === LONG_RUN ? countIn(record, place, rows, columns) : 1;
    if ((!fits || found > LONG_RUN) && count > 1) {
      count >>= 2;
      continue;
    }
    for (let row = 0; found > 0 && row < rows; row++)
      pairs = testLarger(pairs, circle, count, allowance, record, place + row * stride, columns, limit);
    circle += count;
    count = longest;
  }
  setPairsEnd(pairs);
  return circle;
}

/** The circles in a block of cells, from a place that is yet to be folded. */
function countIn(level: usize, place: i32, rows: i32, columns: i32): i32 {
  const starts = grid.cellStart + (intAt(level, G.FIRST_CELL) << 2);
  const mask = intAt(level, G.CELL_MASK);
  let found = 0;
  for (let row = 0; row < rows; row++) {
    const first = (place + row * intAt(level, G.STRIDE)) & mask;
    found += intAt(starts, (first + columns) & mask) - intAt(starts, first);
    if (first + columns > mask) found += intAt(starts, mask + 1) - intAt(starts, 0);
  }
  return found;
}

/** Tests a run of circles against each one in some cells of a row, from a place that is yet to be folded. */
function testLarger(
  pairs: usize,
  circle: i32,
  count: i32,
  allowance: Floats,
  level: usize,
  place: i32,
  cells: i32,
  limit: i32,
): usize {
  const starts = grid.cellStart + (intAt(level, G.FIRST_CELL) << 2);
  const size = intAt(level, G.CELL_MASK) + 1;
  let first = place & (size - 1);
  let end = first + cells;
  do {
    let other = intAt(starts, first);
    let high = intAt(starts, minInt(end, size));
    if (high - other > limit) {
      high = other + limit;
      noteTruncated();
    }
    for (; other < high; other++) {
      const x = readSplat(grid.x + (other << 2));
      const y = readSplat(grid.y + (other << 2));
      const radius = add(readSplat(grid.radius + (other << 2)), allowance);
      let lane = 0;
      do {
        const chosen = bits(and(firstLanes(count - lane), overlaps(circle + lane, x, y, radius)));
        pairs = writeChosen(
          pairs,
          chosen,
          counting(((circle + lane) & (STRIP - 1)) | (other << STRIP_BITS), 1),
        );
        lane += WIDTH;
      } while (lane < count);
    }
    first = 0;
    end -= size;
  } while (end > 0);
  return pairs;
}

/** The circles from a sorted index on that overlap one. */
function overlaps(first: i32, x: Floats, y: Floats, radius: Floats): Mask {
  const dx = sub(read(grid.x + (first << 2)), x);
  const dy = sub(read(grid.y + (first << 2)), y);
  const touch = add(read(grid.radius + (first << 2)), radius);
  return le(dot(dx, dy, dx, dy), mul(touch, touch));
}

function noteTruncated(): void {
  setInt(candidates.sizes, G.TRUNCATED, intAt(candidates.sizes, G.TRUNCATED) + 1);
}

function allowanceFor(level: usize): Floats {
  return splat(floatAt(level, G.LEVEL_RADIUS) * ALLOWANCE + MIN_ALLOWANCE);
}

export function pairsEnd(): usize {
  return candidates.pairs + (intAt(candidates.sizes, G.PAIRS) << 2);
}

export function setPairsEnd(end: usize): void {
  setInt(candidates.sizes, G.PAIRS, ((end - candidates.pairs) >> 2) as i32);
}

/** Tests some cells in a row, from a place that is yet to be folded into a level's table. */
function testCells(
  pairs: usize,
  circle: i32,
  x: Floats,
  y: Floats,
  radius: Floats,
  level: usize,
  place: i32,
  cells: i32,
  limit: i32,
): usize {
  const starts = grid.cellStart + (intAt(level, G.FIRST_CELL) << 2);
  const size = intAt(level, G.CELL_MASK) + 1;
  let first = place & (size - 1);
  let end = first + cells;
  do {
    const low = intAt(starts, first);
    const high = intAt(starts, minInt(end, size));
    if (low < high) pairs = test(pairs, circle, x, y, radius, low, high, limit);
    first = 0;
    end -= size;
  } while (end > 0);
  return pairs;
}

/** Adds the pairs of a circle with a range, which may be empty. A test costs less than a wrong guess at whether it is needed. */
function test(
  pairs: usize,
  circle: i32,
  x: Floats,
  y: Floats,
  radius: Floats,
  first: i32,
  end: i32,
  limit: i32,
): usize {
  return finish(pairs, circle, x, y, radius, first, end, limit, choose(first, end, x, y, radius));
}

function choose(first: i32, end: i32, x: Floats, y: Floats, radius: Floats): i32 {
  return bits(and(firstLanes(end - first), overlaps(first, x, y, radius)));
}

/** Goes on from the first lanes of a range, which have been chosen already. */
function finish(
  pairs: usize,
  circle: i32,
  x: Floats,
  y: Floats,
  radius: Floats,
  first: i32,
  end: i32,
  limit: i32,
  chosen: i32,
): usize {
  pairs = writeChosen(pairs, chosen, counting((circle & (STRIP - 1)) | (first << STRIP_BITS), STRIP));
  for (let other = first + WIDTH; other < end; other += WIDTH) {
    if (other - first >= limit) {
      noteTruncated();
      break;
    }
    pairs = writeChosen(
      pairs,
      choose(other, end, x, y, radius),
      counting((circle & (STRIP - 1)) | (other << STRIP_BITS), STRIP),
    );
  }
  return pairs;
}
