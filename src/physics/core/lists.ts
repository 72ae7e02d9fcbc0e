/** The lists that a step reports. They grow as needed and never shrink, so a steady step allocates nothing. */

import type { Columns, TypedArray, Views } from './columns.ts';

export interface List {
  count: number;
  /** The entries that the arrays have room for. */
  room: number;
  readonly columns: Columns;
}

const FIRST_ROOM = 64;

export function createList<Of extends Columns>(columns: Of): List & Views<Of> {
  const list = { count: 0, room: 0, columns };
  reserveEntries(list, FIRST_ROOM);
  return list as List & Views<Of>;
}

export function arraysOf(list: List): Record<string, TypedArray> {
  return list as unknown as Record<string, TypedArray>;
}

/** Makes room for at least `count` entries, and keeps those that are there. */
export function reserveEntries(list: List, count: number): void {
  if (count <= list.room) return;
  const arrays = arraysOf(list);
  list.room = Math.max(count, list.room * 2);
  for (const [name, { type }] of Object.entries(list.columns)) {
    const larger = new type(new ArrayBuffer(list.room * type.BYTES_PER_ELEMENT));
    larger.set(arrays[name] ?? []);
    arrays[name] = larger;
  }
}

/** Adds an entry, and returns its index for the caller to fill. */
export function append(list: List): number {
  if (list.count === list.room) reserveEntries(list, list.count + 1);
  return list.count++;
}
