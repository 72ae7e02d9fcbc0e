import { expect, test } from 'vitest';
import { Cells } from '../../../src/app/lab/cells.ts';
import { Experiment } from '../../../src/app/lab/experiment.ts';
import { whyNot } from '../../../src/app/lab/limits.ts';
import { defineNamedScene, formatSetup, readSetup } from '../../../src/app/lab/setup.ts';
import {
  countBodies,
  defineFileScene,
  formatSceneFile,
  parseSceneFile,
  SCENES,
} from '../../../src/scenes/index.ts';

function start(query) {
  const setup = readSetup(new URLSearchParams(`${query}&threads=1`));
  return Experiment.create(defineNamedScene(setup.stress), setup);
}

function hashAfter(experiment, steps) {
  for (let i = 0; i < steps; i++) experiment.step();
  return experiment.scene.world.hash();
}

const NAMES = SCENES.map(({ name }) => name);

test.each(NAMES)(
  '%s starts with exactly the count, and its address repeats waves and resizing',
  async (name) => {
    const first = await start(`stress=${name}&count=777`);
    expect(countBodies(first.scene.world)).toBe(777);
    first.addWave();
    first.resize(0.5);
    const second = await start(formatSetup(first.setup));
    expect(second.setup).toEqual(first.setup);
    expect(hashAfter(second, 20)).toBe(hashAfter(first, 20));
  },
);

test.each(['flood', 'galton'])(
  'live values in %s act as those it starts with, waves included',
  async (name) => {
    const live = await start(`stress=${name}&count=300`);
    live.setGravity(900);
    live.setMaterial('restitution', 0.05);
    live.setMaterial('friction', 0.4);
    live.setMaterial('rollingResistance', 0.1);
    const started = await start(formatSetup(live.setup));
    const untouched = await start(`stress=${name}&count=300`);
    for (const experiment of [live, started, untouched]) experiment.addWave();
    expect(live.scene.world.gravity.y).toBe(900);
    const hash = hashAfter(live, 200);
    expect(hashAfter(started, 200)).toBe(hash);
    expect(hashAfter(untouched, 200)).not.toBe(hash);
  },
);

test.each(SCENES.filter(({ file }) => file).map(({ name }) => name))(
  '%s opens again after it was filled, grown and saved',
  async (name) => {
    const experiment = await start(`stress=${name}&count=1000`);
    experiment.setGravity(-5);
    experiment.addWave();
    experiment.resize(3);
    const scene = await defineFileScene(parseSceneFile(formatSceneFile(experiment.save()))).create({
      threads: 1,
    });
    expect([countBodies(scene.world), scene.world.gravity.y]).toEqual([
      countBodies(experiment.scene.world),
      -5,
    ]);
  },
);

test.each([
  ['gas&count=3000', 'fffff', 4500],
  ['pile&count=2000', 'fffffff', 3400],
  ['gas&count=1000', ']]]ffffff[f', 1700],
  ['mixed&count=1000', 'f]]ff[[[ff]', 1500],
  ['flood&count=1000', ']]]]]]fff', 1300],
  ['gas&count=1', 'fffffffffff', 1001],
])(
  '%s after the keys %s has %i bodies, of the same size at its address and in its file',
  async (query, keys, count) => {
    const played = await start(`stress=${query}`);
    for (const key of keys) {
      hashAfter(played, 10);
      if (key === 'f') played.addWave();
      else played.resize(key === ']' ? 1.15 : 1 / 1.15);
    }
    const reloaded = await start(formatSetup(played.setup));
    const opened = await defineFileScene(played.save()).create({ threads: 1 });
    for (const scene of [played.scene, reloaded.scene, opened]) {
      expect(scene.world.count).toBe(count);
      expect(scene.toFile().radius / played.toFile().radius).toBeCloseTo(1, 4);
    }
  },
);

test('bodies grown too large to start clear of each other are saved smaller', async () => {
  const experiment = await start('stress=sparse&count=1100');
  experiment.resize(1000);
  const { radius } = experiment.toFile();
  const scene = await defineFileScene(experiment.save()).create({ threads: 1 });
  expect(scene.world.count).toBe(1100);
  expect(scene.toFile().radius).toBeLessThan(radius);
  expect(scene.toFile().radius).toBeGreaterThan(radius / 2);
});

test.each([
  [10, 10],
  [0.1, 0.4],
])('cells of %s are marked at %s, where the visible bodies are', async (cellSize, size) => {
  const { bodies } = (await start('stress=gas&count=500')).scene.world;
  const cells = new Cells();
  cells.mark(bodies, cellSize, { x: -20, y: 40, width: 120, height: 80 });
  expect(cells.size).toBe(size);
  const expected = new Set();
  for (let i = 0; i < bodies.count; i++) {
    const [x, y] = [bodies.x[i], bodies.y[i]];
    if (x < 100 && y >= 40 && y < 120) expected.add(`${Math.floor(x / size)} ${Math.floor(y / size)}`);
  }
  const marked = [...cells.occupied.keys()]
    .filter((i) => cells.occupied[i])
    .map((i) => [cells.left / size + (i % cells.columns), cells.top / size + Math.floor(i / cells.columns)])
    .map((cell) => cell.map(Math.round).join(' '));
  expect(expected.size).toBeGreaterThan(20);
  expect(new Set(marked)).toEqual(expected);
});

test.each([
  ['gas&count=100', ['undo']],
  ['gas&count=100&physics=0', ['step', 'undo']],
  ['empty', ['smaller', 'larger', 'undo']],
  ['pyramid&count=100', ['smaller', 'larger', 'undo']],
  ['chain&count=100', ['wave', 'undo', 'rewind']],
  ['swarm&count=100', ['wave', 'smaller', 'larger', 'undo', 'rewind']],
])('in %s the buttons that would do nothing are %j', async (query, idle) => {
  const experiment = await start(`stress=${query}`);
  const buttons = ['wave', 'smaller', 'larger', 'step', 'undo', 'rewind', 'pause', 'reset', 'fit'];
  expect(buttons.filter((action) => whyNot(action, experiment))).toEqual(idle);
  expect([experiment.resize(0.9), experiment.addWave() > 0]).toEqual([
    !idle.includes('smaller'),
    !idle.includes('wave'),
  ]);
});
