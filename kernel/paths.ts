/** Foresees each body's path in the coming step, and afterwards finds the bodies that went further. */

import { SIZE_BIN_SHIFT, STRIP } from '../src/physics/grid/packing';
import { MAX_SWEEP, MAX_TRAVEL, SKIN } from '../src/physics/step/tuning';
import * as L from '../src/physics/store/layout';
import { real, recordOf, setReal, setting, stripEnd, whole } from './access';
import { grid, solids, sorted } from './columns';

/** The word of a grid circle's radius, after its x and y. */
const CIRCLE_RADIUS = 2;

/**
 * Draws a circle round each path, for the grid to sort. Two bodies that will touch are both inside their circles
 * when they do. Centring on the middle of the path halves the margin needed.
 */
export function predict(strip: i32): void {
  const halfStep = setting(L.STEP_SECONDS) / 2;
  for (let solid = strip * STRIP, end = stripEnd(strip); solid < end; solid++) {
    const motion = recordOf(solids.motion, solid);
    const material = recordOf(solids.material, solid);
    const radius = real(material, L.RADIUS);
    const vx = real(motion, L.VX);
    const vy = real(motion, L.VY);
    let seconds = halfStep;
    let half = sqrt<f32>(vx * vx + vy * vy) * seconds;
    const longest = radius * ((MAX_SWEEP / 2) as f32);
    if (half > longest) {
      const allowed = (radius * ((MAX_TRAVEL / 2) as f32)) / half;
      if (allowed < 1 && real(material, L.INV_MASS) > 0) {
        setReal(motion, L.VX, vx * allowed);
        setReal(motion, L.VY, vy * allowed);
      }
      seconds *= longest / half;
      half = longest;
    }
    const circle = recordOf(grid.input, solid);
    setReal(circle, L.X, real(motion, L.X) + vx * seconds);
    setReal(circle, L.Y, real(motion, L.Y) + vy * seconds);
    setReal(circle, CIRCLE_RADIUS, radius * ((1 + SKIN) as f32) + half);
    // Tested first, so that threads don't fight over the cache line.
    const mark = grid.binUsed + (whole(circle, CIRCLE_RADIUS) >> SIZE_BIN_SHIFT);
    if (load<u8>(mark) === 0) store<u8>(mark, 1);
  }
}

/** The first sorted body in a range that is marked as suspect or has moved further than foreseen, or `end`. */
export function findStray(start: i32, end: i32): i32 {
  for (let body = start; body < end; body++) {
    const dx = real(recordOf(sorted.solver, body), L.DELTA_X);
    const dy = real(recordOf(sorted.solver, body), L.DELTA_Y);
    const foreseen = real(recordOf(grid.circles, body), CIRCLE_RADIUS);
    if (load<u8>(sorted.suspect + body) !== 0 || dx * dx + dy * dy > foreseen * foreseen) return body;
  }
  return end;
}
