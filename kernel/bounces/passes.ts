/**
 * Most impacts involve two bodies that meet nothing else in the substep, and those are done here, in lanes. The rest
 * are tangled, and are left to src/physics/bounces/tangles.ts, which takes them in the order of time.
 */

import * as B from '../../src/physics/bounces/constants';
import * as C from '../../src/physics/contacts/constants';
import { HANDLE_SHIFT, STRIP, STRIP_BITS, SUBSTEP_SECONDS } from '../../src/physics/core/constants';
import { LEVELS, MAX_LEVELS } from '../../src/physics/grid/constants';
import { bounces, contactStrips, grid, held } from '../columns';
import {
  contactsEnd,
  groupAt,
  lanesIn,
  nextContacts,
  partEnd,
  partStart,
  runEnd,
  separationOf,
} from '../contacts/access';
import { clearLines, field, floatAt, intAt, minInt, setInt, setting, stripHas } from '../core/access';
import { and, any, bits, eq, Floats, fromBits, lt, Mask, mul, or, splat, WIDTH } from '../lanes/index';
import { aim, arrives, bouncePairs, closingSpeed, easeApart, restingSpeed, strikes } from './impact';

const ALL_LANES = (1 << WIDTH) - 1;

function recordOf(strip: i32): usize {
  return bounces.record + strip * B.BOUNCE_RECORD * 4;
}

function dueOf(strip: i32): usize {
  return bounces.due + strip * C.GROUPS_PER_STRIP;
}

/** Notes in `due` the lanes that strike within so many substeps, and those that overlap. Returns all the bits that it set. */
function scan(strip: i32, substeps: f32, withOverlaps: bool): i32 {
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return 0;
  let due = dueOf(strip);
  let found = 0;
  do {
    let byte = 0;
    for (let lane = 0; lane < 4; lane += WIDTH) {
      byte |= bits(strikes(strip, at, substeps)) << lane;
      if (withOverlaps) byte |= bits(overlapsElastic(at, separationOf(at))) << (lane + B.OVERLAPS_SHIFT);
      at = nextContacts(at);
    }
    store<u8>(due++, byte);
    found |= byte;
  } while (at < end);
  return found;
}

/** Counts the impacts that each body is due. */
export function findImpacts(strip: i32): void {
  const found = scan(strip, B.HORIZON as f32, true);
  setInt(recordOf(strip), B.HAS_DUE, found);
  for (let group = 0, groups = found === 0 ? 0 : lanesIn(strip) >> 2; group < groups; group++) {
    for (let lanes = load<u8>(dueOf(strip) + group) & 15; lanes !== 0; lanes &= lanes - 1) {
      const contact = groupAt(strip, group) + ((31 - clz(lanes & -lanes)) << 2);
      if (floatAt(contact, C.INV_MASS_A) > 0) countImpact(intAt(contact, C.BODY_A) >> HANDLE_SHIFT);
      if (floatAt(contact, C.INV_MASS_B) > 0) countImpact(intAt(contact, C.BODY_B) >> HANDLE_SHIFT);
    }
  }
}

function countImpact(body: i32): void {
  store<u8>(bounces.count + body, minInt((load<u8>(bounces.count + body) as i32) + 1, 2));
  setInt(recordOf(body >> STRIP_BITS), B.IS_STRUCK, 1);
}

function isTangled(contact: usize, side: i32, invMass: i32): i32 {
  const body = floatAt(contact, invMass) > 0 ? intAt(contact, side) >> HANDLE_SHIFT : -1;
  return (body >= 0 && load<u8>(bounces.count + body) > 1) as i32;
}

export function bounceLone(strip: i32): void {
  if (intAt(recordOf(strip), B.HAS_DUE) === 0) return;
  for (let group = 0, groups = lanesIn(strip) >> 2; group < groups; group++) {
    const byte = load<u8>(dueOf(strip) + group) as i32;
    if (byte === 0) continue;
    let lone = byte & 15;
    for (let lanes = lone; lanes !== 0; lanes &= lanes - 1) {
      const lane = 31 - clz(lanes & -lanes);
      const contact = groupAt(strip, group) + (lane << 2);
      lone &= ~(
        (isTangled(contact, C.BODY_A, C.INV_MASS_A) | isTangled(contact, C.BODY_B, C.INV_MASS_B)) <<
        lane
      );
    }
    for (let lane = 0; lane < 4; lane += WIDTH) {
      const at = groupAt(strip, group) + (lane << 2);
      if (((lone >> lane) & ALL_LANES) !== 0) bounceLanes(strip, at, lone >> lane);
      const overlaps = (byte >> (lane + B.OVERLAPS_SHIFT)) & ALL_LANES;
      if (overlaps !== 0) easeApart(at, fromBits(overlaps));
    }
  }
}

function bounceLanes(strip: i32, at: usize, chosen: i32): void {
  const lanes = and(fromBits(chosen), strikes(strip, at, 1));
  if (!any(lanes)) return;
  const aimed = aim(strip, at, lanes, 1);
  bouncePairs(strip, at, aimed, closingSpeed(at), separationOf(at));
}

/** Notes the lanes that still strike, or have come to. It writes nothing of other strips'. */
export function findTangled(strip: i32): void {
  setInt(
    recordOf(strip),
    B.HAS_DUE,
    stripHas(strip, B.FOLLOWED) && reachesStruck(strip) ? scan(strip, 1, false) : 0,
  );
  if (intAt(recordOf(strip), B.IS_STRUCK) !== 0) clearLines(bounces.count + strip * STRIP, STRIP >> 6);
}

function reachesStruck(strip: i32): bool {
  for (let at = (2 * strip + 1) * MAX_LEVELS, end = at + intAt(grid.sizes, LEVELS); at < end; at++) {
    const last = intAt(contactStrips.extentHigh, at) >> STRIP_BITS;
    for (let other = intAt(contactStrips.extentLow, at) >> STRIP_BITS; other <= last; other++)
      if (intAt(recordOf(other), B.IS_STRUCK) !== 0) return true;
  }
  return false;
}

/** Bounces each pair once, in the order of the contacts: for a gas, and for a crowd with too many impacts to follow. */
export function bounceInTurn(part: i32): void {
  const strip = part >> 1;
  const end = partEnd(part);
  if (stripHas(strip, B.FOLLOWED)) {
    const isUndone = recordOf(strip) + (B.IS_UNDONE + (part & 1)) * 4;
    if (load<i32>(isUndone) === 0) return;
    store<i32>(isUndone, 0);
    for (let at = partStart(part); at < end; at = nextContacts(at)) bounceLanes(strip, at, ALL_LANES);
    return;
  }
  for (let first = partStart(part); first < end; first = runEnd(first)) {
    for (let listed = held.run, last = listMeetings(first, runEnd(first)); listed < last; listed += 4) {
      const at = load<usize>(listed);
      const closing = closingSpeed(at);
      const separation = separationOf(at);
      const lanes = arrives(strip, at, closing, separation, 1);
      if (any(lanes)) bouncePairs(strip, at, lanes, closing, separation);
      if (any(overlapsElastic(at, separation))) easeApart(at, overlapsElastic(at, separation));
    }
  }
}

/** Lists the addresses in a run at which something may happen, and returns where they end. Which those are is a coin toss, so it has no branch. */
function listMeetings(at: usize, last: usize): usize {
  const resting = splat(restingSpeed());
  const seconds = splat(setting(SUBSTEP_SECONDS));
  let listed = held.run;
  do {
    const closing = closingSpeed(at);
    const separation = separationOf(at);
    const isElastic = eq(field(at, C.PAIR_RESTITUTION), splat(1));
    const meets = and(or(isElastic, lt(resting, closing)), lt(separation, mul(closing, seconds)));
    store<usize>(listed, at);
    listed += (any(or(meets, overlapsElastic(at, separation))) as i32) << 2;
    at = nextContacts(at);
  } while (at < last);
  return listed;
}

function overlapsElastic(at: usize, separation: Floats): Mask {
  return and(eq(field(at, C.PAIR_RESTITUTION), splat(1)), lt(separation, splat(0)));
}
