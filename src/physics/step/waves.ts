/**
 * Orders the strips into waves, in which no two strips move the same body. Threads share a wave, and one thread
 * takes the same waves in the same order, so the result never depends on how many there are. An even field makes
 * two waves, of even and of odd strips. Large bodies reach further, and make more.
 */

import { CONTACTS, FLAGS_SEEN, GROUPS, STRIP_RECORD, type StepState } from './state.ts';

export class Waves {
  count = 0;
  /** Wave `w` is the strips in `state.schedule` from `start[w]` to `start[w + 1]`. */
  readonly start: Int32Array;
  /** Totals over all the strips. */
  contacts = 0;
  flagsSeen = 0;
  private readonly waiting: Int32Array;
  private readonly busy: Int32Array;

  constructor(state: StepState) {
    this.start = new Int32Array(state.schedule.length + 1);
    this.waiting = new Int32Array(state.schedule.length);
    this.busy = new Int32Array(state.reachWords);
  }

  plan(state: StepState, stripCount: number): void {
    const { strips, reaches, reachWords, schedule } = state;
    const { waiting, busy } = this;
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
      busy.fill(0);
      let deferred = 0;
      for (let k = 0; k < left; k++) {
        const strip = waiting[k];
        let clash = 0;
        for (let word = 0; word < reachWords; word++)
          clash |= busy[word] & reaches[strip * reachWords + word];
        if (clash !== 0) {
          waiting[deferred++] = strip;
          continue;
        }
        for (let word = 0; word < reachWords; word++) busy[word] |= reaches[strip * reachWords + word];
        schedule[placed++] = strip;
      }
      left = deferred;
    }
  }
}
