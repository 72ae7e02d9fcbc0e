/** The bit of `world.features` for a world that chooses its own count. */
export const ADAPTS = 4096;

/** The count that a world takes when nothing asks for more. */
export const MIN_SUBSTEPS = 4;
