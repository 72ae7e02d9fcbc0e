/**
 * Flies the projectiles. They are never in the grid and make no contacts: each one sweeps its path against the
 * terrain, then against the sorted bodies as those will move, and stops at the first touch. events/hits.ts
 * then takes on those that pierce.
 */

import type { Passages } from '../events/passages.ts';
import { filtersMeet } from '../filter.ts';
import { CIRCLE_RADIUS, STRIP } from '../grid/packing.ts';
import { MAX_BODIES } from '../limits.ts';
import * as L from '../store/layout.ts';
import { activeCount } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import type { Cast } from '../terrain/cast.ts';
import type { Nearby } from '../terrain/nearby.ts';
import type { Context } from './context.ts';

export const NOTHING = 0x7fff_ffff;
/** A projectile that leaves what it touches is let go, unless it is in deeper than this many radii. */
const GRAZE = 0.05;
/** Guides pay for themselves with a projectile for this many bodies. */
const BODIES_PER_GUIDED_SHOT = 16;

export function hasProjectiles({ world: { counts } }: Store): boolean {
  return counts[L.BODIES] > counts[L.SOLIDS];
}

export function wantsGuides(store: Store): boolean {
  const { counts } = store.world;
  return (counts[L.BODIES] - counts[L.SOLIDS]) * BODIES_PER_GUIDED_SHOT > activeCount(store);
}

export function wantsOccupancy(store: Store): boolean {
  const { counts } = store.world;
  return counts[L.BODIES] - counts[L.SOLIDS] > activeCount(store);
}

/** Flies the projectiles among one run of public indices. */
export function flyProjectiles(context: Context, run: number): void {
  const { store } = context;
  const { x, y, previousX, previousY, flags } = store.bodies;
  const start = run * STRIP;
  const end = Math.min(store.world.counts[L.BODIES], start + STRIP);
  beginFlights(context);
  let hits = 0;
  for (let index = start; index < end; index++) {
    if ((flags[index] & L.PROJECTILE) === 0) continue;
    previousX[index] = x[index];
    previousY[index] = y[index];
    if ((flags[index] & L.SPENT) !== 0) continue;
    const target = fly(context, index, undefined);
    if (target === NOTHING) continue;
    store.flights.projectile[start + hits] = index;
    store.flights.target[start + hits++] = target;
  }
  store.strips.hitCount[run] = hits;
}

/** Readies a thread's search and cast for `fly`. */
export function beginFlights({ store, cast, search, occupancy }: Context): void {
  if (wantsOccupancy(store)) occupancy.open(store.grid);
  else occupancy.close();
  search.guided = wantsGuides(store);
  search.radii = 1;
  search.limit = MAX_BODIES;
  cast.seconds = store.world.settings[L.STEP_SECONDS];
}

/** Flies one projectile from where the step began to the first thing that it isn't passing, and returns that. */
export function fly(context: Context, index: number, passages: Passages | undefined): number {
  const { store, occupancy, near, cast: flight } = context;
  const { x, y, previousX, previousY, vx, vy, radius, filter } = store.bodies;
  flight.x = previousX[index];
  flight.y = previousY[index];
  flight.dx = vx[index] * flight.seconds;
  flight.dy = vy[index] * flight.seconds;
  flight.radius = radius[index];
  const piece = firstPiece(context.nearby, flight, filter[index]);
  near.count = 0;
  let target = piece;
  if (!occupancy.list(flight, near)) target = firstFound(context, index, piece, passages);
  else if (near.count > 0) target = firstListed(context, index, piece, passages);
  x[index] = flight.x + flight.dx * flight.fraction;
  y[index] = flight.y + flight.dy * flight.fraction;
  return target;
}

/** Returns `~piece` or NOTHING, and leaves in `flight.fraction` how far the flight gets. */
function firstPiece(nearby: Nearby, flight: Cast, filter: number): number {
  if (nearby.gather(flight, filter)) {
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

/**
 * Searches the grid, and returns the public index of a body that is hit sooner than `target`, or else `target`.
 * A tie goes to the terrain, and then to the body that sorts first.
 */
function firstFound(context: Context, index: number, target: number, passages: Passages | undefined): number {
  const { store, search, cast: flight } = context;
  const { grid } = store;
  const { circles } = grid;
  const { dx, dy } = flight;
  const middleX = flight.x + dx / 2;
  const middleY = flight.y + dy / 2;
  const reach = flight.radius + Math.sqrt(dx * dx + dy * dy) / 2;
  flight.aim(search);
  search.begin(grid, 0, activeCount(store));
  while (search.next(grid)) {
    for (let at = search.start << 2, end = search.end << 2; at < end; at += 4) {
      const apartX = circles[at] - middleX;
      const apartY = circles[at | 1] - middleY;
      const touch = circles[at | CIRCLE_RADIUS] + reach;
      if (apartX * apartX + apartY * apartY > touch * touch) continue;
      if (!stopsAt(context, index, at, target === NOTHING, passages)) continue;
      target = store.sorted.tags[at + L.BODY_INDEX];
      // Nothing comes sooner, so a flight that starts within a heap tests no more of it.
      if (flight.fraction === 0) return target;
    }
  }
  return target;
}

/** As `firstFound`, among the bodies in `near`, which are in no order. */
function firstListed(
  context: Context,
  index: number,
  target: number,
  passages: Passages | undefined,
): number {
  const { store, near } = context;
  for (let k = 0, winner = -1; k < near.count; k++) {
    const at = near.items[k] << 2;
    if (!stopsAt(context, index, at, target === NOTHING || at < winner, passages)) continue;
    winner = at;
    target = store.sorted.tags[at + L.BODY_INDEX];
  }
  return target;
}

/** Cuts the flight short if it hits the sorted body at a word, and says whether it did. */
function stopsAt(
  { store, cast: flight, relativeCast: relative }: Context,
  index: number,
  at: number,
  winsTies: boolean,
  passages: Passages | undefined,
): boolean {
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
  if (passages?.has(index, tags[at + L.BODY_INDEX])) return false;
  flight.fraction = relative.fraction;
  return true;
}

function isLeaving(flight: Cast, { x, y, dx, dy, radius }: Cast): boolean {
  return x * dx + y * dy > 0 && Math.sqrt(x * x + y * y) > radius - GRAZE * flight.radius;
}
