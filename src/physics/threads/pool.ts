/** The calling thread's side of the workers. It takes tasks like any of them, and never waits without a deadline. */

import { workerSource } from 'inline:worker';
import type { WorldMemory } from '../step/context.ts';
import type { TerrainMemory } from '../terrain/tables.ts';
import type { Board, Runner } from './board.ts';
import { Governor } from './governor.ts';
import { canBlock, countCores, startThread, type Thread } from './platform.ts';
import type { Briefing, TerrainUpdate } from './worker.ts';

const START_DEADLINE_MS = 10_000;
/** A task takes well under a millisecond, so one that is open this long has lost its thread. */
const TASK_DEADLINE_MS = 5000;
/** Checks before a waiting thread sleeps: about a quarter of a millisecond, which spans a step's serial parts. */
const SPINS = 40_000;
/** With more threads than cores, a spinning thread keeps a working one off its core. */
const CROWDED_SPINS = 50;

export class Pool implements Runner {
  readonly governor = new Governor();
  private readonly board: Board;
  private readonly tasks: Runner;
  private readonly onLoss: (reason: string) => void;
  private readonly workers: Thread[] = [];
  private spins = SPINS;
  private stopped = false;

  /** `onLoss` hears of a worker that dies between steps. The pool has then stopped. */
  constructor(board: Board, tasks: Runner, onLoss: (reason: string) => void) {
    this.board = board;
    this.tasks = tasks;
    this.onLoss = onLoss;
  }

  async start(memory: WorldMemory): Promise<void> {
    const { threads } = memory;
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
          const worker = startThread(workerSource, onReady, onEnd);
          this.workers.push(worker);
          worker.post({ memory, thread, spins: this.spins } satisfies Briefing);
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

  run(stage: number, start: number, end: number): void {
    const { board, tasks } = this;
    if (end - start <= 1) {
      tasks.run(stage, start, end);
      return;
    }
    board.post(stage, start, end, this.workers.length + 1);
    this.governor.countTasks(board.work(0, tasks), end - start);
    for (let left = this.spins; board.unfinished > 0; left--) {
      if (left === 0) this.waitLong();
    }
  }

  shareTerrain(terrain: TerrainMemory): void {
    const epoch = this.board.announceEpoch();
    for (const worker of this.workers) worker.post({ terrain, epoch } satisfies TerrainUpdate);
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
