/**
 * Every array of a world but the terrain's, declared once. Allocation, removal, the hash, snapshots and the kernel's addresses all
 * follow from here. layout.ts names the words of the records, and docs/architecture.md draws the whole.
 */

import { gridTable } from '../grid/grid.ts';
import { CELLS_PER_CIRCLE, CELLS_PER_LIST, WORD_CELLS } from '../grid/occupancy.ts';
import { MAX_LEVELS, STRIP } from '../grid/packing.ts';
import { LINKS_PER_BODY, MAX_FULL_CAPACITY } from '../limits.ts';
import { BOARD_WORDS } from '../threads/board.ts';
import { asWords, hashed, onlyFor, persistent, scratch, type TableViews } from './columns.ts';
import * as L from './layout.ts';

/** Extra groups in a strip, for the spare planes, and the lanes left empty in the last group of each colour and rank. */
const SPARE_GROUPS = 64;
/** The most groups of links in one task. */
export const LINK_GROUPS_PER_TASK = 512;

/** The numbers that fix the layout. The kernel is given them too. */
export interface Sizes {
  readonly capacity: number;
  readonly groupsPerStrip: number;
  /** The most of those that are with the terrain. */
  readonly surfacesPerStrip: number;
  /** The bodies that there is room to link, or to make liquid: the capacity, or 0. */
  readonly fullCapacity: number;
  /** Those, and the lanes that run past the end: an odd number of cache lines, so that no two runs of neighbours crowd each other out. */
  readonly dropRows: number;
}

/** The groups that a strip of so many bodies may fill. What the terrain leaves is spare. A tight pile uses under half. */
export function groupsFor(bodies: number): number {
  return Math.ceil((bodies * (L.ASSURED + L.ASSURED_PLANES)) / 4) + SPARE_GROUPS;
}

export function sizesFor(capacity: number): Sizes {
  const bodies = Math.min(capacity, STRIP);
  const surfacesPerStrip = Math.ceil((bodies * L.ASSURED_PLANES + L.SPARE_PLANES) / 4) + L.MAX_PLANES;
  const fullCapacity = capacity <= MAX_FULL_CAPACITY ? capacity : 0;
  const dropRows = (Math.ceil((fullCapacity + 4) / 16) | 1) * 16;
  return { capacity, groupsPerStrip: groupsFor(bodies), surfacesPerStrip, fullCapacity, dropRows };
}

export function stripsFor(count: number): number {
  return Math.ceil(count / STRIP);
}

/** The return type is inferred, as it is what gives each column its own type. */
export function worldTables({ capacity, groupsPerStrip, surfacesPerStrip, fullCapacity, dropRows }: Sizes) {
  const strips = stripsFor(capacity);
  const withDummies = capacity + (strips + 1) * L.DUMMY_SPACING;
  const mostChosen = Math.min(capacity, STRIP) * L.MAX_OWNED;
  const links = fullCapacity * LINKS_PER_BODY;
  const linkGroups = Math.ceil(links / 4) + L.COLOURS + 2;
  const linkTasks = Math.ceil(linkGroups / LINK_GROUPS_PER_TASK) + L.COLOURS + 1;
  return {
    /** The solids during a step, in the grid's order. `motion` stays as the step began, and `solver` changes. */
    sorted: {
      rows: withDummies,
      columns: {
        /** It must be the first column of all: see SOLVER. */
        solver: scratch(Float32Array, 4),
        motion: scratch(Float32Array, 4),
        material: scratch(Float32Array, 4),
        tags: scratch(Int32Array, 4),
        /** See step/strays.ts. A step leaves all at 0. */
        marks: scratch(Uint8Array),
        ...onlyFor(L.ROTATION, { rotor: scratch(Float32Array, 4) }),
      },
    },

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
        /** How many ids the terrain and the links have been given. */
        terrainIds: persistent(Float64Array),
        features: persistent(Int32Array, 1, 2),
        /** The last rows of `solids`, which the step leaves out. See sleep/parking.ts. */
        parked: persistent(Int32Array, 1, 2),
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
        ...onlyFor(L.ROTATION, {
          angle: hashed(Float32Array),
          previousAngle: persistent(Float32Array),
          spin: hashed(Float32Array),
          surface: hashed(Float32Array, L.BODY_SURFACE),
        }),
        ...onlyFor(L.SLEEP, {
          rest: persistent(Float32Array, 4),
          /** See sleep/stored-loads.ts. */
          loadPartner: persistent(Int32Array, L.STORED_LOADS),
          loads: persistent(Float32Array, L.STORED_LOADS * L.LOAD),
        }),
        /** See links/ends.ts. */
        ...onlyFor(L.LINKS, {
          firstEnd: persistent(Int32Array),
          linkColours: scratch(Int32Array),
          linkCount: scratch(Int32Array),
        }),
        ...onlyFor(L.LIQUIDS, { viscosity: hashed(Float32Array), memory: persistent(Float32Array, 4) }),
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

    strips: {
      rows: strips,
      columns: {
        record: scratch(Int32Array, L.STRIP_RECORD),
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

    /** A row for each group of contacts, and for each that is with the terrain. See kernel/friction.ts. */
    grips: {
      rows: strips * groupsPerStrip,
      columns: onlyFor(L.ROTATION, { reals: scratch(Float32Array, L.GRIP) }),
    },
    surfaces: {
      rows: strips * surfacesPerStrip,
      columns: onlyFor(L.ROTATION, { reals: scratch(Float32Array, L.SURFACE) }),
    },

    /** See kernel/impulse-cache.ts. The rows that aren't in use hold 0. */
    cache: {
      rows: withDummies,
      count: L.CACHE_ROWS,
      columns: {
        partner: persistent(Int32Array, L.MAX_OWNED),
        impulse: persistent(Float32Array, L.MAX_OWNED),
        ...onlyFor(L.ROTATION, {
          tangent: persistent(Float32Array, L.CACHED_GRIPS),
          rolling: persistent(Float32Array, L.CACHED_GRIPS),
        }),
      },
    },

    /** The public arrays of the links, and all else that lasts of them. */
    links: {
      rows: links,
      count: L.LINK_ROWS,
      columns: onlyFor(L.LINKS, {
        id: persistent(Float64Array),
        /** For each end: its body's public index, and its neighbours in that body's list. See links/ends.ts. */
        body: persistent(Int32Array, 2),
        nextEnd: persistent(Int32Array, 2),
        previousEnd: persistent(Int32Array, 2),
        length: persistent(Float32Array),
        hertz: persistent(Float32Array),
        dampingRatio: persistent(Float32Array),
        isRope: persistent(Int32Array),
        breakForce: persistent(Float32Array),
        look: persistent(Uint32Array),
        impulse: persistent(Float32Array),
        force: persistent(Float32Array),
        strain: persistent(Float32Array),
        ends: persistent(Float32Array, 4),
        previousEnds: persistent(Float32Array, 4),
        colour: scratch(Uint8Array),
      }),
    },

    /** The links that take part in a step. A row is a group of four. See links/plan.ts. */
    linkGroups: {
      rows: linkGroups,
      columns: onlyFor(L.LINKS, { reals: scratch(Float32Array, L.LINK_GROUP), words: asWords() }),
    },
    linkPlan: {
      rows: 1,
      columns: onlyFor(L.LINKS, {
        sizes: scratch(Int32Array, 4),
        /** The task at which each colour ends, the group at which each task starts, and the links that each broke. */
        colourEnd: scratch(Int32Array, L.COLOURS + 1),
        taskStart: scratch(Int32Array, linkTasks + 1),
        broken: scratch(Int32Array, linkTasks),
      }),
    },

    /** The sorted bodies as the liquid sees them. See kernel/liquid.ts. */
    drops: {
      rows: dropRows,
      columns: onlyFor(L.LIQUIDS, {
        start: scratch(Float32Array, 4),
        traits: scratch(Float32Array, 4),
        memory: scratch(Float32Array, 4),
        motion: scratch(Float32Array, 4),
        pressure: scratch(Float32Array, 4),
        /** See step/buoyancy.ts. A step leaves all at 0. */
        wet: scratch(Float32Array, L.WET),
        /** See kernel/neighbours.ts. */
        owned: scratch(Int32Array),
        count: scratch(Int32Array),
        neighbours: scratch(Int32Array, L.MAX_NEIGHBOURS),
        /** Beside each neighbour, how fast its weight falls with distance, over the distance. */
        slopes: scratch(Float32Array, L.MAX_NEIGHBOURS),
      }),
    },

    /** Each run's hits, packed at the run's start. A target is a public index, or `~piece` for a row of the terrain's pieces. */
    flights: {
      rows: capacity,
      columns: onlyFor(L.FLIGHT, {
        projectile: scratch(Int32Array),
        target: scratch(Int32Array),
        /** By public index. See events/passages.ts. A step leaves all at 0. */
        passage: scratch(Int32Array),
      }),
    },

    /** See grid/occupancy.ts. It is drawn only while most bodies are projectiles. */
    occupancy: {
      rows: Math.ceil(capacity / 2) + (WORD_CELLS * WORD_CELLS) / CELLS_PER_CIRCLE,
      columns: onlyFor(L.FLIGHT, {
        cells: scratch(Int32Array, CELLS_PER_CIRCLE / WORD_CELLS),
        first: scratch(Int32Array, CELLS_PER_CIRCLE / CELLS_PER_LIST),
        next: scratch(Int32Array),
      }),
    },

    /** See ids.ts. */
    ids: {
      rows: capacity,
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
        /** See grid/pairs.ts. The last lanes of the pairs may run past the end. */
        leads: scratch(Int32Array, STRIP),
        pairs: scratch(Int32Array, L.WAITING_PAIRS + L.SCAN_LIMIT + 4),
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
