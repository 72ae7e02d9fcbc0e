/**
 * Liquid, as weakly compressible smoothed particle hydrodynamics. The smoothing function is Wendland's C2. A sharper
 * one sets like a crystal, in which a dense shell barely sinks. A density above REST_DENSITY pushes particles apart, and
 * a lower one never pulls. Counting neighbours and not their mass gives liquids of any mass the same volume.
 *
 * A lane is one body, which sums over its own list. Other bodies have empty lists, and get no change. Terrain and
 * other bodies meet liquid through ordinary contacts.
 */

import * as C from '../../src/physics/contacts/constants';
import * as L from '../../src/physics/core/constants';
import * as W from '../../src/physics/liquid/constants';
import { held, liquidKinds, neighbourPairs, particles, sorted } from '../columns';
import { nextHeld } from '../contacts/access';
import { dot, field, intAt, minInt, recordOf, safeDiv, setField, setting, stripEnd } from '../core/access';
import {
  across,
  add,
  addAcross,
  and,
  div,
  gather,
  ltInts,
  max,
  maxLane,
  min,
  mul,
  neg,
  read,
  readInts,
  splat,
  splatInt,
  sqrt,
  sub,
  subInts,
  toFloats,
  WIDTH,
  write,
  writeAcross,
} from '../lanes/index';
import { firstNeighbour, nextNeighbour } from './neighbours';
import { stiffening } from './squeeze';

/** A particle's sums, which are held for a run of particles. OPENING times SLOPE is the rate at which the density falls, and the drag is an impulse. */
const DENSITY = 0;
const OPENING = 4;
const INV_MASSES = 8;
const DRAG_X = 12;
const DRAG_Y = 16;
/** What the pressure has made of its errors. */
const ERROR = 20;
const SLOW = 24;

/** Sums each particle's density. That gives its pressure, and the drag that evens out velocities. */
export function computeDensity(strip: i32): void {
  const areAlike = intAt(liquidKinds.areAlike, 0) !== 0;
  for (let first = strip * L.STRIP, end = stripEnd(strip); first < end; first += 4 * C.MAX_RUN) {
    const last = minInt(first + 4 * C.MAX_RUN, end);
    let own = held.run;
    let body = first;
    do {
      // Written twice, so that each copy is compiled without the choice.
      if (areAlike) sumNeighbours(body, own, measureNeighbours(body, true), true);
      else sumNeighbours(body, own, measureNeighbours(body, false), false);
      own = nextHeld(own);
      body += WIDTH;
    } while (body < last);
    findPressures(first, last);
    applyDrag(first, last);
  }
}

function longestList(body: i32): i32 {
  return maxLane(toFloats(readInts(particles.count + (body << 2)))) as i32;
}

/** Writes each neighbour's terms, and returns where they end. Particles that are all alike needn't read each other's traits. */
function measureNeighbours(body: i32, areAlike: bool): usize {
  const motions = particles.motion;
  const traits = particles.traits;
  const stride = nextNeighbour();
  let terms = neighbourPairs.terms;
  const end = terms + longestList(body) * W.TERMS * 4;
  if (end === terms) return end;
  const x = across(recordOf(motions, body), L.X);
  const y = across(recordOf(motions, body), L.Y);
  const vx = across(recordOf(motions, body), L.VX);
  const vy = across(recordOf(motions, body), L.VY);
  const invReach = across(recordOf(traits, body), W.INV_REACH);
  const alikeScale = add(invReach, invReach);
  let left = readInts(particles.count + (body << 2));
  let at = firstNeighbour(body);
  do {
    const dx = sub(gather(motions, at, L.X), x);
    const dy = sub(gather(motions, at, L.Y), y);
    const ux = sub(gather(motions, at, L.VX), vx);
    const uy = sub(gather(motions, at, L.VY), vy);
    setField(terms, W.TERM_VX, ux);
    setField(terms, W.TERM_VY, uy);
    let scale = alikeScale;
    if (!areAlike) {
      scale = add(invReach, gather(traits, at, W.INV_REACH));
      const drag = gather(traits, at, W.DRAG);
      const invMass = gather(traits, at, W.INV_PARTICLE_MASS);
      setField(terms, W.TERM_DRAG, drag);
      setField(terms, W.TERM_INV_MASS, invMass);
      setField(terms, W.TERM_SCALE, mul(scale, scale));
    }
    setField(terms, W.TERM_OPENING, dot(dx, dy, ux, uy));
    const near = sub(splat(1), mul(sqrt(dot(dx, dy, dx, dy)), scale));
    setField(terms, W.TERM_NEAR, and(ltInts(splatInt(0), left), near));
    left = subInts(left, splatInt(1));
    at += stride;
    terms += W.TERMS * 4;
  } while (terms < end);
  return end;
}

function sumNeighbours(body: i32, own: usize, end: usize, areAlike: bool): void {
  const traits = recordOf(particles.traits, body);
  const walls = recordOf(particles.walls, body);
  const stride = nextNeighbour();
  const drag = across(traits, W.DRAG);
  const invMass = across(traits, W.INV_PARTICLE_MASS);
  const scale = add(across(traits, W.INV_REACH), across(traits, W.INV_REACH));
  const scale2 = mul(scale, scale);
  let density = across(walls, W.WALL_DENSITY);
  let opening = across(walls, W.WALL_OPENING);
  let invMasses = mul(density, invMass);
  let dragX = mul(drag, across(walls, W.WALL_VX));
  let dragY = mul(drag, across(walls, W.WALL_VY));
  let slopes = particles.slopes + (body << 2);
  let terms = neighbourPairs.terms;
  if (terms < end)
    do {
      const near = field(terms, W.TERM_NEAR);
      const near3 = max(sub(mul(mul(near, near), near), splat(W.FRINGE as f32)), splat(0));
      const smoothed = mul(mul(near3, near), sub(splat(5), mul(near, splat(4))));
      const slope = mul(near3, areAlike ? scale2 : field(terms, W.TERM_SCALE));
      const viscous = mul(smoothed, areAlike ? drag : min(drag, field(terms, W.TERM_DRAG)));
      density = add(density, smoothed);
      opening = add(opening, mul(slope, field(terms, W.TERM_OPENING)));
      invMasses = add(invMasses, mul(smoothed, areAlike ? invMass : field(terms, W.TERM_INV_MASS)));
      dragX = add(dragX, mul(viscous, field(terms, W.TERM_VX)));
      dragY = add(dragY, mul(viscous, field(terms, W.TERM_VY)));
      write(slopes, slope);
      slopes += stride;
      terms += W.TERMS * 4;
    } while (terms < end);
  setField(own, DENSITY, density);
  setField(own, OPENING, opening);
  setField(own, INV_MASSES, invMasses);
  setField(own, DRAG_X, dragX);
  setField(own, DRAG_Y, dragY);
}

function findPressures(body: i32, last: i32): void {
  const substep = setting(L.SUBSTEP_SECONDS);
  const rate = setting(L.STIFFNESS) / setting(L.STEP_SECONDS);
  const gain = splat(((2 * W.STIFFNESS * W.REACH * W.SLOPE) as f32) * rate * rate * substep);
  const slowShare = splat(substep / (substep + (W.EASING_SECONDS as f32)));
  const softness = splat(Mathf.min(1, 1 / stiffening()));
  const closingGain = splat(-(W.SLOPE as f32) * substep);
  const swellingRate = splat((W.SWELLING as f32) * substep * setting(L.RECOVERY));
  const zero = splat(0);
  let own = held.run;
  do {
    const memory = recordOf(particles.memory, body);
    const density = field(own, DENSITY);
    // The error follows the bodies' motion at once, and anything else only slowly.
    const crowding = max(splat(1), mul(density, splat((1 / W.CROWDED_DENSITY) as f32)));
    const crowding2 = mul(crowding, crowding);
    const gained = mul(field(own, OPENING), closingGain);
    // An error that lagged behind a blow would give back more than it took, so it is followed with some to spare.
    // That makes work out of what no motion explains, so it shrinks as the stiffness grows, or a splash would boil for ever.
    const spare = mul(max(gained, zero), softness);
    const followed = add(
      add(across(memory, W.DENSITY_ERROR), mul(crowding2, swellingRate)),
      add(gained, spare),
    );
    const error = max(min(followed, sub(density, splat(W.REST_DENSITY as f32))), zero);
    const before = across(memory, W.SLOW_ERROR);
    const slow = add(before, mul(sub(error, before), slowShare));
    const blow = mul(min(max(gained, zero), error), splat(W.BULK_DAMPING as f32));
    const felt = div(max(sub(add(error, blow), mul(slow, splat(W.EASING as f32))), zero), crowding2);
    // The lighter side of a meeting of two liquids sets the stiffness, or it would be thrown.
    const radius = across(recordOf(sorted.material, body), L.RADIUS);
    const invMass = across(recordOf(particles.traits, body), W.INV_PARTICLE_MASS);
    const meanInvMass = safeDiv(field(own, INV_MASSES), density);
    const pressure = safeDiv(mul(felt, mul(mul(radius, radius), gain)), add(invMass, meanInvMass));
    const motion = recordOf(particles.motion, body);
    writeAcross(recordOf(particles.pressure, body), across(motion, L.X), across(motion, L.Y), pressure, zero);
    setField(own, ERROR, error);
    setField(own, SLOW, slow);
    own = nextHeld(own);
    body += WIDTH;
  } while (body < last);
}

/** More drag than is stable in one substep is owed, and paid over the next ones, as in a Maxwell fluid. */
function applyDrag(body: i32, last: i32): void {
  let own = held.run;
  do {
    const traits = recordOf(particles.traits, body);
    const memory = recordOf(particles.memory, body);
    const invMass = across(traits, W.INV_PARTICLE_MASS);
    const wanted = mul(mul(across(traits, W.DRAG), invMass), field(own, DENSITY));
    const share = min(splat(1), safeDiv(splat(W.MAX_DRAG as f32), wanted));
    const rest = sub(splat(1), share);
    const gainX = add(mul(mul(field(own, DRAG_X), invMass), share), across(memory, W.OWED_VX));
    const gainY = add(mul(mul(field(own, DRAG_Y), invMass), share), across(memory, W.OWED_VY));
    addAcross(recordOf(L.SOLVER, body), gainX, gainY);
    writeAcross(memory, field(own, ERROR), field(own, SLOW), mul(gainX, rest), mul(gainY, rest));
    own = nextHeld(own);
    body += WIDTH;
  } while (body < last);
}

/** Pushes each body away from its neighbours, by the pressure of both, and from its walls. */
export function applyPressure(strip: i32): void {
  const pressures = particles.pressure;
  const toSlopes = particles.slopes - particles.neighbours;
  const stride = nextNeighbour();
  const last = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    const own = recordOf(pressures, body);
    const x = across(own, L.X);
    const y = across(own, L.Y);
    const pressure = across(own, W.PRESSURE);
    let impulseX = neg(mul(pressure, across(recordOf(particles.start, body), W.WALL_SLOPE_X)));
    let impulseY = neg(mul(pressure, across(recordOf(particles.start, body), W.WALL_SLOPE_Y)));
    let at = firstNeighbour(body);
    const end = at + longestList(body) * stride;
    if (at < end)
      do {
        const dx = sub(gather(pressures, at, L.X), x);
        const dy = sub(gather(pressures, at, L.Y), y);
        const slope = read(at + toSlopes);
        const both = add(pressure, gather(pressures, at, W.PRESSURE));
        impulseX = sub(impulseX, mul(mul(slope, dx), both));
        impulseY = sub(impulseY, mul(mul(slope, dy), both));
        at += stride;
      } while (at < end);
    const invMass = across(recordOf(particles.traits, body), W.INV_PARTICLE_MASS);
    addAcross(recordOf(L.SOLVER, body), mul(impulseX, invMass), mul(impulseY, invMass));
    body += WIDTH;
  } while (body < last);
}
