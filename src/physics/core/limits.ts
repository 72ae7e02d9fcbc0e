/** What the physics accepts. The ranges keep every product in the solver within a 32-bit float. */

export const MAX_BODIES = 2_000_000;
/** A world of a greater capacity has no room for links or liquid, as its memory would pass 2 GiB. */
export const MAX_FULL_CAPACITY = 1_000_000;
export const LINKS_PER_BODY = 4;
export const MAX_HERTZ = 1e6;
export const MAX_DAMPING_RATIO = 1000;
/** Pieces of terrain, walls included. */
export const MAX_TERRAIN = 250_000;
/** The convex parts of all the pieces together, and all their tiles. */
export const MAX_PARTS = 1_000_000;
export const MAX_TILES = 4096 * 4096;
/** Points in one polygon or chain. Checking a polygon can take time in the square of this. */
export const MAX_POINTS = 10_000;
/** Rigid bodies, the convex parts of all of them, and the parts and points that one may be described by. */
export const MAX_RIGIDS = 250_000;
export const MAX_RIGID_PARTS = 1_000_000;
export const MAX_RIGID_POINTS = 1000;
/** Joints, and links that have a rigid body at an end. */
export const MAX_JOINTS = 250_000;
export const MAX_THREADS = 16;
/** The most pairs that `findPairs` returns, which take 128 MiB. */
export const MAX_PAIRS = 16_777_216;

export const MAX_SUBSTEPS = 64;
export const MIN_STEP_SECONDS = 1e-4;
export const MAX_STEP_SECONDS = 1;

export const MAX_COORDINATE = 1e9;
/** Further than any two points are apart. */
export const MAX_DISTANCE = 4 * MAX_COORDINATE;
/** For each component of a velocity, and of gravity. */
export const MAX_SPEED = 1e8;
export const MAX_ANGLE = 1e6;
export const MAX_TERRAIN_SPIN = 1000;
/** For rolling resistance too. */
export const MAX_FRICTION = 1000;
export const MAX_DAMPING = 1e6;
export const MIN_RADIUS = 1e-6;
export const MAX_RADIUS = 1e6;
export const MIN_MASS = 1e-20;
export const MAX_MASS = 1e20;
export const MIN_FORCE = 1e-30;
