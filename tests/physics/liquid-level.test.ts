import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { rmsSpeed, states } from './pouring.ts';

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
const VESSELS = {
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
  ];
  const whole = [
    ...short,
    ...Object.keys(VESSELS).map((name) => [name, 10, 600, {}]),
    ['a V of 22°', 4, 400, { substeps: 32 }],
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
  });
});
