import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { rows, run, scatter } from './helpers.ts';

/** Steps the world, and lists each beginning and end of a contact. */
function record(world, steps) {
  const log = [];
  for (let step = 0; step < steps; step++) {
    world.step();
    for (const { a, b, began } of rows(world.contacts, 'a', 'b', 'began'))
      if (began) log.push(['began', a, b]);
    for (const { a, b } of rows(world.separations, 'a', 'b')) log.push(['ended', a, b]);
  }
  return log;
}

describe('contact events', () => {
  it('reports a bounce to the body that asked, with its normal and speed', () => {
    const world = new World({ capacity: 4, restitution: 1 });
    const b = world.add({ x: 0, y: 0, radius: 4, vx: 90 });
    const a = world.add({ x: 9, y: 0, radius: 4, vx: -30, events: true });
    world.add({ x: 0, y: 50, radius: 4, vx: 90 });
    world.add({ x: 9, y: 50, radius: 4 });
    world.step();
    expect(rows(world.contacts, 'a', 'b', 'began', 'normalX', 'normalY', 'speed')).toEqual([
      { a, b, began: 1, normalX: -1, normalY: 0, speed: 120 },
    ]);
    expect(record(world, 5)).toEqual([['ended', a, b]]);
  });

  it('lists a resting contact in every step, begins it once, and ends it on removal', () => {
    const world = new World({
      capacity: 1,
      width: 50,
      height: 50,
      gravity: { x: 0, y: 400 },
      restitution: 0,
    });
    const ball = world.add({ x: 25, y: 20, radius: 4, events: true });
    expect(record(world, 120)).toEqual([['began', ball, world.walls.bottom]]);
    expect(rows(world.contacts, 'normalY', 'began')).toEqual([{ normalY: 1, began: 0 }]);
    world.remove(ball);
    expect(record(world, 2)).toEqual([['ended', ball, world.walls.bottom]]);
  });

  it('lets bodies through a sensor, and reports even one that crosses within a step', () => {
    const world = new World({ capacity: 2 });
    const sensor = world.add({ x: 22, y: 0, radius: 1, type: 'static', sensor: true });
    const ball = world.add({ x: 0, y: 0, radius: 2, vx: 900 });
    expect(record(world, 5)).toEqual([
      ['began', sensor, ball],
      ['ended', sensor, ball],
    ]);
    expect(world.get(ball).vx).toBe(900);
  });

  it('lists everything that sensors overlap, once each, as brute force does', () => {
    const world = new World({ capacity: 3000, width: 500, height: 500 });
    const isSensor = (i) => i % 100 === 0;
    const ids = scatter(world, 3000, (r, i) => ({
      radius: isSensor(i) ? r.range(2, 60) : 3,
      type: 'static',
      sensor: isSensor(i),
    }));
    world.step();
    const bodies = ids.map((id) => world.get(id));
    const expected = bodies.flatMap((a, i) =>
      bodies.flatMap((b, j) => {
        const listed = isSensor(i) && (!isSensor(j) || j > i);
        return listed && Math.hypot(a.x - b.x, a.y - b.y) < a.radius + b.radius
          ? [`${ids[i]} ${ids[j]}`]
          : [];
      }),
    );
    expect(
      rows(world.contacts, 'a', 'b')
        .map(({ a, b }) => `${a} ${b}`)
        .sort(),
    ).toEqual(expected.sort());
    expect(expected.length).toBeGreaterThan(1000);
  });

  it('stops a falling sensor at the floor', () => {
    const world = new World({
      capacity: 1,
      width: 50,
      height: 50,
      gravity: { x: 0, y: 400 },
      restitution: 0,
    });
    const pickup = world.add({ x: 25, y: 10, radius: 4, sensor: true });
    run(world, 90);
    expect(world.get(pickup).y).toBeCloseTo(46, 1);
  });

  it('collides two bodies only if each one’s mask has the other’s category', () => {
    const speedAfter = (first, second) => {
      const world = new World({ capacity: 2, restitution: 1 });
      const mover = world.add({ x: 0, y: 0, radius: 4, vx: 60, ...first });
      world.setFilter(world.add({ x: 12, y: 0, radius: 4 }), second);
      run(world, 30);
      return world.get(mover).vx;
    };
    expect(speedAfter({ category: 0x8000, mask: 4 }, { category: 4 })).toBe(0);
    expect(speedAfter({ category: 2, mask: 4 }, { category: 4, mask: ~2 })).toBe(60);
    expect(speedAfter({ mask: 8 }, { category: 4 })).toBe(60);
  });
});
