/** Changes a circle's mass, gravity scale and type. One that isn't dynamic keeps the first two aside until it is. */

import { CACHE, PADDED } from '../contacts/constants.ts';
import type { Bodies } from '../core/bodies.ts';
import type { BodyDef } from '../core/body-def.ts';
import type { Config } from '../core/config.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { MAX_MASS, MIN_MASS } from '../core/limits.ts';
import { BODY_MATERIAL } from '../core/material.ts';
import { type Store, uses } from '../core/store.ts';
import { LINKED } from '../links/constants.ts';
import { FLIGHT, PIERCE_SHIFT } from '../projectiles/tables.ts';
import { JOINTED } from '../rigid/constants.ts';
import type { BodyOptions } from '../types.ts';
import * as D from './tables.ts';

export class Retyping implements Feature {
  readonly bit = D.RETYPING;
  private readonly store: Store & D.RetypingStore;
  private readonly bodies: Bodies;
  private readonly config: Config;
  /** The traits of the body that is being added, and of the one that is being changed. */
  private readonly next = new Float32Array(D.TRAITS);
  private readonly traits = new Float64Array(D.TRAITS);

  constructor(store: Store & D.RetypingStore, bodies: Bodies, config: Config) {
    this.store = store;
    this.bodies = bodies;
    this.config = config;
  }

  define(options: BodyOptions, body: BodyDef): void {
    const { next } = this;
    const { values, at } = body.numbers;
    next[D.INV_DENSITY] = 0;
    if ((body.flags & L.DYNAMIC) !== 0) return;
    const hasBounce = (body.flags & L.PROJECTILE) !== 0 && options.restitution !== undefined;
    if (options.mass === undefined && options.gravityScale === undefined && !hasBounce) return;
    next[D.INV_DENSITY] = (values[at.radius] * values[at.radius]) / values[at.mass];
    next[D.GRAVITY_SCALE] = values[at.gravityScale] + 0;
    next[D.RESTITUTION] = values[at.restitution] + 0;
    body.features |= D.RETYPING;
  }

  added(index: number): void {
    if (this.next[D.INV_DENSITY] > 0) this.store.dormant.traits.set(this.next, index * D.TRAITS);
  }

  setMass(index: number, mass: number): void {
    const radius = this.store.bodies.radius[index];
    this.read(index)[D.INV_DENSITY] = (radius * radius) / mass;
    this.bodies.reshape(index, () => this.write(index));
  }

  setGravityScale(index: number, scale: number): void {
    if (this.read(index)[D.GRAVITY_SCALE] === Math.fround(scale)) return;
    this.traits[D.GRAVITY_SCALE] = scale + 0;
    this.bodies.disturb(index);
    this.write(index);
  }

  /** `type` is its flag. */
  setType(index: number, type: number): void {
    const { bodies } = this;
    const { flags } = this.store.bodies;
    if ((flags[index] & L.MOVES) === type) return;
    if ((flags[index] & PADDED) !== 0) throw new RangeError('a liquid body must stay dynamic');
    if (type === L.PROJECTILE && (flags[index] & (L.SENSOR | LINKED | JOINTED)) !== 0)
      throw new RangeError("a sensor, or a body with links or joints, can't become a projectile");
    const restitution = this.read(index)[D.RESTITUTION];
    bodies.enable(type === L.PROJECTILE ? FLIGHT : restitution < 1 ? CACHE : 0);
    bodies.reshape(index, () => {
      bodies.setFlag(index, L.HALTED | (-1 << PIERCE_SHIFT), false);
      bodies.setType(index, type);
      this.write(index);
    });
  }

  private read(index: number): Float64Array {
    const { traits, store } = this;
    const { flags, solid, radius } = store.bodies;
    const { material } = store.solids;
    const at = solid[index] << 2;
    traits[D.INV_DENSITY] = 1 / Math.PI;
    traits[D.GRAVITY_SCALE] = 1;
    traits[D.RESTITUTION] = this.config.restitution ?? BODY_MATERIAL.restitution;
    if ((flags[index] & L.DYNAMIC) !== 0) {
      traits[D.INV_DENSITY] = material[at + L.INV_MASS] * radius[index] * radius[index];
      traits[D.GRAVITY_SCALE] = material[at + L.GRAVITY_SCALE];
    } else if (uses(store, D.RETYPING) && store.dormant.traits[index * D.TRAITS + D.INV_DENSITY] > 0) {
      for (let word = 0; word < D.TRAITS; word++)
        traits[word] = store.dormant.traits[index * D.TRAITS + word];
    }
    if (at >= 0) traits[D.RESTITUTION] = material[at + L.RESTITUTION];
    return traits;
  }

  private write(index: number): void {
    const { traits, store, bodies } = this;
    const isDynamic = (store.bodies.flags[index] & L.DYNAMIC) !== 0;
    if (!isDynamic) bodies.enable(D.RETYPING);
    for (let word = 0; word < D.TRAITS && uses(store, D.RETYPING); word++)
      store.dormant.traits[index * D.TRAITS + word] = isDynamic ? 0 : traits[word];
    const { solid, radius } = store.bodies;
    const { material } = store.solids;
    const at = solid[index] << 2;
    if (at < 0) return;
    const invMass = traits[D.INV_DENSITY] / (radius[index] * radius[index]);
    material[at + L.INV_MASS] = isDynamic ? Math.max(1 / MAX_MASS, Math.min(invMass, 1 / MIN_MASS)) : 0;
    material[at + L.GRAVITY_SCALE] = isDynamic ? traits[D.GRAVITY_SCALE] : 0;
    material[at + L.RESTITUTION] = traits[D.RESTITUTION];
    bodies.retag(index);
  }
}
