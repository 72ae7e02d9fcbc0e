import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { countEscaped, run } from './helpers.ts';
import { box, DENSITY, depth, FLOOR, mean, pour, rmsSpeed, states } from './pouring.ts';

const front = (world, ids) => Math.max(...states(world, ids).map(({ x }) => x));

/** The height above the surface, in radii, of the centre of a disc that has a share of its area below it. */
function centreAbove(share) {
  let height = 1;
  while ((Math.acos(height) - height * Math.sqrt(1 - height * height)) / Math.PI < share) height -= 0.001;
  return height;
}

describe('liquid', () => {
  it.each([
    ['water', {}, {}],
    ['honey', { viscosity: 1 }, {}],
    ['mercury', { mass: 700 }, {}],
    ['water in a bouncy, rough world that sleeps', {}, { restitution: 1, friction: 0.6, sleep: true }],
  ])('keeps its volume and comes to rest in a tank 64 rows deep: %s', (_, body, options) => {
    const world = box(192, options);
    const ids = pour(world, 24, 64, body);
    run(world, 600);
    expect(Math.abs(1 - depth(world, ids) / 512)).toBeLessThan(0.08);
    expect(rmsSpeed(world, ids)).toBeLessThan(10);
    expect([countEscaped(world), world.stats.deferred, world.stats.awake]).toEqual([0, 0, ids.length]);
    expect(world.substeps).toBe(4);
  });

  it('comes to rest again after it has been shaken hard', () => {
    const world = box(192);
    const ids = pour(world, 24, 48);
    const random = new Random(1);
    for (const id of ids) world.setVelocity(id, random.range(-2000, 2000), random.range(-2000, 2000));
    run(world, 900);
    expect(depth(world, ids) / 384).toBeCloseTo(1, 1);
    expect([rmsSpeed(world, ids) < 10, countEscaped(world)]).toEqual([true, 0]);
  });

  it.each([true, false])(
    'flows the same, to the bit, whatever a far drop is made of, with simd %s',
    (simd) => {
      const [water, ...others] = [{}, { viscosity: 1 }, { mass: 700 }].map((far) => {
        const world = box(2000, { simd, substeps: 4 });
        const ids = pour(world, 12, 12);
        world.add({ x: 100, y: 900, radius: 6 });
        pour(world, 1, 1, { left: 1900, gravityScale: 0, bottom: 500, ...far });
        run(world, 40);
        return states(world, ids);
      });
      expect(others).toEqual([water, water]);
    },
  );

  it('is squeezed less with more substeps', () => {
    const [few, many] = [4, 8].map((substeps) => {
      const world = box(96, { substeps });
      const ids = pour(world, 12, 100);
      run(world, 300);
      return 1 - depth(world, ids) / 800;
    });
    expect(many).toBeLessThan(few / 2);
  });

  it.each(
    matrix(
      [[2, 980, 100, undefined]],
      [
        [2, 980, 100, undefined],
        [2, 980, 100, 32],
        [0.01, 9.8, 100, undefined],
        [4, 400, 200, undefined],
      ],
    ),
  )(
    'bears its depth and comes to rest: radius %s, gravity %s, %s rows, %s substeps',
    (radius, y, rows, substeps) => {
      const height = 4 * radius * rows;
      const world = box(14 * radius, { height, gravity: { x: 0, y }, substeps });
      const ids = pour(world, 7, rows, { radius, bottom: height });
      const share = () => mean(states(world, ids).map((drop) => height - drop.y)) / (radius * rows);
      let highest = 0;
      for (let step = 0; step < 3 * rows + 120; step += 5) {
        run(world, 5);
        highest = Math.max(highest, share());
      }
      // It bounces as it first takes its weight, and the substeps that it then asks for must not throw it.
      expect(highest).toBeLessThan(1.1);
      expect(1 - share()).toBeLessThan(0.08);
      expect(rmsSpeed(world, ids)).toBeLessThan(0.02 * Math.sqrt(y * 2 * radius * rows));
    },
  );

  it('takes more substeps under more gravity, and gives them back without a jolt', () => {
    const world = box(32, { gravity: { x: 0, y: 3000 } });
    const ids = pour(world, 4, 40, { viscosity: 0.6 });
    run(world, 240);
    const counts = new Set([world.substeps]);
    let fastest = 0;
    for (let step = 1; step <= 600; step++) {
      world.setGravity(0, Math.max(400, 3000 - 6 * step));
      world.step();
      counts.add(world.substeps);
      fastest = Math.max(fastest, rmsSpeed(world, ids));
    }
    expect([counts.size > 3, world.substeps]).toEqual([true, 4]);
    expect(fastest).toBeLessThan(10);
  });

  it('does not boil on after a splash at many substeps', () => {
    const world = box(64, { substeps: 32 });
    const ids = pour(world, 8, 20);
    const random = new Random(1);
    for (const id of ids) world.setVelocity(id, random.range(-2000, 2000), random.range(-2000, 2000));
    run(world, 540);
    expect(rmsSpeed(world, ids)).toBeLessThan(10);
  });

  it("breaks from a dam at a real one's speed, and levels out", () => {
    const world = box(960);
    const ids = pour(world, 24, 24);
    run(world, 60);
    // A square column's front runs at 1.3 to 2 times √(g × height), once it is under way.
    const start = front(world, ids);
    run(world, 20);
    const pace = ((front(world, ids) - start) * 3) / Math.sqrt(400 * 192);
    expect([pace > 1.3, pace < 2]).toEqual([true, true]);
    run(world, 1500);
    const halves = [0, 1].map((half) => ids.filter((id) => Math.floor(world.get(id).x / 480) === half));
    for (const half of halves) expect(depth(world, half) / 38.4).toBeCloseTo(1, 1);
  });

  it('flows more slowly the more viscous it is', () => {
    const fronts = [0, 0.3, 0.6, 1].map((viscosity) => {
      const world = box(2000);
      const ids = pour(world, 16, 16, { viscosity: 0.5 });
      for (const id of ids) world.setViscosity(id, viscosity);
      run(world, 120);
      return front(world, ids) - 128;
    });
    expect(fronts).toEqual(fronts.toSorted((a, b) => b - a));
    expect(fronts[3]).toBeLessThan(fronts[0] / 5);
  });

  it('evens out in two connected vessels', () => {
    const world = box(340);
    world.addTerrain({ shape: 'box', x: 160, y: 0, width: 20, height: FLOOR - 48 });
    const ids = pour(world, 20, 50);
    run(world, 1200);
    const sides = [({ x }) => x < 160, ({ x }) => x > 180].map(
      (isIn) => states(world, ids).filter(isIn).length,
    );
    expect(Math.abs(sides[0] - sides[1]) / 20).toBeLessThan(1);
  });

  it.each([
    [8, 0.3],
    [16, 0.02],
    [16, 0.5],
    [30, 0.8],
  ])(
    'floats a body of radius %s and %s of its density within one drop of where Archimedes says',
    (radius, share) => {
      const world = box(256);
      const ids = pour(world, 32, 20);
      const area = Math.PI * radius * radius;
      const ball = world.add({ x: 128, y: FLOOR - 170 - radius, radius, mass: share * DENSITY * area });
      run(world, 600);
      const level = 160 * 0.99 + (share * area) / 256;
      expect(Math.abs(FLOOR - world.get(ball).y - level - radius * centreAbove(share))).toBeLessThan(8);
      expect(rmsSpeed(world, ids)).toBeLessThan(10);
    },
  );

  it('lets a heavy body sink to the floor, and lifts a light one from it as it fills', () => {
    const world = box(256);
    const light = world.add({ x: 60, y: FLOOR - 12, radius: 12, mass: 100 });
    for (let k = 0; k < 320; k++) {
      for (const x of [230, 239])
        world.add({ x: x + (k % 3), y: FLOOR - 200, vy: 240, radius: 4, liquid: true });
      run(world, 2);
    }
    const heavy = world.add({ x: 190, y: FLOOR - 180, radius: 12, mass: 1000 });
    run(world, 600);
    expect(FLOOR - world.get(light).y).toBeGreaterThan(150);
    expect(FLOOR - world.get(heavy).y).toBeLessThan(12 + 1);
  });

  it('lets a heavy liquid sink through a light one, of another size', () => {
    const world = box(192);
    const oil = pour(world, 24, 12);
    const water = pour(world, 32, 16, { bottom: FLOOR - 96, radius: 3, mass: 4 * DENSITY * 36 });
    run(world, 900);
    // It began at 3 times the oil's. Fully mixed would be 1, and fully parted a third.
    expect(depth(world, water) / depth(world, oil)).toBeLessThan(0.56);
    expect((depth(world, water) + depth(world, oil)) / 2 / 192).toBeCloseTo(1, 1);
  });

  it('keeps momentum when it meets itself and a body', () => {
    const world = new World({ capacity: 300 });
    pour(world, 10, 10, { vx: 200, viscosity: 0.1 });
    pour(world, 10, 10, { left: 100, bottom: FLOOR - 30, mass: 100 });
    const ball = world.add({ x: 230, y: FLOOR - 60, radius: 20 });
    const momentum = () =>
      [...world.bodies.id.subarray(0, 201)].reduce(
        (sum, id) => sum + world.getMass(id) * world.get(id).vx,
        0,
      );
    const before = momentum();
    run(world, 120);
    expect(momentum() / before).toBeCloseTo(1, 3);
    expect(world.get(ball).vx).toBeGreaterThan(20);
  });

  it('stays in a turning ring with a paddle, which drags honey round', () => {
    const world = new World({ capacity: 500, gravity: { x: 0, y: 400 } });
    const ring = world.addTerrain({ shape: 'ring', x: 0, y: 0, radius: 150 });
    const ids = pour(world, 20, 20, { left: -80, bottom: 100, viscosity: 1 });
    world.setTerrainMotion(ring, { spin: 1 });
    run(world, 300);
    expect(mean(states(world, ids).map(({ x }) => x))).toBeLessThan(-10);
    const paddle = world.addTerrain({ shape: 'segment', x1: 0, y1: -20, x2: 0, y2: -150 });
    world.setTerrainMotion(paddle, { spin: 4, pivotX: 0, pivotY: 0 });
    for (const id of ids) world.setViscosity(id, 0);
    run(world, 300);
    expect(Math.max(...states(world, ids).map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(150);
  });

  it('is lifted by a piston, and held by tiles', () => {
    const world = box(400);
    const solid = new Uint8Array(25 * 30).map((_, k) => +(k % 25 === 4 || k % 25 === 15));
    world.addTerrain({ shape: 'tiles', x: 0, y: FLOOR - 480, size: 16, columns: 25, solid });
    const piston = world.addTerrain({ shape: 'box', x: 80, y: FLOOR - 20, width: 160, height: 20 });
    const ids = pour(world, 20, 20, { left: 80, bottom: FLOOR - 20 });
    world.setTerrainMotion(piston, { vy: -50 });
    run(world, 240);
    expect((depth(world, ids) - 2 * 220) / 160).toBeCloseTo(1, 1);
    expect(states(world, ids).every(({ x, y }) => x > 80 && x < 240 && y < FLOOR - 220)).toBe(true);
  });

  it('swells without bursting when it is put into itself', () => {
    const world = new World({ capacity: 800 });
    const ids = [...pour(world, 20, 20), ...pour(world, 20, 20)];
    let fastest = 0;
    for (let step = 0; step < 240; step++) {
      world.step();
      fastest = Math.max(fastest, rmsSpeed(world, ids));
    }
    expect(fastest).toBeLessThan(60);
    expect(front(world, ids)).toBeGreaterThan(80 + 80 * Math.SQRT2 - 8);
  });

  it('spreads from a heap on one spot, and counts what it had to defer', () => {
    const world = box(200);
    const ids = Array.from({ length: 300 }, () => world.add({ x: 100, y: 950, radius: 4, liquid: true }));
    world.step();
    expect(world.stats.deferred).toBeGreaterThan(0);
    run(world, 900);
    expect(depth(world, ids) / 96).toBeCloseTo(1, 1);
    expect([countEscaped(world), world.stats.deferred]).toEqual([0, 0]);
  });

  it('passes through liquid that its filter leaves out, and never bounces', () => {
    const world = box(80, { restitution: 1 });
    const layers = [1, 2].map((bit) => pour(world, 10, 10, { category: bit, mask: bit }));
    const drop = world.add({ x: 40, y: 900, radius: 4, liquid: true, category: 4, mask: 4, restitution: 1 });
    world.setRestitution(drop, 1);
    run(world, 60);
    for (const ids of layers) expect(depth(world, ids) / 80).toBeCloseTo(1, 1);
    expect([world.get(drop).y, world.isLiquid(drop)]).toEqual([expect.closeTo(FLOOR - 4, 1), true]);
  });

  it('lets a floating body that has fallen asleep go down with it', () => {
    const world = box(128, { sleep: true });
    pour(world, 16, 10);
    const ball = world.add({ x: 64, y: 900, radius: 12, mass: 100 });
    for (let step = 0; step < 3000 && !world.isAsleep(ball); step++) world.step();
    expect(world.isAsleep(ball)).toBe(true);
    world.remove(world.walls.right);
    run(world, 120);
    expect(world.get(ball).y).toBeGreaterThan(960);
  });

  it('refuses bad options by name', () => {
    const world = box(80);
    const drop = { x: 0, y: 0, radius: 4, liquid: true };
    expect(() => world.add({ ...drop, viscosity: 2 })).toThrow('viscosity must be');
    expect(() => world.add({ ...drop, type: 'static' })).toThrow('dynamic for a liquid body');
    expect(() => world.add({ ...drop, sensor: true })).toThrow('false for a liquid body');
    expect(world.count).toBe(0);
  });
});
