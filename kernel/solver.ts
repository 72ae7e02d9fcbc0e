/**
 * The solver's passes over a strip's contacts. A lane that has nothing to do gets a change of zero.
 *
 * Speeds are along the normal, and negative while the bodies close. An impulse is counted as the change that it
 * makes to that speed, so mass appears only as the ratio in which the two bodies share the change.
 */

import { ELASTIC_PUSH } from '../src/physics/step/tuning';
import * as L from '../src/physics/store/layout';
import { contactsEnd, dot, field, groupAt, setField, setting } from './access';
import { sorted } from './columns';
import {
  add,
  all,
  and,
  any,
  eq,
  idle,
  le,
  lt,
  mul,
  ne,
  neg,
  next,
  only,
  or,
  pick,
  Real,
  relative,
  scatter,
  sub,
} from './lanes/index';

/**
 * Gives the exact pairwise bounce to each unloaded contact that would close in this substep. The bodies are also
 * shifted, so that the substep ends as if they had flown up to the touch and back. Perfectly elastic contacts get
 * no other pass, which keeps their energy, so this one also eases them out of any overlap.
 */
export function bounce(strip: i32): void {
  const solver = sorted.solver;
  const zero = all(0);
  const one = all(1);
  const substep = all(setting(L.SUBSTEP_SECONDS));
  const restingSpeed = all(setting(L.RESTING_SPEED));
  for (let at = groupAt(strip, 0), end = contactsEnd(strip); at < end; at = next(at)) {
    const restitution = field(at, L.PAIR_RESTITUTION);
    const open = and(eq(field(at, L.IMPULSE), zero), lt(zero, restitution));
    if (!any(open)) continue;
    const closing = neg(alongNormal(solver, at, L.SOLVER_VX));
    const gap = add(field(at, L.GAP), alongNormal(solver, at, L.DELTA_X));
    const fast = lt(only(lt(restitution, one), restingSpeed), closing);
    const strikes = and(and(open, fast), lt(gap, mul(closing, substep)));
    const overlaps = lt(gap, zero);
    const eases = and(overlaps, and(open, eq(restitution, one)));
    if (!any(or(strikes, eases))) continue;

    const rebound = add(one, restitution);
    apply(solver, at, L.SOLVER_VX, only(strikes, mul(rebound, closing)));
    setField(at, L.IMPACT_SPEED, pick(strikes, closing, field(at, L.IMPACT_SPEED)));
    const shift = mul(neg(gap), pick(overlaps, all(ELASTIC_PUSH as f32), rebound));
    apply(solver, at, L.DELTA_X, only(or(eases, and(strikes, le(zero, gap))), shift));
  }
}

/** Applies the impulses of the last substep, which at rest cancel gravity exactly. */
export function warmStart(strip: i32): void {
  const solver = sorted.solver;
  for (let at = groupAt(strip, 0), end = contactsEnd(strip); at < end; at = next(at)) {
    const impulse = field(at, L.IMPULSE);
    if (!idle(ne(impulse, all(0)))) apply(solver, at, L.SOLVER_VX, impulse);
  }
}

/** Lets a gap close but no more, and pushes an overlap apart as a damped spring would. */
export function solve(strip: i32): void {
  correct(strip, true);
}

/** Takes back the speed that the push gave, so that overlap adds no energy. Unloaded contacts keep their bounce. */
export function relax(strip: i32): void {
  correct(strip, false);
}

function correct(strip: i32, useBias: bool): void {
  const solver = sorted.solver;
  const zero = all(0);
  const substepRate = all(setting(L.SUBSTEP_RATE));
  const biasRate = all(setting(L.BIAS_RATE));
  const massScale = all(setting(L.MASS_SCALE));
  const impulseScale = all(setting(L.IMPULSE_SCALE));
  for (let at = groupAt(strip, 0), end = contactsEnd(strip); at < end; at = next(at)) {
    const before = field(at, L.IMPULSE);
    const loaded = ne(before, zero);
    const active = useBias ? or(loaded, ne(field(at, L.PAIR_RESTITUTION), all(1))) : loaded;
    if (idle(active)) continue;
    const speed = alongNormal(solver, at, L.SOLVER_VX);
    const gap = add(field(at, L.GAP), alongNormal(solver, at, L.DELTA_X));
    const touching = useBias
      ? add(mul(add(speed, mul(gap, biasRate)), massScale), mul(before, impulseScale))
      : speed;
    const excess = pick(lt(zero, gap), add(speed, mul(gap, substepRate)), touching);
    // A contact can only push.
    const impulse = only(and(active, lt(excess, before)), sub(before, excess));
    if (idle(ne(impulse, before))) continue;
    setField(at, L.IMPULSE, impulse);
    apply(solver, at, L.SOLVER_VX, sub(impulse, before));
  }
}

/** B's velocity or move less A's, along the normal. `word` is that of the vector's x. */
function alongNormal(solver: usize, at: usize, word: i32): Real {
  return dot(
    relative(solver, at, word),
    relative(solver, at, word + 1),
    field(at, L.NORMAL_X),
    field(at, L.NORMAL_Y),
  );
}

/** Parts the two bodies' velocities, or their moves, by `amount` along the normal. */
function apply(solver: usize, at: usize, word: i32, amount: Real): void {
  const nx = field(at, L.NORMAL_X);
  const ny = field(at, L.NORMAL_Y);
  const shareA = mul(amount, field(at, L.MASS_RATIO));
  const forA = neg(shareA);
  const forB = sub(amount, shareA);
  scatter(solver + word * 4, at + L.BODY_A * 4, mul(forA, nx), mul(forA, ny));
  scatter(solver + word * 4, at + L.BODY_B * 4, mul(forB, nx), mul(forB, ny));
}
