/** Where the words lie in the records of store.ts. The kernel compiles every constants.ts too, so none imports anything. */

/** Seconds in a step, unless a world asks for another length. `number` marks for the kernel what isn't an integer. */
export const STEP: number = 1 / 60;

/** A `motion` record. */
export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;

/** A `material` record. */
export const RADIUS = 0;
export const INV_MASS = 1;
export const RESTITUTION = 2;
export const GRAVITY_SCALE = 3;

/** A `tags` record: `category | mask << 16`, the flags, the index in the public arrays, and the id's low 31 bits. */
export const FILTER = 0;
export const FLAGS = 1;
export const BODY_INDEX = 2;
export const KEY = 3;

/** A `solver` record: the velocity now, and the distance moved since the step began. */
export const SOLVER_VX = 0;
export const SOLVER_VY = 1;
export const DELTA_X = 2;
export const DELTA_Y = 3;
/** The address of the `solver` records. At 0, a body's handle is its record's address, which spares the solver a fifth of its instructions. */
export const SOLVER = 0;
/** A constraint names a sorted body by a handle: the byte at which its record lies in each column. */
export const HANDLE_SHIFT = 4;

/** Bits of a body's flags. A body with none of the first three is static. The bits between these are the features'. */
export const DYNAMIC = 1;
export const KINEMATIC = 2;
export const PROJECTILE = 4;
export const MOVES = DYNAMIC | KINEMATIC | PROJECTILE;
export const SENSOR = 8;
/** It has been stopped, and waits for a new velocity. */
export const HALTED = 32;
/** Restitution above 0, and below 1. Only the tags have these, which let a strip skip the passes that it doesn't need. */
export const BOUNCY = 64;
export const INELASTIC = 128;
/** The tags of such a body lack DYNAMIC, so the step treats it as a static one. */
export const ASLEEP = 1024;

/** Work is shared out in strips of so many consecutive bodies. */
export const STRIP_BITS = 10;
export const STRIP = 1 << STRIP_BITS;
/** Records that are fetched from far and wide before any is used. */
export const FETCHED = 128;
/** Past the capacity, each strip has a dummy body that never moves. They lie a cache line apart. */
export const DUMMY_SPACING = 4;
/** Past those, each strip has so many rows for surfaces that move. They count as used once the feature's bit is set. */
export const SURFACES_PER_STRIP = 3 * STRIP + 48;
export const MOVING_SURFACES = 32;

/** A strip's record, which fills a cache line: the flags of all the bodies that its constraints touch, together. */
export const FLAGS_SEEN = 0;
/** Constraints that it had no room for. */
export const DEFERRED = 1;
/** Its rows for moving surfaces that are in use. */
export const SURFACES = 2;
export const STRIP_RECORD = 16;

/** The words in a cache line. */
export const LINE = 16;
/** `flow.sizes`: its tasks, the threads at work, each with a queue, the passes of this step that are over, where those posted end, and the looks after which an idle thread leaves. */
export const TASKS = 0;
export const THREADS = 1;
export const PASSES_DONE = 2;
export const PASSES_END = 3;
export const PATIENCE = 4;
export const FLOW_SIZES = 5;
/** The room that it has for waits, and for the passes of one post. */
export const WAITS_PER_TASK = 16;
export const MAX_PASSES = 256;

/** `world.counts`: the rows in use in the tables that last between steps. The places after these are the features'. */
export const BODIES = 0;
export const SOLIDS = 1;
export const COUNTS = 4;

/** `world.settings`. */
export const GRAVITY_X = 0;
export const GRAVITY_Y = 1;
export const GRAVITY = 2;
export const STEP_SECONDS = 3;
export const SUBSTEPS = 4;
export const SUBSTEP_SECONDS = 5;
/** Constraints are as stiff as this many substeps allow. It is at most SUBSTEPS, and needn't be whole. */
export const STIFFNESS = 6;
/** The share of their usual force with which they push out what their loads don't explain. It is low after STIFFNESS has risen. */
export const RECOVERY = 7;
export const SETTINGS = 8;

/** Speeds far below this are rounded to 0. One that dies away would otherwise reach the denormal floats, which are slow. */
export const FAINT: number = 1e-9;
/** Stands in for zero as a divisor. */
export const TINY: number = 1e-30;

/** Adding this to a double of up to MAX_CELL rounds it to an integer, and leaves that in its low bits. */
export const ROUNDER: number = 6_755_399_441_055_744;
export const MAX_CELL: number = 1_125_899_906_842_624;
