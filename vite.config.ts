/** Builds the app. The library's, the examples' and the command's builds are in tools/. */
import { defineConfig } from 'vite';
import { ISOLATION_HEADERS } from './src/cli/isolation.ts';
import { OLDEST_BROWSERS } from './tools/browsers.ts';
import { inlinePhysics, MAX_CHUNK_KB } from './tools/inline-physics.ts';
import { serveExamples } from './tools/serve-examples.ts';

export default defineConfig({
  root: 'src/app',
  base: './',
  plugins: [inlinePhysics(), serveExamples()],
  server: { headers: ISOLATION_HEADERS },
  build: {
    target: OLDEST_BROWSERS,
    outDir: '../../dist/app',
    emptyOutDir: true,
    chunkSizeWarningLimit: MAX_CHUNK_KB,
    license: { fileName: 'licenses.md' },
  },
});
