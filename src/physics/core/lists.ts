/** Tables that grow as needed and never shrink, so a steady step allocates nothing. */

import { allocate, type Columns, type Memory, resized, type TypedArray, type Views } from './columns.ts';

export interface List {
  count: number;
  /** The entries that the arrays have room for. */
  room: number;
  readonly columns: Columns;
}

const FIRST_ROOM = 64;

/** With a room of 0 it takes no memory until it is used. */
export function createList<Of extends Columns>(
  columns: Of,
  room: number = FIRST_ROOM,
  memory: Memory = ArrayBuffer,
): List & Views<Of> {
  const arrays = Object.entries(columns).map(([name, { type, width }]) => [
    name,
    allocate(type, room * width, memory),
  ]);
  return Object.fromEntries([['count', 0], ['room', room], ['columns', columns], ...arrays]);
}

export function arraysOf(list: List): Record<string, TypedArray> {
  return list as unknown as Record<string, TypedArray>;
}

/** Its arrays alone, which can be posted to a worker. */
export function viewsOfList<Of extends List>(list: Of): Of {
  const entries = Object.keys(list.columns).map((name) => [name, arraysOf(list)[name]]);
  return Object.fromEntries(entries) as unknown as Of;
}

export function bytesOfList(list: List): number {
  let bytes = 0;
  for (const name in list.columns) bytes += arraysOf(list)[name].byteLength;
  return bytes;
}

/** Makes room for at least `count` entries, and keeps those that are there. */
export function reserveEntries(list: List, count: number): void {
  if (count <= list.room) return;
  const arrays = arraysOf(list);
  list.room = Math.max(count, list.room * 2, FIRST_ROOM);
  for (const [name, { width }] of Object.entries(list.columns))
    arrays[name] = resized(arrays[name], list.room * width);
}

/** Adds an entry, and returns its index for the caller to fill. */
export function append(list: List): number {
  if (list.count === list.room) reserveEntries(list, list.count + 1);
  return list.count++;
}

/** As `append`, for an entry that holds 0. */
export function appendEmpty(list: List): number {
  const entry = append(list);
  for (const name in list.columns) {
    const { width } = list.columns[name];
    arraysOf(list)[name].fill(0, entry * width, (entry + 1) * width);
  }
  return entry;
}

export function moveEntry(list: List, from: number, to: number): void {
  for (const name in list.columns) {
    const { width } = list.columns[name];
    arraysOf(list)[name].copyWithin(to * width, from * width, (from + 1) * width);
  }
}

/** Moves the last entry into the gap. */
export function removeEntry(list: List, entry: number): void {
  moveEntry(list, --list.count, entry);
}

/** Trades the contents of two lists of the same columns. */
export function swapLists(first: List, second: List): void {
  const { count, room } = first;
  first.count = second.count;
  first.room = second.room;
  second.count = count;
  second.room = room;
  for (const name in first.columns) {
    const values = arraysOf(first)[name];
    arraysOf(first)[name] = arraysOf(second)[name];
    arraysOf(second)[name] = values;
  }
}
