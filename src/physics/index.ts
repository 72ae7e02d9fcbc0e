export { STEP } from './core/constants.ts';
export {
  MAX_BODIES,
  MAX_FULL_CAPACITY,
  MAX_JOINTS,
  MAX_PAIRS,
  MAX_PARTS,
  MAX_RIGIDS,
  MAX_TERRAIN,
  MAX_THREADS,
  MAX_TILES,
} from './core/limits.ts';
export { CollisionGrid } from './grid/collision-grid.ts';
export type * from './rigid/types.ts';
export type * from './types.ts';
export { World } from './world.ts';
