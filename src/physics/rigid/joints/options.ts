/** Checks a joint's options. */

import * as check from '../../core/check.ts';
import { MAX_DAMPING_RATIO, MAX_DISTANCE, MAX_HERTZ, MIN_FORCE } from '../../core/limits.ts';
import type { JointDrive, JointOptions } from '../types.ts';
import * as J from './tables.ts';

const NAMES = J.TYPES.slice(0, J.LINK).map(({ name }) => name);
export const DRIVE_FIELDS = [
  'min',
  'max',
  'motorSpeed',
  'motorForce',
  'hertz',
  'dampingRatio',
  'target',
] as const;

export function checkMotor(speed: number, force: number, names: readonly [string, string]): void {
  check.checkSpeed(names[0], speed);
  check.checkNumber(names[1], force, 0, Infinity);
}

/** Returns its type, and writes its words. The axis is left in the world's frame. */
export function readJoint(options: JointOptions, words: Float64Array): number {
  const type = NAMES.indexOf(options.type);
  if (type < 0) check.refuse('type', `one of ${NAMES.join(', ')}`, options.type);
  check.checkCoordinate('x', options.x);
  check.checkCoordinate('y', options.y);
  const drive = options as JointDrive;
  const { min = -Infinity, max = Infinity, motorSpeed, hertz = 0, dampingRatio = 0, target = 0 } = drive;
  const { motorForce = motorSpeed === undefined ? 0 : Infinity } = drive;
  const { breakForce = Infinity, look = 0 } = options;
  for (const name of options.type === 'weld' ? DRIVE_FIELDS : [])
    if (drive[name] !== undefined) check.refuse(name, "left out for a weld, which can't move", drive[name]);
  check.checkNumber('min', min, -Infinity, MAX_DISTANCE);
  check.checkNumber('max', max, -MAX_DISTANCE, Infinity);
  if (max < min) check.refuse('max', `at least min, which is ${min}`, max);
  checkMotor(motorSpeed ?? 0, motorForce, ['motorSpeed', 'motorForce']);
  check.checkNumber('hertz', hertz, 0, MAX_HERTZ);
  check.checkNumber('dampingRatio', dampingRatio, 0, MAX_DAMPING_RATIO);
  check.checkNumber('target', target, -MAX_DISTANCE, MAX_DISTANCE);
  check.checkNumber('breakForce', breakForce, MIN_FORCE, Infinity);
  check.checkLook(look);
  words.fill(0);
  words.set([min, max, motorSpeed ?? 0, motorForce, hertz, dampingRatio, target, breakForce], J.MIN);
  if (options.type !== 'slider' && options.type !== 'wheel') return type;
  check.checkCoordinate('axisX', options.axisX);
  check.checkCoordinate('axisY', options.axisY);
  const length = Math.sqrt(options.axisX * options.axisX + options.axisY * options.axisY);
  if (!(length > 0))
    throw new RangeError("axisX and axisY can't both be 0: they give the direction of travel");
  words[J.AXIS_X] = options.axisX / length;
  words[J.AXIS_Y] = options.axisY / length;
  return type;
}
