/** A world's memory, and the arrays and tasks that each thread makes over it. */

import { Arena, measure } from './arena.ts';
import { scalarKernel } from './step/scalar-kernel.ts';
import { simdKernel } from './step/simd-kernel.ts';
import { StepState } from './step/state.ts';
import { Tasks } from './step/tasks.ts';
import { Board } from './threads/board.ts';

/** All of this can be posted to a worker, if the memory is shared. */
export type WorldMemory = { capacity: number } & (
  | { module: WebAssembly.Module; memory: WebAssembly.Memory }
  | { module?: undefined; memory: { buffer: ArrayBufferLike } }
);

export function bytesFor(capacity: number): number {
  return measure((arena) => [new Board(arena), new StepState(arena, capacity)]);
}

export function attach(world: WorldMemory): { board: Board; state: StepState; tasks: Tasks } {
  const arena = new Arena(world.memory.buffer);
  const board = new Board(arena);
  const state = new StepState(arena, world.capacity);
  const kernel = world.module ? simdKernel(world.module, world.memory, state) : scalarKernel(state);
  return { board, state, tasks: new Tasks(state, kernel) };
}
