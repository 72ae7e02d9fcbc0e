/** This build's step beside that of the build that `--against` names. The targets are for the last release. */
import { pathToFileURL } from 'node:url';
import { World } from '../../src/index.ts';
import { findScene, SCENES, type Scene, type SceneOptions } from '../../src/scenes/index.ts';
import { ourTank } from '../engines/tank.ts';
import { atLeast, figure, progress, type Suite, type Target, times, whole } from '../suite.ts';
import { alternate, ROUGH, repeat, turnsFor } from '../timing.ts';

/** How many times as fast each scene must be, at 20,000 bodies on one thread. The others must be no slower. */
const GAINS: Record<string, number> = { gas: 1.7, pile: 1.2 };

const OTHER_PATHS = [
  { count: 1000, threads: 1, rounds: 400 },
  { count: 50_000, threads: 2, rounds: 30 },
  { count: 3200, threads: 1, simd: false, rounds: 30 },
];

/** What is timed. A scene is one. */
type Work = Pick<Scene, 'world' | 'step' | 'warmUpSteps' | 'dispose'>;
type Options = SceneOptions & { count: number };
const TANK_ROWS = 64;

/** The references that aren't scenes by themselves. */
const OTHER_WORK: Record<string, (options: Options) => Promise<Work>> = {
  'pile with friction': (options) => findScene('pile').create({ ...options, ...ROUGH }),
  tank: async ({ count }) => ({
    ...(await ourTank(Math.ceil(count / TANK_ROWS), TANK_ROWS, 1)),
    warmUpSteps: 240,
    dispose(): void {},
  }),
};

/** Today's scene, rules included, in a world of another build. */
async function createIn(Build: typeof World, name: string, options: Options): Promise<Work> {
  const { create } = World;
  World.create = Build.create;
  try {
    return await (OTHER_WORK[name]?.(options) ?? findScene(name).create(options));
  } finally {
    World.create = create;
  }
}

export default {
  order: 95,
  inShortRun: true,
  needsAgainst: true,
  async run(settings) {
    const other = await import(pathToFileURL(settings.against as string).href);
    const rows: string[][] = [];
    /** Undefined for a scene with rigid bodies or joints, if the earlier build has none. */
    const compare = async (name: string, rounds: number, options: Options): Promise<number | undefined> => {
      const count = settings.quick ? options.count / 10 : options.count;
      progress(`${name}, ${whole(count)} bodies`);
      const ours = await createIn(World, name, { ...options, count });
      if (ours.world.rigids.count + ours.world.joints.count > 0 && !other.World.prototype.addRigid) {
        ours.dispose();
        return undefined;
      }
      const scenes = [await createIn(other.World, name, { ...options, count }), ours];
      const steps = scenes.map((scene) => () => scene.step());
      for (const step of steps) repeat(scenes[0].warmUpSteps, step);
      const [before, now] = alternate(steps, turnsFor(settings, rounds)).map(({ medianMs }) => medianMs);
      const path = options.simd === false ? 'No SIMD' : `SIMD, ${options.threads}`;
      const growth = ours.world.stats.bytes / scenes[0].world.stats.bytes;
      rows.push([name, whole(count), path, figure(before), figure(now), times(before / now), times(growth)]);
      for (const scene of scenes) scene.dispose();
      return before / now;
    };

    const targets: Target[] = [];
    const names = [...SCENES.map(({ name }) => name), ...Object.keys(OTHER_WORK)];
    for (const name of names.filter((each) => settings.long || each in GAINS)) {
      const gain = await compare(name, name in GAINS ? 100 : 30, { count: 20_000, threads: 1 });
      if (gain === undefined) continue;
      targets.push(
        atLeast(`Step, ${name}, 20,000, one thread, against the earlier build`, gain, GAINS[name] ?? 1),
      );
    }
    for (const { rounds, ...options } of settings.long ? OTHER_PATHS : []) {
      for (const name of Object.keys(GAINS)) await compare(name, rounds, options);
    }
    const columns = [
      'Scene',
      'Bodies',
      'Kernel, threads',
      'Earlier build, ms',
      'This build, ms',
      'Times as fast',
      'Times the memory',
    ];
    return { targets, tables: [{ title: 'Against an earlier build', columns, rows }] };
  },
} satisfies Suite;
