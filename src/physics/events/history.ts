/** Compares each step's contacts with the last step's, to tell which began and which ended. */

import { append, type ContactList, createList, PAIR_COLUMNS, type PairList } from './lists.ts';

export class History {
  private readonly before = createList(PAIR_COLUMNS);
  /** An open-addressed table of this step's pairs: one more than a place in the list, or 0. */
  private table = new Int32Array(64);

  /** Call before a step overwrites the list. The history is then all in the public lists, and snapshots need no more. */
  remember(contacts: PairList): void {
    this.before.count = 0;
    for (let k = 0; k < contacts.count; k++) copyPair(contacts, k, this.before);
  }

  compare(now: ContactList, separations: PairList): void {
    const { before } = this;
    separations.count = 0;
    if (now.count + before.count === 0) return;
    const mask = (2 << (32 - Math.clz32(now.count))) - 1;
    if (this.table.length <= mask) this.table = new Int32Array(mask + 1);
    this.table.fill(0, 0, mask + 1);
    for (let k = 0; k < now.count; k++) {
      this.table[this.probe(now, now, k, mask)] = k + 1;
      now.began[k] = 1;
    }

    for (let k = 0; k < before.count; k++) {
      const match = this.table[this.probe(now, before, k, mask)];
      if (match > 0) now.began[match - 1] = 0;
      else copyPair(before, k, separations);
    }
  }

  /** The cell that holds a list's `k`th pair, or the empty one where it would go. */
  private probe(now: PairList, list: PairList, k: number, mask: number): number {
    const a = list.a[k];
    const b = list.b[k];
    let cell = (Math.imul(Math.imul(a, 0x2c1b3c6d) ^ b, 0x297a2d39) >> 7) & mask;
    for (; this.table[cell] > 0; cell = (cell + 1) & mask) {
      const entry = this.table[cell] - 1;
      if (now.a[entry] === a && now.b[entry] === b) break;
    }
    return cell;
  }
}

function copyPair(source: PairList, k: number, target: PairList): void {
  const entry = append(target);
  target.a[entry] = source.a[k];
  target.b[entry] = source.b[k];
}
