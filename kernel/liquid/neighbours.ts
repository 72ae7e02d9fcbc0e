/**
 * Gives each particle a list of those round it. The grid finds each pair once, for its owner, and the other side is
 * told afterwards. So the liquid's passes only gather, and need neither colours nor batches.
 *
 * Every particle's first neighbour lies in one run, its second in another, and so on. So one load gives each lane its
 * next neighbour, and the part of the lists that is in use is read as a few plain streams.
 */

import * as L from '../../src/physics/core/constants';
import { CUTOFF, LIQUID, MAX_NEIGHBOURS } from '../../src/physics/liquid/constants';
import { candidates, held, neighbourPairs, particles } from '../columns';
import { nextHeld, ofA, ofB } from '../contacts/access';
import { extend, isFar, nearSpan } from '../contacts/extents';
import { areCalm, BOTH, followPaths, holdPairs, IS_LIVE, NEAR, openPairs } from '../contacts/narrow-phase';
import { defer, hasFlag, intAt, setField, setInt, stripEnd } from '../core/access';
import { setPairsEnd } from '../grid/candidates';
import {
  add,
  and,
  andNot,
  bits,
  firstLanes,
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
  let kept = at;
  let taken = neighbourPairs.pairs;
  do {
    const last = holdPairs(strip, at, end);
    if (!areCalm(strip, at, last)) dropDistant(last);
    let own = held.run;
    do {
      const isLiquid = hasFlag(readInts(own + BOTH * 4), LIQUID);
      const pairs = readInts(at);
      taken = writeChosen(taken, bits(and(isLiquid, readInts(own + IS_LIVE * 4))), pairs);
      const others = bits(andNot(firstLanes(((end - at) >> 2) as i32), isLiquid));
      if (others !== 0) kept = writeChosen(kept, others, pairs);
      at += WIDTH * 4;
      own = nextHeld(own);
    } while (own < last);
  } while (at < end);
  setPairsEnd(kept);

  if (taken === neighbourPairs.pairs) return;
  // A particle owns at most half of its list. In a heap the rest is then left for the other side, and the pushes balance.
  const stride = nextNeighbour();
  const first = strip * L.STRIP;
  const span = nearSpan(strip);
  at = neighbourPairs.pairs;
  do {
    const other = load<i32>(at) >> L.STRIP_BITS;
    addNeighbour(strip, first + (load<i32>(at) & (L.STRIP - 1)), other, MAX_NEIGHBOURS / 2, stride);
    if (isFar(strip, span, other)) extend(strip, other);
    at += 4;
  } while (at < taken);
}

function dropDistant(last: usize): void {
  let own = held.run;
  do {
    setField(own, NEAR, mul(add(ofA(own, L.RADIUS), ofB(own, L.RADIUS)), splat(CUTOFF as f32)));
    own = nextHeld(own);
  } while (own < last);
  followPaths(last);
}

/** `strip` is the one at work. */
function addNeighbour(strip: i32, body: i32, other: i32, room: i32, stride: i32): void {
  const count = intAt(particles.count, body);
  if (count === room) defer(strip);
  else {
    store<i32>(firstNeighbour(body) + count * stride, other << L.HANDLE_SHIFT);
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
      addNeighbour(strip, load<i32>(at) >> L.HANDLE_SHIFT, body, MAX_NEIGHBOURS, nextNeighbour());
  }
}
