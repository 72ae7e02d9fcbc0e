/** Makes a strip's friction constraints, and keeps their impulses beside the contacts' own in the cache. */

import { BODY_A, BODY_B, ENTRIES, IMPULSE, NO_ENTRY, TRADED } from '../../src/physics/contacts/constants';
import { FAINT, STRIP } from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { cached, frictionCache, local, sortedRotation } from '../columns';
import { contactAt, contactsEnd, groupAt, invMassOf, nextContacts, surfaceLanes } from '../contacts/access';
import { clearLines, field, hasFlag, setField, stripEnd } from '../core/access';
import {
  add,
  addInts,
  and,
  eqInts,
  Floats,
  gather,
  lt,
  max,
  min,
  mul,
  ne,
  neg,
  nextLanes,
  readInts,
  select,
  shiftLeft,
  splat,
  splatInt,
  WIDTH,
  writeInts,
  writePairs,
} from '../lanes/index';
import { constraintOf } from './friction';

/** Gives the contacts between bodies their coefficients, and all their last impulses. Those with surfaces come with theirs. */
export function prepareFriction(strip: i32): void {
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return;
  const roughness = sortedRotation.roughness;
  const impulses = frictionCache.rows;
  const surfacesEnd = contactAt(strip, surfaceLanes(strip));
  const offsets = local.temporary;
  let constraint = constraintOf(groupAt(strip, 0));
  let entries = cached.entry;
  do {
    const a = at + BODY_A * 4;
    const b = at + BODY_B * 4;
    if (at >= surfacesEnd) {
      const pairFriction = mul(gather(roughness, a, F.FRICTION), gather(roughness, b, F.FRICTION));
      const resistance = max(
        gather(roughness, a, F.ROLLING_RESISTANCE),
        gather(roughness, b, F.ROLLING_RESISTANCE),
      );
      const arm = mul(resistance, min(gather(roughness, a, F.ROUGH_ARM), gather(roughness, b, F.ROUGH_ARM)));
      setField(constraint, F.PAIR_FRICTION, pairFriction);
      setField(constraint, F.ROLLING_ARM, arm);
    }
    // A contact that has a load has an entry.
    const isLoaded = lt(splat(0), field(at, IMPULSE));
    const entry = and(isLoaded, readInts(entries));
    writeInts(offsets, shiftLeft(entry, 3));
    const tangent = gather(impulses, offsets, 0);
    const rolling = gather(impulses, offsets, 1);
    // Rolling changes its sign when the two trade sides. Slipping doesn't, as the tangent turns round too.
    setField(constraint, F.TANGENT_IMPULSE, and(isLoaded, tangent));
    setField(
      constraint,
      F.ROLLING_IMPULSE,
      and(isLoaded, select(hasFlag(entry, TRADED), neg(rolling), rolling)),
    );
    at = nextContacts(at);
    constraint = nextLanes(constraint, F.CONSTRAINT);
    entries += WIDTH * 4;
  } while (at < end);
}

/** For a strip with no friction, whose entries would otherwise keep the impulses of others. */
export function emptyFriction(strip: i32): void {
  clearLines(frictionCache.rows + strip * STRIP * ENTRIES * 8, stripEnd(strip) - strip * STRIP);
}

/** Call after `storeImpulses`. */
export function storeFriction(strip: i32): void {
  const addresses = local.temporary;
  const discard = splatInt((addresses + 16) as i32);
  let constraint = constraintOf(groupAt(strip, 0));
  let entries = cached.entry;
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return;
  do {
    const entry = readInts(entries);
    const own = addInts(splatInt(frictionCache.rows as i32), shiftLeft(entry, 3));
    writeInts(addresses, select(eqInts(entry, splatInt(NO_ENTRY)), discard, own));
    const tangent = unlessFaint(field(constraint, F.TANGENT_IMPULSE), invMassOf(at));
    writePairs(addresses, tangent, unlessFaint(field(constraint, F.ROLLING_IMPULSE), invMassOf(at)));
    constraint = nextLanes(constraint, F.CONSTRAINT);
    entries += WIDTH * 4;
    at = nextContacts(at);
  } while (at < end);
}

/** As `flushedImpulse`, in lanes. */
function unlessFaint(impulse: Floats, invMass: Floats): Floats {
  const faint = splat(FAINT as f32);
  return and(ne(add(mul(impulse, invMass), faint), faint), impulse);
}
