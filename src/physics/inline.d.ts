/** Modules that tools/inline-physics.ts compiles from source and inlines. */

declare module 'inline:simd-kernel' {
  /** The kernel's WebAssembly, in base64. */
  export const simdKernel: string;
}

declare module 'inline:scalar-kernel' {
  export function createScalarKernel(imports: object): object;
}

declare module 'inline:worker' {
  /** A script whose last expression is `serveWorld` of worker.ts. */
  export const workerSource: string;
}
