import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import {
  createResult,
  formatResult,
  measureEnergy,
  measureOverlap,
  measureRmsSpeed,
  median,
  parseResult,
  percentile,
  timeScene,
} from '../../src/measure/index.ts';
import { findScene } from '../../src/scenes/index.ts';

const sample = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');

function bodiesOf(...list) {
  const column = (field) => [field, Float32Array.from(list, (body) => body[field] ?? 0)];
  return { count: list.length, ...Object.fromEntries(['x', 'y', 'vx', 'vy', 'radius'].map(column)) };
}

test('median and percentile sort by value', () => {
  expect([median([10, 9, 100]), median([4, 1, 30, 2])]).toEqual([10, 3]);
  const falling = Array.from({ length: 200 }, (_, i) => 200 - i);
  expect([percentile(falling, 0.99), percentile([5], 0.99)]).toEqual([198, 5]);
});

test('overlap is a share of the two radii, averaged over the pairs that overlap', () => {
  const bodies = bodiesOf(
    { x: 0, radius: 4 },
    { x: 6, radius: 4 },
    { x: 100, radius: 1 },
    { x: 100, y: 2, radius: 3 },
    { x: 200, radius: 4 },
  );
  expect(measureOverlap(bodies)).toEqual({ mean: 0.375, max: 0.5 });
  expect(measureOverlap(bodiesOf())).toEqual({ mean: 0, max: 0 });
});

test('energy is kinetic plus potential, with area as mass', () => {
  const bodies = bodiesOf({ y: 70, vx: 3, vy: 4, radius: 2 });
  expect(measureEnergy(bodies, 10, 100)).toBeCloseTo(4 * Math.PI * (12.5 + 300));
  expect(measureEnergy(bodies, -10, 100)).toBeCloseTo(4 * Math.PI * (12.5 + 700));
  expect(measureRmsSpeed(bodies)).toBe(5);
});

test('timing leaves out the warm-up, and reports the steps after it', async () => {
  const scene = await findScene('gas').create({ count: 200, threads: 1 });
  // A clock on which the nth step takes n ms.
  let [steps, now] = [0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const step = scene.step.bind(scene);
  scene.step = () => {
    step();
    now += ++steps;
  };
  const result = timeScene(scene, { steps: 101 });
  clock.mockRestore();
  expect(result).toMatchObject({ count: 200, work: 'step', timed: 101, medianMs: 91, p99Ms: 140 });
  expect(result.energy).toBeCloseTo(1, 2);
  expect(result.bytesPerBody).toBe(scene.world.stats.bytes / 200);
  scene.dispose();
});

test('a version 1 result still opens, with nothing lost', () => {
  expect(parseResult(sample)).toEqual(JSON.parse(sample));
});

test('a new result is dated, can be marked invalid, and opens again', () => {
  const { hardware, scenes } = parseResult(sample);
  const result = parseResult(formatResult(createResult(hardware, scenes, 'The tab was hidden.')));
  expect(result).toMatchObject({ version: 1, valid: false, invalidReason: 'The tab was hidden.', scenes });
  expect(Date.parse(result.date)).toBeLessThanOrEqual(Date.now());
});

test('a damaged or newer result is refused with the cause', () => {
  expect(() => parseResult(sample.replace('4000,', '"slow",'))).toThrow(
    'scenes[0].samples[0].medianMs must be',
  );
  expect(() => parseResult(sample.replace('"version": 1', '"version": 9'))).toThrow('has version 9');
});
