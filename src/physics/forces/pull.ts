/** Pulls every circle towards a target of its own. See `World.pullTo`. */

import type { Bodies } from '../core/bodies.ts';
import * as check from '../core/check.ts';
import { DYNAMIC, STEP_SECONDS } from '../core/constants.ts';
import { MAX_COORDINATE, MAX_HERTZ, MAX_SPEED } from '../core/limits.ts';
import { uses } from '../core/store.ts';
import type { GridStore } from '../grid/grid.ts';
import { SLEEP } from '../sleep/tables.ts';
import { noteField, type SubstepStore } from '../substeps/tables.ts';

export type PullStore = SubstepStore &
  GridStore & {
    readonly kernel: {
      hasBadTarget(count: number, limit: number): number;
      pullBodies(count: number, kept: number, pull: number, top: number): number;
    };
  };

/** A body that would gain fewer radii a second than this in a step is at its target, and may sleep. */
const SETTLED = 0.01;

function checkEach(name: string, values: ArrayLike<number>, count: number): void {
  let good = 0;
  while (good < count && typeof values[good] === 'number' && Math.abs(values[good]) <= MAX_COORDINATE) good++;
  if (good < count) check.checkCoordinate(`${name}[${good}]`, values[good]);
}

/** A typed array's numbers are left for the kernel to check. */
function copyTargets(name: string, values: ArrayLike<number>, count: number, to: Float32Array): void {
  const isPlain = Array.isArray(values);
  if (!isPlain && !ArrayBuffer.isView(values))
    check.refuse(name, 'an array with a number for each body', values);
  if (!(values.length >= count))
    check.refuse(`${name}.length`, `at least the ${count} bodies`, values.length);
  if (isPlain) {
    checkEach(name, values, count);
    for (let index = 0; index < count; index++) to[index] = values[index];
  } else to.set(values.length === count ? values : (values as Float32Array).subarray(0, count));
}

/** The spring is stepped implicitly, so it never overshoots, however stiff it is. */
export function pullTo(
  store: PullStore,
  bodies: Bodies,
  xs: ArrayLike<number>,
  ys: ArrayLike<number>,
  hertz: number,
): void {
  const { count } = bodies;
  const { inputX, inputY } = store.grid;
  check.checkNumber('hertz', hertz, 0, MAX_HERTZ);
  copyTargets('xs', xs, count, inputX);
  copyTargets('ys', ys, count, inputY);
  if (store.kernel.hasBadTarget(count, MAX_COORDINATE)) {
    checkEach('xs', xs, count);
    checkEach('ys', ys, count);
  }
  const { x, y, radius, flags } = store.bodies;
  const seconds = store.world.settings[STEP_SECONDS];
  const rate = 2 * Math.PI * hertz;
  const kept = 1 / ((1 + rate * seconds) * (1 + rate * seconds));
  const pull = rate * rate * seconds * kept;
  for (let index = uses(store, SLEEP) ? 0 : count; index < count; index++) {
    const gain = (Math.abs(inputX[index] - x[index]) + Math.abs(inputY[index] - y[index])) * pull;
    if ((flags[index] & DYNAMIC) !== 0 && gain > SETTLED * radius[index]) bodies.rouse(index);
  }
  noteField(store, store.kernel.pullBodies(count, Math.fround(kept), Math.fround(pull), MAX_SPEED) / seconds);
}
