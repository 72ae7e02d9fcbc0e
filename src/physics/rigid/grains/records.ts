/** The contacts between grains and rigid bodies in a step. They are in the order of their bodies, then of their grains, and then of their hulls. */

import { scratch, type Views } from '../../core/columns.ts';
import type { List } from '../../core/lists.ts';

/** A contact's `words`: the word of the grain's sorted records, the body's row, the word of its hull, and the grain's flags. */
export const GRAIN = 0;
export const ROW = 1;
export const HULL_WORD = 2;
export const FLAGS = 3;
export const WORDS = 4;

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
/** See `Coupling.splitMass`. The grain's inverse mass is its true one here, even while it sleeps. */
export const OWN_INV_MASS = 26;
export const MOST_MASS = 27;
export const FLOATS = 28;

export const COUPLING_COLUMNS = { words: scratch(Int32Array, WORDS), floats: scratch(Float64Array, FLOATS) };
export type Couplings = List & Views<typeof COUPLING_COLUMNS>;
