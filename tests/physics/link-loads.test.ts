import { describe, expect, it } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';

const open = (options, g = 400) =>
  new World({ capacity: 256, gravity: { x: 0, y: g }, restitution: 0, ...options });
const line = (links, dx, dy) => Array.from({ length: links + 1 }, (_, k) => [k * dx, k * dy]);

/** Links beads of mass 1 at the points. The first is a pin, unless it is described. */
function thread(world, points, { radius = 4, first = { type: 'static' }, last = {}, link = {} } = {}) {
  const ids = points.map(([x, y], k) =>
    world.add({ x, y, radius, mass: 1, ...(k === 0 && first), ...(k === points.length - 1 && last) }),
  );
  for (let k = 1; k < ids.length; k++) world.link(ids[k - 1], ids[k], link);
  return ids;
}

function worstStretch({ links: { count, ends, length } }) {
  const stretchOf = (k) =>
    Math.hypot(ends[4 * k] - ends[4 * k + 2], ends[4 * k + 1] - ends[4 * k + 3]) / length[k] - 1;
  return Math.max(...Array.from({ length: count }, (_, k) => stretchOf(k)));
}

const topSpeed = ({ count, bodies: { vx, vy } }) =>
  Math.max(...Array.from({ length: count }, (_, i) => Math.hypot(vx[i], vy[i])));

/** The most that is read after any of so many steps. */
function peak(world, steps, read) {
  let most = -Infinity;
  for (let step = 0; step < steps; step++) {
    world.step();
    most = Math.max(most, read(world));
  }
  return most;
}

function addPost(world, kind, radius) {
  if (kind === 'body') world.add({ x: 0, y: 0, radius, type: 'static' });
  else world.addTerrain({ shape: 'circle', x: 0, y: 0, radius });
}

/** Points 8.5 apart that hang on both sides of a circle at the origin. */
function overPost(reach, hanging) {
  const arc = Math.round((Math.PI * reach) / 8.5);
  const side = (x) => Array.from({ length: hanging }, (_, k) => [x, 8.5 * (k + 1)]);
  const top = Array.from({ length: arc + 1 }, (_, k) => [
    -reach * Math.cos((Math.PI * k) / arc),
    -reach * Math.sin((Math.PI * k) / arc),
  ]);
  return [...side(-reach).reverse(), ...top, ...side(reach)];
}

describe.each([undefined, 32])('with substeps: %s', (substeps) => {
  it.each([
    [30, 1000, 4, 400, false],
    [30, 1000, 0.04, 9.8, true],
    [100, 1000, 4, 400, true],
    [30, 10_000, 4, 400, false],
  ])('%s beads hold %s times their mass, at radius %s and gravity %s', (links, mass, radius, g, rope) => {
    const world = open({ substeps }, g);
    thread(world, line(links, 0, 2.125 * radius), { radius, last: { mass }, link: { rope } });
    run(world, 240);
    expect(peak(world, 60, worstStretch)).toBeLessThan(0.02);
    expect(world.links.force[0] / (g * (links - 1 + mass))).toBeCloseTo(1, 1);
  });

  it.each([
    [30, 100, false],
    [10, 100, true],
    [30, 1000, true],
  ])('%s beads swing %s times their mass from level, and up the other side', (links, mass, rope) => {
    const world = open({ substeps });
    const end = thread(world, line(links, 8.5, 0), { last: { mass }, link: { rope } }).at(-1);
    let highest = Infinity;
    const stretch = peak(world, 240, () => {
      if (world.get(end).x < -4.25 * links) highest = Math.min(highest, world.get(end).y);
      return worstStretch(world);
    });
    expect(stretch).toBeLessThan(0.02);
    expect(highest).toBeLessThan(0.05 * 8.5 * links);
  });

  it.each([3, 24, 200])('a hub of %s spokes is as stiff as a lone link', (spokes) => {
    const lone = open({ substeps });
    thread(lone, line(1, 0, 100));
    // Every spoke hangs straight down, and bears what the lone link does.
    const world = open({ substeps });
    const hub = thread(world, line(1, 0, 100), { last: { mask: 0 } })[1];
    const ends = Array.from({ length: spokes }, () =>
      world.add({ x: 0, y: 200, radius: 4, mass: 1, mask: 0 }),
    );
    for (const end of ends) world.link(hub, end);
    for (const each of [lone, world]) run(each, 60);
    for (const end of ends)
      expect(Math.abs(world.get(end).y - world.get(hub).y - 100)).toBeLessThan(lone.bodies.y[1] - 100 + 1e-4);
  });

  it('a wheel of 24 spokes carries a hub of 100 times the mass of a bead of its rim', () => {
    const world = open({ substeps, width: 400, height: 400, friction: 0.5 });
    const hub = world.add({ x: 200, y: 296, radius: 4, mass: 100 });
    const rim = Array.from({ length: 24 }, (_, k) => {
      const angle = ((k + 0.5) * Math.PI) / 12;
      return world.add({
        x: 200 + 100 * Math.cos(angle),
        y: 296 + 100 * Math.sin(angle),
        radius: 4,
        mass: 1,
      });
    });
    for (const [k, bead] of rim.entries())
      for (const other of [hub, rim[(k + 1) % 24]]) world.link(bead, other);
    run(world, 120);
    for (const bead of rim)
      expect(
        Math.hypot(world.get(bead).x - world.get(hub).x, world.get(bead).y - world.get(hub).y),
      ).toBeCloseTo(100, 0);
  });

  it.each([
    ['terrain', 30, 100, 50, 400],
    ['body', 30, 100, 50, 400],
    ['terrain', 80, 300, 100, 400],
    ['body', 15, 20, 10, 980],
    ['terrain', 15, 20, 10, 980],
    ['body', 10, 100, 50, 400],
    ['terrain', 10, 200, 100, 980],
  ])(
    "weights over a smooth post (%s, radius %s) follow Atwood's formula",
    (kind, radius, heavy, light, g) => {
      const world = open({ substeps }, g);
      addPost(world, kind, radius);
      const ids = thread(world, overPost(radius + 4, 30), { first: { mass: heavy }, last: { mass: light } });
      run(world, 60);
      // The rope that passes over adds to the heavier side, so the travel grows as a cosh.
      const rate = Math.sqrt((2 * g) / 8.5 / (heavy + light + ids.length - 2));
      const travel = ((heavy - light) * 8.5 * (Math.cosh(rate) - 1)) / 2;
      expect((world.get(ids[0]).y - world.get(ids.at(-1)).y) / 2 / travel).toBeCloseTo(1, 1);
    },
  );

  it('a rope over a post comes to rest under 1,000 times the mass of a bead', () => {
    const world = open({ substeps });
    addPost(world, 'terrain', 30);
    thread(world, overPost(34, 10), { last: { mass: 1000 } });
    run(world, 400);
    expect(peak(world, 30, topSpeed)).toBeLessThan(3);
  });

  it.each(['terrain', 'body'])(
    'a weight of 5,000 beads hangs still over a post (%s), and sinks none into it',
    (kind) => {
      const world = open({ substeps });
      addPost(world, kind, 30);
      const beads = thread(world, overPost(34, 10), { last: { mass: 5000 } });
      run(world, 400);
      expect(peak(world, 60, () => Math.abs(world.get(beads.at(-1)).vy))).toBeLessThan(1);
      for (const { x, y } of beads.map((id) => world.get(id))) expect(Math.hypot(x, y)).toBeGreaterThan(33.6);
    },
  );

  it.each([0.5, 3, 13, 29])('an undamped spring of %s hertz keeps its swing', (hertz) => {
    const world = open({ substeps }, 0);
    const end = thread(world, line(1, 150, 0), { link: { length: 100, hertz } })[1];
    run(world, 300);
    const swing = peak(world, 120, () => world.get(end).x - 100);
    expect(swing).toBeGreaterThan(49);
    expect(swing).toBeLessThan(55);
  });

  it.each([
    [10, 0],
    [20, 0],
    [20, 400],
  ])('a chain of %s that dragTo holds taut under gravity %s reports next to no speed', (links, g) => {
    const world = open({ substeps }, g);
    const end = thread(world, line(links, 0, 8.5)).at(-1);
    const hold = () => {
      const speed = topSpeed(world);
      world.dragTo(end, 0, 8.5 * links + 100);
      return speed;
    };
    peak(world, 120, hold);
    expect(peak(world, 30, hold)).toBeLessThan(0.5);
    expect(world.links.force[0]).toBeGreaterThan(1000);
  });
});

it.each(matrix([20], [3, 10, 20, 29]))('a chain of rods and springs of %s hertz gains no energy', (hertz) => {
  const world = open({}, 400);
  const ids = line(8, 20, 0).map(([x, y], k) =>
    world.add({ x, y, radius: 1, mass: 1, mask: 0, type: k ? 'dynamic' : 'static' }),
  );
  for (let k = 1; k <= 8; k++) world.link(ids[k - 1], ids[k], { hertz: k % 2 ? hertz : 0 });
  // It starts with none. The springs' own is left out, and is never negative.
  const energy = () =>
    ids.map((id) => world.get(id)).reduce((sum, { y, vx, vy }) => sum + (vx * vx + vy * vy) / 2 - 400 * y, 0);
  expect(peak(world, 900, energy)).toBeLessThan(0.05 * 400 * 20 * 36);
});

it('a net asks for the substeps that its load needs', () => {
  const world = open();
  const knots = Array.from({ length: 64 }, (_, k) =>
    world.add({
      x: 10 * (k % 8),
      y: 10 * (k >> 3),
      radius: 4,
      mass: k < 56 ? 1 : 300,
      damping: 2,
      type: k < 8 ? 'static' : 'dynamic',
    }),
  );
  for (let k = 8; k < 64; k++) {
    world.link(knots[k - 8], knots[k]);
    if (k % 8 > 0) world.link(knots[k - 1], knots[k]);
  }
  run(world, 300);
  expect(world.get(knots[60]).y / 70 - 1).toBeLessThan(0.02);
  expect(world.substeps).toBeGreaterThan(4);
});

it('a copy without SIMD goes on with the same bits while the links are stiffening', () => {
  const world = open();
  world.add({ x: 0, y: 0, radius: 30, type: 'static' });
  const ids = thread(world, overPost(34, 10), { last: { mass: 20_000 }, link: { rope: true } });
  world.link(ids[3], world.add({ x: -90, y: 0, radius: 4 }), { hertz: 4 });
  run(world, 20);
  const copy = World.from(world.snapshot(), { simd: false });
  for (const each of [world, copy]) run(each, 20);
  expect([copy.hash(), copy.substeps > 4]).toEqual([world.hash(), true]);
});

it('links that are too short for their pins go back to the fewest substeps', () => {
  const world = open();
  thread(world, line(30, 9, 0), { last: { type: 'static' }, link: { length: 8.2 } });
  run(world, 480);
  expect(world.substeps).toBe(4);
});

it('a loaded rope and a swinging spring feel no jolt as the count of substeps rises and falls', () => {
  const world = open();
  const weight = thread(world, line(30, 0, 8.5), { last: { mass: 1000 } }).at(-1);
  const bob = thread(
    world,
    [
      [100, 0],
      [100, 150],
    ],
    { last: { gravityScale: 0 }, link: { length: 100, hertz: 1 } },
  )[1];
  run(world, 120);
  world.addTerrain({ shape: 'box', x: 200, y: 0, width: 100, height: 20 });
  world.add({ x: 250, y: -4, radius: 4, mass: 1 });
  const load = world.add({ x: 250, y: -12, radius: 4, mass: 3000 });
  const counts = new Set();
  for (let step = 0; step < 600; step++) {
    if (step === 120) world.remove(load);
    world.step();
    counts.add(world.substeps);
    const { y, vy } = world.get(bob);
    expect(Math.hypot(y - 100, vy / (2 * Math.PI)) / 50).toBeCloseTo(1, 1);
    expect(Math.abs(world.get(weight).vy)).toBeLessThan(0.5);
    expect(world.links.force[0] / (400 * 1029)).toBeCloseTo(1, 1);
  }
  expect([Math.max(...counts) > 12, world.substeps]).toEqual([true, 4]);
});

it('an overloaded chain parts at its most strained link alone, and links side by side all do', () => {
  const world = open();
  const ids = thread(world, line(20, 0, 8.5), { last: { mass: 100 }, link: { breakForce: 20_000 } });
  world.step();
  expect([world.breaks.count, world.breaks.a[0]]).toEqual([1, ids[0]]);
  run(world, 10);
  expect(world.links.count).toBe(19);

  const hub = thread(world, [
    [100, 0],
    [100, 50],
  ])[1];
  for (let k = 0; k < 5; k++)
    world.link(hub, world.add({ x: 100, y: 70 + 10 * k, radius: 4, mass: 1 }), { breakForce: 200 });
  world.step();
  expect(world.breaks.count).toBe(5);
});

it('rods that are too long for their pins buckle, and a load still breaks them', () => {
  const world = open();
  const breakForce = 1e6;
  const ids = thread(world, line(20, 9, 0), { last: { type: 'static' }, link: { length: 9.3, breakForce } });
  run(world, 120);
  expect([world.links.count, world.get(ids[10]).y > 15]).toEqual([20, true]);
  const { x, y } = world.get(ids[10]);
  world.link(ids[10], world.add({ x, y: y + 20, radius: 4, mass: breakForce / 400 }));
  run(world, 120);
  expect(world.links.count).toBeLessThan(21);
});
