import { expect, it } from 'vitest';
import { DUNES, FINISH, FORDS, groundAt, MELON, SAND, WATER } from '../../examples/car/course.ts';
import { AXLES, Climb, MELONS, TYRE } from '../../examples/car/game.ts';
import { matrix } from '../matrix.ts';
import { rows } from '../physics/helpers.ts';

const bodiesOf = (game, style) =>
  rows(game.world.bodies, 'x', 'y', 'look').filter(({ look }) => (look & 255) === style);
const meanX = (bodies) => bodies.reduce((sum, { x }) => sum + x, 0) / bodies.length;

/** The browser's test drives the whole course. */
const GOAL = matrix(3000, FINISH);

it.each(matrix([320], [160, 240, 320, 400]))(
  'brings the melons through water and sand at a speed of %d, with the wheels on their axes',
  (speed) => {
    const game = new Climb();
    const { world, state } = game;
    const sandWas = meanX(bodiesOf(game, SAND));
    let [offAxis, wading, splash] = [0, 0, 0];
    while (state.x <= GOAL && game.steps < 4000) {
      game.step(+(state.vx < speed));
      for (const [k, wheel] of game.wheels.entries()) {
        const { x, y } = world.get(wheel);
        const along = (x - state.x) * Math.cos(state.angle) + (y - state.y) * Math.sin(state.angle);
        offAxis = Math.max(offAxis, Math.abs(along - AXLES[k]));
      }
      if (state.x < FORDS[0].from || state.x > FORDS[0].to || state.y < FORDS[0].level) continue;
      wading++;
      splash = Math.max(splash, ...bodiesOf(game, WATER).map(({ x, y }) => (x < DUNES[0].x ? -y : 0)));
    }
    expect(state.x).toBeGreaterThan(GOAL);
    expect(offAxis).toBeLessThan(0.02 * TYRE);
    expect(wading).toBeGreaterThan(20);
    expect(splash + FORDS[0].level).toBeGreaterThan(20);
    expect(meanX(bodiesOf(game, SAND)) - sandWas).toBeGreaterThan(20);
    const onBoard = bodiesOf(game, MELON).filter(({ x }) => Math.abs(x - state.x) < 70);
    expect(game.load).toBe(onBoard.length);
    expect(game.load).toBeGreaterThan(MELONS / 3);
    expect(rows(world.bodies, 'x', 'y').filter(({ x, y }) => !(y < groundAt(x) + 2))).toEqual([]);
  },
);

it('puts a truck that lies on its roof back on its wheels', () => {
  const game = new Climb();
  const { world, state } = game;
  for (const [k, wheel] of game.wheels.entries()) world.setPosition(wheel, -AXLES[k], -124);
  world.setPosition(game.truck, 0, -100);
  world.setAngle(game.truck, Math.PI);
  for (let step = 0; step < 80; step++) game.step(0);
  expect(Math.cos(state.angle)).toBeLessThan(0);
  for (let step = 0; step < 100; step++) game.step(0);
  expect(Math.cos(state.angle)).toBeGreaterThan(0.95);
  for (const wheel of game.wheels) expect(world.get(wheel).y).toBeCloseTo(-TYRE, -0.5);
});
