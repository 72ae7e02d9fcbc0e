import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { timeScene } from '../../src/measure/index.ts';
import {
  applyOverrides,
  countBodies,
  decodeSandbox,
  defineFileScene,
  defineSavedScene,
  encodeSandbox,
  findScene,
  formatSceneFile,
  parseSceneFile,
} from '../../src/scenes/index.ts';
import { matrix } from '../matrix.ts';
import { open, run, use } from './sandbox-helpers.ts';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const sample = read('fixtures/version-2.json');
const changed = (fields) => JSON.stringify({ ...JSON.parse(sample), ...fields });
const openYard = (fields, options) => open(defineFileScene(parseSceneFile(changed(fields))), options);

/** The state of each copy of the named body, or of the entry at an index. */
function find({ world, start }, name) {
  const { count, id, data } = world.rigids;
  const ids = id.subarray(0, count).filter((_, i) => data[i] === name || start.rigids[data[i]].name === name);
  return Array.from(ids, (each) => ({ id: each, ...world.get(each) }));
}

test('a version 2 file gives the machines that it describes', async () => {
  const scene = await openYard();
  const { world, rigidStyles, linkStyles } = scene;
  expect([world.rigids.count, world.count, world.joints.count, world.links.count]).toEqual([19, 221, 7, 1]);
  const boxes = find(scene, 0).map(({ x, y }, i) => [
    485 - y,
    x - 700,
    rigidStyles[world.rigids.look[i]].color,
  ]);
  const rows = [[0, 32, 64, 96], [16, 48, 80], [32, 64], [48]];
  expect(new Set(boxes)).toEqual(
    new Set(rows.flatMap((xs, row) => xs.map((x) => [30 * row, x, row < 2 ? '#ff5470' : '#ffd23f']))),
  );
  expect(linkStyles[world.links.look[0]].color).toBe('#ffffff');

  run(scene, 120);
  const [[car], [lift], [flag], [lamp]] = ['car', 'lift', 'flag', 'lamp'].map((name) => find(scene, name));
  expect(car.vx / (4 * 16)).toBeCloseTo(1, 1);
  expect([lift.y, flag.y, lamp.y].map(Math.round)).toEqual([240, 240, 320]);
  const hinged = find(scene, 'plank').reduce(
    (at, { x, y, angle }) => {
      expect(Math.hypot(x - 20 * Math.cos(angle) - at.x, y - 20 * Math.sin(angle) - at.y)).toBeLessThan(1);
      return { x: 2 * x - at.x, y: 2 * y - at.y };
    },
    { x: 100, y: 100 },
  );
  expect(hinged.y).toBeGreaterThan(100);
});

test('circles start clear of rigid bodies, and so do those of a wave', async () => {
  const scene = await openYard();
  expect(scene.addWave()).toBe(100);
  const { count, x, y, radius } = scene.world.bodies;
  for (const box of find(scene, 0)) {
    const gap = (i) =>
      Math.hypot(Math.max(Math.abs(x[i] - box.x) - 15, 0), Math.max(Math.abs(y[i] - box.y) - 15, 0)) -
      radius[i];
    expect(Math.min(...Array.from({ length: count }, (_, i) => gap(i)))).toBeGreaterThan(-0.01);
  }
});

test('a low count leaves out the last bodies, with their joints and links', async () => {
  const { world } = await openYard({ count: 15 });
  expect([world.rigids.count, world.count, world.joints.count, world.links.count]).toEqual([15, 0, 4, 0]);
});

test.each([
  ['radius', 1, 0.5],
  ['area', 2, 2],
  ['width', 1, 1],
])(
  'with four times the count and a fit of %s, the lift is %f times as high and %f times as fast',
  async (fit, size, speed) => {
    const scene = await openYard({ fit, count: 20 }, { count: 80 });
    run(scene, 30);
    expect(find(scene, 'lift')[0].vy).toBeCloseTo(-50 * speed, 0);
    run(scene, 200);
    expect([find(scene, 'lift')[0].y / size, find(scene, 'lamp')[0].y / size].map(Math.round)).toEqual([
      240, 320,
    ]);
  },
);

test("the scene's friction is that of each rigid body without its own, and can be changed as it runs", async () => {
  const box = { shape: 'box', y: 490, width: 20, height: 20, vx: 120 };
  const rigids = [
    { ...box, x: 400 },
    { ...box, x: 50, friction: 0.9 },
  ];
  const scene = await openYard({ count: 2, rigids, joints: [], links: [] });
  scene.setMaterial('friction', 0.1);
  run(scene, 30);
  const lost = [0, 1].map((entry) => (120 - find(scene, entry)[0].vx) / 150);
  expect(lost).toEqual([expect.closeTo(0.1, 2), expect.closeTo(Math.sqrt(0.9 * 0.1), 2)]);
});

test('the hand holds a rigid body by the point under it, and a blast throws one', async () => {
  const rigids = [{ shape: 'box', x: 400, y: 490, width: 20, height: 200, angle: Math.PI / 2, damping: 3 }];
  const scene = await openYard({ count: 1, rigids, joints: [], links: [] });
  use(
    scene,
    'grab',
    undefined,
    [
      [490, 490],
      [490, 350],
      [490, 200],
    ],
    150,
  );
  const [{ x, y, angle }] = find(scene, 0);
  expect(Math.hypot(x + 90 * Math.sin(angle) - 490, y - 90 * Math.cos(angle) - 200)).toBeLessThan(3);
  expect(y).toBeGreaterThan(280);
  expect(use(scene, 'blast', undefined, [[450, 290]]).undo.length).toBe(1);
  expect(find(scene, 0)[0].vx).toBeGreaterThan(100);
});

test('a saved sandbox goes on as the scene does, and both kinds of file keep their version', async () => {
  const scene = await openYard();
  run(scene, 20);
  const bytes = encodeSandbox(scene.snapshot());
  const saved = defineSavedScene(decodeSandbox(bytes));
  expect([bytes[4], saved.count, run(await open(saved), 20)]).toEqual([2, 240, run(scene, 20)]);

  const old = await open(findScene('gas'), { count: 10 });
  expect(encodeSandbox(old.snapshot())[4]).toBe(1);
  expect(formatSceneFile(old.toFile())).not.toMatch(/"version": 2|rigids|joints|links/);
});

test('a timing counts rigid bodies, and judges nothing that it can measure only for circles', async () => {
  const sample = timeScene(await open(findScene('pyramid'), { count: 55 }), { steps: 2, warmUpSteps: 0 });
  expect(sample).toMatchObject({ count: 55, awake: 55, overlap: undefined, energy: undefined });
});

test('the file as people type it, and the example in the manual, open', () => {
  const typed = sample
    .replace('"hinge"', '"Hinge"')
    .replace('"#000"', '"black"')
    .replaceAll('"lamp"', '"10"');
  const clean = sample.replace('"#000"', '"#000000"');
  expect(parseSceneFile(typed)).toEqual(
    JSON.parse(formatSceneFile(parseSceneFile(clean)).replaceAll('"lamp"', '"10"')),
  );
  const [, example] = /```json\r?\n(\{\s*"version": 2[^`]*)```/.exec(read('../../docs/scenes.md'));
  expect(parseSceneFile(example).joints).toHaveLength(1);
});

const BALL = { shape: 'circle', x: 0, y: 0, radius: 1 };
const only = (...rigids) => ({ rigids, joints: [], links: [] });
const joint = (fields) => ({ joints: [{ type: 'hinge', b: 'car', x: 0, y: 0, ...fields }] });

test.each([
  ['version must be 2 in a scene with rigids, joints or links', { version: 1 }],
  ['count must be at most 1,000,000', { count: 1_000_001 }],
  ['rigids[0].width is not a known field', only({ ...BALL, width: 1 })],
  [
    'rigids[1] must be a body that a world takes, but points',
    only(BALL, { shape: 'polygon', x: 0, y: 0, points: [0, 0, 9, 9, 9, 0, 0, 5] }),
  ],
  [
    'rigids[1].name must be unlike the other names, got "a"',
    only({ ...BALL, name: 'a' }, { ...BALL, name: 'a' }),
  ],
  [
    'rigids[0] must not taper with more rows than columns',
    only({ ...BALL, repeat: { rows: 2, taper: true } }),
  ],
  [
    'rigids[0] must not have both a name and repeat.refine',
    only({ ...BALL, name: 'a', repeat: { refine: true } }),
  ],
  ['rigids must have at most 250,000 bodies', only({ ...BALL, repeat: { columns: 250_000, rows: 250_000 } })],
  [
    'rigids must have at most 1,000,000 shapes and triangles',
    only({ shape: 'compound', x: 0, y: 0, parts: Array(5).fill(BALL), repeat: { columns: 250_000 } }),
  ],
  [
    'rigids must have at most 256 different looks',
    only(...Array.from({ length: 257 }, (_, i) => ({ ...BALL, looks: [{ color: `#${100 + i}` }] }))),
  ],
  ['joints[0].b must be a rigid body\'s name, got "cart"', joint({ b: 'cart' })],
  ['joints[0].a must say which copy, as in "tyre[0]"', joint({ a: 'tyre' })],
  [
    'joints[0].b must stay within "plank[2]", repeats included',
    joint({ b: 'plank[1]', repeat: { columns: 3 } }),
  ],
  ['joints[0].b must be another body than a', joint({ a: 'car[0]' })],
  ['joints[0].b must be another body than a', joint({ a: 'car', b: 'car' })],
  ['joints[0] must be a joint that a world takes, but max must be at least min', joint({ min: 1, max: 0 })],
  ["but axisX and axisY can't both be 0", joint({ type: 'slider' })],
  ['joints[0].hertz is not a known field', joint({ type: 'weld', hertz: 1 })],
  ['joints must have at most 240,000 joints', joint({ repeat: { columns: 250_000 } })],
  ["links[0].a must be a rigid body's name", { links: [{ a: 'nothing', b: 'car' }] }],
])('a bad file is told: %s', (message, fields) => {
  expect(() => parseSceneFile(changed(fields))).toThrow(message);
});

describe('the built-in scenes', () => {
  test.each([1, 100, 5050, 5051, 200_000])(
    'a pyramid of %i is the smallest with so many boxes, in the same space',
    (count) => {
      const { columns, rows, dy } = applyOverrides(findScene('pyramid').file, { count }).rigids[0].repeat;
      // The boxes stop growing where the radius does.
      const least = Math.max(Math.ceil((Math.sqrt(8 * count + 1) - 1) / 2), 7);
      expect([columns, rows, rows * dy]).toEqual([least, least, expect.closeTo(-1000, 6)]);
    },
  );

  test('the pyramid stands', async () => {
    const scene = await open(findScene('pyramid'), { count: matrix(200, 1000) });
    const before = find(scene, 0);
    run(scene, 200);
    const moves = find(scene, 0).map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y));
    expect([scene.world.count, moves.length]).toEqual([0, countBodies(scene.world)]);
    expect(Math.max(...moves)).toBeLessThan(10);
  });

  /** The least and the most of one of a body's figures, over some steps. */
  function spanOf(scene, name, field, steps) {
    const values = Array.from({ length: steps }, () => {
      scene.step();
      return find(scene, name)[0][field];
    });
    return [Math.min(...values), Math.max(...values)];
  }

  test("the mill lifts its load again and again, and doesn't without water", async () => {
    const definition = findScene('mill');
    const scene = await open(definition, { count: 700 });
    for (let turn = 0; turn < matrix(1, 5); turn++) {
      const [top, bottom] = spanOf(scene, 'tray', 'y', 560);
      expect(bottom - top).toBeGreaterThan(200);
    }
    const dry = await open(definition, { count: scene.world.rigids.count });
    expect(spanOf(dry, 'tray', 'y', 300)[0]).toBeGreaterThan(840);
  });

  test('the boats are denser than water, and stay afloat in waves that go on', async () => {
    const scene = await open(findScene('harbour'), { count: 700 });
    run(scene, matrix(100, 3000));
    const [least, most] = spanOf(scene, 'sloop', 'angle', 240);
    expect(most - least).toBeGreaterThan(0.15);
    for (const name of ['sloop', 'tug', 'cutter']) {
      expect(scene.start.rigids.find((each) => each.name === name).density).toBeGreaterThan(1);
      expect(find(scene, name)[0].y).toBeLessThan(880);
    }
  });
});
