/** The beetle, its bubble and its well, as every mode draws them. */
import beetleGlsl from '../../../shaders/games/shells/beetle.glsl?raw';
import vortexGlsl from '../../../shaders/games/shells/vortex.glsl?raw';
import type { Batch, Style } from '../../index.ts';
import type { Land } from './arena.ts';
import { BEETLE_RADIUS, type Beetle } from './beetle.ts';
import { BUBBLE_RADIUS } from './bubble.ts';
import { SKY_BLUE, VIOLET } from './palette.ts';
import { RELOAD_STEPS } from './rules.ts';
import { WELL_STEPS, type Well } from './well.ts';

const BEETLE: Style = { shape: { name: 'beetle', glsl: beetleGlsl, reach: 1.6 }, color: SKY_BLUE };
const VORTEX: Style = { shape: { name: 'vortex', glsl: vortexGlsl }, color: VIOLET, accent: SKY_BLUE };
export const SPORE: Style = { shape: 'disc', color: 0xe6d4ff, glow: 1.4 };
const BUBBLE_TINT = '#4cc9f038';
/** The part of the bubble's rim that is above the ground, in radians. */
const BUBBLE_SWEEP = 3.9;
/** The radius of the drawings, in units. */
const BEETLE_SIZE = 25;
const VORTEX_SIZE = 170;
/** The beetle's `param` once it has been hit. */
const KNOCKED_OUT = 2;
/** Radians. On steeper ground the beetle leans no further. */
const MAX_LEAN = 0.6;

export class BeetleArt {
  /** Where the beetle is in this frame. */
  x = 0.5;
  y = 0.5;
  private pace = 0.5;
  private readonly shapes: Batch;
  private readonly land: Land;

  constructor(shapes: Batch, land: Land) {
    this.shapes = shapes;
    this.land = land;
    shapes.prepare([BEETLE, VORTEX, SPORE]);
  }

  /** Call first in each frame. */
  follow(beetle: Beetle, alpha: number): void {
    this.x = beetle.previousX + (beetle.x - beetle.previousX) * alpha;
    this.y = beetle.previousY + (beetle.y - beetle.previousY) * alpha;
    this.pace = beetle.pace;
  }

  drawWell({ x, y, stepsLeft }: Well, alpha: number): void {
    if (stepsLeft === 0) return;
    const left = stepsLeft + 1 - alpha;
    const open = Math.min((WELL_STEPS - left + 1) / 14, left / 14, 1);
    this.shapes.sprite(VORTEX, x, y, VORTEX_SIZE * open * (2 - open), 0, left / WELL_STEPS);
  }

  /** Its rim runs down towards the top, as the share that is `left` does. */
  drawBubble(left: number): void {
    const { shapes, x, y } = this;
    if (left === 0) return;
    const sweep = BUBBLE_SWEEP * left;
    shapes.disc(x, y, BUBBLE_RADIUS, BUBBLE_TINT);
    shapes.arc(x, y, BUBBLE_RADIUS, 3.5, -Math.PI / 2 - sweep / 2, sweep, SKY_BLUE);
  }

  /** It is thrown up, and lands on its back. */
  drawCrashed({ x, y }: Beetle, steps: number): void {
    const t = Math.min(steps / 36, 1);
    const flash = Math.max(1 - 3 * t, 0);
    this.shapes.sprite(BEETLE, x, y - 320 * t * (1 - t), BEETLE_SIZE, 3 * Math.PI * t, KNOCKED_OUT, flash);
  }

  drawAlive(reload: number, isCharged: boolean): void {
    const { shapes, land, x, y, pace } = this;
    const rise = land.rideAt(x + BEETLE_SIZE, BEETLE_RADIUS) - land.rideAt(x - BEETLE_SIZE, BEETLE_RADIUS);
    const lean = MAX_LEAN * Math.tanh(rise / (2 * BEETLE_SIZE * MAX_LEAN)) + 0.08 * pace;
    const recoil = (reload / RELOAD_STEPS) ** 3;
    shapes.sprite(BEETLE, x, y - 5 + 3 * recoil, BEETLE_SIZE, lean, pace, 0.25 * recoil);
    if (!isCharged) return;
    // A charged well circles the horn, where the player is looking.
    for (let orb = 0; orb < 3; orb++) {
      const turn = 3 * shapes.seconds + (orb * 2 * Math.PI) / 3;
      shapes.sprite(SPORE, x + 24 * Math.cos(turn), y - 44 + 6 * Math.sin(turn), 3.2);
    }
  }
}
