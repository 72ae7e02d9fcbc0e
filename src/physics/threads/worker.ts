/** A worker's whole program. It makes its own views of the world's memory and serves the board until that closes. */

import { attach, type WorldMemory } from '../memory.ts';
import { receive } from './platform.ts';

export interface Briefing {
  memory: WorldMemory;
  thread: number;
  spins: number;
}

export function serveWorld(): void {
  receive<Briefing>(({ memory, thread, spins }, reply) => {
    const { board, tasks } = attach(memory);
    reply();
    board.serve(thread, tasks, spins);
  });
}
