import { expect, test } from 'vitest';
import { Heap } from '../../../src/app/menu/heap.ts';

test.each([
  { width: 1280, height: 720, left: 128, right: 1152, top: 110 },
  { width: 390, height: 844, left: 0, right: 390, top: 120 },
  { width: 320, height: 568, left: 0, right: 320, top: 0 },
])('at $width×$height the shells keep falling round the cabinet, and never into it', (room) => {
  const heap = new Heap(room, 1);
  for (let step = 0; step < 1212; step++) heap.step();
  const { count, id } = heap.world.bodies;
  const bodies = [...id.subarray(0, count)].map((each) => heap.world.get(each));
  const between = bodies.filter(({ x }) => x > room.left && x < room.right);
  expect(between.filter(({ y, radius }) => y > room.top + 2 * radius)).toEqual([]);
  expect(between.length).toBeGreaterThan(10);
  expect(bodies.length - between.length > 40).toBe(room.left > 0);
  expect(bodies.some(({ vy }) => vy > 50)).toBe(true);
});
