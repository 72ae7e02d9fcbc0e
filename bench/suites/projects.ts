/** The calls that charts, cameras and chasing crowds make in every frame must cost little beside a step. */
import { pathToFileURL } from 'node:url';
import { Random, World } from '../../src/index.ts';
import { createIn } from '../builds.ts';
import { atMost, figure, progress, type Suite, whole } from '../suite.ts';
import { alternate, repeat, turnsFor } from '../timing.ts';

const VIEWS = 200;
const BODIES_IN_VIEW = 600;
const CHASERS = 2000;
/** The chasers and their goal keep to so many tiles each way, in a corner of the map. */
const YARD = 100;
const TILE = 16;

async function gasOf(Build: typeof World, count: number): Promise<World> {
  const { world } = await createIn(Build, 'gas', { count, threads: 1 });
  repeat(60, () => world.step());
  return world;
}

/** A build with no `queryBox` takes the circle round the view, and drops what lies outside. */
function findInView(world: World, [left, top, width, height]: number[], found: number[]): number {
  if ('queryBox' in Object.getPrototypeOf(world)) return world.queryBox(left, top, width, height, found);
  const { x, y, radius } = world.bodies;
  const [middleX, middleY] = [left + width / 2, top + height / 2];
  let kept = 0;
  world.queryCircle(middleX, middleY, Math.hypot(width, height) / 2, found);
  for (const id of found) {
    const at = world.indexOf(id);
    if (
      Math.abs(x[at] - middleX) < width / 2 + radius[at] &&
      Math.abs(y[at] - middleY) < height / 2 + radius[at]
    )
      found[kept++] = id;
  }
  found.length = kept;
  return kept;
}

/** A step, and a step with the views after it, which must build their index again. */
function viewing(world: World): (() => void)[] {
  const { width = 0, height = 0, count } = world;
  const area = (width * height * Math.min(BODIES_IN_VIEW, count / 4)) / count;
  const [across, down] = [Math.sqrt((area * 16) / 9), Math.sqrt((area * 9) / 16)];
  const random = new Random(1);
  const views = Array.from({ length: VIEWS }, () => [
    random.range(0, width - across),
    random.range(0, height - down),
    across,
    down,
  ]);
  const found: number[] = [];
  const look = (): void => {
    world.step();
    for (const view of views) findInView(world, view, found);
  };
  return [() => world.step(), look];
}

/** In each call the goal is in another tile. */
function chasing(columns: number): () => void {
  const world = new World();
  const random = new Random(1);
  const isPillar = (tile: number): boolean =>
    (tile % columns) % 5 === 2 && Math.floor(tile / columns) % 5 === 2;
  const solid = new Uint8Array(columns * columns).map((_, tile) => +isPillar(tile));
  const map = world.addTerrain({ shape: 'tiles', x: 0, y: 0, size: TILE, columns, solid });
  repeat(CHASERS, () =>
    world.add({ x: random.range(0, YARD * TILE), y: random.range(0, YARD * TILE), radius: 4 }),
  );
  let calls = 0;
  return () => world.steer((40.5 + (calls++ % 20)) * TILE, 50.5 * TILE, 60, 300, 0xffff, map);
}

export default {
  order: 53,
  async run(settings) {
    const [count, columns] = settings.quick ? [2000, 200] : [50_000, 1000];
    const time = (rivals: (() => void)[]): number[] =>
      alternate(rivals, turnsFor(settings)).map(({ medianMs }) => medianMs);
    const cases: [work: string, baseline: number, own: number, goal: number][] = [];

    progress('pulls');
    const [stepped, pulled] = [await gasOf(World, count), await gasOf(World, count)];
    const [xs, ys] = [pulled.bodies.y.slice(), pulled.bodies.x.slice()];
    const [stepMs, pullMs] = time([() => stepped.step(), () => pulled.pullTo(xs, ys, 2)]);
    cases.push([`\`pullTo\` for ${whole(count)} bodies, against a step of their gas`, stepMs, pullMs, 0.1]);

    progress('steering');
    const [smallMs, largeMs] = time([YARD, columns].map(chasing));
    const maps = `${whole(columns)} tiles each way, against one of the ${YARD} that its bodies are in`;
    cases.push([`\`steer\` to a new tile on a map of ${maps}`, smallMs, largeMs, 3]);

    if (settings.against) {
      progress('views');
      const earlier = await gasOf((await import(pathToFileURL(settings.against).href)).World, count);
      const [bare, before, own, now] = time([earlier, stepped].flatMap(viewing));
      const work = `${VIEWS} views of about ${BODIES_IN_VIEW} among ${whole(count)} bodies, against the earlier build`;
      cases.push([work, before - bare, now - own, 1 / 3]);
    }
    const rows = cases.map(([work, baseline, own]) => [work, figure(baseline), figure(own)]);
    return {
      targets: cases.map(([work, baseline, own, goal]) => atMost(work, own / baseline, goal)),
      tables: [{ title: 'Calls of every frame', columns: ['Case', 'Baseline ms', 'This case ms'], rows }],
    };
  },
} satisfies Suite;
