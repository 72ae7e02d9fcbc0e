import { expect, test } from 'vitest';
import tag from '../../src/games/tag/index.ts';
import { winningKeys } from '../games/tag/bot.ts';
import { matrix } from '../matrix.ts';
import {
  colorsAt,
  DEVICES,
  expectAccessible,
  expectOnScreen,
  loseFocus,
  ready,
  sees,
  settled,
  snap,
  steps,
  toClient,
  useArcade,
} from './arcade-helpers.ts';
import { centreOf, useFingers } from './fingers.ts';
import { passGuardClock, stopGuardClock } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });
const PAD = { KeyW: 'Move up', KeyA: 'Move left', KeyS: 'Move down', KeyD: 'Move right' };

async function tapPad(page, keys) {
  const centres = {};
  for (const key of keys) {
    centres[key] ??= await centreOf(page, PAD[key]);
    await page.touchscreen.tap(centres[key].x, centres[key].y);
  }
}

test('keyboard and mouse go through every screen, and the best is saved', async () => {
  const [first, second] = await winningKeys();
  const page = await open('?play=tag&seed=1');
  const color = async (x, y) => (await colorsAt(page, tag.field, [[x, y]]))[0];
  const look = async (name) => {
    await settled(page);
    await snap(page, `tag-desktop-${name}`);
    await expectAccessible(page);
  };

  await sees(page, 'Welcome to my game!');
  await sees(page, 'Press any key to continue');
  expect(await color(20, 20)).toEqual([255, 255, 255]);
  await look('1-welcome');
  await page.mouse.move(...(await toClient(page, tag.field, 100, 100)));
  await page.keyboard.press('p');
  await sees(page, 'Moves: 0');
  expect(await color(5, 545)).toEqual([0, 0, 0]);

  for (const key of ['ArrowUp', 'x', ...first.slice(0, 5)]) await page.keyboard.press(key);
  await sees(page, 'Moves: 5');
  await look('2-game');
  await loseFocus(page);
  await sees(page, 'Paused');
  await page.keyboard.press('w');
  await look('2-paused');
  await page.keyboard.press('Enter');
  for (const key of first.slice(5)) await page.keyboard.press(`Shift+${key}`);
  await sees(page, 'You win!');
  await steps(page, 60);
  expect(await page.locator('.hud').innerText()).toMatch(new RegExp(`You win![^]*Moves: ${first.length}\\n`));
  const [red, green] = await color(255, 55);
  expect(green - red).toBeGreaterThan(100);
  await look('3-won');

  await page.mouse.move(...(await toClient(page, tag.field, 120, 120)));
  await sees(page, 'Do you want to play again?');
  await look('4-again');
  await page.getByRole('button', { name: 'Yes' }).click();
  await sees(page, 'Moves: 0');
  for (const key of second) await page.keyboard.press(key);
  await sees(page, 'You win!');
  await page.keyboard.press('Enter');
  await sees(page, 'Do you want to play again?');
  await settled(page);
  await page.getByRole('button', { name: 'No', exact: true }).press('Space');
  const fewest = Math.min(first.length, second.length);
  await sees(page, 'Goodbye!');
  await sees(page, `Fewest number of moves: ${fewest}`);
  expect(await color(20, 20)).toEqual([0xc2, 0x2f, 0x45]);
  await look('5-goodbye');

  await settled(page);
  await page.getByRole('link', { name: 'Other games' }).click();
  await page.getByRole('link', { name: 'Tag' }).click();
  await sees(page, 'Welcome to my game!');
  await page.reload();
  await ready(page);
  await page.getByRole('link', { name: 'Arcade' }).click();
  await sees(page, `Best: ${fewest} moves`);
});

test.each(matrix(['upright'], ['upright', 'sideways']))(
  'touch alone goes through every screen on a phone held %s',
  async (device) => {
    const [keys] = await winningKeys();
    const page = await open('?play=tag&seed=1', DEVICES[device]);
    const tap = async (x, y) => page.touchscreen.tap(...(await toClient(page, tag.field, x, y)));
    const look = async (text, name) => {
      await sees(page, text);
      await settled(page);
      await expectOnScreen(page, '.field, button, a');
      await snap(page, `tag-${device}-${name}`);
    };

    await look('Welcome to my game!', '1-welcome');
    await tap(250, 250);
    await look('Moves: 0', '2-game');
    await tapPad(page, keys);
    await look('You win!', '3-won');
    // Where Yes is about to be.
    await tap(140, 340);
    await steps(page, 45);
    await look('Do you want to play again?', '4-again');
    await tap(360, 340);
    await look(`Fewest number of moves: ${keys.length}`, '5-goodbye');
    await settled(page);
    if (device === 'upright') {
      await page.getByRole('button', { name: 'Play again' }).tap();
      await sees(page, 'Moves: 0');
    } else {
      await page.getByRole('link', { name: 'Other games' }).tap();
      await sees(page, `Best: ${keys.length} moves`);
    }
  },
);

test('a wobbling thumb is one move, and a double tap answers neither "You win!" nor the question', async () => {
  const [keys] = await winningKeys();
  const page = await open('?play=tag&seed=1', DEVICES.upright);
  const fingers = await useFingers(page);
  const onYes = await toClient(page, tag.field, 140, 340);
  const tapYes = async () => {
    await page.touchscreen.tap(...onYes);
    await steps(page, 2);
  };
  await settled(page);
  await tapYes();
  await stopGuardClock(page);

  const { x, y } = await centreOf(page, PAD[keys[0]]);
  await fingers.down(0, { x: x + 16, y: y + 16 });
  for (const by of [32, 0, -32, 0]) await fingers.move(0, { x: x + by, y: y + by });
  await fingers.up(0);
  await steps(page, 2);
  expect(await page.locator('.tag-strip').innerText()).toMatch(/^Moves: 1\n/);

  await tapPad(page, keys.slice(1));
  await sees(page, 'You win!');
  for (const message of ['You win!', 'Do you want to play again?']) {
    await tapYes();
    expect(await page.locator('.tag-card h2').innerText()).toBe(message);
    await passGuardClock(page, 600);
    await tapYes();
  }
  await sees(page, 'Moves: 0');
});

test('Tab as the "any key" leaves no control with the focus', async () => {
  const page = await open('?play=tag&seed=1');
  await page.keyboard.press('Tab');
  await sees(page, 'Moves: 0');
  for (const key of ['Enter', 'd']) await page.keyboard.press(key);
  await sees(page, 'Moves: 1');
});
