/** Installs the package as a user would, from a tarball and from git, and uses it from an empty folder. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { build, createServer, transformWithOxc } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bin } from '../../package.json' with { type: 'json' };
import { ISOLATION_HEADERS } from '../../src/cli/isolation.ts';
import { serve } from '../../src/cli/serve.ts';
import { launch } from '../browser/harness.ts';
import { IS_FULL, matrix } from '../matrix.ts';
import { env, install, pack, run } from '../pack.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'shellstorm-package-'));
const [packed, cloned] = ['packed', 'cloned'].map((name) => join(scratch, name));

/** Minifies a program that exports `names`, with all that it imports. The files after the first load on demand. */
async function bundle(names, from) {
  const input = join(packed, 'entry.js');
  writeFileSync(input, `export ${names} from '${from}';`);
  const rolldownOptions = { input, preserveEntrySignatures: 'strict' };
  const { output } = await build({
    root: packed,
    logLevel: 'error',
    build: { write: false, rolldownOptions },
  });
  return output.map((file) => file.code);
}

async function openPage(url) {
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}

beforeAll(async () => {
  const { source, tarball } = await pack();
  for (const project of [packed, cloned])
    cpSync(join(import.meta.dirname, 'consumer'), project, { recursive: true });
  await install(packed, tarball);
  // This installs every development package and builds again, through the `prepare` that packing has run.
  if (IS_FULL) await install(cloned, `git+${pathToFileURL(source)}`, '--allow-git=all');
}, 600_000);

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

const PROJECTS = { 'a tarball': packed, git: cloned };

describe.each(matrix(['a tarball'], ['a tarball', 'git']))('installed from %s', (origin) => {
  const project = PROJECTS[origin];

  test("it brings none of the app's dependencies", () => {
    const installed = readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'));
    expect(installed.sort()).toEqual(['gl-matrix', 'shellstorm', 'twgl.js']);
  });

  test('it holds the JSON Schema where the manual says', () => {
    const [, path] = /"\$schema": "(.*?)"/.exec(readFileSync(join(ROOT, 'docs/scenes.md'), 'utf8'));
    expect(JSON.parse(readFileSync(join(project, path), 'utf8')).title).toBe('Shellstorm scene file');
  });

  test('npx shellstorm bench runs, and a wrong flag fails', async () => {
    const json = await run(
      project,
      'npx',
      '--no',
      '--',
      'shellstorm',
      'bench',
      '--count',
      '200',
      '--steps',
      '5',
      '--json',
    );
    expect(JSON.parse(json).scenes).toMatchObject([{ name: 'gas' }, { name: 'pile' }]);
    await expect(run(project, 'npx', '--no', '--', 'shellstorm', '--fast')).rejects.toThrow(
      "Unknown option '--fast'",
    );
  });

  test('the command serves the app, which runs a scene file, links to the examples and fetches nothing from elsewhere', async () => {
    const args = ['--port', '0', '--no-open', '--scene', join(ROOT, 'tests/scenes/fixtures/version-1.json')];
    const server = spawn(
      process.execPath,
      [join(project, 'node_modules/shellstorm', bin.shellstorm), ...args],
      {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    onTestFinished(() => void server.kill());
    const url = new URL(/http\S+/.exec(await once(server.stdout, 'data'))[0]);
    const { page, requests } = await openPage(url.href);
    await page.waitForFunction(() => window.shellstorm?.stats().steps > 2, null, { timeout: 120_000 });
    expect(await page.evaluate(() => [window.shellstorm.stats().bodies, crossOriginIsolated])).toEqual([
      400,
      true,
    ]);
    await page.goto(url.origin);
    await page.getByRole('link', { name: 'Examples' }).click({ timeout: 120_000 });
    await page.frameLocator('iframe').locator('canvas').waitFor({ timeout: 120_000 });
    expect(requests.filter((each) => !each.includes(url.host) && !each.startsWith('data:'))).toEqual([]);
  });
});

test('every package that is bundled has the text of its licence', () => {
  const dist = join(packed, 'node_modules/shellstorm/dist');
  const files = readdirSync(dist, { recursive: true }).filter((path) => path.endsWith('licenses.md'));
  const entries = files.flatMap((path) => readFileSync(join(dist, path), 'utf8').split(/^## /m).slice(1));
  expect(entries.find((entry) => entry.startsWith('sirv '))).toMatch(/Luke Edwards.*Permission is hereby/s);
  expect(entries.filter((entry) => !/copyright.*warrant/is.test(entry))).toEqual([]);
});

test('publint finds nothing', async () => {
  const { messages } = await publint({
    pkgDir: join(packed, 'node_modules/shellstorm'),
    pack: false,
    level: 'warning',
  });
  expect(messages).toEqual([]);
});

test('the types hold up in a strict project', async () => {
  expect(await run(ROOT, 'npx', '--no', '--', 'tsc', '-p', packed)).toBe('');
});

test.each([
  ['{ Loop, World }', 'shellstorm'],
  ['*', 'shellstorm/physics'],
])('%s from %s brings no GL code', async (names, from) => {
  const code = (await bundle(names, from)).join('');
  expect(code).toContain('castRay');
  expect(code).not.toMatch(/webgl|gl_Position|bindBuffer|twgl/i);
});

test("the worker's script is a chunk with no kernel in it, and only a world with threads loads it", async () => {
  const [first, ...later] = await bundle('*', 'shellstorm/physics');
  const count = (code, text) => code.split(text).length - 1;
  // A WebAssembly module in base64 starts so, and this is a pass of the JavaScript kernel.
  expect([count(first, 'AGFzbQ'), count(first, 'pairAcross:')]).toEqual([1, 1]);
  expect(
    later.flatMap((code) => [count(code, 'AGFzbQ'), count(code, 'pairAcross:'), count(code, 'Atomics.wait')]),
  ).toEqual([0, 0, 3]);

  writeFileSync(join(scratch, 'without-chunk.mjs'), first);
  const script = `const { World } = await import('${pathToFileURL(join(scratch, 'without-chunk.mjs'))}');
    const engines = [];
    for (const threads of [1, 2]) engines.push((await World.create({ threads })).engine);
    console.log(JSON.stringify(engines));`;
  writeFileSync(join(packed, 'without-chunk.js'), script);
  expect(JSON.parse(await run(packed, 'node', 'without-chunk.js'))).toEqual([
    { simd: true, threads: 1, note: '' },
    { simd: true, threads: 1, note: expect.stringContaining("A worker didn't start") },
  ]);
});

test('shellstorm/standalone is one minified module with every export, which works away from its package', async () => {
  const alone = join(scratch, 'standalone.mjs');
  const script = `import { copyFileSync } from 'node:fs';
    import * as library from 'shellstorm';
    copyFileSync(new URL(import.meta.resolve('shellstorm/standalone')), ${JSON.stringify(alone)});
    const standalone = await import('${pathToFileURL(alone)}');
    const describe = async ({ World, ...rest }) => {
      const world = await World.create({ capacity: 5000, threads: 2 });
      for (let i = 0; i < 5000; i++) world.add({ x: i % 100, y: i / 100, radius: 0.6 });
      world.step();
      return { names: Object.keys(rest), hash: world.hash(), ...world.engine };
    };
    console.log(JSON.stringify([await describe(library), await describe(standalone)]));`;
  writeFileSync(join(packed, 'standalone.js'), script);
  const [library, standalone] = JSON.parse(await run(packed, 'node', 'standalone.js'));
  expect(standalone).toEqual({ ...library, simd: true, threads: 2 });
  expect(readFileSync(alone, 'utf8')).not.toContain('class World');
});

test('the examples build when they are copied into a Vite project', async () => {
  const root = join(packed, 'copied');
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folders = ['hero', 'fruit', 'horde', 'car', 'pinball', 'mine', 'chart', 'rollback', 'worker'];
  for (const name of [...folders, 'page.css'])
    cpSync(join(ROOT, 'examples', name), join(root, name), { recursive: true });
  const pages = folders.map((folder) => `${folder}/index.html`);
  const rolldownOptions = { input: pages.map((page) => join(root, page)) };
  const { output } = await build({ root, logLevel: 'error', build: { write: false, rolldownOptions } });
  expect(output.map((file) => file.fileName)).toEqual(expect.arrayContaining(pages));
});

describe('threads give the same world', () => {
  let expected: { threads: number; hash: string };

  beforeAll(async () => {
    const { code } = await transformWithOxc(readFileSync(join(packed, 'simulate.ts'), 'utf8'), 'simulate.ts');
    writeFileSync(
      join(packed, 'script.js'),
      `${code}\nconsole.log(JSON.stringify(await simulate(+process.argv[2])));`,
    );
    expected = { ...JSON.parse(await run(packed, 'node', 'script.js', '1')), threads: 2 };
  });

  async function expectOutcome(url) {
    const { page } = await openPage(url);
    const outcome = await page.waitForFunction(() => window.outcome, null, { timeout: 120_000 });
    expect(await outcome.jsonValue()).toEqual({ ...expected, pixel: [255, 0, 0, 255] });
  }

  test('in plain Node', async () => {
    expect(JSON.parse(await run(packed, 'node', 'script.js', '2'))).toEqual(expected);
  });

  test('in a Vite project with no configuration, once built', async () => {
    await build({ root: packed, logLevel: 'error' });
    const server = await serve({ folder: join(packed, 'dist'), port: 0 });
    onTestFinished(server.close);
    await expectOutcome(server.url);
  });

  test("in that project's development server", async () => {
    const options = { host: '127.0.0.1', port: 0, headers: ISOLATION_HEADERS };
    const server = await createServer({ root: packed, logLevel: 'error', server: options });
    onTestFinished(() => server.close());
    await expectOutcome((await server.listen()).resolvedUrls.local[0]);
  });
});
