/**
 * The solver's constants. Lengths are in radii, so the unit of length doesn't matter.
 * The SIMD kernel compiles this file too: it imports nothing, and `number` marks what must not be an integer.
 */

/** Seconds in a step. */
export const STEP: number = 1 / 60;
export const SUBSTEPS = 4;
export const SUBSTEP: number = STEP / SUBSTEPS;

/** Radii by which each body looks beyond its path, to find the contacts that a nudge would close. */
export const SKIN: number = 0.08;
/** Pairs that will pass within this share of their radii get a contact, in case one of them is nudged. */
export const NEAR_MISS: number = 0.08;
/** Radii of path that the grid covers in a step. A faster body may pass through another, but not through terrain. */
export const MAX_SWEEP: number = 8;
/** Radii that a dynamic body may travel in a step. */
export const MAX_TRAVEL: number = 64;

/** Impacts slower than this many steps of gravity don't bounce, or a pile would never come to rest. */
export const RESTING_STEPS: number = 3;
/** The share of an overlap between perfectly elastic bodies that a substep removes, by moving them. */
export const ELASTIC_PUSH: number = 0.2;

/**
 * Contacts are stiff, heavily damped springs: the "soft step" of Erin Catto's Solver2D.
 * A quarter of the substep rate is the stiffest that stays calm.
 */
const CONTACT_HERTZ: number = 45;
const DAMPING_RATIO: number = 10;
const OMEGA: number = 6.283185307179586 * CONTACT_HERTZ;
const DAMPING: number = 2 * DAMPING_RATIO + SUBSTEP * OMEGA;
/** Speed of push-out for each unit of overlap, a second. */
export const PUSH_RATE: number = OMEGA / DAMPING;
/** The share of its impulse that a contact lets go in each pass, and the share of its error that it corrects. */
export const IMPULSE_SCALE: number = 1 / (1 + SUBSTEP * OMEGA * DAMPING);
export const MASS_SCALE: number = 1 - IMPULSE_SCALE;

/** Stands in for zero as a divisor. */
export const TINY: number = 1e-30;
