/** Walks the list of stages, runs or shares out their tasks, and times each phase. */

import type { PhaseName, StepStats } from '../types.ts';
import type { Backend } from './backend.ts';
import type { Bodies, Mutable } from './bodies.ts';
import { SUBSTEPS } from './constants.ts';
import { listStages, type Phase, type Stage } from './stages.ts';
import type { Store } from './store.ts';
import type { Pool } from './threads/pool.ts';

/** A class of its own, so that V8 updates the numbers in place. */
class PhaseTimes implements Record<PhaseName, number> {
  sort = 0;
  contacts = 0;
  projectiles = 0;
  solve = 0;
  finish = 0;
}

/** What the bodies that aren't circles add to the figures. */
interface Others {
  readonly awake: number;
  readonly bytes: number;
}

export class Stepper {
  readonly stats: Mutable<StepStats> & { phaseMs: PhaseTimes };
  private readonly store: Store;
  private readonly phases: readonly Phase[];
  private readonly stages: readonly Stage[];
  private readonly profile: boolean;
  private sharedMs = 0;

  constructor(backend: Backend, bodies: Bodies, others: Others, phases: readonly Phase[], profile: boolean) {
    this.store = backend.store;
    this.phases = phases;
    this.stages = listStages(phases);
    this.profile = profile;
    this.stats = {
      stepMs: 0,
      phaseMs: new PhaseTimes(),
      serialMs: 0,
      get awake(): number {
        return bodies.awake + others.awake;
      },
      contacts: 0,
      deferred: 0,
      get bytes(): number {
        return backend.reserved + others.bytes;
      },
    };
  }

  step(pool: Pool | undefined): void {
    const { stats, phases } = this;
    const { settings } = this.store.world;
    this.sharedMs = 0;
    const began = performance.now();
    let phaseBegan = began;
    for (let phase = 0, first = 0; phase < phases.length; phase++) {
      const { name, repeats, stages } = phases[phase];
      for (let round = repeats ? settings[SUBSTEPS] : 1; round > 0; round--) {
        for (let stage = first; stage < first + stages.length; stage++) this.runStage(pool, stage);
      }
      first += stages.length;
      const now = performance.now();
      stats.phaseMs[name] = now - phaseBegan;
      phaseBegan = now;
    }
    stats.stepMs = phaseBegan - began;
    if (this.profile) stats.serialMs = stats.stepMs - this.sharedMs;
  }

  private runStage(pool: Pool | undefined, stage: number): void {
    const { turnEnd, run, followsThreads } = this.stages[stage];
    for (let turn = 0, start = 0, end = turnEnd(0); end > start; start = end, end = turnEnd(++turn)) {
      // A lone task can't be shared, so it counts as serial.
      const isTimed = this.profile && (end - start > 1 || followsThreads);
      if (isTimed) this.sharedMs -= performance.now();
      if (pool && end - start > 1) pool.share(this.stages, stage, start, end);
      else for (let task = start; task < end; task++) run(task);
      if (isTimed) this.sharedMs += performance.now();
    }
  }
}
