/** What the sandbox's bodies are made of. Whatever a kind leaves out, it takes from the scene. */
import type { Extra } from '../spawner.ts';

export const POURABLE = ['sand', 'water', 'shells', 'stars', 'mushrooms'] as const;
export const STUFF_NAMES = [...POURABLE, 'rope'] as const;
export type Pourable = (typeof POURABLE)[number];
export type StuffName = (typeof STUFF_NAMES)[number];

export interface Stuff extends Extra {
  /** The radius, in the sandbox's units, and the share by which a body may be smaller. */
  size: number;
  spread: number;
  /** Bodies a second from a tap. A hand pours more. */
  rate: number;
}

export const ROPE_COLOR = '#b8603c';

/** Three drops wide and lighter than water, which is what floats. */
const FLOATING = { size: 3.4, spread: 0.12, density: 0.35, rate: 4 };

/** Sandbox files number these looks by their place, so no kind may gain or lose one within a version. */
export const STUFF: Readonly<Record<StuffName, Stuff>> = {
  sand: {
    size: 0.9,
    spread: 0.25,
    rate: 70,
    density: 2.2,
    restitution: 0,
    friction: 0.7,
    rollingResistance: 0.12,
    looks: ['#e9c98b', '#dcb36c', '#f5dfae'].map((color) => ({ shape: 'disc', color })),
  },
  water: { size: 1, spread: 0, rate: 90, liquid: true, looks: [{ shape: 'liquid', color: '#2196f3' }] },
  shells: { ...FLOATING, looks: ['#3ddc84', '#ff5470'].map((color) => ({ shape: 'shell', color })) },
  stars: { ...FLOATING, restitution: 0.75, looks: [{ shape: 'star', color: '#ffd23f' }] },
  mushrooms: { ...FLOATING, looks: ['#ff5470', '#b388ff'].map((color) => ({ shape: 'mushroom', color })) },
  // Larger and heavier than the grains, so that a rope holds them.
  rope: {
    size: 1.5,
    spread: 0,
    rate: 0,
    density: 12,
    damping: 0.4,
    links: { color: ROPE_COLOR },
    looks: [{ shape: 'disc', color: '#e8875b' }],
  },
};
