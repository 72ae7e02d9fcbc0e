import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { rows, run, scatter } from './helpers.ts';

/** `Math.hypot` is many times slower. */
const length = (x, y) => Math.sqrt(x * x + y * y);
const hitsOf = (world) => rows(world.hits, 'projectile', 'target');
const shoot = (world, options) =>
  world.add({ x: 0, y: 0, radius: 1, vx: 6000, type: 'projectile', ...options });

describe('projectiles', () => {
  it('hits only the nearer of two targets, stops there, and pushes nothing', () => {
    const world = new World({ capacity: 3 });
    world.add({ x: 70, y: 0, radius: 4 });
    const target = world.add({ x: 40, y: 0, radius: 4 });
    const projectile = shoot(world);
    world.step();
    expect(rows(world.hits, 'projectile', 'target', 'vx')).toEqual([{ projectile, target, vx: 6000 }]);
    world.step();
    expect(world.hits.count).toBe(0);
    expect(world.get(projectile)).toMatchObject({ x: 35, vx: 0 });
    expect(world.get(target)).toMatchObject({ x: 40, vx: 0 });
  });

  it.each([
    [{ shape: 'box', x: 30, y: -9, width: 0.1, height: 18 }],
    [{ shape: 'circle', x: 32, y: 0, radius: 2 }],
    [{ shape: 'segment', x1: 30, y1: -9, x2: 30, y2: 9 }],
  ])('is stopped by %j before the body behind it', (piece) => {
    const world = new World({ capacity: 2 });
    const target = world.addTerrain(piece);
    world.add({ x: 60, y: 0, radius: 4 });
    const projectile = shoot(world);
    world.step();
    expect(hitsOf(world)).toEqual([{ projectile, target }]);
    expect(world.get(projectile).x).toBeCloseTo(29, 4);
  });

  it('names the wall that it hits, leaves by an open side, and can be sent off again', () => {
    const world = new World({ capacity: 1, width: 100, height: 100, open: ['left'] });
    const projectile = shoot(world, { x: 50, y: 50, vx: 1e8 });
    world.step();
    expect(hitsOf(world)).toEqual([{ projectile, target: world.walls.right }]);
    world.setVelocity(projectile, -6000, 0);
    run(world, 2);
    expect(world.get(projectile).x).toBeCloseTo(-101, 3);
  });

  it('ignores gravity, other projectiles, sensors and what its mask leaves out', () => {
    const world = new World({ capacity: 4, gravity: { x: 0, y: 400 } });
    const projectile = shoot(world, { mask: ~2 });
    shoot(world, { x: 100, vx: -6000, mask: 0x4 });
    world.add({ x: 30, y: 0, radius: 4, type: 'static', sensor: true });
    world.add({ x: 60, y: 0, radius: 4, type: 'static', category: 2 });
    world.step();
    expect(world.hits.count).toBe(0);
    expect(world.get(projectile)).toMatchObject({ x: 100, y: 0, vy: 0 });
  });

  it('hits a target that crosses its path during the step', () => {
    const world = new World({ capacity: 2 });
    const target = world.add({ x: 50, y: -12, radius: 4, vy: 1440 });
    const projectile = shoot(world);
    world.step();
    expect(hitsOf(world)).toEqual([{ projectile, target }]);
  });

  it('gives one kill when two reach one target, and touches no other body', () => {
    const world = new World({ capacity: 5 });
    const target = world.add({ x: 50, y: 0, radius: 4 });
    shoot(world);
    shoot(world, { x: 100, vx: -6000 });
    const bystander = world.add({ x: 50, y: 90, radius: 4 });
    world.step();
    const kills = [];
    for (const hit of hitsOf(world)) {
      world.remove(hit.projectile);
      if (world.remove(hit.target)) kills.push([hit.target, world.add({ x: 0, y: 200, radius: 1 })]);
    }
    expect(kills).toEqual([[target, expect.any(Number)]]);
    expect([...world.bodies.id.subarray(0, world.count)].sort()).toEqual([bystander, kills[0][1]].sort());
  });

  it('agrees with a march along each path, among thousands of mixed targets', () => {
    const world = new World({
      capacity: 6000,
      width: 2000,
      height: 2000,
      open: ['left', 'right', 'top', 'bottom'],
    });
    const targets = scatter(world, 3000, (r) => ({ radius: 10 ** r.range(0, 1.3), type: 'static' }));
    const circles = targets.map((id) => ({ id, ...world.get(id) }));
    const random = new Random(2);
    const speeds = () => ({ vx: random.range(-9000, 9000), vy: random.range(-9000, 9000) });
    const shots = scatter(world, 3000, () => ({ radius: 1, type: 'projectile', ...speeds() }), 3);
    const starts = shots.map((id) => world.get(id));
    world.step();
    const struck = new Map(hitsOf(world).map((hit) => [hit.projectile, hit.target]));
    expect(struck.size).toBeGreaterThan(1000);

    shots.forEach((id, k) => {
      const [from, to] = [starts[k], world.get(id)];
      const gap = (circle, t) =>
        length(from.x + (to.x - from.x) * t - circle.x, from.y + (to.y - from.y) * t - circle.y) -
        circle.radius -
        1;
      // Whatever touches the path is within half its length of its middle.
      const reach = Math.hypot(to.x - from.x, to.y - from.y) / 2 + 1;
      const near = circles.filter((circle) => gap(circle, 0.5) < reach);
      if (struck.has(id))
        expect(
          gap(
            near.find((circle) => circle.id === struck.get(id)),
            1,
          ),
        ).toBeLessThan(0.001);
      else expect(to.x).toBeCloseTo(from.x + from.vx / 60, 2);
      if (to.x === from.x && to.y === from.y) return;
      let least = Infinity;
      for (let t = 0; t <= 1; t += 0.01) for (const circle of near) least = Math.min(least, gap(circle, t));
      expect(least).toBeGreaterThan(-0.051);
    });
  });

  it.each([
    { targets: 3, side: 100, centre: 0 },
    { targets: 300, side: 1000, centre: 0 },
    { targets: 300, side: 6000, centre: -20_000 },
  ])('misses no hit where it outnumbers $targets moving targets, in a field of $side', (field) => {
    const world = new World({ capacity: 20_000 + field.targets });
    const random = new Random(5);
    const add = (type, radius, speed) => {
      const [x, y] = [0, 0].map(() => field.centre + random.range(-0.5, 0.5) * field.side);
      const [vx, vy] = [0, 0].map(() => random.range(-speed, speed));
      const id = world.add({ type, radius, x, y, vx, vy });
      return { id, ...world.get(id) };
    };
    const targets = Array.from({ length: field.targets }, () => add('kinematic', random.range(2, 9), 200));
    const shots = Array.from({ length: 20_000 }, () => add('projectile', random.range(0.5, 3), 3000));
    world.step();
    const struck = new Set(hitsOf(world).map((hit) => hit.projectile));
    expect(struck.size).toBeGreaterThan(100);

    const leastGap = (shot, target) => {
      const x = shot.x - target.x;
      const y = shot.y - target.y;
      const dx = (shot.vx - target.vx) / 60;
      const dy = (shot.vy - target.vy) / 60;
      const t = Math.max(0, Math.min(1, -(x * dx + y * dy) / (dx * dx + dy * dy)));
      return length(x + dx * t, y + dy * t) - shot.radius - target.radius;
    };
    const wrong = shots.filter((shot) => {
      const gap = targets.reduce((least, target) => Math.min(least, leastGap(shot, target)), Infinity);
      return struck.has(shot.id) ? gap > 0.001 : gap < -0.2;
    });
    expect(wrong).toEqual([]);
  });

  it.each([
    { crowd: 'sparse', side: 1500 },
    { crowd: 'overlapping', side: 400 },
    { crowd: 'heaped', side: 60 },
  ])(
    'hits the same $crowd targets at the same places, however many others fly, ties included',
    ({ side }) => {
      const outcome = (bystanders) => {
        const world = new World({ capacity: 2000 });
        const random = new Random(8);
        const somewhere = () => ({ x: random.range(0, side), y: random.range(0, side) });
        for (let k = 0; k < 200; k++) {
          // Twins on one spot are touched at the same moment.
          const twin = { ...somewhere(), radius: random.range(3, 12), type: 'kinematic' };
          for (const _ of [0, 1]) world.add(twin);
        }
        const shots = Array.from({ length: 350 }, () =>
          shoot(world, { ...somewhere(), vx: random.range(-4000, 4000), vy: random.range(-4000, 4000) }),
        );
        for (let k = 0; k < bystanders; k++) shoot(world, { x: -1e5, vx: 0 });
        world.step();
        return { hits: hitsOf(world), shots: shots.map((id) => world.get(id)) };
      };
      const few = outcome(0);
      expect(few.hits.length).toBeGreaterThan(20);
      expect(outcome(1000)).toEqual(few);
    },
  );
});
