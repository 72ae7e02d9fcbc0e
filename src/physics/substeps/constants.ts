/** The bit of `world.features` for a world that chooses its own count. */
export const ADAPTS = 4096;

/** The count that a world takes when nothing asks for more. */
export const MIN_SUBSTEPS = 4;

/** Loads take many steps to build up. So in a world of more than MIN_TURN_STRIPS, each strip measures its own once in TURNS steps. */
export const TURNS = 4;
export const MIN_TURN_STRIPS = 8;
