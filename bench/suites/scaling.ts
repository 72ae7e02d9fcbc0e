/** Step time against count for every engine, and how the lead over Box2D changes with the count. */
import type { Panel } from '../chart.ts';
import { box2d } from '../engines/box2d.ts';
import type { Engine } from '../engines/engine.ts';
import { matter } from '../engines/matter.ts';
import { planck } from '../engines/planck.ts';
import { rapier } from '../engines/rapier.ts';
import { ALL_THREADS, shellstorm } from '../engines/shellstorm.ts';
import {
  atLeast,
  figure,
  type Lead,
  type Suite,
  span,
  type Table,
  type Target,
  times,
  whole,
} from '../suite.ts';
import { race, sceneAt, type Turns } from '../timing.ts';

/** Each count is three times the last, or near it. */
const COUNTS = [100, 320, 1000, 3200, 10_000, 32_000, 100_000, 320_000];

/** Up to this count, a step's fixed costs show. */
const FEW = 1000;

/** V8 compiles what runs once a step only after about this many, which in a large world is hidden by the rest. */
const WARM_UP_STEPS = 2000;

/** An engine, and the most bodies that it is given in each scene: about where a step outgrows a 60 fps frame. */
interface Entry {
  engine: Engine;
  gas: number;
  pile: number;
}

const OURS: Entry = { engine: shellstorm(), gas: 100_000, pile: 32_000 };
const RIVAL: Entry = { engine: box2d(), gas: 32_000, pile: 10_000 };
const ENTRIES: Entry[] = [
  { engine: shellstorm({ threads: ALL_THREADS }), gas: 320_000, pile: 100_000 },
  OURS,
  { engine: shellstorm({ simd: false }), gas: 32_000, pile: 3200 },
  RIVAL,
  { engine: rapier, gas: 10_000, pile: 3200 },
  { engine: matter, gas: 3200, pile: 320 },
  { engine: planck, gas: 1000, pile: 320 },
];

/** Short steps are noisier, and cheap to take more of. */
const turnsAt = (count: number): Turns => ({ rounds: count <= 1000 ? 8 : 3, calls: 5 });

async function timeCounts(name: 'gas' | 'pile', counts: number[]): Promise<Panel> {
  const lines = ENTRIES.map(({ engine }) => ({ name: engine.name, ms: [] as number[] }));
  for (const count of counts) {
    const engines = ENTRIES.filter((entry) => count <= entry[name]).map(({ engine }) => engine);
    for (const { engine, medianMs } of await race(engines, sceneAt(name, count), turnsAt(count))) {
      lines.find((line) => line.name === engine.name)?.ms.push(medianMs);
    }
  }
  return { title: name, counts, lines };
}

/** On a world of its own, so that every engine is then timed over the same steps of a scene. */
async function warmUp(count: number, warmUpSteps: number): Promise<void> {
  const engines = ENTRIES.map(({ engine }) => engine);
  for (const name of ['gas', 'pile'])
    await race(engines, { ...sceneAt(name, count), warmUpSteps }, { rounds: 1, calls: 1 });
}

/** Box2D's time over ours, at each count that it was given. */
function leadsIn({ lines }: Panel): number[] {
  const [ours, theirs] = [OURS, RIVAL].map((entry) => lines[ENTRIES.indexOf(entry)].ms);
  return theirs.map((ms, k) => ms / ours[k]);
}

function tabulate({ title, counts, lines }: Panel): Table {
  return {
    title: `Median ms a step by count, ${title}`,
    columns: ['Engine', ...counts.map(whole)],
    rows: lines.map(({ name, ms }) => [name, ...counts.map((_, k) => (k in ms ? figure(ms[k]) : ''))]),
  };
}

export default {
  order: 20,
  async run({ quick }) {
    const all = quick ? [64, 192] : COUNTS;
    const cold = await timeCounts('gas', all.slice(0, 1));
    await warmUp(all[0], quick ? 0 : WARM_UP_STEPS);
    const panels: Panel[] = [];
    const leads: Lead[] = [];
    const targets: Target[] = [];
    for (const [name, subject] of [
      ['gas', 'Gas'],
      ['pile', 'Pile'],
    ] as const) {
      const most = Math.max(...ENTRIES.map((entry) => entry[name]));
      const panel = await timeCounts(
        name,
        all.filter((count) => count <= most),
      );
      const ratios = leadsIn(panel);
      const detail = `from ${span(all.slice(0, ratios.length), whole)} bodies`;
      leads.push({ subject, detail, peer: RIVAL.engine.name, ratio: span(ratios) });
      const few = all.filter((count) => count <= FEW);
      const work = `Step, ${name}, ${span(few, whole)} bodies, against Box2D, at worst`;
      targets.push(atLeast(work, Math.min(...ratios.slice(0, few.length)), 3));
      panels.push(panel);
    }
    targets.push({
      work: `Step, gas, ${all[0]} bodies, in a program's first steps, against Box2D`,
      goal: '',
      measured: times(leadsIn(cold)[0]),
    });
    return { leads, targets, tables: panels.map(tabulate), charts: { 'step-time.svg': panels } };
  },
} satisfies Suite;
