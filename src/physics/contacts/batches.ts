/**
 * Orders the strips into batches, in which no two strips move the same body. Threads share a batch, and one thread
 * takes the same batches in the same order, so the result never depends on how many there are. An even field makes
 * two, of even and of odd strips. Large bodies are touched from more strips, and make more.
 */

import { FLAGS_SEEN, STRIP_RECORD } from '../core/constants.ts';
import type { Stage } from '../core/stages.ts';
import type { StripPass } from '../core/store.ts';
import { stripCount, stripHas } from '../core/strips.ts';
import { LEVELS, MAX_LEVELS } from '../grid/constants.ts';
import type { ContactStore } from './tables.ts';

/** A stage whose pass moves other strips' bodies too. It skips the strips that touch no body with one of these flags. */
export function overBatches(store: ContactStore, flags: number, pass: StripPass): Stage {
  return {
    turnEnd: (turn) =>
      turn < store.batches.count[0] && (store.world.flagsSeen[0] & flags) !== 0 ? store.batches.end[turn] : 0,
    run(task) {
      const strip = store.batches.order[task];
      if (stripHas(store, strip, flags)) pass(strip);
    },
  };
}

export function planBatches(store: ContactStore): void {
  const { count, end, order, waiting, front } = store.batches;
  const { flagsSeen } = store.world;
  let left = 0;
  flagsSeen[0] = count[0] = 0;
  for (let strip = 0; strip < stripCount(store); strip++) {
    const flags = store.strips.record[strip * STRIP_RECORD + FLAGS_SEEN];
    flagsSeen[0] |= flags;
    if (flags !== 0) waiting[left++] = strip;
  }

  for (let placed = 0; left > 0; end[count[0]++] = placed) {
    front.fill(-1);
    let refused = 0;
    for (let k = 0; k < left; k++) {
      if (admit(store, waiting[k])) order[placed++] = waiting[k];
      else waiting[refused++] = waiting[k];
    }
    left = refused;
  }
}

/** Takes a strip into the batch if its whole extent lies past the front: the last body of each level that is moved. */
function admit({ grid, contactStrips, batches: { front } }: ContactStore, strip: number): boolean {
  const levels = grid.sizes[LEVELS];
  const at = strip * MAX_LEVELS;
  for (let level = 0; level < levels; level++)
    if (contactStrips.extentLow[at + level] <= front[level]) return false;
  for (let level = 0; level < levels; level++)
    front[level] = Math.max(front[level], contactStrips.extentHigh[at + level]);
  return true;
}
