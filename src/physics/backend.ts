/** Chooses how a world runs: SIMD or TypeScript, one thread or many. Whatever can't be had is noted and done without. */

import { kernelCode, memoryFlagsAt } from 'inline:kernel';
import { attach, bytesFor, type WorldMemory } from './memory.ts';
import { SOLIDS, type StepState } from './step/state.ts';
import type { Runner, Tasks } from './step/tasks.ts';
import type { Board } from './threads/board.ts';
import { whyNoThreads } from './threads/platform.ts';
import { Pool } from './threads/pool.ts';

/** With fewer bodies, handing out the tasks takes longer than it saves. */
const THREADED_FROM = 4000;
const WASM_PAGE = 65_536;
const SHARED_MEMORY_FLAG = 2;

const compiled = new Map<boolean, WebAssembly.Module>();

/** A module must say whether its memory is shared, so there is one of each, a bit apart. */
function compileKernel(isShared: boolean): WebAssembly.Module {
  const bytes = Uint8Array.from(kernelCode.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  if (isShared) bytes[memoryFlagsAt] |= SHARED_MEMORY_FLAG;
  return new WebAssembly.Module(bytes);
}

export class Backend {
  readonly engine = { simd: false, threads: 1, note: '' };
  readonly state: StepState;
  readonly bytes: number;
  private readonly memory: WorldMemory;
  private readonly tasks: Tasks;
  private readonly board: Board;
  private readonly threads: number;
  private pool: Pool | undefined;
  private disposed = false;

  constructor(capacity: number, simd: boolean, threads: number) {
    const obstacle = threads > 1 ? whyNoThreads() : '';
    if (obstacle) this.note(obstacle);
    this.threads = obstacle || capacity < THREADED_FROM ? 1 : threads;
    this.bytes = bytesFor(capacity);
    const Buffer = this.threads > 1 ? SharedArrayBuffer : ArrayBuffer;
    this.memory = (simd && this.loadKernel(capacity)) || {
      capacity,
      memory: { buffer: new Buffer(this.bytes) },
    };
    this.engine.simd = this.memory.module !== undefined;
    ({ state: this.state, tasks: this.tasks, board: this.board } = attach(this.memory));
  }

  async startWorkers(): Promise<void> {
    if (this.threads === 1) return;
    const pool = new Pool(this.board, this.tasks, (reason) => {
      this.note(`A worker stopped, so it runs on one thread: ${reason}.`);
      this.pool = undefined;
      this.engine.threads = 1;
    });
    try {
      await pool.start(this.memory, this.threads);
      this.pool = pool;
      this.engine.threads = this.threads;
    } catch (error) {
      this.note(`A worker didn't start, so it runs on one thread: ${(error as Error).message}.`);
    }
  }

  /** What should run the next step's tasks. */
  runner(): Runner {
    this.checkAlive();
    const pool = this.state.counts[SOLIDS] >= THREADED_FROM ? this.pool : undefined;
    this.engine.threads = pool ? this.threads : 1;
    return pool ?? this.tasks;
  }

  checkAlive(): void {
    if (this.disposed) throw new Error('this world has been disposed');
    this.board.checkWhole();
  }

  dispose(): void {
    this.disposed = true;
    this.pool?.stop();
    this.pool = undefined;
  }

  private loadKernel(capacity: number): WorldMemory | undefined {
    const isShared = this.threads > 1;
    const pages = Math.ceil(this.bytes / WASM_PAGE);
    try {
      const module = compiled.get(isShared) ?? compileKernel(isShared);
      compiled.set(isShared, module);
      return {
        capacity,
        module,
        memory: new WebAssembly.Memory({ initial: pages, maximum: pages, shared: isShared }),
      };
    } catch (error) {
      this.note(
        `WebAssembly SIMD isn't available, so the TypeScript solver runs: ${(error as Error).message}.`,
      );
      return undefined;
    }
  }

  private note(sentence: string): void {
    this.engine.note = `${this.engine.note} ${sentence}`.trim();
  }
}
