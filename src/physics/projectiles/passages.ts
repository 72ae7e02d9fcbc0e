/**
 * Remembers each body that a projectile has hit, for as long as it is passing through that body, so that it isn't
 * hit twice. The list is state, and is in snapshots.
 */

import { persistent, scratch } from '../core/columns.ts';
import { findBody } from '../core/ids.ts';
import { append, createList } from '../core/lists.ts';
import type { Cast } from '../geometry/cast.ts';
import type { ProjectileStore } from './tables.ts';

/** An overlap of less than this many of the projectile's radii is only a touch. */
const TOUCH = 0.005;

const COLUMNS = {
  projectile: persistent(Float64Array),
  target: persistent(Float64Array),
  /** Where the last step left the projectile. If it isn't there now it has jumped, which ends its passages. */
  x: persistent(Float32Array),
  y: persistent(Float32Array),
  /** The same projectile's next passage, as `flights.passage` gives its first: one more than a place, or 0. */
  next: scratch(Int32Array),
};

/** The bodies that aren't circles. Each call takes a projectile's public index. */
export interface OtherTargets {
  readonly count: number;
  /** The id of one that a flight hits before its `fraction`, which is then lowered, or 0. */
  firstHit(index: number, flight: Cast, passages: Passages): number;
  isPassing(index: number, id: number): boolean;
}

export class Passages {
  private readonly others: OtherTargets;
  readonly list = createList(COLUMNS);
  private readonly store: ProjectileStore;

  constructor(store: ProjectileStore, others: OtherTargets) {
    this.others = others;
    this.store = store;
  }

  /** Drops the passages that are over. Call once the projectiles have flown, and before the other bodies move. */
  open(): void {
    const { list, store } = this;
    const { previousX, previousY } = this.store.bodies;
    const { count } = list;
    list.count = 0;
    for (let k = 0; k < count; k++) {
      const projectile = findBody(store, list.projectile[k]);
      const target = findBody(store, list.target[k]);
      if (projectile < 0 || list.x[k] !== previousX[projectile] || list.y[k] !== previousY[projectile])
        continue;
      if (target < 0 ? this.others.isPassing(projectile, list.target[k]) : this.isPassing(projectile, target))
        this.add(projectile, list.target[k]);
    }
  }

  /** This and `has` take a projectile's public index and a target's id, and work from `open` to `close`. */
  add(projectile: number, target: number): void {
    const { list } = this;
    const { bodies, flights } = this.store;
    const entry = append(list);
    list.projectile[entry] = bodies.id[projectile];
    list.target[entry] = target;
    list.next[entry] = flights.passage[projectile];
    flights.passage[projectile] = entry + 1;
  }

  has(projectile: number, target: number): boolean {
    const { list } = this;
    const { flights } = this.store;
    let next = flights.passage[projectile];
    while (next > 0 && list.target[next - 1] !== target) next = list.next[next - 1];
    return next > 0;
  }

  close(): void {
    const { list, store } = this;
    const { bodies, flights } = this.store;
    for (let k = 0; k < list.count; k++) {
      const projectile = findBody(store, list.projectile[k]);
      list.x[k] = bodies.x[projectile];
      list.y[k] = bodies.y[projectile];
      flights.passage[projectile] = 0;
    }
  }

  /** A hit is found on the body's foreseen course, which it may leave by a radius. So two that still close may be apart. */
  private isPassing(projectile: number, target: number): boolean {
    const { x, y, previousX, previousY, vx, vy, radius } = this.store.bodies;
    const dx = x[target] - previousX[projectile];
    const dy = y[target] - previousY[projectile];
    const gap = Math.sqrt(dx * dx + dy * dy) - radius[projectile] - radius[target];
    const closing = dx * (vx[projectile] - vx[target]) + dy * (vy[projectile] - vy[target]);
    return gap < (closing >= 0 ? radius[target] : -TOUCH * radius[projectile]);
  }
}
