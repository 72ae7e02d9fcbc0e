import { expect, test } from 'vitest';
import {
  DRAWING_FORMAT,
  defineEmptyScene,
  defineFileScene,
  findScene,
  parseDocument,
  parseSceneFile,
} from '../../src/scenes/index.ts';
import { STUFF } from '../../src/scenes/sandbox/stuff.ts';
import { bodiesOf, buildMachine, line, open, run, use } from './sandbox-helpers.ts';

const SAND = STUFF.sand.looks.map(({ color }) => color);
const BEAD = STUFF.rope.looks[0].color;
const lowest = (bodies) => Math.max(...bodies.map(({ y }) => y));
const highest = (bodies) => Math.min(...bodies.map(({ y }) => y));
const own = (fields) =>
  defineFileScene(
    parseSceneFile(JSON.stringify({ version: 1, count: 0, radius: 4, width: 800, height: 800, ...fields })),
  );

test.each([
  ['sand', 'disc'],
  ['water', 'liquid'],
  ['shells', 'shell'],
  ['stars', 'star'],
  ['mushrooms', 'mushroom'],
])('%s is poured while the hand is held, and painted without a step', async (stuff, shape) => {
  const scene = await open();
  expect(scene.world.count).toBe(0);
  use(scene, 'pour', stuff, line(100, 100, 400, 100));
  const painted = scene.world.count;
  use(scene, 'pour', stuff, line(900, 100), 60);
  expect(painted).toBeGreaterThan(4);
  expect(scene.world.count).toBeGreaterThan(painted + 4);
  expect(bodiesOf(scene, shape).length).toBe(scene.world.count);
  expect(scene.world.isLiquid(scene.world.bodies.id[0])).toBe(stuff === 'water');
});

test('a drawn cup holds water, in which a shell floats', async () => {
  const scene = await open();
  use(scene, 'wall', 'freehand', line(600, 200, 600, 500, 760, 500, 760, 200));
  use(scene, 'pour', 'water', line(680, 300), 130);
  use(scene, 'pour', 'shells', line(680, 150));
  run(scene, 400);
  expect(bodiesOf(scene, 'liquid').filter(({ y }) => y < 500).length).toBeGreaterThan(150);
  expect(lowest(bodiesOf(scene, 'shell'))).toBeLessThan(440);
});

test('a long scribble becomes a wall of at most 100 points, a straight one has two, and a press is a peg', async () => {
  const scene = await open();
  const scribble = Array.from({ length: 900 }, (_, i) => [100 + i, 400 + 200 * Math.sin(i / 9)]);
  for (const variant of ['freehand', 'straight']) use(scene, 'wall', variant, scribble);
  use(scene, 'wall', 'freehand', line(50, 50));
  const [free, straight] = scene.sandbox.toDrawing().items.map(({ points }) => points.length / 2);
  expect(free).toBeGreaterThan(30);
  expect([free <= 100, straight, scene.world.overlapsTerrain(50, 50, 1)]).toEqual([true, 2, true]);
});

test.each([
  ['clockwise', 1],
  ['anticlockwise', -1],
])('a spinner is as large as its drag, and turns %s', async (variant, sign) => {
  const scene = await open();
  use(scene, 'spinner', variant, line(400, 400, 550, 400));
  expect([540, 570].map((x) => scene.world.overlapsTerrain(x, 400, 1))).toEqual([true, false]);
  run(scene, 10);
  expect(scene.world.terrain.map(({ pose }) => Math.sign(pose.angle))).toEqual([sign, sign]);
});

test('a bridge holds sand, and a swing hangs from its first end', async () => {
  const scene = await open();
  use(scene, 'rope', 'bridge', line(200, 400, 600, 400));
  use(scene, 'rope', 'swing', line(1000, 100, 1200, 100));
  use(scene, 'pour', 'sand', line(400, 350), 30);
  run(scene, 1200);
  const sand = bodiesOf(scene, ...SAND);
  expect(sand.filter(({ y }) => y < 500).length).toBeGreaterThan(0.9 * sand.length);
  const swing = bodiesOf(scene, BEAD).filter(({ x }) => x > 700);
  expect([Math.round(highest(swing)), Math.round(lowest(swing) / 20)]).toEqual([100, 15]);
});

test('a tap runs on, throws the way that it was dragged, and a drain keeps the count level', async () => {
  const scene = await open();
  use(scene, 'tap', 'water', line(300, 300, 400, 300));
  run(scene, 60);
  expect(scene.world.count).toBeGreaterThan(60);
  expect(bodiesOf(scene, 'liquid').every(({ vx }) => vx > 200)).toBe(true);
  for (const x of [0, 700, 1400]) use(scene, 'drain', undefined, line(x, 800));
  run(scene, 900);
  expect(scene.world.count).toBeLessThan(600);
});

test('a grab lifts a handful, and a blast throws what is near', async () => {
  const scene = await open();
  use(scene, 'pour', 'sand', line(400, 700), 60);
  run(scene, 200);
  expect(highest(bodiesOf(scene, ...SAND))).toBeGreaterThan(700);
  use(scene, 'grab', undefined, line(400, 780, 400, 600, 900, 300), 40);
  expect(
    bodiesOf(scene, ...SAND).filter(({ x, y }) => Math.hypot(x - 900, y - 300) < 50).length,
  ).toBeGreaterThan(10);
  expect(use(scene, 'blast', undefined, line(1300, 100)).undo).toEqual([]);
  use(scene, 'blast', undefined, line(400, 800));
  run(scene, 20);
  expect(bodiesOf(scene, ...SAND).filter(({ x, y }) => x < 700 && y < 650).length).toBeGreaterThan(5);
});

test('the eraser takes bodies alone, or each thing whole', async () => {
  const scene = await open();
  buildMachine(scene);
  const all = Array.from({ length: 21 }, (_, row) => line(0, 40 * row, 700, 40 * row, 1400, 40 * row)).flat();
  use(scene, 'erase', 'bodies', all);
  expect([bodiesOf(scene, BEAD).length, scene.sandbox.placed.length]).toEqual([scene.world.count, 7]);
  use(scene, 'erase', 'anything', line(840, 400));
  expect(scene.sandbox.placed.map(({ item }) => item.pins).filter(Boolean)).toEqual([1]);
  use(scene, 'erase', 'anything', all);
  const { count, links, terrain } = scene.world;
  expect([count, links.count, terrain.length, scene.sandbox.toDrawing()]).toEqual([0, 0, 0, undefined]);
});

test.each([
  [{ shape: 'box', x: 300, y: 390, width: 200, height: 20, angle: Math.PI / 2 }, [400, 490], [490, 400]],
  [{ shape: 'circle', x: 400, y: 400, radius: 80 }, [400, 400], [400, 530]],
  [{ shape: 'ring', x: 400, y: 400, radius: 100, thickness: 10 }, [505, 400], [400, 400]],
  [{ shape: 'polygon', points: [200, 200, 600, 200, 200, 600] }, [300, 300], [500, 500]],
  [{ shape: 'chain', points: [200, 200, 600, 200, 200, 600], loop: true }, [200, 400], [300, 300]],
  [{ shape: 'tiles', x: 200, y: 200, size: 200, columns: 2, solid: [0, 1] }, [500, 300], [300, 300]],
  [
    { shape: 'segment', x1: 200, y1: 400, x2: 600, y2: 400, motion: { spin: Math.PI / 2 } },
    [400, 580],
    [580, 400],
  ],
])("the eraser finds a scene's own %j where it is", async (piece, on, off) => {
  // The peg makes the eraser touch some terrain where it must miss the piece.
  const scene = await open(own({ terrain: [{ shape: 'circle', x: off[0], y: off[1], radius: 2 }, piece] }));
  run(scene, 60);
  use(scene, 'erase', 'anything', [off]);
  expect(scene.sandbox.erased).toEqual([0]);
  use(scene, 'erase', 'anything', [on]);
  expect([scene.sandbox.erased, scene.world.terrain]).toEqual([[0, 1], []]);
});

test('a drawing repeats what was drawn and erased', async () => {
  const [first, second] = [
    await open(findScene('galton'), { count: 50 }),
    await open(findScene('galton'), { count: 50 }),
  ];
  const { width, height } = first.world;
  use(first, 'erase', 'anything', line(0, height / 2, width, height / 2));
  buildMachine(first);
  second.sandbox.redraw(parseDocument(DRAWING_FORMAT, JSON.stringify(first.sandbox.toDrawing())));
  const shapes = ({ world }) => world.terrain.map(({ id, pose, ...shape }) => shape);
  expect(first.sandbox.erased.length).toBeGreaterThan(5);
  expect([shapes(second), second.world.links.count]).toEqual([shapes(first), first.world.links.count]);
});

test("a stream and resizing leave the sandbox's bodies alone, and a change of material reaches its walls", async () => {
  const scene = await open(findScene('sand'), { count: 300 });
  use(scene, 'rope', 'swing', line(100, 600, 100, 790));
  use(scene, 'wall', 'straight', line(1200, 100, 1300, 100));
  const radii = () =>
    bodiesOf(scene, BEAD)
      .map(({ radius }) => radius)
      .sort();
  const before = radii();
  scene.resize(0.5);
  scene.setMaterial('restitution', 0.4);
  run(scene, 600);
  expect([radii(), scene.world.count, scene.world.terrain.at(-1).restitution]).toEqual([
    before,
    300 + before.length,
    0.4,
  ]);
});

test('room for the tools changes nothing in a scene that nobody touches', async () => {
  const [plain, roomy] = [
    await open(findScene('sand'), { count: 500, tools: false }),
    await open(findScene('sand'), { count: 500 }),
  ];
  expect([roomy.maxBodies - plain.maxBodies, roomy.styles]).toEqual([9000, plain.styles]);
  expect(run(roomy, 100)).toBe(run(plain, 100));
});

test('each limit is refused with its cause, and changes nothing', async () => {
  const full = await open(own({ count: 1 }), { tools: false, waves: false });
  for (const [tool, variant] of [
    ['pour', 'sand'],
    ['rope', 'bridge'],
  ])
    expect(() => use(full, tool, variant, line(100, 100))).toThrow('The world is full');
  for (let i = 0; i < 200; i++) use(full, 'drain', undefined, line(i, 0));
  expect(() => use(full, 'wall', 'straight', line(9, 9))).toThrow('at most 200 things');
  expect([full.world.count, full.world.terrain.length]).toEqual([1, 0]);
  const gaudy = await open(
    own({ groups: Array(32).fill({ looks: Array(8).fill({ shape: 'disc', color: 'red' }) }) }),
  );
  expect(() => use(gaudy, 'tap', 'sand', line(9, 9))).toThrow('too many looks to take sand');
});

test('a world with room for over a million bodies refuses water and ropes, and takes sand', async () => {
  const scene = await open(own({ count: 1_000_001, radius: 0.1 }), { waves: false });
  expect(() => use(scene, 'tap', 'water', line(9, 9))).toThrow('no room for water');
  expect(() => use(scene, 'rope', 'swing', line(9, 9))).toThrow('no room for rope');
  expect(use(scene, 'tap', 'sand', line(9, 9)).undo.length).toBe(1);
});

test('a scene without bodies runs with no room reserved, and takes a count', async () => {
  const bare = await open(defineEmptyScene(), { tools: false, waves: false });
  run(bare, 2);
  const filled = await open(defineEmptyScene(), { count: 300 });
  expect([bare.world.count, filled.world.count, filled.world.width]).toEqual([0, 300, bare.world.width]);
});
