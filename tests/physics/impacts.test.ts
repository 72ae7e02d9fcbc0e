import { describe, expect, it } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { measureEnergy } from '../../src/measure/index.ts';
import { matrix } from '../matrix.ts';
import { playOut } from './event-driven.ts';
import { run, scatter } from './helpers.ts';

/** The cue ball comes first. */
function rack({ radius, gap, rows = 5, speed, offset = 0 }) {
  const pitch = 2 * radius + gap;
  const balls = [{ x: -20 * radius, y: offset, radius, vx: speed }];
  for (let row = 0; row < rows; row++)
    for (let k = 0; k <= row; k++)
      balls.push({ x: (row * pitch * Math.sqrt(3)) / 2, y: (k - row / 2) * pitch, radius });
  return balls;
}

const POOL = { radius: 28.575, gap: 0.5, speed: 10_000 };
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
const energyOf = (balls) => balls.reduce((sum, ball) => sum + speedOf({ vx: 0, vy: 0, ...ball }) ** 2, 0);
const furthestVelocity = (ours, exact) =>
  Math.max(...ours.map(({ vx, vy }, k) => Math.hypot(vx - exact[k].vx, vy - exact[k].vy)));

function play(world, balls, steps) {
  const ids = balls.map((ball) => world.add(ball));
  run(world, steps);
  return ids.map((id) => world.get(id));
}

describe.each([{}, { substeps: 32 }])('impacts, with %o', (options) => {
  const create = (restitution, more) => new World({ restitution, ...options, ...more });

  it.each([
    POOL,
    { ...POOL, offset: 5 },
    { radius: 0.028575, gap: 0.0005, speed: 10 },
    { radius: 4, gap: 0.05, rows: 8, speed: 1000, offset: 0.3 },
    { radius: 4, gap: 2, speed: 1500, offset: 0.7 },
  ])('keeps the energy of an exact break shot: %o', (shot) => {
    const balls = rack(shot);
    const kept = energyOf(play(create(0.95), balls, 40)) / energyOf(balls);
    expect(Math.abs(kept - energyOf(playOut(balls, 0.95, 40 / 60)) / energyOf(balls))).toBeLessThan(0.03);
  });

  it('sends each ball of a break shot where an event-driven solver does', () => {
    const balls = rack({ ...POOL, offset: 15 });
    expect(furthestVelocity(play(create(0.95), balls, 30), playOut(balls, 0.95, 0.5))).toBeLessThan(100);
  });

  it('breaks alike beside a dense crowd that is full of impacts', () => {
    const balls = rack({ ...POOL, offset: 15 }).map((ball) => ({ ...ball, restitution: 0.95 }));
    const world = create(0.95);
    const random = new Random(1);
    for (let k = 0; k < 5000; k++) {
      const [vx, vy] = [random.range(-300, 300), random.range(-300, 300)];
      world.add({ x: 8.1 * (k % 70), y: 20_000 + 8.1 * Math.floor(k / 70), radius: 4, vx, vy });
    }
    expect(furthestVelocity(play(world, balls, 8), playOut(balls, 0.95, 8 / 60))).toBeLessThan(100);
  });

  it.each([0, 0.3, 1])('parts two touching balls alike, struck at an angle of %d', (angle) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const at = (x, y) => ({ x: 300 + x * cos - y * sin, y: 200 + x * sin + y * cos, radius: 4 });
    const balls = [at(0, 4), at(0, -4), { ...at(-50, 0), vx: 300 * cos, vy: 300 * sin }];
    // Each contact lies at 30° and closes at 300 cos 30°. A unit of impulse at both slows either by 2.5.
    const exact = (1.8 * 300 * Math.cos(Math.PI / 6)) / 2.5;
    for (const ball of play(create(0.8), balls, 30).slice(0, 2)) expect(speedOf(ball)).toBeCloseTo(exact, 0);
  });

  it.each([0, 0.2, 1, 4])("passes a blow down Newton's cradle, with gaps of %d", (gap) => {
    const row = Array.from({ length: 8 }, (_, k) => ({ x: k * (8 + gap), y: 0, radius: 4 }));
    const speeds = play(create(1), [{ x: -50, y: 0, radius: 4, vx: 2000 }, ...row], 30).map(speedOf);
    expect(speeds.pop()).toBeCloseTo(2000, 0);
    expect(Math.max(...speeds)).toBeLessThan(1);
  });

  it('aims a ball that is struck and meets another within one step', () => {
    const random = new Random(2);
    for (let shot = 0; shot < 30; shot++) {
      const [turn, apart] = [random.range(-0.8, 0.8), 8 + random.range(0.8, 4)];
      const balls = [
        { x: random.range(-40, -20), y: 0, radius: 4, vx: random.range(100, 1500) },
        { x: 0, y: 0, radius: 4 },
        { x: apart * Math.cos(turn * 0.6), y: apart * Math.sin(turn * 0.6), radius: 4 },
      ];
      const ours = play(create(1, { capacity: 3 }), balls, 30);
      expect(furthestVelocity(ours, playOut(balls, 1, 0.5)) / balls[0].vx).toBeLessThan(0.01);
    }
  });

  it.each([
    [2, 2000],
    [4, 7200],
    [4, 15_000],
  ])('lets no ball of radius %d at %d through another', (radius, speed) => {
    for (const restitution of [0, 0.8]) {
      const world = create(restitution);
      const random = new Random(1);
      const pairs = Array.from({ length: 50 }, (_, k) => [
        world.add({ x: 0, y: 100 * k, radius, vx: speed }),
        world.add({ x: random.range(200, 900), y: 100 * k, radius, vx: k % 2 ? -speed : 0 }),
      ]);
      run(world, 40);
      for (const [a, b] of pairs.map((pair) => pair.map((id) => world.get(id)))) {
        expect(b.x - a.x).toBeGreaterThan(1.5 * radius);
        expect(b.vx - a.vx).toBeGreaterThan(0.99 * restitution * speed - 0.01);
      }
    }
  });

  const columns = matrix(options.substeps ? 3 : 6, options.substeps ? 8 : 20);
  it('keeps the energy of an elastic crowd of 64 rows under gravity for a minute', () => {
    const world = create(1, { width: 9.2 * columns + 4, height: 2500, gravity: { x: 0, y: 400 } });
    scatter(world, 64 * columns, (random, k) => ({
      x: 9.2 * ((k % columns) + 0.7),
      y: 2500 - 9.2 * (Math.floor(k / columns) + 0.5),
      radius: 4,
      vx: random.range(-10, 10),
    }));
    const before = measureEnergy(world.bodies, 400, 2500);
    run(world, 3600);
    expect(Math.abs(measureEnergy(world.bodies, 400, 2500) / before - 1)).toBeLessThan(0.02);
  });
});

it('keeps an elastic ball near the speed limit as a press closes on it', () => {
  const world = new World({ width: 400, height: 200, restitution: 1 });
  const ball = world.add({ x: 200, y: 196, radius: 4 });
  world.setTerrainMotion(world.addTerrain({ shape: 'box', x: 20, y: 100, width: 360, height: 30 }), {
    vy: 100,
  });
  for (let step = 0; step < 42; step++) {
    world.step();
    expect(speedOf(world.get(ball))).toBeLessThan(4 * 64 * 4 * 60);
  }
});

it('gives a break shot the same bits without SIMD', () => {
  const [first, second] = [true, false].map((simd) => {
    const world = new World({ restitution: 0.95, friction: 0.2, simd });
    play(world, rack(POOL), 30);
    return world.hash();
  });
  expect(first).toBe(second);
});
