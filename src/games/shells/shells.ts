/** The shells in the world: how they come, turn green and go. All have one radius, so all have one mass. */
import type { Random, World } from '../../index.ts';
import { BEETLE, CATEGORY, GREEN, lookOf, RED, STYLE } from './kinds.ts';

export const SHELL_RADIUS = 21;
/** Play takes some energy from each bounce. A flood takes it all, so that the pile comes to rest. */
export const RESTITUTION = 0.85;
/**
 * A contact takes the geometric mean of its sides' friction. So shells grip the ground at 0.6, but barely each other:
 * a hit still only swaps speed along the line of centres, and a flood still spreads to fill the field.
 */
const FRICTION = 0.02;
export const GROUND_FRICTION = (0.6 * 0.6) / FRICTION;
/** A shell falls with between these spins, either way, in radians a second. */
const LEAST_SPIN = 1.3;
const MOST_SPIN = 3.9;
/** The upward speed of a red shell that is hit, in radii a second. */
const KNOCK = 13;
/** Steps for which it flashes. */
const FLASH_STEPS = 10;

/** How a kind of shell differs from the ordinary one. */
export interface ShellKind {
  readonly radius: number;
  readonly mass: number;
  readonly restitution: number;
  readonly category: number;
  readonly events: boolean;
}

export class Shells {
  count = 0;
  private readonly world: World;
  private readonly random: Random;
  /** Reused for every shell, so that a flood makes no garbage. Starting at 0.5 makes V8 store a field as a double. */
  private readonly next = {
    x: 0.5,
    y: 0.5,
    vx: 0.5,
    vy: 0.5,
    radius: SHELL_RADIUS,
    spin: 0.5,
    restitution: RESTITUTION,
    friction: FRICTION,
    events: true,
    category: CATEGORY.shell,
    data: GREEN,
  };

  constructor(world: World, random: Random, kind?: ShellKind) {
    Object.assign(this.next, kind);
    this.world = world;
    this.random = random;
  }

  get radius(): number {
    return this.next.radius;
  }

  /** Whether the body at an index of `world.bodies` is a shell. */
  isAt(index: number): boolean {
    return this.world.bodies.data[index] < BEETLE;
  }

  add(x: number, y: number, vx: number, vy: number, red: boolean): number {
    const { world, next, random } = this;
    next.x = x;
    next.y = y;
    next.vx = vx;
    next.vy = vy;
    next.spin = random.range(LEAST_SPIN, MOST_SPIN) * (random.next() < 0.5 ? -1 : 1);
    next.data = red ? RED : GREEN;
    const id = world.add(next);
    world.setLook(id, lookOf(red ? STYLE.red : STYLE.green, id));
    this.count++;
    return id;
  }

  remove(id: number): void {
    this.world.remove(id);
    this.count--;
  }

  /** Removes every shell that is higher than `y`. */
  removeAbove(y: number): void {
    const { bodies } = this.world;
    for (let i = bodies.count - 1; i >= 0; i--)
      if (this.isAt(i) && bodies.y[i] < y) this.remove(bodies.id[i]);
  }

  /** Turns a red shell green, and knocks it upward. */
  flip(id: number): void {
    const { world } = this;
    const index = world.indexOf(id);
    world.setVelocity(id, world.bodies.vx[index], Math.min(world.bodies.vy[index], -KNOCK * this.radius));
    this.flash(id, FLASH_STEPS);
  }

  /** Fades the flashes by a step. */
  fadeFlashes(): void {
    const { count, id, data } = this.world.bodies;
    for (let i = 0; i < count; i++) if (data[i] < GREEN) this.flash(id[i], GREEN - data[i] - 1);
  }

  resize(radius: number): void {
    const { world } = this;
    this.next.radius = radius;
    for (let i = 0; i < world.count; i++) if (this.isAt(i)) world.setRadius(world.bodies.id[i], radius);
  }

  /** Gives every shell its friction, or takes it away. */
  setRough(isRough: boolean): void {
    const { world } = this;
    const friction = isRough ? FRICTION : 0;
    if (friction === this.next.friction) return;
    this.next.friction = friction;
    for (let i = 0; i < world.count; i++) if (this.isAt(i)) world.setFriction(world.bodies.id[i], friction);
  }

  /** Shells added from now on don't bounce, and don't report their contacts. */
  makeInert(): void {
    this.next.restitution = 0;
    this.next.events = false;
  }

  private flash(id: number, stepsLeft: number): void {
    this.world.setData(id, GREEN - stepsLeft);
    this.world.setLook(id, lookOf(STYLE.green, id, stepsLeft / FLASH_STEPS));
  }
}
