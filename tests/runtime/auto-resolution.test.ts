import { expect, test } from 'vitest';
import { AutoResolution, FrameStats, Random } from '../../src/index.ts';

const REFRESH = 1000 / 60;

/**
 * A made-up device. Its GPU takes `fixed` ms and `pixels` ms at full resolution, beside a CPU that takes `steps` ms.
 * A change of resolution reaches the screen two frames later. `beat` rounds each frame up to the screen's refresh.
 */
function device(load, options) {
  const stats = new FrameStats(1 / 60);
  const auto = new AutoResolution(options);
  const random = new Random(3);
  const queue = [1, 1];
  const run = { load, resolution: 1, time: 0, changes: [], loweredMs: 0, stats, auto };
  let gpuMs = 0;
  run.play = (seconds, changed) => {
    Object.assign(load, changed);
    for (const end = run.time + 1000 * seconds; run.time < end; ) {
      const { fixed = 0, pixels = 0, steps = 1, refresh = REFRESH, beat, timer, noise = 0, hitches } = load;
      const resolution = auto.update(stats, timer ? gpuMs : undefined);
      if (resolution !== run.resolution) run.changes.push(run.time);
      run.resolution = resolution;
      queue.push(resolution);
      gpuMs = (fixed + pixels * queue.shift() ** 2) * (1 + random.range(-noise, noise));
      const work = Math.max(gpuMs, steps, refresh, hitches && stats.frames % hitches === 0 ? 300 : 0);
      const interval = beat ? Math.ceil(work / refresh) * refresh : work;
      stats.record(interval, 1, steps, 0.5);
      run.time += interval;
      if (resolution < 1) run.loweredMs += interval;
    }
    return run;
  };
  return run;
}

const KINDS = [{}, { timer: true }, { beat: true }, { beat: true, timer: true }];

test.each(KINDS)('it settles within 4 s on the highest resolution that is on time, with %j', (kind) => {
  const settled = [12, 24, 45, 200].map(
    (pixels) => device({ ...kind, pixels, noise: 0.1 }).play(4).resolution,
  );
  expect(settled).toEqual([1, 0.7, 0.5, 0.5]);
});

test.each([
  ['frames are on time', { pixels: 14 }],
  ['a 144 Hz screen gets 70 frames', { pixels: 14, refresh: 1000 / 144 }],
  ['there are only hitches', { pixels: 10, hitches: 40 }],
  ['the steps fill the frame', { pixels: 25, steps: 40 }],
  ['the steps overrun a refresh', { pixels: 10, steps: 19, beat: true }],
  ['a power saver gives 30 frames, and the GPU idles', { pixels: 2, refresh: 1000 / 30, timer: true }],
])('it never changes when %s', (_, load) => {
  expect(device(load).play(120).changes).toEqual([]);
});

test.each([
  ['a power saver gives 30 frames', { pixels: 5, refresh: 1000 / 30 }],
  ['the vertices are what is dear', { fixed: 60, pixels: 2, timer: true }],
])('a lower resolution that gains nothing is given up, and seldom tried again, when %s', (_, load) => {
  const run = device(load).play(600);
  expect(run.resolution).toBe(1);
  expect(run.changes.length).toBeLessThanOrEqual(9);
  expect(run.loweredMs / run.time).toBeLessThan(0.015);
  expect(run.play(5, { fixed: 0, pixels: 100 }).resolution).toBe(0.5);
});

test.each(KINDS)(
  'a load on the edge of a level changes it no more than three times a minute, with %j',
  (kind) => {
    for (const pixels of [17, 18, 19, 34, 36, 38, 100]) {
      const run = device({ ...kind, pixels, noise: 0.15 }).play(60);
      run.changes.length = 0;
      expect(run.play(640).changes.length, `${pixels} ms`).toBeLessThanOrEqual(32);
    }
  },
);

test('it goes back up: in seconds with a GPU timer or after late frames, and in a minute and a half at worst', () => {
  const after = (seconds, load) => device(load).play(200).play(seconds, { pixels: 5 }).resolution;
  expect(after(15, { pixels: 45, timer: true })).toBe(1);
  expect(after(15, { pixels: 150 })).toBe(1);
  expect(after(90, { pixels: 45 })).toBe(1);
});

test('it goes back up when the steps become what holds the frame back', () => {
  expect(device({ pixels: 45 }).play(3).play(20, { steps: 60 }).resolution).toBe(1);
});

test('it takes its own levels and frame rate', () => {
  expect(device({ pixels: 30 }, { fps: 30 }).play(10).changes).toEqual([]);
  expect(device({ pixels: 200 }, { levels: [1, 0.5, 0.25] }).play(5).resolution).toBe(0.25);
});

test('frames that it was not shown, and a second call in one frame, count for nothing', () => {
  const { stats, auto } = device({});
  for (let frame = 0; frame < 200; frame++) {
    for (let unseen = 0; unseen < 2; unseen++) stats.record(100, 1, 1, 1);
    for (let call = 0; call < 20; call++) expect(auto.update(stats)).toBe(1);
  }
});

test.each([
  [{ levels: [] }],
  [{ levels: [0.5, 1] }],
  [{ levels: [2, 1] }],
  [{ levels: [1, 0] }],
  [{ fps: 0 }],
])('%j is refused by name', (options) => {
  expect(() => new AutoResolution(options)).toThrow(new RegExp(`^${Object.keys(options)[0]} must be`));
});
