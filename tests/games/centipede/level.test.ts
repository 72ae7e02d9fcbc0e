import { describe, expect, test } from 'vitest';
import centipede from '../../../src/games/centipede/index.ts';
import { LOOK } from '../../../src/games/centipede/kinds.ts';
import { Level } from '../../../src/games/centipede/level.ts';
import { CELL, centreOf, FIELD, ordinaryPlan, UPRIGHT_FIELD } from '../../../src/games/centipede/plan.ts';
import { SAFE_STEPS } from '../../../src/games/centipede/ship.ts';
import { AWAY_STEPS } from '../../../src/games/centipede/spider.ts';
import { PHASES, WALK } from '../../../src/games/centipede/track.ts';
import { BREAK_STEPS } from '../../../src/games/centipede/waves.ts';
import { Input, packLook, Random, World } from '../../../src/index.ts';
import { segmentsOf } from './bot.ts';

const PLAN = ordinaryPlan(FIELD);
const MIDDLE = 15;
const CELL_STEPS = PHASES / WALK;

/** A level with no mushrooms, and with a spider that waits off the field, unless they are asked for. */
function stage({
  seed = 1,
  spider = false,
  world = new World({ capacity: 400, restitution: 0 }),
  ...changes
} = {}) {
  const level = new Level(world, { ...PLAN, mushrooms: 0, ...changes }, new Random(seed), { event() {} });
  if (!spider) level.spider.move = () => false;
  const input = new Input(centipede.bindings);
  const step = (count = 1) => {
    for (let i = 0; i < count; i++) level.step(input.snapshot());
  };
  const until = (done, limit = 20_000) => {
    for (let i = 0; i < limit && !done(); i++) step();
    expect(done()).toBe(true);
  };
  const looking = (...styles) =>
    [...world.bodies.id.subarray(0, world.count)]
      .map((id, i) => ({ id, look: world.bodies.look[i], ...world.get(id) }))
      .filter(({ look }) => styles.includes(look & 255));
  return {
    level,
    world,
    input,
    step,
    until,
    ship: () => world.get(level.ship.id),
    blasts: () => looking(LOOK.blast),
    mushrooms: () => looking(LOOK.mushroom, LOOK.remains),
    grow: (column, row) => level.mushrooms.grow(column, row, LOOK.mushroom),
    /** Fires a real blast, and moves it onto a body, which it hits in the next step. */
    shoot(id) {
      input.tap('Space');
      level.ship.fly(input.snapshot());
      const { x, y } = world.get(id);
      world.setPosition(world.bodies.id[world.count - 1], x, y + 1);
      step();
    },
  };
}

/** The cells that a segment passes through, as "column,row". */
function route({ level, step }, i, cells) {
  const seen = [];
  while (seen.length < cells) {
    const cell = `${level.segments.column[i]},${level.segments.row[i]}`;
    if (cell !== seen.at(-1)) seen.push(cell);
    step();
  }
  return seen;
}

describe('mushrooms', () => {
  test.each([FIELD, UPRIGHT_FIELD])(
    'exactly 30 start on distinct cells of the main field, evenly',
    (field) => {
      const plan = ordinaryPlan(field);
      const counts = new Map();
      const runs = 300;
      const { world } = stage();
      for (let seed = 0; seed < runs; seed++) {
        const all = stage({ seed, world, ...plan }).mushrooms();
        const cells = new Set(all.map(({ x, y }) => `${x},${y}`));
        expect([all.length, cells.size]).toEqual([30, 30]);
        for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
      }
      const main = [];
      for (let row = 2; row < plan.rows - 2; row++) {
        for (let column = 0; column < plan.columns; column++)
          main.push(`${centreOf(column)},${centreOf(row)}`);
      }
      expect([...counts.keys()].sort()).toEqual(main.sort());
      const expected = (runs * 30) / main.length;
      const chiSquared = main.reduce((sum, cell) => sum + (counts.get(cell) - expected) ** 2 / expected, 0);
      expect(chiSquared).toBeLessThan(main.length + 4 * Math.sqrt(2 * main.length));
    },
  );

  test('the first hit removes the lower part, and the second the rest, for 1 point', () => {
    const { level, input, step, grow, mushrooms, blasts } = stage();
    grow(MIDDLE, 12);
    grow(MIDDLE, 8);
    const fire = () => {
      input.tap('Space');
      step(20);
      expect(blasts()).toEqual([]);
      return [mushrooms().map(({ look }) => look), level.score];
    };
    expect(fire()).toEqual([[packLook(LOOK.mushroom, 0, 0.5), LOOK.mushroom], 0]);
    expect(fire()).toEqual([[LOOK.mushroom], 1]);
    expect(mushrooms()[0].y).toBe(centreOf(8));
  });

  test('no blast slips between two neighbours', () => {
    const { level, world, input, step, grow, ship } = stage();
    grow(3, 12);
    grow(4, 12);
    world.setPosition(level.ship.id, 4 * CELL, ship().y);
    input.tap('Space');
    step(20);
    expect(level.bursts.total).toBe(1);
  });
});

describe('the ship', () => {
  test('starts at the bottom centre, with three lives', () => {
    const { level, ship } = stage();
    expect([ship().x, Math.floor(ship().y / CELL), level.lives]).toEqual([FIELD.width / 2, 20, 3]);
  });

  test.each([
    ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
    ['PadLeft', 'PadRight', 'PadUp', 'PadDown'],
  ])('moves four ways, and stays in the lower rows (%s)', (left, right, up, down) => {
    const { input, step, ship } = stage();
    const start = ship();
    const go = (key) => {
      input.press(key);
      step(180);
      input.release(key);
      return ship();
    };
    expect(go(left).x).toBeCloseTo(start.radius, 0);
    expect(go(up).y).toBeCloseTo(PLAN.shipRow * CELL + start.radius, 0);
    expect(go(right).x).toBeCloseTo(FIELD.width - start.radius, 0);
    expect(go(down).y).toBeCloseTo(start.y, 0);
  });

  test('is blocked by a mushroom, and by a row of them from any place', () => {
    const single = stage();
    single.grow(MIDDLE, 17);
    single.input.press('ArrowUp');
    single.step(120);
    expect(single.ship().y).toBeCloseTo(centreOf(17) + 14 + 13, 0);

    const { input, step, grow, ship } = stage();
    for (let column = 0; column < PLAN.columns; column++) grow(column, 17);
    input.press('ArrowUp');
    input.press('ArrowLeft');
    for (let i = 0; i < 300; i++) {
      step();
      expect(ship().y).toBeGreaterThan(centreOf(17) + 20);
    }
  });

  test('a tap fires once, holding repeats, and many blasts fly at once until the top', () => {
    const { input, step, blasts } = stage({ segments: 1 });
    input.tap('Space');
    step(10);
    expect(blasts()).toHaveLength(1);
    input.press('Space');
    step(20);
    expect(blasts()).toHaveLength(4);
    input.release('Space');
    step(40);
    expect(blasts()).toEqual([]);
  });

  test.each(['spider', 'segment'])('a %s costs a life, and the ship goes home, briefly safe', (enemy) => {
    const { level, world, step, ship } = stage();
    const start = ship();
    const id = enemy === 'spider' ? level.spider.id : level.segments.id[5];
    const touch = () => {
      world.setPosition(id, ship().x, ship().y);
      step();
      return level.lives;
    };
    world.setPosition(level.ship.id, 100, 500);
    expect(touch()).toBe(2);
    expect(ship()).toEqual(start);
    for (let i = 1; i < SAFE_STEPS; i++) expect(touch()).toBe(2);
    expect(touch()).toBe(1);
  });
});

describe('the centipede', () => {
  test('a head and 11 bodies start at the lower right of the top band', () => {
    const all = segmentsOf(stage().level);
    expect(all.map(({ head }) => head)).toEqual([true, ...Array(11).fill(false)]);
    expect(all.map(({ x, y }) => [x, y])).toEqual(all.map((_, i) => [centreOf(19 + i), 1.5 * CELL]));
    expect(all[11].x + CELL / 2).toBe(FIELD.width);
  });

  test('drops a row and turns back at a wall', () => {
    expect(route(stage(), 0, 23).slice(-5)).toEqual(['1,1', '0,1', '0,2', '1,2', '2,2']);
  });

  test('drops a row and turns back at a mushroom, twice if there are two', () => {
    const game = stage();
    game.grow(4, 2);
    game.grow(2, 3);
    expect(route(game, 0, 28).slice(-7)).toEqual(['1,2', '2,2', '3,2', '3,3', '3,4', '4,4', '5,4']);
  });

  test.each([1, 2, 3])('each segment follows the one ahead, smoothly (seed %i)', (seed) => {
    const { level, step } = stage({ seed, mushrooms: 120 });
    level.ship.safeSteps = Infinity;
    const history = [segmentsOf(level)];
    let lag = 0;
    const strides = [];
    for (let n = 1; n < 2500; n++) {
      step();
      const now = segmentsOf(level);
      history.push(now);
      for (const [i, { x, y }] of now.entries()) {
        strides.push(Math.hypot(x - history[n - 1][i].x, y - history[n - 1][i].y));
        const ahead = history[n - CELL_STEPS]?.[i - 1];
        if (ahead) lag = Math.max(lag, Math.hypot(x - ahead.x, y - ahead.y));
      }
      expect(now[0].column >= 0 && now[0].column < PLAN.columns && now[0].row < PLAN.rows).toBe(true);
    }
    expect(lag).toBeLessThan(0.05);
    expect(strides.filter((stride) => stride < 3.8 || stride > 5.05)).toEqual([]);
  });

  test('turns in a half circle', () => {
    const { level, step, until } = stage();
    until(() => level.segments.column[0] === 0);
    for (let i = 0; i < 2 * CELL_STEPS; i++) {
      const [{ x, y }] = segmentsOf(level);
      expect(Math.hypot(x - CELL, y - 2 * CELL)).toBeCloseTo(CELL / 2, 1);
      step();
    }
  });

  test("climbs from the bottom row to the top of the ship's rows, and comes down again", () => {
    const game = stage();
    game.level.ship.safeSteps = Infinity;
    const rows = route(game, 0, 20 + 31 * 30).map((cell) => Number(cell.split(',')[1]));
    const changes = rows.filter((row, i) => row !== rows[i - 1]);
    expect(changes.slice(18)).toEqual([19, 20, 19, 18, 17, 16, 15, 16, 17, 18, 19, 20, 19]);
  });

  test('a shot body pays 10 and leaves a mushroom, at which the segment behind turns as a new head', () => {
    const game = stage();
    const { level, shoot, mushrooms } = game;
    game.until(() => level.segments.row[0] === 2 && level.segments.column[0] === 20);
    shoot(level.segments.id[4]);
    expect(level.score).toBe(10);
    expect(mushrooms().map(({ x, y }) => [x, y])).toEqual([[centreOf(16), centreOf(2)]]);
    expect(segmentsOf(level).flatMap(({ head, i }) => (head ? i : []))).toEqual([0, 5]);
    expect(route(game, 5, 3)).toEqual(['15,2', '15,3', '14,3']);
    expect(level.segments.row[0]).toBe(2);
  });

  test('a shot head pays 100, and the next takes over', () => {
    const { level, shoot } = stage();
    shoot(level.segments.id[0]);
    shoot(level.segments.id[11]);
    expect(level.score).toBe(110);
    expect(segmentsOf(level).map(({ head }) => head)).toEqual([true, ...Array(9).fill(false)]);
  });

  test.each([
    [1, 0],
    [2, 1],
    [18, 1],
    [19, 0],
    [20, 0],
  ])('a segment shot in row %i leaves %i mushrooms', (row, left) => {
    const { level, until, shoot, mushrooms } = stage();
    until(() => level.segments.row[0] === row && level.segments.column[0] === 10);
    shoot(level.segments.id[0]);
    expect([level.segments.alive, mushrooms().length]).toEqual([11, left]);
  });

  test('two blasts that reach one segment in a step kill it once', () => {
    const { level, world, input, shoot, blasts } = stage();
    input.tap('Space');
    level.ship.fly(input.snapshot());
    world.setPosition(blasts()[0].id, centreOf(24), 2 * CELL);
    shoot(level.segments.id[5]);
    expect(world.hits.count).toBe(2);
    expect([level.score, level.segments.alive, blasts()]).toEqual([10, 11, []]);
  });
});

describe('the spider', () => {
  test.each([1, 2, 3])(
    "zigzags through the main field and the ship's rows, and no farther (seed %i)",
    (seed) => {
      const { level, world, step } = stage({ seed, spider: true });
      level.ship.safeSteps = Infinity;
      step(40);
      const path = Array.from({ length: 8000 }, () => {
        step();
        return world.get(level.spider.id);
      });
      const rows = path.map(({ y }) => y / CELL);
      expect(Math.min(...rows)).toBeGreaterThan(PLAN.mainRow + 0.5);
      expect(Math.min(...rows)).toBeLessThan(7);
      expect(Math.max(...rows)).toBeGreaterThan(PLAN.bottomRow + 1);
      expect(Math.max(...rows)).toBeLessThan(PLAN.rows - 0.5);
      expect(path.filter(({ x }) => x < 0 || x > FIELD.width)).toEqual([]);
      const turns = path.flatMap(({ vy }, i) => (vy * path[i - 1]?.vy < 0 ? i : []));
      expect(turns.length).toBeGreaterThan(150);
      expect(new Set(turns.map((turn, i) => turn - turns[i - 1])).size).toBeGreaterThan(15);
    },
  );

  test('destroys just the mushrooms that it touches, for no points', () => {
    const { level, world, step, mushrooms } = stage({ spider: true, mushrooms: 200 });
    let spared = mushrooms();
    for (let i = 0; i < 400; i++) {
      step();
      const { x, y, radius } = world.get(level.spider.id);
      spared = spared.filter((each) => Math.hypot(each.x - x, each.y - y) >= radius + each.radius);
    }
    expect(spared.length).toBeLessThan(190);
    expect(new Set(mushrooms().map(({ id }) => id))).toEqual(new Set(spared.map(({ id }) => id)));
    expect(level.score).toBe(0);
  });

  test.each([
    [2, 900],
    [5, 600],
    [10, 300],
  ])('shot %i cells above the ship it pays %i, and returns after a while', (cells, points) => {
    const { level, world, input, step, until, ship } = stage({ spider: true });
    step();
    world.setPosition(level.spider.id, ship().x, ship().y - cells * CELL);
    world.setVelocity(level.spider.id, 0, 0);
    level.spider.countdown = Infinity;
    input.tap('Space');
    until(() => !world.has(level.spider.id), 30);
    expect(level.score).toBe(points);
    step(AWAY_STEPS - 1);
    expect(world.has(level.spider.id)).toBe(false);
    step(60);
    expect(world.get(level.spider.id).x).toSatisfy((x) => x > 0 && x < FIELD.width);
  });
});

describe('Endless', () => {
  const clearWave = ({ level, step }) => {
    for (const { i } of segmentsOf(level)) level.segments.kill(i);
    step(BREAK_STEPS + 1);
  };

  test.each([FIELD, UPRIGHT_FIELD])(
    'waves come faster and in more pieces, on the mushrooms that were left',
    (field) => {
      const game = stage(ordinaryPlan(field, true));
      const { level, step, mushrooms } = game;
      const standing = mushrooms();
      for (let wave = 1; wave <= 20; wave++) {
        const all = segmentsOf(level);
        expect(new Set(all.map(({ column }) => column)).size).toBe(12);
        expect(all.filter(({ head }) => head)).toHaveLength(Math.min(wave, 9));
        expect(all.filter(({ row, x }) => row !== 1 || x < 0 || x > field.width)).toEqual([]);
        step();
        const speed = Math.max(...segmentsOf(level).map(({ vx }) => Math.abs(vx)));
        expect(speed).toBeCloseTo(Math.min(300 + 37.5 * (wave - 1), 900), -1);
        clearWave(game);
      }
      expect([level.over, level.waves.number]).toEqual([false, 21]);
      expect(mushrooms()).toEqual(expect.arrayContaining(standing));
    },
  );

  test('a wave pays 1,000 times its number, and a bonus of 7,500 less 250 a second', () => {
    const game = stage({ endless: true });
    game.step(4 * 60);
    clearWave(game);
    expect(game.level.score).toBe(1000 + 6500);
    clearWave(game);
    expect(game.level.score).toBe(7500 + 2000 + 7500);
  });

  test('blasts stop short of a wave that is still in the top band', () => {
    const { level, input, until } = stage({ ...ordinaryPlan(FIELD, true), mushrooms: 0 });
    input.press('Space');
    until(() => level.segments.row[0] === 2);
    expect(level.segments.alive).toBe(12);
  });

  test('once the bonus is gone, a spider pays nothing', () => {
    const { level, world, step, shoot } = stage({ endless: true });
    level.ship.safeSteps = Infinity;
    step(30 * 60);
    world.setPosition(level.spider.id, 100, 300);
    shoot(level.spider.id);
    expect([world.has(level.spider.id), level.score]).toEqual([false, 0]);
  });

  test('the spider stalks a ship that stands, along its row, and gives up when it moves', () => {
    const { level, world, input, step, until, ship } = stage({ ...ordinaryPlan(FIELD, true), spider: true });
    const spider = () => world.get(level.spider.id);
    world.setPosition(level.ship.id, spider().x < 0 ? FIELD.width - 20 : 20, ship().y);
    step(150);
    until(() => Math.abs(spider().y - ship().y) < 3, 180);
    step(5);
    expect([Math.round(spider().vy), Math.sign(spider().vx)]).toEqual([
      expect.closeTo(0),
      Math.sign(ship().x - spider().x),
    ]);
    input.press(ship().x < 100 ? 'ArrowRight' : 'ArrowLeft');
    step(15);
    expect(Math.abs(spider().vy)).toBeGreaterThan(100);
  });
});
