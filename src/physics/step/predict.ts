/**
 * Draws a circle round each body's path in the coming step, for the grid to sort. Two bodies that will touch
 * are both inside their circles when they do. Centring on the middle of the path halves the margin needed.
 * kernel/paths.ts must give the same bits, so `f` rounds every operation.
 */

import { markSize } from '../grid/levels.ts';
import { dot } from './float.ts';
import { INVERSE_MASS, RADIUS } from './layout.ts';
import type { StepState } from './state.ts';
import { MAX_SWEEP, MAX_TRAVEL, SKIN, STEP } from './tuning.ts';

const f = Math.fround;
const HALF_STEP = f(STEP / 2);
const SKINNED = f(1 + SKIN);

export function predict(state: StepState, start: number, end: number): void {
  const { pose, matter } = state.kept;
  const { grid } = state;
  const { input } = grid;
  for (let at = start << 2; at < end << 2; at += 4) {
    const radius = matter[at + RADIUS];
    const vx = pose[at + 2];
    const vy = pose[at + 3];
    let half = f(f(Math.sqrt(dot(vx, vy, vx, vy))) * HALF_STEP);
    let seconds = HALF_STEP;
    const longest = f(radius * (MAX_SWEEP / 2));
    if (half > longest) {
      const allowed = f(f(radius * (MAX_TRAVEL / 2)) / half);
      if (allowed < 1 && matter[at + INVERSE_MASS] > 0) {
        pose[at + 2] = vx * allowed;
        pose[at + 3] = vy * allowed;
      }
      seconds = f(seconds * f(longest / half));
      half = longest;
    }
    input[at] = pose[at] + f(vx * seconds);
    input[at + 1] = pose[at + 1] + f(vy * seconds);
    input[at + 2] = f(radius * SKINNED) + half;
    markSize(grid, at);
  }
}

/** The first sorted body in a range that is marked as suspect or has moved further than foreseen, or `end`. */
export function findStray(state: StepState, start: number, end: number): number {
  const { motion, suspect } = state;
  const { circles } = state.grid;
  for (let body = start; body < end; body++) {
    const dx = motion[(body << 2) + 2];
    const dy = motion[(body << 2) + 3];
    const foreseen = circles[(body << 2) + 2];
    if (suspect[body] !== 0 || dot(dx, dy, dx, dy) > f(foreseen * foreseen)) return body;
  }
  return end;
}
