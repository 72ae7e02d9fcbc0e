/** Starts and edits a body's angle, spin, friction, rolling resistance and damping. */

import { ENTRIES } from '../contacts/constants.ts';
import type { Bodies } from '../core/bodies.ts';
import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import { MOVES, SOLIDS } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { Fields } from '../core/fields.ts';
import { MAX_ANGLE, MAX_DAMPING, MAX_FRICTION } from '../core/limits.ts';
import { BODY_MATERIAL, type Material } from '../core/material.ts';
import { uses } from '../core/store.ts';
import type { BodyOptions } from '../types.ts';
import * as F from './constants.ts';
import type { FrictionStore } from './tables.ts';

export type RotationName = 'angle' | 'spin' | 'friction' | 'rollingResistance' | 'damping';

const MATERIAL_WORDS = { friction: F.FRICTION, rollingResistance: F.ROLLING_RESISTANCE, damping: F.DAMPING };

export function rotationFields(): Fields<RotationName> {
  return new Fields({
    angle: [-MAX_ANGLE, MAX_ANGLE],
    spin: [-F.MAX_SPIN, F.MAX_SPIN],
    damping: [0, MAX_DAMPING],
    friction: [0, MAX_FRICTION],
    rollingResistance: [0, MAX_FRICTION],
  });
}

export class Rotation implements Feature {
  readonly bit = F.ROTATION;
  readonly numbers = rotationFields();
  private readonly store: FrictionStore;
  private readonly bodies: Bodies;

  constructor(store: FrictionStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
  }

  define(options: BodyOptions, body: BodyDef): void {
    const { numbers } = this;
    const { values, at } = numbers;
    values[at.angle] = values[at.spin] = values[at.damping] = 0;
    values[at.friction] = body.defaults.friction ?? BODY_MATERIAL.friction;
    values[at.rollingResistance] = body.defaults.rollingResistance ?? BODY_MATERIAL.rollingResistance;
    numbers.put(at.angle, options.angle);
    numbers.put(at.spin, options.spin);
    numbers.put(at.damping, options.damping);
    numbers.put(at.friction, options.friction);
    numbers.put(at.rollingResistance, options.rollingResistance);
    numbers.checkAll(options);
    if (check.isOn('lockSpin', options.lockSpin)) body.flags |= F.SPIN_LOCKED;
    if (values[at.friction] + values[at.rollingResistance] > 0) body.flags |= F.ROUGH;
    for (let k = 0; k < values.length; k++) if (values[k] !== 0) body.features |= F.ROTATION;
  }

  added(index: number): void {
    const { rotation, bodies } = this.store;
    const { values, at } = this.numbers;
    rotation.angle[index] = rotation.previousAngle[index] = values[at.angle] + 0;
    rotation.spin[index] = (bodies.flags[index] & MOVES) === 0 ? 0 : values[at.spin] + 0;
    rotation.material[index * F.MATERIAL + F.DAMPING] = values[at.damping];
    rotation.material[index * F.MATERIAL + F.FRICTION] = values[at.friction];
    rotation.material[index * F.MATERIAL + F.ROLLING_RESISTANCE] = values[at.rollingResistance];
  }

  resized(index: number): void {
    const { rotation, bodies } = this.store;
    if ((bodies.flags[index] & MOVES) !== 0) return;
    rotation.spin[index] = 0;
    rotation.previousAngle[index] = rotation.angle[index];
  }

  rescaled(ratio: number): void {
    const { rows } = this.store.frictionCache;
    for (let at = 0, end = this.store.world.counts[SOLIDS] * 2 * ENTRIES; at < end; at++) rows[at] *= ratio;
  }

  reset(): void {
    const { angle, previousAngle, spin } = this.store.rotation;
    Object.assign(this.bodies.arrays, { turning: uses(this.store, F.ROTATION), angle, previousAngle, spin });
  }

  /** Call when something other than a body has been given a material. */
  allowFor(material: Material): void {
    if (material.friction || material.rollingResistance) this.bodies.enable(F.ROTATION);
  }

  set(index: number, name: RotationName, value: number): void {
    const { store, bodies } = this;
    const { angle, previousAngle, spin, material } = store.rotation;
    if (value !== 0) bodies.enable(F.ROTATION);
    if (!uses(store, F.ROTATION)) return;
    if (name === 'angle') {
      // A disc is the same at any angle, so this disturbs nothing. It is a jump, which isn't interpolated.
      angle[index] = previousAngle[index] = value + 0;
      return;
    }
    const at = index * F.MATERIAL;
    bodies.disturb(index);
    if (name === 'spin') spin[index] = (store.bodies.flags[index] & MOVES) === 0 ? 0 : value + 0;
    else material[at + MATERIAL_WORDS[name]] = value;
    bodies.setFlag(index, F.ROUGH, material[at + F.FRICTION] + material[at + F.ROLLING_RESISTANCE] > 0);
  }

  /** Gives a dynamic body an angular impulse. */
  twist(index: number, impulse: number): void {
    const { bodies, rotation } = this.store;
    if (impulse === 0 || (bodies.flags[index] & F.SPIN_LOCKED) !== 0) return;
    const change =
      (F.DISC_INERTIA * this.bodies.invMass(index) * impulse) / (bodies.radius[index] * bodies.radius[index]);
    this.set(index, 'spin', Math.max(-F.MAX_SPIN, Math.min(rotation.spin[index] + change, F.MAX_SPIN)));
  }

  lock(index: number, isLocked: boolean): void {
    this.bodies.rouse(index);
    this.bodies.setFlag(index, F.SPIN_LOCKED, isLocked);
  }
}
