/** The gravity well. Chains charge it, and for a few seconds it drags every shell into one swirling clump. */
import type { World } from '../../index.ts';
import type { Land } from './arena.ts';

export const WELL_STEPS = 270;
/** Bursts by stars that fill it, and how many more each release adds to that, as the rain thickens. */
const FIRST_COST = 10;
const COST_GAIN = 25;
/** Steps after it closes in which it takes no charge, or its own chain would fill it again. */
const REST_STEPS = 90;
/** It starts part full, so that a first game gets to use it. */
const FIRST_CHARGE = 0.5;
/** Its height, as a share of the way down to the ground, and the least room to a wall, in units. */
const HEIGHT = 0.38;
const MARGIN = 130;
/** Accelerations towards and round the well, in multiples of gravity, and the drag that makes orbits decay. */
const PULL = 8;
const SWIRL = 1.3;
const DRAG = 2.2;
/** In a flood or a storm it is gentler and reaches only this far, in units, or it would crush the pile. */
const CROWD_SHARE = 0.4;
const CROWD_RANGE = 330;

export class Well {
  /** From 0 to 1, when it can be released. */
  charge = FIRST_CHARGE;
  /** Above 0 while it is open. */
  stepsLeft = 0;
  x = 0;
  readonly y: number;
  private cost: number;
  private restLeft = 0;
  private readonly world: World;
  private readonly arena: Land;

  constructor(world: World, arena: Land, cost: number = FIRST_COST) {
    this.cost = cost;
    this.world = world;
    this.arena = arena;
    this.y = arena.ground * HEIGHT;
  }

  /** Charges it for a burst at `depth`, if that was part of a chain. Unless it `mayFill`, it stops one burst short. True if that filled it. */
  feed(depth: number, mayFill = true): boolean {
    if (depth === 0 || this.restLeft > 0 || this.charge === 1) return false;
    const bursts = Math.round(this.charge * this.cost + 1);
    this.charge = Math.min(bursts, mayFill ? this.cost : this.cost - 1) / this.cost;
    return this.charge === 1;
  }

  /** Opens it above `x`, if it is charged, and says whether it did. */
  release(x: number): boolean {
    if (this.charge < 1) return false;
    this.charge = 0;
    this.cost += COST_GAIN;
    this.stepsLeft = WELL_STEPS;
    this.restLeft = WELL_STEPS + REST_STEPS;
    this.x = Math.min(Math.max(x, MARGIN), this.arena.width - MARGIN);
    return true;
  }

  step(crowded: boolean): void {
    if (this.restLeft > 0) this.restLeft--;
    if (this.stepsLeft === 0) return;
    this.stepsLeft--;
    const { world, arena } = this;
    const share = crowded ? CROWD_SHARE : 1;
    const range = crowded ? CROWD_RANGE : arena.width + arena.height;
    world.attract(
      this.x,
      this.y,
      range,
      PULL * share * world.gravity.y,
      SWIRL * world.gravity.y,
      DRAG * share,
    );
  }
}
