/** Storm must hold 60 steps a second on one thread: the heaviest second of its heaviest stage, against the flood. */
import { StormDemo } from '../../src/games/shells/storm/demo.ts';
import { PLANS, type Plan } from '../../src/games/shells/storm/plan.ts';
import { STAGE_STEPS } from '../../src/games/shells/storm/stage.ts';
import { median, percentile } from '../../src/measure/index.ts';
import { findScene } from '../../src/scenes/index.ts';
import { atMost, FRAME_MS, figure, milliseconds, percent, progress, type Suite, whole } from '../suite.ts';
import { alternate, repeat } from '../timing.ts';

const SECOND = 60;
/** With the untimed step of each turn, these span that second. */
const TURNS = { rounds: 15, calls: 3 };

interface Survey {
  plan: Plan;
  times: number[];
  bodies: number;
  /** The step that begins its heaviest second, and that second's median step. */
  from: number;
  heaviestMs: number;
}

function survey(plan: Plan, steps: number): Survey {
  progress(`storm, ${plan.name}`);
  const demo = new StormDemo(plan);
  let bodies = 0;
  const times = Array.from({ length: steps }, () => {
    const start = performance.now();
    demo.step();
    const ms = performance.now() - start;
    bodies = Math.max(bodies, demo.world.count + demo.world.rigids.count);
    return ms;
  });
  demo.dispose();
  const seconds = Array.from({ length: steps / SECOND }, (_, k) =>
    median(times.slice(k * SECOND, (k + 1) * SECOND)),
  );
  const heaviestMs = Math.max(...seconds);
  return { plan, times, bodies, from: SECOND * seconds.indexOf(heaviestMs), heaviestMs };
}

export default {
  order: 55,
  async run({ quick }) {
    const steps = quick ? SECOND : STAGE_STEPS;
    // Untimed, so that the compiler's first work falls in no stage's time.
    if (!quick) for (const plan of PLANS) survey(plan, 5 * SECOND);
    const surveys = PLANS.map((plan) => survey(plan, steps));
    const heaviest = surveys.reduce((most, each) => (each.heaviestMs > most.heaviestMs ? each : most));

    const count = quick ? 1500 : 50_000;
    progress(`flood, ${whole(count)} bodies`);
    const flood = await findScene('flood').create({ count, threads: 1 });
    repeat(flood.warmUpSteps, () => flood.step());
    const demo = new StormDemo(heaviest.plan);
    repeat(heaviest.from, () => demo.step());
    const [storm, peer] = alternate([() => demo.step(), () => flood.step()], TURNS);
    demo.dispose();
    flood.dispose();

    const slowest = Math.max(...surveys.map(({ times }) => percentile(times, 0.99)));
    const rows = surveys.map(({ plan, times, bodies, heaviestMs }) => [
      plan.name,
      whole(bodies),
      ...[median(times), heaviestMs, percentile(times, 0.99)].map(figure),
    ]);
    const work = `Storm's heaviest stage in its heaviest second, rules included, against the flood of ${whole(count)}`;
    return {
      targets: [
        atMost(work, storm.medianMs / peer.medianMs, 0.25, percent),
        atMost('Storm, p99 step of the stage where that is longest', slowest, FRAME_MS, milliseconds),
      ],
      tables: [
        {
          title: "Storm's stages, one thread",
          columns: ['Stage', 'Most bodies', 'Median ms', 'Heaviest second, ms', 'p99 ms'],
          rows,
        },
        {
          title: "Storm's heaviest second and the flood, in turn",
          columns: ['Work', 'Median ms'],
          rows: [
            ['Storm', figure(storm.medianMs)],
            ['Flood', figure(peer.medianMs)],
          ],
        },
      ],
    };
  },
} satisfies Suite;
