/**
 * One chase on the grid. The target walks on two of every three moves, and has a few leaps for when the player comes
 * next to it. So walking straight at it always catches it in the end, but herding it into a corner, where it can't
 * leap, is much quicker.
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
export const LEAPS = 3;
/** In moves: how near the player must be for it to back away, and how far it leaps. */
const WARY_DISTANCE = 4;
const LEAP_DISTANCE = 5;
/** The `room` that it wants where it lands. */
const LANDING_ROOM = 6;
/** The least distance between the two at the start, in moves. */
const START_DISTANCE = 12;

export class Chase {
  player: Cell;
  target: Cell;
  moves = 0;
  leaps = LEAPS;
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

  get isCornered(): boolean {
    return room(this.target) === 0;
  }

  /** Whether the target won't walk on the next move. */
  get restsNext(): boolean {
    return (this.moves + 1) % REST_EVERY === 0;
  }

  /** Counts a move, and returns false if it ran into the edge. */
  move(direction: Direction): boolean {
    const { restsNext } = this;
    const next = neighbour(this.player, DIRECTIONS[direction]);
    this.moves++;
    this.player = next ?? this.player;
    const gap = distance(this.player, this.target);
    if (gap === 0 || (gap <= WARY_DISTANCE && this.isCornered)) return next !== undefined;
    if (gap === 1 && this.leaps > 0) this.leap();
    else if (!restsNext) this.walk(gap <= WARY_DISTANCE);
    return next !== undefined;
  }

  /** A wary target backs away, and a calm one makes for the middle. */
  private walk(isWary: boolean): void {
    const cells = Object.values(DIRECTIONS).flatMap((offset) => neighbour(this.target, offset) ?? []);
    const away = (cell: Cell): number => distance(cell, this.player);
    this.goToBest(cells, (cell) =>
      isWary ? away(cell) * CELLS + room(cell) : room(cell) * 2 * CELLS + away(cell),
    );
  }

  /** It lands as far from the player as it can, but clear of the edges. */
  private leap(): void {
    const cells = Array.from({ length: CELLS * CELLS }, (_, k) => ({
      x: k % CELLS,
      y: Math.floor(k / CELLS),
    }));
    const inReach = cells.filter((cell) => distance(cell, this.target) <= LEAP_DISTANCE);
    this.leaps--;
    this.goToBest(
      inReach,
      (cell) => Math.min(room(cell), LANDING_ROOM) * CELLS + distance(cell, this.player),
    );
  }

  /** Chance breaks a tie. */
  private goToBest(cells: readonly Cell[], appealOf: (cell: Cell) => number): void {
    let best = -Infinity;
    for (const cell of cells) {
      const appeal = appealOf(cell) + this.random.next();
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
