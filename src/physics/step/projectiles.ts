/**
 * Flies the projectiles. They are never in the grid and make no contacts: each one sweeps its path against the
 * terrain, then against the sorted bodies as those will move, and stops at the first touch.
 */

import { Cast } from '../cast.ts';
import { STRIP } from '../grid/packing.ts';
import { Search } from '../grid/search.ts';
import { FILTER, FLAGS, INDEX, PROJECTILE, RADIUS, SENSOR, SPENT } from './layout.ts';
import { BODIES, filtersMeet, SOLIDS, type StepState } from './state.ts';
import { STEP } from './tuning.ts';

const NOTHING = 0x7fff_ffff;
/** A projectile that leaves what it touches is let go, unless it is in deeper than this many radii. */
const GRAZE = 0.05;
/** Guides pay for themselves with a projectile for this many bodies. */
const BODIES_PER_GUIDED_SHOT = 16;

const search = new Search();
const flight = new Cast();
const relative = new Cast();

export function wantsGuides({ counts }: StepState): boolean {
  return (counts[BODIES] - counts[SOLIDS]) * BODIES_PER_GUIDED_SHOT > counts[SOLIDS];
}

/** Flies the projectiles among one strip-sized run of public indices. */
export function flyProjectiles(state: StepState, run: number): void {
  const { x, y, previousX, previousY, vx, vy, radius, flags, filter } = state;
  const start = run * STRIP;
  const end = Math.min(state.counts[BODIES], start + STRIP);
  search.guided = wantsGuides(state);
  let hits = 0;
  for (let index = start; index < end; index++) {
    if ((flags[index] & PROJECTILE) === 0) continue;
    previousX[index] = x[index];
    previousY[index] = y[index];
    if ((flags[index] & SPENT) !== 0) continue;
    flight.x = x[index];
    flight.y = y[index];
    flight.dx = vx[index] * STEP;
    flight.dy = vy[index] * STEP;
    flight.radius = radius[index];
    const target = firstBody(state, filter[index], firstPiece(state, filter[index]));
    x[index] += flight.dx * flight.fraction;
    y[index] += flight.dy * flight.fraction;
    if (target === NOTHING) continue;
    state.hitProjectile[start + hits] = index;
    state.hitTarget[start + hits++] = target;
  }
  state.hitCount[run] = hits;
}

/** Returns `~piece` or NOTHING, and leaves in `flight.fraction` how far the flight gets. */
function firstPiece(state: StepState, filter: number): number {
  const { terrain } = state;
  let target = NOTHING;
  let nearest = 1;
  for (let piece = flight.nextNear(terrain, 0); piece >= 0; piece = flight.nextNear(terrain, piece + 1)) {
    if (!filtersMeet(filter, terrain.filter[piece])) continue;
    flight.measureStart(terrain, piece);
    if (flight.gap >= -GRAZE * flight.radius && !flight.advance(terrain, piece)) continue;
    if (flight.fraction > nearest) continue;
    target = ~piece;
    nearest = flight.fraction;
  }
  flight.fraction = nearest;
  return target;
}

/** Returns the public index of a body that is hit sooner than `target`, or else `target`. */
function firstBody(state: StepState, filter: number, target: number): number {
  const { grid } = state;
  const { pose, matter, tags } = state.sorted;
  const { circles } = grid;
  const { dx, dy } = flight;
  const middleX = flight.x + dx / 2;
  const middleY = flight.y + dy / 2;
  const reach = flight.radius + Math.sqrt(dx * dx + dy * dy) / 2;
  flight.aim(search);
  search.begin(grid, 0, state.counts[SOLIDS]);
  while (search.next(grid)) {
    for (let at = search.start << 2, end = search.end << 2; at < end; at += 4) {
      const apartX = circles[at] - middleX;
      const apartY = circles[at | 1] - middleY;
      const near = circles[at | 2] + reach;
      if (apartX * apartX + apartY * apartY > near * near) continue;
      relative.x = flight.x - pose[at];
      relative.y = flight.y - pose[at + 1];
      relative.dx = flight.dx - pose[at + 2] * STEP;
      relative.dy = flight.dy - pose[at + 3] * STEP;
      relative.radius = flight.radius + matter[at + RADIUS];
      if (!relative.meetsOrigin() || relative.fraction > flight.fraction) continue;
      if (relative.fraction === flight.fraction && target !== NOTHING) continue;
      if ((tags[at + FLAGS] & SENSOR) !== 0 || !filtersMeet(filter, tags[at + FILTER])) continue;
      if (relative.fraction === 0 && isLeaving()) continue;
      target = tags[at + INDEX];
      flight.fraction = relative.fraction;
      if (flight.fraction === 0) return target;
    }
  }
  return target;
}

function isLeaving(): boolean {
  const { x, y, dx, dy } = relative;
  return x * dx + y * dy > 0 && Math.sqrt(x * x + y * y) > relative.radius - GRAZE * flight.radius;
}
