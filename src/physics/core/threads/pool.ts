/** The calling thread's side of the workers. It takes tasks like any of them, and never waits without a deadline. */

import { createScalarKernel } from 'inline:scalar-kernel';
import type { Reserved } from '../reserve.ts';
import type { Stage } from '../stages.ts';
import type { Board } from './board.ts';
import { Governor } from './governor.ts';
import { canBlock, countCores, startThread, type Thread } from './platform.ts';
import type { Briefing, StoreUpdate } from './serve.ts';

const START_DEADLINE_MS = 10_000;
/** A task takes well under a millisecond, so one that is open this long has lost its thread. */
const TASK_DEADLINE_MS = 5000;
/** Checks before a waiting thread sleeps: about a quarter of a millisecond, which spans a step's serial parts. */
const SPINS = 40_000;
/** With more threads than cores, a spinning thread keeps a working one off its core. */
const CROWDED_SPINS = 50;

export class Pool {
  readonly governor = new Governor();
  private readonly board: Board;
  private readonly onLoss: (reason: string) => void;
  private readonly workers: Thread[] = [];
  private spins = SPINS;
  private stopped = false;

  /** `onLoss` hears of a worker that dies between steps. The pool has then stopped. */
  constructor(board: Board, onLoss: (reason: string) => void) {
    this.board = board;
    this.onLoss = onLoss;
  }

  async start({ module, threads }: Reserved): Promise<void> {
    const { workerSource } = await import('inline:worker');
    // The JavaScript kernel needs nothing from outside itself, so its text serves, and it isn't shipped twice.
    const source = `${workerSource}(${module ? '' : createScalarKernel})`;
    if (threads > countCores()) this.spins = CROWDED_SPINS;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        let starting = threads - 1;
        const onReady = (): void => {
          if (--starting === 0) resolve();
        };
        const onEnd = (reason: string): void => {
          if (starting > 0) reject(new Error(reason));
          else this.lose(reason);
        };
        timer = setTimeout(onEnd, START_DEADLINE_MS, `it gave no answer in ${START_DEADLINE_MS / 1000} s`);
        for (let thread = 1; thread < threads; thread++) {
          const worker = startThread(source, onReady, onEnd);
          this.workers.push(worker);
          worker.post({ board: this.board.words, thread, spins: this.spins } satisfies Briefing);
        }
      });
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
    for (const worker of this.workers) worker.release();
  }

  /** Runs tasks `start` to `end` of a stage, and returns when all are done. */
  share(stages: readonly Stage[], stage: number, start: number, end: number): void {
    const { board } = this;
    board.post(stage, start, end, this.workers.length + 1);
    this.governor.countTasks(board.work(0, stages), end - start);
    for (let left = this.spins; board.unfinished > 0; left--) {
      if (left === 0) this.waitLong();
    }
  }

  /** Sends each worker new arrays. It claims no task until it has them. */
  update(updateFor: (thread: number) => StoreUpdate): void {
    const epoch = this.board.announceEpoch();
    for (const [k, worker] of this.workers.entries()) worker.post({ ...updateFor(k + 1), epoch });
  }

  stop(): void {
    this.stopped = true;
    this.board.close();
    for (const worker of this.workers) worker.stop();
  }

  /** The deadline counts short rounds, not the clock, so a machine that sleeps in mid-step wakes up unharmed. */
  private waitLong(): void {
    const { board } = this;
    const blocks = canBlock();
    const began = performance.now();
    for (let waited = 0; board.unfinished > 0; waited++) {
      if (waited === TASK_DEADLINE_MS) {
        this.stop();
        board.markBroken();
        board.checkWhole();
      }
      if (blocks) board.waitForFinish(1);
      else board.spinForFinish(1);
    }
    this.governor.countStall(performance.now() - began);
  }

  private lose(reason: string): void {
    if (this.stopped) return;
    this.stop();
    this.onLoss(reason);
  }
}
