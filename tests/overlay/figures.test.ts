import { expect, test } from 'vitest';
import { FrameStats } from '../../src/index.ts';
import { formatRenderer, formatTable, readFigures } from '../../src/overlay/figures.ts';
import { drawGraph, GRAPH_HEIGHT } from '../../src/overlay/graph.ts';

const stats = new FrameStats(1 / 60);
stats.record(500, 1, 8, 2);
for (let i = 0; i < 30; i++) stats.record(1000 / 30, 1, 8, 2);

const world = {
  count: 50_000,
  stats: { contacts: 123_456, phaseMs: { sort: 1, contacts: 2, projectiles: 0, solve: 4.5, finish: 0.5 } },
  engine: { simd: true, threads: 2, note: '' },
};
const figuresWith = (drawn) => {
  const renderer = { stats: { drawCalls: 3, name: 'Pipe', software: true, feed: 'batched', ...drawn } };
  return readFigures({ loop: { stats }, renderer, world: () => world });
};
const rows = (figures) => formatTable(figures).replace(/ +/g, ' ').split('\n');

test('the table gives every figure', () => {
  expect(rows(figuresWith({ gpuMs: 1.25 }))).toEqual(
    expect.arrayContaining([
      ...['p99 500.0 ms', 'bodies 50,000', 'contacts 123,456', 'step 8.00 ms', ' solve 4.50 ms'],
      ...['draw 2.00 ms', 'draw calls 3', 'GPU 1.25 ms', 'SIMD on', 'threads 2'],
    ]),
  );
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
