import { expect, test } from 'vitest';
import shells from '../../src/games/shells/index.ts';
import { play } from '../games/play.ts';
import { IS_FULL } from '../matrix.ts';
import {
  colorsAt,
  DEVICES,
  expectAccessible,
  expectOnScreen,
  PHONES,
  phase,
  ready,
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
/** Small, because these tests wait for simulated seconds, and a software rasteriser pays for each pixel. */
const SMALL = { viewport: { width: 720, height: 460 } };

async function score(page) {
  return Number((await page.locator('.shells-points').textContent()).replaceAll(',', ''));
}

function scoresOver(page, points) {
  const read = (least) =>
    Number(document.querySelector('.shells-points').textContent.replaceAll(',', '')) > least;
  return page.waitForFunction(read, points, { timeout: 200_000 });
}

/** Whether the beetle's blue is within a few units of `x` on the level ground. */
async function beetleIsAt(page, field, x) {
  const points = [-16, -10, 10, 16].flatMap((dx) => [88, 96].map((up) => [x + dx, field.height - up]));
  return (await colorsAt(page, field, points)).some(([red, green, blue]) => blue > 170 && green > red + 50);
}

test('keys play from the menu to game over, and start again with the best saved', async () => {
  // With this seed, a beetle that fires from the left corner loses soon after its bubble has popped.
  const seed = 8;
  const page = await open(`?seed=${seed}`, { ...SMALL, wait: false, before: installClock });
  await page.getByRole('link', { name: /Shells/ }).focus();
  await page.keyboard.press('Enter');
  await sees(page, 'Press Enter');
  await ready(page);
  await pass(page, 0);
  await expectAccessible(page);
  expect(await beetleIsAt(page, shells.field, 640)).toBe(true);

  // Held from before the first step, so that the run is the same however slow the machine is.
  const inNode = await play(shells, { seed });
  for (const key of ['ArrowLeft', 'Space']) {
    inNode.input.press(key);
    await page.keyboard.down(key);
  }
  while (inNode.results.length === 0) inNode.step();
  const best = inNode.results[0].score;
  await page.keyboard.press('Enter');
  await hurry(page);
  await scoresOver(page, 0);
  await snap(page, 'shells-playing');
  await page.getByText('Game over').waitFor({ timeout: 200_000 });
  await pass(page, 0);
  for (const key of ['ArrowLeft', 'Space']) await page.keyboard.up(key);
  expect(await score(page)).toBe(best);
  expect(await beetleIsAt(page, shells.field, 640)).toBe(false);
  await sees(page, 'New best!');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await phase(page, 'playing');
  await sees(page, `Best ${best.toLocaleString('en')}`);
  expect(await score(page)).toBe(0);
});

test('F ends a run with points and floods the field, a shot chains through it, and the end tells the same story', async () => {
  const page = await open('?play=shells&seed=1', { ...SMALL, before: installClock });
  await pass(page, 0);
  await page.keyboard.down('Space');
  await page.keyboard.press('Enter');
  while ((await score(page)) === 0) await pass(page, 500);
  await page.keyboard.up('Space');
  const earned = await score(page);
  const story = shells.best.format(earned);
  await page.keyboard.press('f');
  await sees(page, `That ends this run at ${story}, which still counts towards your best.`);
  await settled(page);
  await page.keyboard.press('f');
  await passSteps(page, 12);
  await sees(page, '5,000 shells');
  await sees(page, 'One shot lights it all');
  expect([(await stats(page)).bodies, await score(page)]).toEqual([5001, 0]);
  await page.keyboard.press('Space');
  while ((await score(page)) <= 1_000_000) await pass(page, 300);
  await sees(page, '×9,999');
  await snap(page, 'shells-chain');
  while (!(await page.getByText('Burnt out').count())) await pass(page, 500);
  await sees(page, 'F floods again, and R ends the run');
  await page.keyboard.press('r');
  await pass(page, 100);
  await sees(page, `The run before, at ${story}, still counts towards your best. This one doesn't.`);
  expect(await savedBests(page)).toEqual({ shells: earned });
});

test("a flood's buttons and keys work in a pause, and look disabled at their limits", async () => {
  const page = await open('?play=shells&seed=1', { ...SMALL, before: installClock });
  const button = (name) => page.locator('.commands').getByRole('button', { name });
  const inPause = async (act) => {
    await page.keyboard.press('p');
    await phase(page, 'paused');
    await settled(page);
    await act();
    await passSteps(page, 1);
  };
  await pass(page, 0);
  await page.keyboard.press('f');
  await passSteps(page, 1);
  await inPause(() => page.keyboard.press(']'));
  await inPause(() => button('Larger').click());
  expect(await button('Larger').isDisabled()).toBe(true);
  await inPause(() => button('Smaller').click());
  expect(await button('Larger').isDisabled()).toBe(false);
  await inPause(() => button('End').click());
  await sees(page, 'Flood over');
});

test('an upright phone gets a tall field, and plays by touch', async () => {
  const page = await open('?play=shells&seed=1', { ...DEVICES.upright, before: installClock });
  await pass(page, 0);
  await page.getByRole('button', { name: 'Play' }).tap();
  await phase(page, 'playing');
  const charge = () => page.getByRole('button', { name: 'Well' }).getAttribute('aria-description');
  expect(await charge()).toBe('50% charged');
  await page.getByRole('button', { name: 'Flood' }).tap();
  await pass(page, 100);
  expect(await charge()).toBe('Ready');
  await sees(page, 'Tap Fire');
  await sees(page, '5,000 shells');
  const { width, height } = await page.locator('.field > canvas').boundingBox();
  expect(width / height).toBeCloseTo(shells.uprightField.width / shells.uprightField.height, 1);
  await page.getByRole('button', { name: 'Well' }).tap();
  await pass(page, 100);
  await sees(page, 'Gather, then fire');
  expect(await charge()).toBe('0% charged');
  await expectOnScreen(
    page,
    '.commands > *, .shells-well, .shells-score, .shells-chain, .shells-tip, .pad button, .buttons button',
  );
  await snap(page, 'shells-upright');
  await page.getByRole('button', { name: 'End' }).tap();
  await pass(page, 100);
  await phase(page, 'ended');
});

test('two thumbs play a run on the smallest phone, and leaving after the fatal hit keeps its score', async () => {
  const inNode = await play(shells, { field: shells.uprightField });
  const page = await open('?play=shells&seed=1', { ...PHONES['320×568'], before: installClock });
  await pass(page, 0);
  await page.getByRole('button', { name: 'Play' }).tap();
  await phase(page, 'playing');
  const fingers = await useFingers(page);
  const [left, right] = [await centreOf(page, 'Move left'), await centreOf(page, 'Move right')];
  await fingers.down(0, await centreOf(page, 'Fire'));
  await fingers.down(1, left);
  inNode.input.press('fire');
  let [taken, isPlaying] = [(await stats(page)).steps, true];
  // The steering thumb never lifts. The same run in Node says what the browser's must come to.
  for (let turn = 0; !inNode.rules.idle; turn++) {
    if (turn % 2 === 0 && isPlaying) {
      const goesLeft = turn % 4 === 0;
      await fingers.move(1, goesLeft ? left : right);
      inNode.input.hold('left', goesLeft);
      inNode.input.hold('right', !goesLeft);
    }
    // A beetle that stops firing is soon hit.
    if (!IS_FULL && isPlaying && turn >= 8 && inNode.rules.points > 0) {
      isPlaying = false;
      await fingers.up(0);
      inNode.input.hold('fire', false);
    }
    await pass(page, 400);
    const before = taken;
    taken = (await stats(page)).steps;
    inNode.step(taken - before);
  }
  const { points } = inNode.rules;
  expect([points > 0, await score(page)]).toEqual([true, points]);
  await phase(page, 'playing');
  await fingers.tap(2, await centreOf(page, 'Arcade', 'link'));
  await page.locator('.card', { hasText: `Best: ${points.toLocaleString('en')}` }).waitFor();
  expect(await savedBests(page)).toEqual({ shells: points });
});
