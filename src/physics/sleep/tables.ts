import { ENTRIES } from '../contacts/constants.ts';
import { persistent, scratch } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import { type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import type { FrictionStore } from '../friction/tables.ts';
import type { LinkStore } from '../links/tables.ts';
import { STRESS, WATCH } from './constants.ts';

/** The bit of `world.features`. */
export const SLEEP = 2;

export function sleepTables(capacity: number) {
  return {
    sleep: {
      rows: capacity,
      count: BODIES,
      feature: SLEEP,
      columns: {
        /** A watch for whether the body is calm, and a finer one for whether it is motionless. */
        rest: persistent(Float32Array, WATCH),
        fine: persistent(Float32Array, WATCH),
        reversals: persistent(Int32Array),
        /** What it bore as it fell asleep, for each unit of its mass. */
        stress: persistent(Float32Array, STRESS),
        /** See stiffness.ts. It is 0 for a body that is awake, or needs no more than the least. */
        stiffness: persistent(Float32Array),
      },
    },
    /** The steps that must pass before bodies may next fall asleep. */
    sleepClock: { rows: 1, feature: SLEEP, columns: { wait: persistent(Int32Array) } },
    /** See kernel/sleep/frozen.ts. */
    frozen: { rows: capacity, feature: SLEEP, columns: { rows: scratch(Int32Array, 2 * ENTRIES) } },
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

type SleepPass = 'setFrictionAside' | 'setRowsAside' | 'watchStrip';

export type SleepStore = FrictionStore &
  LinkStore &
  StoreOf<typeof sleepTables, Record<SleepPass, StripPass> & { keepFrozen(strip: number): number }>;
