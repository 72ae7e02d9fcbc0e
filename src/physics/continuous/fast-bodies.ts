/**
 * Contacts are chosen from the velocities at the start of a step. A fast body, here, is one that has been knocked far
 * off that course, and so may have met things that it has no contact with. Its real move is swept afterwards.
 */

import { scratch } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import { meetsNothing } from '../core/filter.ts';
import { type StoreOf, stripsFor } from '../core/store.ts';
import { Cast } from '../geometry/cast.ts';
import { MAX_SWEEP } from '../grid/constants.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import { isTracked } from '../terrain/tracking.ts';
import { confine, markSunken, type Sweeper } from './confine.ts';
import { FAST, MAX_DEVIATION, MAX_FAST_DEVIATION } from './constants.ts';
import { EnergyKeeper } from './energy.ts';

/** A bit of a mark: the body waits to be swept against the others. */
export const QUEUED = 1;

export function continuousTables(capacity: number) {
  return {
    fastBodies: {
      rows: 1,
      columns: {
        /** By sorted index. A step leaves all at 0. */
        marks: scratch(Uint8Array, capacity),
        count: scratch(Int32Array, stripsFor(capacity)),
      },
    },
  };
}

export type ContinuousStore = TerrainStore &
  StoreOf<typeof continuousTables, { listFastBodies(strip: number, fastTravel: number): number }>;

/** One for each thread. */
export class FastBodyFinder implements Sweeper {
  readonly store: ContinuousStore;
  readonly nearby: Nearby;
  readonly cast = new Cast();
  private readonly energy: EnergyKeeper;
  /** The radii in a step past which a body is allowed less deviation. */
  private fastTravel = Number.NaN;

  constructor(store: ContinuousStore) {
    this.store = store;
    this.nearby = new Nearby(store);
    this.energy = new EnergyKeeper(store);
  }

  /** Keeps a strip's bodies out of the terrain, and marks the fast ones. */
  find(strip: number): void {
    const { store } = this;
    const { material, tags } = store.sorted;
    const { marks, count } = store.fastBodies;
    const fastTravel = Math.min(FAST * store.world.settings[L.SUBSTEPS], MAX_SWEEP);
    this.fastTravel = fastTravel;
    markSunken(store, strip);
    count[strip] = 0;
    for (let k = 0, listed = store.kernel.listFastBodies(strip, fastTravel); k < listed; k++) {
      const body = store.local.list[k];
      const at = body << 2;
      store.terrainMarks.isUnguarded[body] = 0;
      if (material[at + L.INV_MASS] === 0 || meetsNothing(tags[at + L.FILTER])) continue;
      if (!isTracked(store, body)) {
        this.energy.note(at);
        confine(this, body);
        this.energy.settle(at);
      }
      if ((tags[at + L.FLAGS] & L.SENSOR) !== 0 || !this.isOffCourse(at)) continue;
      marks[body] = QUEUED;
      count[strip]++;
    }
  }

  private isOffCourse(at: number): boolean {
    const { motion, material, solver } = this.store.sorted;
    const seconds = this.store.world.settings[L.STEP_SECONDS];
    const perRadius = 1 / material[at + L.RADIUS];
    const dx = solver[at + L.DELTA_X] * perRadius;
    const dy = solver[at + L.DELTA_Y] * perRadius;
    const offX = dx - motion[at + L.VX] * seconds * perRadius;
    const offY = dy - motion[at + L.VY] * seconds * perRadius;
    const allowed =
      dx * dx + dy * dy > this.fastTravel * this.fastTravel ? MAX_FAST_DEVIATION : MAX_DEVIATION;
    return offX * offX + offY * offY > allowed * allowed;
  }
}
