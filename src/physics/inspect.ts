/** Looks inside the last step, for debug views. */

import { CIRCLES, keyOf, LEVELS, ROW_BITS } from './grid/grid.ts';
import { BODY_A, NORMAL_X, NORMAL_Y, RADIUS } from './step/layout.ts';
import { GROUPS, groupAt, laneAt, STRIP_RECORD, type StepState, stripsFor } from './step/state.ts';

export function commonRowHeight({ grid }: StepState): number {
  if (grid.sizes[LEVELS] === 0) return 0;
  return 1 / grid.levelScale[keyOf(grid, grid.sizes[CIRCLES] >> 1) >> ROW_BITS];
}

export function listContactPoints(state: StepState, out: Float32Array): number {
  const { contacts, contactBodies, motion, strips } = state;
  const { pose, matter } = state.sorted;
  let count = 0;
  for (let strip = 0; strip < stripsFor(state.grid.sizes[CIRCLES]); strip++) {
    for (let n = 0; n < strips[strip * STRIP_RECORD + GROUPS] * 4 && count < out.length >> 1; n++) {
      const lane = laneAt(groupAt(state, strip, 0), n);
      const at = contactBodies[lane + BODY_A] << 2;
      const radius = matter[at + RADIUS];
      if (radius === 0) continue;
      out[count * 2] = pose[at] + motion[at + 2] + contacts[lane + NORMAL_X] * radius;
      out[count * 2 + 1] = pose[at + 1] + motion[at + 3] + contacts[lane + NORMAL_Y] * radius;
      count++;
    }
  }
  return count;
}
