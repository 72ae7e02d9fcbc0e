/**
 * Keeps the rows of `solids` dense and in two parts: first those that take part in the next step, and then the
 * inactive ones. Whenever a row moves, its body's `solid` follows.
 */

import { RowMover } from './columns.ts';
import { BODY_INDEX, SOLIDS } from './constants.ts';
import type { Store } from './store.ts';
import { activeCount } from './strips.ts';

export class SolidRows {
  private readonly store: Store;
  private readonly rows: RowMover;

  constructor(store: Store) {
    this.store = store;
    this.rows = new RowMover(store, SOLIDS);
  }

  /** Gives the body at a public index an active row, for the caller to fill. */
  add(index: number): void {
    const { bodies, solids, world } = this.store;
    const row = activeCount(this.store);
    this.move(row, world.counts[SOLIDS]++);
    bodies.solid[index] = row;
    solids.tags[(row << 2) + BODY_INDEX] = index;
  }

  remove(index: number): void {
    const { bodies, world } = this.store;
    this.activate(index);
    const lastActive = activeCount(this.store) - 1;
    this.move(lastActive, bodies.solid[index]);
    this.move(--world.counts[SOLIDS], lastActive);
  }

  /** Makes a body active, if it isn't. No active row moves. */
  activate(index: number): void {
    const row = this.store.bodies.solid[index];
    const firstInactive = activeCount(this.store);
    if (row < firstInactive) return;
    this.swap(row, firstInactive);
    this.store.world.inactive[0]--;
  }

  /** Takes an active row. The last active one takes its place. */
  deactivate(row: number): void {
    this.swap(row, activeCount(this.store) - 1);
    this.store.world.inactive[0]++;
  }

  private move(from: number, to: number): void {
    this.rows.move(from, to);
    if (from !== to) this.follow(to);
  }

  private swap(first: number, second: number): void {
    this.rows.swap(first, second);
    this.follow(first);
    this.follow(second);
  }

  private follow(row: number): void {
    this.store.bodies.solid[this.store.solids.tags[(row << 2) + BODY_INDEX]] = row;
  }
}
