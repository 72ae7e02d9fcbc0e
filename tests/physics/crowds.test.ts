import { describe, expect, it } from 'vitest';
import { MAX_BODIES, World } from '../../src/index.ts';
import { measureEnergy, measureOverlap, measureRmsSpeed } from '../../src/measure/index.ts';
import { matrix } from '../matrix.ts';
import { countEscaped, createScene, run, scatter } from './helpers.ts';

describe('crowds', () => {
  it('keeps the energy of a gas for a minute', async () => {
    const { world } = await createScene('gas', { count: 2000 });
    const before = measureEnergy(world.bodies, 0, world.height);
    run(world, 3600);
    expect(Math.abs(measureEnergy(world.bodies, 0, world.height) / before - 1)).toBeLessThan(0.01);
    expect(countEscaped(world)).toBe(0);
  });

  it.each([
    [0, 600],
    [0.8, 1200],
  ])('settles a pile at restitution %d within %d steps', async (restitution, steps) => {
    const { world } = await createScene('pile', { count: 4096, restitution });
    run(world, steps);
    const overlap = measureOverlap(world.bodies);
    expect(overlap.mean).toBeLessThan(0.045);
    expect(overlap.max).toBeLessThan(0.3);
    expect(measureRmsSpeed(world.bodies)).toBeLessThan(2);
    expect(countEscaped(world)).toBe(0);
    expect(world.stats.bytes / world.count).toBeLessThan(600);
  });

  it.each(matrix([12_500], [50_000]))('piles up a flood of %d calmly', async (count) => {
    const scene = await createScene('flood', { count });
    run(scene, 1200);
    const { bodies } = scene.world;
    expect(measureOverlap(bodies).mean).toBeLessThan(0.05);
    expect(measureRmsSpeed(bodies)).toBeLessThan(2);
    expect(scene.world.substeps).toBe(4);
    expect(countEscaped(scene.world)).toBe(0);
  });

  it('takes a body of 100 times the mass without gaining energy or leaking', async () => {
    const { world } = await createScene('pile', { count: 1024, waves: true });
    run(world, 900);
    const heavy = world.add({ x: world.width / 2, y: 10, radius: 4, mass: 100 * Math.PI * 16 });
    const energy = () => {
      const { y, vx, vy } = world.get(heavy);
      const extra = 99 * Math.PI * 16 * ((vx * vx + vy * vy) / 2 + 400 * (world.height - y));
      return measureEnergy(world.bodies, 400, world.height) + extra;
    };
    const start = energy();
    for (let step = 0; step < 600; step++) {
      world.step();
      // The contacts' springs hold some energy too, which a pile at rest gives and takes.
      expect(energy() / start).toBeLessThan(1.0005);
      expect(countEscaped(world)).toBe(0);
    }
  });

  it('lets nothing through a thin floor under a kinematic press', () => {
    const world = new World({
      capacity: 301,
      width: 200,
      height: 200,
      gravity: { x: 0, y: 400 },
      restitution: 0,
    });
    world.addTerrain({ shape: 'segment', x1: 0, y1: 150, x2: 100, y2: 170 });
    world.addTerrain({ shape: 'segment', x1: 100, y1: 170, x2: 200, y2: 150 });
    scatter(world, 300, (random) => ({ y: random.range(60, 140), radius: 3 }));
    world.add({ x: 100, y: -150, radius: 150, vy: 90, type: 'kinematic' });
    run(world, 110);
    const { x, y } = world.bodies;
    for (let i = 0; i < 300; i++) expect(y[i]).toBeLessThan(170 - Math.abs(x[i] - 100) / 5);
  });

  it.each([0, 0.8, 1])(
    'spreads 300 bodies from one point, alike each time, at restitution %d',
    (restitution) => {
      const [first, second] = [0, 1].map(() => {
        const world = new World({ capacity: 300, width: 600, height: 600, restitution });
        for (let i = 0; i < 300; i++) world.add({ x: 300, y: 300, radius: 4 });
        run(world, 300);
        return world;
      });
      expect(countEscaped(first)).toBe(0);
      expect(measureOverlap(first.bodies).max).toBeLessThan(0.1);
      expect(first.hash()).toBe(second.hash());
    },
  );

  it('steps 50,000 bodies on one point with a bounded number of contacts', () => {
    const world = new World({ capacity: 50_000, width: 3000, height: 3000 });
    for (let i = 0; i < 50_000; i++) world.add({ x: 1500, y: 1500, radius: 4 });
    run(world, 5);
    expect(world.stats.contacts).toBeLessThan(50_000 * 8);
    expect(countEscaped(world)).toBe(0);
  });

  it('rests a giant on a bed of small bodies', () => {
    const world = new World({
      capacity: 4001,
      width: 400,
      height: 600,
      gravity: { x: 0, y: 100 },
      restitution: 0,
    });
    scatter(world, 4000, (random) => ({ y: random.range(400, 600), radius: 2 }));
    const giant = world.add({ x: 200, y: 150, radius: 120, mass: 9000 });
    run(world, 600);
    expect(measureOverlap(world.bodies).max).toBeLessThan(0.3);
    expect(world.get(giant).y).toBeLessThan(420);
    expect(countEscaped(world)).toBe(0);
  });

  it('keeps even the fastest bodies inside the walls and on their side of a thin segment', () => {
    const world = new World({ capacity: 200, width: 300, height: 300, restitution: 1 });
    world.addTerrain({ shape: 'segment', x1: 150, y1: 0, x2: 150, y2: 300 });
    scatter(world, 200, (r) => ({
      x: r.range(5, 140),
      radius: 2,
      vx: r.range(-1e8, 1e8),
      vy: r.range(-1e8, 1e8),
    }));
    run(world, 300);
    expect(countEscaped(world)).toBe(0);
    expect(Math.max(...world.bodies.x)).toBeLessThan(150);
  });

  it('brings back a body that was put outside the walls or inside a step', () => {
    const world = new World({ capacity: 2, width: 100, height: 100, gravity: { x: 0, y: 400 } });
    world.addTerrain({ shape: 'box', x: 0, y: 60, width: 50, height: 40 });
    world.add({ x: 400, y: -300, radius: 3 });
    world.add({ x: 5, y: 98, radius: 3 });
    run(world, 2);
    expect(countEscaped(world)).toBe(0);
  });

  it('has room for at least a million bodies', () => {
    const world = new World({ capacity: MAX_BODIES, width: 1e5, height: 1e5 });
    scatter(world, 1_000_000, () => ({ radius: 4, vx: 60 }));
    world.step();
    expect(world.count).toBe(1_000_000);
    expect(countEscaped(world)).toBe(0);
  });
});

it('a wide, deep pile with friction falls wholly asleep, and a trickle wakes only its own part', async () => {
  const { world } = await createScene('pile', {
    count: 40_000,
    friction: 0.6,
    rollingResistance: 0.1,
    sleep: true,
    waves: true,
  });
  run(world, 600);
  expect(world.stats.awake).toBe(0);
  for (let grain = 0; grain < 30; grain++) {
    world.add({ x: world.width / 2 + ((grain * 37) % 64), y: 330, radius: 4 });
    run(world, 6);
    expect(world.stats.awake).toBeLessThan(2000);
  }
});
