import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { box, DENSITY, FLOOR, mean, pour, rmsSpeed, states } from './pouring.ts';

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const vee = (degrees) => (x) => Math.abs(x) / tan(degrees);

/** A vessel is the height of its bed over x, in drops' radii, and a way to build that from a world and a radius. */
const chained = (bed, pitch, half) => ({
  bed,
  build(world, radius) {
    const xs = Array.from({ length: (2 * half) / pitch + 1 }, (_, k) => k * pitch - half);
    world.addTerrain({ shape: 'chain', points: xs.flatMap((x) => [x * radius, -bed(x) * radius]) });
  },
});
/** Two circles that meet at the origin, each at an angle to the vertical. */
function giants(size, degrees, options) {
  const [x, y] = [Math.cos, Math.sin].map((part) => size * part((degrees * Math.PI) / 180));
  return {
    bed: (at) => Math.sqrt(size * size - (Math.abs(at) - x) ** 2) - y,
    build(world, radius) {
      for (const side of [-radius, radius])
        world.add({ x: side * x, y: y * radius, radius: size * radius, category: 2, mask: 1, ...options });
    },
  };
}
const VESSELS = {
  'a cusp of static giants': giants(750, 0, { type: 'static' }),
  'a V of kinematic giants': giants(20_000, 22, { type: 'kinematic' }),
  'a V of massive giants': giants(750, 10, { mass: 1e14, gravityScale: 0 }),
  'a V of 22°': chained(vee(22), 200, 200),
  'a V of 10°': chained(vee(10), 200, 200),
  'a V of 68°': chained(vee(68), 200, 200),
  'a bowl of short segments': chained((x) => (x * x) / 50, 0.5, 80),
  'a ring': {
    bed: (x) => 40 - Math.sqrt(1600 - x * x),
    build: (world, radius) => world.addTerrain({ shape: 'ring', x: 0, y: -40 * radius, radius: 40 * radius }),
  },
  'a V of tiles': {
    bed: (x) => 2 * Math.abs(x),
    build(world, radius) {
      const solid = new Uint8Array(200 * 210).map(
        (_, k) => +(200 - k / 200 < 2 * Math.abs((k % 200) - 99.5)),
      );
      world.addTerrain({
        shape: 'tiles',
        x: -50 * radius,
        y: -100 * radius,
        size: radius / 2,
        columns: 200,
        solid,
      });
    },
  },
  'a V of static beads': {
    bed: (x) => vee(22)(x) + 3,
    build(world, radius) {
      for (let x = -40; x <= 40; x += 0.5)
        world.add({ x: x * radius, y: -vee(22)(x) * radius, radius, type: 'static' });
    },
  },
};

/** The height to which an area fills a vessel. */
function levelOf(bed, area) {
  const xs = Array.from({ length: 1600 }, (_, k) => (k - 799.5) / 4);
  let level = 0;
  while (xs.reduce((sum, x) => sum + (Math.max(0, level - bed(x)) || 0) / 4, 0) < area) level += 0.25;
  return level;
}

describe('liquid at rest', () => {
  const short = [
    ['a V of 22°', 4, 400, {}],
    ['a ring', 0.05, 9.8, {}],
    ['a cusp of static giants', 4, 400, {}],
    ['a V of massive giants', 4, 400, {}],
  ];
  const whole = [
    ...short,
    ...Object.keys(VESSELS).map((name) => [name, 10, 600, {}]),
    ['a V of 22°', 4, 400, { substeps: 32 }],
    ['a cusp of static giants', 4, 400, { substeps: 32 }],
  ];

  it.each(matrix(short, whole))('lies level in %s: radius %s, gravity %s, %o', (name, radius, y, options) => {
    const { bed, build } = VESSELS[name];
    const world = new World({ gravity: { x: 0, y }, ...options });
    build(world, radius);
    const ids = [];
    for (let height = 2; ids.length < 460; height += 2) {
      for (let x = -100; x <= 100 && ids.length < 460; x += 2) {
        if (height > Math.max(bed(x - 1), bed(x + 1)) + 1)
          ids.push(world.add({ x: x * radius, y: -height * radius, radius, liquid: true }));
      }
    }
    run(world, 420);
    const drops = states(world, ids);
    const topOf = (some) => Math.max(...some.map((drop) => -drop.y / radius));
    const middle = topOf(drops.filter(({ x }) => Math.abs(x) < 4 * radius));
    expect(topOf(drops) - middle).toBeLessThan(3);
    // A drop's centre lies a radius under the surface.
    expect(Math.abs(middle + 1 - levelOf(bed, 4 * 460))).toBeLessThan(3);
    expect(rmsSpeed(world, ids)).toBeLessThan(0.25 * Math.sqrt(y * radius));
    expect(drops.filter((drop) => drop.y > 0)).toEqual([]);
  });

  // A body's radius in drops' radii, on each side of the size at which it counts as a wall.
  it.each(matrix([52], [48, 52, 100]))('lies level round a body of %s radii, which it floats', (size) => {
    const [radius, width] = [4 * size, 8 * size + 120];
    const world = box(width);
    const ids = pour(world, size + 15, 14);
    const area = radius * radius * (Math.PI / 4 - 0.5);
    const body = world.add({ x: width / 2, y: FLOOR - 116 - radius, radius, mass: DENSITY * area });
    run(world, 18 * size);
    const level = FLOOR - (64 * ids.length + area) / width;
    // That area is the segment of a right angle.
    expect(Math.abs(world.get(body).y + radius * Math.SQRT1_2 - level)).toBeLessThan(8);
    expect(level - Math.min(...states(world, ids).map(({ y }) => y))).toBeLessThan(8);
    expect(rmsSpeed(world, ids)).toBeLessThan(4);
  });
});

describe('liquid against a giant', () => {
  it('keeps momentum, with the same bits at either width', async () => {
    const hashes = [];
    for (const simd of [true, false]) {
      const world = await World.create({ capacity: 201, simd, threads: 1 });
      const ids = pour(world, 20, 10, { left: -80, bottom: -410, vy: 200, mass: 1 });
      const giant = world.add({ x: 0, y: 0, radius: 400, mass: 1000 });
      run(world, 30);
      const given = 200 * (200 - mean(states(world, ids).map(({ vy }) => vy)));
      expect(given).toBeGreaterThan(10_000);
      expect((1000 * world.get(giant).vy) / given).toBeCloseTo(1, 2);
      hashes.push(world.hash());
    }
    expect(hashes[0]).toBe(hashes[1]);
  });
});
