import { expect, test } from 'vitest';
import game from '../../../src/games/shells/index.ts';
import { Random } from '../../../src/index.ts';
import { median } from '../../../src/measure/index.ts';
import { play } from '../play.ts';
import { idle, runBot, shooter, wellUser } from './bots.ts';

const SEEDS = [1, 2, 3, 4, 5, 6, 7];

test.each([game.field, game.uprightField])('skill pays on a field $width wide', async (field) => {
  const [idling, shooting, welling] = await Promise.all(
    [idle, shooter, wellUser].map((bot) => Promise.all(SEEDS.map((seed) => runBot(bot, seed, field)))),
  );
  const seconds = (runs) => runs.map((run) => run.seconds);
  const score = (runs) => median(runs.map((run) => run.score));
  expect(Math.min(...seconds(idling))).toBeGreaterThan(4);
  expect(Math.max(...seconds(idling))).toBeLessThan(30);
  expect(median(seconds(shooting))).toBeGreaterThan(5 * median(seconds(idling)));
  expect(median(seconds(shooting))).toBeLessThan(300);
  expect(score(welling)).toBeGreaterThan(2 * score(shooting));
});

test('random keys break nothing, and a seed gives the same run on one thread and on two', async () => {
  const hashes = [];
  for (const [seed, threads] of [
    [1, 1],
    [1, 2],
    [2, 1],
  ]) {
    const { rules, input, step } = await play(game, { seed, engine: { threads } });
    const keys = new Random(9);
    const actions = Object.keys(game.bindings).filter((action) => action !== 'flood');
    for (let i = 0; i < 160; i++) {
      input.hold(actions[keys.int(actions.length)], keys.next() < 0.5);
      if (i === 30 || i === 90) input.tap('flood');
      step(3);
    }
    const { count, x, y } = rules.world.bodies;
    expect([...x.subarray(0, count), ...y.subarray(0, count)].every(Number.isFinite)).toBe(true);
    expect(count).toBe(rules.shells.count + rules.shots.count + 1);
    hashes.push(`${rules.world.hash()} ${rules.chain.score}`);
    rules.dispose();
  }
  expect(hashes[1]).toBe(hashes[0]);
  expect(hashes[2]).not.toBe(hashes[0]);
});
