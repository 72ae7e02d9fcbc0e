/** Changes to a body's mass, type and gravity, to a link's strength, and the calls that take many bodies. */
import { describe, expect, test } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { rows, run } from './helpers.ts';
import { box, GRAVITY, mean, seenFrom, trace, yard } from './rigid-helpers.ts';

const falling = (options) => new World({ gravity: { x: 0, y: GRAVITY }, ...options });
const ADD = {
  circle: (world, options) => world.add({ radius: 10, ...options }),
  box: (world, options) => world.addRigid({ shape: 'box', width: 20, height: 20, ...options }),
};

describe.each(Object.keys(ADD))('a %s', (kind) => {
  const add = ADD[kind];

  test('with a new mass collides and spins as one that was added with it', () => {
    const [changed, born] = [true, false].map((isChanged) => {
      const world = new World({ restitution: 1 });
      const id = add(world, { x: 0, y: 0, vx: 100, mass: isChanged ? 7 : 300 });
      if (isChanged) world.setMass(id, 300);
      add(world, { x: 50, y: 0, mass: 100 });
      run(world, 60);
      world.push(id, 0, 300, world.get(id).x + 10, 0);
      return world.get(id);
    });
    // An elastic blow leaves (m − M) / (m + M) of the speed.
    expect(changed.vx).toBeCloseTo(50, 1);
    expect(changed.spin).toBeCloseTo(born.spin, 4);
  });

  test('that becomes light on a rope or on the floor is not thrown, and the rope bears its new weight', () => {
    const world = yard({ restitution: 0 });
    const [hung, lying] = [
      add(world, { x: 100, y: 200, mass: 1e5 }),
      add(world, { x: 500, y: 990, mass: 1e5 }),
    ];
    const rope = world.link(world.add({ x: 100, y: 100, radius: 2, type: 'static' }), hung, { rope: true });
    run(world, 60);
    for (const id of [hung, lying]) world.setMass(id, 10);
    const speeds = trace(world, 30, () => [hung, lying].map((id) => Math.abs(world.get(id).vy)));
    expect(Math.max(...speeds.flat())).toBeLessThan(5);
    expect(world.getLink(rope).force / (10 * GRAVITY)).toBeCloseTo(1, 1);
  });

  test('keeps its mass and gravity scale through every type, and through a snapshot', () => {
    const source = falling();
    const id = add(source, { x: 0, y: 0, vx: 30, spin: 2, mass: 50, gravityScale: 0.5 });
    source.setType(id, 'kinematic');
    run(source, 60);
    expect(source.get(id)).toMatchObject({ x: expect.closeTo(30, 2), y: 0, vx: 30, spin: 2 });
    source.setType(id, 'static');
    const world = World.from(source.snapshot());
    run(world, 10);
    expect([world.getType(id), world.getMass(id)]).toEqual(['static', Infinity]);
    expect(world.get(id)).toMatchObject({ x: expect.closeTo(30, 2), vx: 0, spin: 0 });
    world.setType(id, 'dynamic');
    run(world, 60);
    expect([world.getMass(id), world.get(id).vy]).toEqual([
      expect.closeTo(50, 3),
      expect.closeTo(GRAVITY / 2, 1),
    ]);
  });

  test('that was added static has its options once it is dynamic, and wakes what lay on it', () => {
    const world = falling({ sleep: true, restitution: 0 });
    for (let k = 0; k < 100; k++) world.add({ x: 500 + 10 * k, y: 0, radius: 2, type: 'static' });
    const id = add(world, { x: 0, y: 0, type: 'static', mass: 9 });
    const plain = add(world, { x: 100, y: 0, type: 'static' });
    const rider = add(world, { x: 0, y: -20 });
    run(world, 200);
    expect(world.isAsleep(rider)).toBe(true);
    world.setGravityScale(plain, -1);
    for (const each of [id, plain]) world.setType(each, 'dynamic');
    run(world, 60);
    expect([id, plain].map((each) => world.getMass(each))).toEqual([
      expect.closeTo(9),
      expect.closeTo(world.getMass(rider)),
    ]);
    expect([id, plain, rider].map((each) => Math.round(world.get(each).vy / GRAVITY))).toEqual([1, -1, 1]);
  });

  test('wakes and rises as its gravity is turned round', () => {
    const world = yard({ sleep: true, restitution: 0 });
    const id = add(world, { x: 500, y: 990 });
    run(world, 90);
    world.setGravityScale(id, -0.5);
    run(world, 30);
    expect(world.get(id).vy).toBeCloseTo(-GRAVITY / 4, -0.5);
  });

  test('holds its links and joints while both ends are static, and swings on them again', () => {
    const world = falling();
    const pin = world.add({ x: 0, y: 0, radius: 2, type: 'static' });
    const [linked, joined] = [add(world, { x: 100, y: 0 }), add(world, { x: -100, y: 500 })];
    world.link(pin, linked);
    world.join(0, joined, { type: 'hinge', x: 0, y: 500 });
    for (const type of ['static', 'dynamic']) {
      run(world, 20);
      for (const id of [linked, joined]) world.setType(id, type);
    }
    const { y } = world.get(linked);
    run(world, 20);
    expect(world.get(linked).y).toBeGreaterThan(y + 10);
    expect(Math.hypot(world.get(linked).x, world.get(linked).y)).toBeCloseTo(100, 0);
    expect(Math.hypot(world.get(joined).x, world.get(joined).y - 500)).toBeCloseTo(100, 0);
  });

  test('breaks its link and its joint once they are weaker than its weight, even in its sleep', () => {
    const world = falling({ sleep: true });
    const [a, b] = [0, 200].map((x) => add(world, { x, y: 50, mass: 10, damping: 5 }));
    const ties = [
      world.link(world.add({ x: 0, y: 0, radius: 2, type: 'static' }), a, { breakForce: 1 }),
      world.join(0, b, { type: 'hinge', x: 200, y: 0, breakForce: 1 }),
    ];
    for (const [share, lasts] of [
      [Infinity, true],
      [1.2, true],
      [0.8, false],
    ]) {
      for (const id of ties) world.setBreakForce(id, share * 10 * GRAVITY);
      run(world, 90);
      expect(ties.map((id) => world.has(id))).toEqual([lasts, lasts]);
    }
  });
});

test('a projectile becomes a ball with its own material, and a ball a projectile', () => {
  const world = new World({ width: 200, height: 200 });
  const spare = world.add({ x: 20, y: 20, radius: 4 });
  const id = world.add({
    x: 100,
    y: 100,
    vx: 300,
    radius: 5,
    type: 'projectile',
    pierce: 3,
    mass: 4,
    restitution: 0.5,
  });
  run(world, 30);
  world.setType(id, 'dynamic');
  world.remove(spare);
  world.setVelocity(id, 0, 300);
  run(world, 30);
  expect([world.getMass(id), world.get(id).vy]).toEqual([expect.closeTo(4), expect.closeTo(-150, 1)]);
  const target = world.add({ x: world.get(id).x, y: 50, radius: 4 });
  world.setType(id, 'projectile');
  expect(trace(world, 60, () => rows(world.hits, 'target', 'pierced')).flat()).toEqual([
    { target, pierced: 0 },
  ]);
});

describe('pullTo', () => {
  test.each([false, true])('follows a critically damped spring, with sleep %s', (sleep) => {
    const world = new World({ sleep, stepSeconds: 0.001 });
    const [id, fixed] = ['dynamic', 'static'].map((type, k) =>
      world.add({ x: 0, y: 500 * k, radius: 1, type }),
    );
    run(world, 700);
    for (let step = 1; step <= 500; step++) {
      world.pullTo([30, 30], Float32Array.of(-40, 0), 2);
      world.step();
      const phase = 4 * Math.PI * step * 0.001;
      expect(Math.abs(world.get(id).x / 30 - (1 - (1 + phase) * Math.exp(-phase)))).toBeLessThan(0.01);
    }
    expect([world.get(id).y / world.get(id).x, world.get(fixed).x]).toEqual([expect.closeTo(-4 / 3), 0]);
  });

  test('gives the same bits without SIMD, and leaves projectiles alone', () => {
    const [fast, plain] = [true, false].map((simd) => {
      const world = new World({ simd });
      const xs = Float64Array.from({ length: 40 }, (_, k) => 30 * Math.sin(k));
      for (let k = 0; k < 37; k++)
        world.add({ x: 9 * k, y: 0, radius: 4, type: k === 5 ? 'projectile' : 'dynamic', mask: +(k !== 5) });
      trace(world, 30, () => world.pullTo(xs, xs, 1.7));
      return [world.hash(), world.bodies.x[5]];
    });
    expect([fast, fast[1]]).toEqual([plain, 45]);
  });

  test('never overshoots, and lets a body that has arrived sleep', () => {
    const world = new World({ sleep: true });
    const id = world.add({ x: 0, y: 0, radius: 4 });
    const xs = trace(world, 90, () => world.pullTo([100], [0], 1000) ?? world.get(id).x);
    expect([Math.max(...xs), world.isAsleep(id)]).toEqual([expect.closeTo(100, 3), true]);
  });
});

describe('queryBox and castCircle', () => {
  /** Bodies of both kinds, and each one's distance from a point. */
  function scatter(seed) {
    const random = new Random(seed);
    const range = (min, max) => random.range(min, max);
    const world = new World();
    const bodies = Array.from({ length: 700 }, (_, k) => {
      const [x, y, size, category] = [range(0, 1000), range(0, 1000), range(1, 14), 1 + (k & 1)];
      if (k % 7 !== 0) {
        const id = world.add({ x, y, radius: size, category });
        const own = world.get(id);
        return { id, category, distance: (atX, atY) => Math.hypot(atX - own.x, atY - own.y) - own.radius };
      }
      const id = box(world, x, y, 4 * size, size, { angle: range(0, 3), category });
      const distance = (atX, atY) => {
        const own = seenFrom(world, id, atX, atY);
        const [pastX, pastY] = [Math.abs(own.x) - 2 * size, Math.abs(own.y) - size / 2];
        return Math.hypot(Math.max(pastX, 0), Math.max(pastY, 0)) + Math.min(Math.max(pastX, pastY), 0);
      };
      return { id, category, distance };
    });
    return { world, bodies, range };
  }

  /** The least of a convex function between two numbers, and where that is. */
  function least(measure, from, to) {
    let [low, high] = [from, to];
    for (let round = 0; round < 30; round++) {
      const third = (high - low) / 3;
      if (measure(low + third) < measure(high - third)) high -= third;
      else low += third;
    }
    return [measure(low), low];
  }

  test('a box finds just the bodies that reach into it, in the order of the arrays', () => {
    const { world, bodies, range } = scatter(1);
    const found = [7];
    const counts = Array.from({ length: 40 }, (_, k) => {
      const [x, y, width, height] = [
        range(0, 900),
        range(0, 900),
        k % 8 === 0 ? 0 : range(0, 300),
        range(0, 200),
      ];
      const mask = 1 + (k % 3);
      const expected = bodies.filter(({ id, category, distance }) => {
        const centre = world.get(id);
        const [nearX, nearY] = [
          Math.max(x, Math.min(centre.x, x + width)),
          Math.max(y, Math.min(centre.y, y + height)),
        ];
        if (!(category & mask) || Math.hypot(nearX - centre.x, nearY - centre.y) > centre.radius)
          return false;
        return least((atX) => least((atY) => distance(atX, atY), y, y + height)[0], x, x + width)[0] < 0;
      });
      expect(world.queryBox(x, y, width, height, found, mask)).toBe(expected.length);
      const isCircle = ({ id }) => world.indexOf(id) >= 0;
      expect(found).toEqual(
        [...expected.filter(isCircle), ...expected.filter((each) => !isCircle(each))].map(({ id }) => id),
      );
      return expected.length;
    });
    expect(mean(counts)).toBeGreaterThan(5);
  });

  test('a circle stops where it first touches a body', () => {
    const { world, bodies, range } = scatter(2);
    const hits = Array.from({ length: 40 }, () => {
      const [x, y, dx, dy, radius] = [
        range(0, 1000),
        range(0, 1000),
        range(-60, 60),
        range(-60, 60),
        range(0, 6),
      ];
      if (bodies.some(({ distance }) => distance(x, y) < radius)) return 0;
      const near = bodies.filter(({ distance }) => distance(x, y) < 100);
      const touched = (share) =>
        near.find(({ distance }) => distance(x + dx * share, y + dy * share) <= radius);
      const share = Array.from({ length: 401 }, (_, k) => k / 400).find(touched);
      const hit = world.castCircle(x, y, x + dx, y + dy, radius);
      expect(hit?.id).toBe(touched(share ?? 0)?.id);
      if (!hit) return 0;
      expect(hit.fraction).toBeCloseTo(share, 2);
      expect(touched(share).distance(hit.x - hit.normalX * radius, hit.y - hit.normalY * radius)).toBeCloseTo(
        0,
        2,
      );
      return 1;
    });
    expect(mean(hits)).toBeGreaterThan(0.2);
  });

  test.each(['terrain', 'circle', 'box'])(
    'a player finds the %s that it stands in, and not itself or the wall beside it',
    (kind) => {
      const world = new World();
      const ground =
        kind === 'terrain'
          ? world.addTerrain({ shape: 'box', x: -10, y: 0, width: 20, height: 20 })
          : ADD[kind](world, { x: 0, y: 10 });
      world.addTerrain({ shape: 'box', x: 7.9, y: -50, width: 20, height: 45 });
      world.add({ x: 0, y: -7.9, radius: 8 });
      expect(world.castCircle(0, -7.9, 0, 0, 8)).toMatchObject({ id: ground, fraction: 0, normalY: -1 });
      expect(world.castCircle(0, -7.9, 0, -30, 8)).toBeUndefined();
    },
  );
});

test.each([
  [(world, { ball }) => world.setMass(ball, 0), /mass must be/],
  [(world, { ground }) => world.setMass(ground, 5), /id of terrain/],
  [(world, { ball }) => world.setType(ball, 'fixed'), /type must be one of/],
  [
    (world, { crate }) => world.setType(crate, 'projectile'),
    /type must be one of dynamic, static, kinematic/,
  ],
  [(world, { ball }) => world.setType(ball, 'projectile'), /links or joints/],
  [(world, { drop }) => world.setType(drop, 'static'), /liquid body must stay dynamic/],
  [(world, { ball }) => world.setGravityScale(ball, '1'), /scale must be/],
  [(world, { ball }) => world.setBreakForce(ball, 5), /live link's or joint's, but \d+ is the id of a body/],
  [(world, { link }) => world.setBreakForce(link, -1), /force must be/],
  [(world) => world.pullTo([0], [0, 0], 1), /xs.length must be at least the 2 bodies/],
  [(world) => world.pullTo([5, 5], [0, Number.NaN], 1), /ys\[1\] must be/],
  [(world) => world.pullTo(Float32Array.of(0, Number.NaN, 0), [0, 0], 1), /xs\[1\] must be/],
  [(world) => world.pullTo(5, 5, 1), /xs must be an array/],
  [(world) => world.pullTo([5, 5], [5, 5]), /hertz must be/],
  [(world) => world.queryBox(0, 0, -1, 5, []), /width must be/],
  [(world) => world.castCircle(0, 0, 5, 5), /radius must be/],
])('bad arguments are named, and change nothing: %#', (call, message) => {
  const world = new World();
  const [ball, crate] = [ADD.circle(world, { x: 0, y: 0 }), ADD.box(world, { x: 50, y: 0 })];
  const drop = world.add({ x: 90, y: 0, radius: 2, liquid: true });
  const ground = world.addTerrain({ shape: 'circle', x: 0, y: 90, radius: 5 });
  const link = world.link(ball, crate);
  const before = world.snapshot();
  expect(() => call(world, { ball, crate, drop, ground, link })).toThrow(message);
  expect(world.snapshot()).toEqual(before);
});
