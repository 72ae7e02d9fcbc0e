/** A worker's whole program. It makes its own views of the world's memory and serves the board until that closes. */

import { Context, type WorldMemory } from '../step/context.ts';
import { Tasks } from '../step/tasks.ts';
import { type TerrainMemory, viewTerrain } from '../terrain/tables.ts';
import { Board } from './board.ts';
import { receive } from './platform.ts';

export interface Briefing {
  memory: WorldMemory;
  thread: number;
  spins: number;
}

export interface TerrainUpdate {
  terrain: TerrainMemory;
  epoch: number;
}

/** The first message is the briefing, and each later one an update. */
export function serveWorld(): void {
  let serve: (update: TerrainUpdate) => void;
  receive<Briefing | TerrainUpdate>((message, reply) => {
    if ('terrain' in message) return serve(message);
    const { memory, thread, spins } = message;
    const context = new Context(memory, thread);
    const board = new Board(context.store.world.board);
    const tasks = new Tasks(context);
    serve = ({ terrain, epoch }) => {
      context.nearby.terrain = viewTerrain(terrain);
      board.epoch = epoch;
      board.serve(thread, tasks, spins);
    };
    reply();
  });
}
