import { expect, test } from 'vitest';
import viewfinder from '../../../src/games/viewfinder/index.ts';
import * as layout from '../../../src/games/viewfinder/layout.ts';
import { INNER_RADIUS, PIE, REACH, RING_RADIUS } from '../../../src/games/viewfinder/layout.ts';
import { AFTERMATH_STEPS } from '../../../src/games/viewfinder/rules.ts';
import { Random } from '../../../src/index.ts';
import { play } from '../play.ts';

const OFFSETS = { success: 0, miss: 40, irrelevant: 100 };

async function start(seed = 1) {
  const game = await play(viewfinder, { seed });
  const { rules, input, step } = game;
  const press = (x, y) => {
    input.movePointer(x, y);
    input.tap('Pointer');
  };
  /** Lets the target into sight, and presses so as to earn each verdict in turn. */
  const earn = (verdict, times = 1) => {
    for (let i = 0; i < times; i++) {
      while (rules.y < 60 || rules.y > 200) step();
      press(rules.x, rules.y + OFFSETS[verdict]);
      step();
    }
  };
  const fall = () => {
    const { y } = rules;
    step();
    return rules.y - y;
  };
  return { ...game, press, earn, fall };
}

test('a target enters from above, whole between the sides, and falls out of sight before the next', async () => {
  const { rules, step, fall } = await start();
  const places = [];
  for (let target = 0; target < 300; target++) {
    const { x } = rules;
    places.push(x);
    expect(rules.drawnY(0) + REACH).toBeLessThanOrEqual(0);
    expect(fall()).toBeCloseTo(4, 9);
    let last = 0;
    for (; rules.x === x; step()) last = rules.y;
    expect(last - REACH).toBeGreaterThanOrEqual(360);
  }
  const farthest = layout.MARKER_ORBIT + layout.MARKER_RADIUS;
  expect(farthest).toBeGreaterThan(RING_RADIUS);
  expect(Math.min(...places) - farthest).toSatisfy((gap) => gap >= 0 && gap < 10);
  expect(640 - Math.max(...places) - farthest).toSatisfy((gap) => gap >= 0 && gap < 10);
});

test.each([
  [0, 'success', 4.6],
  [INNER_RADIUS - 0.01, 'success', 4.6],
  [INNER_RADIUS + 0.01, 'miss', 4],
  [RING_RADIUS - 0.01, 'miss', 4],
  [RING_RADIUS + 0.01, 'irrelevant', 4.3],
])(
  'a press %d from the centre is judged %s, and the speed goes from 4.3 to %d',
  async (away, verdict, speed) => {
    for (const angle of [0, 1, 2.5, 4, 5.5]) {
      const { rules, events, step, press, earn, fall } = await start();
      earn('success');
      step(40);
      const { x, y } = rules;
      press(x + away * Math.cos(angle), y + away * Math.sin(angle));
      step();
      expect([rules.last.verdict, events.at(-1).name, rules.speed]).toEqual([verdict, verdict, speed]);
      expect(rules.x === x && rules.y > y).toBe(verdict === 'irrelevant');
      expect(fall()).toBeCloseTo(speed, 9);
    }
  },
);

test.each([0, 0.3, 1])('a press is judged against the frame on screen, at alpha %d', async (alpha) => {
  for (const [away, verdict] of [
    [INNER_RADIUS - 0.1, 'success'],
    [-INNER_RADIUS + 0.1, 'success'],
    [INNER_RADIUS + 0.1, 'miss'],
    [-INNER_RADIUS - 0.1, 'miss'],
  ]) {
    const { rules, input, step, press } = await start();
    step(50);
    input.alpha = alpha;
    press(rules.x, -REACH + 4 * (49 + alpha) + away);
    // A later frame is drawn before the press is answered.
    input.alpha = 1;
    step();
    expect(rules.last.verdict).toBe(verdict);
  }
});

test('a miss never makes it slower than at the start, and leaves no debt', async () => {
  const { rules, earn } = await start();
  earn('miss', 3);
  expect(rules.speed).toBe(4);
  earn('success');
  expect(rules.speed).toBe(4.3);
});

test('six successes fill half of the pie, and three misses then leave a quarter', async () => {
  const { rules, earn } = await start();
  earn('success', 6);
  expect(rules.progress).toBe(0.5);
  earn('miss', 3);
  expect(rules.progress).toBe(0.25);
});

test.each([1, 2, 3])('an erratic bot wins at exactly 12 net successes, at 7.6 (seed %i)', async (seed) => {
  const { rules, results, step, earn } = await start(seed);
  const random = new Random(seed);
  let net = 0;
  let presses = 0;
  for (; net < 12; presses++) {
    expect(rules.won).toBe(false);
    // It is kept from winning until hundreds of changes of speed have had their chance to drift.
    const drawn = ['success', 'success', 'miss', 'irrelevant'][random.int(4)];
    const verdict = net === 11 && presses < 500 ? 'miss' : drawn;
    earn(verdict);
    net = Math.max(0, net + { success: 1, miss: -1, irrelevant: 0 }[verdict]);
  }
  expect([rules.speed, rules.progress, rules.presses]).toEqual([7.6, 1, presses]);
  step(3 * AFTERMATH_STEPS);
  expect(results).toMatchObject([{ title: 'Congratulations', score: rules.steps, ranked: true }]);
});

test('each press between two steps counts, but a target is taken only once, and keys do nothing', async () => {
  const { rules, input, step, press } = await start();
  step(50);
  press(1, 359);
  input.tap('Space');
  press(rules.x, rules.y);
  press(rules.x, rules.y);
  step();
  expect(rules.tally).toEqual({ success: 1, miss: 0, irrelevant: 2 });
});

test('presses after the win change nothing', async () => {
  const { rules, step, press, earn } = await start();
  earn('success', 12);
  press(rules.x, rules.y + OFFSETS.miss);
  step();
  expect([rules.won, rules.presses]).toEqual([true, 12]);
});

test.each([1, 44, 45, 352, 353, 900, 20_000])('a log of %i presses stays on the field, in order', (count) => {
  const pitch = layout.logPitch(count);
  const circles = Array.from({ length: count }, (_, i) => layout.placeInLog(i, pitch, {}));
  expect(Math.max(circles[0].x, circles[0].y)).toBeLessThan(20);
  const stray = circles.filter(({ x, y, radius }, i) => {
    const before = circles[i - 1];
    const follows = !before || (y === before.y && x - before.x > 2 * radius);
    const wraps = before && before.x > 610 && x === circles[0].x && y - before.y > 2 * radius;
    return !((follows || wraps) && x + radius < 640 && y + radius < PIE.y - PIE.radius);
  });
  expect(stray).toEqual([]);
});
