/** The layout and the tuning of the liquid. Density counts neighbours by a smoothing function, and not by their mass. */

/** The bit of `world.features`, and a particle's flag. */
export const LIQUIDS = 16;
export const LIQUID = 8192;

/** A particle's `memory` record, which lasts between steps. */
export const DENSITY_ERROR = 0;
export const SLOW_ERROR = 1;
export const OWED_VX = 2;
export const OWED_VY = 3;
/** Its `start` record has X and Y, and then the velocity of the surfaces beside it times WALL_DENSITY. */
export const WALL_VX = 2;
export const WALL_VY = 3;
/** Its `traits` record. Two particles' INV_REACH add up to 1 / their reach. DRAG is its mass times its viscous share in a substep. */
export const INV_REACH = 0;
export const INV_PARTICLE_MASS = 1;
export const DRAG = 2;
export const WALL_DENSITY = 3;
/** Its `pressure` record has X and Y, and then this. */
export const PRESSURE = 2;
/**
 * Another body's `wet` record: the share of its rim that particles touch, their density and velocity times that, and what
 * they do to its velocity in a substep. The last three are dotted with gravity.
 */
export const WET_SHARE = 0;
export const WET_DENSITY = 1;
export const WET_FLOW = 2;
export const PUSHED_UP = 3;
export const PUSHED_DOWN = 4;
export const WET = 5;
/** A particle at rest has about 9. */
export const MAX_NEIGHBOURS = 32;

/** Particles of one size feel each other within this many times the sum of their radii. Unequal ones must be a little nearer. */
export const REACH: number = 2;
/** Those that stay further apart than this aren't listed. Each would add under 0.0005, and they are a fifth of all. */
export const CUTOFF: number = 1.8;
/** That of a square lattice two radii apart. */
export const REST_DENSITY: number = 0.863;
/** The part of that which one side gives, and so a wall must. */
export const WALL_SHARE: number = 0.244;
/** A wall gives less of that as it gets further away, and none at this many radii. */
export const WALL_REACH: number = 0.6;
/** Past this density, as in a heap on one spot, an error is felt only in part, or it would be unstable. */
export const CROWDED_DENSITY: number = 1.15;
/** The radii a substep that a particle gains from an error of 1 on a slope of 1. At 1, a tank that is struck hard boils for ever. */
export const STIFFNESS: number = 0.7;
/**
 * Pressure eases by this share of an error that lasts for this many seconds, as in a standard linear solid.
 * That damps the slow waves of a deep tank, which viscosity barely touches.
 */
export const EASING: number = 0.25;
export const EASING_SECONDS: number = 0.2;
/** An error that no motion made is felt at this rate a second. So liquid that is put into itself swells, and doesn't burst. */
export const SWELLING: number = 0.5;
/** An error that is growing feels this share of a substep's growth besides. Without it a violent splash boils on. */
export const BULK_DAMPING: number = 0.4;
/** The rates a second at which water and honey take on their neighbours' velocities, and the most of that in a substep. */
export const WATER_DRAG: number = 2.4;
export const HONEY_DRAG: number = 900;
export const MAX_DRAG: number = 0.25;
