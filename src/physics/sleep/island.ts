/**
 * Dynamic bodies that links join sleep and wake as one island. So no link ever has one end asleep and one awake,
 * and a sleeping link simply keeps its impulse.
 */

import { DYNAMIC } from '../core/constants.ts';
import { ItemList } from '../core/item-list.ts';
import { firstEnd, NO_END, partnerAt } from '../links/ends.ts';
import { CALM, READY } from './constants.ts';
import type { SleepStore } from './tables.ts';

/** A value of `sleepChanges.marks`, for a body that has been taken into the island. */
const TAKEN = CALM + 1;

export class Island {
  /** Public indices. */
  readonly members = new ItemList();
  private readonly store: SleepStore;

  constructor(store: SleepStore) {
    this.store = store;
  }

  /**
   * Gathers the island of a body that is marked as ready to sleep, and says whether all of it is. It stops at the
   * first that isn't, and clears the marks that it passed, so each body is looked at once however many ask.
   */
  isReady(index: number): boolean {
    const { members } = this;
    const { solid } = this.store.bodies;
    const { marks } = this.store.sleepChanges;
    let isReady = marks[solid[index]] === READY;
    members.count = 0;
    this.take(index);
    for (let k = 0; k < members.count && isReady; k++) isReady = this.takePartners(members.items[k]);
    for (let k = 0; k < members.count; k++) marks[solid[members.items[k]]] = 0;
    return isReady;
  }

  private takePartners(index: number): boolean {
    const { store } = this;
    const { flags, solid, vx, vy } = store.bodies;
    for (let end = firstEnd(store, index); end !== NO_END; end = store.links.nextEnd[end]) {
      const other = partnerAt(store, end);
      const mark = store.sleepChanges.marks[solid[other]];
      if (mark === READY) this.take(other);
      else if ((flags[other] & DYNAMIC) === 0 ? vx[other] !== 0 || vy[other] !== 0 : mark !== TAKEN)
        return false;
    }
    return true;
  }

  private take(index: number): void {
    this.store.sleepChanges.marks[this.store.bodies.solid[index]] = TAKEN;
    this.members.add(index);
  }
}
