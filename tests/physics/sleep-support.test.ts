import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { rows, run } from './helpers.ts';
import { keptAwake } from './sleepers.ts';

const GRAVITY = { x: 0, y: 400 };
const radians = (degrees) => (degrees * Math.PI) / 180;

describe.each([undefined, 32])('sleep, with substeps %s,', (substeps) => {
  const create = (options) => new World({ restitution: 0, sleep: true, substeps, ...options });

  it.each([
    [20, 400, 1],
    [0.5, 9.81, 0.2],
    [100, 980, 0.1],
  ])('lets radius %d, at gravity %d, slide down a smooth slope of %d°', (radius, gravity, degrees) => {
    const world = create({ gravity: { x: 0, y: gravity } });
    const [cos, sin] = [Math.cos(radians(degrees)), Math.sin(radians(degrees))];
    const end = 20 * radius;
    world.addTerrain({ shape: 'segment', x1: -end * cos, y1: -end * sin, x2: end * cos, y2: end * sin });
    const ball = world.add({ x: radius * sin, y: -radius * cos, radius });
    run(world, 180);
    expect(world.get(ball).x / ((gravity * sin * 3 ** 2) / 2)).toBeCloseTo(1, 1);
  });

  it.each([
    [20, 400, 5],
    [50, 2000, 5],
    [30, 200, 0.3],
  ])('leaves a pendulum swinging: radius %d, length %d, from %d°', (radius, length, degrees) => {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = create({ gravity: GRAVITY, sleep });
      const [x, y] = [length * Math.sin(radians(degrees)), length * Math.cos(radians(degrees))];
      const bob = world.add({ x, y, radius });
      world.link(world.add({ x: 0, y: 0, radius: 1, type: 'static' }), bob);
      run(world, 600);
      return world.get(bob);
    });
    expect(asleep).toEqual(awake);
  });

  it.each([
    ['in space', 50, 4, 0],
    ['in space', 0.5, 0.002, 0],
    ['on a smooth floor', 50, 4, 400],
    ['on a smooth floor', 4, 0.02, 400],
  ])('lets a body drift %s: radius %d at %d', (_, radius, vx, gravity) => {
    const world = create({ width: 10 * radius, height: 4 * radius, gravity: { x: 0, y: gravity } });
    const ball = world.add({ x: 2 * radius, y: (gravity > 0 ? 3 : 2) * radius, radius, vx });
    run(world, 300);
    expect((world.get(ball).x - 2 * radius) / (5 * vx)).toBeCloseTo(1, 1);
  });

  it.each([
    ['on a smooth floor', 400, 100],
    ['in space', 0, matrix(100, 300)],
  ])('passes a gentle push to the end of a row %s', (_, gravity, count) => {
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = create({ width: 9000, height: 100, gravity: { x: 0, y: gravity }, sleep });
      const ids = Array.from({ length: count }, (_, k) =>
        world.add({ x: 100 + 8 * k, y: 96, radius: 4, mass: 1 }),
      );
      run(world, 40);
      expect(world.stats.awake).toBe(sleep ? 0 : count);
      const { x } = world.get(ids.at(-1));
      for (let step = 0; step < 300; step++) {
        world.push(ids[0], (0.08 * count) / 60, 0);
        world.step();
      }
      return world.get(ids.at(-1)).x - x;
    });
    // It gains a fiftieth of a radius a second, for five seconds.
    expect(awake).toBeCloseTo(1, 0);
    expect(Math.abs(asleep - awake)).toBeLessThan(0.2);
  });

  it('takes the bodies in a spinning ring that touches none, until it is moved against one', () => {
    const world = create({ friction: 0.5 });
    const ring = world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: 100 });
    world.setTerrainMotion(ring, { spin: 5 });
    const ids = [-90, -30, 0, 60].map((x) => world.add({ x, y: 0, radius: 4 }));
    run(world, 40);
    expect(world.stats.awake).toBe(0);
    world.setTerrainMotion(ring, { vx: 20, spin: 5 });
    run(world, 30);
    expect(ids.map((id) => world.isAsleep(id))).toEqual([false, true, true, true]);
    expect(world.get(ids[0]).x).toBeGreaterThan(-87);
  });

  it('leaves a deep heap at the height that it has awake, and it keeps that as it wakes', () => {
    const columns = matrix(8, 24);
    const heightOf = ({ bodies: { y, count } }) =>
      500 - y.subarray(0, count).reduce((sum, each) => sum + each) / count;
    const [asleep, awake] = [true, false].map((sleep) => {
      const world = create({ width: 7 * columns, height: 500, gravity: { x: 0, y: 980 }, sleep });
      const random = new Random(1);
      for (let k = 0; k < 60 * columns; k++) {
        const [x, y] = [3.5 + 7 * (k % columns), 496.5 - 7 * Math.floor(k / columns)];
        world.add({ x: x + random.range(-0.2, 0.2), y, radius: random.range(2.7, 3.3) });
      }
      run(world, substeps ? 300 : 900);
      return world;
    });
    const height = heightOf(asleep);
    expect(asleep.stats.awake).toBe(0);
    expect(Math.abs(height / heightOf(awake) - 1)).toBeLessThan(0.02);
    run(asleep, 300);
    expect(Math.abs(heightOf(keptAwake(asleep, 20)) / height - 1)).toBeLessThan(0.01);
  });

  it('lets a floating grain fall when every drop is removed', () => {
    const world = create({ width: 64, height: 200, gravity: GRAVITY });
    const drops = Array.from({ length: 48 }, (_, k) =>
      world.add({
        x: 4 + 8 * (k % 8),
        y: 196 - 8 * Math.floor(k / 8),
        radius: 4,
        liquid: true,
        viscosity: 0.5,
      }),
    );
    const grain = world.add({ x: 31, y: 145, radius: 4, mass: 10 });
    for (let step = 0; step < 1500 && !world.isAsleep(grain); step++) world.step();
    expect([world.isAsleep(grain), world.get(grain).y < 170]).toEqual([true, true]);
    for (const drop of drops) world.remove(drop);
    run(world, 60);
    expect(world.get(grain).y).toBeCloseTo(196, 0);
  });

  it.each(['static', 'kinematic', 'dynamic'])(
    'sends one separation when a %s sensor over a sleeper goes',
    (type) => {
      const world = create({});
      const [sleeper, sensor] = [{}, { type, sensor: true }].map((body) =>
        world.add({ x: 0, y: 0, radius: 4, ...body }),
      );
      run(world, 40);
      expect([world.isAsleep(sleeper), world.contacts.count]).toEqual([true, 1]);
      world.remove(sensor);
      const lists = [0, 1].map(() => {
        world.step();
        return [world.contacts.count, rows(world.separations, 'a', 'b')];
      });
      expect(lists).toEqual([
        [0, [{ a: sensor, b: sleeper }]],
        [0, []],
      ]);
    },
  );
});

it('lets the substeps fall when a sleeping load is removed, and keeps none for a load that has passed', () => {
  const world = new World({ width: 200, height: 100, gravity: GRAVITY, restitution: 0, sleep: true });
  const [, load] = [1, 1000].map((mass, k) => world.add({ x: 50, y: 96 - 8 * k, radius: 4, mass }));
  run(world, 120);
  const bystander = world.add({ x: 150, y: 96, radius: 4 });
  run(world, 600);
  expect([world.stats.awake, world.substeps > 12]).toEqual([0, true]);
  world.remove(load);
  run(world, 400);
  expect([world.isAsleep(bystander), world.substeps]).toEqual([true, 4]);
});
