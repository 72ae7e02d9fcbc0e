/** Finding every overlapping pair from scratch, in arrays whose order has nothing to do with position. */
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import { CollisionGrid } from '../../src/index.ts';
import type { Bodies } from '../../src/measure/index.ts';
import { findScene } from '../../src/scenes/index.ts';
import { atLeast, figure, type Suite, times, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

/** Prepares a search, which returns how many pairs overlap. */
type Finder = (bodies: Bodies) => () => number;

/** An elastic gas has next to no overlaps, so the search is for near misses: radii are this much larger. */
const REACH = 1.25;

function overlaps({ x, y, radius }: Bodies, a: number, b: number): boolean {
  const dx = x[a] - x[b];
  const dy = y[a] - y[b];
  const sum = radius[a] + radius[b];
  return dx * dx + dy * dy < sum * sum;
}

const grid: Finder = ({ count, x, y, radius }) => {
  const collisions = new CollisionGrid(count);
  return () => collisions.findPairs(x, y, radius, count);
};

const kdbush: Finder = (bodies) => {
  const { count, x, y, radius } = bodies;
  const largest = radius.reduce((a, b) => Math.max(a, b));
  const near = new Uint32Array(count);
  return () => {
    const index = new KDBush(count, undefined, Float32Array);
    for (let i = 0; i < count; i++) index.add(x[i], y[i]);
    index.finish();
    let pairs = 0;
    for (let a = 0; a < count; a++) {
      const found = index.withinInto(x[a], y[a], radius[a] + largest, near);
      for (let k = 0; k < found; k++) if (near[k] > a && overlaps(bodies, a, near[k])) pairs++;
    }
    return pairs;
  };
};

const flatbush: Finder = (bodies) => () => {
  const { count, x, y, radius: r } = bodies;
  const index = new Flatbush(count);
  for (let i = 0; i < count; i++) index.add(x[i] - r[i], y[i] - r[i], x[i] + r[i], y[i] + r[i]);
  index.finish();
  let pairs = 0;
  let a = 0;
  // Counting in the filter, and refusing every match, spares Flatbush from building its result arrays.
  const visit = (b: number): boolean => {
    if (b > a && overlaps(bodies, a, b)) pairs++;
    return false;
  };
  for (; a < count; a++) index.search(x[a] - r[a], y[a] - r[a], x[a] + r[a], y[a] + r[a], visit);
  return pairs;
};

function allPairs(bodies: Bodies): number {
  let pairs = 0;
  for (let a = 0; a < bodies.count; a++) {
    for (let b = a + 1; b < bodies.count; b++) if (overlaps(bodies, a, b)) pairs++;
  }
  return pairs;
}

async function mixedGas(count: number): Promise<Bodies> {
  const scene = await findScene('gas').create({ count, threads: 1 });
  repeat(scene.warmUpSteps, () => scene.step());
  const { bodies } = scene.world;
  const [x, y, vx, vy, radius] = [bodies.x, bodies.y, bodies.vx, bodies.vy, bodies.radius].map((field) =>
    field.slice(0, count),
  );
  scene.dispose();
  return { count, x, y, vx, vy, radius: radius.map((each) => each * REACH) };
}

export default {
  order: 30,
  async run(settings) {
    const count = settings.quick ? 2000 : 50_000;
    const bodies = await mixedGas(count);
    const names = ['Shellstorm', 'KDBush', 'Flatbush', 'All pairs, once'];
    const searches = [grid, kdbush, flatbush].map((finder) => finder(bodies));
    for (const search of searches) repeat(5, search);
    const medians = alternate(searches, turnsFor(settings)).map(({ medianMs }) => medianMs);

    const start = performance.now();
    const expected = allPairs(bodies);
    medians.push(performance.now() - start);
    for (const [i, search] of searches.entries()) {
      const found = search();
      if (found !== expected) throw new Error(`${names[i]} found ${found} pairs, and there are ${expected}.`);
    }

    const work = `findPairs, gas, ${whole(count)}, unsorted`;
    const rows = medians.map((ms, i) => [names[i], figure(ms), times(ms / medians[0]), whole(expected)]);
    return {
      targets: [atLeast(`${work}, against KDBush`, medians[1] / medians[0], 8)],
      tables: [{ title: work, columns: ['Search', 'Median ms', 'Against the first', 'Pairs found'], rows }],
    };
  },
} satisfies Suite;
