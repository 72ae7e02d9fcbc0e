/**
 * Orders the parts of the strips into batches, in which no two move the same body. One thread takes them in that order,
 * and more keep to it wherever two parts meet, so the result never depends on how many there are. An even field makes two
 * batches, of even and of odd strips. A large body is touched from many strips, but only by their small second parts.
 */

import * as L from '../core/constants.ts';
import type { Stage } from '../core/stages.ts';
import type { StripPass } from '../core/store.ts';
import { stripCount, stripHas } from '../core/strips.ts';
import { waitFor } from '../core/threads/flow.ts';
import { LEVELS, MAX_LEVELS } from '../grid/constants.ts';
import { levelStart } from '../grid/grid.ts';
import { HAS_FAR, STRIP_COUNTS } from './constants.ts';
import { BLOCKS_PER_STRIP, type ContactStore } from './tables.ts';

/** A stage whose pass moves other strips' bodies too. It skips the strips that touch no body with one of these flags. */
export function overParts(store: ContactStore, flags: number, pass: (part: number) => void): Stage {
  const runPart = (part: number): void => {
    if (stripHas(store, part >> 1, flags)) pass(part);
  };
  return {
    turnEnd: (turn) =>
      turn < store.batches.count[0] && (store.world.flagsSeen[0] & flags) !== 0 ? store.batches.end[turn] : 0,
    run: (task) => runPart(store.flow.part[task]),
    runPart,
  };
}

/** The same for a pass that takes all a strip's contacts at once. It runs in the turn of the strip's last part. */
export function overBatches(store: ContactStore, flags: number, pass: StripPass): Stage {
  return overParts(store, flags, (part) => (part & 1) === hasFar(store, part >> 1) && pass(part >> 1));
}

function hasFar({ contactStrips }: ContactStore, strip: number): number {
  return contactStrips.counts[strip * STRIP_COUNTS + HAS_FAR];
}

export function planBatches(store: ContactStore): void {
  const { count, waiting } = store.batches;
  const { flagsSeen } = store.world;
  const strips = stripCount(store);
  cutLevels(store);
  flagsSeen[0] = count[0] = store.flow.sizes[L.TASKS] = 0;
  for (let strip = 0; strip < strips; strip++) {
    flagsSeen[0] |= store.strips.record[strip * L.STRIP_RECORD + L.FLAGS_SEEN];
    waiting[strip] = 2 * strip;
  }
  fillBatches(store, strips);
  let far = 0;
  for (let strip = 0; strip < strips; strip++) if (hasFar(store, strip) !== 0) waiting[far++] = 2 * strip + 1;
  fillBatches(store, far);
}

/** Extents are taken in whole blocks. A level has no more of those than can be walked quickly, and none is larger than a strip. */
function cutLevels(store: ContactStore): void {
  const { shift, offset } = store.batches;
  const most = BLOCKS_PER_STRIP * stripCount(store);
  for (let level = 0, blocks = 0; level < store.grid.sizes[LEVELS]; level++) {
    const first = levelStart(store, level);
    const end = levelStart(store, level + 1);
    shift[level] = 32 - Math.clz32((end - first) / most);
    offset[level] = blocks - (first >> shift[level]);
    blocks = offset[level] + (end >> shift[level]) + 1;
  }
}

function fillBatches(store: ContactStore, parts: number): void {
  const { count, end, waiting, front } = store.batches;
  const { sizes, part } = store.flow;
  for (let left = parts; left > 0; end[count[0]++] = sizes[L.TASKS]) {
    for (let level = 0; level < store.grid.sizes[LEVELS]; level++) front[level] = -1;
    let refused = 0;
    for (let k = 0; k < left; k++) {
      if (admit(store, waiting[k])) part[sizes[L.TASKS]++] = waiting[k];
      else waiting[refused++] = waiting[k];
    }
    left = refused;
  }
}

/** Takes a part into the batch if its whole extent lies past the front: the end of each level's last block that is moved. */
function admit({ grid, contactStrips, batches: { front, shift } }: ContactStore, part: number): boolean {
  const levels = grid.sizes[LEVELS];
  const at = part * MAX_LEVELS;
  for (let level = 0; level < levels; level++)
    if (contactStrips.extentLow[at + level] <= front[level]) return false;
  for (let level = 0; level < levels; level++)
    front[level] = Math.max(front[level], contactStrips.extentHigh[at + level] | ((1 << shift[level]) - 1));
  return true;
}

/**
 * Has each task of the flow wait for the last one that moves each of its blocks. Returns false if there isn't room for
 * that, and the threads must go by batches.
 */
export function listWaits(store: ContactStore): boolean {
  const { sizes, part, firstWait, waits } = store.flow;
  const { shift, offset, lastMover } = store.batches;
  const { extentLow, extentHigh } = store.contactStrips;
  const tasks = sizes[L.TASKS];
  const levels = store.grid.sizes[LEVELS];
  let count = 0;
  // The first round only finds who moves each block last in a pass.
  for (let round = 0; round < 2; round++) {
    for (let task = 0; task < tasks; task++) {
      firstWait[task] = count;
      for (let level = 0, at = part[task] * MAX_LEVELS; level < levels; level++, at++) {
        const last = offset[level] + (extentHigh[at] >> shift[level]);
        for (let block = offset[level] + (extentLow[at] >> shift[level]); block <= last; block++) {
          const wait = waitFor(lastMover[block], task);
          lastMover[block] = task;
          if (round === 0 || (count > firstWait[task] && waits[count - 1] === wait)) continue;
          if (count === waits.length) return false;
          waits[count++] = wait;
        }
      }
    }
  }
  firstWait[tasks] = count;
  return true;
}
