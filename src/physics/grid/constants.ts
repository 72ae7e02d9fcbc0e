/** How the grid lays out its numbers, and how far a body's path reaches. Lengths are in radii. */

export const MAX_LEVELS = 32;

/** `grid.sizes`. BASE_BITS are the bits of level 0's largest radius. Each level after it takes radii twice as large. */
export const CIRCLES = 0;
export const LEVELS = 1;
export const BANDS = 2;
export const BASE_BITS = 3;

/** A level's record. It begins with floats: the cells to a unit of length, and a bound on its radii. */
export const SCALE_X = 0;
export const SCALE_Y = 1;
export const LEVEL_RADIUS = 2;
/** The columns to a diameter. */
export const COLUMN_REACH = 3;
/** A cell's number is `FIRST_CELL + ((row × STRIDE + column + ORIGIN) & CELL_MASK)`. */
export const STRIDE = 4;
export const ORIGIN = 5;
export const CELL_MASK = 6;
export const FIRST_CELL = 7;
export const LEVEL = 8;

/** The rows that a circle meets must lie apart in the table: they are this far apart, and it holds at least so many. */
export const MIN_STRIDE = 8;
export const MIN_ROWS = 4;

/** The bounds of some circles: the least x, y and radius, then the greatest, and then 0 if all are finite. */
export const LOW = 0;
export const HIGH = 3;
export const NOT_FINITE = 6;
export const BOUNDS = 8;

/** `candidates.sizes`: the pairs that wait, and the rows that were cut short. */
export const PAIRS = 0;
export const TRUNCATED = 1;
/** Candidates are handed on once more than this many wait. */
export const WAITING_PAIRS = 512;
/** The most bodies of one row that the step tests a body against. Only a heap on one spot comes near it. */
export const SCAN_LIMIT = 256;

/** Each body looks this far beyond its path, to find the contacts that a nudge would close. */
export const SKIN: number = 0.08;
/** The furthest that a dynamic body may travel in a step, and so the longest path that the grid covers. */
export const MAX_SWEEP: number = 64;
