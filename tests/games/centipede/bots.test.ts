import { expect, test } from 'vitest';
import centipede from '../../../src/games/centipede/index.ts';
import { matrix } from '../../matrix.ts';
import { farmer, fight, runBot, standStill, sweeper } from './bot.ts';

const FIELDS = [centipede.field, centipede.uprightField];
const SEEDS = matrix([1, 2], [1, 2, 3, 4, 5]);
/** The whole swarm takes minutes to play out. A small one keeps its rules, its ship and its spider. */
const SWARM = matrix({ changes: { columns: 62, mainRow: 160, segments: 500, mushrooms: 250 } }, {});

test.each(FIELDS)('a player who stands still and fires soon loses Endless, $width wide', async (field) => {
  for (const seed of SEEDS) {
    const { lives, seconds } = await runBot(standStill, 'KeyE', { seed, field, seconds: 40 });
    expect(lives, `seed ${seed} after ${seconds} s`).toBe(0);
  }
});

test.each(FIELDS)('waiting for spiders never pays better than clearing waves, $width wide', async (field) => {
  for (const seed of matrix([1], SEEDS)) {
    const options = { seed, field, seconds: 120 };
    const clearing = await runBot(fight, 'KeyE', options);
    expect(clearing.wave).toBeGreaterThan(5);
    for (const wait of [5, 20, Infinity]) {
      expect((await runBot(farmer(wait), 'KeyE', options)).score).toBeLessThan(clearing.score);
    }
  }
});

test('sweeping from side to side loses the swarm', { timeout: 900_000 }, async () => {
  const { lives, left } = await runBot(sweeper(1), 'KeyF', SWARM);
  expect(lives).toBe(0);
  expect(left).toBeGreaterThan(matrix(0, 5000));
});

test('a bot that dodges, and goes where the swarm is lowest, wins it', { timeout: 900_000 }, async () => {
  const { lives, left } = await runBot(fight, 'KeyF', SWARM);
  expect([lives > 0, left]).toEqual([true, 0]);
});
