/** One-way pieces, belts, sensors, and the calls that place a piece. */
import { describe, expect, test } from 'vitest';
import { World } from '../../src/index.ts';
import { rows, run } from './helpers.ts';
import { box, fill, GRAVITY, trace } from './rigid-helpers.ts';

const falling = (options) => new World({ gravity: { x: 0, y: GRAVITY }, restitution: 0, ...options });
const UP = { x: 0, y: -1 };

/** Each is 20 high, and its position is its middle. */
const BODIES = {
  circle: (world, options) => world.add({ radius: 10, ...options }),
  box: (world, options) => world.addRigid({ shape: 'box', width: 16, height: 20, ...options }),
  capsule: (world, options) =>
    world.addRigid({
      shape: 'capsule',
      length: 8,
      radius: 6,
      angle: Math.PI / 2,
      lockSpin: true,
      ...options,
    }),
  mushroom: (world, options) => {
    const parts = [
      { shape: 'box', y: -7, width: 30, height: 6 },
      { shape: 'box', y: 3, width: 8, height: 14 },
    ];
    return world.addRigid({ shape: 'compound', parts, lockSpin: true, ...options });
  },
};
const KINDS = Object.keys(BODIES);

/** Each has its top at 0, from -100 to 100. */
const LEDGES = {
  segment: { shape: 'segment', x1: -100, y1: 0, x2: 100, y2: 0 },
  box: { shape: 'box', x: -100, y: 0, width: 200, height: 30 },
  polygon: { shape: 'polygon', points: [-100, 0, 100, 0, 60, 50, 10, 20, -60, 50] },
  tiles: { shape: 'tiles', x: -100, y: 0, size: 10, columns: 20, solid: Array(60).fill(1) },
};
const MEETINGS = KINDS.flatMap((kind) => Object.keys(LEDGES).map((ledge) => [kind, ledge]));

describe('a one-way piece', () => {
  test.each(MEETINGS)('lets a %s jump up through a %s as through air, and then holds it', (kind, ledge) => {
    const [world, air] = [falling(), falling()];
    world.addTerrain({ ...LEDGES[ledge], oneWay: UP });
    const [id, free] = [world, air].map((each) => BODIES[kind](each, { x: 3, y: 90, vy: -340 }));
    for (const each of [world, air]) run(each, 55);
    expect(air.get(free).y).toBeLessThan(-40);
    expect(world.get(id).y).toBeCloseTo(air.get(free).y, 1);
    run(world, 90);
    expect([world.get(id).x, world.get(id).y]).toEqual([expect.closeTo(3, 0), expect.closeTo(-10, 0)]);
  });

  test.each(MEETINGS)('lets a %s whose jump is too short fall out of a %s', (kind, ledge) => {
    const world = falling();
    world.addTerrain({ ...LEDGES[ledge], oneWay: UP });
    const id = BODIES[kind](world, { x: 3, y: 90, vy: -Math.sqrt(2 * GRAVITY * 91) });
    run(world, 90);
    expect(world.get(id).y).toBeGreaterThan(90);
  });

  test.each(KINDS)('stops a %s at any speed, and lets one in from the side', (kind) => {
    const world = new World({ restitution: 0 });
    world.addTerrain({ ...LEDGES.box, oneWay: UP });
    const fast = BODIES[kind](world, {
      x: -400,
      y: -500,
      vx: 8000,
      vy: 10_000,
      friction: 0,
      mask: 1,
      category: 1,
    });
    expect(Math.max(...trace(world, 4, () => world.get(fast).y))).toBeLessThan(-5);
    const level = BODIES[kind](world, { x: -130, y: 8, vx: 300 });
    run(world, 60);
    expect(world.get(level)).toMatchObject({ x: expect.closeTo(170, 1), y: 8 });
  });

  test('bears a heap and a tank, and turns with its piece', () => {
    const world = falling({ width: 160, height: 1000 });
    const ledge = world.addTerrain({ shape: 'segment', x1: -20, y1: 500, x2: 180, y2: 500, oneWay: UP });
    const ids = [...fill(world, 0, 500, 20, 30, {}), ...fill(world, 0, 250, 20, 10, { liquid: true })];
    const below = () => ids.filter((id) => world.get(id).y > 500).length;
    run(world, 120);
    expect(below()).toBe(0);
    world.setAngle(ledge, Math.PI);
    run(world, 120);
    expect(below()).toBe(ids.length);
  });

  test('stops rays, casts and projectiles only from its solid side', () => {
    const world = new World();
    const id = world.addTerrain({ ...LEDGES.box, oneWay: UP });
    expect(world.castRay(-150, -50, 50, 50)).toMatchObject({ id, x: expect.closeTo(-50), normalY: -1 });
    expect(world.castCircle(0, -50, 0, 50, 5)).toMatchObject({ id, y: expect.closeTo(-5) });
    expect([world.castRay(0, 90, 0, -50), world.castRay(-150, -2, 0, 25)]).toEqual([undefined, undefined]);
    expect(world.overlapsTerrain(0, 34, 5)).toBe(true);
    const [down] = [1, -1].map((way) =>
      world.add({ x: 20 * way, y: -60 * way, vy: 100 * way, radius: 8, type: 'projectile' }),
    );
    expect(trace(world, 80, () => rows(world.hits, 'projectile')).flat()).toEqual([{ projectile: down }]);
  });
});

describe('a belt', () => {
  test.each(MEETINGS.filter(([kind]) => kind !== 'mushroom'))('carries a %s on a %s', (kind, ledge) => {
    const world = falling({ friction: 0.5, sleep: true });
    world.addTerrain({ ...LEDGES[ledge], surfaceSpeed: 60 });
    const id = BODIES[kind](world, { x: -80, y: -10, lockSpin: true });
    run(world, 12);
    // Friction speeds it up at μg.
    expect(world.get(id).vx / (0.5 * GRAVITY * 0.2)).toBeCloseTo(1, 0.8);
    run(world, 100);
    expect(world.get(id).vx).toBeCloseTo(60, 1);
  });

  test.each(['circle', 'box'])('runs clockwise under its piece and within a ring, for a %s', (kind) => {
    const world = falling({ friction: 1 });
    world.addTerrain({ ...LEDGES.box, surfaceSpeed: 30 });
    world.addTerrain({ shape: 'ring', x: 0, y: 2000, radius: 1000, surfaceSpeed: 30 });
    const under = BODIES[kind](world, { x: 0, y: 40, gravityScale: -1, lockSpin: true });
    const within = BODIES[kind](world, { x: 0, y: 2990, lockSpin: true });
    run(world, 40);
    expect([under, within].map((id) => world.get(id).vx)).toEqual(Array(2).fill(expect.closeTo(-30, 0)));
  });
});

describe('a sensor of terrain', () => {
  test.each(MEETINGS)('lists a %s that falls through a %s, once, and stops nothing', (kind, ledge) => {
    const world = falling();
    const sensor = world.addTerrain({ ...LEDGES[ledge], sensor: true });
    const id = BODIES[kind](world, { x: 3, y: -31 });
    const events = trace(world, 60, () => [
      ...rows(world.contacts, 'a', 'b', 'began', 'normalY').filter(({ began }) => began),
      ...rows(world.separations, 'a', 'b'),
    ]);
    expect(events.flat()).toEqual([
      { a: sensor, b: id, began: 1, normalY: expect.closeTo(-1, 1) },
      { a: sensor, b: id },
    ]);
    // It has fallen 21 after √(2 × 21 / g) seconds.
    expect(events.findIndex(({ length }) => length > 0)).toBe(Math.floor(60 * Math.sqrt(42 / GRAVITY)));
    expect(world.get(id).vy).toBeCloseTo(GRAVITY, 1);
    expect([world.castRay(0, -50, 0, 100), world.overlapsTerrain(0, 0, 5)]).toEqual([undefined, false]);
  });

  test('lists those that are fast, asleep or static, by its filter', () => {
    const world = falling({ width: 2000, height: 100, sleep: true });
    const sensor = world.addTerrain({
      shape: 'box',
      x: 200,
      y: 0,
      width: 40,
      height: 100,
      sensor: true,
      mask: 1,
    });
    const grains = Array.from({ length: 200 }, (_, k) => world.add({ x: 5 + 10 * k, y: 96, radius: 4 }));
    const fixed = [
      box(world, 220, 50, 8, 8, { type: 'static' }),
      world.add({ x: 238, y: 60, radius: 3, type: 'static' }),
    ];
    world.add({ x: 220, y: 70, radius: 3, type: 'static', category: 2 });
    run(world, 90);
    const bullet = world.add({ x: 150, y: 20, vx: 12_000, radius: 4 });
    world.step();
    const listed = () =>
      rows(world.contacts, 'b')
        .map(({ b }) => b)
        .sort();
    expect([world.isAsleep(grains[20]), listed()]).toEqual([
      true,
      [...grains.slice(20, 24), ...fixed, bullet].sort(),
    ]);
    world.remove(sensor);
    world.step();
    expect([world.contacts.count, world.separations.count]).toEqual([0, 7]);
  });
});

describe('placing a piece', () => {
  const PLANK = { shape: 'box', x: -50, y: 0, width: 100, height: 10 };

  test.each(['circle', 'box'])('moveTerrainTo arrives in a step and stays, with a %s on it', (kind) => {
    const world = falling({ friction: 1, sleep: true });
    const lift = world.addTerrain({ ...PLANK, oneWay: UP });
    const id = BODIES[kind](world, { x: 0, y: -10, lockSpin: true });
    run(world, 60);
    for (let step = 1; step <= 120; step++) {
      const rise = 50 * (1 - Math.cos((step * Math.PI) / 120));
      world.moveTerrainTo(lift, rise / 2, 5 - rise);
      world.step();
      expect(world.get(id).y + rise).toBeCloseTo(-10, 0);
    }
    run(world, 10);
    expect(world.get(lift)).toMatchObject({
      x: expect.closeTo(50, 6),
      y: expect.closeTo(-95, 6),
      vx: 0,
      vy: 0,
    });
    expect(world.get(id).x).toBeCloseTo(50, 0);
  });

  test('a move that is under way is in a snapshot', () => {
    const world = new World();
    const id = world.addTerrain({ ...PLANK, angle: 0.2, oneWay: UP, surfaceSpeed: 5, sensor: false });
    world.moveTerrainTo(id, 10, 20, 0.5);
    const copy = World.from(world.snapshot());
    run(copy, 3);
    expect(copy.get(id)).toMatchObject({
      x: expect.closeTo(10),
      y: expect.closeTo(20),
      angle: expect.closeTo(0.5),
    });
    expect(copy.terrain[0]).toMatchObject({ oneWay: UP, surfaceSpeed: 5, sensor: false });
  });

  test('get, setPosition and setAngle go by the pivot', () => {
    const world = new World();
    const id = world.addTerrain({ ...PLANK, angle: 0.25 });
    const reach = Math.hypot(50, 5);
    expect(world.get(id)).toEqual({
      x: 0,
      y: expect.closeTo(5, 9),
      vx: 0,
      vy: 0,
      angle: 0.25,
      spin: 0,
      radius: expect.closeTo(reach),
    });
    expect([world.getType(id), world.getMass(id)]).toEqual(['static', Infinity]);
    world.setAngle(id, 0);
    world.setTerrainMotion(id, { pivotX: -50, pivotY: 5 });
    world.setPosition(id, 300, 300);
    world.setAngle(id, Math.PI / 2);
    expect(world.get(id)).toMatchObject({ x: 300, y: 300, angle: expect.closeTo(Math.PI / 2) });
    expect(world.castRay(300, 500, 300, 0)).toMatchObject({ id, y: expect.closeTo(400) });
    expect(world.castRay(0, -50, 0, 50)).toBeUndefined();
  });

  test('a wall can be read', () => {
    const world = new World({ width: 300, height: 100 });
    const { right } = world.walls;
    expect(world.get(right)).toMatchObject({ x: 300, y: 50, vx: 0, radius: 50 });
    expect([world.getType(right), world.getFilter(right)]).toEqual([
      'static',
      { category: 0xffff, mask: 0xffff },
    ]);
  });

  test.each([
    ['setPosition', (world, id) => world.setPosition(id, 500, 0)],
    ['setFilter', (world, id) => world.setFilter(id, { mask: 2 })],
  ])('%s drops the sleepers that lay on it', (_, edit) => {
    const world = falling({ sleep: true });
    const id = world.addTerrain(PLANK);
    const ids = [BODIES.circle(world, { x: -30, y: -10 }), BODIES.box(world, { x: 30, y: -10 })];
    run(world, 90);
    expect(ids.map((each) => world.isAsleep(each))).toEqual([true, true]);
    edit(world, id);
    const copy = World.from(world.snapshot());
    for (const each of [world, copy]) run(each, 60);
    for (const each of ids) expect(world.get(each).y).toBeCloseTo(-10 + GRAVITY / 2, -1);
    expect([copy.hash(), copy.getFilter(id)]).toEqual([world.hash(), world.getFilter(id)]);
  });

  test.each([
    [(world) => world.addTerrain({ ...PLANK, oneWay: true }), /oneWay must be/],
    [(world) => world.addTerrain({ ...PLANK, oneWay: { x: 0, y: 0 } }), /oneWay must be a direction/],
    [(world) => world.addTerrain({ ...PLANK, surfaceSpeed: '60' }), /surfaceSpeed must be/],
    [(world) => world.addTerrain({ ...PLANK, sensor: 'false' }), /sensor must be/],
    [(world) => world.addTerrain({ ...LEDGES.tiles, smooth: 'yes' }), /smooth must be/],
    [(world, id) => world.moveTerrainTo(id, Number.NaN, 0), /x must be/],
    [(world, id) => world.moveTerrainTo(id, 0, 0, 100), /angle must be/],
    [(world, id) => world.setAngle(id, 'up'), /angle must be/],
    [(world, id) => world.setFilter(id, { category: -1 }), /category must be/],
    [(world, id) => world.carve(id, 0, 0, 5), /map must be a live tile map's id/],
    [(world) => world.setPosition(world.walls.left, 0, 0), /not a wall's/],
  ])('refuses bad input, and changes nothing: %#', (call, message) => {
    const world = new World({ width: 100, height: 100 });
    const id = world.addTerrain(PLANK);
    const before = world.snapshot();
    expect(() => call(world, id)).toThrow(message);
    expect(world.snapshot()).toEqual(before);
  });
});
