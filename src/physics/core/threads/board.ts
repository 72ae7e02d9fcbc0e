/**
 * Where threads find their work, in shared memory. The calling thread posts a run of tasks, split into a queue for
 * each thread. A thread empties its own queue first, so it tends to keep the same strips in its cache, and then
 * takes from the others. No task belongs to anyone until it is claimed, so a slow or absent worker holds up nothing.
 */

import { LINE } from '../constants.ts';
import { MAX_THREADS } from '../limits.ts';
import type { Stage } from '../stages.ts';

/** A word that threads spin on has a cache line to itself, as JavaScriptCore reads it with a locked write. */
const STAGE = 0;
const THREADS = 1;
const CLOSED = 2;
const BROKEN = 3;
const EPOCH = 4;
/** Rises when the workers that are left out should look again. */
const CALLS = 5;
const POSTED = LINE;
const UNFINISHED = 2 * LINE;
const WAITERS = 3 * LINE;
/**
 * A queue is the number of tasks left in it, then its first task, then the task that it ends before. Above that
 * number is the epoch of the store, so that a worker which has yet to get it can claim nothing.
 */
const QUEUES = 4 * LINE;
const FRONT = 1;
const BACK = 2;
const EPOCH_SHIFT = 16;
export const BOARD_WORDS = QUEUES + MAX_THREADS * LINE;

export class Board {
  /** The epoch of the store that this thread has. */
  epoch = 0;
  readonly words: Int32Array;

  constructor(words: Int32Array) {
    this.words = words;
  }

  post(stage: number, start: number, end: number, threads: number): void {
    const { words } = this;
    words[STAGE] = stage;
    if (words[THREADS] !== threads) {
      Atomics.store(words, THREADS, threads);
      this.callAll();
    }
    Atomics.store(words, UNFINISHED, end - start);
    for (let thread = 0, first = start; thread < threads; thread++) {
      const last = start + Math.ceil(((end - start) * (thread + 1)) / threads);
      words[QUEUES + thread * LINE + FRONT] = first;
      words[QUEUES + thread * LINE + BACK] = last;
      Atomics.store(words, QUEUES + thread * LINE, (this.epoch << EPOCH_SHIFT) | (last - first));
      first = last;
    }
    Atomics.add(words, POSTED, 1);
    if (Atomics.load(words, WAITERS) > 0) Atomics.notify(words, POSTED);
  }

  /**
   * Runs tasks until none is left to claim, and returns how many. Nothing new is posted while a claim is open,
   * so the stage holds still.
   */
  work(thread: number, stages: readonly Stage[]): number {
    const { words } = this;
    const threads = Atomics.load(words, THREADS);
    let done = 0;
    for (let turn = 0; turn < threads; turn++) {
      const queue = QUEUES + ((thread + turn) % threads) * LINE;
      while (this.claim(queue)) {
        // Others take from the far end, so the tasks that change hands are much the same in every pass.
        const task =
          turn === 0 && thread < threads ? words[queue + FRONT]++ : Atomics.sub(words, queue + BACK, 1) - 1;
        stages[words[STAGE]].run(task);
        done++;
      }
    }
    if (done > 0 && Atomics.sub(words, UNFINISHED, done) === done && thread > 0)
      Atomics.notify(words, UNFINISHED);
    return done;
  }

  private claim(queue: number): boolean {
    const { words } = this;
    const empty = this.epoch << EPOCH_SHIFT;
    for (let left = Atomics.load(words, queue); left > empty && left >> EPOCH_SHIFT === this.epoch; ) {
      const found = Atomics.compareExchange(words, queue, left, left - 1);
      if (found === left) return true;
      left = found;
    }
    return false;
  }

  /** Tells the workers that the store has new arrays, which are on their way to them. Returns their epoch. */
  announceEpoch(): number {
    Atomics.store(this.words, EPOCH, ++this.epoch);
    // A worker that is left out would otherwise keep the old arrays alive.
    this.callAll();
    return this.epoch;
  }

  get unfinished(): number {
    return Atomics.load(this.words, UNFINISHED);
  }

  /** Blocks until the last task ends, or for `ms`. A page's main thread may not call this. */
  waitForFinish(ms: number): void {
    const { unfinished } = this;
    if (unfinished > 0) Atomics.wait(this.words, UNFINISHED, unfinished, ms);
  }

  spinForFinish(ms: number): void {
    const until = Date.now() + ms;
    // Each reading of the clock allocates, so it is read only now and then.
    for (let spin = 1; this.unfinished > 0; spin++) if (spin % 1024 === 0 && Date.now() >= until) return;
  }

  /**
   * A worker's life: it works, watches `spins` times for the next post, and then sleeps until there is one.
   * It returns when the board closes, or to fetch a new epoch.
   */
  serve(thread: number, stages: readonly Stage[], spins: number): void {
    const { words } = this;
    for (;;) {
      const seen = Atomics.load(words, POSTED);
      const calls = Atomics.load(words, CALLS);
      if (Atomics.load(words, CLOSED) !== 0 || Atomics.load(words, EPOCH) !== this.epoch) return;
      if (thread >= Atomics.load(words, THREADS)) {
        Atomics.wait(words, CALLS, calls);
        continue;
      }
      this.work(thread, stages);
      let left = spins;
      while (left > 0 && Atomics.load(words, POSTED) === seen) left--;
      if (left > 0) continue;
      Atomics.add(words, WAITERS, 1);
      Atomics.wait(words, POSTED, seen);
      Atomics.sub(words, WAITERS, 1);
    }
  }

  close(): void {
    Atomics.store(this.words, CLOSED, 1);
    Atomics.add(this.words, POSTED, 1);
    Atomics.notify(this.words, POSTED);
    this.callAll();
  }

  private callAll(): void {
    Atomics.add(this.words, CALLS, 1);
    Atomics.notify(this.words, CALLS);
  }

  /** Records that a task was claimed and never finished. A half-run task can't be run again. */
  markBroken(): void {
    this.words[BROKEN] = 1;
  }

  checkWhole(): void {
    if (this.words[BROKEN] === 0) return;
    throw new Error(
      'a physics worker stopped in the middle of a step, so this world is incomplete: create a new one',
    );
  }
}
