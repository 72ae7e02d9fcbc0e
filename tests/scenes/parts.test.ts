import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findScene } from '../../src/scenes/index.ts';
import { cutLine } from '../../src/scenes/sandbox/cut.ts';
import { applyPatch } from '../../src/scenes/sandbox/patch.ts';
import { matrix } from '../matrix.ts';
import { line, open, posesOf, run, use } from './sandbox-helpers.ts';

const last = (scene) => posesOf(scene).at(-1);
const beadsOf = ({ sandbox, world }, at = -1) => sandbox.placed.at(at).ids.map((id) => world.get(id));

test.each([
  ['box', line(300, 300, 400, 360), 100 * 60 * 0.5],
  ['plank', line(300, 300, 500, 300), 215 * 15 * 0.5],
  ['wheel', line(300, 300, 340, 300), Math.PI * 40 * 40 * 1.1],
  // It overshoots its start, as a hand does.
  ['shape', line(290, 300, 400, 300, 400, 400, 300, 400, 300, 290, 300, 280), 7500 * 0.5, 0.4],
])(
  'a %s weighs as it was drawn, falls to the floor, and can be grabbed',
  async (variant, path, mass, slack = 0.001) => {
    const scene = await open();
    use(scene, 'part', variant, path);
    const { world } = scene;
    expect(Math.abs(world.getMass(world.rigids.id[0]) / mass - 1)).toBeLessThan(slack);
    run(scene, 420);
    const at = Array.from({ length: 140 }, (_, n) => 10 * n).find((x) => world.nearest(x, 795, 0));
    use(scene, 'grab', undefined, line(at, 795, 900, 300), 60);
    expect(world.nearest(900, 300, 3)).toBe(world.rigids.id[0]);
  },
);

test('any scribble makes a part', async () => {
  const scene = await open();
  const point = fc.tuple(fc.integer({ min: 0, max: 30 }), fc.integer({ min: 0, max: 30 }));
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 40 }),
      fc.constantFrom(1, 10, 10.37),
      (path, scale) => {
        const { undo } = use(
          scene,
          'part',
          'shape',
          path.map(([x, y]) => [scale * x, scale * y]),
        );
        expect(scene.world.rigids.count).toBe(1);
        applyPatch(scene.sandbox, undo[0]);
      },
    ),
    { seed: 1, numRuns: matrix(400, 5000) },
  );
});

test.each([
  ['pin', (angles) => Math.max(...angles.map(Math.abs)) < 0.01],
  ['hinge', (angles) => Math.max(...angles) > 2.5 && Math.max(...angles) < Math.PI],
  ['motor', (angles) => Math.abs(angles[19] - angles[9] - 3) < 0.1],
])('a %s holds a plank to the background in its own way', async (type, holds) => {
  const scene = await open();
  use(scene, 'part', 'plank', line(500, 300, 700, 300));
  use(scene, 'joint', type, line(500, 300));
  const angles = Array.from({ length: 20 }, () => run(scene, 6) && last(scene).angle);
  expect(holds(angles), String(angles)).toBe(true);
  expect(Math.hypot(last(scene).x - 500, last(scene).y - 300)).toBeCloseTo(100, 0);
});

test('one weld makes three crossed planks one, and a hinge then holds them to the background', async () => {
  const scene = await open();
  for (const [dx, dy] of line(100, 0, 50, 87, -50, 87))
    use(scene, 'part', 'plank', line(500 - dx, 300 - dy, 500 + dx, 300 + dy));
  use(scene, 'joint', 'weld', line(500, 300));
  use(scene, 'joint', 'motor', line(500, 300));
  run(scene, 30);
  const start = posesOf(scene);
  run(scene, 30);
  for (const [i, { x, y, angle }] of posesOf(scene).entries()) {
    expect(Math.hypot(x - 500, y - 300)).toBeLessThan(1);
    expect(Math.abs(angle - start[i].angle - 1.5)).toBeLessThan(0.02);
  }
  expect(() => use(scene, 'joint', 'hinge', line(500, 300))).toThrow('a joint here already');
  expect(() => use(scene, 'joint', 'weld', line(500, 300))).toThrow('two loose parts');
  expect(() => use(scene, 'joint', 'hinge', line(100, 100))).toThrow('Put the hinge on a box');
});

test('a plank, two wheels and two motors make a car, whose motors find the hubs and the plank beside them', async () => {
  const scene = await open();
  use(scene, 'part', 'plank', line(200, 735, 360, 735));
  for (const x of [200, 360]) {
    use(scene, 'part', 'wheel', line(x, 760, x + 40, 760));
    use(scene, 'joint', 'motor', line(x + 6, 757));
  }
  run(scene, 60);
  const { x } = posesOf(scene)[0];
  run(scene, 120);
  // 3 radians a second, with a radius of 40.
  expect(Math.abs(posesOf(scene)[0].x - x - 240)).toBeLessThan(10);
});

test('parts that were joined after they fell start that way from the drawing', async () => {
  const [scene, again] = [await open(), await open()];
  use(scene, 'part', 'plank', line(200, 100, 400, 200));
  run(scene, 200);
  const { x, y } = last(scene);
  use(scene, 'part', 'box', line(x - 20, y - 80, x + 20, y));
  use(scene, 'joint', 'weld', line(x, y - 3));
  again.sandbox.redraw(scene.sandbox.toDrawing());
  for (const [i, pose] of posesOf(again).entries())
    for (const name of ['x', 'y']) expect(pose[name]).toBeCloseTo(posesOf(scene)[i][name], 0);
  expect(again.world.joints.count).toBe(1);
});

test('a rope holds a box under a wall, under another rope, and between two boxes', async () => {
  const scene = await open();
  use(scene, 'wall', 'straight', line(100, 100, 300, 100));
  use(scene, 'rope', 'bridge', line(600, 100, 1000, 100));
  for (const [x, y] of line(200, 300, 800, 300, 200, 500)) use(scene, 'part', 'box', line(x, y));
  for (const path of [line(200, 100, 200, 280), line(800, 140, 800, 280), line(200, 320, 200, 480)])
    use(scene, 'rope', 'swing', path);
  run(scene, 300);
  expect(posesOf(scene).map(({ y }) => Math.round(y / 50) * 50)).toEqual([300, 300, 500]);
  use(scene, 'erase', 'anything', line(620, 105));
  run(scene, 120);
  expect([posesOf(scene)[1].y > 700, scene.sandbox.placed.length]).toEqual([true, 6]);
});

test('a slack rope that is erased and brought back keeps its length', async () => {
  const scene = await open();
  use(scene, 'part', 'box', line(700, 500));
  use(scene, 'rope', 'swing', line(700, 100, 700, 500));
  use(scene, 'grab', undefined, line(700, 520, 740, 250), 60);
  const { undo } = use(scene, 'erase', 'anything', line(700, 100));
  run(scene, 100);
  applyPatch(scene.sandbox, undo[0]);
  expect(last(scene).y).toBeLessThan(300);
  const reach = Array.from(
    { length: 30 },
    () => run(scene, 6) && Math.hypot(last(scene).x - 700, last(scene).y - 100),
  );
  expect(Math.abs(Math.max(...reach) - 400)).toBeLessThan(12);
});

test("a rope goes round with a spinner, and holds on to a scene's own rigid body", async () => {
  const scene = await open();
  use(scene, 'spinner', 'clockwise', line(400, 300, 500, 300));
  use(scene, 'rope', 'swing', line(490, 300, 490, 500));
  run(scene, 30);
  const [{ x, y }] = beadsOf(scene);
  expect(Math.hypot(x - 400 - 90 * Math.cos(0.9), y - 300 - 90 * Math.sin(0.9))).toBeLessThan(1);

  const pyramid = await open(findScene('pyramid'), { count: 6 });
  const { rigids } = pyramid.world;
  for (let i = 0; i < 6; i++)
    pyramid.world.setPosition(rigids.id[i], rigids.x[i], rigids.y[i] - 60 * pyramid.sandbox.unit);
  const top = rigids.y.subarray(0, 6).indexOf(Math.min(...rigids.y.subarray(0, 6)));
  const from = [rigids.x[top], rigids.y[top]];
  use(pyramid, 'rope', 'swing', [[from[0], from[1] - 30 * pyramid.sandbox.unit], from]);
  for (const id of rigids.id.slice(0, 6).filter((_, i) => i !== top))
    pyramid.world.setFilter(id, { mask: 2 });
  run(pyramid, 40);
  expect(pyramid.sandbox.toDrawing().items[0].on2).toBe(-1 - top);
  expect(Math.abs(rigids.y[top] - from[1])).toBeLessThan(pyramid.sandbox.unit);
});

test.each([
  ['a bridge just above a wall', 'bridge', line(300, 380, 700, 380), ({ y }) => y < 400],
  ['a bridge along the floor', 'bridge', line(300, 800, 900, 800), () => true],
  ['a bridge pressed at the edge', 'bridge', line(0, 200), () => true],
  ['a swing pressed near the floor', 'swing', line(1400, 700), () => true],
  ['a swing through a wall', 'swing', line(500, 300, 500, 500), () => true],
])('%s starts in free space', async (_, variant, path, isRight) => {
  const scene = await open();
  use(scene, 'wall', 'straight', line(200, 400, 800, 400));
  use(scene, 'rope', variant, path);
  const beads = beadsOf(scene);
  expect(beads.length).toBeGreaterThan(5);
  const isFree = ({ x, y, radius }) =>
    x > 0 && x < 1400 && y < 800 && !scene.world.overlapsTerrain(x, y, radius);
  expect(beads.filter((bead) => !isFree(bead) || !isRight(bead))).toEqual([]);
});

test('a grab moves a wall, a spinner, a tap, a drain and a pinned part, and pulls a rope', async () => {
  const scene = await open();
  const things = [
    ['wall', 'straight'],
    ['spinner', 'clockwise'],
    ['tap', 'sand'],
    ['drain'],
    ['part', 'box'],
  ];
  for (const [i, [tool, variant]] of things.entries()) use(scene, tool, variant, line(200 + 200 * i, 300));
  use(scene, 'joint', 'pin', line(1000, 300));
  use(scene, 'rope', 'swing', line(1200, 100, 1200, 300));
  for (let x = 200; x <= 1000; x += 200) use(scene, 'grab', undefined, line(x, 300, x, 500));
  const { items } = scene.sandbox.toDrawing();
  expect(items.slice(0, 5).map(({ y, points }) => y ?? points[1])).toEqual(Array(5).fill(500));
  use(scene, 'grab', undefined, line(1200, 300, 1330, 200), 60);
  expect([beadsOf(scene).at(-1).x > 1300, Math.round(last(scene).y)]).toEqual([true, 500]);
});

test('a hole lets the water out of a cup, and leaves the rest of the wall', async () => {
  const scene = await open();
  use(scene, 'wall', 'freehand', line(600, 200, 600, 450, 680, 500, 760, 450, 760, 200));
  use(scene, 'pour', 'water', line(680, 300), 30);
  run(scene, 90);
  const { world } = scene;
  const inCup = () => world.bodies.y.subarray(0, world.count).filter((y) => y < 500).length;
  const { count } = world;
  expect(inCup()).toBe(count);
  expect(use(scene, 'erase', 'hole', line(680, 500), 30).undo.length).toBe(1);
  run(scene, 240);
  expect([inCup() < count / 10, world.count, world.terrain.length]).toEqual([true, count, 2]);
  expect(line(600, 300, 760, 300, 680, 500).map(([x, y]) => world.overlapsTerrain(x, y, 2))).toEqual([
    true,
    true,
    false,
  ]);
  expect(cutLine([0, 4, 10, 4, 10, 20], { x: 5, y: 0 }, 5)).toEqual(
    [
      [0, 4, 2, 4],
      [8, 4, 10, 4, 10, 20],
    ].map((points) => points.map((value) => expect.closeTo(value))),
  );
});
