/**
 * The core's arrays. Each feature declares its own in the same way, and ../tables.ts puts them all in one store.
 * Allocation, growth, removal, the hash, snapshots and the kernel's addresses follow from the declarations.
 */

import { type Column, hashed, persistent, scratch, type Tables, type TableViews } from './columns.ts';
import * as L from './constants.ts';
import { MAX_FULL_CAPACITY, MAX_THREADS } from './limits.ts';

/** Rows of a column that handles point into: the bodies, and then the dummies. */
export function sortedRows(capacity: number): number {
  return capacity + (stripsFor(capacity) + 1) * L.DUMMY_SPACING;
}

/** Records of four floats that the solver also reads for a surface, and so needs more rows for those that move. */
export function recordsWithSurfaces(capacity: number): Column<Float32Array> {
  const spare = { rows: stripsFor(capacity) * L.SURFACES_PER_STRIP, feature: L.MOVING_SURFACES };
  return { ...scratch(Float32Array, 4), spare };
}

export function stripsFor(count: number): number {
  return (count + L.STRIP - 1) >> L.STRIP_BITS;
}

/** For the features that would take the largest worlds past 2 GiB: the capacity, or 0. */
export function fullCapacity(capacity: number): number {
  return capacity <= MAX_FULL_CAPACITY ? capacity : 0;
}

export function ceilPowerOfTwo(count: number): number {
  return 2 ** (32 - Math.clz32(count - 1));
}

/** The return type of each such function is inferred, as it is what gives each column its own type. */
export function coreTables(capacity: number) {
  const parts = 2 * stripsFor(capacity);
  return {
    /** The solids during a step, in the grid's order. `motion` stays as the step began, and `solver` changes. */
    sorted: {
      rows: sortedRows(capacity),
      columns: {
        /** It must be the first column of all: see SOLVER. */
        solver: recordsWithSurfaces(capacity),
        motion: scratch(Float32Array, 4),
        material: scratch(Float32Array, 4),
        tags: scratch(Int32Array, 4),
      },
    },

    world: {
      rows: 1,
      columns: {
        counts: scratch(Int32Array, L.COUNTS),
        settings: scratch(Float64Array, L.SETTINGS),
        /** Of all the strips in this step. */
        flagsSeen: scratch(Int32Array),
        features: persistent(Int32Array),
        /** So many of the last solids are left out of the step. */
        inactive: persistent(Int32Array),
        /** See ids.ts. */
        lastId: persistent(Float64Array),
        idSlots: persistent(Int32Array),
      },
    },

    /** The public arrays, in a stable order. A feature's tables that share this count move with them. */
    bodies: {
      rows: capacity,
      count: L.BODIES,
      columns: {
        id: persistent(Float64Array),
        x: hashed(Float32Array),
        y: hashed(Float32Array),
        previousX: persistent(Float32Array),
        previousY: persistent(Float32Array),
        vx: hashed(Float32Array),
        vy: hashed(Float32Array),
        radius: hashed(Float32Array),
        look: persistent(Uint32Array),
        data: persistent(Float64Array),
        flags: hashed(Int32Array),
        filter: hashed(Int32Array),
        /** The body's row in `solids`, or -1 for a projectile. */
        solid: persistent(Int32Array),
      },
    },

    /** Every body but the projectiles, between steps, in the order that the last step left them. */
    solids: {
      rows: capacity,
      count: L.SOLIDS,
      columns: {
        motion: persistent(Float32Array, 4),
        material: hashed(Float32Array, 4),
        tags: persistent(Int32Array, 4),
      },
    },

    ids: { rows: ceilPowerOfTwo(2 * capacity), columns: { slots: scratch(Int32Array) } },
    strips: { rows: stripsFor(capacity), columns: { record: scratch(Int32Array, L.STRIP_RECORD) } },

    /** See threads/flow.ts. Each word that threads write has a cache line to itself. */
    flow: {
      rows: 1,
      columns: {
        sizes: scratch(Int32Array, L.FLOW_SIZES),
        /** By task: its part, and where its waits begin. */
        part: scratch(Int32Array, parts),
        firstWait: scratch(Int32Array, parts + 1),
        waits: scratch(Int32Array, parts * L.WAITS_PER_TASK),
        progress: scratch(Int32Array, parts * L.LINE),
        /** The tasks of one queue after another. */
        queued: scratch(Int32Array, parts),
        firstQueued: scratch(Int32Array, MAX_THREADS + 1),
        claimed: scratch(Int32Array, MAX_THREADS * L.LINE),
        stages: scratch(Int32Array, L.MAX_PASSES),
      },
    },

    /** Working space for any pass: two vectors, a list of a strip's bodies, and some records. */
    local: {
      rows: 1,
      isLocal: true,
      columns: {
        temporary: scratch(Int32Array, 8),
        list: scratch(Int32Array, L.STRIP + 4),
        records: scratch(Float32Array, 4 * L.FETCHED),
      },
    },
  };
}

export type StripPass = (strip: number) => void;

/** The arrays of some tables, and the kernel's passes over them. kernel/ explains each pass. */
export type StoreOf<Declare extends (capacity: number) => Tables, Passes = unknown> = TableViews<
  ReturnType<Declare>
> & { readonly kernel: Passes };

type CorePass =
  'reorder' | 'integrateVelocities' | 'integratePositions' | 'commit' | 'publish' | 'publishStrip';

/** One thread's view of a world. The object lasts, but growth replaces all that it holds, so keep none of that. */
export type Store = StoreOf<
  typeof coreTables,
  Record<CorePass, StripPass> & { copySorted(strip: number, order: number): void }
> & { readonly tables: Tables; readonly capacity: number; readonly threads: number };

/** Whether a world has used a feature. Its tables are neither read nor written until then. */
export function uses({ world }: Store, feature: number): boolean {
  return (world.features[0] & feature) !== 0;
}

/** `Object.assign` would do, but V8 turns an object as large as a store into a slow dictionary when that adds to it. */
export function addToStore(store: Store, parts: object): void {
  Object.defineProperties(store, Object.getOwnPropertyDescriptors(parts));
}
