import { expect, test } from 'vitest';
import { SCENES } from '../../src/scenes/index.ts';
import { expectAccessible, expectOnScreen, PHONE_SIZES, PHONES, snap, useArcade } from './arcade-helpers.ts';
import { press } from './lab-helpers.ts';

const open = useArcade('tests/browser/share-page', { paint: false });
const names = SCENES.map(({ name }) => name);
const stateOf = (page, key) => page.evaluate((name) => window.state[name], key);
const focused = (page) => page.locator(':focus strong').textContent();
const loadPictures = (page) =>
  page.locator('img').evaluateAll((images) => Promise.all(images.map((image) => image.decode())));

test('pictures are fetched on opening, and every scene has one with something in it', async () => {
  const fetched = [];
  const before = (page) => page.on('request', (sent) => sent.url().endsWith('.webp') && fetched.push(sent));
  const page = await open('', { wait: false, before });
  expect(fetched).toEqual([]);
  await press(page, 'Scenes');
  await loadPictures(page);
  expect(fetched).toHaveLength(SCENES.length);
  const colors = await page.locator('img').evaluateAll((images) =>
    images.map((image) => {
      const pen = new OffscreenCanvas(40, 25).getContext('2d');
      pen.drawImage(image, 0, 0, 40, 25);
      return new Set(new Uint32Array(pen.getImageData(0, 0, 40, 25).data.buffer)).size;
    }),
  );
  expect(Math.min(...colors)).toBeGreaterThan(100);
  const texts = (tag) => page.locator(`.scene-card ${tag}`).allTextContents();
  expect(await texts('strong')).toEqual([...names, 'new']);
  expect(await texts('small')).toEqual([
    ...SCENES.map((scene) => scene.description),
    '<b>No picture</b> yet.',
  ]);
  await expectAccessible(page);
  await snap(page, 'gallery');
});

test('a click chooses a scene, which is marked next time, and Close and the backdrop choose none', async () => {
  const page = await open('', { wait: false });
  const marked = () => page.locator('[aria-current] strong').allTextContents();
  await press(page, 'Scenes');
  expect(await marked()).toEqual(['gas']);
  await page.getByRole('button', { name: /^dam/i }).click();
  await press(page, 'Scenes');
  expect(await marked()).toEqual(['dam']);
  await press(page, 'Close');
  await page.evaluate(() => (window.state.current = 'file'));
  await press(page, 'Scenes');
  expect(await marked()).toEqual([]);
  await page.mouse.click(2, 2);
  expect(await page.getByRole('dialog').count()).toBe(0);
  expect(await stateOf(page, 'chosen')).toEqual(['dam']);
});

test('keys move through the grid, choose and close, and reach the page behind only when it is closed', async () => {
  const page = await open('', { wait: false });
  const after = (key) => page.keyboard.press(key).then(() => focused(page));
  await page.getByRole('button', { name: 'Scenes' }).focus();
  expect(await after('Enter')).toBe('gas');
  expect([await after('Home'), await after('ArrowLeft'), await after('ArrowUp')]).toEqual(
    Array(3).fill(names[0]),
  );
  expect(await after('ArrowRight')).toBe(names[1]);
  const above = await page.locator(':focus').boundingBox();
  await after('ArrowDown');
  expect((await page.locator(':focus').boundingBox()).x).toBe(above.x);
  expect(await focused(page)).not.toBe(names[1]);
  expect(await after('ArrowUp')).toBe(names[1]);
  expect([await after('End'), await after('r'), await after('ArrowLeft')]).toEqual([
    'new',
    'new',
    names.at(-1),
  ]);
  await expectOnScreen(page, ':focus');
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  expect(await page.locator(':focus').textContent()).toBe('Scenes');
  expect(await stateOf(page, 'chosen')).toEqual([names.at(-1)]);
  await page.locator('.scene-card').first().dispatchEvent('keydown', { key: 'p' });
  expect(await stateOf(page, 'keys')).toEqual(['Enter', 'Enter', 'p']);
});

test.each(PHONE_SIZES)('on a %s phone it fits, and a finger reaches the last scene', async (size) => {
  const page = await open('', { wait: false, ...PHONES[size] });
  await page.getByRole('button', { name: 'Scenes' }).tap();
  await loadPictures(page);
  await expectOnScreen(page, '.gallery, .gallery header .button, [aria-current]');
  expect(await page.locator('ul').evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
  await snap(page, `gallery-${size}`);
  await page.locator('.scene-card').last().tap();
  expect(await stateOf(page, 'chosen')).toEqual(['new']);
});
