import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { readFrame } from './painting.ts';

/** Long enough for a slow machine. It only catches hangs. */
export const PATIENT = { timeout: 60_000 };

function queryOf(page) {
  return Object.fromEntries(new URL(page.url()).searchParams);
}

/** Waits for exactly this query. The address is written late when changes come fast. */
export function expectQuery(page, query) {
  return expect.poll(() => queryOf(page), PATIENT).toEqual(query);
}

export const asFile = (name, text) => ({ name, mimeType: 'application/json', buffer: Buffer.from(text) });

/** Presses a button, and gives `file` to the dialog that it opens. */
export async function chooseFile(page, name, file) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, name)]);
  await chooser.setFiles(file);
}

export async function chooseScene(page, name) {
  await page.getByRole('button', { name: /^Scene:/ }).click();
  await page.locator('.scene-card', { has: page.getByText(name, { exact: true }) }).click();
}

/** Expects every control to be 44 pixels each way, with all its text inside it, in the window's width. */
export async function expectFingerSized(page) {
  const faults = await page.locator('main :is(a, button, input, select):visible').evaluateAll((controls) =>
    controls.flatMap((control) => {
      const target = control.closest('label') ?? control;
      const { left, right, width, height } = target.getBoundingClientRect();
      const whole = control.matches('input, select') || control.scrollWidth <= control.clientWidth;
      const fits = whole && Math.min(width, height) >= 43.5 && left >= 0 && right <= innerWidth;
      return fits ? [] : `${target.ariaLabel ?? target.textContent}: ${width} × ${height}`;
    }),
  );
  expect(faults).toEqual([]);
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

/** Presses a button, and returns the text that it downloads. */
export async function downloadFrom(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFile(await download.path(), 'utf8');
}

/** Counts the pixels of the next frame that are within a shade of `color`, and finds their centre in the window. */
export function find(page, color) {
  const read = ({ width, height, data }, canvas, wanted) => {
    const isOff = (i, channel) => Math.abs(data[4 * i + channel] - wanted[channel]) > 12;
    let [area, x, y] = [0, 0, 0];
    for (let i = 0; i < width * height; i++) {
      if (isOff(i, 0) || isOff(i, 1) || isOff(i, 2)) continue;
      area++;
      x += (i % width) + 0.5;
      y += Math.floor(i / width) + 0.5;
    }
    const { left, top } = canvas.getBoundingClientRect();
    return { area, x: left + x / area, y: top + y / area };
  };
  return readFrame(page, '.picture > canvas', read, color);
}

/** Goes to a page that holds nothing, and expects no worker and no animation frame to be left. */
export async function expectCleanExit(page) {
  await page.evaluate(() => {
    const link = document.querySelector('main').appendChild(document.createElement('a'));
    Object.assign(link, { href: '?play=none' }).click();
  });
  await page.getByText('play must be').waitFor();
  await expect.poll(() => page.workers().length, PATIENT).toBe(0);
  const requests = () =>
    page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (callback) => {
        count++;
        return request(callback);
      };
      for (let frame = 0; frame < 5; frame++) await new Promise((done) => request(done));
      window.requestAnimationFrame = request;
      return count;
    });
  await expect.poll(requests, PATIENT).toBe(0);
  expect(await page.evaluate(() => [window.shellstorm, location.search])).toEqual([undefined, '?play=none']);
}
