import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { matrix } from '../matrix.ts';
import {
  colorsAt,
  DEVICES,
  expectAccessible,
  expectOnScreen,
  frames,
  PHONE_SIZES,
  PHONES,
  ready,
  savedBests,
  sees,
  snap,
  stats,
  steps,
  useArcade,
} from './arcade-helpers.ts';

const open = useArcade('src/app', { paint: false });
const GAMES = readdirSync('src/games').filter((name) => !name.includes('.'));
const initially = (script) => ({ before: (page) => page.addInitScript(script) });
const menuIsLive = (page) => page.locator('.menu > canvas').waitFor();

const SCREENS = { desktop: DEVICES.desktop, ...PHONES };

function saveBests() {
  const bests = { shells: 1234567, centipede: 4321, 'centipede-endless': 187650, viewfinder: 1239 };
  localStorage.shellstorm = JSON.stringify({ version: 1, bests, settings: {} });
}

test.each(['desktop', ...PHONE_SIZES])('the menu fits a %s screen, and passes axe', async (device) => {
  const page = await open('', { ...SCREENS[device], ...initially(saveBests), wait: false });
  await menuIsLive(page);
  expect(
    await page.getByRole('link').evaluateAll((links) => links.map((link) => link.search || link.pathname)),
  ).toEqual([
    ...['?play=shells', '?play=centipede', '?play=viewfinder', '?play=tag'],
    ...['?stress=empty', '?stress=flood', '?bench', '/examples/'],
  ]);
  await expectOnScreen(page, '.card, h1');
  const findClipped = (cards) =>
    cards.filter((card) => card.scrollWidth > card.clientWidth).map((card) => card.href);
  expect(await page.locator('.card').evaluateAll(findClipped)).toEqual([]);
  await expectAccessible(page);
  await snap(page, `menu-${device}`);
});

test.each([
  ['no-preference', true],
  ['reduce', false],
])("with reduced motion at %s, the menu's flood moves: %s", async (reducedMotion, moves) => {
  const page = await open('', {
    reducedMotion,
    wait: false,
    paint: true,
    viewport: { width: 720, height: 480 },
  });
  await menuIsLive(page);
  await frames(page, 2);
  const before = await page.screenshot();
  await frames(page, 10);
  expect(!before.equals(await page.screenshot())).toBe(moves);
});

test("the menu has every best as its cards appear, and works when a game's download fails", async () => {
  const noteFirstBests = () =>
    new MutationObserver(() => {
      const lines = [...document.querySelectorAll('.best')].map((line) => line.textContent);
      if (lines.length > 0) window.firstBests ??= lines;
    }).observe(document, { childList: true, subtree: true });
  let isDown = true;
  const failShells = async (route) => {
    const response = await route.fetch();
    const isShells = (await response.text()).includes('Burst shells into stars');
    return isDown && isShells ? route.abort() : route.fulfill({ response });
  };
  const before = (page) =>
    Promise.all([
      page.addInitScript(saveBests),
      page.addInitScript(noteFirstBests),
      page.route('**/*.js', failShells),
    ]);
  const page = await open('', { before, wait: false });
  await menuIsLive(page);
  expect(await page.evaluate(() => window.firstBests)).toEqual([
    'Best: 1,234,567',
    'Best: 4,321\nEndless: 187,650',
    'Best: 20.7 s',
    'No best yet',
  ]);
  await page.getByRole('link', { name: 'Shells' }).click();
  await sees(page, "A part of it couldn't be loaded");
  isDown = false;
  await page.getByRole('link', { name: 'Back to the menu' }).click();
  await page.getByRole('link', { name: 'Shells' }).click();
  await sees(page, 'Press Enter');
});

test('the keyboard opens a game, with its options, and Back and Forward work', async () => {
  const page = await open('?seed=3&feed=attributes', { wait: false });
  await menuIsLive(page);
  for (const key of ['Tab', 'ArrowRight', 'Tab', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await ready(page);
  expect(new URL(page.url()).search).toBe('?play=tag&seed=3&feed=attributes');
  const figures = await stats(page);
  expect(figures.renderer.feed).toBe('attributes');
  for (const name of ['bodies', 'steps', 'fps', 'frameMs', 'stepMs', 'drawMs', 'drawCalls']) {
    expect(figures[name], name).toBeGreaterThanOrEqual(0);
  }
  await page.goBack();
  await menuIsLive(page);
  expect(await page.evaluate(() => window.shellstorm)).toBeUndefined();
  await page.goForward();
  await sees(page, 'Welcome to my game!');
});

test('up and down follow the rows of the menu, and the card of the last game keeps the focus', async () => {
  const page = await open('', { wait: false });
  const focusAfter = async (key) => {
    if (key) await page.keyboard.press(key);
    return page.locator('.card:focus h2').innerText();
  };
  await menuIsLive(page);
  const visited = [];
  for (const key of ['Down', 'Down', 'Down', 'Right', 'Up']) visited.push(await focusAfter(`Arrow${key}`));
  expect(visited).toEqual(['Shells', 'Sandbox', 'Sandbox', 'Stress lab', 'Centipede']);
  await page.keyboard.press('Enter');
  await ready(page);
  await page.getByRole('link', { name: 'Menu' }).click();
  await menuIsLive(page);
  expect(await focusAfter()).toBe('Centipede');
  await page.setViewportSize(DEVICES.upright.viewport);
  expect(await focusAfter('ArrowDown')).toBe('Tag');
});

/** Runs in the page, and counts what is made and not yet given back. */
function watchResources() {
  const live = { frames: new Set(), timers: new Set(), workers: new Set(), gl: new Set() };
  const wrap = (owner, name, after) => {
    const original = owner[name];
    owner[name] = function (...given) {
      const result = original.apply(this, given);
      after(result, given, this);
      return result;
    };
  };
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    const id = request((time) => {
      live.frames.delete(id);
      callback(time);
    });
    live.frames.add(id);
    return id;
  };
  wrap(window, 'cancelAnimationFrame', (_, [id]) => live.frames.delete(id));
  wrap(window, 'setInterval', (id) => live.timers.add(id));
  wrap(window, 'clearInterval', (_, [id]) => live.timers.delete(id));
  wrap(Worker.prototype, 'postMessage', (_, __, worker) => live.workers.add(worker));
  wrap(Worker.prototype, 'terminate', (_, __, worker) => live.workers.delete(worker));
  for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'VertexArray', 'Query']) {
    wrap(WebGL2RenderingContext.prototype, `create${kind}`, (object) => live.gl.add(object));
    wrap(WebGL2RenderingContext.prototype, `delete${kind}`, (_, [object]) => live.gl.delete(object));
  }
  window.liveCounts = () => Object.fromEntries(Object.entries(live).map(([kind, set]) => [kind, set.size]));
}

test('moves between pages leave no loop, timer, listener, worker or GL object', async () => {
  const page = await open('?play=none', {
    ...initially(watchResources),
    viewport: { width: 400, height: 300 },
    wait: false,
  });
  const tools = await page.context().newCDPSession(page);
  const go = (query) =>
    page.evaluate((href) => {
      window.canvas = document.querySelector('.field > canvas') ?? window.canvas;
      Object.assign(document.querySelector('main').appendChild(document.createElement('a')), {
        href,
      }).click();
    }, query);
  const leftovers = async () => {
    await go('?play=none');
    await sees(page, 'play must be');
    const expression =
      '[window, document, window.canvas].map((it) => Object.values(getEventListeners(it)).flat().length)';
    const { result } = await tools.send('Runtime.evaluate', {
      expression,
      includeCommandLineAPI: true,
      returnByValue: true,
    });
    return { listeners: result.value, ...(await page.evaluate(() => window.liveCounts())) };
  };

  await go('?play=tag');
  await ready(page);
  expect((await page.evaluate(() => window.liveCounts())).gl).toBeGreaterThan(0);
  await page.keyboard.press('o');
  const { listeners } = await leftovers();
  const queries = ['./', ...GAMES.map((name) => `?play=${name}&threads=2`)];
  for (let move = 0; move < matrix(12, 50); move++) {
    const query = queries[move % queries.length];
    await go(query);
    // Some pages are left while they are still loading.
    if (move % 7 !== 3) await (query === './' ? menuIsLive(page) : ready(page));
  }
  await go('?play=tag');
  await ready(page);
  expect(await colorsAt(page, { width: 500, height: 550 }, [[195, 160]])).not.toEqual([[255, 255, 255]]);
  const clean = { listeners, frames: 0, timers: 0, workers: 0, gl: 0 };
  await expect.poll(leftovers, { timeout: 60_000 }).toEqual(clean);
  expect(listeners[2]).toBe(0);
});

test.each([
  ['?play=<b>pong</b>', /^play must be one of .*tag.*, got "<b>pong<\/b>"/],
  ['?stress=gas&count=1e12', /^count must be a whole number from 1 to/],
])('%s gets a message, as text', async (query, message) => {
  const page = await open(query, { wait: false });
  expect(await page.getByRole('alert').innerText()).toMatch(message);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Back to the menu' }).click();
  await menuIsLive(page);
});

test('without WebGL2 the page says so', async () => {
  const withoutGl = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const page = await open('?play=Tag', { ...initially(withoutGl), wait: false });
  expect(await page.getByRole('alert').innerText()).toMatch(/^WebGL2 is not available: ./);
  await snap(page, 'error');
  await page.getByRole('link', { name: 'Back to the menu' }).click();
  await sees(page, /The games can't be drawn here. WebGL2 is not available/);
  expect([await page.locator('.card').count(), await page.getByText('Back to the menu').count()]).toEqual([
    8, 0,
  ]);
  await snap(page, 'menu-without-webgl');
});

test('a game plays when storage is forbidden', async () => {
  const forbid = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    });
  const page = await open('?play=tag', initially(forbid));
  for (const key of ['m', 'o', 'd']) await page.keyboard.press(key);
  await sees(page, 'Moves: 1');
  expect(await page.getByRole('alert').innerText()).toMatch(/storage is full or turned off/);
});

test('a damaged save is kept aside, the player is told, and saving goes on', async () => {
  const damage = () => localStorage.setItem('shellstorm', '{"bests":{"tag":20}}');
  const page = await open('?play=tag', initially(damage));
  expect(await page.getByRole('alert').innerText()).toMatch(/damaged.*"shellstorm-damaged"/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'OK' }).click();
  await page.keyboard.press('m');
  const stored = await page.evaluate(() => ({ ...localStorage }));
  expect(stored['shellstorm-damaged']).toBe('{"bests":{"tag":20}}');
  expect(JSON.parse(stored.shellstorm).settings).toEqual({ muted: true });
  expect([await savedBests(page), await page.getByRole('alert').count()]).toEqual([{ tag: 20 }, 0]);
});

test('play goes on when a permissions policy forbids gamepads', async () => {
  const forbid = (page) =>
    page.route(/\?play=/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        headers: { ...response.headers(), 'permissions-policy': 'gamepad=()' },
      });
    });
  const page = await open('?play=tag', { before: forbid });
  await expect(page.evaluate(() => navigator.getGamepads())).rejects.toThrow(/permissions policy/i);
  for (const key of ['Enter', 'd']) await page.keyboard.press(key);
  await sees(page, 'Moves: 1');
});

test("other scripts' errors and rejections are ignored, and the app's own are shown", async () => {
  const page = await open('?play=tag', { throws: true });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error));
  const own = await page.locator('script[src]').evaluate((script) => script.src);
  const mischief = `Promise.reject(new Error('${own}')); Promise.reject('text'); throw new Error('theirs');`;
  await page.addScriptTag({ content: mischief });
  await page.addScriptTag({ content: `${mischief}\n//# sourceURL=chrome-extension://abc/content.js` });
  await expect.poll(() => faults.length, { timeout: 60_000 }).toBe(6);
  await sees(page, 'Welcome to my game!');
  await steps(page, 2);

  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.viewport = undefined;
  });
  expect(await page.getByRole('alert').innerText()).toMatch(/viewport is not a function/);
});

test('audio opens on the first gesture, resumes on a later one, and mute is remembered', async () => {
  const watchAudio = () => {
    window.voices = 0;
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
      createBufferSource() {
        window.voices++;
        return super.createBufferSource();
      }
    };
  };
  const page = await open('?play=tag', initially(watchAudio));
  const running = () => page.waitForFunction(() => window.audio?.state === 'running');
  expect(await page.evaluate(() => 'audio' in window)).toBe(false);
  await page.keyboard.press('Enter');
  await running();
  await page.evaluate(() => window.audio.suspend());
  await page.keyboard.press('x');
  await running();
  await page.keyboard.press('d');
  await page.waitForFunction(() => window.voices > 0);
  await page.keyboard.press('m');
  await page.reload();
  expect(await page.getByRole('button', { name: 'Mute' }).getAttribute('aria-pressed')).toBe('true');
});

test('the app runs from a subfolder of a plain host, and asks for nothing outside it', async () => {
  const strays = [];
  const host = (page) =>
    page.route('**/*', async (route) => {
      const url = route.request().url();
      if (!url.includes('/deep/folder/')) {
        strays.push(url);
        return route.abort();
      }
      const response = await route.fetch({ url: url.replace('/deep/folder', '') });
      return route.fulfill({ body: await response.body(), contentType: response.headers()['content-type'] });
    });
  const page = await open('deep/folder/', { before: host, wait: false });
  await menuIsLive(page);
  await page.getByRole('link', { name: 'Tag' }).click();
  await sees(page, 'Welcome to my game!');
  await page.getByRole('link', { name: 'Arcade' }).click();
  await menuIsLive(page);
  expect([new URL(page.url()).pathname, await page.evaluate(() => crossOriginIsolated), strays]).toEqual([
    '/deep/folder/',
    false,
    [],
  ]);
});
