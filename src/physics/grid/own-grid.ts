/** A grid in memory of its own, which one thread sorts at once. A world's step runs the same passes as stages. */

import { laneTables } from '../core/kernel.ts';
import { openStore, reserve } from '../core/reserve.ts';
import { ceilPowerOfTwo, stripsFor } from '../core/store.ts';
import { CIRCLES } from './constants.ts';
import { type GridStore, gridTables } from './grid.ts';
import { planBands, planLevels } from './plan.ts';

export function createGrid(capacity: number, simd: boolean, pairs: number = 0): GridStore {
  const tables = { ...gridTables(capacity, pairs), ...laneTables() };
  return openStore(reserve(tables, simd, 1), tables, capacity) as GridStore;
}

/** The same grid if it holds so many circles, or else a new one that is only for searches. */
export function gridWithRoom(store: GridStore | undefined, count: number): GridStore {
  // WebAssembly memories are too scarce to spend on these.
  return store && count <= store.capacity ? store : createGrid(ceilPowerOfTwo(Math.max(count, 64)), false);
}

/** Sorts the first circles of the input. */
export function sortGrid(store: GridStore, count: number): void {
  const { grid, kernel } = store;
  const strips = stripsFor(count);
  grid.sizes[CIRCLES] = count;
  for (let strip = 0; strip < strips; strip++) kernel.measureCircles(strip);
  planLevels(store, count);
  for (let strip = 0; strip < strips; strip++) kernel.findCells(strip);
  planBands(store, 1);
  if (count > 0) kernel.sortBand(0);
  for (let strip = 0; strip < strips; strip++) kernel.placeCircles(strip);
}
