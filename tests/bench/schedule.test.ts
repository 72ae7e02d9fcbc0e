import { expect, it } from 'vitest';
import { modelStep, replayFlow, replayTurn } from '../../bench/schedule.ts';
import { createScene, run } from '../physics/helpers.ts';

it('plays a turn of equal tasks in whole rounds, and lets idle threads take from a busy one', () => {
  expect(replayTurn(new Array(25).fill(2), 8)).toBe(8);
  expect(replayTurn([9, 1, 1, 1, 1, 1], 2)).toBe(9);
  expect(replayTurn([1, 2, 3], 1)).toBe(6);
});

/** Four tasks, with two in each queue. A wait is twice a task, and 1 more within a pass. */
function flowOf(waits) {
  const firstWait = waits.map((_, task) => waits.slice(0, task).flat().length);
  return {
    queued: [0, 1, 2, 3],
    firstQueued: [0, 2, 4],
    firstWait: [...firstWait, waits.flat().length],
    waits: Int32Array.from(waits.flat()),
  };
}

it('plays a flow as quickly as its waits allow, and no more', () => {
  const times = [1, 2, 3].map(() => [1, 1, 1, 1]);
  const apart = flowOf([[0], [2], [4], [6]]);
  const chained = flowOf([[6], [1], [3], [5]]);
  expect(replayFlow(times, apart, 2, 0)).toBe(6);
  expect(replayFlow(times, apart, 2, 0.5)).toBe(9);
  expect(replayFlow(times, chained, 2, 0)).toBe(12);
});

it('models a step without changing its result, and never gains more than the threads', async () => {
  const [{ world }, { world: plain }] = await Promise.all(
    [1, 2].map(() => createScene('pile', { count: 5000 })),
  );
  const { gains, barriers } = modelStep(world, [1, 4], 2, { barrier: 0, task: 0 });
  run(plain, 2);
  expect(world.hash()).toBe(plain.hash());
  expect(gains.get(1)).toBeCloseTo(1, 6);
  expect(gains.get(4)).toBeGreaterThan(1);
  expect(gains.get(4)).toBeLessThanOrEqual(4);
  expect(barriers).toBeLessThan(15);
});
