/** A deep tank, against LiquidFun with the iterations that bring its squeeze nearest to ours. */
import { liquidFunTank, type Tank } from '../engines/liquidfun.ts';
import { ALL_THREADS } from '../engines/shellstorm.ts';
import { GRAVITY, ourTank, SPACING } from '../engines/tank.ts';
import { findFewest } from '../search.ts';
import { atLeast, figure, lead, percent, progress, type Suite, times, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

/** The search for LiquidFun's iterations starts here, and goes up or down. */
const LIKELY_ITERATIONS = 7;
const MOST_ITERATIONS = 12;

interface Settled {
  name: string;
  tank: Tank;
  squeeze: number;
}

const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

/** How far the centre of mass lies below that of the lattice that it began as. It is a second's mean, as a tank may ring. */
function measureSqueeze(tank: Tank, rows: number): number {
  const samples = Array.from({ length: 20 }, () => {
    repeat(3, tank.step);
    return mean(tank.heights());
  });
  return 1 - mean(samples) / (rows / 2);
}

export default {
  order: 18,
  inShortRun: true,
  async run(settings) {
    const [columns, rows, warmUpSteps] = settings.quick ? [16, 16, 20] : [313, 64, 240];
    const work = `Tank of ${whole(columns * rows)}, ${rows} rows deep`;
    const settle = (name: string, tank: Tank): Settled => {
      progress(`${work}: ${name}`);
      repeat(warmUpSteps, tank.step);
      return { name, tank, squeeze: measureSqueeze(tank, rows) };
    };
    const ours = settle('Shellstorm', await ourTank(columns, rows, 1));
    const theirs = await findFewest(
      async (iterations) =>
        settle(
          `LiquidFun, ${iterations} iterations`,
          await liquidFunTank(columns, rows, GRAVITY / SPACING, iterations),
        ),
      ({ squeeze }) => squeeze <= ours.squeeze,
      { first: LIKELY_ITERATIONS, most: MOST_ITERATIONS },
    );
    const gap = ({ squeeze }: Settled): number => Math.abs(squeeze - ours.squeeze);
    const all = [ours, ...theirs.sort((a, b) => gap(a) - gap(b))];
    if (settings.long)
      all.push(settle(`Shellstorm, ${ALL_THREADS} threads`, await ourTank(columns, rows, ALL_THREADS)));
    const ms = alternate(
      all.map(({ tank }) => tank.step),
      turnsFor(settings),
    ).map(({ medianMs }) => medianMs);
    const results = all.map(({ name, tank, squeeze }, k) => [
      name,
      figure(ms[k]),
      times(ms[k] / ms[0]),
      percent(squeeze),
      figure(SPACING * Math.sqrt(mean(tank.speeds().map((speed) => speed * speed)))),
    ]);
    return {
      leads: [lead('Water', `${whole(columns * rows)} bodies, same squeeze`, ms[0], 'LiquidFun', ms[1])],
      targets: [atLeast(`${work}, one thread, against LiquidFun at the same squeeze`, ms[1] / ms[0], 2.5)],
      tables: [
        {
          title: work,
          columns: ['Engine', 'Median ms', 'Against the first', 'Squeeze', 'RMS speed'],
          rows: results,
        },
      ],
    };
  },
} satisfies Suite;
