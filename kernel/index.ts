/**
 * The kernel: every inner loop over bodies and constraints, in AssemblyScript. It is compiled twice, to WebAssembly with
 * four lanes and to JavaScript with one. `./columns` is written by the build from src/physics/tables.ts, and holds the
 * address of each column. Each folder's twin in src/physics declares its exports to TypeScript.
 *
 * The hottest loops test at the bottom, because V8 moves unchanging values only out of such a loop.
 */

export { applyImpact, timeImpact } from './bounces/impact';
export { bounceInTurn, bounceLone, findImpacts, findTangled } from './bounces/passes';
export { emptyCache, storeImpulses } from './contacts/cache';
export { beginContacts, colourPairs, packContacts } from './contacts/colouring';
export { cullPairs } from './contacts/narrow-phase';
export { prepareContacts } from './contacts/prepare';
export { relax, solve, warmStart } from './contacts/solver';
export { listFastBodies } from './continuous/fast-bodies';
export {
  commit,
  copySorted,
  integratePositions,
  integrateVelocities,
  publish,
  publishStrip,
  reorder,
} from './core/bodies';
export { hasBadTarget, pullBodies } from './forces/pull';
export { solveFriction, warmStartRough } from './friction/friction';
export { emptyFriction, prepareFriction, storeFriction } from './friction/prepare';
export { loadAngular, turnBodies, turnProjectiles } from './friction/rotation';
export { pairAcross, pairWithin } from './grid/candidates';
export { predictPaths } from './grid/paths';
export { findCells, measureCircles, placeCircles, sortBand } from './grid/sort';
export { prepareLanes } from './lanes/index';
export {
  dropLinkedPairs,
  measureLinks,
  prepareLinks,
  publishLinks,
  pullSprings,
  relaxLinks,
  solveLinks,
  warmStartLinks,
} from './links/links';
export { findPostSag, followChords } from './links/posts';
export { findSag } from './links/sag';
export { applyPressure, computeDensity } from './liquid/liquid';
export { claimNeighbours, takeNeighbours, tellNeighbours } from './liquid/neighbours';
export { loadParticles, placeParticles, widenPaths } from './liquid/particles';
export { storeParticles } from './liquid/squeeze';
export { findGiants, measureWalls, meetsGiant, pushGiants } from './liquid/walls';
export { accelerateRigids, moveRigids } from './rigid/bodies';
export { copyRigidContacts, prepareRigids, storeRigids } from './rigid/prepare';
export { bounceRigids, relaxRigids, solveRigids, warmStartRigids } from './rigid/solver';
export { keepFrozen, setFrictionAside, setRowsAside } from './sleep/frozen';
export { watchStrip } from './sleep/watch';
export { listNearTerrain } from './terrain/near';
