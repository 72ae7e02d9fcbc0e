import { ENTRIES } from '../contacts/constants.ts';
import { persistent, scratch } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import { type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import type { FrictionStore } from '../friction/tables.ts';
import type { LinkStore } from '../links/tables.ts';

/** The bit of `world.features`. */
export const SLEEP = 2;

/** A `rest` record: where the body was last restless, how far its rim has turned since, and the steps since. */
export const REST_X = 0;
export const REST_Y = 1;
export const ROLLED = 2;
export const CALM_STEPS = 3;

/** A mark: the body is to fall asleep or wake. */
export const CHANGING = 1;

export function sleepTables(capacity: number) {
  return {
    sleep: { rows: capacity, count: BODIES, feature: SLEEP, columns: { rest: persistent(Float32Array, 4) } },
    /** See kernel/sleep/frozen.ts. */
    frozen: {
      rows: capacity,
      feature: SLEEP,
      columns: { rows: scratch(Int32Array, 2 * ENTRIES), friction: scratch(Float32Array, 2 * ENTRIES) },
    },
    sleepChanges: {
      rows: 1,
      feature: SLEEP,
      columns: {
        /** By sorted index. A step leaves all at 0. */
        marks: scratch(Uint8Array, capacity),
        count: scratch(Int32Array, stripsFor(capacity)),
      },
    },
  };
}

export type SleepStore = FrictionStore &
  LinkStore &
  StoreOf<typeof sleepTables, Record<'setRowsAside' | 'keepFrozen', StripPass>>;
