/** The contacts between grains and rigid bodies in a step. They are in the order of their bodies, then of their grains, and then of their hulls. */

import { allocate, type Memory, scratch, type Views } from '../../core/columns.ts';
import type { List } from '../../core/lists.ts';

/** A contact's `words`: the word of the grain's sorted records, the body's row, the word of its hull, and the grain's flags. */
export const GRAIN = 0;
export const ROW = 1;
export const HULL_WORD = 2;
export const FLAGS = 3;
/** The edge of the hull that was nearest when it was last measured. */
export const EDGE = 4;
export const WORDS = 5;

/** Its `floats`. These are the grain's, and the pair's material. */
export const RADIUS = 0;
export const INV_MASS = 1;
export const INV_INERTIA = 2;
export const FRICTION = 3;
export const RESTITUTION = 4;
export const ROLLING_ARM = 5;
/** The overlap that it doesn't feel in this step: see FELT_OVERLAP. */
export const UNFELT = 6;
/** Measured for each substep. The normal points out of the body, whose arms are crossed with it and with the tangent. */
export const NORMAL_X = 7;
export const NORMAL_Y = 8;
export const ARM = 9;
export const TANGENT_ARM = 10;
export const SEPARATION = 11;
/** 0 while it is hidden by another. */
export const MASS = 12;
/** Where the grain's centre then was, as the body sees it from where it began the step. */
export const SEEN_X = 13;
export const SEEN_Y = 14;
export const IMPULSE = 15;
export const TANGENT_IMPULSE = 16;
export const ROLLING_IMPULSE = 17;
/** The sum of its normal impulses over the step, and how fast the two were closing as it began, or as they struck. */
export const TOTAL_IMPULSE = 18;
export const CLOSING = 19;
/** For a particle: see wetting.ts. The drag is along the normal, and then along the tangent. */
export const WALL_SHARE = 20;
export const NEARNESS = 21;
export const WALL_SLOPE = 22;
export const WALL_DRAG = 23;
/** The sum over the step of its traction's impulses. */
export const TOTAL_PULL = 25;
/** See `CouplingContacts.splitMass`. The grain's inverse mass is its true one here, even while it sleeps. */
export const OWN_INV_MASS = 26;
export const MOST_MASS = 27;
/** The impulse that it had from the last step, and its grain's id. */
export const CACHED_IMPULSE = 28;
export const GRAIN_ID = 29;
export const FLOATS = 30;

/** Bits of its `marks`: its grain has been held out of the hull, or sleeps and is to wake. */
export const SHIFTED = 1;
export const STRAINED = 2;
/** The normal, tangent and rolling impulses. */
export const IMPULSES = 3;

export const COUPLING_COLUMNS = {
  words: scratch(Int32Array, WORDS),
  floats: scratch(Float64Array, FLOATS),
  marks: scratch(Uint8Array),
  /** The contacts of each slab in turn, and then those of the border: see slabs.ts. */
  order: scratch(Int32Array),
};
export type Couplings = List & Views<typeof COUPLING_COLUMNS>;

export const MAX_SLABS = 16;

/** A body's `spans`: where its room among the candidates begins and ends, how many it has, and its contacts. */
export const FIRST_CANDIDATE = 0;
export const ROOM_END = 1;
export const CANDIDATES = 2;
export const FIRST_CONTACT = 3;
export const CONTACTS_END = 4;
export const SPANS = 5;

/** `sizes`: the bodies that are to look for grains, and the slabs. */
export const SEEKERS = 0;
export const SLABS = 1;
/** 1 if a contact is with a particle, if one may bounce, and if the solver was refused shared memory. */
export const IS_WET = 2;
export const BOUNCES = 3;
export const IS_PRIVATE = 4;
/** The first contact's entry in the cache, as the step ends. */
export const FIRST_ENTRY = 5;
const SIZES = 6;

/** How a step's work is dealt out, and what the tasks hand back. */
export interface Work {
  sizes: Int32Array;
  spans: Int32Array;
  candidates: Int32Array;
  /** The rows of the bodies that have contacts, slab by slab. It grows with `spans`. */
  members: Int32Array;
  /** Where each slab begins among those and in the contacts' `order`, and where the last ends. */
  firstMember: Int32Array;
  firstInOrder: Int32Array;
  /** For each strip: how many of its grains have strayed, and then their sorted indices. */
  strays: Int32Array;
}

export function createWork(memory: Memory): Work {
  const words = (length: number): Int32Array => allocate(Int32Array, length, memory);
  return {
    sizes: words(SIZES),
    spans: words(0),
    candidates: words(0),
    members: words(0),
    firstMember: words(MAX_SLABS + 1),
    firstInOrder: words(MAX_SLABS + 1),
    strays: words(0),
  };
}
