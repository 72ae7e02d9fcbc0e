/**
 * Liquid, as weakly compressible smoothed particle hydrodynamics. The smoothing function is Wendland's C2. A sharper
 * one sets like a crystal, in which a dense shell barely sinks. A density above REST_DENSITY pushes particles apart, and
 * a lower one never pulls. Counting neighbours and not their mass gives liquids of any mass the same volume.
 *
 * A lane is one body, which sums over its own list. Other bodies have empty lists, and get no change. Terrain and
 * other bodies meet liquid through ordinary contacts.
 */

import * as L from '../../src/physics/core/constants';
import { SKIN } from '../../src/physics/grid/constants';
import * as W from '../../src/physics/liquid/constants';
import { grid, liquid, particles, solids, sorted } from '../columns';
import {
  clear,
  dot,
  floatAt,
  intAt,
  noteFlags,
  recordOf,
  safeDiv,
  setFloat,
  setInt,
  setting,
  stripEnd,
} from '../core/access';
import {
  across,
  add,
  and,
  any,
  copyRecord,
  div,
  Floats,
  gather,
  ltInts,
  max,
  min,
  mul,
  neg,
  read,
  readInts,
  splat,
  splatInt,
  sqrt,
  sub,
  WIDTH,
  write,
  writeAcross,
} from '../lanes/index';
import { firstNeighbour, nextNeighbour } from './neighbours';
import { loadMemories, stiffening } from './squeeze';
import { clearWalls, measureWalls } from './walls';

/** Each body seems shifted by up to this many radii, in a way of its own. That parts bodies on one spot or line. */
const SHIFT: f32 = 1 / 256;

/** A particle looks for its neighbours further than another body looks for contacts. */
export function widenPaths(strip: i32): void {
  for (let solid = strip * L.STRIP, end = stripEnd(strip); solid < end; solid++) {
    if ((intAt(recordOf(solids.tags, solid), L.FLAGS) & W.LIQUID) === 0) continue;
    const extra = floatAt(recordOf(solids.material, solid), L.RADIUS) * ((W.CUTOFF - 1 - SKIN) as f32);
    setFloat(grid.inputRadius, solid, floatAt(grid.inputRadius, solid) + extra);
  }
}

/** Fills a strip's records, and empties its lists. */
export function loadParticles(strip: i32): void {
  const substep = setting(L.SUBSTEP_SECONDS);
  loadMemories(strip);
  let flagsSeen = 0;
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body++) {
    const tags = recordOf(sorted.tags, body);
    const index = intAt(tags, L.BODY_INDEX);
    const start = recordOf(particles.start, body);
    const traits = recordOf(particles.traits, body);
    flagsSeen |= intAt(tags, L.FLAGS) & W.LIQUID;
    copyRecord(start, recordOf(sorted.motion, body));
    setFloat(traits, W.INV_PARTICLE_MASS, floatAt(recordOf(sorted.material, body), L.INV_MASS));
    const radius = floatAt(recordOf(sorted.material, body), L.RADIUS);
    setFloat(traits, W.INV_REACH, ((0.25 / W.REACH) as f32) / radius);
    const shift = radius * (SHIFT / 0x8000);
    const scrambled = index * 0x2c1b3c6d;
    setFloat(start, L.X, floatAt(start, L.X) + ((scrambled >> 16) as f32) * shift);
    setFloat(start, L.Y, floatAt(start, L.Y) + (((scrambled << 16) >> 16) as f32) * shift);
    clearWalls(body << L.HANDLE_SHIFT);
    if ((intAt(tags, L.FLAGS) & W.LIQUID) === 0) clear(particles.wet + body * W.WET * 4, W.WET);
    const viscosity = floatAt(liquid.viscosity, index);
    const rate = (W.WATER_DRAG as f32) + viscosity * viscosity * ((W.HONEY_DRAG - W.WATER_DRAG) as f32);
    setFloat(
      traits,
      W.DRAG,
      (intAt(tags, L.FLAGS) & W.LIQUID) === 0 ? 0 : (rate * substep) / floatAt(traits, W.INV_PARTICLE_MASS),
    );
  }
  for (let body = strip * L.STRIP, end = (stripEnd(strip) + 3) & ~3; body < end; body++)
    setInt(particles.count, body, 0);
  noteFlags(strip, flagsSeen);
}

/** Copies where the bodies are and how they move, so that the next pass may change velocities while others read them. */
export function placeParticles(strip: i32): void {
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body += WIDTH) {
    const solver = recordOf(sorted.solver, body);
    const start = recordOf(particles.start, body);
    writeAcross(
      recordOf(particles.motion, body),
      add(across(start, L.X), across(solver, L.DELTA_X)),
      add(across(start, L.Y), across(solver, L.DELTA_Y)),
      across(solver, L.SOLVER_VX),
      across(solver, L.SOLVER_VY),
    );
  }
  measureWalls(strip);
}

/** Sums each particle's density. That gives its pressure, and the drag that evens out velocities. */
export function computeDensity(strip: i32): void {
  const zero = splat(0);
  const motions = particles.motion;
  const allTraits = particles.traits;
  const toSlopes = particles.slopes - particles.neighbours;
  const substep = setting(L.SUBSTEP_SECONDS);
  const rate = setting(L.STIFFNESS) / setting(L.STEP_SECONDS);
  const gain = splat(((2 * W.STIFFNESS * W.REACH * W.SLOPE) as f32) * rate * rate * substep);
  const slowShare = splat(substep / (substep + (W.EASING_SECONDS as f32)));
  const softness = splat(Mathf.min(1, 1 / stiffening()));
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body += WIDTH) {
    const motion = recordOf(motions, body);
    const traits = recordOf(allTraits, body);
    const x = across(motion, L.X);
    const y = across(motion, L.Y);
    const vx = across(motion, L.VX);
    const vy = across(motion, L.VY);
    const invReach = across(traits, W.INV_REACH);
    const drag = across(traits, W.DRAG);
    const walls = recordOf(particles.walls, body);
    let density = across(walls, W.WALL_DENSITY);
    let opening = across(walls, W.WALL_OPENING);
    let invMasses = mul(density, across(traits, W.INV_PARTICLE_MASS));
    let dragX = mul(drag, across(walls, W.WALL_VX));
    let dragY = mul(drag, across(walls, W.WALL_VY));
    const counts = readInts(particles.count + (body << 2));
    let at = firstNeighbour(body);
    let k = 0;
    if (any(ltInts(splatInt(0), counts)))
      do {
        const dx = sub(gather(motions, at, L.X), x);
        const dy = sub(gather(motions, at, L.Y), y);
        const ux = sub(gather(motions, at, L.VX), vx);
        const uy = sub(gather(motions, at, L.VY), vy);
        const scale = add(invReach, gather(allTraits, at, W.INV_REACH));
        const reaches = mul(sqrt(dot(dx, dy, dx, dy)), scale);
        const near = and(ltInts(splatInt(k), counts), sub(splat(1), reaches));
        const near3 = max(sub(mul(mul(near, near), near), splat(W.FRINGE as f32)), zero);
        const smoothed = mul(mul(near3, near), sub(splat(5), mul(near, splat(4))));
        const slope = mul(near3, mul(scale, scale));
        const viscous = mul(smoothed, min(drag, gather(allTraits, at, W.DRAG)));
        density = add(density, smoothed);
        opening = add(opening, mul(slope, dot(dx, dy, ux, uy)));
        invMasses = add(invMasses, mul(smoothed, gather(allTraits, at, W.INV_PARTICLE_MASS)));
        dragX = add(dragX, mul(viscous, ux));
        dragY = add(dragY, mul(viscous, uy));
        // Last, as the gathers after a store would load their records again.
        write(at + toSlopes, slope);
        at += nextNeighbour();
      } while (any(ltInts(splatInt(++k), counts)));
    respond(body, density, opening, safeDiv(invMasses, density), dragX, dragY, gain, slowShare, softness);
  }
}

/** `opening` times SLOPE is the rate at which the density falls, and the drag is an impulse. The rest are the same for all. */
function respond(
  body: i32,
  density: Floats,
  opening: Floats,
  meanInvMass: Floats,
  dragX: Floats,
  dragY: Floats,
  gain: Floats,
  slowShare: Floats,
  softness: Floats,
): void {
  const substep = setting(L.SUBSTEP_SECONDS);
  const zero = splat(0);
  const motion = recordOf(particles.motion, body);
  const traits = recordOf(particles.traits, body);
  const memory = recordOf(particles.memory, body);
  const radius = across(recordOf(sorted.material, body), L.RADIUS);
  const invMass = across(traits, W.INV_PARTICLE_MASS);

  // The error follows the bodies' motion at once, and anything else only slowly.
  const crowding = max(splat(1), mul(density, splat((1 / W.CROWDED_DENSITY) as f32)));
  const crowding2 = mul(crowding, crowding);
  const gained = mul(opening, splat(-(W.SLOPE as f32) * substep));
  const swelling = mul(crowding2, splat((W.SWELLING as f32) * substep * setting(L.RECOVERY)));
  // An error that lagged behind a blow would give back more than it took, so it is followed with some to spare.
  // That makes work out of what no motion explains, so it shrinks as the stiffness grows, or a splash would boil for ever.
  const spare = mul(max(gained, zero), softness);
  const followed = add(add(across(memory, W.DENSITY_ERROR), swelling), add(gained, spare));
  const error = max(min(followed, sub(density, splat(W.REST_DENSITY as f32))), zero);
  const before = across(memory, W.SLOW_ERROR);
  const slow = add(before, mul(sub(error, before), slowShare));
  const blow = mul(min(max(gained, zero), error), splat(W.BULK_DAMPING as f32));
  const felt = div(max(sub(add(error, blow), mul(slow, splat(W.EASING as f32))), zero), crowding2);
  // The lighter side of a meeting of two liquids sets the stiffness, or it would be thrown.
  const stiffness = mul(mul(radius, radius), gain);
  const pressure = safeDiv(mul(felt, stiffness), add(invMass, meanInvMass));
  writeAcross(recordOf(particles.pressure, body), across(motion, L.X), across(motion, L.Y), pressure, zero);

  // More drag than is stable in one substep is owed, and paid over the next ones, as in a Maxwell fluid.
  const share = min(
    splat(1),
    safeDiv(splat(W.MAX_DRAG as f32), mul(mul(across(traits, W.DRAG), invMass), density)),
  );
  const rest = sub(splat(1), share);
  const owedX = across(memory, W.OWED_VX);
  const owedY = across(memory, W.OWED_VY);
  const gainX = mul(mul(dragX, invMass), share);
  const gainY = mul(mul(dragY, invMass), share);
  accelerate(body, add(gainX, owedX), add(gainY, owedY));
  writeAcross(memory, error, slow, mul(add(owedX, gainX), rest), mul(add(owedY, gainY), rest));
}

/** Pushes each body away from its neighbours, by the pressure of both, and from its walls. */
export function applyPressure(strip: i32): void {
  const pressures = particles.pressure;
  const toSlopes = particles.slopes - particles.neighbours;
  for (let body = strip * L.STRIP, end = stripEnd(strip); body < end; body += WIDTH) {
    const own = recordOf(pressures, body);
    const x = across(own, L.X);
    const y = across(own, L.Y);
    const pressure = across(own, W.PRESSURE);
    let impulseX = neg(mul(pressure, across(recordOf(particles.start, body), W.WALL_SLOPE_X)));
    let impulseY = neg(mul(pressure, across(recordOf(particles.start, body), W.WALL_SLOPE_Y)));
    const counts = readInts(particles.count + (body << 2));
    let at = firstNeighbour(body);
    let k = 0;
    if (any(ltInts(splatInt(0), counts)))
      do {
        const dx = sub(gather(pressures, at, L.X), x);
        const dy = sub(gather(pressures, at, L.Y), y);
        const slope = read(at + toSlopes);
        const both = add(pressure, gather(pressures, at, W.PRESSURE));
        impulseX = sub(impulseX, mul(mul(slope, dx), both));
        impulseY = sub(impulseY, mul(mul(slope, dy), both));
        at += nextNeighbour();
      } while (any(ltInts(splatInt(++k), counts)));
    const invMass = across(recordOf(particles.traits, body), W.INV_PARTICLE_MASS);
    accelerate(body, mul(impulseX, invMass), mul(impulseY, invMass));
  }
}

function accelerate(body: i32, x: Floats, y: Floats): void {
  const solver = recordOf(sorted.solver, body);
  writeAcross(
    solver,
    add(across(solver, L.SOLVER_VX), x),
    add(across(solver, L.SOLVER_VY), y),
    across(solver, L.DELTA_X),
    across(solver, L.DELTA_Y),
  );
}
