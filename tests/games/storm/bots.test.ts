import { expect, test } from 'vitest';
import shells from '../../../src/games/shells/index.ts';
import { PLANS } from '../../../src/games/shells/storm/plan.ts';
import { UPGRADE_NAMES } from '../../../src/games/shells/storm/upgrades.ts';
import { IS_FULL, matrix } from '../../matrix.ts';
import { dodger, fielder, playStage, playStorm, runStorm, stander } from './bots.ts';

/** Odd seeds play on the wide field, and even ones on the tall one. */
const optionsOf = (seed) => ({ seed, field: seed % 2 ? shells.field : shells.uprightField });

test.each(matrix([2], [1, 2, 3, 4]))(
  'a bot that stands and fires loses within two stages of seed %i',
  async (seed) => {
    expect((await runStorm(stander, optionsOf(seed))).stage).toBeLessThanOrEqual(2);
  },
);

test.each(matrix(PLANS.slice(3, 5), PLANS.slice(0, 5)))(
  'the hint of $name leads to its goal, with hundreds of bodies',
  async (plan) => {
    // A run is chaotic, so one unlucky seed is allowed.
    let bodies = 0;
    let met = false;
    for (let seed = 2; seed <= 3 && !met; seed++) {
      const game = await playStorm(optionsOf(seed));
      const { rules } = game;
      rules.begin(1, plan);
      playStage(game, fielder, () => {
        bodies = Math.max(bodies, rules.world.count);
        return rules.stage.met;
      });
      met = rules.stage.met;
    }
    expect([met, bodies >= 200]).toEqual([true, true]);
  },
);

test.runIf(IS_FULL)(
  'no upgrade wins alone, and a bot that uses the fields goes twice as far as any',
  async () => {
    const stages = [];
    // Each is taken after every stage, by a bot that dodges and shoots but ignores the fields.
    for (const [k, only] of UPGRADE_NAMES.entries())
      stages.push((await runStorm(dodger, { ...optionsOf(k + 1), only, upTo: 9 })).stage);
    expect(Math.max(...stages)).toBeLessThanOrEqual(7);

    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const far = [];
    for (const seed of [1, 2]) far.push((await runStorm(fielder, { ...optionsOf(seed), upTo: 11 })).stage);
    expect(mean(far)).toBeGreaterThanOrEqual(2 * mean(stages));
  },
);
