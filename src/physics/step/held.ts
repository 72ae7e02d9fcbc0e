/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight.
 * Each body has MAX_OWNED entries, filed under its sorted index: a partner's index, or `~piece` for terrain, and
 * an impulse. Those in use come first, and the rest hold 0. kernel/held.ts mirrors `recall` and `hold`.
 */

import { STRIP } from '../grid/packing.ts';
import type { Kernel } from './kernel.ts';
import { BODY_A, BODY_B, DAMPED, FORMER, IMPULSE, MAX_OWNED, nextLane } from './layout.ts';
import * as S from './state.ts';

/** A body's first entry. The table begins with an empty row for index -1, which new and moved bodies have. */
function firstEntry(body: number): number {
  return (body + 1) * MAX_OWNED;
}

/** The entry that the last step filed for a pair, or entry 0, which is always empty. */
export function findHeld(state: S.StepState, owner: number, partner: number): number {
  const { heldPartner, heldImpulse } = state;
  for (let entry = firstEntry(owner); entry < firstEntry(owner + 1) && heldImpulse[entry] > 0; entry++) {
    if (heldPartner[entry] === partner) return entry;
  }
  return 0;
}

/** Gives each contact the impulse that its pair ended the last step with. The lower index was the owner. */
export function recall(state: S.StepState, start: number, end: number): void {
  const { contacts, contactBodies, heldImpulse } = state;
  const { tags } = state.sorted;
  for (let lane = start | 0; lane < end; lane = nextLane(lane)) {
    const a = tags[(contactBodies[lane + BODY_A] << 2) + FORMER];
    const b = tags[(contactBodies[lane + BODY_B] << 2) + FORMER];
    contacts[lane + IMPULSE] = heldImpulse[findHeld(state, Math.min(a, b), Math.max(a, b))];
  }
}

export function hold(state: S.StepState, start: number, end: number): void {
  for (let lane = start | 0; lane < end; lane = nextLane(lane))
    file(state, lane, state.contactBodies[lane + BODY_B]);
}

function file(state: S.StepState, lane: number, partner: number): void {
  const impulse = state.contacts[lane + IMPULSE];
  if (impulse === 0) return;
  const owner = state.contactBodies[lane + BODY_A];
  const entry = firstEntry(owner) + state.heldCount[owner]++;
  state.heldPartner[entry] = partner;
  state.heldImpulse[entry] = impulse;
}

/** Replaces a strip's entries with this step's. */
export function holdStrip(state: S.StepState, kernel: Kernel, strip: number): void {
  const { strips, stripHolds } = state;
  const record = strip * S.STRIP_RECORD;
  if (stripHolds[strip] === 1) {
    const end = Math.min(state.capacity, (strip + 1) * STRIP);
    state.heldCount.fill(0, strip * STRIP, end);
    state.heldImpulse.fill(0, firstEntry(strip * STRIP), firstEntry(end));
  }
  stripHolds[strip] = strips[record + S.FLAGS_SEEN] & DAMPED ? 1 : 0;
  if (stripHolds[strip] === 0) return;

  const firstWord = S.groupAt(state, strip, 0);
  const terrainGroups = strips[record + S.TERRAIN_GROUPS];
  for (let n = 0; n < terrainGroups * 4; n++) {
    file(state, S.laneAt(firstWord, n), ~state.contactPiece[strip * state.terrainLanes + n]);
  }
  kernel.hold(S.groupAt(state, strip, terrainGroups), S.groupAt(state, strip, strips[record + S.GROUPS]));
}
