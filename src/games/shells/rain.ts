/** Normal play's weather: shells fall ever faster, and the ground throws them back up. */
import { type Random, STEP, type World } from '../../index.ts';
import type { Arena } from './arena.ts';
import { BUBBLE_STEPS } from './bubble.ts';
import { SHELL_RADIUS, type Shells } from './shells.ts';

/** Seconds for a shell to fall from the top to the ground at first, and the seconds of play that halve that. */
const FIRST_FALL_SECONDS = 3.3;
const QUICKENING_SECONDS = 100;
/** While the beetle has its bubble, shells fall in rows of this many, this many units apart, which chain. */
const BUNCH = 3;
const BUNCH_PITCH = 2.3 * SHELL_RADIUS;
/** A bunch's middle is over the beetle after this share of a fall's time, so its front is there half way down. */
const CROSSING = 0.9;
/** Shells a second at the start, and the gain in each second. */
const FIRST_RATE = 1.4;
const RATE_GAIN = 0.02;
/** Units between the shells that are in the sky at the start, so that the first shots can chain. */
const OPENING_GAP = 128;
/** None of those is within this many units of the beetle's side. */
const OPENING_ROOM = 64;
/** Every so many shells, one is aimed at the beetle, so that no spot is safe for long. */
const AIM_EVERY = 5;
/** The most that a new shell moves sideways, in units a second. Its first bounce turns a third of that into spin. */
const DRIFT = 95;
/** The ground slows a shell that drifts faster than this, to keep it dodgeable. */
const MAX_DRIFT = 130;
/** A shell leaves the ground with between these shares of a whole fall's speed. */
const LEAST_BOUNCE = 0.76;
const MOST_BOUNCE = 0.92;
/** The rain pauses at this many shells, which it reaches only behind the end screen. */
const MAX_SHELLS = 150;

export class Rain {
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
    for (let x = OPENING_GAP / 2; x < arena.width; x += OPENING_GAP) {
      if (Math.abs(x - arena.width / 2) < OPENING_ROOM) continue;
      this.drop(x, arena.ground * random.range(0.04, 0.36), 0, -this.fallSpeed / 6);
    }
  }

  /** The speed of a shell that has fallen from the top to the ground. */
  get fallSpeed(): number {
    return (2 * this.arena.ground) / this.fallSeconds;
  }

  private get fallSeconds(): number {
    return FIRST_FALL_SECONDS / (1 + this.seconds / QUICKENING_SECONDS);
  }

  /** `extra` is shells a second on top of the usual rate. */
  step(beetleX: number, extra: number): void {
    this.seconds += STEP;
    this.world.setGravity(0, this.fallSpeed / this.fallSeconds);
    this.owed += (FIRST_RATE + RATE_GAIN * this.seconds + extra) * STEP;
    const gentle = this.seconds < BUBBLE_STEPS * STEP && extra === 0;
    for (; this.owed >= 1; this.owed -= gentle ? BUNCH : 1) {
      if (this.shells.count >= MAX_SHELLS) continue;
      if (gentle) this.dropBunch(beetleX);
      else this.dropOne(beetleX);
    }
  }

  /** Sends a shell that has touched the ground high enough to walk under, and to shoot. */
  rebound(id: number): void {
    const { world, fallSpeed } = this;
    const index = world.indexOf(id);
    const vx = Math.min(Math.max(world.bodies.vx[index], -MAX_DRIFT), MAX_DRIFT);
    const up = Math.min(Math.max(-world.bodies.vy[index], LEAST_BOUNCE * fallSpeed), MOST_BOUNCE * fallSpeed);
    world.setVelocity(id, vx, -up);
  }

  private dropOne(beetleX: number): void {
    const { arena, random, fallSeconds } = this;
    const x = random.range(SHELL_RADIUS, arena.width - SHELL_RADIUS);
    const vx = random.range(-DRIFT, DRIFT);
    if (this.dropped % AIM_EVERY > 0) this.drop(x, -SHELL_RADIUS, vx, 0);
    else {
      const from = Math.min(Math.max(beetleX - vx * fallSeconds, SHELL_RADIUS), arena.width - SHELL_RADIUS);
      this.drop(from, -SHELL_RADIUS, (beetleX - from) / fallSeconds, 0);
    }
  }

  /** It comes in from one side, so that a held trigger meets it in full view and not at the top edge. */
  private dropBunch(beetleX: number): void {
    const seconds = CROSSING * this.fallSeconds;
    const half = ((BUNCH - 1) * BUNCH_PITCH) / 2;
    const away = Math.min(DRIFT * seconds, this.arena.width / 2 - half - SHELL_RADIUS);
    const margin = half + SHELL_RADIUS + away;
    const fromLeft = beetleX > this.arena.width - margin || (beetleX > margin && this.random.next() < 0.5);
    const side = fromLeft ? -1 : 1;
    for (let i = 0; i < BUNCH; i++) {
      this.drop(beetleX + side * away - half + i * BUNCH_PITCH, -SHELL_RADIUS, (-side * away) / seconds, 0);
    }
  }

  private drop(x: number, y: number, vx: number, vy: number): void {
    this.shells.add(x, y, vx, vy, ++this.dropped % 3 === 0);
  }
}
