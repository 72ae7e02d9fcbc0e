/** Everything of Shells that is on the canvas. It needs no DOM, so the stress scene draws with it too. */
import beetleGlsl from '../../../shaders/games/shells/beetle.glsl?raw';
import capGlsl from '../../../shaders/games/shells/cap.glsl?raw';
import vortexGlsl from '../../../shaders/games/shells/vortex.glsl?raw';
import { type Batch, type Layer, type Renderer, STEP, type Style } from '../../index.ts';
import { BEETLE_RADIUS, SHIELD_RADIUS } from './beetle.ts';
import { BUBBLE_RADIUS, BUBBLE_STEPS } from './bubble.ts';
import { Fireworks } from './fireworks.ts';
import { CAP, GROW_STEPS, SPORE_SPEED } from './mushrooms.ts';
import { FLOOD_STYLES, PLAY_STYLES, SKY_BLUE, VIOLET } from './palette.ts';
import { RELOAD_STEPS, type ShellsRules } from './rules.ts';
import { createScenery } from './scenery.ts';
import { WELL_STEPS } from './well.ts';

const BEETLE: Style = { shape: { name: 'beetle', glsl: beetleGlsl, reach: 1.6 }, color: SKY_BLUE };
const MUSHROOM_CAP: Style = { shape: { name: 'cap', glsl: capGlsl }, color: 0xa875ff };
const VORTEX: Style = { shape: { name: 'vortex', glsl: vortexGlsl }, color: VIOLET, accent: SKY_BLUE };
const SPORE: Style = { shape: 'disc', color: 0xe6d4ff, glow: 1.4 };
const SHIELD_TINT = '#16345cb0';
const BUBBLE_TINT = '#4cc9f038';
/** The part of the bubble's rim that is above the ground, in radians. */
const BUBBLE_SWEEP = 3.9;
const STEM = 0x8d86b8;
/** The radius of the drawings, in units. */
const BEETLE_SIZE = 25;
const VORTEX_SIZE = 170;
/** The beetle's `param` once it has been hit. */
const KNOCKED_OUT = 2;
/** Radians. On steeper ground the beetle leans no further. */
const MAX_LEAN = 0.6;

export class Picture {
  private readonly rules: ShellsRules;
  private readonly shapes: Batch;
  private readonly scenery: ReturnType<typeof createScenery>;
  private readonly playLayer: Layer;
  private readonly floodLayer: Layer;
  private readonly fireworks: Fireworks;
  private readonly readNews: () => void;
  /** Where the beetle is in this frame. */
  private readonly at = { x: 0.5, y: 0.5 };
  private drawnAt = 0;

  constructor(rules: ShellsRules, renderer: Renderer) {
    this.rules = rules;
    this.shapes = renderer.shapes;
    this.shapes.prepare([BEETLE, MUSHROOM_CAP, VORTEX, SPORE]);
    this.scenery = createScenery(renderer.shapes, rules.arena);
    this.playLayer = renderer.createLayer({ styles: PLAY_STYLES });
    this.floodLayer = renderer.createLayer({ styles: FLOOD_STYLES });
    this.fireworks = new Fireworks(renderer);
    this.readNews = rules.news.follow((item) => this.fireworks.show(item, rules.flood !== undefined));
  }

  /** `reducedMotion` stills the motion that is only decoration. */
  draw(alpha: number, seconds: number, reducedMotion: boolean): void {
    const { rules, shapes } = this;
    const { beetle } = rules;
    this.at.x = beetle.previousX + (beetle.x - beetle.previousX) * alpha;
    this.at.y = beetle.previousY + (beetle.y - beetle.previousY) * alpha;
    shapes.seconds = reducedMotion ? 0 : seconds;
    this.scenery.sky(shapes.seconds);
    this.drawWell(alpha);
    this.drawMushrooms(alpha);
    (rules.flood ? this.floodLayer : this.playLayer).draw(rules.world.bodies, alpha, seconds);
    this.readNews();
    this.fireworks.draw(seconds - this.drawnAt, seconds, reducedMotion);
    this.drawnAt = seconds;
    if (rules.flood) this.drawShield();
    else this.drawBubble();
    this.scenery.ground();
    this.drawBeetle(alpha);
  }

  dispose(): void {
    this.playLayer.dispose();
    this.floodLayer.dispose();
    this.fireworks.dispose();
  }

  private drawWell(alpha: number): void {
    const { x, y, stepsLeft } = this.rules.well;
    if (stepsLeft === 0) return;
    const left = stepsLeft + 1 - alpha;
    const open = Math.min((WELL_STEPS - left + 1) / 14, left / 14, 1);
    this.shapes.sprite(VORTEX, x, y, VORTEX_SIZE * open * (2 - open), 0, left / WELL_STEPS);
  }

  private drawMushrooms(alpha: number): void {
    const { shapes } = this;
    const { arena, mushrooms } = this.rules;
    for (let i = 0; i < mushrooms.grown.length; i++) {
      const { x, y, age, sinceHit, wear } = mushrooms.grown[i];
      const soil = arena.rideAt(x, 1);
      // It overshoots as it grows, and rings like a spring when hit.
      const toGo = Math.max(1 - (age + alpha) / GROW_STEPS, 0);
      const size = Math.max(1 - toGo * toGo * (2.7 * toGo - 1.7), 0.05);
      const ring = Math.max(1 - (sinceHit + alpha) / GROW_STEPS, 0);
      const top = soil + (y - soil) * size + 9 * ring * Math.sin((sinceHit + alpha) * 0.7);
      shapes.line(x, soil, x, top, (17 - 7 * wear) * size, STEM);
      shapes.sprite(MUSHROOM_CAP, x, top, (CAP.half + CAP.radius) * 1.06 * size, 0, wear, ring * ring * 0.7);
    }
    for (let i = 0; i < mushrooms.spores.length; i++) {
      const { x, y } = mushrooms.spores[i];
      const shownY = y - SPORE_SPEED * STEP * (1 - alpha);
      const sway = Math.min((arena.rideAt(x, 1) - shownY) / 8, 14);
      shapes.sprite(SPORE, x + sway * Math.sin(shownY / 30), shownY, 6);
    }
  }

  private drawShield(): void {
    const { shapes, at } = this;
    shapes.disc(at.x, at.y, SHIELD_RADIUS, SHIELD_TINT);
    shapes.ring(at.x, at.y, SHIELD_RADIUS, 2.5, SKY_BLUE);
  }

  /** Its rim runs down towards the top. */
  private drawBubble(): void {
    const { shapes, at } = this;
    const { stepsLeft } = this.rules.bubble;
    if (stepsLeft === 0) return;
    const sweep = (BUBBLE_SWEEP * stepsLeft) / BUBBLE_STEPS;
    shapes.disc(at.x, at.y, BUBBLE_RADIUS, BUBBLE_TINT);
    shapes.arc(at.x, at.y, BUBBLE_RADIUS, 3.5, -Math.PI / 2 - sweep / 2, sweep, SKY_BLUE);
  }

  private drawBeetle(alpha: number): void {
    const { shapes } = this;
    const { beetle, arena, flood, well, reload, sinceCrash } = this.rules;
    if (sinceCrash >= 0) {
      // It is thrown up, and lands on its back.
      const t = Math.min((sinceCrash + alpha) / 36, 1);
      const y = beetle.y - 320 * t * (1 - t);
      shapes.sprite(BEETLE, beetle.x, y, BEETLE_SIZE, 3 * Math.PI * t, KNOCKED_OUT, Math.max(1 - 3 * t, 0));
      return;
    }
    const { x, y } = this.at;
    const rise = arena.rideAt(x + BEETLE_SIZE, BEETLE_RADIUS) - arena.rideAt(x - BEETLE_SIZE, BEETLE_RADIUS);
    const lean = MAX_LEAN * Math.tanh(rise / (2 * BEETLE_SIZE * MAX_LEAN)) + 0.08 * beetle.pace;
    const recoil = (reload / RELOAD_STEPS) ** 3;
    shapes.sprite(BEETLE, x, y - 5 + 3 * recoil, BEETLE_SIZE, lean, beetle.pace, 0.25 * recoil);
    if (well.charge < 1 || flood) return;
    // A charged well circles the horn, where the player is looking.
    for (let orb = 0; orb < 3; orb++) {
      const turn = 3 * shapes.seconds + (orb * 2 * Math.PI) / 3;
      shapes.sprite(SPORE, x + 24 * Math.cos(turn), y - 44 + 6 * Math.sin(turn), 3.2);
    }
  }
}
