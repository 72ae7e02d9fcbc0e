/** Starts and edits particles of liquid, and lists the liquid's stages. */

import { overBatches } from '../contacts/batches.ts';
import { BODY_A, BODY_B, PADDED, SEPARATION } from '../contacts/constants.ts';
import { contactAt, surfaceLanes } from '../contacts/tables.ts';
import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import { DYNAMIC, FLAGS, RADIUS, SENSOR, SOLVER_VX, SOLVER_VY } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { Fields } from '../core/fields.ts';
import type { Material } from '../core/material.ts';
import { overStrips, overStripsWith, type Stage, when } from '../core/stages.ts';
import { uses } from '../core/store.ts';
import { stripHas, wordOf } from '../core/strips.ts';
import { SPIN_LOCKED } from '../friction/constants.ts';
import type { BodyOptions } from '../types.ts';
import { findLifts, wetBodies } from './buoyancy.ts';
import { LIQUID, LIQUIDS, WALL_DENSITY, WALL_REACH, WALL_SHARE, WALL_VX, WALL_VY } from './constants.ts';
import type { LiquidStore } from './tables.ts';

/** Liquid doesn't take the world's friction, which would make it heap like sand against the walls. */
const LIQUID_MATERIAL: Material = { restitution: 0, friction: 0, rollingResistance: 0 };

export class Liquid implements Feature {
  readonly bit = LIQUIDS;
  readonly numbers = new Fields({ viscosity: [0, 1] });
  private readonly store: LiquidStore;

  constructor(store: LiquidStore) {
    this.store = store;
  }

  define(options: BodyOptions, body: BodyDef): void {
    this.numbers.values[0] = 0;
    // Any other value may be in a field of the caller's own.
    if (options.liquid !== true) return;
    check.checkFullCapacity('liquid', this.store.capacity);
    if ((body.flags & DYNAMIC) === 0) check.refuse('type', 'dynamic for a liquid body', options.type);
    if ((body.flags & SENSOR) !== 0) check.refuse('sensor', 'false for a liquid body', true);
    this.numbers.put(0, options.viscosity ?? 0);
    this.numbers.checkAll(options);
    body.flags |= LIQUID | PADDED | SPIN_LOCKED;
    body.features |= LIQUIDS;
    body.defaults = LIQUID_MATERIAL;
  }

  added(index: number): void {
    this.store.liquid.viscosity[index] = this.numbers.values[0] + 0;
  }

  has(index: number): boolean {
    return (this.store.bodies.flags[index] & LIQUID) !== 0;
  }

  setViscosity(index: number, viscosity: number): void {
    if (this.has(index)) this.store.liquid.viscosity[index] = viscosity + 0;
  }
}

/** Call once a strip has its contacts with surfaces. Each stands in for the neighbours that a particle lacks on that side. */
export function loadLiquid(store: LiquidStore, strip: number): void {
  store.kernel.loadParticles(strip);
  if (!stripHas(store, strip, LIQUID)) return;
  const { floats, words } = store.contacts;
  const { material, tags, solver } = store.sorted;
  const { start, traits } = store.particles;
  for (let n = 0, lanes = surfaceLanes(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const a = wordOf(words[contact + BODY_A]);
    const b = wordOf(words[contact + BODY_B]);
    if ((tags[a + FLAGS] & LIQUID) === 0) continue;
    const nearness = 1 - Math.max(0, floats[contact + SEPARATION]) / (WALL_REACH * material[a + RADIUS]);
    // However many surfaces there are, they close no more than two sides.
    const density = Math.min(WALL_SHARE * nearness, 2 * WALL_SHARE - traits[a + WALL_DENSITY]);
    if (density <= 0) continue;
    traits[a + WALL_DENSITY] += density;
    start[a + WALL_VX] += density * solver[b + SOLVER_VX];
    start[a + WALL_VY] += density * solver[b + SOLVER_VY];
  }
}

/** After the contacts are made, and their batches planned. */
export function neighbourStages(store: LiquidStore): Stage[] {
  const meet = (strip: number): void => {
    store.kernel.tellNeighbours(strip);
    wetBodies(store, strip);
  };
  return [
    overBatches(store, LIQUID, meet),
    when(
      () => uses(store, LIQUIDS),
      overStrips(store, (strip) => findLifts(store, strip)),
    ),
  ];
}

/** At the start of each substep. */
export function pressureStages(store: LiquidStore): Stage[] {
  return [
    overStripsWith(store, LIQUID, (strip) => store.kernel.placeParticles(strip)),
    overStripsWith(store, LIQUID, (strip) => store.kernel.computeDensity(strip)),
    overStripsWith(store, LIQUID, (strip) => store.kernel.applyPressure(strip)),
  ];
}
