/** Carries the impulses between grains and rigid bodies from step to step, under the ids of both and the number of the part. */

import { persistent, withRoom } from '../../core/columns.ts';
import { append, createList, swapLists } from '../../core/lists.ts';

/** The normal, tangent and rolling impulses. */
export const IMPULSES = 3;

const COLUMNS = {
  grain: persistent(Float64Array),
  body: persistent(Float64Array),
  part: persistent(Int32Array),
  impulses: persistent(Float32Array, IMPULSES),
};

export class CouplingCache {
  readonly list = createList(COLUMNS, 0);
  /** The last step's, from `begin` on. */
  readonly last = createList(COLUMNS, 0);
  /** An open-addressed table of those: one more than an entry, or 0. */
  private table = new Int32Array(0);
  private mask = 0;

  begin(): void {
    const { list, last } = this;
    swapLists(list, last);
    list.count = 0;
    this.mask = (2 << (32 - Math.clz32(last.count))) - 1;
    this.table = withRoom(this.table, this.mask + 1).fill(0, 0, this.mask + 1);
    for (let entry = 0; entry < last.count; entry++)
      this.table[this.probe(last.grain[entry], last.body[entry], last.part[entry])] = entry + 1;
  }

  /** The entry of `last`, or -1. */
  find(grain: number, body: number, part: number): number {
    return this.table[this.probe(grain, body, part)] - 1;
  }

  /** Returns the word of its impulses, for the caller to fill. */
  add(grain: number, body: number, part: number): number {
    const { list } = this;
    const entry = append(list);
    list.grain[entry] = grain;
    list.body[entry] = body;
    list.part[entry] = part;
    return entry * IMPULSES;
  }

  rescale(ratio: number): void {
    const { impulses, count } = this.list;
    for (let at = 0; at < count * IMPULSES; at++) impulses[at] *= ratio;
  }

  private probe(grain: number, body: number, part: number): number {
    const { table, mask, last } = this;
    let cell = (Math.imul(Math.imul(body + part, 0x2c1b3c6d) ^ grain, 0x297a2d39) >> 7) & mask;
    for (; table[cell] > 0; cell = (cell + 1) & mask) {
      const entry = table[cell] - 1;
      if (last.grain[entry] === grain && last.body[entry] === body && last.part[entry] === part) break;
    }
    return cell;
  }
}
