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
  '**/{package,dev-server,determinism,flow,crowds,pinned,terrain,trust,friction,sleep,links,liquid,threads,layout,flood,bots,coach}.test.ts',
  '**/{sandbox,saved,projectiles,queries,seams,steering,experiment,streams,chain}.test.ts',
  '**/{impacts,substeps,link-loads,liquid-level,buoyancy,sleep-support,sleep-random}.test.ts',
  'tests/games/centipede/{rules,level}.test.ts',
];

/**
 * Each of these gets a process of its own. They watch what happens once in a process, such as a warning or the
 * compiling of the kernel, or they change Node's own modules. All other files share processes, which load and warm
 * up the code once, so they must leave no change to a module or a global behind.
 */
const ALONE = 'tests/{physics/{flow,links,misuse,platforms,threads},cli/dev-server}.test.ts';

/** These load browser drivers and bundlers, whose large heaps would slow the garbage collections of the others. */
const TOOLED = 'tests/{browser/*,release/*,cli/package}.test.ts';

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
      testTimeout: mode === 'full' ? 900_000 : 300_000,
      hookTimeout: 300_000,
    },
  });
  return {
    test: {
      globalSetup: 'tests/global-setup.ts',
      maxWorkers: 2,
      projects: [
        project('alone', ALONE, [], true),
        project('browser', TOOLED, [], false),
        project('node', 'tests/**/*.test.ts', [ALONE, TOOLED], false),
      ],
    },
  };
});
