/**
 * Runs a row of stages with no barrier between them. Each is a pass over the same tasks, one for each part of a strip, and
 * a task waits only for the few that last moved its bodies. So every body sees the order that one thread would give it.
 *
 * Each thread has a queue of neighbouring strips, which stay in its cache. It takes the head of its own queue if that is
 * ready, and otherwise another's. Nothing is claimed until it can run, so a thread that is away holds up nothing.
 */

import * as L from '../constants.ts';
import type { Phase, Stage } from '../stages.ts';
import type { Store } from '../store.ts';
import { stripCount } from '../strips.ts';

/** Threads name a stage to each other by its place in this list. The last is the flow. */
export function listStages(store: Store, phases: readonly Phase[]): Stage[] {
  // All of one shape, which V8 reads quickest.
  const stages = phases
    .flatMap((phase) => phase.stages)
    .map(({ turnEnd, run, runPart, features = 0, followsThreads = false }) => ({
      turnEnd,
      run,
      runPart,
      features,
      followsThreads,
    }));
  return [...stages, new Flow(store, stages)];
}

/** A wait is twice the task that is waited for, and 1 more if that is its turn in the same pass, and not in the one before. */
export function waitFor(earlier: number, task: number): number {
  return 2 * earlier + (earlier < task ? 1 : 0);
}

/** Deals the tasks into queues, for a step's first pass. Call once they have their waits. */
export function openFlow(store: Store): void {
  const { sizes, part, queued, firstQueued, claimed, progress } = store.flow;
  const strips = stripCount(store);
  const queues = sizes[L.THREADS];
  sizes[L.PASSES_DONE] = sizes[L.PASSES_END] = 0;
  firstQueued.fill(0);
  for (let task = 0; task < sizes[L.TASKS]; task++)
    firstQueued[(((part[task] >> 1) * queues) / strips) | 0]++;
  for (let queue = 0; queue < queues; queue++) {
    firstQueued[queue + 1] += firstQueued[queue];
    claimed[queue * L.LINE] = 0;
  }
  for (let task = sizes[L.TASKS] - 1; task >= 0; task--) {
    queued[--firstQueued[(((part[task] >> 1) * queues) / strips) | 0]] = task;
    progress[task * L.LINE] = 0;
  }
}

const BLOCKED = 0;
const RAN = 1;
const EMPTY = 2;

/** The stage by which threads join the flow. Each has its own. */
export class Flow implements Stage {
  /** The tasks that this thread has run. */
  ran = 0;
  private readonly store: Store;
  private readonly stages: readonly Stage[];

  constructor(store: Store, stages: readonly Stage[]) {
    this.store = store;
    this.stages = stages;
  }

  readonly turnEnd = (): number => this.store.flow.sizes[L.THREADS];

  /** Works until every task is claimed, or none has been ready for a while. The last thread at work always finds one ready. */
  readonly run = (home: number): void => {
    const { sizes } = this.store.flow;
    const queues = sizes[L.THREADS];
    for (let looks = 0; looks < sizes[L.PATIENCE]; looks++) {
      let empty = 0;
      for (let turn = 0; turn < queues; turn++) {
        const outcome = this.tryHead((home + turn) % queues);
        if (outcome === EMPTY) empty++;
        if (outcome !== RAN) continue;
        looks = turn = -1;
        empty = 0;
      }
      if (empty === queues) return;
    }
  };

  private tryHead(queue: number): number {
    const { sizes, part, queued, firstQueued, claimed, progress, firstWait, waits, stages } = this.store.flow;
    const length = firstQueued[queue + 1] - firstQueued[queue];
    const head = Atomics.load(claimed, queue * L.LINE);
    if (head === length * sizes[L.PASSES_END]) return EMPTY;
    const pass = (head / length) | 0;
    const task = queued[firstQueued[queue] + head - pass * length];
    for (let at = firstWait[task]; at < firstWait[task + 1]; at++)
      if (Atomics.load(progress, (waits[at] >> 1) * L.LINE) < pass + (waits[at] & 1)) return BLOCKED;
    if (Atomics.compareExchange(claimed, queue * L.LINE, head, head + 1) !== head) return BLOCKED;
    this.stages[stages[pass - sizes[L.PASSES_DONE]]].runPart?.(part[task]);
    Atomics.store(progress, task * L.LINE, pass + 1);
    this.ran++;
    return RAN;
  }
}
