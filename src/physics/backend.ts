/** Chooses how a world runs: SIMD or JavaScript, one thread or many. Whatever can't be had is noted and done without. */

import { checkWhole } from './check.ts';
import { MAX_THREADS } from './limits.ts';
import { reserve } from './reserve.ts';
import { Context, type WorldMemory } from './step/context.ts';
import type { Stepper } from './step/stepper.ts';
import { Tasks } from './step/tasks.ts';
import { bytesFor } from './store/columns.ts';
import { activeCount } from './store/strips.ts';
import { worldTables } from './store/tables.ts';
import { type Room, type TerrainStore, viewTerrain } from './terrain/tables.ts';
import { Board } from './threads/board.ts';
import { countCores, whyNoThreads } from './threads/platform.ts';
import { Pool } from './threads/pool.ts';
import type { ThreadedEngineOptions } from './types.ts';

/** With fewer bodies, handing out the tasks takes longer than it saves. */
const THREADED_FROM = 4000;
const BUSY = 'The cores are busy with other work, so it runs on one thread for now.';

export class Backend {
  readonly engine = { simd: false, threads: 1, note: '' };
  /** The calling thread's. */
  readonly context: Context;
  private terrainBytes = 0;
  /**
   * The garbage collector doesn't count shared memory, so it would let disposed worlds pile up. It counts this
   * buffer of the same size, which is never touched and so takes no real memory.
   */
  ballast: ArrayBuffer | undefined;
  private readonly memory: WorldMemory;
  private readonly tasks: Tasks;
  private readonly board: Board;
  private pool: Pool | undefined;
  /** What `engine.note` says while nothing is wrong for the moment. */
  private lastingNote = '';
  private busyNote = BUSY;
  private disposed = false;

  /** A backend whose workers are running, if it is to have any. */
  static async start(capacity: number, options: ThreadedEngineOptions): Promise<Backend> {
    const { threads = Math.min(countCores(), MAX_THREADS) } = options;
    checkWhole('threads', threads, 1, MAX_THREADS);
    const backend = new Backend(capacity, options.simd ?? true, threads);
    if (backend.memory.threads > 1) await backend.startWorkers();
    return backend;
  }

  constructor(capacity: number, simd: boolean, wantedThreads: number) {
    const obstacle = wantedThreads > 1 ? whyNoThreads() : '';
    if (obstacle) this.note(obstacle);
    const threads = obstacle || capacity < THREADED_FROM ? 1 : wantedThreads;
    this.memory = reserve(capacity, simd, threads, (sentence) => this.note(sentence));
    this.engine.simd = this.memory.module !== undefined;
    this.context = new Context(this.memory, 0);
    this.tasks = new Tasks(this.context);
    this.board = new Board(this.context.store.world.board);
  }

  private async startWorkers(): Promise<void> {
    const pool = new Pool(this.board, this.tasks, (reason) => {
      this.note(`A worker stopped, so it runs on one thread: ${reason}.`);
      this.pool = undefined;
      this.engine.threads = 1;
    });
    try {
      await pool.start(this.memory);
      this.pool = pool;
      this.engine.threads = this.memory.threads;
    } catch (error) {
      this.note(`A worker didn't start, so it runs on one thread: ${(error as Error).message}.`);
    }
  }

  /** All that the terrain's arrays reserve, and those of the world that it can touch. */
  get reserved(): number {
    const { sizes, world } = this.context.store;
    return bytesFor(worldTables(sizes), this.memory.threads, world.features[0]) + this.terrainBytes;
  }

  /** Gives every thread new, empty memory for the terrain. */
  replaceTerrain(room: Room, bytes: number): TerrainStore {
    const memory = { room, buffer: this.pool ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes) };
    this.terrainBytes = bytes;
    this.context.nearby.terrain = viewTerrain(memory);
    this.pool?.shareTerrain(memory);
    return this.context.nearby.terrain;
  }

  step(stepper: Stepper): void {
    this.checkAlive();
    const pool = activeCount(this.context.store) >= THREADED_FROM ? this.pool : undefined;
    const shares = pool?.governor.shares;
    this.engine.threads = shares ? this.memory.threads : 1;
    this.engine.note = pool && !shares ? this.busyNote : this.lastingNote;
    stepper.step(shares ? pool : this.tasks);
    pool?.governor.countStep(stepper.stats.stepMs);
  }

  checkAlive(): void {
    if (this.disposed) throw new Error('this world has been disposed');
    this.checkWhole();
  }

  checkWhole(): void {
    this.board.checkWhole();
  }

  dispose(): void {
    this.disposed = true;
    this.pool?.stop();
    this.pool = undefined;
    if (this.memory.threads > 1) this.ballast ??= new ArrayBuffer(this.reserved);
  }

  private note(sentence: string): void {
    this.lastingNote = `${this.lastingNote} ${sentence}`.trim();
    this.busyNote = `${this.lastingNote} ${BUSY}`;
    this.engine.note = this.lastingNote;
  }
}
