import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { World } from '../../src/index.ts';

const BALL = { x: 0, y: 0, radius: 1 };
let warn;
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
});
afterEach(() => warn.mockRestore());

describe('a call that makes no sense', () => {
  it.each([
    ['filter', (world, id) => world.setFilter(id, 2, 2)],
    ['filter', (world, id) => world.setFilter(id)],
    ['options', (world) => world.add()],
    ['options', (world) => world.addTerrain()],
    ['options', () => new World(100)],
    ['out', (world) => world.queryCircle(0, 0, 1)],
    ['out', (world) => world.castRay(0, 0, 1, 1, 1, null)],
    ['out', (world, id) => world.get(id, null)],
    ['sensor', (world) => world.add({ ...BALL, sensor: 'false' })],
    ['events', (world) => world.add({ ...BALL, events: 'false' })],
    ['lockSpin', (world) => world.add({ ...BALL, lockSpin: 'no' })],
    ['loop', (world) => world.addTerrain({ shape: 'chain', points: [0, 0, 1, 1], loop: 'false' })],
    ['earlier', (world) => world.snapshot([])],
    ['snapshot', (world) => world.restore('bytes')],
    ...[Number.NaN, null, { mask: 1 }, Object.create(null)].flatMap((mask) => [
      ['mask', (world) => world.queryCircle(0, 0, 1, [], mask)],
      ['mask', (world) => world.castRay(0, 0, 1, 1, mask)],
      ['mask', (world) => world.add({ ...BALL, mask })],
      ['mask', (world, id) => world.setFilter(id, { mask })],
    ]),
  ])('is refused by the name %s, and changes nothing', (name, call) => {
    const world = new World({ capacity: 2 });
    const id = world.add(BALL);
    const before = world.snapshot();
    expect(() => call(world, id)).toThrow(new RegExp(`^${name} must be`));
    expect(world.snapshot()).toEqual(before);
  });
});

describe('a call that is ignored in part', () => {
  it.each([
    [`"isStatic". Use type: 'static'`, (world) => world.add({ ...BALL, isStatic: true })],
    ['"restituion". Use restitution', (world) => world.add({ ...BALL, restituion: 1 })],
    ['"VX". Use vx', (world) => world.add({ ...BALL, VX: 1 })],
    [
      '"raduis". Use radius',
      (world) => world.addTerrain({ shape: 'segment', x1: 0, y1: 0, x2: 1, y2: 1, raduis: 1 }),
    ],
    ['"gravty". Use gravity', () => new World({ capacity: 1, gravty: { x: 0, y: 1 } })],
    ['Use the stepSeconds option', (world) => world.step(1 / 120)],
    ['Use mass', (world) => world.add({ ...BALL, density: 2 })],
    ['Use sensor: true', (world) => world.addTerrain({ shape: 'circle', ...BALL, isSensor: true })],
    ...[
      ['Use world.join', { length: 5, minLength: 2 }],
      ['Use anchorA', { pointA: { x: 1, y: 0 } }],
    ].map(([advice, options]) => [
      advice,
      (world) => world.clear() ?? world.link(world.add(BALL), world.add({ ...BALL, x: 5 }), options),
    ]),
    ['Use await World.create', () => new World({ capacity: 1, threads: 4 })],
    ['Use world.setGravity', (world) => Object.assign(world.gravity, { y: 100 })],
  ])('still runs, and warns once: %s', (advice, call) => {
    const world = new World({ capacity: 2 });
    call(world);
    call(world);
    expect(warn.mock.calls).toEqual([[expect.stringContaining(advice)]]);
    expect(world.gravity).toEqual({ x: 0, y: 0 });
  });

  it("is quiet about fields of the caller's own", async () => {
    const world = await World.create({
      capacity: 9,
      threads: 2,
      title: 'Level 1',
      weight: 1,
      height: 9,
      width: 9,
    });
    world.add({ ...BALL, name: 'Bob', hp: 3, z: 0, date: 0, mark: 1, radius2: 1, color: 'red', toString: 1 });
    world.add({ ...BALL, isStatic: true, type: 'static', isSensor: undefined });
    world.addTerrain({ shape: 'circle', ...BALL, id: 1, label: 'peg' });
    world.step(1 / 60);
    new World({ capacity: 1, threads: 1 }).step();
    expect(warn).not.toHaveBeenCalled();
  });
});

it('an id of the wrong kind is refused as what it is', () => {
  const world = new World({ width: 9, height: 9 });
  const [a, b] = [world.add(BALL), world.add(BALL)];
  const [piece, link] = [world.addTerrain({ shape: 'circle', ...BALL }), world.link(a, b)];
  expect(() => world.push(piece, 1, 0)).toThrow(
    `id must be a live body's, but ${piece} is the id of terrain`,
  );
  expect(() => world.link(a, world.walls.top)).toThrow(/^b must be .* is the id of terrain$/);
  expect(() => world.get(link)).toThrow('is the id of a link');
  expect(() => world.getLink(a)).toThrow(`id must be a live link's, but ${a} is the id of a body`);
});
