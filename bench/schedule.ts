/**
 * A model of a step on more threads than the machine has. It runs the step on one thread, times each task, and plays the
 * real schedule through with those times. It knows nothing of memory that threads share, so it errs on the high side.
 */
import type { World } from '../src/index.ts';
import * as L from '../src/physics/core/constants.ts';
import type { Stage, Team } from '../src/physics/core/stages.ts';
import type { Store } from '../src/physics/core/store.ts';
import type { Systems } from '../src/physics/systems.ts';

/** In milliseconds: what a barrier adds to a turn, and what a task of the flow costs beyond its work. */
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

/** Stands in for the workers. */
class Recorder implements Team {
  readonly threads: number;
  barriers = 0;
  /** What the shared work took here, recording included; its tasks alone; and what it would take on the threads. */
  spentMs = 0;
  tasksMs = 0;
  modelledMs = 0;
  private readonly costs: Costs;

  constructor(threads: number, costs: Costs) {
    this.threads = threads;
    this.costs = costs;
  }

  share(stages: readonly Stage[], stage: number, start: number, end: number): void {
    const began = performance.now();
    const times = this.time(end - start, (k) => stages[stage].run(start + k));
    this.endTurn(began, replayTurn(times, this.threads));
  }

  flow(stages: readonly Stage[], { flow }: Store): void {
    const began = performance.now();
    const { sizes, part } = flow;
    const times = Array.from(flow.stages.subarray(0, sizes[L.PASSES_END] - sizes[L.PASSES_DONE]), (stage) =>
      this.time(sizes[L.TASKS], (task) => stages[stage].runPart?.(part[task])),
    );
    this.endTurn(began, replayFlow(times, flow, this.threads, this.costs.task));
  }

  private time(count: number, run: (task: number) => void): number[] {
    const times: number[] = [];
    for (let task = 0, last = performance.now(); task < count; task++) {
      run(task);
      const now = performance.now();
      times.push(now - last);
      this.tasksMs += now - last;
      last = now;
    }
    return times;
  }

  private endTurn(began: number, ms: number): void {
    this.barriers++;
    this.modelledMs += ms + this.costs.barrier;
    this.spentMs += performance.now() - began;
  }
}

export interface Modelled {
  gain: number;
  serialShare: number;
  barriers: number;
}

/** Takes one step of a world that has no workers. */
export function modelStep(world: World, threads: number, costs: Costs): Modelled {
  const { backend, stepper } = systemsOf(world);
  const recorder = new Recorder(threads, costs);
  const own = backend.step;
  backend.step = () => stepper.step(recorder);
  world.step();
  backend.step = own;
  const serialMs = world.stats.stepMs - recorder.spentMs;
  const wholeMs = serialMs + recorder.tasksMs;
  return {
    gain: wholeMs / (serialMs + recorder.modelledMs),
    serialShare: serialMs / wholeMs,
    barriers: recorder.barriers,
  };
}
