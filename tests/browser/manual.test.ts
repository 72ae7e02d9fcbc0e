/** Runs the manual's programs as they are printed, and follows its links. */
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { normalizePath } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installClock } from './game-clock.ts';
import { serve } from './harness.ts';
import { useChromium } from './tabs.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const browser = useChromium();

function programsOf(page) {
  const blocks = readFileSync(join(ROOT, 'docs', page), 'utf8').matchAll(/```jsx?\r?\n(.*?)```/gs);
  return [...blocks].map(([, code]) =>
    code.replace(/'shellstorm(\/physics)?'/, (_, part = '') =>
      JSON.stringify(normalizePath(join(ROOT, `src${part}/index.ts`))),
    ),
  );
}

const [ballPit, game, player, digging, table, chart, headless] = programsOf('library.md');
const [pit, three, pixi, react] = programsOf('embedding.md');
const [tower, car, seesaw, boat] = programsOf('rigid.md');

function writeProject(code) {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const body = '<canvas style="width: 100vw; height: 100vh"></canvas><output></output>';
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html>${body}<script type="module" src="main.js"></script>`,
  );
  writeFileSync(join(folder, 'main.js'), code);
  writeFileSync(join(folder, 'pit.js'), pit);
  writeFileSync(join(folder, 'Pit.view.jsx'), react);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** With `hurried`, each frame lasts a tenth of a second, so that a scene comes to rest in few of them. */
async function open(code, { hurried = false } = {}) {
  const site = await serve(writeProject(code));
  const page = await browser().newPage({ viewport: { width: 640, height: 360 } });
  onTestFinished(() => page.close().then(site.close));
  page.setDefaultTimeout(120_000);
  if (hurried) await installClock(page);
  await page.goto(site.url);
  return page;
}

test('the ball pit draws its balls falling to the floor', async () => {
  const page = await open(ballPit);
  // This runs in an animation frame, after the example's own, so the canvas still holds the picture.
  const goldOnFloor = await page.waitForFunction(() => {
    const context = new OffscreenCanvas(640, 360).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0);
    const { data } = context.getImageData(0, 340, 640, 20);
    const gold = data.filter((red, at) => at % 4 === 0 && red > 240 && data[at + 1] > 190).length;
    return gold > 500 && gold;
  });
  expect(await goldOnFloor.jsonValue()).toBeLessThan(640 * 20 * 0.5);
  expect(await page.textContent('body')).toContain('3,000');
});

test('the small game scores when Space is pressed', async () => {
  const page = await open(game);
  const fire = () => page.keyboard.press('Space').then(() => page.textContent('output'));
  await expect.poll(fire, { timeout: 120_000 }).toMatch(/^Score: [1-9]/);
});

test.each([
  ['without a browser', headless, [[expect.stringMatching(/^[0-9a-f]{16}$/)], [1, 0, 1]]],
  // The lift is 10 thick, and the player's radius is 10.
  ['of a player', player, [[0, 15]]],
  ['of digging', digging, [[300 + 40 - 5]]],
  ['of a table', table, [[0]]],
  ['of a chart', chart, [[true], [true]]],
  ['of a rollback', programsOf('determinism.md')[0], [[false, true]]],
  ['of liquid', programsOf('liquid.md')[0], [[true, true]]],
  ['of a car', car, [[true, 200]]],
  ['of a seesaw', seesaw, [['-0.2'], ['0.2']]],
  ['of a boat', boat, [[true, true]]],
  // A fall of 500 at 1,000 takes a second.
  ['for Matter.js users', programsOf('migrating.md')[0], [[60, 580]]],
])('the example %s prints what its comment says', async (_, code, printed) => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(normalizePath(join(writeProject(code), 'main.js')));
  expect(log.mock.calls).toEqual(printed);
});

test('the rope hangs, the bridge holds the blob, and the cloth stays up', async () => {
  const page = await open(programsOf('links.md')[0], { hurried: true });
  const goldIn = async (boxes) => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(640, 360).getContext('2d');
    context.drawImage(document.querySelector('canvas'), 0, 0);
    return boxes.map((box) => context.getImageData(...box).data.some((red, at) => at % 4 === 0 && red > 200));
  };
  const [weight, blobAtFirst, blob] = [
    [108, 110, 4, 12],
    [260, 50, 100, 80],
    [260, 180, 100, 30],
  ];
  const [hem, floor] = [
    [450, 165, 150, 30],
    [0, 300, 640, 60],
  ];
  await expect
    .poll(() => page.evaluate(goldIn, [weight, blobAtFirst, blob, hem, floor]), { timeout: 120_000 })
    .toEqual([true, false, true, true, false]);
});

test('the tower stands until a click knocks it down', async () => {
  const page = await open(tower, { hurried: true });
  const hasRoof = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const context = new OffscreenCanvas(640, 360).getContext('2d');
      context.drawImage(document.querySelector('canvas'), 0, 0, 640, 360);
      const [red, green] = context.getImageData(320, 112, 1, 1).data;
      return red > 200 && green < 150;
    });
  await page.waitForFunction(() => window.gameClock.time > 1000);
  expect(await hasRoof()).toBe(true);
  await page.mouse.click(328, 290);
  await expect.poll(hasRoof, { timeout: 120_000 }).toBe(false);
});

/** Waits until the last canvas's lower half holds the area of 300 gold balls of radius 8. */
function seesPile(page) {
  const goldArea = async () => {
    // Asked for anew each time, so that it comes after the example's own frame, however late that began.
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(640, 360).getContext('2d');
    context.drawImage([...document.querySelectorAll('canvas')].at(-1), 0, 0);
    const { data } = context.getImageData(0, 180, 640, 180);
    return data.filter((red, at) => at % 4 === 0 && red > 128 && data[at + 2] < 100).length;
  };
  const share = async () => (await page.evaluate(goldArea)) / (300 * Math.PI * 64);
  return expect.poll(share, { timeout: 120_000 }).toBeCloseTo(1, 1);
}

test.each([
  ['Three.js', three],
  ['PixiJS', pixi],
])('%s draws the pit', async (_, code) => {
  await seesPile(await open(code, { hurried: true }));
});

test('React mounts the pit, stops it on unmounting, and mounts it again', async () => {
  const page = await open(
    `import { createElement, StrictMode } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    import { Pit } from './Pit.view.jsx';
    const root = createRoot(document.querySelector('output'));
    window.show = (isShown) => flushSync(() => root.render(isShown && createElement(StrictMode, {}, createElement(Pit))));
    window.show(true);`,
    { hurried: true },
  );
  await seesPile(page);
  const requestsAfterUnmount = await page.evaluate(async () => {
    const request = window.requestAnimationFrame;
    let requests = 0;
    window.show(false);
    window.requestAnimationFrame = (callback) => ++requests && request(callback);
    for (let frame = 0; frame < 3; frame++) await new Promise(request);
    return requests;
  });
  expect(requestsAfterUnmount).toBe(0);
  await page.evaluate(() => window.show(true));
  await seesPile(page);
});

test('every link in the manual leads to a file and a heading that exist', () => {
  const pages = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  const broken = [];
  for (const page of ['README.md', ...pages.map((name) => `docs/${name}`)].map((path) => join(ROOT, path))) {
    for (const [link, path, anchor] of readFileSync(page, 'utf8').matchAll(
      /\]\((?!http)([^)#]*)#?([^)]*)\)/g,
    )) {
      const target = path ? resolve(dirname(page), path) : page;
      const headings =
        existsSync(target) && anchor ? readFileSync(target, 'utf8').match(/(?<=^#+ ).*/gm) : [];
      const anchors = headings.map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
      if (!existsSync(target) || (anchor && !anchors.includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  expect(broken).toEqual([]);
});
