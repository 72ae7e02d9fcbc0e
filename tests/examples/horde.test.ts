import { expect, it } from 'vitest';
import { COLUMNS, ENEMIES, Horde, SIZE, TILE } from '../../examples/horde/game.ts';
import { matrix } from '../matrix.ts';
import { rows } from '../physics/helpers.ts';

/** Enemies that start further from the player than this are left out. */
const RANGE = matrix(800, Infinity);

it('overruns a player who stands still, keeps its numbers, and stays out of the walls', () => {
  const game = new Horde(1, () => {});
  const { world } = game;
  const far = rows(world.bodies, 'id', 'x', 'y').filter(
    ({ x, y }) => Math.hypot(x - SIZE / 2, y - SIZE / 2) > RANGE,
  );
  for (const { id } of far) world.remove(id);
  while (game.health > 0 && game.steps < 2400) game.step({ x: 0, y: 0 });
  expect(game.health).toBeLessThanOrEqual(0);
  expect(game.kills).toBeGreaterThan(300);
  const solids = rows(world.bodies, 'id', 'x', 'y').filter(({ id }) => world.getType(id) === 'dynamic');
  expect(solids.length).toBe(ENEMIES - far.length + 1);
  const [{ solid }] = world.terrain;
  expect(
    solids.filter(({ x, y }) => solid[Math.floor(y / TILE) * COLUMNS + Math.floor(x / TILE)] !== 0),
  ).toEqual([]);
});
