/** Looks inside the last step, for statistics and debug views. */

import type { Mutable } from '../core/bodies.ts';
import { DEFERRED, DELTA_X, DELTA_Y, RADIUS, STRIP_RECORD, X, Y } from '../core/constants.ts';
import { stripsFor } from '../core/store.ts';
import { wordOf } from '../core/strips.ts';
import { CIRCLES } from '../grid/constants.ts';
import type { StepStats } from '../types.ts';
import { BODY_A, BODY_CONTACTS, NORMAL_X, NORMAL_Y, STRIP_COUNTS, SURFACE_CONTACTS } from './constants.ts';
import { type ContactStore, contactAt, lanesIn } from './tables.ts';

export function countContacts(store: ContactStore, stats: Mutable<StepStats>): void {
  const { counts } = store.contactStrips;
  stats.contacts = stats.deferred = 0;
  for (let strip = 0; strip < stripsFor(store.grid.sizes[CIRCLES]); strip++) {
    stats.contacts +=
      counts[strip * STRIP_COUNTS + SURFACE_CONTACTS] + counts[strip * STRIP_COUNTS + BODY_CONTACTS];
    stats.deferred += store.strips.record[strip * STRIP_RECORD + DEFERRED];
  }
}

export function listContactPoints(store: ContactStore, out: Float32Array): number {
  const { floats, words } = store.contacts;
  const { motion, material, solver } = store.sorted;
  let count = 0;
  for (let strip = 0; strip < stripsFor(store.grid.sizes[CIRCLES]); strip++) {
    for (let n = 0; n < lanesIn(store, strip) && count < out.length >> 1; n++) {
      const contact = contactAt(strip, n);
      const at = wordOf(words[contact + BODY_A]);
      const radius = material[at + RADIUS];
      if (radius === 0) continue;
      out[count * 2] = motion[at + X] + solver[at + DELTA_X] + floats[contact + NORMAL_X] * radius;
      out[count * 2 + 1] = motion[at + Y] + solver[at + DELTA_Y] + floats[contact + NORMAL_Y] * radius;
      count++;
    }
  }
  return count;
}
