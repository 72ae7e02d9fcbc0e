/** Runs the examples of docs/library.md as they are printed, and follows the manual's links. */
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { normalizePath } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launch, serve } from './harness.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const [ballPit, game, headless] = [
  ...readFileSync(join(ROOT, 'docs/library.md'), 'utf8').matchAll(/```js\r?\n(.*?)```/gs),
].map(([, code]) =>
  code.replace(/'shellstorm(\/physics)?'/, (_, part = '') =>
    JSON.stringify(normalizePath(join(ROOT, `src${part}/index.ts`))),
  ),
);

function writeProject(code) {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const body = '<canvas style="width: 100vw; height: 100vh"></canvas><output></output>';
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html>${body}<script type="module" src="main.js"></script>`,
  );
  writeFileSync(join(folder, 'main.js'), code);
  return folder;
}

async function open(code) {
  const site = await serve(writeProject(code));
  const browser = await launch();
  onTestFinished(() => browser.close().then(site.close));
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(120_000);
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

test('the example without a browser prints a hash and its pair', async () => {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(normalizePath(join(writeProject(headless), 'main.js')));
  expect(log.mock.calls).toEqual([[expect.stringMatching(/^[0-9a-f]{16}$/)], [1, 0, 1]]);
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
