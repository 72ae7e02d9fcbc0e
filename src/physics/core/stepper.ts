/** Walks the list of stages, runs or shares out their tasks, and times each phase. */

import type { PhaseName, StepStats } from '../types.ts';
import type { Backend } from './backend.ts';
import type { Bodies, Mutable } from './bodies.ts';
import { MAX_PASSES, PASSES_DONE, PASSES_END, SUBSTEPS, THREADS } from './constants.ts';
import type { Phase, Stage, Team } from './stages.ts';
import type { Store } from './store.ts';
import { listStages, openFlow } from './threads/flow.ts';

/** A step's phases, and how to give the flow its waits once the contacts are made. */
export interface Program {
  readonly phases: readonly Phase[];
  listWaits(): boolean;
}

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
  private readonly listWaits: () => boolean;
  private sharedMs = 0;
  /** Whether this step's stages can flow. It isn't known until the first one tries. */
  private canFlow: boolean | undefined;

  constructor(
    backend: Backend,
    bodies: Bodies,
    others: Others,
    { phases, listWaits }: Program,
    profile: boolean,
  ) {
    this.store = backend.store;
    this.phases = phases;
    this.stages = listStages(this.store, phases);
    this.listWaits = listWaits;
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

  step(team: Team | undefined): void {
    const { stats, phases } = this;
    const { settings, features } = this.store.world;
    this.sharedMs = 0;
    this.canFlow = undefined;
    this.store.flow.sizes[THREADS] = team?.threads ?? 1;
    const began = performance.now();
    let phaseBegan = began;
    for (let phase = 0, first = 0; phase < phases.length; phase++) {
      const { name, repeats, stages } = phases[phase];
      for (let round = repeats ? settings[SUBSTEPS] : 1; round > 0; round--) {
        for (let stage = first; stage < first + stages.length; stage++)
          if (((this.stages[stage].features ?? 0) & ~features[0]) === 0) this.runStage(team, stage);
      }
      if (team) this.runFlow(team);
      first += stages.length;
      const now = performance.now();
      stats.phaseMs[name] = now - phaseBegan;
      phaseBegan = now;
    }
    stats.stepMs = phaseBegan - began;
    if (this.profile) stats.serialMs = stats.stepMs - this.sharedMs;
  }

  private runStage(team: Team | undefined, stage: number): void {
    const { turnEnd, run, followsThreads, runPart } = this.stages[stage];
    let end = turnEnd(0);
    if (end === 0) return;
    if (team && runPart && this.joinFlow(team, stage)) return;
    if (team) this.runFlow(team);
    for (let turn = 0, start = 0; end > start; start = end, end = turnEnd(++turn)) {
      // A lone task can't be shared, so it counts as serial.
      const isTimed = this.profile && (end - start > 1 || followsThreads);
      if (isTimed) this.sharedMs -= performance.now();
      if (team && end - start > 1) team.share(this.stages, stage, start, end);
      else for (let task = start; task < end; task++) run(task);
      if (isTimed) this.sharedMs += performance.now();
    }
  }

  /** Lists a stage as the flow's next pass, which is run once a stage comes that can't flow. */
  private joinFlow(team: Team, stage: number): boolean {
    const { sizes, stages } = this.store.flow;
    if (this.canFlow === undefined) {
      this.canFlow = this.listWaits();
      openFlow(this.store);
    }
    if (!this.canFlow) return false;
    if (sizes[PASSES_END] - sizes[PASSES_DONE] === MAX_PASSES) this.runFlow(team);
    stages[sizes[PASSES_END]++ - sizes[PASSES_DONE]] = stage;
    return true;
  }

  private runFlow(team: Team): void {
    const { sizes } = this.store.flow;
    if (sizes[PASSES_DONE] === sizes[PASSES_END]) return;
    if (this.profile) this.sharedMs -= performance.now();
    team.flow(this.stages, this.store);
    if (this.profile) this.sharedMs += performance.now();
    sizes[PASSES_DONE] = sizes[PASSES_END];
  }
}
