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
/** A spell is run so many times, and each step keeps its median, so that a pause of the machine isn't taken for a slow step. */
const REPEATS = 3;
/** A step is set against the settled ones within so many of it. They are timed in turn, as the machine's speed drifts. */
const NEARBY = 5;

interface Step {
  ms: number;
  substeps: number;
  /** Those of the settled flood's step that followed it. */
  settledMs: number;
  settledSubsteps: number;
  /** Its time as a multiple of a settled step's. */
  ratio: number;
}

function timeStep(flood: Scene): number {
  const start = performance.now();
  flood.step();
  return performance.now() - start;
}

function timeOnce(flood: Scene, settled: Scene, steps: number): Step[] {
  const turns = Array.from({ length: steps }, () => ({
    ms: timeStep(flood),
    settledMs: timeStep(settled),
    substeps: flood.world.substeps,
    settledSubsteps: settled.world.substeps,
  }));
  return turns.map((turn, k) => {
    const nearby = turns.slice(Math.max(0, k - NEARBY), k + NEARBY + 1);
    return { ...turn, ratio: turn.ms / median(nearby.map(({ settledMs }) => settledMs)) };
  });
}

function timeSpell(flood: Scene, settled: Scene, steps: number): Step[] {
  const starts = [flood, settled].map((scene) => ({ scene, bytes: scene.world.snapshot() }));
  const runs = Array.from({ length: REPEATS }, () => {
    for (const { scene, bytes } of starts) {
      scene.world.restore(bytes);
      // The first step would time the restore's aftermath.
      scene.step();
    }
    return timeOnce(flood, settled, steps);
  });
  return runs[0].map((step, k) => {
    const middle = (key: keyof Step): number => median(runs.map((run) => run[k][key]));
    return { ...step, ms: middle('ms'), settledMs: middle('settledMs'), ratio: middle('ratio') };
  });
}

const worstRatio = (spell: Step[]): number => Math.max(...spell.map(({ ratio }) => ratio));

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
    const create = (): Promise<Scene> => findScene('flood').create({ count: floodCount, threads: 1 });
    const [flood, settled] = [await create(), await create()];
    repeat(15 * second, () => settled.step());
    const falling = timeSpell(flood, settled, 7 * second);
    flood.world.restore(settled.world.snapshot());
    dropBall(flood);
    const wrecked = timeSpell(flood, settled, 4 * second);
    for (const scene of [flood, settled]) scene.dispose();

    const resting = falling.map(({ settledMs, settledSubsteps }) => ({
      ms: settledMs,
      substeps: settledSubsteps,
    }));
    staysLow(work, Math.max(...resting.map(({ substeps }) => substeps)));
    targets.push(atMost(`Worst step of a falling ${work}, against a settled one`, worstRatio(falling), 2), {
      work: 'Worst step of that flood under a wrecking ball, against a settled one',
      goal: '',
      measured: times(worstRatio(wrecked)),
    });
    const rows = Object.entries({ Falling: falling, Settled: resting, 'Under a wrecking ball': wrecked }).map(
      ([name, spell]) => {
        const ms = spell.map((step) => step.ms);
        const substeps = spell.map((step) => step.substeps);
        return [
          name,
          ...[median(ms), Math.max(...ms)].map(figure),
          ...[median(substeps), Math.max(...substeps)].map(whole),
        ];
      },
    );
    const columns = ['Flood', 'Median ms', 'Worst ms', 'Median substeps', 'Most substeps'];
    return { targets, tables: [{ title: `Substeps by need, ${work}, one thread`, columns, rows }] };
  },
} satisfies Suite;
