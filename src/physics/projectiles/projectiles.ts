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
import { Passages } from './passages.ts';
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
  private readonly flights: Flights;

  constructor(store: ProjectileStore) {
    this.store = store;
    this.passages = new Passages(store);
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
      for (let k = strip * STRIP, end = k + flights.hitCount[strip]; k < end; k++)
        this.follow(flights.projectile[k], flights.target[k]);
    }
    this.passages.close();
  }

  /** Follows a projectile from its first touch until it stops, or its flight ends. */
  private follow(index: number, first: number): void {
    const { store, flights, passages, hits: list } = this;
    const { id, vx, vy, flags } = store.bodies;
    let target = first >= 0 && passages.has(index, first) ? flights.fly(index, passages) : first;
    for (; target !== NOTHING; target = flights.fly(index, passages)) {
      const entry = append(list);
      list.projectile[entry] = id[index];
      list.target[entry] = target < 0 ? store.terrain.pieces.id[~target] : id[target];
      list.vx[entry] = vx[index];
      list.vy[entry] = vy[index];
      list.pierced[entry] = +(target >= 0 && flags[index] >>> PIERCE_SHIFT > 0);
      if (target >= 0) passages.add(index, target);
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
