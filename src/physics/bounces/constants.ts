/** A bit that only a strip's flags have: its impacts are taken in the order of time. */
export const FOLLOWED = 1 << 28;

/** A group's byte of `due`: its low four bits are the lanes that will strike, and the bits from here those that overlap. */
export const OVERLAPS_SHIFT = 4;

/** A strip's record: one of its bodies will be struck; it has lanes that are due; for each of its two parts, some were left undone. */
export const IS_STRUCK = 0;
export const HAS_DUE = 1;
export const IS_UNDONE = 2;
/** It holds a body of a swift or a racked pair. */
export const IS_DELICATE = 4;
export const BOUNCE_RECORD = 16;

/** What is known of one impact: the seconds into the substep, the closing speed, and the change that it is to get. */
export const TIME = 0;
export const CLOSING = 4;
export const CHANGE = 8;
/** After those, the time that has been reached. No impact comes sooner. */
export const NOW = 12;
export const IMPACT = 13;

/** Impacts are looked for this many substeps ahead, so that rounding never parts two that come at one instant. */
export const HORIZON: number = 1.01;
/** Two circles that cross their plane within this share of the square of their distance at a touch do touch. */
export const ON_PLANE: number = 1e-4;
/** Impacts slower than this many steps of gravity and of their load don't bounce, or a pile would never come to rest. */
export const RESTING_STEPS: number = 3;
/** Past this many radii in a substep, even an impact that doesn't bounce must take its turn. */
export const SWIFT_TRAVEL: number = 1;
/** The share of an overlap between perfectly elastic bodies that a substep removes, by moving them. */
export const ELASTIC_PUSH: number = 0.2;
