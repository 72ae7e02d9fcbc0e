import { once } from 'node:events';
import workerThreads from 'node:worker_threads';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { World } from '../../src/index.ts';
import { matrix } from '../matrix.ts';
import { run, scatter } from './helpers.ts';

async function crowd(options) {
  const world = await World.create({ capacity: 8000, width: 900, height: 900, threads: 3, ...options });
  scatter(world, 8000, (random) => ({ radius: 3, vx: random.range(-90, 90) }));
  return world;
}

async function expectUsualResult(world) {
  const alone = await crowd({ threads: 1 });
  run(alone, 20);
  run(world, 20);
  expect(world.hash()).toBe(alone.hash());
}

/** Starts real workers, with `fault` run ahead of their script. Returns the list that they are added to. */
function sabotage(fault = '') {
  const workers = [];
  const { Worker } = workerThreads;
  class Faulty extends Worker {
    constructor(source, options) {
      super(`${fault};\n${source}`, options);
      workers.push(this);
    }
  }
  vi.spyOn(workerThreads, 'Worker', 'get').mockReturnValue(Faulty);
  return workers;
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe('threads and their faults', () => {
  it('keeps a small world on one thread', async () => {
    const world = await crowd();
    world.step();
    expect(world.engine.threads).toBe(3);
    while (world.count > 500) world.remove(world.bodies.id[0]);
    world.step();
    expect(world.engine).toMatchObject({ threads: 1, note: '' });
    world.dispose();
  });

  it('ends its workers on dispose', async () => {
    const workers = sabotage();
    const world = await crowd();
    world.step();
    const exits = Promise.all(workers.map((worker) => once(worker, 'exit')));
    world.dispose();
    expect(await exits).toHaveLength(2);
  });

  it('puts idle workers to sleep', async () => {
    const marks = new Int32Array(new SharedArrayBuffer(4));
    workerThreads.setEnvironmentData('marks', marks);
    sabotage(`{
      const marks = require('node:worker_threads').getEnvironmentData('marks');
      const { wait } = Atomics;
      Atomics.wait = (...args) => { Atomics.add(marks, 0, 1); wait(...args); Atomics.sub(marks, 0, 1); };
    }`);
    const world = await crowd();
    run(world, 5);
    await expect.poll(() => Atomics.load(marks, 0), { timeout: 30_000 }).toBe(2);
    world.dispose();
  });

  it('falls back to one thread, and says why, if a worker fails to start', async () => {
    sabotage('throw new Error("no room")');
    const world = await crowd();
    expect(world.engine).toMatchObject({ threads: 1, note: expect.stringContaining('no room') });
    await expectUsualResult(world);
  });

  it('carries on if a worker dies between steps', async () => {
    const workers = sabotage();
    const world = await crowd();
    await workers[0].terminate();
    await expectUsualResult(world);
    expect(world.engine).toMatchObject({ threads: 1, note: expect.stringContaining('worker stopped') });
  });

  it('does all the work itself while its workers never take any', async () => {
    sabotage('Atomics.load = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)');
    const world = await crowd();
    await expectUsualResult(world);
    world.dispose();
  });

  it('throws, and never hangs, if a worker dies holding a task', async () => {
    sabotage('Math.sqrt = () => process.exit(1)');
    const world = await crowd({ simd: false });
    // The deadline counts rounds of waiting, so short rounds bring it sooner.
    const { wait } = Atomics;
    vi.spyOn(Atomics, 'wait').mockImplementation((words, at, value, ms) =>
      wait(words, at, value, ms * matrix(0.1, 1)),
    );
    expect(() => run(world, 100_000)).toThrow('worker stopped in the middle of a step');
    expect(() => world.step()).toThrow('create a new one');
  });

  it('runs the kernel as JavaScript where WebAssembly is forbidden', async () => {
    vi.stubGlobal('WebAssembly', undefined);
    const world = await crowd();
    expect(world.engine).toMatchObject({
      simd: false,
      threads: 3,
      note: expect.stringContaining('WebAssembly'),
    });
    vi.unstubAllGlobals();
    await expectUsualResult(world);
    world.dispose();
  });
});
