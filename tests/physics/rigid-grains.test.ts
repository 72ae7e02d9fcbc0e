import { describe, expect, test } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { box, cup, fill, GRAVITY, mean, seenFrom, stack, topSpeed, trace, yard } from './rigid-helpers.ts';

const SAND = { restitution: 0, friction: 0.6, rollingResistance: 0.3 };
const GRAIN = Math.PI * 16;
/** A drop takes up the square round it. */
const WATER = Math.PI / 4;

const inCup = (world, id, ids, width) =>
  ids.filter((each) => {
    const { x, y } = seenFrom(world, id, world.get(each).x, world.get(each).y);
    return Math.abs(x) < width / 2 && y < 0;
  }).length;

describe('grains', () => {
  test('a ball that strikes the end of a free plank bounces as the formula says', () => {
    const world = new World({ restitution: 1, friction: 0 });
    const plank = box(world, 0, 0, 10, 200, { mass: 300 });
    const ball = world.add({ x: -100, y: 80, radius: 5, vx: 500, mass: 100 });
    run(world, 12);
    const inertia = (300 * (200 ** 2 + 10 ** 2)) / 12;
    const impulse = (2 * 500) / (1 / 100 + 1 / 300 + 80 ** 2 / inertia);
    expect(world.get(ball).vx).toBeCloseTo(500 - impulse / 100, 0);
    expect(world.get(plank).vx).toBeCloseTo(impulse / 300, 0);
    expect(world.get(plank).spin).toBeCloseTo((-impulse * 80) / inertia, 1);
  });

  test.each([SAND, { liquid: true }, { liquid: true, viscosity: 0.6 }])(
    'a crate and a cloud of %j keep their momentum',
    (stuff) => {
      const world = new World();
      const crate = box(world, -60, 10, 60, 60, { vx: 300, angle: 0.3, density: 2 });
      const ids = [crate, ...fill(world, 0, 80, 20, 20, stuff)];
      run(world, 90);
      const total = (key) =>
        ids.reduce((sum, id) => sum + world.get(id)[key] * world.getMass(id), 0) / (7200 * 300);
      expect(world.get(crate).vx).toBeLessThan(200);
      // A drop of honey takes its drag over several substeps, and only about all of it.
      expect(Math.hypot(total('vx') - 1, total('vy'))).toBeLessThan(stuff.viscosity ? 0.03 : 0.001);
    },
  );

  test('a light plank under a heap is calm', () => {
    const world = yard({ width: 240, ...SAND });
    fill(world, 0, 1000, 30, 5, {});
    const plank = box(world, 120, 958, 200, 4, { density: 0.1 });
    fill(world, 0, 956, 30, 25, {});
    run(world, 360);
    expect(Math.max(...trace(world, 60, () => topSpeed(world.rigids)))).toBeLessThan(0.5);
    expect(world.get(plank).y).toBeGreaterThan(955);
    expect(world.substeps).toBeLessThanOrEqual(8);
  });

  test('a bucket on a rope carries all the sand that it is filled with', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY }, ...SAND });
    const beads = Array.from({ length: 10 }, (_, k) =>
      world.add({ x: 0, y: 9 * k, radius: 4, mask: 0, type: k ? 'dynamic' : 'static' }),
    );
    const rope = beads.slice(1).map((bead, k) => world.link(beads[k], bead));
    const bucket = cup(world, 0, 300, 120, 160, 2, { damping: 0.5 });
    for (const x of [-61, 61]) world.link(beads[9], bucket, { anchorB: { x, y: -160 }, rope: true });
    const sand = fill(world, -56, 240, 14, 18, {});
    run(world, 480);
    const weight = GRAVITY * (world.getMass(bucket) + (sand.length + 9) * GRAIN);
    const forces = trace(world, 60, () => world.getLink(rope[0]).force / weight);
    expect(Math.max(...forces.map((force) => Math.abs(force - 1)))).toBeLessThan(0.02);
    expect(inCup(world, bucket, sand, 120)).toBe(sand.length);
    expect(world.get(bucket).y).toBeLessThan(305);
  });

  test.each([
    [0.94, -1],
    [1.06, 1],
  ])('a seesaw with %d of the sand that balances it tips the way of %d', (share, way) => {
    const world = new World({ gravity: { x: 0, y: GRAVITY }, ...SAND });
    const beam = box(world, 0, 0, 500, 6, { mask: 0, density: 0.1 });
    const pivot = world.join(0, beam, { type: 'hinge', x: 0, y: 0, min: -0.1, max: 0.1, motorSpeed: 0 });
    const pan = cup(world, 200, 0, 80, 100, 2);
    const load = box(world, -100, 0, 40, 40, { mass: 2 * (world.getMass(pan) + 100 * GRAIN) });
    for (const id of [pan, load]) world.join(beam, id, { type: 'weld', x: 0, y: 0 });
    const sand = fill(world, 160, 0, 10, 11, {}).filter((id, k) => k < 100 * share || !world.remove(id));
    run(world, 120);
    world.setMotor(pivot, 0, 0);
    run(world, 180);
    expect(world.getJoint(pivot).position).toBeCloseTo(0.1 * way, 2);
    expect(inCup(world, pan, sand, 80)).toBe(sand.length);
  });

  test.each([{ restitution: 0.5 }, { liquid: true }])(
    'nothing of %j leaks from a thin box that is shaken and spun',
    (stuff) => {
      const world = new World({ gravity: { x: 0, y: GRAVITY } });
      const walls = [0, 1, 2, 3].map((k) => ({
        shape: 'box',
        width: 1,
        height: 201,
        angle: (k * Math.PI) / 2,
        x: [100, 0, -100, 0][k],
        y: [0, 100, 0, -100][k],
      }));
      const drum = world.addRigid({
        shape: 'compound',
        x: 0,
        y: 0,
        parts: walls,
        type: 'kinematic',
        spin: 4,
      });
      const ids = fill(world, -64, 64, 16, 16, stuff);
      for (let step = 0; step < 300; step++) {
        world.moveTo(drum, 40 * Math.sin((step * Math.PI) / 10), 0);
        world.step();
      }
      const seen = ids.map((id) => seenFrom(world, drum, world.get(id).x, world.get(id).y));
      expect(seen.filter(({ x, y }) => !(Math.max(Math.abs(x), Math.abs(y)) < 100))).toEqual([]);
    },
  );

  test('no fast ball passes through a thin plank, and none is stopped beside it', () => {
    const random = new Random(1);
    for (let trial = 0; trial < 60; trial++) {
      const world = new World({ restitution: 0.5, friction: 0 });
      box(world, 0, 0, 1, 100, { density: 1000 });
      const y = random.range(-70, 70);
      const ball = world.add({ x: -random.range(10, 300), y, radius: 2, vx: 7000 });
      run(world, 5);
      if (Math.abs(y) < 50) expect(world.get(ball).x).toBeLessThan(0);
      if (Math.abs(y) > 52.01) expect(world.get(ball).vx).toBe(7000);
    }
  });

  test('a grain that is knocked at a plank within a step stays on its side', () => {
    const world = new World({ restitution: 1, friction: 0 });
    box(world, 0, 0, 1, 100, { type: 'static' });
    const struck = world.add({ x: -20, y: 0, radius: 2 });
    world.add({ x: -30, y: 0, radius: 2, vx: 6000 });
    expect(Math.max(...trace(world, 4, () => world.get(struck).x))).toBeLessThan(0);
  });

  test('a ball rolls over the seams of a compound without a bump', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY }, restitution: 0, friction: 0 });
    const parts = Array.from({ length: 100 }, (_, k) => ({
      shape: 'box',
      x: 20 * k,
      y: 10,
      width: 20,
      height: 20,
    }));
    world.addRigid({ shape: 'compound', x: 0, y: 0, parts, type: 'static' });
    const ball = world.add({ x: 0, y: -6, radius: 6, vx: 900 });
    expect(Math.max(...trace(world, 120, () => Math.abs(world.get(ball).vy)))).toBeLessThan(0.5);
    expect(world.get(ball).vx).toBeCloseTo(900, 1);
  });

  test('a flipper flings a ball as it does at tiny steps', () => {
    const fling = (stepSeconds) => {
      const world = new World({ stepSeconds, restitution: 0.5, friction: 0 });
      world.addRigid({ shape: 'capsule', x: 0, y: 0, length: 180, radius: 6, type: 'kinematic', spin: 40 });
      const ball = world.add({ x: 60, y: 35, radius: 8 });
      run(world, Math.round(1 / 30 / stepSeconds));
      return world.get(ball);
    };
    const [usual, fine] = [fling(1 / 60), fling(1 / 3000)];
    expect(Math.hypot(usual.vx - fine.vx, usual.vy - fine.vy) / Math.hypot(fine.vx, fine.vy)).toBeLessThan(
      0.1,
    );
  });

  test('a very heavy crate rests on a few grains', () => {
    const world = yard(SAND);
    fill(world, 480, 1000, 5, 1, {});
    const crate = box(world, 500, 972, 40, 40, { density: 100 });
    run(world, 240);
    expect(world.get(crate).y - 972).toBeLessThan(2.5);
  });
});

describe('liquid', () => {
  const tank = (columns, rows, options) => {
    const world = yard({ width: 8 * columns, ...options });
    return [world, fill(world, 0, 1000, columns, rows, { liquid: true })];
  };
  /** The level at which the drops and what lies under it fill the tank. */
  const surface = (world, id, reach) => {
    const { x, y, count } = world.bodies;
    const tops = new Map();
    for (let k = 0; k < count; k++) {
      const column = Math.floor(x[k] / 12);
      if (Math.abs(x[k] - world.get(id).x) > reach + 16)
        tops.set(column, Math.min(tops.get(column) ?? Infinity, y[k]));
    }
    return mean([...tops.values()]) - 4;
  };

  test.each(
    matrix(
      [
        [0.15, 48, 48],
        [0.5, 96, 48],
      ],
      [
        [0.15, 48, 48],
        [0.15, 160, 80],
        [0.5, 48, 24],
        [0.5, 96, 48],
        [0.8, 120, 60],
      ],
    ),
  )('a box of %d times its density, %d by %d, floats with that share under', (share, width, height) => {
    const [world] = tank(44, 16);
    const id = box(world, 176, 868 - height / 2, width, height, { density: share * WATER });
    run(world, 480);
    const depths = trace(world, 120, () => world.get(id).y + height / 2 - surface(world, id, width / 2));
    expect(Math.abs(mean(depths) - share * height)).toBeLessThan(8);
    expect(Math.abs(Math.sin(2 * world.get(id).angle))).toBeLessThan(0.4);
    expect(topSpeed(world.rigids)).toBeLessThan(15);
  });

  test.each(matrix([48], [16, 48, 96]))(
    'a box of %d sinks if it is a fifth denser, and rises from the floor if it is half as dense',
    (size) => {
      const [world] = tank(36, 24);
      const id = box(world, 144, 800 - size / 2, size, size, { density: 1.2 * WATER });
      run(world, 900);
      expect(world.get(id).y).toBeGreaterThan(1000 - size / 2 - 3 * 8);
      const { x, y, angle } = world.get(id);
      world.remove(id);
      const cork = box(world, x, y, size, size, { angle, density: 0.5 * WATER });
      run(world, 600);
      expect(world.get(cork).y).toBeLessThan(820);
    },
  );

  test.each([
    ['a light box', (world) => box(world, 120, 990, 96, 20, { density: 0.5 * WATER })],
    ['a hull of steel', (world) => cup(world, 120, 998, 92, 150, 2, { density: 7.8 * WATER })],
  ])('%s that stands flat on the floor floats off it', (name, build) => {
    const world = yard({ width: 240 });
    const id = build(world);
    for (const left of [0, 168]) fill(world, left, 1000, 9, 17, { liquid: true });
    if (name === 'a light box') fill(world, 72, 978, 12, 14, { liquid: true });
    const { y } = world.get(id);
    run(world, 300);
    expect(y - world.get(id).y).toBeGreaterThan(25);
  });

  test('a thin light plank rises from the floor of a deep tank', () => {
    const world = yard({ width: 150 });
    const id = box(world, 75, 994, 66, 12, { density: 0.4 * WATER });
    for (const left of [0, 108]) fill(world, left, 1000, 7, 2, { radius: 3, liquid: true });
    fill(world, 0, 988, 25, 23, { radius: 3, liquid: true });
    run(world, 300);
    expect(world.get(id).y).toBeLessThan(880);
  });

  test('a cup on the floor weighs as much as its liquid besides', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    const id = cup(world, 0, 0, 96, 120, 4);
    const joint = world.join(0, id, { type: 'weld', x: 0, y: 0 });
    const drops = fill(world, -48, 0, 12, 12, { liquid: true });
    run(world, 120);
    const weight = GRAVITY * (world.getMass(id) + drops.length * GRAIN);
    expect(mean(trace(world, 60, () => world.getJoint(joint).force)) / weight).toBeCloseTo(1, 2);
  });

  test('a hull of steel floats until it is swamped', () => {
    const [world] = tank(44, 18);
    const hull = cup(world, 176, 850, 160, 70, 2, { density: 7.8 * WATER });
    run(world, 420);
    const draught = world.get(hull).y + 2 - surface(world, hull, 82);
    expect(Math.abs(draught - world.getMass(hull) / WATER / 164)).toBeLessThan(8);
    expect(inCup(world, hull, [...world.bodies.id.subarray(0, world.count)], 160)).toBe(0);
    fill(world, world.get(hull).x - 72, world.get(hull).y - 8, 18, 10, { liquid: true });
    run(world, 720);
    expect(world.get(hull).y).toBeGreaterThan(975);
  });

  test('a stream turns a wheel, which lifts a load', () => {
    const world = new World({ gravity: { x: 0, y: GRAVITY } });
    const parts = [0, 1, 2, 3].map((k) => ({
      shape: 'box',
      width: 200,
      height: 4,
      angle: (k * Math.PI) / 4,
    }));
    const wheel = world.addRigid({
      shape: 'compound',
      x: 0,
      y: 0,
      parts: [...parts, { shape: 'circle', radius: 40 }],
      density: 0.3,
    });
    world.join(0, wheel, { type: 'hinge', x: 0, y: 0 });
    const load = box(world, 0, 330, 30, 30, { mask: 0, mass: 2000 });
    world.join(0, load, { type: 'slider', x: 0, y: 330, axisX: 0, axisY: 1 });
    world.link(wheel, load, { anchorA: { x: 0, y: 30 } });
    let highest = Infinity;
    for (let step = 0; step < 420; step++) {
      if (step % 2 === 0) fill(world, 56, -150, 5, 1, { liquid: true, vy: 250 });
      world.step();
      highest = Math.min(highest, world.get(load).y);
    }
    expect(world.get(wheel).angle).toBeGreaterThan(2 * Math.PI);
    expect(highest).toBeCloseTo(270, 0);
  });
});

describe('sleep', () => {
  test('a sleeping tower falls when it loses its bottom box', () => {
    const world = yard({ sleep: true });
    const ids = stack(world, 6);
    run(world, 120);
    expect(ids.every((id) => world.isAsleep(id))).toBe(true);
    expect(world.stats.awake).toBe(0);
    world.remove(ids[0]);
    run(world, 240);
    expect(world.get(ids[5]).y).toBeCloseTo(820, 0);
    expect(world.stats.awake).toBe(0);
  });

  test('a sleeping tower stays calm as a trickle of sand buries it, and all sleep again', () => {
    const world = yard({ sleep: true, width: 200, ...SAND });
    const ids = stack(world, 3, 40, 100);
    const random = new Random(1);
    run(world, 90);
    let fastest = 0;
    for (let step = 0; step < 1300; step++) {
      if (step < 500) world.add({ x: 6 + ((step * 37) % 188) + random.range(-1, 1), y: 800, radius: 4 });
      world.step();
      fastest = Math.max(fastest, topSpeed(world.rigids));
    }
    expect(fastest).toBeLessThan(10);
    expect(Math.hypot(world.get(ids[2]).x - 100, world.get(ids[2]).y - 900)).toBeLessThan(2);
    expect(world.stats.awake).toBe(0);
  });

  test('a crate that sleeps on sand falls when that is removed, and wakes sand that it lands on', () => {
    const world = yard({ sleep: true, width: 120, ...SAND });
    const sand = fill(world, 0, 1000, 15, 6, {});
    run(world, 240);
    const crate = box(world, 60, 900, 40, 40);
    expect(Math.max(...trace(world, 480, () => world.stats.awake))).toBeGreaterThan(20);
    expect(world.stats.awake).toBe(0);
    expect(world.get(crate).y).toBeLessThan(950);
    for (const id of sand) world.remove(id);
    run(world, 60);
    expect(world.get(crate).y).toBeCloseTo(980, 0);
  });
});
