/**
 * Bundles a Node program, chosen by `--mode`. The library is left out and imported from dist/lib, so that
 * every timing is of the code that users install.
 */
import { isAbsolute, posix } from 'node:path';
import { defineConfig } from 'vite';
import { BUILT_LIBRARY, useBuiltLibrary } from './built-library.ts';
import { completeLicenses } from './complete-licenses.ts';

const PROGRAMS: Record<string, { entry: string; outDir: string }> = {
  cli: { entry: 'src/cli/main.ts', outDir: 'dist/cli' },
  bench: { entry: 'bench/main.ts', outDir: 'bench/dist' },
  soak: { entry: 'tools/soak.ts', outDir: 'tools/dist' },
  pictures: { entry: 'tools/pictures/main.ts', outDir: 'tools/dist' },
};

const LICENSES = 'licenses.md';

const isPackage = (id: string): boolean => !id.startsWith('.') && !isAbsolute(id);

export default defineConfig(({ mode }) => {
  const { entry, outDir } = PROGRAMS[mode];
  // The command carries its dependencies, so that the installed package needs none of them.
  const isShipped = mode === 'cli';
  return {
    plugins: [
      useBuiltLibrary({ id: posix.relative(outDir, BUILT_LIBRARY), external: true }),
      completeLicenses(LICENSES),
    ],
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir,
      target: 'node20',
      license: isShipped && { fileName: LICENSES },
      rolldownOptions: {
        external: (id: string, importer?: string) => !isShipped && Boolean(importer) && isPackage(id),
        makeAbsoluteExternalsRelative: false,
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  };
});
