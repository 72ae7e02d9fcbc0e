import { scratch } from '../core/columns.ts';
import { type StoreOf, stripsFor } from '../core/store.ts';
import type { TerrainStore } from '../terrain/tables.ts';

/** The bit of `world.features`. */
export const FLIGHT = 4;
/** The bits of a projectile's flags from here up count the bodies that it may yet pierce. */
export const PIERCE_SHIFT = 16;

export function projectileTables(capacity: number) {
  return {
    flights: {
      rows: 1,
      feature: FLIGHT,
      columns: {
        /** The hits of each strip of the public arrays, packed at its start. A target is a public index, or `~piece`. */
        hitCount: scratch(Int32Array, stripsFor(capacity)),
        projectile: scratch(Int32Array, capacity),
        target: scratch(Int32Array, capacity),
        /** By public index. See passages.ts. A step leaves all at 0. */
        passage: scratch(Int32Array, capacity),
      },
    },
  };
}

export type ProjectileStore = TerrainStore & StoreOf<typeof projectileTables>;
