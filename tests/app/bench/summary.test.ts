import { expect, test } from 'vitest';
import {
  describeBusyMachine,
  describeChange,
  describeRamp,
  describeSlowScreen,
  describeTie,
} from '../../../src/app/bench/summary.ts';

const samples = [
  { work: 'drawn', count: 2_000_000, fps: 60 },
  { work: 'colliding', count: 16_000, fps: 21, threads: 4 },
  { work: 'colliding', count: 1000, fps: 45.7, threads: 1 },
];

test.each([
  [{ mostColliding: 16_000 }, 'colliding', ['16,000', 'SIMD off, 4 threads']],
  [{ mostColliding: 0 }, 'colliding', ['None', 'at best 45 fps, with 1,000 · SIMD off, 1 thread']],
  [{ mostDrawn: 2_000_000 }, 'drawn', ['2,000,000', "the engine's limit"]],
  [{ mostDrawn: 2_000_000 }, 'colliding', ['–', '']],
])('%j reads as it should for %s', (most, work, words) => {
  expect(describeRamp({ simd: false, samples, ...most }, work)).toEqual(words);
});

test.each([
  [{ mostColliding: 10_000 }, 'was 10,000 · 1.60× more'],
  [{ mostColliding: 32_000, simd: true }, 'was 32,000 · 2.00× fewer · SIMD was on'],
  [{ mostColliding: 15_000 }, 'was 15,000 · about the same'],
  [{ mostColliding: 0 }, 'was none'],
  [{ mostDrawn: 5 }, 'not in the earlier run'],
])('16,000 against %j reads "%s"', (old, words) => {
  const now = { simd: false, mostColliding: 16_000 };
  expect(describeChange({ simd: false, ...old }, now, 'colliding')).toBe(words);
});

test('only a screen that is too slow for 60 fps gets the blame', () => {
  const blamed = [0, 30, 50, 59, 60, 144].filter((refreshHz) =>
    describeSlowScreen({ screen: { refreshHz } }),
  );
  expect(blamed).toEqual([30, 50]);
});

test('the machine gets the blame only for a scene that drew clearly fewer bodies than it collided', () => {
  const sound = [
    { name: 'gas', mostDrawn: 2e6, mostColliding: 1e6 },
    { name: 'pile', mostDrawn: 9500, mostColliding: 10_000 },
    { name: 'dam', mostDrawn: 0, mostColliding: 0 },
    { name: 'saved' },
  ];
  expect(describeBusyMachine(sound)).toBeUndefined();
  const flood = { name: 'flood', mostDrawn: 8000, mostColliding: 10_000 };
  expect(describeBusyMachine([...sound, flood])).toMatch(/^The machine was busy: .* in flood\./);
});

test('a scene that drew just a few bodies fewer than it collided is called a tie', () => {
  const tieAt = (mostDrawn) => describeTie({ name: 'gas', mostDrawn, mostColliding: 10_000 });
  expect([8000, 9000, 9999, 10_000, 20_000].filter(tieAt)).toEqual([9000, 9999]);
  expect(tieAt(9500)).toMatch(/^In gas, the two counts are too close to tell apart/);
});
