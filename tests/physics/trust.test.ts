/** Worlds at their worst: grazing contacts, heaps on one spot, fast blows, deep piles and unequal masses. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { measureEnergy, measureOverlap, measureRmsSpeed, percentile } from '../../src/measure/index.ts';
import { matrix } from '../matrix.ts';
import { countEscaped, distanceTo, rows, run } from './helpers.ts';

const down = (y) => ({ x: 0, y });
const column = (world, name) => [...world.bodies[name].subarray(0, world.count)];
const isAscending = (values) => values.every((value, k) => k === 0 || value > values[k - 1]);

/** A loose block on the floor, or `above` it. */
function addBlock(world, columns, height, radius, above = 0) {
  const random = new Random(1);
  const pitch = world.width / columns;
  for (let k = 0; k < columns * height; k++) {
    const x = ((k % columns) + 0.5) * pitch + random.range(-1, 1) * (pitch / 2 - radius);
    world.add({ x, y: world.height - above - (Math.floor(k / columns) + 0.5) * pitch, radius });
  }
}

describe('contact events', () => {
  it('has none for a ball that passes a corner', () => {
    const world = new World({ capacity: 1 });
    world.addTerrain({ shape: 'box', x: -50, y: 0, width: 50, height: 50 });
    const ball = world.add({ x: 11, y: -3.5, vy: 300, radius: 10, events: true });
    for (let step = 0; step < 20; step++) {
      world.step();
      expect(world.contacts.count).toBe(0);
    }
    expect(world.get(ball)).toMatchObject({ vx: 0, vy: 300 });
  });

  it.each([
    [4, 400],
    [10, 1000],
    [1, 1000],
  ])('begins once for an elastic ball of radius %d that rests under gravity %d', (radius, gravity) => {
    const world = new World({ capacity: 1, width: 50, height: 50, gravity: down(gravity), restitution: 1 });
    world.add({ x: 25, y: 50 - radius, radius, events: true });
    let began = 0;
    for (let step = 0; step < 600; step++) {
      world.step();
      began += rows(world.contacts, 'began').filter((contact) => contact.began).length;
    }
    expect(began).toBe(1);
  });

  it('lists a piece once, though a body touches it in two places', () => {
    const world = new World({ capacity: 1, gravity: down(400), restitution: 0 });
    const b = world.addTerrain({ shape: 'chain', points: [-20, -20, 0, 0, 20, -20] });
    const a = world.add({ x: 0, y: -8, radius: 4, events: true });
    run(world, 60);
    expect([world.stats.contacts, rows(world.contacts, 'a', 'b', 'began')]).toEqual([
      2,
      [{ a, b, began: 0 }],
    ]);
  });

  it('is always a real touch', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(0, 0.6, 1), (seed, restitution) => {
      const world = new World({ capacity: 12, width: 200, height: 200, gravity: down(200), restitution });
      const random = new Random(seed);
      for (let k = 0; k < 4; k++) {
        const [x, y] = [random.range(0, 170), random.range(60, 170)];
        world.addTerrain(
          k % 2
            ? { shape: 'box', x, y, width: 25, height: 15 }
            : { shape: 'segment', x1: x, y1: y, x2: x + 30, y2: y + 9 },
        );
      }
      for (let k = 0; k < 12; k++)
        world.add({
          x: 12 + 16 * k,
          y: 20,
          radius: 6,
          vx: random.range(-200, 200),
          vy: random.range(-200, 200),
          events: true,
        });
      const states = () => new Map(column(world, 'id').map((id) => [id, world.get(id)]));
      let events = 0;
      for (let step = 0; step < 200; step++) {
        const before = states();
        world.step();
        const after = states();
        for (const { a, b } of rows(world.contacts, 'a', 'b')) {
          const piece = world.terrain.find(({ id }) => id === b);
          if (!piece && !before.has(b)) continue;
          // They touched on the way out of the start or on the way into the end, or in between.
          const placesOf = (id, t) => {
            const [from, to] = [before.get(id), after.get(id)];
            const [ahead, back] = [t / 60, (1 - t) / 60];
            return [
              [from.x + from.vx * ahead, from.y + from.vy * ahead],
              [to.x - to.vx * back, to.y - to.vy * back],
              [from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t],
            ];
          };
          const gaps = Array.from({ length: 41 }, (_, k) =>
            placesOf(a, k / 40).flatMap(([x, y]) =>
              piece
                ? distanceTo(piece, x, y) - 6
                : placesOf(b, k / 40).map(([u, v]) => Math.hypot(x - u, y - v) - 12),
            ),
          );
          // Between two bounces in one step the path isn't known, and only its length bounds the gap.
          const hits = rows(world.contacts, 'a', 'b', 'speed').filter(({ speed }) => speed > 0);
          const unknown = [a, b].filter(
            (id) => before.has(id) && hits.filter((hit) => hit.a === id || hit.b === id).length > 1,
          );
          const slack = unknown.reduce(
            (sum, id) => sum + Math.hypot(before.get(id).vx, before.get(id).vy) / 120,
            0,
          );
          expect(Math.min(...gaps.flat())).toBeLessThan(0.05 * 6 + slack);
          events++;
        }
      }
      expect(events).toBeGreaterThan(10);
    });
    fc.assert(property, { seed: 1, numRuns: matrix(10, 30), endOnFailure: true });
  });
});

describe('room for contacts', () => {
  function shelves(capacity) {
    const world = new World({ capacity, gravity: down(400), restitution: 0 });
    for (let k = 0; k < 400; k++)
      world.addTerrain({ shape: 'box', x: 32 * (k % 40), y: 40 * Math.floor(k / 40), width: 32, height: 8 });
    for (let k = 0; k < 1200; k++)
      world.add({ x: 20 + 10 * (k % 120), y: 40 * Math.floor(k / 120) - 4, radius: 4, events: true });
    run(world, 120);
    return world;
  }

  it('rests 1,200 balls on shelves of tiles, and reports them all', () => {
    const world = shelves(1200);
    expect(column(world, 'y').filter((y, k) => Math.abs(y + 4 - 40 * Math.floor(k / 120)) > 0.05)).toEqual(
      [],
    );
    expect([new Set(world.contacts.a.subarray(0, world.contacts.count)).size, world.stats.deferred]).toEqual([
      1200, 0,
    ]);
    expect(shelves(50_000).hash()).toBe(world.hash());
  });

  it('holds each of 2,000 balls in a pit of three walls', () => {
    const world = new World({ capacity: 2000, gravity: { x: 100, y: 400 }, restitution: 0 });
    const solid = new Uint8Array(101 * 81).map(
      (_, k) => +((k % 101) % 2 === 0 || Math.floor(k / 101) % 2 === 0),
    );
    world.addTerrain({ shape: 'tiles', x: 0, y: 0, size: 9, columns: 101, solid });
    for (let k = 0; k < 2000; k++)
      world.add({ x: 13.5 + 18 * (k % 50), y: 13.5 + 18 * Math.floor(k / 50), radius: 4 });
    run(world, 60);
    expect(column(world, 'y').filter((y) => Math.abs((y % 18) - 14) > 0.05)).toEqual([]);
    expect(column(world, 'x').filter((x) => Math.abs((x % 18) - 14) > 0.05)).toEqual([]);
  });

  it.each([40, 300, 1500])(
    'counts what a heap of %d on one spot defers, with one result at any capacity',
    (count) => {
      const [tight, roomy] = [count, 20_000].map((capacity) => {
        const world = new World({ capacity, width: 900, height: 900, restitution: 0.5 });
        for (let k = 0; k < count; k++) world.add({ x: 450, y: 450, radius: 4 });
        world.step();
        // Every pair overlaps, and is either a contact or counted, but for those past the limit on tests.
        const { contacts, deferred } = world.stats;
        if (count < 256) expect(contacts + deferred).toBe((count * (count - 1)) / 2);
        expect(deferred).toBeGreaterThan(count);
        run(world, 600);
        return world;
      });
      expect([tight.hash(), tight.stats.deferred]).toEqual([roomy.hash(), 0]);
    },
  );
});

describe('struck bodies', () => {
  it.each(['dynamic', 'static'])(
    "don't pass through a %s body behind them, up to the speed limit",
    (type) => {
      for (const restitution of [0, 0.8, 1]) {
        for (let vx = 60; vx <= 3840; vx += vx < 480 ? 30 : 420) {
          const world = new World({ capacity: 3, restitution });
          world.add({ x: -2.1, y: 0, radius: 1, vx });
          world.add({ x: 0, y: 0, radius: 1 });
          world.add({ x: 2.5, y: 0, radius: 1, type });
          for (let step = 0; step < 20; step++) {
            world.step();
            expect(isAscending(column(world, 'x'))).toBe(true);
          }
          if (type === 'dynamic') expect(column(world, 'vx').reduce((a, b) => a + b)).toBeCloseTo(vx, 2);
        }
      }
    },
  );

  it('never change order in a line between walls', () => {
    const property = fc.property(
      fc.nat(),
      fc.constantFrom(0, 0.5, 0.9, 1),
      fc.integer({ min: 2, max: 12 }),
      (seed, restitution, count) => {
        const random = new Random(seed);
        const world = new World({ capacity: count, width: 80, height: 10, restitution });
        // In half of the runs they follow each other into a wall.
        const common = random.int(2) * random.range(120, 480);
        for (let k = 0, x = 0; k < count; k++) {
          x += random.range(2, 6);
          world.add({ x, y: 5, radius: 1, vx: common || random.range(-480, 480) });
        }
        for (let step = 0; step < 120; step++) {
          world.step();
          expect(isAscending([0, ...column(world, 'x'), 80])).toBe(true);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: matrix(100, 400), endOnFailure: true });
  });

  it.each([2, 6])(
    "don't merge in a dense elastic gas at %d radii a step, which keeps its energy",
    (speed) => {
      const side = Math.sqrt((1600 * Math.PI) / 0.6);
      const world = new World({ capacity: 1600, width: side, height: side, restitution: 1 });
      const random = new Random(1);
      for (let k = 0; k < 1600; k++) {
        const { x, y } = random.direction({ x: 0, y: 0 });
        world.add({
          x: (((k % 40) + 0.5) * side) / 40,
          y: ((Math.floor(k / 40) + 0.5) * side) / 40,
          radius: 1,
          vx: 60 * speed * x,
          vy: 60 * speed * y,
        });
      }
      const energy = measureEnergy(world.bodies, 0, side);
      run(world, 300);
      const places = rows(world.bodies, 'x', 'y');
      const merged = places.flatMap((a, i) =>
        places.slice(0, i).filter((b) => Math.hypot(a.x - b.x, a.y - b.y) < 1),
      );
      expect(merged.length).toBeLessThan(speed === 2 ? 30 : 60);
      expect(measureEnergy(world.bodies, 0, side) / energy).toBeCloseTo(1, 2);
      expect(countEscaped(world)).toBe(0);
    },
  );
});

describe('deep piles', () => {
  it('stand 800 rows deep with 16 substeps', () => {
    const world = new World({
      capacity: 4800,
      width: 13.8,
      height: 2000,
      gravity: down(100),
      restitution: 0,
      substeps: 16,
    });
    addBlock(world, 6, 800, 1);
    run(world, 900);
    expect(measureOverlap(world.bodies).mean).toBeLessThan(0.03);
    expect(2000 - Math.min(...column(world, 'y'))).toBeGreaterThan(1200);
  });

  it('absorb a fall', () => {
    const world = new World({ capacity: 1200, width: 13.8, height: 1000, gravity: down(40), restitution: 0 });
    addBlock(world, 6, 200, 1, 50);
    const heights = [];
    const speeds = [];
    for (let step = 0; step < 1200; step++) {
      world.step();
      heights.push((2 * column(world, 'y').reduce((sum, y) => sum + 1000 - y, 0)) / 1200);
      speeds.push(measureRmsSpeed(world.bodies));
    }
    const lowest = heights.findIndex((height, k) => height < heights[k + 1]);
    expect(Math.max(...heights.slice(lowest)) - heights.at(-1)).toBeLessThan(20);
    // Smooth grains slip into a closer order now and then.
    expect(percentile(speeds.slice(600), 0.9)).toBeLessThan(0.5);
  });

  function pile() {
    const world = new World({ capacity: 1200, width: 460, height: 3000, gravity: down(400), restitution: 0 });
    addBlock(world, 40, 30, 5);
    run(world, 400);
    return world;
  }

  /** The pile's height over the next ten seconds: at its greatest, and at the end. */
  function watch(world) {
    const heights = Array.from({ length: 600 }, () => {
      world.step();
      expect(countEscaped(world)).toBe(0);
      return world.height - Math.min(...column(world, 'y'));
    });
    return { greatest: Math.max(...heights), last: heights.at(-1) };
  }

  it("aren't thrown up by a body that grows in them", () => {
    const world = pile();
    const before = world.height - Math.min(...column(world, 'y'));
    world.setRadius(world.bodies.id[420], 40);
    const { greatest } = watch(world);
    expect(greatest - before).toBeLessThan(60);
    expect(measureOverlap(world.bodies).max).toBeLessThan(0.2);
  });

  it.each([1, 23, 115])('lose no body and throw none when the world is halved in %d moves', (moves) => {
    const world = pile();
    let flown = 0;
    for (let move = 1; move <= moves; move++) {
      world.resize(460 - (230 * move) / moves, 3000);
      world.step();
      flown = Math.max(flown, world.height - Math.min(...column(world, 'y')));
    }
    const { greatest, last } = watch(world);
    expect([world.count, world.width]).toEqual([1200, 230]);
    expect(last).toBeGreaterThan(430);
    expect(Math.max(flown, greatest)).toBeLessThan(2 * last);
  });
});

describe('a fixed count of substeps', () => {
  it.each([
    [100, 4],
    [1000, 16],
  ])('holds %d times a body’s mass on it, at %d', (mass, substeps) => {
    const world = new World({
      capacity: 2,
      width: 10,
      height: 100,
      gravity: down(400),
      restitution: 0,
      substeps,
    });
    world.add({ x: 5, y: 95, radius: 5, mass: 1 });
    const heavy = world.add({ x: 5, y: 85, radius: 5, mass });
    run(world, 600);
    expect(world.get(heavy).y - 85).toBeLessThan(0.25 * 5);
  });
});
