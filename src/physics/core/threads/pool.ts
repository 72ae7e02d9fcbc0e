/** The calling thread's side of the workers. It takes tasks like any of them, and never waits without a deadline. */

import { createScalarKernel } from 'inline:scalar-kernel';
import { PASSES_DONE, PASSES_END, PATIENCE, TASKS } from '../constants.ts';
import type { Reserved } from '../reserve.ts';
import type { Stage, Team } from '../stages.ts';
import type { Store } from '../store.ts';
import type { Board } from './board.ts';
import type { Flow } from './flow.ts';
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

/** A look at the flow's queues takes about as long as so many checks. */
const SPINS_PER_LOOK = 10;

export class Pool implements Team {
  readonly governor = new Governor();
  /** Those that take part in the next step, the calling one included. The others sleep. */
  threads = 1;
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

  share(stages: readonly Stage[], stage: number, start: number, end: number): void {
    this.board.post(stage, start, end, this.threads);
    this.governor.countTasks(this.board.work(0, stages), end - start);
    this.finish(undefined);
  }

  flow(stages: readonly Stage[], { flow: { sizes } }: Store): void {
    const flow = stages[stages.length - 1] as Flow;
    sizes[PATIENCE] = this.spins / SPINS_PER_LOOK;
    flow.ran = 0;
    this.board.post(stages.length - 1, 0, this.threads, this.threads);
    this.board.work(0, stages);
    this.finish(flow);
    this.governor.countTasks(flow.ran, sizes[TASKS] * (sizes[PASSES_END] - sizes[PASSES_DONE]));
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

  private finish(flow: Flow | undefined): void {
    for (let left = this.spins; this.board.unfinished > 0; left--) if (left === 0) this.waitLong(flow);
  }

  /**
   * The deadline counts short rounds, not the clock, so a machine that sleeps in mid-step wakes up unharmed. A flow that
   * was held up may have gone on, so this thread tries to join it again after each.
   */
  private waitLong(flow: Flow | undefined): void {
    const { board } = this;
    const blocks = canBlock();
    for (let waited = 0; board.unfinished > 0; waited++) {
      if (waited === TASK_DEADLINE_MS) {
        this.stop();
        board.markBroken();
        board.checkWhole();
      }
      const began = performance.now();
      if (blocks) board.waitForFinish(1);
      else board.spinForFinish(1);
      this.governor.countStall(performance.now() - began);
      if (!flow) continue;
      const { ran } = flow;
      flow.run(0);
      if (flow.ran > ran) waited = 0;
    }
  }

  private lose(reason: string): void {
    if (this.stopped) return;
    this.stop();
    this.onLoss(reason);
  }
}
