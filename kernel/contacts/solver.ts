/**
 * The solver's passes over a part of a strip's contacts. A lane that has nothing to do gets an impulse of zero.
 * Speeds are along the normal, and negative while the two sides close.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { ROUGH } from '../../src/physics/friction/constants';
import { held } from '../columns';
import { field, safeDiv, setField, setting, stripEnd, stripHas } from '../core/access';
import { resistImpact } from '../friction/friction';
import { add, and, any, Floats, idle, le, lt, max, mul, ne, or, splat, sub, WIDTH } from '../lanes/index';
import {
  alongNormal,
  applyAlongNormal,
  invMassOf,
  lanesIn,
  nextContacts,
  nextHeld,
  partEnd,
  partStart,
  runEnd,
  separationOf,
} from './access';
import { biasRate, impulseScale } from './spring';

/** What is held for each contact of a run. LANDED is its change, if that is an impact. */
const SPEED = 0;
const GAP = 4;
const CHANGE = 8;
const LANDED = 12;

/** Applies the impulses of the last substep, which at rest cancel gravity exactly. */
export function warmStart(part: i32): void {
  const end = partEnd(part);
  let at = partStart(part);
  if (at === end) return;
  if (isThin(part)) for (; at < end; at = nextContacts(at)) warmStartLanes(at, true);
  else
    do {
      warmStartLanes(at, false);
      at = nextContacts(at);
    } while (at < end);
}

function warmStartLanes(at: usize, skips: bool): void {
  if (!skips || isLoaded(at)) applyAlongNormal(at, field(at, C.IMPULSE));
}

/** Where contacts are few, most bear no load, and looking for those that do is quicker than working on all. */
function isThin(part: i32): bool {
  return WIDTH === 1 || 2 * lanesIn(part >> 1) < stripEnd(part >> 1) - (part >> 1) * L.STRIP;
}

function isLoaded(at: usize): bool {
  return any(ne(field(at, C.IMPULSE), splat(0)));
}

/** Lets a gap close but no more, and pushes an overlap apart as a damped spring would. */
export function solve(part: i32): void {
  correct(part, true, false);
}

/** Takes back the speed that the push gave, so that overlap adds no energy. Unloaded contacts keep their bounce. */
export function relax(part: i32): void {
  if (stripHas(part >> 1, ROUGH)) correct(part, false, true);
  else correct(part, false, false);
}

function correct(part: i32, useBias: bool, isRough: bool): void {
  const end = partEnd(part);
  let first = partStart(part);
  if (first === end) return;
  const substepRate = splat(1 / setting(L.SUBSTEP_SECONDS));
  const pushRate = splat(biasRate());
  const softness = splat(impulseScale());
  const skips = !useBias && isThin(part);
  do {
    const last = skips ? nextContacts(first) : runEnd(first);
    if (skips && !isLoaded(first)) {
      first = last;
      continue;
    }
    measure(first, last);
    const lands = findChanges(first, last, useBias, isRough, substepRate, pushRate, softness);
    applyChanges(first, last);
    if (lands) resistLandings(first, last);
    first = last;
  } while (first < end);
}

function measure(at: usize, last: usize): void {
  let own = held.run;
  do {
    const speed = alongNormal(at, L.SOLVER_VX);
    const separation = separationOf(at);
    setField(own, SPEED, speed);
    setField(own, GAP, separation);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

/** Returns whether any contact lands. */
function findChanges(
  at: usize,
  last: usize,
  useBias: bool,
  isRough: bool,
  substepRate: Floats,
  pushRate: Floats,
  softness: Floats,
): bool {
  const zero = splat(0);
  const minImpact = splat(setting(L.GRAVITY) * setting(L.STEP_SECONDS));
  let anyLands = lt(zero, zero);
  let own = held.run;
  do {
    const before = field(at, C.IMPULSE);
    const loaded = ne(before, zero);
    const active = useBias ? or(loaded, ne(field(at, C.PAIR_RESTITUTION), splat(1))) : loaded;
    const mass = safeDiv(splat(1), invMassOf(at));
    const speed = field(own, SPEED);
    const separation = field(own, GAP);
    // A gap may close within the substep. An overlap is pushed out more slowly, and softly.
    const bias = max(mul(separation, substepRate), useBias ? mul(separation, pushRate) : zero);
    const rigid = sub(before, mul(add(speed, bias), mass));
    const wanted = useBias ? sub(rigid, and(le(separation, zero), mul(rigid, softness))) : rigid;
    // A contact can only push.
    const impulse = and(active, max(zero, wanted));
    const eased = sub(impulse, mul(max(speed, zero), mul(mass, splat(C.UNLOADING as f32))));
    setField(at, C.IMPULSE, useBias ? impulse : max(mul(impulse, splat(C.MIN_KEPT as f32)), eased));
    const change = sub(impulse, before);
    setField(own, CHANGE, change);
    if (isRough) {
      const lands = lt(add(mul(minImpact, mass), mul(before, splat(C.LANDING as f32))), change);
      setField(own, LANDED, and(lands, change));
      anyLands = or(anyLands, lands);
    }
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
  return isRough && any(anyLands);
}

function applyChanges(at: usize, last: usize): void {
  let own = held.run;
  do {
    const change = field(own, CHANGE);
    if (!idle(ne(change, splat(0)))) applyAlongNormal(at, change);
    own = nextHeld(own);
    at = nextContacts(at);
  } while (at < last);
}

/** A body that lands is only slowed by `solve`, and stopped by `relax`, after friction has had its turn. */
function resistLandings(at: usize, last: usize): void {
  for (let own = held.run; at < last; at = nextContacts(at), own = nextHeld(own))
    if (any(lt(splat(0), field(own, LANDED)))) resistImpact(at, field(own, LANDED));
}
