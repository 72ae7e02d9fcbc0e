/**
 * Carries impulses from one step to the next, so that a pile starts each step already bearing its weight.
 * A pair is filed in the row after its lower sorted index, under the higher one, or under `~piece` for terrain.
 * Row 0 stays empty, for new and moved bodies, whose last index is -1.
 */

import { STRIP } from '../src/physics/grid/packing';
import * as L from '../src/physics/store/layout';
import { contactAt, groupAt, real, recordOf, setReal, setWhole, stripRecord, whole } from './access';
import { cache, local, sizes, sorted, strips } from './columns';
import { lookUp } from './lanes/index';

/** Gives each contact the impulse that its pair ended the last step with. */
export function loadImpulses(strip: i32): void {
  const first = groupAt(strip, 0);
  const terrainLanes = lanesIn(strip, L.TERRAIN_GROUPS);
  for (let n = 0; n < terrainLanes; n++) {
    const contact = contactAt(first, n);
    if (real(contact, L.MASS_RATIO) === 0) continue;
    setReal(contact, L.IMPULSE, find(lastSorted(contact, L.BODY_A), ~pieceOf(strip, n)));
  }
  for (let n = terrainLanes, lanes = lanesIn(strip, L.GROUPS); n < lanes; n++) {
    const contact = contactAt(first, n);
    const a = lastSorted(contact, L.BODY_A);
    const b = lastSorted(contact, L.BODY_B);
    // The lower and the higher, without a branch.
    const excess = (a - b) & ((b - a) >> 31);
    setReal(contact, L.IMPULSE, find(a - excess, b + excess));
  }
}

/** Fills a strip's rows, which must be empty, as must `local.owned`. */
export function storeImpulses(strip: i32): void {
  const first = groupAt(strip, 0);
  const terrainLanes = lanesIn(strip, L.TERRAIN_GROUPS);
  for (let n = 0; n < terrainLanes; n++) {
    if (real(contactAt(first, n), L.IMPULSE) !== 0) file(contactAt(first, n), ~pieceOf(strip, n));
  }
  for (let n = terrainLanes, lanes = lanesIn(strip, L.GROUPS); n < lanes; n++) {
    file(contactAt(first, n), whole(contactAt(first, n), L.BODY_B));
  }
}

function find(owner: i32, partner: i32): f32 {
  const row = (owner + 1) * L.MAX_OWNED * 4;
  return lookUp(cache.partner + row, cache.impulse + row, partner);
}

/** An impulse of 0 is written too, but not counted, so the next one takes its place. That spares a branch. */
function file(contact: usize, partner: i32): void {
  const owner = whole(contact, L.BODY_A);
  const impulse = whole(contact, L.IMPULSE);
  const owned = local.owned + (owner & (STRIP - 1));
  const count = load<u8>(owned) as i32;
  setWhole(cache.partner, (owner + 1) * L.MAX_OWNED + count, partner);
  setWhole(cache.impulse, (owner + 1) * L.MAX_OWNED + count, impulse);
  store<u8>(owned, count + ((impulse !== 0) as i32));
}

function lastSorted(contact: usize, side: i32): i32 {
  return whole(recordOf(sorted.tags, whole(contact, side)), L.LAST_SORTED);
}

function lanesIn(strip: i32, groups: i32): i32 {
  return whole(stripRecord(strip), groups) * 4;
}

function pieceOf(strip: i32, n: i32): i32 {
  return load<i16>(strips.piece + ((strip * sizes.terrainLanes + n) << 1));
}
