/** Water that pours in from both sides with shells in it, floats them over the beetle's horn, and drains away. */
import type { Random } from '../../../../index.ts';
import { PROP } from '../../kinds.ts';
import { addHail, type Field, MEETS, PROP_STYLE, type Site } from '../site.ts';

/** In units. A drop takes up the square of its diameter. */
const TIDE_DEPTH = 120;
const DROP_RADIUS = 6;
const PITCH = 2 * DROP_RADIUS;
/** Steps into a tide at which it begins to flow, is high, begins to ebb, and is over. */
const FLOW = 60;
const HIGH = 380;
const EBB = 620;
const PERIOD = 880;
/** A spout adds a column of bodies once in this many steps, at the speed that clears the way for the next. */
const SPOUT_EVERY = 4;
const SPOUT_SPEED = (PITCH * 60) / SPOUT_EVERY;
/** Shells that each tide brings. */
const SHELLS = 240;
/** The share of the beetle's speed that the deepest water takes. */
const DRAG = 0.5;

export interface TideOptions {
  readonly delay?: number;
  readonly depth?: number;
}

export class Tide implements Field {
  progress = 0;
  readonly depth: number;
  private steps: number;
  private owedDrops = 0;
  private owedShells = 0;
  private readonly full: number;
  private readonly drops: number[] = [];
  private readonly near: number[] = [];
  private readonly drop = {
    x: 0.5,
    y: 0.5,
    vx: 0.5,
    radius: DROP_RADIUS,
    liquid: true,
    category: MEETS.water,
    mask: 0xffff & ~(MEETS.bullet | MEETS.star),
    look: PROP_STYLE.water,
    data: PROP,
  };
  private readonly site: Site;
  private readonly random: Random;

  /** The first tide comes `delay` steps late. */
  constructor(site: Site, random: Random, { delay = 0, depth = TIDE_DEPTH }: TideOptions = {}) {
    this.depth = depth;
    this.steps = -delay;
    this.site = site;
    this.random = random;
    this.full = Math.round((site.land.width * depth) / (PITCH * PITCH));
  }

  get isHigh(): boolean {
    return this.phase >= HIGH && this.phase < EBB;
  }

  /** What the water round the beetle leaves of its speed. */
  get haste(): number {
    const { world, beetle } = this.site;
    const drops = world.queryCircle(beetle.x, beetle.y, 36, this.near, MEETS.water);
    return 1 - DRAG * Math.min(drops / 12, 1);
  }

  private get phase(): number {
    return Math.max(this.steps, 0) % PERIOD;
  }

  step(): void {
    const { phase } = this;
    this.steps++;
    if (phase === HIGH) this.site.news.post('ready', this.site.beetle.x, this.site.land.ground - this.depth);
    if (phase >= EBB) this.drain(Math.floor((this.full * (PERIOD - 1 - phase)) / (PERIOD - EBB)));
    else if (phase >= FLOW && phase < HIGH && phase % SPOUT_EVERY === 0) {
      this.spout(PITCH, SPOUT_SPEED);
      this.spout(this.site.land.width - PITCH, -SPOUT_SPEED);
    }
  }

  blast(_x: number, y: number): void {
    if (this.isHigh && y > this.site.land.ground - 2 * this.depth) this.progress++;
  }

  private spout(x: number, vx: number): void {
    const { site, drop, random } = this;
    const columns = (2 * (HIGH - FLOW)) / SPOUT_EVERY;
    // The spouts rise with the water, so that nothing is put into it and nothing falls hard.
    let y = site.land.ground - 2 * PITCH - (this.depth * this.drops.length) / this.full;
    drop.vx = vx;
    for (this.owedDrops += this.full / columns; this.owedDrops >= 1; this.owedDrops--, y -= PITCH) {
      drop.x = x + random.range(-1, 1);
      drop.y = y;
      this.drops.push(site.world.add(drop));
    }
    for (this.owedShells += SHELLS / columns; this.owedShells >= 1; this.owedShells--, y -= PITCH)
      addHail(site, random, x, y, vx, 0);
  }

  /** Water seeps into the ground, so each drop that goes is the lowest of a few. */
  private drain(keep: number): void {
    const { drops, random } = this;
    const { world } = this.site;
    while (drops.length > keep) {
      let lowest = 0;
      let lowestY = -Infinity;
      for (let tries = 0; tries < 8; tries++) {
        const at = random.int(drops.length);
        const y = world.bodies.y[world.indexOf(drops[at])];
        if (y <= lowestY) continue;
        lowest = at;
        lowestY = y;
      }
      world.remove(drops[lowest]);
      drops[lowest] = drops[drops.length - 1];
      drops.pop();
    }
  }
}
