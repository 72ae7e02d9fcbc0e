/** How the grid packs numbers into bits. The SIMD kernel compiles this file too, so it imports nothing. */

/** Radii are binned by the top bits of their float: 16 bins to each doubling. */
export const SIZE_BIN_SHIFT = 19;
export const SIZE_BINS = 1 << (31 - SIZE_BIN_SHIFT);

/**
 * Sorted circles are cut into strips, and pairs are listed a strip at a time. So a pair fits one word:
 * the first circle's place in its strip, and above that the second circle's sorted index.
 */
export const STRIP_BITS = 10;
export const STRIP = 1 << STRIP_BITS;
