import { createRequire } from 'node:module';
import { afterEach, beforeAll, expect } from 'vitest';
import { matrix } from '../matrix.ts';
import { MAY_SKIP_FRAMES, paintOnRequest, readFrame } from './painting.ts';
import { siteOf, useTabs } from './tabs.ts';

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** Options for `open`. The desktop is small because a software rasteriser pays for each pixel. */
export const DEVICES = {
  desktop: { viewport: { width: 960, height: 600 } },
  upright: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 780, height: 360 }, hasTouch: true, isMobile: true },
};

/** The smallest phone and a common one, each held both ways. */
export const PHONES = Object.fromEntries(
  [
    [320, 568],
    [568, 320],
    [390, 844],
    [844, 390],
  ].map(([width, height]) => [`${width}×${height}`, { ...DEVICES.upright, viewport: { width, height } }]),
);

/** The names of those that a layout is tried on. What fits the smallest has room on the others. */
export const PHONE_SIZES = matrix(['320×568', '568×320'], Object.keys(PHONES));

/**
 * Serves `folder` for one test file. Returns `open(query, options)`, which gives a page
 * that is closed after the test, and fails the test if that page threw. `options` are Playwright's, plus
 * `before(page)` to run ahead of loading, `wait: false` for a page that has no `window.shellstorm`, and
 * `throws: true` for one that is meant to. With `paint: false`, for the file or for one page, a frame reaches the screen
 * only when `readFrame` asks for it.
 */
export function useArcade(folder = 'src/app', { paint: usualPaint = true, ...serveOptions } = {}) {
  let site = '';
  const errors = [];
  beforeAll(async () => {
    site = await siteOf(folder, serveOptions);
  });
  // Hooks run last to first, so this one sees what a page throws up to its closing.
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  const newTab = useTabs();

  return async function open(
    query,
    { before, wait = true, throws = false, paint = usualPaint, ...options } = {},
  ) {
    const page = await newTab(site, { ...DEVICES.desktop, ...options });
    page.setDefaultTimeout(60_000);
    if (!throws) page.on('pageerror', (error) => errors.push(error.message));
    if (!paint && MAY_SKIP_FRAMES) await page.addInitScript(paintOnRequest);
    await before?.(page);
    await page.goto(site + query);
    if (wait) await ready(page);
    return page;
  };
}

/** Like `page.waitForFunction`, which first loads a large script of Playwright's into the page. */
function until(page, isDone, argument) {
  return page.evaluate(`(async () => {
    while (!(${isDone})(${JSON.stringify(argument)})) await new Promise((next) => setTimeout(next, 8));
  })()`);
}

/** Waits until the page takes input, and has drawn. */
export function ready(page) {
  return until(page, () => window.shellstorm?.stats().fps > 0);
}

export function stats(page) {
  return page.evaluate(() => window.shellstorm.stats());
}

export function savedBests(page) {
  return page.evaluate(() => JSON.parse(localStorage.getItem('shellstorm')).bests);
}

/** What the game of `arcade-page` has been given in its latest run. */
export function latestRun(page) {
  return page.evaluate(() => window.runs.at(-1));
}

/** Waits for `count` more fixed steps, so that all input before has been answered and drawn. */
export async function steps(page, count = 1) {
  const target = (await stats(page)).steps + count;
  await until(page, (least) => window.shellstorm.stats().steps >= least, target);
}

/** Waits for animation frames, which go on in a pause. */
export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits for 'start', 'playing', 'paused' or 'ended'. */
export function phase(page, name) {
  return page.locator(`main[data-phase=${name}]`).waitFor();
}

/** Waits until the screen that has just opened takes every press. */
export async function settled(page) {
  await frames(page, 1);
  await page.locator('main:not(.guarded)').waitFor();
}

export function sees(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function loseFocus(page) {
  return page.evaluate(() => window.dispatchEvent(new Event('blur')));
}

/** Where a point of a field of the given size is in the window, as `[x, y]` for `page.mouse`. */
export async function toClient(page, field, x, y) {
  const box = await page.locator('.field > canvas').boundingBox();
  return [box.x + (x * box.width) / field.width, box.y + (y * box.height) / field.height];
}

/** The `[red, green, blue]` that the canvas draws next, at each `[x, y]` of a field of the given size. */
export function colorsAt(page, field, points) {
  const read = ({ width, height, data }, _, [size, wanted]) =>
    wanted.map(([x, y]) => {
      const at = 4 * (Math.floor((y * height) / size.height) * width + Math.floor((x * width) / size.width));
      return [...data.slice(at, at + 3)];
    });
  return readFrame(page, '.field > canvas, main > canvas', read, [field, points]);
}

export async function expectAccessible(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.addScriptTag({ path: AXE });
  const violations = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ['violations'] })).violations,
  );
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`)).toEqual([]);
}

/** Expects all that `selector` matches to lie inside the window. */
export async function expectOnScreen(page, selector) {
  const outside = await page.locator(selector).evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
      })
      .map((element) => element.className),
  );
  expect(outside).toEqual([]);
}

/** Saves a picture for a person to look at, if SCREENSHOTS names a folder. */
export async function snap(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}
