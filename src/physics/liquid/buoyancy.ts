/**
 * Contacts with the particles float a body by themselves, but not one that lies on the floor. No particle fits under it, so
 * the pressure above would pin even a cork there. So a body that ought to rise and doesn't is given, as a force,
 * whatever its contacts fall short of Archimedes' lift.
 */

import * as C from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import { stripEnd, wordOf } from '../core/strips.ts';
import { LIQUID, PUSHED_DOWN, PUSHED_UP, WET, WET_DENSITY, WET_FLOW, WET_SHARE } from './constants.ts';
import type { LiquidStore } from './tables.ts';

/** A body counts as under the liquid once particles touch this share of its rim. */
const COVERED = 0.75;
/** It counts as rising past this many times √(gravity × radius). */
const CREEP = 0.25;

/** Adds a strip's contacts with liquid to the other bodies' `wet` records, so it runs in batches. */
export function wetBodies(store: LiquidStore, strip: number): void {
  const { floats, words } = store.contacts;
  const { motion, material, tags } = store.sorted;
  const { wet } = store.particles;
  const gravityX = store.world.settings[L.GRAVITY_X];
  const gravityY = store.world.settings[L.GRAVITY_Y];
  for (let n = surfaceLanes(store, strip), lanes = lanesIn(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const a = wordOf(words[contact + C.BODY_A]);
    const b = wordOf(words[contact + C.BODY_B]);
    if (((tags[a + L.FLAGS] | tags[b + L.FLAGS]) & LIQUID) === 0) continue;
    const particle = (tags[a + L.FLAGS] & LIQUID) !== 0 ? a : b;
    const body = a + b - particle;
    const response = body === b ? floats[contact + C.INV_MASS_B] : -floats[contact + C.INV_MASS_A];
    const downward = floats[contact + C.NORMAL_X] * gravityX + floats[contact + C.NORMAL_Y] * gravityY;
    const push = floats[contact + C.IMPULSE] * response * downward;
    const radius = material[particle + L.RADIUS];
    const arc = radius / (Math.PI * (radius + material[body + L.RADIUS]));
    const own = (body >> 2) * WET;
    wet[own + WET_SHARE] += arc;
    wet[own + WET_DENSITY] += arc / (4 * radius * radius * material[particle + L.INV_MASS]);
    wet[own + WET_FLOW] += arc * (motion[particle + L.VX] * gravityX + motion[particle + L.VY] * gravityY);
    wet[own + (push > 0 ? PUSHED_DOWN : PUSHED_UP)] += Math.abs(push);
  }
}

/** Lists a strip's pinned bodies, and empties their records. */
export function findLifts(store: LiquidStore, strip: number): void {
  const { wet } = store.particles;
  store.lifted.count[strip] = 0;
  for (let body = strip * L.STRIP, end = stripEnd(store, strip); body < end; body++) {
    if (wet[body * WET + WET_SHARE] === 0) continue;
    liftIfPinned(store, strip, body);
    for (let word = 0; word < WET; word++) wet[body * WET + word] = 0;
  }
}

/** Adds a substep of lift. */
export function applyLifts(
  { lifted, sorted: { solver }, world: { settings } }: LiquidStore,
  strip: number,
): void {
  for (let k = strip * L.STRIP, end = k + lifted.count[strip]; k < end; k++) {
    const seconds = lifted.lift[k] * settings[L.SUBSTEP_SECONDS];
    const at = (strip * L.STRIP + lifted.place[k]) << 2;
    solver[at + L.SOLVER_VX] -= settings[L.GRAVITY_X] * seconds;
    solver[at + L.SOLVER_VY] -= settings[L.GRAVITY_Y] * seconds;
  }
}

function liftIfPinned({ sorted, particles, lifted, world }: LiquidStore, strip: number, body: number): void {
  const at = body << 2;
  const own = body * WET;
  const { motion, material } = sorted;
  const { wet } = particles;
  const { settings } = world;
  const gravity = settings[L.GRAVITY];
  const radius = material[at + L.RADIUS];
  const share = wet[own + WET_SHARE];
  const covered = Math.min(1, share / COVERED);
  const displaced = covered * covered * Math.PI * radius * radius * (wet[own + WET_DENSITY] / share);

  // These four are accelerations, in units of gravity.
  const weight = material[at + L.GRAVITY_SCALE];
  const lift = displaced * material[at + L.INV_MASS];
  const down = wet[own + PUSHED_DOWN] / (gravity * gravity * settings[L.SUBSTEP_SECONDS]);
  const given = wet[own + PUSHED_UP] / (gravity * gravity * settings[L.SUBSTEP_SECONDS]) - down;
  // One that is afloat is left alone, or it would never stop bobbing.
  const isAfloat = given > weight / 2 && down < lift;
  const fall = motion[at + L.VX] * settings[L.GRAVITY_X] + motion[at + L.VY] * settings[L.GRAVITY_Y];
  const isSlow = wet[own + WET_FLOW] / share - fall < CREEP * gravity * Math.sqrt(gravity * radius);
  if (!(weight > 0 && lift > Math.max(weight, given) && isSlow) || isAfloat) return;
  const k = strip * L.STRIP + lifted.count[strip]++;
  lifted.place[k] = body - strip * L.STRIP;
  lifted.lift[k] = lift - given;
}
