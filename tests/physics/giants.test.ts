import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';

const GRAVITY = { x: 0, y: 400 };

/** Steps a world, and returns all the contacts that were deferred. */
function countDeferred(world, steps) {
  let deferred = 0;
  for (let step = 0; step < steps; step++) {
    world.step();
    deferred += world.stats.deferred;
  }
  return deferred;
}

describe('giant bodies', () => {
  it.each(['static', 'dynamic'])('hold grains in the cusp between two that are %s', (type) => {
    const world = new World({ gravity: GRAVITY });
    for (const x of [-3000, 3000]) world.add({ x, y: 0, radius: 3000, type, mass: 1e12, gravityScale: 0 });
    const ids = [];
    for (let y = -200; ids.length < 460; y -= 8) {
      for (let x = -96; x <= 96; x += 8)
        if (Math.hypot(3000 - Math.abs(x), y) > 3004)
          ids.push(world.add({ x, y, radius: 4, restitution: 0 }));
    }
    expect(countDeferred(world, 120)).toBe(0);
    for (const { x, y } of ids.map((id) => world.get(id)))
      expect(Math.hypot(3000 - Math.abs(x), Math.min(y, 0))).toBeGreaterThan(3000);
  });

  it('bear any number of contacts if they are fixed, with the same bits at either width', async () => {
    const hashes = [];
    for (const simd of [true, false]) {
      const world = await World.create({ capacity: 403, gravity: GRAVITY, friction: 0.5, simd, threads: 1 });
      for (const type of ['static', 'static', 'kinematic']) world.add({ x: 0, y: 0, radius: 40_000, type });
      for (let x = -2000; x < 2000; x += 10)
        world.add({ x, y: -Math.sqrt(40_004 ** 2 - x * x), radius: 4, restitution: 0 });
      expect(countDeferred(world, 20)).toBe(0);
      expect(world.stats.contacts).toBe(1200);
      hashes.push(world.hash());
    }
    expect(hashes[0]).toBe(hashes[1]);
  });
});
