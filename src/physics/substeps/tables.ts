import { persistent, scratch } from '../core/columns.ts';
import { type Store, type StoreOf, stripsFor } from '../core/store.ts';
import { ADAPTS } from './constants.ts';

export function substepTables(capacity: number) {
  return {
    substepChoice: {
      rows: 1,
      feature: ADAPTS,
      columns: {
        /** That of the last step. See STIFFNESS in core/constants.ts. */
        stiffness: persistent(Float64Array),
        /** The most that the last step asked for, and the seconds since that was about what it had. */
        need: persistent(Float64Array),
        spareSeconds: persistent(Float64Array),
        /** From 0 to 1: how much of the stiffness is new. */
        shock: persistent(Float64Array),
        /** See TURNS. */
        turn: persistent(Int32Array),
      },
    },
    /** A step leaves all at 0. */
    substepRequests: { rows: stripsFor(capacity), columns: { count: scratch(Float32Array) } },
  };
}

export type SubstepStore = Store & StoreOf<typeof substepTables>;

/** Asks that the next step have at least this stiffness. Call it from the task that has the strip, or from a serial stage. */
export function askForSubsteps({ substepRequests }: SubstepStore, strip: number, count: number): void {
  if (count > substepRequests.count[strip]) substepRequests.count[strip] = count;
}
