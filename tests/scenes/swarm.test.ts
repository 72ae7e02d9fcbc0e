import { expect, test } from 'vitest';
import { LOOK } from '../../src/games/centipede/kinds.ts';
import { capacityOf, FIELD, swarmPlan } from '../../src/games/centipede/plan.ts';
import { MAX_BODIES } from '../../src/index.ts';
import { findScene } from '../../src/scenes/index.ts';

const create = (options) => findScene('swarm').create({ threads: 1, ...options });

function bodiesOf({ world: { bodies } }, ...styles) {
  const all = Array.from({ length: bodies.count }, (_, i) => ({ x: bodies.x[i], y: bodies.y[i] }));
  return all.filter((_, i) => styles.includes(bodies.look[i] & 255));
}

test('by default it has at least 20,000 segments and 10,000 mushrooms, each on a cell of its own', async () => {
  const scene = await create();
  const cells = (...styles) => new Set(bodiesOf(scene, ...styles).map(({ x, y }) => `${x},${y}`)).size;
  expect(cells(LOOK.head, LOOK.body)).toBeGreaterThanOrEqual(20_000);
  expect(cells(LOOK.mushroom)).toBeGreaterThanOrEqual(10_000);
  expect(cells(LOOK.head, LOOK.body) + cells(LOOK.mushroom) + 2).toBe(findScene('swarm').count);
});

test.each([3, 50, 203, 204, 300, 999, 5000])('it starts with %i bodies when asked to', async (count) => {
  const scene = await create({ count });
  expect(scene.world.count).toBe(count);
});

test('any count that can be typed fits a world', async () => {
  expect(capacityOf(swarmPlan(FIELD, MAX_BODIES))).toBeLessThanOrEqual(MAX_BODIES);
});

test('a count that is too small is raised to the minimum that the scene states', async () => {
  const scene = await create({ count: 1 });
  expect(findScene('swarm').description).toMatch(/at least 3 bodies, and its blasts come on top/);
  expect(scene.world.count).toBe(3);
  for (let step = 0; step < scene.warmUpSteps; step++) scene.step();
  expect(scene.world.count - bodiesOf(scene, LOOK.blast).length).toBeLessThanOrEqual(3);
});

test('it plays itself within its view, and starts again once it has thinned out', async () => {
  const scene = await create({ count: 600 });
  const { width, height } = scene.view;
  let restarts = 0;
  for (let step = 0, before = Infinity; step < 30_000 && restarts < 2; step++) {
    scene.step();
    if (step % 20 > 0) continue;
    const segments = bodiesOf(scene, LOOK.head, LOOK.body);
    expect(segments.filter(({ x, y }) => !(x > 0 && x < width && y > 0 && y < height))).toEqual([]);
    if (segments.length > before) restarts++;
    before = segments.length;
  }
  expect(restarts).toBe(2);
});

test('the seed fixes the run, whichever solver steps it', async () => {
  const run = async (options) => {
    const scene = await create({ count: 3000, ...options });
    for (let step = 0; step < 120; step++) scene.step();
    return scene.world.hash();
  };
  expect(await run({ seed: 5, simd: false })).toBe(await run({ seed: 5 }));
  expect(await run({ seed: 6 })).not.toBe(await run({ seed: 5 }));
});
