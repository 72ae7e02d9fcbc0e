import { expect, test } from 'vitest';
import centipede from '../../../src/games/centipede/index.ts';
import { LOOK } from '../../../src/games/centipede/kinds.ts';
import { AFTERMATH_STEPS } from '../../../src/games/centipede/rules.ts';
import { Sight } from '../../../src/games/centipede/sight.ts';
import { Random } from '../../../src/index.ts';
import { matrix } from '../../matrix.ts';
import { play } from '../play.ts';
import { hunt } from './bot.ts';

function playOut({ rules, input, results, step }, bot) {
  for (let i = 0; i < 40_000 && results.length === 0; i++) {
    bot?.(rules.level, input);
    step();
  }
  step(2 * AFTERMATH_STEPS);
  expect(results).toHaveLength(1);
  return results[0];
}

function countLooks({ bodies }, ...styles) {
  return bodies.look.subarray(0, bodies.count).filter((look) => styles.includes(look & 255)).length;
}

test.each([
  [1, centipede.field],
  [2, centipede.field],
  [3, centipede.uprightField],
])('a bot that aims and dodges wins (seed %i)', async (seed, field) => {
  const game = await play(centipede, { seed, field });
  const result = playOut(game, hunt);
  expect(result).toMatchObject({ title: 'You win!', ranked: true, score: game.rules.level.score });
  expect(game.rules.points).toBe(result.score);
  expect(countLooks(game.rules.world, LOOK.head, LOOK.body)).toBe(0);

  const times = (name) => game.events.filter((event) => event.name === name).length;
  expect(times('head') + times('body')).toBe(12);
  const fromSpiders = result.score - 100 * times('head') - 10 * times('body') - times('mushroom');
  expect(fromSpiders % 300).toBe(0);
  expect(fromSpiders).toBeGreaterThanOrEqual(300 * times('spider'));
  expect(fromSpiders).toBeLessThanOrEqual(900 * times('spider'));
  expect(game.events.filter(({ name }) => !(name in centipede.effects))).toEqual([]);
});

test.each([1, 2])('a bot that sits still loses its three lives (seed %i)', async (seed) => {
  const game = await play(centipede, { seed });
  expect(playOut(game)).toEqual({
    title: 'Game over',
    detail: '0 of 12 segments shot.',
    score: 0,
    ranked: true,
  });
  expect(game.events.filter(({ name }) => name === 'crash')).toHaveLength(3);
  game.input.tap('KeyF');
  game.step();
  expect(game.rules.level.plan.swarm).toBe(false);
});

test.each(matrix([centipede.uprightField], [centipede.field, centipede.uprightField]))(
  'F starts a swarm with a spread of blasts, which sets no best',
  async (field) => {
    const game = await play(centipede, { field });
    const { rules, input, step } = game;
    step(30);
    input.tap('KeyF');
    input.tap('Space');
    step();
    const { world, level } = rules;
    expect(rules.points).toBeUndefined();
    expect(countLooks(world, LOOK.head, LOOK.body)).toBe(20_000);
    // The spider may have trampled one on its way in.
    expect(countLooks(world, LOOK.mushroom) + level.bursts.total).toBe(10_000);
    const blasts = world.bodies.vx
      .subarray(0, world.count)
      .filter((_, i) => world.bodies.look[i] === LOOK.blast);
    expect(new Set(blasts).size).toBeGreaterThan(10);
    expect(Math.min(...blasts) * Math.max(...blasts)).toBeLessThan(0);

    const ramSpider = () => {
      if (level.over) return;
      const { x, y } = world.get(level.ship.id);
      level.ship.safeSteps = 0;
      if (world.has(level.spider.id)) world.setPosition(level.spider.id, x, y);
    };
    expect(playOut(game, ramSpider)).toMatchObject({ title: 'Game over', ranked: false });
  },
);

test('E chooses Endless only before the first step, and R leads from a swarm to the ordinary game', async () => {
  const late = await play(centipede);
  late.step();
  late.input.tap('KeyE');
  late.step();
  expect(late.rules.mode).toBeUndefined();

  const { rules, input, step } = await play(centipede);
  const after = (key) => {
    input.tap(key);
    step();
    return [rules.mode, rules.points, rules.level.segments.alive];
  };
  expect(['KeyE', 'KeyR', 'KeyF', 'KeyR'].map(after)).toEqual([
    ['endless', 0, 12],
    ['endless', 0, 12],
    [undefined, undefined, 20_000],
    [undefined, 0, 12],
  ]);
});

test('the camera keeps the ship of a swarm in sight, draws all that is, and no blast goes above it', async () => {
  const { rules, input, step } = await play(centipede);
  input.tap('KeyF');
  step();
  const { world, level } = rules;
  const sight = new Sight(level, centipede.field);
  input.press('ArrowLeft');
  input.press('Space');
  for (let i = 0; i < 150; i++) {
    step();
    sight.follow(1, 1 / 60);
    expect(Math.abs(world.get(level.ship.id).x - sight.x - sight.width / 2)).toBeLessThan(sight.width / 8);
  }
  expect([sight.width, sight.height]).toEqual([2 * centipede.field.width, 2 * centipede.field.height]);
  const list = ({ count, x, y, look }) =>
    Array.from({ length: count }, (_, i) => ({ x: x[i], y: y[i], look: look[i] }));
  const inSight = ({ x, y }) => x > sight.x && x < sight.x + sight.width && y > sight.y;
  const drawn = list(sight.bodies());
  expect(drawn.filter(inSight)).toEqual(list(world.bodies).filter(inSight));
  expect(drawn.length).toBeLessThan(world.count / 10);
  expect(list(world.bodies).filter(({ y, look }) => look === LOOK.blast && y < sight.y)).toEqual([]);
});

test('random keys never break a run, and the same keys give the same run', async () => {
  const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Space', 'Enter', 'Pointer'];
  const mash = async (seed) => {
    const { rules, input, step } = await play(centipede, { seed });
    const random = new Random(7);
    for (let i = 0; i < 1500; i++) {
      input.hold(keys[random.int(keys.length)], random.next() < 0.5);
      if (i === 1440 || i === 1460) input.tap('KeyF');
      step();
    }
    return `${rules.world.hash()} ${rules.level.score}`;
  };
  const first = await mash(1);
  expect(await mash(1)).toBe(first);
  expect(await mash(2)).not.toBe(first);
});
