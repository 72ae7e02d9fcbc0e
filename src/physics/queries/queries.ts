/**
 * Circle and ray queries, on the bodies as they are now. The first few after a change scan every body, which is
 * cheaper than sorting them. More than that build a grid of their own, so a query never disturbs the step's order.
 */

import { allocateGrid, type Grid } from '../grid/grid.ts';
import { Search } from '../grid/search.ts';
import { sortGrid } from '../grid/sort.ts';
import { BandSorter } from '../grid/sort-band.ts';
import type { Bodies } from '../store/bodies.ts';
import { PROJECTILE, SENSOR } from '../store/layout.ts';
import type { Store } from '../store/tables.ts';
import { Cast } from '../terrain/cast.ts';
import type { RayHit } from '../types.ts';

/** This many scans cost about as much as one sort. */
const SCANS_PER_SORT = 12;

export class Queries {
  private readonly store: Store;
  private readonly bodies: Bodies;
  private readonly sorter = new BandSorter();
  private readonly search = new Search();
  private readonly path = new Cast();
  private readonly relative = new Cast();
  private grid: Grid | undefined;
  private sinceChange = 0;
  /** The public indices that the last `narrow` left. */
  private near = new Int32Array(0);

  constructor(store: Store, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
  }

  circle(centreX: number, centreY: number, reach: number, out: number[], mask: number): number {
    const { path } = this;
    const { x, y, radius, filter } = this.store.bodies;
    path.x = centreX;
    path.y = centreY;
    path.dx = 0;
    path.dy = 0;
    path.radius = reach;
    let found = 0;
    for (let k = 0, count = this.narrow(path); k < count; k++) {
      const index = this.near[k];
      const dx = x[index] - centreX;
      const dy = y[index] - centreY;
      const touch = radius[index] + reach;
      if (dx * dx + dy * dy < touch * touch && (filter[index] & mask) !== 0) this.near[found++] = index;
    }
    // The same order, whether or not the grid was used.
    if (this.sinceChange > SCANS_PER_SORT && found > 1) this.near.subarray(0, found).sort();
    for (let k = 0; k < found; k++) out[k] = this.bodies.arrays.id[this.near[k]];
    out.length = found;
    return found;
  }

  ray(x1: number, y1: number, x2: number, y2: number, mask: number, out: RayHit): boolean {
    const { store, path, relative } = this;
    const { pieces } = store;
    const { x, y, radius, filter, flags } = store.bodies;
    path.x = x1;
    path.y = y1;
    path.dx = relative.dx = x2 - x1;
    path.dy = relative.dy = y2 - y1;
    path.radius = 0;
    let nearest = Infinity;
    for (let piece = path.nextNear(store, 0); piece >= 0; piece = path.nextNear(store, piece + 1)) {
      if ((pieces.filter[piece] & mask) === 0) continue;
      path.measureStart(pieces, piece);
      if (path.gap < 0 || !path.advance(pieces, piece) || path.fraction >= nearest) continue;
      nearest = path.fraction;
      out.id = pieces.id[piece];
      out.normalX = path.normalX;
      out.normalY = path.normalY;
    }

    let first = -1;
    for (let k = 0, count = this.narrow(path); k < count; k++) {
      const index = this.near[k];
      relative.x = x1 - x[index];
      relative.y = y1 - y[index];
      relative.radius = radius[index];
      if (!relative.meetsOrigin() || relative.fraction === 0 || relative.fraction > nearest) continue;
      if ((filter[index] & mask) === 0 || (flags[index] & (PROJECTILE | SENSOR)) !== 0) continue;
      if (relative.fraction === nearest && index > first) continue;
      first = index;
      nearest = relative.fraction;
      out.id = this.bodies.arrays.id[index];
      out.normalX = (relative.x + relative.dx * nearest) / radius[index];
      out.normalY = (relative.y + relative.dy * nearest) / radius[index];
    }
    if (nearest > 1) return false;
    out.fraction = nearest;
    out.x = x1 + path.dx * nearest;
    out.y = y1 + path.dy * nearest;
    return true;
  }

  /** Lists in `near` the bodies that a path may touch, and returns how many. */
  private narrow(path: Cast): number {
    const { store, bodies, search } = this;
    const { x, y, radius } = store.bodies;
    const { count } = bodies.arrays;
    if (this.near.length === 0) this.near = new Int32Array(store.sizes.capacity);
    const { near } = this;
    if (bodies.changed) this.sinceChange = 0;
    bodies.changed = false;
    if (++this.sinceChange <= SCANS_PER_SORT) {
      for (let index = 0; index < count; index++) near[index] = index;
      return count;
    }

    this.grid ??= allocateGrid(store.sizes.capacity);
    const { grid } = this;
    if (this.sinceChange === SCANS_PER_SORT + 1) sortGrid(grid, this.sorter, x, y, radius, count);
    let found = 0;
    path.aim(search);
    search.begin(grid, 0, count);
    while (search.next(grid)) {
      for (let i = search.start; i < search.end; i++) near[found++] = grid.from[i];
    }
    return found;
  }
}
