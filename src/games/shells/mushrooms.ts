/** Spores and the mushrooms that they grow into. A cap is a piece of terrain, high enough to walk under. */
import { STEP, type World } from '../../index.ts';
import type { Arena } from './arena.ts';
import { CATEGORY } from './kinds.ts';
import type { News } from './news.ts';

/** The cap is a capsule: half its length between the round ends, its radius and its height, in units. */
export const CAP = { half: 34, radius: 20, height: 104 } as const;
export const GROW_STEPS = 24;
/** Hits that a cap takes, and the seconds in which it would wither with none. */
const HITS = 9;
const LIFE_SECONDS = 30;
/** Units a second. */
export const SPORE_SPEED = 190;
/** A spore that lands within this many units of a mushroom mends it, so there is always a gap to shoot through. */
const SPACING = 190;
/** A thrown shell's speed outward, for each unit that it landed off centre, a second. */
const THROW_OUT = 2;

export interface Spore {
  readonly x: number;
  y: number;
}

export interface Mushroom {
  /** The cap's terrain id and centre. */
  readonly id: number;
  readonly x: number;
  readonly y: number;
  /** Steps since it sprouted, and since it was last hit. */
  age: number;
  sinceHit: number;
  /** From 0 to 1, when it is gone. */
  wear: number;
}

export class Mushrooms {
  readonly spores: Spore[] = [];
  readonly grown: Mushroom[] = [];
  private readonly world: World;
  private readonly arena: Arena;
  private readonly news: News;

  constructor(world: World, arena: Arena, news: News) {
    this.world = world;
    this.arena = arena;
    this.news = news;
  }

  dropSpore(x: number, y: number): void {
    const reach = CAP.half + CAP.radius;
    this.spores.push({ x: Math.min(Math.max(x, reach), this.arena.width - reach), y });
    this.news.post('spore', x, y);
  }

  step(): void {
    const { spores, grown } = this;
    for (let i = spores.length - 1; i >= 0; i--) {
      const { x } = spores[i];
      const soil = this.arena.rideAt(x, 1);
      spores[i].y += SPORE_SPEED * STEP;
      if (spores[i].y < soil) continue;
      spores.splice(i, 1);
      this.sprout(x, soil);
    }
    for (let i = grown.length - 1; i >= 0; i--) {
      const mushroom = grown[i];
      mushroom.age++;
      mushroom.sinceHit++;
      mushroom.wear += STEP / LIFE_SECONDS;
      if (mushroom.wear < 1) continue;
      this.world.remove(mushroom.id);
      grown.splice(i, 1);
      this.news.post('chip', mushroom.x, mushroom.y, 0.6);
    }
  }

  /** Wears the mushroom whose cap is `id`, and returns it, if there is one. */
  strike(id: number): Mushroom | undefined {
    for (const mushroom of this.grown) {
      if (mushroom.id !== id) continue;
      mushroom.wear += 1 / HITS;
      mushroom.sinceHit = 0;
      return mushroom;
    }
    return undefined;
  }

  /** Throws a shell that has landed on a cap up at `speed`. One that came from below just bounces. */
  spring({ x, y }: Mushroom, shell: number, speed: number): void {
    const { world } = this;
    const index = world.indexOf(shell);
    if (world.bodies.y[index] > y) return;
    world.setVelocity(shell, (world.bodies.x[index] - x) * THROW_OUT, -speed);
    this.news.post('spring', world.bodies.x[index], y - CAP.radius);
  }

  clear(): void {
    for (const { id } of this.grown) this.world.remove(id);
    this.grown.length = 0;
    this.spores.length = 0;
  }

  private sprout(x: number, soil: number): void {
    this.news.post('sprout', x, soil);
    const neighbour = this.grown.find((mushroom) => Math.abs(mushroom.x - x) < SPACING);
    if (neighbour) {
      neighbour.wear = 0;
      neighbour.sinceHit = 0;
      return;
    }
    // Beside the step or the bump, the cap must clear the beetle on the higher ground too.
    const { arena } = this;
    const y = Math.min(soil, arena.rideAt(x - CAP.half, 1), arena.rideAt(x + CAP.half, 1)) - CAP.height;
    const id = this.world.addTerrain({
      shape: 'segment',
      x1: x - CAP.half,
      y1: y,
      x2: x + CAP.half,
      y2: y,
      radius: CAP.radius,
      category: CATEGORY.mushroom,
      mask: CATEGORY.shell | CATEGORY.bullet,
    });
    this.grown.push({ id, x, y, age: 0, sinceHit: GROW_STEPS, wear: 0 });
  }
}
