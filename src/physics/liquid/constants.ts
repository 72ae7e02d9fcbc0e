/** The layout and the tuning of the liquid. Density counts neighbours by a smoothing function, and not by their mass. */

/** The bit of `world.features`, and a particle's flag. */
export const LIQUIDS = 16;
export const LIQUID = 8192;
/** A bit that only a strip's flags have: one of its particles has a giant for a wall. */
export const BESIDE_GIANT = 1 << 27;

/** A particle's `memory` record, which lasts between steps. */
export const DENSITY_ERROR = 0;
export const SLOW_ERROR = 1;
export const OWED_VX = 2;
export const OWED_VY = 3;
/** Its `walls` record: the density that the surfaces beside it give, how fast that falls, and their relative velocity times it. */
export const WALL_DENSITY = 0;
export const WALL_OPENING = 1;
export const WALL_VX = 2;
export const WALL_VY = 3;
/** Its `start` record has X and Y, and then the slope of that density. */
export const WALL_SLOPE_X = 2;
export const WALL_SLOPE_Y = 3;
/** Its `traits` record. Two particles' INV_REACH add up to 1 / their reach. DRAG is its mass times its viscous share in a substep. */
export const INV_REACH = 0;
export const INV_PARTICLE_MASS = 1;
export const DRAG = 2;
/** Those are the traits that neighbours read. */
export const TRAITS = 3;
/** The sum of which walls.ts takes a root. */
export const WALL_SUM = 3;
/** Its `pressure` record has X and Y, and then this. */
export const PRESSURE = 2;

/**
 * The terms that a neighbour adds to a particle's sums, with four lanes to each: 1 less its distance in reaches, the square
 * of 1 / reach, its offset times its relative velocity, that velocity, and its traits.
 */
export const TERM_NEAR = 0;
export const TERM_SCALE = 4;
export const TERM_OPENING = 8;
export const TERM_VX = 12;
export const TERM_VY = 16;
export const TERM_DRAG = 20;
export const TERM_INV_MASS = 24;
export const TERMS = 28;
/**
 * Another body's `wet` record has the number of its contacts with particles, and the height of the surface over its
 * centre, at the least. The rest are sums over them: the particle's radius, weight over area and viscosity; the body's
 * speed down past it; the normal; the load; and the downward part of that and of the traction. Last is the upward
 * impulse of its other contacts and its links. The record is padded to a multiple of four words.
 */
export const WET_COUNT = 0;
export const WET_LEVEL = 1;
export const WET_RADIUS = 2;
export const WET_WEIGHT = 3;
export const WET_VISCOSITY = 4;
export const WET_SINKING = 5;
export const WET_NORMAL_X = 6;
export const WET_NORMAL_Y = 7;
export const WET_LOAD = 8;
export const WET_PUSH = 9;
export const WET_HELD = 10;
export const WET = 12;
/** The contacts of a strip that may have traction in one step. */
export const MAX_PULLS = 1000;
/** A particle at rest has about 9. */
export const MAX_NEIGHBOURS = 32;

/** Particles of one size feel each other within this many times the sum of their radii. Unequal ones must be a little nearer. */
export const REACH: number = 2;
/** Those that stay further apart than this aren't listed. They would add little, and are a fifth of all. */
export const CUTOFF: number = 1.8;
/** The smoothing function's slope there, (1 − CUTOFF / REACH)³, is taken off it. Or a deep tank would simmer as they came and went. */
export const FRINGE: number = 0.001;
/** The factor that the smoothing function's slopes leave out. */
export const SLOPE: number = 20;
/** The density of a square lattice two radii apart. */
export const REST_DENSITY: number = 0.853;
/** The part of that which one side gives, and so a wall must. */
export const WALL_SHARE: number = 0.24;
/** A wall gives less of that as it gets further away, and none at this many radii. */
export const WALL_REACH: number = 0.6;
/** A body of this many times a particle's radius is a giant, and a wall to it. The curve of a smaller one is enough to buckle a row. */
export const GIANT_SIZE: number = 50;
/** It must also have this many times the mass of a row of particles round it, or their pushes would set it ringing. */
export const GIANT_MASS: number = 1.25;
/** A wall that is less near than this gives nothing. The eighth power of much less would be a denormal float. */
export const MIN_NEARNESS: number = 0.01;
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
/** At rest, gravity × depth is this many times the error × (radius × stiffness / step)². It follows from the three above. */
export const HEAD: number = 1.8;
/**
 * The error may reach MAX_ERROR at the fewest substeps. The foot of 64 rows at a gravity of 100 radii/s² has 0.12.
 * Past it, the square of the stiffness grows STIFFENING times as fast as the error, until that is down to DEEP_ERROR.
 */
export const MAX_ERROR: number = 0.2;
export const STIFFENING: number = 15;
export const DEEP_ERROR: number = 0.12;
/** An error that no motion made is felt at this rate a second. So liquid that is put into itself swells, and doesn't burst. */
export const SWELLING: number = 0.5;
/** An error that is growing feels this share of a substep's growth besides. Without it a violent splash boils on. */
export const BULK_DAMPING: number = 0.4;
/** The rates a second at which water and honey take on their neighbours' velocities, and the most of that in a substep. */
export const WATER_DRAG: number = 2.4;
export const HONEY_DRAG: number = 900;
export const MAX_DRAG: number = 0.25;
