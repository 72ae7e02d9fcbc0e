/**
 * Compares a step's pairs with the last step's, to tell which began and which ended. The history is all in the public
 * lists, so snapshots need no more. Each function is a task, and they come in the order of this file.
 */

import * as E from './arrays.ts';
import { copyContact, type EventArrays } from './arrays.ts';

/** Enters a segment's pairs in the table. A body may touch one piece in two places, and the harder touch stands for both. */
export function filePairs(events: EventArrays, segment: number): void {
  const { found, segments, table, sizes } = events;
  const isShared = sizes[E.IS_SHARED] !== 0;
  for (let k = segments.start[segment], end = k + segments.size[segment]; k < end; ) {
    const cell = probe(events, found, k);
    const twin = table[cell] - 1;
    // Another thread may have taken the cell since it was found empty.
    if (twin >= 0 && (found.a[twin] !== found.a[k] || found.b[twin] !== found.b[k])) continue;
    if (twin >= 0 && !isHarder(found, k, twin)) found.began[k] = E.APART;
    else {
      if (!isShared) table[cell] = k + 1;
      else if (Atomics.compareExchange(table, cell, twin + 1, k + 1) !== twin + 1) continue;
      if (twin >= 0) found.began[twin] = E.APART;
    }
    k++;
  }
}

function isHarder({ began, speed }: E.Contacts, k: number, other: number): boolean {
  if (began[k] !== began[other]) return began[k] < began[other];
  return speed[k] === speed[other] ? k < other : speed[k] > speed[other];
}

/** Marks the pairs that last, in both lists, and counts those of a chunk that have ended. */
export function matchPairs(events: EventArrays, chunk: number): void {
  const { found, contacts, chunks, table, sizes } = events;
  let ended = 0;
  for (let k = chunk * E.CHUNK, end = Math.min(k + E.CHUNK, sizes[E.BEFORE]); k < end; k++) {
    const match = table[probe(events, contacts, k)] - 1;
    contacts.began[k] = match < 0 ? E.APART : E.LASTING;
    if (match < 0) ended++;
    else found.began[match] = E.LASTING;
  }
  chunks.next[chunk] = ended;
}

export function listSeparations({ contacts, separations, chunks, sizes }: EventArrays, chunk: number): void {
  let next = chunks.next[chunk];
  for (let k = chunk * E.CHUNK, end = Math.min(k + E.CHUNK, sizes[E.BEFORE]); k < end; k++) {
    if (contacts.began[k] === E.LASTING) continue;
    separations.a[next] = contacts.a[k];
    separations.b[next++] = contacts.b[k];
  }
}

/** Counts a segment's real pairs, and empties its share of the table. */
export function countPairs({ found: { began }, segments, table, sizes }: EventArrays, segment: number): void {
  let count = 0;
  for (let k = segments.start[segment], end = k + segments.size[segment]; k < end; k++)
    count += +(began[k] <= E.TOUCHING);
  segments.next[segment] = count;
  const share = Math.ceil((sizes[E.MASK] + 1) / sizes[E.SEGMENTS]);
  table.fill(0, segment * share, (segment + 1) * share);
}

export function listContacts({ found, contacts, segments }: EventArrays, segment: number): void {
  let next = segments.next[segment];
  for (let k = segments.start[segment], end = k + segments.size[segment]; k < end; k++)
    if (found.began[k] <= E.TOUCHING) copyContact(found, k, contacts, next++);
}

/** The cell that holds a list's `k`th pair, or the empty one where it would go. */
function probe({ found, table, sizes }: EventArrays, list: E.Contacts, k: number): number {
  const mask = sizes[E.MASK];
  const a = list.a[k];
  const b = list.b[k];
  let cell = (Math.imul(Math.imul(a, 0x2c1b3c6d) ^ b, 0x297a2d39) >> 7) & mask;
  for (let entry = table[cell] - 1; entry >= 0; entry = table[cell] - 1) {
    if (found.a[entry] === a && found.b[entry] === b) break;
    cell = (cell + 1) & mask;
  }
  return cell;
}
