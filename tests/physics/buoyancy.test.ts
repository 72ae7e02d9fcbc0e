import { describe, expect, it } from 'vitest';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { box, DENSITY, FLOOR, pour, rmsSpeed, states } from './pouring.ts';

/** A body so many times as dense as the liquid, with its centre at a height. */
const ball = (x, height, radius, density) => ({
  x,
  y: FLOOR - height,
  radius,
  mass: density * DENSITY * Math.PI * radius * radius,
});

/** Pours liquid round some bodies, and returns the drops and then those bodies. */
function flood(world, columns, bodies, radius = 4, rows = 12) {
  const drops = pour(world, columns, rows, { radius }).filter((id) => {
    const { x, y } = world.get(id);
    const isClear = bodies.every((body) => Math.hypot(x - body.x, y - body.y) > body.radius + 0.75 * radius);
    if (!isClear) world.remove(id);
    return isClear;
  });
  return [drops, ...bodies.map((body) => world.add(body))];
}

const heightOf = (world, id) => FLOOR - world.get(id).y;

describe('buoyancy', () => {
  // A body's radius in drops' radii, its density, a drop's radius, gravity, and the world's options.
  const rows = [
    [2, 0.5, 4, 400, {}],
    [1, 2, 4, 400, {}],
  ];
  const short = [...rows, [0.5, 0.9, 4, 400, { sleep: true }], [3, 1.1, 0.25, 50, {}]];
  const whole = [
    ...short,
    ...rows.map((row) => [...row.slice(0, 4), { substeps: 32 }]),
    ...[0.25, 1, 4].flatMap((size) => [0.1, 0.9, 1.1, 8].map((density) => [size, density, 2, 980, {}])),
  ];

  it.each(matrix(short, whole))(
    'takes a body of %s radii and density %s to the far end of the liquid: radius %s, gravity %s, %o',
    (size, density, radius, y, options) => {
      const world = box(28 * radius, { gravity: { x: 0, y }, ...options });
      const start = density < 1 ? size : 24 + size;
      const [drops, id] = flood(
        world,
        14,
        [ball(14.3 * radius, start * radius, size * radius, density)],
        radius,
      );
      run(world, 720);
      const level = (4 * drops.length) / 28;
      const height = heightOf(world, id) / radius;
      if (density < 1) expect(height + size).toBeGreaterThan(level - 2);
      else expect(height - size).toBeLessThan(0.25);
      expect(rmsSpeed(world, drops)).toBeLessThan(0.1 * Math.sqrt(y * radius));
    },
  );

  it('leaves a body of its own density where it is', () => {
    const world = box(112);
    const [, id] = flood(world, 14, [ball(56, 48, 8, 1)]);
    run(world, 600);
    expect(Math.abs(heightOf(world, id) - 48)).toBeLessThan(8);
  });

  it('lifts a row of corks that seals the floor', () => {
    const world = box(96);
    const [, ...ids] = flood(
      world,
      12,
      [0, 1, 2, 3, 4, 5].map((k) => ball(8 + 16 * k, 8, 8, 0.5)),
    );
    run(world, 600);
    expect(Math.min(...states(world, ids).map(({ y }) => FLOOR - y))).toBeGreaterThan(64);
  });

  it('lifts a giant off the floor of a liquid that has settled round it', () => {
    const world = box(536, { capacity: 5400 });
    const giant = ball(268, 208, 208, 0.97);
    const [, mould] = flood(world, 67, [{ ...giant, type: 'static' }], 4, 80);
    run(world, 300);
    world.remove(mould);
    const id = world.add(giant);
    run(world, 360);
    expect(heightOf(world, id) - 208).toBeGreaterThan(16);
  });

  it.each([
    [
      'a rope',
      (world, id) =>
        world.link(world.add({ x: 56, y: FLOOR + 10, radius: 1, type: 'static' }), id, { rope: true }),
    ],
    [
      'a lid',
      (world) =>
        world.addTerrain({ shape: 'chain', points: [26, FLOOR - 50, 56, FLOOR - 60, 86, FLOOR - 50] }),
    ],
  ])('comes to rest round a cork that %s holds down', (_, holdDown) => {
    const world = box(112);
    const [drops, id] = flood(world, 14, [ball(56, 40, 10, 0.3)]);
    holdDown(world, id);
    run(world, 600);
    expect([heightOf(world, id) > 38, heightOf(world, id) < 52]).toEqual([true, true]);
    expect(rmsSpeed(world, drops)).toBeLessThan(2);
  });
});
