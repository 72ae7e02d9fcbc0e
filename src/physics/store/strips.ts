/** Finds strips and their contacts in the store. kernel/access.ts does the same in bytes. */

import { STRIP } from '../grid/packing.ts';
import { DUMMY_SPACING, GROUP, SOLIDS, STRIP_RECORD } from './layout.ts';
import { type Store, stripsFor } from './tables.ts';

export function stripCount(store: Store): number {
  return stripsFor(store.world.counts[SOLIDS]);
}

/** The sorted index past a strip's last body. */
export function stripEnd(store: Store, strip: number): number {
  return Math.min(store.world.counts[SOLIDS], (strip + 1) * STRIP);
}

/** A word of a strip's record. */
export function stripWord(store: Store, strip: number, word: number): number {
  return store.strips.record[strip * STRIP_RECORD + word];
}

export function dummyBody(store: Store, strip: number): number {
  return store.sizes.capacity + (strip + 1) * DUMMY_SPACING;
}

/** The word at which one of a strip's groups begins. */
export function groupAt(store: Store, strip: number, group: number): number {
  return (strip * store.sizes.groupsPerStrip + group) * GROUP;
}

/** The word of the `n`th contact from a group. Add a field's offset to reach that field. */
export function contactAt(group: number, n: number): number {
  return group + (n >> 2) * GROUP + (n & 3);
}
