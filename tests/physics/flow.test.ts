import os from 'node:os';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Random, World } from '../../src/index.ts';
import { LINE, PASSES_DONE, PASSES_END, TASKS } from '../../src/physics/core/constants.ts';
import { spareCores } from '../../src/physics/core/threads/platform.ts';
import { matrix } from '../matrix.ts';
import { run } from './helpers.ts';
import { shareEveryStep } from './sharing.ts';

shareEveryStep();

const COLUMNS = 150;
const ROWS = 44;

/** A block of circles, in which `large` ones are sunk. */
function fill(world, body, large = []) {
  const random = new Random(5);
  for (const each of large) world.add(each);
  for (let k = 0; k < COLUMNS * ROWS; k++) {
    const [x, y] = [2 + 2.02 * (k % COLUMNS), 199 - 2.02 * Math.floor(k / COLUMNS)];
    if (large.some((each) => Math.hypot(each.x - x, each.y - y) < each.radius + 1)) continue;
    world.add({ x, y, radius: random.range(0.85, 1), vx: random.range(-9, 9), ...body(k, random) });
  }
  return world;
}

const BOX = { width: 306, height: 200, gravity: { x: 0, y: 100 }, restitution: 0.3 };
const LARGE = [
  { x: 60, y: 150, radius: 36, vx: 30 },
  { x: 160, y: 160, radius: 25, type: 'kinematic', vx: -10 },
  { x: 250, y: 150, radius: 30, type: 'static' },
];

const CROWDS = {
  'rough grains round large bodies': [{ friction: 0.5 }, () => ({}), LARGE],
  'liquid round a giant': [{}, (k) => ({ liquid: k % 40 !== 0 }), [{ x: 150, y: 120, radius: 60, vy: 20 }]],
  'swift bodies of every size': [{}, (k, random) => (k % 9 ? {} : { vy: random.range(-900, 900) })],
  'a field so tall that its table is folded': [{ open: ['top'] }, (k) => (k % 500 ? {} : { y: -40 * k })],
  'events on every body': [{}, () => ({ events: true }), LARGE],
};

async function create(name, threads) {
  const [options, body, large] = CROWDS[name];
  return fill(await World.create({ ...BOX, ...options, threads }), body, large);
}

/** Takes the place of the workers, and runs whichever ready task is furthest ahead, or one of those at random. */
function runOutOfOrder(world) {
  const { backend, stepper } = world.systems;
  const random = new Random(1);
  const seen = { flows: 0, overtaken: 0 };
  const team = {
    threads: 16,
    share(stages, stage, start, end) {
      for (let task = end - 1; task >= start; task--) stages[stage].run(task);
    },
    flow(stages, { flow: { sizes, stages: passes, part, firstWait, waits } }) {
      const done = new Array(sizes[TASKS]).fill(0);
      const isReady = (pass, task) =>
        pass < sizes[PASSES_END] - sizes[PASSES_DONE] &&
        waits
          .subarray(firstWait[task], firstWait[task + 1])
          .every((wait) => done[wait >> 1] >= pass + (wait & 1));
      const choose = () => {
        const ranks = done.map((pass, task) => (isReady(pass, task) ? pass + random.next() : -1));
        return Math.max(...ranks) < 0 ? -1 : ranks.indexOf(Math.max(...ranks));
      };
      for (let task = choose(); task >= 0; task = choose()) {
        seen.overtaken += done[task] > Math.min(...done);
        stages[passes[done[task]++]].runPart(part[task]);
      }
      expect(new Set(done)).toEqual(new Set([sizes[PASSES_END] - sizes[PASSES_DONE]]));
      seen.flows++;
    },
  };
  backend.step = () => stepper.step(team);
  return seen;
}

const isSame = (a, b) => Buffer.from(a.snapshot()).equals(b.snapshot());

describe.each(Object.keys(CROWDS))('%s', (name) => {
  const [steps] = matrix([8], [40]);

  it('gives the same bytes in any order that the waits allow', async () => {
    const [plain, disordered] = [await create(name, 1), await create(name, 1)];
    const seen = runOutOfOrder(disordered);
    for (const world of [plain, disordered]) run(world, steps);
    expect(seen.flows).toBeGreaterThanOrEqual(steps);
    expect(seen.overtaken).toBeGreaterThan(0);
    expect(isSame(disordered, plain)).toBe(true);
  });

  it.each(matrix([3], [2, 7, 16]))('gives the same bytes on %d threads', async (threads) => {
    const [plain, shared] = [await create(name, 1), await create(name, threads)];
    for (const world of [plain, shared]) run(world, steps);
    expect(shared.engine.threads).toBe(threads);
    expect(isSame(shared, plain)).toBe(true);
    shared.dispose();
  });
});

it('takes a whole solve with large bodies in it as one flow, which the workers join', async () => {
  const world = fill(
    await World.create({ ...BOX, restitution: 0, substeps: 4, threads: 2 }),
    () => ({ vx: 0 }),
    LARGE,
  );
  const flow = vi.spyOn(world.systems.backend.pool, 'flow');
  run(world, 3);
  expect(flow).toHaveBeenCalledTimes(3);
  const { sizes, progress } = world.systems.store.flow;
  // Gravity, the warm start, solving, moving and relaxing, in each substep.
  for (let task = 0; task < sizes[TASKS]; task++) expect(progress[task * LINE]).toBe(5 * 4);
  world.dispose();
});

describe('the default number of threads', () => {
  afterEach(() => vi.unstubAllGlobals());

  it('follows the bodies, up to the cores', async () => {
    const cores = vi.spyOn(os, 'availableParallelism').mockReturnValue(5);
    const [world, plain] = [await World.create(), new World()];
    cores.mockRestore();
    const seen = [3000, 4000, 8500, 20_000, 6000].map((count) => {
      for (const each of [world, plain]) {
        while (each.count > count) each.remove(each.bodies.id[each.count - 1]);
        while (each.count < count) each.add({ x: 1.9 * (each.count % 200), y: each.count / 100, radius: 1 });
        run(each, 2);
      }
      return world.engine.threads;
    });
    expect(seen).toEqual([1, 2, 4, 5, 3]);
    expect(world.hash()).toBe(plain.hash());
    world.dispose();
  });

  it.each([
    [2, 2],
    [4, 4],
    [6, 5],
    [16, 15],
  ])('in a browser with %d cores is %d', (hardwareConcurrency, threads) => {
    vi.stubGlobal('navigator', { hardwareConcurrency });
    vi.stubGlobal('process', undefined);
    const spare = spareCores();
    vi.unstubAllGlobals();
    expect(spare).toBe(threads);
  });
});
