/** What the sandbox's parts are made of. Water has a density of π/4, so wood, ice and foam float. */
import type { RigidStyle } from '../../index.ts';

/** Sandbox files number the parts' looks by their place here, so a new material goes last. */
export const MATERIALS = {
  wood: { color: '#e8a552', density: 0.5, friction: 0.6, restitution: 0.05, gravityScale: 1, damping: 0 },
  steel: { color: '#b4c0e0', density: 6, friction: 0.4, restitution: 0.05, gravityScale: 1, damping: 0 },
  rubber: { color: '#ff5470', density: 1.1, friction: 2, restitution: 0.6, gravityScale: 1, damping: 0 },
  ice: { color: '#8fe3ff', density: 0.7, friction: 0, restitution: 0.05, gravityScale: 1, damping: 0 },
  foam: { color: '#3ddc84', density: 0.15, friction: 0.7, restitution: 0.05, gravityScale: 1, damping: 0 },
  balloon: {
    color: '#b388ff',
    density: 0.3,
    friction: 0.3,
    restitution: 0.4,
    gravityScale: -3,
    damping: 1.5,
  },
};

export type Material = keyof typeof MATERIALS;

export const PART_MATERIALS = Object.keys(MATERIALS) as Material[];

export function partStyles(unit: number): RigidStyle[] {
  return PART_MATERIALS.map((name) => ({
    color: MATERIALS[name].color,
    cornerRadius: 0.6 * unit,
    outline: '#0b1020',
    outlineWidth: 0.3 * unit,
    spoke: name !== 'balloon',
  }));
}
