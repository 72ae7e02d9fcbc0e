import { expect, onTestFinished, test } from 'vitest';
import { measureOverlap } from '../../src/measure/index.ts';
import {
  countBodies,
  defineFileScene,
  findScene,
  formatSceneFile,
  parseSceneFile,
  SCENES,
} from '../../src/scenes/index.ts';
import { distanceTo } from '../physics/helpers.ts';

async function open(definition, options) {
  const scene = await definition.create({ threads: 1, ...options });
  onTestFinished(() => scene.dispose());
  return scene;
}

function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
  return scene.world.hash();
}

function coverOf({ world }) {
  const radii = world.bodies.radius.subarray(0, world.count);
  return radii.reduce((sum, r) => sum + Math.PI * r * r, 0) / (world.width * world.height);
}

test.each(SCENES.filter(({ file }) => file))('$name keeps its bodies in the open', async (definition) => {
  const scene = await open(definition, { count: 1000 });
  run(scene, scene.warmUpSteps);
  const { bodies, terrain, width, height } = scene.world;
  const lost = Array.from({ length: bodies.count }, (_, i) => [bodies.x[i], bodies.y[i]]).filter(
    ([x, y]) => !(x > 0 && x < width && y < height) || terrain.some((piece) => distanceTo(piece, x, y) <= 0),
  );
  expect([countBodies(scene.world), lost]).toEqual([1000, []]);
});

test('the flood starts with all three shapes in view', async () => {
  const { world, styles } = await open(findScene('flood'), { count: 1000 });
  const inView = world.bodies.look.filter((_, i) => i < world.count && world.bodies.y[i] > 0);
  const shapes = new Set(Array.from(inView, (look) => styles[look & 255].shape));
  expect(shapes).toEqual(new Set(['shell', 'star', 'mushroom']));
});

test('a saved set-up runs exactly as the one that it was saved from', async () => {
  const overrides = { count: 777, radius: 9, spread: 0.5, gravity: 250, restitution: 0.6, seed: 12 };
  const first = await open(findScene('flood'), overrides);
  const saved = parseSceneFile(formatSceneFile(first.toFile()));
  expect(saved).toMatchObject(overrides);
  expect(run(await open(defineFileScene(saved)), 30)).toBe(run(first, 30));
});

test.each(['flood', 'gas', 'pile'])('a wave adds bodies to %s where there is room', async (name) => {
  const scene = await open(findScene(name), { count: 2000, waves: true });
  expect([scene.addWave(), scene.addWave()]).toEqual([200, 200]);
  expect([scene.world.count, scene.toFile().count]).toEqual([2400, 2400]);
  expect(measureOverlap(scene.world.bodies).max).toBeLessThan(0.001);
});

test('waves shrink the flood so that it stays as full, until the world has no more room', async () => {
  const scene = await open(findScene('flood'), { count: 2000, waves: true });
  const before = coverOf(scene);
  while (scene.addWave() > 0) run(scene, 1);
  expect(scene.world.count).toBe(2000 + 10 * 200);
  expect(coverOf(scene)).toBeCloseTo(before, 1);
});

test('resizing scales every body, and stops before they outgrow the world', async () => {
  const scene = await open(findScene('gas'), { count: 500 });
  expect(scene.resize(0.5)).toBe(0.5);
  expect(new Set(scene.world.bodies.radius.subarray(0, 500))).toEqual(new Set([2]));
  expect(scene.toFile().radius).toBe(2);
  scene.resize(100);
  expect(coverOf(scene)).toBeCloseTo(0.55, 3);
  expect(() => scene.resize(0)).toThrow('factor must be a number above 0');
});

test.each(['flood', 'gas', 'pile', 'mixed'])(
  '%s at its largest can be saved and opened again',
  async (name) => {
    const scene = await open(findScene(name), { count: 4000 });
    expect(scene.resize(100)).toBeGreaterThan(1);
    expect((await open(defineFileScene(scene.toFile()))).world.count).toBe(4000);
  },
);
