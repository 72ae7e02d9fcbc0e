/**
 * Circle and ray queries, on the bodies as they are now. The first few after a change scan every body, which is
 * cheaper than sorting them. More than that build a grid of their own, so a query never disturbs the step's order.
 */

import type { Bodies } from './bodies.ts';
import { Cast } from './cast.ts';
import { Grid } from './grid/grid.ts';
import { Search } from './grid/search.ts';
import { sortGrid } from './grid/sort.ts';
import { PROJECTILE, SENSOR } from './step/layout.ts';
import type { StepState } from './step/state.ts';
import type { Terrain } from './terrain/terrain.ts';
import type { RayHit } from './types.ts';

/** This many scans cost about as much as one sort. */
const SCANS_PER_SORT = 12;

const search = new Search();
const ray = new Cast();
const relative = new Cast();

export class Queries {
  private readonly state: StepState;
  private readonly bodies: Bodies;
  private readonly terrain: Terrain;
  private grid: Grid | undefined;
  private sinceChange = 0;
  /** The public indices that the last `narrow` left. */
  private near = new Int32Array(0);

  constructor(state: StepState, bodies: Bodies, terrain: Terrain) {
    this.state = state;
    this.bodies = bodies;
    this.terrain = terrain;
  }

  circle(centreX: number, centreY: number, reach: number, out: number[], mask: number): number {
    const { x, y, radius, filter } = this.state;
    ray.x = centreX;
    ray.y = centreY;
    ray.dx = 0;
    ray.dy = 0;
    ray.radius = reach;
    let found = 0;
    for (let k = 0, count = this.narrow(); k < count; k++) {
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
    const { x, y, radius, filter, flags, terrain } = this.state;
    ray.x = x1;
    ray.y = y1;
    ray.dx = relative.dx = x2 - x1;
    ray.dy = relative.dy = y2 - y1;
    ray.radius = 0;
    let nearest = Infinity;
    for (let piece = ray.nextNear(terrain, 0); piece >= 0; piece = ray.nextNear(terrain, piece + 1)) {
      if ((terrain.filter[piece] & mask) === 0) continue;
      ray.measureStart(terrain, piece);
      if (ray.gap < 0 || !ray.advance(terrain, piece) || ray.fraction >= nearest) continue;
      nearest = ray.fraction;
      out.id = this.terrain.id[piece];
      out.normalX = ray.normalX;
      out.normalY = ray.normalY;
    }

    let first = -1;
    for (let k = 0, count = this.narrow(); k < count; k++) {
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
    out.x = x1 + ray.dx * nearest;
    out.y = y1 + ray.dy * nearest;
    return true;
  }

  /** Lists in `near` the bodies that `ray` may touch, and returns how many. */
  private narrow(): number {
    const { state, bodies } = this;
    const { count } = bodies.arrays;
    if (this.near.length === 0) this.near = new Int32Array(state.capacity);
    const { near } = this;
    if (bodies.changed) this.sinceChange = 0;
    bodies.changed = false;
    if (++this.sinceChange <= SCANS_PER_SORT) {
      for (let index = 0; index < count; index++) near[index] = index;
      return count;
    }

    this.grid ??= Grid.allocate(state.capacity);
    const { grid } = this;
    if (this.sinceChange === SCANS_PER_SORT + 1) sortGrid(grid, state.x, state.y, state.radius, count);
    let found = 0;
    ray.aim(search);
    search.begin(grid, 0, count);
    while (search.next(grid)) {
      for (let i = search.start; i < search.end; i++) near[found++] = grid.from[i];
    }
    return found;
  }
}
