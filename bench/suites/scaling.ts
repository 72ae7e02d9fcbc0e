/** Step time against count for every engine. An engine drops out once the next count would take too long. */
import { drawChart, type Panel } from '../chart.ts';
import { box2d } from '../engines/box2d.ts';
import { matter } from '../engines/matter.ts';
import { planck } from '../engines/planck.ts';
import { rapier } from '../engines/rapier.ts';
import { ALL_THREADS, shellstorm } from '../engines/shellstorm.ts';
import { figure, type Suite, type Table, whole } from '../suite.ts';
import { race, sceneAt } from '../timing.ts';

/** Each count is three times the last, or near it. */
const COUNTS = [100, 320, 1000, 3200, 10_000, 32_000, 100_000, 320_000, 1_000_000];
/** An engine that is slower than this at one count would take long over the next, well past 60 fps anyway. */
const LIMIT_MS = { gas: 30, pile: 12 };
const TURNS = { rounds: 3, calls: 5 };

export default {
  order: 20,
  async run({ quick }) {
    const counts = quick ? [64, 192] : COUNTS;
    const ours = [shellstorm({ threads: ALL_THREADS }), shellstorm(), shellstorm({ simd: false })];
    const engines = [...ours, box2d(), rapier, matter, planck];
    // A run that isn't counted, or the first count would be timed on code that isn't compiled yet.
    await race(engines, sceneAt('pile', counts[0]), TURNS);
    const panels: Panel[] = [];
    const tables: Table[] = [];
    for (const name of ['gas', 'pile'] as const) {
      const medians = engines.map((): number[] => []);
      let running = engines;
      let reached = 0;
      for (; reached < counts.length && running.length > 0; reached++) {
        const outcomes = await race(running, sceneAt(name, counts[reached]), TURNS);
        for (const { engine, medianMs } of outcomes) medians[engines.indexOf(engine)].push(medianMs);
        running = outcomes.filter(({ medianMs }) => medianMs < LIMIT_MS[name]).map(({ engine }) => engine);
      }
      const used = counts.slice(0, reached);
      panels.push({
        title: name,
        counts: used,
        lines: engines.map((it, i) => ({ name: it.name, ms: medians[i] })),
      });
      tables.push({
        title: `Median ms a step by count, ${name}`,
        columns: ['Engine', ...used.map(whole)],
        rows: engines.map((it, i) => [
          it.name,
          ...used.map((_, k) => (k in medians[i] ? figure(medians[i][k]) : '')),
        ]),
      });
    }
    return { targets: [], tables, charts: { 'step-time.svg': drawChart(panels) } };
  },
} satisfies Suite;
