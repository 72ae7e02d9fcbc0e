import { expect, onTestFinished, test } from 'vitest';
import { timeScene } from '../../src/measure/index.ts';
import { applyOverrides, defineFileScene, findScene, parseSceneFile } from '../../src/scenes/index.ts';

const ROOM = { version: 1, count: 100, radius: 2, gravity: 100, width: 400, height: 400 };
const ROPE = { x1: 200, y1: 20, x2: 200, y2: 120, count: 11, radius: 4, pins: 1, damping: 5 };
const SHEET = { x: 100, y: 50, width: 80, height: 40, columns: 9, rows: 5, radius: 3 };

const fileOf = (fields) => parseSceneFile(JSON.stringify({ ...ROOM, ...fields }));

async function open(definition, options = {}) {
  const scene = await definition.create({ threads: 1, ...options });
  onTestFinished(() => scene.dispose());
  return scene;
}

const build = (fields, options = {}) => open(defineFileScene(fileOf(fields)), options);

function run(scene, steps) {
  for (let step = 0; step < steps; step++) scene.step();
}

test('each link of a hanging rope bears the weight below it', async () => {
  const scene = await build({ count: 11, ropes: [{ ...ROPE, density: 3 }] });
  run(scene, 200);
  const { count, force } = scene.world.links;
  expect(count).toBe(10);
  for (let i = 0; i < count; i++) expect(force[i] / (3 * Math.PI * 16 * 100)).toBeCloseTo(10 - i, 1);
});

test('a spring stretches as its hertz says, and a weak link breaks', async () => {
  const hang = async (links) => {
    const scene = await build({ count: 2, ropes: [{ ...ROPE, count: 2, links }] });
    run(scene, 300);
    return scene.world;
  };
  expect((await hang({ hertz: 1 })).bodies.y[1] - 120).toBeCloseTo(100 / (2 * Math.PI) ** 2, 1);
  const weight = Math.PI * 16 * 100;
  expect((await hang({ breakForce: 2 * weight })).links.count).toBe(1);
  expect((await hang({ breakForce: weight / 2 })).links.count).toBe(0);
});

test.each([
  [{ pins: 0 }, [], 76],
  [{ pins: 3 }, [0, 4, 8], 76],
  [{ pins: 50 }, [0, 1, 2, 3, 4, 5, 6, 7, 8], 68],
  [{ braced: true }, [0, 8], 140],
])('a sheet with %j holds %j still, and has %i links', async (fields, pinned, links) => {
  const scene = await build({ count: 45, sheets: [{ ...SHEET, ...fields }] });
  run(scene, 10);
  const { vx, vy } = scene.world.bodies;
  expect([...Array(45).keys()].filter((i) => vx[i] === 0 && vy[i] === 0)).toEqual(pinned);
  expect(scene.world.links.count).toBe(links);
});

test('a count too low for a sheet leaves it short', async () => {
  const { world } = await build({ count: 20, sheets: [SHEET] });
  expect([world.count, world.links.count]).toEqual([20, 8 + 8 + 1 + 11]);
});

test('streams, waves and resizing leave linked bodies as they are, and so does the saved file', async () => {
  const streams = [{ area: { shape: 'circle', x: 50, y: 50, radius: 40 }, rate: 600 }];
  const fields = { streams, sheets: [{ ...SHEET, y: 355 }] };
  const scene = await build(fields, { waves: true });
  const ids = scene.world.bodies.id.slice(0, 45);
  run(scene, 30);
  scene.addWave();
  scene.resize(0.5);
  expect(Array.from(ids, (id) => scene.world.get(id).radius)).toEqual(Array(45).fill(3));
  expect(scene.world.links.count).toBe(76);
  expect(scene.toFile().sheets).toEqual(fileOf(fields).sheets);
});

test.each([
  ['radius', { columns: 18, rows: 10, width: 80, links: { breakForce: 100 } }, { count: 11 }],
  ['area', { columns: 17, rows: 9, width: 160, links: { breakForce: 1600 } }, { count: 21 }],
  ['width', { columns: 33, rows: 5, width: 320, links: { breakForce: 800 } }, { count: 11 }],
])('with four times the count, ropes and sheets follow the fit "%s"', (fit, sheet, rope) => {
  const file = fileOf({ fit, ropes: [ROPE], sheets: [{ ...SHEET, links: { breakForce: 800 } }] });
  expect(applyOverrides(file, { count: 400 })).toMatchObject({ sheets: [sheet], ropes: [rope] });
});

test.each([1000, 2500])(
  'at %i bodies the bridges bear themselves, and the flood breaks them',
  async (count) => {
    const [empty, loaded] = [
      await open(findScene('bridge'), { count: 98 }),
      await open(findScene('bridge'), { count }),
    ];
    const { links, bodies } = loaded.world;
    const built = links.count;
    for (const scene of [empty, loaded]) run(scene, 600);
    expect(empty.world.links.count).toBe(built);
    expect(links.count).toBeLessThanOrEqual(built - 2);
    expect(bodies.y.filter((y, i) => i < count && y > 1000).length).toBeGreaterThan(count / 20);
  },
);

test('liquid levels out at the depth of its volume, floats what is light, and takes no friction', async () => {
  const above = { shape: 'box', x: 0, y: 100, width: 200, height: 60 };
  const scene = await build({
    ...{ count: 1002, width: 200, friction: 1, restitution: 0, gravity: 300 },
    groups: [
      {
        share: 1000,
        liquid: true,
        viscosity: 0.2,
        pitch: 2,
        area: { ...above, y: 200, width: 100, height: 200 },
      },
      { size: 5, density: 0.4, area: above, looks: [{ shape: 'star', color: 'gold' }] },
      { size: 5, density: 3, area: above },
    ],
  });
  scene.setMaterial('friction', 2);
  const sample = timeScene(scene, { warmUpSteps: 600, steps: 1 });
  const { world, styles } = scene;
  const depths = (shape) =>
    Array.from(world.bodies.y.subarray(0, 1002))
      .filter((_, i) => styles[world.bodies.look[i] & 255].shape === shape)
      .map((y) => 400 - y);
  const level = (1000 * 4 ** 2) / 200;
  expect(Math.abs(depths('liquid').reduce((sum, y) => sum + y) / 1000 - level / 2)).toBeLessThan(4);
  expect(Math.abs(depths('star')[0] - level)).toBeLessThan(10);
  expect(depths('shell')[0]).toBeLessThan(20);
  expect([sample.overlap, sample.energy]).toEqual([undefined, undefined]);
});

test.each([
  [
    { count: 1_000_001, ropes: [ROPE] },
    'count must be at most 1,000,000 in a scene with ropes, sheets, liquid or rigid bodies',
  ],
  [{ count: 1_000_001, groups: [{ liquid: true }] }, 'count must be at most 1,000,000'],
  [{ groups: [{ viscosity: 1 }] }, 'groups[0] must be liquid to have a viscosity'],
  [{ sheets: [{ ...SHEET, rows: 1 }] }, 'sheets[0].rows must be a whole number from 2'],
  [{ ropes: [{ ...ROPE, links: { herz: 1 } }] }, 'ropes[0].links.herz is not a known field'],
  [
    { ropes: Array(32).fill({ ...ROPE, looks: Array(8).fill({ shape: 'disc', color: 'red' }) }) },
    'must have at most 256 looks',
  ],
])('bad file %# gets a message that names the field', (fields, message) => {
  expect(() => fileOf(fields)).toThrow(message);
});
