/** The app and the examples in three real browsers, under the documented content security policy. */
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { EXAMPLES } from '../../examples/gallery/list.ts';
import { SCENES } from '../../src/scenes/index.ts';
import { IS_FULL, matrix } from '../matrix.ts';
import { inEachBrowser } from './drivers/index.ts';
import { pass, takeClock } from './game-clock.ts';
import { MAY_SKIP_FRAMES, paintOnRequest } from './painting.ts';
import { simulate } from './physics-page/simulate.ts';
import { hostStrictly } from './strict-host.ts';

const OTHER_GAMES = readdirSync('src/games').filter((name) => !name.includes('.') && name !== 'shells');
const RUNS = [
  { name: 'flood', count: matrix(12_000, 50_000), steps: matrix(16, 120) },
  { name: 'pile', count: 5000, steps: 5, simd: false },
  ...matrix(
    ['dam'],
    SCENES.map(({ name }) => name),
  ).map((name) => ({ name, count: 7000, steps: matrix(30, 150) })),
];

let app, examples, physics, recorder;
const inNode = new Map();
beforeAll(async () => {
  app = await hostStrictly();
  examples = await hostStrictly('examples', { config: 'tools/vite.examples.ts' });
  physics = await hostStrictly('tests/browser/physics-page');
  // That page has inline styles, and plays back what it has recorded.
  recorder = await hostStrictly('tests/browser/share-page', { policy: '' });
  for (const run of RUNS) inNode.set(run, await simulate({ ...run, threads: 1 }));
});
afterAll(() => Promise.all([app, examples, physics, recorder].map((site) => site?.close())));

/** In the page: how many pixels of the next frame are clearly of each colour. */
async function countColors() {
  window.painting = true;
  await new Promise(requestAnimationFrame);
  window.painting = false;
  const canvas =
    document.querySelector('main > canvas, .field > canvas, .picture > canvas') ??
    document.querySelector('canvas');
  const counts = { red: 0, green: 0, blue: 0, yellow: 0, any: 0 };
  if (!canvas) return counts;
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
    if (Math.max(red, green, blue) < 140) continue;
    counts.any++;
    if (red > Math.max(green, blue) + 70) counts.red++;
    else if (green > Math.max(red, blue) + 40) counts.green++;
    else if (blue > red + 70) counts.blue++;
    else if (Math.min(red, green) > blue + 50) counts.yellow++;
  }
  return counts;
}

/** In the page: whether the browser has WebGL2 in a worker. */
function drawsInWorkers() {
  const script = "postMessage(new OffscreenCanvas(1, 1).getContext('webgl2') !== null)";
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  return new Promise((done) => worker.addEventListener('message', ({ data }) => done(data)));
}

inEachBrowser((browser, name) => {
  const until = (read) => expect.poll(read, { timeout: 120_000, interval: 50 });
  const stats = () => browser.evaluate(() => window.shellstorm?.stats());
  const text = () => browser.evaluate(() => document.body.textContent);
  const hasSharedMemory = () => browser.evaluate(() => crossOriginIsolated && 'SharedArrayBuffer' in window);
  const shows = (color, pixels) =>
    until(async () => (await browser.evaluate(countColors))[color]).toBeGreaterThan(pixels);

  async function visit(url) {
    await browser.goto(url);
    if (MAY_SKIP_FRAMES) await browser.evaluate(paintOnRequest);
  }

  async function passSteps(count) {
    const from = (await stats())?.steps ?? 0;
    await until(async () => (await stats())?.steps ?? 0).toBeGreaterThanOrEqual(from + count);
  }

  async function open(query) {
    await visit(app.url + query);
    await passSteps(2);
  }

  /** Drags through points of an element, which are given as shares of its width and height. */
  async function dragOver(selector, ...shares) {
    const box = await browser.evaluate(
      (wanted) => document.querySelector(wanted).getBoundingClientRect().toJSON(),
      selector,
    );
    await browser.drag(shares.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height })));
  }

  /** Other files take Chromium through these pages. */
  const core = name !== 'Chromium' || IS_FULL ? test : () => {};

  test('the menu draws its falling shells', async () => {
    await visit(app.url);
    await shows('green', 200);
    await shows('red', 200);
  });

  core('a click in the menu opens Shells, where a shot scores', async () => {
    await visit(`${app.url}?seed=1`);
    await until(() => browser.evaluate(() => document.links.length)).toBeGreaterThan(4);
    await browser.evaluate(takeClock);
    await dragOver('a[href*="play=shells"]', [0.5, 0.5]);
    await until(text).toContain('Press Enter');
    await passSteps(2);
    await pass(browser, 0);
    await browser.press('Enter');
    const fire = async () => {
      await browser.press(' ');
      await pass(browser, 500);
      return browser.evaluate(() => document.querySelector('.shells-points').textContent);
    };
    await until(fire).toMatch(/[1-9]/);
    await pass(browser, 1000);
    await shows('red', 200);
    await shows('blue', 200);
  });

  core('the flood of 50,000 runs on the SIMD kernel, with threads if there is shared memory', async () => {
    await visit(`${app.url}?stress=flood&threads=2&paused=1`);
    await until(async () => (await stats())?.fps > 0).toBe(true);
    // A first step is always shared. Later ones aren't while the machine is busy.
    await browser.press('n');
    await until(async () => (await stats()).steps).toBe(1);
    const lone = { threads: 1, note: expect.stringContaining('no shared memory') };
    const engine = { simd: true, ...((await hasSharedMemory()) ? { threads: 2, note: '' } : lone) };
    expect(await stats()).toMatchObject({ bodies: 50_000, engine });
    await browser.press('p');
    await passSteps(5);
    await shows('red', 3000);
    await shows('green', 1000);
  });

  core('the dam draws water, and what floats on it', async () => {
    await open(matrix('?stress=dam&count=5000', '?stress=dam'));
    await shows('blue', 30_000);
    await shows('red', 200);
  });

  core('the sandbox takes a wall, and a tap that pours sand', async () => {
    await open('?stress=empty');
    expect((await browser.evaluate(countColors)).any).toBeLessThan(200);
    await browser.press('5');
    await dragOver('.picture > canvas', [0.3, 0.5], [0.5, 0.6], [0.7, 0.5]);
    await shows('blue', 500);
    await browser.press('3');
    await dragOver('.picture > canvas', [0.5, 0.3]);
    await shows('yellow', 500);
    expect((await stats()).bodies).toBeGreaterThan(10);
  });

  test.each(RUNS)("$name with $count bodies has Node's hash", async (run) => {
    await browser.goto(physics.url);
    const isShared = await hasSharedMemory();
    // WebKitGTK alone may lack it.
    expect(isShared || name === 'WebKit').toBe(true);
    const { hash, engine } = await browser.evaluate((options) => window.simulate(options), {
      ...run,
      threads: 2,
    });
    expect({ hash, ...engine }).toMatchObject({
      hash: inNode.get(run).hash,
      simd: run.simd ?? true,
      // The pyramid has no circles for threads to share.
      threads: isShared && run.name !== 'pyramid' ? 2 : 1,
    });
  });

  if (name === 'Firefox') {
    test('a saved video plays, and its header holds its duration', async () => {
      await browser.goto(recorder.url);
      const { header, playedMs } = await browser.evaluate(async () => {
        const video = document.createElement('video');
        HTMLAnchorElement.prototype.click = function () {
          video.src = this.href;
        };
        const loaded = new Promise((done, fail) =>
          Object.assign(video, { onloadeddata: done, onerror: fail }),
        );
        const stop = new AbortController().signal;
        await state.capture.saveVideo(state.canvas, { name: 'clip', stop, onTick() {}, seconds: 2 });
        await loaded;
        const bytes = new Uint8Array(await (await fetch(video.src)).arrayBuffer());
        return { header: [...bytes.subarray(0, 400)], playedMs: 1000 * video.buffered.end(0) };
      });
      // WebM's Duration element, with a size of 8 bytes. Firefox's own player does without it, and others don't.
      const bytes = Buffer.from(header);
      const statedMs = bytes.readDoubleBE(bytes.indexOf('448988', 0, 'hex') + 3);
      expect(statedMs).toBeGreaterThan(1000);
      expect(statedMs / playedMs).toBeCloseTo(1, 0);
    });
  }

  if (name === 'Chromium') {
    test('a world for which no WebAssembly memory is left says so, and steps as the others do', async () => {
      await browser.goto(physics.url);
      const [first, last] = await browser.evaluate(() => {
        const worlds = Array.from({ length: 140 }, () => new World({ capacity: 2 }));
        return [worlds[0], worlds.at(-1)].map((world) => {
          for (const x of [0, 1]) world.add({ x, y: 0, radius: 1 });
          world.step();
          return { ...world.engine, hash: world.hash() };
        });
      });
      expect(first).toMatchObject({ simd: true, note: '' });
      expect(last).toEqual({
        ...first,
        simd: false,
        note: expect.stringMatching(/^No WebAssembly memory is left/),
      });
    });
  }

  if (name !== 'Chromium' && !IS_FULL) return;

  test.each(OTHER_GAMES)('%s starts, and draws', async (game) => {
    await open(`?play=${game}&seed=1`);
    await browser.press('Enter');
    await until(() => browser.evaluate(() => document.querySelector('main').dataset.phase)).toBe('playing');
    await shows('any', 200);
  });

  test("the lab's controls and gallery open", async () => {
    await open('?stress=gas&count=100');
    await browser.press('c');
    await until(() =>
      browser.evaluate(() => document.querySelector('.lil-gui').offsetHeight),
    ).toBeGreaterThan(100);
    await browser.press('g');
    const widths = () => browser.evaluate(() => document.querySelector('.scene-card img').naturalWidth);
    await until(widths).toBeGreaterThan(0);
  });

  test('the benchmark page runs', async () => {
    await visit(`${app.url}?bench=gas`);
    await until(text).toContain('Run');
    await browser.evaluate(() =>
      [...document.querySelectorAll('button')].find(({ textContent }) => /^Run/.test(textContent)).click(),
    );
    await until(() => browser.evaluate(() => document.querySelector('.status').textContent)).toMatch(/: \d/);
  });

  test.each(EXAMPLES.map(({ folder }) => folder))('the example %s draws', async (folder) => {
    await visit(`${examples.url}${folder}/`);
    if (folder === 'worker' && !(await browser.evaluate(drawsInWorkers)))
      await until(text).toMatch(/The worker stopped.*WebGL2 is not available/);
    else await shows('any', 1000);
  });

  test("the rollback example's screens leave room for their captions", async () => {
    await browser.goto(`${examples.url}rollback/`);
    await shows('yellow', 1000);
    const [screen, caption] = await browser.evaluate(() =>
      [...document.querySelector('figure').children].map((part) => part.getBoundingClientRect().toJSON()),
    );
    expect(caption.top).toBeCloseTo(screen.bottom, 0);
  });

  test('the gallery of examples runs one in a frame', async () => {
    await browser.goto(`${examples.url}#/one-file`);
    await until(() => browser.evaluate(() => frames[0]?.document.querySelector('output')?.value)).toMatch(
      /[1-9]\d* beads/,
    );
  });
});
