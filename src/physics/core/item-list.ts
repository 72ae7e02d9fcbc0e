import { doubled } from './columns.ts';

/** The most items that are sorted by insertion, which allocates nothing. */
const FEW = 64;

/** A list of whole numbers that is used again and again, and grows as it must. */
export class ItemList {
  /** Only the first `count` are in use. */
  items = new Int32Array(64);
  count = 0;

  add(item: number): void {
    if (this.count === this.items.length) this.items = doubled(this.items);
    this.items[this.count++] = item;
  }

  sort(): void {
    const { items, count } = this;
    if (count > FEW) items.subarray(0, count).sort();
    for (let k = 1; k < count; k++) {
      const item = items[k];
      let place = k;
      for (; place > 0 && items[place - 1] > item; place--) items[place] = items[place - 1];
      items[place] = item;
    }
  }

  /** Sorts, and leaves each item once. */
  sortDistinct(): void {
    const { items, count } = this;
    this.sort();
    this.count = 0;
    for (let k = 0; k < count; k++)
      if (k === 0 || items[k] !== items[this.count - 1]) items[this.count++] = items[k];
  }
}
