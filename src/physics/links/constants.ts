/** The bit of `world.features`, the flag of a body that has a link, and the links' place in `world.counts`. */
export const LINKS = 8;
export const LINKED = 4096;
export const LINK_ROWS = 2;

/** Links come in groups that begin with a contact's fields, up to its IMPULSE. Their SEPARATION is the stretch. */
export const LENGTH = 32;
/** The sum of its impulses over the step's substeps. */
export const TOTAL_IMPULSE = 36;
/** From A to B as the step began. */
export const OFFSET_X = 40;
export const OFFSET_Y = 44;
/**
 * Solving takes from the impulse these multiples of the stretch, of the impulse itself and of the speed. Relaxing takes
 * the last multiple of the speed, which is 0 for a spring that swings. See springs.ts.
 */
export const PULL_RATE = 48;
export const SOFTNESS = 52;
export const SOLVE_MASS = 56;
export const RELAX_MASS = 60;
/** 0 for a rope, which can't push, and otherwise infinite. */
export const MAX_IMPULSE = 64;
/** Its end at body A, or -1 in an empty lane. See ends.ts. */
export const END_A = 68;
export const LINK_GROUP = 72;

/** `linkPlan.sizes`. */
export const IS_PLANNED = 0;
export const LINK_COLOURS = 1;
export const LINK_TASKS = 2;
/** The tasks of the trees' links and of those that found no colour, or -1. */
export const TREE_TASK = 3;
export const OVERFLOW_TASK = 4;
/** 1 if some spring may swing, and if some link is left out because it sleeps. */
export const HAS_SPRINGS = 5;
export const HAS_SLEEPERS = 6;
export const PLAN_SIZES = 7;

/** `linkStiffness.state`: the ceiling, the sag that no stiffness mends, and the sag and the stiffness when the sag last changed. */
export const CEILING = 0;
export const MISFIT = 1;
export const TRIAL_SAG = 2;
export const TRIAL_STIFFNESS = 3;
export const STIFFNESS_STATE = 4;

/** Group 0 is kept for the links that are taken one by one. */
export const FIRST_LANE = 4;
export const GROUPS_PER_TASK = 512;

/**
 * Rigid links are springs like the contacts, stiffer and less damped. No spring is stiffer than this share of the
 * substep rate, past which links that are solved in turn shake. A tree's are solved together, and may be far stiffer.
 */
export const LINK_CYCLES: number = 3 / 8;
export const TREE_CYCLES: number = 3;
export const LINK_DAMPING_RATIO: number = 2;
/** A tree is relaxed by so many times its damper. That stills a great weight's bobbing, and slows no correction. */
export const TREE_DAMPING: number = 16;
/** A stiffer spring is damped as a rigid link is. Left to swing, a net of them would blow up. */
export const SWINGING_CYCLES: number = 1 / 8;
/** A swing of up to so many cycles in a step can be seen, so its spring asks for the substeps that it needs. */
export const VISIBLE_CYCLES: number = 1 / 2;

/** The most radians of a slide round another body that are taken as one chord. A longer one would cut in too deep. */
export const MAX_CHORD: number = 0.5;
