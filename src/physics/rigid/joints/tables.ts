/** What lasts of a joint, and what each type of joint holds. A link with a rigid body at one end is a joint too, in a list of its own. */

import { persistent, type Views } from '../../core/columns.ts';
import type { List } from '../../core/lists.ts';

/** The directions in which one side can move against the other. The axis turns with the first side. */
export const ALONG_X = 0;
export const ALONG_Y = 1;
export const ROUND = 2;
export const ALONG_AXIS = 3;
export const ACROSS_AXIS = 4;
export const APART = 5;

/** The directions that each type locks, that of its position, limits and spring, and that of its motor. */
export const TYPES = [
  { name: 'hinge', locks: [ALONG_X, ALONG_Y], free: ROUND, driven: ROUND },
  { name: 'slider', locks: [ACROSS_AXIS, ROUND], free: ALONG_AXIS, driven: ALONG_AXIS },
  { name: 'wheel', locks: [ACROSS_AXIS], free: ALONG_AXIS, driven: ROUND },
  { name: 'weld', locks: [ALONG_X, ALONG_Y, ROUND], free: ROUND, driven: ROUND },
  { name: 'link', locks: [], free: APART, driven: APART },
];
export const LINK = 4;

/** A joint's `words`. Each anchor is from its side's centre of mass, in that side's frame, as the axis is in the first one's. */
export const ANCHORS = 0;
export const AXIS_X = 4;
export const AXIS_Y = 5;
/** The second side's angle less the first's as they were joined, and how far that has changed since. */
export const REFERENCE = 6;
export const ANGLE = 7;
/** A rod is a link whose limits are equal. A spring that is a rope has a MIN of minus infinity, and only pulls. */
export const MIN = 8;
export const MAX = 9;
export const MOTOR_SPEED = 10;
export const MOTOR_FORCE = 11;
export const HERTZ = 12;
export const DAMPING_RATIO = 13;
export const TARGET = 14;
export const BREAK_FORCE = 15;
export const WORDS = 16;

/** The kinds of its constraints, and their places among its `impulses`. Its locks take the places from LOCK on. */
export const SPRING = 0;
export const LOWER = 1;
export const UPPER = 2;
export const MOTOR = 3;
export const LOCK = 4;
export const IMPULSES = 7;

export const JOINT_COLUMNS = {
  id: persistent(Float64Array),
  ends: persistent(Float32Array, 4),
  previousEnds: persistent(Float32Array, 4),
  position: persistent(Float32Array),
  speed: persistent(Float32Array),
  force: persistent(Float32Array),
  strain: persistent(Float32Array),
  look: persistent(Uint32Array),
  type: persistent(Int32Array),
  /** The ids of its two sides. */
  sides: persistent(Float64Array, 2),
  words: persistent(Float64Array, WORDS),
  impulses: persistent(Float64Array, IMPULSES),
};

export type JointList = List & Views<typeof JOINT_COLUMNS>;
