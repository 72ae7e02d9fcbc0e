import { expect, it } from 'vitest';
import { Mine, RADIUS } from '../../examples/mine/game.ts';
import { COLUMNS, GEMS, LAKE, LEDGES, LIFT, surfaceAt, TILE } from '../../examples/mine/level.ts';
import { rows } from '../physics/helpers.ts';

it('can be won: up through the ledges, into the lake, down through its bed, and up by the lift', () => {
  const game = new Mine(() => {});
  const { me, world } = game;
  const drops = () => rows(world.bodies, 'id', 'x', 'y').filter(({ id }) => world.isLiquid(id));
  const lakeful = drops().length;
  const towards = (x) => (Math.abs(x - me.x - 0.06 * me.vx) < 5 ? 0 : Math.sign(x - me.x - 0.06 * me.vx));
  const has = (gem) => ![...game.gems.values()].includes(gem);
  function playUntil(isDone, controls) {
    for (let step = 0; step < 1500 && !isDone(); step++) game.step({ run: 0, jump: false, ...controls() });
    expect(isDone(), `${isDone} at ${me.x}, ${me.y}`).toBe(true);
  }
  const standsAt = (y) => game.stands && Math.abs(me.y + RADIUS - y) < 1;
  /** Heads for a gem, and blasts whatever rock is in the way. */
  function fetch(gem) {
    playUntil(
      () => has(gem),
      () => {
        const aim = { x: gem.x - me.x, y: gem.y - me.y };
        const ahead = 24 / Math.hypot(aim.x, aim.y);
        const isBlocked = world.overlapsTerrain(me.x + aim.x * ahead, me.y + aim.y * ahead, RADIUS - 2, 1);
        return { run: towards(gem.x), jump: aim.y < -RADIUS, aim: isBlocked ? aim : undefined };
      },
    );
  }

  playUntil(
    () => me.x > 270,
    () => ({ run: 1 }),
  );
  for (const [k, x] of [300, 325, 270, 200].entries())
    playUntil(
      () => standsAt(LEDGES[k].y),
      () => ({ run: towards(x), jump: game.stands }),
    );
  fetch(GEMS[0]);
  playUntil(
    () => me.x > 560,
    () => ({ run: 1, jump: true }),
  );
  expect(drops().filter(({ y }) => y > LAKE.y + LAKE.height + 10)).toEqual([]);
  for (const k of [2, 3, 1, 4]) fetch(GEMS[k]);
  expect(drops().filter(({ y }) => y > 500).length).toBeGreaterThan(lakeful / 2);

  const lift = () => world.terrain.find(({ pose }) => pose).pose;
  const isOnLift = () => standsAt(lift().y - 5);
  playUntil(
    () => me.x > LIFT.x - 20,
    () => ({ run: 1, jump: true }),
  );
  playUntil(isOnLift, () => ({
    run: towards(LIFT.x),
    jump: me.y > lift().y - 10 && lift().y > LIFT.bottom - 30,
  }));
  // The player rides up and through the turn at the top, and never leaves its floor.
  playUntil(
    () => me.y < 500,
    () => ({}),
  );
  let airborne = 0;
  for (let step = 0; step < 250; step++) {
    game.step({ run: 0, jump: false });
    airborne += +!isOnLift();
  }
  expect(airborne).toBe(0);
  playUntil(
    () => me.y < LIFT.top,
    () => ({}),
  );
  playUntil(
    () => game.gems.size === 0,
    () => ({ run: towards(GEMS[5].x), jump: me.x < 1250 }),
  );

  const [{ solid }] = world.terrain;
  expect(drops().length).toBe(lakeful);
  expect(drops().filter(({ x, y }) => solid[Math.floor(y / TILE) * COLUMNS + Math.floor(x / TILE)])).toEqual(
    [],
  );
});

it('keeps a player who stands on a slope in place', () => {
  const game = new Mine(() => {});
  const play = (steps, run) => Array.from({ length: steps }, () => game.step({ run, jump: false }));
  while (game.me.x < 345) play(1, 1);
  play(20, 0);
  const { x } = game.me;
  expect(surfaceAt(x - 10) - surfaceAt(x + 10)).toBeGreaterThan(6);
  play(60, 0);
  expect(game.me.x).toBeCloseTo(x, 0);
});
