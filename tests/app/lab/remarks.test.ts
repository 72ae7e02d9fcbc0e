import { expect, test } from 'vitest';
import { describeWave, explainEmptyPicture } from '../../../src/app/lab/remarks.ts';
import { World } from '../../../src/index.ts';

test.each([
  [0, {}, 'No room for another wave.'],
  [5000, {}, '+5,000 bodies'],
  [100, { radius: 2.479 }, '+100 bodies · radius 2.6 → 2.48'],
  [100_000, { radius: 2, gravity: 100 }, '+100,000 bodies · radius 2.6 → 2 · gravity 110 → 100'],
])('a wave of %i that changes %j reads "%s"', (added, changes, words) => {
  const before = { radius: 2.6, gravity: 110 };
  expect(describeWave(added, before, { ...before, ...changes }).replaceAll('\u00a0', ' ')).toBe(words);
});

test.each([
  [[], -700, ''],
  [[-500, 25], -700, ''],
  [[-4], -700, ''],
  [[-500, -6], -700, 'Gravity points up, so every body has left by the open top'],
  [[-500], 700, 'Every body is above the open top'],
  [[-500, 90], -700, 'No body is in view'],
])('bodies at the heights %j, under gravity %i, leave the upper half with "%s"', (heights, y, words) => {
  const world = new World({ capacity: 2, width: 100, height: 100, open: ['top'], gravity: { x: 0, y } });
  for (const height of heights) world.add({ x: 50, y: height, radius: 5 });
  expect(explainEmptyPicture(world, { x: 0, y: 0, width: 100, height: 50 })).toBe(words);
  world.dispose();
});
