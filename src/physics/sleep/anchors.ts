/**
 * A sleeper in a step has no weight, and no contacts but those with bodies that are awake. So where such a contact
 * bears a load, the sleeper is anchored, and the other body takes the whole change. A contact that bears none is left
 * as it is: a blow through it moves the sleeper by its true mass, which then wakes it.
 */

import { BODY_A, BODY_B, IMPULSE, INV_MASS_A, INV_MASS_B, SEPARATION } from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import { ASLEEP, FLAGS, GRAVITY_SCALE, STRIP } from '../core/constants.ts';
import { stripEnd, stripHas, wordOf } from '../core/strips.ts';
import type { SleepStore } from './tables.ts';

/** Call once the strip's records have gone back to the solids, which keep the true gravity. */
export function suspendSleepers(store: SleepStore, strip: number): void {
  const { material, tags } = store.sorted;
  store.kernel.setRowsAside(strip);
  for (let at = (strip * STRIP) << 2, end = stripEnd(store, strip) << 2; at < end; at += 4) {
    if ((tags[at | FLAGS] & ASLEEP) !== 0) material[at | GRAVITY_SCALE] = 0;
  }
}

export function anchorSleepers(store: SleepStore, strip: number): void {
  if (!stripHas(store, strip, ASLEEP)) return;
  const { floats, words } = store.contacts;
  const { tags } = store.sorted;
  for (let n = surfaceLanes(store, strip), lanes = lanesIn(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const isA = (tags[wordOf(words[contact + BODY_A]) | FLAGS] & ASLEEP) !== 0;
    const isB = (tags[wordOf(words[contact + BODY_B]) | FLAGS] & ASLEEP) !== 0;
    if (!(isA || isB) || floats[contact + IMPULSE] === 0) continue;
    const invMass = floats[contact + INV_MASS_A] + floats[contact + INV_MASS_B];
    floats[contact + (isA ? INV_MASS_A : INV_MASS_B)] = 0;
    // A contact's stiffness follows its mass, so it would push harder as soon as one side fell asleep, and wake the other.
    if (floats[contact + SEPARATION] < 0)
      floats[contact + SEPARATION] *= floats[contact + (isA ? INV_MASS_B : INV_MASS_A)] / invMass;
  }
}
