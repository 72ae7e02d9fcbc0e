/** What a body can be: to the engine's filters, and to the renderer. */

/** Collision categories. The fence holds the ship in its rows, and the border stops blasts. */
export const FENCE = 1;
export const BORDER = 2;
export const SHIP = 4;
export const BLAST = 8;
export const MUSHROOM = 16;
export const SEGMENT = 32;
export const SPIDER = 64;

/** Indices into the styles in art.ts. The ship and the spider are `hidden` there, and drawn on their own. */
export const LOOK = { hidden: 0, mushroom: 1, remains: 2, body: 3, head: 4, blast: 5 } as const;
