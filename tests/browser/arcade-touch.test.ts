import { expect, test } from 'vitest';
import { matrix } from '../matrix.ts';
import { DEVICES, latestRun, phase, savedBests, settled, steps, useArcade } from './arcade-helpers.ts';
import { centreOf, useFingers } from './fingers.ts';
import { passGuardClock, stopGuardClock } from './game-clock.ts';

const open = useArcade('tests/browser/arcade-page', { paint: false });
const phaseOf = (page) => page.locator('main').getAttribute('data-phase');

async function playing(query = '', device = 'upright') {
  const page = await open(query, DEVICES[device]);
  await page.getByRole('button', { name: 'Play' }).tap();
  await phase(page, 'playing');
  const held = async () => {
    await steps(page, 2);
    return (await latestRun(page)).held;
  };
  return { page, held, fingers: await useFingers(page), at: (name, role) => centreOf(page, name, role) };
}

test.each(matrix(['sideways'], ['upright', 'sideways']))(
  'held %s, a thumb slides off an arrow and turns, while another fires',
  async (device) => {
    const { fingers, held, at } = await playing('', device);
    await fingers.down(0, await at('Move left'));
    await fingers.down(1, await at('Fire'));
    expect(await held()).toEqual(['left', 'fire']);
    await fingers.move(0, await at('Move right'));
    expect(await held()).toEqual(['right', 'fire']);
    await fingers.move(0, { ...(await at('Move up')), y: 60 });
    await fingers.up(1);
    expect(await held()).toEqual(['up']);
    await fingers.up(0);
    expect(await held()).toEqual([]);
  },
);

test('a round pad has diagonals and a still middle, and its latest finger steers', async () => {
  const { fingers, held, at } = await playing('?diagonals');
  const [left, up] = [await at('Move left'), await at('Move up')];
  await fingers.down(0, { x: left.x + 12, y: up.y + 12 });
  expect(await held()).toEqual(['left', 'up']);
  await fingers.down(1, await at('Move down'));
  expect(await held()).toEqual(['down']);
  await fingers.up(1);
  expect(await held()).toEqual(['left', 'up']);
  await fingers.move(0, { x: up.x, y: left.y });
  expect(await held()).toEqual([]);
});

test('with a thumb on the pad, another pauses and resumes, and the direction counts', async () => {
  const { page, fingers, held, at } = await playing();
  await fingers.down(0, await at('Move left'));
  await fingers.tap(1, await at('Pause'));
  await phase(page, 'paused');
  await fingers.move(0, await at('Move right'));
  await settled(page);
  await fingers.tap(1, await at('Resume'));
  expect(await held()).toEqual(['right']);
});

test('taps that go on as a run ends answer nothing, until they have stopped for a moment', async () => {
  const { page, fingers, at } = await playing();
  await stopGuardClock(page);
  await page.keyboard.press('q');
  await phase(page, 'ended');
  const places = [
    await at('Fire'),
    await at('Move up'),
    await at('Menu', 'link'),
    await at('Play again'),
    { x: 20, y: 80 },
  ];
  for (const place of places) {
    await passGuardClock(page, 300);
    await fingers.tap(0, place);
  }
  expect([await phaseOf(page), await page.evaluate(() => window.runs.length)]).toEqual(['ended', 1]);
  await passGuardClock(page, 600);
  await fingers.tap(0, places[3]);
  await phase(page, 'playing');
});

test('a slip onto Flood or the way back only pauses, and Flood can then be confirmed', async () => {
  const { page } = await playing();
  const tap = (scope, name) => page.locator(scope).getByRole('button', { name }).tap();
  await tap('.buttons', 'Fire');
  await steps(page);
  await page.getByRole('link', { name: 'Arcade' }).tap();
  await phase(page, 'paused');
  await tap('.screen', 'Resume');
  await tap('.commands', 'Flood');
  await phase(page, 'paused');
  expect([await latestRun(page), await savedBests(page)]).toMatchObject([
    { score: 1, ranked: true },
    { dot: 1 },
  ]);
  await tap('.screen', 'Flood');
  await steps(page);
  expect((await latestRun(page)).ranked).toBe(false);
});

test('turning the phone pauses', async () => {
  const { page } = await playing();
  await page.setViewportSize(DEVICES.sideways.viewport);
  await page.locator('main:not([data-phase=playing])').waitFor();
  expect(await phaseOf(page)).toBe('paused');
});

test('a drag goes on over any element that is given to listenToPointer', async () => {
  const page = await open('', DEVICES.upright);
  await page.evaluate(() => {
    document.body.innerHTML = '<div style="height: 3000px"></div>';
    window.dragged = new window.library.Input({});
    window.library.listenToPointer(
      window.dragged,
      new AbortController().signal,
      document.body.firstChild,
      (x, y) => ({ x, y }),
    );
  });
  const fingers = await useFingers(page);
  await fingers.down(0, { x: 100, y: 500 });
  for (const y of [450, 400, 300, 200]) await fingers.move(0, { x: 100, y });
  expect(await page.evaluate(() => window.dragged.snapshot().pointer)).toMatchObject({ y: 200, down: true });
});
