/** The SIMD kernel, in AssemblyScript. Each pass mirrors the TypeScript pass of the same name, which explains it. */

export { accelerate, commit, gather, keep, move, publish } from './bodies';
export { bounce, relax, solve, warmStart } from './contacts';
export { hold, recall } from './held';
export { prepare, sift } from './narrow';
export { findStray, predict } from './paths';
