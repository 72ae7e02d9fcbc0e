/**
 * Frees a body that jammed particles hold. It draws those in its way aside, along its rim, by a multiple of each one's
 * contact impulse: friction with the opposite sign. So the effort follows the pressure, and is none in free fall. The
 * body gets the opposite impulse, which keeps momentum. A traction is positive for a body that should sink.
 */

import * as C from '../contacts/constants.ts';
import { contactAt } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import { stripCount, stripHas, wordOf } from '../core/strips.ts';
import { LIQUID, MAX_PULLS, WET, WET_PUSH } from './constants.ts';
import type { LiquidStore } from './tables.ts';

/** A pull fades out as its particle slides away at this many times √(gravity × its radius), or one that gives way would be shot off. */
export const MAX_SLIDE = 4;
/** In a substep it adds at most this many times that speed to the slide, or a light body would rattle and stir up the liquid. */
export const MAX_KICK = 1.75;

/** Lists a contact if it is on the body's leading side, and adds its pull to the body's `wet` record. */
export function listTraction(store: LiquidStore, strip: number, lane: number, body: number): void {
  const contact = contactAt(strip, lane);
  const { floats, words } = store.contacts;
  const { settings } = store.world;
  const { pulls } = store;
  const traction = store.liquid.traction[store.sorted.tags[body + L.BODY_INDEX]];
  if (traction === 0 || floats[contact + C.IMPULSE] === 0) return;
  const outward = wordOf(words[contact + C.BODY_A]) === body ? 1 : -1;
  const x = (floats[contact + C.NORMAL_X] * outward) / settings[L.GRAVITY];
  const y = (floats[contact + C.NORMAL_Y] * outward) / settings[L.GRAVITY];
  const lead = traction * (x * settings[L.GRAVITY_X] + y * settings[L.GRAVITY_Y]);
  if (lead <= 0 || pulls.count[strip] === MAX_PULLS) return;
  // How far the tangent, which is the outward normal turned by a right angle, points down.
  const slope = x * settings[L.GRAVITY_Y] - y * settings[L.GRAVITY_X];
  const k = strip * MAX_PULLS + pulls.count[strip]++;
  pulls.lane[k] = lane;
  pulls.share[k] = traction * slope > 0 ? -lead : lead;
  measurePull(store, strip, k);
  store.particles.wet[(body >> 2) * WET + WET_PUSH] -= pulls.impulse[strip] * slope;
}

export function hasPulls(store: LiquidStore): boolean {
  for (let strip = 0, strips = stripCount(store); strip < strips; strip++)
    if (stripHas(store, strip, LIQUID) && store.pulls.count[strip] > 0) return true;
  return false;
}

/** Applies a substep of a strip's pulls. It moves other strips' bodies too. */
export function applyTraction(store: LiquidStore, strip: number): void {
  const { floats, words } = store.contacts;
  const { solver } = store.sorted;
  const { pulls } = store;
  for (let k = strip * MAX_PULLS, end = k + pulls.count[strip]; k < end; k++) {
    measurePull(store, strip, k);
    const contact = contactAt(strip, pulls.lane[k]);
    const a = wordOf(words[contact + C.BODY_A]);
    const b = wordOf(words[contact + C.BODY_B]);
    // Whichever side the particle is, B gets the impulse along the turned normal.
    const x = -pulls.impulse[strip] * floats[contact + C.NORMAL_Y];
    const y = pulls.impulse[strip] * floats[contact + C.NORMAL_X];
    solver[a + L.SOLVER_VX] -= x * floats[contact + C.INV_MASS_A];
    solver[a + L.SOLVER_VY] -= y * floats[contact + C.INV_MASS_A];
    solver[b + L.SOLVER_VX] += x * floats[contact + C.INV_MASS_B];
    solver[b + L.SOLVER_VY] += y * floats[contact + C.INV_MASS_B];
  }
}

/** Sets the impulse that a pull gives its particle along the tangent. */
function measurePull(
  { contacts: { floats, words }, sorted, pulls, world }: LiquidStore,
  strip: number,
  k: number,
): void {
  const { motion, solver, tags, material } = sorted;
  const contact = contactAt(strip, pulls.lane[k]);
  const a = wordOf(words[contact + C.BODY_A]);
  const b = wordOf(words[contact + C.BODY_B]);
  const particle = (tags[a + L.FLAGS] & LIQUID) !== 0 ? a : b;
  // A light body's velocity swings with each pull, so that of the step's start is taken.
  const vx = solver[particle + L.SOLVER_VX] - motion[a + b - particle + L.VX];
  const vy = solver[particle + L.SOLVER_VY] - motion[a + b - particle + L.VY];
  const slide =
    (vy * floats[contact + C.NORMAL_X] - vx * floats[contact + C.NORMAL_Y]) * (particle === b ? 1 : -1);
  const limit = MAX_SLIDE * Math.sqrt(world.settings[L.GRAVITY] * material[particle + L.RADIUS]);
  const fade = Math.min(Math.max(1 - (slide * Math.sign(pulls.share[k])) / limit, 0), 1);
  const most = (MAX_KICK * limit) / (floats[contact + C.INV_MASS_A] + floats[contact + C.INV_MASS_B]);
  pulls.impulse[strip] = fade * Math.min(Math.max(pulls.share[k] * floats[contact + C.IMPULSE], -most), most);
}
