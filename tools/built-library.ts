import { resolve } from 'node:path';
import type { Plugin } from 'vite';

export const BUILT_LIBRARY = 'dist/lib/index.js';

/** Sends every import of src/index.ts to the built library. By default it is bundled from there. */
export function useBuiltLibrary(library = { id: resolve(BUILT_LIBRARY), external: false }): Plugin {
  return {
    name: 'use-built-library',
    enforce: 'pre',
    resolveId: (source, importer) =>
      importer && resolve(importer, '..', source) === resolve('src/index.ts') ? library : null,
  };
}
