import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyOverrides, findScene, layOut, SCENES } from '../../src/scenes/index.ts';
import { countRigids } from '../../src/scenes/rigid/copies.ts';
import { expandTerrain } from '../../src/scenes/terrain.ts';
import { matrix } from '../matrix.ts';
import { distanceTo } from '../physics/helpers.ts';

const FILES = SCENES.flatMap(({ file }) => file ?? []);
const at = (name, overrides) => applyOverrides(findScene(name).file, overrides);
const speeds = ({ vx, vy }) => Array.from(vx, (each, i) => Math.hypot(each, vy[i]));

/** By brute force: bodies that overlap another, reach into terrain, or are past a wall. */
function countMisplaced(file, { count, x, y, radius }) {
  const terrain = expandTerrain(file.terrain);
  let misplaced = 0;
  for (let a = 0; a < count; a++) {
    const r = 0.998 * radius[a];
    if (x[a] < r || x[a] > file.width - r || y[a] > file.height - r || (!file.openTop && y[a] < r))
      misplaced++;
    if (terrain.some((piece) => distanceTo(piece, x[a], y[a]) < r)) misplaced++;
    for (let b = 0; b < a; b++)
      if ((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < (r + radius[b]) ** 2) misplaced++;
  }
  return misplaced;
}

test.each(FILES)('$name places any count without overlap', (original) => {
  const check = (count, seed) => {
    const file = applyOverrides(original, { count, seed });
    const layout = layOut(file);
    expect([layout.count + countRigids(file), countMisplaced(file, layout)]).toEqual([count, 0]);
  };
  for (const count of [1, 2, 3, 4, 5, 7, 63, 64, 65, 5000]) check(count, 1);
  fc.assert(fc.property(fc.integer({ min: 1, max: 1500 }), fc.nat(), check), {
    seed: 1,
    numRuns: matrix(5, 20),
  });
});

test('the flood has room for the most bodies that a world holds', () => {
  expect(layOut(at('flood', { count: 2_000_000 })).count).toBe(2_000_000);
});

describe.each([640, 4096, 20_000])('the reference scenes at %i bodies', (count) => {
  test('gas covers 30% of a 16:9 box, at speeds from 40 to 120', () => {
    const file = at('gas', { count });
    const layout = layOut(file);
    expect(file).toMatchObject({ gravity: 0, restitution: 1, warmUpSteps: 40, openTop: false });
    expect(file.width / file.height).toBeCloseTo(16 / 9, 5);
    expect((count * Math.PI * 16) / (file.width * file.height)).toBeCloseTo(0.3, 5);
    expect(new Set(layout.radius)).toEqual(new Set([4]));
    expect(Math.round(Math.min(...speeds(layout)))).toBe(40);
    expect(Math.round(Math.max(...speeds(layout)))).toBe(120);
  });

  test('pile is 64 rows at pitch 9.2 from the floor of a box 96 pitches high', () => {
    const file = at('pile', { count });
    const layout = layOut(file);
    const columns = Math.ceil(count / 64);
    expect(file).toMatchObject({ gravity: 400, restitution: 0, warmUpSteps: 240, openTop: false });
    expect(file.width).toBeCloseTo(columns * 9.2, 6);
    expect(file.height).toBeCloseTo(96 * 9.2, 6);
    const rows = new Array(64).fill(0);
    for (const y of layout.y) rows[Math.floor((file.height - y) / 9.2)]++;
    expect(rows).toEqual([...new Array(63).fill(columns), count - 63 * columns]);
    expect(Math.max(...speeds(layout))).toBeLessThan(10);
  });
});

test('bodies come in shuffled order, and the seed alone decides them', () => {
  const { y } = layOut(at('pile', { count: 2000, seed: 3 }));
  const rises = y.filter((each, i) => each < y[i - 1] - 9.2).length;
  expect(rises).toBeGreaterThan(800);
  expect(layOut(at('pile', { count: 2000, seed: 3 })).y).toEqual(y);
  expect(layOut(at('pile', { count: 2000, seed: 4 })).y).not.toEqual(y);
});

test('four times the flood has half the radius and a quarter of the gravity', () => {
  const [few, many] = [at('flood', { count: 50_000 }), at('flood', { count: 200_000 })];
  expect([many.radius, many.gravity, many.width]).toEqual([few.radius / 2, few.gravity / 4, few.width]);
});

test('bodies that outgrow their area go above an open top, and are refused in a closed box', () => {
  const flood = at('flood', { count: 2000, radius: 30 });
  expect(countMisplaced(flood, layOut(flood))).toBe(0);
  expect(() => layOut(at('gas', { count: 2000, radius: 9 }))).toThrow('no room for 2,000 bodies of radius 9');
});

test('a bad override is named', () => {
  expect(() => at('gas', { count: Number.NaN })).toThrow('count must be a whole number');
  expect(() => at('gas', { restitution: 2 })).toThrow('restitution must be a number from 0 to 1');
});
