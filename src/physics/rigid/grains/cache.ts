/** Carries the impulses between grains and rigid bodies from step to step, under the ids of both and the number of the part. */

import { allocate, type Memory, persistent, type Views, withRoom } from '../../core/columns.ts';
import { ItemList } from '../../core/item-list.ts';
import { append, createList, type List } from '../../core/lists.ts';
import { IMPULSES } from './records.ts';

export const CACHE_COLUMNS = {
  grain: persistent(Float64Array),
  body: persistent(Float64Array),
  part: persistent(Int32Array),
  impulses: persistent(Float32Array, IMPULSES),
};

type Entries = Views<typeof CACHE_COLUMNS>;

export class CouplingCache {
  /** It holds the last step's until `restart`. */
  readonly list: List & Entries;
  /** An open-addressed table of those: one more than an entry, or 0. Its first word is the mask of its cells, which follow. */
  table: Int32Array;
  /** The entries that are to outlast this step as they are, in order. */
  readonly waiting = new ItemList();

  constructor(memory: Memory) {
    this.list = createList(CACHE_COLUMNS, 0, memory);
    this.table = allocate(Int32Array, 0, memory);
  }

  begin(): void {
    const { list } = this;
    const cells = 2 << (32 - Math.clz32(list.count));
    const table = withRoom(this.table, cells + 1).fill(0, 0, cells + 1);
    this.table = table;
    this.waiting.count = 0;
    table[0] = cells - 1;
    for (let entry = 0; entry < list.count; entry++)
      table[probe(list, table, list.grain[entry], list.body[entry], list.part[entry])] = entry + 1;
  }

  /** Drops all but those that wait. */
  restart(): void {
    const { list, waiting } = this;
    list.count = 0;
    for (let k = 0; k < waiting.count; k++) {
      const entry = waiting.items[k];
      this.add(list.grain[entry], list.body[entry], list.part[entry], list.impulses, entry);
    }
  }

  /** Takes its impulses from an entry of an array of them. */
  add(grain: number, body: number, part: number, impulses: Float32Array, from: number): void {
    const { list } = this;
    const entry = append(list);
    list.grain[entry] = grain;
    list.body[entry] = body;
    list.part[entry] = part;
    for (let word = 0; word < IMPULSES; word++)
      list.impulses[entry * IMPULSES + word] = impulses[from * IMPULSES + word];
  }

  rescale(ratio: number): void {
    const { impulses, count } = this.list;
    for (let at = 0; at < count * IMPULSES; at++) impulses[at] *= ratio;
  }
}

/** The last step's entry, or -1. */
export function findEntry(
  entries: Entries,
  table: Int32Array,
  grain: number,
  body: number,
  part: number,
): number {
  return table[probe(entries, table, grain, body, part)] - 1;
}

function probe(entries: Entries, table: Int32Array, grain: number, body: number, part: number): number {
  const mask = table[0];
  let cell = (Math.imul(Math.imul(body + part, 0x2c1b3c6d) ^ grain, 0x297a2d39) >> 7) & mask;
  for (; table[cell + 1] > 0; cell = (cell + 1) & mask) {
    const entry = table[cell + 1] - 1;
    if (entries.grain[entry] === grain && entries.body[entry] === body && entries.part[entry] === part) break;
  }
  return cell + 1;
}
