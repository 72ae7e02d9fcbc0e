/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight.
 * An impulse is filed under its owner's sorted index, with its partner's index, or `~piece` for terrain.
 */

import { BODY_A, BODY_B, DAMPED, IMPULSE, STRIP } from './layout.ts';
import {
  FLAGS_SEEN,
  GROUPS,
  groupAt,
  laneAt,
  STRIP_RECORD,
  type StepState,
  stripEnd,
  TERRAIN_GROUPS,
} from './state.ts';

export function holdImpulses(state: StepState, strip: number): void {
  const { contacts, contactBodies, contactPiece, heldCount, heldPartner, heldImpulse, strips, capacity } =
    state;
  heldCount.fill(0, strip * STRIP, stripEnd(state, strip));
  if ((strips[strip * STRIP_RECORD + FLAGS_SEEN] & DAMPED) === 0) return;
  const firstWord = groupAt(state, strip, 0);
  const terrainLanes = strips[strip * STRIP_RECORD + TERRAIN_GROUPS] * 4;
  const lanes = strips[strip * STRIP_RECORD + GROUPS] * 4;
  for (let n = 0; n < lanes; n++) {
    const lane = laneAt(firstWord, n);
    const impulse = contacts[lane + IMPULSE];
    if (impulse === 0) continue;
    const owner = contactBodies[lane + BODY_A];
    const entry = heldCount[owner]++ * capacity + owner;
    heldPartner[entry] =
      n < terrainLanes ? ~contactPiece[strip * state.terrainLanes + n] : contactBodies[lane + BODY_B];
    heldImpulse[entry] = impulse;
  }
}

/** The entry that the last step filed for a pair, or -1. A new or moved body's former index is -1. */
export function findHeld(state: StepState, owner: number, partner: number): number {
  if (owner < 0) return -1;
  const { heldPartner, capacity } = state;
  for (let left = state.heldCount[owner], entry = owner; left > 0; left--, entry += capacity) {
    if (heldPartner[entry] === partner) return entry;
  }
  return -1;
}
