/** What the fields of a stage share, and what each of them is to the stage. */
import type { Random, World } from '../../../index.ts';
import type { Land } from '../arena.ts';
import type { Beetle } from '../beetle.ts';
import { CATEGORY, SHADES, STYLE } from '../kinds.ts';
import type { News } from '../news.ts';
import type { Shells } from '../shells.ts';
import type { Levels } from './upgrades.ts';

/** In units a second squared. */
export const GRAVITY = 300;
export const HAIL_RADIUS = 6;
/** No more hail comes while there is this much, which bounds a step's time. */
const MAX_HAIL = 1700;

/** Filter bits. Hail is the small shells, which come by the hundred, and a boulder is a large one. */
export const MEETS = {
  ...CATEGORY,
  hail: CATEGORY.shell,
  boulder: 64,
  water: 128,
  sand: 256,
  pearl: 512,
  net: 1024,
  timber: 2048,
} as const;

/** The styles that follow those of the ordinary game. */
const FIRST_STYLE = STYLE.star + SHADES;
export const PROP_STYLE = { water: FIRST_STYLE, sand: FIRST_STYLE + 1, pearl: FIRST_STYLE + 2 } as const;
export const TIMBER_STYLE = { crate: 0, plank: 1, wheel: 2 } as const;

export interface Site {
  readonly world: World;
  readonly land: Land;
  readonly beetle: Beetle;
  readonly hail: Shells;
  /** The ids of the boulders in the air. */
  readonly boulders: readonly number[];
  readonly news: News;
  readonly levels: Levels;
  /** The stage's, from 1. */
  readonly number: number;
}

export interface Field {
  /** Towards the goal, which counts when this field leads the stage. */
  readonly progress: number;
  /** Before each step of the world. */
  step(): void;
  /** A bullet has stopped at a point of `target`, which is no shell. */
  strike?(target: number, x: number, y: number): void;
  /** A shell has burst. */
  blast?(x: number, y: number): void;
}

/** Adds a small shell, one in three of them red, if there is room. */
export function addHail(site: Site, random: Random, x: number, y: number, vx: number, vy: number): void {
  const red = random.int(3) === 0;
  if (site.hail.count < MAX_HAIL) site.hail.add(x, y, vx, vy, red);
}

export function isHailAt({ world, hail }: Site, index: number): boolean {
  return hail.isAt(index) && world.bodies.radius[index] === HAIL_RADIUS;
}
