import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { countEscaped } from './helpers.ts';

function chase(world, steps, ...args) {
  for (let step = 0; step < steps; step++) {
    world.steer(...args);
    world.step();
  }
}
const distanceOf = (world, id, x, y) => Math.hypot(world.get(id).x - x, world.get(id).y - y);

function mapWorld(lines, capacity) {
  const [columns, size] = [lines[0].length, 20];
  const world = new World({ capacity, width: columns * size, height: lines.length * size, restitution: 0 });
  const solid = [...lines.join('')].map((tile) => +(tile === '#'));
  return { world, solid, tiles: world.addTerrain({ shape: 'tiles', x: 0, y: 0, size, columns, solid }) };
}

describe('steer', () => {
  it('speeds up the dynamic bodies of its mask at its acceleration, to its speed', () => {
    const world = new World({ capacity: 3 });
    const chaser = world.add({ x: 0, y: 0, radius: 1, category: 2 });
    const others = [
      world.add({ x: 0, y: 500, radius: 1 }),
      world.add({ x: 0, y: 600, radius: 1, category: 2, type: 'kinematic' }),
    ];
    chase(world, 30, 3000, 4000, 50, 60, 2);
    expect(world.get(chaser)).toMatchObject({ vx: expect.closeTo(18, 3), vy: expect.closeTo(24, 3) });
    chase(world, 60, 3000, 4000, 50, 60, 2);
    expect(world.get(chaser)).toMatchObject({ vx: expect.closeTo(30, 3), vy: expect.closeTo(40, 3) });
    for (const id of others) expect(world.get(id)).toMatchObject({ vx: 0, vy: 0 });
  });

  it('comes to rest on the point', () => {
    const world = new World({ capacity: 1 });
    const id = world.add({ x: 0, y: 0, radius: 1 });
    chase(world, 60, 10, 0, 70, Infinity);
    expect(world.get(id)).toMatchObject({ x: 10, y: 0, vx: 0, vy: 0 });
  });

  it('crosses an open map by a path within 2% of the straight line', () => {
    const { world, tiles } = mapWorld(Array(40).fill('.'.repeat(40)), 1);
    const id = world.add({ x: 750, y: 370, radius: 4 });
    chase(world, Math.hypot(700, 300) * 1.02, 50, 70, 60, Infinity, 1, tiles);
    expect(distanceOf(world, id, 50, 70)).toBeLessThan(1);
  });

  it.each(matrix([1], [1, 2, 3]))(
    'leads to the goal from every tile that a flood fill reaches, on map %i',
    (seed) => {
      const random = new Random(seed);
      const lines = Array.from({ length: 20 }, (_, row) =>
        Array.from({ length: 20 }, (_, column) => (row + column > 2 && random.next() < 0.3 ? '#' : '.')).join(
          '',
        ),
      );
      const { world, solid, tiles } = mapWorld(lines, 400);
      const reached = new Set([0]);
      for (const tile of reached) {
        const sides = [tile - 20, tile + 20, tile % 20 > 0 && tile - 1, tile % 20 < 19 && tile + 1];
        for (const next of sides) if (solid[next] === 0) reached.add(next);
      }
      expect(reached.size).toBeGreaterThan(100);
      // They pass through each other, so that none is pushed on its way.
      const ids = [...reached].map((tile) =>
        world.add({
          x: (tile % 20) * 20 + 10,
          y: Math.floor(tile / 20) * 20 + 10,
          radius: 8,
          category: 2,
          mask: 1,
        }),
      );
      chase(world, 1800, 10, 10, 60, 400, 2, tiles);
      expect(Math.max(...ids.map((id) => distanceOf(world, id, 10, 10)))).toBeLessThan(10);
    },
  );

  const ROOMS = [...Array(11).fill('.....#.....'), '...........'];

  it('takes a crowd round a wall that it would stick behind, and the same way from a snapshot', () => {
    const { world, tiles } = mapWorld(ROOMS, 100);
    for (let k = 0; k < 100; k++)
      world.add({ x: 10 + (k % 10) * 8, y: 10 + Math.floor(k / 10) * 8, radius: 3 });
    chase(world, 300, 190, 30, 60, 300);
    expect(Math.max(...world.bodies.x)).toBeLessThan(100);
    chase(world, 100, 190, 30, 60, 300, 1, tiles);
    const copy = World.from(world.snapshot(), { simd: false });
    for (const each of [world, copy]) chase(each, 900, 190, 30, 60, 300, 1, tiles);
    expect(Math.min(...world.bodies.x)).toBeGreaterThan(120);
    expect(countEscaped(world)).toBe(0);
    expect(copy.hash()).toBe(world.hash());
  });

  it('follows a change of tile, and a restore', () => {
    const { world, tiles } = mapWorld(ROOMS, 1);
    const id = world.add({ x: 90, y: 10, radius: 3 });
    const heading = () => {
      world.steer(190, 10, 60, Infinity, 1, tiles);
      return world.get(id);
    };
    const closed = world.snapshot();
    expect(heading()).toMatchObject({ vx: 0, vy: 60 });
    world.setTile(tiles, 5, 0, false);
    expect(heading()).toMatchObject({ vx: 60, vy: 0 });
    world.restore(closed);
    expect(heading()).toMatchObject({ vx: 0, vy: 60 });
  });

  it('heads straight for a goal that it is walled off from, and from outside the map', () => {
    const world = new World({ capacity: 2 });
    const tiles = world.addTerrain({
      shape: 'tiles',
      x: 0,
      y: 0,
      size: 10,
      columns: 5,
      solid: [0, 0, 1, 0, 0],
    });
    const ids = [5, -1e6].map((x) => world.add({ x, y: 5, radius: 1 }));
    world.steer(900, 5, 60, Infinity, 1, tiles);
    for (const id of ids) expect(world.get(id)).toMatchObject({ vx: 60, vy: 0 });
  });

  it('names a bad argument', () => {
    const { world, tiles } = mapWorld(ROOMS, 1);
    expect(() => world.steer(0, 0, -1, 1)).toThrow('speed must be');
    expect(() => world.steer(0, 0, 1)).toThrow('acceleration must be');
    expect(() => world.steer(0, 0, 1, 1, 1, world.walls.top)).toThrow('tiles must be');
    world.setTerrainMotion(tiles, { vx: 1 });
    expect(() => world.steer(0, 0, 1, 1, 1, tiles)).toThrow('with no motion');
  });
});

it('limitSpeed slows only the faster dynamic bodies of its mask, and keeps their direction', () => {
  const world = new World({ capacity: 4 });
  const kinds = [{}, { vx: 3, vy: 4 }, { category: 2 }, { type: 'projectile' }];
  for (const [k, kind] of kinds.entries())
    world.add({ x: 0, y: 100 * k, radius: 1, vx: -30, vy: 40, ...kind });
  world.limitSpeed(10, 1);
  world.step();
  expect([...world.bodies.vx, ...world.bodies.vy]).toEqual([-6, 3, -30, -30, 8, 4, 40, 40]);
  expect(() => world.limitSpeed(Number.NaN)).toThrow('speed must be');
});
