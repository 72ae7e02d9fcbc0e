import { expect, test } from 'vitest';
import { Coach } from '../../../src/games/shells/coach.ts';
import { MAX_FLOOD } from '../../../src/games/shells/flood.ts';
import game from '../../../src/games/shells/index.ts';
import { RED } from '../../../src/games/shells/kinds.ts';
import { measureOverlap, measureRmsSpeed } from '../../../src/measure/index.ts';
import { matrix } from '../../matrix.ts';
import { play } from '../play.ts';

async function flooded(presses, options) {
  const run = await play(game, options);
  for (let i = 0; i < presses; i++) run.input.tap('KeyF');
  run.step();
  return run;
}

function listShells({ world, shells }) {
  const { id, data } = world.bodies;
  const indices = [...Array(world.count).keys()].filter((index) => shells.isAt(index));
  return indices.map((index) => ({ ...world.get(id[index]), red: data[index] === RED }));
}

test('a game reserves under 32 MiB until its flood', async () => {
  const reserved = ({ rules }) => rules.world.bodies.x.buffer.byteLength / 2 ** 20;
  const run = await flooded(0);
  for (let step = 0; step < 600; step++) run.step();
  expect(reserved(run)).toBeLessThan(32);
  expect(reserved(await flooded(3))).toBeGreaterThan(32);
});

test('each press adds thousands, up to the limit, and they shrink to cover the same area', async () => {
  const { rules, input, step } = await flooded(0);
  const counts = Array.from({ length: 8 }, () => {
    input.tap('KeyF');
    step();
    const cover =
      listShells(rules).reduce((sum, { radius }) => sum + Math.PI * radius ** 2, 0) / (1280 * 720);
    expect(cover).toBeCloseTo(0.62, 1);
    return rules.shells.count;
  });
  expect(counts).toEqual([5000, 10_000, 20_000, 35_000, 50_000, 65_000, MAX_FLOOD, MAX_FLOOD]);
  expect(listShells(rules).filter(({ red }) => red).length / MAX_FLOOD).toBeCloseTo(1 / 3, 1);
});

test('[ and ] resize a flood within limits, and do nothing in normal play', async () => {
  const { rules, input, step } = await flooded(0);
  const radiusAfter = (code, presses) => {
    for (let i = 0; i < presses; i++) input.tap(code);
    step();
    const radii = new Set(listShells(rules).map(({ radius }) => radius));
    expect(radii.size).toBe(1);
    return [...radii][0];
  };
  expect(radiusAfter('BracketLeft', 3)).toBe(radiusAfter('BracketRight', 3));
  const fitted = radiusAfter('KeyF', 1);
  expect(radiusAfter('BracketLeft', 1)).toBeCloseTo(fitted / 1.1);
  expect(radiusAfter('BracketRight', 2)).toBeCloseTo(fitted * 1.1);
  expect(radiusAfter('BracketRight', 50)).toBeCloseTo(fitted * 1.21);
  expect(radiusAfter('BracketLeft', 50)).toBeCloseTo(fitted * 0.4);
});

test.each([
  [2, true],
  [3, false],
])('after %i presses, contacts change the spin of shells: %s', async (presses, rough) => {
  const { rules, step } = await flooded(presses - 1);
  step(60);
  rules.flood.pour(rules.flood.nextTotal);
  const { count, spin } = rules.world.bodies;
  const before = spin.slice(0, count);
  step(60);
  expect(before.some((was, i) => was !== spin[i])).toBe(rough);
});

test('the first wave washes away the mushrooms, and the shots that would light it too soon', async () => {
  const { rules, input, step } = await flooded(0);
  rules.mushrooms.dropSpore(400, 650);
  input.tap('fire');
  step(20);
  expect([rules.mushrooms.grown.length, rules.shots.count]).toEqual([1, 1]);
  input.tap('KeyF');
  step(60);
  expect([rules.world.terrain.length, rules.shells.count]).toEqual([3, 5000]);
});

test('a flooded run shields the beetle, ends only on R, and sets no high score', async () => {
  const { rules, input, step, results } = await flooded(0);
  input.tap('KeyR');
  input.tap('KeyF');
  input.press('left');
  step(300);
  expect([results, rules.points]).toEqual([[], undefined]);
  input.tap('KeyR');
  step();
  expect(results).toMatchObject([{ ranked: false }]);
});

test('R during a chain gives one final score, though the chain burns on', async () => {
  const { rules, input, step, results } = await flooded(1);
  step(150);
  input.tap('fire');
  step(40);
  input.tap('KeyR');
  step();
  const left = rules.shells.count;
  step(60);
  expect(rules.shells.count).toBeLessThan(left);
  expect(results).toMatchObject([{ score: rules.chain.score }]);
});

test.each([
  { presses: 1, more: 0, field: game.uprightField },
  ...matrix(
    // The fewest shells that go without friction.
    [{ presses: 2, more: 1, field: game.field }],
    [1, 5].map((presses) => ({ presses, more: 0, field: game.field })),
  ),
])(
  '$presses presses and $more shells pile up calmly in the field, and one shot sweeps it in seconds',
  async ({ presses, more, field }) => {
    const { rules, input, step, events } = await flooded(presses, { field });
    if (more) rules.flood.pour(rules.shells.count + more);
    const { world, arena, shells, shots } = rules;
    step(660);
    expect(measureOverlap(world.bodies).mean).toBeLessThan(0.05);
    expect(measureRmsSpeed(world.bodies)).toBeLessThan(3 * shells.radius);
    const { step: box, bump, ground } = arena;
    const inField = ({ x, y }) => x > 0 && x < field.width && y > 0 && y < ground;
    const inStep = ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y;
    const inBump = ({ x, y }) => Math.hypot(x - bump.x, y - bump.y) < bump.radius;
    expect(listShells(rules).find((it) => !inField(it) || inStep(it) || inBump(it))).toBeUndefined();

    const before = shells.count;
    input.tap('fire');
    step(60);
    expect(shells.count).toBeGreaterThan(before / 2);
    step(360);
    expect([shots.count, events.filter(({ name }) => name === 'fire').length]).toEqual([0, 1]);
    expect(shells.count).toBeLessThan(before / 100);
    expect(world.count).toBe(shells.count + 1);
    expect(events.filter(({ name }) => game.effects[name].flash)).toEqual([]);
  },
);

test.each(matrix([1], [1, 2, 3, 4, 5, 6]))(
  'one shot lights the pile wherever its red bands lie: seed %i',
  async (seed) => {
    const { rules, input, step } = await flooded(1, { seed });
    step(150);
    input.tap('fire');
    step(90);
    expect(rules.shells.count).toBeLessThan(4500);
  },
);

test.each(matrix([1, 4], [...Array(16).keys()]))(
  'a shot as soon as the field asks for one lights a wave that is still falling, and the next wave too: seed %i',
  async (seed) => {
    const { rules, input, step } = await flooded(0, {
      seed,
      field: seed % 2 ? game.field : game.uprightField,
    });
    const coach = new Coach(rules, new Set());
    for (const wave of ['first', 'next']) {
      input.tap('flood');
      step(1 + (seed % 4) * 8);
      coach.update(0);
      expect(coach.tip).toBe('light');
      input.tap('fire');
      do step(10);
      while (rules.shots.count > 0);
      expect(rules.shells.count, `${wave} wave`).toBeLessThan(rules.flood.poured / 4);
    }
  },
);

test('a lone shell in the way does not keep a shot from a wave that is still falling', async () => {
  const { rules, input, step } = await flooded(1);
  const { world, shells, beetle } = rules;
  const lone = world.bodies.id[world.bodies.id.findIndex((_, index) => shells.isAt(index))];
  world.setPosition(lone, beetle.x, beetle.y - 200);
  world.setVelocity(lone, 0, 0);
  input.tap('fire');
  do step(10);
  while (rules.shots.count > 0);
  expect([world.has(lone), shells.count < rules.flood.poured / 4]).toEqual([false, true]);
});
