import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatMarkdown } from '../../../src/app/bench/markdown.ts';
import { describeHeadline } from '../../../src/app/bench/summary.ts';
import { formatResult, parseResult } from '../../../src/measure/index.ts';

const OLD_TEXT = readFileSync('tests/measure/fixtures/page-version-1.json', 'utf8');
const old = parseResult(OLD_TEXT);

function runWith(phaseMs, changes) {
  const sample = {
    count: 50_000,
    work: 'colliding',
    timed: 300,
    medianMs: 16.7,
    p99Ms: 18.25,
    fps: 59.84,
    threads: 7,
    phaseMs,
  };
  const headline = {
    name: 'flood',
    seed: 1,
    simd: true,
    samples: [sample],
    canvas: { width: 1280, height: 720 },
  };
  const hardware = {
    ...old.hardware,
    platform: 'Win32',
    cores: 8,
    memoryGb: 16,
    gpu: { name: 'A | B', software: false, feed: 'attributes' },
  };
  return { ...old, date: '2027-01-02T03:04:05Z', hardware, headline, scenes: [], ...changes };
}

function tableOf(result) {
  const lines = formatMarkdown(result).trimEnd().split('\n');
  const rows = lines.map((line) =>
    line
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim())
      .slice(1, -1),
  );
  expect(rows[1]).toEqual(['---', '---']);
  for (const row of rows) expect(row).toHaveLength(2);
  return Object.fromEntries(rows.slice(2));
}

test('a run is one table, with the flood first, and then the device, renderer, threads and date', () => {
  const table = tableOf(runWith({ sort: 1, solve: 3, draw: 0.5, gpu: 1.24 }));
  expect(Object.entries(table).slice(0, 4)).toEqual([
    ['Scene', 'The flood of 50,000, at 1280 × 720'],
    ['Frame rate', '59.8 fps (step 4.0 ms · SIMD on, 7 threads)'],
    ['p99 frame', '18.3 ms (of 300 frames)'],
    ['GPU time', '1.2 ms (median a frame)'],
  ]);
  expect(table).toMatchObject({
    Device: 'Win32, 8 cores, 16 GB',
    Renderer: 'A \\| B, attributes feed',
    Threads: '7',
    Date: '2027-01-02',
  });
});

test('it says when there is no GPU timer, and when the run is invalid', () => {
  expect(tableOf(runWith({ solve: 3 }, { valid: false, invalidReason: 'It was\nhidden.' }))).toMatchObject({
    'GPU time': 'Unknown (this browser has no GPU timer)',
    'Invalid run': 'It was hidden.',
  });
});

test('the flood survives an export, and a result from before it opens whole and compares', () => {
  const run = runWith({ solve: 3, gpu: 2 });
  expect(parseResult(formatResult(run))).toEqual(run);
  expect(old).toEqual(JSON.parse(OLD_TEXT));
  const [{ name, mostColliding }] = old.scenes;
  expect(tableOf(old)[`${name}: most colliding at 60 fps`]).toContain(mostColliding.toLocaleString('en'));
  const changes = (before) => Object.values(describeHeadline(run.headline, before)).map((cell) => cell[2]);
  expect(changes(old)).toEqual(['not in the earlier run', undefined, undefined]);
  expect(changes(runWith({ gpu: 5 }))).toEqual(['was 59.8 fps', 'was 18.3 ms', 'was 5.0 ms']);
});
