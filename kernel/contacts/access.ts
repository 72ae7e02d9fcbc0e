/** Finds a strip's contacts, and reads and changes their two sides. Links share the first fields, and use these too. */

import * as C from '../../src/physics/contacts/constants';
import { DELTA_X, SOLVER, VX, VY, X, Y } from '../../src/physics/core/constants';
import { contactStrips, contacts, runs, sorted } from '../columns';
import { dot, field, intAt, laneAt, setField } from '../core/access';
import { add, Floats, gatherOne, mul, nextLanes, relative, scatter, scatterOpposite } from '../lanes/index';

export function stripCounts(strip: i32): usize {
  return contactStrips.counts + strip * C.STRIP_COUNTS * 4;
}

export function groupAt(strip: i32, group: i32): usize {
  return contacts.floats + (strip * C.GROUPS_PER_STRIP + group) * C.GROUP * 4;
}

/** A strip's contacts with surfaces take so many lanes from its first group on, and those between bodies follow. */
export function surfaceLanes(strip: i32): i32 {
  return intAt(stripCounts(strip), C.SURFACE_GROUPS) * 4;
}

export function lanesIn(strip: i32): i32 {
  return intAt(stripCounts(strip), C.GROUPS) * 4;
}

export function contactAt(strip: i32, n: i32): usize {
  return laneAt(groupAt(strip, 0), n, C.GROUP);
}

export function contactsEnd(strip: i32): usize {
  return contactAt(strip, lanesIn(strip));
}

/** Part `2 × strip` is a strip's contacts with surfaces and within its level, and the next is those with larger levels. */
export function partStart(part: i32): usize {
  return groupAt(part >> 1, (part & 1) === 0 ? 0 : intAt(stripCounts(part >> 1), C.NEAR_GROUPS));
}

export function partEnd(part: i32): usize {
  return groupAt(part >> 1, intAt(stripCounts(part >> 1), (part & 1) === 0 ? C.NEAR_GROUPS : C.GROUPS));
}

/** Where the run that begins at a group ends. */
export function runEnd(first: usize): usize {
  return first + (load<u8>(runs.groups + groupOf(first)) as i32) * C.GROUP * 4;
}

export function nextHeld(own: usize): usize {
  return nextLanes(own, C.HELD);
}

export function nextContacts(at: usize): usize {
  return nextLanes(at, C.GROUP);
}

/** A word of the material of each contact's body A. */
export function ofA(at: usize, word: i32): Floats {
  return gatherOne(sorted.material, at + C.BODY_A * 4, word);
}

export function ofB(at: usize, word: i32): Floats {
  return gatherOne(sorted.material, at + C.BODY_B * 4, word);
}

export function invMassOf(at: usize): Floats {
  return add(field(at, C.INV_MASS_A), field(at, C.INV_MASS_B));
}

/** B's velocity or move less A's, along the normal. `word` is that of the vector's x. */
export function alongNormal(at: usize, word: i32): Floats {
  return dot(
    relative(SOLVER, at, word),
    relative(SOLVER, at, word + 1),
    field(at, C.NORMAL_X),
    field(at, C.NORMAL_Y),
  );
}

/** Writes B's x, y, vx and vy less A's to four fields in a row. */
export function holdMotion(motion: usize, at: usize, to: usize): void {
  const x = relative(motion, at, X);
  const y = relative(motion, at, Y);
  const vx = relative(motion, at, VX);
  const vy = relative(motion, at, VY);
  setField(to, 0, x);
  setField(to, 4, y);
  setField(to, 8, vx);
  setField(to, 12, vy);
}

export function separationOf(at: usize): Floats {
  return add(field(at, C.SEPARATION), alongNormal(at, DELTA_X));
}

/** Gives B an impulse and A its opposite. */
export function applyImpulse(at: usize, x: Floats, y: Floats): void {
  const invMassA = field(at, C.INV_MASS_A);
  const invMassB = field(at, C.INV_MASS_B);
  scatterOpposite(SOLVER, at + C.BODY_A * 4, mul(x, invMassA), mul(y, invMassA));
  scatter(SOLVER, at + C.BODY_B * 4, mul(x, invMassB), mul(y, invMassB));
}

export function applyAlongNormal(at: usize, impulse: Floats): void {
  applyImpulse(at, mul(impulse, field(at, C.NORMAL_X)), mul(impulse, field(at, C.NORMAL_Y)));
}

/** The number, among all the strips' groups, of the one that holds a contact. */
export function groupOf(contact: usize): i32 {
  return ((contact - contacts.floats) as i32) / (C.GROUP * 4);
}
