/** Finding every overlapping pair from scratch, in arrays whose order has nothing to do with position. */
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import { CollisionGrid } from '../../src/index.ts';
import type { Bodies } from '../../src/measure/index.ts';
import { findScene } from '../../src/scenes/index.ts';
import { uniformGrid } from '../engines/uniform-grid.ts';
import { atLeast, figure, lead, type Suite, times, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

/** Returns how many pairs overlap. */
type Search = () => number;

/** Code that runs once in a search is optimised only after this many. */
const WARM_UP_SEARCHES = 60;

/** The sizes of a tree's node that are tried. */
const NODE_SIZES = [4, 8, 16, 32, 64];

/** An elastic gas has next to no overlaps, so the search is for near misses: radii are this much larger. */
const REACH = 1.25;

function overlaps({ x, y, radius }: Bodies, a: number, b: number): boolean {
  const dx = x[a] - x[b];
  const dy = y[a] - y[b];
  const sum = radius[a] + radius[b];
  return dx * dx + dy * dy < sum * sum;
}

function collisionGrid({ count, x, y, radius }: Bodies): Search {
  const collisions = new CollisionGrid(count);
  return () => collisions.findPairs(x, y, radius, count);
}

function kdbush(bodies: Bodies, nodeSize: number): Search {
  const { count, x, y, radius } = bodies;
  const largest = radius.reduce((a, b) => Math.max(a, b));
  const near = new Uint32Array(count);
  return () => {
    const index = new KDBush(count, nodeSize, Float32Array);
    for (let i = 0; i < count; i++) index.add(x[i], y[i]);
    index.finish();
    let pairs = 0;
    // In the tree's own order, each query finds the last one's nodes still in the cache.
    for (let i = 0; i < count; i++) {
      const a = index.ids[i];
      const found = index.withinInto(x[a], y[a], radius[a] + largest, near);
      for (let k = 0; k < found; k++) if (near[k] > a && overlaps(bodies, a, near[k])) pairs++;
    }
    return pairs;
  };
}

const flatbush =
  (bodies: Bodies, nodeSize: number): Search =>
  () => {
    const { count, x, y, radius: r } = bodies;
    const index = new Flatbush(count, nodeSize);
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

interface Rival {
  name: string;
  search: Search;
  nodeSize?: number;
}

/** A tree at the node size that is fastest in a short trial. */
function tune(name: string, create: (nodeSize: number) => Search): Rival {
  const searches = NODE_SIZES.map(create);
  const times = alternate(searches, { rounds: 2, calls: 2 }).map(({ medianMs }) => medianMs);
  const best = times.indexOf(Math.min(...times));
  return { name, search: searches[best], nodeSize: NODE_SIZES[best] };
}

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
  inShortRun: true,
  async run(settings) {
    const count = settings.quick ? 2000 : 50_000;
    const bodies = await mixedGas(count);
    const rivals: Rival[] = [
      { name: 'Shellstorm', search: collisionGrid(bodies) },
      tune('KDBush', (nodeSize) => kdbush(bodies, nodeSize)),
      { name: 'A plain uniform grid', search: uniformGrid(bodies) },
      ...(settings.long ? [tune('Flatbush', (nodeSize) => flatbush(bodies, nodeSize))] : []),
    ];
    const searches = rivals.map(({ search }) => search);
    for (const search of searches) repeat(WARM_UP_SEARCHES, search);
    const medians = alternate(searches, turnsFor(settings, 12)).map(({ medianMs }) => medianMs);

    const start = performance.now();
    const expected = allPairs(bodies);
    medians.push(performance.now() - start);
    for (const { name, search } of rivals) {
      const found = search();
      if (found !== expected) throw new Error(`${name} found ${found} pairs, and there are ${expected}.`);
    }

    const work = `findPairs, gas, ${whole(count)}, unsorted`;
    const rows = [...rivals, { name: 'All pairs, once', nodeSize: undefined }].map(
      ({ name, nodeSize }, i) => [
        name,
        `${nodeSize ?? ''}`,
        figure(medians[i]),
        times(medians[i] / medians[0]),
        whole(expected),
      ],
    );
    const columns = ['Search', 'Node size', 'Median ms', 'Against the first', 'Pairs found'];
    return {
      leads: [1, 2].map((i) =>
        lead('Finding pairs', `${whole(count)} circles`, medians[0], rivals[i].name, medians[i]),
      ),
      targets: [
        atLeast(`${work}, against KDBush`, medians[1] / medians[0], 8),
        atLeast(`${work}, against a plain uniform grid`, medians[2] / medians[0], 1.5),
      ],
      tables: [{ title: work, columns, rows }],
    };
  },
} satisfies Suite;
