import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32 } from '@exodus/bytes/crc.js';
import { expect, test } from 'vitest';
import {
  checkSandboxSize,
  decodeSandbox,
  defineSavedScene,
  encodeSandbox,
  findScene,
  isSandbox,
  SCENES,
} from '../../src/scenes/index.ts';
import { describeWorld } from '../physics/helpers.ts';
import { bodiesOf, buildMachine, open, run, use } from './sandbox-helpers.ts';

/** The stored files stand for those on people's disks. Never write them again: a new version gets new ones. */
const stored = (name) =>
  new Uint8Array(readFileSync(new URL(`fixtures/${name}.shellstorm`, import.meta.url)));
/** Every kind of item and of stuff, in the empty scene. */
const FIXTURE = stored('version-1');
/** A scene with a stream, a rope and erased terrain, after a wave, resizing, and changes of friction and gravity. */
const CHANGED = stored('version-1-changed');
const reopen = (bytes, options = {}) => open(defineSavedScene(decodeSandbox(bytes)), options);

test('a machine opens exactly where it was, and has the same future on another kernel', async () => {
  const scene = await open();
  buildMachine(scene);
  const hash = run(scene, 150);
  const bytes = encodeSandbox(scene.snapshot());
  const opened = await reopen(bytes, { simd: false, count: 5, gravity: 0 });
  expect([opened.world.hash(), opened.styles, opened.linkStyles]).toEqual([
    hash,
    scene.styles,
    scene.linkStyles,
  ]);
  expect(defineSavedScene(decodeSandbox(bytes)).count).toBe(scene.world.count);
  expect(run(opened, 90)).toBe(run(scene, 90));
  expect(opened.snapshot().steps).toBe(scene.snapshot().steps);
});

test.each(SCENES.filter(({ file }) => file).map(({ name }) => name))(
  '%s, built in and changed, goes on alike from a file and from an earlier state',
  async (name) => {
    const scene = await open(findScene(name), { count: 600 });
    const { width, height } = scene.world;
    buildMachine(scene);
    use(
      scene,
      'erase',
      'anything',
      [
        [0.3 * width, height],
        [0.32 * width, 0.6 * height],
      ],
      2,
    );
    scene.addWave();
    scene.setMaterial('friction', 0.3);
    run(scene, 20);
    const state = scene.snapshot();
    const play = (each) => [each.addWave(), each.resize(0.9), run(each, 25)];
    const future = play(scene);
    expect(play(await reopen(encodeSandbox(state)))).toEqual(future);
    scene.restore(state);
    expect(play(scene)).toEqual(future);
  },
);

test('the stored file of version 1 opens whole, and its machine runs', async () => {
  const scene = await reopen(FIXTURE);
  const { world, sandbox } = scene;
  const kinds = ['wall', 'spinner', 'rope', 'rope', 'tap', 'tap', 'drain'];
  expect(sandbox.toDrawing().items.map(({ kind }) => kind)).toEqual(kinds);
  expect([world.count, world.links.count, world.terrain.length, scene.snapshot().steps]).toEqual([
    181, 40, 3, 60,
  ]);
  const sumOf = (values) => values.subarray(0, world.count).reduce((sum, value) => sum + value);
  expect([sumOf(world.bodies.x), sumOf(world.bodies.vy)]).toEqual([129871.23620605469, 29074.751159734093]);
  const drops = bodiesOf(scene, 'liquid').length;
  run(scene, 30);
  expect(bodiesOf(scene, 'liquid').length).toBeGreaterThan(drops + 20);
});

test('the stored file of version 2 opens whole, and its car drives', async () => {
  const bytes = stored('version-2');
  const scene = await reopen(bytes);
  const { world } = scene;
  const { view } = decodeSandbox(bytes);
  expect([view, world.rigids.count, world.joints.count]).toEqual([
    { paused: true, x: 300, y: 400, zoom: 2 },
    6,
    4,
  ]);
  // A part's look is an index into these, so no material may change its place.
  const colors = Array.from(world.rigids.look.subarray(0, 6), (look) => scene.rigidStyles[look].color);
  expect(colors).toEqual(['#e8a552', '#ff5470', '#3ddc84', '#8fe3ff', '#b4c0e0', '#b388ff']);
  expect(partsOf(encodeSandbox({ ...scene.snapshot(), view }))).toEqual({ ...partsOf(bytes), version: 2 });
  const [x] = world.rigids.x;
  run(scene, 60);
  expect([Math.round((world.rigids.x[0] - x) / 10), bodiesOf(scene, 'liquid')]).toEqual([6, []]);
  const state = decodeSandbox(bytes);
  const placed = state.sandbox.placed.with(1, { ...state.sandbox.placed[1], ids: [] });
  await expect(reopen(encodeSandbox({ ...state, sandbox: { ...state.sandbox, placed } }))).rejects.toThrow(
    'its parts and joints as 10 and 9',
  );
});

/** Takes a file apart as docs/sandbox.md describes it, without the decoder. */
function partsOf(bytes) {
  const file = Buffer.from(bytes);
  const [version, length, checksum, headerLength] = [4, 8, 12, 16].map((at) => file.readUInt32LE(at));
  const end = 20 + headerLength;
  return {
    magic: [file.toString('latin1', 0, 4), file.toString('latin1', end, end + 4)],
    version,
    isIntact: length === file.length && checksum === crc32(bytes.subarray(16)),
    header: JSON.parse(file.toString('utf8', 20, end)),
  };
}

test.each([
  [
    'version-1',
    FIXTURE,
    '743343d46de3220a',
    'shell disc disc disc disc liquid shell shell star mushroom mushroom',
  ],
  ['version-1-changed', CHANGED, 'f5edcfd6f1429606', 'shell star disc mushroom mushroom'],
])(
  '%s keeps every body, look and field when it is opened and saved again',
  async (_, bytes, digest, shapes) => {
    const scene = await reopen(bytes);
    // The digests are of what the release that wrote these files read from them.
    const { options: _options, rigids, joints, ...world } = describeWorld(scene.world);
    expect([rigids, joints]).toEqual([[], []]);
    expect(createHash('sha256').update(JSON.stringify(world)).digest('hex').slice(0, 16)).toBe(digest);
    // A body's look is an index into these, so no stuff may gain or lose one.
    expect(scene.styles.map(({ shape }) => shape).join(' ')).toBe(shapes);
    expect(partsOf(bytes)).toMatchObject({ magic: ['SHSB', 'SHST'], version: 1, isIntact: true });
    expect(partsOf(encodeSandbox(scene.snapshot()))).toEqual(partsOf(bytes));
  },
);

test('the stored file of a changed scene keeps its changes, and its stream and tap run', async () => {
  const scene = await reopen(CHANGED);
  const { world } = scene;
  const { start, file, streams, sandbox } = scene.snapshot();
  expect([start, file]).toMatchObject([
    { count: 60, friction: 0 },
    { count: 160, friction: 0.4 },
  ]);
  expect([world.gravity.y, world.links.count, sandbox.erased, streams.layer.length]).toEqual([
    250,
    5,
    [3, 5],
    4,
  ]);
  expect(world.terrain.filter(({ shape }) => shape === 'circle').map(({ x }) => x)).toEqual([400, 500, 600]);
  const mushrooms = bodiesOf(scene, 'mushroom').length;
  run(scene, 120);
  expect(streams.layer.filter((id) => world.has(id))).toEqual([]);
  expect(bodiesOf(scene, 'mushroom').length).toBeGreaterThan(mushrooms);
});

const withWord = (at, value, bytes = FIXTURE.slice()) => {
  new DataView(bytes.buffer).setUint32(at, value, true);
  return bytes;
};

/** The stored file with a change to its header, and a length and a checksum that agree with that. */
function withHeader(change) {
  const state = decodeSandbox(FIXTURE);
  return encodeSandbox({ ...state, ...change(state) });
}

test.each([
  ['nothing', new Uint8Array(0), "This isn't a sandbox file."],
  ['a prefix cut short', FIXTURE.slice(0, 9), 'damaged: it is cut short.'],
  ['half', FIXTURE.slice(0, 5000), `cut short, at 5000 of ${FIXTURE.length} bytes`],
  ['a line end more', Uint8Array.of(...FIXTURE, 10), `it claims ${FIXTURE.length} bytes`],
  ['a changed header', withWord(40, 0), "its checksum doesn't match"],
  ['a changed body', withWord(FIXTURE.length - 900, 77), "its checksum doesn't match"],
  ['a newer version', withWord(4, 3), 'has version 3, and this Shellstorm reads version 2. Update'],
  [
    'a header of no JSON',
    withWord(12, crc32(withWord(20, 0).subarray(16)), withWord(20, 0)),
    "can't be read",
  ],
  ['a bad field', withHeader(() => ({ random: -1 })), 'random must be a whole number'],
  ['no snapshot', withHeader(() => ({ world: new Uint8Array(64) })), "aren't a Shellstorm snapshot"],
  ['another scene', withHeader(() => ({ file: findScene('sand').file })), "parts don't belong together"],
  ['another count', withHeader(() => ({ count: 7 })), 'its bodies as 7 and 181'],
  ['another size', withHeader(({ file }) => ({ file: { ...file, height: 900 } })), 'its height as 900 and'],
  [
    'a wall that its world lacks',
    withHeader(({ sandbox }) => ({
      sandbox: { ...sandbox, placed: sandbox.placed.with(0, { ...sandbox.placed[0], ids: [5] }) },
    })),
    "parts don't belong together",
  ],
  [
    'a wall left out',
    withHeader(({ sandbox }) => ({ sandbox: { ...sandbox, placed: sandbox.placed.slice(1) } })),
    'its pieces of terrain as',
  ],
])('a file with %s is refused by its cause', async (_, bytes, message) => {
  await expect(async () => reopen(bytes)).rejects.toThrow(message);
});

test('a file is told by its first bytes, and a huge one is refused by its size', () => {
  expect([isSandbox(FIXTURE.slice(0, 4)), isSandbox(new TextEncoder().encode('{"version":1}'))]).toEqual([
    true,
    false,
  ]);
  expect(() => checkSandboxSize(2 ** 30)).toThrow('at most 256 MB, and this one has 1024 MB');
});
