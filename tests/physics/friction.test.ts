import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { collapsingColumn, furthestMove, run } from './helpers.ts';

const G = 400;
const FLOOR = { capacity: 4, width: 9000, height: 100, restitution: 0, gravity: { x: 0, y: G } };
const ON_FLOOR = { x: 100, y: 96, radius: 4 };

function expectWithin(share, actual, expected) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(share * Math.abs(expected));
}

/** A disc's state after a second on a slope. */
function descend(degrees, options, body = {}) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const world = new World({ capacity: 1, restitution: 0, gravity: { x: 0, y: G }, ...options });
  world.addTerrain({ shape: 'segment', x1: -100 * cos, y1: -100 * sin, x2: 900 * cos, y2: 900 * sin });
  const id = world.add({ x: 4 * sin, y: -4 * cos, radius: 4, ...body });
  run(world, 60);
  const { x, y, vx, vy, spin, angle } = world.get(id);
  return { speed: vx * cos + vy * sin, distance: x * cos + y * sin, spin, angle, cos, sin };
}

describe.each([{ simd: true }, { simd: false }, { simd: true, substeps: 1 }])('friction, with %o', (path) => {
  it('rolls a disc down a gentle slope', () => {
    const { speed, distance, spin, angle, sin } = descend(20, { friction: 0.6, ...path });
    expectWithin(0.02, speed, (2 / 3) * G * sin);
    expectWithin(0.02, spin * 4, speed);
    expectWithin(0.03, angle * 4, distance);
  });

  it('lets it slip on a steep one', () => {
    const { speed, spin, cos, sin } = descend(40, { friction: 0.1, ...path });
    expectWithin(0.02, speed, G * (sin - 0.1 * cos));
    expectWithin(0.02, spin * 4, 2 * 0.1 * G * cos);
  });

  it('turns a slide at 90 into a roll at 60', () => {
    const world = new World({ ...FLOOR, friction: 0.6, ...path });
    const id = world.add({ ...ON_FLOOR, vx: 90 });
    run(world, 60);
    expect(world.get(id).vx).toBeCloseTo(60, 2);
    expect(world.get(id).spin).toBeCloseTo(15, 2);
  });

  it('stops a roll by rolling resistance, for good', () => {
    const world = new World({ ...FLOOR, friction: 0.6, rollingResistance: 0.1, ...path });
    const id = world.add({ ...ON_FLOOR, vx: 60, spin: 15 });
    run(world, 180);
    const stopped = world.get(id);
    expectWithin(0.05, stopped.x - ON_FLOOR.x, 67.5);
    run(world, 600);
    expect(world.get(id).x).toBe(stopped.x);
    expect(world.get(id).angle).toBe(stopped.angle);
  });

  it.each([0, 0.5, 1])(
    'acts in a landing at restitution %d, whenever in the step that comes',
    (restitution) => {
      for (let k = 0; k < 8; k++) {
        const land = (friction) => {
          const world = new World({ ...FLOOR, gravity: { x: 0, y: 0 }, restitution, friction, ...path });
          const id = world.add({ x: 100, y: 80 + 0.63 * k, vx: 400, vy: 300, radius: 4 });
          run(world, 10);
          return world.get(id);
        };
        expect(land(0.1).vx).toBeCloseTo(400 - 0.1 * 300 * (1 + restitution), 1);
        // With enough friction the point of contact stops, which takes a third of the speed.
        expect(land(2).vx).toBeCloseTo(800 / 3, 1);
        expect(land(2).spin * 4).toBeCloseTo(800 / 3, 1);
      }
    },
  );
});

describe('friction', () => {
  it('holds a disc on a slope that its rolling resistance can bear, and on no steeper one', () => {
    const options = { friction: 0.9, rollingResistance: 0.3 };
    expect(Math.abs(descend(15, options).distance)).toBeLessThan(0.02);
    const { speed, cos, sin } = descend(25, options);
    expectWithin(0.02, speed, (2 / 3) * G * (sin - 0.3 * cos));
  });

  it('takes the geometric mean of two frictions, and the larger rolling resistance', () => {
    const slipping = descend(40, { friction: 0.04 }, { friction: 0.25 });
    expectWithin(0.01, slipping.speed, G * (slipping.sin - 0.1 * slipping.cos));
    expectWithin(0.01, descend(40, { friction: 0 }, { friction: 9 }).speed, G * slipping.sin);
    for (const [ground, own] of [
      [0.2, 0.05],
      [0, 0.2],
    ]) {
      const { speed, cos, sin } = descend(
        20,
        { friction: 1, rollingResistance: ground },
        { rollingResistance: own },
      );
      expectWithin(0.02, speed, (2 / 3) * G * (sin - 0.2 * cos));
    }
  });

  it('is the same on a huge body as on the floor, from either side of the contact', () => {
    for (const side of [1, -1]) {
      const gravity = { x: 0, y: side * G };
      const world = new World({
        capacity: 2,
        restitution: 0,
        gravity,
        friction: 0.6,
        rollingResistance: 0.1,
      });
      world.add({ x: 34, y: side * 40_004, radius: 40_000, type: 'static' });
      const id = world.add({ x: 0, y: 0, radius: 4, vx: 60, spin: side * 15 });
      run(world, 240);
      expectWithin(0.05, world.get(id).x, 67.5);
    }
  });

  it('keeps momentum and angular momentum, and adds no energy, between any two discs', () => {
    const random = new Random(2);
    let rubbed = 0;
    for (let round = 0; round < 100; round++) {
      const material = { friction: random.range(0, 1), rollingResistance: [0, 0.2][round & 1] };
      const world = new World({ capacity: 2, restitution: [0, 0.5, 1][round % 3], ...material });
      const ids = [-1, 1].map((side) =>
        world.add({
          x: 12 * side,
          y: random.range(-3, 3),
          vx: -side * random.range(20, 60),
          radius: random.range(4, 10),
          mass: random.range(1, 10),
          spin: random.range(-10, 10),
        }),
      );
      const total = (of) => ids.reduce((sum, id) => sum + world.getMass(id) * of(world.get(id)), 0);
      const measure = () => ({
        px: total(({ vx }) => vx),
        py: total(({ vy }) => vy),
        turn: total(({ x, y, vx, vy, radius, spin }) => x * vy - y * vx + (radius ** 2 * spin) / 2),
        energy: total(({ vx, vy, radius, spin }) => vx * vx + vy * vy + (radius * spin) ** 2 / 2),
        spin: world.get(ids[0]).spin,
      });
      const before = measure();
      run(world, 40);
      const after = measure();
      expect(after.px).toBeCloseTo(before.px, 1);
      expect(after.py).toBeCloseTo(before.py, 1);
      // A contact's point is fixed for a step, which shifts its lever by up to a step's travel.
      expect(Math.abs(after.turn - before.turn)).toBeLessThan(0.02 * total(({ radius }) => radius * 60));
      expect(after.energy).toBeLessThan(before.energy * 1.0001);
      rubbed += +(Math.abs(after.spin - before.spin) > 0.1);
    }
    expect(rubbed).toBeGreaterThan(80);
  });

  it('rolls over seams as over one box', () => {
    const roll = (width) => {
      const world = new World({
        capacity: 1,
        restitution: 0,
        gravity: { x: 0, y: G },
        friction: 0.6,
        rollingResistance: 0.02,
      });
      for (let x = 0; x < 640; x += width) world.addTerrain({ shape: 'box', x, y: 0, width, height: 8 });
      const id = world.add({ x: 10, y: -4, vx: 200, radius: 4 });
      run(world, 180);
      return world.get(id);
    };
    expect(roll(8).x).toBeCloseTo(roll(640).x, 1);
  });

  it('carries bodies on a moving belt: a free disc at a third of its speed, and a held one at all of it', () => {
    const world = new World({ capacity: 3, restitution: 0, gravity: { x: 0, y: G }, friction: 0.6 });
    world.setTerrainMotion(world.addTerrain({ shape: 'box', x: -900, y: 4, width: 1800, height: 9 }), {
      vx: 90,
    });
    const kinds = [{}, { lockSpin: true }, { rollingResistance: 0.3 }];
    const ids = kinds.map((kind, k) => world.add({ x: 100 * k, y: 0, radius: 4, ...kind }));
    run(world, 120);
    expect(ids.map((id) => Math.round(world.get(id).vx))).toEqual([30, 90, 90]);
    expect(world.get(ids[0]).spin).toBeCloseTo(-15, 2);
  });

  it('turns a body with the piece that it rides on', () => {
    const world = new World({
      capacity: 1,
      restitution: 0,
      gravity: { x: 0, y: G },
      friction: 2,
      rollingResistance: 1,
    });
    const wheel = world.addTerrain({ shape: 'circle', x: 0, y: 0, radius: 100 });
    world.setTerrainMotion(wheel, { spin: 0.2 });
    const id = world.add({ x: 0, y: -104, vx: 20.8, spin: 0.2, radius: 4 });
    run(world, 120);
    const { x, y, angle } = world.get(id);
    expect(Math.atan2(x, -y)).toBeCloseTo(0.4, 1);
    expect(angle).toBeCloseTo(0.4, 1);
  });

  it('drives a body by a locked spin, until that is unlocked', () => {
    const world = new World({ ...FLOOR, friction: 0.6, rollingResistance: 0.1 });
    const id = world.add({ ...ON_FLOOR, spin: 10, lockSpin: true });
    run(world, 60);
    expect(world.get(id).vx).toBeCloseTo(40, 2);
    expect(world.get(id).spin).toBe(10);
    world.lockSpin(id, false);
    run(world, 120);
    expect(world.get(id).vx).toBeCloseTo(0, 3);
  });

  it('follows edits of a body and of a wall', () => {
    const world = new World({ ...FLOOR, friction: 0 });
    const id = world.add({ ...ON_FLOOR, vx: 90 });
    world.setFriction(id, 0.6);
    run(world, 30);
    expect(world.get(id).vx).toBe(90);
    world.setFriction(world.walls.bottom, 0.6);
    run(world, 30);
    expect(world.get(id).vx).toBeCloseTo(60, 2);
    world.setRollingResistance(world.walls.bottom, 0.1);
    run(world, 60);
    expectWithin(0.02, world.get(id).vx, 60 - (2 / 3) * 0.1 * G);
  });

  it('leaves a collapsed column as a heap of at least 18°, which stays put', () => {
    const world = collapsingColumn();
    run(world, 900);
    const { x, y, count } = world.bodies;
    const height = world.height - Math.min(...y.subarray(0, count));
    // The foot leaves out the grains that rolled away alone.
    const across = x.slice(0, count).sort();
    const foot = across[Math.floor(0.99 * count)] - across[Math.floor(0.01 * count)];
    expect((Math.atan((2 * height) / foot) * 180) / Math.PI).toBeGreaterThan(18);
    expect(furthestMove(world, () => run(world, 600))).toBeLessThan(0.5);
  });
});

describe('rotation', () => {
  it('turns every kind of body but a static one, and says where it was a step ago', () => {
    const world = new World({ capacity: 4 });
    const types = ['dynamic', 'kinematic', 'projectile', 'static'];
    for (const [k, type] of types.entries())
      world.add({ x: 50 * k, y: 0, radius: 3, type, angle: 1, spin: 6 });
    run(world, 60);
    const { angle, previousAngle, spin } = world.bodies;
    expect([...spin]).toEqual([6, 6, 6, 0]);
    expect([...angle].map((each) => +each.toFixed(3))).toEqual([7, 7, 7, 1]);
    expect([...previousAngle].map((each) => +each.toFixed(3))).toEqual([6.9, 6.9, 6.9, 1]);
  });

  it('drops whole turns from a large angle, and never between the two angles of a step', () => {
    const world = new World({ capacity: 1 });
    const id = world.add({ x: 0, y: 0, radius: 1, spin: -90 });
    for (let step = 0; step < 1000; step++) {
      world.step();
      expect(world.bodies.angle[0] - world.bodies.previousAngle[0]).toBeCloseTo(-1.5, 3);
    }
    expect(Math.abs(world.get(id).angle)).toBeLessThan(410);
    expect(Math.sin(world.get(id).angle)).toBeCloseTo(Math.sin(-1500), 1);
  });

  it('damps velocity and spin at the given rate, and gives a falling body a top speed', () => {
    const world = new World({ capacity: 1, gravity: { x: 0, y: G } });
    const id = world.add({ x: 0, y: 0, vx: 100, spin: 10, radius: 4, damping: 1 });
    run(world, 60);
    expectWithin(0.01, world.get(id).vx, 100 / Math.E);
    expectWithin(0.01, world.get(id).spin, 10 / Math.E);
    world.setDamping(id, 5);
    run(world, 240);
    expectWithin(0.001, world.get(id).vy, G / 5);
  });

  it('keeps a body’s rotation with it when another is removed', () => {
    const world = new World({ capacity: 3 });
    const ids = [0, 1, 2].map((k) => world.add({ x: 20 * k, y: 0, radius: 1 }));
    world.setAngle(ids[2], 2);
    world.setSpin(ids[2], 3);
    world.remove(ids[0]);
    expect(world.get(ids[2])).toMatchObject({ angle: 2, spin: 3 });
    expect(world.get(world.add({ x: 0, y: 0, radius: 1 }))).toMatchObject({ angle: 0, spin: 0 });
  });

  it('costs a world nothing until it is used, and nothing again after an earlier snapshot', () => {
    const world = new World({ capacity: 5000 });
    const first = world.add({ x: 0, y: 0, radius: 1 });
    const [bytes, hash, plain] = [world.stats.bytes, world.hash(), world.snapshot()];
    expect(world.bodies.turning).toBe(false);
    const second = world.add({ x: 9, y: 0, radius: 1, spin: 5, friction: 1 });
    expect(world.bodies.turning).toBe(true);
    expect(world.stats.bytes).toBeGreaterThan(bytes);
    world.remove(second);
    expect(world.hash()).toBe(hash);
    world.restore(plain);
    expect([world.bodies.turning, world.stats.bytes]).toEqual([false, bytes]);
    const third = world.add({ x: 9, y: 0, radius: 1 });
    world.setSpin(first, 1);
    expect(world.get(third).spin).toBe(0);
  });

  it('hashes each of a body’s values apart', () => {
    const hashes = ['angle', 'spin', 'friction', 'rollingResistance', 'damping', 'lockSpin', 'data'].map(
      (name) => {
        const world = new World({ capacity: 1 });
        world.add({ x: 0, y: 0, radius: 1, [name]: name === 'lockSpin' || 1 });
        return world.hash();
      },
    );
    expect(new Set(hashes).size).toBe(hashes.length);
  });

  it.each(['friction', 'rollingResistance', 'damping', 'angle', 'spin'])(
    'refuses a bad %s by name',
    (name) => {
      const world = new World({ capacity: 2 });
      const id = world.add({ x: 0, y: 0, radius: 1 });
      const setter = `set${name[0].toUpperCase()}${name.slice(1)}`;
      for (const value of [Number.NaN, '1', null, -1e9]) {
        expect(() => world.add({ x: 0, y: 0, radius: 1, [name]: value })).toThrow(`${name} must be a number`);
        expect(() => world[setter](id, value)).toThrow(`${name} must be a number`);
      }
      expect([world.count, world.bodies.turning]).toEqual([1, false]);
    },
  );
});
