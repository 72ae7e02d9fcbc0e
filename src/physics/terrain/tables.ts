/**
 * The terrain as a step sees it: each piece cut into simple parts, in the world's coordinates, under one tree.
 * It has a buffer of its own, which is replaced when it fills up. All of it is derived from the pieces' listing.
 */

import { ASSURED_SURFACES } from '../contacts/constants.ts';
import type { ContactStore } from '../contacts/tables.ts';
import { scratch, type TableViews } from '../core/columns.ts';
import { STRIP } from '../core/constants.ts';
import { type StoreOf, stripsFor } from '../core/store.ts';
import * as P from '../geometry/parts.ts';
import { treeTable } from '../geometry/tree.ts';

/** The first rows of `parts` and `pieces` are the walls', in the order of SIDES. Being endless, they stay out of the tree. */
export const WALLS = 4;

export interface Room {
  readonly pieces: number;
  readonly parts: number;
  readonly tiles: number;
  /** The world's capacity, once it has a piece. */
  readonly bodies: number;
}

export function pieceTables(room: Room) {
  return {
    pieces: {
      rows: room.pieces,
      columns: {
        id: scratch(Float64Array),
        restitution: scratch(Float32Array),
        /** Without a friction of its own, it takes that of each body. */
        hasFriction: scratch(Uint8Array),
        friction: scratch(Float32Array),
        rollingResistance: scratch(Float32Array),
        /** 0 for a sensor, which so meets nothing. */
        filter: scratch(Int32Array),
        motion: scratch(Float64Array, P.MOTION),
        traits: scratch(Uint8Array),
        /** The unit vector towards the solid side, as the piece is turned now. */
        oneWay: scratch(Float64Array, 2),
        surfaceSpeed: scratch(Float64Array),
      },
    },
    /** Rows are in the order that the pieces were added, which breaks ties. */
    parts: { rows: room.parts, columns: { words: scratch(Float64Array, P.PART), leaf: scratch(Int32Array) } },
    tree: treeTable(room.parts),
    /** See tiles.ts, which reads a word past the last tile, and smooth.ts. */
    tiles: {
      rows: (room.tiles >> 5) + 2,
      columns: { bits: scratch(Int32Array), stamp: scratch(Int32Array) },
    },
    /** See tracking.ts. Each has its sorted index, its lanes, and how far it had moved as the substep began. */
    tracked: {
      rows: room.bodies,
      columns: {
        body: scratch(Int32Array),
        lanes: scratch(Uint16Array, ASSURED_SURFACES),
        delta: scratch(Float32Array, 2),
        /** How far it can move in the substep and be sure to touch nothing. */
        clearance: scratch(Float32Array),
      },
    },
    /** By sorted index, in the strips that have a tracked body. */
    marks: { rows: room.bodies, columns: { isTracked: scratch(Uint8Array) } },
  };
}

export type TerrainArrays = TableViews<ReturnType<typeof pieceTables>>;

/** These lie in the world's own buffer, where the kernel can read them. */
export function terrainTables(capacity: number) {
  return {
    /** The sorted bodies whose contacts may not keep them out of the terrain. A step leaves all at 0. */
    terrainMarks: { rows: capacity + 8, columns: { isUnguarded: scratch(Uint8Array) } },
    trackedStrips: {
      rows: stripsFor(capacity),
      columns: { count: scratch(Int32Array), substep: scratch(Int32Array) },
    },
    terrainReach: { rows: STRIP, isLocal: true, columns: { reach: scratch(Float32Array) } },
    terrainSearch: { rows: 1, columns: { boxes: scratch(Float32Array, 8) } },
  };
}

export type TerrainStore = ContactStore &
  StoreOf<typeof terrainTables, { listNearTerrain(strip: number): number }> & {
    readonly terrain: TerrainArrays;
  };
