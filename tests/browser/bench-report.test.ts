/** The benchmark page's report, with figures that the machines which run these tests never reach: a million bodies, 144 Hz, 16 threads and a GPU timer. */
import { expect, test } from 'vitest';
import { FRAME_MS, holds60, judgeFrames, mostHeld, nextCount } from '../../src/app/bench/search.ts';
import { createResult } from '../../src/measure/index.ts';
import { DEVICES, expectOnScreen, PHONES, snap, useArcade } from './arcade-helpers.ts';

const open = useArcade('tests/browser/report-page', { paint: false });

/** The real search, on a machine whose frames fill 1/60 s at `limit` bodies. One frame of each trial is held up. */
function ramp(work, limit, hz) {
  const [trials, samples] = [[], []];
  for (let count = nextCount(trials); count !== undefined; count = nextCount(trials)) {
    const busyMs = (FRAME_MS * count) / limit;
    const medianMs = Math.max(busyMs, 1000 / hz);
    const intervals = [...Array(41).fill(medianMs), medianMs + 60];
    const shares = {
      draw: 0.1,
      gpu: 0.2,
      ...(work === 'colliding' && { sort: 0.2, contacts: 0.25, projectiles: 0, solve: 0.35, finish: 0.1 }),
    };
    trials.push({ count, holds: holds60(intervals), busyMs });
    samples.push({
      ...{
        count,
        work,
        timed: 42,
        medianMs,
        p99Ms: medianMs + 60,
        ...(work === 'colliding' && { threads: 16 }),
      },
      phaseMs: Object.fromEntries(Object.entries(shares).map(([phase, share]) => [phase, share * busyMs])),
      fps: 1000 / (medianMs + 60 / 42),
      judgedMs: judgeFrames(intervals),
    });
  }
  return { most: mostHeld(trials), samples };
}

function resultOf(limit, hz) {
  const [drawn, colliding] = [ramp('drawn', 3 * limit, hz), ramp('colliding', limit, hz)];
  const gpu = {
    name: 'ANGLE (Example, Example Graphics 9000 Direct3D11 vs_5_0 ps_5_0, D3D11)',
    software: false,
    feed: 'attributes',
  };
  const hardware = {
    cores: 16,
    platform: 'Win32',
    runtime: 'Chrome',
    gpu,
    screen: { width: 3840, height: 2160, refreshHz: hz },
  };
  const samples = [...drawn.samples, ...colliding.samples];
  return createResult(hardware, [
    { name: 'gas', seed: 1, simd: true, samples, mostDrawn: drawn.most, mostColliding: colliding.most },
  ]);
}

test.each([
  ['desktop', DEVICES.desktop],
  ['phone', PHONES['320×568']],
])('the charts can be read on a %s, whatever it holds', async (name, device) => {
  const page = await open('', { ...device, wait: false });
  for (const [limit, hz] of [
    [300, 60],
    [4500, 60],
    [17_000, 120],
    [90_000, 60],
    [1_000_000, 144],
  ]) {
    const result = resultOf(limit, hz);
    const [frames, phases] = await page.evaluate((given) => window.show(given), result);
    for (const { labels } of [frames, phases]) {
      const counts = labels.filter(({ text }) => /^[\d.]+[KM]?$/.test(text));
      const gaps = counts.slice(1).map(({ x, width }, i) => x - counts[i].x - (width + counts[i].width) / 2);
      expect(counts.length, `counts at ${limit}`).toBeGreaterThan(1);
      expect(Math.min(...gaps), `gaps at ${limit}`).toBeGreaterThan(2);
      expect(labels.filter(({ text }) => text.endsWith(' ms')).length, `times at ${limit}`).toBeGreaterThan(
        1,
      );
    }
    const underLine = frames.points.filter(({ y }) => y >= frames.lineY);
    expect(underLine).toEqual(frames.points.filter(({ count }) => count <= result.scenes[0].mostColliding));
    expect(underLine.length).toBeGreaterThan(0);
    expect(phases.filled).toBeCloseTo(0.8);
    await snap(page, `report-${name}-${limit}`);
  }
  expect(await page.locator('.results').first().innerText()).toMatch(
    /1,0\d0,000\s+SIMD on, 16 threads\s+2,000,000/,
  );
  expect(await page.evaluate(() => document.querySelector('main').scrollWidth <= innerWidth)).toBe(true);
  await expectOnScreen(page, '.results strong');
});

test('the flood alone is three figures, with no chart, and says that there is no GPU timer', async () => {
  const { scenes, ...run } = resultOf(60_000, 60);
  const sample = {
    ...scenes[0].samples[0],
    count: 50_000,
    fps: 143.6,
    p99Ms: 8.3,
    threads: 15,
    phaseMs: { solve: 2 },
  };
  const headline = { ...scenes[0], name: 'flood', samples: [sample], canvas: { width: 1280, height: 720 } };
  const page = await open('', { ...PHONES['320×568'], wait: false });
  await page.evaluate((result) => window.show(result), { ...run, headline, scenes: [] });
  expect(await page.locator('.headline').innerText()).toMatch(
    /50,000.*143\.6 fps.*8\.3 ms.*Unknown.*no GPU timer/s,
  );
  expect(await page.locator('.uplot').count()).toBe(0);
  await expectOnScreen(page, '.headline');
  await snap(page, 'bench-flood');
});
