import { expect, it } from 'vitest';
import { MULTIBALL, Pinball } from '../../examples/pinball/game.ts';
import { HEIGHT, HINGE_X, HINGE_Y, MIDDLE, WIDTH } from '../../examples/pinball/table.ts';
import { matrix } from '../matrix.ts';
import { rows } from '../physics/helpers.ts';

const REST = { left: false, right: false, launch: false };
const ballsOf = ({ world }) => rows(world.bodies, 'x', 'y', 'previousX', 'previousY');

/** Whether a ball's centre has just crossed a flipper's axis, between its hinge and its tip. */
function hasCrossed(ball, flipper) {
  const side = Math.sign(flipper.x - MIDDLE);
  const local = (x, y, angle) => ({
    along: -side * ((x - flipper.x) * Math.cos(angle) + (y - flipper.y) * Math.sin(angle)),
    below: (y - flipper.y) * Math.cos(angle) - (x - flipper.x) * Math.sin(angle),
  });
  const from = local(ball.previousX, ball.previousY, flipper.previousAngle);
  const to = local(ball.x, ball.y, flipper.angle);
  return from.below * to.below < 0 && [from, to].every(({ along }) => along > 0 && along < 60);
}

it.each(matrix([1], [1, 2, 3, 4, 5, 6]))(
  'keeps a multiball on the table and above the flippers, and drains it to the last ball (seed %d)',
  (seed) => {
    const game = new Pinball(seed, () => {});
    const strays = [];
    let most = 0;
    for (let step = 0; step < 20_000 && !game.isOver; step++) {
      // Both flippers thrash for 15 seconds. From then on, only the balls that are left are launched.
      const isWild = step < 900;
      const launch = step % 60 === 0 && (step <= 60 || game.next === 'ball');
      game.step({ left: isWild && step % 20 < 10, right: isWild && step % 26 < 13, launch });
      most = Math.max(most, game.world.count);
      const flippers = rows(game.world.rigids, 'x', 'y', 'angle', 'previousAngle');
      const isOut = ({ x, y }) => !(x > 0 && x < WIDTH && y > 0 && y <= HEIGHT);
      strays.push(
        ...ballsOf(game).filter((ball) => isOut(ball) || flippers.some((f) => hasCrossed(ball, f))),
      );
    }
    expect(strays).toEqual([]);
    expect(most).toBeGreaterThan(0.75 * MULTIBALL);
    expect(game.isOver).toBe(true);
    expect(game.score).toBeGreaterThan(10_000);
  },
);

it.each([-1, 1])('flings a ball from the flipper on side %d up past the bumpers', (side) => {
  const game = new Pinball(1, () => {});
  game.step({ ...REST, launch: true });
  const [ball] = game.world.bodies.id;
  game.world.setPosition(ball, MIDDLE + side * (HINGE_X - 50), HINGE_Y);
  game.world.setVelocity(ball, 0, 0);
  for (let step = 0; step < 6; step++) game.step({ ...REST, left: side < 0, right: side > 0 });
  const { y, vy } = game.world.get(ball);
  expect(y - (vy * vy) / (2 * game.world.gravity.y)).toBeLessThan(200);
  expect(vy).toBeLessThan(0);
});

it('raises the multiplier once the steel ball has rolled over all three lamps', () => {
  const game = new Pinball(1, () => {});
  game.step({ ...REST, launch: true });
  const [ball] = game.world.bodies.id;
  const seen = [-46, -46, 0, 46].map((x) => {
    game.world.setPosition(ball, MIDDLE + x, 105);
    game.world.setVelocity(ball, 0, 0);
    for (let step = 0; step < 24; step++) game.step(REST);
    return [game.isLit.filter(Boolean).length, game.multiplier];
  });
  expect(seen.join(' ')).toBe('1,1 1,1 2,1 0,2');
});
