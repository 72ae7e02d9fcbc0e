import { expect, test } from 'vitest';
import { describeRamp, describeSlowScreen } from '../../../src/app/bench/summary.ts';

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

test('only a screen that is too slow for 60 fps gets the blame', () => {
  const blamed = [0, 30, 50, 59, 60, 144].filter((refreshHz) =>
    describeSlowScreen({ screen: { refreshHz } }),
  );
  expect(blamed).toEqual([30, 50]);
});
