/** A step is a list of stages. Each is cut into tasks that never write the same memory, so any thread may run any. */

import type { PhaseName } from '../types.ts';
import { BODIES } from './constants.ts';
import { type Store, type StripPass, stripsFor } from './store.ts';
import { stripCount, stripHas } from './strips.ts';

export interface Stage {
  /**
   * The task at which a turn ends. A turn's tasks may run at once, and the next turn waits for them all.
   * The stage is over when a turn is empty.
   */
  readonly turnEnd: (turn: number) => number;
  readonly run: (task: number) => void;
  /** The bits of `world.features` without which it isn't even asked. */
  readonly features?: number;
  /** It has a task for each thread, so a lone one isn't serial work. */
  readonly followsThreads?: boolean;
  /**
   * The same work by the parts of strips, for a stage that touches no body outside their extents. It can then flow
   * on from the one before: see threads/flow.ts. So whether the next stage is needed mustn't depend on what it does.
   */
  readonly runPart?: (part: number) => void;
}

export interface Phase {
  readonly name: PhaseName;
  /** Its stages run once for each substep. */
  readonly repeats?: boolean;
  readonly stages: readonly Stage[];
}

/** The threads that share a step. */
export interface Team {
  readonly threads: number;
  /** Runs tasks `start` to `end` of a stage, and returns when all are done. */
  share(stages: readonly Stage[], stage: number, start: number, end: number): void;
  /** The same for the passes that the store's flow lists. */
  flow(stages: readonly Stage[], store: Store): void;
}

/** One task, which stays on the calling thread. */
export function serial(run: () => void): Stage {
  return { turnEnd: () => 1, run };
}

export function when(isNeeded: () => boolean, stage: Stage): Stage {
  const { turnEnd } = stage;
  return { ...stage, turnEnd: (turn) => (isNeeded() ? turnEnd(turn) : 0) };
}

export function withFeature(bit: number, stages: readonly Stage[]): Stage[] {
  return stages.map((stage) => ({ ...stage, features: bit | (stage.features ?? 0) }));
}

/** While they aren't to be shared, each task has a turn of its own, which keeps it on the calling thread. */
export function overTasks(count: () => number, areShared: () => boolean, run: (task: number) => void): Stage {
  return { turnEnd: (turn) => (areShared() ? count() : Math.min(turn + 1, count())), run };
}

export function overStrips(store: Store, run: StripPass): Stage {
  return { turnEnd: () => stripCount(store), run };
}

/** Over strips of the public arrays. */
export function overBodies(store: Store, run: StripPass): Stage {
  return { turnEnd: () => stripsFor(store.world.counts[BODIES]), run };
}

/** Over the strips whose constraints touch a body with one of these flags. */
export function overStripsWith(store: Store, flags: number, pass: StripPass): Stage {
  return {
    turnEnd: () => ((store.world.flagsSeen[0] & flags) === 0 ? 0 : stripCount(store)),
    run: (strip) => stripHas(store, strip, flags) && pass(strip),
  };
}

/** Lets a stage over the strips flow. */
export function flowing({ turnEnd, run }: Stage): Stage {
  return { turnEnd, run, runPart: (part) => (part & 1) === 0 && run(part >> 1) };
}

/** Updates the public arrays: in their own order, or where some bodies are inactive, in that of the others. */
export function publishStages(store: Store): Stage[] {
  const inOwnOrder = overBodies(store, (strip) => store.kernel.publish(strip));
  const inSortedOrder = overStrips(store, (strip) => store.kernel.publishStrip(strip));
  return [
    when(() => store.world.inactive[0] === 0, inOwnOrder),
    when(() => store.world.inactive[0] > 0, inSortedOrder),
  ];
}
