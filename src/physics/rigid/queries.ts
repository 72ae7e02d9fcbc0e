/** Overlap, nearest and cast queries on the rigid bodies, as they are now. Each goes on from the answer for all else. */

import { SENSOR } from '../core/constants.ts';
import type { Cast } from '../geometry/cast.ts';
import { finishHull, HULL, Probe } from '../geometry/hull.ts';
import { Manifold } from '../geometry/manifold.ts';
import { POINTS } from '../geometry/parts.ts';
import type { OtherQueries } from '../queries/queries.ts';
import type { RayHit } from '../types.ts';
import type { RigidBodies } from './bodies.ts';

/** A ray that starts less than this share of its coordinates inside a body starts on its surface. */
const SURFACE = 1e-7;

export class RigidQueries implements OtherQueries {
  private readonly bodies: RigidBodies;
  private readonly probe = new Probe();
  private readonly manifold = new Manifold();
  private readonly box = new Float64Array(HULL);
  /** From the probe to the surface of the body that was last measured. */
  private distance = Number.NaN;

  constructor(bodies: RigidBodies) {
    this.bodies = bodies;
  }

  get count(): number {
    return this.bodies.count;
  }

  addOverlapping(path: Cast, mask: number, out: number[], listed: number): number {
    const { index, list } = this.bodies;
    let count = listed;
    const isPoint = path.dx === 0 && path.dy === 0;
    this.aim(path);
    index.region.isPath = false;
    if (!isPoint) this.outline(path);
    index.find();
    index.found.sortDistinct();
    for (let k = 0; k < index.found.count; k++) {
      const row = index.found.items[k];
      if ((list.filter[row] & mask) === 0) continue;
      if (isPoint) this.measure(row);
      if (isPoint ? this.distance < path.radius : this.overlapsBox(row)) out[count++] = list.id[row];
    }
    return count;
  }

  /** It looks ever further, as `Queries.nearest` does. */
  nearest(path: Cast, mask: number): number {
    const { index, list } = this.bodies;
    const { region } = index;
    this.aim(path);
    region.margin = Math.min(index.spacing || path.radius, path.radius);
    for (;;) {
      let first = -1;
      let nearest = region.margin;
      const count = index.find();
      for (let k = 0; k < count; k++) {
        const row = index.found.items[k];
        if ((list.filter[row] & mask) === 0) continue;
        this.measure(row);
        if (this.distance > nearest || (this.distance === nearest && first >= 0 && row > first)) continue;
        first = row;
        nearest = this.distance;
      }
      if (first >= 0) return nearest <= path.gap ? list.id[first] : 0;
      if (region.margin === path.radius) return 0;
      region.margin = 2 * count > list.count ? path.radius : Math.min(2 * region.margin, path.radius);
    }
  }

  ray(path: Cast, mask: number, out: RayHit): void {
    const { bodies } = this;
    const { index, list } = bodies;
    const { hull } = bodies.parts;
    let nearest = path.fraction;
    this.aim(path);
    index.find();
    index.found.sortDistinct();
    for (let k = 0; k < index.found.count; k++) {
      const row = index.found.items[k];
      if ((list.filter[row] & mask) === 0 || (list.flags[row] & SENSOR) !== 0) continue;
      this.measure(row);
      if (this.distance < -SURFACE * (Math.abs(path.x) + Math.abs(path.y))) continue;
      for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
        path.begin(hull, at, hull);
        if (!path.advance(hull, at) || path.fraction >= nearest) continue;
        nearest = path.fraction;
        out.id = list.id[row];
        out.normalX = path.normalX + 0;
        out.normalY = path.normalY + 0;
      }
    }
    path.fraction = nearest;
  }

  private aim(path: Cast): void {
    path.aim(this.bodies.index.region);
    this.probe.x = path.x;
    this.probe.y = path.y;
  }

  /** Makes a hull of the box that a path runs across. With no width or no height, that is a segment. */
  private outline({ x, y, dx, dy }: Cast): void {
    const { box } = this;
    for (let corner = 0; corner < 4; corner++) {
      const isFlat = dx === 0 || dy === 0;
      box[POINTS + 2 * corner] = (isFlat ? corner > 0 : corner === 1 || corner === 2) ? x + dx : x;
      box[POINTS + 2 * corner + 1] = (isFlat ? corner > 0 : corner > 1) ? y + dy : y;
    }
    finishHull(box, 0);
  }

  private overlapsBox(row: number): boolean {
    const { bodies, manifold } = this;
    manifold.far = 0;
    for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
      manifold.find(bodies.parts.hull, at, this.box, 0, 0);
      if (manifold.gap < 0) return true;
    }
    return false;
  }

  private measure(row: number): void {
    const { bodies, probe } = this;
    const { hull, seams } = bodies.parts;
    this.distance = Infinity;
    for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
      probe.measure(hull, at, seams[at / HULL]);
      this.distance = Math.min(this.distance, probe.distance);
    }
  }
}
