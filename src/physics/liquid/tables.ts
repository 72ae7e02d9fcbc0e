import type { ContactStore } from '../contacts/tables.ts';
import { asFloats, hashed, persistent, scratch } from '../core/columns.ts';
import { BODIES } from '../core/constants.ts';
import { fullCapacity, type StoreOf, type StripPass, stripsFor } from '../core/store.ts';
import { WAITING_PAIRS } from '../grid/constants.ts';
import { PAIRS_PER_CALL } from '../grid/grid.ts';
import type { LinkStore } from '../links/tables.ts';
import { LIQUIDS, MAX_NEIGHBOURS, MAX_PULLS, TERMS, TRAITS } from './constants.ts';

export function liquidTables(capacity: number) {
  const rows = fullCapacity(capacity);
  return {
    liquid: {
      rows,
      count: BODIES,
      feature: LIQUIDS,
      columns: {
        viscosity: hashed(Float32Array),
        memory: persistent(Float32Array, 4),
        traction: persistent(Float32Array),
      },
    },
    /** The sorted bodies as the liquid sees them. */
    particles: {
      // An odd number of cache lines, so that no two runs of neighbours crowd each other out. The last lanes run past the end.
      rows: (Math.ceil((rows + 4) / 16) | 1) * 16,
      feature: LIQUIDS,
      columns: {
        start: scratch(Float32Array, 4),
        traits: scratch(Float32Array, 4),
        walls: scratch(Float32Array, 4),
        memory: scratch(Float32Array, 4),
        motion: scratch(Float32Array, 4),
        pressure: scratch(Float32Array, 4),
        /** See kernel/liquid/neighbours.ts, which takes a column's length from these two. */
        owned: scratch(Int32Array),
        count: scratch(Int32Array),
        neighbours: scratch(Int32Array, MAX_NEIGHBOURS),
        /** Beside each neighbour, how fast its share of the density falls with distance, over the distance. */
        slopes: scratch(Float32Array, MAX_NEIGHBOURS),
        /** Those aren't needed until the substeps begin, so they lend their room to the other bodies' records. */
        wet: asFloats(),
      },
    },
    liquidKinds: {
      rows: 1,
      feature: LIQUIDS,
      columns: {
        /** For each strip and trait, the greatest value among the particles, and the greatest negative. */
        bounds: scratch(Float32Array, stripsFor(rows) * 2 * TRAITS),
        /** 1 if all of this step's particles have the same traits. That saves time, and changes no result. */
        areAlike: scratch(Int32Array),
      },
    },
    /** Each strip's contacts that have traction: their lanes, and its ratio to their impulses. */
    pulls: {
      rows: stripsFor(rows),
      feature: LIQUIDS,
      columns: {
        count: scratch(Int32Array),
        lane: scratch(Uint16Array, MAX_PULLS),
        share: scratch(Float32Array, MAX_PULLS),
        /** What the one in hand comes to. A result would be boxed. */
        impulse: scratch(Float32Array),
      },
    },
    neighbourPairs: {
      rows: 1,
      isLocal: true,
      feature: LIQUIDS,
      columns: {
        pairs: scratch(Int32Array, WAITING_PAIRS + PAIRS_PER_CALL + 4),
        terms: scratch(Float32Array, MAX_NEIGHBOURS * TERMS),
      },
    },
  };
}

type LiquidPass =
  | 'widenPaths'
  | 'loadParticles'
  | 'takeNeighbours'
  | 'claimNeighbours'
  | 'findGiants'
  | 'tellNeighbours'
  | 'placeParticles'
  | 'measureWalls'
  | 'computeDensity'
  | 'applyPressure'
  | 'pushGiants'
  | 'storeParticles';

export type LiquidStore = ContactStore &
  LinkStore &
  StoreOf<
    typeof liquidTables,
    Record<LiquidPass, StripPass> & { meetsGiant(strip: number, n: number): number }
  >;
