/** The counting sort that fills the grid. It is stable, so its result doesn't depend on how it was shared out. */

import { STRIP, STRIP_BITS } from '../../src/physics/core/constants';
import * as G from '../../src/physics/grid/constants';
import { candidates, grid } from '../columns';
import { clearLines, floatAt, intAt, maxInt, minInt, setFloat, setInt } from '../core/access';
import {
  addInts,
  and,
  andInts,
  andNot,
  any,
  bits,
  counting,
  firstLanes,
  gather,
  gatherInts,
  Ints,
  ltInts,
  max,
  maxInts,
  maxLane,
  min,
  minInts,
  minLane,
  mulInts,
  ne,
  or,
  read,
  readInts,
  readSplat,
  roundProduct,
  runningSum,
  shiftRight,
  splat,
  splatInt,
  splatLast,
  sub,
  subInts,
  WIDTH,
  writeChosen,
  writeInts,
} from '../lanes/index';

export function levelAt(level: i32): usize {
  return grid.levels + level * G.LEVEL * 4;
}

/** The sorted index at which a level begins. The level after the last has one too. */
export function levelStart(level: i32): i32 {
  return intAt(grid.cellStart, intAt(levelAt(level), G.FIRST_CELL));
}

function inputEnd(strip: i32): i32 {
  return minInt((strip + 1) * STRIP, intAt(grid.sizes, G.CIRCLES));
}

/** Finds the bounds of a strip of the input. */
export function measureCircles(strip: i32): void {
  const bounds = grid.stripBounds + strip * G.BOUNDS * 4;
  setFloat(bounds, G.NOT_FINITE, 0);
  measureColumn(strip, grid.inputX, bounds, 0);
  measureColumn(strip, grid.inputY, bounds, 1);
  measureColumn(strip, grid.inputRadius, bounds, 2);
}

function measureColumn(strip: i32, column: usize, bounds: usize, axis: i32): void {
  const end = inputEnd(strip);
  let circle = strip * STRIP;
  // The lanes past the end repeat a real value.
  for (let k = end; (k & 3) !== 0; k++) setFloat(column, k, floatAt(column, circle));
  let low = read(column + (circle << 2));
  let high = low;
  let notFinite = splatInt(0);
  do {
    const values = read(column + (circle << 2));
    low = min(low, values);
    high = max(high, values);
    notFinite = or(notFinite, ne(sub(values, values), splat(0)));
    circle += WIDTH;
  } while (circle < end);
  setFloat(bounds, G.LOW + axis, minLane(low));
  setFloat(bounds, G.HIGH + axis, maxLane(high));
  if (any(notFinite)) setFloat(bounds, G.NOT_FINITE, 1);
}

/** Gives each circle of a strip of the input its cell, and notes the strip's lowest and highest. */
export function findCells(strip: i32): void {
  if (intAt(grid.sizes, G.LEVELS) === 1) findCellsIn(strip, false);
  else findCellsIn(strip, true);
}

function findCellsIn(strip: i32, hasLevels: bool): void {
  const levels = grid.levels;
  const handles = candidates.temporary;
  const lastLevel = splatInt(intAt(grid.sizes, G.LEVELS) - 1);
  // A float's bits are close to its logarithm, so a level is a difference of bits.
  const belowFirst = splatInt(intAt(grid.sizes, G.BASE_BITS) + 1 - (1 << 23));
  const end = inputEnd(strip) << 2;
  let low = splatInt(i32.MAX_VALUE);
  let high = splatInt(0);
  let at = (strip * STRIP) << 2;
  do {
    if (hasLevels) {
      const doublings = shiftRight(subInts(readInts(grid.inputRadius + at), belowFirst), 23);
      writeInts(handles, mulInts(maxInts(minInts(doublings, lastLevel), splatInt(0)), splatInt(G.LEVEL * 4)));
    }
    const scaleX = hasLevels ? gather(levels, handles, G.SCALE_X) : readSplat(levels + G.SCALE_X * 4);
    const scaleY = hasLevels ? gather(levels, handles, G.SCALE_Y) : readSplat(levels + G.SCALE_Y * 4);
    const column = roundProduct(read(grid.inputX + at), scaleX);
    const row = roundProduct(read(grid.inputY + at), scaleY);
    const unfolded = addInts(mulInts(row, ofLevel(handles, G.STRIDE, hasLevels)), column);
    const folded = andInts(
      addInts(unfolded, ofLevel(handles, G.ORIGIN, hasLevels)),
      ofLevel(handles, G.CELL_MASK, hasLevels),
    );
    const cell = addInts(folded, ofLevel(handles, G.FIRST_CELL, hasLevels));
    writeInts(grid.inputCell + at, cell);
    low = minInts(low, cell);
    high = maxInts(high, cell);
    at += WIDTH * 4;
  } while (at < end);

  writeInts(handles, low);
  writeInts(handles + 16, high);
  for (let lane = 1; lane < WIDTH; lane++) {
    setInt(handles, 0, minInt(intAt(handles, 0), intAt(handles, lane)));
    setInt(handles, 4, maxInt(intAt(handles, 4), intAt(handles, 4 + lane)));
  }
  setInt(grid.lowestCell, strip, intAt(handles, 0));
  setInt(grid.highestCell, strip, intAt(handles, 4));
}

/** One of the last four words of each lane's level. */
function ofLevel(handles: usize, word: i32, hasLevels: bool): Ints {
  const secondHalves = grid.levels + 16;
  return hasLevels ? gatherInts(secondHalves, handles, word - 4) : splatInt(intAt(grid.levels, word));
}

/**
 * Sorts the circles of a range of cells. Every band reads the whole input, and so needs nothing from the others.
 * The input is mostly in the last step's order, which lets it pass over most strips.
 */
export function sortBand(band: i32): void {
  const low = intAt(grid.bandStart, band);
  const high = intAt(grid.bandStart, band + 1);
  if (low === high) return;
  const strips = (intAt(grid.sizes, G.CIRCLES) + STRIP - 1) >> STRIP_BITS;
  clearLines(grid.cellStart + (low << 2), (high - low) >> 4);
  let before = 0;
  for (let strip = 0; strip < strips; strip++) {
    if (intAt(grid.highestCell, strip) < low) before += inputEnd(strip) - strip * STRIP;
    else if (intAt(grid.lowestCell, strip) < high) before += count(strip, low, high);
  }
  sumCounts(low, high, before);
  for (let strip = 0; strip < strips; strip++) {
    if (intAt(grid.highestCell, strip) >= low && intAt(grid.lowestCell, strip) < high) deal(strip, low, high);
  }
}

function isWithin(strip: i32, low: i32, high: i32): bool {
  return intAt(grid.lowestCell, strip) >= low && intAt(grid.highestCell, strip) < high;
}

/** Lists in `candidates.pairs` those of a strip's circles that lie in a band. Returns how many lie before it. */
function listInBand(strip: i32, low: i32, high: i32): i32 {
  const cells = grid.inputCell;
  const end = inputEnd(strip);
  let listed = candidates.pairs;
  let before = splatInt(0);
  let circle = strip * STRIP;
  do {
    const cell = readInts(cells + (circle << 2));
    const isBefore = and(firstLanes(end - circle), ltInts(cell, splatInt(low)));
    const chosen = bits(andNot(and(firstLanes(end - circle), ltInts(cell, splatInt(high))), isBefore));
    before = addInts(before, and(isBefore, splatInt(1)));
    listed = writeChosen(listed, chosen, counting(circle, 1));
    circle += WIDTH;
  } while (circle < end);
  store<i32>(listed, -1);
  writeInts(candidates.temporary, runningSum(before));
  return intAt(candidates.temporary, WIDTH - 1);
}

/** Returns how many lie before the band. */
function count(strip: i32, low: i32, high: i32): i32 {
  if (!isWithin(strip, low, high)) {
    const before = listInBand(strip, low, high);
    for (let at = candidates.pairs; load<i32>(at) >= 0; at += 4) takeRank(load<i32>(at));
    return before;
  }
  const end = inputEnd(strip);
  let circle = strip * STRIP;
  do takeRank(circle);
  while (++circle < end);
  return 0;
}

/** Taking each circle's rank in its cell now lets `place` work without a dependent store. */
function takeRank(circle: i32): void {
  const cell = intAt(grid.inputCell, circle);
  const rank = intAt(grid.cellStart, cell);
  setInt(grid.cellStart, cell, rank + 1);
  setInt(grid.rank, circle, rank);
}

function sumCounts(low: i32, high: i32, before: i32): void {
  const end = grid.cellStart + (high << 2);
  let total = splatInt(before);
  let at = grid.cellStart + (low << 2);
  do {
    const counts = readInts(at);
    const sums = runningSum(counts);
    writeInts(at, addInts(total, subInts(sums, counts)));
    total = addInts(total, splatLast(sums));
    at += WIDTH * 4;
  } while (at < end);
}

function deal(strip: i32, low: i32, high: i32): void {
  if (!isWithin(strip, low, high)) {
    listInBand(strip, low, high);
    for (let at = candidates.pairs; load<i32>(at) >= 0; at += 4) place(load<i32>(at));
    return;
  }
  const end = inputEnd(strip);
  let circle = strip * STRIP;
  do place(circle);
  while (++circle < end);
}

function place(circle: i32): void {
  setInt(grid.from, intAt(grid.cellStart, intAt(grid.inputCell, circle)) + intAt(grid.rank, circle), circle);
}

/** Copies a strip of circles into their sorted places. */
export function placeCircles(strip: i32): void {
  const end = inputEnd(strip);
  let circle = strip * STRIP;
  do {
    const source = intAt(grid.from, circle);
    setInt(grid.x, circle, intAt(grid.inputX, source));
    setInt(grid.y, circle, intAt(grid.inputY, source));
    setInt(grid.radius, circle, intAt(grid.inputRadius, source));
    setInt(grid.cell, circle, intAt(grid.inputCell, source));
  } while (++circle < end);
}
