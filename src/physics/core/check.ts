/** Argument checks. Each throws an error that names the field, its range and the value given. */

import { MAX_COORDINATE, MAX_FULL_CAPACITY, MAX_RADIUS, MAX_SPEED, MIN_RADIUS } from './limits.ts';

export function refuse(name: string, expected: string, value: unknown): never {
  throw new RangeError(`${name} must be ${expected}, got ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return `"${value}"`;
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? 'an object' : String(value);
}

function refuseRange(name: string, kind: string, value: number, low: number, high: number): never {
  refuse(name, `${kind} from ${low} to ${high}`, value);
}

/** These stay small so that V8 inlines them. Otherwise every number checked would be boxed on the heap. */
export function checkNumber(name: string, value: number, low: number, high: number): void {
  if (!(typeof value === 'number' && value >= low && value <= high))
    refuseRange(name, 'a number', value, low, high);
}

export function checkWhole(name: string, value: number, low: number, high: number): void {
  if (!(Number.isInteger(value) && value >= low && value <= high))
    refuseRange(name, 'a whole number', value, low, high);
}

export function checkCoordinate(name: string, value: number): void {
  checkNumber(name, value, -MAX_COORDINATE, MAX_COORDINATE);
}

export function checkSpeed(name: string, value: number): void {
  checkNumber(name, value, -MAX_SPEED, MAX_SPEED);
}

export function checkRadius(value: number): void {
  checkNumber('radius', value, MIN_RADIUS, MAX_RADIUS);
}

export function checkLook(value: number): void {
  // Negative values are what JavaScript's bit operators give when the top bit is set.
  checkWhole('look', value, -0x8000_0000, 0xffff_ffff);
}

export function checkData(value: number): void {
  if (typeof value !== 'number') refuse('data', 'a number', value);
}

export function checkBoolean(name: string, value: boolean): void {
  if (typeof value !== 'boolean') refuse(name, 'true or false', value);
}

/** An option that is off unless it is given. */
export function isOn(name: string, value: boolean | undefined): boolean {
  checkBoolean(name, value ?? false);
  return value === true;
}

export function checkObject(name: string, value: unknown, expected: string): void {
  if (typeof value !== 'object' || value === null) refuse(name, expected, value);
}

export function checkPoint(name: string, point: { x: number; y: number }): void {
  checkObject(name, point, 'an object with x and y');
  if (!(Math.abs(point.x) <= MAX_COORDINATE && typeof point.x === 'number'))
    checkCoordinate(`${name}.x`, point.x);
  if (!(Math.abs(point.y) <= MAX_COORDINATE && typeof point.y === 'number'))
    checkCoordinate(`${name}.y`, point.y);
}

export function checkFullCapacity(feature: string, capacity: number): void {
  if (capacity > MAX_FULL_CAPACITY)
    refuse(`the capacity of a world with ${feature}`, `at most ${MAX_FULL_CAPACITY}`, capacity);
}

/** A query's mask. Only its low 16 bits count, so any whole number will do. */
export function checkMask(value: number): void {
  if (!Number.isInteger(value)) refuse('mask', 'a whole number', value);
}
