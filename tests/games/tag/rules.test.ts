import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import tag from '../../../src/games/tag/index.ts';
import { Random } from '../../../src/index.ts';
import { play } from '../play.ts';
import { closeIn, closingKeys, corner, gap } from './bot.ts';

async function start(seed = 1) {
  const game = await play(tag, { seed });
  game.tap = (code, key = '') => {
    game.input.tap(code, key);
    game.step();
  };
  game.click = (x, y) => {
    game.input.movePointer(x, y);
    game.tap('Pointer');
  };
  /** Wins, at `moves` exactly if that is given, by setting the target next to the player for the last. */
  game.win = (moves = 0) => {
    const { chase } = game.rules;
    if (moves > 0) Object.assign(chase, { moves: moves - 1, player: { x: 0, y: 0 }, target: { x: 1, y: 0 } });
    while (!chase.caught && chase.moves < 500) game.tap(closeIn(chase));
  };
  game.tap('Space', ' ');
  return game;
}

describe('the welcome screen', () => {
  test.each(['KeyW', 'KeyD', 'Digit7', 'Enter', 'Pointer', 'PadA'])(
    '%s continues, and is no move',
    async (code) => {
      const { rules, input, step } = await play(tag);
      const { player } = rules.chase;
      input.movePointer(100, 100);
      step(100);
      expect(rules.screen).toBe('welcome');
      input.tap(code);
      step();
      expect([rules.screen, rules.chase.moves, rules.chase.player]).toEqual(['game', 0, player]);
    },
  );
});

describe('the chase', () => {
  test.each([
    ['KeyW', 'w', 4, 3],
    ['KeyA', 'A', 3, 4],
    ['KeyS', 'S', 4, 5],
    ['KeyD', 'd', 5, 4],
    ['KeyW', 'z', 4, 3],
  ])('%s typing %s moves one cell and counts', async (code, key, x, y) => {
    const { rules, tap } = await start();
    Object.assign(rules.chase, { player: { x: 4, y: 4 }, target: { x: 9, y: 9 } });
    tap(code, key);
    expect([rules.chase.player, rules.chase.moves, rules.keys]).toEqual([{ x, y }, 1, [key]]);
  });

  test.each([
    [0, ['KeyW', 'KeyA']],
    [9, ['KeyS', 'KeyD']],
  ])('presses against the edges at %i count, and go nowhere', async (at, codes) => {
    const { rules, tap, events } = await start();
    Object.assign(rules.chase, { player: { x: at, y: at }, target: { x: 5, y: 5 } });
    for (const code of codes) tap(code);
    expect([rules.chase.player, rules.chase.moves]).toEqual([{ x: at, y: at }, 2]);
    expect(events.at(-1).name).toBe('bump');
  });

  test('no other key moves or counts, and nor do time or a held key', async () => {
    const { rules, tap, input, step } = await start();
    input.press('KeyW', 'w');
    step();
    const before = JSON.stringify(rules.chase);
    for (const code of ['ArrowUp', 'ArrowLeft', 'KeyX', 'KeyY', 'Enter', 'Space', 'Pointer']) tap(code, 'y');
    step(600);
    expect([JSON.stringify(rules.chase), rules.keys]).toEqual([before, ['w']]);
  });

  test('presses within one step all count, and the strip keeps the latest ten', async () => {
    const { rules, input, step } = await start();
    for (const key of 'wsWSadADwsad') input.tap(`Key${key.toUpperCase()}`, key);
    step();
    expect([rules.chase.moves, rules.keys.join('')]).toEqual([12, 'WSadADwsad']);
  });

  test('in the open the target backs away on two moves of three, and makes for the middle from afar', async () => {
    const { rules, tap } = await start();
    const gaps = (count) =>
      Array.from({ length: count }, () => {
        tap('KeyW');
        return gap(rules.chase);
      });
    Object.assign(rules.chase, { player: { x: 0, y: 0 }, target: { x: 1, y: 1 } });
    expect(gaps(4)).toEqual([3, 4, 4, 5]);
    Object.assign(rules.chase, { moves: 0, target: { x: 9, y: 9 } });
    expect(gaps(6)).toEqual([17, 16, 16, 15, 14, 14]);
  });

  test('next to the player it leaps, three times in all, but never out of a corner', async () => {
    const { rules, tap } = await start();
    const approach = (x, y) => {
      Object.assign(rules.chase, { moves: 0, player: { x: x + 2, y }, target: { x, y } });
      tap('KeyA');
      return [gap(rules.chase), rules.chase.leaps];
    };
    expect(approach(0, 0)).toEqual([1, 3]);
    for (const left of [2, 1, 0]) {
      const [far, leaps] = approach(5, 4);
      expect([far >= 4, leaps]).toEqual([true, left]);
    }
    expect(approach(5, 4)).toEqual([2, 0]);
  });

  test('walking straight at it, in any way, takes half as many moves again as cornering it', async () => {
    const whim = new Random(1);
    const anyCloser = (chase) => whim.shuffle(closingKeys(chase))[0];
    const totals = [];
    for (const bot of [corner, closeIn, anyCloser, (chase) => closingKeys(chase)[0]]) {
      let total = 0;
      for (let seed = 0; seed < 200; seed++) {
        const { rules, tap } = await start(seed);
        while (!rules.chase.caught && rules.chase.moves < 60) tap(bot(rules.chase));
        expect(rules.chase.caught).toBe(true);
        total += rules.chase.moves;
      }
      totals.push(total);
    }
    expect(Math.min(...totals.slice(1))).toBeGreaterThan(1.5 * totals[0]);
  });

  test('the target starts far off and is always caught, sooner by good play than by careless', async () => {
    let [good, careless] = [0, 0];
    for (let seed = 0; seed < 200; seed++) {
      const game = await start(seed);
      const startGap = gap(game.rules.chase);
      expect(startGap).toBeGreaterThanOrEqual(12);
      game.win();
      expect(game.results).toEqual([{ title: 'You win!', score: game.rules.chase.moves, ranked: true }]);
      // A closing move gains a cell in three, and a leap puts back five at most.
      expect(game.rules.chase.moves).toBeLessThanOrEqual(3 * (startGap + 3 * 5));
      good += game.rules.chase.moves;

      const { rules, tap } = await start(seed);
      const whim = new Random(seed);
      while (!rules.chase.caught) tap(whim.next() < 0.4 ? `Key${'WASD'[whim.int(4)]}` : closeIn(rules.chase));
      careless += rules.chase.moves;
    }
    expect(careless).toBeGreaterThan(good * 1.3);
  });

  test('a seed fixes the whole chase', async () => {
    const end = async (seed) => {
      const game = await start(seed);
      game.win();
      return [game.rules.chase.player, game.rules.chase.moves, game.rules.keys];
    };
    expect(await end(5)).toEqual(await end(5));
    expect(await end(5)).not.toEqual(await end(6));
  });
});

describe('after the catch', () => {
  test('a resting pointer, a pointer over the strip and more moves all leave the message', async () => {
    const { rules, input, step, tap, win } = await start();
    input.movePointer(250, 250);
    win(20);
    step(300);
    input.movePointer(250, 525);
    tap('KeyW');
    step(300);
    expect([rules.screen, rules.chase.moves]).toEqual(['won', 20]);
    input.movePointer(250, 490);
    step();
    expect(rules.screen).toBe('again');
  });

  test('a pointer that moves at once still leaves time to read', async () => {
    const { rules, input, step, win } = await start();
    win();
    input.movePointer(250, 250);
    step(30);
    expect(rules.screen).toBe('won');
    step(30);
    expect(rules.screen).toBe('again');
  });

  test('a tap goes on, and chooses nothing; nor does a press between Yes and No', async () => {
    const { rules, win, click } = await start();
    win();
    click(140, 340);
    click(250, 340);
    expect(rules.screen).toBe('again');
  });

  test('taps that move the pointer too answer only the message, also two in one step', async () => {
    const { rules, input, step, win, click } = await start();
    win();
    step(60);
    input.movePointer(140, 340);
    input.tap('Pointer');
    click(140, 340);
    expect(rules.screen).toBe('again');
  });

  test('Yes starts at 0 moves, and No ends with the fewest of 40, 34 and 60', async () => {
    const { rules, win, tap, click, results } = await start();
    for (const moves of [40, 34]) {
      win(moves);
      tap('Enter');
      click(140, 340);
      expect([rules.screen, rules.chase.moves, rules.keys]).toEqual(['game', 0, []]);
    }
    win(60);
    tap('Enter');
    click(360, 340);
    click(360, 340);
    expect([rules.screen, rules.fewestMoves]).toEqual(['goodbye', 34]);
    expect(results.map((result) => result.score)).toEqual([40, 34, 60]);
  });

  test.each(['Enter', 'PadA', 'click'])(
    'the last screen offers another game (%s), and the sitting goes on',
    async (way) => {
      const { rules, win, tap, click } = await start();
      win(34);
      tap('Enter');
      click(360, 340);
      if (way === 'click') click(140, 460);
      else tap(way);
      expect([rules.screen, rules.chase.moves]).toEqual(['game', 0]);
      win(40);
      expect(rules.fewestMoves).toBe(34);
    },
  );
});

test('random input keeps both pieces on the grid, and reports only known events', async () => {
  const code = fc.constantFrom('KeyW', 'KeyA', 'KeyS', 'KeyD', 'Enter', 'KeyQ', 'Pointer', 'PadB');
  const presses = fc.array(fc.tuple(code, fc.nat(600), fc.nat(600)), { minLength: 200, maxLength: 400 });
  const property = fc.asyncProperty(fc.nat(), presses, async (seed, script) => {
    const { rules, input, tap, events } = await start(seed);
    for (const [pressed, x, y] of script) {
      input.movePointer(x, y);
      tap(pressed);
      const { player, target } = rules.chase;
      expect([player.x, player.y, target.x, target.y].every((at) => at >= 0 && at <= 9)).toBe(true);
    }
    expect(events.filter(({ name }) => !(name in tag.effects))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
