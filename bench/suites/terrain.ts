/** Terrain must cost only where bodies are, and queries must stay quick between edits. */
import { Random, World } from '../../src/index.ts';
import { defineFileScene, type SceneFile } from '../../src/scenes/index.ts';
import { atMost, figure, progress, type Suite, type Target, whole } from '../suite.ts';
import { alternate, repeat, sceneAt, turnsFor } from '../timing.ts';

const WARM_UP_STEPS = 60;
const SOLID_SHARE = 0.05;
/** Twice as wide as a body. */
const TILE = 16;

function addTiles(world: World, columns: number, size: number): void {
  const random = new Random(1);
  const solid = new Uint8Array(columns * columns).map(() => +(random.next() < SOLID_SHARE));
  world.addTerrain({ shape: 'tiles', x: 0, y: 0, size, columns, solid });
}

/** Pegs as far apart as would put 1% of them inside the walls. */
function addPegs(world: World, count: number): void {
  const columns = Math.ceil(Math.sqrt(count));
  const [across, down] = [world.width ?? 0, world.height ?? 0].map((size) => (10 * size) / columns);
  for (let k = 0; k < count; k++) {
    world.addTerrain({
      shape: 'circle',
      x: (k % columns) * across,
      y: Math.floor(k / columns) * down,
      radius: 4,
    });
  }
}

function spawn(count: number): void {
  const world = new World({ capacity: count });
  const random = new Random(1);
  const side = 16 * Math.sqrt(count);
  const found: number[] = [];
  while (world.count < count) {
    const [x, y] = [random.range(0, side), random.range(0, side)];
    if (!world.queryCircle(x, y, 4, found)) world.add({ x, y, radius: 4 });
  }
}

/** A thousand calls of `nearest` with no range, anywhere in a field of that many bodies. */
function seekNearest(count: number): () => void {
  const world = new World({ capacity: count });
  const random = new Random(1);
  const side = 16 * Math.sqrt(count);
  repeat(count, () => world.add({ x: random.range(0, side), y: random.range(0, side), radius: 4 }));
  return () => repeat(1000, () => world.nearest(random.range(0, side), random.range(0, side)));
}

export default {
  order: 52,
  async run(settings) {
    const [count, columns, pegs] = settings.quick ? [1000, 64, 2000] : [20_000, 512, 100_000];
    const targets: Target[] = [];
    const rows: string[][] = [];
    const compare = (work: string, rivals: (() => void)[], rounds?: number): number => {
      progress(work);
      const medians = alternate(rivals, turnsFor(settings, rounds)).map(({ medianMs }) => medianMs);
      rows.push([work, ...medians.map(figure)]);
      return medians[1] / medians[0];
    };

    const gas = sceneAt('gas', count);
    const side = columns * TILE;
    const spread = { ...gas, width: side, height: side };
    const map = `${columns}×${columns} tile map`;
    const cases: [string, SceneFile, (world: World) => void, number?][] = [
      [`spread over a ${map}`, spread, (world) => addTiles(world, columns, TILE), 2],
      [
        `on a ${map} of tiles smaller than a body`,
        gas,
        (world) => addTiles(world, columns, gas.width / columns),
        2,
      ],
      [
        `in a corner of a ${whole(2 * columns)}×${whole(2 * columns)} tile map`,
        gas,
        (world) => addTiles(world, 2 * columns, TILE),
      ],
      [`in a corner of ${whole(pegs)} pegs`, gas, (world) => addPegs(world, pegs)],
    ];
    for (const [where, file, furnish, goal] of cases) {
      const load = async (): Promise<World> => (await defineFileScene(file).create({ threads: 1 })).world;
      const worlds = [await load(), await load()];
      furnish(worlds[1]);
      const steps = worlds.map((world) => () => world.step());
      for (const step of steps) repeat(WARM_UP_STEPS, step);
      const work = `Gas, ${whole(count)}, ${where}, against an open field`;
      const ratio = compare(work, steps);
      if (goal) targets.push(atMost(work, ratio, goal));
    }

    const work = `Spawning ${whole(2.5 * count)} bodies in free places, against ${whole(count / 4)}`;
    targets.push(atMost(work, compare(work, [() => spawn(count / 4), () => spawn(2.5 * count)], 4), 15));
    const seeking = `\`nearest\` with no range, among ${whole(1.5 * count)} bodies against ${whole(0.15 * count)}`;
    targets.push(atMost(seeking, compare(seeking, [0.15 * count, 1.5 * count].map(seekNearest)), 2));
    return {
      targets,
      tables: [{ title: 'Terrain and queries', columns: ['Case', 'Baseline ms', 'This case ms'], rows }],
    };
  },
} satisfies Suite;
