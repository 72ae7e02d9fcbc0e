/**
 * Draws a circle round each body's path in the coming step, for the grid to sort. Two bodies that will touch
 * are both inside their circles when they do. Centring on the middle of the path halves the margin needed.
 */

import { markSizes } from '../grid/levels.ts';
import { INVERSE_MASS, RADIUS, STRIP } from './layout.ts';
import { type StepState, stripEnd } from './state.ts';
import { MAX_SWEEP, MAX_TRAVEL, SKIN, STEP } from './tuning.ts';

export function predict(state: StepState, strip: number): void {
  const { pose, matter } = state.kept;
  const { x, y, radius } = state.paths;
  const end = stripEnd(state, strip);
  for (let i = strip * STRIP; i < end; i++) {
    const at = i << 2;
    const r = matter[at + RADIUS];
    const vx = pose[at + 2];
    const vy = pose[at + 3];
    let half = Math.sqrt(vx * vx + vy * vy) * (STEP / 2);
    let seconds = STEP / 2;
    if (half > r * (MAX_SWEEP / 2)) {
      const allowed = (r * (MAX_TRAVEL / 2)) / half;
      if (allowed < 1 && matter[at + INVERSE_MASS] > 0) {
        pose[at + 2] = vx * allowed;
        pose[at + 3] = vy * allowed;
      }
      seconds *= (r * (MAX_SWEEP / 2)) / half;
      half = r * (MAX_SWEEP / 2);
    }
    x[i] = pose[at] + vx * seconds;
    y[i] = pose[at + 1] + vy * seconds;
    radius[i] = r * (1 + SKIN) + half;
  }
  markSizes(state.grid, state.paths.radiusBits, strip * STRIP, end);
}
