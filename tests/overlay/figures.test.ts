import { expect, test } from 'vitest';
import { FrameStats, Loop, World } from '../../src/index.ts';
import { compactRows, formatRenderer, fullRows, readFigures } from '../../src/overlay/figures.ts';
import { drawGraph, GRAPH_HEIGHT } from '../../src/overlay/graph.ts';

const createWorld = () => ({
  count: 50_000,
  substeps: 7,
  stats: { awake: 1234, contacts: 123_456, stepMs: 7.5, phaseMs: { sort: 1, contacts: 2, solve: 4.5 } },
  engine: { simd: true, threads: 2, note: '' },
});

/** A program with a loop of its own, which only calls `record`. */
function sourcesWith(drawn) {
  const world = createWorld();
  const stats = new FrameStats(1 / 60);
  const renderer = { stats: { drawCalls: 3, name: 'Pipe', software: true, feed: 'batched', ...drawn } };
  const sources = { loop: { stats }, renderer, world: () => world };
  stats.follow(sources);
  stats.record(500, 1, 8, 2);
  for (let i = 0; i < 30; i++) stats.record(1000 / 30, 1, 8, 2);
  return sources;
}

/** A loop on a clock that only the work advances. Every fourth step is 25 times as slow as the others. */
function startLoop() {
  const run = { clock: 0, time: 0, steps: 0, physics: true, world: createWorld() };
  const step = () => {
    run.clock += 0.25;
    if (!run.physics) return;
    const ms = ++run.steps % 4 === 0 ? 4 : 0.16;
    Object.assign(run.world.stats.phaseMs, { sort: ms / 4, contacts: ms / 4, solve: ms / 2 });
    run.world.stats.stepMs = ms;
    run.clock += ms;
  };
  run.loop = new Loop({ now: () => run.clock, step, draw() {} });
  const sources = { loop: run.loop, world: () => run.world };
  run.loop.stats.follow(sources);
  run.frames = (count, interval = 1000 / 30) => {
    for (let i = 0; i < count; i++) {
      run.time += interval;
      run.loop.frame(run.time);
    }
    return readFigures(sources);
  };
  run.frames(1);
  return run;
}

const { stats } = sourcesWith({}).loop;
const figuresWith = (drawn) => readFigures(sourcesWith(drawn));
const rows = (figures, list = fullRows) => list(figures).map((row) => row.join(' ').trim());

test('the table gives every figure', () => {
  expect(rows(figuresWith({ gpuMs: 1.25 }))).toEqual(
    expect.arrayContaining([
      ...['p99 in 2 s 500 ms', 'bodies 50,000', 'contacts 123,456', 'step 8.00 ms', 'solve 4.50 ms'],
      ...['other 0.50 ms', 'draw 2.00 ms', 'draw calls 3', 'GPU 1.25 ms', 'SIMD on', 'threads 2'],
      ...['awake 1,234', 'substeps 7'],
    ]),
  );
});

test('the compact table gives the main ones, and still marks a software renderer', () => {
  expect(rows(figuresWith({}), compactRows).join()).toBe(
    'speed 50%,step 8.00 ms,draw 2.00 ms,bodies 50,000,awake 1,234,substeps 7,GPU software',
  );
});

test('the phases add up to the step, even just after a slow one', () => {
  const figures = startLoop().frames(1000, 1000 / 30 + 1e-6);
  expect(rows(figures)).toEqual(
    expect.arrayContaining(['step 1.37 ms', 'sort 0.28 ms', 'solve 0.56 ms', 'other 0.25 ms']),
  );
});

test('one frame after a pause nothing runs, and one frame after it everything does', () => {
  const run = startLoop();
  run.frames(100);
  run.loop.paused = true;
  expect(run.frames(1)).toMatchObject({ speed: 0, stepMs: 0, phaseMs: { solve: 0 }, bodies: 50_000 });
  run.frames(100);
  run.loop.paused = false;
  expect(run.frames(1).speed).toBeCloseTo(1);
});

test('steps that leave the world alone have no speed and no phases', () => {
  const run = startLoop();
  run.frames(100);
  [run.physics, run.loop.idle] = [false, true];
  expect(run.frames(1)).toMatchObject({ speed: 0, stepMs: 0.25, phaseMs: { sort: 0, solve: 0 } });
});

test("a new world has neither the last one's frames nor the one that it was built in", () => {
  const run = startLoop();
  run.frames(1);
  expect(run.frames(1, 300).worstMs).toBe(300);
  run.world = createWorld();
  run.frames(1, 900);
  expect(run.frames(3, 20)).toMatchObject({ fps: 50, p99Ms: 20, worstMs: 20, spanMs: 60 });
  expect(run.loop.stats.interval(3)).toBe(0);
});

test('an overlay asks for no world before a frame, and its end leaves its successor working', () => {
  const world = createWorld();
  const frames = new FrameStats(1 / 60);
  const stop = frames.follow({ world: () => expect.unreachable() });
  frames.follow({ world: () => world });
  stop();
  frames.record(16, 1, 8, 2);
  expect(frames.phaseMs('solve')).toBe(4.5);
});

test('awake bodies are counted before the first step, and when all sleep', () => {
  const world = new World({ capacity: 2, sleep: true });
  const awake = () =>
    rows(readFigures({ loop: { stats }, world: () => world })).find((row) => row.startsWith('awake'));
  for (const type of ['dynamic', 'static']) world.add({ x: 9 * world.count, y: 0, radius: 1, type });
  expect(awake()).toBe('awake 1');
  for (let step = 0; step < 60; step++) world.step();
  expect(awake()).toBe('awake 0');
});

test('with no GPU timer it says n/a', () => {
  expect(rows(figuresWith({ gpuMs: undefined }))).toContain('GPU n/a');
});

test('only a software renderer is marked', () => {
  expect(formatRenderer(figuresWith({}))).toMatch(/^Software renderer: Pipe/);
  expect(formatRenderer(figuresWith({ software: false }))).toMatch(/^Pipe/);
});

test('a loop alone is enough', () => {
  expect(readFigures({ loop: { stats } })).toMatchObject({ steps: 31, bodies: 0, drawCalls: 0 });
});

test('the graph grows to hold a spike, in proportion', () => {
  const heights = [];
  drawGraph({ clearRect() {}, fillRect: (_x, _y, _width, height) => heights.push(-height) }, stats);
  expect([heights[0], heights[30]]).toEqual([Math.ceil(GRAPH_HEIGHT / 15), GRAPH_HEIGHT]);
});

test("a world that can't sleep has no count of those awake, which would leave out all that the program moves", () => {
  const figures = readFigures({ ...sourcesWith({}), canSleep: () => false });
  for (const list of [fullRows, compactRows])
    expect(rows(figures, list).join()).toContain('bodies 50,000,contacts 123,456');
});

test('a lowered resolution has a row, in both tables, and the full one has none', () => {
  for (const rowsOf of [fullRows, compactRows]) {
    const shown = (resolution) =>
      Object.fromEntries(rowsOf(readFigures(sourcesWith({ resolution })))).resolution;
    expect([shown(0.7), shown(1)]).toEqual(['70%', undefined]);
  }
  const lengths = [0.7, 1].map((resolution) => compactRows(readFigures(sourcesWith({ resolution }))).length);
  expect(lengths[0]).toBe(lengths[1]);
});
