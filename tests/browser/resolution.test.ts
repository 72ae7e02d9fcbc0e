import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { DEVICES, frames, sees, stats, useArcade } from './arcade-helpers.ts';
import { findColor } from './game-clock.ts';
import { PATIENT, press } from './lab-helpers.ts';

const open = useArcade('src/app', { paint: false });

const shareOf = (page) =>
  page.locator('.picture > canvas').evaluate((it) => Number((it.width / it.clientWidth).toFixed(2)));

/** Runs in the page. The frames' work is real, but their times are made up: `window.fullMs` with every pixel. */
function chargeForPixels() {
  const request = window.requestAnimationFrame;
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.includes('timer') ? null : getExtension.call(this, name);
  };
  let [time, last] = [0, 0];
  window.fullMs = 400;
  window.requestAnimationFrame = (callback) =>
    request((real) => {
      const canvas = document.querySelector('.picture > canvas');
      const share = canvas ? canvas.width / canvas.clientWidth : 1;
      if (real !== last) time += Math.max(window.fullMs * share ** 2, 1000 / 60);
      last = real;
      callback(time);
    });
}

test('dear pixels lower the resolution, the overlay says so, a picture is saved in full, and it rises again', async () => {
  const before = (page) => page.addInitScript(chargeForPixels);
  const page = await open('?stress=gas&count=20&resolution=auto', { before });
  await expect.poll(() => shareOf(page), PATIENT).toBe(0.5);
  await sees(page, '50%');
  expect((await stats(page)).resolution).toBe(0.5);

  await press(page, 'Save and share');
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: /^Save a picture/ }).click();
  const png = await readFile(await (await saving).path());
  expect(png.readUInt32BE(16)).toBe(await page.locator('.picture > canvas').evaluate((it) => it.clientWidth));
  await expect.poll(() => shareOf(page), PATIENT).toBe(0.5);

  // Long enough for the lower resolution to be judged.
  await frames(page, 20);
  await page.evaluate(() => (window.fullMs = 1));
  await expect.poll(() => shareOf(page), PATIENT).toBe(1);
  await expect.poll(() => page.getByText('resolution').count(), PATIENT).toBe(0);
});

test('an address fixes the resolution, and a finger still draws where it touches', async () => {
  const page = await open('?stress=sandbox&resolution=35%', DEVICES.upright);
  expect(await shareOf(page)).toBe(0.35);
  await press(page, 'Drain');
  const box = await page.locator('.picture > canvas').boundingBox();
  const at = { x: box.x + 0.8 * box.width, y: box.y + 0.7 * box.height };
  await page.touchscreen.tap(at.x, at.y);
  const dark = () => findColor(page, [5, 7, 15]);
  await expect.poll(dark, PATIENT).not.toBeNull();
  const { x, y } = await dark();
  expect(Math.hypot(x - at.x, y - at.y)).toBeLessThan(5);
});

test('the benchmark page draws every pixel, whatever the address says', async () => {
  const page = await open('?bench=gas&resolution=half', { wait: false });
  await press(page, 'Run the benchmark');
  await sees(page, /^gas: /);
  expect(await page.locator('.display > canvas').evaluate((it) => it.width / it.clientWidth)).toBe(1);
});
