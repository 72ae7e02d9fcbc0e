import { expect, test } from 'vitest';
import centipede from '../../src/games/centipede/index.ts';
import { play } from '../games/play.ts';
import { matrix } from '../matrix.ts';
import {
  colorsAt,
  DEVICES,
  expectAccessible,
  expectOnScreen,
  loseFocus,
  PHONES,
  phase,
  savedBests,
  sees,
  settled,
  snap,
  stats,
  useArcade,
} from './arcade-helpers.ts';
import { centreOf, useFingers } from './fingers.ts';
import { hurry, installClock, pass, passSteps } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });
/** With this seed a ship that only fires wins soon, and one that only climbs loses soon. */
const SEED = 24;

/** The result of holding one key from start to end, found by playing the rules here in Node. */
async function resultOfHolding(key, field = centipede.field) {
  const { input, step, results } = await play(centipede, { seed: SEED, field });
  input.press(key);
  while (results.length === 0) step();
  return results[0];
}

async function start(options = {}) {
  const page = await open(`?play=centipede&seed=${SEED}`, { before: installClock, ...options });
  await pass(page, 0);
  await phase(page, 'start');
  return page;
}

async function expectResult(page, { title, score, detail }) {
  await hurry(page);
  await page.locator('main[data-phase=ended]').waitFor({ timeout: 240_000 });
  for (const text of [title, centipede.best.format(score), detail]) await sees(page, text);
  await page.locator('.screen').getByRole('heading', { name: 'Centipede' }).waitFor();
  await pass(page, 0);
}

test('the keyboard wins, loses and starts a swarm, which asks before it starts again, and the best is saved', async () => {
  const [win, loss] = [await resultOfHolding('Space'), await resultOfHolding('ArrowUp')];
  expect([win.title, loss.title]).toEqual(['You win!', 'Game over']);
  const page = await start();
  const look = async (name) => {
    await snap(page, `centipede-desktop-${name}`);
    await expectOnScreen(page, '.panel');
    await expectAccessible(page);
  };
  await look('1-start');
  await page.keyboard.down('Space');
  await page.keyboard.press('Enter');
  await sees(page, 'Score 0');
  await sees(page, 'Lives: 3');
  await pass(page, 5000);
  await look('2-playing');
  await page.keyboard.press('p');
  await sees(page, 'Paused');
  await look('3-paused');
  await page.keyboard.press('p');
  await expectResult(page, win);
  await sees(page, 'New best!');
  await look('4-won');

  await page.keyboard.up('Space');
  await page.keyboard.down('ArrowUp');
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  await expectResult(page, loss);
  await sees(page, `Best: ${centipede.best.format(win.score)}`);
  await look('5-lost');
  await page.keyboard.up('ArrowUp');

  await page.keyboard.press('f');
  await phase(page, 'playing');
  await page.keyboard.down('Space');
  await passSteps(page, 60);
  await sees(page, /Segments 19,\d{3}/);
  expect((await stats(page)).bodies).toBeGreaterThan(29_000);
  await look('6-swarm');
  await page.keyboard.press('o');
  expect(await page.locator('.gauges').innerText()).toMatch(/bodies\s+[\d,]{6}\s+contacts/);
  await page.keyboard.press('f');
  await sees(page, /^That ends this run at [\d,]+ points\.$/);
  await snap(page, 'centipede-desktop-7-question');
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  await loseFocus(page);
  await phase(page, 'paused');
  await page.keyboard.press('r');
  await pass(page, 100);
  await sees(page, `Best ${win.score.toLocaleString('en')}`);
  expect((await stats(page)).bodies).toBeLessThan(100);
});

test('Endless is a choice on the start screen, with a best of its own, and Enter plays it again', async () => {
  const inNode = await play(centipede, { seed: SEED, field: centipede.uprightField });
  inNode.input.tap('KeyE');
  inNode.input.press('Space');
  while (inNode.results.length === 0) inNode.step();
  const [result] = inNode.results;
  const save = () => (localStorage.shellstorm ??= '{"version":1,"bests":{"centipede":999999},"settings":{}}');
  const before = (page) => Promise.all([installClock(page), page.addInitScript(save)]);
  const page = await start({ ...PHONES['320×568'], before });
  await settled(page);
  await page.keyboard.down('Space');
  await page.getByRole('button', { name: 'Endless' }).tap();
  await pass(page, 100);
  await sees(page, 'Wave 1');
  await expectResult(page, result);
  await sees(page, 'New best!');
  await expectOnScreen(page, '.panel, button, a');
  expect(await savedBests(page)).toEqual({ centipede: 999_999, 'centipede-endless': result.score });
  await snap(page, 'centipede-endless-over');
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  await pass(page, 100);
  await sees(page, 'Wave 1');
  await expectResult(page, result);
  await page.keyboard.up('Space');
  await page.getByRole('button', { name: 'Ordinary game' }).tap();
  await phase(page, 'playing');
  await pass(page, 100);
  await sees(page, 'Best 999,999');
  await page.reload();
  await sees(page, 'Best: 999,999 points');
  await sees(page, `Endless best: ${centipede.best.format(result.score)}`);
});

test.each(matrix(['sideways'], ['upright', 'sideways']))(
  'touch flies the ship and starts a swarm on a phone held %s',
  async (device) => {
    const page = await start(DEVICES[device]);
    const field = device === 'upright' ? centipede.uprightField : centipede.field;
    const fingers = await useFingers(page);
    const look = async (name) => {
      await expectOnScreen(page, '.field, button, a');
      await snap(page, `centipede-${device}-${name}`);
    };
    await look('1-start');
    await page.getByRole('button', { name: 'Play' }).tap();
    await phase(page, 'playing');
    await fingers.down(0, await centreOf(page, 'Fire'));
    await pass(page, 5000);
    await look('2-playing');
    await expectResult(page, await resultOfHolding('Space', field));
    await fingers.up(0);
    await look('3-result');

    await page.getByRole('button', { name: 'Play' }).tap();
    await phase(page, 'playing');
    const hullAt = async () => {
      const places = [13, field.width / 2].map((x) => [x, field.height - 13]);
      return (await colorsAt(page, field, places)).map(([red]) => red > 120);
    };
    expect(await hullAt()).toEqual([false, true]);
    await fingers.down(0, await centreOf(page, 'Fire'));
    while ((await page.locator('.centipede-strip b').innerText()) === '0') await pass(page, 200);
    await fingers.down(1, await centreOf(page, 'Move left'));
    await passSteps(page, 120);
    await fingers.up(1);
    await fingers.up(0);
    expect(await hullAt()).toEqual([true, false]);
    await page.getByRole('button', { name: 'Pause' }).tap();
    await sees(page, 'Paused');
    await look('4-paused');
    await page.getByRole('button', { name: 'Resume' }).tap();

    await page.locator('.commands').getByRole('button', { name: 'Swarm' }).tap();
    await page.locator('.screen').getByRole('button', { name: 'Swarm' }).tap();
    await fingers.down(0, await centreOf(page, 'Fire'));
    await passSteps(page, 70);
    await sees(page, /Segments 19,\d{3}/);
    await look('5-swarm');
    await fingers.up(0);
    await page.getByRole('button', { name: 'Pause' }).tap();
    await settled(page);
    await look('6-swarm-paused');
    await page.getByRole('button', { name: 'Ordinary game' }).tap();
    await pass(page, 100);
    await sees(page, 'Score 0');
    expect((await stats(page)).bodies).toBeLessThan(100);
  },
);
