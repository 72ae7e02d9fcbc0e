/** Starts and edits particles of liquid, and lists the liquid's stages. */

import { overBatches } from '../contacts/batches.ts';
import { PADDED } from '../contacts/constants.ts';
import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import { BODIES, DYNAMIC, SENSOR } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { Fields } from '../core/fields.ts';
import type { Material } from '../core/material.ts';
import { flowing, overStrips, overStripsWith, type Stage, serial, when } from '../core/stages.ts';
import { stripCount, stripHas } from '../core/strips.ts';
import { SPIN_LOCKED } from '../friction/constants.ts';
import type { BodyOptions } from '../types.ts';
import { adjustTractions, TractionRule, wetBodies } from './buoyancy.ts';
import { BESIDE_GIANT, LIQUID, LIQUIDS, OWED_VX, OWED_VY, TRAITS } from './constants.ts';
import type { LiquidStore } from './tables.ts';
import { applyTraction, hasPulls } from './traction.ts';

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

  /** The errors need nothing: see kernel/liquid/squeeze.ts. */
  rescaled(ratio: number): void {
    const { memory } = this.store.liquid;
    for (let at = 0, end = this.store.world.counts[BODIES] << 2; at < end; at += 4) {
      memory[at + OWED_VX] *= ratio;
      memory[at + OWED_VY] *= ratio;
    }
  }

  has(index: number): boolean {
    return (this.store.bodies.flags[index] & LIQUID) !== 0;
  }

  setViscosity(index: number, viscosity: number): void {
    if (this.has(index)) this.store.liquid.viscosity[index] = viscosity + 0;
  }
}

/** After the contacts are made, and their batches planned. */
export function neighbourStages(store: LiquidStore): Stage[] {
  const rule = new TractionRule();
  const meet = (strip: number): void => {
    store.kernel.tellNeighbours(strip);
    wetBodies(store, strip);
  };
  return [
    serial(() => compareKinds(store)),
    overBatches(store, LIQUID, meet),
    overStrips(store, (strip) => adjustTractions(store, strip, rule)),
  ];
}

function compareKinds(store: LiquidStore): void {
  const { bounds, areAlike } = store.liquidKinds;
  const end = stripCount(store) * 2 * TRAITS;
  areAlike[0] = 1;
  for (let trait = 0; trait < TRAITS; trait++) {
    let high = -Infinity;
    let negatedLow = -Infinity;
    for (let at = 2 * trait; at < end; at += 2 * TRAITS) {
      high = Math.max(high, bounds[at]);
      negatedLow = Math.max(negatedLow, bounds[at + 1]);
    }
    if (high !== -negatedLow) areAlike[0] = 0;
  }
}

/** At the start of each substep. `addWalls` may add to the particles' walls, once they are placed. */
export function pressureStages(store: LiquidStore, addWalls: Stage[]): Stage[] {
  const place = (strip: number): void => {
    store.kernel.placeParticles(strip);
    if (!stripHas(store, strip, BESIDE_GIANT)) store.kernel.measureWalls(strip);
  };
  return [
    when(
      () => hasPulls(store),
      overBatches(store, LIQUID, (strip) => applyTraction(store, strip)),
    ),
    flowing(overStripsWith(store, LIQUID, place)),
    // A giant may lie outside the extent of a strip's first part.
    overBatches(store, BESIDE_GIANT, (strip) => store.kernel.measureWalls(strip)),
    ...addWalls,
    flowing(overStripsWith(store, LIQUID, (strip) => store.kernel.computeDensity(strip))),
    flowing(overStripsWith(store, LIQUID, (strip) => store.kernel.applyPressure(strip))),
    overBatches(store, BESIDE_GIANT, (strip) => store.kernel.pushGiants(strip)),
  ];
}
