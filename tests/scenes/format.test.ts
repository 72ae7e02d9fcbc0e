import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineFileScene, formatSceneFile, parseSceneFile, SCENES } from '../../src/scenes/index.ts';

const sample = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');
const changed = (fields) => JSON.stringify({ ...JSON.parse(sample), ...fields });

test('a version 1 file still opens, and gives the scene that it describes', async () => {
  const scene = await defineFileScene(parseSceneFile(sample)).create({ threads: 1 });
  const { world, view, styles } = scene;
  expect(view).toEqual({ x: 0, y: -40, width: 640, height: 520 });
  expect(world.gravity).toMatchObject({ x: 0, y: 300 });
  expect(world.walls.top).toBeUndefined();
  const pegs = world.terrain.filter(({ shape }) => shape === 'circle');
  expect(pegs.map(({ x }) => x)).toEqual([400, 450, 500, 550, 600]);

  const stars = [...Array(world.count).keys()].filter(
    (i) => styles[world.bodies.look[i] & 255].shape === 'star',
  );
  expect([world.count, stars.length]).toEqual([400, 100]);
  for (const i of stars) {
    const { x, y, vx, vy, radius } = world.get(world.bodies.id[i]);
    expect(Math.hypot(x - 480, y - 100)).toBeLessThanOrEqual(100);
    expect([vx, vy]).toEqual([-60, 20]);
    expect(radius).toBeGreaterThanOrEqual(4.5);
    expect(radius).toBeLessThanOrEqual(6);
  }
  scene.dispose();
});

test('a byte order mark and Windows line ends change nothing', () => {
  expect(parseSceneFile(`\ufeff${sample.replaceAll('\n', '\r\n')}`)).toEqual(parseSceneFile(sample));
});

test('every built-in file survives being saved and opened', () => {
  for (const { file } of SCENES.filter((scene) => scene.file)) {
    expect(parseSceneFile(formatSceneFile(file))).toEqual(file);
  }
});

test('the example in the manual opens', () => {
  const manual = readFileSync(new URL('../../docs/scenes.md', import.meta.url), 'utf8');
  expect(parseSceneFile(/```json\n([^`]*)```/.exec(manual)[1]).name).toBe('funnel');
});

test.each([
  [{ count: -1 }, 'count must be a whole number from 1 to 2,000,000, got -1'],
  [{ radius: '4' }, 'radius must be a number from 0.01 to 1,000, got "4"'],
  [{ width: undefined }, 'width is missing'],
  [{ gravty: 5 }, 'gravty is not a known field'],
  [{ fit: 'height' }, 'fit must be one of "radius", "area", "width", got "height"'],
  [{ openTop: 'yes' }, 'openTop must be true or false, got "yes"'],
  [{ version: 2, anything: 1 }, 'has version 2, and this Shellstorm reads version 1'],
  [{ terrain: [{ shape: 'oval' }] }, 'terrain[0].shape must be one of "box", "circle", "segment"'],
  [{ terrain: [{ shape: 'circle', x: 1, y: 1, raduis: 1 }] }, 'terrain[0].raduis is not a known field'],
  [
    { terrain: [{ shape: 'circle', x: 1, y: 1, radius: 1, repeat: { columns: 1000, rows: 1000 } }] },
    'terrain must have at most 1020 pieces',
  ],
  [{ groups: [] }, 'groups must be a list of 1 to 32 entries'],
  [{ groups: [{ speed: [1, 2, 3] }] }, 'groups[0].speed must be a list of 2 entries'],
  [
    { groups: [{}, { looks: [{ shape: 'star', color: 'red' }] }] },
    'groups[1].looks[0].color must be a colour',
  ],
])('%j gets a message that names the field', (fields, message) => {
  expect(() => parseSceneFile(changed(fields))).toThrow(message);
});

test('text that is no scene, or too long, is refused', () => {
  expect(() => parseSceneFile('{ "version": 1,')).toThrow("isn't valid JSON");
  expect(() => parseSceneFile('null')).toThrow('the top level must be an object');
  expect(() => parseSceneFile(sample + ' '.repeat(300_000))).toThrow('at most 256 KB');
});
