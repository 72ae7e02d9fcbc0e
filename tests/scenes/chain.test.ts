import { expect, test } from 'vitest';
import { measureRmsSpeed } from '../../src/measure/index.ts';
import { findScene } from '../../src/scenes/index.ts';

test('the flood rests until the shot, is swept away, and comes back to be swept again', async () => {
  const scene = await findScene('chain').create({ count: 3000, threads: 1 });
  const { world, rules } = scene;
  for (let step = 0; step < scene.warmUpSteps; step++) scene.step();
  expect(world.count).toBe(3000);
  expect(measureRmsSpeed(world.bodies)).toBeLessThan(rules.shells.radius);

  const turns = [];
  for (let step = 0; step < 1300; step++) {
    scene.step();
    const now = rules.shells.count === 2999 ? 'full' : rules.shells.count < 30 ? 'swept' : turns.at(-1);
    if (now !== turns.at(-1)) turns.push(now);
  }
  expect(turns).toEqual(['full', 'swept', 'full', 'swept', 'full']);
  scene.dispose();
});

test('its shells can be resized, as far as the flood allows', async () => {
  const scene = await findScene('chain').create({ count: 500, threads: 1 });
  const radius = () => scene.world.bodies.radius[1];
  const before = radius();
  expect(scene.resize(0.5)).toBeCloseTo(0.5);
  expect(scene.resize(10)).toBeCloseTo(2.42);
  expect(radius() / before).toBeCloseTo(1.21);
  scene.dispose();
});

test.each([1, 2, 40])('it starts with exactly %i bodies, and goes on', async (count) => {
  const scene = await findScene('chain').create({ count, threads: 1 });
  expect(scene.world.count).toBe(count);
  for (let step = 0; step < 1000; step++) scene.step();
  expect(scene.rules.shells.count).toBeLessThan(count);
  scene.dispose();
});
