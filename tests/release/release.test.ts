import { cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import webpack from 'webpack';
import { serve } from '../../src/cli/serve.ts';
import { minify } from '../../tools/minify.ts';
import { launch } from '../browser/harness.ts';
import { IS_FULL, matrix } from '../matrix.ts';
import { createProject, TSC } from './project.ts';

const { folder, node, remove } = await createProject();
afterAll(remove);

const STRICT = '--strict --target es2022 --module nodenext --lib es2023,dom'.split(' ');

it('compiles and runs a program written against release 0.1.0, without a warning', async () => {
  cpSync(join(import.meta.dirname, 'program-0.1.ts'), join(folder, 'program.ts'));
  await node(TSC, ...STRICT, 'program.ts');
  const { stdout, stderr } = await node('program.js');
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({
    speeds: [0, 60],
    seen: { began: 1, ended: 1, hitBox: true },
    sumVx: 60,
    pushed: 7,
    data: 5,
    ray: [true, 99, -1],
    near: [1, true],
    pairs: 0,
    world: [4, 16, 400, 400, { x: 0, y: 9 }, true],
    terrain: [
      ['box', 'circle'],
      ['left', 'right', 'bottom'],
    ],
    figures: true,
    engines: [true, false],
    hash: true,
    limits: true,
    random: [588, true],
  });
});

it('still compiles a program that tells the three released shapes apart by elimination', async () => {
  const source = `import { type TerrainEntry, type TerrainPiece, type TerrainShape, World } from 'shellstorm';
    const world = new World({ capacity: 1 });
    const left = (piece: TerrainShape | TerrainPiece): number => (piece.shape === 'segment' ? piece.x1 : piece.x);
    const every: readonly TerrainEntry[] = world.terrain;
    export const found = [world.terrain.map(left), every.map((piece) => piece.shape === 'polygon' && piece.points)];`;
  writeFileSync(join(folder, 'shapes.ts'), source);
  expect((await node(TSC, ...STRICT, 'shapes.ts')).stdout).toBe('');
});

it("doesn't compile a write that would do nothing", async () => {
  const source = `import { World } from 'shellstorm/physics';
    const world = new World({ capacity: 1 });
    world.gravity.y = 100;
    world.bodies.vx[0] = 1;`;
  writeFileSync(join(folder, 'writes.ts'), source);
  await expect(node(TSC, ...STRICT, 'writes.ts')).rejects.toThrow(
    /\(3,.*read-only.*\(4,.*only permits reading/s,
  );
});

// The benchmark holds the size against its target of 100 KB. This only catches a sudden growth.
it('is under 275 KB gzipped with the kernels and its libraries', async () => {
  const code = await minify(join(folder, 'node_modules/shellstorm/dist/lib/index.js'));
  expect(code).toMatch(/castRay.*webgl2|webgl2.*castRay/s);
  expect(gzipSync(code).length).toBeLessThan(275_000);
});

describe('with threads', () => {
  const entry = join(folder, 'crowd.js');
  writeFileSync(
    entry,
    `import { World } from 'shellstorm';
    export async function crowd(count, threads, steps) {
      const world = await World.create({ capacity: count, gravity: { x: 0, y: 99 }, threads });
      for (let i = 0; i < count; i++) world.add({ x: i % 300, y: Math.floor(i / 300), radius: 0.51 });
      for (let step = 0; step < steps; step++) world.step();
      world.dispose();
      return world;
    }`,
  );
  const main = join(folder, 'main.js');
  writeFileSync(
    main,
    `import { crowd } from './crowd.js';
    Promise.all([1, 2].map((threads) => crowd(30000, threads, 10))).then(([one, two]) => {
      console.log(JSON.stringify({ ...two.engine, isSame: one.hash() === two.hash() }));
    });`,
  );
  const bundlers = {
    'esbuild --keep-names': (outfile) =>
      esbuild.build({ entryPoints: [main], bundle: true, minify: true, keepNames: true, outfile }),
    webpack: (file) =>
      promisify(webpack)({
        mode: 'production',
        target: 'node',
        entry: main,
        output: { path: folder, filename: basename(file) },
      }),
  };

  it.each(matrix(['esbuild --keep-names'], Object.keys(bundlers)))(
    'works when bundled by %s',
    async (name) => {
      const bundle = join(folder, `${name.split(' ')[0]}.cjs`);
      await bundlers[name](bundle);
      expect(JSON.parse((await node(bundle)).stdout)).toEqual({
        simd: true,
        threads: 2,
        note: '',
        isSame: true,
      });
    },
  );

  it('works in a page that webpack has bundled, which fetches the chunk of the worker', async () => {
    const path = join(folder, 'site');
    const optimization = { minimize: IS_FULL };
    await promisify(webpack)({
      mode: 'production',
      entry: main,
      optimization,
      output: { path, filename: 'main.js' },
    });
    writeFileSync(join(path, 'index.html'), '<script src="main.js"></script>');
    const [server, browser] = [await serve({ folder: path, port: 0 }), await launch()];
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    const logged = page.waitForEvent('console', {
      predicate: (line) => line.type() === 'log',
      timeout: 120_000,
    });
    await page.goto(server.url);
    expect(JSON.parse((await logged).text())).toEqual({ simd: true, threads: 2, note: '', isSame: true });
  });

  it('lets go of disposed worlds, so that memory levels off', async () => {
    writeFileSync(
      join(folder, 'worlds.js'),
      `import { crowd } from './crowd.js';
      const sizes = [];
      for (let round = 0; round < ${matrix(20, 30)}; round++) {
        await crowd(100000, 2, 2);
        sizes.push(process.memoryUsage.rss() / 2 ** 20);
      }
      console.log(JSON.stringify(sizes));`,
    );
    const megabytes = JSON.parse((await node('worlds.js')).stdout);
    // Each ten more worlds that were kept would add 450 MB.
    expect(Math.max(...megabytes.slice(10)) - Math.max(...megabytes.slice(0, 10))).toBeLessThan(200);
  });
});
