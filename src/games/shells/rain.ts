/** Normal play's weather: shells fall ever faster, and the ground throws them back up. */
import { type Random, STEP, type World } from '../../index.ts';
import type { Arena } from './arena.ts';
import { SHELL_RADIUS, type Shells } from './shells.ts';

/** Seconds for a shell to fall from the top to the ground, on any field. */
const FALL_SECONDS = 3.1;
/** Shells a second at the start, and the gain in each second, for a field 1,280 wide. */
const FIRST_RATE = 1.1;
const RATE_GAIN = 0.022;
/** Shells already in the sky at the start, so that the first shots can chain. */
const OPENING = 9;
/** Every so many shells, one is aimed at the beetle, so that no spot is safe for long. */
const AIM_EVERY = 5;
/** Sideways speeds, in units a second. The ground slows a shell that is faster, to keep it dodgeable. */
const DRIFT = 70;
const MAX_DRIFT = 130;
/** A shell leaves the ground with between these shares of a whole fall's speed. */
const LEAST_BOUNCE = 0.76;
const MOST_BOUNCE = 0.92;
/** The rain pauses at this many shells, which it reaches only behind the end screen. */
const MAX_SHELLS = 150;

export class Rain {
  /** The speed of a shell that has fallen from the top to the ground. */
  readonly fallSpeed: number;
  private seconds = 0;
  private owed = 0;
  private dropped = 0;
  private readonly world: World;
  private readonly arena: Arena;
  private readonly shells: Shells;
  private readonly random: Random;

  constructor(world: World, arena: Arena, shells: Shells, random: Random) {
    this.world = world;
    this.arena = arena;
    this.shells = shells;
    this.random = random;
    this.fallSpeed = (2 * arena.ground) / FALL_SECONDS;
    world.setGravity(0, this.fallSpeed / FALL_SECONDS);
    for (let i = 0; i < OPENING; i++) {
      const x = (arena.width * (i + 0.5)) / OPENING;
      this.drop(x, arena.ground * random.range(0.04, 0.36), random.range(-DRIFT, DRIFT), -this.fallSpeed / 6);
    }
  }

  /** `haste` multiplies the rate. */
  step(beetleX: number, haste: number): void {
    const { arena, random } = this;
    this.seconds += STEP;
    // A narrower field fills sooner, but is also swept sooner by the gun.
    this.owed += (FIRST_RATE + RATE_GAIN * this.seconds) * Math.sqrt(arena.width / 1280) * haste * STEP;
    for (; this.owed >= 1; this.owed--) {
      if (this.shells.count >= MAX_SHELLS) continue;
      const vx = random.range(-DRIFT, DRIFT);
      const aimed = this.dropped % AIM_EVERY === 0;
      const wanted = aimed ? beetleX - vx * FALL_SECONDS : random.range(0, arena.width);
      const x = Math.min(Math.max(wanted, SHELL_RADIUS), arena.width - SHELL_RADIUS);
      this.drop(x, -SHELL_RADIUS, aimed ? (beetleX - x) / FALL_SECONDS : vx, 0);
    }
  }

  /** Sends a shell that has touched the ground high enough to walk under, and to shoot. */
  enliven(id: number): void {
    const { world, fallSpeed } = this;
    const index = world.indexOf(id);
    const vx = Math.min(Math.max(world.bodies.vx[index], -MAX_DRIFT), MAX_DRIFT);
    const up = Math.min(Math.max(-world.bodies.vy[index], LEAST_BOUNCE * fallSpeed), MOST_BOUNCE * fallSpeed);
    world.setVelocity(id, vx, -up);
  }

  private drop(x: number, y: number, vx: number, vy: number): void {
    this.shells.add(x, y, vx, vy, ++this.dropped % 3 === 0);
  }
}
