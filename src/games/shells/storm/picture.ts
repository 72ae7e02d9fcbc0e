/** Everything of Storm that is on the canvas. It needs no DOM, so the README's film draws with it too. */
import type { Batch, Layer, LinkLayer, Renderer, RigidLayer, TerrainEntry } from '../../../index.ts';
import { BeetleArt } from '../beetle-art.ts';
import { Fireworks, STORM_BURSTS } from '../fireworks.ts';
import { createSky, drawFloor } from '../scenery.ts';
import {
  BELL,
  BODY_STYLES,
  CRATE_FACE,
  HOLLOW,
  HORIZONS,
  PEARL,
  ROPE_STYLES,
  SAND,
  TIMBER_STYLES,
} from './art.ts';
import type { Dune } from './fields/dune.ts';
import { NET_LIMIT, type Net } from './fields/net.ts';
import { drawBehind, drawBurrow, drawInFront, drawMarks, drawStrata } from './fittings.ts';
import type { StormRules } from './rules.ts';
import type { Stage } from './stage.ts';

/** More than a net has. */
const MAX_LINKS = 400;

export class StormPicture {
  private readonly rules: StormRules;
  private readonly shapes: Batch;
  private readonly sky: ReturnType<typeof createSky>;
  private readonly beetle: BeetleArt;
  private readonly bodies: Layer;
  private readonly timber: RigidLayer;
  private readonly ropes: LinkLayer;
  private readonly fireworks: Fireworks;
  private readonly readNews: () => void;
  /** The net's links, which redden with its load. */
  private readonly rope = {
    count: 0,
    ends: new Float32Array(0) as Float32Array,
    previousEnds: new Float32Array(0) as Float32Array,
    strain: new Float32Array(MAX_LINKS),
  };
  /** The stage last drawn, with its dune as it was made and as it is now. */
  private stage: Stage | undefined;
  private hollow: readonly TerrainEntry[] = [];
  private sand: readonly TerrainEntry[] = [];
  private drawnAt = 0;

  constructor(rules: StormRules, renderer: Renderer) {
    this.rules = rules;
    this.shapes = renderer.shapes;
    this.shapes.prepare([PEARL, CRATE_FACE, BELL]);
    this.sky = createSky(this.shapes, rules.land);
    this.beetle = new BeetleArt(this.shapes, rules.land);
    this.bodies = renderer.createLayer({ styles: BODY_STYLES });
    this.timber = renderer.createRigidLayer({ styles: TIMBER_STYLES });
    this.ropes = renderer.createLinkLayer({ styles: ROPE_STYLES });
    this.fireworks = new Fireworks(renderer);
    this.readNews = rules.news.follow((item) => this.fireworks.show(item, STORM_BURSTS));
  }

  /** `reducedMotion` stills the motion that is only decoration. */
  draw(alpha: number, seconds: number, reducedMotion: boolean): void {
    const { shapes, beetle } = this;
    const { stage } = this.rules;
    const { world, dune, net } = stage;
    if (stage !== this.stage) this.enter(stage);
    shapes.seconds = reducedMotion ? 0 : seconds;
    beetle.follow(stage.beetle, alpha);
    this.sky(shapes.seconds, HORIZONS[stage.plan.fields[0]]);
    drawBehind(shapes, stage);
    if (dune) this.drawDune(dune);
    beetle.drawWell(stage.well, alpha);
    this.bodies.draw(world.bodies, alpha, seconds);
    if (net) this.drawRope(net, alpha);
    if (world.rigids.count > 0) this.timber.draw(world.rigids, alpha);
    drawInFront(shapes, stage, alpha);
    this.readNews();
    this.fireworks.draw(seconds - this.drawnAt, seconds, reducedMotion);
    this.drawnAt = seconds;
    beetle.drawBubble(Math.min(this.rules.health.bubbles, 1));
    drawFloor(shapes, stage.land);
    drawMarks(shapes, stage);
    this.drawBeetle(alpha);
  }

  dispose(): void {
    for (const part of [this.bodies, this.timber, this.ropes, this.fireworks]) part.dispose();
  }

  private enter(stage: Stage): void {
    this.stage = stage;
    const pieces: readonly TerrainEntry[] = stage.world.terrain;
    this.sand = pieces.filter(({ shape }) => shape === 'tiles');
    this.hollow = stage.dune ? [{ ...stage.dune.map, id: 0 }] : [];
  }

  private drawDune(dune: Dune): void {
    const { shapes, rules } = this;
    drawBurrow(shapes, rules.land);
    shapes.terrain(this.hollow, HOLLOW);
    shapes.terrain(this.sand, SAND);
    drawStrata(shapes, dune, rules.land);
  }

  private drawRope(net: Net, alpha: number): void {
    const { rope } = this;
    const { links } = this.rules.world;
    rope.count = links.count;
    rope.ends = links.ends;
    rope.previousEnds = links.previousEnds;
    rope.strain.fill(net.sinceOpen < 0 ? Math.min(net.load / NET_LIMIT, 1) ** 2 : 0);
    this.ropes.draw(rope, alpha);
  }

  private drawBeetle(alpha: number): void {
    const { shapes, beetle } = this;
    const { stage, screen, screenSteps, health } = this.rules;
    if (screen === 'crash') {
      beetle.drawCrashed(stage.beetle, screenSteps + alpha);
      return;
    }
    shapes.opacity = health.dazed > 0 ? 0.55 + 0.25 * Math.sin(16 * shapes.seconds) : 1;
    beetle.drawAlive(stage.reload, stage.well.charge === 1);
    shapes.opacity = 1;
  }
}
