/** The rigid bodies as the targets of projectiles. Each sees a flight from where it began the step, by its foreseen move. */

import { SENSOR } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { Cast } from '../geometry/cast.ts';
import { HULL } from '../geometry/hull.ts';
import { Turn } from '../geometry/trigonometry.ts';
import { GRAZE } from '../projectiles/flight.ts';
import type { OtherTargets, Passages } from '../projectiles/passages.ts';
import * as S from './movers.ts';
import type { Shared } from './shared.ts';

export class RigidTargets implements OtherTargets {
  private readonly shared: Shared;
  private readonly cast = new Cast();
  private readonly turn = new Turn();

  constructor(shared: Shared) {
    this.shared = shared;
  }

  get count(): number {
    return this.shared.bodies.count;
  }

  firstHit(index: number, flight: Cast, passages: Passages): number {
    const { cast, turn } = this;
    const { bodies, pairs, solver, store } = this.shared;
    const { id, flags, filter } = bodies.list;
    const { hull } = bodies.parts;
    const { movers } = solver;
    let target = 0;
    flight.aim(pairs.region);
    pairs.findNear();
    for (let k = 0; k < pairs.found.count; k++) {
      const row = pairs.found.items[k];
      if ((flags[row] & SENSOR) !== 0 || !filtersMeet(store.bodies.filter[index], filter[row])) continue;
      if (passages.has(index, id[row])) continue;
      const mover = row * S.MOVER;
      const x = flight.x + flight.dx - movers[mover + S.X] - movers[mover + S.DX];
      const y = flight.y + flight.dy - movers[mover + S.Y] - movers[mover + S.DY];
      turn.angle = movers[mover + S.TURN];
      turn.resolve();
      cast.x = flight.x;
      cast.y = flight.y;
      cast.dx = movers[mover + S.X] + x * turn.cos + y * turn.sin - flight.x;
      cast.dy = movers[mover + S.Y] + y * turn.cos - x * turn.sin - flight.y;
      cast.radius = flight.radius;
      for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
        cast.begin(hull, at, hull);
        if (!(cast.gap < -GRAZE * cast.radius || cast.advance(hull, at)) || cast.fraction >= flight.fraction)
          continue;
        flight.fraction = cast.fraction;
        target = id[row];
      }
    }
    return target;
  }

  isPassing(index: number, id: number): boolean {
    const { cast } = this;
    const { bodies, store } = this.shared;
    const row = bodies.find(id);
    if (row < 0) return false;
    cast.x = store.bodies.previousX[index];
    cast.y = store.bodies.previousY[index];
    cast.radius = store.bodies.radius[index];
    for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
      cast.measureHere(bodies.parts.hull, at);
      if (cast.gap < -GRAZE * cast.radius) return true;
    }
    return false;
  }
}
