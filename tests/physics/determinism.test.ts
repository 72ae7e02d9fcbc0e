import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { SCENES } from '../../src/scenes/index.ts';
import { inlinePhysics } from '../../tools/inline-physics.ts';
import { matrix } from '../matrix.ts';
import { CHURN_OPTIONS, churn } from './churn.ts';
import { createScene, run } from './helpers.ts';
import { shareEveryStep } from './sharing.ts';

const ALL_PATHS = [
  { simd: false, threads: 1 },
  { simd: true, threads: 1 },
  { simd: true, threads: 2 },
  { simd: false, threads: 3 },
  { simd: true, threads: 8 },
];
/** These two differ in both the kernel and the threads. */
const PATHS = matrix([ALL_PATHS[0], ALL_PATHS[2]], ALL_PATHS);

/** Enough bodies for two threads to share each step, or for eight. */
const COUNT = matrix(4200, 7000);
const CHURN = { ...CHURN_OPTIONS, capacity: matrix(COUNT, CHURN_OPTIONS.capacity) };

const ROUGH = { restitution: 0.2, friction: 0.6, rollingResistance: 0.1, sleep: true };

function bytesOf({ count, x, y, vx, vy }) {
  return Buffer.concat([x, y, vx, vy].map((column) => new Uint8Array(column.slice(0, count).buffer)));
}

describe('one result, whatever runs the step', () => {
  shareEveryStep();

  it.each(SCENES.map(({ name }) => name))('holds for every body of the %s scene', async (name) => {
    // Threads share out circles, and the pyramid has none.
    const [count, paths] = name === 'pyramid' ? [500, ALL_PATHS.slice(0, 2)] : [COUNT, PATHS];
    let first;
    for (const path of paths) {
      const scene = await createScene(name, { count, ...path });
      for (let step = 0; step <= matrix(24, 150); step++) {
        scene.step();
        expect(scene.world.engine).toEqual({ ...path, note: '' });
      }
      const result = { hash: scene.world.hash(), bytes: bytesOf(scene.world.bodies) };
      first ??= result;
      expect(result.hash).toBe(first.hash);
      expect(result.bytes.equals(first.bytes)).toBe(true);
      scene.dispose();
    }
  });

  it('holds for every byte of a rough pile that falls asleep and is stirred', async () => {
    const snapshots = [];
    for (const path of matrix([...PATHS, ALL_PATHS[4]], ALL_PATHS)) {
      const world = await World.create({
        ...ROUGH,
        capacity: 6000,
        width: 9000,
        height: 200,
        gravity: { x: 0, y: 400 },
        ...path,
      });
      for (let k = 0; k < 6000; k++)
        world.add({
          x: 9 + 8.1 * (k % 1000) + 4 * (Math.floor(k / 1000) & 1),
          y: 196 - 7.1 * Math.floor(k / 1000),
          radius: 4,
        });
      const awake = [];
      for (let step = 0; step < 150; step++) {
        if (step > 90) world.attract(140 * (step - 90), 170, 900, -3000, 500);
        world.step();
        awake.push(world.stats.awake);
      }
      expect(awake[90]).toBeLessThan(1000);
      expect(awake[149]).toBeGreaterThan(4000);
      snapshots.push(Buffer.from(world.snapshot()));
      world.dispose();
    }
    expect(snapshots.every((bytes) => bytes.equals(snapshots[0]))).toBe(true);
  });

  it('holds for every byte under churn with links and liquid, and in a copy from a snapshot', async () => {
    const snapshots = [];
    for (const path of PATHS) {
      const world = await World.create({ ...CHURN, ...ROUGH, ...path });
      churn(world, 15, true);
      const copy = World.from(world.snapshot());
      for (const each of [world, copy]) {
        run(each, 5);
        snapshots.push(Buffer.from(each.snapshot()));
      }
      expect([world.links.count > (CHURN.capacity * 4) / 9, world.breaks.count > 0]).toEqual([true, true]);
      expect(world.bodies.x.every(Number.isFinite)).toBe(true);
      world.dispose();
    }
    expect(snapshots.every((bytes) => bytes.equals(snapshots[0]))).toBe(true);
  });

  it.each([
    ['smooth', {}, matrix(36, 60)],
    ['rough', ROUGH, 25],
  ])('holds, events included, under %s churn', async (_, options, steps) => {
    const digests = new Set();
    for (const path of PATHS) {
      const world = await World.create({ ...CHURN, ...options, ...path });
      digests.add(churn(world, steps));
      expect(world.engine).toEqual({ ...path, note: '' });
      expect(world.bodies.x.every(Number.isFinite)).toBe(true);
      world.dispose();
    }
    expect(digests.size).toBe(1);
  });
});

describe('one result in other JavaScript engines', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-'));
  const script = join(folder, 'hashes.js');
  const output = (shell) => execFileSync(shell, [script], { encoding: 'utf8' }).trim().split('\n');
  let inV8;

  beforeAll(async () => {
    const lib = {
      entry: join(import.meta.dirname, 'hashes.ts'),
      formats: ['iife'],
      name: 'hashes',
      fileName: () => 'hashes.js',
    };
    await build({
      configFile: false,
      logLevel: 'error',
      plugins: [inlinePhysics()],
      define: matrix(
        { COUNT: 700, STEPS: 16, CHURNED: 2000 },
        { COUNT: 2500, STEPS: 150, CHURNED: CHURN_OPTIONS.capacity },
      ),
      build: { outDir: folder, target: 'es2022', lib },
    });
    inV8 = output(process.execPath);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  for (const [engine, shell] of [
    ['JavaScriptCore', 'jsc'],
    ['SpiderMonkey', 'js102'],
  ]) {
    it.skipIf(spawnSync(shell, ['-e', '0']).error)(
      `holds in ${engine}, for every scene, with SIMD on and off`,
      () => {
        expect(inV8.filter((line) => line.includes('simd=true'))).toHaveLength(SCENES.length + 1);
        expect(output(shell)).toEqual(inV8);
      },
    );
  }
});
