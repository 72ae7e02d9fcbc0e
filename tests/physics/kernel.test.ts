import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { run } from './helpers.ts';
import { PlainWorld } from './plain-solver.ts';

/** The furthest apart that the two solvers leave any body, and the greatest difference in a velocity. */
function disagreement({ floor, ...options }, bodies, steps) {
  const world = new World({ capacity: bodies.length, restitution: 0, ...options });
  const plain = new PlainWorld({ floor, ...options });
  if (floor !== undefined) world.addTerrain({ shape: 'box', x: -1e4, y: floor, width: 2e4, height: 1e3 });
  for (const body of bodies) {
    world.add(body);
    plain.add(body);
  }
  run(world, steps);
  run(plain, steps);
  const { x, y, vx, vy } = world.bodies;
  return {
    position: Math.max(...plain.bodies.map(({ at }, i) => Math.hypot(at.x - x[i], at.y - y[i]))),
    velocity: Math.max(...plain.bodies.map(({ v }, i) => Math.hypot(v.x - vx[i], v.y - vy[i]))),
  };
}

describe.each([
  { simd: true },
  { simd: false },
  { simd: true, substeps: 1 },
  { simd: true, substeps: 9, stepSeconds: 1 / 144 },
])('the kernel against a plain 64-bit solver, with %o', (options) => {
  const stepsIn = (seconds) => Math.round(seconds / (options.stepSeconds ?? 1 / 60));

  it('agrees on impacts and overlaps of any mass, angle and restitution', () => {
    const random = new Random(3);
    for (let round = 0; round < 20; round++) {
      const pairs = Array.from({ length: 7 }, (_, k) => {
        const body = (x, vx) => ({
          x,
          y: 150 * k + random.range(-3, 3),
          vx,
          radius: random.range(4, 9),
          mass: random.range(1, 20),
          restitution: [0, 0.3, 0.8, 1][random.int(4)],
        });
        return [body(0, random.range(40, 150)), body(random.range(6, 30), random.range(-60, 0))];
      });
      const { position, velocity } = disagreement(options, pairs.flat(), stepsIn(0.4));
      expect(position).toBeLessThan(0.01);
      expect(velocity).toBeLessThan(0.02);
    }
  });

  it('agrees on balls that bounce until they rest', () => {
    const balls = [0, 0.4, 0.7, 1].map((restitution, k) => ({
      x: 40 * k,
      y: -37,
      vx: 5,
      radius: 5,
      restitution,
    }));
    for (const seconds of [0.7, 3]) {
      const { position, velocity } = disagreement(
        { ...options, gravity: { x: 0, y: 400 }, floor: 0 },
        balls,
        stepsIn(seconds),
      );
      expect(position).toBeLessThan(0.02);
      expect(velocity).toBeLessThan(0.1);
    }
  });

  it('agrees on how far a column of unequal masses sinks', () => {
    const column = Array.from({ length: 8 }, (_, k) => ({
      x: 0,
      y: -5 - 10 * k,
      radius: 5,
      mass: 1 + (k % 3),
      restitution: 0,
    }));
    const { position } = disagreement(
      { ...options, gravity: { x: 0, y: 400 }, floor: 0 },
      column,
      stepsIn(15),
    );
    expect(position).toBeLessThan(0.005);
  });
});

describe('stepSeconds and substeps', () => {
  it('time every kind of motion by the step', () => {
    const world = new World({ capacity: 4, gravity: { x: 0, y: 100 }, stepSeconds: 0.25, substeps: 64 });
    const ball = world.add({ x: 0, y: 0, radius: 9 });
    const shot = world.add({ x: 100, y: 0, vx: 40, radius: 1, type: 'projectile' });
    const paddle = world.add({ x: 200, y: 0, radius: 1, type: 'kinematic' });
    const pulled = world.add({ x: 900, y: 0, radius: 9, gravityScale: 0 });
    world.moveTo(paddle, 203, 0);
    world.attract(1000, 0, 200, 8);
    world.step();
    expect([world.stepSeconds, world.substeps]).toEqual([0.25, 64]);
    expect(world.get(ball)).toMatchObject({ vy: expect.closeTo(25, 3), y: expect.closeTo(3.125, 0.7) });
    expect([world.get(shot).x, world.get(paddle).x, world.get(pulled).vx]).toEqual([
      110,
      expect.closeTo(203, 3),
      2,
    ]);
  });

  it('make contacts four times as stiff for twice the substeps', () => {
    const sinkage = (substeps) => {
      const world = new World({
        capacity: 10,
        width: 10,
        height: 100,
        gravity: { x: 0, y: 900 },
        restitution: 0,
        substeps,
      });
      const ids = Array.from({ length: 10 }, (_, k) => world.add({ x: 5, y: 95 - 10 * k, radius: 5 }));
      run(world, 600);
      return world.get(ids[9]).y - 5;
    };
    expect(sinkage(4) / sinkage(8)).toBeCloseTo(4, 1);
  });

  it.each([
    ['stepSeconds', 0],
    ['stepSeconds', 16.7],
    ['substeps', 0],
    ['substeps', 2.5],
    ['substeps', 65],
  ])('refuse %s = %s', (name, value) => {
    expect(() => new World({ capacity: 1, [name]: value })).toThrow(new RegExp(`^${name} must be`));
  });
});
