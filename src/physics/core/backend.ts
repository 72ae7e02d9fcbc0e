/**
 * Holds a world's memory, and chooses how it runs: SIMD or JavaScript, one thread or many. Whatever can't be had is
 * noted and done without.
 */

import type { StepStats, ThreadedEngineOptions } from '../types.ts';
import { checkWhole } from './check.ts';
import {
  bytesFor,
  isInUse,
  type Memory,
  persistentColumns,
  type Tables,
  viewsOf,
  viewTables,
} from './columns.ts';
import { MAX_BODIES, MAX_FULL_CAPACITY, MAX_THREADS } from './limits.ts';
import { openStore, type Reserved, reserve } from './reserve.ts';
import type { Team } from './stages.ts';
import { addToStore, type Store } from './store.ts';
import { activeCount } from './strips.ts';
import { BOARD_WORDS, Board } from './threads/board.ts';
import { spareCores, whyNoThreads } from './threads/platform.ts';
import { Pool } from './threads/pool.ts';
import type { StoreUpdate } from './threads/serve.ts';

/** With fewer bodies, handing out the tasks takes longer than it saves. */
const THREADED_FROM = 4000;
/** A thread with fewer bodies than this mostly waits for its neighbours. */
const BODIES_PER_THREAD = 2000;
/** A world that grows starts with room for so many, and doubles it. */
const FIRST_CAPACITY = 1024;
const BUSY = 'The cores are busy with other work, so it runs on one thread for now.';

export type Declare = (capacity: number) => Tables;

export class Backend {
  readonly engine = { simd: false, threads: 1, note: '' };
  /** The calling thread's. */
  readonly store: Store;
  readonly grows: boolean;
  /**
   * The garbage collector doesn't count shared memory, so it would let disposed worlds pile up. It counts this
   * buffer of the same size, which is never touched and so takes no real memory.
   */
  ballast: ArrayBuffer | undefined;
  private readonly declare: Declare;
  private memory: Reserved;
  private extraBytes = 0;
  private counted: { tables: Tables; features: number; bytes: number } | undefined;
  private board: Board | undefined;
  private pool: Pool | undefined;
  /** What `engine.note` says while nothing is wrong for the moment. */
  private lastingNote = '';
  private busyNote = BUSY;
  private disposed = false;
  /** Whether a step takes only as many threads as its bodies can use. */
  private followsWork = false;

  /** A backend whose workers are running, if it is to have any. */
  static async start(
    declare: Declare,
    capacity: number | undefined,
    options: ThreadedEngineOptions,
  ): Promise<Backend> {
    const { threads = Math.min(spareCores(), threadsFor(capacity ?? MAX_BODIES)) } = options;
    checkWhole('threads', threads, 1, MAX_THREADS);
    const backend = new Backend(declare, capacity, options.simd ?? true, threads);
    backend.followsWork = options.threads === undefined;
    if (backend.memory.threads > 1) await backend.startWorkers();
    return backend;
  }

  constructor(declare: Declare, fixed: number | undefined, simd: boolean, wantedThreads: number) {
    const obstacle = wantedThreads > 1 ? whyNoThreads() : '';
    if (obstacle) this.note(obstacle);
    this.declare = declare;
    this.grows = fixed === undefined;
    const threads = obstacle || (fixed ?? MAX_BODIES) < THREADED_FROM ? 1 : wantedThreads;
    const capacity = fixed ?? FIRST_CAPACITY;
    const tables = declare(capacity);
    this.memory = this.reserve(tables, capacity, simd, threads);
    this.store = openStore(this.memory, tables, capacity) as Store;
  }

  /** The part of the memory that a world with its features can touch. */
  get reserved(): number {
    const { tables, threads, world } = this.store;
    const features = world.features[0];
    // An overlay reads it in every frame.
    if (this.counted?.tables !== tables || this.counted.features !== features)
      this.counted = { tables, features, bytes: bytesFor(tables, threads, features) };
    return this.counted.bytes + this.extraBytes;
  }

  /** Moves the world to a store of at least this capacity, or throws and changes nothing. */
  grow(needed: number, features: number): void {
    const { store, memory: old } = this;
    let { capacity } = store;
    while (this.grows && capacity < Math.min(needed, MAX_BODIES))
      capacity = Math.min(2 * capacity, capacity < MAX_FULL_CAPACITY ? MAX_FULL_CAPACITY : MAX_BODIES);
    if (capacity < needed) throw new RangeError(`the world is full: its capacity is ${capacity} bodies`);
    const tables = this.declare(capacity);
    checkFeaturesFit(tables, features);

    this.memory = this.reserve(tables, capacity, old.module !== undefined, this.pool ? old.threads : 1);
    const larger = openStore(this.memory, tables, capacity) as Store;
    copyState(store, larger);
    Object.assign(store, larger);
    // The workers were given only the kernel that the world had then.
    if (this.memory.threads < old.threads || this.memory.module !== old.module) this.stopWorkers();
    this.pool?.update((thread) => this.briefing(thread));
  }

  /** Gives every thread's store new, empty tables under a name. They have a buffer of their own, which no pass reads. */
  replaceExtra(name: string, tables: Tables): void {
    const bytes = bytesFor(tables);
    this.extraBytes = bytes;
    this.shareExtra({ [name]: viewTables(tables, new this.extraMemory(bytes)) });
  }

  /** The kind of buffer that arrays must lie in for `shareExtra`. */
  get extraMemory(): Memory {
    return this.pool ? SharedArrayBuffer : ArrayBuffer;
  }

  /** Adds parts to every thread's store, or replaces them. It may be called between two stages. */
  shareExtra(extra: object): void {
    addToStore(this.store, extra);
    this.pool?.update(() => ({ extra }));
  }

  step(stepper: { step(team: Team | undefined): void; readonly stats: StepStats }): void {
    this.checkAlive();
    const pool = activeCount(this.store) >= THREADED_FROM ? this.pool : undefined;
    const shares = pool?.governor.shares;
    const useful = this.followsWork ? threadsFor(activeCount(this.store)) : MAX_THREADS;
    this.engine.threads = shares ? Math.min(this.memory.threads, useful) : 1;
    if (pool) pool.threads = this.engine.threads;
    this.engine.note = pool && !shares ? this.busyNote : this.lastingNote;
    stepper.step(shares ? pool : undefined);
    pool?.governor.countStep(stepper.stats.stepMs);
  }

  checkAlive(): void {
    if (this.disposed) throw new Error('this world has been disposed');
    this.checkWhole();
  }

  checkWhole(): void {
    this.board?.checkWhole();
  }

  dispose(): void {
    this.disposed = true;
    this.pool?.stop();
    this.pool = undefined;
    if (this.memory.threads > 1) this.ballast ??= new ArrayBuffer(this.reserved);
  }

  private reserve(tables: Tables, capacity: number, simd: boolean, threads: number): Reserved {
    const notes: string[] = [];
    try {
      const memory = reserve(tables, simd, threads, (sentence) => notes.push(sentence));
      for (const sentence of notes) this.note(sentence);
      this.engine.simd = memory.module !== undefined;
      return memory;
    } catch (cause) {
      const size = Math.ceil(bytesFor(tables, threads) / 2 ** 20);
      throw new RangeError(
        `out of memory: room for ${capacity} bodies takes ${size} MiB, which was refused`,
        { cause },
      );
    }
  }

  private async startWorkers(): Promise<void> {
    this.board = new Board(new Int32Array(new SharedArrayBuffer(BOARD_WORDS * 4)));
    const pool = new Pool(this.board, (reason) => {
      this.note(`A worker stopped, so it runs on one thread: ${reason}.`);
      this.stopWorkers();
    });
    try {
      await pool.start(this.memory);
      pool.update((thread) => this.briefing(thread));
      this.pool = pool;
      this.engine.threads = this.memory.threads;
    } catch (error) {
      this.note(`A worker didn't start, so it runs on one thread: ${(error as Error).message}.`);
    }
  }

  private briefing(thread: number): StoreUpdate {
    const { memory } = this;
    const { tables, capacity, threads } = this.store;
    return { main: { memory, capacity, arrays: viewTables(tables, memory.memory.buffer, threads, thread) } };
  }

  private stopWorkers(): void {
    this.pool?.stop();
    this.pool = undefined;
    this.engine.threads = 1;
  }

  private note(sentence: string): void {
    this.lastingNote = `${this.lastingNote} ${sentence}`.trim();
    this.busyNote = `${this.lastingNote} ${BUSY}`;
    this.engine.note = this.lastingNote;
  }
}

function threadsFor(bodies: number): number {
  return Math.max(1, Math.min(Math.floor(bodies / BODIES_PER_THREAD), MAX_THREADS));
}

/** Some features' tables have no rows in the largest worlds. */
export function checkFeaturesFit(tables: Tables, features: number): void {
  if (Object.values(tables).some((table) => table.rows === 0 && isInUse(table, features)))
    throw new RangeError(
      `a world with links or liquid has a capacity of at most ${MAX_FULL_CAPACITY} bodies`,
    );
}

function copyState(from: Store, to: Store): void {
  const { counts, settings, features } = from.world;
  to.world.counts.set(counts);
  to.world.settings.set(settings);
  for (const [name, table] of Object.entries(from.tables)) {
    const rows = table.count === undefined ? table.rows : counts[table.count];
    for (const [column, { width }] of isInUse(table, features[0]) ? persistentColumns(table.columns) : [])
      viewsOf(to, name)[column].set(viewsOf(from, name)[column].subarray(0, rows * width));
  }
}
