/** Everything of Shells that is on the canvas. It needs no DOM, so the stress scene draws with it too. */
import capGlsl from '../../../shaders/games/shells/cap.glsl?raw';
import { type Batch, type Layer, type Renderer, STEP, type Style } from '../../index.ts';
import { SHIELD_RADIUS } from './beetle.ts';
import { BeetleArt, SPORE } from './beetle-art.ts';
import { BUBBLE_STEPS } from './bubble.ts';
import { Fireworks, FLOOD_BURSTS, PLAY_BURSTS } from './fireworks.ts';
import { CAP, GROW_STEPS, SPORE_SPEED } from './mushrooms.ts';
import { FLOOD_STYLES, PLAY_STYLES, SKY_BLUE } from './palette.ts';
import type { ShellsRules } from './rules.ts';
import { createSky, drawArena } from './scenery.ts';

const MUSHROOM_CAP: Style = { shape: { name: 'cap', glsl: capGlsl }, color: 0xa875ff };
const SHIELD_TINT = '#16345cb0';
const STEM = 0x8d86b8;

export class Picture {
  private readonly rules: ShellsRules;
  private readonly shapes: Batch;
  private readonly sky: ReturnType<typeof createSky>;
  private readonly playLayer: Layer;
  private readonly floodLayer: Layer;
  private readonly fireworks: Fireworks;
  private readonly readNews: () => void;
  private readonly beetle: BeetleArt;
  private drawnAt = 0;

  constructor(rules: ShellsRules, renderer: Renderer) {
    this.rules = rules;
    this.shapes = renderer.shapes;
    this.shapes.prepare([MUSHROOM_CAP]);
    this.beetle = new BeetleArt(this.shapes, rules.arena);
    this.sky = createSky(renderer.shapes, rules.arena);
    this.playLayer = renderer.createLayer({ styles: PLAY_STYLES });
    this.floodLayer = renderer.createLayer({ styles: FLOOD_STYLES });
    this.fireworks = new Fireworks(renderer);
    this.readNews = rules.news.follow((item) =>
      this.fireworks.show(item, rules.flood ? FLOOD_BURSTS : PLAY_BURSTS),
    );
  }

  /** `reducedMotion` stills the motion that is only decoration. */
  draw(alpha: number, seconds: number, reducedMotion: boolean): void {
    const { rules, shapes, beetle } = this;
    beetle.follow(rules.beetle, alpha);
    shapes.seconds = reducedMotion ? 0 : seconds;
    this.sky(shapes.seconds);
    beetle.drawWell(rules.well, alpha);
    this.drawMushrooms(alpha);
    (rules.flood ? this.floodLayer : this.playLayer).draw(rules.world.bodies, alpha, seconds);
    this.readNews();
    this.fireworks.draw(seconds - this.drawnAt, seconds, reducedMotion);
    this.drawnAt = seconds;
    if (rules.flood) this.drawShield();
    else beetle.drawBubble(rules.bubble.stepsLeft / BUBBLE_STEPS);
    drawArena(shapes, rules.arena);
    if (rules.sinceCrash >= 0) beetle.drawCrashed(rules.beetle, rules.sinceCrash + alpha);
    else beetle.drawAlive(rules.reload, rules.well.charge === 1 && !rules.flood);
  }

  dispose(): void {
    this.playLayer.dispose();
    this.floodLayer.dispose();
    this.fireworks.dispose();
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
    const { shapes, beetle } = this;
    shapes.disc(beetle.x, beetle.y, SHIELD_RADIUS, SHIELD_TINT);
    shapes.ring(beetle.x, beetle.y, SHIELD_RADIUS, 2.5, SKY_BLUE);
  }
}
