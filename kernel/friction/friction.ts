/**
 * Coulomb friction and rolling resistance. Each is an impulse that stops a speed, up to a share of the contact's
 * normal impulse. The tangent is the normal turned clockwise.
 */

import * as C from '../../src/physics/contacts/constants';
import { SOLVER, SOLVER_VX, SOLVER_VY } from '../../src/physics/core/constants';
import * as F from '../../src/physics/friction/constants';
import { friction, held, sortedRotation } from '../columns';
import {
  applyImpulse,
  groupOf,
  invMassOf,
  nextContacts,
  nextHeld,
  partEnd,
  partStart,
  runEnd,
} from '../contacts/access';
import { dot, field, safeDiv, setField } from '../core/access';
import {
  add,
  and,
  div,
  Floats,
  gather,
  lt,
  max,
  min,
  mul,
  neg,
  nextLanes,
  relative,
  splat,
  sub,
  writeEach,
} from '../lanes/index';

/** What is held for each contact of a run: each side's angular state, the speed at which they slide, and the changes. */
const SIDE_A = 0;
const SIDE_B = 12;
const SPIN = 0;
const ARM = 4;
const INV_INERTIA = 8;
const SLIDING = 24;
const TANGENT_CHANGE = 28;
const ROLLING_CHANGE = 32;

/** The friction constraints of the contacts at an address. */
export function constraintOf(at: usize): usize {
  return friction.floats + groupOf(at) * F.CONSTRAINT * 4 + (at & 12);
}

/** Takes the place of `warmStart`, and applies all three impulses of the last substep. */
export function warmStartRough(part: i32): void {
  const end = partEnd(part);
  let at = partStart(part);
  if (at === end) return;
  const angular = sortedRotation.angular;
  let constraint = constraintOf(at);
  do {
    const normal = field(at, C.IMPULSE);
    const tangent = field(constraint, F.TANGENT_IMPULSE);
    const rolling = field(constraint, F.ROLLING_IMPULSE);
    const nx = field(at, C.NORMAL_X);
    const ny = field(at, C.NORMAL_Y);
    const a = at + C.BODY_A * 4;
    const b = at + C.BODY_B * 4;
    const spinA = turnedA(
      gather(angular, a, F.SPIN),
      gather(angular, a, F.ARM),
      invInertiaOf(angular, at, C.BODY_A, C.INV_MASS_A),
      tangent,
      rolling,
    );
    const spinB = turnedB(
      gather(angular, b, F.SPIN),
      gather(angular, b, F.ARM),
      invInertiaOf(angular, at, C.BODY_B, C.INV_MASS_B),
      tangent,
      rolling,
    );
    writeSpins(angular, at, spinA, spinB);
    applyImpulse(at, sub(mul(normal, nx), mul(tangent, ny)), add(mul(normal, ny), mul(tangent, nx)));
    at = nextContacts(at);
    constraint = nextLanes(constraint, F.CONSTRAINT);
  } while (at < end);
}

/** Corrects the impulses that resist rolling and slipping. Once a substep is enough if it comes before the move. After it, heaps creep. */
export function solveFriction(part: i32): void {
  const end = partEnd(part);
  let first = partStart(part);
  if (first === end) return;
  const angular = sortedRotation.angular;
  do {
    const last = runEnd(first);
    let at = first;
    let own = held.run;
    do {
      measure(angular, at, own);
      own = nextHeld(own);
      at = nextContacts(at);
    } while (at < last);

    at = first;
    own = held.run;
    let constraint = constraintOf(first);
    do {
      const before = field(constraint, F.ROLLING_IMPULSE);
      setField(constraint, F.ROLLING_IMPULSE, resistRolling(constraint, own, field(at, C.IMPULSE), before));
      constraint = nextLanes(constraint, F.CONSTRAINT);
      own = nextHeld(own);
      at = nextContacts(at);
    } while (at < last);

    at = first;
    own = held.run;
    constraint = constraintOf(first);
    do {
      const before = field(constraint, F.TANGENT_IMPULSE);
      setField(
        constraint,
        F.TANGENT_IMPULSE,
        resistSlipping(at, constraint, own, field(at, C.IMPULSE), before),
      );
      constraint = nextLanes(constraint, F.CONSTRAINT);
      own = nextHeld(own);
      at = nextContacts(at);
    } while (at < last);

    at = first;
    own = held.run;
    do {
      applyChanges(angular, at, own);
      own = nextHeld(own);
      at = nextContacts(at);
    } while (at < last);
    first = last;
  } while (first < end);
}

/** Gives an impact its share of friction, which is not carried to the next substep. */
export function resistImpact(at: usize, impulse: Floats): void {
  const own = held.single;
  measure(sortedRotation.angular, at, own);
  resistRolling(constraintOf(at), own, impulse, splat(0));
  resistSlipping(at, constraintOf(at), own, impulse, splat(0));
  applyChanges(sortedRotation.angular, at, own);
}

function measure(angular: usize, at: usize, own: usize): void {
  const nx = field(at, C.NORMAL_X);
  const ny = field(at, C.NORMAL_Y);
  setField(
    own,
    SLIDING,
    sub(mul(relative(SOLVER, at, SOLVER_VY), nx), mul(relative(SOLVER, at, SOLVER_VX), ny)),
  );
  holdSide(angular, at, C.BODY_A, C.INV_MASS_A, own + SIDE_A * 4);
  holdSide(angular, at, C.BODY_B, C.INV_MASS_B, own + SIDE_B * 4);
}

function holdSide(angular: usize, at: usize, side: i32, invMass: i32, own: usize): void {
  const spin = gather(angular, at + side * 4, F.SPIN);
  const arm = gather(angular, at + side * 4, F.ARM);
  const invInertia = invInertiaOf(angular, at, side, invMass);
  setField(own, SPIN, spin);
  setField(own, ARM, arm);
  setField(own, INV_INERTIA, invInertia);
}

/** This and the next resist as far as a normal impulse allows. They hold the change, and return the new impulse. */
function resistRolling(constraint: usize, own: usize, normal: Floats, before: Floats): Floats {
  const invInertia = add(field(own, SIDE_A + INV_INERTIA), field(own, SIDE_B + INV_INERTIA));
  const speed = sub(field(own, SIDE_B + SPIN), field(own, SIDE_A + SPIN));
  const wanted = sub(before, div(speed, max(invInertia, splat(F.MIN_INV_INERTIA as f32))));
  const impulse = clamp(wanted, mul(field(constraint, F.ROLLING_ARM), normal));
  setField(own, ROLLING_CHANGE, sub(impulse, before));
  return impulse;
}

function resistSlipping(at: usize, constraint: usize, own: usize, normal: Floats, before: Floats): Floats {
  const armA = field(own, SIDE_A + ARM);
  const armB = field(own, SIDE_B + ARM);
  const turnA = mul(field(own, SIDE_A + INV_INERTIA), armA);
  const turnB = mul(field(own, SIDE_B + INV_INERTIA), armB);
  const rolled = mul(sub(turnB, turnA), field(own, ROLLING_CHANGE));
  const rims = add(dot(field(own, SIDE_A + SPIN), field(own, SIDE_B + SPIN), armA, armB), rolled);
  const invMass = add(invMassOf(at), dot(turnA, turnB, armA, armB));
  const wanted = sub(before, safeDiv(sub(field(own, SLIDING), rims), invMass));
  const impulse = clamp(wanted, mul(field(constraint, F.PAIR_FRICTION), normal));
  setField(own, TANGENT_CHANGE, sub(impulse, before));
  return impulse;
}

function applyChanges(angular: usize, at: usize, own: usize): void {
  const tangent = field(own, TANGENT_CHANGE);
  const rolling = field(own, ROLLING_CHANGE);
  const a = own + SIDE_A * 4;
  const b = own + SIDE_B * 4;
  const spinA = turnedA(field(a, SPIN), field(a, ARM), field(a, INV_INERTIA), tangent, rolling);
  const spinB = turnedB(field(b, SPIN), field(b, ARM), field(b, INV_INERTIA), tangent, rolling);
  writeSpins(angular, at, spinA, spinB);
  applyImpulse(at, neg(mul(tangent, field(at, C.NORMAL_Y))), mul(tangent, field(at, C.NORMAL_X)));
}

function clamp(value: Floats, limit: Floats): Floats {
  return min(max(value, neg(limit)), limit);
}

/** A side that a contact can't move, it can't turn either. */
function invInertiaOf(angular: usize, at: usize, side: i32, invMass: i32): Floats {
  return and(lt(splat(0), field(at, invMass)), gather(angular, at + side * 4, F.INV_INERTIA));
}

/** Side A's spin after a tangent and a rolling impulse. */
function turnedA(spin: Floats, arm: Floats, invInertia: Floats, tangent: Floats, rolling: Floats): Floats {
  return sub(spin, mul(add(mul(arm, tangent), rolling), invInertia));
}

function turnedB(spin: Floats, arm: Floats, invInertia: Floats, tangent: Floats, rolling: Floats): Floats {
  return add(spin, mul(sub(rolling, mul(arm, tangent)), invInertia));
}

function writeSpins(angular: usize, at: usize, spinA: Floats, spinB: Floats): void {
  writeEach(angular + F.SPIN * 4, at + C.BODY_A * 4, spinA);
  writeEach(angular + F.SPIN * 4, at + C.BODY_B * 4, spinB);
}
