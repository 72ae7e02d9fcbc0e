import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { rows, run } from './helpers.ts';

const GRAVITY = { x: 0, y: 400 };
const pin = (world, x, y) => world.add({ x, y, radius: 4, type: 'static' });

function distance(world, a, b) {
  const [first, second] = [world.get(a), world.get(b)];
  return Math.hypot(first.x - second.x, first.y - second.y);
}

/** A body on a link from a pin at the origin. */
function tether(body, link, options = {}) {
  const world = new World({ capacity: 200, gravity: GRAVITY, restitution: 0, ...options });
  const [a, b] = [pin(world, 0, 0), world.add({ radius: 4, mass: 2, ...body })];
  return { world, a, b, id: world.link(a, b, link) };
}

/** Links bodies in a line from the origin, the first of them static. */
function chain(world, links, { dx = 0, dy = 0, lastBody = {}, link = {} }) {
  const ids = [pin(world, 0, 0)];
  for (let k = 1; k <= links; k++) {
    ids.push(world.add({ x: k * dx, y: k * dy, radius: 4, mass: 50, ...(k === links && lastBody) }));
    world.link(ids[k - 1], ids[k], link);
  }
  return ids;
}

/** The mean time between four upward crossings of 0. */
function period(world, read) {
  const crossings = [];
  for (let step = 1, last = read(); crossings.length < 5 && step < 2000; step++) {
    world.step();
    if (last < 0 && read() >= 0) crossings.push(step - read() / (read() - last));
    last = read();
  }
  return (crossings[4] - crossings[0]) / 4 / 60;
}

describe('a link', () => {
  it("swings with a pendulum's period, and keeps its height", () => {
    const { world, b } = tether({ x: 100 * Math.sin(0.1), y: 100 * Math.cos(0.1) });
    expect(period(world, () => world.get(b).x) / (2 * Math.PI * Math.sqrt(100 / 400))).toBeCloseTo(1, 2);
    const { y, vx, vy } = world.get(b);
    expect(400 * (100 - y) + (vx * vx + vy * vy) / 2).toBeGreaterThan(0.9 * 400 * 100 * (1 - Math.cos(0.1)));
  });

  it.each([0.5, 2, 5])('is a spring of %s hertz, against a pin or a free body', (hertz) => {
    for (const type of ['static', 'dynamic']) {
      const world = new World({ capacity: 2 });
      const [a, b] = [world.add({ x: 0, y: 0, radius: 9, type }), world.add({ x: 110, y: 0, radius: 4 })];
      world.link(a, b, { length: 100, hertz });
      expect(Math.abs(period(world, () => distance(world, a, b) - 100) * hertz - 1)).toBeLessThan(0.02);
    }
  });

  it('is damped by its ratio', () => {
    const { world, b } = tether(
      { x: 110, y: 0 },
      { length: 100, hertz: 1, dampingRatio: 0.1 },
      { gravity: undefined },
    );
    run(world, 60);
    expect((world.get(b).x - 100) / 10).toBeCloseTo(Math.exp(-0.1 * 2 * Math.PI), 1);
  });

  it.each([
    [30, 1, 0.001],
    [100, 1, 0.001],
    [30, 100, 0.002],
    [30, 1000, 0.01],
  ])(
    'in a rope of %s with an end %s times as heavy never stretches by %s, and comes to rest',
    (links, heavy, most) => {
      const world = new World({ capacity: 101, gravity: GRAVITY });
      const end = chain(world, links, { dy: 8.5, lastBody: { mass: 50 * heavy } }).at(-1);
      for (let step = 0; step < 600; step++) {
        world.step();
        expect(world.get(end).y / (8.5 * links) - 1).toBeLessThan(most);
      }
      expect(Math.abs(world.get(end).vy)).toBeLessThan(0.1);
      expect(world.links.force[0] / (400 * 50 * (links - 1 + heavy))).toBeCloseTo(1, 2);
    },
  );

  it('stretches a quarter as much with twice the substeps', () => {
    const [few, many] = [4, 8].map((substeps) => {
      const world = new World({ capacity: 51, gravity: GRAVITY, substeps });
      const end = chain(world, 50, { dy: 8.5 }).at(-1);
      run(world, 300);
      return world.get(end).y - 425;
    });
    expect(many / few).toBeCloseTo(0.25, 1);
  });

  it.each([20, 30, 45, 75, 1000])(
    'in a taut chain of springs of %s hertz bears no more than a few times its weight',
    (hertz) => {
      const world = new World({ capacity: 49, gravity: { x: 0, y: 600 } });
      const ids = Array.from({ length: 49 }, (_, k) =>
        world.add({
          x: 24.5 * k,
          y: 5 * k * (1 - k / 48),
          radius: 12,
          mass: 1,
          type: k % 48 === 0 ? 'static' : 'dynamic',
        }),
      );
      for (let k = 0; k < 48; k++) world.link(ids[k], ids[k + 1], { hertz });
      run(world, 600);
      expect(Math.max(...world.links.force.map(Math.abs))).toBeLessThan(4 * 47 * 600);
    },
  );

  it('as a rope lets a body fall freely until it is taut, and never pushes', () => {
    const { world, b, id } = tether({ x: 0, y: 20 }, { length: 100, rope: true });
    run(world, 30);
    expect([world.get(b).vy, world.getLink(id).force]).toEqual([expect.closeTo(200, 2), 0]);
    run(world, 60);
    expect([world.get(b).y, world.getLink(id).force]).toEqual([
      expect.closeTo(100, 1),
      expect.closeTo(800, 0),
    ]);
    world.setVelocity(b, 0, -200);
    run(world, 15);
    expect(world.get(b).y).toBeLessThan(65);
  });

  it('as a rope with a frequency hangs as a spring does', () => {
    const { world, b } = tether({ x: 0, y: 20 }, { length: 100, rope: true, hertz: 1, dampingRatio: 0.7 });
    run(world, 400);
    expect(world.get(b).y).toBeCloseTo(100 + 400 / (2 * Math.PI) ** 2, 1);
  });

  it('pushes as a rod, with a negative force', () => {
    const { world, b, id } = tether({ x: 0, y: -50 });
    run(world, 60);
    expect([world.get(b).y, world.getLink(id).force]).toEqual([
      expect.closeTo(-50, 1),
      expect.closeTo(-800, 0),
    ]);
  });

  it('keeps the momentum of a free pair, and nearly all of its turning', () => {
    const world = new World({ capacity: 2 });
    const a = world.add({ x: 0, y: 0, radius: 4, mass: 3 });
    const b = world.add({ x: 40, y: 0, vx: 30, vy: 200, radius: 4, mass: 1 });
    world.link(a, b);
    run(world, 300);
    const [first, second] = [world.get(a), world.get(b)];
    expect([3 * first.vx + second.vx, 3 * first.vy + second.vy]).toEqual([
      expect.closeTo(30, 1),
      expect.closeTo(200, 1),
    ]);
    expect(Math.hypot(first.vx - second.vx, first.vy - second.vy) / 200).toBeCloseTo(1, 1);
  });

  it('winds in as its length changes, and follows a kinematic body', () => {
    const world = new World({ capacity: 2, gravity: GRAVITY });
    const crane = world.add({ x: 0, y: 0, vy: -10, radius: 4, type: 'kinematic' });
    const load = world.add({ x: 0, y: 100, radius: 4 });
    const id = world.link(crane, load);
    for (let length = 100; length >= 40; length--) {
      world.setLinkLength(id, length);
      world.step();
    }
    run(world, 59);
    expect(world.get(load).y).toBeCloseTo(20, 1);
    expect(world.getLink(id)).toMatchObject({ a: crane, b: load, length: 40 });
  });

  it('holds overlapping bodies where they are, but lets those on a long rope collide', () => {
    const world = new World({ capacity: 6, restitution: 1 });
    const pair = (y, x, vx, link) => {
      const ids = [world.add({ x: 0, y, radius: 4 }), world.add({ x, y, vx, radius: 4 })];
      world.link(...ids, link);
      return ids;
    };
    const [rod, spring, rope] = [
      pair(0, 3, 0),
      pair(50, 3, 0, { hertz: 1 }),
      pair(100, 30, -30, { rope: true }),
    ];
    run(world, 60);
    expect([distance(world, ...rod), distance(world, ...spring)]).toEqual([3, 3]);
    expect(rope.map((id) => world.get(id).vx)).toEqual([expect.closeTo(-30), expect.closeTo(0)]);
  });

  it('of no length holds two bodies together, and parts two on one spot when it grows', () => {
    const { world, a, b, id } = tether({ x: 0, y: 0 });
    run(world, 120);
    expect(distance(world, a, b)).toBeLessThan(0.05);
    world.setLinkLength(id, 20);
    run(world, 30);
    expect(distance(world, a, b)).toBeCloseTo(20, 1);
  });

  it('holds a wheel of 200 spokes round one hub, which is more than there are colours', () => {
    const world = new World({ capacity: 201 });
    const hub = world.add({ x: 0, y: 0, vx: 201, radius: 4 });
    const rim = Array.from({ length: 200 }, (_, k) => {
      const id = world.add({ x: 400 * Math.cos(k * 0.0314), y: 400 * Math.sin(k * 0.0314), radius: 4 });
      world.link(hub, id);
      return id;
    });
    run(world, 60);
    for (const id of rim) expect(distance(world, hub, id)).toBeCloseTo(400, 1);
    expect(world.bodies.vx.reduce((a, b) => a + b)).toBeCloseTo(201, 1);
  });

  it('in a braced block of four links a body lands, keeps its shape and comes to rest', () => {
    const world = new World({
      capacity: 400,
      width: 900,
      height: 400,
      gravity: GRAVITY,
      restitution: 0,
      friction: 0.6,
    });
    const ids = Array.from({ length: 400 }, (_, k) =>
      world.add({ x: 300 + 9 * (k % 20), y: 100 + 9 * Math.floor(k / 20), radius: 4 }),
    );
    for (let k = 0; k < 400; k++) {
      for (const other of [k + 1, k + 19, k + 20, k + 21])
        if (other < 400 && distance(world, ids[k], ids[other]) < 13) world.link(ids[k], ids[other]);
    }
    run(world, 400);
    expect(distance(world, ids[0], ids[399]) / (19 * 9 * Math.SQRT2)).toBeCloseTo(1, 2);
    expect(Math.max(...world.bodies.vy.map(Math.abs))).toBeLessThan(0.5);
  });
});

describe('a bridge of 40 links under 4,000 grains', () => {
  /** A plank is as light as a grain. */
  function loadBridge(breakForce, substeps) {
    const world = new World({
      capacity: 4041,
      width: 340,
      height: 1600,
      gravity: GRAVITY,
      restitution: 0,
      substeps,
    });
    const planks = Array.from({ length: 41 }, (_, k) =>
      world.add({
        x: 8.5 * k,
        y: 1200,
        radius: 4,
        mass: 4 * Math.PI,
        type: k % 40 === 0 ? 'static' : 'dynamic',
      }),
    );
    for (let k = 0; k < 40; k++) world.link(planks[k], planks[k + 1], { breakForce });
    const random = new Random(1);
    const grains = Array.from({ length: 4000 }, (_, k) =>
      world.add({
        x: 4 + 4.2 * (k % 80) + random.range(-0.1, 0.1),
        y: 1190 - 4.4 * Math.floor(k / 80),
        radius: 2,
      }),
    );
    const breaks = [];
    for (let step = 0; step < 400; step++) {
      world.step();
      breaks.push(...rows(world.breaks, 'link', 'a', 'b', 'force'));
    }
    const lowest = (ids) => Math.max(...ids.map((id) => world.get(id).y));
    return { world, breaks, planks, sag: lowest(planks) - 1200, fall: lowest(grains) - 1200 };
  }

  it.each(matrix([undefined], [undefined, 32]))(
    'sags and holds, and no grain passes through, with substeps: %s',
    (substeps) => {
      const { breaks, sag, fall } = loadBridge(undefined, substeps);
      expect(breaks).toEqual([]);
      // A parabola that is 2% longer than its span of 340 sags by 29.
      expect(sag).toBeGreaterThan(5);
      expect(sag).toBeLessThan(29);
      expect(fall).toBeLessThan(sag);
    },
  );

  it('breaks past its force, and says so', () => {
    const { world, breaks, planks, fall } = loadBridge(5e6);
    expect(breaks.length).toBeGreaterThan(0);
    expect(world.links.count).toBe(40 - breaks.length);
    for (const { link, a, b, force } of breaks) {
      expect([world.has(link), planks.indexOf(b) - planks.indexOf(a)]).toEqual([false, 1]);
      expect(Math.abs(force)).toBeGreaterThan(5e6);
    }
    expect(fall).toBeGreaterThan(390);
  });
});

describe('breaking', () => {
  it.each([
    [790, 0],
    [1000, 1],
  ])('at a force of %s under a weight of 800 leaves %s link', (breakForce, left) => {
    const { world } = tether({ x: 0, y: 50 }, { breakForce });
    run(world, 60);
    expect(world.links.count).toBe(left);
    expect(world.breaks.count).toBe(0);
    if (left > 0) expect(world.links.strain[0]).toBeCloseTo(0.8, 3);
  });
});

describe('the list of links', () => {
  it('follows a plain model through any edits', () => {
    const edits = fc.array(fc.tuple(fc.nat(6), fc.nat(99), fc.nat(99)), { minLength: 40, maxLength: 120 });
    fc.assert(
      fc.property(edits, (list) => {
        let world = new World({ capacity: 12, gravity: GRAVITY });
        const model = new Map();
        const dead = [];
        const drop = (id) => model.delete(id) && dead.push(id);
        for (const [kind, i, j] of list) {
          const [a, b] = [i, j].map((k) => world.bodies.id[k % world.count]);
          const link = [...model.keys()][i % model.size];
          if (world.count < 3 || (kind === 0 && world.count < 12))
            world.add({ x: 9 * i, y: 9 * j, radius: 4 });
          else if (kind < 3 && a !== b && model.size < 48)
            model.set(world.link(a, b, { look: i }), [a, b, i]);
          else if (kind === 3 && j < 50 && link) expect(world.remove(link) && drop(link)).toBeTruthy();
          else if (kind === 3) {
            world.remove(a);
            for (const [id, [first, second]] of model) if (first === a || second === a) drop(id);
          } else if (kind === 4) world.setPosition(a, i, j);
          else if (kind === 5) world = World.from(world.snapshot());
          else world.step();

          const { count, id, body, ends, previousEnds, look } = world.links;
          const { bodies } = world;
          expect(new Set(id.subarray(0, count))).toEqual(new Set(model.keys()));
          for (let k = 0; k < count; k++) {
            const [p, q] = body.subarray(2 * k);
            expect([bodies.id[p], bodies.id[q], look[k]]).toEqual(model.get(id[k]));
            expect([...ends.subarray(4 * k, 4 * k + 4)]).toEqual([
              bodies.x[p],
              bodies.y[p],
              bodies.x[q],
              bodies.y[q],
            ]);
            expect(previousEnds[4 * k + 3]).toBe(bodies.previousY[q]);
          }
          expect(dead.some((each) => world.has(each) || world.remove(each))).toBe(false);
        }
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('holds four for each body, refuses more, and is emptied with the bodies', () => {
    const world = new World({ capacity: 2 });
    const [a, b] = [world.add({ x: 0, y: 0, radius: 1 }), world.add({ x: 9, y: 0, radius: 1 })];
    const ids = Array.from({ length: 8 }, () => world.link(a, b));
    expect(() => world.link(a, b)).toThrow('it holds 8 links');
    world.setLook(ids[7], 5);
    expect(world.links.look[7]).toBe(5);
    world.clear();
    expect([world.links.count, world.has(ids[0])]).toEqual([0, false]);
  });

  it('refuses bad input by name, and changes nothing', () => {
    const { world, a, b, id } = tether({ x: 0, y: 50 });
    const [dead, other] = [pin(world, 9, 9), pin(world, 90, 9)];
    const shot = world.add({ x: 0, y: 0, radius: 1, type: 'projectile' });
    world.remove(dead);
    const before = Buffer.from(world.snapshot());
    expect(() => world.link(b, b)).toThrow("can't be linked to itself");
    expect(() => world.link(b, dead)).toThrow("b must be a live body's id");
    expect(() => world.link(id, b)).toThrow("a must be a live body's id");
    expect(() => world.link(b, shot)).toThrow('projectile');
    expect(() => world.link(a, other)).toThrow('needs a dynamic body');
    expect(() => world.link(a, b, 50)).toThrow('options must be');
    for (const name of ['length', 'hertz', 'dampingRatio', 'rope', 'breakForce', 'look'])
      expect(() => world.link(a, b, { [name]: Number.NaN })).toThrow(`${name} must be`);
    expect(() => world.setLinkLength(id, -1)).toThrow('length must be');
    expect(() => world.getLink(b)).toThrow("a live link's");
    expect(before.equals(world.snapshot())).toBe(true);
  });

  it("warns of another engine's option", () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    tether({ x: 0, y: 50 }, { stiffness: 0.1 });
    expect(warn.mock.calls).toEqual([[expect.stringContaining('Use hertz')]]);
    warn.mockRestore();
  });

  it('is refused, as is liquid, past a capacity of 1,000,000', () => {
    const world = new World({ capacity: 1_000_001 });
    const [a, b] = [world.add({ x: 0, y: 0, radius: 1 }), world.add({ x: 9, y: 0, radius: 1 })];
    expect(() => world.link(a, b)).toThrow('with links must be at most 1000000');
    expect(() => world.add({ x: 0, y: 0, radius: 1, liquid: true })).toThrow(
      'with liquid must be at most 1000000',
    );
  });

  it.each([true, false])('works at the far end of the largest memory, with simd: %s', (simd) => {
    const { world, b } = tether({ x: 0, y: 50 }, {}, { capacity: 1_000_000, simd });
    const drops = [200, 201].map((x) => world.add({ x, y: 0, radius: 4, liquid: true }));
    run(world, 30);
    expect(world.get(b).y).toBeCloseTo(50, 1);
    expect(drops.map((id) => world.get(id).vy)).toEqual([expect.closeTo(200, 0), expect.closeTo(200, 0)]);
  });
});

describe('linked bodies that sleep', () => {
  function hangAsleep(type = 'static') {
    const world = new World({ capacity: 500, gravity: GRAVITY, restitution: 0, sleep: true });
    // Enough resting bodies that the pins are parked.
    for (let k = 0; k < 300; k++) pin(world, 1000 + 10 * k, 0);
    const ids = [world.add({ x: 0, y: 0, radius: 4, type })];
    const links = [];
    for (let k = 1; k <= 20; k++) {
      ids.push(world.add({ x: 0, y: 30 * k, radius: 4 }));
      links.push(world.link(ids[k - 1], ids[k]));
    }
    for (let step = 0; step < 200; step++) {
      world.step();
      expect([0, 20]).toContain(world.stats.awake);
    }
    expect(world.stats.awake).toBe(0);
    expect(world.links.previousEnds).toEqual(world.links.ends);
    return { world, ids, links, end: ids[20] };
  }

  it('wake together, already bearing their load', () => {
    const { world, end } = hangAsleep();
    const { y } = world.get(end);
    world.wake(end);
    world.step();
    expect([world.stats.awake, world.get(end).y]).toEqual([20, expect.closeTo(y, 2)]);
    run(world, 40);
    expect(world.stats.awake).toBe(0);
  });

  it.each([
    ['a link is cut', ({ world, links }) => world.remove(links[3])],
    ['the pin is removed', ({ world, ids }) => world.remove(ids[0])],
    ['the pin is moved', ({ world, ids }) => world.setPosition(ids[0], 0, 25)],
    ['a link grows', ({ world, links }) => world.setLinkLength(links[0], 55)],
  ])('fall when %s', (_, edit) => {
    const hanging = hangAsleep();
    edit(hanging);
    run(hanging.world, 40);
    expect(hanging.world.get(hanging.end).y).toBeGreaterThan(620);
  });

  it('follow a kinematic pin that starts to creep', () => {
    const { world, ids, end } = hangAsleep('kinematic');
    const { y } = world.get(end);
    world.setVelocity(ids[0], 0, 0.2);
    run(world, 300);
    expect(world.get(end).y - y).toBeCloseTo(1, 1);
  });

  it('swing when struck', () => {
    const { world, end } = hangAsleep();
    world.add({ x: -30, y: world.get(end).y, vx: 300, radius: 4, gravityScale: 0 });
    run(world, 20);
    expect([world.stats.awake, world.get(end).x > 20]).toEqual([21, true]);
  });
});
