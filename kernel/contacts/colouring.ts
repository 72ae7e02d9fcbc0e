/**
 * Turns a strip's pairs into groups of contacts, by greedy graph colouring. Each pair gets a colour that neither
 * of its bodies has yet, and each colour is packed four to a group. No two lanes of a group then share a body that
 * they can move, so solving them one by one or all at once gives the same bits.
 */

import * as C from '../../src/physics/contacts/constants';
import { HANDLE_SHIFT, INV_MASS, STRIP, STRIP_BITS } from '../../src/physics/core/constants';
import { CIRCLES } from '../../src/physics/grid/constants';
import { candidates, colouring, grid, runs, sorted } from '../columns';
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
import { beginExtent, extend, isFar, nearSpan } from './extents';
import { judgeCalm } from './narrow-phase';

/** The colour of a pair that found none free. */
const OVERFLOW = C.COLOURS;
const ALL_COLOURS = (1 << C.COLOURS) - 1;
/** A pair's place is its bin, and above that its rank in the bin. So packing needs no running count. */
const RANK_SHIFT = C.BIN_BITS + 1;
const CHOSEN = C.CHOSEN * 4;

/** Call once the strip has its contacts with surfaces. */
export function beginContacts(strip: i32): void {
  const counts = stripCounts(strip);
  const bodies = stripEnd(strip) - strip * STRIP;
  const room = ((bodies * (C.ASSURED + C.ASSURED_SURFACES) + 3) >> 2) + C.SPARE_GROUPS;
  setInt(counts, C.BODY_CONTACTS, 0);
  setInt(counts, C.ROOM, room);
  // The last group of each bin has up to three empty lanes.
  const empty = 3 * 2 * C.COLOURS;
  setInt(counts, C.SPARE_LANES, room * 4 - empty - surfaceLanes(strip) - bodies * C.ASSURED);
  clear(colouring.owned, ((bodies + 15) >> 4) << 2);
  clear(colouring.palette, minInt(C.PALETTE, (intAt(grid.sizes, CIRCLES) + 3) & ~3));
  clear(colouring.count, C.BINS);
  beginExtent(strip);
  judgeCalm(strip);
}

/** Colours the pairs that wait, as far as their owners have room. It may run several times for a strip. */
export function colourPairs(strip: i32): void {
  const end = pairsEnd();
  let at = candidates.pairs;
  if (at === end) return;
  const counts = stripCounts(strip);
  const palette = colouring.palette;
  const own = palette + (((strip * STRIP) & (C.PALETTE - 1)) << 2);
  const span = nearSpan(strip);
  const binCounts = colouring.count;
  const owners = colouring.owned;
  let chosen = colouring.chosen + intAt(counts, C.BODY_CONTACTS) * CHOSEN;
  let spareLanes = intAt(counts, C.SPARE_LANES);
  do {
    const pair = load<i32>(at);
    at += 4;
    const a = pair & (STRIP - 1);
    const rank = load<u8>(owners + a) as i32;
    // Whether it takes a spare lane is a coin toss, so only running out is a branch.
    const spent = (rank >= C.ASSURED) as i32;
    if (rank === C.MAX_OWNED || spareLanes < spent) {
      defer(strip);
      continue;
    }
    spareLanes -= spent;
    store<u8>(owners + a, rank + 1);

    const b = (pair >> STRIP_BITS) & (C.PALETTE - 1);
    const usedByA = intAt(own, a);
    const usedByB = intAt(palette, b);
    let used = usedByA | usedByB;
    // A large body soon has every colour. One that can't be moved needs none, or it would use up the strip's groups.
    if (used === ALL_COLOURS && floatAt(recordOf(sorted.material, pair >> STRIP_BITS), INV_MASS) === 0)
      used = usedByA;
    const lowestFree = ~used & (used + 1);
    setInt(own, a, usedByA | (lowestFree & ALL_COLOURS));
    setInt(palette, b, usedByB | (lowestFree & ALL_COLOURS));
    setInt(chosen, C.PAIR, pair);
    const bin = ((isFar(strip, span, pair >> STRIP_BITS) as i32) << C.BIN_BITS) | (31 - clz(lowestFree));
    const before = intAt(binCounts, bin);
    setInt(binCounts, bin, before + (1 << RANK_SHIFT));
    setInt(chosen, C.PLACE, before | bin);
    chosen += CHOSEN;
  } while (at < end);
  setInt(counts, C.BODY_CONTACTS, ((chosen - colouring.chosen) as i32) / CHOSEN);
  setInt(counts, C.SPARE_LANES, spareLanes);
  setPairsEnd(candidates.pairs);
}

/** Writes each chosen pair's bodies to a lane of its bin. The pairs come by owner, whose row of the cache is then at hand. */
export function packContacts(strip: i32, hasImpulses: bool): void {
  const end = colouring.chosen + intAt(stripCounts(strip), C.BODY_CONTACTS) * CHOSEN;
  const lanes = layOutBins(strip);
  if (end === colouring.chosen) return;
  if (hasImpulses) dealPairs(strip, end, lanes, true);
  else dealPairs(strip, end, lanes, false);
  if (intAt(stripCounts(strip), C.HAS_FAR) === 0) return;
  const span = nearSpan(strip);
  for (let chosen = colouring.chosen; chosen < end; chosen += CHOSEN) {
    const b = intAt(chosen, C.PAIR) >> STRIP_BITS;
    if (isFar(strip, span, b)) extend(strip, b);
  }
}

function dealPairs(strip: i32, end: usize, lanes: i32, hasImpulses: bool): void {
  const first = groupAt(strip, 0);
  const firstLane = colouring.firstLane;
  const firstHandle = (strip * STRIP) << HANDLE_SHIFT;
  let chosen = colouring.chosen;
  do {
    const pair = intAt(chosen, C.PAIR);
    const place = intAt(chosen, C.PLACE);
    let n = intAt(firstLane, place & ((1 << RANK_SHIFT) - 1)) + (place >> RANK_SHIFT);
    if ((place & ((1 << C.BIN_BITS) - 1)) === OVERFLOW) n += 3 * (place >> RANK_SHIFT);
    chosen += CHOSEN;
    if (n >= lanes) {
      defer(strip);
      continue;
    }
    const contact = laneAt(first, n, C.GROUP);
    const a = firstHandle + ((pair & (STRIP - 1)) << HANDLE_SHIFT);
    const b = (pair >> STRIP_BITS) << HANDLE_SHIFT;
    setInt(contact, C.BODY_A, a);
    setInt(contact, C.BODY_B, b);
    if (hasImpulses) loadImpulse(contact, n, a, b);
  } while (chosen < end);
}

/**
 * Sets where each bin's lanes begin, and returns the strip's number of lanes. Pairs of no colour take a group each, as
 * far as there is room. They come last, in the part with the larger levels.
 */
function layOutBins(strip: i32): i32 {
  const counts = stripCounts(strip);
  let lane = layOutColours(strip, 0, surfaceLanes(strip));
  setInt(counts, C.NEAR_GROUPS, lane >> 2);
  lane = layOutColours(strip, 1, lane);
  for (let bin = OVERFLOW; bin < C.BINS; bin += 1 << C.BIN_BITS) {
    const end = minInt(intAt(counts, C.ROOM) * 4, lane + countOf(bin) * 4);
    setInt(colouring.firstLane, bin, lane);
    fillWithDummies(strip, lane, end);
    for (; lane < end; lane += 4) markRun(strip, lane, lane + 4, OVERFLOW);
  }
  setInt(counts, C.GROUPS, lane >> 2);
  if (lane >> 2 > intAt(counts, C.NEAR_GROUPS)) setInt(counts, C.HAS_FAR, 1);
  return lane;
}

function layOutColours(strip: i32, half: i32, lane: i32): i32 {
  for (let colour = 0; colour < C.COLOURS; colour++) {
    const bin = (half << C.BIN_BITS) | colour;
    const filled = lane + countOf(bin);
    if (filled === lane) continue;
    const end = (filled + 3) & ~3;
    setInt(colouring.firstLane, bin, lane);
    fillWithDummies(strip, filled, end);
    for (; lane < end; lane += 4 * C.MAX_RUN) markRun(strip, lane, minInt(end, lane + 4 * C.MAX_RUN), colour);
    lane = end;
  }
  return lane;
}

function countOf(bin: i32): i32 {
  return intAt(colouring.count, bin) >> RANK_SHIFT;
}

function fillWithDummies(strip: i32, first: i32, end: i32): void {
  for (let n = first; n < end; n++) {
    setInt(contactAt(strip, n), C.BODY_A, dummyHandle(strip));
    setInt(contactAt(strip, n), C.BODY_B, dummyHandle(strip));
    setInt(contactAt(strip, n), C.IMPULSE, 0);
  }
}

function markRun(strip: i32, first: i32, end: i32, colour: i32): void {
  const group = strip * C.GROUPS_PER_STRIP + (first >> 2);
  store<u8>(runs.groups + group, (end - first) >> 2);
  store<u8>(runs.colour + group, colour);
}
