/** What a body is, in the three forms that the world carries: filter bits, `data` and `look`. */
import { packLook } from '../../index.ts';

export const CATEGORY = { ground: 1, shell: 2, beetle: 4, bullet: 8, star: 16, mushroom: 32 } as const;

/**
 * A projectile's `data` is 0 or more (see shots.ts), and any other body's is one of these. Below GREEN it is a
 * green shell that has just been red, and counts up to GREEN as its flash fades.
 */
export const PROP = -0.5;
export const BEETLE = -1;
export const RED = -2;
export const GREEN = -3;

/** Indices into the view's styles. The stars take `SHADES` of them, round a wheel of colours. */
export const STYLE = { hidden: 0, green: 1, red: 2, bullet: 3, star: 4 } as const;
export const SHADES = 32;

/** The angle comes from the id, so that a body doesn't jump round when its look changes. */
export function lookOf(style: number, id: number, flash = 0): number {
  return packLook(style, (id & 1023) * 2.4, 0, flash);
}
