import { beforeAll, describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { collapsingColumn, furthestMove, rows, run } from './helpers.ts';
import { SAG, sagOnWaking, settle } from './sleepers.ts';

const ROUGH = { restitution: 0, gravity: { x: 0, y: 400 }, friction: 0.6, rollingResistance: 0.3 };

describe('a sleeping heap', () => {
  let saved;
  const heap = () => World.from(saved);
  beforeAll(() => {
    saved = settle(collapsingColumn({ sleep: true })).snapshot();
  });

  it('does nothing', () => {
    const world = heap();
    const hash = world.hash();
    run(world, 100);
    const { id, x, previousX, vx, spin, count } = world.bodies;
    expect([world.hash(), world.stats.awake, world.stats.contacts]).toEqual([hash, 0, 0]);
    expect(x).toEqual(previousX);
    expect(
      [...id.subarray(0, count)].every((each, k) => world.isAsleep(each) && vx[k] === 0 && spin[k] === 0),
    ).toBe(true);
    expect(sagOnWaking(world)).toBeLessThan(SAG);
  });

  it('wakes only round a grain that is woken deep inside, and that grain still bears its load', () => {
    const world = heap();
    const id = world.nearest(1500, 580);
    let most = 0;
    const moved = furthestMove(world, () => {
      world.wake(id);
      for (let step = 0; step < 60; step++) {
        world.step();
        most = Math.max(most, world.stats.awake);
      }
    });
    expect(most).toBeGreaterThan(6);
    expect(most).toBeLessThan(100);
    expect(moved).toBeLessThan(0.2);
    expect(world.stats.awake).toBe(0);
  });

  it('fills the hole when it loses bottom grains', () => {
    const world = heap();
    const found = [];
    world.queryCircle(1500, 600, 40, found);
    for (const id of found) world.remove(id);
    settle(world);
    expect(world.queryCircle(1500, 600, 20, found)).toBeGreaterThan(0);
    expect(sagOnWaking(world)).toBeLessThan(SAG);
  });

  it('falls whole when it loses its floor', () => {
    const world = heap();
    world.remove(world.walls.bottom);
    run(world, 15);
    expect(world.stats.awake).toBe(world.count);
    run(world, 60);
    expect(Math.min(...world.bodies.y.subarray(0, world.count))).toBeGreaterThan(600);
  });

  it('gives way to a heavy ball as it does awake', () => {
    const depthAfter = (wakesAll) => {
      const world = heap();
      const ball = world.add({ x: 1500, y: 300, vy: 600, radius: 20, mass: 8000 });
      for (let step = 0; step < 90; step++) {
        if (wakesAll) world.setGravity(0, 400 + 1e-3 * (step & 1));
        world.step();
      }
      return world.get(ball).y;
    };
    expect(Math.abs(depthAfter(false) - depthAfter(true))).toBeLessThan(12);
  });

  it('wakes when gravity changes, and not when it is set to what it is', () => {
    const world = heap();
    world.setGravity(0, 400);
    world.resize(world.width, world.height);
    world.step();
    expect(world.stats.awake).toBe(0);
    world.setGravity(0, -400);
    world.step();
    expect(world.stats.awake).toBe(world.count);
  });

  it('stays mostly asleep under a trickle', () => {
    const world = heap();
    let awake = 0;
    for (let step = 0; step < 300; step++) {
      if (step % 10 === 0) world.add({ x: 1700 + (step % 3), y: 450, radius: 4 });
      world.step();
      awake += world.stats.awake / 300;
    }
    expect(awake).toBeLessThan(world.count / 3);
  });
});

describe('a sleeper wakes and falls', () => {
  const SHELF = { shape: 'box', x: -20, y: 4, width: 40, height: 8 };
  const tiles = { shape: 'tiles', x: -20, y: 4, size: 8, columns: 5, solid: [1, 1, 1, 1, 1] };
  const peg = (type) => (world) => world.add({ x: 0, y: 14, radius: 10, type });
  const piece = (options) => (world) => world.addTerrain(options);
  const cases = {
    'its shelf is removed': [piece(SHELF), (world, under) => world.remove(under)],
    'its shelf slides away': [piece(SHELF), (world, under) => world.setTerrainMotion(under, { vx: 300 })],
    'its shelf sinks slowly': [piece(SHELF), (world, under) => world.setTerrainMotion(under, { vy: 12 })],
    'its tile is emptied': [piece(tiles), (world, under) => world.setTile(under, 2, 0, false)],
    'its peg is removed': [peg('static'), (world, under) => world.remove(under)],
    'its peg jumps': [peg('static'), (world, under) => world.setPosition(under, 500, 0)],
    'its peg shrinks': [peg('static'), (world, under) => world.setRadius(under, 0.5)],
    'its peg stops meeting it': [peg('static'), (world, under) => world.setFilter(under, { mask: 0 })],
    'its peg drives off': [peg('kinematic'), (world, under) => world.setVelocity(under, 0, 900)],
    'it is put elsewhere': [piece(SHELF), (world, _, ball) => world.setPosition(ball, 50, 0)],
    'it is pushed': [piece(SHELF), (world, _, ball) => world.push(ball, 9000, 0)],
    'it is spun': [piece(SHELF), (world, _, ball) => world.setSpin(ball, 200)],
    'it stops meeting its shelf': [piece(SHELF), (world, _, ball) => world.setFilter(ball, { mask: 0 })],
  };

  it.each(Object.keys(cases))('when %s', (name) => {
    const [support, edit] = cases[name];
    const world = new World({ capacity: 2, ...ROUGH, sleep: true });
    const ball = world.add({ x: 0, y: 0, radius: 4 });
    const under = support(world);
    run(settle(world), 5);
    edit(world, under, ball);
    run(world, 60);
    expect(world.get(ball).y).toBeGreaterThan(name.includes('tile') ? 4 : 8);
  });

  it('when its slope loses its friction', () => {
    const world = new World({ capacity: 1, ...ROUGH, sleep: true });
    const slope = world.addTerrain({ shape: 'segment', x1: -100, y1: -6, x2: 900, y2: 94 });
    const ball = world.add({ x: 0, y: 0, radius: 4 });
    settle(world).setFriction(slope, 0);
    run(world, 60);
    expect(world.get(ball).x).toBeGreaterThan(15);
  });

  it('when the body under it is knocked away in one step', () => {
    const world = new World({
      capacity: 3,
      width: 4000,
      height: 100,
      restitution: 0,
      gravity: ROUGH.gravity,
      sleep: true,
    });
    const [, top] = [96, 88].map((y) => world.add({ x: 500, y, radius: 4 }));
    settle(world).add({ x: 400, y: 98, vx: 900, radius: 2, mass: 500 });
    run(world, 300);
    expect(world.get(top).y).toBeGreaterThan(95);
  });
});

describe('sleep', () => {
  it('is off unless it is asked for, and is refused unless it is true or false', () => {
    const world = new World({ capacity: 2 });
    const id = world.add({ x: 0, y: 0, radius: 1 });
    world.add({ x: 9, y: 0, radius: 1, type: 'static' });
    run(world, 100);
    expect([world.stats.awake, world.isAsleep(id)]).toEqual([1, false]);
    expect(() => new World({ capacity: 1, sleep: 'no' })).toThrow('sleep must be true or false');
  });

  it.each([
    ['falls under faint gravity', { gravity: { x: 0, y: 0.01 } }, {}],
    ['drifts at a fifth of a radius a second', {}, { vx: 0.8 }],
    ['spins on the spot', {}, { spin: 0.2 }],
    ['is a sensor', {}, { sensor: true }],
  ])('never takes a body that %s', (_, options, body) => {
    const world = new World({ capacity: 1, sleep: true, ...options });
    const id = world.add({ x: 0, y: 0, radius: 4, ...body });
    for (let step = 0; step < 200; step++) {
      world.step();
      expect(world.isAsleep(id)).toBe(false);
    }
  });

  it.each([0, 0.5, 1])(
    'takes a ball at rest on the floor, at restitution %d, after half a second',
    (restitution) => {
      const world = new World({
        capacity: 1,
        width: 100,
        height: 100,
        gravity: ROUGH.gravity,
        restitution,
        sleep: true,
      });
      const id = world.add({ x: 50, y: 96, radius: 4 });
      run(world, 28);
      expect(world.isAsleep(id)).toBe(false);
      run(world, 4);
      expect(world.isAsleep(id)).toBe(true);
    },
  );

  it.each([0, 1])('keeps the momentum of a blow along a row of 400, at restitution %d', (restitution) => {
    const world = new World({ capacity: 401, restitution, sleep: true });
    for (let k = 0; k < 400; k++) world.add({ x: 8.01 * k, y: 0, radius: 4 });
    settle(world).add({ x: -30, y: 0, vx: 30, radius: 4 });
    run(world, restitution === 1 ? 400 : 70);
    expect(world.bodies.vx.reduce((sum, each) => sum + each)).toBeCloseTo(30, 0);
    if (restitution === 1) expect(world.bodies.vx[399]).toBeCloseTo(30, 1);
  });

  it('changes nothing in a break at billiards', () => {
    const play = (sleep) => {
      const world = new World({ capacity: 16, restitution: 0.95, sleep });
      for (let row = 0; row < 5; row++)
        for (let k = 0; k <= row; k++)
          world.add({ x: 7 * row, y: 8.05 * (k - row / 2), radius: 4, events: true });
      run(world, 60);
      expect(world.stats.awake).toBe(sleep ? 0 : 15);
      world.add({ x: -50, y: 0.3, vx: 300, radius: 4 });
      return Array.from({ length: 20 }, () => {
        world.step();
        return [world.bodies.x.slice(), rows(world.contacts, 'a', 'b', 'began', 'speed')];
      });
    };
    expect(play(true)).toEqual(play(false));
  });

  it('lets a steady push move a row', () => {
    const world = new World({
      capacity: 30,
      width: 9000,
      height: 100,
      restitution: 0,
      gravity: ROUGH.gravity,
      sleep: true,
    });
    const ids = Array.from({ length: 30 }, (_, k) =>
      world.add({ x: 100 + 8 * k, y: 96, radius: 4, mass: 1 }),
    );
    settle(world);
    for (let step = 0; step < 120; step++) {
      world.push(ids[0], 5, 0);
      world.step();
    }
    expect(world.get(ids[29]).vx).toBeCloseTo((5 * 120) / 30, 0);
  });

  it('keeps the loads and the friction of a heap however long it sleeps', () => {
    const [soon, late] = [0, 40].map((steps) => {
      const world = new World({ width: 50, height: 200, ...ROUGH, sleep: true });
      for (let k = 0; k < 20; k++)
        world.add({ x: 6 + 9 * (k % 4) + k / 4, y: 195 - 9 * (k >> 2), radius: 4 });
      run(settle(world), steps);
      world.wake(world.bodies.id[0]);
      run(world, 5);
      return world.hash();
    });
    expect(late).toBe(soon);
  });

  it('goes on listing the contacts of sleepers, and sends no false event as they sleep and wake', () => {
    const world = new World({ capacity: 40, width: 50, height: 200, ...ROUGH, sleep: true });
    const random = new Random(4);
    for (let k = 0; k < 39; k++)
      world.add({
        x: 6 + 9 * (k % 5) + random.range(0, 1),
        y: 195 - 9 * Math.floor(k / 5),
        radius: 4,
        events: true,
      });
    world.add({ x: 25, y: 190, radius: 9, type: 'static', sensor: true });
    const pairs = () =>
      rows(world.contacts, 'a', 'b')
        .map(({ a, b }) => `${a} ${b}`)
        .sort();
    settle(world);
    const asleep = pairs();
    expect(asleep.length).toBeGreaterThan(40);
    for (let step = 0; step < 120; step++) {
      if (step === 40) world.wake(world.bodies.id[0]);
      world.step();
      expect(pairs()).toEqual(asleep);
      expect(
        world.separations.count + world.contacts.began.subarray(0, world.contacts.count).indexOf(1),
      ).toBe(-1);
    }
    const gone = world.bodies.id[0];
    world.remove(gone);
    world.step();
    expect(rows(world.separations, 'a', 'b').some(({ a, b }) => a === gone || b === gone)).toBe(true);
  });

  it.each(matrix([1], [1, 2, 3]))(
    'leaves nothing in the air after random edits, and restores to the same future: seed %d',
    (seed) => {
      const world = new World({
        capacity: 500,
        width: 300,
        height: 400,
        ...ROUGH,
        restitution: 0.2,
        sleep: true,
      });
      const edit = (target, random) => {
        const id = target.bodies.id[random.int(target.count)];
        const [x, y] = [random.range(10, 290), random.range(150, 390)];
        [
          () => target.remove(id),
          () => target.setPosition(id, x, 20),
          () => target.push(id, 0, -9000),
          () => target.setRadius(id, random.range(2, 5)),
          () => target.add({ x, y, radius: 6, type: 'static' }),
          () => target.addTerrain({ shape: 'box', x, y, width: 40, height: 2 }),
          () => target.remove(target.terrain[0]?.id ?? id),
        ][random.int(7)]();
      };
      const random = new Random(seed);
      for (let k = 0; k < 400; k++)
        world.add({
          x: 10 + 11 * (k % 25) + random.range(0, 1),
          y: 390 - 11 * Math.floor(k / 25),
          radius: random.range(3, 5),
        });
      for (let round = 0; round < 12; round++) {
        settle(world);
        edit(world, random);
        run(world, random.int(40));
        edit(world, random);
        const copy = World.from(world.snapshot());
        for (const each of [world, copy]) run(each, 50);
        expect(Buffer.compare(copy.snapshot(), world.snapshot())).toBe(0);
      }
      const { id, x, y, radius } = settle(world).bodies;
      for (let k = 0; k < world.count; k++) {
        if (world.getType(id[k]) === 'static') continue;
        // Whatever holds a body up touches it below its top.
        const isHeld = (other) =>
          other !== k &&
          y[other] > y[k] - radius[k] &&
          Math.hypot(x[other] - x[k], y[other] - y[k]) < radius[k] + radius[other] + 0.25;
        const onBody = Array.from({ length: world.count }).some((_, other) => isHeld(other));
        expect(onBody || world.overlapsTerrain(x[k], y[k], radius[k] + 0.25)).toBe(true);
      }
      expect(sagOnWaking(world)).toBeLessThan(SAG);
    },
  );
});
