/**
 * Links are solved as contacts are, with three differences: one can pull, each has a stiffness of its own, and its
 * normal follows the bodies in every substep, or a swinging rope would gain energy. Each pass takes a range of the
 * groups that src/physics/links/plan.ts has laid out.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import * as K from '../../src/physics/links/constants';
import { bodies, candidates, linked, linkGroups, linkPlan, links, sorted } from '../columns';
import { alongNormal, applyAlongNormal } from '../contacts/access';
import {
  dot,
  field,
  flagsOf,
  floatAt,
  flushedImpulse,
  indexOf,
  intAt,
  laneAt,
  safeDiv,
  setField,
  setFloat,
  setInt,
  setting,
} from '../core/access';
import { pairsEnd, setPairsEnd } from '../grid/candidates';
import {
  add,
  and,
  eq,
  Floats,
  lt,
  max,
  min,
  mul,
  neg,
  nextLanes,
  relative,
  select,
  splat,
  sqrt,
  sub,
} from '../lanes/index';

/** The `n`th link, counting from the first group's. */
export function linkAt(n: i32): usize {
  return laneAt(linkGroups.floats, n, K.LINK_GROUP);
}

/** Finds the links' bodies in this step's order, and where they stand. */
export function prepareLinks(first: i32, last: i32): void {
  const motion = sorted.motion;
  for (let n = first * 4; n < last * 4; n++) {
    const link = linkAt(n);
    const endA = intAt(link, K.END_A);
    if (endA < 0) continue;
    setInt(link, C.BODY_A, intAt(bodies.solid, intAt(links.body, endA)) << L.HANDLE_SHIFT);
    setInt(link, C.BODY_B, intAt(bodies.solid, intAt(links.body, endA ^ 1)) << L.HANDLE_SHIFT);
    setFloat(link, C.IMPULSE, floatAt(links.impulse, endA >> 1));
  }
  const end = linkAt(last * 4);
  let at = linkAt(first * 4);
  do {
    setField(at, K.OFFSET_X, relative(motion, at, L.X));
    setField(at, K.OFFSET_Y, relative(motion, at, L.Y));
    setField(at, K.TOTAL_IMPULSE, splat(0));
    measure(at);
    at = nextLanes(at, K.LINK_GROUP);
  } while (at < end);
}

/** Sets the normal and the stretch from where the bodies are now. Two on one spot part along x. */
function measure(at: usize): void {
  const x = add(field(at, K.OFFSET_X), relative(L.SOLVER, at, L.DELTA_X));
  const y = add(field(at, K.OFFSET_Y), relative(L.SOLVER, at, L.DELTA_Y));
  const distance = sqrt(dot(x, y, x, y));
  const scale = safeDiv(splat(1), distance);
  setField(at, C.NORMAL_X, select(lt(splat(L.TINY as f32), distance), mul(x, scale), splat(1)));
  setField(at, C.NORMAL_Y, mul(y, scale));
  setField(at, C.SEPARATION, sub(distance, field(at, K.LENGTH)));
}

export function measureLinks(first: i32, last: i32): void {
  for (let at = linkAt(first * 4), end = linkAt(last * 4); at < end; at = nextLanes(at, K.LINK_GROUP))
    measure(at);
}

/** Springs pull before bodies bounce, as gravity does. A pull that came after would add energy to the bounce. */
export function pullSprings(first: i32, last: i32): void {
  const end = linkAt(last * 4);
  let at = linkAt(first * 4);
  do {
    applyAlongNormal(at, pullOf(at));
    at = nextLanes(at, K.LINK_GROUP);
  } while (at < end);
}

/** The impulse of a swinging spring without its damper. 0 for a rigid link. */
function pullOf(at: usize): Floats {
  const pull = safeDiv(mul(field(at, C.SEPARATION), field(at, K.PULL_RATE)), field(at, K.SOFTNESS));
  return and(eq(field(at, K.RELAX_MASS), splat(0)), min(neg(pull), field(at, K.MAX_IMPULSE)));
}

export function warmStartLinks(first: i32, last: i32): void {
  const hasPulled = intAt(linkPlan.sizes, K.HAS_SPRINGS) !== 0;
  const end = linkAt(last * 4);
  let at = linkAt(first * 4);
  do {
    applyAlongNormal(at, hasPulled ? sub(field(at, C.IMPULSE), pullOf(at)) : field(at, C.IMPULSE));
    at = nextLanes(at, K.LINK_GROUP);
  } while (at < end);
}

export function solveLinks(first: i32, last: i32): void {
  correct(first, last, true);
}

/** Takes back the speed that a rigid link's stretch gave. A spring keeps it. */
export function relaxLinks(first: i32, last: i32): void {
  correct(first, last, false);
}

function correct(first: i32, last: i32, useBias: bool): void {
  const zero = splat(0);
  const substepRate = splat(1 / setting(L.SUBSTEP_SECONDS));
  const hasSprings = !useBias && intAt(linkPlan.sizes, K.HAS_SPRINGS) !== 0;
  const end = linkAt(last * 4);
  let at = linkAt(first * 4);
  do {
    const lastPull = hasSprings ? pullOf(at) : zero;
    if (!useBias) measure(at);
    const before = field(at, C.IMPULSE);
    const speed = alongNormal(at, L.SOLVER_VX);
    const stretch = field(at, C.SEPARATION);
    const mass = field(at, K.RELAX_MASS);
    const taut = useBias
      ? add(
          add(mul(speed, field(at, K.SOLVE_MASS)), mul(stretch, field(at, K.PULL_RATE))),
          mul(before, field(at, K.SOFTNESS)),
        )
      : mul(speed, mass);
    // A slack rope lets its ends part until it is taut, and no further, unless it is elastic.
    const isSlack = and(and(lt(zero, mass), eq(field(at, K.MAX_IMPULSE), zero)), lt(stretch, zero));
    const excess = select(isSlack, mul(add(speed, mul(stretch, substepRate)), mass), taut);
    const impulse = min(sub(before, excess), field(at, K.MAX_IMPULSE));
    setField(at, C.IMPULSE, useBias ? impulse : unloaded(impulse, mul(speed, mass)));
    applyAlongNormal(at, sub(impulse, before));
    if (!useBias) setField(at, K.TOTAL_IMPULSE, add(field(at, K.TOTAL_IMPULSE), impulse));
    // The next warm start has the new pull. Rods and contacts that answered the old one would feed a swing.
    if (hasSprings) setField(at, C.IMPULSE, add(sub(field(at, C.IMPULSE), lastPull), pullOf(at)));
    at = nextLanes(at, K.LINK_GROUP);
  } while (at < end);
}

/** A link whose load is easing lets go of some more, as a contact does. Or a long rope would bob like a spring. */
function unloaded(impulse: Floats, momentum: Floats): Floats {
  const kept = mul(impulse, splat(C.MIN_KEPT as f32));
  const eased = sub(impulse, mul(momentum, splat(C.UNLOADING as f32)));
  return min(max(eased, min(kept, impulse)), max(kept, impulse));
}

/** Writes the step's outcome to the links' rows, once the bodies' are published. Returns how many are to break. */
export function publishLinks(first: i32, last: i32): i32 {
  const seconds = setting(L.STEP_SECONDS);
  let broken = 0;
  for (let n = first * 4; n < last * 4; n++) {
    const link = linkAt(n);
    const row = intAt(link, K.END_A) >> 1;
    if (row < 0) continue;
    const invMass = floatAt(link, C.INV_MASS_A) + floatAt(link, C.INV_MASS_B);
    const force = flushedImpulse(-floatAt(link, K.TOTAL_IMPULSE), invMass) / seconds;
    const breaks = abs<f32>(force) > floatAt(links.breakForce, row);
    setFloat(links.impulse, row, flushedImpulse(floatAt(link, C.IMPULSE), invMass));
    setFloat(links.force, row, force);
    setFloat(links.strain, row, breaks ? 1 : abs<f32>(force) / floatAt(links.breakForce, row));
    broken += breaks as i32;
    publishEnd(2 * row);
    publishEnd(2 * row + 1);
  }
  return broken;
}

function publishEnd(end: i32): void {
  const index = intAt(links.body, end);
  setFloat(links.ends, 2 * end, floatAt(bodies.x, index));
  setFloat(links.ends, 2 * end + 1, floatAt(bodies.y, index));
  setFloat(links.previousEnds, 2 * end, floatAt(bodies.previousX, index));
  setFloat(links.previousEnds, 2 * end + 1, floatAt(bodies.previousY, index));
}

/** Takes out of the waiting pairs those that a link holds apart. */
export function dropLinkedPairs(strip: i32): void {
  let kept = candidates.pairs;
  for (let at = kept, end = pairsEnd(); at < end; at += 4) {
    const pair = load<i32>(at);
    const a = strip * L.STRIP + (pair & (L.STRIP - 1));
    const b = pair >> L.STRIP_BITS;
    if ((flagsOf(a) & flagsOf(b) & K.LINKED) !== 0 && isHeldApart(indexOf(a), indexOf(b))) continue;
    store<i32>(kept, pair);
    kept += 4;
  }
  setPairsEnd(kept);
}

/**
 * Whether a link between two bodies makes a contact needless, or would fight one. Their lists are walked
 * side by side, so a hub's long one costs nothing.
 */
function isHeldApart(indexA: i32, indexB: i32): bool {
  const touch = floatAt(bodies.radius, indexA) + floatAt(bodies.radius, indexB);
  let endA = intAt(linked.firstEnd, indexA);
  let endB = intAt(linked.firstEnd, indexB);
  for (; endA >= 0 && endB >= 0; endA = intAt(links.nextEnd, endA), endB = intAt(links.nextEnd, endB)) {
    if (holds(endA, indexB, touch) || holds(endB, indexA, touch)) return true;
  }
  return false;
}

function holds(end: i32, other: i32, touch: f32): bool {
  const row = end >> 1;
  if (intAt(links.body, end ^ 1) !== other) return false;
  return (
    (floatAt(links.hertz, row) === 0 && intAt(links.isRope, row) === 0) || floatAt(links.length, row) < touch
  );
}
