import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { run } from './helpers.ts';

describe.each([true, false])('bounces, with simd %s', (simd) => {
  const create = (options) => new World({ capacity: 8, restitution: 1, simd, ...options });

  it('swaps the velocities of equal circles that meet head-on', () => {
    const world = create();
    const a = world.add({ x: 0, y: 0, radius: 4, vx: 90 });
    const b = world.add({ x: 31, y: 0, radius: 4, vx: -30 });
    run(world, 60);
    expect([world.get(a).vx, world.get(b).vx]).toEqual([-30, 90]);
    const met = 23 / 120;
    expect(world.get(a).x).toBeCloseTo(90 * met - 30 * (1 - met), 3);
  });

  it('follows the formula for oblique hits, at any masses, restitution and unit of length', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const cases = [between(0, 6.28), between(-1.3, 1.3), between(20, 500), between(0.1, 10), between(0.1, 1)];
    const property = fc.property(
      ...cases,
      fc.constantFrom(0.01, 1, 100),
      (turn, skew, speed, mass, e, unit) => {
        // They touch after 0.21 s, with the line of centres along `turn`.
        const [nx, ny] = [Math.cos(turn), Math.sin(turn)];
        const v2 = [10 * unit, -20 * unit];
        const v1 = [
          v2[0] + Math.cos(turn + skew) * speed * unit,
          v2[1] + Math.sin(turn + skew) * speed * unit,
        ];
        const world = create({ restitution: e });
        const add = (x, y, [vx, vy], mass) =>
          world.add({ x: x - vx * 0.21, y: y - vy * 0.21, vx, vy, radius: 4 * unit, mass });
        const ids = [add(0, 0, v1, 1), add(nx * 8 * unit, ny * 8 * unit, v2, mass)];
        run(world, 20);
        const change = ((1 + e) * Math.cos(skew) * speed * unit) / (1 + mass);
        const [a, b] = ids.map((id) => world.get(id));
        const errors = [
          a.vx - (v1[0] - change * mass * nx),
          a.vy - (v1[1] - change * mass * ny),
          b.vx - (v2[0] + change * nx),
          b.vy - (v2[1] + change * ny),
        ];
        expect(Math.hypot(...errors) / (speed * unit)).toBeLessThan(0.001);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it.each([0, 1])('lets a near miss slide by at restitution %d', (restitution) => {
    const world = create({ restitution });
    const mover = world.add({ x: -50, y: 8.05, radius: 4, vx: 700 });
    world.add({ x: 0, y: 0, radius: 4, type: 'static' });
    world.addTerrain({ shape: 'box', x: 60, y: 12.1, width: 10, height: 10 });
    run(world, 20);
    expect(world.get(mover).vx).toBeCloseTo(700, 2);
    expect(world.get(mover).vy).toBeCloseTo(0, 2);
  });

  it.each([6, 0.5, 3000])('sends an elastic ball back from a wall at %d', (speed) => {
    const world = create({ width: 4000, height: 100 });
    const ball = world.add({ x: 4 + speed / 3, y: 50, radius: 4, vx: -speed });
    run(world, 60);
    expect(world.get(ball).vx).toBe(speed);
  });

  it.each([1, 0.8, 0.5])('bounces a dropped ball to the square of restitution %d', (restitution) => {
    const world = create({ width: 100, height: 304, gravity: { x: 0, y: 400 }, restitution });
    const ball = world.add({ x: 50, y: 100, radius: 4 });
    run(world, 62);
    while (world.get(ball).vy < 0) world.step();
    expect((300 - world.get(ball).y) / 200).toBeCloseTo(restitution ** 2, 1.7);
  });

  it.each([
    ['a box’s corner', { shape: 'box', x: 0, y: 0, width: 50, height: 50 }],
    ['a circle', { shape: 'circle', x: 3, y: 4, radius: 5 }],
    ['a segment’s end', { shape: 'segment', x1: 0, y1: 0, x2: 50, y2: 10 }],
    ['a segment’s side', { shape: 'segment', x1: -40, y1: 30, x2: 40, y2: -30 }],
  ])('reflects off %s', (_, piece) => {
    // Each is touched at the origin, where its normal is (-0.6, -0.8).
    const world = create();
    world.addTerrain(piece);
    const ball = world.add({ x: -3, y: -4 - 41, radius: 5, vy: 100 });
    run(world, 40);
    expect(world.get(ball).vx).toBeCloseTo(-96, 1);
    expect(world.get(ball).vy).toBeCloseTo(-28, 1);
  });

  it('takes the larger restitution of the two', () => {
    const world = create({ restitution: 0 });
    const ball = world.add({ x: 0, y: 0, radius: 2, vx: 100 });
    const post = world.add({ x: 30, y: 0, radius: 2, type: 'static' });
    world.setRestitution(post, 0.5);
    run(world, 30);
    expect(world.get(ball).vx).toBeCloseTo(-50, 3);
    expect(world.get(post)).toMatchObject({ x: 30, vx: 0 });
  });

  it('lets a kinematic body bat a ball without slowing or falling', () => {
    const world = create({ gravity: { x: 0, y: 400 } });
    const bat = world.add({ x: 0, y: 0, radius: 5, vx: 60, type: 'kinematic' });
    const ball = world.add({ x: 20, y: 0, radius: 5, gravityScale: 0 });
    run(world, 60);
    expect(world.get(bat)).toMatchObject({ x: expect.closeTo(60, 3), y: 0, vx: 60 });
    expect(world.get(ball).vx).toBeCloseTo(120, 3);
  });

  it.each([0, 0.8, 1])(
    'parts overlapping equals equally, in either order, at restitution %d',
    (restitution) => {
      for (const order of [
        [-1, 1],
        [1, -1],
      ]) {
        const world = create({ restitution });
        const [a, b] = order.map((x) => world.add({ x, y: 0, radius: 4 }));
        run(world, 120);
        expect(world.get(a).x).toBeCloseTo(-world.get(b).x, 4);
        expect(world.get(a).x * order[0]).toBeGreaterThan(3.95);
        expect(Math.abs(world.get(a).vx)).toBeLessThan(0.01);
      }
    },
  );
});
