/** What a surface is made of. Bodies, walls and pieces each have their own, and the world's is their default. */

import type { MaterialOptions } from '../types.ts';
import * as check from './check.ts';
import { MAX_FRICTION } from './limits.ts';

export type Material = Required<MaterialOptions>;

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
  for (const name of MATERIAL_NAMES) checkMaterial(name, material[name]);
  return material;
}
