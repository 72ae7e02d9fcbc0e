/**
 * The solver's passes over a strip's contacts. A lane that has nothing to do gets an impulse of zero.
 * Speeds are along the normal, and negative while the two sides close.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import { ROUGH } from '../../src/physics/friction/constants';
import { field, safeDiv, setField, setting, stripHas } from '../core/access';
import { resistImpact } from '../friction/friction';
import { add, and, any, idle, le, lt, max, mul, ne, or, splat, sub } from '../lanes/index';
import {
  alongNormal,
  applyAlongNormal,
  contactsEnd,
  groupAt,
  invMassOf,
  nextContacts,
  separationOf,
} from './access';
import { biasRate, impulseScale } from './spring';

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
