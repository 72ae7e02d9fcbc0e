import { expect, test } from 'vitest';
import { toFragment } from '../../src/app/lab/files.ts';
import { parseSceneFile, SCENES } from '../../src/scenes/index.ts';
import { matrix } from '../matrix.ts';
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
import { installClock } from './game-clock.ts';
import {
  asFile,
  chooseFile,
  chooseScene,
  downloadFrom,
  expectCleanExit,
  expectFingerSized,
  expectQuery,
  find,
  PATIENT,
  press,
} from './lab-helpers.ts';

const open = useArcade('src/app', { paint: false });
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

const MOVED = { stress: 'file', x: expect.any(String), y: expect.any(String) };

const openLone = (query = '', options = {}) => open(`?stress=file${query}${toFragment(LONE)}`, options);
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const expectStats = (page, figures) => expect.poll(() => stats(page), PATIENT).toMatchObject(figures);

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
  expect(figures).toMatchObject({ bodies: 50_000, engine: { simd: true } });
  expect(figures.engine.threads).toBe(figures.engine.note.includes('busy') ? 1 : 2);
  expect(figures.contacts).toBeGreaterThan(1000);
  await expect.poll(() => page.workers().length, PATIENT).toBe(1);
  expect(await page.getByRole('region', { name: 'Frame statistics' }).innerText()).toMatch(/FPS.*50,000/s);
  await page.keyboard.press('r');
  await expectCleanExit(page);
});

/** Liquid, links, and each game's own view. */
const KINDS = ['dam', 'bridge', 'chain', 'swarm'];

test('scenes run from the gallery, and those from files in at most six draws', async () => {
  const page = await open('?stress=sparse&count=200&threads=1', { viewport: { width: 700, height: 400 } });
  await page.keyboard.press('c');
  for (const { name, count, file } of matrix(
    SCENES.filter((scene) => KINDS.includes(scene.name)),
    SCENES,
  )) {
    await page.keyboard.press('p');
    await chooseScene(page, name);
    await expectStats(page, { bodies: count });
    await type(page, 'Bodies', '300');
    await expectStats(page, { bodies: 300 });
    await expectQuery(page, { stress: name, count: '300', threads: '1', paused: '1' });
    await page.keyboard.press('p');
    await steps(page, 2);
    const { drawCalls } = await stats(page);
    expect(drawCalls, name).toBeGreaterThan(0);
    if (file) expect(drawCalls, name).toBeLessThanOrEqual(6);
    const disabled = await page.locator('.crowd [aria-disabled=true] span').allTextContents();
    expect(disabled, name).toEqual(
      { chain: ['Wave'], pyramid: ['Smaller', 'Larger'], swarm: ['Wave', 'Smaller', 'Larger'] }[name] ?? [],
    );
  }
});

test('the keys add a wave, resize, pause, step and reset, and the address keeps up without growing the history', async () => {
  const page = await open('?stress=pile&count=1k');
  const entries = await page.evaluate(() => history.length);
  for (const key of ['f', '[', '[', ']', 'p']) await page.keyboard.press(key);
  await expectQuery(page, {
    stress: 'pile',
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
  await expectQuery(page, { stress: 'pile', count: '1000' });
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test('a wave says what it changes, the controls follow it, and a picture that gravity has emptied says why', async () => {
  const page = await open('?stress=flood&count=10k&paused=1&threads=1', { before: installClock });
  await page.keyboard.press('c');
  const values = () =>
    Promise.all(['Bodies', 'Radius', 'Gravity'].map((name) => field(page, name).inputValue()));
  expect(await values()).toEqual(['10,000', '5.81', '550']);
  await page.keyboard.press('f');
  await sees(page, '+1,000 bodies · radius 5.81 → 5.54 · gravity 550 → 500');
  expect(await values()).toEqual(['11,000', '5.54', '500']);
  await snap(page, 'lab-wave');
  await type(page, 'Bodies', '300');
  await type(page, 'Gravity', '-700');
  await press(page, 'Resume');
  await sees(page, 'Gravity points up, so every body has left by the open top');
  await snap(page, 'lab-emptied');
  await press(page, 'Pause');
  await press(page, 'Reset');
  await page.locator('.explanation').waitFor({ state: 'hidden' });
});

/** Runs in the page: 16 cores, a screen of 144 Hz, and a GPU whose timer says 2.5 ms. */
function beFast() {
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 16 });
  const request = window.requestAnimationFrame;
  const screen = { frame: 0, time: 0 };
  window.requestAnimationFrame = (callback) =>
    request((frame) => {
      if (frame !== screen.frame) Object.assign(screen, { frame, time: screen.time + 1000 / 144 });
      callback(screen.time);
    });
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getParameter } = gl;
  const UNMASKED_RENDERER = 0x9246;
  const answers = {
    [UNMASKED_RENDERER]: 'ANGLE (Example, Example Graphics 9000 Direct3D11)',
    disjoint: false,
  };
  gl.getExtension = function (name) {
    return name.includes('timer_query') ? { GPU_DISJOINT_EXT: 'disjoint' } : getExtension.call(this, name);
  };
  gl.getParameter = function (name) {
    return answers[name] ?? getParameter.call(this, name);
  };
  gl.beginQuery = gl.endQuery = () => {};
  gl.getQueryParameter = () => 2.5e6;
}

test("a fast machine's figures are all whole, on a desktop and on a phone", async () => {
  const before = (page) => page.addInitScript(beFast);
  const page = await open('?stress=sparse&count=1m&sleep=1&paused=1&drawing=0', {
    before,
    viewport: { width: 1366, height: 768 },
  });
  const overlay = page.getByRole('region', { name: 'Frame statistics' });
  await expect
    .poll(() => overlay.innerText(), PATIENT)
    .toMatch(/144 FPS.*bodies\s+1,000,000\s+awake\s+1,000,000.*GPU\s+2\.50 ms.*threads\s+15/s);
  await page.keyboard.press('c');
  expect(await field(page, 'Bodies').inputValue()).toBe('1,000,000');
  const findClipped = (parts) =>
    parts
      .filter((part) => part.scrollWidth > part.clientWidth + 1)
      .map((part) => part.value ?? part.textContent);
  for (const [width, height] of [
    [1366, 768],
    [390, 844],
    [320, 568],
    [568, 320],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(async () => (await overlay.innerText()).includes('threads'), PATIENT).toBe(width > 760);
    await snap(page, `lab-fast-${width}`);
    await expectOnScreen(page, '.gauges section');
    expect(
      await page.locator('.gauges :is(div, span), [type=text]').evaluateAll(findClipped),
      `${width} wide`,
    ).toEqual([]);
  }
});

test('the controls change the engine, and a refused value keeps the scene', async () => {
  // On busy cores a running world may give up its threads, but not at its first step.
  const page = await open('?stress=gas&count=100&paused=1');
  await press(page, 'Controls');
  await type(page, 'Bodies', '4.5k');
  await page.getByLabel('SIMD').click();
  await page.getByLabel('Threads').selectOption('3');
  await page.getByLabel('Feed').selectOption('attributes');
  await press(page, 'Step');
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
  const query = { stress: 'gas', count: '4500', simd: '0', threads: '3', restitution: '0', paused: '1' };
  await expectQuery(page, query);
  await page.getByLabel('Drawing').click();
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
  await expectQuery(page, { ...MOVED, zoom: '2' });
  await page.reload();
  await ready(page);
  const zoomed = await expectAt(page, { x: start.x - 100, y: start.y + 40 });
  expect(zoomed.area / start.area).toBeCloseTo(4, 0);
  await page.keyboard.press('0');
  await expectAt(page, start);
  await page.mouse.move(start.x - 50, start.y);
  await page.mouse.down();
  await expect.poll(async () => (await find(page, MAGENTA)).x, PATIENT).toBeLessThan(start.x - 10);
  await expectQuery(page, { stress: 'file' });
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
  await expectQuery(page, { ...MOVED, paused: '1', zoom: '3' });
  await expectAt(page, start);
  for (const name of ['Fit', 'Larger', 'Wave', 'Step']) await page.getByRole('button', { name }).tap();
  await expectStats(page, { bodies: 101, steps: 1 });
  await expectQuery(page, { stress: 'file', paused: '1', size: '1.15', waves: '1' });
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
  expect(await page.getByRole('button', { name: 'Step' }).isDisabled()).toBe(true);
  await page.keyboard.press('n');
  await sees(page, 'Turn on Physics to take a step.');
  await page.getByLabel('Physics').click();
  await steps(page, 60);
  const rest = await find(page, MAGENTA);
  expect(rest.y).toBeGreaterThan(start.y + 150);
  const radius = Math.sqrt(rest.area / Math.PI);
  for (const [label, color, below, within] of [
    ['Colour by speed', RESTING, 0, 2],
    ['Occupied cells', CELL, 0, 2.5 * radius],
    ['Contacts and joints', CONTACT, radius, 3],
  ]) {
    expect((await find(page, color)).area, label).toBe(0);
    await page.getByRole('checkbox', { name: label }).click();
    const { x, y } = await find(page, color);
    expect(Math.hypot(x - rest.x, y - rest.y - below), label).toBeLessThan(within);
    await page.getByRole('checkbox', { name: label }).click();
  }
});

test('friction and sleep are set in the controls, and the overlay and the tint follow a body to sleep', async () => {
  const [AWAKE, ASLEEP] = [
    [255, 154, 60],
    [76, 110, 240],
  ];
  const page = await openLone('&paused=1');
  await page.keyboard.press('c');
  await type(page, 'Friction', '0.6');
  await type(page, 'Rolling resistance', '0.1');
  await page.getByRole('checkbox', { name: 'Sleep', exact: true }).click();
  const query = { stress: 'file', paused: '1', friction: '0.6', rollingResistance: '0.1', sleep: '1' };
  await expectQuery(page, query);
  await page.getByRole('checkbox', { name: 'Colour by sleep' }).click();
  await expectQuery(page, { ...query, awake: '1' });
  await page.keyboard.press('n');
  await expectStats(page, { awake: 1 });
  const shown = async () => [(await find(page, AWAKE)).area > 0, (await find(page, ASLEEP)).area > 0];
  expect(await shown()).toEqual([true, false]);
  await page.keyboard.press('p');
  await expectStats(page, { bodies: 1, awake: 0 });
  expect(await shown()).toEqual([false, true]);
});

test('a rigid body is drawn and tinted, and the contacts view shows its joint and its corners', async () => {
  const rigids = [
    { name: 'a', shape: 'box', x: 200, y: 280, width: 80, height: 40, looks: [{ color: '#f0f', bevel: 0 }] },
  ];
  const joints = [{ type: 'slider', b: 'a', x: 200, y: 280, axisY: 1 }];
  const scene = encodeURIComponent(JSON.stringify({ ...LONE, version: 2, gravity: 500, rigids, joints }));
  const page = await open(`?stress=file#scene=${scene}`);
  await page.keyboard.press('c');
  await steps(page, 5);
  const box = await find(page, MAGENTA);
  const half = Math.sqrt(box.area / 8);
  for (const [label, color, below] of [
    ['Colour by sleep', [255, 154, 60], 0],
    ['Contacts and joints', [255, 210, 63], 0],
    ['Contacts and joints', [255, 255, 255], half],
  ]) {
    await page.getByRole('checkbox', { name: label }).click();
    const { x, y } = await find(page, color);
    expect(Math.hypot(x - box.x, y - box.y - below), label).toBeLessThan(half / 4);
    await page.getByRole('checkbox', { name: label }).click();
  }
});

test('a set-up is saved, opened and dropped, and a bad file is named and changes nothing', async () => {
  const page = await open('?stress=gas&count=321');
  await page.keyboard.press('c');
  await type(page, 'Gravity', '-50');
  const saved = await downloadFrom(page, 'Save this set-up');
  expect(parseSceneFile(saved)).toMatchObject({ name: 'gas', count: 321, gravity: -50 });
  const choose = (file) => chooseFile(page, 'Open or drop a file…', file);
  for (const [text, message] of [
    [JSON.stringify({ ...LONE, radius: '<i>' }), /bad\.json: .*radius must be a number.*<i>/],
    [JSON.stringify({ ...LONE, radius: 900 }), /bad\.json: There is no room/],
    [' '.repeat(300_000), /at most 256 KB/],
  ]) {
    await choose(asFile('bad.json', text));
    await sees(page, message);
    await steps(page);
    expect((await stats(page)).bodies).toBe(321);
    await expectQuery(page, { stress: 'gas', count: '321', gravity: '-50' });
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
  await choose(asFile('gas.json', Buffer.from(`\ufeff${saved}`, 'utf16le')));
  await expectStats(page, { bodies: 321 });
  await expect.poll(() => page.url(), PATIENT).toContain('321');
  await page.reload();
  await ready(page);
  await page.keyboard.press('c');
  expect(await downloadFrom(page, 'Save this set-up')).toBe(saved);
});

test('src opens a file beside the page, with overrides, and without what Safari 16.4 lacks', async () => {
  let answer = { json: LONE };
  const before = async (page) => {
    await page.addInitScript(() => {
      delete URL.canParse;
      delete URL.parse;
    });
    await page.route('**/scene.json', (route) => route.fulfill(answer));
  };
  const page = await open('?stress=file&src=scene.json&count=5', { before });
  await page.keyboard.press('p');
  await expectQuery(page, { stress: 'file', src: 'scene.json', count: '5', paused: '1' });
  expect([(await stats(page)).bodies, new URL(page.url()).hash]).toEqual([5, '']);
  answer = { status: 422, body: 'mine.json: count is missing.' };
  await page.reload();
  expect(await page.getByRole('alert').innerText()).toBe(answer.body);
});

test('a scene with a blank name is saved under a usable one', async () => {
  const page = await open(`?stress=file${toFragment({ ...LONE, name: '' })}`);
  await page.keyboard.press('c');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save this set-up')]);
  expect(download.suggestedFilename()).toBe('untitled.json');
});

test('a value that is typed without Enter is used by the next button', async () => {
  const page = await open('?stress=gas&count=100&paused=1&drawing=0');
  await page.keyboard.press('c');
  for (const [text, button, bodies] of [
    ['300', 'Reset', 300],
    ['2k', 'Wave', 2200],
  ]) {
    await field(page, 'Bodies').fill(text);
    await press(page, button);
    await expectStats(page, { bodies });
  }
  await field(page, 'Bodies').fill('lots');
  await press(page, 'Reset');
  await frames(page, 5);
  expect([(await stats(page)).bodies, await page.getByRole('alert').innerText()]).toEqual([
    2200,
    expect.stringContaining('got "lots"'),
  ]);
  await field(page, 'Bodies').fill('100k');
  expect(parseSceneFile(await downloadFrom(page, 'Save this set-up')).count).toBe(100_000);
});

test("the overlay's figures agree with each other and with what happens", async () => {
  const page = await open('?stress=pile&count=3000&threads=1&drawing=0');
  const sumOf = ({ phaseMs }) => Object.values(phaseMs).reduce((sum, ms) => sum + ms);
  const afterFrames = () => frames(page, 2).then(() => stats(page));
  for (let i = 0; i < 10; i++) {
    await steps(page);
    const figures = await stats(page);
    expect(sumOf(figures)).toBeGreaterThan(0);
    expect(sumOf(figures)).toBeLessThanOrEqual(figures.stepMs + 1e-9);
  }
  await page.keyboard.press('p');
  expect(await afterFrames()).toMatchObject({ speed: 0, stepMs: 0, phaseMs: { solve: 0 } });
  for (const key of ['p', 'c']) await page.keyboard.press(key);
  await page.getByLabel('Physics').click();
  expect((await afterFrames()).speed).toBe(0);

  const chosen = await page.evaluate(() => new Promise(requestAnimationFrame));
  await chooseScene(page, 'sparse');
  await page.getByRole('heading', { name: 'sparse' }).waitFor();
  const { spanMs } = await afterFrames();
  // No frame from before the choice is left.
  expect(spanMs).toBeLessThan((await page.evaluate(() => performance.now())) - chosen);
});

test('a lost context pauses the lab, which says so and can go on once it is back', async () => {
  const page = await openLone();
  const switcher = await page.evaluateHandle(() =>
    document.querySelector('.picture > canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
  );
  await switcher.evaluate((it) => it.loseContext());
  await sees(page, 'lost its graphics');
  await expectQuery(page, { stress: 'file', paused: '1' });
  await switcher.evaluate((it) => it.restoreContext());
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await press(page, 'Resume');
  await steps(page, 2);
  expect((await find(page, MAGENTA)).area).toBeGreaterThan(100);
});

test('a finger scrolls the controls from a slider without moving it, and drags it sideways', async () => {
  const page = await open('?stress=gas&count=1000&paused=1&drawing=0', DEVICES.upright);
  await page.getByRole('button', { name: 'Controls' }).tap();
  const screen = await page.context().newCDPSession(page);
  const swipe = async (label, dx, dy) => {
    const { x, y, width, height } = await page.getByLabel(label).boundingBox();
    for (let i = 0; i <= 8; i++) {
      const touchPoints = [{ x: x + width * 0.75 + (dx * i) / 8, y: y + height / 2 + (dy * i) / 8 }];
      await screen.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  const query = { stress: 'gas', count: '1000', drawing: '0', paused: '1', restitution: '0' };
  await swipe('Restitution slider', -160, 0);
  await expectQuery(page, query);
  await swipe('Bodies slider', 0, -80);
  await page.waitForFunction(() => document.querySelector('.controls').scrollTop > 0);
  await frames(page, 5);
  expect([await field(page, 'Bodies').inputValue(), (await stats(page)).bodies]).toEqual(['1,000', 1000]);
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
  smallSideways: { ...DEVICES.sideways, viewport: { width: 568, height: 320 } },
  huge: { viewport: { width: 3840, height: 2160 } },
};

test.each(matrix(['desktop', 'small', 'smallSideways'], Object.keys(SCREENS)))(
  'the panels fit a %s screen side by side, and pass axe',
  async (name) => {
    const page = await open('?stress=flood&count=200&drawing=0&paused=1', SCREENS[name]);
    // Monospace is wider than any font that a phone would choose.
    await page.addStyleTag({ content: ':root { font-family: monospace }' });
    if (await page.locator('.controls').isHidden()) await press(page, 'Controls');
    const parts = '.bar > :is(.button, h1), .controls, .gauges section, .dock :is(.button, input), .picture';
    await expectOnScreen(page, `${parts}, .status`);
    const covering = await page.locator(parts).evaluateAll((elements) => {
      const boxes = elements.map((element) => element.getBoundingClientRect());
      const meet = (a, b) =>
        a !== b &&
        a.left < b.right - 1 &&
        b.left < a.right - 1 &&
        a.top < b.bottom - 1 &&
        b.top < a.bottom - 1;
      return elements.filter((_, i) => boxes.some((box) => meet(box, boxes[i]))).map((it) => it.textContent);
    });
    expect(covering).toEqual([]);
    const { width, height } = await page.locator('.picture').boundingBox();
    expect(width).toBeGreaterThan(240);
    expect(height).toBeGreaterThan(90);
    if (SCREENS[name].hasTouch) await expectFingerSized(page);
    await expectAccessible(page);
    await snap(page, `lab-${name}`);
  },
);
