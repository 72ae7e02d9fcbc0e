/** Finds strips and records in the store. kernel/core/access.ts does the same in bytes. */

import * as L from './constants.ts';
import { type Store, sortedRows, stripsFor } from './store.ts';

/** The solids that take part in a step. */
export function activeCount({ world }: Store): number {
  return world.counts[L.SOLIDS] - world.inactive[0];
}

export function projectileCount({ world }: Store): number {
  return world.counts[L.BODIES] - world.counts[L.SOLIDS];
}

/** Those that share this step. No result may depend on it. */
export function threadsAtWork({ flow }: Store): number {
  return flow.sizes[L.THREADS];
}

export function stripCount(store: Store): number {
  return stripsFor(activeCount(store));
}

/** The sorted index past a strip's last body. */
export function stripEnd(store: Store, strip: number): number {
  return Math.min(activeCount(store), (strip + 1) * L.STRIP);
}

/** An inactive solid's row of the sorted records is free, so it can stand there as if it were in the step. Returns the row. */
export function standIn({ solids, sorted }: Store, row: number): number {
  for (let at = row << 2; at < (row + 1) << 2; at++) {
    sorted.motion[at] = solids.motion[at];
    sorted.material[at] = solids.material[at];
    sorted.tags[at] = solids.tags[at];
    sorted.solver[at] = 0;
  }
  return row;
}

/** Whether any body in a strip's constraints has one of these flags. */
export function stripHas({ strips }: Store, strip: number, flags: number): boolean {
  return (strips.record[strip * L.STRIP_RECORD + L.FLAGS_SEEN] & flags) !== 0;
}

export function noteFlags({ strips }: Store, strip: number, flags: number): void {
  strips.record[strip * L.STRIP_RECORD + L.FLAGS_SEEN] |= flags;
}

/** Counts constraints that a strip had no room for. */
export function defer({ strips }: Store, strip: number, count: number): void {
  strips.record[strip * L.STRIP_RECORD + L.DEFERRED] += count;
}

export function dummyHandle({ capacity }: Store, strip: number): number {
  return (capacity + (strip + 1) * L.DUMMY_SPACING) << L.HANDLE_SHIFT;
}

/** Takes the next of a strip's rows for moving surfaces, and returns its handle. */
export function takeSurfaceRow({ capacity, strips }: Store, strip: number): number {
  const row = strip * L.SURFACES_PER_STRIP + strips.record[strip * L.STRIP_RECORD + L.SURFACES]++;
  return (sortedRows(capacity) + row) << L.HANDLE_SHIFT;
}

/** The word at which the records of the body with a handle begin. */
export function wordOf(handle: number): number {
  return handle >> 2;
}

/** The word of the `n`th lane in a run of groups of so many words. Add a field's offset to it. */
export function laneAt(n: number, words: number): number {
  return (n >> 2) * words + (n & 3);
}
