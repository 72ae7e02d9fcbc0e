/** Overlap, nearest and cast queries, on the bodies and the terrain as they are now. */

import { BODIES, PROJECTILE, SENSOR } from '../core/constants.ts';
import { queryFilter } from '../core/filter.ts';
import type { Store } from '../core/store.ts';
import { Cast } from '../geometry/cast.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import type { RayHit } from '../types.ts';
import type { BodyIndex } from './body-index.ts';
import { IndexOrder } from './index-order.ts';

/** A ray that starts less than this share of a body's coordinates and radius inside it starts on its surface. */
const SURFACE = 1e-7;

/** The same queries on bodies that aren't circles. Each takes the query as a cast, and goes on from what has been found. */
export interface OtherQueries {
  readonly count: number;
  /** The path runs from corner to corner of a box. Returns how many `out` then has. */
  addOverlapping(box: Cast, mask: number, out: number[], listed: number): number;
  /** The id of the nearest within the cast's radius, or 0 if there is none as near as its `gap`. */
  nearest(circle: Cast, mask: number): number;
  /** For a hit before `path.fraction`, it lowers that, and writes the id and the normal. */
  ray(path: Cast, mask: number, out: RayHit): void;
}

export class Queries {
  private readonly others: OtherQueries;
  private readonly store: Store;
  private readonly index: BodyIndex;
  private readonly nearby: Nearby;
  private readonly path = new Cast();
  private readonly relative = new Cast();
  private readonly order = new IndexOrder();

  constructor(store: TerrainStore, index: BodyIndex, others: OtherQueries) {
    this.others = others;
    this.store = store;
    this.index = index;
    this.nearby = new Nearby(store);
  }

  /**
   * Lists those within `reach` of a box, which may be a point. With no reach, one that only touches it doesn't count.
   * The ids come in the order of the public arrays, however they were found.
   */
  overlapping(
    left: number,
    top: number,
    width: number,
    height: number,
    reach: number,
    out: number[],
    mask: number,
  ): number {
    const { id, x, y, radius, filter } = this.store.bodies;
    const { region, found } = this.index;
    this.aim(left, top, left + width, top + height, reach);
    region.isPath = false;
    this.index.find();
    this.order.sort(found, this.store.world.counts[BODIES]);
    const { items, count } = found;
    const middleX = left + width / 2;
    const middleY = top + height / 2;
    let listed = 0;
    for (let k = 0; k < count; k++) {
      const index = items[k];
      const pastX = Math.abs(x[index] - middleX) - width / 2;
      const pastY = Math.abs(y[index] - middleY) - height / 2;
      // A number plus its size is twice itself or 0, without a branch.
      const dx = pastX + Math.abs(pastX);
      const dy = pastY + Math.abs(pastY);
      const touch = 2 * (radius[index] + reach);
      if (dx * dx + dy * dy < touch * touch && (filter[index] & mask) !== 0) out[listed++] = id[index];
    }
    if (this.others.count > 0) listed = this.others.addOverlapping(this.path, mask, out, listed);
    out.length = listed;
    return listed;
  }

  nearest(pointX: number, pointY: number, range: number, mask: number): number {
    const { path, others } = this;
    this.aim(pointX, pointY, pointX, pointY, range);
    const first = this.nearestCircle(mask);
    if (first >= 0) path.radius = Math.max(path.gap, 0);
    const other = others.count > 0 ? others.nearest(path, mask) : 0;
    return other !== 0 || first < 0 ? other : this.store.bodies.id[first];
  }

  /** Whether a circle overlaps a wall or a piece that a filter meets. */
  overlapsTerrain(x: number, y: number, radius: number, filter: number): boolean {
    this.aim(x, y, x, y, radius);
    return this.nearby.gatherAll(this.path, filter) && this.nearby.overlapped(this.path) >= 0;
  }

  /** A ray is a circle of no radius. */
  cast(x1: number, y1: number, x2: number, y2: number, size: number, mask: number, out: RayHit): boolean {
    const { path, relative, nearby } = this;
    const { id, x, y, radius, filter, flags } = this.store.bodies;
    this.aim(x1, y1, x2, y2, size);
    let nearest = Infinity;
    nearby.gather(path, queryFilter(mask));
    const part = nearby.firstHit(path, true);
    if (part >= 0) {
      nearest = path.fraction;
      out.id = nearby.terrain.pieces.id[nearby.pieceOf(part)];
      out.normalX = path.normalX + 0;
      out.normalY = path.normalY + 0;
      this.index.region.x2 = x1 + path.dx * nearest;
      this.index.region.y2 = y1 + path.dy * nearest;
    }

    let first = -1;
    relative.dx = path.dx;
    relative.dy = path.dy;
    for (let k = 0, count = this.index.find(); k < count; k++) {
      const index = this.index.found.items[k];
      relative.x = x1 - x[index];
      relative.y = y1 - y[index];
      relative.radius = radius[index] + size;
      if (!relative.meetsOrigin() || relative.fraction > nearest) continue;
      if (relative.fraction === 0 && !entersAtSurface(relative, path)) continue;
      if ((filter[index] & mask) === 0 || (flags[index] & (PROJECTILE | SENSOR)) !== 0) continue;
      if (relative.fraction === nearest && index > first) continue;
      first = index;
      nearest = relative.fraction;
      out.id = id[index];
      const { x: fromX, y: fromY } = relative;
      const distance = nearest > 0 ? relative.radius : Math.sqrt(fromX * fromX + fromY * fromY);
      out.normalX = (fromX + relative.dx * nearest) / distance;
      out.normalY = (fromY + relative.dy * nearest) / distance;
    }
    path.fraction = nearest;
    if (this.others.count > 0) this.others.ray(path, mask, out);
    nearest = path.fraction;
    if (nearest > 1) return false;
    out.fraction = nearest;
    out.x = x1 + path.dx * nearest;
    out.y = y1 + path.dy * nearest;
    return true;
  }

  /** It looks ever further, until it finds one. Once it is looking at most of the bodies, it goes the whole way. */
  private nearestCircle(mask: number): number {
    const { region } = this.index;
    const range = this.path.radius;
    region.margin = Math.min(this.index.spacing || range, range);
    for (;;) {
      const count = this.index.find();
      const first = this.nearestFound(count, mask);
      if (first >= 0 || region.margin === range) return first;
      region.margin =
        2 * count > this.store.world.counts[BODIES] ? range : Math.min(2 * region.margin, range);
    }
  }

  /** Leaves its distance in `path.gap`. Of bodies that are equally near, the first in the public arrays wins, however they were found. */
  private nearestFound(count: number, mask: number): number {
    const { x, y, radius, filter } = this.store.bodies;
    const { x1: pointX, y1: pointY, margin: range } = this.index.region;
    const near = this.index.found.items;
    let first = -1;
    let nearest = range;
    for (let k = 0; k < count; k++) {
      const index = near[k];
      if ((filter[index] & mask) === 0) continue;
      const dx = x[index] - pointX;
      const dy = y[index] - pointY;
      const gap = Math.sqrt(dx * dx + dy * dy) - radius[index];
      if (gap > nearest || (gap === nearest && first >= 0 && index > first)) continue;
      first = index;
      nearest = gap;
    }
    this.path.gap = nearest;
    return first;
  }

  private aim(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    const { path } = this;
    path.x = x1;
    path.y = y1;
    path.dx = x2 - x1;
    path.dy = y2 - y1;
    path.radius = radius;
    path.seconds = 0;
    path.aim(this.index.region);
  }
}

/** Whether a cast that starts in touch with a body heads into it, with its centre outside. */
function entersAtSurface({ x, y, dx, dy, radius }: Cast, ray: Cast): boolean {
  const depth = radius - ray.radius - Math.sqrt(x * x + y * y);
  return x * dx + y * dy < 0 && depth <= SURFACE * (Math.abs(ray.x) + Math.abs(ray.y) + radius);
}
