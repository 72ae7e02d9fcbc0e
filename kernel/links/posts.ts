/**
 * A contact's normal is fixed for a step, so a body that slides round another leaves along the tangent, and falls back.
 * That is slight under its own weight. Under a rope's tension it is as friction. So in each substep a linked body
 * that bears on another takes the normal of that substep's middle, and follows the chord. A chord for the whole step
 * would not do: the links turn meanwhile, so each new one would jerk the rope.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { LINKED, MAX_CHORD } from '../../src/physics/links/constants';
import { linkPlan, sorted } from '../columns';
import { contactAt, contactsEnd, invMassOf, nextContacts, ofA, ofB, surfaceLanes } from '../contacts/access';
import { compliance } from '../contacts/spring';
import { dot, field, hasFlag, safeDiv, setField, setFloat, setting } from '../core/access';
import {
  add,
  and,
  any,
  eq,
  gatherInts,
  lt,
  Mask,
  max,
  maxLane,
  min,
  mul,
  neg,
  or,
  orInts,
  relative,
  select,
  splat,
  sqrt,
  sub,
} from '../lanes/index';

/** A bead on a post bears the rope's tension, which its own weight says nothing of. This finds how far that sinks one. */
export function findPostSag(strip: i32): void {
  const give = splat(compliance());
  let worst = splat(0);
  for (let at = contactAt(strip, 0), end = contactsEnd(strip); at < end; at = nextContacts(at)) {
    const isA = eq(field(at, C.INV_MASS_B), splat(0));
    const isB = eq(field(at, C.INV_MASS_A), splat(0));
    if (!any(or(isA, isB))) continue;
    const isBead = or(and(isA, isLinked(at, C.BODY_A)), and(isB, isLinked(at, C.BODY_B)));
    const sag = min(mul(mul(field(at, C.IMPULSE), invMassOf(at)), give), neg(field(at, C.SEPARATION)));
    worst = max(worst, and(isBead, safeDiv(sag, select(isA, ofA(at, L.RADIUS), ofB(at, L.RADIUS)))));
  }
  setFloat(linkPlan.postSag, strip, maxLane(worst));
}

function isLinked(at: usize, side: i32): Mask {
  return hasFlag(gatherInts(sorted.tags, at + side * 4, L.FLAGS), LINKED);
}

export function followChords(strip: i32): void {
  const tags = sorted.tags;
  const motion = sorted.motion;
  const halfSubstep = splat(setting(L.SUBSTEP_SECONDS) / 2);
  const limit = (MAX_CHORD / 2) as f32;
  const end = contactsEnd(strip);
  for (let at = contactAt(strip, surfaceLanes(strip)); at < end; at = nextContacts(at)) {
    const flags = orInts(
      gatherInts(tags, at + C.BODY_A * 4, L.FLAGS),
      gatherInts(tags, at + C.BODY_B * 4, L.FLAGS),
    );
    const bears = and(hasFlag(flags, LINKED), lt(splat(0), field(at, C.IMPULSE)));
    if (!any(bears)) continue;
    const startX = relative(motion, at, L.X);
    const startY = relative(motion, at, L.Y);
    const x = add(startX, relative(L.SOLVER, at, L.DELTA_X));
    const y = add(startY, relative(L.SOLVER, at, L.DELTA_Y));
    const apart2 = dot(x, y, x, y);
    const sliding = sub(
      mul(relative(L.SOLVER, at, L.SOLVER_VY), x),
      mul(relative(L.SOLVER, at, L.SOLVER_VX), y),
    );
    const turn = max(splat(-limit), min(safeDiv(mul(sliding, halfSubstep), apart2), splat(limit)));
    const scale = safeDiv(splat(1), sqrt(mul(apart2, add(splat(1), mul(turn, turn)))));
    const nx = mul(sub(x, mul(y, turn)), scale);
    const ny = mul(add(y, mul(x, turn)), scale);
    const oldX = field(at, C.NORMAL_X);
    const oldY = field(at, C.NORMAL_Y);
    // The solver counts the separation from where the two began the step.
    const separation = add(field(at, C.SEPARATION), dot(startX, startY, sub(nx, oldX), sub(ny, oldY)));
    const turns = and(bears, lt(splat(L.TINY as f32), apart2));
    setField(at, C.NORMAL_X, select(turns, nx, oldX));
    setField(at, C.NORMAL_Y, select(turns, ny, oldY));
    setField(at, C.SEPARATION, select(turns, separation, field(at, C.SEPARATION)));
  }
}
