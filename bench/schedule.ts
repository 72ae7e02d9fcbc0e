/**
 * A model of a step on more threads than the machine has. It runs the step on one thread, times each task, and plays the
 * real schedule through with those times. It knows nothing of memory that threads share, so it errs on the high side.
 */
import { MAX_THREADS, type World } from '../src/index.ts';
import { median } from '../src/measure/index.ts';
import * as L from '../src/physics/core/constants.ts';
import type { Stage, Team } from '../src/physics/core/stages.ts';
import type { Store } from '../src/physics/core/store.ts';
import { openFlow } from '../src/physics/core/threads/flow.ts';
import type { Systems } from '../src/physics/systems.ts';

/** In milliseconds: what a barrier adds to a turn on two threads, and what a task of the flow costs beyond its work. */
export interface Costs {
  barrier: number;
  task: number;
}

export function systemsOf(world: World): Systems {
  return (world as unknown as { systems: Systems }).systems;
}

/** When the last thread ends a turn. Each takes its own share from the front, and then others' from the back. */
export function replayTurn(times: number[], threads: number): number {
  const bound = (thread: number): number => Math.ceil((times.length * thread) / threads);
  const queues = Array.from({ length: threads }, (_, thread) =>
    times.slice(bound(thread), bound(thread + 1)),
  );
  const clocks = queues.map(() => 0);
  for (const _ of times) {
    const thread = clocks.indexOf(Math.min(...clocks));
    let queue = thread;
    while (queues[queue].length === 0) queue = (queue + 1) % threads;
    clocks[thread] += (queue === thread ? queues[queue].shift() : queues[queue].pop()) as number;
  }
  return Math.max(...clocks);
}

/** The same for a flow, whose `times` are by pass and then by task. Each thread takes the first ready head from its own queue on. */
export function replayFlow(
  times: number[][],
  flow: Store['flow'],
  threads: number,
  taskCost: number,
): number {
  const { queued, firstQueued, firstWait, waits } = flow;
  const ends = times.map((pass) => pass.map(() => Infinity));
  const clocks = new Array<number>(threads).fill(0);
  const claimed = new Array<number>(threads).fill(0);
  const headOf = (queue: number): { pass: number; task: number; readyAt: number } => {
    const length = firstQueued[queue + 1] - firstQueued[queue];
    if (claimed[queue] === length * times.length) return { pass: 0, task: 0, readyAt: Infinity };
    const pass = Math.floor(claimed[queue] / length);
    const task = queued[firstQueued[queue] + (claimed[queue] % length)];
    let readyAt = 0;
    for (const wait of waits.subarray(firstWait[task], firstWait[task + 1]))
      readyAt = Math.max(readyAt, ends[pass - 1 + (wait & 1)]?.[wait >> 1] ?? 0);
    return { pass, task, readyAt };
  };
  for (let left = times.length * times[0].length; left > 0; ) {
    const now = Math.min(...clocks);
    const thread = clocks.indexOf(now);
    let soonest = Infinity;
    for (let turn = 0; turn < threads && soonest > now; turn++) {
      const queue = (thread + turn) % threads;
      const { pass, task, readyAt } = headOf(queue);
      soonest = Math.min(soonest, readyAt);
      clocks[thread] = soonest;
      if (readyAt > now) continue;
      claimed[queue]++;
      clocks[thread] = ends[pass][task] = now + taskCost + times[pass][task];
      left--;
    }
  }
  return Math.max(...ends[times.length - 1]);
}

/** The tasks' times before one barrier: a turn's in one row, or a flow's in a row for each pass. */
interface Span {
  isFlow: boolean;
  times: Float64Array[];
}

/** Stands in for the workers. */
class Recorder implements Team {
  /** The sort is cut into this many bands, which costs one thread a little. */
  readonly threads = MAX_THREADS;
  readonly spans: Span[] = [];
  /** What was spent in here. */
  spentMs = 0;

  share(stages: readonly Stage[], stage: number, start: number, end: number): void {
    this.spans.push({ isFlow: false, times: [this.time(end - start, (k) => stages[stage].run(start + k))] });
  }

  flow(stages: readonly Stage[], { flow }: Store): void {
    const { sizes, part } = flow;
    const times = Array.from(flow.stages.subarray(0, sizes[L.PASSES_END] - sizes[L.PASSES_DONE]), (stage) =>
      this.time(sizes[L.TASKS], (task) => stages[stage].runPart?.(part[task])),
    );
    this.spans.push({ isFlow: true, times });
  }

  private time(count: number, run: (task: number) => void): Float64Array {
    const began = performance.now();
    const times = new Float64Array(count);
    let last = performance.now();
    for (let task = 0; task < count; task++) {
      run(task);
      const now = performance.now();
      times[task] = now - last;
      last = now;
    }
    this.spentMs += last - began;
    return times;
  }
}

function record(world: World): { spans: Span[]; serialMs: number } {
  const { backend, stepper } = systemsOf(world);
  const recorder = new Recorder();
  const own = backend.step;
  backend.step = () => stepper.step(recorder);
  world.step();
  backend.step = own;
  return { spans: recorder.spans, serialMs: world.stats.stepMs - recorder.spentMs };
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export interface Modelled {
  /** By the number of threads. */
  gains: Map<number, number>;
  serialShare: number;
  barriers: number;
}

/**
 * Models the next step but one, of a world that has no workers. It takes that same step several times, and each task's
 * median, as one interruption would hold up all the threads. A barrier is taken to cost in step with the threads that pass it.
 */
export function modelStep(world: World, counts: number[], repeats: number, costs: Costs): Modelled {
  const snapshot = world.snapshot();
  const runs = Array.from({ length: repeats }, () => {
    world.restore(snapshot);
    world.step();
    return record(world);
  });
  const spans = runs[0].spans.map(({ isFlow, times }, span) => ({
    isFlow,
    times: times.map((row, pass) =>
      Array.from(row, (_, task) => median(runs.map((run) => run.spans[span].times[pass][task]))),
    ),
  }));
  const serialMs = median(runs.map((run) => run.serialMs));
  const wholeMs = serialMs + sum(spans.flatMap(({ times }) => times.map(sum)));
  const { store } = systemsOf(world);
  const gainOn = (threads: number): number => {
    store.flow.sizes[L.THREADS] = threads;
    openFlow(store);
    const each = spans.map(({ isFlow, times }) =>
      isFlow ? replayFlow(times, store.flow, threads, costs.task) : replayTurn(times[0], threads),
    );
    return wholeMs / (serialMs + sum(each) + (spans.length * costs.barrier * threads) / 2);
  };
  const gains = new Map(counts.map((threads) => [threads, gainOn(threads)]));
  return { gains, serialShare: serialMs / wholeMs, barriers: spans.length };
}
