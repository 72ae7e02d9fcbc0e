/** What the pictures show. */
import type { Item } from '../../src/scenes/index.ts';
import { drawMachine, MACHINE_WIDTH } from '../../src/scenes/sandbox/machines/index.ts';
import { mill } from '../../src/scenes/sandbox/machines/mill.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Shot {
  /** Steps before the picture. */
  steps: number;
  /** Default: the scene's. */
  count?: number;
  /** Default: 1, at which the scene's view just covers the picture. */
  zoom?: number;
  /** Which part is kept, from 0 for the left or the top to 1. Default: the middle of the bottom. */
  across?: number;
  down?: number;
  /** The name of one of Storm's stages, which plays itself in place of a scene. */
  stage?: string;
  /** What is drawn in the scene before its first step. */
  items?: readonly Item[];
  /** The width of the empty scene. */
  width?: number;
}

/** The empty scene's card shows it from y = 300 down. */
const DOODLE: Item[] = [
  { kind: 'tap', stuff: 'sand', x: 80, y: 345, vx: 0, vy: 0 },
  { kind: 'wall', points: [40, 420, 70, 475, 115, 515, 170, 535] },
  { kind: 'tap', stuff: 'water', x: 670, y: 345, vx: 0, vy: 0 },
  { kind: 'spinner', x: 625, y: 570, radius: 85, spin: 0.9 },
  { kind: 'wall', points: [440, 800, 440, 690] },
  { kind: 'rope', x1: 240, y1: 450, x2: 500, y2: 450, pins: 2 },
  { kind: 'tap', stuff: 'mushrooms', x: 370, y: 240, vx: 0, vy: 0 },
];

export const CARD: Size = { width: 400, height: 250 };

/** The gallery's picture of each scene. Most have fewer bodies than the scene, so that a card shows their shapes. */
export const CARDS: Record<string, Shot> = {
  empty: { items: DOODLE, width: 800, steps: 620 },
  flood: { count: 1500, steps: 55 },
  gas: { count: 200, steps: 100 },
  pile: { count: 2000, steps: 240, down: 0.63 },
  chain: { count: 4000, steps: 310 },
  swarm: { count: 3000, steps: 200, zoom: 1.5, across: 0.15 },
  mixed: { count: 3000, steps: 100, zoom: 1.6 },
  sand: { count: 12_000, steps: 1500, zoom: 1.25, across: 0.55 },
  hourglass: { count: 6000, steps: 300, down: 0.35 },
  drum: { count: 4000, steps: 320, zoom: 0.8, down: 0.5 },
  dam: { count: 12_000, steps: 150, across: 1 },
  crates: { count: 9000, steps: 130, across: 0.7 },
  mill: { count: 6000, steps: 480, zoom: 0.9 },
  harbour: { count: 9000, steps: 500, zoom: 0.9 },
  pyramid: { count: 465, steps: 30, zoom: 0.87 },
  bridge: { count: 3000, steps: 150, down: 0.3 },
  cloth: { count: 4000, steps: 150 },
  galton: { count: 2500, steps: 1250, zoom: 0.85 },
  sparse: { count: 4000, steps: 75, zoom: 1.15, down: 0.5 },
};

/** Storm's best moment: a full net is cut over the tide, and one chain burns through both. */
export const STORM = { name: 'storm', stage: 'The Trawl', steps: 724, frames: 26, quality: 30 };
/** The README's still is this frame of it. */
export const STORM_STILL = { frame: 11, size: { width: 1280, height: 720 }, quality: 0.8 };

/** The README's moving picture, at twice the simulation's speed. Each scene has its own number of bodies. */
export const FILM = {
  size: { width: 640, height: 360 },
  frameMs: 50,
  stepsPerFrame: 6,
  /** `quality` is of 100. Fine grain costs the most bytes and hides the most faults, and the film must fit 2.5 MB. */
  clips: [
    { name: 'dam', steps: 90, frames: 70, quality: 55 },
    {
      name: 'empty',
      items: drawMachine(mill).items,
      width: MACHINE_WIDTH,
      steps: 600,
      frames: 44,
      quality: 55,
    },
    STORM,
    { name: 'chain', steps: 252, frames: 34, quality: 20 },
  ],
};
