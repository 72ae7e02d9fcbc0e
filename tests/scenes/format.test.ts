import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import {
  decodeDocument,
  defineFileScene,
  formatSceneFile,
  parseSceneFile,
  SCENE_FORMAT,
  SCENES,
} from '../../src/scenes/index.ts';
import { formatSceneSchema } from '../../src/scenes/json-schema.ts';

const sample = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');
const rigid = readFileSync(new URL('fixtures/version-2.json', import.meta.url), 'utf8');
const WALL = { shape: 'box', x: 0, y: 0, width: 5, height: 5 };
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

test('UTF-16, as Windows saves it, changes nothing', () => {
  const text = changed({ name: 'Größe 🐚' });
  const littleEndian = Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const bytes of [Buffer.from(text), littleEndian, Buffer.from(littleEndian).swap16()]) {
    expect(decodeDocument(SCENE_FORMAT, bytes)).toEqual(parseSceneFile(text));
  }
});

const CLEAN = {
  ...{ count: 50_000, gravity: -1500.5, fit: 'area', openTop: true, name: ' 50K // Box ', terrain: [WALL] },
  groups: [{ speed: [0, 1000], looks: [{ shape: 'star', color: '#ff6347', accent: '#00008b' }] }],
};
const TYPED = {
  ...{ ...CLEAN, $schema: './scene.schema.json', version: '1', count: '50k', gravity: '-1,500.5' },
  ...{ fit: 'Area', openTop: 'True', terrain: [{ ...WALL, shape: 'Box' }] },
  groups: [{ speed: ['0', '1k'], looks: [{ shape: 'STAR', color: 'tomato', accent: 'DarkBlue' }] }],
};

test('a file as people type it works like a clean one', () => {
  const typed = `// Mine\n${changed(TYPED).replace(/}$/, ', /* the end */ }').replace('"1k"', '"1k",')}`;
  expect(parseSceneFile(typed)).toStrictEqual(parseSceneFile(changed(CLEAN)));
  expect(parseSceneFile(typed)).toMatchObject(CLEAN);
});

test('a blank or null name becomes a usable one', () => {
  for (const name of ['', '  ', null]) expect(parseSceneFile(changed({ name })).name).toBe('untitled');
});

test('the JSON Schema accepts what opens, and flags what does not', () => {
  const keywords = ['allowComments', 'allowTrailingCommas'];
  const accepts = new Ajv({ keywords, allowUnionTypes: true }).compile(JSON.parse(formatSceneSchema()));
  const builtIn = SCENES.flatMap(({ file }) => (file ? [formatSceneFile(file)] : []));
  for (const text of [sample, rigid.replace('hinge', 'Hinge'), changed(CLEAN), changed(TYPED), ...builtIn]) {
    expect(accepts(JSON.parse(text)), JSON.stringify(accepts.errors)).toBe(true);
  }
  const faults = [
    ...[
      { count: -1 },
      { count: 1.5 },
      { count: 'many' },
      { width: undefined },
      { gravty: 5 },
      { version: 3 },
    ],
    ...[
      { terrain: [{ ...WALL, shape: 'oval' }] },
      { version: 2, joints: [{ type: 'glue', b: 'car', x: 0, y: 0 }] },
      { groups: [{ looks: [{ shape: 'star', color: 'reddish' }] }] },
    ],
  ];
  expect(faults.filter((fields) => accepts(JSON.parse(changed(fields))))).toEqual([]);
});

test('every built-in file survives being saved and opened', () => {
  for (const { file } of SCENES.filter((scene) => scene.file)) {
    expect(parseSceneFile(formatSceneFile(file))).toEqual(file);
  }
});

test('the example in the manual opens', () => {
  const manual = readFileSync(new URL('../../docs/scenes.md', import.meta.url), 'utf8');
  expect(parseSceneFile(/```json\r?\n([^`]*)```/.exec(manual)[1]).name).toBe('funnel');
});

test.each([
  [{ count: -1 }, 'count must be a whole number from 0 to 2,000,000, got -1'],
  [{ radius: '4 mm' }, 'radius must be a number from 0.01 to 1,000, got "4 mm"'],
  [{ count: '50.000' }, 'count must be a whole number from 0 to 2,000,000, got "50.000"'],
  [
    { terrain: [WALL, { ...WALL, repeat: { columns: 1010, dx: 1e6 } }] },
    'terrain[1] must not repeat past a coordinate of 1,000,000,000.',
  ],
  [{ width: undefined }, 'width is missing'],
  [{ gravty: 5 }, 'gravty is not a known field'],
  [{ fit: 'height' }, 'fit must be one of "radius", "area", "width", got "height"'],
  [{ openTop: 'yes' }, 'openTop must be true or false, got "yes"'],
  [{ version: 3, anything: 1 }, 'has version 3, and this Shellstorm reads version 2'],
  [{ terrain: [{ shape: 'oval' }] }, 'terrain[0].shape must be one of "box", "circle", "segment"'],
  [{ terrain: [{ shape: 'circle', x: 1, y: 1, raduis: 1 }] }, 'terrain[0].raduis is not a known field'],
  [
    { terrain: [{ shape: 'circle', x: 1, y: 1, radius: 1, repeat: { columns: 1000, rows: 1000 } }] },
    'terrain must have at most 249,996 pieces',
  ],
  [
    {
      terrain: [
        {
          shape: 'chain',
          points: [0, 0, 1, 1, 2, 0, 3, 1, 4, 0, 5, 1, 6, 0],
          repeat: { columns: 500, rows: 400 },
        },
      ],
    },
    'terrain must have at most 1,000,000 segments and triangles, repeats included',
  ],
  [
    {
      terrain: [
        {
          shape: 'polygon',
          points: [0, 0, 2, -1, 4, 0, 5, 2, 4, 4, 2, 5, 0, 4, -1, 2],
          repeat: { columns: 500, rows: 400 },
        },
      ],
    },
    'terrain must have at most 1,000,000 segments and triangles, repeats included',
  ],
  [
    {
      terrain: [
        {
          shape: 'tiles',
          x: 0,
          y: 0,
          size: 1,
          columns: 10,
          solid: Array(100).fill(1),
          repeat: { columns: 500, rows: 400 },
        },
      ],
    },
    'terrain must have at most 16,777,216 tiles, repeats included',
  ],
  [{ groups: [] }, 'groups must be a list of 1 to 32 entries'],
  [{ groups: [{ speed: [1, 2, 3] }] }, 'groups[0].speed must be a list of 2 entries'],
  [
    { groups: [{}, { looks: [{ shape: 'star', color: 'reddish' }] }] },
    'groups[1].looks[0].color must be a colour',
  ],
])('%j gets a message that names the field', (fields, message) => {
  expect(() => parseSceneFile(changed(fields))).toThrow(message);
});

test('text that is no scene, or too long, is refused', () => {
  expect(() => parseSceneFile('{ "version": 1,')).toThrow("isn't valid JSON");
  expect(() => parseSceneFile('{\r\n "a": 1\r\n "b": 2 }')).toThrow('comma expected at line 3, column 2.');
  expect(() => parseSceneFile('')).toThrow('value expected at line 1, column 1.');
  expect(() => parseSceneFile('['.repeat(200_000))).toThrow('nested too deeply');
  expect(() => parseSceneFile('null')).toThrow('the top level must be an object');
  expect(() => parseSceneFile(sample + ' '.repeat(300_000))).toThrow('at most 256 KB');
});
