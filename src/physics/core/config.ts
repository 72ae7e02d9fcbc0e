/** The options that decide how a world behaves, checked and with their defaults filled in. */

import type { Side, Vector, WorldOptions } from '../types.ts';
import * as check from './check.ts';
import { GRAVITY, GRAVITY_X, GRAVITY_Y, STEP, STEP_SECONDS } from './constants.ts';
import {
  MAX_BODIES,
  MAX_COORDINATE,
  MAX_STEP_SECONDS,
  MAX_SUBSTEPS,
  MIN_RADIUS,
  MIN_STEP_SECONDS,
} from './limits.ts';
import { type Material, readMaterial } from './material.ts';
import type { Store } from './store.ts';

export interface Config extends Readonly<Material> {
  /** Absent in a world that grows. */
  readonly capacity: number | undefined;
  width: number | undefined;
  height: number | undefined;
  readonly gravity: Vector;
  readonly stepSeconds: number;
  /** Absent in a world that takes as many as it needs. */
  readonly substeps: number | undefined;
  readonly sleep: boolean;
}

export const SIDES: readonly Side[] = ['left', 'right', 'top', 'bottom'];

export function checkGravity(x: number, y: number): void {
  check.checkSpeed('gravity.x', x);
  check.checkSpeed('gravity.y', y);
}

export function checkSize(width: number, height: number): void {
  check.checkNumber('width', width, MIN_RADIUS, MAX_COORDINATE);
  check.checkNumber('height', height, MIN_RADIUS, MAX_COORDINATE);
}

export function readConfig(options: WorldOptions): Config {
  check.checkObject('options', options, 'an object');
  const { capacity, width, height, open = [] } = options;
  const { stepSeconds = STEP, substeps, sleep = false } = options;
  const { x, y } = options.gravity || { x: 0, y: 0 };
  if (capacity !== undefined) check.checkWhole('capacity', capacity, 1, MAX_BODIES);
  const material = readMaterial(options, {});
  checkGravity(x, y);
  check.checkNumber('stepSeconds', stepSeconds, MIN_STEP_SECONDS, MAX_STEP_SECONDS);
  if (substeps !== undefined) check.checkWhole('substeps', substeps, 1, MAX_SUBSTEPS);
  check.checkBoolean('sleep', sleep);
  if (width !== undefined || height !== undefined) checkSize(width as number, height as number);
  if (!Array.isArray(open) || !open.every((side) => SIDES.includes(side))) {
    check.refuse('open', `a list of sides from ${SIDES.join(', ')}`, open);
  }
  return { capacity, width, height, gravity: { x, y }, ...material, stepSeconds, substeps, sleep };
}

export function writeSettings({ world: { settings } }: Store, { gravity, stepSeconds }: Config): void {
  settings[GRAVITY_X] = gravity.x;
  settings[GRAVITY_Y] = gravity.y;
  settings[GRAVITY] = Math.sqrt(gravity.x * gravity.x + gravity.y * gravity.y);
  settings[STEP_SECONDS] = stepSeconds;
}
