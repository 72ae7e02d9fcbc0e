/**
 * The step's work, as tasks that any thread may run: each takes a chunk, a band or a strip.
 * Tasks of one kind never write the same memory, so their order doesn't matter.
 */

import { guideStrip } from '../grid/guide.ts';
import { STRIP } from '../grid/packing.ts';
import { dealChunk, keyChunk } from '../grid/sort.ts';
import { sortBand } from '../grid/sort-band.ts';
import { confine } from './confine.ts';
import { ContactMaker } from './contacts.ts';
import { holdStrip } from './held.ts';
import type { Kernel } from './kernel.ts';
import { BOUNCY, DAMPED } from './layout.ts';
import { flyProjectiles } from './projectiles.ts';
import * as S from './state.ts';

export const PREDICT = 0;
export const KEY = 1;
export const DEAL = 2;
export const SORT = 3;
export const MAKE_CONTACTS = 4;
export const GUIDE = 5;
export const FLY = 6;
export const ACCELERATE = 7;
export const MOVE = 8;
export const CONFINE = 9;
export const COMMIT = 10;
export const PUBLISH = 11;
/** These four take a place in the schedule, and the others a strip, chunk or band. */
export const BOUNCE = 12;
export const WARM_START = 13;
export const SOLVE = 14;
export const RELAX = 15;

/** Whatever runs tasks: the calling thread alone, or a pool. */
export interface Runner {
  /** Runs tasks `start` to `end` of one kind, and returns when all are done. */
  run(kind: number, start: number, end: number): void;
}

export class Tasks implements Runner {
  private readonly state: S.StepState;
  private readonly kernel: Kernel;
  private readonly contactMaker: ContactMaker;

  constructor(state: S.StepState, kernel: Kernel) {
    this.state = state;
    this.kernel = kernel;
    this.contactMaker = new ContactMaker(state, kernel);
  }

  run(kind: number, start: number, end: number): void {
    for (let task = start; task < end; task++) {
      if (kind < BOUNCE) this.runOne(kind, task);
      else this.runContacts(kind, this.state.schedule[task]);
    }
  }

  private runOne(kind: number, task: number): void {
    const { state, kernel } = this;
    const { grid } = state;
    switch (kind) {
      case PREDICT:
        kernel.predict(task * STRIP, S.stripEnd(state, task));
        break;
      case KEY:
        keyChunk(grid, task);
        break;
      case DEAL:
        dealChunk(grid, task);
        break;
      case SORT:
        sortBand(grid, task);
        kernel.gather(grid.bandStart[task], grid.bandStart[task + 1]);
        break;
      case MAKE_CONTACTS:
        kernel.keep(task * STRIP, S.stripEnd(state, task));
        this.contactMaker.make(task);
        break;
      case GUIDE:
        guideStrip(grid, task);
        break;
      case FLY:
        flyProjectiles(state, task);
        break;
      case ACCELERATE:
        kernel.accelerate(task * STRIP, S.stripEnd(state, task));
        break;
      case MOVE:
        kernel.move(task * STRIP, S.stripEnd(state, task));
        break;
      case CONFINE:
        confine(state, kernel, task);
        break;
      case COMMIT:
        holdStrip(state, kernel, task);
        kernel.commit(task * STRIP, S.stripEnd(state, task));
        break;
      case PUBLISH:
        kernel.publish(task * STRIP, Math.min(state.counts[S.BODIES], (task + 1) * STRIP));
    }
  }

  private runContacts(kind: number, strip: number): void {
    const { state, kernel } = this;
    const needed = kind === BOUNCE ? BOUNCY : DAMPED;
    if ((state.strips[strip * S.STRIP_RECORD + S.FLAGS_SEEN] & needed) === 0) return;
    const start = S.groupAt(state, strip, 0);
    const end = S.groupAt(state, strip, state.strips[strip * S.STRIP_RECORD + S.GROUPS]);
    if (kind === BOUNCE) kernel.bounce(start, end);
    else if (kind === WARM_START) kernel.warmStart(start, end);
    else if (kind === SOLVE) kernel.solve(start, end);
    else kernel.relax(start, end);
  }
}
