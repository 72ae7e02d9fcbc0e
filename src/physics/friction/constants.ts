/** The bit of `world.features` for angles, spin, friction, rolling resistance and damping. */
export const ROTATION = 1;

/** Bits of a body's flags. ROUGH is for friction or rolling resistance above 0. */
export const ROUGH = 256;
export const SPIN_LOCKED = 512;

/** A body's `material`. Its sorted `roughness` has the square root of FRICTION, and its ARM again. */
export const FRICTION = 0;
export const ROLLING_RESISTANCE = 1;
export const DAMPING = 2;
export const MATERIAL = 3;
export const ROUGH_ARM = 3;

/** An `angular` record. ARM is from the centre to a contact. */
export const SPIN = 0;
export const INV_INERTIA = 1;
export const ARM = 2;

/** Each group of contacts has a group of friction constraints. ROLLING_ARM × the normal impulse bounds the rolling one. */
export const TANGENT_IMPULSE = 0;
export const ROLLING_IMPULSE = 4;
export const PAIR_FRICTION = 8;
export const ROLLING_ARM = 12;
export const CONSTRAINT = 16;

/** Mass × radius² over the moment of inertia, for a solid disc. */
export const DISC_INERTIA: number = 2;
/** Below the inverse inertia of the heaviest and widest body. */
export const MIN_INV_INERTIA: number = 1e-36;
/** Radians a second. */
export const MAX_SPIN: number = 1e6;
/** An angle past this many turns loses its whole turns, before 32 bits become too coarse for it. */
export const MAX_TURNS: number = 64;
