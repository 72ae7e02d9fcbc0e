/**
 * Turns a strip's pairs into groups of contacts, by greedy graph colouring. Each pair gets a colour that neither
 * of its bodies has yet, and each colour is packed four to a group. No two lanes of a group then share a body that
 * they can move, so solving them one by one or all at once gives the same bits.
 */

import * as C from '../../src/physics/contacts/constants';
import { HANDLE_SHIFT, INV_MASS, STRIP, STRIP_BITS } from '../../src/physics/core/constants';
import { CIRCLES } from '../../src/physics/grid/constants';
import { candidates, colouring, grid, sorted } from '../columns';
import {
  clear,
  defer,
  dummyHandle,
  floatAt,
  intAt,
  laneAt,
  minInt,
  recordOf,
  setInt,
  stripEnd,
} from '../core/access';
import { pairsEnd, setPairsEnd } from '../grid/candidates';
import { contactAt, groupAt, stripCounts, surfaceLanes } from './access';
import { loadImpulse } from './cache';
import { beginExtent, extend, firstLevelEnd } from './extents';

/** The colour of a pair that found none free. */
const OVERFLOW = C.COLOURS;
const ALL_COLOURS = (1 << C.COLOURS) - 1;
/** A pair's place is its colour, and above that its rank among those of its colour. So packing needs no running count. */
const COLOUR_BITS = 5;

/** Call once the strip has its contacts with surfaces. */
export function beginContacts(strip: i32): void {
  const counts = stripCounts(strip);
  const bodies = stripEnd(strip) - strip * STRIP;
  const room = ((bodies * (C.ASSURED + C.ASSURED_SURFACES) + 3) >> 2) + C.SPARE_GROUPS;
  setInt(counts, C.BODY_CONTACTS, 0);
  setInt(counts, C.ROOM, room);
  setInt(counts, C.SPARE_LANES, (room - C.COLOURS) * 4 - surfaceLanes(strip) - bodies * C.ASSURED);
  clear(colouring.owned, ((bodies + 15) >> 4) << 2);
  clear(colouring.palette, minInt(C.PALETTE, (intAt(grid.sizes, CIRCLES) + 3) & ~3));
  clear(colouring.count, C.COLOURS + 2);
  beginExtent(strip);
}

/** Colours the pairs that wait, as far as their owners have room. It may run several times for a strip. */
export function colourPairs(strip: i32): void {
  const end = pairsEnd();
  let at = candidates.pairs;
  if (at === end) return;
  const counts = stripCounts(strip);
  const palette = colouring.palette;
  const owners = colouring.owned;
  const colourCounts = colouring.count;
  const pairs = colouring.pair;
  const places = colouring.place;
  const first = strip * STRIP;
  let chosen = intAt(counts, C.BODY_CONTACTS);
  let spareLanes = intAt(counts, C.SPARE_LANES);
  let next = load<i32>(at);
  do {
    const pair = next;
    at += 4;
    next = load<i32>(at);
    const owned = owners + (pair & (STRIP - 1));
    const rank = load<u8>(owned) as i32;
    // Whether it takes a spare lane is a coin toss, so only running out is a branch.
    const spent = (rank >= C.ASSURED) as i32;
    if (rank === C.MAX_OWNED || spareLanes < spent) {
      defer(strip);
      continue;
    }
    spareLanes -= spent;
    store<u8>(owned, rank + 1);

    const a = (first + (pair & (STRIP - 1))) & (C.PALETTE - 1);
    const b = (pair >> STRIP_BITS) & (C.PALETTE - 1);
    const usedByA = intAt(palette, a);
    const usedByB = intAt(palette, b);
    let used = usedByA | usedByB;
    // A large body soon has every colour. One that can't be moved needs none, or it would use up the strip's groups.
    if (used === ALL_COLOURS && floatAt(recordOf(sorted.material, pair >> STRIP_BITS), INV_MASS) === 0)
      used = usedByA;
    const lowestFree = ~used & (used + 1);
    const colour = 31 - clz(lowestFree);
    setInt(palette, a, usedByA | (lowestFree & ~(1 << OVERFLOW)));
    setInt(palette, b, usedByB | (lowestFree & ~(1 << OVERFLOW)));
    const before = intAt(colourCounts, colour);
    setInt(colourCounts, colour, before + 1);
    setInt(pairs, chosen, pair);
    setInt(places, chosen++, (before << COLOUR_BITS) | colour);
  } while (at < end);
  setInt(counts, C.BODY_CONTACTS, chosen);
  setInt(counts, C.SPARE_LANES, spareLanes);
  setPairsEnd(candidates.pairs);
}

/** Writes each chosen pair's bodies to a lane of its colour. The pairs come by owner, whose row of the cache is then at hand. */
export function packContacts(strip: i32, hasImpulses: bool): void {
  if (hasImpulses) pack(strip, true);
  else pack(strip, false);
}

function pack(strip: i32, hasImpulses: bool): void {
  const lanes = layOutColours(strip);
  const count = intAt(stripCounts(strip), C.BODY_CONTACTS);
  setInt(stripCounts(strip), C.GROUPS, lanes >> 2);
  if (count === 0) return;
  const first = groupAt(strip, 0);
  const largerFrom = firstLevelEnd(strip);
  let next = laneOf(0);
  let k = 0;
  do {
    const n = next;
    const pair = intAt(colouring.pair, k);
    next = laneOf(k + 1);
    if (n >= lanes) {
      defer(strip);
      continue;
    }
    const contact = laneAt(first, n, C.GROUP);
    const a = strip * STRIP + (pair & (STRIP - 1));
    const b = pair >> STRIP_BITS;
    setInt(contact, C.BODY_A, a << HANDLE_SHIFT);
    setInt(contact, C.BODY_B, b << HANDLE_SHIFT);
    if (hasImpulses) loadImpulse(contact, n, a << HANDLE_SHIFT, b << HANDLE_SHIFT);
    if (b >= largerFrom) extend(strip, b);
  } while (++k < count);
}

function laneOf(chosen: i32): i32 {
  const place = intAt(colouring.place, chosen);
  const colour = place & ((1 << COLOUR_BITS) - 1);
  return (
    intAt(colouring.firstLane, colour) + ((place >> COLOUR_BITS) << (((colour === OVERFLOW) as i32) << 1))
  );
}

/**
 * Sets where each colour's lanes begin, gives the lanes left over to the dummy body, and returns the strip's
 * number of lanes. Pairs of no colour take a group each, as far as there is room.
 */
function layOutColours(strip: i32): i32 {
  const room = intAt(stripCounts(strip), C.ROOM) * 4;
  let lane = surfaceLanes(strip);
  for (let colour = 0; colour <= OVERFLOW; colour++) {
    const count = intAt(colouring.count, colour);
    const filled = colour === OVERFLOW ? lane : lane + count;
    const end = minInt(room, colour === OVERFLOW ? lane + count * 4 : (filled + 3) & ~3);
    for (let n = filled; n < end; n++) {
      setInt(contactAt(strip, n), C.BODY_A, dummyHandle(strip));
      setInt(contactAt(strip, n), C.BODY_B, dummyHandle(strip));
      setInt(contactAt(strip, n), C.IMPULSE, 0);
    }
    setInt(colouring.firstLane, colour, lane);
    lane = end;
  }
  return lane;
}
