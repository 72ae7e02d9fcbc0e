/**
 * Coulomb friction and rolling resistance. Each is an impulse that stops a speed, up to a share of the contact's
 * normal impulse. The tangent is the normal turned clockwise.
 */

import * as C from '../../src/physics/contacts/constants';
import { SOLVER, SOLVER_VX, SOLVER_VY } from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { friction, sortedRotation } from '../columns';
import { applyImpulse, contactsEnd, groupAt, groupOf, invMassOf, nextContacts } from '../contacts/access';
import { dot, field, safeDiv, setField } from '../core/access';
import {
  add,
  and,
  div,
  Floats,
  gather,
  idle,
  lt,
  max,
  min,
  mul,
  ne,
  neg,
  nextLanes,
  or,
  relative,
  splat,
  sub,
  writeEach,
} from '../lanes/index';

export function firstConstraint(strip: i32): usize {
  return friction.floats + strip * C.GROUPS_PER_STRIP * F.CONSTRAINT * 4;
}

/** Takes the place of `warmStart`, and applies all three impulses of the last substep at once. */
export function warmStartRough(strip: i32): void {
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return;
  const angular = sortedRotation.angular;
  let constraint = firstConstraint(strip);
  do {
    const normal = field(at, C.IMPULSE);
    const tangent = field(constraint, F.TANGENT_IMPULSE);
    const rolling = field(constraint, F.ROLLING_IMPULSE);
    if (!areIdle(normal, tangent, rolling)) {
      const nx = field(at, C.NORMAL_X);
      const ny = field(at, C.NORMAL_Y);
      turn(angular, at, tangent, rolling);
      applyImpulse(at, sub(mul(normal, nx), mul(tangent, ny)), add(mul(normal, ny), mul(tangent, nx)));
    }
    at = nextContacts(at);
    constraint = nextLanes(constraint, F.CONSTRAINT);
  } while (at < end);
}

/** Corrects the impulses that resist rolling and slipping. Once a substep is enough if it comes before the move. After it, heaps creep. */
export function solveFriction(strip: i32): void {
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return;
  let constraint = firstConstraint(strip);
  do {
    resist(at, constraint, field(at, C.IMPULSE), true);
    at = nextContacts(at);
    constraint = nextLanes(constraint, F.CONSTRAINT);
  } while (at < end);
}

/** Gives an impact its share of friction, which is not carried to the next substep. */
export function resistImpact(at: usize, impulse: Floats): void {
  resist(at, friction.floats + groupOf(at) * F.CONSTRAINT * 4 + (at & 12), impulse, false);
}

/** Resists as far as a normal impulse allows. If `accumulates`, it corrects the constraint's impulses. */
function resist(at: usize, constraint: usize, normal: Floats, accumulates: bool): void {
  const angular = sortedRotation.angular;
  const tangentBefore = accumulates ? field(constraint, F.TANGENT_IMPULSE) : splat(0);
  const rollingBefore = accumulates ? field(constraint, F.ROLLING_IMPULSE) : splat(0);
  if (areIdle(normal, tangentBefore, rollingBefore)) return;
  const spinA = gather(angular, at + C.BODY_A * 4, F.SPIN);
  const spinB = gather(angular, at + C.BODY_B * 4, F.SPIN);
  const armA = gather(angular, at + C.BODY_A * 4, F.ARM);
  const armB = gather(angular, at + C.BODY_B * 4, F.ARM);
  const invInertiaA = invInertiaOf(angular, at, C.BODY_A, C.INV_MASS_A);
  const invInertiaB = invInertiaOf(angular, at, C.BODY_B, C.INV_MASS_B);
  const nx = field(at, C.NORMAL_X);
  const ny = field(at, C.NORMAL_Y);
  const sliding = sub(mul(relative(SOLVER, at, SOLVER_VY), nx), mul(relative(SOLVER, at, SOLVER_VX), ny));

  const invInertia = max(add(invInertiaA, invInertiaB), splat(F.MIN_INV_INERTIA as f32));
  const rolling = clamp(
    sub(rollingBefore, div(sub(spinB, spinA), invInertia)),
    mul(field(constraint, F.ROLLING_ARM), normal),
  );
  const rollingChange = sub(rolling, rollingBefore);

  const turnA = mul(invInertiaA, armA);
  const turnB = mul(invInertiaB, armB);
  const rims = add(dot(spinA, spinB, armA, armB), mul(sub(turnB, turnA), rollingChange));
  const invMass = add(invMassOf(at), dot(turnA, turnB, armA, armB));
  const tangent = clamp(
    sub(tangentBefore, safeDiv(sub(sliding, rims), invMass)),
    mul(field(constraint, F.PAIR_FRICTION), normal),
  );
  const tangentChange = sub(tangent, tangentBefore);

  turn(angular, at, tangentChange, rollingChange);
  applyImpulse(at, neg(mul(tangentChange, ny)), mul(tangentChange, nx));
  if (!accumulates) return;
  setField(constraint, F.TANGENT_IMPULSE, tangent);
  setField(constraint, F.ROLLING_IMPULSE, rolling);
}

function areIdle(normal: Floats, tangent: Floats, rolling: Floats): bool {
  return idle(or(ne(normal, splat(0)), or(ne(tangent, splat(0)), ne(rolling, splat(0)))));
}

function clamp(value: Floats, limit: Floats): Floats {
  return min(max(value, neg(limit)), limit);
}

/** A side that a contact can't move, it can't turn either. */
function invInertiaOf(angular: usize, at: usize, side: i32, invMass: i32): Floats {
  return and(lt(splat(0), field(at, invMass)), gather(angular, at + side * 4, F.INV_INERTIA));
}

function turn(angular: usize, at: usize, tangent: Floats, rolling: Floats): void {
  const a = at + C.BODY_A * 4;
  const b = at + C.BODY_B * 4;
  const torqueA = add(mul(gather(angular, a, F.ARM), tangent), rolling);
  const torqueB = sub(rolling, mul(gather(angular, b, F.ARM), tangent));
  const spinA = sub(
    gather(angular, a, F.SPIN),
    mul(torqueA, invInertiaOf(angular, at, C.BODY_A, C.INV_MASS_A)),
  );
  const spinB = add(
    gather(angular, b, F.SPIN),
    mul(torqueB, invInertiaOf(angular, at, C.BODY_B, C.INV_MASS_B)),
  );
  writeEach(angular + F.SPIN * 4, a, spinA);
  writeEach(angular + F.SPIN * 4, b, spinB);
}
