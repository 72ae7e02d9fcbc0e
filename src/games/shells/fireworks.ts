/** Sparks and glows for the news. They are only for show, and the rules know nothing of them. */
import glow from '../../../shaders/games/shells/glow.glsl?raw';
import { type Burst, type Layer, type Renderer, Sparks, type Style } from '../../index.ts';
import { SHADES } from './kinds.ts';
import type { NewsItem, ShellsEvent } from './news.ts';
import { CREAM, RED_SHELL, SHADE_COLORS, SKY_BLUE, VIOLET } from './palette.ts';

/** The colours of every pool: the wheel, and then these. */
const COLORS = [...SHADE_COLORS, CREAM, RED_SHELL, SKY_BLUE, VIOLET];
const [PALE, CORAL, BLUE, PURPLE] = [SHADES, SHADES + 1, SHADES + 2, SHADES + 3];
const [GOLD, AMBER] = [0, 3];
const UP = -Math.PI / 2;

/** How a burst shows. Radii are in units. */
interface Bursts {
  /** Only one burst in this many glows, or a chain's front would burn out to white. */
  readonly glowEvery: number;
  readonly glowRadius: number;
  readonly embers: number;
  /** Of a star that is only for show, or 0. Where the real ones are large, it would be taken for one. */
  readonly starRadius: number;
}

export const PLAY_BURSTS: Bursts = { glowEvery: 1, glowRadius: 70, embers: 12, starRadius: 0 };
export const FLOOD_BURSTS: Bursts = { glowEvery: 4, glowRadius: 120, embers: 6, starRadius: 14 };
export const STORM_BURSTS: Bursts = { glowEvery: 3, glowRadius: 80, embers: 5, starRadius: 8 };

const SPRAYS: Partial<Record<ShellsEvent, Burst>> = {
  fire: { count: 4, speed: 260, radius: 2.6, life: 0.16, style: BLUE, angle: UP, spread: 1.5 },
  flip: { count: 14, speed: 300, radius: 4, life: 0.5, style: CORAL },
  bounce: { count: 5, speed: 130, radius: 2.2, life: 0.35, style: PURPLE, angle: UP, spread: 2.8 },
  charged: { count: 26, speed: 380, radius: 3.5, life: 0.7, style: PURPLE, angle: UP, spread: 2.6 },
  well: { count: 40, speed: 620, radius: 4, life: 0.6, style: PURPLE },
  spore: { count: 8, speed: 120, radius: 3, life: 0.6, style: PALE },
  sprout: { count: 16, speed: 320, radius: 3.5, life: 0.6, style: PALE, angle: UP, spread: 1.4 },
  spring: { count: 8, speed: 300, radius: 3, life: 0.4, style: PALE, angle: UP, spread: 1.6 },
  pop: { count: 40, speed: 380, radius: 3, life: 0.6, style: BLUE, angle: UP, spread: 3.4 },
  chip: { count: 10, speed: 200, radius: 4, life: 0.5, style: PURPLE },
  crash: { count: 60, speed: 560, radius: 5, life: 1.1, style: BLUE, angle: UP, spread: 3.4 },
  goal: { count: 70, speed: 700, radius: 4.5, life: 1.2, style: GOLD, angle: UP, spread: 1.6 },
  upgrade: { count: 30, speed: 380, radius: 3.5, life: 0.7, style: BLUE, angle: UP, spread: 2.6 },
  sting: { count: 8, speed: 240, radius: 3, life: 0.35, style: CORAL, angle: UP, spread: 2.8 },
  hurt: { count: 40, speed: 460, radius: 4.5, life: 0.8, style: CORAL, angle: UP, spread: 3.2 },
  thud: { count: 18, speed: 280, radius: 4, life: 0.5, style: CORAL, angle: UP, spread: 2.8 },
  pearl: { count: 24, speed: 340, radius: 3.5, life: 0.7, style: PALE },
  snap: { count: 40, speed: 480, radius: 4, life: 0.7, style: PALE },
  smash: { count: 20, speed: 340, radius: 5, life: 0.7, style: AMBER, angle: UP, spread: 2.6 },
  bell: { count: 30, speed: 380, radius: 3.5, life: 0.6, style: GOLD },
};

interface Pool {
  readonly sparks: Sparks;
  readonly layer: Layer;
}

export class Fireworks {
  private readonly glows: Pool;
  private readonly embers: Pool;
  private readonly stars: Pool;
  private readonly pools: Pool[];
  /** A burst's three parts. Each takes its colour just before it is emitted. */
  private readonly glow = { count: 1, speed: 0, radius: 70, life: 0.4, style: 0 };
  private readonly ember = { count: 12, speed: 280, radius: 3.2, life: 0.7, style: 0 };
  private readonly star = { count: 1, speed: 420, radius: 14, life: 1.3, style: 0 };

  private bursts = 0;

  constructor(renderer: Renderer) {
    const pool = (capacity: number, gravity: number, style: Omit<Style, 'color'>): Pool => ({
      sparks: new Sparks({ capacity, gravity }),
      layer: renderer.createLayer({ styles: COLORS.map((color) => ({ ...style, color })) }),
    });
    this.glows = pool(64, 0, { shape: { name: 'glow', glsl: glow }, additive: true });
    this.embers = pool(4000, 260, { shape: 'disc', additive: true });
    this.stars = pool(480, 140, { shape: 'star', spin: 5 });
    this.pools = [this.glows, this.embers, this.stars];
  }

  show({ event, x, y, shade }: NewsItem, bursts: Bursts): void {
    const spray = SPRAYS[event];
    if (spray) this.embers.sparks.emit(x, y, spray);
    if (event !== 'burst') return;
    this.glow.style = this.ember.style = this.star.style = shade;
    this.glow.radius = bursts.glowRadius;
    this.ember.count = bursts.embers;
    this.star.radius = bursts.starRadius;
    if (++this.bursts % bursts.glowEvery === 0) this.glows.sparks.emit(x, y, this.glow);
    this.embers.sparks.emit(x, y, this.ember);
    if (bursts.starRadius > 0) this.stars.sparks.emit(x, y, this.star);
  }

  /** Moves everything on by `elapsed` seconds, and draws it. Glows are left out with reduced motion. */
  draw(elapsed: number, seconds: number, reducedMotion: boolean): void {
    if (reducedMotion) this.glows.sparks.clear();
    for (let i = 0; i < this.pools.length; i++) {
      const { sparks, layer } = this.pools[i];
      if (elapsed > 0) sparks.step(elapsed);
      layer.draw(sparks, 1, seconds);
    }
  }

  dispose(): void {
    for (const { layer } of this.pools) layer.dispose();
  }
}
