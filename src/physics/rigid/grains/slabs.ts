/**
 * Deals the contacts between grains and rigid bodies out to tasks. The bodies are lined up along the way in which they are
 * most spread, and cut into slabs that have about as many contacts. A slab's task has its bodies to itself, so it solves
 * with their true mass. The contacts of a grain that touches two slabs make the border, which the calling thread takes
 * afterwards. All of it depends only on where the bodies are, so the result is the same on any number of threads.
 *
 *    slab 0     slab 1     slab 2
 *   ┌──┐ ┌──┐ ┌──┐ ┌──┐   ┌──┐ ┌──┐
 *  o└──┘o└──┘x└──┘o└──┘o o└──┘o└──┘o      x is on the border
 */

import { withRoom } from '../../core/columns.ts';
import { ItemList } from '../../core/item-list.ts';
import { MAX_RIGIDS } from '../../core/limits.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import * as G from './records.ts';

/** There is a slab for each so many contacts, up to MAX_SLABS. Fewer wouldn't be worth a task. */
const SLAB_CONTACTS = 64;
const BORDER = G.MAX_SLABS;
/** A key sorts by a place or a slab, which lies above the body's row. */
const ROW_BITS = 32 - Math.clz32(MAX_RIGIDS - 1);
const ROW_MASK = (1 << ROW_BITS) - 1;
const LAST_PLACE = (1 << (30 - ROW_BITS)) - 1;

export class Slabs {
  /** The rows of the bodies that have contacts, which the caller lists. `deal` makes keys of them. */
  readonly keys = new ItemList();
  private readonly store: CouplingStore;
  /** By sorted index. Only that of a grain with a contact means anything. */
  private slabOfGrain = new Uint8Array(0);
  private slabOfContact = new Uint8Array(0);

  constructor(store: CouplingStore) {
    this.store = store;
  }

  /** Takes the number of contacts. */
  deal(count: number): void {
    const { sizes, firstInOrder, firstMember } = this.store.rigid.work;
    this.slabOfGrain = withRoom(this.slabOfGrain, this.store.capacity);
    this.slabOfContact = withRoom(this.slabOfContact, count);
    const wanted = Math.max(1, Math.min(G.MAX_SLABS, (count / SLAB_CONTACTS) | 0));
    if (wanted > 1) this.cut(wanted, count);
    const slabs = this.listMembers();
    sizes[G.SLABS] = slabs;
    this.findBorder(count);
    let inner = 0;
    for (let slab = 0; slab < slabs; slab++) {
      firstInOrder[slab] = inner;
      for (let member = firstMember[slab]; member < firstMember[slab + 1]; member++)
        inner = this.listInner(member, inner);
    }
    firstInOrder[slabs] = inner;
    const { words, order } = this.store.rigid.contacts;
    for (let k = 0, listed = inner; listed < count; k++)
      if (this.slabOfGrain[words[k * G.WORDS + G.GRAIN] >> 2] === BORDER) order[listed++] = k;
  }

  /** Leaves the keys in the order of their slabs, and then of their rows. */
  private cut(slabs: number, contacts: number): void {
    const { keys } = this;
    const { spans } = this.store.rigid.work;
    this.lineUp();
    for (let k = 0, before = 0; k < keys.count; k++) {
      const row = keys.items[k] & ROW_MASK;
      const own = spans[row * G.SPANS + G.CONTACTS_END] - spans[row * G.SPANS + G.FIRST_CONTACT];
      keys.items[k] = (((slabs * (before + own / 2)) / contacts) << ROW_BITS) | row;
      before += own;
    }
    keys.sort();
  }

  private lineUp(): void {
    const { items, count } = this.keys;
    const { movers } = this.store.rigid;
    let way = S.X;
    let start = 0;
    let length = 0;
    for (let axis = S.X; axis <= S.Y; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let k = 0; k < count; k++) {
        low = Math.min(low, movers[items[k] * S.MOVER + axis]);
        high = Math.max(high, movers[items[k] * S.MOVER + axis]);
      }
      if (high - low <= length) continue;
      way = axis;
      start = low;
      length = high - low;
    }
    for (let k = 0; k < count && length > 0; k++)
      items[k] |= ((LAST_PLACE * (movers[items[k] * S.MOVER + way] - start)) / length) << ROW_BITS;
    this.keys.sort();
  }

  /** Numbers the slabs that aren't empty, and returns how many there are. */
  private listMembers(): number {
    const { slabOfContact } = this;
    const { items, count } = this.keys;
    const { members, firstMember, spans } = this.store.rigid.work;
    let slabs = 0;
    for (let k = 0; k < count; k++) {
      const row = items[k] & ROW_MASK;
      if (k === 0 || items[k] >> ROW_BITS !== items[k - 1] >> ROW_BITS) firstMember[slabs++] = k;
      members[k] = row;
      for (
        let each = spans[row * G.SPANS + G.FIRST_CONTACT], end = spans[row * G.SPANS + G.CONTACTS_END];
        each < end;
        each++
      )
        slabOfContact[each] = slabs - 1;
    }
    firstMember[slabs] = count;
    return slabs;
  }

  private findBorder(count: number): void {
    const { slabOfGrain, slabOfContact } = this;
    const { words } = this.store.rigid.contacts;
    for (let k = 0; k < count; k++) slabOfGrain[words[k * G.WORDS + G.GRAIN] >> 2] = slabOfContact[k];
    for (let k = 0; k < count; k++) {
      const grain = words[k * G.WORDS + G.GRAIN] >> 2;
      if (slabOfGrain[grain] !== slabOfContact[k]) slabOfGrain[grain] = BORDER;
    }
  }

  /** Goes on filling `order` with a body's contacts that aren't on the border. Returns how many it then has. */
  private listInner(member: number, listed: number): number {
    const { slabOfGrain } = this;
    const { work, contacts } = this.store.rigid;
    const { words, order } = contacts;
    const own = work.members[member] * G.SPANS;
    let next = listed;
    for (let k = work.spans[own + G.FIRST_CONTACT], end = work.spans[own + G.CONTACTS_END]; k < end; k++)
      if (slabOfGrain[words[k * G.WORDS + G.GRAIN] >> 2] !== BORDER) order[next++] = k;
    return next;
  }
}
