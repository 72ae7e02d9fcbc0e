import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { countEscaped, run, scatter } from './helpers.ts';

const ROOM = { width: 400, height: 400, gravity: { x: 0, y: 1000 } };

function hold(world, id, steps, point) {
  for (let step = 0; step < steps; step++) {
    world.dragTo(id, ...point(step));
    world.step();
  }
  return world.get(id);
}

describe('dragTo', () => {
  it.each([1, 10, 50])('lifts a body of radius %i to the point, and holds it there', (radius) => {
    const world = new World({ capacity: 1, ...ROOM });
    const id = world.add({ x: 60, y: 340, radius });
    const { x, y } = hold(world, id, 120, () => [300, 100]);
    expect(Math.hypot(x - 300, y - 100)).toBeLessThan(0.01);
  });

  it("throws at the pointer's speed, though the pointer moves only in every other step", () => {
    const world = new World({ capacity: 1 });
    const id = world.add({ x: 0, y: 0, radius: 10 });
    hold(world, id, 30, (step) => [(step >> 1) * 20, 0]);
    run(world, 10);
    expect(Math.abs(world.get(id).vx - 600)).toBeLessThan(130);
  });

  it('slides a bouncy body along a thin wall, and rests it there', () => {
    const world = new World({ capacity: 1, ...ROOM, restitution: 0.9 });
    world.addTerrain({ shape: 'segment', x1: 200, y1: 0, x2: 200, y2: 400 });
    const id = world.add({ x: 50, y: 300, radius: 10 });
    hold(world, id, 120, () => [300, 100]);
    for (let step = 0; step < 10; step++) {
      const { x, y } = hold(world, id, 1, () => [300, 100]);
      expect(x).toBeCloseTo(190, 1);
      expect(y).toBeCloseTo(100, 0);
    }
  });

  it('takes no body through a wall, however it is shaken in a pile', () => {
    const world = new World({ capacity: 150, ...ROOM, width: 200 });
    const [id] = scatter(world, 150, (r, i) => ({ radius: i === 0 ? 20 : r.range(4, 9) }));
    world.resize(400, 400);
    world.addTerrain({ shape: 'segment', x1: 200, y1: 0, x2: 200, y2: 400 });
    const random = new Random(3);
    for (let pull = 0; pull < 30; pull++) {
      const point = [random.range(-5000, 5000), random.range(-5000, 5000)];
      hold(world, id, 20, () => point);
      expect(Math.max(...world.bodies.x)).toBeLessThan(200);
      expect(countEscaped(world)).toBe(0);
    }
  });

  it('heeds only the last call before a step, and a snapshot keeps it', () => {
    const [once, twice] = [0, 1].map(() => new World({ capacity: 1, ...ROOM }));
    const [id] = [once, twice].map((world) => world.add({ x: 200, y: 200, radius: 10 }));
    twice.dragTo(id, 300, 200);
    for (const world of [once, twice]) world.dragTo(id, 300, 210);
    const copy = World.from(once.snapshot());
    for (const world of [once, twice, copy]) world.step();
    expect(copy.hash()).toBe(once.hash());
    expect(twice.get(id).x).toBeCloseTo(once.get(id).x, 3);
  });

  it('leaves other types alone, and refuses a dead id', () => {
    const world = new World({ capacity: 1 });
    const id = world.add({ x: 0, y: 0, radius: 1, type: 'kinematic' });
    expect(hold(world, id, 1, () => [9, 9])).toMatchObject({ x: 0, y: 0 });
    expect(() => world.dragTo(0, 0, 0)).toThrow('id must be');
  });
});
