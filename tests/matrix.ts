/** `.ci/run` asks for this with `npm test -- --mode full`. */
export const IS_FULL = import.meta.env.MODE === 'full';

/**
 * Chooses between the cases that `npm test` runs, which must still take every path through the code, and the
 * whole matrix: `test.each(matrix([2], [2, 3, 8]))`. It chooses between two sizes or lengths as well.
 */
export function matrix<Cases>(short: Cases, whole: Cases): Cases {
  return IS_FULL ? whole : short;
}
