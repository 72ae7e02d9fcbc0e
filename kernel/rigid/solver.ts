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
import { along, alongNormal, alongTangent, between, groupsEnd, ofA, ofB, sliding, swing } from './access';
import { rigidSetting } from './bodies';

/** Two points are solved as one block, which keeps a symmetrical stack so, unless the share of its determinant that is left shows them to be nearly one. */
const DISTINCT: f32 = 1e-3;

export function warmStartRigids(groups: i32): void {
  const end = groupsEnd(groups);
  let at = rigidGroups.floats;
  do {
    const first = field(at, R.FIRST_POINT + R.IMPULSE);
    const second = field(at, R.SECOND_POINT + R.IMPULSE);
    const rolling = field(at, R.ROLLING_IMPULSE);
    const torqueA = add(torque(at, R.ARM_A, first, second), rolling);
    const torqueB = add(torque(at, R.ARM_B, first, second), rolling);
    apply(at, add(first, second), field(at, R.TANGENT + R.IMPULSE), torqueA, torqueB);
    at = nextLanes(at, R.GROUP);
  } while (at < end);
}

export function solveRigids(groups: i32, rolls: bool): void {
  correct(groups, true, rolls);
}

/** After the bodies have moved. It measures the separations, which then hold until they move again. */
export function relaxRigids(groups: i32, rolls: bool): void {
  correct(groups, false, rolls);
}

/** Each constraint allows for the changes before it through their response, so the velocities are read and written once. */
function correct(groups: i32, useBias: bool, rolls: bool): void {
  const zero = splat(0);
  const one = splat(1);
  const substepRate = splat(1 / rigidSetting(R.SECONDS));
  const pushRate = splat(useBias ? rigidSetting(R.BIAS_RATE) : 0);
  const softness = splat(rigidSetting(R.IMPULSE_SCALE));
  const velocity = rigidRows.velocity;
  const end = groupsEnd(groups);
  let at = rigidGroups.floats;
  do {
    if (!useBias) measure(at);
    const vx = between(velocity, at, R.ALONG_X);
    const vy = between(velocity, at, R.ALONG_Y);
    const spinA = ofA(velocity, at, R.ROUND);
    const spinB = ofB(velocity, at, R.ROUND);
    const opening = alongNormal(at, vx, vy);
    const slip = add(alongTangent(at, vx, vy), swing(at, R.TANGENT, spinA, spinB));
    let wantedFirst = push(
      at,
      R.FIRST_POINT,
      add(opening, swing(at, R.FIRST_POINT, spinA, spinB)),
      substepRate,
      pushRate,
    );
    let wantedSecond = push(
      at,
      R.SECOND_POINT,
      add(opening, swing(at, R.SECOND_POINT, spinA, spinB)),
      substepRate,
      pushRate,
    );
    // Each point wants this share less for each unit that the other gains. The first allows for where that will end.
    const response = mutualResponse(at);
    let shareFirst = mul(response, field(at, R.FIRST_POINT + R.MASS));
    let shareSecond = mul(response, field(at, R.SECOND_POINT + R.MASS));
    if (useBias) {
      // A point that overlaps is soft, and keeps only this share of its impulse.
      const keptFirst = sub(one, and(le(separationOf(at, R.FIRST_POINT), zero), softness));
      const keptSecond = sub(one, and(le(separationOf(at, R.SECOND_POINT), zero), softness));
      wantedFirst = mul(wantedFirst, keptFirst);
      wantedSecond = mul(wantedSecond, keptSecond);
      shareFirst = mul(shareFirst, keptFirst);
      shareSecond = mul(shareSecond, keptSecond);
    }
    const first = field(at, R.FIRST_POINT + R.IMPULSE);
    const second = field(at, R.SECOND_POINT + R.IMPULSE);
    // Relaxing a contact that is yet to strike would eat its bounce.
    const acts = useBias ? le(zero, first) : lt(zero, add(first, second));
    const left = sub(one, mul(shareFirst, shareSecond));
    const jointly = safeDiv(sub(sub(wantedFirst, first), mul(shareFirst, sub(wantedSecond, second))), left);
    const foreseen = sub(max(zero, sub(wantedSecond, mul(shareSecond, jointly))), second);
    const allowance = and(lt(splat(DISTINCT), left), mul(shareFirst, foreseen));
    const newFirst = and(acts, max(zero, sub(wantedFirst, allowance)));
    const firstChange = sub(newFirst, first);
    const newSecond = and(acts, max(zero, sub(wantedSecond, mul(shareSecond, firstChange))));
    const secondChange = sub(newSecond, second);
    const load = add(newFirst, newSecond);
    setField(at, R.FIRST_POINT + R.IMPULSE, newFirst);
    setField(at, R.SECOND_POINT + R.IMPULSE, newSecond);
    if (useBias) setField(at, R.TOTAL_IMPULSE, add(field(at, R.TOTAL_IMPULSE), load));

    let torqueA = torque(at, R.ARM_A, firstChange, secondChange);
    let torqueB = torque(at, R.ARM_B, firstChange, secondChange);
    if (rolls) {
      const rolling = field(at, R.ROLLING_IMPULSE);
      const newRolling = clamp(
        sub(rolling, toStopRolling(at, torqueA, torqueB)),
        mul(field(at, R.ROLLING_ARM), load),
      );
      setField(at, R.ROLLING_IMPULSE, newRolling);
      torqueA = add(torqueA, sub(newRolling, rolling));
      torqueB = add(torqueB, sub(newRolling, rolling));
    }
    const tangent = field(at, R.TANGENT + R.IMPULSE);
    const newTangent = clamp(
      sub(tangent, toStopSliding(at, slip, torqueA, torqueB)),
      mul(field(at, R.TANGENT + R.PAIR_FRICTION), load),
    );
    setField(at, R.TANGENT + R.IMPULSE, newTangent);
    apply(at, add(firstChange, secondChange), sub(newTangent, tangent), torqueA, torqueB);
    at = nextLanes(at, R.GROUP);
  } while (at < end);
}

function measure(at: usize): void {
  const delta = rigidRows.delta;
  const opened = alongNormal(at, between(delta, at, R.ALONG_X), between(delta, at, R.ALONG_Y));
  const turnA = ofA(delta, at, R.ROUND);
  const turnB = ofB(delta, at, R.ROUND);
  setMoved(at, R.FIRST_POINT, add(opened, swing(at, R.FIRST_POINT, turnA, turnB)));
  setMoved(at, R.SECOND_POINT, add(opened, swing(at, R.SECOND_POINT, turnA, turnB)));
}

function setMoved(at: usize, point: i32, opened: Floats): void {
  setField(at, point + R.LATEST_SEPARATION, add(field(at, point + R.SEPARATION), opened));
}

/** The impulse that a rigid point wants, which may be a pull. A gap may close within the substep, and an overlap is pushed out more slowly. */
function push(at: usize, point: i32, speed: Floats, substepRate: Floats, pushRate: Floats): Floats {
  const separation = separationOf(at, point);
  const bias = max(mul(separation, substepRate), mul(separation, pushRate));
  return sub(field(at, point + R.IMPULSE), mul(add(speed, bias), field(at, point + R.MASS)));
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
    const shareFirst = mul(mutualResponse(at), field(at, R.FIRST_POINT + R.MASS));
    const shareSecond = mul(mutualResponse(at), field(at, R.SECOND_POINT + R.MASS));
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
    const torqueA = torque(at, R.ARM_A, first, second);
    const torqueB = torque(at, R.ARM_B, first, second);
    const tangent = clamp(
      neg(toStopSliding(at, sliding(rigidRows.velocity, at), torqueA, torqueB)),
      mul(field(at, R.TANGENT + R.PAIR_FRICTION), load),
    );
    apply(at, load, tangent, torqueA, torqueB);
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
  return field(at, point + R.LATEST_SEPARATION);
}

/** The speed that a unit of impulse at one point gives the other. */
function mutualResponse(at: usize): Floats {
  return add(
    add(field(at, R.INV_MASS_A), field(at, R.INV_MASS_B)),
    dot(
      mul(field(at, R.INV_INERTIA_A), field(at, R.FIRST_POINT + R.ARM_A)),
      mul(field(at, R.INV_INERTIA_B), field(at, R.FIRST_POINT + R.ARM_B)),
      field(at, R.SECOND_POINT + R.ARM_A),
      field(at, R.SECOND_POINT + R.ARM_B),
    ),
  );
}

/** The angular impulse on one side from impulses at the two points. `arm` names the side. */
function torque(at: usize, arm: i32, first: Floats, second: Floats): Floats {
  return dot(first, second, field(at, R.FIRST_POINT + arm), field(at, R.SECOND_POINT + arm));
}

/** This and the next give the impulse that would stop a speed, once the angular impulses that they are given have acted. */
function toStopRolling(at: usize, torqueA: Floats, torqueB: Floats): Floats {
  const invInertiaA = field(at, R.INV_INERTIA_A);
  const invInertiaB = field(at, R.INV_INERTIA_B);
  const spin = add(between(rigidRows.velocity, at, R.ROUND), dot(invInertiaA, invInertiaB, torqueA, torqueB));
  const invInertia = add(invInertiaA, invInertiaB);
  return and(lt(splat(TINY as f32), invInertia), div(spin, invInertia));
}

function toStopSliding(at: usize, slip: Floats, torqueA: Floats, torqueB: Floats): Floats {
  const turned = dot(
    mul(field(at, R.INV_INERTIA_A), torqueA),
    mul(field(at, R.INV_INERTIA_B), torqueB),
    field(at, R.TANGENT + R.ARM_A),
    field(at, R.TANGENT + R.ARM_B),
  );
  return mul(add(slip, turned), field(at, R.TANGENT + R.MASS));
}

function clamp(value: Floats, limit: Floats): Floats {
  return min(max(value, neg(limit)), limit);
}

/** Gives B these impulses, and A their opposites. The angular ones are those of all but the tangent. */
function apply(at: usize, normal: Floats, tangent: Floats, torqueA: Floats, torqueB: Floats): void {
  const records = rigidRows.velocity;
  const x = sub(mul(normal, field(at, R.NORMAL_X)), mul(tangent, field(at, R.NORMAL_Y)));
  const y = dot(normal, tangent, field(at, R.NORMAL_Y), field(at, R.NORMAL_X));
  const invMassA = neg(field(at, R.INV_MASS_A));
  const invMassB = field(at, R.INV_MASS_B);
  const turnA = neg(
    mul(add(torqueA, mul(tangent, field(at, R.TANGENT + R.ARM_A))), field(at, R.INV_INERTIA_A)),
  );
  const turnB = mul(add(torqueB, mul(tangent, field(at, R.TANGENT + R.ARM_B))), field(at, R.INV_INERTIA_B));
  scatterRecords(records, at + R.BODY_A * 4, mul(x, invMassA), mul(y, invMassA), turnA);
  scatterRecords(records, at + R.BODY_B * 4, mul(x, invMassB), mul(y, invMassB), turnB);
}
