/**
 * The solver's passes over a strip's contacts. A lane that has nothing to do gets an impulse of zero.
 * Speeds are along the normal, and negative while the two sides close.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { ROUGH } from '../../src/physics/friction/constants';
import { impacts, local, sorted } from '../columns';
import { dot, field, safeDiv, setField, setting, stripHas } from '../core/access';
import { resistImpact } from '../friction/friction';
import {
  add,
  and,
  andNot,
  any,
  div,
  eq,
  Floats,
  gatherOne,
  idle,
  le,
  lt,
  max,
  mul,
  ne,
  neg,
  or,
  read,
  readInts,
  scatter,
  scatterOpposite,
  select,
  splat,
  sub,
  write,
  writeInts,
} from '../lanes/index';
import {
  alongNormal,
  applyAlongNormal,
  contactsEnd,
  groupAt,
  groupOf,
  invMassOf,
  nextContacts,
  ofA,
} from './access';
import { biasRate, impulseScale } from './spring';

/**
 * Gives the exact pairwise bounce to each unloaded contact that would close in this substep. The bodies are also
 * shifted, so that the substep ends as if they had flown up to the touch and back. Perfectly elastic contacts get
 * no other pass, which keeps their energy, so this one also eases them out of any overlap.
 */
export function bounce(strip: i32): void {
  const end = contactsEnd(strip);
  let next = groupAt(strip, 0);
  if (next === end) return;
  const zero = splat(0);
  const one = splat(1);
  const substep = splat(setting(L.SUBSTEP_SECONDS));
  const restingSpeed = splat(setting(L.GRAVITY) * setting(L.STEP_SECONDS) * (C.RESTING_STEPS as f32));
  const hasGravity = setting(L.GRAVITY) > 0;
  const isRough = stripHas(strip, ROUGH);
  const isRecorded = stripHas(strip, C.EVENTS);
  do {
    const at = next;
    next = nextContacts(at);
    const restitution = field(at, C.PAIR_RESTITUTION);
    const open = and(eq(field(at, C.IMPULSE), zero), lt(zero, restitution));
    if (!any(open)) continue;
    const closing = neg(alongNormal(at, L.SOLVER_VX));
    const separation = separationOf(at);
    const fast = lt(and(lt(restitution, one), restingSpeed), closing);
    const strikes = and(and(open, fast), lt(separation, mul(closing, substep)));
    const overlaps = lt(separation, zero);
    const eases = and(overlaps, and(open, eq(restitution, one)));
    if (!any(or(strikes, eases))) continue;

    const rebound = add(one, restitution);
    const impact = hasGravity ? speedAtTouch(at, closing, separation) : closing;
    const change = and(strikes, mul(rebound, impact));
    separate(at, L.SOLVER_VX, change);
    const shift = mul(neg(separation), select(overlaps, splat(C.ELASTIC_PUSH as f32), rebound));
    separate(at, L.DELTA_X, and(or(eases, andNot(strikes, overlaps)), shift));
    if (isRecorded) write(impactOf(at), select(strikes, closing, read(impactOf(at))));
    if (isRough) resistImpact(at, safeDiv(change, invMassOf(at)));
  } while (next < end);
}

/** Shares a change of relative speed or place by the masses. Equal ones get exact halves, which an impulse would round. */
function separate(at: usize, word: i32, change: Floats): void {
  const shareA = safeDiv(field(at, C.INV_MASS_A), invMassOf(at));
  const x = mul(change, field(at, C.NORMAL_X));
  const y = mul(change, field(at, C.NORMAL_Y));
  const shareB = sub(splat(1), shareA);
  scatterOpposite(L.SOLVER + word * 4, at + C.BODY_A * 4, mul(x, shareA), mul(y, shareA));
  scatter(L.SOLVER + word * 4, at + C.BODY_B * 4, mul(x, shareB), mul(y, shareB));
}

function impactOf(at: usize): usize {
  return impacts.speed + (groupOf(at) << 4) + (at & 12);
}

/**
 * A substep's velocity is that of its middle, and gravity changes it on the way to the touch, unless both sides fall
 * alike. Bouncing with the difference left in would add or lose a little energy each time.
 */
function speedAtTouch(at: usize, closing: Floats, separation: Floats): Floats {
  const gravity = dot(
    splat(setting(L.GRAVITY_X)),
    splat(setting(L.GRAVITY_Y)),
    field(at, C.NORMAL_X),
    field(at, C.NORMAL_Y),
  );
  // A surface has no material, and like any side that can't be moved, it doesn't fall.
  const falls = lt(splat(0), field(at, C.INV_MASS_B));
  writeInts(local.temporary, and(falls, readInts(at + C.BODY_B * 4)));
  const scaleB = and(falls, gatherOne(sorted.material, local.temporary, L.GRAVITY_SCALE));
  const pull = mul(gravity, sub(ofA(at, L.GRAVITY_SCALE), scaleB));
  const fromMiddle = sub(div(max(separation, splat(0)), closing), splat(setting(L.SUBSTEP_SECONDS) / 2));
  return max(add(closing, mul(pull, fromMiddle)), splat(0));
}

/** Applies the impulses of the last substep, which at rest cancel gravity exactly. */
export function warmStart(strip: i32): void {
  const end = contactsEnd(strip);
  let at = groupAt(strip, 0);
  if (at === end) return;
  do {
    const impulse = field(at, C.IMPULSE);
    if (!idle(ne(impulse, splat(0)))) applyAlongNormal(at, impulse);
    at = nextContacts(at);
  } while (at < end);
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
  const end = contactsEnd(strip);
  let next = groupAt(strip, 0);
  if (next === end) return;
  const zero = splat(0);
  const substepRate = splat(1 / setting(L.SUBSTEP_SECONDS));
  const pushRate = splat(biasRate());
  const softness = splat(impulseScale());
  const isRough = !useBias && stripHas(strip, ROUGH);
  const minImpact = splat(setting(L.GRAVITY) * setting(L.STEP_SECONDS));
  do {
    const at = next;
    next = nextContacts(at);
    const before = field(at, C.IMPULSE);
    const loaded = ne(before, zero);
    const active = useBias ? or(loaded, ne(field(at, C.PAIR_RESTITUTION), splat(1))) : loaded;
    if (idle(active)) continue;
    const mass = safeDiv(splat(1), invMassOf(at));
    const speed = alongNormal(at, L.SOLVER_VX);
    const separation = separationOf(at);
    // A gap may close within the substep. An overlap is pushed out more slowly, and softly.
    const bias = max(mul(separation, substepRate), useBias ? mul(separation, pushRate) : zero);
    const rigid = sub(before, mul(add(speed, bias), mass));
    const wanted = useBias ? sub(rigid, and(le(separation, zero), mul(rigid, softness))) : rigid;
    // A contact can only push.
    const impulse = and(active, max(zero, wanted));
    if (useBias && idle(ne(impulse, before))) continue;
    const eased = sub(impulse, mul(max(speed, zero), mul(mass, splat(C.UNLOADING as f32))));
    setField(at, C.IMPULSE, useBias ? impulse : max(mul(impulse, splat(C.MIN_KEPT as f32)), eased));
    const change = sub(impulse, before);
    applyAlongNormal(at, change);
    if (!isRough) continue;
    // A body that lands is only slowed by `solve`, and stopped here, after friction has had its turn.
    const lands = lt(add(mul(minImpact, mass), mul(before, splat(C.LANDING as f32))), change);
    if (any(lands)) resistImpact(at, and(lands, change));
  } while (next < end);
}

function separationOf(at: usize): Floats {
  return add(field(at, C.SEPARATION), alongNormal(at, L.DELTA_X));
}
