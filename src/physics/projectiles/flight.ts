/**
 * Flies the projectiles. They are never in the grid and make no contacts: each one sweeps its path against the
 * terrain, then against the sorted bodies as those will move, and stops at the first touch. projectiles.ts
 * then takes on those that pierce.
 */

import * as L from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { Cast } from '../geometry/cast.ts';
import { Search } from '../grid/search.ts';
import { isInTheOpen } from '../terrain/contacts.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { OtherTargets, Passages } from './passages.ts';
import type { ProjectileStore } from './tables.ts';

export const NOTHING = 0x7fff_ffff;
/** A projectile that leaves what it touches is let go, unless it is in deeper than this many radii. */
export const GRAZE = 0.05;

/** One for each thread. */
export class Flights {
  private readonly store: ProjectileStore;
  private readonly nearby: Nearby;
  private readonly search = new Search();
  private readonly flight = new Cast();
  private readonly relative = new Cast();

  constructor(store: ProjectileStore) {
    this.store = store;
    this.nearby = new Nearby(store);
  }

  /** Flies the projectiles among a strip of the public arrays. */
  flyStrip(strip: number): void {
    const { bodies, flights, world } = this.store;
    const { x, y, previousX, previousY, flags } = bodies;
    const start = strip * L.STRIP;
    const end = Math.min(world.counts[L.BODIES], start + L.STRIP);
    let hits = 0;
    for (let index = start; index < end; index++) {
      if ((flags[index] & L.PROJECTILE) === 0) continue;
      previousX[index] = x[index];
      previousY[index] = y[index];
      if ((flags[index] & L.HALTED) !== 0) continue;
      const target = this.fly(index, undefined);
      if (target === NOTHING) continue;
      flights.projectile[start + hits] = index;
      flights.target[start + hits++] = target;
    }
    flights.hitCount[strip] = hits;
  }

  /** Flies one projectile from where the step began to the first thing that it isn't passing, and returns that. */
  fly(index: number, passages: Passages | undefined): number {
    const { flight } = this;
    this.aim(index);
    flight.fraction = 1;
    const piece = isInTheOpen(this.store, flight)
      ? NOTHING
      : firstPiece(this.nearby, flight, this.store.bodies.filter[index]);
    const target = this.firstBody(index, piece, passages);
    this.land(index);
    return target;
  }

  /** Cuts a flight that has been flown short, at a body that isn't a circle. Returns that one's id, or 0. */
  flyAmong(others: OtherTargets, index: number, passages: Passages): number {
    const { flight } = this;
    const { x, y } = this.store.bodies;
    this.aim(index);
    const length2 = flight.dx * flight.dx + flight.dy * flight.dy;
    flight.fraction =
      length2 > 0 ? ((x[index] - flight.x) * flight.dx + (y[index] - flight.y) * flight.dy) / length2 : 1;
    const id = others.firstHit(index, flight, passages);
    if (id !== 0) this.land(index);
    return id;
  }

  private aim(index: number): void {
    const { store, flight } = this;
    const { previousX, previousY, vx, vy, radius } = store.bodies;
    flight.seconds = store.world.settings[L.STEP_SECONDS];
    flight.x = previousX[index];
    flight.y = previousY[index];
    flight.dx = vx[index] * flight.seconds;
    flight.dy = vy[index] * flight.seconds;
    flight.radius = radius[index];
  }

  private land(index: number): void {
    const { store, flight } = this;
    store.bodies.x[index] = flight.x + flight.dx * flight.fraction;
    store.bodies.y[index] = flight.y + flight.dy * flight.fraction;
  }

  /**
   * Returns the public index of a body that is hit sooner than `target`, or else `target`. A tie goes to the terrain,
   * and then to the body that is found first.
   */
  private firstBody(index: number, target: number, passages: Passages | undefined): number {
    const { store, search, flight } = this;
    const { x, y, radius } = store.grid;
    const { dx, dy } = flight;
    const middleX = flight.x + dx / 2;
    const middleY = flight.y + dy / 2;
    const reach = flight.radius + Math.sqrt(dx * dx + dy * dy) / 2;
    flight.aim(search);
    search.begin();
    while (search.next(store)) {
      for (let body = search.start, end = search.end; body < end; body++) {
        const apartX = x[body] - middleX;
        const apartY = y[body] - middleY;
        const touch = radius[body] + reach;
        if (apartX * apartX + apartY * apartY > touch * touch) continue;
        if (!this.stopsAt(index, body << 2, target === NOTHING, passages)) continue;
        target = store.sorted.tags[(body << 2) + L.BODY_INDEX];
        // Nothing comes sooner, so a flight that starts within a heap tests no more of it.
        if (flight.fraction === 0) return target;
      }
    }
    return target;
  }

  /** Cuts the flight short if it hits the sorted body at a word, and says whether it did. */
  private stopsAt(index: number, at: number, winsTies: boolean, passages: Passages | undefined): boolean {
    const { store, flight, relative } = this;
    const { motion, material, tags } = store.sorted;
    relative.x = flight.x - motion[at + L.X];
    relative.y = flight.y - motion[at + L.Y];
    relative.dx = flight.dx - motion[at + L.VX] * flight.seconds;
    relative.dy = flight.dy - motion[at + L.VY] * flight.seconds;
    relative.radius = flight.radius + material[at + L.RADIUS];
    if (!relative.meetsOrigin() || relative.fraction > flight.fraction) return false;
    if (relative.fraction === flight.fraction && !winsTies) return false;
    if ((tags[at + L.FLAGS] & L.SENSOR) !== 0) return false;
    if (!filtersMeet(store.bodies.filter[index], tags[at + L.FILTER])) return false;
    if (relative.fraction === 0 && isLeaving(flight, relative)) return false;
    if (passages?.has(index, store.bodies.id[tags[at + L.BODY_INDEX]])) return false;
    flight.fraction = relative.fraction;
    return true;
  }
}

/** Returns `~piece` or NOTHING, and leaves in `flight.fraction` how far the flight gets. */
function firstPiece(nearby: Nearby, flight: Cast, filter: number): number {
  if (nearby.gather(flight, filter, GRAZE)) {
    const { radius } = flight;
    flight.radius *= 1 - GRAZE;
    const inside = nearby.overlapped(flight);
    flight.radius = radius;
    const part = inside >= 0 ? inside : nearby.firstHit(flight, true);
    if (part >= 0) return ~nearby.pieceOf(part);
  }
  flight.fraction = 1;
  return NOTHING;
}

function isLeaving(flight: Cast, { x, y, dx, dy, radius }: Cast): boolean {
  return x * dx + y * dy > 0 && Math.sqrt(x * x + y * y) > radius - GRAZE * flight.radius;
}
