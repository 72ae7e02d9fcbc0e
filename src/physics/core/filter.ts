/** A filter is packed into one word, as `category | mask << 16`. */

import type { Filter } from '../types.ts';
import { checkObject, checkWhole } from './check.ts';

const DEFAULT_FILTER = 0xffff_0001 | 0;

/** Checks a filter and packs it. Parts left out come from `base`. */
export function packFilter(filter: Filter, base: number = DEFAULT_FILTER): number {
  checkObject('filter', filter, 'an object with a category, a mask or both');
  const { category = base & 0xffff, mask = base >>> 16 } = filter;
  checkWhole('category', category, 0, 0xffff);
  // A mask written as ~BIT is negative.
  checkWhole('mask', mask, -0x1_0000, 0xffff);
  return category | (mask << 16);
}

export function unpackFilter(filter: number): Required<Filter> {
  return { category: filter & 0xffff, mask: filter >>> 16 };
}

export function filtersMeet(a: number, b: number): boolean {
  return (a & (b >>> 16)) !== 0 && (b & (a >>> 16)) !== 0;
}

export function meetsNothing(filter: number): boolean {
  return filter >>> 16 === 0;
}

/** A query is in every category. */
export function queryFilter(mask: number): number {
  return 0xffff | (mask << 16);
}
