import { expect, test } from 'vitest';
import { Coach, LESSON_SECONDS } from '../../../src/games/shells/coach.ts';
import game from '../../../src/games/shells/index.ts';
import { play } from '../play.ts';
import { wellUser } from './bots.ts';

/** A run with a coach that watches each step. `shown` lists each tip, with the events up to its first step. */
async function coached(learnt = new Set(), options = {}) {
  const run = await play(game, options);
  const coach = new Coach(run.rules, learnt);
  const shown = [];
  let steps = 0;
  const step = (count) => {
    for (let i = 0; i < count; i++) {
      const before = coach.tip;
      run.step();
      coach.update(++steps / 60);
      if (!coach.tip || coach.tip === before) continue;
      shown.push({
        tip: coach.tip,
        steps,
        after: run.events.map(({ name }) => name),
        x: coach.x,
        y: coach.y,
      });
    }
  };
  return { ...run, coach, shown, step };
}

test('a first run teaches each thing once, when it has come up, and the next run teaches nothing', async () => {
  const learnt = new Set();
  const playMinute = async () => {
    const { rules, input, step, shown } = await coached(learnt, { seed: 2 });
    for (let turn = 0; turn < 300; turn++) {
      // Slow to use the well, as a new player is.
      if (learnt.has('well')) wellUser(rules, input);
      else input.hold('fire', true);
      rules.crash = () => {};
      step(12);
    }
    return shown;
  };
  const shown = await playMinute();
  const causes = { red: 'flip', well: 'charged', gather: 'well', mushroom: 'sprout', bubble: 'fire' };
  expect(shown.map(({ tip }) => tip)).toEqual(expect.arrayContaining(Object.keys(causes)));
  for (const { tip, after, x, y } of shown) {
    expect(after).toContain(causes[tip]);
    expect(x >= 0 && x <= game.field.width && y > 100 && y < game.field.height - 200).toBe(true);
  }
  // Only the bubble's warning can cut one short, which then comes again.
  expect(shown.length).toBeLessThanOrEqual(6);
  expect(await playMinute()).toEqual([]);
});

test('a lesson that the end of the run cuts short is not learnt, and using the well ends its lesson', async () => {
  const learnt = new Set();
  const first = await coached(learnt);
  first.rules.well.charge = 1;
  first.step(30);
  expect(first.coach.tip).toBe('well');
  first.rules.sinceCrash = 0;
  first.step(2 * 60 * LESSON_SECONDS);
  expect([first.coach.tip, learnt.size]).toEqual([undefined, 0]);

  const second = await coached(learnt);
  second.rules.well.charge = 1;
  second.step(30);
  second.input.tap('well');
  second.step(1);
  expect([second.coach.tip, ...learnt]).toEqual(['gather', 'well']);
});

test('a flood asks for a shot, is left clear while it burns, and then says what to do', async () => {
  const { coach, input, step } = await coached();
  const tipAfter = (action, steps) => {
    if (action) input.tap(action);
    step(steps);
    return coach.tip;
  };
  expect(tipAfter('flood', 240)).toBe('light');
  expect(tipAfter('fire', 60)).toBeUndefined();
  expect(tipAfter('', 400)).toBe('burntOut');
  expect(tipAfter('fire', 5)).toBe('burntOut');
  expect(tipAfter('', 60)).toBe('burntOut');
  expect(tipAfter('flood', 1)).toBe('light');
  expect(tipAfter('quit', 1)).toBeUndefined();
});
