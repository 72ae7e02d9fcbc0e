import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { run } from './helpers.ts';

const G = 400;

/** Each makes a floor at y = 100, and returns its id. */
const FLOORS = {
  wall: (world) => world.walls.bottom,
  box: (world) => world.addTerrain({ shape: 'box', x: 0, y: 100, width: 9000, height: 50 }),
  tiles: (world) =>
    world.addTerrain({
      shape: 'tiles',
      x: 0,
      y: 100,
      size: 50,
      columns: 9,
      solid: new Uint8Array(9).fill(1),
    }),
};

describe.each([
  ['wall', {}],
  ['wall', { substeps: 32 }],
  ['box', {}],
  ['tiles', {}],
])('a floor of %s, with %o', (name, count) => {
  function build(options) {
    const world = new World({ width: 9000, height: name === 'wall' ? 100 : 200, ...options, ...count });
    return { world, floor: FLOORS[name](world) };
  }

  /** The share of its speed that a ball keeps in a bounce. */
  function bounce({ world }, body) {
    const id = world.add({ x: 100, y: 80, radius: 4, vy: 300, ...body });
    run(world, 6);
    const { vy } = world.get(id);
    world.remove(id);
    return -vy / 300;
  }

  /** The coefficient that slows a body which can't roll. */
  function rub({ world }, body) {
    world.setGravity(0, G);
    const id = world.add({ x: 100, y: 96, radius: 4, vx: 300, restitution: 0, lockSpin: true, ...body });
    run(world, 30);
    const { vx } = world.get(id);
    world.remove(id);
    return (300 - vx) / (G / 2);
  }

  it('takes each body’s material in a world that names none', () => {
    const scene = build();
    for (const restitution of [0, 0.3, 1]) expect(bounce(scene, { restitution })).toBeCloseTo(restitution, 3);
    expect(bounce(scene)).toBeCloseTo(0.8, 3);
    for (const friction of [0.2, 1]) expect(rub(scene, { friction })).toBeCloseTo(friction, 1);
    expect(rub(scene)).toBe(0);
  });

  it('stops a body that has friction', () => {
    const { world } = build({ gravity: { x: 0, y: G } });
    const body = { y: 96, radius: 4, vx: 100, friction: 1 };
    const sliding = world.add({ ...body, x: 100, lockSpin: true });
    const rolling = world.add({ ...body, x: 200, rollingResistance: 0.3 });
    run(world, 90);
    expect(world.get(sliding).x - 100).toBeCloseTo(100 ** 2 / (2 * G), 0);
    for (const id of [sliding, rolling]) expect(world.get(id).vx).toBeCloseTo(0, 2);
  });

  it('has each value that the world names, and takes the others', () => {
    expect(bounce(build({ restitution: 0.8 }), { restitution: 0 })).toBeCloseTo(0.8, 3);
    expect(bounce(build({ friction: 0 }), { restitution: 0 })).toBeCloseTo(0, 3);
    expect(rub(build({ friction: 0 }), { friction: 1 })).toBe(0);
    expect(rub(build({ restitution: 0 }), { friction: 1 })).toBeCloseTo(1, 1);
  });

  it('has each value that it is given, and a snapshot keeps which those are', () => {
    const scene = build();
    const copy = () => ({ world: World.from(scene.world.snapshot()) });
    expect(bounce(copy(), { restitution: 0 })).toBeCloseTo(0, 3);
    expect(rub(copy(), { friction: 1 })).toBeCloseTo(1, 1);
    scene.world.setFriction(scene.floor, 0.25);
    expect(rub(copy(), { friction: 1 })).toBeCloseTo(0.5, 1);
    scene.world.setRestitution(scene.floor, 0.5);
    expect(bounce(copy(), { restitution: 0 })).toBeCloseTo(0.5, 3);
  });
});
