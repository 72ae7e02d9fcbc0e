import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logMarks, spanOf } from '../../../src/app/bench/axes.ts';

test.each([
  [[4000, 16_000], 8, [5000, 7000, 10_000, 15_000, 20_000]],
  [[16_000, 2e6], 8, [20_000, 50_000, 100_000, 200_000, 500_000, 1e6, 2e6]],
  [[100, 2e6], 5, [100, 1000, 10_000, 100_000, 1e6]],
  [[1000 / 144, 70], 8, [10, 20, 50]],
])('an axis for %j with room for %i is marked at %j', (values, room, marks) => {
  expect(logMarks(spanOf(...values), room)).toEqual(marks);
});

test("any two counts get an axis with numbers, in a phone's room or more", () => {
  const count = fc.double({ min: 2, max: 6.3, noNaN: true }).map((power) => Math.round(10 ** power));
  const isMarked = (a, b, room) => {
    const [min, max] = spanOf(a, b);
    const marks = logMarks([min, max], room);
    expect(marks.length).toBeGreaterThan(0);
    expect(marks.length).toBeLessThanOrEqual(room + 1);
    expect(marks.filter((mark) => mark < min || mark > max)).toEqual([]);
  };
  fc.assert(fc.property(count, count, fc.integer({ min: 5, max: 20 }), isMarked), { seed: 1, numRuns: 1000 });
});
