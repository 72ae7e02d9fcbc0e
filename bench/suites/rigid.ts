/** Rigid bodies alone, on grains and in liquid, against Box2D and LiquidFun, with the errors that each time bought. */
import * as accuracy from '../rigid/accuracy.ts';
import { inBox2D, inLiquidFun, inShellstorm } from '../rigid/engines.ts';
import { crates, drum, floats, pyramids, type Running, type Setup, type State } from '../rigid/setups.ts';
import { findFewest } from '../search.ts';
import {
  atLeast,
  atMost,
  type Findings,
  figure,
  lead,
  progress,
  type Settings,
  type Suite,
  type Table,
  times,
  whole,
} from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

const { mean, worst } = accuracy;

/** The search for LiquidFun's iterations starts at the first, and goes up or down. */
const ITERATIONS = { first: 6, most: 12 };
/** Errors are means of so many looks, so many steps apart, as a world may ring. */
const LOOKS = 5;
const STEPS_BETWEEN = 11;

interface Measure {
  name: string;
  of(setup: Setup, state: State): number;
  format(value: number): string;
}

const share = (name: string, of: Measure['of']): Measure => ({
  name,
  of,
  format: (value) => `${(100 * value).toFixed(2)}%`,
});
const speed = (name: string, kind: 'boxes' | 'circles'): Measure => ({
  name,
  of: (_, state) => accuracy.rmsSpeed(state[kind]),
  format: (value) => `${value.toFixed(3)} m/s`,
});

const OVERLAPS = [
  share('Mean overlap', (setup, state) => mean(accuracy.boxOverlaps(setup, state))),
  share('Worst overlap', (setup, state) => worst(accuracy.boxOverlaps(setup, state))),
];
const BOX_SPEED = speed('RMS speed of boxes', 'boxes');
const ESCAPED: Measure = { name: 'Escaped', of: accuracy.countEscaped, format: (n) => whole(Math.ceil(n)) };
const SQUEEZE = share('Squeeze', accuracy.squeeze);
const STANDING = [
  ...OVERLAPS,
  share("Top's sinking", (setup, state) => accuracy.topShift(setup, state, 'y')),
  share("Top's drift", (setup, state) => accuracy.topShift(setup, state, 'x')),
  BOX_SPEED,
  ESCAPED,
];
const ON_GRAINS = [
  ...OVERLAPS,
  share('Mean overlap with grains', (setup, state) => mean(accuracy.circleOverlaps(setup, state))),
  share('Worst overlap with grains', (setup, state) => worst(accuracy.circleOverlaps(setup, state))),
  share('Mean overlap among grains', (_, state) => mean(accuracy.grainOverlaps(state))),
  BOX_SPEED,
  ESCAPED,
];
const AFLOAT = [
  SQUEEZE,
  share('Error of draught', accuracy.floatError),
  BOX_SPEED,
  speed('RMS speed of drops', 'circles'),
  ESCAPED,
];

interface Settled {
  name: string;
  running: Running;
  /** One for each measure. */
  errors: number[];
}

function describe({ name, boxes, circles, liquid }: Setup): string {
  const crowd = circles.length > 0 ? ` and ${whole(circles.length)} ${liquid ? 'drops' : 'grains'}` : '';
  return `${name}, ${whole(boxes.length)} boxes${crowd}`;
}

function settle(name: string, running: Running, setup: Setup, measures: Measure[], quick: boolean): Settled {
  progress(`${describe(setup)}: ${name}`);
  repeat(quick ? 20 : setup.warmUpSteps, running.step);
  const states = Array.from({ length: quick ? 1 : LOOKS }, () => {
    repeat(STEPS_BETWEEN, running.step);
    return running.read();
  });
  return { name, running, errors: measures.map(({ of }) => mean(states.map((state) => of(setup, state)))) };
}

/** Times them in turn, and is then done with them. */
function time(
  title: string,
  all: Settled[],
  measures: Measure[],
  settings: Settings,
): { ms: number[]; table: Table } {
  const ms = alternate(
    all.map(({ running }) => running.step),
    turnsFor(settings),
  ).map(({ medianMs }) => medianMs);
  const rows = all.map(({ name, running, errors }, k) => [
    name,
    figure(ms[k]),
    times(ms[k] / ms[0]),
    whole(running.substeps()),
    ...measures.map(({ format }, m) => format(errors[m])),
  ]);
  for (const { running } of all) running.dispose();
  const columns = [
    'Engine',
    'Median ms',
    'Against the first',
    'Substeps',
    ...measures.map(({ name }) => name),
  ];
  return { ms, table: { title, columns, rows } };
}

/** LiquidFun with the most iterations that leave it more squeezed than ours, and then with one more. */
async function settleLiquidFun(setup: Setup, ours: Settled, quick: boolean): Promise<Settled[]> {
  const squeeze = AFLOAT.indexOf(SQUEEZE);
  const trials = await findFewest(
    async (count) => settle('LiquidFun', await inLiquidFun(setup, count), setup, AFLOAT, quick),
    ({ errors }) => errors[squeeze] <= ours.errors[squeeze],
    ITERATIONS,
  );
  return trials.reverse();
}

async function compare(
  setup: Setup,
  measures: Measure[],
  goal: number,
  settings: Settings,
): Promise<Findings> {
  const { quick } = settings;
  const ours = settle('Shellstorm', inShellstorm(setup), setup, measures, quick);
  const peers = setup.liquid
    ? await settleLiquidFun(setup, ours, quick)
    : [settle('Box2D', await inBox2D(setup), setup, measures, quick)];
  const [peer, work] = [peers[0], describe(setup)];
  const { ms, table } = time(`Step, ${work}`, [ours, ...peers], measures, settings);
  // Errors are compared as they are shown, so that two that round to nothing are equal.
  const isAsGood = measures.map(
    ({ format }, m) => ours.errors[m] <= peer.errors[m] || format(ours.errors[m]) === format(peer.errors[m]),
  );
  return {
    leads: [lead('Rigid bodies', work, ms[0], peer.name, ms[1])],
    targets: [
      atLeast(`Step, ${work}, one thread, against ${peer.name}`, ms[1] / ms[0], goal),
      atLeast(
        `Errors that are no larger than ${peer.name}'s, ${setup.name}, of ${measures.length}`,
        isAsGood.filter(Boolean).length,
        measures.length,
        whole,
      ),
    ],
    tables: [table],
  };
}

/** More pyramids of one size, so that only the count changes, and not the loads. */
function scale(count: number, settings: Settings): Findings {
  const setups = [count, 10 * count].map((each) => ({ ...pyramids(each, 10), warmUpSteps: 0 }));
  const [few, many] = setups.map(({ boxes }) => whole(boxes.length));
  const all = setups.map((setup, k) =>
    settle(`Shellstorm, ${[few, many][k]} boxes`, inShellstorm(setup), setup, OVERLAPS, settings.quick),
  );
  const { ms, table } = time('Step, small pyramids', all, OVERLAPS, settings);
  return {
    targets: [atMost(`Small pyramids, ${many} boxes against ${few}`, ms[1] / ms[0], 13)],
    tables: [table],
  };
}

export default {
  order: 20,
  async run(settings) {
    const { quick } = settings;
    const all = [
      await compare(pyramids(1, quick ? 10 : 100), STANDING, 1, settings),
      await compare(drum(quick ? 50 : 2000), [...OVERLAPS, ESCAPED], 1, settings),
      await compare(quick ? crates(4, 32, 10) : crates(200, 400, 50), ON_GRAINS, 6, settings),
      await compare(quick ? floats(2, 24, 12) : floats(50, 500, 40), AFLOAT, 2, settings),
      scale(quick ? 2 : 40, settings),
    ];
    return {
      leads: all.flatMap(({ leads = [] }) => leads),
      targets: all.flatMap(({ targets }) => targets),
      tables: all.flatMap(({ tables }) => tables),
    };
  },
} satisfies Suite;
