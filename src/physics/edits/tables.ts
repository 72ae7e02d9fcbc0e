import { persistent } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import type { StoreOf } from '../core/store.ts';

/** The bit of `world.features`. */
export const RETYPING = 512;

/** What a circle that isn't dynamic would have if it were. An inverse density of 0 stands for all the defaults. */
export const INV_DENSITY = 0;
export const GRAVITY_SCALE = 1;
export const RESTITUTION = 2;
export const TRAITS = 3;

export function retypingTables(capacity: number) {
  return {
    dormant: {
      rows: capacity,
      count: BODIES,
      feature: RETYPING,
      columns: { traits: persistent(Float32Array, TRAITS) },
    },
  };
}

export type RetypingStore = StoreOf<typeof retypingTables>;
