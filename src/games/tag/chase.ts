/**
 * One chase on the grid. The target answers two of every three moves, so a player who closes in with each
 * move gains at least a cell in three, and always catches it.
 */
import type { Random } from '../../index.ts';
import { CELLS } from './layout.ts';

export interface Cell {
  readonly x: number;
  readonly y: number;
}

export const DIRECTIONS = {
  up: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  down: { x: 0, y: 1 },
  right: { x: 1, y: 0 },
} as const;
export type Direction = keyof typeof DIRECTIONS;

/** The target rests on one move in this many. */
const REST_EVERY = 3;
/** The least distance between the two at the start, in moves. */
const START_DISTANCE = 12;

export class Chase {
  player: Cell;
  target: Cell;
  moves = 0;
  private readonly random: Random;

  constructor(random: Random) {
    this.random = random;
    do {
      this.player = { x: random.int(CELLS), y: random.int(CELLS) };
      this.target = { x: random.int(CELLS), y: random.int(CELLS) };
    } while (distance(this.player, this.target) < START_DISTANCE);
  }

  get caught(): boolean {
    return distance(this.player, this.target) === 0;
  }

  /** Whether the target will sit out the next move. */
  get restsNext(): boolean {
    return (this.moves + 1) % REST_EVERY === 0;
  }

  /** Counts a move, and returns false if it ran into the edge. */
  move(direction: Direction): boolean {
    const { restsNext } = this;
    const next = neighbour(this.player, DIRECTIONS[direction]);
    this.moves++;
    this.player = next ?? this.player;
    if (!this.caught && !restsNext) this.dodge();
    return next !== undefined;
  }

  /** Steps to the neighbour farthest from the player. Room to run breaks a tie, and then chance does. */
  private dodge(): void {
    const from = this.target;
    let best = -Infinity;
    for (const offset of Object.values(DIRECTIONS)) {
      const cell = neighbour(from, offset);
      if (!cell) continue;
      const appeal = distance(cell, this.player) * CELLS + room(cell) + this.random.next();
      if (appeal <= best) continue;
      best = appeal;
      this.target = cell;
    }
  }
}

function neighbour(cell: Cell, offset: Cell): Cell | undefined {
  const x = cell.x + offset.x;
  const y = cell.y + offset.y;
  return x >= 0 && x < CELLS && y >= 0 && y < CELLS ? { x, y } : undefined;
}

function distance(a: Cell, b: Cell): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** Cells to the nearest side plus cells to the nearest end: 0 in a corner, and always under `CELLS`. */
function room({ x, y }: Cell): number {
  return Math.min(x, CELLS - 1 - x) + Math.min(y, CELLS - 1 - y);
}
