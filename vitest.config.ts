import { defineConfig, type Plugin } from 'vitest/config';
import { bundle } from './tools/inline-physics.ts';
import { LIBRARY_ALIAS } from './tools/vite.examples.ts';

/** Vitest reads every import through a getter, which slows the step several times. So it gets the physics bundled. */
const bundledPhysics: Plugin = {
  name: 'bundled-physics',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('/src/physics/index.ts')) return;
    const { code, moduleIds } = await bundle(id, 'es');
    for (const file of moduleIds) if (!file.startsWith('\0')) this.addWatchFile(file);
    return code;
  },
};

/** What `npm run test:quick` leaves out: the browser, packaging, and the files that run huge or long simulations. */
const SLOW = [
  'tests/{browser,examples,release}/**',
  '**/{package,dev-server,determinism,crowds,pinned,terrain,trust,friction,sleep,links,liquid,threads,layout,flood,bots,coach}.test.ts',
  '**/{sandbox,saved,projectiles,queries,seams,steering,experiment,streams,chain}.test.ts',
  'tests/games/centipede/{rules,level}.test.ts',
];

export default defineConfig(({ mode }) => ({
  plugins: [bundledPhysics],
  resolve: { alias: [LIBRARY_ALIAS] },
  // The deadlines only catch hangs. Speed is measured in the benchmarks.
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: mode === 'quick' ? SLOW : [],
    globalSetup: 'tests/global-setup.ts',
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
