/** Carries the impulses between grains and rigid bodies from step to step, under the ids of both and the number of the part. */

import { allocate, type Memory, persistent, type Views, withRoom } from '../../core/columns.ts';
import { ItemList } from '../../core/item-list.ts';
import { createList, type List, moveEntry, reserveEntries } from '../../core/lists.ts';
import { IMPULSES } from './records.ts';

export const CACHE_COLUMNS = {
  grain: persistent(Float64Array),
  body: persistent(Float64Array),
  part: persistent(Int32Array),
  impulses: persistent(Float32Array, IMPULSES),
};

type Entries = Views<typeof CACHE_COLUMNS>;

/** The table's words: how many entries there are, the mask of its cells, and those. A cell is one more than an entry, or 0. */
const ENTRIES = 0;
const MASK = 1;
const CELLS = 2;

export class CouplingCache {
  /** It holds the last step's until `restart`. An entry without a normal impulse counts as absent. */
  readonly list: List & Entries;
  /** Of the last step's, by open addressing. */
  table: Int32Array;
  /** The entries that are to outlast this step as they are, in order. */
  readonly waiting = new ItemList();

  constructor(memory: Memory) {
    this.list = createList(CACHE_COLUMNS, 0, memory);
    this.table = allocate(Int32Array, 0, memory);
  }

  /** Makes room for `fillTable`. */
  begin(): void {
    const cells = 2 << (32 - Math.clz32(this.list.count));
    this.table = withRoom(this.table, CELLS + cells);
    this.table[ENTRIES] = this.list.count;
    this.table[MASK] = cells - 1;
    this.waiting.count = 0;
  }

  /** Drops all but those that wait, and adds so many entries for the tasks to write. Returns the first of those. */
  restart(added: number): number {
    const { list, waiting } = this;
    for (let k = 0; k < waiting.count; k++) if (waiting.items[k] !== k) moveEntry(list, waiting.items[k], k);
    list.count = waiting.count + added;
    reserveEntries(list, list.count);
    return waiting.count;
  }

  rescale(ratio: number): void {
    const { impulses, count } = this.list;
    for (let at = 0; at < count * IMPULSES; at++) impulses[at] *= ratio;
  }
}

export function fillTable(entries: Entries, table: Int32Array): void {
  const { grain, body, part, impulses } = entries;
  table.fill(0, CELLS, CELLS + table[MASK] + 1);
  for (let entry = 0; entry < table[ENTRIES]; entry++)
    if (impulses[entry * IMPULSES] !== 0)
      table[probe(entries, table, grain[entry], body[entry], part[entry])] = entry + 1;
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
  const mask = table[MASK];
  let cell = (Math.imul(Math.imul(body + part, 0x2c1b3c6d) ^ grain, 0x297a2d39) >> 7) & mask;
  for (; table[CELLS + cell] > 0; cell = (cell + 1) & mask) {
    const entry = table[CELLS + cell] - 1;
    if (entries.grain[entry] === grain && entries.body[entry] === body && entries.part[entry] === part) break;
  }
  return CELLS + cell;
}
