import { expect, test } from 'vitest';
import game from '../../../src/games/shells/index.ts';
import { Random } from '../../../src/index.ts';
import { median } from '../../../src/measure/index.ts';
import { IS_FULL, matrix } from '../../matrix.ts';
import { play } from '../play.ts';
import { chainer, idle, runBot, scoreUnharmed, shooter, wellUser } from './bots.ts';

const SEEDS = matrix([1, 2, 3], [1, 2, 3, 4, 5, 6, 7]);
const TURNS = matrix(70, 160);

test.each(matrix([game.field], [game.field, game.uprightField]))(
  'skill pays on a field $width wide',
  async (field) => {
    const [idling, shooting] = await Promise.all(
      [idle, shooter].map((bot) => Promise.all(SEEDS.map((seed) => runBot(bot, seed, field)))),
    );
    // Nobody can lose in the bubble, so skill is measured from its end.
    const seconds = (runs) => runs.map((run) => run.seconds - 15);
    expect(Math.min(...seconds(idling))).toBeGreaterThan(0);
    expect(Math.max(...seconds(idling))).toBeLessThan(30);
    expect(median(seconds(shooting))).toBeGreaterThan(5 * median(seconds(idling)));
    expect(median(seconds(shooting))).toBeLessThan(300);
  },
);

test('the well pays, but a bot that chains without it scores at least a fifth as much', async () => {
  // One chain can decide a run, so this is a geometric mean, over both fields.
  const logs = [];
  for (const field of [game.field, game.uprightField]) {
    for (const seed of matrix([1, 2], [1, 2, 3, 4, 5, 6, 7, 8]))
      logs.push(
        Math.log((await scoreUnharmed(chainer, seed, field)) / (await scoreUnharmed(wellUser, seed, field))),
      );
  }
  const share = Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
  expect(share).toBeGreaterThanOrEqual(1 / 5);
  if (IS_FULL) expect(share).toBeLessThan(1);
});

test.each([game.field, game.uprightField])(
  'in the first 15 seconds a new player is safe, and sees a chain, on a field $width wide',
  async (field) => {
    for (let seed = 1; seed <= 20; seed++) {
      const { rules, input, step, events } = await play(game, { seed, field });
      const keys = new Random(seed);
      // Reads for two seconds. Then half of them stand and fire, and the others also blunder about.
      step(120);
      input.hold('fire', true);
      for (let turn = 0; turn < 26; turn++) {
        const way = seed % 2 ? keys.int(3) : 0;
        input.hold('left', way === 1);
        input.hold('right', way === 2);
        step(turn < 25 ? 30 : 29);
      }
      expect([rules.idle, rules.chain.longest >= 3], `seed ${seed}`).toEqual([false, true]);
      step();
      expect(events.filter(({ name }) => name === 'pop')).toHaveLength(1);
      rules.dispose();
    }
  },
);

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
    for (let i = 0; i < TURNS; i++) {
      input.hold(actions[keys.int(actions.length)], keys.next() < 0.5);
      if (i === 30 || i === TURNS / 2 + 10) input.tap('flood');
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
