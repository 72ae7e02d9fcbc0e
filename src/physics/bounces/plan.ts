/**
 * Chooses the strips whose impacts are followed in the order of time. In a gas the order makes no difference that could
 * be seen, and following it would double the step. It does where bodies are swift, or lie side by side at rest, as a rack.
 */

import { RACKED, SWIFT } from '../contacts/constants.ts';
import { extentOf, lanesIn } from '../contacts/tables.ts';
import { BOUNCY, STRIP_BITS } from '../core/constants.ts';
import { noteFlags, stripCount, stripHas } from '../core/strips.ts';
import { LEVELS } from '../grid/constants.ts';
import { BOUNCE_RECORD, FOLLOWED, IS_DELICATE } from './constants.ts';
import type { BounceStore } from './tables.ts';

/** A strip with no more lanes than this is no gas, and costs little to follow. */
const FEW_LANES = 96;

export function planImpacts(store: BounceStore): void {
  const { record } = store.bounces;
  const strips = stripCount(store);
  for (let strip = 0; strip < strips; strip++) record[strip * BOUNCE_RECORD + IS_DELICATE] = 0;
  for (let strip = 0; strip < strips; strip++)
    if (stripHas(store, strip, SWIFT | RACKED)) reach(store, strip, 1);
  for (let strip = 0; strip < strips; strip++) {
    if (!stripHas(store, strip, BOUNCY | SWIFT)) continue;
    if (lanesIn(store, strip) > FEW_LANES && !reach(store, strip, 0)) continue;
    noteFlags(store, strip, FOLLOWED);
  }
}

/** Adds a mark to each strip whose bodies this one's contacts may move. Returns whether any of them has one. */
function reach({ bounces, contactStrips, grid }: BounceStore, strip: number, mark: number): boolean {
  let marks = 0;
  for (let at = extentOf(strip), end = at + grid.sizes[LEVELS]; at < end; at++) {
    const last = contactStrips.extentHigh[at] >> STRIP_BITS;
    for (let other = contactStrips.extentLow[at] >> STRIP_BITS; other <= last; other++) {
      bounces.record[other * BOUNCE_RECORD + IS_DELICATE] |= mark;
      marks |= bounces.record[other * BOUNCE_RECORD + IS_DELICATE];
    }
  }
  return marks !== 0;
}
