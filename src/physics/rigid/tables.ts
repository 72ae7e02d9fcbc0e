/** The rigid bodies' arrays. Those that last are lists, which grow. The solver's lie in a memory of their own, for the kernel. */

import { asWords, hashed, persistent, scratch, type Views } from '../core/columns.ts';
import type { List } from '../core/lists.ts';
import type { StoreOf } from '../core/store.ts';
import { HULL } from '../geometry/hull.ts';
import * as R from './constants.ts';

export const BODY_COLUMNS = {
  id: persistent(Float64Array),
  x: hashed(Float32Array),
  y: hashed(Float32Array),
  angle: hashed(Float32Array),
  previousX: persistent(Float32Array),
  previousY: persistent(Float32Array),
  previousAngle: persistent(Float32Array),
  vx: hashed(Float32Array),
  vy: hashed(Float32Array),
  spin: hashed(Float32Array),
  look: persistent(Uint32Array),
  data: persistent(Float64Array),
  flags: hashed(Int32Array),
  filter: hashed(Int32Array),
  pose: persistent(Float64Array, R.POSE),
  traits: hashed(Float64Array, R.TRAITS),
  runs: persistent(Int32Array, R.RUNS),
  watch: persistent(Float64Array, R.WATCH),
  /** 1 if it has changed since the last step in a way that its contacts may not show. */
  isEdited: persistent(Uint8Array),
  /** See grains/buoyancy.ts and grains/seepage.ts. Forces are given as the mass that weighs as much. */
  traction: persistent(Float32Array),
  seepage: persistent(Float32Array),
  shortfall: persistent(Float32Array),
  uplift: persistent(Float32Array),
  /** A circle round it, about its centre of mass. */
  centreX: scratch(Float32Array),
  centreY: scratch(Float32Array),
  radius: scratch(Float32Array),
};

/** The first five are as `RigidParts` describes them. */
export const PART_COLUMNS = {
  body: persistent(Int32Array),
  kind: persistent(Uint8Array),
  points: persistent(Float32Array, 8),
  radius: persistent(Float32Array),
  seams: persistent(Uint8Array),
  /** About the body's centre of mass, and in the world. */
  ownHull: scratch(Float64Array, HULL),
  hull: scratch(Float64Array, HULL),
};

export type BodyList = List & Views<typeof BODY_COLUMNS>;
export type PartList = List & Views<typeof PART_COLUMNS>;

export function solverTables(rows: number, groups: number = 1, contacts: number = 1) {
  return {
    rigidRows: {
      rows,
      columns: {
        velocity: scratch(Float32Array, 4),
        delta: scratch(Float32Array, 4),
        traits: scratch(Float32Array, 4),
        load: scratch(Float32Array, 4),
      },
    },
    rigidContacts: {
      rows: contacts,
      columns: {
        /** The records of this step and of the last, which take turns in these two. */
        even: scratch(Float32Array, R.KEPT),
        odd: scratch(Float32Array, R.KEPT),
        /** The last step's entry that each is a copy of, or -1. */
        source: scratch(Int32Array),
      },
    },
    rigidGroups: { rows: groups, columns: { floats: scratch(Float32Array, R.GROUP), words: asWords() } },
    rigidSolver: { rows: 1, columns: { settings: scratch(Float32Array, R.SETTINGS) } },
  };
}

/** Each takes the number of rows, or of groups. */
type SolverPass = 'accelerateRigids' | 'moveRigids' | 'bounceRigids' | 'warmStartRigids';

/** These take the records by their addresses. */
interface RecordPasses {
  copyRigidContacts(count: number, records: number, last: number): void;
  prepareRigids(groups: number, records: number): number;
  storeRigids(groups: number, records: number): void;
}

export type SolverStore = StoreOf<
  typeof solverTables,
  Record<SolverPass, (count: number) => void> &
    Record<'solveRigids' | 'relaxRigids', (groups: number, rolls: boolean) => void> &
    RecordPasses
>;
