/** A worker's side of the pool. It keeps a store of its own up to date, and serves the board until that closes. */

import { type Arrays, bindKernel, type KernelMemory, type ScalarKernel } from '../kernel.ts';
import type { Phase, Stage } from '../stages.ts';
import { addToStore, type Store } from '../store.ts';
import { Board } from './board.ts';
import { listStages } from './flow.ts';
import { receive } from './platform.ts';

export interface Briefing {
  board: Int32Array;
  thread: number;
  spins: number;
}

export interface StoreUpdate {
  main?: { memory: KernelMemory; arrays: Arrays; capacity: number };
  extra?: object;
}

/** The first message is the briefing, and each later one an update. */
export function serve<Of extends Store>(listPhases: (store: Of) => Phase[], scalar: ScalarKernel): void {
  let update: (message: StoreUpdate & { epoch: number }) => void;
  receive<Briefing | Parameters<typeof update>[0]>((message, reply) => {
    if ('epoch' in message) return update(message);
    const board = new Board(message.board);
    const store = {} as Of;
    let stages: Stage[] | undefined;
    update = ({ main, extra, epoch }) => {
      const kernel = main && bindKernel(main.memory, main.arrays, main.capacity, scalar);
      addToStore(store, { ...(main && { ...main.arrays, capacity: main.capacity, kernel }), ...extra });
      stages ??= listStages(store, listPhases(store));
      board.epoch = epoch;
      board.serve(message.thread, stages, message.spins);
    };
    reply();
  });
}
