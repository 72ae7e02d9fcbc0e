/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight.
 * A pair is filed in the row after its lower sorted index, under the higher one.
 * Row 0 stays empty, for new and moved bodies, whose last index is -1.
 */

import { STRIP } from '../src/physics/grid/packing';
import * as L from '../src/physics/store/layout';
import { contactAt, groupAt, recordOf, setReal, setWhole, stripRecord, whole } from './access';
import { cache, local, sorted } from './columns';
import { lookUp } from './lanes/index';

/** Gives each contact the impulse that its pair ended the last step with. */
export function loadImpulses(strip: i32): void {
  const first = groupAt(strip, 0);
  for (let n = lanesIn(strip, L.TERRAIN_GROUPS), lanes = lanesIn(strip, L.GROUPS); n < lanes; n++) {
    const contact = contactAt(first, n);
    const a = lastSorted(contact, L.BODY_A);
    const b = lastSorted(contact, L.BODY_B);
    // The lower and the higher, without a branch.
    const excess = (a - b) & ((b - a) >> 31);
    setReal(contact, L.IMPULSE, find(a - excess, b + excess));
  }
}

/** Adds to a strip's rows, whose entries so far are counted in `local.owned`. What doesn't fit only loses its warm start. */
export function storeImpulses(strip: i32): void {
  const first = groupAt(strip, 0);
  for (let n = lanesIn(strip, L.TERRAIN_GROUPS), lanes = lanesIn(strip, L.GROUPS); n < lanes; n++) {
    file(contactAt(first, n));
  }
}

function find(owner: i32, partner: i32): f32 {
  const row = (owner + 1) * L.MAX_OWNED * 4;
  return lookUp(cache.partner + row, cache.impulse + row, partner);
}

/** An impulse of 0 is written too, but not counted, so the next one takes its place. That spares a branch. */
function file(contact: usize): void {
  const owner = whole(contact, L.BODY_A);
  const impulse = whole(contact, L.IMPULSE);
  const owned = local.owned + (owner & (STRIP - 1));
  const count = load<u8>(owned) as i32;
  if (count === L.MAX_OWNED) return;
  setWhole(cache.partner, (owner + 1) * L.MAX_OWNED + count, whole(contact, L.BODY_B));
  setWhole(cache.impulse, (owner + 1) * L.MAX_OWNED + count, impulse);
  store<u8>(owned, count + ((impulse !== 0) as i32));
}

function lastSorted(contact: usize, side: i32): i32 {
  return whole(recordOf(sorted.tags, whole(contact, side)), L.LAST_SORTED);
}

function lanesIn(strip: i32, groups: i32): i32 {
  return whole(stripRecord(strip), groups) * 4;
}
