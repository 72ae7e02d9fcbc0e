/** Argument checks. Each throws an error that names the field, its range and the value given. */

import { MAX_COORDINATE, MAX_RADIUS, MAX_SPEED, MIN_RADIUS } from './limits.ts';
import type { Filter } from './types.ts';

export function refuse(name: string, expected: string, value: unknown): never {
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new RangeError(`${name} must be ${expected}, got ${shown}`);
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

export function checkRestitution(value: number): void {
  checkNumber('restitution', value, 0, 1);
}

export function checkLook(value: number): void {
  // Negative values are what JavaScript's bit operators give when the top bit is set.
  checkWhole('look', value, -0x8000_0000, 0xffff_ffff);
}

export function checkData(value: number): void {
  if (typeof value !== 'number') refuse('data', 'a number', value);
}

/** Checks a filter and packs it as `category | mask << 16`. Parts left out come from `base`. */
export function packFilter(filter: Filter, base: number = 0xffff_0001 | 0): number {
  const { category = base & 0xffff, mask = base >>> 16 } = filter;
  checkWhole('category', category, 0, 0xffff);
  // A mask written as ~BIT is negative.
  checkWhole('mask', mask, -0x1_0000, 0xffff);
  return category | (mask << 16);
}
