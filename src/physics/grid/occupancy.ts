/**
 * A bit for each square cell that holds a circle's centre, and a list of each cell's circles. A short flight reads
 * its neighbours from there, most often none, without a search. That pays when there are more flights than circles.
 * The cells wrap round, so the map's size follows the circles' number and not the world's size. A far circle can then
 * seem near, which only costs a test.
 */

import type { ItemList } from '../item-list.ts';
import type { Grid } from './grid.ts';
import { CIRCLES, LEVELS } from './packing.ts';

/** The map has at most this many cells for each circle, and more than a quarter of that. */
export const CELLS_PER_CIRCLE = 128;
/** Cells in a word. The map is at least one word wide. */
export const WORD_CELLS = 32;
/** Few cells are occupied, so their lists wrap round sooner than their bits: by this many doublings, each way. */
const LIST_FOLD = 2;
export const CELLS_PER_LIST = 1 << (2 * LIST_FOLD);
/** Cells are read in blocks of this size, which fill one word. A flight wider or higher than a block is wide is searched for. */
const BLOCK_COLUMNS = 8;
const BLOCK_ROWS = 4;
/** So is one with more circles than this in its cells, as when one huge circle has made the cells huge. */
const MOST_LISTED = 24;

/** A circle and its move. */
type Flight = Readonly<Record<'x' | 'y' | 'dx' | 'dy' | 'radius', number>>;

export class Occupancy {
  private readonly cells: Int32Array;
  /** The first circle in each list, and the one after each circle. -1 ends a list. */
  private readonly first: Int32Array;
  private readonly next: Int32Array;
  /** The map is `1 << sideBits` cells each way. */
  private sideBits = 0;
  /** The largest circle's radius, and the cells to a unit of length. NaN makes them doubles. */
  private radius = Number.NaN;
  private scale = Number.NaN;

  constructor({ cells, first, next }: Readonly<Record<'cells' | 'first' | 'next', Int32Array>>) {
    this.cells = cells;
    this.first = first;
    this.next = next;
  }

  /** Readies this thread to read the map of a sorted grid. */
  open({ sizes, levelRadius, levelScale }: Grid): void {
    const largest = Math.max(0, sizes[LEVELS] - 1);
    const mostCells = Math.max(sizes[CIRCLES] * CELLS_PER_CIRCLE, WORD_CELLS * WORD_CELLS);
    this.sideBits = (31 - Math.clz32(mostCells)) >> 1;
    this.radius = levelRadius[largest];
    this.scale = levelScale[largest];
  }

  /** Until it is opened again, every flight must be searched for. */
  close(): void {
    this.scale = Number.NaN;
  }

  draw(grid: Grid): void {
    this.open(grid);
    const { cells, first, next, sideBits, scale } = this;
    const { circles } = grid;
    const wrap = (1 << sideBits) - 1;
    cells.fill(0, 0, (1 << (2 * sideBits)) / WORD_CELLS);
    first.fill(-1, 0, (1 << (2 * sideBits)) / CELLS_PER_LIST);
    for (let circle = grid.sizes[CIRCLES] - 1; circle >= 0; circle--) {
      const column = Math.floor(circles[circle << 2] * scale) & wrap;
      const row = Math.floor(circles[(circle << 2) | 1] * scale) & wrap;
      cells[((row << sideBits) | column) >> 5] |= 1 << column;
      const list = listOf(column, row, sideBits);
      next[circle] = first[list];
      first[list] = circle;
    }
  }

  /** Adds to `near` all the circles that may reach the box round a flight, or returns false if that needs a search. */
  list({ x, y, dx, dy, radius }: Flight, near: ItemList): boolean {
    const { scale } = this;
    const middleX = (x + dx / 2) * scale;
    const middleY = (y + dy / 2) * scale;
    const halfWidth = (Math.abs(dx) / 2 + radius + this.radius) * scale;
    const halfHeight = (Math.abs(dy) / 2 + radius + this.radius) * scale;
    const left = Math.floor(middleX - halfWidth);
    const top = Math.floor(middleY - halfHeight);
    const columns = Math.floor(middleX + halfWidth) - left + 1;
    const rows = Math.floor(middleY + halfHeight) - top + 1;
    if (!(columns <= BLOCK_COLUMNS && rows <= BLOCK_COLUMNS)) return false;

    // The flight's columns in each of a block's rows. The shift below drops the rows past its last, without a branch.
    const wanted = Math.imul((1 << columns) - 1, 0x0101_0101);
    for (let row = top | 0, rest = rows | 0; rest > 0; rest -= BLOCK_ROWS, row = (row + BLOCK_ROWS) | 0) {
      const unwanted = BLOCK_COLUMNS * (BLOCK_ROWS - rest);
      const block = this.readBlock(left | 0, row) & (wanted >>> (unwanted & ~(unwanted >> 31)));
      if (block !== 0 && !this.listBlock(block, left | 0, row, near)) return false;
    }
    return true;
  }

  /** The bits of a block, a byte for each row. Reading all its rows costs less than guessing wrongly how many are needed. */
  private readBlock(left: number, top: number): number {
    const { cells, sideBits } = this;
    const wrap = (1 << sideBits) - 1;
    // The columns may run on into the row's next word.
    const word = (left & wrap) >> 5;
    const nextWord = (word + 1) & (wrap >> 5);
    let block = 0;
    // @unroll
    for (let row = 0; row < BLOCK_ROWS; row++) {
      const start = ((top + row) & wrap) << (sideBits - 5);
      const bits = (cells[start | word] >>> left) | ((cells[start | nextWord] << 1) << ~left);
      block |= (bits & 0xff) << (row * BLOCK_COLUMNS);
    }
    return block;
  }

  private listBlock(block: number, left: number, top: number, near: ItemList): boolean {
    const { first, next, sideBits } = this;
    for (let bits = block; bits !== 0; bits &= bits - 1) {
      const cell = 31 - Math.clz32(bits & -bits);
      const list = listOf(left + (cell & (BLOCK_COLUMNS - 1)), top + (cell >> 3), sideBits);
      for (let circle = first[list]; circle >= 0; circle = next[circle]) {
        if (near.count === MOST_LISTED) return false;
        near.add(circle);
      }
    }
    return true;
  }
}

function listOf(column: number, row: number, sideBits: number): number {
  const wrap = (1 << (sideBits - LIST_FOLD)) - 1;
  return ((row & wrap) << (sideBits - LIST_FOLD)) | (column & wrap);
}
