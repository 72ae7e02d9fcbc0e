/** Compares each step's contacts with the last step's, to tell which began and which ended. */

import { persistent, type Views } from '../core/columns.ts';
import { append, createList, type List } from '../core/lists.ts';

export const PAIR_COLUMNS = { a: persistent(Float64Array), b: persistent(Float64Array) };
export const CONTACT_COLUMNS = {
  ...PAIR_COLUMNS,
  began: persistent(Uint8Array),
  normalX: persistent(Float32Array),
  normalY: persistent(Float32Array),
  speed: persistent(Float32Array),
};

type PairList = List & Views<typeof PAIR_COLUMNS>;
export type ContactList = List & Views<typeof CONTACT_COLUMNS>;

/** How a pair was found. The first two are also the values of `began`. */
const LASTING = 0;
export const TOUCHING = 1;
/** A perfectly elastic body at rest hops by a step of gravity. That keeps a contact going, but doesn't begin one. */
export const HOPPING = 2;
export const APART = 3;

export class History {
  private readonly before = createList(PAIR_COLUMNS);
  /** An open-addressed table of this step's pairs: one more than a place in the list, or 0. */
  private table = new Int32Array(64);

  /** Call before a step overwrites the list. The history is then all in the public lists, and snapshots need no more. */
  remember(contacts: PairList): void {
    this.before.count = 0;
    for (let k = 0; k < contacts.count; k++) copyPair(contacts, k, this.before);
  }

  /** Takes a list whose `began` holds how each pair was found. Leaves each real pair once, with `began` as 0 or 1. */
  compare(now: ContactList, separations: PairList): void {
    const { before } = this;
    separations.count = 0;
    if (now.count + before.count === 0) return;
    const mask = (2 << (32 - Math.clz32(now.count))) - 1;
    if (this.table.length <= mask) this.table = new Int32Array(mask + 1);
    this.table.fill(0, 0, mask + 1);
    for (let k = 0; k < now.count; k++) {
      // A body may touch one piece in two places. The harder touch stands for both.
      const cell = this.probe(now, now, k, mask);
      const twin = this.table[cell] - 1;
      const wins =
        twin < 0 ||
        now.began[k] < now.began[twin] ||
        (now.began[k] === now.began[twin] && now.speed[k] > now.speed[twin]);
      if (twin >= 0) now.began[wins ? twin : k] = APART;
      if (wins) this.table[cell] = k + 1;
    }

    for (let k = 0; k < before.count; k++) {
      const match = this.table[this.probe(now, before, k, mask)];
      if (match > 0) now.began[match - 1] = LASTING;
      else copyPair(before, k, separations);
    }
    const found = now.count;
    now.count = 0;
    for (let k = 0; k < found; k++) if (now.began[k] <= TOUCHING) moveContact(now, k, now.count++);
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

export function moveContact(
  { a, b, began, normalX, normalY, speed }: ContactList,
  from: number,
  to: number,
): void {
  a[to] = a[from];
  b[to] = b[from];
  began[to] = began[from];
  normalX[to] = normalX[from];
  normalY[to] = normalY[from];
  speed[to] = speed[from];
}

function copyPair(source: PairList, k: number, target: PairList): void {
  const entry = append(target);
  target.a[entry] = source.a[k];
  target.b[entry] = source.b[k];
}
