/**
 * Finds the bodies near a region, as they are now. The first few searches after a step scan every body, which is
 * cheaper than indexing them. More than that share an index of their own, so a query never disturbs the step's order.
 */

import { Search } from '../grid/search.ts';
import type { Ids } from '../store/ids.ts';
import { BODIES } from '../store/layout.ts';
import type { Store } from '../store/tables.ts';
import { CircleIndex, SCANS_PER_SORT } from './circle-index.ts';

export class BodyIndex {
  readonly region = new Search();
  /** The public indices that the last `find` left, in no order. One may be there twice. */
  near = new Int32Array(0);
  private readonly store: Store;
  private readonly ids: Ids;
  private everyBody = new Int32Array(0);
  private circles: CircleIndex | undefined = undefined;
  private searches = 0;

  constructor(store: Store, ids: Ids) {
    this.store = store;
    this.ids = ids;
  }

  /** Call when every body may have moved. */
  forget(): void {
    this.searches = 0;
  }

  /** Call when a body has come, jumped or changed size. */
  noteEdit(index: number): void {
    if (this.searches > SCANS_PER_SORT) this.circles?.put(index);
  }

  /** Call before a body goes. */
  noteRemoval(index: number): void {
    if (this.searches > SCANS_PER_SORT) this.circles?.drop(index);
  }

  /** Lists in `near` the bodies that may touch `region`, and returns how many. */
  find(): number {
    const { store } = this;
    const count = store.world.counts[BODIES];
    if (this.searches < SCANS_PER_SORT) {
      this.searches++;
      if (this.everyBody.length < count) this.everyBody = new Int32Array(store.sizes.capacity);
      this.near = this.everyBody;
      for (let index = 0; index < count; index++) this.near[index] = index;
      return count;
    }

    this.circles ??= new CircleIndex(store, this.ids);
    if (this.searches === SCANS_PER_SORT) {
      this.searches++;
      this.circles.clear();
      for (let index = 0; index < count; index++) this.circles.put(index);
    }
    const found = this.circles.find(this.region);
    this.near = this.circles.found.items;
    return found;
  }
}
