import { expect, test } from 'vitest';
import { toFragment } from '../../src/app/lab/files.ts';
import { parseSceneFile, SCENES } from '../../src/scenes/index.ts';
import {
  DEVICES,
  expectAccessible,
  expectOnScreen,
  frames,
  ready,
  sees,
  snap,
  stats,
  steps,
  useArcade,
} from './arcade-helpers.ts';
import { downloadFrom, expectCleanExit, expectQuery, find, PATIENT, press, queryOf } from './lab-helpers.ts';

const open = useArcade();
const MAGENTA = [255, 0, 255];
/** One still disc near the middle of an empty box. */
const LONE = {
  ...{ version: 1, name: '<b>lone</b>', count: 1, radius: 10, width: 400, height: 300, restitution: 0 },
  groups: [
    {
      area: { shape: 'box', x: 185, y: 135, width: 30, height: 30 },
      looks: [{ shape: 'disc', color: '#f0f' }],
    },
  ],
};

const openLone = (query = '', options = {}) => open(`?stress=file${query}${toFragment(LONE)}`, options);
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const expectStats = (page, figures) => expect.poll(() => stats(page), PATIENT).toMatchObject(figures);
const asFile = (name, text) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });

async function type(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press('Enter');
}

async function expectAt(page, { x, y }) {
  const disc = await find(page, MAGENTA);
  expect(Math.hypot(disc.x - x, disc.y - y)).toBeLessThan(1.5);
  return disc;
}

test('the flood starts at once with 50,000 colliding bodies under the overlay, and leaves nothing behind', async () => {
  const page = await open('?stress=Flood&threads=2');
  await steps(page, 2);
  const figures = await stats(page);
  expect(figures).toMatchObject({ bodies: 50_000, engine: { simd: true, threads: 2 } });
  expect(figures.contacts).toBeGreaterThan(1000);
  expect(page.workers()).toHaveLength(1);
  expect(await page.getByRole('region', { name: 'Frame statistics' }).innerText()).toMatch(/FPS.*50,000/s);
  await page.keyboard.press('r');
  await expectCleanExit(page);
});

test('every scene runs from the list, and those from files in at most six draws', async () => {
  const page = await open('?stress=sparse&count=200&threads=1', { viewport: { width: 700, height: 400 } });
  await page.keyboard.press('c');
  for (const { name, count, file } of SCENES) {
    await page.keyboard.press('p');
    await page.getByRole('combobox', { name: 'Scene' }).selectOption(name);
    await expectStats(page, { bodies: count });
    await type(page, 'Bodies', '300');
    await expectStats(page, { bodies: 300 });
    expect(queryOf(page)).toEqual({ stress: name, count: '300', threads: '1', paused: '1' });
    await page.keyboard.press('p');
    await steps(page, 2);
    const { drawCalls } = await stats(page);
    expect(drawCalls, name).toBeGreaterThan(0);
    if (file) expect(drawCalls, name).toBeLessThanOrEqual(6);
  }
});

test('the keys add a wave, resize, pause, step and reset, and the address keeps up without growing the history', async () => {
  const page = await open('?stress=pile&count=1k');
  const entries = await page.evaluate(() => history.length);
  for (const key of ['f', '[', '[', ']', 'p']) await page.keyboard.press(key);
  await expectQuery(page, {
    count: '1000',
    waves: '1',
    size: expect.stringMatching(/^0\.8695/),
    paused: '1',
  });
  await page.reload();
  await ready(page);
  await frames(page, 5);
  expect(await stats(page)).toMatchObject({ bodies: 1100, steps: 0 });
  for (const key of ['n', '.', 'c']) await page.keyboard.press(key);
  await frames(page, 5);
  expect((await stats(page)).steps).toBe(2);
  expect(await field(page, 'Radius').inputValue()).toBe('3.48');
  for (const key of ['r', 'Space']) await page.keyboard.press(key);
  await expectStats(page, { bodies: 1000 });
  await steps(page, 2);
  expect([queryOf(page), await page.evaluate(() => history.length)]).toEqual([
    { stress: 'pile', count: '1000' },
    entries,
  ]);
});

test('the controls change the engine, and a refused value keeps the scene', async () => {
  const page = await open('?stress=gas&count=100');
  await press(page, 'Controls');
  await type(page, 'Bodies', '4.5k');
  await page.getByLabel('SIMD').click();
  await page.getByLabel('Threads').selectOption('3');
  await page.getByLabel('Feed').selectOption('attributes');
  const running = { bodies: 4500, engine: { simd: false, threads: 3 }, renderer: { feed: 'attributes' } };
  await expectStats(page, running);
  await page.getByLabel('Feed').selectOption('auto');
  running.renderer.feed = 'batched';
  for (const [name, text, message] of [
    ['Bodies', '1e12', 'count must be a whole number from 1 to 2,000,000'],
    ['Radius', '900', 'no room for 4,500 bodies'],
  ]) {
    const before = await field(page, name).inputValue();
    await type(page, name, text);
    await sees(page, message);
    expect(await field(page, name).inputValue()).toBe(before);
  }
  expect(await stats(page)).toMatchObject(running);
  await page.getByLabel('Restitution slider').press('Home');
  await expectQuery(page, { restitution: '0' });
  expect(queryOf(page)).toEqual({ stress: 'gas', count: '4500', simd: '0', threads: '3', restitution: '0' });
  await page.getByLabel('Drawing').click();
  await page.keyboard.press('p');
  await sees(page, 'Paused · Drawing off');
  await expectStats(page, { drawCalls: 0 });
  await expectCleanExit(page);
});

test('the mouse pans, zooms about the pointer and stirs, and the address restores the view', async () => {
  const page = await openLone();
  const start = await find(page, MAGENTA);
  await page.mouse.move(300, 300);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(220, 340, { steps: 3 });
  await page.mouse.up({ button: 'right' });
  await page.mouse.move(start.x - 60, start.y + 40);
  await page.mouse.wheel(0, -300);
  await expectQuery(page, { zoom: '2' });
  await page.reload();
  await ready(page);
  const zoomed = await expectAt(page, { x: start.x - 100, y: start.y + 40 });
  expect(zoomed.area / start.area).toBeCloseTo(4, 0);
  await page.keyboard.press('0');
  await expectAt(page, start);
  await page.mouse.move(start.x - 50, start.y);
  await page.mouse.down();
  await expect.poll(async () => (await find(page, MAGENTA)).x, PATIENT).toBeLessThan(start.x - 10);
  expect(queryOf(page)).toEqual({ stress: 'file' });
});

test('two fingers pinch, and the buttons answer a tap', async () => {
  const page = await openLone('&paused=1', DEVICES.upright);
  const start = await find(page, MAGENTA);
  const screen = await page.context().newCDPSession(page);
  const touch = (kind, reach) =>
    screen.send('Input.dispatchTouchEvent', {
      type: kind,
      touchPoints: reach
        ? [-1, 1].map((side) => ({ id: side + 1, x: start.x + side * reach, y: start.y }))
        : [],
    });
  await touch('touchStart', 40);
  for (const reach of [80, 120]) await touch('touchMove', reach);
  await touch('touchEnd');
  await expectQuery(page, { zoom: '3' });
  await expectAt(page, start);
  for (const name of ['Fit', 'Larger', 'Wave', 'Step']) await page.getByRole('button', { name }).tap();
  await expectStats(page, { bodies: 101, steps: 1 });
  expect(queryOf(page)).toEqual({ stress: 'file', paused: '1', size: '1.15', waves: '1' });
});

test('physics off holds a falling body, and the views show its speed, its cell and its contact', async () => {
  const [RESTING, CELL, CONTACT] = [
    [41, 76, 217],
    [76, 201, 240],
    [255, 255, 255],
  ];
  const page = await openLone('&gravity=2000&physics=0');
  await page.keyboard.press('c');
  const start = await find(page, MAGENTA);
  await steps(page, 10);
  await expectAt(page, start);
  await page.getByLabel('Physics').click();
  await steps(page, 60);
  const rest = await find(page, MAGENTA);
  expect(rest.y).toBeGreaterThan(start.y + 150);
  const radius = Math.sqrt(rest.area / Math.PI);
  for (const [label, color, below, within] of [
    ['Colour by speed', RESTING, 0, 2],
    ['Occupied cells', CELL, 0, 2.5 * radius],
    ['Contacts', CONTACT, radius, 3],
  ]) {
    expect((await find(page, color)).area, label).toBe(0);
    await page.getByRole('checkbox', { name: label }).click();
    const { x, y } = await find(page, color);
    expect(Math.hypot(x - rest.x, y - rest.y - below), label).toBeLessThan(within);
    await page.getByRole('checkbox', { name: label }).click();
  }
});

test('a set-up is saved, opened and dropped, and a bad file is named and changes nothing', async () => {
  const page = await open('?stress=gas&count=321');
  await page.keyboard.press('c');
  await type(page, 'Gravity', '-50');
  const saved = await downloadFrom(page, 'Save this set-up');
  expect(parseSceneFile(saved)).toMatchObject({ name: 'gas', count: 321, gravity: -50 });
  const choose = async (file) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      press(page, 'Open or drop a file…'),
    ]);
    await chooser.setFiles(file);
  };
  for (const [text, message] of [
    [JSON.stringify({ ...LONE, radius: '<i>' }), /bad\.json: .*radius must be a number.*<i>/],
    [' '.repeat(300_000), /at most 256 KB/],
  ]) {
    await choose(asFile('bad.json', text));
    await sees(page, message);
    await steps(page);
    expect([(await stats(page)).bodies, queryOf(page).stress]).toEqual([321, 'gas']);
  }
  await expectAccessible(page);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'lone.json'));
    return transfer;
  }, JSON.stringify(LONE));
  await page.dispatchEvent('.picture > canvas', 'drop', { dataTransfer });
  await page.getByRole('heading', { name: LONE.name }).waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  await choose(asFile('gas.json', saved));
  await expectStats(page, { bodies: 321 });
  await page.reload();
  await ready(page);
  await page.keyboard.press('c');
  expect(await downloadFrom(page, 'Save this set-up')).toBe(saved);
});

test('src opens a file beside the page, with overrides', async () => {
  const before = (page) => page.route('**/scene.json', (route) => route.fulfill({ json: LONE }));
  const page = await open('?stress=file&src=scene.json&count=5', { before });
  await page.keyboard.press('p');
  await expectQuery(page, { src: 'scene.json', count: '5', paused: '1' });
  expect([(await stats(page)).bodies, new URL(page.url()).hash]).toEqual([5, '']);
});

test.each([
  ['?stress=<b>fog</b>', /^stress must be one of flood, .*got "<b>fog<\/b>"/],
  ['?stress=file&src=missing.json', /"missing.json" can't be loaded: the server answered 404/],
  ['?stress=file&src=data:,{}', /^src must be a path inside/],
])('%s gets a message', async (query, message) => {
  const page = await open(query, { wait: false });
  expect(await page.getByRole('alert').innerText()).toMatch(message);
});

const SCREENS = {
  ...DEVICES,
  small: { ...DEVICES.upright, viewport: { width: 320, height: 568 } },
  huge: { viewport: { width: 3840, height: 2160 } },
};

test.each(Object.keys(SCREENS))('the panels fit a %s screen side by side, and pass axe', async (name) => {
  const page = await open('?stress=flood&count=200&drawing=0&paused=1', SCREENS[name]);
  if (await page.locator('.controls').isHidden()) await press(page, 'Controls');
  const parts = '.bar > :is(.button, h1), .controls, .gauges section, .dock .button, .status';
  await expectOnScreen(page, parts);
  const covering = await page.locator(parts).evaluateAll((elements) => {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const meet = (a, b) =>
      a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return elements.filter((_, i) => boxes.some((box) => meet(box, boxes[i]))).map((it) => it.textContent);
  });
  expect(covering).toEqual([]);
  expect((await page.locator('.picture').boundingBox()).height).toBeGreaterThan(90);
  await expectAccessible(page);
  await snap(page, `lab-${name}`);
});
