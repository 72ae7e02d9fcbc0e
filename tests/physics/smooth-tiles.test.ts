import { describe, expect, test } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { box, degrees, fill, GRAVITY } from './rigid-helpers.ts';

const falling = (options) => new World({ gravity: { x: 0, y: GRAVITY }, restitution: 0, ...options });

/** Tiles 1 wide from the origin, solid where a test holds at their centres. */
function mapOf(columns, rows, isSolid, options) {
  const solid = Uint8Array.from({ length: columns * rows }, (_, k) =>
    isSolid((k % columns) + 0.5, Math.floor(k / columns) + 0.5),
  );
  return { shape: 'tiles', x: 0, y: 0, size: 1, columns, solid, smooth: true, ...options };
}

/** The same slope as a smooth map and as a segment. It passes through (0, 40.3), and so through no tile's centre. */
function slopes(angle, options) {
  const slope = Math.tan((angle * Math.PI) / 180);
  const [columns, rows] = [400, Math.ceil(60 + 400 * slope)];
  const pieces = [
    mapOf(columns, rows, (x, y) => y > 40.3 + x * slope),
    { shape: 'segment', x1: 0, y1: 40.3, x2: columns, y2: 40.3 + columns * slope },
  ];
  const worlds = pieces.map((piece) => {
    const world = falling(options);
    world.addTerrain(piece);
    return world;
  });
  return [worlds, (x) => 40 + x * slope];
}

describe('a smooth map', () => {
  test.each(matrix([17, 40], [5, 10, 17, 26, 33, 40, 44, 45, 60]))(
    'bounces a ball as a segment does, at %d°',
    (angle) => {
      const [worlds, heightAt] = slopes(angle, { gravity: { x: 0, y: 0 }, restitution: 1 });
      const errors = Array.from({ length: 40 }, (_, k) => {
        const x = 40 + 7.77 * k;
        const [smooth, exact] = worlds.map((world) => {
          const id = world.add({ x, y: heightAt(x) - 20, vy: 200, radius: 4 });
          run(world, 10);
          const { vx, vy } = world.get(id);
          world.remove(id);
          return degrees(Math.atan2(vx, -vy));
        });
        return Math.abs(smooth - exact);
      });
      expect(Math.max(...errors)).toBeLessThan(angle === 17 ? 1 : 5);
    },
  );

  test('sheds 40 drops from a slope of 17°, and a crate slides down it, as on a segment', () => {
    const [worlds, heightAt] = slopes(17);
    const [smooth, exact] = worlds.map((world) => {
      const drops = Array.from({ length: 40 }, (_, k) =>
        world.add({ x: 60 + 8 * k, y: heightAt(60 + 8 * k) - 4.5, radius: 4, liquid: true }),
      );
      const crate = box(world, 30, heightAt(30) - 5.5, 20, 10, {
        angle: (17 * Math.PI) / 180,
        friction: 0.1,
      });
      run(world, 150);
      const { x } = world.get(crate);
      run(world, 150);
      return { x, left: drops.filter((id) => world.get(id).x < 400).length };
    });
    expect([smooth.left, exact.left]).toEqual([0, 0]);
    expect(smooth.x / exact.x).toBeCloseTo(1, 1.4);
  });

  test.each(matrix([1], [1, 2, 3, 4]))(
    'is solid at the centre of just its solid tiles, turned and carved: seed %d',
    (seed) => {
      const random = new Random(seed);
      const world = new World();
      const [columns, rows] = [64 + seed * 16, 64];
      const id = world.addTerrain(
        mapOf(columns, rows, (x, y) => Math.sin(x / 9) * 14 + 30 < y !== random.range(0, 1) < 0.002 * x),
      );
      world.setTerrainMotion(id, { pivotX: 0, pivotY: 0 });
      world.setAngle(id, seed);
      const place = (x, y) => [
        x * Math.cos(seed) - y * Math.sin(seed),
        x * Math.sin(seed) + y * Math.cos(seed),
      ];
      const [{ solid }] = world.terrain;
      const centres = Array.from(solid, (_, k) => place((k % columns) + 0.5, Math.floor(k / columns) + 0.5));
      for (let round = 0; round < 4; round++) {
        const [x, y] = place(random.range(0, columns), random.range(0, rows));
        const [radius, isSolid] = [random.range(2, 20), round % 2 === 1];
        const expected = centres.map(([atX, atY], k) =>
          Math.hypot(atX - x, atY - y) <= radius ? +isSolid : solid[k],
        );
        const changes = expected.filter((tile, k) => tile !== solid[k]).length;
        expect(world.carve(id, x, y, radius, isSolid)).toBe(changes);
        expect([...solid]).toEqual(expected);
        // Its outline may pass a centre by a tenth of a tile.
        const isWrong = ([atX, atY], k) =>
          solid[k]
            ? !world.overlapsTerrain(atX, atY, 0.1)
            : [0, 1, 2, 3].every((way) =>
                world.overlapsTerrain(
                  atX + 0.2 * Math.cos(way * 1.57),
                  atY + 0.2 * Math.sin(way * 1.57),
                  1e-3,
                ),
              );
        expect(centres.filter(isWrong)).toEqual([]);
        const copy = World.from(world.snapshot());
        const rays = (each) =>
          centres.filter((_, k) => k % 37 === 0).map(([toX, toY]) => each.castRay(x, y, toX, toY));
        expect(rays(world)).toEqual(rays(copy));
      }
    },
  );

  test('holds water behind walls one tile thick, until a hole is carved', () => {
    const world = falling({ width: 200, height: 400 });
    const id = world.addTerrain(
      mapOf(200, 101, (x, y) => y > 100 - Math.abs(x - 100) && y < 101.2 - Math.abs(x - 100)),
    );
    const drops = fill(world, 70, 50, 15, 10, { radius: 2, liquid: true });
    const lost = () => drops.filter((drop) => world.get(drop).y > 101).length;
    run(world, 150);
    expect(lost()).toBe(0);
    world.carve(id, 100, 100, 14);
    run(world, 150);
    expect(lost()).toBe(drops.length);
  });

  test('drops the sleepers that a carve undermines, and puts out those that it buries', () => {
    const world = falling({ sleep: true, friction: 0.6, rollingResistance: 0.3 });
    const id = world.addTerrain(mapOf(300, 120, (_, y) => y > 50));
    const [ball, crate, far] = [
      world.add({ x: 60, y: 46, radius: 4 }),
      box(world, 150, 45, 10, 10),
      box(world, 260, 45, 10, 10),
    ];
    run(world, 90);
    for (const x of [60, 150]) world.carve(id, x, 50, 30);
    expect([ball, crate, far].map((each) => world.isAsleep(each))).toEqual([false, false, true]);
    run(world, 120);
    expect([ball, crate].map((each) => world.get(each).y)).toEqual([
      expect.closeTo(76, -0.3),
      expect.closeTo(74.6, -0.3),
    ]);
    for (const x of [60, 150]) world.carve(id, x, 50, 32, true);
    run(world, 5);
    for (const each of [ball, crate])
      expect(world.overlapsTerrain(world.get(each).x, world.get(each).y, 3)).toBe(false);
  });

  test('is as it was after a restore, and tells which rows have changed', () => {
    const world = new World();
    const id = world.addTerrain(mapOf(100, 100, (_, y) => y > 50));
    const [saved, { rowVersions }] = [world.snapshot(), world.terrain[0]];
    world.carve(id, 50, 50, 10);
    expect(world.castRay(50, 0, 50, 100).y).toBeCloseTo(60, 0);
    expect([...rowVersions.keys()].filter((row) => rowVersions[row] > 0)).toEqual(
      Array.from({ length: 10 }, (_, k) => 50 + k),
    );
    world.restore(saved);
    expect(world.castRay(50, 0, 50, 100).y).toBe(50);
  });
});

test.each([0, 1])(
  'a landscape of one polygon is solid just where its outline says, lying along axis %d',
  (axis) => {
    const heightAt = (x) => 80 * Math.cos(x / 150);
    const place = (x, y) => (axis === 0 ? [x, y] : [y, x]);
    const outline = Array.from({ length: 301 }, (_, k) => place(10 * k, heightAt(10 * k)));
    const world = new World();
    world.addTerrain({
      shape: 'polygon',
      points: [...place(3000, 900), ...place(0, 900), ...outline.flat()],
    });
    for (let x = 3; x < 3000; x += 17) {
      const hit = world.castRay(...place(x, -500), ...place(x, 500));
      expect([hit.x, hit.y]).toEqual(place(x, heightAt(x)).map((value) => expect.closeTo(value, 1)));
      expect([899, 901].map((y) => world.overlapsTerrain(...place(x, y), 0.01))).toEqual([true, false]);
    }
  },
);
