/**
 * Every array of a world, declared once. Allocation, removal, the hash, snapshots and the kernel's addresses all
 * follow from here. layout.ts names the words of the records, and docs/architecture.md draws the whole.
 */

import { gridTable } from '../grid/grid.ts';
import { MAX_LEVELS, STRIP } from '../grid/packing.ts';
import { MAX_TERRAIN } from '../limits.ts';
import { BOARD_WORDS } from '../threads/board.ts';
import { asWords, hashed, persistent, scratch, type TableViews } from './columns.ts';
import * as L from './layout.ts';

/** Room in a strip, in contacts for each body. A tight pile uses half of it. */
const ROOM_PER_BODY = 6;
/** Extra groups in a strip, for the lanes left empty in the last group of each colour. */
const SPARE_GROUPS = 64;

/** The numbers that fix the layout. The kernel is given them too. */
export interface Sizes {
  readonly capacity: number;
  readonly groupsPerStrip: number;
  /** The lanes of a strip that its contacts with the terrain may take. */
  readonly terrainLanes: number;
}

export function sizesFor(capacity: number): Sizes {
  const groupsPerStrip = Math.ceil((Math.min(capacity, STRIP) * ROOM_PER_BODY) / 4) + SPARE_GROUPS;
  return { capacity, groupsPerStrip, terrainLanes: (groupsPerStrip >> 2) * 4 };
}

export function stripsFor(count: number): number {
  return Math.ceil(count / STRIP);
}

/** The return type is inferred, as it is what gives each column its own type. */
export function worldTables({ capacity, groupsPerStrip, terrainLanes }: Sizes) {
  const strips = stripsFor(capacity);
  const withDummies = capacity + (strips + 1) * L.DUMMY_SPACING;
  const mostChosen = Math.min(capacity, STRIP) * L.MAX_OWNED;
  return {
    world: {
      rows: 1,
      columns: {
        board: scratch(Int32Array, BOARD_WORDS),
        counts: scratch(Int32Array, L.COUNTS),
        settings: scratch(Float64Array, L.SETTINGS),
        totals: scratch(Int32Array, L.TOTALS),
        /** In each level, the highest sorted index that the wave being planned moves. */
        front: scratch(Int32Array, MAX_LEVELS),
        /** The first and the last slot in the queue of free ids. */
        freeSlots: persistent(Int32Array, 2),
      },
    },

    /** The public arrays, in a stable order. Projectiles live only here. */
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

    /** Sorts a circle round each solid's path. */
    grid: gridTable(capacity),

    /** The solids during a step, in the grid's order. `motion` stays as the step began, and `solver` changes. */
    sorted: {
      rows: withDummies,
      columns: {
        motion: scratch(Float32Array, 4),
        material: scratch(Float32Array, 4),
        tags: scratch(Int32Array, 4),
        solver: scratch(Float32Array, 4),
        /** 1 for a body whose move must be checked against the terrain. A step leaves all at 0. */
        suspect: scratch(Uint8Array),
      },
    },

    strips: {
      rows: strips,
      columns: {
        record: scratch(Int32Array, L.STRIP_RECORD),
        /** The piece of terrain in each lane of the strip's first groups. */
        piece: scratch(Int16Array, terrainLanes),
        /** See kernel/extents.ts. */
        extentLow: scratch(Int32Array, MAX_LEVELS),
        extentHigh: scratch(Int32Array, MAX_LEVELS),
        /** Strips in the order of their waves, where each wave ends, and the strips that wait for one. */
        schedule: scratch(Int32Array),
        waveEnd: scratch(Int32Array),
        waiting: scratch(Int32Array),
        /** The number of hits in each run of projectiles. */
        hitCount: scratch(Int32Array),
      },
    },

    /** A row is a group of four contacts. */
    contacts: {
      rows: strips * groupsPerStrip,
      columns: { reals: scratch(Float32Array, L.GROUP), words: asWords() },
    },

    /** See kernel/impulse-cache.ts. The rows that aren't in use hold 0. */
    cache: {
      rows: withDummies,
      count: L.CACHE_ROWS,
      columns: {
        partner: persistent(Int32Array, L.MAX_OWNED),
        impulse: persistent(Float32Array, L.MAX_OWNED),
      },
    },

    /** Each run's hits, packed at the run's start. A target is a public index, or `~piece`. */
    flights: {
      rows: capacity,
      columns: { projectile: scratch(Int32Array), target: scratch(Int32Array) },
    },

    /** The terrain, as convex pieces. A piece keeps its row for life. */
    pieces: {
      rows: MAX_TERRAIN,
      count: L.PIECES,
      columns: {
        id: persistent(Float64Array),
        kind: persistent(Uint8Array),
        /** A box's top left and bottom right corners, or a capsule's two centres. */
        x1: persistent(Float64Array),
        y1: persistent(Float64Array),
        x2: persistent(Float64Array),
        y2: persistent(Float64Array),
        radius: persistent(Float64Array),
        /** Left, top, right and bottom. An absent piece has NaN, which is near nothing. */
        bounds: persistent(Float64Array, 4),
        restitution: persistent(Float32Array),
        filter: persistent(Int32Array),
      },
    },

    /** See ids.ts. */
    ids: {
      rows: capacity + MAX_TERRAIN,
      count: L.ID_SLOTS,
      columns: {
        current: persistent(Float64Array),
        owner: persistent(Int32Array),
        nextFree: persistent(Int32Array),
      },
    },

    /** A thread's working space while it has a strip. See kernel/colouring.ts. */
    local: {
      rows: 1,
      isLocal: true,
      columns: {
        /** Two vectors' worth of words that a pass may use as it likes. */
        temporary: scratch(Int32Array, 8),
        owned: scratch(Uint8Array, STRIP),
        palette: scratch(Int32Array, L.PALETTE),
        colourCount: scratch(Int32Array, L.COLOURS + 1),
        colourLane: scratch(Int32Array, L.COLOURS + 1),
        chosenPair: scratch(Int32Array, mostChosen),
        chosenColour: scratch(Uint8Array, mostChosen),
      },
    },
  };
}

export type WorldTables = ReturnType<typeof worldTables>;
export type Store = TableViews<WorldTables> & { readonly sizes: Sizes };
