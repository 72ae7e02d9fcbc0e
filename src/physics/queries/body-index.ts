/**
 * Finds the bodies near a region, as they are now. The first few searches after a step scan every body, which is
 * cheaper than indexing them. More than that share an index of their own, so a query never disturbs the step's order.
 */

import { BODIES } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import type { Store } from '../core/store.ts';
import { CircleIndex } from '../grid/circle-index.ts';
import { Search } from '../grid/search.ts';

/** This many passes over the bodies cost about as much as one sort. */
const SCANS_PER_SORT = 12;

export class BodyIndex implements Feature {
  readonly region = new Search();
  /** The public indices that the last `find` left, in no order. One may be there twice. */
  near = new Int32Array(0);
  private readonly store: Store;
  private readonly circles: CircleIndex;
  private everyBody = new Int32Array(0);
  private scans = 0;

  constructor(store: Store) {
    this.store = store;
    this.circles = new CircleIndex(store, () => true);
  }

  /** Also call it when every body may have moved. */
  reset(): void {
    this.scans = 0;
    this.circles.forget();
  }

  edited(index: number): void {
    this.circles.update(index);
  }

  removed(index: number): void {
    this.circles.update(index);
    this.circles.update(this.store.world.counts[BODIES]);
  }

  /** A distance within which a search is likely to find a few bodies. It is infinite while searches scan them all. */
  get spacing(): number {
    return this.scans < SCANS_PER_SORT ? Infinity : this.circles.spacing;
  }

  /** Lists in `near` the bodies that may touch `region`, and returns how many. */
  find(): number {
    const { store } = this;
    if (this.scans === SCANS_PER_SORT) {
      const found = this.circles.find(this.region);
      this.near = this.circles.found.items;
      return found;
    }
    const count = store.world.counts[BODIES];
    this.scans++;
    if (this.everyBody.length < count) this.everyBody = new Int32Array(store.capacity);
    this.near = this.everyBody;
    for (let index = 0; index < count; index++) this.near[index] = index;
    return count;
  }
}
