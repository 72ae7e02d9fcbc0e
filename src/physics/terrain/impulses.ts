/**
 * The terrain's share of the impulse cache. An impulse is filed under the direction of its plane and not under
 * its piece, so a body that slides over a seam goes on bearing its load.
 */

import { STRIP } from '../grid/packing.ts';
import { FAINT } from '../step/tuning.ts';
import { usesRotation } from '../store/features.ts';
import * as L from '../store/layout.ts';
import { contactAt, firstGrip, groupAt, stripHas, stripWord } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import {
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  PLANE,
  type Planes,
  ROLLING_IMPULSE,
  TANGENT_IMPULSE,
} from './planes.ts';

/** A key has the sign bit set, which no body's index has, and below it each part of the normal in 15 bits. */
const SIGN = 1 << 31;
const UNIT = 16_000;
/** The cosine of the most that a plane may turn in a step and keep its impulse. */
const ALIKE = 0.8;

/** Gives each of a body's cached impulses to the plane that faces most nearly its way. */
export function loadPlaneImpulses(store: Store, body: number, planes: Planes): void {
  const { cache, sorted } = store;
  const { words } = planes;
  const row = sorted.tags[(body << 2) + L.LAST_SORTED] + 1;
  // The terrain's entries come first in a row.
  for (let rank = 0; rank < L.MAX_PLANES && cache.partner[row * L.MAX_OWNED + rank] < 0; rank++) {
    const entry = row * L.MAX_OWNED + rank;
    const x = ((cache.partner[entry] >> 15) & 0x7fff) / UNIT - 1;
    const y = (cache.partner[entry] & 0x7fff) / UNIT - 1;
    let best = -1;
    let likeness = ALIKE;
    for (let at = 0; at < planes.end; at += PLANE) {
      const cosine = x * words[at + NORMAL_X] + y * words[at + NORMAL_Y];
      if (cosine > likeness) best = at;
      likeness = Math.max(cosine, likeness);
    }
    if (best < 0) continue;
    words[best + IMPULSE] += cache.impulse[entry];
    if (rank >= L.CACHED_GRIPS || !usesRotation(store)) continue;
    words[best + TANGENT_IMPULSE] += cache.tangent[row * L.CACHED_GRIPS + rank];
    words[best + ROLLING_IMPULSE] += cache.rolling[row * L.CACHED_GRIPS + rank];
  }
}

/** Starts a strip's rows, and counts the entries in `local.owned`. */
export function storePlaneImpulses(store: Store, strip: number): void {
  const { cache, local } = store;
  const { reals, words } = store.contacts;
  const firstGroup = groupAt(store, strip, 0);
  const isRough = stripHas(store, strip, L.ROUGH);
  for (let n = 0, lanes = stripWord(store, strip, L.TERRAIN_GROUPS) * 4; n < lanes; n++) {
    const contact = contactAt(firstGroup, n);
    if (reals[contact + L.IMPULSE] === 0) continue;
    const body = words[contact + L.BODY_A] >> L.HANDLE_SHIFT;
    const rank = local.owned[body & (STRIP - 1)]++;
    const entry = (body + 1) * L.MAX_OWNED + rank;
    // A contact's normal points into the terrain, and a plane's out of it.
    cache.partner[entry] =
      SIGN | (((1 - reals[contact + L.NORMAL_X]) * UNIT) << 15) | ((1 - reals[contact + L.NORMAL_Y]) * UNIT);
    cache.impulse[entry] = reals[contact + L.IMPULSE];
    if (!isRough || rank >= L.CACHED_GRIPS) continue;
    const grip = contactAt(firstGrip(store, strip), n, L.GRIP);
    cache.tangent[(body + 1) * L.CACHED_GRIPS + rank] = flushed(store.grips.reals[grip + L.TANGENT_IMPULSE]);
    cache.rolling[(body + 1) * L.CACHED_GRIPS + rank] = flushed(store.grips.reals[grip + L.ROLLING_IMPULSE]);
  }
}

/** Rounds an impulse far below FAINT to 0, before it can become a denormal float. */
function flushed(impulse: number): number {
  return Math.fround(impulse + FAINT) - Math.fround(FAINT);
}
