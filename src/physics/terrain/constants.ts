/** `terrainSearch.boxes`: the space within the walls, and the box round all the pieces. Each is left, top, right and bottom. */
export const WITHIN_WALLS = 0;
export const ROUND_PIECES = 4;

/** A bit of the flags that a strip has seen: it has a tracked body. */
export const TRACKED = 1 << 24;
/** Radii within which a body is on a surface. */
export const TOUCH: number = 0.01;
/** The sine of the sharpest hollow corner that a moving body takes as part of a curve. A ring of 32 sides is within it. */
export const MAX_CORNER: number = 0.2;

/** The radians that a surface may turn in a substep. A body that it flings then has its speed to about 4%. */
export const SUBSTEP_TURN: number = 0.08;

/** Radii beyond its travel within which a body gets a contact with the terrain. */
export const MARGIN: number = 0.6;
/** A body's travel, radius and margin, measured from the middle of its path, are within this many of the path's radii. */
export const PATH_RADII: number = 3;

/** Parts that are within this share of a body's radius of each other count as touching. */
export const SEAM: number = 1e-3;

/** The bits of a piece's `traits`. */
export const ONE_WAY = 1;
export const SMOOTH = 2;

/** The radii by which a body may have sunk into a one-way piece, and still be held. */
export const SUNK: number = 0.5;
/** The least cosine between its solid side and a normal that holds. A corner's is greater, or it would catch what flies in from the side. */
export const MIN_FACING: number = 0.05;
export const MIN_CORNER_FACING: number = 0.5;
