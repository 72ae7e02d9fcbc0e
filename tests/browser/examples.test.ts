/** Plays each example with a real mouse or real touches, and reads only its page and its pixels. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../examples/gallery/list.ts';
import { Horde, SIZE } from '../../examples/horde/game.ts';
import { IS_FULL } from '../matrix.ts';
import { DEVICES, expectAccessible, frames, PHONES, sees, useArcade } from './arcade-helpers.ts';
import { centreOf, useFingers } from './fingers.ts';
import { findColor, hurry, installClock, pass } from './game-clock.ts';
import { readFrame } from './painting.ts';

const openPage = useArcade('examples', { config: 'tools/vite.examples.ts', paint: false });
const SMALL = { viewport: { width: 640, height: 400 } };
const SEED = 1;
const open = (path, options = {}) => openPage(path, { wait: false, ...SMALL, ...options });

/** Opens an example with its time held still. Its steps seem to cost nothing, so `pass` never drops one. */
async function openStill(path, options = {}) {
  async function before(page) {
    await installClock(page);
    await page.addInitScript((seed) => {
      Date.now = () => seed;
      performance.now = () => 0;
      window.gameClock.allowance = 0;
    }, SEED);
  }
  const page = await open(path, { before, ...options });
  // The first frame sizes the canvas.
  await page.locator('canvas[width]').first().waitFor();
  return page;
}

const until = (read) => expect.poll(read, { timeout: 200_000 });

/** The mean `[red, green, blue, alpha]` of a box of the first canvas, in the window's coordinates, or of all of it. */
function meanColor(page, box = undefined) {
  const read = (_, canvas, wanted) => {
    const whole = canvas.getBoundingClientRect();
    const { x, y, width, height } = wanted ?? whole;
    const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    pen.drawImage(canvas, whole.x - x, whole.y - y, whole.width, whole.height);
    const { data } = pen.getImageData(0, 0, width, height);
    const sums = [0, 0, 0, 0];
    for (let at = 0; at < data.length; at++) sums[at % 4] += data[at];
    return sums.map((sum) => (4 * sum) / data.length);
  };
  return readFrame(page, 'canvas', read, box);
}
const colorAt = (page, { x, y }) => meanColor(page, { x: x - 4, y: y - 4, width: 8, height: 8 });

test('the gallery lists every example, and shows all of its source as it is', async () => {
  // Other tests run the examples themselves.
  const leaveFramesEmpty = (page) =>
    page.route(/\d\/[a-z-]+\/$/, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  const page = await open('', { ...DEVICES.upright, before: IS_FULL ? undefined : leaveFramesEmpty });
  const folders = readdirSync('examples').filter((name) => !name.includes('.') && name !== 'gallery');
  expect(await page.locator('nav a').count()).toBe(folders.length);
  await page.getByRole('button', { name: 'Source' }).tap();
  for (const folder of folders) {
    await page.locator(`nav a[href="#/${folder}"]`).tap();
    await page.locator(`iframe[src="${folder}/"]`).waitFor({ state: 'attached' });
    const files = readdirSync(`examples/${folder}`).filter((name) => /\.(ts|html|css)$/.test(name));
    const sources = files.map((name) => readFileSync(`examples/${folder}/${name}`, 'utf8'));
    expect(await page.locator('pre').allTextContents()).toEqual(expect.arrayContaining(sources));
  }
  await expectAccessible(page);
});

test('a game keeps its keys after a click on Source or on the source, but a keyboard keeps its place', async () => {
  const page = await open('#/fruit', { viewport: { width: 1100, height: 300 } });
  const game = page.frameLocator('iframe');
  const source = page.getByRole('button', { name: 'Source' });
  await sees(game, 'Drop two of a kind');
  await page.locator('.source h2').first().click();
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('IFRAME');
  await source.click();
  await page.keyboard.down('Space');
  await frames(page, 10);
  await page.keyboard.up('Space');
  await sees(game, 'Score: 0');
  expect(await source.getAttribute('aria-pressed')).toBe('false');

  await source.press('Enter');
  await page.keyboard.press('Enter');
  expect(await source.getAttribute('aria-pressed')).toBe('false');
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BUTTON');
});

test.each(EXAMPLES)('$folder says how it is played, on a small phone too', async ({ folder }) => {
  const page = await open(`${folder}/`, PHONES['320×568']);
  const hint = page.getByText(
    /Pick one up|tap to drop|Hold the pointer|Drag on a screen|Press to (stir|pour)|Hold a pedal|Flip with|Run with|Point at one/,
  );
  await hint.waitFor();
  const { x, y, width, height } = await hint.boundingBox();
  expect([x >= 0, y >= 0, x + width <= 320, y + height <= 568]).toEqual([true, true, true, true]);
});

/** The first of `points` at which the canvas has the given opacity. */
async function findOpacity(page, opacity, points) {
  for (const point of points) if ((await colorAt(page, point))[3] === opacity) return point;
  throw new Error(`No point has an opacity of ${opacity}`);
}
const row = (y) => Array.from({ length: 25 }, (_, k) => ({ x: 40 + 10 * k, y }));

test("a finger lifts one of the hero's logos, scrolls beside them, and they follow the window's size", async () => {
  const page = await openStill('hero/', { ...DEVICES.upright, viewport: { width: 320, height: 568 } });
  const covered = async (box) => (await meanColor(page, box))[3] / 255;
  await pass(page, 5000);
  expect(await covered()).toBeCloseTo(0.27, 1);
  expect(await covered(await page.locator('h1').boundingBox())).toBe(0);

  const sky = { x: 50, y: 60 };
  const fingers = await useFingers(page);
  await fingers.down(0, await findOpacity(page, 255, row(500)));
  for (const to of [{ x: 100, y: 400 }, { x: 50, y: 300 }, sky]) await fingers.move(0, to);
  await pass(page, 1500);
  expect([(await colorAt(page, sky))[3], await page.evaluate(() => scrollY)]).toEqual([255, 0]);
  await fingers.up(0);
  await pass(page, 1000);
  expect((await colorAt(page, sky))[3]).toBe(0);

  await page.setViewportSize({ width: 500, height: 300 });
  await pass(page, 3000);
  expect(await covered({ x: 330, y: 230, width: 170, height: 40 })).toBeGreaterThan(0.4);
  expect(await covered()).toBeCloseTo(0.27, 1);

  const { x } = await findOpacity(page, 0, row(120));
  await fingers.down(0, { x, y: 120 });
  for (const y of [90, 50, 10]) await fingers.move(0, { x, y });
  await until(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("the mouse selects the hero's text and follows its link, but not with a logo in hand", async () => {
  const page = await openStill('hero/');
  const selected = () => page.evaluate(() => getSelection().toString());
  await pass(page, 4000);
  const { x, y } = await findOpacity(page, 255, row(350));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(200, 50, { steps: 3 });
  await page.mouse.up();
  expect(await selected()).toBe('');
  await page.locator('em').dblclick();
  expect(await selected()).toContain('fall');
  await page.getByRole('link').click();
  expect(page.url()).toMatch(/#more$/);
});

test('taps drop fruit, which merges', async () => {
  const page = await openStill('fruit/', DEVICES.upright);
  const fingers = await useFingers(page);
  async function drop() {
    await fingers.tap(0, { x: 60, y: 400 });
    await pass(page, 500);
    return page.textContent('output');
  }
  await until(drop).toMatch(/^Score: [1-9]/);
});

test('the mouse runs the player through the horde to a star', async () => {
  const { star, world } = new Horde(SEED, () => {});
  const way = { x: star.x - SIZE / 2, y: star.y - SIZE / 2 };
  const isBlocked = (share) => world.overlapsTerrain(SIZE / 2 + way.x * share, SIZE / 2 + way.y * share, 13);
  expect(Array.from({ length: 50 }, (_, k) => k / 50).filter(isBlocked)).toEqual([]);
  const page = await openStill('horde/');
  await page.mouse.move(320 + way.x / 4, 200 + way.y / 4);
  await page.mouse.down();
  await hurry(page);
  await until(() => page.textContent('output')).toMatch(/^Level 2 · [1-9]/);
});

/** How many pixels of the canvas are within `tolerance` of a `[red, green, blue]`, their mean place, and their top. */
function paintOf(page, color, tolerance) {
  const read = ({ width, data }, canvas, [wanted, most]) => {
    const box = canvas.getBoundingClientRect();
    let [count, x, y, top] = [0, 0, 0, Infinity];
    for (let at = 0; 4 * at < data.length; at++) {
      if (wanted.some((value, k) => Math.abs(data[4 * at + k] - value) > most)) continue;
      const row = Math.floor(at / width);
      [count, x, y, top] = [count + 1, x + (at % width), y + row, Math.min(top, row)];
    }
    return { count, x: box.x + x / count, y: box.y + y / count, top: box.y + top };
  };
  return readFrame(page, 'canvas', read, [color, tolerance]);
}

/** Lets time pass, `ms` at once, until the page's output matches. Returns that output. */
async function playUntil(page, pattern, { ms = 200, tries = 200 } = {}) {
  const read = () => page.textContent('output');
  for (let left = tries; left > 0 && !pattern.test(await read()); left--) await pass(page, ms);
  expect(await read()).toMatch(pattern);
  return read();
}

test('keys and pedals drive the truck through the fords and the dunes to the flag', async () => {
  const page = await openStill('car/', DEVICES.sideways);
  const fingers = await useFingers(page);
  const toGo = async () => Number.parseInt(await page.textContent('output'), 10);
  await pass(page, 100);
  const atStart = await toGo();
  await page.keyboard.down('ArrowLeft');
  await pass(page, 800);
  await page.keyboard.up('ArrowLeft');
  expect(await toGo()).toBeGreaterThan(atStart);
  await page.keyboard.press('r');
  await pass(page, 100);
  expect(await page.textContent('output')).toBe(`${atStart} m to go · 9 🍉 · 0.0 s`);

  await fingers.down(0, await centreOf(page, 'Go'));
  await pass(page, 3000);
  // The truck is in the first ford, and throws water higher than its roof.
  const [truck, water] = [await paintOf(page, [232, 65, 47], 2), await paintOf(page, [80, 205, 243], 20)];
  expect(truck.count).toBeGreaterThan(300);
  expect(water.top).toBeLessThan(truck.top);
  await playUntil(page, /^Delivered! · [1-9] 🍉 · 2\d\.\d s$/, { ms: 1000, tries: 30 });
  await fingers.up(0);
  await page.getByRole('button', { name: 'Play again' }).tap();
  await playUntil(page, /m to go · 9 🍉/);
});

test('keys and two fingers work the flippers, and launch a ball and then a multiball', async () => {
  const page = await openStill('pinball/', DEVICES.upright);
  const fingers = await useFingers(page);
  /** Only the flippers have this outline. */
  async function flippers() {
    await pass(page, 200);
    return paintOf(page, [255, 246, 201], 1);
  }
  const atRest = await flippers();
  await page.keyboard.down('ArrowLeft');
  const oneUp = await flippers();
  await page.keyboard.up('ArrowLeft');
  await fingers.down(0, await centreOf(page, 'Left'));
  await fingers.down(1, await centreOf(page, 'Right'));
  const bothUp = await flippers();
  // A flipper's middle rises by 31 units, at 0.8 pixels a unit.
  expect(atRest.y - oneUp.y).toBeCloseTo(12.5, -0.8);
  expect(atRest.y - bothUp.y).toBeCloseTo(25, -0.8);

  await page.keyboard.press('Space');
  await playUntil(page, /^0 · 1 in play$/, { tries: 1 });
  await fingers.tap(2, await centreOf(page, 'Launch'));
  await playUntil(page, /^[\d,]{5,} · [2-4]\d\d in play$/, { ms: 1000, tries: 7 });
  expect((await paintOf(page, [125, 255, 138], 30)).count).toBeGreaterThan(500);
});

test('the miner jumps up through a ledge, lets the lake out with bombs, and digs down to a gem', async () => {
  const page = await openStill('mine/', { ...DEVICES.sideways, viewport: { width: 780, height: 540 } });
  const fingers = await useFingers(page);
  async function hold(name, ms) {
    await fingers.down(0, await centreOf(page, name));
    await pass(page, ms);
    await fingers.up(0);
  }
  const miner = () => paintOf(page, [255, 210, 63], 2);
  await hold('Right', 1000);
  await hold('Jump', 100);
  await pass(page, 1500);
  const { x, y } = await miner();
  const [red, , blue] = await colorAt(page, { x, y: y + 25 });
  expect(blue, 'a ledge lies under the miner').toBeGreaterThan(red + 30);

  const waterBelowMiner = async () => (await paintOf(page, [50, 160, 210], 35)).y - (await miner()).y;
  const before = await waterBelowMiner();
  await fingers.down(0, { x: x + 200, y: y - 10 });
  await pass(page, 2200);
  await fingers.up(0);
  await pass(page, 1500);
  expect((await waterBelowMiner()) - before).toBeGreaterThan(30);

  await page.reload();
  await page.locator('canvas[width]').waitFor();
  await page.keyboard.down('ArrowRight');
  await pass(page, 200);
  await page.keyboard.up('ArrowRight');
  await playUntil(page, /^6 💎/, { tries: 0 });
  await page.keyboard.down('ArrowDown');
  await playUntil(page, /^5 💎/, { ms: 500, tries: 12 });
});

test('the chart regroups by key and by tap, and tells of the ride under the mouse, a finger or the arrows', async () => {
  const page = await openStill('chart/', { hasTouch: true });
  await sees(page, 'made up');
  await pass(page, 2100);
  const work = await paintOf(page, [0, 170, 230], 40);
  await page.mouse.move(work.x, work.y);
  await playUntil(page, /^Work · \w{3} \d+:\d\d · [\d.]+ km$/, { ms: 50, tries: 1 });
  await page.keyboard.down('ArrowRight');
  await playUntil(page, /^Errands/, { ms: 100, tries: 10 });
  await page.keyboard.up('ArrowRight');

  // Work is at the foot of each bar, and Monday's bar is the first.
  await page.keyboard.press('3');
  await pass(page, 2100);
  expect(await page.textContent('output')).toBe('50,000 bicycle rides by day');
  const { y, height } = await page.locator('canvas').boundingBox();
  const foot = y + height - 45;
  await page.touchscreen.tap(110, foot);
  await playUntil(page, /^Work · Mon/, { ms: 50, tries: 1 });

  await page.getByRole('button', { name: 'Hour' }).tap();
  await pass(page, 2100);
  await page.mouse.move(310, foot);
  await playUntil(page, / 11:\d\d · /, { ms: 50, tries: 1 });
});

test('the mouse takes over a rollback player, and the screens stay in step', async () => {
  const page = await openStill('rollback/');
  await hurry(page);
  const { x, y, width, height } = await page.locator('canvas').first().boundingBox();
  const corner = { x: x + width * 0.2, y: y + height * 0.12 };
  await page.mouse.move(corner.x, corner.y);
  await page.mouse.down();
  await until(() => colorAt(page, corner).then(([red, green]) => green - red)).toBeGreaterThan(80);
  await page.mouse.up();
  await page.getByRole('slider').press('End');
  await sees(page, '333 ms');
  await until(() => page.textContent('#verdict')).toMatch(/^In step at \d{3}/);
});

test('the worker draws under the pointer, at any size of window', async () => {
  const page = await open('worker/');
  await sees(page, /step [1-9]/);
  await page.mouse.move(300, 150);
  await page.mouse.down();
  const ring = () => findColor(page, [255, 255, 255]);
  await until(ring).toEqual({ x: expect.closeTo(300, -0.5), y: expect.closeTo(150, -0.5) });
  await page.setViewportSize({ width: 400, height: 600 });
  await page.mouse.move(120, 250);
  await until(ring).toEqual({ x: expect.closeTo(120, -0.5), y: expect.closeTo(250, -0.5) });
});

test('the one file is served as written, needs only standalone.js, and pours where it is pressed', async () => {
  const fetched = [];
  const before = (page) => page.on('response', (response) => fetched.push(response));
  const page = await open('one-file/', { before });
  const spot = { x: 40, y: 60 };
  const brightness = async () => Math.max(...(await colorAt(page, spot)).slice(0, 3));
  await sees(page, 'beads');
  expect(await brightness()).toBe(0x20);
  await page.mouse.move(spot.x, spot.y);
  await page.mouse.down();
  await until(brightness).toBeGreaterThan(100);
  expect(fetched.map((response) => new URL(response.url()).pathname)).toEqual([
    '/one-file/',
    '/one-file/standalone.js',
  ]);
  expect(await fetched[0].text()).toBe(readFileSync('examples/one-file/index.html', 'utf8'));
});
