/** Lists each body's contacts. A strip's are filed only when a step first asks for a body that they may move. */

import { BODY_A, BODY_B, INV_MASS_A, INV_MASS_B } from '../contacts/constants.ts';
import { contactAt, extentOf, lanesIn } from '../contacts/tables.ts';
import { HANDLE_SHIFT, STRIP, STRIP_BITS } from '../core/constants.ts';
import { ItemList } from '../core/item-list.ts';
import { stripsFor } from '../core/store.ts';
import { activeCount, stripCount } from '../core/strips.ts';
import { LEVELS } from '../grid/constants.ts';
import type { BounceStore } from './tables.ts';

export const NO_EDGE = -1;
/** Bits of a strip's state: its contacts are filed; so are all those of its bodies. */
const FILED = 1;
const COMPLETE = 2;

export class ContactGraph {
  /** Two numbers for each edge: the word of its contact, and the same body's next edge. */
  private readonly edges = new ItemList();
  private readonly store: BounceStore;
  private first = new Int32Array(0);
  private states = new Uint8Array(0);

  constructor(store: BounceStore) {
    this.store = store;
  }

  clear(): void {
    const { capacity } = this.store;
    if (this.first.length < capacity) {
      this.first = new Int32Array(capacity);
      this.states = new Uint8Array(stripsFor(capacity));
    }
    this.first.fill(NO_EDGE, 0, activeCount(this.store));
    this.states.fill(0);
    this.edges.count = 0;
  }

  /** The sorted index of a contact's body A, at side 0, or B. It is -1 for a side that the contact can't move. */
  bodyAt(contact: number, side: number): number {
    const { floats, words } = this.store.contacts;
    if (floats[contact + (side === 0 ? INV_MASS_A : INV_MASS_B)] === 0) return -1;
    return words[contact + (side === 0 ? BODY_A : BODY_B)] >> HANDLE_SHIFT;
  }

  firstEdge(body: number): number {
    if (body < 0) return NO_EDGE;
    if ((this.states[body >> STRIP_BITS] & COMPLETE) === 0) this.complete(body >> STRIP_BITS);
    return this.first[body];
  }

  nextEdge(edge: number): number {
    return this.edges.items[edge + 1];
  }

  contactOf(edge: number): number {
    return this.edges.items[edge];
  }

  private complete(strip: number): void {
    const { store, states } = this;
    const { extentLow, extentHigh } = store.contactStrips;
    const levels = store.grid.sizes[LEVELS];
    for (let other = 0, strips = stripCount(store); other < strips; other++) {
      for (let at = extentOf(other), end = at + levels; at < end && (states[other] & FILED) === 0; at++)
        if (extentLow[at] < (strip + 1) * STRIP && extentHigh[at] >= strip * STRIP) this.file(other);
    }
    states[strip] |= COMPLETE;
  }

  private file(strip: number): void {
    const { edges, first } = this;
    for (let n = 0, lanes = lanesIn(this.store, strip); n < lanes; n++) {
      const contact = contactAt(strip, n);
      for (let side = 0; side < 2; side++) {
        const body = this.bodyAt(contact, side);
        if (body < 0) continue;
        edges.add(contact);
        edges.add(first[body]);
        first[body] = edges.count - 2;
      }
    }
    this.states[strip] |= FILED;
  }
}
