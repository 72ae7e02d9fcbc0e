import { expect, test } from 'vitest';
import { matrix } from '../matrix.ts';
import {
  colorsAt,
  expectAccessible,
  frames,
  latestRun,
  loseFocus,
  phase,
  savedBests,
  sees,
  settled,
  snap,
  stats,
  steps,
  useArcade,
} from './arcade-helpers.ts';
import { passGuardClock, stopGuardClock } from './game-clock.ts';

const open = useArcade('tests/browser/arcade-page', { paint: false });

async function playing(options) {
  const page = await open('', options);
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  return page;
}

async function playRun(page, keys) {
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  for (const key of [...keys, 'q']) await page.keyboard.press(key);
  await phase(page, 'ended');
  return page.locator('.screen').innerText();
}

test('runs go from start to end and again, and only ranked ones set the best', async () => {
  const page = await open('');
  await sees(page, 'Press Enter');
  await expectAccessible(page);
  await steps(page, 3);
  expect((await latestRun(page)).steps).toBe(0);

  expect(await playRun(page, ['Space', 'Space'])).toMatch(/Game over\s+2 points\s+New best/);
  await expectAccessible(page);
  expect(await playRun(page, ['f', 'Space', 'Space', 'Space'])).toMatch(/3 points\s+This run doesn't count/);
  expect(await playRun(page, ['Space'])).toMatch(/1 points\s+Best: 2 points/);
  expect(await page.evaluate(() => window.runs.map((run) => run.disposed))).toEqual([true, true, false]);
});

test('a game can end on its start screen', async () => {
  expect(await playRun(await open('?screens=start'), [])).toMatch(
    /Dot\s+Game over\s+0 points[\s\S]*Press Enter/,
  );
});

test.each([
  ['focus is lost', loseFocus],
  ['Meta is released', (page) => page.keyboard.press('Meta')],
])('when %s, play pauses and held keys are up', async (_, interrupt) => {
  const page = await playing();
  await page.keyboard.down('ArrowLeft');
  await steps(page, 2);
  expect((await latestRun(page)).held).toEqual(['left']);
  await interrupt(page);
  await phase(page, 'paused');
  const before = (await stats(page)).steps;
  await frames(page, 10);
  expect((await stats(page)).steps).toBe(before);
  await page.keyboard.press('p');
  await steps(page, 2);
  expect((await latestRun(page)).held).toEqual([]);
});

test.each(matrix([1.25], [1, 1.25, 3]))(
  'at pixel ratio %d a press lands on what is drawn there',
  async (deviceScaleFactor) => {
    const page = await playing({ deviceScaleFactor, paint: true, viewport: { width: 411, height: 433 } });
    const picture = (await page.screenshot()).toString('base64');
    const centre = await page.evaluate(async (png) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      const dot = [];
      for (let i = 0; i < data.length; i += 4) if (data[i] > 128 && data[i + 1] < 20) dot.push(i / 4);
      const mean = (part) =>
        (dot.reduce((sum, at) => sum + part(at), 0) / dot.length + 0.5) / devicePixelRatio;
      return [mean((at) => at % image.width), mean((at) => Math.floor(at / image.width))];
    }, picture);
    await page.mouse.click(...centre);
    await steps(page);
    const [{ x, y }] = (await latestRun(page)).presses;
    expect(Math.hypot(x - 500, y - 90)).toBeLessThan(1.5);
  },
);

test('the overlay toggles by key and by button, is remembered, and leaves Space to the game', async () => {
  const page = await playing();
  const panel = page.getByRole('region', { name: 'Frame statistics' });
  expect(await panel.isVisible()).toBe(false);
  await page.keyboard.press('o');
  expect(await panel.innerText()).toMatch(/FPS[\s\S]*bodies\s+3\n[\s\S]*SIMD\s+off[\s\S]*Software renderer/);
  expect(await stats(page)).toMatchObject({ bodies: 3, drawCalls: 1 });
  await snap(page, 'overlay');
  await page.reload();
  await panel.waitFor();
  await page.getByRole('button', { name: 'Play' }).click();
  await page.getByRole('button', { name: 'Frame statistics' }).click();
  await page.keyboard.press('Space');
  await steps(page);
  expect([await panel.isVisible(), (await latestRun(page)).score]).toEqual([false, 1]);
});

test.each([
  ['no-preference', true],
  ['reduce', false],
])('with reduced motion at %s, shake and flash are %s', async (reducedMotion, expected) => {
  const page = await playing({ reducedMotion });
  await page.keyboard.down('Space');
  await page.waitForFunction(() => window.sounds.length > 1);
  const shown = await page.evaluate(() => [
    document.querySelector('.field').style.translate !== '',
    document.querySelector('.flash').style.opacity !== '',
  ]);
  expect(shown).toEqual([expected, expected]);
});

/** Runs in the page. Beside a standard pad there is a wheel, whose pedal rests at -1 on the stick's y axis. */
function plugIn() {
  const buttons = (length) => Array.from({ length }, () => ({ pressed: false }));
  window.pad = { id: 'pad', mapping: 'standard', buttons: buttons(17), axes: [0, 0, 0, 0] };
  const wheel = { id: 'wheel', mapping: '', buttons: buttons(3), axes: [0, -1, -1] };
  navigator.getGamepads = () => [null, window.wheelIsIn ? wheel : null, window.pad];
}

test('a gamepad starts, plays, pauses and leaves, beside a wheel whose pedal is ignored', async () => {
  const page = await open('', { before: (opening) => opening.addInitScript(plugIn) });
  const set = async (path, value) => {
    await page.evaluate(`window.${path} = ${value}`);
    await frames(page, 2);
  };
  await settled(page);
  await set('pad.buttons[0].pressed', true);
  await phase(page, 'playing');
  await set('wheelIsIn', true);
  await set('pad.axes[0]', -1);
  await steps(page);
  expect(await latestRun(page)).toMatchObject({ held: ['left'], score: 0 });
  await set('pad.buttons[9].pressed', true);
  await phase(page, 'paused');
  await settled(page);
  await set('pad.buttons[1].pressed', true);
  expect(await page.evaluate(() => window.wentTo)).toBe('./');
});

test('F in a run with points asks first, and the points count either way', async () => {
  const page = await playing();
  await page.keyboard.press('Space');
  await steps(page);
  expect(await savedBests(page)).toEqual({ dot: 1 });
  await stopGuardClock(page);
  for (const key of ['f', 'f']) await page.keyboard.press(key);
  await sees(page, 'ends this run at 1 points');
  for (const key of ['Enter', 'Space']) await page.keyboard.press(key);
  await steps(page);
  expect(await latestRun(page)).toMatchObject({ score: 2, ranked: true });

  for (const key of ['p', 'f']) await page.keyboard.press(key);
  await sees(page, 'Flood?');
  await expectAccessible(page);
  await passGuardClock(page, 600);
  for (const key of ['f', 'Space', 'q']) await page.keyboard.press(key);
  await sees(page, "The run before, at 2 points, still counts towards your best. This one doesn't.");
  expect([(await latestRun(page)).score, await savedBests(page)]).toEqual([3, { dot: 2 }]);
});

test('a best from another tab is the one to beat', async () => {
  const page = await open('');
  await page.evaluate(() =>
    localStorage.setItem('shellstorm', '{"version":1,"bests":{"dot":33},"settings":{}}'),
  );
  expect(await playRun(page, ['Space'])).toMatch(/1 points\s+Best: 33 points/);
});

test('a key that goes down in a pause is held after it, and is not pressed late', async () => {
  const page = await playing();
  for (const key of ['p', 'Space']) await page.keyboard.press(key);
  await page.keyboard.down('ArrowLeft');
  await page.keyboard.press('Enter');
  await steps(page);
  expect(await latestRun(page)).toMatchObject({ held: ['left'], score: 0 });
});

test('after a button in the bar is used by keyboard, the game has Space', async () => {
  const page = await playing();
  const mute = page.getByRole('button', { name: 'Mute' });
  await mute.press('Enter');
  await page.keyboard.press('Space');
  await steps(page);
  await page.getByRole('button', { name: 'Pause' }).press('Space');
  await phase(page, 'paused');
  for (const key of ['Enter', 'Space']) await page.keyboard.press(key);
  await steps(page);
  expect([await mute.getAttribute('aria-pressed'), (await latestRun(page)).score]).toEqual(['true', 2]);
});

test('Mute toggles twice by keyboard, in play and in a pause, which goes on', async () => {
  const page = await open('');
  const mute = page.getByRole('button', { name: 'Mute' });
  const pause = page.getByRole('button', { name: 'Pause' });
  const expectTwoToggles = async (key, name) => {
    await mute.focus();
    for (const muted of ['true', 'false']) {
      await page.keyboard.press(key);
      const phaseNow = await page.locator('main').getAttribute('data-phase');
      expect([await mute.getAttribute('aria-pressed'), phaseNow]).toEqual([muted, name]);
    }
  };
  await expectTwoToggles('Enter', 'start');
  expect(await pause.isDisabled()).toBe(true);
  await page.getByRole('button', { name: 'Play' }).click();
  await expectTwoToggles('Enter', 'playing');
  await pause.click();
  for (const key of ['Enter', 'Space']) await expectTwoToggles(key, 'paused');
});

test('a lost context pauses play and says so, and play goes on only once it is back', async () => {
  const page = await playing();
  await page.evaluate(() => {
    window.gpu = document
      .querySelector('.field > canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context');
    window.gpu.loseContext();
  });
  await phase(page, 'paused');
  expect(await page.getByRole('alert').innerText()).toMatch(/lost its graphics/);
  const before = (await latestRun(page)).steps;
  await settled(page);
  await page.keyboard.press('Enter');
  await frames(page, 5);
  await phase(page, 'paused');
  expect((await latestRun(page)).steps).toBe(before);

  await page.evaluate(() => window.gpu.restoreContext());
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await settled(page);
  await page.keyboard.press('Enter');
  await steps(page, 2);
  expect((await latestRun(page)).steps).toBeGreaterThan(before);
  expect(await colorsAt(page, { width: 640, height: 360 }, [[500, 90]])).toEqual([[255, 0, 255]]);
});
