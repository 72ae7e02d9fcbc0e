import { expect, test } from 'vitest';
import { parseResult } from '../../src/measure/index.ts';
import { DEVICES, expectAccessible, sees, snap, useArcade } from './arcade-helpers.ts';
import { downloadFrom, expectCleanExit, PATIENT, press, queryOf } from './lab-helpers.ts';

const open = useArcade();

/**
 * Gives the page a screen of `hz`, on which a frame takes a sixtieth of a second to draw `limit` bodies. The
 * frames are real. Only their timestamps are made up, so that the outcome doesn't depend on this machine.
 */
function withScreen(hz, limit, device = DEVICES.desktop) {
  const install = (screen) => {
    const request = window.requestAnimationFrame;
    let time = 0;
    window.requestAnimationFrame = (callback) =>
      request(() => {
        const count = document.querySelector('.status')?.textContent.match(/: ([\d,]+)/)?.[1] ?? '0';
        time += Math.max(1000 / screen.hz, (Number(count.replaceAll(',', '')) / screen.limit) * (1000 / 60));
        callback(time);
      });
  };
  return { ...device, wait: false, before: (page) => page.addInitScript(install, { hz, limit }) };
}

async function exported(page) {
  await page.getByRole('button', { name: 'Run again' }).waitFor({ timeout: 280_000 });
  return parseResult(await downloadFrom(page, 'Export JSON'));
}

test('one click finds both limits on a 144 Hz screen, charts them and exports them', async () => {
  const page = await open('?bench=Gas&seed=5', withScreen(144, 500, DEVICES.upright));
  await sees(page, 'Software rendering');
  await page.getByLabel('SIMD').uncheck();
  await page.getByLabel('Threads').selectOption('2');
  expect(queryOf(page)).toEqual({ bench: 'gas', seed: '5', simd: '0', threads: '2' });
  await expectAccessible(page);
  await press(page, 'Run the benchmark');
  const { valid, hardware, scenes } = await exported(page);
  expect([valid, scenes.length]).toEqual([true, 1]);
  expect(hardware).toMatchObject({ gpu: { software: true }, screen: { refreshHz: 144 } });
  expect(hardware.canvas.width).toBe(
    await page.locator('.display > canvas').evaluate((it) => it.clientWidth),
  );
  const [gas] = scenes;
  expect(gas).toMatchObject({ name: 'gas', seed: 5, simd: false });
  for (const most of [gas.mostColliding, gas.mostDrawn]) expect(Math.abs(most - 480)).toBeLessThan(40);
  const [drawn, colliding] = gas.samples.filter(({ count }) => count === 16_000);
  expect([drawn.work, drawn.phaseMs.solve, colliding.work, colliding.threads]).toEqual([
    'drawn',
    undefined,
    'colliding',
    2,
  ]);
  expect(colliding.fps).toBeCloseTo((60 * 500) / 16_000);
  expect(Math.min(colliding.contacts, colliding.phaseMs.solve)).toBeGreaterThan(0);
  expect(await page.locator('.results strong').allInnerTexts()).toEqual(
    [gas.mostColliding, gas.mostDrawn].map(String),
  );

  await page
    .locator('.u-over')
    .first()
    .hover({ position: { x: 3, y: 20 } });
  await expect.poll(() => page.locator('.u-legend').first().innerText(), PATIENT).toMatch(/250.*8\.3 ms/s);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth <= main.clientWidth)).toBe(true);
  await expectAccessible(page);
  await snap(page, 'bench-upright');
});

test('a machine that never reaches 60 fps gets a result, and a hidden tab makes it invalid', async () => {
  const page = await open('?bench=gas', withScreen(10, 1e9));
  await press(page, 'Run the benchmark');
  await sees(page, /^gas: /);
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  expect(await exported(page)).toMatchObject({
    valid: false,
    invalidReason: 'The tab was hidden during the run.',
    scenes: [{ mostColliding: 0, mostDrawn: 0 }],
  });
  expect(await page.locator('.results strong').allInnerTexts()).toEqual(['None', 'None']);
  for (const text of ['Invalid run', 'gave only 10 frames a second']) await sees(page, text);
  await expectAccessible(page);
  await snap(page, 'bench-invalid');
});

test('Cancel keeps what was measured, and leaving in a run ends its workers', async () => {
  const page = await open('?bench=flood,pile&threads=2', withScreen(10, 1e9));
  await press(page, 'Run the benchmark');
  await sees(page, /^flood: .* colliding/);
  expect(await page.getByRole('progressbar').evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await press(page, 'Cancel');
  const { invalidReason, scenes } = await exported(page);
  expect([invalidReason, scenes.length, scenes[0].mostDrawn, scenes[0].mostColliding]).toEqual([
    'The run was cancelled.',
    1,
    0,
    undefined,
  ]);
  await Promise.all([page.waitForEvent('worker'), press(page, 'Run again')]);
  await expectCleanExit(page);
});

test('an unknown scene is refused by name', async () => {
  const page = await open('?bench=gas,fog', { wait: false });
  expect(await page.getByRole('alert').innerText()).toMatch(/^bench must be one of flood, .*got "fog"/);
});
