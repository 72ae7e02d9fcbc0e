/** What a world pays for choosing its own substeps: nothing at rest, a little as a flood lands, and more under a great load. */
import { median } from '../../src/measure/index.ts';
import { findScene, type Scene, type SceneOptions } from '../../src/scenes/index.ts';
import { atMost, figure, progress, type Suite, type Target, times, whole } from '../suite.ts';
import { ROUGH, repeat } from '../timing.ts';

const REFERENCES: [label: string, name: string, options?: SceneOptions][] = [
  ['gas', 'gas'],
  ['pile', 'pile'],
  ['pile with friction', 'pile', ROUGH],
  ['dam', 'dam'],
];
/** The wrecking ball's radius and density, as multiples of a shell's. It is thrown down from the top. */
const BALL = { radii: 20, density: 50, speed: 400 };
/** Equal floods take each step in turn, and the median is kept, so that a pause of the machine isn't taken for a slow step. */
const COPIES = 3;

interface Spell {
  ms: number[];
  substeps: number[];
}

function timeSteps(floods: Scene[], steps: number): Spell {
  const spell: Spell = { ms: [], substeps: [] };
  repeat(steps, () => {
    const each = floods.map((flood) => {
      const start = performance.now();
      flood.step();
      return performance.now() - start;
    });
    spell.ms.push(median(each));
    spell.substeps.push(floods[0].world.substeps);
  });
  return spell;
}

function dropBall({ world }: Scene): void {
  const radius = BALL.radii * world.bodies.radius[0];
  const mass = BALL.density * BALL.radii ** 2 * world.getMass(world.bodies.id[0]);
  // It takes a shell's place, as the world is full.
  world.remove(world.bodies.id[0]);
  world.add({ x: (world.width as number) / 2, y: radius, radius, mass, vy: BALL.speed });
}

export default {
  order: 54,
  async run({ quick }) {
    const [count, floodCount, second] = quick ? [500, 500, 6] : [20_000, 50_000, 60];
    const targets: Target[] = [];
    const staysLow = (work: string, substeps: number): number =>
      targets.push(atMost(`Substeps once settled, ${work}`, substeps, 4, whole));
    for (const [label, name, options] of REFERENCES) {
      progress(`${label}, ${whole(count)} bodies`);
      const scene = await findScene(name).create({ count, threads: 1, ...options });
      repeat(10 * second, () => scene.step());
      staysLow(`${label}, ${whole(count)}`, scene.world.substeps);
      scene.dispose();
    }

    const work = `flood of ${whole(floodCount)}`;
    progress(work);
    const floods: Scene[] = [];
    while (floods.length < COPIES)
      floods.push(await findScene('flood').create({ count: floodCount, threads: 1 }));
    // The first steps would time the compiler.
    timeSteps(floods, second / 2);
    const falling = timeSteps(floods, 14 * second);
    const settled = timeSteps(floods, second);
    for (const flood of floods) dropBall(flood);
    const wrecked = timeSteps(floods, 4 * second);
    for (const flood of floods) flood.dispose();

    const restMs = median(settled.ms);
    staysLow(work, Math.max(...settled.substeps));
    targets.push(
      atMost(`Worst step of a falling ${work}, against a settled one`, Math.max(...falling.ms) / restMs, 2),
      {
        work: 'Worst step of that flood under a wrecking ball, against a settled one',
        goal: '',
        measured: times(Math.max(...wrecked.ms) / restMs),
      },
    );
    const rows = Object.entries({ Falling: falling, Settled: settled, 'Under a wrecking ball': wrecked }).map(
      ([name, { ms, substeps }]) => [
        name,
        ...[median(ms), Math.max(...ms)].map(figure),
        ...[median(substeps), Math.max(...substeps)].map(whole),
      ],
    );
    const columns = ['Flood', 'Median ms', 'Worst ms', 'Median substeps', 'Most substeps'];
    return { targets, tables: [{ title: `Substeps by need, ${work}, one thread`, columns, rows }] };
  },
} satisfies Suite;
