import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { rows, run } from './helpers.ts';

const box = (x, y, width, height) => ({ shape: 'box', x, y, width, height });
const segment = (x1, y1, x2, y2) => ({ shape: 'segment', x1, y1, x2, y2 });
const times = (count, make) => Array.from({ length: count }, (_, k) => make(k));

function build(options, pieces) {
  const world = new World({ capacity: 8, ...options });
  const ids = pieces.map((piece) => world.addTerrain(piece));
  return { world, ids };
}

/** The same level floor at y = 0, from x = 0 to 3,200, made in each way. */
const FLOORS = {
  boxes: times(100, (k) => box(32 * k, 0, 32, 32)),
  'overlapping boxes': times(100, (k) => box(32 * k, 0, 50, 20 + k)).reverse(),
  segments: times(100, (k) => segment(32 * k, 0, 32 * k + 32, 0)),
  chain: [{ shape: 'chain', points: times(101, (k) => [32 * k, 0]).flat() }],
  polygon: [
    { shape: 'polygon', points: [...times(101, (k) => [32 * k, 0]).flat(), 3200, 50, 1600, 20, 0, 50] },
  ],
  tiles: [{ shape: 'tiles', x: 0, y: 0, size: 32, columns: 100, solid: new Uint8Array(200).fill(1) }],
};

describe.each([true, false])('touching pieces act as one surface, with simd %s', (simd) => {
  it.each([4, 0, -4])('for a ball that drops at x = %d beside a seam', (x) => {
    const boxes = [box(-32, 0, 32, 32), box(0, 0, 32, 32)];
    for (const pieces of [boxes, boxes.toReversed()]) {
      const { world } = build({ simd, restitution: 0.8 }, pieces);
      const ball = world.add({ x, y: -8.5, radius: 8, vy: 600, events: true });
      world.step();
      expect(world.get(ball)).toMatchObject({ vx: 0, vy: expect.closeTo(-480, 2) });
      expect(rows(world.contacts, 'normalX', 'speed')).toEqual([{ normalX: 0, speed: 600 }]);
    }
  });

  it.each(Object.keys(FLOORS))('for a ball that slides over %s', (name) => {
    const [cut, whole] = [FLOORS[name], [box(0, 0, 3200, 32)]].map((pieces) => {
      const { world } = build({ simd, gravity: { x: 0, y: 1000 }, restitution: 0.3 }, pieces);
      const ball = world.add({ x: 10, y: -6, radius: 6, vx: 200, events: true });
      return times(900, () => {
        world.step();
        const { x, y, vx } = world.get(ball);
        return [x, y, vx, world.contacts.count, world.contacts.speed[0]];
      }).flat();
    });
    expect(Math.max(...cut.map((value, k) => Math.abs(value - whole[k])))).toBeLessThan(1e-3);
    expect(cut.slice(-3, -1)).toEqual([200, 1]);
  });

  it('for two balls that meet on a floor of tiny segments', () => {
    const floor = times(100, (k) => segment(3 * k - 150, 0, 3 * k - 147, 0));
    const { world } = build({ simd, gravity: { x: 0, y: 1000 }, restitution: 0.5 }, floor);
    const balls = [-1, 1].map((side) => world.add({ x: 30 * side, y: -10, radius: 10, vx: -40 * side }));
    run(world, 60);
    expect(balls.map((ball) => world.get(ball).vx)).toEqual([expect.closeTo(-20, 1), expect.closeTo(20, 1)]);
    expect(world.stats.deferred).toBe(0);
  });

  it('for a body that is put inside them', () => {
    for (const [x, y] of [
      [36, 6],
      [32, 9],
      [31, 0],
    ]) {
      const { world } = build({ simd, restitution: 0 }, [box(0, 0, 32, 32), box(32, 0, 32, 32)]);
      const ball = world.add({ x, y, radius: 4 });
      run(world, 60);
      expect(world.get(ball)).toMatchObject({ x, y: expect.closeTo(-4, 1), vx: 0, vy: expect.closeTo(0, 1) });
    }
  });
});

describe.each(Object.keys(FLOORS))('a floor of %s', (name) => {
  it('gives a ray its true surface, at a seam too', () => {
    const { world } = build({}, FLOORS[name]);
    for (const [x1, x2] of [
      [64, 64],
      [44, 84],
      [84, 44],
    ]) {
      expect(world.castRay(x1, -10, x2, 10)).toMatchObject({
        x: expect.closeTo(64, 6),
        y: expect.closeTo(0, 6),
        normalX: 0,
        normalY: -1,
      });
    }
    expect(world.castRay(5, 10, 500, 10)).toBeUndefined();
    expect(world.castRay(5, 0, 500, 0)).toBeUndefined();
  });

  it('lets a projectile skim along it', () => {
    const { world } = build({}, FLOORS[name]);
    const shot = world.add({ x: 5, y: -1.96, radius: 2, vx: 900, type: 'projectile' });
    run(world, 60);
    expect(world.get(shot).x).toBeCloseTo(905, 2);
  });
});

describe('cutting terrain into pieces, in any order', () => {
  /** A bowl with a step, a slope and a post, and the same cut at random. */
  function scenery(random) {
    const boxes = [
      box(-200, 100, 400, 40),
      box(-240, -300, 40, 440),
      box(200, -300, 40, 440),
      box(-200, 60, 90, 40),
      box(-10, 20, 24, 30),
    ];
    const lines = [
      segment(60, 100, 200, random.range(-40, 90)),
      { ...segment(-150, -20, -60, random.range(-40, 20)), radius: 3 },
    ];
    const cuts = () => [0, ...times(random.int(7), () => random.next()).sort((a, b) => a - b), 1];
    const spans = (marks) => marks.slice(1).map((to, k) => [marks[k], to]);
    const cutBoxes = boxes.flatMap(({ x, y, width, height }) =>
      spans(cuts()).flatMap(([a, b]) =>
        spans(cuts()).map(([c, d]) =>
          box(x + a * width, y + c * height, (b - a) * width + 1e-6, (d - c) * height + 1e-6),
        ),
      ),
    );
    const cutLines = lines.flatMap((line) => {
      const along = (t) => [line.x1 + (line.x2 - line.x1) * t, line.y1 + (line.y2 - line.y1) * t];
      return spans(cuts()).map(([a, b]) => ({ ...line, ...segment(...along(a), ...along(b)) }));
    });
    return [[...boxes, ...lines], random.shuffle([...cutBoxes, ...cutLines])];
  }

  it('changes no path beyond rounding', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(0, 0.5, 1), (seed, restitution) => {
      const random = new Random(seed);
      const ball = {
        x: random.range(-150, 150),
        y: -90,
        vx: random.range(-600, 600),
        vy: random.range(0, 600),
        radius: random.range(3, 14),
      };
      const worlds = scenery(random).map(
        (pieces) => build({ gravity: { x: 0, y: 900 }, restitution }, pieces).world,
      );
      for (const world of worlds) world.add(ball);
      for (let step = 0; step < 90; step++) {
        const [whole, cut] = worlds.map((world) => {
          world.step();
          return world.get(world.bodies.id[0]);
        });
        const apart =
          Math.hypot(whole.x - cut.x, whole.y - cut.y) +
          Math.hypot(whole.vx - cut.vx, whole.vy - cut.vy) / 60;
        expect(apart).toBeLessThan(0.002 * ball.radius);
        // Bounces off curves multiply a difference in rounding without end, so the two are brought together again.
        for (const world of apart > 1e-4 ? worlds : []) {
          world.setPosition(world.bodies.id[0], whole.x, whole.y);
          world.setVelocity(world.bodies.id[0], whole.vx, whole.vy);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true });
  });
});
