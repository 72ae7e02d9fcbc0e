/** The bubble that a run opens in. It throws shells clear of the beetle, so that a new player has time to see a chain. */
import type { World } from '../../index.ts';
import type { Beetle } from './beetle.ts';
import { CATEGORY } from './kinds.ts';
import type { News } from './news.ts';

export const BUBBLE_STEPS = 15 * 60;
/** In units. It is wide enough to lift most shells over a running beetle. */
export const BUBBLE_RADIUS = 48;
/** A thrown shell's speed outward, for each unit that it landed off centre, a second. */
const THROW_OUT = 2;

export class Bubble {
  /** Above 0 while it lasts. */
  stepsLeft = BUBBLE_STEPS;
  private readonly near: number[] = [];
  private readonly world: World;
  private readonly beetle: Beetle;
  private readonly news: News;

  constructor(world: World, beetle: Beetle, news: News) {
    this.world = world;
    this.beetle = beetle;
    this.news = news;
  }

  /** Throws the shells that fall on it up at `speed`. */
  step(speed: number): void {
    if (this.stepsLeft === 0) return;
    const { world, beetle, near } = this;
    const count = world.queryCircle(beetle.x, beetle.y, BUBBLE_RADIUS, near, CATEGORY.shell);
    for (let i = 0; i < count; i++) {
      const index = world.indexOf(near[i]);
      const { x, y, vy } = world.bodies;
      if (vy[index] > 0) this.news.post('spring', x[index], y[index]);
      world.setVelocity(near[i], (x[index] - beetle.x) * THROW_OUT, -speed);
    }
    if (--this.stepsLeft === 0) this.news.post('pop', beetle.x, beetle.y);
  }
}
