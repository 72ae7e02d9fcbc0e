import { expect, test } from 'vitest';
import {
  DEVICES,
  expectAccessible,
  expectOnScreen,
  PHONES,
  phase,
  savedBests,
  sees,
  settled,
  snap,
  useArcade,
} from './arcade-helpers.ts';
import { hurry, installClock, pass, passSteps } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });
const SLOWLY = { timeout: 200_000 };

/** Opens a page that has these bests saved, at version 1. */
const withBests = (bests) => async (page) => {
  await installClock(page);
  const save = JSON.stringify({ version: 1, bests, settings: {} });
  await page.addInitScript(
    (text) => localStorage.getItem('shellstorm') ?? localStorage.setItem('shellstorm', text),
    save,
  );
};

test("keys play today's storm through an upgrade to its line to share, and the old best stays on screen", async () => {
  const page = await open('?play=shells', {
    viewport: { width: 720, height: 460 },
    permissions: ['clipboard-read', 'clipboard-write'],
    async before(opened) {
      await withBests({ shells: 1234, 'shells-storm': 5 })(opened);
      await opened.addInitScript(() => (Date.prototype.toISOString = () => '2027-03-04T12:00:00.000Z'));
    },
  });
  await sees(page, 'Storm best: 5 points');
  await page.keyboard.down('Space');
  await page.keyboard.press('t');
  await sees(page, 'Storm of 2027-03-04, stage 1');
  await sees(page, 'Dig out 7 pearls');
  expect(await page.getByRole('button', { name: 'Flood' }).count()).toBe(0);
  // Sweeping to and fro gets it through the first stage.
  await pass(page, 0);
  for (let turn = 0; !(await page.locator('.storm-card').count()); turn++) {
    const key = turn % 2 ? 'ArrowLeft' : 'ArrowRight';
    await page.keyboard.down(key);
    await passSteps(page, 90);
    await page.keyboard.up(key);
    expect(turn).toBeLessThan(32);
  }
  await sees(page, 'Best 5 beaten');
  await passSteps(page, 48);
  await expectAccessible(page);
  await snap(page, 'storm-choice');
  await settled(page);
  await page.locator('.storm-card').first().click();
  await passSteps(page, 3);
  await sees(page, 'stage 2');
  await page.keyboard.up('Space');
  await hurry(page);
  while (!(await page.getByText('Storm over').count())) {
    await page.locator('.storm-card, .share').first().waitFor(SLOWLY);
    await page.keyboard.press('1');
  }
  await pass(page, 0);
  await sees(page, 'New best!');
  await expectAccessible(page);
  await settled(page);
  await page.getByRole('button', { name: 'Copy' }).click();
  await sees(page, 'Copied');
  const bests = await savedBests(page);
  const points = bests['shells-storm'].toLocaleString('en');
  expect(bests.shells).toBe(1234);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    new RegExp(
      `^Shellstorm, the storm of 2027-03-04: ${points} points, stage \\d \\S+ http.*\\?play=shells&mode=today$`,
    ),
  );
  await page.keyboard.press('c');
  await passSteps(page, 1);
  await sees(page, 'Best 1,234');
});

test('a shared address opens Storm on the smallest phone, the menu shows its best, and a wrong mode is named', async () => {
  const before = withBests({ 'shells-storm': 4321 });
  const page = await open('?play=shells&mode=storm', { ...PHONES['320×568'], before });
  await page.getByRole('heading', { name: 'Storm' }).waitFor();
  await expectOnScreen(page, '.choices .button');
  await settled(page);
  await page.getByRole('button', { name: 'Play' }).tap();
  await phase(page, 'playing');
  await sees(page, 'The Dune');
  await expectOnScreen(page, '.storm-hud > *');

  await sees(await open('', { ...DEVICES.desktop, before, wait: false }), 'Storm: 4,321');
  await sees(
    await open('?play=shells&mode=calm', { wait: false, throws: true }),
    /mode .*classic, storm, today/,
  );
});
