/** Pulls every circle towards a target of its own. See `World.pullTo`. */

import type { Bodies } from '../core/bodies.ts';
import * as check from '../core/check.ts';
import { DYNAMIC, STEP_SECONDS, VX, VY } from '../core/constants.ts';
import { MAX_COORDINATE, MAX_SPEED } from '../core/limits.ts';
import { uses } from '../core/store.ts';
import { SLEEP } from '../sleep/tables.ts';
import { noteField, type SubstepStore } from '../substeps/tables.ts';

/** A body that gains fewer radii a second than this in a step is at its target, and may sleep. */
const SETTLED = 0.01;

export function checkTargets(name: string, values: ArrayLike<number>, count: number): void {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values))
    check.refuse(name, 'an array with a number for each body', values);
  if (!(values.length >= count))
    check.refuse(`${name}.length`, `at least the ${count} bodies`, values.length);
  for (let index = 0; index < count; index++) {
    const value = values[index];
    if (typeof value !== 'number' || !(Math.abs(value) <= MAX_COORDINATE))
      check.checkCoordinate(`${name}[${index}]`, value);
  }
}

/** The spring is stepped implicitly, so it never overshoots, however stiff it is. */
export function pullTo(
  store: SubstepStore,
  bodies: Bodies,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  hertz: number,
): void {
  const { x, y, vx, vy, flags, solid } = store.bodies;
  const { motion } = store.solids;
  const seconds = store.world.settings[STEP_SECONDS];
  const rate = 2 * Math.PI * hertz;
  const kept = 1 / ((1 + rate * seconds) * (1 + rate * seconds));
  const pull = rate * rate * seconds * kept;
  const sleeps = uses(store, SLEEP);
  let strongest = 0;
  for (let index = 0, count = bodies.count; index < count; index++) {
    if ((flags[index] & DYNAMIC) === 0) continue;
    const gainX = (xs[index] - x[index]) * pull;
    const gainY = (ys[index] - y[index]) * pull;
    const gain = Math.abs(gainX) + Math.abs(gainY);
    const at = solid[index] << 2;
    if (gain > strongest) strongest = gain;
    motion[at + VX] = vx[index] = vx[index] * kept + gainX + 0;
    motion[at + VY] = vy[index] = vy[index] * kept + gainY + 0;
    if (gain > MAX_SPEED / 2 || (sleeps && gain > SETTLED * store.bodies.radius[index]))
      bodies.steered(index);
  }
  noteField(store, strongest / seconds);
}
