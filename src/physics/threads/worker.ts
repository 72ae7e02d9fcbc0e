/** A worker's whole program. It makes its own views of the world's memory and serves the board until that closes. */

import { Context, type WorldMemory } from '../step/context.ts';
import { Tasks } from '../step/tasks.ts';
import { Board } from './board.ts';
import { receive } from './platform.ts';

export interface Briefing {
  memory: WorldMemory;
  thread: number;
  spins: number;
}

export function serveWorld(): void {
  receive<Briefing>(({ memory, thread, spins }, reply) => {
    const context = new Context(memory, thread);
    reply();
    new Board(context.store.world.board).serve(thread, new Tasks(context), spins);
  });
}
