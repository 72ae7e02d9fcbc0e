import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { rows, run } from './helpers.ts';
import { shareEveryStep } from './sharing.ts';

const TURN = 2 * Math.PI;
const COUNTS = [{}, { substeps: 32 }];

/** A hollow round the origin: a ring, or a chain whose sides are that far from it. One side is level, at the bottom. */
function hollow(radius, sides) {
  if (!sides) return { shape: 'ring', x: 0, y: 0, radius };
  const corner = radius / Math.cos(TURN / sides / 2);
  const points = Array.from({ length: sides }, (_, k) => (TURN * (k - 0.5)) / sides).flatMap((angle) => [
    corner * Math.sin(angle),
    corner * Math.cos(angle),
  ]);
  return { shape: 'chain', points, loop: true };
}

/** A ball that starts along the bottom of a hollow, and the steps of one lap. */
function track({ size = 200, sides = 0, radius = 10, speed = 3000, ...options }) {
  const world = new World({ capacity: 1, restitution: 0, ...options });
  const piece = world.addTerrain(hollow(size, sides));
  const id = world.add({ x: 0, y: size - radius, radius, vx: speed, events: true });
  return { world, piece, id, speed, lap: Math.ceil((60 * TURN * (size - radius)) / speed) };
}

function fill(world, side, radius, describe) {
  const place = (k) => (k - (side - 1) / 2) * 2.125 * radius;
  for (let k = 0; k < side * side; k++)
    world.add({ x: place(k % side), y: place(Math.floor(k / side)), radius, ...describe() });
}

const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

describe.each(COUNTS)('a hollow curve, with %o', (count) => {
  const TRACKS = [
    {},
    { restitution: 0.8 },
    { speed: 300 },
    { speed: 8000, restitution: 0.3 },
    { size: 0.4, radius: 0.1, speed: 15 },
    { radius: 2 },
    { restitution: 1 },
  ];
  describe.each(matrix([0, 128], [0, 128, 360, 2000]))('of %d sides', (sides) => {
    it.each(TRACKS)('lets a ball keep its speed for a lap, with %o', (options) => {
      const { world, id, speed, lap } = track({ sides, ...options, ...count });
      run(world, lap);
      expect(Math.abs(speedOf(world.get(id)) / speed - 1)).toBeLessThan(0.02);
    });

    it('takes a ball round on time, and reports one touch', () => {
      const { world, id, piece } = track({ sides, ...count });
      for (let step = 1; step <= 24; step++) {
        world.step();
        const { x, y } = world.get(id);
        const angle = (step * 3000) / 60 / 190;
        expect(Math.hypot(x - 190 * Math.sin(angle), y - 190 * Math.cos(angle))).toBeLessThan(4);
        expect(rows(world.contacts, 'b', 'began')).toEqual([{ b: piece, began: +(step === 1) }]);
      }
    });

    it('keeps the energy of a ball that loops under gravity', () => {
      const { world, id, speed } = track({ sides, speed: 1200, gravity: { x: 0, y: 980 }, ...count });
      for (let step = 0; step < 90; step++) {
        world.step();
        const ball = world.get(id);
        const energy = speedOf(ball) ** 2 + 2 * 980 * (190 - ball.y);
        expect(Math.abs(energy / speed ** 2 - 1)).toBeLessThan(0.03);
      }
    });

    it('rubs a disc until it rolls, at two thirds of its speed', () => {
      const { world, id, speed, lap } = track({ sides, friction: 0.3, ...count });
      run(world, lap);
      expect(speedOf(world.get(id)) / speed).toBeCloseTo(2 / 3, 2);
    });
  });

  it.each(matrix([360], [0, 360]))('of %d sides takes little from a slow, bouncy ball', (sides) => {
    const { world, id, speed, lap } = track({ sides, speed: 60, restitution: 0.3, ...count });
    run(world, lap);
    expect(Math.abs(speedOf(world.get(id)) / speed - 1)).toBeLessThan(0.05);
  });

  it.each([100, 170, 186])('keeps the angular momentum of a ball that bounces round it from y = %d', (y) => {
    const { world, id } = track({ restitution: 0.5, speed: 6000, ...count });
    world.setPosition(id, 0, y);
    run(world, 30);
    const ball = world.get(id);
    expect(Math.abs((ball.y * ball.vx - ball.x * ball.vy) / (y * 6000) - 1)).toBeLessThan(0.02);
  });

  it.each([0, 64])('of %d sides keeps the energy of a fast, elastic crowd', (sides) => {
    const world = new World({ restitution: 1, ...count });
    const random = new Random(1);
    world.addTerrain(hollow(80, sides));
    fill(world, 6, 4, () => ({ vx: random.range(-1500, 1500), vy: random.range(-1500, 1500) }));
    const energy = () => rows(world.bodies, 'vx', 'vy').reduce((sum, body) => sum + speedOf(body) ** 2, 0);
    const before = energy();
    run(world, 30);
    expect(energy() / before).toBeCloseTo(1, 3);
  });

  it.each([8, 24])('is none with %d sides, whose corners take the speed that goes into them', (sides) => {
    const { world, id, speed } = track({ sides, ...count });
    run(world, 3);
    const ball = world.get(id);
    const corners = Math.round((Math.atan2(-ball.vy, ball.vx) * sides) / TURN);
    expect(corners).toBeGreaterThan(0);
    expect(speedOf(ball) / speed).toBeCloseTo(Math.cos(TURN / sides) ** corners, 2);
  });

  it.each([0, 128])('of %d sides takes under a sixth from a ball that enters at 150° a step', (sides) => {
    const { world, id, speed } = track({ sides, speed: 30_000, ...count });
    run(world, 10);
    expect(Math.abs(speedOf(world.get(id)) / speed - 1)).toBeLessThan(1 / 6);
  });
});

describe.each(COUNTS)('a flipper, with %o', (count) => {
  const [LENGTH, HALF] = [90, 6];

  /** A ball lies `at` so far along it. It swings up for so many sixtieths of a second, and rests for one. */
  function flip({ at, spin = 40, sixtieths = 1, radius = 10, ...options }) {
    const world = new World({ capacity: 1, restitution: 0, gravity: { x: 0, y: 400 }, ...options });
    const flipper = world.addTerrain({ shape: 'segment', x1: 0, y1: 0, x2: LENGTH, y2: 0, radius: HALF });
    const id = world.add({ x: at, y: -HALF - radius, radius });
    const steps = Math.round(1 / 60 / world.stepSeconds);
    run(world, 2 * steps);
    world.setTerrainMotion(flipper, { spin: -spin, pivotX: 0, pivotY: 0 });
    run(world, sixtieths * steps);
    world.setTerrainMotion(flipper, {});
    run(world, steps);
    const ball = world.get(id);
    return { speed: speedOf(ball), angle: Math.atan2(ball.vx, -ball.vy) };
  }

  /** A bead on a turning rod is at `at × cosh(angle) + offset × sinh(angle)`, until the rod ends or stops. */
  function bead({ at, spin = 40, sixtieths = 1, radius = 10 }) {
    const offset = HALF + radius;
    const toTip = Math.log((LENGTH + Math.sqrt(LENGTH ** 2 - at ** 2 + offset ** 2)) / (at + offset));
    const angle = Math.min((spin * sixtieths) / 60, toTip);
    const across = at * Math.cosh(angle) + offset * Math.sinh(angle);
    const along = at * Math.sinh(angle) + offset * Math.cosh(angle) - offset;
    return { speed: spin * Math.hypot(across, along), angle: Math.atan2(along, across) - angle };
  }

  function expectAlike(actual, expected) {
    expect(Math.abs(actual.speed / expected.speed - 1)).toBeLessThan(0.06);
    expect(Math.abs(actual.angle - expected.angle)).toBeLessThan((3 * TURN) / 360);
  }

  it.each([{}, { sixtieths: 2 }, { spin: 15, sixtieths: 3 }, { spin: 80 }, { radius: 4 }])(
    'flings a ball as a turning rod does a bead, with %o',
    (swing) => {
      for (const at of [30, 45, 60, 75])
        expectAlike(flip({ at, ...swing, ...count }), bead({ at, ...swing }));
    },
  );

  it.each([{ restitution: 0.5 }, { restitution: 0.8 }, { friction: 0.5 }])(
    'flings a ball as it does in tiny steps, with %o',
    (material) => {
      for (const at of matrix([45, 80], [30, 45, 60, 70, 80, 88])) {
        const exact = flip({ at, ...material, stepSeconds: 1 / 6000, substeps: 4 });
        expectAlike(flip({ at, ...material, ...count }), exact);
      }
    },
  );
});

it.each([
  ['segment', 19, 4],
  ['segment', 40, 9],
  ['ring', 40, 4],
])('a %s that spins at %d takes %d substeps', (shape, spin, substeps) => {
  const world = new World();
  const piece = shape === 'ring' ? hollow(90) : { shape, x1: 0, y1: 0, x2: 90, y2: 0 };
  world.setTerrainMotion(world.addTerrain(piece), { spin });
  world.step();
  expect(world.substeps).toBe(substeps);
});

describe('terrain in motion', () => {
  shareEveryStep();

  /** Shakes and turns a hollow for so many steps, and returns the most bodies that were ever outside it. */
  function shake(world, { size, sides = 0, amplitude, hertz, spin = 0, steps }) {
    const vessel = world.addTerrain(hollow(size, sides));
    const offset = (step) => amplitude * Math.sin((TURN * hertz * step) / 60);
    let leaked = 0;
    for (let step = 1; step <= steps; step++) {
      const vx = 60 * (offset(step) - offset(step - 1));
      world.setTerrainMotion(vessel, { vx, spin, pivotX: offset(step - 1), pivotY: 0 });
      world.step();
      const outside = rows(world.bodies, 'x', 'y').filter(({ x, y }) => {
        const bearing = Math.atan2(x - offset(step), y) + (spin * step) / 60;
        const fromSide = sides && bearing - (Math.round((bearing * sides) / TURN) * TURN) / sides;
        return !(Math.hypot(x - offset(step), y) * Math.cos(fromSide) < size);
      });
      leaked = Math.max(leaked, outside.length);
    }
    return leaked;
  }

  it.each(COUNTS)('keeps all the drops in a ring that is shaken hard, with %o', (count) => {
    const world = new World({ capacity: 196, gravity: { x: 0, y: 400 }, ...count });
    fill(world, 14, 4, () => ({ liquid: true }));
    expect(shake(world, { size: 100, amplitude: 40, hertz: 3, steps: matrix(60, 300) })).toBe(0);
  });

  it('keeps bodies in a vessel whatever its shape, its motion and their speed', () => {
    for (let seed = 0; seed < matrix(12, 100); seed++) {
      const random = new Random(seed);
      const pick = (...choices) => choices[random.int(choices.length)];
      const radius = pick(0.05, 1, 10);
      const world = new World({
        capacity: 16,
        gravity: { x: 0, y: random.range(0, 100) * radius },
        restitution: pick(0, 0.3, 0.8, 1),
        friction: pick(0, 0.5),
        substeps: pick(undefined, undefined, 1, 4, 32),
      });
      const [liquid, speed] = [pick(true, false, false), pick(0, random.range(0, 2000)) * radius];
      fill(world, 4, radius, () => ({
        liquid,
        vx: random.range(-speed, speed),
        vy: random.range(-speed, speed),
      }));
      const leaked = shake(world, {
        size: random.range(6, 25) * radius,
        sides: pick(0, 0, 3, 4, 6, 24, 100),
        amplitude: random.range(0, 25) * radius,
        hertz: random.range(1, 8),
        spin: pick(0, random.range(-40, 40)),
        steps: 30,
      });
      expect(leaked, `seed ${seed}`).toBe(0);
    }
  });

  it('gives the same bits on two threads, in a world that has grown', async () => {
    const worlds = [
      new World({ capacity: 4096, restitution: 0.3 }),
      await World.create({ restitution: 0.3, threads: 2 }),
    ];
    for (const world of worlds) {
      world.setTerrainMotion(world.addTerrain({ shape: 'segment', x1: 0, y1: -300, x2: 0, y2: 300 }), {
        spin: 5,
      });
      fill(world, 64, 4, () => ({}));
      run(world, 5);
    }
    expect(worlds[1].hash()).toBe(worlds[0].hash());
    expect(worlds[1].engine.threads).toBe(2);
    worlds[1].dispose();
  });

  it('gives the same bits without SIMD, and from a snapshot', () => {
    const [world, plain] = [true, false].map((simd) => {
      const made = new World({ gravity: { x: 0, y: 400 }, restitution: 0.4, friction: 0.3, simd });
      fill(made, 5, 4, () => ({ vx: 900 }));
      shake(made, { size: 50, sides: 40, amplitude: 20, hertz: 3, spin: 25, steps: 10 });
      return made;
    });
    const copy = World.from(world.snapshot());
    for (const each of [world, plain, copy]) run(each, 10);
    expect([plain.hash(), copy.hash()]).toEqual([world.hash(), world.hash()]);
  });
});
