/** Finds the grains that each rigid body may touch in a step. */

import * as L from '../../core/constants.ts';
import { filtersMeet } from '../../core/filter.ts';
import { isAwake } from '../../core/flags.ts';
import { ItemList } from '../../core/item-list.ts';
import { MAX_RIGID_POINTS } from '../../core/limits.ts';
import { HULL, Probe } from '../../geometry/hull.ts';
import type { Inactive } from '../../sleep/inactive.ts';
import { MARGIN } from '../../terrain/constants.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import { Grains } from './grains.ts';
import * as G from './records.ts';

/** A candidate is a grain's row shifted by this, plus the number of a hull in its body. */
export const HULL_BITS = 32 - Math.clz32(MAX_RIGID_POINTS - 1);

export class Candidates {
  /** What `gather` last found, in order. */
  readonly found = new ItemList();
  private readonly store: CouplingStore;
  private readonly grains: Grains;
  private readonly probe = new Probe();

  constructor(store: CouplingStore) {
    this.store = store;
    this.grains = new Grains(store);
  }

  /** Counts a body's active candidates, and lists them in its room if they fit. */
  list(row: number): void {
    const { bodies, work } = this.store.rigid;
    const { spans, candidates } = work;
    const count = (bodies.flags[row] & (L.ASLEEP | L.SENSOR)) === 0 ? this.gather(row) : 0;
    const first = spans[row * G.SPANS + G.FIRST_CANDIDATE];
    spans[row * G.SPANS + G.CANDIDATES] = count;
    if (first + count > spans[row * G.SPANS + G.ROOM_END]) return;
    for (let k = 0; k < count; k++) candidates[first + k] = this.found.items[k];
  }

  /** Searches the active grains, or the inactive ones if it is given them. Returns how many it finds. */
  gather(row: number, inactive?: Inactive): number {
    const { found, grains } = this;
    const { runs } = this.store.rigid.bodies;
    found.count = 0;
    for (let part = 0; part < runs[row * R.RUNS + R.PARTS]; part++) {
      const at = (runs[row * R.RUNS + R.FIRST_PART] + part) * HULL;
      if (inactive) grains.findInactive(at, row, inactive);
      else grains.find(at, row);
      for (let k = 0; k < grains.found.count; k++) {
        const grain = grains.found.items[k];
        if (this.mayTouch(row, at, grain << 2) && this.collide(row, grain << 2))
          found.add((grain << HULL_BITS) | part);
      }
    }
    found.sortDistinct();
    return found.count;
  }

  /** Whether a body and the grain at a word make a contact, unless they are joined. One must be able to move the other. */
  collide(row: number, grain: number): boolean {
    const { flags, filter } = this.store.rigid.bodies;
    const { tags, motion } = this.store.sorted;
    const own = tags[grain + L.FLAGS];
    if (((own | flags[row]) & L.SENSOR) !== 0 || !filtersMeet(filter[row], tags[grain + L.FILTER]))
      return false;
    const moves = motion[grain + L.VX] !== 0 || motion[grain + L.VY] !== 0;
    return (own & L.DYNAMIC) !== 0 || isAwake(flags[row]) || (moves && (flags[row] & L.ASLEEP) !== 0);
  }

  /** A hull is convex, so it lies behind its nearest plane. */
  private mayTouch(row: number, at: number, grain: number): boolean {
    const { probe, store } = this;
    const { motion, material } = store.sorted;
    const { movers, parts } = store.rigid;
    const mover = row * S.MOVER;
    const seconds = store.world.settings[L.STEP_SECONDS];
    probe.x = motion[grain + L.X];
    probe.y = motion[grain + L.Y];
    probe.measure(parts.hull, at);
    const dx = motion[grain + L.VX] * seconds - movers[mover + S.DX];
    const dy = motion[grain + L.VY] * seconds - movers[mover + S.DY];
    const closing = -(dx * probe.normalX + dy * probe.normalY);
    const swung = Math.abs(movers[mover + S.TURN]) * movers[mover + S.SWING];
    return (
      probe.distance <= (1 + MARGIN) * material[grain + L.RADIUS] + (closing + Math.abs(closing)) / 2 + swung
    );
  }
}
