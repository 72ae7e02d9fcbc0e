/**
 * The pressure of the particles that touch a body is its buoyancy. But particles jam like grains, and bear a shear of a
 * few hundredths of that pressure for ever. That would hold any body that is small, deep or near the liquid's density.
 * And none fits under a body on the floor, so the pressure above would pin even a cork there.
 *
 * So each step finds the bodies that should rise or sink by Archimedes, and that only the liquid holds back. Their
 * traction, which traction.ts applies, grows until they move, and dies away once they are quick enough or arrive.
 */

import * as C from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import { stripEnd, stripHas, wordOf } from '../core/strips.ts';
import { LINKED } from '../links/constants.ts';
import { firstEnd, NO_END } from '../links/ends.ts';
import * as W from './constants.ts';
import type { LiquidStore } from './tables.ts';
import { listTraction } from './traction.ts';

/** Traction grows by at most this much a second, and falls at most this many times as fast. A sealed row of corks needs the most. */
const TRACTION_RATE = 3;
const RELEASE = 4;
const MAX_TRACTION = 4;
/** A body is helped up to the terminal speed of a disc of its density, with its radius and a particle's, or at most this many of those. */
const MAX_SIZE = 2;
/** It is held once its contacts and links bear this share of its weight in the liquid. */
export const HELD_WEIGHT = 0.5;
/** Or once the liquid's own push on it shows that something does, which is noisy, and so takes this share of the load on its rim besides. */
const HELD_LOAD = 0.25;
/** A linked body is part of a vessel's wall if the mean of its normals is longer than this. Wet all round gives 0, and half round 0.64. */
const ONE_SIDED = 0.5;
/** So is one whose mass is this many times both its weight and its lift, as its inertia holds it in place. */
const MASSIVE = 4;

/** Adds a strip's contacts to the `wet` records of bodies in any strip, so it runs in batches. */
export function wetBodies(store: LiquidStore, strip: number): void {
  const { words } = store.contacts;
  const { tags } = store.sorted;
  store.pulls.count[strip] = 0;
  if (store.world.settings[L.GRAVITY] === 0) return;
  for (let n = 0, surfaces = surfaceLanes(store, strip), lanes = lanesIn(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const a = wordOf(words[contact + C.BODY_A]);
    const b = wordOf(words[contact + C.BODY_B]);
    const isLiquidA = (tags[a + L.FLAGS] & W.LIQUID) !== 0;
    if (n < surfaces) {
      if (!isLiquidA) hold(store, contact, a);
    } else if (isLiquidA || (tags[b + L.FLAGS] & W.LIQUID) !== 0) {
      const body = isLiquidA ? b : a;
      const isGiant = stripHas(store, strip, W.BESIDE_GIANT) && store.kernel.meetsGiant(strip, n) !== 0;
      wet(store, contact, body, a + b - body, isGiant);
      listTraction(store, strip, n, body);
    } else {
      hold(store, contact, a);
      hold(store, contact, b);
    }
  }
}

/** Adds the upward part of a contact with something other than liquid. */
function hold({ contacts, particles, world }: LiquidStore, contact: number, body: number): void {
  const { floats, words } = contacts;
  const { settings } = world;
  const impulse = floats[contact + C.IMPULSE];
  // An empty lane has no impulse, and its body no record.
  if (impulse === 0) return;
  const down =
    floats[contact + C.NORMAL_X] * settings[L.GRAVITY_X] +
    floats[contact + C.NORMAL_Y] * settings[L.GRAVITY_Y];
  const outward = wordOf(words[contact + C.BODY_A]) === body ? 1 : -1;
  particles.wet[(body >> 2) * W.WET + W.WET_HELD] += (impulse * outward * down) / settings[L.GRAVITY];
}

/** The same for a body's links, as the last step left them. */
function holdByLinks(store: LiquidStore, body: number): void {
  const { ends, force, nextEnd } = store.links;
  const { settings } = store.world;
  const index = store.sorted.tags[(body << 2) + L.BODY_INDEX];
  for (let end = firstEnd(store, index); end !== NO_END; end = nextEnd[end]) {
    const dx = ends[2 * end] - ends[2 * (end ^ 1)];
    const dy = ends[2 * end + 1] - ends[2 * (end ^ 1) + 1];
    const drop = (dx * settings[L.GRAVITY_X] + dy * settings[L.GRAVITY_Y]) / settings[L.GRAVITY];
    const down = drop / Math.max(Math.sqrt(dx * dx + dy * dy), L.TINY);
    store.particles.wet[body * W.WET + W.WET_HELD] += force[end >> 1] * settings[L.SUBSTEP_SECONDS] * down;
  }
}

function wet(store: LiquidStore, contact: number, body: number, particle: number, isGiant: boolean): void {
  const { floats, words } = store.contacts;
  const { motion, material, tags } = store.sorted;
  const { wet, memory } = store.particles;
  const { settings } = store.world;
  const gravity = settings[L.GRAVITY];
  const downX = settings[L.GRAVITY_X] / gravity;
  const downY = settings[L.GRAVITY_Y] / gravity;
  const inward = wordOf(words[contact + C.BODY_B]) === body ? 1 : -1;
  const normalX = floats[contact + C.NORMAL_X] * inward;
  const normalY = floats[contact + C.NORMAL_Y] * inward;
  const radius = material[particle + L.RADIUS];
  const pace = (radius * settings[L.STIFFNESS]) / settings[L.STEP_SECONDS];
  // Its pressure tells how much lies above it. That is rough, so only half counts.
  const cover = (W.HEAD * memory[particle + W.SLOW_ERROR] * pace * pace) / (2 * gravity);
  // A giant takes most of its load as a wall, past the contact. That is the weight of the column on the particle.
  const column = isGiant ? (cover * gravity) / (radius * material[particle + L.INV_MASS]) : 0;
  const load = Math.max(floats[contact + C.IMPULSE], column * settings[L.SUBSTEP_SECONDS]);
  const height =
    (motion[body + L.X] - motion[particle + L.X]) * downX +
    (motion[body + L.Y] - motion[particle + L.Y]) * downY;

  const own = (body >> 2) * W.WET;
  if (wet[own + W.WET_COUNT]++ === 0 || height + cover > wet[own + W.WET_LEVEL])
    wet[own + W.WET_LEVEL] = height + cover;
  wet[own + W.WET_RADIUS] += radius;
  wet[own + W.WET_WEIGHT] +=
    material[particle + L.GRAVITY_SCALE] / (4 * radius * radius * material[particle + L.INV_MASS]);
  wet[own + W.WET_VISCOSITY] += store.liquid.viscosity[tags[particle + L.BODY_INDEX]];
  wet[own + W.WET_SINKING] +=
    (motion[body + L.VX] - motion[particle + L.VX]) * downX +
    (motion[body + L.VY] - motion[particle + L.VY]) * downY;
  wet[own + W.WET_NORMAL_X] += normalX;
  wet[own + W.WET_NORMAL_Y] += normalY;
  wet[own + W.WET_LOAD] += load;
  wet[own + W.WET_PUSH] += load * (normalX * downX + normalY * downY);
}

/** Sets the traction of a strip's wet bodies for the next step. A small body that rattles between particles keeps its own. */
export function adjustTractions(store: LiquidStore, strip: number, rule: TractionRule): void {
  const { wet } = store.particles;
  const { tags } = store.sorted;
  for (let body = strip * L.STRIP, end = stripEnd(store, strip); body < end; body++) {
    if ((tags[(body << 2) + L.FLAGS] & W.LIQUID) !== 0 || wet[body * W.WET + W.WET_COUNT] === 0) continue;
    holdByLinks(store, body);
    adjustTraction(store, body, rule);
  }
}

function adjustTraction(
  { sorted, solids, particles, liquid, world }: LiquidStore,
  body: number,
  rule: TractionRule,
): void {
  const at = body << 2;
  const own = body * W.WET;
  const { wet } = particles;
  const { settings } = world;
  // These have a sleeper's true gravity.
  const { material } = solids;
  const index = sorted.tags[at + L.BODY_INDEX];
  const before = liquid.traction[index];
  liquid.traction[index] = 0;
  const count = wet[own + W.WET_COUNT];
  const density = wet[own + W.WET_WEIGHT] / count;
  const sideX = wet[own + W.WET_NORMAL_X] / count;
  const sideY = wet[own + W.WET_NORMAL_Y] / count;
  if (material[at + L.INV_MASS] === 0 || density <= 0) return;

  // Forces are given as the mass that weighs as much.
  const radius = material[at + L.RADIUS];
  const grain = wet[own + W.WET_RADIUS] / count;
  const displaced = density * Math.PI * radius * radius;
  const weight = material[at + L.GRAVITY_SCALE] / material[at + L.INV_MASS];
  const isMassive = MASSIVE * Math.max(displaced, Math.abs(weight)) * material[at + L.INV_MASS] < 1;
  const isFixed = isMassive || (sorted.tags[at + L.FLAGS] & LINKED) !== 0;
  if (isFixed && sideX * sideX + sideY * sideY > ONE_SIDED * ONE_SIDED) return;

  // The surface is known only to within a particle. A giant rides higher as a wall than with traction, and must rest either way.
  const slack = radius < W.GIANT_SIZE * grain ? 0 : 2 * grain;
  const minLift = displaced * shareBelow((wet[own + W.WET_LEVEL] - slack) / radius);
  const maxLift = displaced * shareBelow((wet[own + W.WET_LEVEL] + 2 * grain + slack) / radius);
  const excess = weight - Math.min(Math.max(weight, minLift), maxLift);
  if (excess === 0) return;
  const way = Math.sign(excess);

  const perImpulse = 1 / (settings[L.GRAVITY] * settings[L.SUBSTEP_SECONDS]);
  const borne = way * (weight + wet[own + W.WET_PUSH] * perImpulse);
  // A sleeper has no contacts with its support, and a program may hold a body by its velocity.
  const held = Math.max(
    (wet[own + W.WET_HELD] * perImpulse) / (HELD_WEIGHT * excess),
    borne / (HELD_WEIGHT * way * excess + HELD_LOAD * wet[own + W.WET_LOAD] * perImpulse),
  );

  rule.traction = before;
  rule.excess = excess;
  rule.displaced = displaced;
  rule.radius = radius;
  rule.grain = grain;
  rule.viscosity = wet[own + W.WET_VISCOSITY] / count;
  rule.sinking = wet[own + W.WET_SINKING] / count;
  rule.held = held;
  rule.adjust(settings);
  liquid.traction[index] = rule.traction;
}

/** How one body's traction changes in a step. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class TractionRule {
  traction = Number.NaN;
  /** Its weight less its lift, and its lift when it is covered, each as the mass that weighs as much. */
  excess = Number.NaN;
  displaced = Number.NaN;
  radius = Number.NaN;
  /** The particles' radius and viscosity, and its speed down past them. */
  grain = Number.NaN;
  viscosity = Number.NaN;
  sinking = Number.NaN;
  /** 1 once something other than the liquid holds it. */
  held = Number.NaN;

  adjust(settings: Float64Array): void {
    const { excess, radius, grain } = this;
    const way = Math.sign(excess);
    const pull = (settings[L.GRAVITY] * way * excess) / this.displaced;
    const size = Math.min(radius + grain, MAX_SIZE * grain);
    const clinging = (this.viscosity * grain) / (radius + grain);
    const speed = way * this.sinking;
    // The lower of two terminal speeds counts: against eddies, and against viscosity.
    const pace = Math.max(
      speed / Math.sqrt(Math.PI * size * pull),
      (speed * W.HONEY_DRAG * clinging * clinging) / pull,
    );
    const growth =
      Math.max(1 - Math.max(pace, this.held, 0), -RELEASE) * TRACTION_RATE * settings[L.STEP_SECONDS];
    this.traction = way * Math.min(Math.max(way * this.traction + growth, 0), MAX_TRACTION) + 0;
  }
}

/** The share of a disc that lies below a height over its centre, in radii, within 0.02. */
export function shareBelow(height: number): number {
  const h = Math.min(Math.max(height, -1), 1);
  return 0.5 + h * (0.65625 - 0.15625 * h * h);
}
