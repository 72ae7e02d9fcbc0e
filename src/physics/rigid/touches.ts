/** Notes each meeting of a body that asked for events, before its patch is merged with those of other pieces. */

import { scratch } from '../core/columns.ts';
import { append, createList } from '../core/lists.ts';
import type { Shared } from './shared.ts';

const COLUMNS = {
  /** The owner's id and flags, and the other side's. */
  a: scratch(Float64Array),
  b: scratch(Float64Array),
  flagsA: scratch(Int32Array),
  flagsB: scratch(Int32Array),
  size: scratch(Float64Array),
  /** The word of its patch, and once that is written, of its lane. */
  place: scratch(Int32Array),
  lane: scratch(Int32Array),
  /** How fast the two were closing as the step began. */
  speed: scratch(Float64Array),
};

export class Touches {
  readonly list = createList(COLUMNS, 0);
  private readonly shared: Shared;
  /** The first whose patch isn't written yet. */
  private waiting = 0;

  constructor(shared: Shared) {
    this.shared = shared;
  }

  begin(): void {
    this.list.count = this.waiting = 0;
  }

  /** `other` is a body's row, or `~piece`. */
  add(row: number, other: number, patch: number): void {
    const { list } = this;
    const { bodies, store, meeting } = this.shared;
    const { id, flags } = bodies.list;
    const entry = append(list);
    list.a[entry] = id[row];
    list.b[entry] = other < 0 ? store.terrain.pieces.id[~other] : id[other];
    list.flagsA[entry] = flags[row];
    list.flagsB[entry] = other < 0 ? 0 : flags[other];
    list.size[entry] = meeting.size;
    list.place[entry] = patch;
  }

  place(patch: number, lane: number): void {
    const { list } = this;
    for (let entry = this.waiting; entry < list.count; entry++)
      if (list.place[entry] === patch) list.lane[entry] = lane;
  }

  /** Call once the patches of a pair are written. */
  close(): void {
    this.waiting = this.list.count;
  }
}
