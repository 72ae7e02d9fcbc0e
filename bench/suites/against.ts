/** This build's step beside that of the build that `--against` names. Without the option it finds nothing. */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { shellstorm } from '../engines/shellstorm.ts';
import { figure, type Suite, times, whole } from '../suite.ts';
import { race, sceneAt, turnsFor } from '../timing.ts';

const CASES = [
  { count: 20_000, threads: 1, simd: true },
  { count: 1000, threads: 1, simd: true },
  { count: 50_000, threads: 2, simd: true },
  { count: 20_000, threads: 1, simd: false },
];

export default {
  order: 95,
  async run(settings) {
    if (!settings.against) return { targets: [], tables: [] };
    const other = await import(pathToFileURL(resolve(settings.against, 'dist/lib/physics.js')).href);
    const rows: string[][] = [];
    for (const { count, ...path } of CASES) {
      for (const name of ['gas', 'pile']) {
        const scene = sceneAt(name, settings.quick ? count / 10 : count);
        const turns = turnsFor(settings, Math.round((path.simd ? 2e6 : 4e5) / count));
        const [before, now] = await race([shellstorm(path, other.World), shellstorm(path)], scene, turns);
        const medians = [before.medianMs, now.medianMs].map(figure);
        rows.push([
          name,
          whole(scene.count),
          now.engine.name,
          ...medians,
          times(now.medianMs / before.medianMs),
        ]);
      }
    }
    const columns = ['Scene', 'Bodies', 'Path', 'That build, ms', 'This build, ms', 'Ratio'];
    return { targets: [], tables: [{ title: 'Against another build', columns, rows }] };
  },
} satisfies Suite;
