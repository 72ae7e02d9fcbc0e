import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { drawChart } from '../../bench/chart.ts';
import { formatTargets, replaceResults } from '../../bench/report.ts';
import { joinRuns } from '../../bench/runs.ts';
import { findMostBodies } from '../../bench/search.ts';
import { atLeast, atMost, percent } from '../../bench/suite.ts';
import { alternate } from '../../bench/timing.ts';

test('rivals take turns, and the first call of a turn is not timed', () => {
  let now = 0;
  let order = '';
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const rival = (name, ms) => () => {
    now += order.endsWith(name) ? ms : 1000;
    order += name;
  };
  const timings = alternate([rival('a', 2), rival('b', 7)], { rounds: 2, calls: 2 });
  clock.mockRestore();
  expect(order).toBe('aaabbbaaabbb');
  expect(timings).toEqual([
    { medianMs: 2, p99Ms: 2 },
    { medianMs: 7, p99Ms: 7 },
  ]);
});

test.each([1000, 500_000])(
  'the search for the most bodies, from %i, ends just under the limit',
  async (first) => {
    const { count } = await findMostBodies(async (n) => 1 + n / 4000, 16, first, 6);
    expect(count).toBeLessThanOrEqual(60_000);
    expect(count).toBeGreaterThan(56_000);
  },
);

test('the search claims no count when none fits', async () => {
  expect(await findMostBodies(async () => 50, 16, 1000, 6)).toBeUndefined();
});

test('a missed target is shown as missed', () => {
  const targets = [atLeast('Speed', 7.5, 8), atMost('Share', 0.05, 0.1, percent), atLeast('Gain', 1.5, 1.5)];
  const rows = formatTargets([{ targets, tables: [] }]).replace(/ +/g, ' ');
  expect(rows).toContain('| Speed | at least 8× | 7.50× | NO |');
  expect(rows).toContain('| Share | at most 10% | 5.0% | yes |');
  expect(rows).toContain('| Gain | at least 1.5× | 1.50× | yes |');
});

test('several runs give each figure as a median and a range, and the median decides a target', () => {
  const runs = [9, 7.5, 7].map((gain, k) => ({
    targets: [atLeast('Speed', gain, 8)],
    tables: [
      {
        title: 'Times',
        columns: [],
        rows: [['Box2D', '20,000', ['1,200', '980', '1,050'][k], ['', '4%', ''][k]]],
      },
    ],
  }));
  const { targets, tables } = joinRuns(runs);
  expect(targets).toMatchObject([{ measured: '7.50× (7.00–9.00)', met: false }]);
  expect(tables[0].rows).toEqual([['Box2D', '20,000', '1,050 (980–1,200)', '4%']]);
});

test('saving replaces the results in the manual, and nothing else', () => {
  const page = readFileSync(new URL('../../docs/benchmarks.md', import.meta.url), 'utf8');
  const saved = replaceResults(replaceResults(page, 'first figures'), 'second figures');
  expect(saved).toBe(replaceResults(page, 'second figures'));
  expect(saved).toMatch(/second figures.*## Method/s);
});

test('the chart puts each tenfold step the same distance on', () => {
  const svg = drawChart([
    { title: 'gas', counts: [100, 1000, 10_000], lines: [{ name: 'A', ms: [1, 10, 100] }] },
  ]);
  const [a, b, c] = [...svg.matchAll(/cx="(\d+)" cy="(\d+)"/g)].map(([, x, y]) => [Number(x), Number(y)]);
  expect([c[0] - b[0], c[1] - b[1]]).toEqual([b[0] - a[0], b[1] - a[1]]);
  expect(b[0] > a[0] && b[1] < a[1]).toBe(true);
});
