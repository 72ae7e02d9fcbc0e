/**
 * Lists the projectiles' hits. The threads stop each projectile at its first touch. Those that may pass that body
 * are flown again here, on the calling thread, past all the bodies that they have hit already.
 */

import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import { persistent } from '../core/columns.ts';
import { BODIES, HALTED, PROJECTILE, SENSOR, STRIP } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { append, createList } from '../core/lists.ts';
import { projectileCount } from '../core/strips.ts';
import type { BodyOptions } from '../types.ts';
import { Flights, NOTHING } from './flight.ts';
import { type OtherTargets, Passages } from './passages.ts';
import { FLIGHT, PIERCE_SHIFT, type ProjectileStore } from './tables.ts';

const MAX_PIERCE = 0x7fff;

const HIT_COLUMNS = {
  projectile: persistent(Float64Array),
  target: persistent(Float64Array),
  vx: persistent(Float32Array),
  vy: persistent(Float32Array),
  pierced: persistent(Uint8Array),
};

export class Projectiles implements Feature {
  readonly hits = createList(HIT_COLUMNS);
  readonly passages: Passages;
  private readonly store: ProjectileStore;
  private readonly others: OtherTargets;
  private readonly flights: Flights;

  constructor(store: ProjectileStore, others: OtherTargets) {
    this.others = others;
    this.store = store;
    this.passages = new Passages(store, others);
    this.flights = new Flights(store);
  }

  define({ pierce = 0 }: BodyOptions, body: BodyDef): void {
    if ((body.flags & PROJECTILE) === 0) return;
    if ((body.flags & SENSOR) !== 0) check.refuse('sensor', 'false for a projectile', true);
    check.checkWhole('pierce', pierce, 0, MAX_PIERCE);
    body.flags |= pierce << PIERCE_SHIFT;
    body.features |= FLIGHT;
  }

  report(): void {
    const { store } = this;
    const { flights, world } = store;
    this.hits.count = 0;
    this.passages.open();
    if (projectileCount(store) === 0) return;
    for (let strip = 0; strip * STRIP < world.counts[BODIES]; strip++) {
      let k = strip * STRIP;
      const end = k + flights.hitCount[strip];
      // The threads know only of the circles and the terrain, so where there are others every flight is looked at.
      const last = this.others.count > 0 ? Math.min(k + STRIP, world.counts[BODIES]) : 0;
      for (let index = k; index < last; index++) {
        if ((store.bodies.flags[index] & (PROJECTILE | HALTED)) === PROJECTILE)
          this.follow(index, k < end && flights.projectile[k] === index ? flights.target[k++] : NOTHING);
      }
      for (; k < end; k++) this.follow(flights.projectile[k], flights.target[k]);
    }
    this.passages.close();
  }

  /** Follows a projectile from its first touch until it stops, or its flight ends. */
  private follow(index: number, first: number): void {
    const { store, flights, passages, hits: list } = this;
    const { id, vx, vy, flags } = store.bodies;
    const isPassed = first >= 0 && first !== NOTHING && passages.has(index, id[first]);
    for (
      let target = isPassed ? flights.fly(index, passages) : first;
      ;
      target = flights.fly(index, passages)
    ) {
      const other = this.others.count > 0 ? flights.flyAmong(this.others, index, passages) : 0;
      if (other === 0 && target === NOTHING) return;
      const isBody = other !== 0 || target >= 0;
      const entry = append(list);
      list.projectile[entry] = id[index];
      list.target[entry] = other !== 0 ? other : isBody ? id[target] : store.terrain.pieces.id[~target];
      list.vx[entry] = vx[index];
      list.vy[entry] = vy[index];
      list.pierced[entry] = +(isBody && flags[index] >>> PIERCE_SHIFT > 0);
      if (isBody) passages.add(index, list.target[entry]);
      if (list.pierced[entry] === 0) {
        vx[index] = 0;
        vy[index] = 0;
        flags[index] |= HALTED;
        return;
      }
      flags[index] -= 1 << PIERCE_SHIFT;
    }
  }
}
