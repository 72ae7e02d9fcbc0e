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
  /** It has a task for each thread, so a lone one isn't serial work. */
  readonly followsThreads?: boolean;
}

export interface Phase {
  readonly name: PhaseName;
  /** Its stages run once for each substep. */
  readonly repeats?: boolean;
  readonly stages: readonly Stage[];
}

/** One task, which stays on the calling thread. */
export function serial(run: () => void): Stage {
  return { turnEnd: () => 1, run };
}

export function when(isNeeded: () => boolean, { turnEnd, run }: Stage): Stage {
  return { turnEnd: (turn) => (isNeeded() ? turnEnd(turn) : 0), run };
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

/** Updates the public arrays: in their own order, or where some bodies are inactive, in that of the others. */
export function publishStages(store: Store): Stage[] {
  const inOwnOrder = overBodies(store, (strip) => store.kernel.publish(strip));
  const inSortedOrder = overStrips(store, (strip) => store.kernel.publishStrip(strip));
  return [
    when(() => store.world.inactive[0] === 0, inOwnOrder),
    when(() => store.world.inactive[0] > 0, inSortedOrder),
  ];
}

/** Threads name a stage to each other by its place in this list. */
export function listStages(phases: readonly Phase[]): Stage[] {
  return phases.flatMap(({ stages }) => stages);
}
