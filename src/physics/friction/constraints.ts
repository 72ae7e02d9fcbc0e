import { BODY_A, BODY_B, GROUPS_PER_STRIP } from '../contacts/constants.ts';
import { contactAt, surfaceLanes } from '../contacts/tables.ts';
import { dummyHandle, laneAt, noteFlags, stripHas, wordOf } from '../core/strips.ts';
import * as F from './constants.ts';
import type { FrictionStore } from './tables.ts';

/** Gives a strip's contacts their friction constraints. */
export function prepareFriction(store: FrictionStore, strip: number): void {
  const { words } = store.contacts;
  const { angular, roughness } = store.sortedRotation;
  const { floats } = store.friction;
  const { friction, rollingResistance, spin } = store.surfaces;
  const dummy = dummyHandle(store, strip);
  for (let n = 0, lanes = surfaceLanes(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const constraint = strip * GROUPS_PER_STRIP * F.CONSTRAINT + laneAt(n, F.CONSTRAINT);
    const a = wordOf(words[contact + BODY_A]);
    const arm = Math.max(roughness[a + F.ROLLING_RESISTANCE], rollingResistance[n]) * angular[a + F.ARM];
    floats[constraint + F.PAIR_FRICTION] = roughness[a + F.FRICTION] * Math.sqrt(friction[n]);
    floats[constraint + F.ROLLING_ARM] = arm;
    if (arm > 0) noteFlags(store, strip, F.ROUGH);
    if (words[contact + BODY_B] !== dummy) angular[wordOf(words[contact + BODY_B]) + F.SPIN] = spin[n];
  }
  if (stripHas(store, strip, F.ROUGH)) store.kernel.prepareFriction(strip);
}

export function warmStart(store: FrictionStore, strip: number): void {
  if (stripHas(store, strip, F.ROUGH)) store.kernel.warmStartRough(strip);
  else store.kernel.warmStart(strip);
}
