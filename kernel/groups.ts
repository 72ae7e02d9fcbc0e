/** Reads and writes a group of four contacts, given its address. */

import { BODY_A, BODY_B, GROUP } from '../src/physics/step/layout';

export const GROUP_BYTES = GROUP * 4;

export function field(group: usize, word: i32): v128 {
  return v128.load(group + word * 4);
}

export function setField(group: usize, word: i32, value: v128): void {
  v128.store(group + word * 4, value);
}

/** The address of a lane's body in an array of records. `word` is BODY_A or BODY_B, plus the lane. */
export function body(records: usize, group: usize, word: i32): usize {
  return records + (load<usize>(group + word * 4) << 4);
}

/** A lane's record for B, less its record for A. */
export function difference(records: usize, group: usize, lane: i32): v128 {
  return f32x4.sub(
    v128.load(body(records, group, BODY_B + lane)),
    v128.load(body(records, group, BODY_A + lane)),
  );
}
