/**
 * Orders the strips into waves, in which no two strips move the same body. Threads share a wave, and one thread
 * takes the same waves in the same order, so the result never depends on how many there are. An even field makes
 * two waves, of even and of odd strips. Large bodies are reached from more strips, and make more.
 *
 * A strip's reach is, in each level of the grid, the lowest and the highest sorted index that its contacts move.
 */

import { keyOf, LEVELS, MAX_LEVELS, ROW_BITS } from '../grid/grid.ts';
import { STRIP } from '../grid/packing.ts';
import { CONTACTS, FLAGS_SEEN, GROUPS, STRIP_RECORD, type StepState, stripEnd } from './state.ts';

const NOWHERE = 0x7fff_ffff;

/** Starts a strip's reach as its own bodies. */
export function beginReach(state: StepState, strip: number): void {
  const { sizes, rowStart, levelRow } = state.grid;
  for (let level = 0; level < sizes[LEVELS]; level++) {
    const low = Math.max(strip * STRIP, rowStart[levelRow[level]]);
    const high = Math.min(stripEnd(state, strip), rowStart[levelRow[level + 1]]) - 1;
    state.reachLow[strip * MAX_LEVELS + level] = low <= high ? low : NOWHERE;
    state.reachHigh[strip * MAX_LEVELS + level] = low <= high ? high : -1;
  }
}

export function extendReach(state: StepState, strip: number, body: number): void {
  const at = strip * MAX_LEVELS + (keyOf(state.grid, body) >> ROW_BITS);
  if (body < state.reachLow[at]) state.reachLow[at] = body;
  if (body > state.reachHigh[at]) state.reachHigh[at] = body;
}

export class Waves {
  count = 0;
  /** Wave `w` is the strips in `state.schedule` from `start[w]` to `start[w + 1]`. */
  readonly start: Int32Array;
  /** Totals over all the strips. */
  contacts = 0;
  flagsSeen = 0;
  private readonly waiting: Int32Array;
  /** In each level, the highest index that the wave being filled reaches. */
  private readonly front = new Int32Array(MAX_LEVELS);

  constructor(state: StepState) {
    this.start = new Int32Array(state.schedule.length + 1);
    this.waiting = new Int32Array(state.schedule.length);
  }

  plan(state: StepState, stripCount: number): void {
    const { strips, schedule } = state;
    const { waiting } = this;
    this.contacts = 0;
    this.flagsSeen = 0;
    let left = 0;
    for (let strip = 0; strip < stripCount; strip++) {
      const record = strip * STRIP_RECORD;
      this.contacts += strips[record + CONTACTS];
      this.flagsSeen |= strips[record + FLAGS_SEEN];
      if (strips[record + GROUPS] > 0) waiting[left++] = strip;
    }

    let placed = 0;
    for (this.count = 0; left > 0; this.start[++this.count] = placed) {
      this.front.fill(-1);
      let deferred = 0;
      for (let k = 0; k < left; k++) {
        if (this.admit(state, waiting[k])) schedule[placed++] = waiting[k];
        else waiting[deferred++] = waiting[k];
      }
      left = deferred;
    }
  }

  /** Takes a strip into the wave if all that it reaches lies past the front. */
  private admit({ grid, reachLow, reachHigh }: StepState, strip: number): boolean {
    const { front } = this;
    const levels = grid.sizes[LEVELS];
    const at = strip * MAX_LEVELS;
    for (let level = 0; level < levels; level++) if (reachLow[at + level] <= front[level]) return false;
    for (let level = 0; level < levels; level++) front[level] = Math.max(front[level], reachHigh[at + level]);
    return true;
  }
}
