import { afterEach, describe, expect, test, vi } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { box, cup, fill, GRAVITY } from './rigid-helpers.ts';
import { shareEveryStep } from './sharing.ts';

const SAND = { restitution: 0.2, friction: 0.6, rollingResistance: 0.1 };
const TWO = { simd: true, threads: 2 };
const PATHS = matrix([TWO], [TWO, { simd: true, threads: 8 }, { simd: false, threads: 3 }]);

/** Crates so close that they share grains, on sand and on water. More come as it runs, so every list grows. */
async function play(path, steps, onCreated) {
  const world = await World.create({
    width: 2400,
    height: 400,
    gravity: { x: 0, y: GRAVITY },
    sleep: true,
    ...path,
  });
  onCreated?.();
  fill(world, 0, 400, 150, 15, SAND);
  fill(world, 1200, 400, 150, 15, { liquid: true });
  world.add({ x: 600, y: 200, radius: 4, type: 'static' });
  const crates = Array.from({ length: 50 }, (_, k) =>
    box(world, 24 + 47 * k, 262, 42, 36, { density: 0.4, vy: 250, events: k % 3 === 0 }),
  );
  world.join(crates[3], world.add({ x: 165, y: 240, radius: 4 }), { type: 'hinge', x: 165, y: 240 });
  const events = [];
  for (let step = 0; step < steps; step++) {
    for (let k = 0; k < 14 && step < 20; k++)
      box(world, 20 + 170 * k + 7 * step, 20 + 9 * step, 6, 6, { vy: 400 });
    if (step === 5) cup(world, 1500, 230, 90, 30, 3, { vy: 300 });
    if (step === 9) world.add({ x: 900, y: 215, radius: 12, mass: 1e5, vy: 2500 });
    if (step === 12) world.remove(crates[7]);
    world.step();
    events.push(world.contacts.count);
  }
  const outcome = { events, bytes: Buffer.from(world.snapshot()), engine: { ...world.engine } };
  world.dispose();
  return outcome;
}

describe('rigid bodies on threads', () => {
  const STEPS = matrix(16, 32);
  shareEveryStep();
  afterEach(() => vi.unstubAllGlobals());

  test('give the same bytes as on one', async () => {
    const alone = await play({ threads: 1 }, STEPS);
    expect(Math.max(...alone.events)).toBeGreaterThan(60);
    for (const path of PATHS) {
      const { events, bytes, engine } = await play(path, STEPS);
      expect(engine).toEqual({ ...path, note: '' });
      expect(events).toEqual(alone.events);
      expect(bytes.equals(alone.bytes)).toBe(true);
    }
  });

  test('give them too where their solver is refused shared memory', async () => {
    const { bytes } = await play({ threads: 1, capacity: 8192 }, 8);
    const { Memory } = WebAssembly;
    let refusals = 0;
    function Refusing(descriptor) {
      if (!descriptor.shared) return new Memory(descriptor);
      refusals++;
      throw new RangeError('no shared memory');
    }
    const refuse = () =>
      vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Memory: { value: Refusing } }));
    const refused = await play({ threads: 2, capacity: 8192 }, 8, refuse);
    expect([refusals > 0, refused.engine.threads]).toEqual([true, 2]);
    expect(refused.bytes.equals(bytes)).toBe(true);
  });
});

test('a row of crates that share grains across slabs keeps the momentum of both', () => {
  const world = new World({ restitution: 0, friction: 0.6 });
  const crates = Array.from({ length: 30 }, (_, k) =>
    box(world, 24 + 44 * k, -125, 42, 42, { vy: 300, density: 2 }),
  );
  const grains = fill(world, 0, 0, 170, 12, {});
  const momentum = (ids, key) => ids.reduce((sum, id) => sum + world.get(id)[key] * world.getMass(id), 0);
  const before = momentum(crates, 'vy');
  run(world, 20);
  const all = [...crates, ...grains];
  expect(momentum(grains, 'vy') / before).toBeGreaterThan(0.3);
  expect(Math.hypot(momentum(all, 'vx'), momentum(all, 'vy') - before) / before).toBeLessThan(1e-4);
});
