import { expect, onTestFinished, test } from 'vitest';
import { median } from '../../src/measure/index.ts';
import { defineFileScene, findScene, parseSceneFile } from '../../src/scenes/index.ts';

const SPOUT = { shape: 'box', x: 100, y: 20, width: 200, height: 100 };
const BED = { shape: 'box', x: 0, y: 900, width: 1000, height: 100 };
const group = (color, share) => ({ share, area: BED, looks: [{ shape: 'disc', color }] });
/** Without gravity, so that a poured body stays where it came. All but a millionth start grey. */
const fileWith = (stream, fields = {}) =>
  parseSceneFile(
    JSON.stringify({
      ...{ version: 1, count: 400, radius: 2, width: 1000, height: 1000 },
      groups: [group('#888', 1), group('#f00', 1e-6), group('#00f', 1e-6)],
      streams: [{ area: SPOUT, rate: 30, ...stream }],
      ...fields,
    }),
  );

async function run(definition, steps, options = {}) {
  const scene = await definition.create({ threads: 1, ...options });
  onTestFinished(() => scene.dispose());
  for (let step = 0; step < steps; step++) scene.step();
  return scene;
}

function listBodies({ world, styles }) {
  const { count, id, look } = world.bodies;
  return Array.from({ length: count }, (_, i) => ({
    ...world.get(id[i]),
    color: styles[look[i] & 255].color,
  }));
}

const pouredIn = (scene) => listBodies(scene).filter(({ y }) => y < 800);

test('a stream pours its rate into its area, a group at a time, and the lowest bodies make way', async () => {
  const definition = defineFileScene(fileWith({ groups: [1, 2], seconds: 1 }));
  const depths = (scene) => listBodies(scene).map(({ y }) => y);
  const before = depths(await run(definition, 0)).sort((a, b) => b - a);
  const scene = await run(definition, 180);
  const poured = pouredIn(scene);
  expect([scene.world.count, poured.length]).toEqual([400, 90]);
  expect(poured.filter(({ x, y }) => x < 100 || x > 300 || y < 20 || y > 120)).toEqual([]);
  expect(['#f00', '#00f'].map((wanted) => poured.filter(({ color }) => color === wanted).length)).toEqual([
    60, 30,
  ]);
  expect(Math.max(...depths(scene))).toBeLessThanOrEqual(before[90] + 2);
});

test('a sweep carries the area out and back, and bodies leave with the velocity given', async () => {
  const area = { shape: 'circle', x: 100, y: 20, radius: 0.01 };
  const file = fileWith({ area, rate: 15, vy: 100, sweep: { dx: 600, seconds: 2 } });
  const poured = pouredIn(await run(defineFileScene(file), 120));
  expect(poured).toHaveLength(30);
  for (const { x, y, vy } of poured) {
    const pouredAt = 2 - (y - 20) / 100;
    expect(x).toBeCloseTo(700 - 600 * Math.abs(1 - pouredAt), 0);
    expect(vy).toBeCloseTo(100);
  }
});

test('a stream that is full, buried or outside the walls pours nothing more', async () => {
  const full = { area: { shape: 'circle', x: 100, y: 100, radius: 1 }, rate: 1e12 };
  const files = [
    fileWith(full),
    fileWith({}, { terrain: [SPOUT] }),
    fileWith({ area: { ...SPOUT, x: -500 } }),
  ];
  const scenes = await Promise.all(files.map((file) => run(defineFileScene(file), 30)));
  expect(scenes.map((scene) => pouredIn(scene).length)).toEqual([1, 0, 0]);
});

test('with four times the bodies, as large a share of them is poured in twice the time', async () => {
  const scene = await run(defineFileScene(fileWith({})), 360, { count: 1600 });
  expect(pouredIn(scene)).toHaveLength(360);
});

test('a stream that names a missing group is refused', () => {
  expect(() => fileWith({ groups: [3] })).toThrow('streams must name only groups that the file has');
  expect(() => fileWith({ rate: -1 })).toThrow('streams[0].rate must be');
});

test('sand stands in a heap under its first stream, and lies flat without friction', async () => {
  const sand = findScene('sand');
  const { area } = sand.file.streams[0];
  const slopeWith = async (options) => {
    const scene = await run(sand, 1450, { count: 1500, ...options });
    // A grain that has splashed can stand on top for a moment.
    const slopes = Array.from({ length: 21 }, () => {
      for (let step = 0; step < 10; step++) scene.step();
      const resting = listBodies(scene).filter(({ vx, vy }) => Math.hypot(vx, vy) < 60);
      const topAt = (at) => Math.min(...resting.filter(({ x }) => Math.abs(x - at) < 15).map(({ y }) => y));
      return (Math.atan2(topAt(area.x - 280) - topAt(area.x - 80), 200) * 180) / Math.PI;
    });
    return median(slopes);
  };
  expect(await slopeWith({})).toBeGreaterThan(18);
  expect(await slopeWith({ friction: 0, rollingResistance: 0 })).toBeLessThan(8);
});

test('the hourglass drains to its last grain, which then sleeps', async () => {
  const scene = await run(findScene('hourglass'), 2400, { count: 1000 });
  expect(listBodies(scene).filter(({ y }) => y < 700)).toEqual([]);
  expect(scene.world.stats.awake).toBe(0);
});
