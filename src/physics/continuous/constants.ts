/** Radii by which a body may end a step off its foreseen course. Any further, and its move is swept. */
export const MAX_DEVIATION: number = 0.9;
/** A body that moves more than this many radii in a substep can be knocked through another, so it is allowed far less. */
export const FAST: number = 0.6;
export const MAX_FAST_DEVIATION: number = 0.05;
