import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMIT_MS } from '../../src/app/bench/search.ts';
import { parseResult, readSavedScene, timeScene } from '../../src/measure/index.ts';
import { matrix } from '../matrix.ts';
import {
  DEVICES,
  expectAccessible,
  expectOnScreen,
  PHONES,
  sees,
  snap,
  useArcade,
} from './arcade-helpers.ts';
import {
  asFile,
  chooseFile,
  downloadFrom,
  expectCleanExit,
  expectFingerSized,
  expectQuery,
  PATIENT,
  press,
} from './lab-helpers.ts';
import { paintOnRequest } from './painting.ts';

const open = useArcade('src/app', { paint: false });

/**
 * Gives the page a screen of `hz`, on which a frame takes a sixtieth of a second to draw `limit` bodies. The
 * frames' work is real. Only their timing is made up, so that the outcome doesn't depend on this machine.
 * With `slowStart`, frames take 100 ms until bodies first collide. With `busy`, so do all
 * that only draw. While the status matches `hold`, frames wait.
 */
function withScreen(screen, device = DEVICES.desktop) {
  const install = (given) => {
    const request =
      window.painting === false
        ? (next) => scheduler.postTask(next, { priority: 'background' })
        : window.requestAnimationFrame;
    let time = 0;
    window.fake = given;
    window.requestAnimationFrame = (callback) =>
      request(() => {
        const { hz, limit = Infinity, hold, busy } = window.fake;
        const status = document.querySelector('.status')?.textContent ?? '';
        window.fake.held = callback;
        if (hold && status.match(hold)) return;
        if (status.includes('colliding')) window.fake.slowStart = false;
        if (busy) window.fake.slowStart = status.includes('drawn');
        const count = Number(status.match(/: ([\d,]+)/)?.[1].replaceAll(',', '') ?? 0);
        time += Math.max(window.fake.slowStart && count > 0 ? 100 : 1000 / hz, (count / limit) * (1000 / 60));
        callback(time);
      });
  };
  return { ...device, wait: false, before: (page) => page.addInitScript(install, screen) };
}

async function exported(page) {
  await page.getByRole('button', { name: 'Run again' }).waitFor({ timeout: 280_000 });
  return parseResult(await downloadFrom(page, 'Export JSON'));
}

test('one click finds both limits on a 144 Hz screen despite a slow start, and charts, exports and compares them', async () => {
  const page = await open(
    '?bench=Gas&seed=5',
    withScreen({ hz: 144, limit: 500, slowStart: true }, DEVICES.upright),
  );
  await sees(page, 'Software rendering');
  await page.getByLabel('SIMD').uncheck();
  await page.getByLabel('Threads').selectOption('2');
  await expectQuery(page, { bench: 'gas', seed: '5', simd: '0', threads: '2' });
  await expectAccessible(page);
  await press(page, 'Run the benchmark');
  const result = await exported(page);
  const { valid, hardware, scenes } = result;
  expect([valid, scenes.length]).toEqual([true, 1]);
  expect(hardware).toMatchObject({ gpu: { software: true }, screen: { refreshHz: 144 } });
  expect(hardware.canvas.width).toBe(
    await page.locator('.display > canvas').evaluate((it) => it.clientWidth),
  );
  const [gas] = scenes;
  expect(gas).toMatchObject({ name: 'gas', seed: 5, simd: false });
  for (const most of [gas.mostColliding, gas.mostDrawn]) expect(Math.abs(most - 480)).toBeLessThan(40);
  for (const { work, count, judgedMs } of gas.samples.filter((each) => each.work === 'colliding'))
    expect(judgedMs <= LIMIT_MS, `${count} ${work}`).toBe(count <= gas.mostColliding);
  const [drawn, colliding] = gas.samples.filter(({ count }) => count === 16_000);
  expect([drawn.work, drawn.phaseMs.solve, colliding.work]).toEqual(['drawn', undefined, 'colliding']);
  const gaveUpThreads = (await page.locator('.report').innerText()).includes('cores are busy');
  expect(gaveUpThreads ? [1, 2] : [2]).toContain(colliding.threads);
  expect(colliding.fps).toBeCloseTo((60 * 500) / 16_000);
  expect(Math.min(colliding.contacts, colliding.phaseMs.solve)).toBeGreaterThan(0);
  expect(await page.locator('.results strong').allInnerTexts()).toEqual(
    [gas.mostColliding, gas.mostDrawn].map(String),
  );

  const chart = page.locator('.u-over').first();
  const legend = () => page.locator('.u-legend').first().innerText();
  await chart.tap({ position: { x: (await chart.boundingBox()).width - 3, y: 20 } });
  await expect.poll(legend, PATIENT).toMatch(/16,000.*533\.3 ms/s);
  await page
    .locator('.u-over')
    .last()
    .hover({ position: { x: 3, y: 20 } });
  await expect
    .poll(() => page.locator('.u-legend').last().innerText(), PATIENT)
    .toMatch(/250.*solve.*\d ms/s);

  const compare = (name, old) =>
    chooseFile(page, 'Compare with an export…', asFile(name, JSON.stringify({ ...result, scenes: [old] })));
  await compare('old.json', { ...gas, mostColliding: gas.mostColliding * 2 });
  await sees(page, '2.00× fewer');
  await compare('steps.json', { ...gas, mostColliding: undefined, mostDrawn: undefined });
  await sees(page, /^steps\.json: .*shellstorm bench --compare/);
  expect(await page.locator('.change').allInnerTexts()).toEqual([
    `was ${(gas.mostColliding * 2).toLocaleString('en')} · 2.00× fewer`,
    `was ${gas.mostDrawn} · about the same`,
  ]);
  await page.setViewportSize({ width: 320, height: 568 });
  await page.addStyleTag({ content: ':root { font-family: monospace }' });
  await expectFingerSized(page);
  await page.waitForFunction(() => document.querySelector('main').scrollWidth <= innerWidth);
  await expectAccessible(page);
  await snap(page, 'bench-upright');
});

test('the flood of 50,000 comes first, at 1280 × 720, and a cancelled run can be copied', async () => {
  const device = { ...DEVICES.upright, permissions: ['clipboard-read', 'clipboard-write'] };
  const page = await open('?bench', withScreen({ hz: 60, hold: 'piling up' }, device));
  await press(page, 'Run the benchmark');
  await sees(page, 'flood: 50,000 piling up');
  expect(await page.locator('.display > canvas').evaluate((it) => [it.width, it.height])).toEqual([
    1280, 720,
  ]);
  await press(page, 'Cancel');
  await press(page, 'Copy as Markdown');
  await sees(page, 'Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\| Shellstorm .*\| Invalid run \| The run was cancelled.*\| Renderer \| Software: /s,
  );
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await press(page, 'Copied');
  expect(await page.getByLabel('The run as Markdown').inputValue()).toMatch(/^\| Shellstorm /);
});

test.runIf(matrix(false, true))(
  'the flood of 50,000 gives its frame rate, p99 frame and GPU time',
  async () => {
    const screen = withScreen({ hz: 20 }, PHONES['320×568']);
    // Even the whole matrix doesn't paint these frames, which would take a minute.
    const before = (page) => page.addInitScript(paintOnRequest).then(() => screen.before(page));
    const page = await open('?bench=headline', { ...screen, before });
    await press(page, 'Run the benchmark');
    const { headline, scenes } = await exported(page);
    expect(scenes).toEqual([]);
    expect(headline).toMatchObject({ name: 'flood', samples: [{ count: 50_000, fps: 20, p99Ms: 50 }] });
    expect(await page.locator('.headline strong').allInnerTexts()).toEqual([
      '20.0 fps',
      '50.0 ms',
      expect.stringMatching(/^([\d.]+ ms|Unknown)$/),
    ]);
    await expectFingerSized(page);
    await expectAccessible(page);
    await snap(page, 'bench-headline');
  },
);

test('a machine that never reaches 60 fps gets a result, compared with an export chosen before', async () => {
  const page = await open('?bench=flood', withScreen({ hz: 10 }));
  const old = JSON.parse(readFileSync('tests/measure/fixtures/page-version-1.json', 'utf8'));
  const [gas] = old.scenes;
  const file = asFile('old.json', JSON.stringify({ ...old, scenes: [gas] }));
  await chooseFile(page, 'Compare with an export…', file);
  await expectQuery(page, { bench: 'gas' });
  await press(page, 'Run the benchmark');
  expect(await exported(page)).toMatchObject({ valid: true, scenes: [{ mostColliding: 0, mostDrawn: 0 }] });
  expect(await page.locator('.results strong').allInnerTexts()).toEqual(['None', 'None']);
  for (const text of ['gave only 10 frames a second', `was ${gas.mostColliding}`, 'another set-up'])
    await sees(page, text);
});

test('a saved sandbox is timed over the same steps as by the command, and compared, and a bad file is refused', async () => {
  const bytes = readFileSync('tests/scenes/fixtures/version-1.shellstorm');
  const saved = readSavedScene(bytes);
  const scene = await saved.create({ threads: 1 });
  const stepped = timeScene(scene, { steps: 200, warmUpSteps: 0 });
  scene.dispose();

  const page = await open('?bench&seed=5', withScreen({ hz: 50 }, PHONES['320×568']));
  const choose = (name, contents) => chooseFile(page, 'Time a saved sandbox…', asFile(name, contents));
  await choose('mill.shellstorm', bytes);
  await page.getByLabel(saved.name).waitFor();
  await choose('cut.shellstorm', bytes.subarray(0, 3000));
  await sees(page, 'cut.shellstorm: The sandbox file is damaged');
  await choose('new.shellstorm', Buffer.from(bytes).fill(9, 4, 5));
  await sees(page, /^new\.shellstorm: .*Update Shellstorm/);
  await press(page, 'Run the benchmark');
  const result = await exported(page);
  const { count, contacts, awake } = stepped;
  expect(result).toMatchObject({
    valid: true,
    scenes: [{ name: saved.name, saved: true, samples: [{ count, contacts, awake, timed: 200, fps: 50 }] }],
  });
  await sees(page, 'it takes no seed');
  expect(await page.locator('.results:visible').count()).toBe(1);
  expect(await page.locator('.results strong').allInnerTexts()).toEqual([
    expect.stringMatching(/^[\d.]+ ms$/),
    '50.0 fps',
  ]);

  const [timed] = result.scenes;
  const compare = (old) =>
    chooseFile(
      page,
      'Compare with an export…',
      asFile('old.json', JSON.stringify({ ...result, scenes: [old] })),
    );
  const changes = () => expect.poll(() => page.locator('.change').allInnerTexts(), PATIENT);
  await compare({ ...timed, name: 'empty (saved 00000000)' });
  await changes().toEqual(['not in the earlier run']);
  await compare({ ...timed, simd: false, samples: [{ ...stepped, phaseMs: { solve: 9000 } }] });
  await changes().toEqual([
    expect.stringMatching(/^was 9000.00 ms · [\d.]+× faster · that had SIMD off, 1 thread$/),
  ]);
  await compare({ ...timed, samples: [{ ...timed.samples[0], fps: 100 }] });
  await changes().toEqual([expect.stringMatching(/about the same$/), 'was 100.0 fps · 2.00× slower']);
  await expectFingerSized(page);
  await page.waitForFunction(() => document.querySelector('main').scrollWidth <= innerWidth);
  await expectAccessible(page);
  await snap(page, 'bench-saved');
});

const hide = (page) =>
  page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });

async function resizeAndBack(page) {
  const { width, height } = page.viewportSize();
  await page.setViewportSize({ width: width + 50, height });
  await page.evaluate(() => new Promise((done) => new ResizeObserver(done).observe(document.body)));
  await page.setViewportSize({ width, height });
}

const loseContext = (page) =>
  page.evaluate(() =>
    document
      .querySelector('.display > canvas')
      .getContext('webgl2')
      .getExtension('WEBGL_lose_context')
      .loseContext(),
  );

test.each([
  ['The tab was hidden during the run.', hide],
  ['The window was resized during the run.', resizeAndBack],
  ['The WebGL context was lost.', loseContext],
])('a run stops without another frame, and says "%s"', async (invalidReason, disturb) => {
  const page = await open('?bench=gas', withScreen({ hz: 10, hold: '^gas' }));
  await press(page, 'Run the benchmark');
  await sees(page, /^gas: /);
  await disturb(page);
  expect(await exported(page)).toMatchObject({ valid: false, invalidReason });
  await sees(page, `Invalid run. ${invalidReason}`);
});

test('a run that draws fewer bodies than it collides says that the machine was busy', async () => {
  const page = await open('?bench=gas', withScreen({ hz: 60, limit: 200, busy: true }));
  await press(page, 'Run the benchmark');
  const invalidReason = expect.stringMatching(/^The machine was busy: .* in gas\./);
  expect(await exported(page)).toMatchObject({ valid: false, invalidReason, scenes: [{ mostDrawn: 0 }] });
  await sees(page, 'Invalid run. The machine was busy');
  await expectAccessible(page);
  await snap(page, 'bench-invalid');
});

test('Run is in view in a low window, and a change of height alone lets the run go on', async () => {
  const page = await open('?bench=gas', withScreen({ hz: 10, hold: '^gas' }));
  for (const [width, height] of [
    [1366, 650],
    [720, 510],
    [390, 664],
    [2560, 1300],
  ]) {
    await page.setViewportSize({ width, height });
    await expectOnScreen(page, '.run');
  }
  await press(page, 'Run the benchmark');
  await sees(page, /^gas: /);
  // At this size the page's own unit follows the height.
  await page.setViewportSize({ width: 2560, height: 1400 });
  await page.evaluate(async () => {
    await new Promise((done) => new ResizeObserver(done).observe(document.body));
    window.fake.hold = undefined;
    requestAnimationFrame(window.fake.held);
  });
  expect(await exported(page)).toMatchObject({ valid: true });
});

test('Cancel keeps what was measured, and leaving in a run ends its workers', async () => {
  const page = await open('?bench=flood,pile&threads=2', withScreen({ hz: 10, hold: 'colliding' }));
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
  await page.evaluate(() => (window.fake.hold = undefined));
  await Promise.all([page.waitForEvent('worker'), press(page, 'Run again')]);
  await expectCleanExit(page);
});

test('an unknown scene is refused by name', async () => {
  const page = await open('?bench=gas,fog', { wait: false });
  expect(await page.getByRole('alert').innerText()).toMatch(/^bench must be one of flood, .*got "fog"/);
});
