import { withRoom } from '../core/columns.ts';
import type { ItemList } from '../core/item-list.ts';

/** Comparing costs about as much for each index as reading so many words of the set. */
const WORDS_PER_INDEX = 16;

/** Puts indices in order, each once. Many are dealt into a set of bits and read back, which takes no comparisons. */
export class IndexOrder {
  /** All 0 between calls. */
  private bits = new Int32Array(0);

  /** All the indices are under `end`. */
  sort(list: ItemList, end: number): void {
    const words = (end + 31) >> 5;
    if (list.count * WORDS_PER_INDEX < words) {
      list.sortDistinct();
      return;
    }
    this.bits = withRoom(this.bits, words);
    const { bits } = this;
    const { items } = list;
    for (let k = 0; k < list.count; k++) bits[items[k] >> 5] |= 1 << items[k];
    let count = 0;
    for (let word = 0; word < words; word++) {
      for (let left = bits[word]; left !== 0; left &= left - 1)
        items[count++] = (word << 5) | (31 - Math.clz32(left & -left));
      bits[word] = 0;
    }
    list.count = count;
  }
}
