import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { measureRmsSpeed, parseResult } from '../../src/measure/index.ts';
import { encodeSandbox, findScene, MAX_SANDBOX_BYTES } from '../../src/scenes/index.ts';
import { buildMachine, open, run, use } from '../scenes/sandbox-helpers.ts';
import { useCommand } from './helpers.ts';

const FIXTURE = 'tests/scenes/fixtures/version-1.shellstorm';
const { output, scratch, shellstorm } = useCommand();

function write(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

const save = (name, scene) => write(name, encodeSandbox(scene.snapshot()));

async function time(flags, path) {
  output.out = '';
  return parseResult((await shellstorm(`bench --json ${flags} --scene`, path)).out).scenes[0];
}

test.each([
  ['--steps 12', 12, true],
  ['--steps 5 --warm-up 7 --no-simd', 5, false],
])('%s ends 12 steps after the saved state', async (flags, timed, simd) => {
  const scene = await open();
  buildMachine(scene);
  scene.setMaterial('friction', 0.25);
  run(scene, 40);
  const { count } = scene.world;
  const result = await time(`${flags} --threads 1`, save('mill.shellstorm', scene));
  run(scene, 12);
  expect(result).toMatchObject({ saved: true, simd, friction: 0.25, samples: [{ count, timed }] });
  expect(result.name).toMatch(/^empty \(saved [0-9a-f]{8}\)$/);
  const [{ rmsSpeed, contacts, energy, overlap, bytesPerBody }] = result.samples;
  expect(bytesPerBody).toBeCloseTo(scene.world.stats.bytes / scene.world.capacity, -2);
  expect([rmsSpeed, contacts]).toEqual([
    Number(measureRmsSpeed(scene.world.bodies).toPrecision(6)),
    scene.world.stats.contacts,
  ]);
  expect([energy, overlap]).toEqual([undefined, undefined]);
});

test('a save is compared with itself under any file name, and not with its scene or a later save', async () => {
  const scene = await open(findScene('gas'), { count: 100 });
  const before = join(scratch, 'before.json');
  const compare = async (...args) => {
    output.out = '';
    return (await shellstorm('bench --steps 3 --compare', before, ...args)).out.split('Compared with')[1];
  };
  await shellstorm('bench --steps 3 --out', before, '--scene', save('gas.shellstorm', scene));
  expect(await compare('--scene', save('renamed.bin', scene))).toMatch(
    /gas \(saved \w+\): 100 bodies.*\n {2}median .* → /,
  );
  expect(await compare('--scene', 'gas', '--count', '100')).toContain("didn't time");
  run(scene, 1);
  expect(await compare('--scene', save('gas.shellstorm', scene))).toContain("didn't time");
  await expect(compare()).rejects.toThrow('give its file with --scene');
});

test('energy goes by the gravity that was saved, and is left out once tools have added to the scene', async () => {
  const scene = await open(findScene('gas'), { count: 100 });
  scene.world.setGravity(0, 300);
  const sampleOf = async () => (await time('--steps 30', save('gas.shellstorm', scene))).samples[0];
  expect((await sampleOf()).energy).toBeCloseTo(1, 1);
  use(scene, 'tap', 'sand', [[20, 20]]);
  const { energy, overlap } = await sampleOf();
  expect([energy, typeof overlap]).toEqual([undefined, 'object']);
});

test('a sandbox with nothing in it gives a result', async () => {
  expect((await time('--steps 2', save('bare.shellstorm', await open()))).samples).toMatchObject([
    { count: 0 },
  ]);
});

test.each(['--count 5', '--seed 0', '--friction 0', '--rolling-resistance 1', '--sleep', '--no-sleep'])(
  '%s is refused before any timing',
  async (flag) => {
    await expect(shellstorm(`bench --scene gas ${flag} --scene ${FIXTURE}`)).rejects.toThrow(
      new RegExp(
        `^${FIXTURE}: A saved sandbox runs exactly as it was saved, so it takes no .*${flag.split(' ')[0]}`,
      ),
    );
    expect(output).toEqual({ out: '', err: '' });
  },
);

test.each([
  ['is damaged: it is cut short', (bytes) => bytes.subarray(0, 3000)],
  ["is damaged: its checksum doesn't match", (bytes) => bytes.fill(7, 3000, 3010)],
  ['has version 3, and this Shellstorm reads version 2', (bytes) => bytes.fill(3, 4, 5)],
  ["isn't a sandbox file", (bytes) => bytes.fill(0, 0, 4)],
  ["isn't a sandbox file", () => ''],
  ['may hold at most', (bytes) => bytes, MAX_SANDBOX_BYTES + 1],
])('a file that %s is refused before any timing', async (message, spoil, size = 0) => {
  const path = write('bad.shellstorm', spoil(readFileSync(FIXTURE)));
  if (size) truncateSync(path, size);
  const error = await shellstorm('bench --scene gas --scene', path).catch((cause) => cause);
  expect([error.message.startsWith(`${path}: `), error.message]).toEqual([
    true,
    expect.stringContaining(message),
  ]);
  expect(output).toEqual({ out: '', err: '' });
});

test('serving a saved sandbox as a scene file says what to do', async () => {
  await expect(shellstorm(`--no-open --port 0 --scene ${FIXTURE}`)).rejects.toThrow('Open it in the lab');
});
