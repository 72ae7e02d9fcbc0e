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
/** Its spring's coefficients, and the mass that solving and relaxing each act on. A spring's RELAX_MASS is 0. */
export const BIAS_RATE = 48;
export const SOFTNESS = 52;
export const SOLVE_MASS = 56;
export const RELAX_MASS = 60;
/** 0 for a rope, which can't push, and otherwise infinite. */
export const MAX_IMPULSE = 64;
/** Its row in `links`, or -1 in an empty lane. */
export const LINK_ROW = 68;
export const LINK_GROUP = 72;

/** `linkPlan.sizes`. */
export const IS_PLANNED = 0;
export const LINK_COLOURS = 1;
export const LINK_TASKS = 2;
/** The task of the links that found no colour, or -1. */
export const OVERFLOW_TASK = 3;
export const GROUPS_PER_TASK = 512;

/** Rigid links are springs like the contacts, stiffer and less damped. No spring is stiffer than this share of the substep rate. */
export const LINK_CYCLES: number = 3 / 8;
export const LINK_DAMPING_RATIO: number = 2;
/** A stiffer spring is damped as a rigid link is. Its swing is too quick to see, and a taut chain of them would blow up. */
export const SWINGING_CYCLES: number = 1 / 8;
