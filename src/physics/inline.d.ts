/** Modules that tools/inline-physics.ts compiles from source and inlines. */

declare module 'inline:kernel' {
  /** The SIMD kernel in hex, which gzips smaller than base64 does. */
  export const kernelCode: string;
  /** The byte that says whether the memory that it imports is shared. */
  export const memoryFlagsAt: number;
}

declare module 'inline:worker' {
  /** A script that calls `serveWorld` of threads/worker.ts. */
  export const workerSource: string;
}
