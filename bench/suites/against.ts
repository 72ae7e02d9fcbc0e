/** This build's step beside that of the build that `--against` names. The targets are for the last release. */
import { pathToFileURL } from 'node:url';
import { World } from '../../src/index.ts';
import { createIn, listWork, type Options } from '../builds.ts';
import { atLeast, figure, progress, type Suite, type Target, times, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

/** How many times as fast each scene must be, at 20,000 bodies on one thread. The others must be no slower. */
const GAINS: Record<string, number> = {
  gas: 1.7,
  'gas at restitution 0.8': 1.6,
  pile: 1.5,
  'pile with friction': 1.4,
  drum: 1.4,
  tank: 1.3,
};

const OTHER_PATHS = [
  { count: 1000, threads: 1, rounds: 400 },
  { count: 50_000, threads: 2, rounds: 30 },
  { count: 3200, threads: 1, simd: false, rounds: 30 },
];

export default {
  order: 95,
  inShortRun: true,
  needsAgainst: true,
  async run(settings) {
    const other = await import(pathToFileURL(settings.against as string).href);
    const rows: string[][] = [];
    const compare = async (name: string, rounds: number, options: Options): Promise<number> => {
      const count = settings.quick ? options.count / 10 : options.count;
      progress(`${name}, ${whole(count)} bodies`);
      const ours = await createIn(World, name, { ...options, count });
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
    for (const name of listWork(other.World).filter((each) => settings.long || each in GAINS)) {
      const gain = await compare(name, name in GAINS ? 60 : 30, { count: 20_000, threads: 1 });
      targets.push(
        atLeast(`Step, ${name}, 20,000, one thread, against the earlier build`, gain, GAINS[name] ?? 1),
      );
    }
    for (const { rounds, ...options } of settings.long ? OTHER_PATHS : []) {
      for (const name of ['gas', 'pile']) await compare(name, rounds, options);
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
