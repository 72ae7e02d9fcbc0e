/** Where a step's time goes, by the world's own `stats.phaseMs`. */
import { median } from '../../src/measure/index.ts';
import { defineFileScene, type SceneFile } from '../../src/scenes/index.ts';
import { figure, percent, progress, type Suite, whole } from '../suite.ts';
import { repeat, roughPileAt, sceneAt } from '../timing.ts';

const PHASES = ['sort', 'contacts', 'solve', 'finish'] as const;

async function profile(name: string, file: SceneFile, steps: number): Promise<string[]> {
  progress(name);
  const scene = await defineFileScene(file).create({ threads: 1 });
  const { stats } = scene.world;
  repeat(scene.warmUpSteps, () => scene.step());
  const samples = Array.from({ length: steps }, () => {
    scene.step();
    return { ...stats.phaseMs, stepMs: stats.stepMs };
  });
  scene.dispose();
  const shares = PHASES.map((phase) => median(samples.map((each) => each[phase] / each.stepMs)));
  return [name, figure(median(samples.map(({ stepMs }) => stepMs))), ...shares.map(percent)];
}

export default {
  order: 13,
  async run({ quick }) {
    const [count, steps] = quick ? [640, 5] : [20_000, 80];
    const rows = [
      await profile('Gas', sceneAt('gas', count), steps),
      await profile('Pile', sceneAt('pile', count), steps),
      await profile('Pile with friction', roughPileAt(count), steps),
    ];
    const title = `Share of a step by phase, ${whole(count)} bodies, one thread`;
    const columns = ['Scene', 'Median ms', 'Sort', 'Contacts', 'Solve', 'Finish'];
    return { targets: [], tables: [{ title, columns, rows }] };
  },
} satisfies Suite;
