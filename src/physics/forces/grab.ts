/**
 * Drags a body towards a point by its velocity alone. So the step treats it as any other body, and one that is let go
 * flies on. The velocity that the hand adds is its pull. The step finds contacts with that in, and then takes it out
 * and deals it to the substeps, as a force. One blow in each step would make whatever holds the body back ring.
 */

import type { Bodies } from '../core/bodies.ts';
import { persistent } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { findBody } from '../core/ids.ts';
import { append, createList } from '../core/lists.ts';
import type { Store } from '../core/store.ts';
import { Cast } from '../geometry/cast.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';

/** The share of its distance that the body closes in a second. The lag of 50 ms evens out a pointer's uneven events. */
export const RATE = 20;
/** Its top speed in radii a step. Any faster, and it would shoot what it meets across the field. */
export const TOP_TRAVEL = 4;
/** The radii a step that it gains in a step. So when it is blocked it leans, and can't crush. */
export const GAIN = 0.6;
/** The surfaces that one move may slide along. It stops at the next. */
const MAX_SLIDES = 2;

const PULL_COLUMNS = {
  id: persistent(Float64Array),
  x: persistent(Float32Array),
  y: persistent(Float32Array),
};

export class Grab implements Feature {
  /** Those of the coming step, one for each body. */
  readonly pulls = createList(PULL_COLUMNS);
  /** Where each id was last listed. It isn't emptied with the list, as filling it again would allocate. */
  private readonly entries = new Map<number, number>();
  private readonly store: Store;
  private readonly bodies: Bodies;
  private readonly nearby: Nearby;
  private readonly move = new Cast();

  constructor(store: TerrainStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
    this.nearby = new Nearby(store);
  }

  reset(): void {
    const { pulls, entries } = this;
    entries.clear();
    for (let entry = 0; entry < pulls.count; entry++) entries.set(pulls.id[entry], entry);
  }

  /** See `World.dragTo`. */
  dragTo(index: number, toX: number, toY: number): void {
    const { store, bodies, nearby, move, pulls } = this;
    const { x, y, vx, vy, radius, flags, filter, solid } = store.bodies;
    if ((flags[index] & L.DYNAMIC) === 0) return;
    const entry = this.entryFor(index);
    // A second call before a step takes the place of the first.
    const ownX = vx[index] - pulls.x[entry];
    const ownY = vy[index] - pulls.y[entry];
    const { settings } = store.world;
    const seconds = settings[L.STEP_SECONDS];
    const dx = toX - x[index];
    const dy = toY - y[index];
    const distance = Math.sqrt(dx * dx + dy * dy) || 1;
    const closing = Math.max(0, (ownX * dx + ownY * dy) / distance);
    const travel = Math.min(
      distance * Math.min(1, RATE * seconds),
      TOP_TRAVEL * radius[index],
      closing * seconds + GAIN * radius[index],
    );
    move.x = x[index];
    move.y = y[index];
    move.dx = (dx / distance) * travel;
    move.dy = (dy / distance) * travel;
    move.radius = radius[index];
    move.seconds = 0;
    slide(move, nearby, filter[index]);
    const goX = (move.x - x[index]) / seconds;
    const goY = (move.y - y[index]) / seconds;
    // It turns and brakes at once, so that it keeps to the path that was cast. The hand bears its weight.
    const kept = Math.max(0, Math.min(1, (ownX * goX + ownY * goY) / (goX * goX + goY * goY || 1)));
    const fall = store.solids.material[(solid[index] << 2) + L.GRAVITY_SCALE] * seconds;
    vx[index] = goX - settings[L.GRAVITY_X] * fall;
    vy[index] = goY - settings[L.GRAVITY_Y] * fall;
    bodies.steered(index);
    pulls.x[entry] = vx[index] - kept * goX;
    pulls.y[entry] = vy[index] - kept * goY;
  }

  /** Once the contacts are found. */
  withhold(): void {
    this.addPulls(-1);
  }

  /** In each substep. */
  deal(): void {
    this.addPulls(this.store.world.settings[L.SUBSTEPS]);
  }

  /** As a step ends. */
  letGo(): void {
    if (this.entries.size > 2 * this.pulls.count) this.entries.clear();
    this.pulls.count = 0;
  }

  private addPulls(divisor: number): void {
    const { store, pulls } = this;
    const { solver } = store.sorted;
    for (let entry = 0; entry < pulls.count; entry++) {
      const index = findBody(store, pulls.id[entry]);
      if (index < 0) continue;
      const at = store.bodies.solid[index] << 2;
      solver[at + L.SOLVER_VX] += pulls.x[entry] / divisor;
      solver[at + L.SOLVER_VY] += pulls.y[entry] / divisor;
    }
  }

  private entryFor(index: number): number {
    const { pulls, entries } = this;
    const id = this.store.bodies.id[index];
    const last = entries.get(id) ?? pulls.count;
    if (last < pulls.count && pulls.id[last] === id) return last;
    const entry = append(pulls);
    entries.set(id, entry);
    pulls.id[entry] = id;
    pulls.x[entry] = pulls.y[entry] = 0;
    return entry;
  }
}

/** Takes a cast to where its path ends if it slides along the terrain. A body pulled at a wall would rattle on it. */
function slide(cast: Cast, nearby: Nearby, filter: number): void {
  for (let slides = 0; slides <= MAX_SLIDES; slides++) {
    const isBlocked = nearby.gather(cast, filter) && nearby.firstHit(cast, true) >= 0;
    const flown = isBlocked ? cast.fraction : 1;
    cast.x += cast.dx * flown;
    cast.y += cast.dy * flown;
    if (!isBlocked) return;
    const inward = cast.dx * cast.normalX + cast.dy * cast.normalY;
    cast.dx = (cast.dx - inward * cast.normalX) * (1 - flown);
    cast.dy = (cast.dy - inward * cast.normalY) * (1 - flown);
  }
}
