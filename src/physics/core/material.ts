/**
 * What a surface is made of. Bodies, walls and pieces each have their own, and the world's is their default. Where the
 * world names none either, a body has the one below, and a wall or piece takes that of the body that touches it.
 */

import type { MaterialOptions } from '../types.ts';
import * as check from './check.ts';
import { MAX_FRICTION } from './limits.ts';

/** A value that hasn't been named is undefined. */
export type Material = MaterialOptions;

export const BODY_MATERIAL: Required<Material> = { restitution: 0.8, friction: 0, rollingResistance: 0 };

export const MATERIAL_NAMES = ['restitution', 'friction', 'rollingResistance'] as const;

export const MATERIAL_FIELDS = [...MATERIAL_NAMES, 'category', 'mask'];

export function checkMaterial(name: keyof Material, value: number): void {
  check.checkNumber(name, value, 0, name === 'restitution' ? 1 : MAX_FRICTION);
}

export function readMaterial(options: MaterialOptions, defaults: Material): Material {
  const {
    restitution = defaults.restitution,
    friction = defaults.friction,
    rollingResistance = defaults.rollingResistance,
  } = options;
  const material = { restitution, friction, rollingResistance };
  for (const name of MATERIAL_NAMES) if (material[name] !== undefined) checkMaterial(name, material[name]);
  return material;
}
