/** Turns the records of the rigid bodies' contacts into the solver's lanes as a step begins, and back as it ends. */

import { FELT_SHARE } from '../../src/physics/contacts/constants';
import { FAINT } from '../../src/physics/core/constants';
import * as R from '../../src/physics/rigid/constants';
import { rigidContacts, rigidGroups, rigidRows } from '../columns';
import { field, intAt, safeDiv, setField } from '../core/access';
import {
  add,
  and,
  any,
  copyRecord,
  div,
  Floats,
  gather,
  lt,
  max,
  min,
  mul,
  neg,
  nextLanes,
  select,
  splat,
  writeEach,
} from '../lanes/index';
import { along, groupsEnd, ofA, ofB } from './access';
import { rigidSetting } from './bodies';

/** Fetches the records of the contacts that are used again. */
export function copyRigidContacts(count: i32, records: usize, last: usize): void {
  for (let entry = 0; entry < count; entry++) {
    const source = intAt(rigidContacts.source, entry);
    if (source < 0) continue;
    const to = records + entry * R.KEPT * 4;
    const from = last + source * R.KEPT * 4;
    for (let byte = 0; byte < R.KEPT * 4; byte += 16) copyRecord(to + byte, from + byte);
  }
}

/** The lanes have their handles. Returns the bits of what they need. */
export function prepareRigids(groups: i32, records: usize): i32 {
  const zero = splat(0);
  let needs = 0;
  for (let at = rigidGroups.floats, end = groupsEnd(groups); at < end; at = nextLanes(at, R.GROUP)) {
    loadPair(records, at);
    loadConstraint(records, at, R.FIRST_POINT, R.KEPT_FIRST);
    loadConstraint(records, at, R.SECOND_POINT, R.KEPT_SECOND);
    loadConstraint(records, at, R.TANGENT, R.KEPT_TANGENT);
    weigh(records, at, R.FIRST_POINT);
    weigh(records, at, R.SECOND_POINT);
    const isDouble = lt(zero, ofRecord(records, at, R.KEPT_IS_DOUBLE));
    setField(at, R.SECOND_POINT + R.MASS, and(isDouble, field(at, R.SECOND_POINT + R.MASS)));
    if (any(lt(zero, field(at, R.PAIR_RESTITUTION)))) needs |= R.BOUNCES;
    if (any(lt(zero, field(at, R.ROLLING_ARM)))) needs |= R.ROLLS;
  }
  return needs;
}

/** The separations follow the moves. Faint impulses are dropped, before they reach the denormal floats, which are slow. */
export function storeRigids(groups: i32, records: usize): void {
  for (let at = rigidGroups.floats, end = groupsEnd(groups); at < end; at = nextLanes(at, R.GROUP)) {
    const first = add(
      ofRecord(records, at, R.KEPT_FIRST + R.KEPT_SEPARATION),
      along(rigidRows.delta, at, R.FIRST_POINT),
    );
    const second = add(
      ofRecord(records, at, R.KEPT_SECOND + R.KEPT_SEPARATION),
      along(rigidRows.delta, at, R.SECOND_POINT),
    );
    const travel = add(ofA(rigidRows.traits, at, R.TRAVEL), ofB(rigidRows.traits, at, R.TRAVEL));
    setRecord(records, at, R.KEPT_DRIFT, add(ofRecord(records, at, R.KEPT_DRIFT), travel));
    setRecord(records, at, R.KEPT_FIRST + R.KEPT_SEPARATION, first);
    setRecord(records, at, R.KEPT_SECOND + R.KEPT_SEPARATION, second);
    storeImpulse(records, at, R.KEPT_FIRST + R.KEPT_IMPULSE, R.FIRST_POINT + R.IMPULSE);
    storeImpulse(records, at, R.KEPT_SECOND + R.KEPT_IMPULSE, R.SECOND_POINT + R.IMPULSE);
    storeImpulse(records, at, R.KEPT_TANGENT + R.KEPT_IMPULSE, R.TANGENT + R.IMPULSE);
    storeImpulse(records, at, R.KEPT_ROLLING_IMPULSE, R.ROLLING_IMPULSE);
  }
}

function ofRecord(records: usize, at: usize, word: i32): Floats {
  const quarter = records + (word & ~3) * 4;
  return gather(quarter, at + R.RECORD * 4, word & 3);
}

function setRecord(records: usize, at: usize, word: i32, values: Floats): void {
  writeEach(records + word * 4, at + R.RECORD * 4, values);
}

/** Here and below all is read before anything is written, so that the optimiser shares the loads. */
function loadPair(records: usize, at: usize): void {
  const invMassA = ofA(rigidRows.traits, at, R.INV_MASS);
  const invMassB = ofB(rigidRows.traits, at, R.INV_MASS);
  const invInertiaA = ofA(rigidRows.traits, at, R.INV_INERTIA);
  const invInertiaB = ofB(rigidRows.traits, at, R.INV_INERTIA);
  const normalX = ofRecord(records, at, R.KEPT_NORMAL_X);
  const normalY = ofRecord(records, at, R.KEPT_NORMAL_Y);
  const restitution = ofRecord(records, at, R.KEPT_RESTITUTION);
  const rollingArm = ofRecord(records, at, R.KEPT_ROLLING_ARM);
  setField(at, R.ROLLING_IMPULSE, ofRecord(records, at, R.KEPT_ROLLING_IMPULSE));
  setField(at, R.INV_MASS_A, invMassA);
  setField(at, R.INV_MASS_B, invMassB);
  setField(at, R.INV_INERTIA_A, invInertiaA);
  setField(at, R.INV_INERTIA_B, invInertiaB);
  setField(at, R.NORMAL_X, normalX);
  setField(at, R.NORMAL_Y, normalY);
  setField(at, R.PAIR_RESTITUTION, restitution);
  setField(at, R.ROLLING_ARM, rollingArm);
  setField(at, R.TOTAL_IMPULSE, splat(0));
}

function loadConstraint(records: usize, at: usize, constraint: i32, kept: i32): void {
  const armA = ofRecord(records, at, kept + R.KEPT_ARM_A);
  const armB = ofRecord(records, at, kept + R.KEPT_ARM_B);
  const separation = ofRecord(records, at, kept + R.KEPT_SEPARATION);
  const impulse = ofRecord(records, at, kept + R.KEPT_IMPULSE);
  const response = add(
    add(field(at, R.INV_MASS_A), field(at, R.INV_MASS_B)),
    add(mul(mul(field(at, R.INV_INERTIA_A), armA), armA), mul(mul(field(at, R.INV_INERTIA_B), armB), armB)),
  );
  setField(at, constraint + R.ARM_A, armA);
  setField(at, constraint + R.ARM_B, armB);
  setField(at, constraint + R.MASS, and(lt(splat(0), response), div(splat(1), response)));
  setField(at, constraint + R.IMPULSE, impulse);
  setField(at, constraint + R.SEPARATION, separation);
}

/** A point feels little more overlap than its load accounts for: see FELT_OVERLAP. Its owner notes its sag, if that is the worst. */
function weigh(records: usize, at: usize, point: i32): void {
  const size = ofRecord(records, at, R.KEPT_SIZE);
  const separation = field(at, point + R.SEPARATION);
  const impulse = field(at, point + R.IMPULSE);
  const loaded = mul(safeDiv(impulse, field(at, point + R.MASS)), splat(rigidSetting(R.COMPLIANCE)));
  const felt = add(
    loaded,
    max(mul(size, splat(rigidSetting(R.FELT))), mul(loaded, splat(FELT_SHARE as f32))),
  );
  const sag = safeDiv(min(loaded, neg(separation)), mul(size, splat(R.MAX_SAG as f32)));
  const worst = ofA(rigidRows.load, at, R.SAG);
  const worstImpulse = select(lt(worst, sag), impulse, ofA(rigidRows.load, at, R.SAG_IMPULSE));
  setField(at, point + R.SEPARATION, max(separation, neg(felt)));
  setField(at, point + R.LATEST_SEPARATION, max(separation, neg(felt)));
  writeEach(rigidRows.load + R.SAG * 4, at + R.BODY_A * 4, max(worst, sag));
  writeEach(rigidRows.load + R.SAG_IMPULSE * 4, at + R.BODY_A * 4, worstImpulse);
}

function storeImpulse(records: usize, at: usize, word: i32, from: i32): void {
  const impulse = field(at, from);
  const speed = mul(max(impulse, neg(impulse)), field(at, R.INV_MASS_A));
  setRecord(records, at, word, and(lt(splat(FAINT as f32), speed), impulse));
}
