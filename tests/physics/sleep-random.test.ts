import { expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { distanceTo, rows } from './helpers.ts';
import { keptAwake } from './sleepers.ts';

/** The field, in radii of a usual body. */
const [WIDTH, HEIGHT] = [40, 40];
const SEEDS = matrix(
  [2, 7, 9],
  Array.from({ length: 15 }, (_, k) => k + 1),
);

/** A random world, and a function that makes a random edit. Both depend on the seed alone, and not on where things are. */
function randomScene(seed, sleep) {
  const random = new Random(seed);
  const pick = (...choices) => choices[random.int(choices.length)];
  const unit = pick(0.25, 4, 30);
  const gravity = unit * pick(30, 100, 300);
  const friction = pick(0, 0.6, 0.6);
  const world = new World({
    width: WIDTH * unit,
    height: HEIGHT * unit,
    gravity: { x: 0, y: gravity },
    restitution: pick(0, 0.3),
    friction,
    rollingResistance: friction / 3,
    sleep,
  });
  const place = () => ({
    x: unit * random.range(2, WIDTH - 2),
    y: unit * random.range(HEIGHT / 2, HEIGHT - 2),
  });
  const [bodies, pieces, links, sensors, drops] = [[], [], [], [], []];
  const add = (options) => {
    const id = world.add({
      ...place(),
      radius: unit * random.range(0.7, 1.4),
      mass: unit * unit * pick(1, 4),
      events: random.int(2) === 0,
      ...options,
    });
    bodies.push(id);
    return id;
  };
  const take = (ids) => ids.splice(random.int(ids.length), 1)[0];
  const shelf = () =>
    pieces.push(
      world.addTerrain({
        shape: 'box',
        ...place(),
        width: 9 * unit,
        height: unit,
        angle: pick(0, 0, 0.02, -0.3),
      }),
    );
  const peg = () => add({ type: pick('static', 'kinematic') });
  const sensor = () =>
    sensors.push(
      world.add({ ...place(), radius: 8 * unit, type: pick('static', 'kinematic'), sensor: true }),
    );
  const pendulum = () => {
    const { x, y } = place();
    const ends = [add({ x, y: y - 6 * unit, type: 'static' }), add({ x, y, damping: 3 })];
    links.push(world.link(...ends, { rope: pick(true, false) }));
  };
  for (const make of [shelf, shelf, shelf, peg, peg, sensor, sensor, pendulum]) make();
  for (let k = 0; k < 60; k++)
    add({ x: unit * (3 + 3 * (k % 12) + random.next()), y: unit * (2 + 3 * Math.floor(k / 12)) });
  for (let k = 0; seed % 3 === 0 && k < 80; k++) {
    const [x, y] = [1 + 2 * (k % 20), HEIGHT - 1 - 2 * Math.floor(k / 20)];
    drops.push(world.add({ x: unit * x, y: unit * y, radius: unit, liquid: true, viscosity: 0.5 }));
  }

  const edits = [
    add,
    shelf,
    peg,
    sensor,
    pendulum,
    () => world.remove(take(bodies)),
    () => {
      for (let k = 0; k < 5; k++) world.remove(take(bodies));
    },
    () => world.remove(take(pieces)),
    () => world.remove(take(links)),
    () => world.remove(take(sensors)),
    () => {
      for (const drop of drops.splice(0)) world.remove(drop);
    },
    () => pieces.length > 0 && world.setTerrainMotion(pick(...pieces), { vy: unit * pick(0, 0.3, 5) }),
    () => world.setPosition(pick(...bodies), place().x, 2 * unit),
    () => world.setRadius(pick(...bodies), unit * random.range(0.5, 1.4)),
    () => world.setVelocity(pick(...bodies), unit * pick(0.1, -3, 40), 0),
    () => world.setFilter(pick(...bodies), { mask: 2 }),
    () => world.setFriction(pick(...bodies), pick(0, 1)),
    () => world.setGravity(gravity * pick(0, 0.02, -0.2), gravity),
  ];
  return { world, sensors, friction, edit: () => pick(...edits)() };
}

/** Follows the events as a game would. Returns the faults of each step. */
function followEvents(world) {
  const open = new Set();
  return () => {
    const faults = [];
    for (const { a, b } of rows(world.separations, 'a', 'b'))
      if (!open.delete(`${a} ${b}`)) faults.push(`${a} ${b} ended, and hadn't begun`);
    for (const { a, b, began } of rows(world.contacts, 'a', 'b', 'began')) {
      if (open.has(`${a} ${b}`) === Boolean(began)) faults.push(`${a} ${b} has began ${began}`);
      if (!world.has(a) || !world.has(b)) faults.push(`${a} ${b} is listed, and dead`);
      else if (world.isAsleep(a) && gapBetween(world, a, b) > world.get(a).radius / 2)
        faults.push(`${a} ${b} is listed, and apart`);
      open.add(`${a} ${b}`);
    }
    if (open.size !== world.contacts.count) faults.push('a pair left the list with no separation');
    return faults;
  };
}

function gapBetween(world, body, other) {
  const { x, y, radius } = world.get(body);
  if (world.indexOf(other) >= 0) {
    const to = world.get(other);
    return Math.hypot(to.x - x, to.y - y) - radius - to.radius;
  }
  const { left, right, top, bottom } = world.walls;
  const toWalls = { [left]: x, [right]: world.width - x, [top]: y, [bottom]: world.height - y };
  return (
    (toWalls[other] ??
      distanceTo(
        world.terrain.find(({ id }) => id === other),
        x,
        y,
      )) - radius
  );
}

/** The bodies among `ids` that no chain of touches and links joins to anything fixed or liquid, found by trying every pair. */
function heldByNothing(world, sensors, ids) {
  const solids = rows(world.bodies, 'id', 'radius');
  const links = rows(world.links, 'id').map(({ id }) => world.getLink(id));
  const holders = [world.walls.bottom, ...world.terrain.map(({ id }) => id)];
  let loose = [];
  for (const body of solids) {
    if (world.getType(body.id) === 'dynamic' && !world.isLiquid(body.id)) loose.push(body);
    else if (!sensors.includes(body.id)) holders.push(body.id);
  }
  const meets = (a, b) =>
    b === world.walls.bottom || [a, b].every((id) => world.indexOf(id) < 0 || world.getFilter(id).mask & 1);
  for (const holder of holders) {
    // Liquid bears up what it doesn't quite touch.
    const reach = world.indexOf(holder) >= 0 && world.isLiquid(holder) ? 2 : 0.2;
    loose = loose.filter(({ id, radius }) => {
      const isLinked = links.some(({ a, b }) => (a === id && b === holder) || (a === holder && b === id));
      const isHeld = isLinked || (meets(id, holder) && gapBetween(world, id, holder) < reach * radius);
      if (isHeld) holders.push(id);
      return !isHeld;
    });
  }
  return loose.map(({ id }) => id).filter((id) => ids.includes(id));
}

it.each(SEEDS.flatMap((seed) => [true, false].map((sleep) => [seed, sleep])))(
  'random scene %d, with sleep %s, holds no body up by nothing, and ends every event',
  (seed, sleep) => {
    const { world, sensors, friction, edit } = randomScene(seed, sleep);
    const eventFaults = followEvents(world);
    const play = (steps) => {
      const faults = [];
      for (let step = 0; step < steps; step++) {
        world.step();
        faults.push(...eventFaults());
      }
      expect(faults).toEqual([]);
    };
    const errors = [];
    let resting = 0;
    let slept = 0;
    for (let round = 0; round < 10; round++) {
      play(95);
      const awake = sleep && keptAwake(world, 30);
      const sleepers = rows(world.bodies, 'id').filter(({ id }) => world.isAsleep(id));
      slept += sleepers.length;
      play(15);
      const before = rows(world.bodies, 'id', 'x', 'y', 'radius');
      play(15);
      const still = before
        .filter(({ id, x, y, radius }) => Math.hypot(world.get(id).x - x, world.get(id).y - y) < radius / 100)
        .map(({ id }) => id);
      expect(heldByNothing(world, sensors, still)).toEqual([]);
      resting += still.filter((id) => world.getType(id) === 'dynamic').length;
      for (const { id } of sleepers) {
        const [a, b] = [world.get(id), awake.get(id)];
        if (world.isAsleep(id)) errors.push(Math.hypot(a.x - b.x, a.y - b.y) / a.radius);
      }
      for (let k = 0; k < 3; k++) edit();
    }
    expect(resting).toBeGreaterThan(0);
    expect(slept > 0).toBe(sleep);
    // Without friction a scene may never settle, so that no sleeper lasts until it is compared.
    if (friction > 0) expect(errors.length > 0).toBe(sleep);
    expect(errors.reduce((sum, each) => sum + each, 0)).toBeLessThanOrEqual(0.05 * errors.length);
    world.clear();
    play(1);
    expect(world.contacts.count).toBe(0);
  },
);
