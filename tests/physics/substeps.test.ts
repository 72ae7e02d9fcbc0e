import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { measureOverlap, measureRmsSpeed, median } from '../../src/measure/index.ts';
import { matrix } from '../matrix.ts';
import { createScene, run, scatter } from './helpers.ts';

/** Loose rows, which fall into a heap. */
function heap({ radius = 4, rows, columns, gravity = 400, ...options }) {
  const pitch = 2.3 * radius;
  const [width, height] = [columns * pitch + radius, (rows + 18) * pitch];
  const world = new World({ width, height, gravity: { x: 0, y: gravity }, restitution: 0, ...options });
  scatter(world, rows * columns, (random, k) => ({
    x: ((k % columns) + 0.7) * pitch + random.range(-0.1, 0.1) * radius,
    y: height - (Math.floor(k / columns) + 0.5) * pitch,
    vx: random.range(-1, 1) * radius,
    radius,
  }));
  return world;
}

/** Stands a ball on one that is so many times lighter, on a ledge at `x`, `y`. Returns the upper one. */
function addLoad(world, ratio, { x = 0, y = 0, radius = 4 } = {}) {
  world.addTerrain({ shape: 'box', x: x - 5 * radius, y, width: 10 * radius, height: radius });
  world.add({ x, y: y - radius, radius, mass: 1 });
  return world.add({ x, y: y - 3 * radius, radius, mass: ratio });
}

describe.each([{}, { substeps: 32 }])('loads, with %o', (options) => {
  it.each([
    [30, 4, 400],
    [1000, 4, 400],
    [1000, 0.1, 9.8],
    [options.substeps ? 5000 : 19_000, 4, 400],
    [300, 3, 980],
  ])('bears a ball of %d times the mass, at radius %d and gravity %d', (ratio, radius, gravity) => {
    const world = new World({ gravity: { x: 0, y: gravity }, restitution: 0, ...options });
    const ball = addLoad(world, ratio, { radius });
    run(world, 400);
    expect(Math.abs(world.get(ball).y / radius + 3)).toBeLessThan(0.2);
  });

  it('puts 60 rows of radius 3 to sleep at a gravity of 980, with little overlap', () => {
    const world = heap({
      radius: 3,
      rows: 60,
      columns: matrix(12, 50),
      gravity: 980,
      sleep: true,
      ...options,
    });
    run(world, 900);
    expect(measureOverlap(world.bodies).max).toBeLessThan(0.2);
    expect(world.stats.awake).toBe(0);
  });

  it('stands 400 rows', () => {
    const world = heap({ rows: 400, columns: matrix(5, 12), ...options });
    run(world, 780);
    // Smooth grains slip into a closer order now and then, so one moment wouldn't do.
    const speeds = Array.from({ length: 24 }, () => {
      run(world, 10);
      return measureRmsSpeed(world.bodies);
    });
    expect(measureOverlap(world.bodies).mean).toBeLessThan(0.04);
    expect(median(speeds)).toBeLessThan(2);
  });
});

describe('the count of substeps', () => {
  const gravity = { x: 0, y: 400 };

  it('rises for a load, and falls back once that is gone', () => {
    const world = new World({ gravity, restitution: 0 });
    const ball = addLoad(world, 1000);
    expect(world.substeps).toBe(4);
    run(world, 120);
    expect(world.substeps).toBeGreaterThan(12);
    world.remove(ball);
    run(world, 360);
    expect(world.substeps).toBe(4);
  });

  it.each([
    [{ substeps: 4 }, 4],
    [{}, 64],
  ])('under a load that nothing bears, with %o, is %d', (options, count) => {
    const world = new World({ gravity, restitution: 0, ...options });
    addLoad(world, 30_000);
    run(world, 60);
    expect(world.substeps).toBe(count);
  });

  it('takes no notice of bodies that are put into each other', () => {
    const world = new World({ width: 600, height: 600, restitution: 0 });
    scatter(world, 200, (random) => ({ x: random.range(280, 320), y: random.range(280, 320), radius: 4 }));
    run(world, 120);
    expect(world.substeps).toBe(4);
  });

  it.each([0, 400])('stays low in a box that is too full, at a gravity of %d', (y) => {
    const world = new World({ width: 150, height: 150, gravity: { x: 0, y } });
    scatter(world, 400, (_, k) => ({ radius: k % 40 === 0 ? 14 : 4 }));
    run(world, 480);
    expect(world.substeps).toBeLessThan(7);
  });

  it('rises for a crowd that a force field presses together', () => {
    const world = new World({ width: 12, height: 250, restitution: 0 });
    scatter(world, 600, () => ({ radius: 1 }));
    for (let step = 0; step < 420; step++) {
      world.attract(6, 1400, 2000, 400);
      world.step();
    }
    // With 4 substeps it is 15%.
    expect(measureOverlap(world.bodies).mean).toBeLessThan(0.05);
  });

  it('changes with no jolt to a heap at rest', () => {
    const world = heap({ rows: 40, columns: 12, open: ['top'] });
    run(world, 600);
    const { count } = world;
    /** The fastest that the heap as a whole rises or sinks, in radii a step. */
    const fastestIn = (steps) => {
      const { y, previousY } = world.bodies;
      let fastest = 0;
      for (let step = 0; step < steps; step++) {
        world.step();
        const moved = y.subarray(0, count).reduce((sum, at, k) => sum + at - previousY[k], 0);
        fastest = Math.max(fastest, Math.abs(moved) / count / 4);
      }
      return fastest;
    };
    const ball = addLoad(world, 1000, { x: 50, y: -100 });
    expect(fastestIn(300)).toBeLessThan(0.05);
    expect(world.substeps).toBeGreaterThan(12);
    world.remove(ball);
    expect(fastestIn(400)).toBeLessThan(0.05);
    expect(world.substeps).toBe(4);
  });

  it('is the same without SIMD, on two threads, and after a restore', async () => {
    const start = heap({ radius: 2, rows: 70, columns: 60, gravity: 980 });
    run(start, 20);
    const bytes = start.snapshot();
    const worlds = [start, World.from(bytes, { simd: false }), await World.create({ threads: 2 })];
    worlds[2].restore(bytes);
    const futures = worlds.map((world) => {
      const counts = [world.substeps];
      for (let step = 0; step < 15; step++) {
        world.step();
        counts.push(world.substeps);
      }
      world.dispose();
      return { counts, hash: world.hash() };
    });
    expect(new Set(futures[0].counts).size).toBeGreaterThan(1);
    expect(futures.slice(1)).toEqual([futures[0], futures[0]]);
  });

  it.each([
    ['gas', {}],
    ['pile', {}],
    ['pile', { friction: 0.6, rollingResistance: 0.1 }],
    ['dam', {}],
  ])('is 4 in the settled %s, with %o', async (name, options) => {
    const scene = await createScene(name, { count: matrix(1024, 8192), ...options });
    run(scene, 600);
    expect(scene.world.substeps).toBe(4);
  });
});
