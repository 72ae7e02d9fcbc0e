/** The lists of events, and what the tasks that fill them work on. */

import { persistent, scratch, type Views } from '../core/columns.ts';
import type { List } from '../core/lists.ts';
import type { TerrainStore } from '../terrain/tables.ts';

export const PAIR_COLUMNS = { a: persistent(Float64Array), b: persistent(Float64Array) };
export const CONTACT_COLUMNS = {
  ...PAIR_COLUMNS,
  began: persistent(Uint8Array),
  normalX: persistent(Float32Array),
  normalY: persistent(Float32Array),
  speed: persistent(Float32Array),
};

/** A stretch of the pairs that a step has found: a strip's, or with a strip of -1 the calling thread's. `next` is its place in the public list. */
export const SEGMENT_COLUMNS = {
  strip: scratch(Int32Array),
  start: scratch(Int32Array),
  size: scratch(Int32Array),
  next: scratch(Int32Array),
};
/** The last step's pairs are taken so many at a time. Each such chunk has a count of those that ended, and then their place. */
export const CHUNK = 2048;
export const CHUNK_COLUMNS = { next: scratch(Int32Array) };

export type Contacts = Views<typeof CONTACT_COLUMNS>;
export type ContactList = List & Contacts;

/** How a pair was found. The first two are also the values of `began`. */
export const LASTING = 0;
export const TOUCHING = 1;
/** A perfectly elastic body at rest hops by a step of gravity. That keeps a contact going, but doesn't begin one. */
export const HOPPING = 2;
export const APART = 3;

/** `sizes`: the segments, the last step's pairs, the table's mask, and whether threads share the work. */
export const SEGMENTS = 0;
export const BEFORE = 1;
export const MASK = 2;
export const IS_SHARED = 3;
export const SIZES = 4;

export interface EventArrays {
  readonly sizes: Int32Array;
  /** This step's pairs, with `began` as how each was found. The public list holds the last step's until the end. */
  readonly found: Contacts;
  readonly contacts: Contacts;
  readonly separations: Views<typeof PAIR_COLUMNS>;
  readonly segments: Views<typeof SEGMENT_COLUMNS>;
  readonly chunks: Views<typeof CHUNK_COLUMNS>;
  /** An open-addressed table of the found pairs: one more than a place in that list, or 0. A step leaves all at 0. */
  readonly table: Int32Array;
}

export type EventStore = TerrainStore & { readonly events: EventArrays };

export function copyContact(source: Contacts, from: number, target: Contacts, to: number): void {
  target.a[to] = source.a[from];
  target.b[to] = source.b[from];
  target.began[to] = source.began[from];
  target.normalX[to] = source.normalX[from];
  target.normalY[to] = source.normalY[from];
  target.speed[to] = source.speed[from];
}
