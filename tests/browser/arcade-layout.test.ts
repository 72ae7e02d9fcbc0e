import { expect, test } from 'vitest';
import { winningKeys } from '../games/tag/bot.ts';
import { matrix } from '../matrix.ts';
import {
  expectAccessible,
  frames,
  PHONE_SIZES,
  PHONES,
  phase,
  sees,
  settled,
  snap,
  useArcade,
} from './arcade-helpers.ts';
import { hurry, installClock, pass } from './game-clock.ts';

const open = useArcade('src/app', { paint: false });

/** Runs in the page. Whatever fonts the machine has, text becomes wider than in any common one. */
function widenTextAndOpenOverlay() {
  localStorage.setItem('shellstorm', '{"version":1,"bests":{"shells":1234567},"settings":{"overlay":true}}');
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    'main { font-family: "DejaVu Sans", Verdana, sans-serif } main * { letter-spacing: 0.04em }',
  );
  document.adoptedStyleSheets = [sheet];
}

/** Runs in the page, and lists what is small, cut off, spilling out of its box, or covered. */
function findFaults() {
  const faults = [];
  const overlay = document.querySelector('.gauges section').getBoundingClientRect();
  for (const element of document.querySelectorAll('button, a, .panel, .field')) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
    const isButton = element.matches('button, a');
    const checks = {
      small: Math.min(width, height) < 43.9,
      'cut off': left < 0 || top < 0 || right > innerWidth || bottom > innerHeight,
      spills:
        element.matches('button, .panel') &&
        (element.scrollWidth > element.offsetWidth + 1 || element.scrollHeight > element.offsetHeight + 1),
      covered: isButton && !element.contains(document.elementFromPoint(left + width / 2, top + height / 2)),
      'under the overlay':
        left < overlay.right && right > overlay.left && top < overlay.bottom && bottom > overlay.top,
    };
    const name = element.ariaLabel ?? (isButton ? element.textContent : element.className);
    for (const fault in checks) if (checks[fault]) faults.push(`${name}: ${fault}`);
  }
  return faults;
}

async function visit(phone, game) {
  const before = (page) => Promise.all([installClock(page), page.addInitScript(widenTextAndOpenOverlay)]);
  const page = await open(`?play=${game}&seed=1&threads=1`, { ...PHONES[phone], before });
  const check = async (name) => {
    await pass(page, 0);
    await frames(page, 2);
    await snap(page, `layout-${phone}-${game}-${name}`);
    expect(await page.evaluate(findFaults), `${game}: ${name}`).toEqual([]);
  };
  await settled(page);
  await check('start');
  return { page, check, tap: (name) => page.getByRole('button', { name, exact: true }).tap() };
}

test.each(PHONE_SIZES)(
  'at %s, in a wide font and with the overlay open, Shells fits, and says so when the phone is turned from its field',
  async (phone) => {
    const { page, check, tap } = await visit(phone, 'shells');
    await sees(page, 'Hold to keep firing');
    await expectAccessible(page);
    await tap('Flood');
    await pass(page, 100);
    await sees(page, 'Smaller');
    await check('flood');
    await tap('Pause');
    await check('paused');
    const { width, height } = PHONES[phone].viewport;
    const hint = () => page.locator('.turn:visible').allInnerTexts();
    expect(await hint()).toEqual([]);
    await page.setViewportSize({ width: height, height: width });
    await check('turned');
    expect(await hint()).toEqual([
      `Turn your phone ${width < height ? 'upright' : 'sideways'} for a larger field.`,
    ]);
    await page.setViewportSize({ width, height });
    await settled(page);
    await tap('End');
    await hurry(page);
    await phase(page, 'ended');
    await check('ended');
  },
);

test.each(PHONE_SIZES)('at %s the other games fit too, and give touch instructions', async (phone) => {
  const firstText = async (game) => {
    const { page } = await visit(phone, game);
    const text = await page.locator('main').innerText();
    expect(text).not.toMatch(/Enter|Space|any key|Click/);
    await page.close();
    return text;
  };
  const { width, height } = PHONES[phone].viewport;
  expect(await firstText('centipede')).toMatch(/Slide your thumb/);
  expect(await firstText('tag')).toMatch(/Tap to continue[\s\S]*Tap the arrows/);
  expect((await firstText('viewfinder')).includes('Turn your phone')).toBe(width < height);
});

test.each(matrix(['568×320'], ['320×568', '568×320']))(
  "at %s Tag's pad and its Yes and No fit",
  async (phone) => {
    const [keys] = await winningKeys();
    const { page, check } = await visit(phone, 'tag');
    for (const [name, presses] of Object.entries({ game: ['Enter'], again: [...keys, 'Enter'] })) {
      for (const key of presses) {
        await page.keyboard.press(key);
        await pass(page, 50);
      }
      await check(name);
    }
    await sees(page, 'Do you want to play again?');
  },
);
