import { expect, test } from 'vitest';
import { formatTenths, SHORTEST_TIME, tenthsOf } from '../../../src/games/viewfinder/best.ts';

test('the clock on the field and the score read the same at every step, and round a half up', () => {
  const steps = [...Array(6000).keys()];
  expect(steps.map((count) => formatTenths(tenthsOf(count)))).toEqual(steps.map(SHORTEST_TIME.format));
  expect([8, 9, 21, 1239].map(SHORTEST_TIME.format)).toEqual(['0.1 s', '0.2 s', '0.4 s', '20.7 s']);
});
