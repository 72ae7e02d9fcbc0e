/**
 * The soft step for the contacts of rigid bodies. A contact's normal and arms are fixed for the step, so a point's
 * separation is its first one plus the same sum over the moves as gives its speed from the velocities. A circle's arm
 * along the normal is 0, so it may spin at any rate.
 */

import { TINY } from '../../src/physics/core/constants';
import * as R from '../../src/physics/rigid/constants';
import { rigidGroups, rigidRows } from '../columns';
import { dot, field, safeDiv, setField } from '../core/access';
import {
  add,
  and,
  any,
  div,
  Floats,
  gather,
  le,
  lt,
  max,
  min,
  mul,
  neg,
  nextLanes,
  relative,
  scatterRecords,
  select,
  splat,
  sub,
} from '../lanes/index';
import { rigidSetting } from './bodies';

/** Two points are solved as one block, which keeps a symmetrical stack so, unless the share of its determinant that is left shows them to be nearly one. */
const DISTINCT: f32 = 1e-3;

function groupsEnd(groups: i32): usize {
  return rigidGroups.floats + groups * R.GROUP * 4;
}

export function warmStartRigids(groups: i32): void {
  const end = groupsEnd(groups);
  let at = rigidGroups.floats;
  do {
    apply(
      at,
      field(at, R.FIRST_POINT + R.IMPULSE),
      field(at, R.SECOND_POINT + R.IMPULSE),
      field(at, R.TANGENT + R.IMPULSE),
      field(at, R.ROLLING_IMPULSE),
    );
    at = nextLanes(at, R.GROUP);
  } while (at < end);
}

export function solveRigids(groups: i32, rolls: bool): void {
  correct(groups, true, rolls);
}

export function relaxRigids(groups: i32, rolls: bool): void {
  correct(groups, false, rolls);
}

/** Each constraint allows for the changes before it through their response, so the velocities are read and written once. */
function correct(groups: i32, useBias: bool, rolls: bool): void {
  const zero = splat(0);
  const end = groupsEnd(groups);
  let at = rigidGroups.floats;
  do {
    const first = field(at, R.FIRST_POINT + R.IMPULSE);
    const second = field(at, R.SECOND_POINT + R.IMPULSE);
    // Relaxing a contact that is yet to strike would eat its bounce.
    const acts = useBias ? le(zero, first) : lt(zero, add(first, second));
    const wantedFirst = push(at, R.FIRST_POINT, useBias);
    const wantedSecond = push(at, R.SECOND_POINT, useBias);
    // Each point wants this share less for each unit that the other gains. The first allows for where that will end.
    const shareFirst = mul(shareOf(at, R.FIRST_POINT), kept(at, R.FIRST_POINT, useBias));
    const shareSecond = mul(shareOf(at, R.SECOND_POINT), kept(at, R.SECOND_POINT, useBias));
    const left = sub(splat(1), mul(shareFirst, shareSecond));
    const jointly = safeDiv(sub(sub(wantedFirst, first), mul(shareFirst, sub(wantedSecond, second))), left);
    const foreseen = sub(max(zero, sub(wantedSecond, mul(shareSecond, jointly))), second);
    const allowance = and(lt(splat(DISTINCT), left), mul(shareFirst, foreseen));
    const newFirst = and(acts, max(zero, sub(wantedFirst, allowance)));
    const firstChange = sub(newFirst, first);
    const newSecond = and(acts, max(zero, sub(wantedSecond, mul(shareSecond, firstChange))));
    const secondChange = sub(newSecond, second);
    const load = add(newFirst, newSecond);

    const rolling = field(at, R.ROLLING_IMPULSE);
    const newRolling = rolls
      ? clamp(sub(rolling, toStopRolling(at, firstChange, secondChange)), mul(field(at, R.ROLLING_ARM), load))
      : rolling;
    const rollingChange = sub(newRolling, rolling);
    const tangent = field(at, R.TANGENT + R.IMPULSE);
    const newTangent = clamp(
      sub(tangent, toStopSliding(at, firstChange, secondChange, rollingChange)),
      mul(field(at, R.TANGENT + R.PAIR_FRICTION), load),
    );
    apply(at, firstChange, secondChange, sub(newTangent, tangent), rollingChange);
    setField(at, R.FIRST_POINT + R.IMPULSE, newFirst);
    setField(at, R.SECOND_POINT + R.IMPULSE, newSecond);
    setField(at, R.TANGENT + R.IMPULSE, newTangent);
    setField(at, R.ROLLING_IMPULSE, newRolling);
    if (useBias) setField(at, R.TOTAL_IMPULSE, add(field(at, R.TOTAL_IMPULSE), load));
    at = nextLanes(at, R.GROUP);
  } while (at < end);
}

/** The impulse that a point wants, which may be a pull. A gap may close within the substep, and an overlap is pushed out softly. */
function push(at: usize, point: i32, useBias: bool): Floats {
  const speed = along(rigidRows.velocity, at, point);
  const zero = splat(0);
  const separation = separationOf(at, point);
  const bias = max(
    mul(separation, splat(1 / rigidSetting(R.SECONDS))),
    useBias ? mul(separation, splat(rigidSetting(R.BIAS_RATE))) : zero,
  );
  const rigid = sub(field(at, point + R.IMPULSE), mul(add(speed, bias), field(at, point + R.MASS)));
  return mul(rigid, kept(at, point, useBias));
}

/** The share of its impulse that a point keeps in a pass. */
function kept(at: usize, point: i32, useBias: bool): Floats {
  if (!useBias) return splat(1);
  return sub(splat(1), and(le(separationOf(at, point), splat(0)), splat(rigidSetting(R.IMPULSE_SCALE))));
}

/** Gives the points that strike within the substep their exact bounce, both at once if both do. */
export function bounceRigids(groups: i32): void {
  const zero = splat(0);
  for (let at = rigidGroups.floats, end = groupsEnd(groups); at < end; at = nextLanes(at, R.GROUP)) {
    if (!any(lt(zero, field(at, R.PAIR_RESTITUTION)))) continue;
    const wantedFirst = rebound(at, R.FIRST_POINT);
    const wantedSecond = rebound(at, R.SECOND_POINT);
    const aloneFirst = mul(wantedFirst, field(at, R.FIRST_POINT + R.MASS));
    const aloneSecond = mul(wantedSecond, field(at, R.SECOND_POINT + R.MASS));
    const shareFirst = shareOf(at, R.FIRST_POINT);
    const shareSecond = shareOf(at, R.SECOND_POINT);
    const left = sub(splat(1), mul(shareFirst, shareSecond));
    const bothFirst = safeDiv(sub(aloneFirst, mul(shareFirst, aloneSecond)), left);
    const bothSecond = safeDiv(sub(aloneSecond, mul(shareSecond, aloneFirst)), left);
    const isBoth = and(
      and(lt(splat(DISTINCT), left), lt(zero, min(bothFirst, bothSecond))),
      lt(zero, min(wantedFirst, wantedSecond)),
    );
    const first = select(isBoth, bothFirst, and(le(wantedSecond, wantedFirst), aloneFirst));
    const second = select(isBoth, bothSecond, and(lt(wantedFirst, wantedSecond), aloneSecond));
    const load = add(first, second);
    const tangent = clamp(
      neg(toStopSliding(at, first, second, zero)),
      mul(field(at, R.TANGENT + R.PAIR_FRICTION), load),
    );
    apply(at, first, second, tangent, zero);
    setField(at, R.TOTAL_IMPULSE, add(field(at, R.TOTAL_IMPULSE), load));
  }
}

/** The change of speed that a point's bounce needs, or 0. The half substep of gravity that is in its speed comes after the bounce. */
function rebound(at: usize, point: i32): Floats {
  const zero = splat(0);
  const closing = neg(along(rigidRows.velocity, at, point));
  const load = add(field(at, R.FIRST_POINT + R.IMPULSE), field(at, R.SECOND_POINT + R.IMPULSE));
  const resting = add(
    splat(rigidSetting(R.RESTING_SPEED)),
    mul(safeDiv(load, field(at, point + R.MASS)), splat(rigidSetting(R.RESTING_LOADS))),
  );
  const restitution = field(at, R.PAIR_RESTITUTION);
  const arrives = lt(separationOf(at, point), mul(closing, splat(rigidSetting(R.SECONDS))));
  const isReal = and(lt(zero, restitution), lt(zero, field(at, point + R.MASS)));
  const gain = dot(
    splat(rigidSetting(R.GAIN_X) / 2),
    splat(rigidSetting(R.GAIN_Y) / 2),
    field(at, R.NORMAL_X),
    field(at, R.NORMAL_Y),
  );
  const speed = max(zero, add(closing, mul(gain, relative(rigidRows.velocity, at, R.FALL))));
  return and(and(isReal, and(arrives, lt(resting, closing))), mul(add(splat(1), restitution), speed));
}

function separationOf(at: usize, point: i32): Floats {
  return add(field(at, point + R.SEPARATION), along(rigidRows.delta, at, point));
}

function ofA(records: usize, at: usize, word: i32): Floats {
  return gather(records, at + R.BODY_A * 4, word);
}

function ofB(records: usize, at: usize, word: i32): Floats {
  return gather(records, at + R.BODY_B * 4, word);
}

/** B's velocity or move less A's, in a constraint's direction. The tangent is the normal turned clockwise. */
function along(records: usize, at: usize, constraint: i32): Floats {
  const x = sub(ofB(records, at, R.ALONG_X), ofA(records, at, R.ALONG_X));
  const y = sub(ofB(records, at, R.ALONG_Y), ofA(records, at, R.ALONG_Y));
  return add(
    constraint === R.TANGENT
      ? sub(mul(y, field(at, R.NORMAL_X)), mul(x, field(at, R.NORMAL_Y)))
      : dot(x, y, field(at, R.NORMAL_X), field(at, R.NORMAL_Y)),
    sub(
      mul(ofB(records, at, R.ROUND), field(at, constraint + R.ARM_B)),
      mul(ofA(records, at, R.ROUND), field(at, constraint + R.ARM_A)),
    ),
  );
}

/** The impulse at a point that would undo what a unit at the other does to it. */
function shareOf(at: usize, point: i32): Floats {
  const response = add(
    add(field(at, R.INV_MASS_A), field(at, R.INV_MASS_B)),
    dot(
      mul(field(at, R.INV_INERTIA_A), field(at, R.FIRST_POINT + R.ARM_A)),
      mul(field(at, R.INV_INERTIA_B), field(at, R.FIRST_POINT + R.ARM_B)),
      field(at, R.SECOND_POINT + R.ARM_A),
      field(at, R.SECOND_POINT + R.ARM_B),
    ),
  );
  return mul(response, field(at, point + R.MASS));
}

/** The angular impulse on one side from impulses at the two points. `arm` names the side. */
function torque(at: usize, arm: i32, first: Floats, second: Floats): Floats {
  return dot(first, second, field(at, R.FIRST_POINT + arm), field(at, R.SECOND_POINT + arm));
}

/** This and the next give the impulse that would stop a speed, once the impulses that they are given have acted. */
function toStopRolling(at: usize, first: Floats, second: Floats): Floats {
  const invInertiaA = field(at, R.INV_INERTIA_A);
  const invInertiaB = field(at, R.INV_INERTIA_B);
  const spin = add(
    sub(ofB(rigidRows.velocity, at, R.ROUND), ofA(rigidRows.velocity, at, R.ROUND)),
    dot(invInertiaA, invInertiaB, torque(at, R.ARM_A, first, second), torque(at, R.ARM_B, first, second)),
  );
  const invInertia = add(invInertiaA, invInertiaB);
  return and(lt(splat(TINY as f32), invInertia), div(spin, invInertia));
}

function toStopSliding(at: usize, first: Floats, second: Floats, rolling: Floats): Floats {
  const turned = dot(
    mul(field(at, R.INV_INERTIA_A), add(torque(at, R.ARM_A, first, second), rolling)),
    mul(field(at, R.INV_INERTIA_B), add(torque(at, R.ARM_B, first, second), rolling)),
    field(at, R.TANGENT + R.ARM_A),
    field(at, R.TANGENT + R.ARM_B),
  );
  return mul(add(along(rigidRows.velocity, at, R.TANGENT), turned), field(at, R.TANGENT + R.MASS));
}

function clamp(value: Floats, limit: Floats): Floats {
  return min(max(value, neg(limit)), limit);
}

/** Gives B these impulses, and A their opposites. */
function apply(at: usize, first: Floats, second: Floats, tangent: Floats, rolling: Floats): void {
  const records = rigidRows.velocity;
  const normal = add(first, second);
  const x = sub(mul(normal, field(at, R.NORMAL_X)), mul(tangent, field(at, R.NORMAL_Y)));
  const y = dot(normal, tangent, field(at, R.NORMAL_Y), field(at, R.NORMAL_X));
  const torqueA = add(
    add(torque(at, R.ARM_A, first, second), rolling),
    mul(tangent, field(at, R.TANGENT + R.ARM_A)),
  );
  const torqueB = add(
    add(torque(at, R.ARM_B, first, second), rolling),
    mul(tangent, field(at, R.TANGENT + R.ARM_B)),
  );
  const invMassA = neg(field(at, R.INV_MASS_A));
  const invMassB = field(at, R.INV_MASS_B);
  const turnA = neg(mul(torqueA, field(at, R.INV_INERTIA_A)));
  const turnB = mul(torqueB, field(at, R.INV_INERTIA_B));
  scatterRecords(records, at + R.BODY_A * 4, mul(x, invMassA), mul(y, invMassA), turnA);
  scatterRecords(records, at + R.BODY_B * 4, mul(x, invMassB), mul(y, invMassB), turnB);
}
