import { defineConfig } from 'vite';
import { inlinePhysics } from './tools/inline-physics.ts';

/** Shared memory, and so the physics threads, exist only on a cross-origin isolated page. */
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export default defineConfig({
  root: 'src/app',
  base: './',
  plugins: [inlinePhysics()],
  server: { headers },
  build: { outDir: '../../dist/app', emptyOutDir: true },
});
