/** Fills the records in which the liquid's passes see the bodies. */

import * as L from '../../src/physics/core/constants';
import { SKIN } from '../../src/physics/grid/constants';
import * as W from '../../src/physics/liquid/constants';
import { grid, liquid, liquidKinds, local, particles, solids, sorted } from '../columns';
import { clear, flagsOf, hasFlag, noteFlags, recordOf, setFloat, setting, stripEnd } from '../core/access';
import {
  across,
  acrossInts,
  add,
  and,
  andNot,
  any,
  clearRecord,
  div,
  firstLanes,
  gatherOne,
  max,
  maxLane,
  mul,
  mulInts,
  neg,
  or,
  read,
  select,
  shiftLeft,
  shiftRight,
  splat,
  splatInt,
  toFloats,
  WIDTH,
  write,
  writeAcross,
  writeInts,
  writeMoved,
} from '../lanes/index';
import { loadMemories } from './squeeze';

/** Each body seems shifted by up to this many radii, in a way of its own. That parts bodies on one spot or line. */
const SHIFT: f32 = 1 / 256;

/** A particle looks for its neighbours further than another body looks for contacts. */
export function widenPaths(strip: i32): void {
  const end = stripEnd(strip);
  let solid = strip * L.STRIP;
  do {
    const isLiquid = hasFlag(acrossInts(recordOf(solids.tags, solid), L.FLAGS), W.LIQUID);
    const extra = mul(
      across(recordOf(solids.material, solid), L.RADIUS),
      splat((W.CUTOFF - 1 - SKIN) as f32),
    );
    const radius = grid.inputRadius + (solid << 2);
    write(radius, add(read(radius), and(isLiquid, extra)));
    solid += WIDTH;
  } while (solid < end);
}

/** Fills a strip's records, and empties its lists. */
export function loadParticles(strip: i32): void {
  const substep = splat(setting(L.SUBSTEP_SECONDS));
  const zero = splat(0);
  const end = stripEnd(strip);
  let seesLiquid = firstLanes(0);
  let seesOthers = firstLanes(0);
  let body = strip * L.STRIP;
  do {
    const isReal = firstLanes(end - body);
    const isLiquid = and(isReal, hasFlag(acrossInts(recordOf(sorted.tags, body), L.FLAGS), W.LIQUID));
    const index = and(isReal, acrossInts(recordOf(sorted.tags, body), L.BODY_INDEX));
    const radius = across(recordOf(sorted.material, body), L.RADIUS);
    const invMass = across(recordOf(sorted.material, body), L.INV_MASS);
    seesLiquid = or(seesLiquid, isLiquid);
    seesOthers = or(seesOthers, andNot(isReal, isLiquid));

    const motion = recordOf(sorted.motion, body);
    const shift = mul(radius, splat(SHIFT / 0x8000));
    const scrambled = mulInts(index, splatInt(0x2c1b3c6d));
    const x = add(across(motion, L.X), mul(toFloats(shiftRight(scrambled, 16)), shift));
    const y = add(across(motion, L.Y), mul(toFloats(shiftRight(shiftLeft(scrambled, 16), 16)), shift));
    writeAcross(recordOf(particles.start, body), x, y, zero, zero);

    writeInts(local.temporary, shiftLeft(index, 2));
    const viscosity = gatherOne(liquid.viscosity, local.temporary, 0);
    const extraDrag = mul(mul(viscosity, viscosity), splat((W.HONEY_DRAG - W.WATER_DRAG) as f32));
    const drag = and(isLiquid, div(mul(add(splat(W.WATER_DRAG as f32), extraDrag), substep), invMass));
    const invReach = and(isReal, div(splat((0.25 / W.REACH) as f32), radius));
    writeAcross(recordOf(particles.traits, body), invReach, invMass, drag, zero);
    for (let lane = 0; lane < WIDTH; lane++) clearRecord(recordOf(particles.walls, body + lane));
    body += WIDTH;
  } while (body < end);

  loadMemories(strip);
  boundTrait(strip, W.INV_REACH);
  boundTrait(strip, W.INV_PARTICLE_MASS);
  boundTrait(strip, W.DRAG);
  clear(particles.count + strip * L.STRIP * 4, (end - strip * L.STRIP + 3) & ~3);
  if (any(seesLiquid)) noteFlags(strip, W.LIQUID);
  for (body = any(seesOthers) ? strip * L.STRIP : end; body < end; body++)
    if ((flagsOf(body) & W.LIQUID) === 0) clear(particles.wet + body * W.WET * 4, W.WET);
}

/** Notes the greatest value of a trait among a strip's particles, and the greatest of its negative. */
function boundTrait(strip: i32, trait: i32): void {
  const end = stripEnd(strip);
  const none = splat(-Infinity);
  let high = none;
  let low = none;
  let body = strip * L.STRIP;
  do {
    const flags = acrossInts(recordOf(sorted.tags, body), L.FLAGS);
    const isLiquid = and(firstLanes(end - body), hasFlag(flags, W.LIQUID));
    const value = across(recordOf(particles.traits, body), trait);
    high = max(high, select(isLiquid, value, none));
    low = max(low, select(isLiquid, neg(value), none));
    body += WIDTH;
  } while (body < end);
  setFloat(liquidKinds.bounds, 2 * (strip * W.TRAITS + trait), maxLane(high));
  setFloat(liquidKinds.bounds, 2 * (strip * W.TRAITS + trait) + 1, maxLane(low));
}

/** Copies where the bodies are and how they move, so that the next pass may change velocities while others read them. */
export function placeParticles(strip: i32): void {
  const end = stripEnd(strip);
  let body = strip * L.STRIP;
  do {
    writeMoved(recordOf(particles.motion, body), recordOf(particles.start, body), recordOf(L.SOLVER, body));
  } while (++body < end);
}
