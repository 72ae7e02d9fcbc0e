/** Modules that tools/inline-physics.ts compiles from source and inlines. */

declare module 'inline:kernel' {
  /** The SIMD kernel in base64. A module must say whether its memory is shared, so there is one of each. */
  export const plain: string;
  export const shared: string;
}

declare module 'inline:worker' {
  /** threads/worker.ts with all that it imports, as one script. */
  export const source: string;
}
