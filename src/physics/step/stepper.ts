/** One step, phase by phase. What isn't handed to the runner here is the step's serial part. */

import { listRows, planBands, planSort } from '../grid/sort.ts';
import type { PhaseName } from '../types.ts';
import { BOUNCY, DAMPED, RESTING_SPEED } from './layout.ts';
import { wantsGuides } from './projectiles.ts';
import { BODIES, SOLIDS, type StepState, stripsFor } from './state.ts';
import * as task from './tasks.ts';
import { SUBSTEPS } from './tuning.ts';
import { Waves } from './waves.ts';

/** Reads the step's hits and contacts, while the sorted records still hold both the start and the move. */
export interface Reporter {
  report(): void;
}

/** A class of its own, so that V8 updates the numbers in place. */
class PhaseTimes implements Record<PhaseName, number> {
  sort = 0;
  contacts = 0;
  projectiles = 0;
  solve = 0;
  finish = 0;
}

export class Stepper {
  readonly stats: { stepMs: number; phaseMs: PhaseTimes; serialMs: number; contacts: number; bytes: number };
  private readonly state: StepState;
  private readonly waves: Waves;
  private readonly profile: boolean;
  private sharedMs = 0;

  constructor(state: StepState, profile: boolean) {
    this.state = state;
    this.waves = new Waves(state);
    this.profile = profile;
    this.stats = { stepMs: 0, phaseMs: new PhaseTimes(), serialMs: 0, contacts: 0, bytes: 0 };
  }

  step(runner: task.Runner, reporter: Reporter): void {
    this.sharedMs = 0;
    const began = performance.now();
    this.sort(runner);
    const sorted = performance.now();
    this.makeContacts(runner);
    const paired = performance.now();
    this.flyProjectiles(runner);
    const flown = performance.now();
    this.solve(runner);
    const solved = performance.now();
    this.finish(runner, reporter);
    const finished = performance.now();

    const { stats } = this;
    stats.phaseMs.sort = sorted - began;
    stats.phaseMs.contacts = paired - sorted;
    stats.phaseMs.projectiles = flown - paired;
    stats.phaseMs.solve = solved - flown;
    stats.phaseMs.finish = finished - solved;
    stats.stepMs = finished - began;
    if (this.profile) stats.serialMs = stats.stepMs - this.sharedMs;
    stats.contacts = this.waves.contacts;
  }

  private get strips(): number {
    return stripsFor(this.state.counts[SOLIDS]);
  }

  private sort(runner: task.Runner): void {
    const { grid, counts } = this.state;
    this.share(runner, task.PREDICT, 0, this.strips);
    const pieces = planSort(grid, counts[SOLIDS]);
    this.share(runner, task.KEY, 0, pieces);
    planBands(grid);
    this.share(runner, task.DEAL, 0, pieces);
    this.share(runner, task.SORT, 0, pieces);
    listRows(grid);
  }

  private makeContacts(runner: task.Runner): void {
    this.share(runner, task.MAKE_CONTACTS, 0, this.strips);
    this.waves.plan(this.state, this.strips);
  }

  private flyProjectiles(runner: task.Runner): void {
    const { counts } = this.state;
    if (counts[BODIES] === counts[SOLIDS]) return;
    if (wantsGuides(this.state)) this.share(runner, task.GUIDE, 0, this.strips);
    this.share(runner, task.FLY, 0, stripsFor(counts[BODIES]));
  }

  /** The order matters: bouncing after the warm start makes a bouncy pile boil for ever. */
  private solve(runner: task.Runner): void {
    const falls = this.state.settings[RESTING_SPEED] > 0;
    const bouncy = (this.waves.flagsSeen & BOUNCY) !== 0;
    const damped = (this.waves.flagsSeen & DAMPED) !== 0;
    for (let substep = 0; substep < SUBSTEPS; substep++) {
      if (falls) this.share(runner, task.ACCELERATE, 0, this.strips);
      if (bouncy) this.shareWaves(runner, task.BOUNCE);
      if (damped) this.shareWaves(runner, task.WARM_START);
      if (damped) this.shareWaves(runner, task.SOLVE);
      this.share(runner, task.MOVE, 0, this.strips);
      if (damped) this.shareWaves(runner, task.RELAX);
    }
  }

  private finish(runner: task.Runner, reporter: Reporter): void {
    this.share(runner, task.CONFINE, 0, this.strips);
    reporter.report();
    this.share(runner, task.COMMIT, 0, this.strips);
    this.share(runner, task.PUBLISH, 0, stripsFor(this.state.counts[BODIES]));
  }

  private shareWaves(runner: task.Runner, kind: number): void {
    const { count, start } = this.waves;
    for (let wave = 0; wave < count; wave++) this.share(runner, kind, start[wave], start[wave + 1]);
  }

  private share(runner: task.Runner, kind: number, start: number, end: number): void {
    // A lone task can't be shared, so it counts as serial.
    const timed = this.profile && end - start > 1;
    if (timed) this.sharedMs -= performance.now();
    runner.run(kind, start, end);
    if (timed) this.sharedMs += performance.now();
  }
}
