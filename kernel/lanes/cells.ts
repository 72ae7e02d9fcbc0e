/** Rounds to whole cells, one number at a time. In doubles, a float times a float is exact however large. */

import { MAX_CELL, ROUNDER } from '../../src/physics/core/constants';

export function nearestCell(value: f64): f64 {
  return (value < -MAX_CELL ? -MAX_CELL : value > MAX_CELL ? MAX_CELL : value) + ROUNDER - ROUNDER;
}

/** The low 32 bits of a whole number. */
export function wrapped(whole: f64): i32 {
  return (whole - (whole * (1.0 / 0x1_0000_0000) + ROUNDER - ROUNDER) * 0x1_0000_0000) as i32;
}
