/**
 * Drags a body towards a point by its velocity alone. So the step treats it as any other body, a body that is let go
 * flies on, and there is no state to keep.
 */

import type { Bodies } from '../core/bodies.ts';
import * as L from '../core/constants.ts';
import type { Store } from '../core/store.ts';
import { Cast } from '../geometry/cast.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';

/** The share of its distance that the body closes in a second. The lag of 50 ms evens out a pointer's uneven events. */
const RATE = 20;
/** Its top speed in radii a step, which is well within that at which bodies are sure to meet. */
const TOP_TRAVEL = 4;
/** The radii a step that it gains in a step. So when it is blocked it leans, and can't crush. */
const GAIN = 0.5;
/** The surfaces that one move may slide along. It stops at the next. */
const MAX_SLIDES = 2;

export class Grab {
  private readonly store: Store;
  private readonly bodies: Bodies;
  private readonly nearby: Nearby;
  private readonly move = new Cast();

  constructor(store: TerrainStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
    this.nearby = new Nearby(store);
  }

  /** See `World.dragTo`. */
  dragTo(index: number, toX: number, toY: number): void {
    const { store, bodies, nearby, move } = this;
    const { x, y, vx, vy, radius, flags, filter, solid } = store.bodies;
    if ((flags[index] & L.DYNAMIC) === 0) return;
    const { settings } = store.world;
    const seconds = settings[L.STEP_SECONDS];
    const dx = toX - x[index];
    const dy = toY - y[index];
    const distance = Math.sqrt(dx * dx + dy * dy) || 1;
    const closing = Math.max(0, (vx[index] * dx + vy[index] * dy) / distance);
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
    // The hand bears the weight: this is the mean of the speed that gravity will add over the substeps.
    const scale = store.solids.material[(solid[index] << 2) + L.GRAVITY_SCALE];
    const fall = (scale * (seconds + settings[L.SUBSTEP_SECONDS])) / 2;
    vx[index] = (move.x - x[index]) / seconds - settings[L.GRAVITY_X] * fall;
    vy[index] = (move.y - y[index]) / seconds - settings[L.GRAVITY_Y] * fall;
    bodies.steered(index);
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
