import { describe, expect, test, vi } from 'vitest';
import shells from '../../../src/games/shells/index.ts';
import { CRASH_STEPS } from '../../../src/games/shells/rules.ts';
import { NET_LIMIT } from '../../../src/games/shells/storm/fields/net.ts';
import { HEART } from '../../../src/games/shells/storm/health.ts';
import { PLANS } from '../../../src/games/shells/storm/plan.ts';
import { DEAF_STEPS } from '../../../src/games/shells/storm/rules.ts';
import { seedOfDay } from '../../../src/games/shells/storm/share.ts';
import { isHailAt } from '../../../src/games/shells/storm/site.ts';
import { STAGE_STEPS } from '../../../src/games/shells/storm/stage.ts';
import { Random } from '../../../src/index.ts';
import { matrix } from '../../matrix.ts';
import { playStorm } from './bots.ts';

const planOf = (name) => PLANS.find((plan) => plan.name === name);

/** A stage with no boulders or showers, after taking `upgrades`. The Wheel has nothing in it until its bell is shot. */
async function calm(name = 'The Wheel', upgrades = []) {
  const game = await playStorm();
  const { rules, step, events } = game;
  for (const upgrade of upgrades) rules.take(upgrade);
  rules.begin(1, planOf(name));
  const { stage, health } = rules;
  const { weather, world, beetle } = stage;
  const throwBoulder = weather.throwBoulder.bind(weather);
  weather.throwBoulder = weather.pour = () => {};
  return {
    ...game,
    stage,
    health,
    world,
    beetle,
    throwBoulder,
    count: (event) => events.filter((each) => each.name === event).length,
    hailYs: () => [...world.bodies.y.subarray(0, world.count).filter((_, i) => isHailAt(stage, i))],
    standAt: (x) => (beetle.x = x),
    until(isDone, limit = 1500) {
      for (let i = 0; i < limit && !isDone(); i++) step();
      expect(isDone()).toBe(true);
    },
  };
}

/** Runs out the stage's clock, with its goal met or not. */
function endStage({ rules, step }, met) {
  rules.stage.fields[0].progress = met ? rules.stage.target : 0;
  rules.stage.steps = STAGE_STEPS - 1;
  step();
}

function goOn({ input, step }, code = 'Enter') {
  step(DEAF_STEPS);
  input.tap(code);
  step();
}

describe('a run', () => {
  test('has each field alone, the dune first, and then combines them', async () => {
    const routes = [];
    for (const seed of [1, 2, 3]) {
      const { rules } = await playStorm({ seed });
      const route = Array.from({ length: 20 }, (_, k) => rules.route(k + 1).fields);
      expect(route[0]).toEqual(['dune']);
      expect(route.slice(0, 5).flat().sort()).toEqual(['crates', 'dune', 'net', 'tide', 'wheel']);
      expect(route.slice(5).every((fields) => fields.length > 1)).toBe(true);
      routes.push(route.join());
    }
    expect(new Set(routes).size).toBe(3);
  });

  test('a goal pays and mends a heart, and misses in a row cost one heart, then two, then three', async () => {
    const game = await playStorm();
    const { rules, results, step } = game;
    rules.health.most = 9 * HEART;
    const hearts = [true, false, true, false, false, false].map((met) => {
      endStage(game, met);
      const left = rules.health.pips / HEART;
      rules.offer = ['legs', 'legs', 'legs'];
      if (left > 0) goOn(game);
      return left;
    });
    expect(hearts).toEqual([5, 4, 5, 4, 2, 0]);
    step(CRASH_STEPS);
    expect(results).toMatchObject([{ score: 5000 * (1 + 3), ranked: true }]);
    expect(results[0].share).toMatch(/^Shellstorm, Storm: 20,000 points, stage 6 🏜️❌[^❌]+❌❌❌$/u);
  });

  test.each([
    [['Digit1'], 0],
    [['Numpad3'], 2],
    [['Space', 'Enter'], 1],
    [['ArrowLeft', 'ArrowLeft', 'PadA'], 0],
    [['PadRight', 'Enter'], 2],
  ])('%s takes upgrade %i of three different ones, but not at once', async (codes, index) => {
    const game = await calm();
    const { rules, input, step } = game;
    endStage(game, true);
    const { offer } = rules;
    expect(new Set(offer).size).toBe(3);
    input.tap('Digit2');
    step(DEAF_STEPS);
    for (const code of codes) {
      expect(rules.screen).toBe('choice');
      input.tap(code);
      step();
    }
    expect(Object.entries(rules.levels).filter(([, level]) => level > 0)).toEqual([[offer[index], 1]]);
    expect([rules.screen, rules.stage.number]).toEqual(['stage', 2]);
  });

  test("today's storm goes by the date in UTC, and offers the same whatever the player does", async () => {
    const playOn = async (time, seed, fires) => {
      vi.setSystemTime(time);
      const game = await playStorm({ seed, variant: 'today' }).finally(() => vi.useRealTimers());
      game.input.hold('fire', fires);
      const pearls = game.rules.stage.dune.pearls.map((id) => game.rules.world.get(id).y);
      const story = [1, 2, 3].map(() => {
        game.step(20);
        endStage(game, true);
        const { offer } = game.rules;
        goOn(game, fires ? 'Digit1' : 'Digit3');
        return [offer, game.rules.stage.plan.name];
      });
      game.rules.health.pips = 0;
      game.step(CRASH_STEPS + 1);
      expect(game.results[0].share).toContain(`the storm of ${time.slice(0, 10)}`);
      return [pearls, story];
    };
    const morning = await playOn('2027-03-04T00:10:00Z', 1, true);
    expect(await playOn('2027-03-04T23:50:00Z', 2, false)).toEqual(morning);
    expect(await playOn('2027-03-05T00:10:00Z', 1, true)).not.toEqual(morning);
    expect(() => seedOfDay('today')).toThrow('day must be written as 2027-01-31, got "today"');
  });

  test.each(matrix([planOf('The Maelstrom')], PLANS))(
    'random keys and wells break nothing in $name, and a seed fixes it',
    async (plan) => {
      const hashes = [];
      for (const simd of [true, matrix(true, plan !== PLANS.at(-1))]) {
        const { rules, input, step, events } = await playStorm({ engine: { simd } });
        for (const upgrade of ['spread', 'stars', 'rapid']) rules.take(upgrade);
        rules.begin(12, plan);
        const keys = new Random(5);
        for (let turn = 0; turn < matrix(28, 40); turn++) {
          input.hold(['left', 'right', 'fire', 'well'][keys.int(4)], keys.next() < 0.6);
          if (turn === 18) rules.well.charge = 1;
          step(8);
        }
        const { count, x, y } = rules.world.bodies;
        expect([...x.subarray(0, count), ...y.subarray(0, count)].every((at) => Math.abs(at) < 3000)).toBe(
          true,
        );
        expect(events.filter(({ name }) => !(name in shells.effects))).toEqual([]);
        hashes.push(`${rules.world.hash()} ${rules.score}`);
      }
      expect(hashes[1]).toBe(hashes[0]);
    },
  );
});

describe('the beetle', () => {
  test('loses a heart to a boulder if it stands, and none if it steps aside', async () => {
    for (const [walks, lost] of [
      [false, HEART],
      [true, 0],
    ]) {
      const { health, input, step, throwBoulder, standAt, stage } = await calm();
      standAt(200);
      throwBoulder();
      input.hold('left', walks);
      step(130);
      expect([health.most - health.pips, stage.boulders.length]).toEqual([lost, 0]);
    }
  });

  test('is stung by hail that falls hard, and not by hail that settles', async () => {
    const { health, stage, beetle, step } = await calm();
    stage.hail.add(beetle.x, beetle.y - 40, 0, 0, false);
    step(40);
    expect(health.pips).toBe(health.most);
    stage.hail.add(beetle.x, beetle.y - 40, 0, 300, false);
    step(40);
    expect([health.pips, stage.hail.count]).toEqual([health.most - 1, 0]);
  });

  test('scores each link by its place in the chain, and double once the goal is met', async () => {
    for (const [met, points] of [
      [false, 1 + 2],
      [true, 5000 + 2 * (1 + 2)],
    ]) {
      const { rules, stage, input, step, standAt } = await calm();
      stage.wheel.progress = met ? stage.target : 0;
      standAt(60);
      for (const y of [500, 488]) stage.hail.add(60, y, 0, 0, false);
      input.tap('fire');
      step(30);
      expect(rules.score).toBe(points);
    }
  });
});

describe('each upgrade does what its card says', () => {
  const shotsIn =
    (steps) =>
    ({ input, step, count }) => {
      input.hold('fire', true);
      step(steps);
      return count('fire');
    };
  const measures = {
    rapid: [shotsIn(99), 9, 11],
    spread: [(game) => shotsIn(1)(game) * game.stage.shots.count, 1, 2],
    heavy: [
      ({ stage, input, step, standAt }) => {
        standAt(60);
        stage.hail.add(60, 500, 0, 0, true);
        input.tap('fire');
        step(15);
        return stage.hail.count;
      },
      1,
      0,
    ],
    stars: [
      ({ stage, step, rules }) => {
        stage.burst(rules.world.indexOf(stage.hail.add(200, 200, 0, 0, false)), 0, false, true);
        step(38);
        return [stage.shots.count > 0, rules.score];
      },
      [false, 1],
      [true, 2],
    ],
    legs: [
      ({ beetle, input, step }) => {
        input.hold('right', true);
        step(10);
        return Math.round((beetle.x - beetle.previousX) * 60);
      },
      440,
      484,
    ],
    heart: [({ health }) => [health.pips / HEART, health.most / HEART], [4, 4], [5, 5]],
    umbrella: [
      ({ health, step, throwBoulder, standAt }) => {
        standAt(200);
        throwBoulder();
        step(130);
        return [health.pips / HEART, health.bubbles];
      },
      [3, 0],
      [4, 0],
    ],
    well: [({ stage }) => [stage.well.charge, stage.well.cost], [0.5, 700], [1, 350]],
  };

  test.each(Object.keys(measures))('%s', async (upgrade) => {
    const [measure, ...expected] = measures[upgrade];
    expect([measure(await calm()), measure(await calm('The Wheel', [upgrade]))]).toEqual(expected);
  });
});

describe('the fields', () => {
  test('shots dig a shaft up the dune, the burst of a nest digs wider, and its pearl falls to the beetle', async () => {
    const { stage, world, input, until, standAt, step, count } = await calm('The Dune');
    step(60);
    const { x, y } = world.get(stage.dune.pearls[4]);
    const isSolid = (dx, atY) => world.overlapsTerrain(x + dx, atY, 1);
    expect([isSolid(0, y + 50), stage.hail.count > 300]).toEqual([true, true]);
    const solidBefore = world.terrain.at(-1).solid.reduce((sum, tile) => sum + tile);
    standAt(x);
    input.hold('fire', true);
    until(() => stage.progress === 1);
    const dug = 16 * (solidBefore - world.terrain.at(-1).solid.reduce((sum, tile) => sum + tile));
    expect([isSolid(0, y + 50), count('burst') > 5, dug > 3000]).toEqual([false, true, true]);
  });

  test('the tide floats shells over the beetle, slows it, counts only when high, and drains', async () => {
    const { stage, beetle, world, input, step, until, hailYs } = await calm('The Tide');
    stage.tide.blast(0, beetle.y);
    expect(stage.progress).toBe(0);
    until(() => stage.tide.isHigh);
    step(60);
    expect(world.count).toBeGreaterThan(1000);
    expect(hailYs().filter((y) => y < beetle.y - 30).length).toBeGreaterThan(200);
    input.hold('right', true);
    step(10);
    expect((beetle.x - beetle.previousX) * 60).toBeLessThan(0.7 * 440);
    input.hold('right', false);
    const afloat = world.bodies.y.findIndex((y, i) => y > beetle.y - 130 && isHailAt(stage, i));
    stage.burst(afloat, 0, false, true);
    expect(stage.progress).toBe(1);
    until(() => !stage.tide.isHigh);
    step(290);
    expect(world.count).toBe(stage.hail.count + 1);
  });

  test('the net holds a thousand shells overhead, snaps under more, and is strung again', async () => {
    const { stage, world, until, hailYs, count, health } = await calm('The Net');
    health.most = health.pips = 999;
    const links = world.links.count;
    until(() => stage.net.load >= 1000);
    expect(Math.max(...hailYs())).toBeLessThan(stage.net.bottom + 60);
    until(() => count('snap') === 1);
    expect([stage.net.load > NET_LIMIT, stage.progress, world.links.count < links]).toEqual([true, 0, true]);
    until(() => stage.net.sinceOpen < 0);
    expect(world.links.count).toBe(links);
  });

  test('three bullets cut the net, which counts only with a full catch', async () => {
    const { stage, input, until, count } = await calm('The Net');
    input.hold('fire', true);
    until(() => count('snap') === 1);
    expect([count('chip'), stage.progress]).toEqual([3, 0]);
    input.hold('fire', false);
    until(() => stage.net.sinceOpen < 0 && stage.net.load >= stage.net.catch);
    input.hold('fire', true);
    until(() => count('snap') === 2);
    expect(stage.progress).toBe(1);
  });

  test('a seesaw shelters the beetle from hail until a chain topples its crates, and is built again', async () => {
    const { stage, health, world, input, step, until, standAt } = await calm('The Crates');
    const [seesaw] = stage.crates.seesaws;
    standAt(seesaw.x);
    delete stage.weather.pour;
    until(() => seesaw.load >= 70);
    stage.weather.pour = () => {};
    step(90);
    expect([health.pips, stage.progress]).toEqual([health.most, 0]);
    input.hold('fire', true);
    until(() => seesaw.sinceFall === 100);
    expect(world.get(seesaw.plank).y).toBeGreaterThan(seesaw.y + 100);
    until(() => seesaw.sinceFall < 0);
    expect([stage.progress, world.rigids.count]).toEqual([6, 14]);
  });

  test('the wheel stands until the bell is shot, and then the fall turns it', async () => {
    const { stage, input, step, until, standAt } = await calm();
    const { wheel } = stage;
    step(60);
    expect(wheel.turns).toBeLessThan(0.01);
    const { x } = wheel.bell;
    standAt(x);
    input.tap('fire');
    until(() => wheel.turns > 0.5, 400);
    expect((wheel.bell.x - wheel.x) * (x - wheel.x)).toBeLessThan(0);
  });
});
