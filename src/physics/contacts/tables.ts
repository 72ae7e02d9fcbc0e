/** The arrays of the contacts, and how to find one in them. */

import { asFloats, asWords, persistent, scratch } from '../core/columns.ts';
import { INELASTIC, SOLIDS, STRIP } from '../core/constants.ts';
import { type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import { laneAt, stripHas } from '../core/strips.ts';
import { MAX_LEVELS } from '../grid/constants.ts';
import type { GridStore } from '../grid/grid.ts';
import type { SubstepStore } from '../substeps/tables.ts';
import * as C from './constants.ts';

/** A level is cut into at most so many blocks for each strip in the world, and two at its ends. */
export const BLOCKS_PER_STRIP = 4;

export function contactTables(capacity: number) {
  const strips = stripsFor(capacity);
  // The last strip has room only for the bodies that it can have.
  const groups = strips * C.SPARE_GROUPS + Math.ceil((capacity * (C.ASSURED + C.ASSURED_SURFACES)) / 4);
  const local = { rows: 1, isLocal: true };
  return {
    /** A row is a group of four. */
    contacts: { rows: groups, columns: { floats: scratch(Float32Array, C.GROUP), words: asWords() } },
    /** At the first group of each run: its groups, and its contacts' colour, or COLOURS if they have none. */
    runs: { rows: groups, columns: { groups: scratch(Uint8Array), colour: scratch(Uint8Array) } },
    contactStrips: {
      rows: strips,
      columns: {
        counts: scratch(Int32Array, C.STRIP_COUNTS),
        /** For each of its two parts. */
        extentLow: scratch(Int32Array, 2 * MAX_LEVELS),
        extentHigh: scratch(Int32Array, 2 * MAX_LEVELS),
      },
    },
    /** See batches.ts. */
    batches: {
      rows: 1,
      columns: {
        count: scratch(Int32Array),
        end: scratch(Int32Array, 2 * strips),
        waiting: scratch(Int32Array, strips),
        front: scratch(Int32Array, MAX_LEVELS),
        /** By level: its bodies go to a block by this shift, and then this offset. */
        shift: scratch(Int32Array, MAX_LEVELS),
        offset: scratch(Int32Array, MAX_LEVELS),
        /** By block: the last task that moves it. */
        lastMover: scratch(Int32Array, MAX_LEVELS * (BLOCKS_PER_STRIP * strips + 2)),
      },
    },
    cache: {
      rows: capacity,
      count: SOLIDS,
      feature: C.CACHE,
      columns: { rows: persistent(Int32Array, 2 * C.ENTRIES), floats: asFloats() },
    },
    /** For each lane, the closing speed of its last bounce. For each that is with a surface, that one's owner. */
    impacts: {
      rows: 1,
      feature: C.IMPACTS,
      columns: {
        speed: scratch(Float32Array, 4 * groups),
        surface: scratch(Int32Array, strips * C.SURFACE_LANES),
      },
    },

    /** The rest is a thread's working space while it has a strip. This one has what else its surfaces bring, by lane. */
    surfaces: {
      rows: C.SURFACE_LANES,
      isLocal: true,
      columns: {
        hasFriction: scratch(Uint8Array),
        friction: scratch(Float32Array),
        rollingResistance: scratch(Float32Array),
        spin: scratch(Float32Array),
      },
    },
    held: {
      ...local,
      columns: {
        /** It also has room for a word for each of a strip's bodies. */
        run: scratch(Float32Array, Math.max(C.MAX_RUN * C.HELD, STRIP + 4)),
        /** For one group, in the midst of a run. */
        single: scratch(Float32Array, C.HELD),
      },
    },
    sags: { ...local, columns: { tally: scratch(Float32Array, C.SAG_TALLY) } },
    colouring: {
      ...local,
      columns: {
        owned: scratch(Uint8Array, STRIP),
        palette: scratch(Int32Array, C.PALETTE),
        count: scratch(Int32Array, C.BINS),
        firstLane: scratch(Int32Array, C.BINS),
        chosen: scratch(Int32Array, Math.min(capacity, STRIP) * C.MAX_OWNED * C.CHOSEN),
      },
    },
    cached: {
      // By lane.
      rows: 4 * Math.min(groups, C.GROUPS_PER_STRIP),
      isLocal: true,
      columns: { entry: scratch(Int32Array) },
    },
  };
}

type ContactPass =
  'beginContacts' | 'cullPairs' | 'colourPairs' | 'emptyCache' | 'warmStart' | 'solve' | 'relax';

export type ContactStore = SubstepStore &
  GridStore &
  StoreOf<
    typeof contactTables,
    Record<ContactPass, StripPass> &
      Record<'packContacts' | 'prepareContacts', (strip: number, hasImpulses: boolean) => void> & {
        storeImpulses(strip: number, areRowsEmpty: boolean): void;
      }
  >;

/** The word of a strip's `n`th contact. Add a field's offset to it. */
export function contactAt(strip: number, n: number): number {
  return strip * C.GROUPS_PER_STRIP * C.GROUP + laneAt(n, C.GROUP);
}

/** A strip's contacts with surfaces take so many lanes, and those between bodies follow. */
export function surfaceLanes({ contactStrips }: ContactStore, strip: number): number {
  return contactStrips.counts[strip * C.STRIP_COUNTS + C.SURFACE_GROUPS] * 4;
}

export function lanesIn({ contactStrips }: ContactStore, strip: number): number {
  return contactStrips.counts[strip * C.STRIP_COUNTS + C.GROUPS] * 4;
}

/** Where the extent of all a strip's constraints begins, at level 0. */
export function extentOf(strip: number): number {
  return (2 * strip + 1) * MAX_LEVELS;
}

/** Whether any of a strip's contacts may start the step with a load. */
export function hasImpulses(store: ContactStore, strip: number): boolean {
  return stripHas(store, strip, INELASTIC);
}
