/** A body that is about to be added: its options, checked and with their defaults filled in. */

import type { BodyOptions, BodyType } from '../types.ts';
import * as check from './check.ts';
import { DYNAMIC, KINEMATIC, MOVES, PROJECTILE, SENSOR } from './constants.ts';
import { Fields } from './fields.ts';
import { packFilter } from './filter.ts';
import * as limits from './limits.ts';
import { BODY_MATERIAL, type Material } from './material.ts';

export const MAX_GRAVITY_SCALE = 1000;

export const TYPE_FLAGS = new Map<BodyType, number>([
  ['dynamic', DYNAMIC],
  ['static', 0],
  ['kinematic', KINEMATIC],
  ['projectile', PROJECTILE],
]);

const FLAG_TYPES = new Map([...TYPE_FLAGS].map(([type, flag]) => [flag, type]));

export function flagOfType(type: BodyType): number {
  return TYPE_FLAGS.get(type) ?? check.refuse('type', `one of ${[...TYPE_FLAGS.keys()].join(', ')}`, type);
}

export function typeOf(flags: number): BodyType {
  return FLAG_TYPES.get(flags & MOVES) as BodyType;
}

export class BodyDef {
  readonly numbers = new Fields({
    x: [-limits.MAX_COORDINATE, limits.MAX_COORDINATE],
    y: [-limits.MAX_COORDINATE, limits.MAX_COORDINATE],
    radius: [limits.MIN_RADIUS, limits.MAX_RADIUS],
    vx: [-limits.MAX_SPEED, limits.MAX_SPEED],
    vy: [-limits.MAX_SPEED, limits.MAX_SPEED],
    mass: [limits.MIN_MASS, limits.MAX_MASS],
    gravityScale: [-MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE],
    restitution: [0, 1],
  });
  flags = 0;
  filter = 0;
  /** The bits of `world.features` that it needs. */
  features = 0;
  /** What it is made of, where its options don't say. */
  defaults!: Material;

  read(options: BodyOptions, defaults: Material): void {
    const { numbers } = this;
    const { values, at } = numbers;
    for (let k = 0; k < values.length; k++) values[k] = k <= at.radius ? Number.NaN : 0;
    numbers.put(at.x, options.x);
    numbers.put(at.y, options.y);
    numbers.put(at.radius, options.radius);
    values[at.mass] = Math.PI * values[at.radius] * values[at.radius];
    values[at.gravityScale] = 1;
    values[at.restitution] = defaults.restitution ?? BODY_MATERIAL.restitution;
    numbers.put(at.vx, options.vx);
    numbers.put(at.vy, options.vy);
    numbers.put(at.mass, options.mass);
    numbers.put(at.gravityScale, options.gravityScale);
    numbers.put(at.restitution, options.restitution);
    numbers.checkAll(options);
    if (options.look !== undefined) check.checkLook(options.look);
    if (options.data !== undefined) check.checkData(options.data);

    const { type = 'dynamic' } = options;
    this.flags = flagOfType(type);
    if (check.isOn('sensor', options.sensor)) this.flags |= SENSOR;
    this.filter = packFilter(options);
    this.features = 0;
    this.defaults = defaults;
  }
}
