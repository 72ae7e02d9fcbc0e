/**
 * Gives each particle a list of those round it. The grid finds each pair once, for its owner, and the other side is
 * told afterwards. So the liquid's passes only gather, and need neither colours nor batches.
 *
 * Every particle's first neighbour lies in one run, its second in another, and so on. So one load gives each lane its
 * next neighbour, and the part of the lists that is in use is read as a few plain streams.
 */

import { BODY_A, BODY_B } from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { CUTOFF, LIQUID, MAX_NEIGHBOURS } from '../../src/physics/liquid/constants';
import { candidates, local, neighbourPairs, particles, sorted } from '../columns';
import { ofA, ofB } from '../contacts/access';
import { extend, firstLevelEnd } from '../contacts/extents';
import { canCollide, openPairs, passWithin, unpackPairs } from '../contacts/narrow-phase';
import { defer, hasFlag, intAt, setInt, setting, stripEnd } from '../core/access';
import { setPairsEnd } from '../grid/candidates';
import {
  add,
  and,
  andInts,
  andNot,
  bits,
  firstLanes,
  gatherInts,
  mul,
  readInts,
  splat,
  WIDTH,
  writeChosen,
  writeInts,
} from '../lanes/index';

/** Bytes from a particle's neighbour to its next: a column's length. */
export function nextNeighbour(): i32 {
  return (particles.count - particles.owned) as i32;
}

export function firstNeighbour(body: i32): usize {
  return particles.neighbours + (body << 2);
}

/** Takes the pairs of two particles out of those that wait. The near ones become neighbours, and none a contact. */
export function takeNeighbours(strip: i32): void {
  const end = openPairs();
  let at = candidates.pairs;
  if (at === end) return;
  const tags = sorted.tags;
  const pair = local.temporary;
  const seconds = splat(setting(L.STEP_SECONDS));
  let kept = at;
  let taken = neighbourPairs.pairs;
  do {
    const packed = unpackPairs(strip, at, pair);
    const flags = andInts(
      gatherInts(tags, pair + BODY_A * 4, L.FLAGS),
      gatherInts(tags, pair + BODY_B * 4, L.FLAGS),
    );
    const live = firstLanes(((end - at) >> 2) as i32);
    const isLiquid = and(live, hasFlag(flags, LIQUID));
    const cutoff = mul(add(ofA(pair, L.RADIUS), ofB(pair, L.RADIUS)), splat(CUTOFF as f32));
    taken = writeChosen(
      taken,
      bits(and(and(isLiquid, canCollide(pair)), passWithin(pair, cutoff, seconds))),
      packed,
    );
    const others = bits(andNot(live, isLiquid));
    if (others !== 0) kept = writeChosen(kept, others, packed);
    at += WIDTH * 4;
  } while (at < end);
  setPairsEnd(kept);

  const largerFrom = firstLevelEnd(strip);
  for (at = neighbourPairs.pairs; at < taken; at += 4) {
    const other = load<i32>(at) >> L.STRIP_BITS;
    // A particle owns at most half of its list. In a heap the rest is then left for the other side, and the pushes balance.
    addNeighbour(strip, strip * L.STRIP + (load<i32>(at) & (L.STRIP - 1)), other, MAX_NEIGHBOURS / 2);
    if (other >= largerFrom) extend(strip, other);
  }
}

/** `strip` is the one at work. */
function addNeighbour(strip: i32, body: i32, other: i32, room: i32): void {
  const count = intAt(particles.count, body);
  if (count === room) defer(strip);
  else {
    store<i32>(firstNeighbour(body) + count * nextNeighbour(), other << L.HANDLE_SHIFT);
    setInt(particles.count, body, count + 1);
  }
}

/** Notes how many neighbours each particle of a strip owns. */
export function claimNeighbours(strip: i32): void {
  for (let at = (strip * L.STRIP) << 2, end = stripEnd(strip) << 2; at < end; at += WIDTH * 4)
    writeInts(particles.owned + at, readInts(particles.count + at));
}

/** Adds each particle of a strip to the lists of the neighbours that it owns. */
export function tellNeighbours(strip: i32): void {
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const first = firstNeighbour(body);
    const last = first + intAt(particles.owned, body) * nextNeighbour();
    for (let at = first; at < last; at += nextNeighbour())
      addNeighbour(strip, load<i32>(at) >> L.HANDLE_SHIFT, body, MAX_NEIGHBOURS);
  }
}
