import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { run } from './helpers.ts';
import { PlainWorld } from './plain-solver.ts';

/** The furthest apart that the two solvers leave any body, and the greatest difference in a velocity or a rim's speed. */
function disagreement({ floor, ...options }, bodies, steps, links = []) {
  const world = new World({ capacity: bodies.length, restitution: 0, ...options });
  const plain = new PlainWorld({ floor, ...options });
  if (floor !== undefined) world.addTerrain({ shape: 'box', x: -1e4, y: floor, width: 2e4, height: 1e3 });
  for (const body of bodies) {
    world.add(body);
    plain.add(body);
  }
  for (const [a, b, link] of links) {
    world.link(world.bodies.id[a], world.bodies.id[b], link);
    plain.link(a, b, link);
  }
  run(world, steps);
  run(plain, steps);
  const { x, y, vx, vy, spin } = world.bodies;
  return {
    position: Math.max(...plain.bodies.map(({ at }, i) => Math.hypot(at.x - x[i], at.y - y[i]))),
    velocity: Math.max(
      ...plain.bodies.map((body, i) =>
        Math.hypot(body.v.x - vx[i], body.v.y - vy[i], (body.spin - spin[i]) * body.radius),
      ),
    ),
  };
}

describe.each([
  { simd: true },
  { simd: false },
  { simd: true, substeps: 1 },
  { simd: true, substeps: 9, stepSeconds: 1 / 144 },
])('the kernel against a plain 64-bit solver, with %o', (options) => {
  const stepsIn = (seconds) => Math.round(seconds / (options.stepSeconds ?? 1 / 60));
  const substep = (options.stepSeconds ?? 1 / 60) / (options.substeps ?? 4);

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

  it('agrees on balls that land, skid, roll and stop on a rough slope', () => {
    const balls = [0, 0.5, 0, 0.3, 0, 0].map((restitution, k) => ({
      x: 400 * k,
      y: -9 - 4 * k,
      vx: 60 - 25 * k,
      spin: 9 * (k % 3) - 9,
      radius: 4 + k,
      restitution,
      friction: [0.05, 0.4, 1][k % 3],
      rollingResistance: [0, 0.1, 0.5][k >> 1],
    }));
    for (const seconds of [0.3, 1.5]) {
      const slope = { ...options, gravity: { x: 70, y: 400 }, floor: 0, friction: 0.6 };
      const { position, velocity } = disagreement(slope, balls, stepsIn(seconds));
      // A ball lands exactly on the floor, and rounding decides whether it then sinks for a substep.
      expect(position).toBeLessThan(0.02 + 400 * substep ** 2);
      expect(velocity).toBeLessThan(0.1);
    }
  });

  it('agrees on rough impacts between spinning bodies of any size and mass', () => {
    const random = new Random(4);
    const pairs = Array.from({ length: 24 }, (_, k) => ({
      x: 22 * (k & 1),
      y: 150 * (k >> 1) + random.range(-3, 3),
      vx: k & 1 ? -30 : 90,
      spin: random.range(-20, 20),
      radius: random.range(4, 9),
      mass: random.range(1, 20),
      restitution: [0, 0.5, 1][(k >> 1) % 3],
      friction: random.range(0, 1),
      rollingResistance: random.range(0, 0.2),
    }));
    const { position, velocity } = disagreement(options, pairs, stepsIn(0.4));
    expect(position).toBeLessThan(0.01);
    expect(velocity).toBeLessThan(0.02);
  });

  it('agrees on rods, ropes and springs, pinned and free', () => {
    const kinds = [
      {},
      { rope: true },
      { hertz: 2 },
      { hertz: 3, dampingRatio: 0.5 },
      { hertz: 2, rope: true },
    ];
    const both = [...kinds, ...kinds];
    const bodies = both.flatMap((_, k) => [
      { x: 300 * k, y: 0, radius: 1, mass: 3, type: k < kinds.length ? 'static' : 'dynamic' },
      { x: 300 * k + 40, y: 20, vx: 30, vy: -40, radius: 1, mass: 1 + k },
    ]);
    const links = both.map((kind, k) => [2 * k, 2 * k + 1, { length: kind.rope ? 50 : 44, ...kind }]);
    const falling = { ...options, gravity: { x: 0, y: 100 } };
    const { position, velocity } = disagreement(falling, bodies, stepsIn(1.5), links);
    expect(position).toBeLessThan(0.02);
    expect(velocity).toBeLessThan(0.1);
  });

  it.each([0, 0.3, 1])('agrees on two unlike blobs of liquid that meet, with viscosity %d', (viscosity) => {
    const blob = (left, vx, radius, mass) =>
      Array.from({ length: 25 }, (_, k) => {
        const place = { x: left + 1.95 * radius * (k % 5), y: 1.95 * radius * Math.floor(k / 5) };
        return { ...place, vx, radius, mass, viscosity, liquid: true };
      });
    const { position, velocity } = disagreement(
      options,
      [...blob(0, 40, 4, 50), ...blob(42, -30, 3.5, 90)],
      stepsIn(0.2),
    );
    expect(position).toBeLessThan(0.02);
    // The liquid's stiffness follows the rate of substeps, and so does what it makes of rounding.
    expect(velocity).toBeLessThan(0.0008 / substep);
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
