/**
 * Draws a circle round each body's path in the coming step, for the grid to sort. Two bodies that will touch are both
 * inside their circles when they do. Centring on the middle of the path halves the margin needed.
 */

import { INV_MASS, RADIUS, STEP_SECONDS, STRIP, VX, VY, X, Y } from '../../src/physics/core/constants';
import { MAX_SWEEP, SKIN } from '../../src/physics/grid/constants';
import { grid, solids } from '../columns';
import { dot, floatAt, minInt, recordOf, setFloat, setting, stripEnd } from '../core/access';
import { across, add, any, div, lt, min, mul, select, splat, sqrt, WIDTH, write } from '../lanes/index';

export function predictPaths(strip: i32): void {
  const halfStep = splat(setting(STEP_SECONDS) / 2);
  const end = stripEnd(strip);
  let solid = strip * STRIP;
  // The last lanes may run past the end, into the room that the rest of the column's cache line gives.
  do {
    const motion = recordOf(solids.motion, solid);
    const x = across(motion, X);
    const y = across(motion, Y);
    const vx = across(motion, VX);
    const vy = across(motion, VY);
    const radius = across(recordOf(solids.material, solid), RADIUS);
    let half = mul(sqrt(dot(vx, vy, vx, vy)), halfStep);
    let seconds = halfStep;
    const longest = mul(radius, splat((MAX_SWEEP / 2) as f32));
    const outruns = lt(longest, half);
    if (any(outruns)) {
      for (let each = solid; each < minInt(solid + WIDTH, end); each++) limitSpeed(each);
      seconds = select(outruns, mul(seconds, div(longest, half)), seconds);
      half = min(half, longest);
    }
    write(grid.inputX + (solid << 2), add(x, mul(vx, seconds)));
    write(grid.inputY + (solid << 2), add(y, mul(vy, seconds)));
    write(grid.inputRadius + (solid << 2), add(mul(radius, splat((1 + SKIN) as f32)), half));
    solid += WIDTH;
  } while (solid < end);
}

function limitSpeed(solid: i32): void {
  const motion = recordOf(solids.motion, solid);
  const material = recordOf(solids.material, solid);
  const vx = floatAt(motion, VX);
  const vy = floatAt(motion, VY);
  const travel = Mathf.sqrt(vx * vx + vy * vy) * setting(STEP_SECONDS);
  const allowed = (floatAt(material, RADIUS) * (MAX_SWEEP as f32)) / travel;
  if (allowed >= 1 || floatAt(material, INV_MASS) === 0) return;
  setFloat(motion, VX, vx * allowed);
  setFloat(motion, VY, vy * allowed);
}
