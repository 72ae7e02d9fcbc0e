/** Finds records, strips and contacts in memory. Addresses are in bytes, and layout.ts gives offsets in words. */

import { STRIP } from '../src/physics/grid/packing';
import { GROUP, GROUPS, SOLIDS, STRIP_RECORD, TERRAIN_GROUPS } from '../src/physics/store/layout';
import { contacts, sizes, strips, world } from './columns';
import { add, mul, Real, read, write } from './lanes/index';

export function whole(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function setWhole(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}

export function real(array: usize, index: i32): f32 {
  return load<f32>(array + (index << 2));
}

export function setReal(array: usize, index: i32, value: f32): void {
  store<f32>(array + (index << 2), value);
}

/** A body's record in a column of four words. */
export function recordOf(column: usize, body: i32): usize {
  return column + (body << 4);
}

export function setting(index: i32): f32 {
  return load<f64>(world.settings + (index << 3)) as f32;
}

export function stripRecord(strip: i32): usize {
  return strips.record + strip * STRIP_RECORD * 4;
}

/** The sorted index past a strip's last body. */
export function stripEnd(strip: i32): i32 {
  return min((strip + 1) * STRIP, whole(world.counts, SOLIDS));
}

export function groupAt(strip: i32, group: i32): usize {
  return contacts.reals + (strip * sizes.groupsPerStrip + group) * GROUP * 4;
}

/** A strip's contacts with the terrain run from group 0 to here, and those between bodies from here to `contactsEnd`. */
export function terrainEnd(strip: i32): usize {
  return groupAt(strip, whole(stripRecord(strip), TERRAIN_GROUPS));
}

export function contactsEnd(strip: i32): usize {
  return groupAt(strip, whole(stripRecord(strip), GROUPS));
}

/** The `n`th contact, counting from the group at an address. */
export function contactAt(group: usize, n: i32): usize {
  return group + (n >> 2) * GROUP * 4 + ((n & 3) << 2);
}

/** A field of the contacts at an address, a lane for each. */
export function field(at: usize, word: i32): Real {
  return read(at + word * 4);
}

export function setField(at: usize, word: i32, value: Real): void {
  write(at + word * 4, value);
}

export function dot(ax: Real, ay: Real, bx: Real, by: Real): Real {
  return add(mul(ax, bx), mul(ay, by));
}
