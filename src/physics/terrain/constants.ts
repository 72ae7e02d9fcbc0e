/** `terrainSearch.boxes`: the space within the walls, and the box round all the pieces. Each is left, top, right and bottom. */
export const WITHIN_WALLS = 0;
export const ROUND_PIECES = 4;

/** Radii beyond its travel within which a body gets a contact with the terrain. */
export const MARGIN: number = 0.6;
/** A body's travel, radius and margin, measured from the middle of its path, are within this many of the path's radii. */
export const PATH_RADII: number = 3;
