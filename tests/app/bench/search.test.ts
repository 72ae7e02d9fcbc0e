import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FRAME_MS, holds60, MIN_COUNT, mostHeld, nextCount } from '../../../src/app/bench/search.ts';
import { MAX_BODIES } from '../../../src/index.ts';

/**
 * Runs the search on a machine whose frames cost `cpu(count)` and `gpu(count)` ms, side by side. A frame is
 * shown at the first refresh after it is ready. Only a `strict` screen also makes the next one wait for that.
 */
function ramp({ hz, cpu, gpu = () => 0, strict = false, isSlow = () => false }) {
  const refresh = 1000 / hz;
  const trials = [];
  for (let count = nextCount(trials); count !== undefined; count = nextCount(trials)) {
    const work = Math.max(cpu(count), gpu(count), isSlow(trials.length) ? 40 : refresh);
    const pace = strict ? Math.ceil(work / refresh) * refresh : work;
    const shownAt = (frame) => Math.ceil((frame * pace) / refresh - 1e-9) * refresh;
    const intervals = Array.from({ length: 42 }, (_, frame) => shownAt(frame + 1) - shownAt(frame));
    trials.push({ count, holds: holds60(intervals), busyMs: cpu(count) });
  }
  return { most: mostHeld(trials), counts: trials.map(({ count }) => count) };
}

/** A cost that reaches one 60 Hz frame at `limit` bodies. */
const reaching =
  (limit, fixed = 0.5, power = 1) =>
  (count) =>
    fixed + (FRAME_MS - fixed) * (count / limit) ** power;

describe('the search', () => {
  test.each([59.94, 60, 75, 120, 144, 240])('finds the limit of any machine with a %s Hz screen', (hz) => {
    const machines = fc.record({
      limit: fc.integer({ min: 200, max: 1_800_000 }),
      fixed: fc.integer({ min: 0, max: 6 }),
      power: fc.constantFrom(1, 1.1, 1.3),
      bound: fc.constantFrom('cpu', 'gpu'),
    });
    const finds = ({ limit, fixed, power, bound }) => {
      const { most, counts } = ramp({ hz, cpu: () => 0.2, [bound]: reaching(limit, fixed, power) });
      expect(most / limit).toBeGreaterThan(0.88);
      expect(most / limit).toBeLessThan(1.11);
      // Only the count that ends the search is tried twice.
      const once = [...new Set(counts)];
      expect(counts.slice(0, once.length)).toEqual(once);
      expect(counts.length - once.length).toBeLessThanOrEqual(1);
      // Trials near the limit are the slow ones.
      expect(once.filter((count) => count > limit / 2 && count < limit * 2).length).toBeLessThanOrEqual(6);
    };
    fc.assert(fc.property(machines, finds), { seed: 1, numRuns: 300 });
  });

  test.each([
    [1, [0, 1, 2, 3, 4, 5, 6, 7]],
    [4, [0, 1]],
  ])('a slow spell of %i trials, starting at any of %j, changes nothing', (length, starts) => {
    for (const limit of [4000, 50_000]) {
      for (const first of starts) {
        const isSlow = (trial) => trial >= first && trial < first + length;
        const { most } = ramp({ hz: 60, cpu: () => 0.2, gpu: reaching(limit), isSlow });
        expect(most / limit).toBeGreaterThan(0.88);
      }
    }
  });

  test('counts only what a 144 Hz screen really shows, when a late frame waits for the next refresh', () => {
    // Three refreshes are 48 fps, so the work must fit two.
    const limit = (100_000 * (2000 / 144)) / FRAME_MS;
    const { most } = ramp({ hz: 144, cpu: reaching(100_000, 0), strict: true });
    expect(most).toBeLessThanOrEqual(limit);
    expect(most).toBeGreaterThan(limit * 0.88);
  });

  test.each([
    ['slow drawing', { hz: 60, cpu: () => 1, gpu: () => 40 }],
    ['a slow processor', { hz: 144, cpu: (count) => 20 + count }],
    ['a 50 Hz screen', { hz: 50, cpu: () => 1 }],
  ])('soon reports 0 for a machine with %s', (_, machine) => {
    expect(ramp(machine)).toEqual({ most: 0, counts: [16_000, 4000, 1000, 250, MIN_COUNT, MIN_COUNT] });
  });

  test("stops at the engine's limit", () => {
    const { most, counts } = ramp({ hz: 60, cpu: () => 0 });
    expect([most, Math.max(...counts)]).toEqual([MAX_BODIES, MAX_BODIES]);
  });

  test('ends, on a count that held, however the timings contradict each other', () => {
    const outcome = fc.record({ holds: fc.boolean(), busyMs: fc.double({ min: 0, noNaN: true }) });
    const ends = (outcomes) => {
      const trials = [];
      for (let count = nextCount(trials); count !== undefined; count = nextCount(trials)) {
        expect(Number.isInteger(count) && count >= MIN_COUNT && count <= MAX_BODIES).toBe(true);
        expect(trials.length).toBeLessThan(outcomes.length);
        trials.push({ count, ...outcomes[trials.length] });
      }
      // A count at or below the result may have failed only before a second try overturned a failure.
      const overturns = (trial, i) =>
        trial.holds && trials.slice(0, i).some(({ count }) => count === trial.count);
      const standing = trials.slice(trials.findLastIndex(overturns) + 1);
      expect(standing.filter(({ holds, count }) => !holds && count <= mostHeld(trials))).toEqual([]);
    };
    fc.assert(fc.property(fc.array(outcome, { minLength: 30 }), ends), { seed: 1 });
  });
});

test('one long frame is forgiven, and regular ones are not', () => {
  const frames = (late) => Array.from({ length: 40 }, (_, i) => (late(i) ? 3 * FRAME_MS : FRAME_MS));
  expect(holds60(frames((i) => i === 7))).toBe(true);
  expect(holds60(frames((i) => i % 10 === 0))).toBe(false);
  expect(holds60([])).toBe(false);
});
