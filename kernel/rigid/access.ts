/** Reads the groups of the rigid bodies' contacts, and the rows that they name. */

import * as R from '../../src/physics/rigid/constants';
import { rigidGroups } from '../columns';
import { dot, field } from '../core/access';
import { add, Floats, gather, mul, sub } from '../lanes/index';

export function groupsEnd(groups: i32): usize {
  return rigidGroups.floats + groups * R.GROUP * 4;
}

export function ofA(records: usize, at: usize, word: i32): Floats {
  return gather(records, at + R.BODY_A * 4, word);
}

export function ofB(records: usize, at: usize, word: i32): Floats {
  return gather(records, at + R.BODY_B * 4, word);
}

/** B's word less A's. It shares its loads with `ofA` and `ofB`. */
export function between(records: usize, at: usize, word: i32): Floats {
  return sub(ofB(records, at, word), ofA(records, at, word));
}

/** B's velocity or move less A's, along the normal at a point. */
export function along(records: usize, at: usize, point: i32): Floats {
  const straight = alongNormal(at, between(records, at, R.ALONG_X), between(records, at, R.ALONG_Y));
  return add(straight, swing(at, point, ofA(records, at, R.ROUND), ofB(records, at, R.ROUND)));
}

/** The same along the tangent, which is the normal turned clockwise. */
export function sliding(records: usize, at: usize): Floats {
  const straight = alongTangent(at, between(records, at, R.ALONG_X), between(records, at, R.ALONG_Y));
  return add(straight, swing(at, R.TANGENT, ofA(records, at, R.ROUND), ofB(records, at, R.ROUND)));
}

export function alongNormal(at: usize, x: Floats, y: Floats): Floats {
  return dot(x, y, field(at, R.NORMAL_X), field(at, R.NORMAL_Y));
}

export function alongTangent(at: usize, x: Floats, y: Floats): Floats {
  return sub(mul(y, field(at, R.NORMAL_X)), mul(x, field(at, R.NORMAL_Y)));
}

/** What the two sides' spins or turns add in a constraint's direction. */
export function swing(at: usize, constraint: i32, turnA: Floats, turnB: Floats): Floats {
  return sub(mul(turnB, field(at, constraint + R.ARM_B)), mul(turnA, field(at, constraint + R.ARM_A)));
}
