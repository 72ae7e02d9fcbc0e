/** The words of a solver row's `mover`. */

/** Its centre as the step begins, and its move in the step, which is foreseen until it is known. */
export const X = 0;
export const Y = 1;
export const DX = 2;
export const DY = 3;
export const TURN = 4;
/** The furthest that a radian of that turn shifts its surface. */
export const SWING = 5;
/** 0 for all but a dynamic body that is awake. */
export const INV_MASS = 6;
export const INV_INERTIA = 7;
export const MOVER = 8;
