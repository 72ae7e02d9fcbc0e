/**
 * Finds the bodies near a region, as they are now. The first few searches after a step scan every body, which is
 * cheaper than indexing them. More than that share an index of their own, so a query never disturbs the step's order.
 */

import type { Crowd } from '../core/crowd.ts';
import type { Feature } from '../core/feature.ts';
import type { ItemList } from '../core/item-list.ts';
import { CircleIndex } from '../grid/circle-index.ts';
import { HAIR, Search } from '../grid/search.ts';

/** This many passes over the bodies cost about as much as one sort. */
const SCANS_PER_SORT = 12;

export class BodyIndex implements Feature {
  readonly region = new Search();
  private readonly crowd: Crowd;
  private readonly circles: CircleIndex;
  private scans = 0;

  constructor(crowd: Crowd) {
    this.crowd = crowd;
    this.circles = new CircleIndex(crowd, () => true);
  }

  /** The public indices that the last `find` left, in no order. One may be there twice. */
  get found(): ItemList {
    return this.circles.found;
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
    this.circles.update(this.crowd.count);
  }

  /** A distance within which a search is likely to find a few bodies. It is infinite while searches scan them all. */
  get spacing(): number {
    return this.scans < SCANS_PER_SORT ? Infinity : this.circles.spacing;
  }

  /** Lists in `found` the bodies that may touch `region`, and returns how many. */
  find(): number {
    const { found } = this.circles;
    if (this.scans === SCANS_PER_SORT) this.circles.find(this.region);
    else this.scan();
    return found.count;
  }

  /** Keeps those that reach the box round the region. It is a hair larger, so that rounding drops none. */
  private scan(): void {
    const { found } = this.circles;
    const { x, y, radius } = this.crowd.columns;
    const { x1, y1, x2, y2, margin } = this.region;
    const middleX = (x1 + x2) / 2;
    const middleY = (y1 + y2) / 2;
    const reach = margin + HAIR * (margin + Math.abs(x1) + Math.abs(y1) + Math.abs(x2) + Math.abs(y2));
    const halfWidth = Math.abs(x2 - x1) / 2 + reach;
    const halfHeight = Math.abs(y2 - y1) / 2 + reach;
    this.scans++;
    found.count = 0;
    for (let index = 0, count = this.crowd.count; index < count; index++) {
      const size = radius[index] * (1 + HAIR);
      // Either test alone is a coin toss for a wide view, so they are joined without a branch.
      const isNear =
        +(Math.abs(y[index] - middleY) - size <= halfHeight) &
        +(Math.abs(x[index] - middleX) - size <= halfWidth);
      if (isNear !== 0) found.add(index);
    }
  }
}
