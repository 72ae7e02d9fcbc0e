/** The layout and the tolerances of sleep. */

/** A watch's record: where the body was as it began, how far its rim has turned since, and the steps since. */
export const REST_X = 0;
export const REST_Y = 1;
export const ROLLED = 2;
export const CALM_STEPS = 3;
export const WATCH = 4;

/** Values of CALM_STEPS. The first two count as restless. A startled body was calm until the last step. */
export const STARTLED = -1;
export const RESTLESS = 0;
/** A body that has only been woken is calm, and wakes no others. */
export const JUST_WOKEN = 1;

/** A `stress` record: a symmetric tensor, which gives for each direction the force that is borne along it. */
export const XX = 0;
export const XY = 1;
export const YY = 2;
export const STRESS = 3;

/** Marks. A sleeper is to wake: alone, or startled. A body may sleep: as it is, or if it is supported. */
export const STRAINED = 1;
export const KNOCKED = 2;
export const READY = 3;
export const CALM = 4;

/** A body is calm once neither its centre nor its rim has moved by STILL radii in this many seconds. */
export const CALM_SECONDS: number = 0.5;
export const STILL: number = 0.05;
/** One that keeps under this many radii a second is motionless. */
export const DRIFT: number = 0.002;
/** So is one that only trembles: it has reversed so often, and been calm for so long. One that rebounds reverses twice. */
export const TREMBLING = 3;
export const TREMBLING_SECONDS: number = 2;
