/**
 * A sleeper in a step has no weight, and no contacts but those with bodies that are awake. So where such a contact
 * bears a load, the sleeper is anchored, and the other body takes the whole change. A contact that bears none is left
 * as it is: a blow through it moves the sleeper by its true mass, which then wakes it.
 * So does a load that is far more than it bore in that direction as it fell asleep.
 */

import {
  BODY_A,
  BODY_B,
  IMPULSE,
  INV_MASS_A,
  INV_MASS_B,
  NORMAL_X,
  NORMAL_Y,
  SEPARATION,
} from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import {
  ASLEEP,
  BODY_INDEX,
  FLAGS,
  GRAVITY_SCALE,
  INV_MASS,
  RADIUS,
  STIFFNESS,
  STRIP,
  SUBSTEP_SECONDS,
  X,
  Y,
} from '../core/constants.ts';
import { uses } from '../core/store.ts';
import { stripEnd, stripHas, wordOf } from '../core/strips.ts';
import { ROTATION } from '../friction/constants.ts';
import * as S from './constants.ts';
import type { SleepStore } from './tables.ts';

/** A sleeper bears up to this many times its stress. Loads in a heap shift by less, unless the heap is giving way. */
const OVERLOAD = 3;
/** The furthest that a sleeper's neighbour may shift, in the sleeper's radii. Only a larger one is still calm after that. */
const MAX_SHIFT = 2 * S.STILL;

/**
 * A strip with so many anchors to each body may keep the stiffness, but not raise it. Bodies that are hemmed in by
 * anchors can't part, so they would sag as much at any stiffness, and ask for ever more.
 */
const HEMMED_IN = 0.2;

/** Call once the strip's records have gone back to the solids, which keep the true gravity. */
export function suspendSleepers(store: SleepStore, strip: number): void {
  const { material, tags } = store.sorted;
  if (uses(store, ROTATION)) store.kernel.setFrictionAside(strip);
  for (let at = (strip * STRIP) << 2, end = stripEnd(store, strip) << 2; at < end; at += 4) {
    if ((tags[at | FLAGS] & ASLEEP) !== 0) material[at | GRAVITY_SCALE] = 0;
  }
}

export function anchorSleepers(store: SleepStore, strip: number): void {
  if (!stripHas(store, strip, ASLEEP)) return;
  const { floats, words } = store.contacts;
  const { tags } = store.sorted;
  let anchors = 0;
  for (let n = surfaceLanes(store, strip), lanes = lanesIn(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const isA = (tags[wordOf(words[contact + BODY_A]) | FLAGS] & ASLEEP) !== 0;
    const isB = (tags[wordOf(words[contact + BODY_B]) | FLAGS] & ASLEEP) !== 0;
    if (!(isA || isB)) continue;
    const sleeper = wordOf(words[contact + (isA ? BODY_A : BODY_B)]);
    const other = wordOf(words[contact + (isA ? BODY_B : BODY_A)]);
    // Another strip's task may write the same mark, but nothing reads it in this stage.
    if (isOverloaded(store, sleeper, contact) || hasShifted(store, other, sleeper))
      store.sleepChanges.marks[sleeper >> 2] = S.STRAINED;
    if (floats[contact + IMPULSE] === 0) continue;
    anchors++;
    const invMass = floats[contact + INV_MASS_A] + floats[contact + INV_MASS_B];
    floats[contact + (isA ? INV_MASS_A : INV_MASS_B)] = 0;
    // A contact's stiffness follows its mass, so it would push harder as soon as one side fell asleep, and wake the other.
    if (floats[contact + SEPARATION] < 0)
      floats[contact + SEPARATION] *= floats[contact + (isA ? INV_MASS_B : INV_MASS_A)] / invMass;
  }
  if (anchors < HEMMED_IN * (stripEnd(store, strip) - strip * STRIP)) return;
  const { count } = store.substepRequests;
  count[strip] = Math.min(count[strip], store.world.settings[STIFFNESS]);
}

function isOverloaded(
  { contacts, sorted, sleep, world }: SleepStore,
  sleeper: number,
  contact: number,
): boolean {
  const { material, tags } = sorted;
  const { stress } = sleep;
  const at = tags[sleeper + BODY_INDEX] * S.STRESS;
  const x = contacts.floats[contact + NORMAL_X];
  const y = contacts.floats[contact + NORMAL_Y];
  const borne = x * x * stress[at + S.XX] + 2 * x * y * stress[at + S.XY] + y * y * stress[at + S.YY];
  const load =
    (contacts.floats[contact + IMPULSE] * material[sleeper + INV_MASS]) / world.settings[SUBSTEP_SECONDS];
  return load > OVERLOAD * borne + (S.DRIFT * material[sleeper + RADIUS]) / S.CALM_SECONDS;
}

function hasShifted(
  { sorted: { motion, material, tags }, sleep: { rest } }: SleepStore,
  body: number,
  sleeper: number,
): boolean {
  const at = tags[body + BODY_INDEX] * S.WATCH;
  const dx = motion[body + X] - rest[at + S.REST_X];
  const dy = motion[body + Y] - rest[at + S.REST_Y];
  const reach = MAX_SHIFT * material[sleeper + RADIUS];
  return dx * dx + dy * dy + rest[at + S.ROLLED] * rest[at + S.ROLLED] > reach * reach;
}
