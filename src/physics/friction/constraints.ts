import { BODY_A, BODY_B, GROUPS_PER_STRIP } from '../contacts/constants.ts';
import { contactAt, surfaceLanes } from '../contacts/tables.ts';
import { dummyHandle, laneAt, noteFlags, stripHas, wordOf } from '../core/strips.ts';
import * as F from './constants.ts';
import type { FrictionStore } from './tables.ts';

/** Gives a strip's contacts their friction constraints. */
export function prepareFriction(store: FrictionStore, strip: number): void {
  const { floats } = store.friction;
  for (let n = 0, lanes = surfaceLanes(store, strip); n < lanes; n++) {
    if (floats[roughenSurface(store, strip, n) + F.ROLLING_ARM] > 0) noteFlags(store, strip, F.ROUGH);
  }
  if (stripHas(store, strip, F.ROUGH)) store.kernel.prepareFriction(strip);
}

/** Gives its coefficients to a contact with a surface that this thread has just written. Returns its constraint's word. */
export function roughenSurface(store: FrictionStore, strip: number, n: number): number {
  const { words } = store.contacts;
  const { angular, roughness } = store.sortedRotation;
  const { floats } = store.friction;
  const { hasFriction, friction, rollingResistance, spin } = store.surfaces;
  const contact = contactAt(strip, n);
  const constraint = strip * GROUPS_PER_STRIP * F.CONSTRAINT + laneAt(n, F.CONSTRAINT);
  const a = wordOf(words[contact + BODY_A]);
  const own = roughness[a + F.FRICTION];
  floats[constraint + F.PAIR_FRICTION] = own * (hasFriction[n] === 0 ? own : Math.sqrt(friction[n]));
  floats[constraint + F.ROLLING_ARM] =
    Math.max(roughness[a + F.ROLLING_RESISTANCE], rollingResistance[n]) * angular[a + F.ARM];
  if (words[contact + BODY_B] !== dummyHandle(store, strip))
    angular[wordOf(words[contact + BODY_B]) + F.SPIN] = spin[n];
  return constraint;
}

export function warmStart(store: FrictionStore, part: number): void {
  if (stripHas(store, part >> 1, F.ROUGH)) store.kernel.warmStartRough(part);
  else store.kernel.warmStart(part);
}
