import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { distanceTo, run, scatter } from './helpers.ts';

function busyWorld() {
  const world = new World({ capacity: 3000, width: 1500, height: 1500 });
  world.addTerrain({ shape: 'box', x: 200, y: 300, width: 150, height: 40 });
  world.addTerrain({ shape: 'circle', x: 900, y: 800, radius: 90 });
  world.addTerrain({ shape: 'segment', x1: 100, y1: 1200, x2: 900, y2: 1000, radius: 3 });
  scatter(world, 3000, (r, i) => ({
    radius: 10 ** r.range(0, 1.2),
    vx: r.range(-200, 200),
    category: 1 << (i % 2),
  }));
  run(world, 10);
  return world;
}

const circlesOf = (world) => [...world.bodies.id].map((id) => ({ shape: 'circle', id, ...world.get(id) }));

describe('nearest', () => {
  it('finds the nearest surface in range, before and after it builds a grid, and through edits', () => {
    const world = busyWorld();
    const random = new Random(1);
    for (let query = 0; query < 200; query++) {
      const [x, y, mask] = [random.range(-50, 1550), random.range(-50, 1550), 1 + random.int(3)];
      const range = query % 10 === 0 ? Infinity : random.range(0, 30);
      let [expected, least] = [0, range];
      for (const id of world.bodies.id.subarray(0, world.count)) {
        const gap = distanceTo({ shape: 'circle', ...world.get(id) }, x, y);
        if (gap < least && world.getFilter(id).category & mask) [expected, least] = [id, gap];
      }
      expect(world.nearest(x, y, range, mask)).toBe(expected);
      if (expected !== 0) world.setPosition(expected, y, x);
    }
  });

  it('gives the first of equals, 0 for none, and an error for a bad range', () => {
    const world = new World({ capacity: 2 });
    expect(world.nearest(0, 0)).toBe(0);
    const [first] = [9, -9].map((x) => world.add({ x, y: 0, radius: 1 }));
    for (let query = 0; query < 20; query++) expect(world.nearest(0, 0, 8)).toBe(first);
    expect(world.nearest(0, 0, 7.9)).toBe(0);
    expect(() => world.nearest(0, 0, -1)).toThrow('range must be');
  });
});

describe('queries', () => {
  it('finds the bodies in a circle, in the same order before and after it builds a grid', () => {
    const world = busyWorld();
    const random = new Random(1);
    const out = [1, 2, 3];
    for (let round = 0; round < 3; round++) {
      const circles = circlesOf(world);
      for (let query = 0; query < 60; query++) {
        const [x, y, radius, mask] = [
          random.range(0, 1500),
          random.range(0, 1500),
          random.range(0, 90),
          1 + random.int(3),
        ];
        const expected = circles.filter(
          (circle, i) => (mask & (1 << (i % 2))) !== 0 && distanceTo(circle, x, y) < radius,
        );
        expect(world.queryCircle(x, y, radius, out, mask)).toBe(expected.length);
        expect(out).toEqual(expected.map(({ id }) => id));
      }
      if (round === 0) world.step();
      else world.setRadius(circles[5].id, 400);
    }
  });

  it('casts a ray to the first surface, as a march along it finds', () => {
    const world = busyWorld();
    const shapes = [...circlesOf(world), ...world.terrain];
    const random = new Random(2);
    let hits = 0;
    for (let query = 0; query < 150; query++) {
      const [x, y] = [random.range(200, 1300), random.range(200, 1300)];
      const [dx, dy] = [random.range(-150, 150), random.range(-150, 150)];
      const near = shapes.filter((shape) => distanceTo(shape, x, y) > 0 && distanceTo(shape, x, y) < 220);
      const hit = world.castRay(x, y, x + dx, y + dy);
      let least = Infinity;
      for (let t = 0; t < (hit?.fraction ?? 1) - 1e-4; t += 0.005) {
        for (const shape of near) least = Math.min(least, distanceTo(shape, x + dx * t, y + dy * t));
      }
      expect(least).toBeGreaterThan(0);
      if (!hit) continue;
      hits++;
      const shape = near.find(({ id }) => id === hit.id);
      expect(distanceTo(shape, hit.x, hit.y)).toBeCloseTo(0, 3);
      expect(distanceTo(shape, hit.x + hit.normalX, hit.y + hit.normalY)).toBeCloseTo(1, 2);
    }
    expect(hits).toBeGreaterThan(50);
  });

  it('hits walls and lines of no thickness, from either side', () => {
    const world = new World({ capacity: 1, width: 100, height: 100 });
    const line = world.addTerrain({ shape: 'segment', x1: 20, y1: 50, x2: 80, y2: 50 });
    expect(world.castRay(50, 10, 50, 90)).toMatchObject({ id: line, y: 50, normalY: -1, fraction: 0.5 });
    expect(world.castRay(50, 90, 50, 10)).toMatchObject({ id: line, normalY: 1 });
    expect(world.castRay(10, 10, 10, 190)).toMatchObject({ id: world.walls.bottom, y: 100 });
    expect(world.castRay(10, 10, 10, 90)).toBeUndefined();
  });

  it.each([0, 5000])(
    'hits the nearest body or piece alike, on a ray 1e9 long or from its very surface, at x = %d',
    (x) => {
      for (const add of ['add', 'addTerrain']) {
        const world = new World({ capacity: 2 });
        const [id] = [x + 50, x + 90].map((each) =>
          world[add]({ shape: 'circle', x: each, y: 0, radius: 5 }),
        );
        expect(world.castRay(x, 3, 1e9, 3)).toMatchObject({
          id,
          x: expect.closeTo(x + 46, 5),
          normalY: expect.closeTo(0.6, 5),
        });
        expect(world.castRay(-1e9, 3, 1e9, 3)).toMatchObject({ id, x: expect.closeTo(x + 46, 1) });
        for (let angle = 0; angle < 6.28; angle += 0.1) {
          const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
          expect(world.castRay(x + 50 + 5 * dx, 5 * dy, x + 50, 0)).toMatchObject({
            id,
            fraction: expect.closeTo(0, 6),
            normalX: expect.closeTo(dx, 5),
          });
          expect(world.castRay(x + 50 + 5 * dx, 5 * dy, x + 50 + 9 * dx, 9 * dy)).toBeUndefined();
        }
      }
    },
  );

  it('stays right through edits between queries', () => {
    const world = new World({ capacity: 600 });
    const random = new Random(3);
    const out = [];
    for (let round = 0; round < 6000; round++) {
      const [x, y, radius] = [random.range(0, 400), random.range(0, 400), random.range(1, 20)];
      const id = world.bodies.id[random.int(world.count)];
      const edit = world.count < 20 ? 0 : random.int(6);
      if (edit < 3 && world.count < 600) world.add({ x: y, y: x, radius });
      else if (edit === 3) world.setPosition(id, y, x);
      else if (edit === 4) world.setRadius(id, radius);
      else world.remove(id);
      const { bodies } = world;
      const isNear = (_, k) => Math.hypot(x - bodies.x[k], y - bodies.y[k]) - bodies.radius[k] < radius;
      world.queryCircle(x, y, radius, out);
      expect(out).toEqual([...bodies.id.subarray(0, world.count).filter(isNear)]);
    }
  });

  it('leaves the simulation as it was', () => {
    const [asked, unasked] = [busyWorld(), busyWorld()];
    for (let query = 0; query < 50; query++) asked.queryCircle(query * 20, 700, 50, []);
    for (const world of [asked, unasked]) run(world, 30);
    expect(asked.hash()).toBe(unasked.hash());
  });
});
