/** The player: a kinematic circle that rides along the ground. */
import { STEP, type World } from '../../index.ts';
import type { Land } from './arena.ts';
import { BEETLE, CATEGORY } from './kinds.ts';

/** In field units. The body is smaller than the drawing, so that a near miss is a miss. */
export const BEETLE_RADIUS = 17;
export const SHIELD_RADIUS = 44;
/** Units a second. Under the shield it ploughs through the pile, which a sprint would crush. */
export const BEETLE_SPEED = 440;
const SHIELDED_SPEED = 170;
/** The share of full speed gained in a step: a tap nudges, and a held key is at full speed in four. */
const ACCELERATION = 0.25;

export class Beetle {
  x: number;
  y: number;
  previousX: number;
  previousY: number;
  /** From -1, full speed to the left, to 1. */
  pace = 0;
  id: number;
  private shielded = false;
  private readonly world: World;
  private readonly arena: Land;

  constructor(world: World, arena: Land) {
    this.world = world;
    this.arena = arena;
    this.x = this.previousX = arena.width / 2;
    this.y = this.previousY = arena.rideAt(this.x, BEETLE_RADIUS);
    this.id = this.addBody();
  }

  /** `direction` is -1, 0 or 1. It stops and turns at once. `haste` multiplies its speed. */
  walk(direction: number, haste = 1): void {
    const before = Math.max(this.pace * direction, 0);
    this.pace = direction * Math.min(before + ACCELERATION, 1);
    this.previousX = this.x;
    this.previousY = this.y;
    const x = this.x + this.pace * haste * (this.shielded ? SHIELDED_SPEED : BEETLE_SPEED) * STEP;
    this.x = Math.min(Math.max(x, 2 * BEETLE_RADIUS), this.arena.width - 2 * BEETLE_RADIUS);
    this.y = this.arena.rideAt(this.x, BEETLE_RADIUS);
    this.world.moveTo(this.id, this.x, this.y);
  }

  /** Swaps the body for a larger one that reports no touch. */
  shield(): void {
    this.world.remove(this.id);
    this.shielded = true;
    this.id = this.addBody();
  }

  private addBody(): number {
    return this.world.add({
      x: this.x,
      y: this.y,
      radius: this.shielded ? SHIELD_RADIUS : BEETLE_RADIUS,
      type: 'kinematic',
      friction: 0,
      events: !this.shielded,
      category: CATEGORY.beetle,
      mask: CATEGORY.shell,
      data: BEETLE,
    });
  }
}
