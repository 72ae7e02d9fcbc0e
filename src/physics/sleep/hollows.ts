/** A ball on a smooth floor, in a hollow under a heap, may drift for minutes before it comes up against a neighbour. */

import * as L from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import type { Store } from '../core/store.ts';
import type { Inactive } from './inactive.ts';

/** The most room that a hollow leaves, in the body's radii. */
const ROOM = 1;

/** Whether a body has a sleeper just over it, and one just ahead. */
export function isInHollow({ bodies, world }: Store, inactive: Inactive, index: number): boolean {
  const { x, y, vx, vy, radius, flags, filter } = bodies;
  const { settings } = world;
  const { region } = inactive;
  if (settings[L.GRAVITY] === 0) return false;
  region.x1 = region.x2 = x[index];
  region.y1 = region.y2 = y[index];
  region.margin = radius[index] * (1 + ROOM);
  region.isPath = true;
  const speed = Math.sqrt(vx[index] * vx[index] + vy[index] * vy[index]);
  let isRoofed = false;
  let isBlocked = false;
  for (let k = 0, count = inactive.find(); k < count; k++) {
    const other = inactive.near[k];
    if ((flags[other] & L.ASLEEP) === 0 || !filtersMeet(filter[index], filter[other])) continue;
    const dx = x[other] - x[index];
    const dy = y[other] - y[index];
    const touch = radius[index] + radius[other];
    // A line from the body meets the other if it runs further than this towards the other's centre.
    const tangent = Math.sqrt(Math.max(0, dx * dx + dy * dy - touch * touch));
    isRoofed ||= -(dx * settings[L.GRAVITY_X] + dy * settings[L.GRAVITY_Y]) > tangent * settings[L.GRAVITY];
    isBlocked ||= dx * vx[index] + dy * vy[index] > tangent * speed;
  }
  return isRoofed && isBlocked;
}
