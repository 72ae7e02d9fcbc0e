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
        /** The strongest acceleration that a force field or steering has given for the coming step. */
        field: persistent(Float32Array),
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

/** A crowd that such an acceleration presses together bears a load, as it does under gravity. */
export function noteField({ substepChoice: { field } }: SubstepStore, acceleration: number): void {
  field[0] = Math.max(field[0], Math.abs(acceleration));
}

/** The most that has been asked for so far in this step. */
export function highestRequest({ substepRequests: { count } }: SubstepStore): number {
  let highest = 0;
  for (let strip = 0; strip < count.length; strip++) highest = Math.max(highest, count[strip]);
  return highest;
}
