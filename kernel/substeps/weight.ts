/** What bounds the load that weight can put on a crowd or a liquid. */

import { GRAVITY_X, GRAVITY_Y } from '../../src/physics/core/constants';
import { HIGH, LOW } from '../../src/physics/grid/constants';
import { grid } from '../columns';
import { floatAt, setting } from '../core/access';

/** The width of all the bodies, at axis 0, or their height. */
export function extent(axis: i32): f32 {
  return floatAt(grid.bounds, HIGH + axis) - floatAt(grid.bounds, LOW + axis);
}

/** Gravity times the height of a column as high as all the bodies. */
export function gravityHead(): f32 {
  return Mathf.abs(setting(GRAVITY_X)) * extent(0) + Mathf.abs(setting(GRAVITY_Y)) * extent(1);
}
