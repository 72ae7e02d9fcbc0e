import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CollisionGrid, MAX_BODIES, MAX_PAIRS, Random } from '../../src/index.ts';
import { bruteForcePairs } from './helpers.ts';

function circles(count, seed, place) {
  const random = new Random(seed);
  const [x, y, radius] = [0, 1, 2].map(() => new Float32Array(count));
  for (let i = 0; i < count; i++) [x[i], y[i], radius[i]] = place(random, i);
  return { x, y, radius };
}

function gridPairs(grid, { x, y, radius }, count) {
  const found = grid.findPairs(x, y, radius, count);
  const { pairs } = grid;
  const key = (a, b) => Math.min(a, b) * count + Math.max(a, b);
  return Array.from({ length: found }, (_, k) => key(pairs[2 * k], pairs[2 * k + 1])).sort((a, b) => a - b);
}

const LAYOUTS = {
  'an even field round the origin': (r) => [r.range(-300, 300), r.range(-300, 300), 4],
  'far corners': (r) => [
    (r.int(2) ? 1e6 : -1e6) + r.range(-90, 90),
    (r.int(2) ? 1e6 : -1e6) + r.range(-90, 90),
    r.range(1, 5),
  ],
  'one row': (r) => [r.range(-5000, 5000), 7, 3],
  'one column': (r) => [-7, r.range(-5000, 5000), 3],
  'radii over three decades': (r) => [r.range(-4000, 4000), r.range(-4000, 4000), 10 ** r.range(-1, 2)],
  'more sizes than there are levels': (r) => [r.range(-9, 9), r.range(-9, 9), 10 ** r.range(-14, 0)],
  'one giant': (r, i) => [r.range(0, 500), r.range(0, 500), i === 7 ? 300 : 2],
  'clusters within clusters': (r) => [10 ** r.range(-3, 6), -(10 ** r.range(-3, 6)), 10 ** r.range(-4, -2)],
  'rows beyond the keys': (r) => [r.range(-300, 300), [-1e30, 0, 3e9, 1e30][r.int(4)], r.range(0.1, 1)],
  'a lattice that only touches': (_, i) => [(i % 60) * 8, Math.floor(i / 60) * 8, 4],
};

describe('CollisionGrid', () => {
  it.each(Object.keys(LAYOUTS))('finds what brute force finds in %s', (name) => {
    const grid = new CollisionGrid(5000);
    for (const count of [5000, 0, 1, 2, 700]) {
      const input = circles(count, count, LAYOUTS[name]);
      expect(gridPairs(grid, input, count)).toEqual(bruteForcePairs(input, count));
    }
  });

  it('finds what brute force finds in any small layout', () => {
    const coordinate = fc.oneof(
      fc.integer({ min: -12, max: 12 }),
      fc.float({ min: -1e6, max: 1e6, noNaN: true }),
    );
    const radius = fc.oneof(
      fc.integer({ min: 1, max: 6 }),
      fc.float({ min: 2 ** -10, max: 1e5, noNaN: true }),
    );
    const grid = new CollisionGrid(120);
    const property = fc.property(
      fc.array(fc.tuple(coordinate, coordinate, radius), { maxLength: 120, size: 'max' }),
      (list) => {
        const input = circles(list.length, 1, (_, i) => list[i]);
        expect(gridPairs(grid, input, list.length)).toEqual(bruteForcePairs(input, list.length));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('grows its list for circles on one point', () => {
    const input = circles(600, 1, () => [5, 5, 1]);
    expect(gridPairs(new CollisionGrid(600), input, 600)).toEqual(bruteForcePairs(input, 600));
  });

  it('leaves its input alone, and reads no further than the count', () => {
    const input = circles(900, 1, LAYOUTS['one giant']);
    input.x[800] = Number.NaN;
    const before = structuredClone(input);
    expect(gridPairs(new CollisionGrid(800), input, 800)).toEqual(bruteForcePairs(input, 800));
    expect(input).toEqual(before);
  });

  it('refuses more pairs than its limit, and works afterwards', () => {
    const { x, y, radius } = circles(50_000, 1, () => [0, 0, 1]);
    const grid = new CollisionGrid(50_000);
    expect(() => grid.findPairs(x, y, radius, 50_000)).toThrow(String(MAX_PAIRS));
    expect(grid.findPairs(x, y, radius, 10)).toBe(45);
  });

  it('names what is wrong with its input', () => {
    const grid = new CollisionGrid(4);
    const good = Float32Array.of(1, 2, 3);
    expect(() => grid.findPairs(Float32Array.of(1, Number.NaN, 3), good, good, 3)).toThrow('x[1]');
    expect(() => grid.findPairs(good, Float32Array.of(1, 2, -Infinity), good, 3)).toThrow('y[2]');
    expect(() => grid.findPairs(good, good, Float32Array.of(0, 2, 3), 3)).toThrow('radius[0]');
    expect(() => grid.findPairs([1, 2, 3], good, good, 3)).toThrow('Float32Array');
    expect(() => grid.findPairs(good, good, good, 4)).toThrow('x.length');
    expect(() => grid.findPairs(good, good, good, 5)).toThrow('count');
    expect(() => new CollisionGrid(MAX_BODIES + 1)).toThrow(String(MAX_BODIES));
  });
});
