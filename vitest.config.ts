import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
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

/** These leave no change to a module or a global behind. So they share a process, which loads and warms up the code once. */
const SHARED = 'tests/{app,browser,examples,games,overlay,render,scenes}/**/*.test.ts';

export default defineConfig(({ mode }) => {
  const project = (name: string, include: string, exclude: string[], isolate: boolean): ViteUserConfig => ({
    // A project doesn't inherit the mode, which tests/matrix.ts reads.
    mode,
    plugins: [bundledPhysics],
    resolve: { alias: [LIBRARY_ALIAS] },
    test: {
      name,
      include: [include],
      exclude: mode === 'quick' ? [...exclude, ...SLOW] : exclude,
      isolate,
      // The deadlines only catch hangs. Speed is measured in the benchmarks.
      testTimeout: 300_000,
      hookTimeout: 300_000,
    },
  });
  return {
    test: {
      globalSetup: 'tests/global-setup.ts',
      maxWorkers: 2,
      projects: [
        project('shared', SHARED, [], false),
        project('alone', 'tests/**/*.test.ts', [SHARED], true),
      ],
    },
  };
});
