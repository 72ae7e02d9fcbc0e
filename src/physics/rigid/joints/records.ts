/** The joints that take part in a step, and their constraints. */

import { scratch, type Views } from '../../core/columns.ts';
import type { List } from '../../core/lists.ts';

export const ACTIVE_COLUMNS = {
  /** Its row in the list of joints, or the complement of its row in that of tethers. */
  place: scratch(Int32Array),
  /** The solver's rows of its sides. */
  sides: scratch(Int32Array, 2),
  /** Its constraints lie from the first to before the second. */
  run: scratch(Int32Array, 2),
  /** 1 if it closes a loop or holds a linked circle. Such a joint is solved alone, as a contact's spring. */
  isSoft: scratch(Uint8Array),
  /** Its smaller side's size, and its angle as the step begins. */
  size: scratch(Float64Array),
  angle: scratch(Float64Array),
  /** The sum over the step of its impulse on the second side: x, y, and along its first constraint. */
  total: scratch(Float64Array, 3),
};

/** A constraint's speed is the direction times the second side's velocity less the first's, and each arm times its side's spin. */
export const DIRECTION_X = 0;
export const DIRECTION_Y = 1;
export const ARM_A = 2;
export const ARM_B = 3;
/** Where it is in its direction, and what the sides' turning adds to that in a substep, beyond its speed. */
export const POSITION = 4;
export const BEND = 5;
/** Of the two sides alone. */
export const INV_MASS = 6;
export const IMPULSE = 7;
export const LOW = 8;
export const HIGH = 9;
/** In a pass the impulse falls by the excess, and by the mass times the change of speed, as far as its bounds allow. */
export const EXCESS = 10;
export const MASS = 11;
/** What the pass has made of it so far, and 1 while that is held at a bound. */
export const NEXT = 12;
export const IS_HELD = 13;
export const FLOATS = 14;

export const CONSTRAINT_COLUMNS = {
  kind: scratch(Uint8Array),
  direction: scratch(Uint8Array),
  floats: scratch(Float64Array, FLOATS),
};

export type ActiveList = List & Views<typeof ACTIVE_COLUMNS>;
export type ConstraintList = List & Views<typeof CONSTRAINT_COLUMNS>;
