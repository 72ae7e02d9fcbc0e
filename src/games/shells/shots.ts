/**
 * Bullets and stars: the world's swept projectiles. Each one's `data` holds the step at which it ends and its
 * chain's depth, so tens of thousands need no list of their own.
 */
import { packLook, type Random, STEP, type World } from '../../index.ts';
import { CATEGORY, lookOf, SHADES, STYLE } from './kinds.ts';

export const STARS = 6;
/** Depths below this fit beside the step in a body's `data`. */
const DEPTHS = 65_536;
/** In units and units a second. */
const BULLET_RADIUS = 6;
const BULLET_SPEED = 1100;
/** A star's speed varies by this share either way, and its heading by about this many radians. */
const SPEED_SPREAD = 0.25;
const HEADING_SPREAD = 0.4;
/** How white a star is born, and the steps at its end over which it fades. */
const BIRTH_FLASH = 0.7;
const FADE_STEPS = 14;
/** The bits of a look that hold its flash and fade, and their value by steps left. Fractions would be boxed. */
const WHITE_AND_GONE = packLook(0, 0, 0, 1, 1) | 0;
const FADES = Int32Array.from({ length: FADE_STEPS + 1 }, (_, left) =>
  packLook(0, 0, 0, 0, 1 - left / FADE_STEPS),
);
/** A star's look changes once in this many steps, which spreads the work. */
const FADE_EVERY = 4;

/** How stars fly. */
export interface Flight {
  /** In units a second, in steps, and in shell radii. */
  readonly speed: number;
  readonly steps: number;
  readonly size: number;
  /** Each star of a burst lives this many steps less than the one before. */
  readonly stagger: number;
  /** Each link is this many shades on. Left out, the colours follow the distance that the front has come. */
  readonly shades?: number;
}

/** In play each link is this many shades on. */
export const SHADES_A_LINK = 4;
/** In play, a star reaches about six shells' widths. */
const PLAY: Flight = { speed: 430, steps: 40, size: 0.5, stagger: 0, shades: SHADES_A_LINK };
/**
 * In a flood it is slower, so that the front takes seconds to cross the field. A star that hasn't hit in its
 * first steps is only wake, so most end early, and the few that last keep the wake broad.
 */
export const FLOOD_FLIGHT: Flight = { speed: 120, steps: 54, size: 0.3, stagger: 10 };
/** In a flood the colours go once round their wheel while the front crosses this many units. */
const RAINBOW_WIDTH = 210;

export class Shots {
  /** Bullets and stars in flight. */
  count = 0;
  flight = PLAY;
  private now = 0;
  readonly maxBodies: number;
  private readonly world: World;
  private readonly random: Random;
  private readonly heading = { x: 0.5, y: 0.5 };
  /** Reused for every projectile, so that a chain makes no garbage. Starting at 0.5 makes V8 store a field as a double. */
  private readonly next = {
    type: 'projectile' as const,
    x: 0.5,
    y: 0.5,
    vx: 0.5,
    vy: 0.5,
    radius: 0.5,
    category: 0,
    data: 0.5,
    look: 0,
  };

  /** No shot is added to a world of `maxBodies`. */
  constructor(world: World, random: Random, maxBodies: number) {
    this.maxBodies = maxBodies;
    this.world = world;
    this.random = random;
  }

  depthOf(id: number): number {
    return this.world.bodies.data[this.world.indexOf(id)] % DEPTHS;
  }

  /** How far round the wheel of colours a burst at `depth` is, in shades. It passes `SHADES` and goes on. */
  shadeAt(depth: number, shellRadius: number): number {
    return Math.floor(depth * (this.flight.shades ?? (2 * shellRadius * SHADES) / RAINBOW_WIDTH));
  }

  /** Fires a bullet up, and `slant` units sideways for each of those. It ends at the top of the field. */
  fire(x: number, y: number, slant = 0): void {
    const { next } = this;
    next.x = x;
    next.y = y;
    next.vx = slant * BULLET_SPEED;
    next.vy = -BULLET_SPEED;
    next.radius = BULLET_RADIUS;
    next.category = CATEGORY.bullet;
    next.data = (this.now + Math.ceil(y / (BULLET_SPEED * STEP))) * DEPTHS;
    next.look = STYLE.bullet;
    this.launch();
  }

  /** Throws stars from a shell that has burst at `depth`: evenly all round, then each a little astray. */
  scatter(x: number, y: number, shellRadius: number, depth: number): void {
    const { next, random, flight } = this;
    const style = STYLE.star + (this.shadeAt(depth, shellRadius) % SHADES);
    next.x = x;
    next.y = y;
    next.radius = shellRadius * flight.size;
    next.category = CATEGORY.star;
    let { x: alongX, y: alongY } = random.direction(this.heading);
    for (let star = 0; star < STARS; star++) {
      const speed = flight.speed * (1 + SPEED_SPREAD * (2 * random.next() - 1));
      const astray = HEADING_SPREAD * (2 * random.next() - 1);
      next.vx = (alongX - alongY * astray) * speed;
      next.vy = (alongY + alongX * astray) * speed;
      next.data =
        (this.now + flight.steps - star * flight.stagger) * DEPTHS + Math.min(depth + 1, DEPTHS - 1);
      next.look = lookOf(style, this.count, BIRTH_FLASH);
      this.launch();
      // A sixth of a turn.
      const turnedX = alongX / 2 - alongY * Math.sqrt(0.75);
      alongY = alongY / 2 + alongX * Math.sqrt(0.75);
      alongX = turnedX;
    }
  }

  /** Gives the shot of the step's `hit` its speed back, as if it had touched nothing. */
  flyOn(hit: number): void {
    const { hits } = this.world;
    this.world.setVelocity(hits.projectile[hit], hits.vx[hit], hits.vy[hit]);
  }

  /** Says whether the step's `hit` still counts. If another shot has taken its target since, this one flies on. */
  lands(hit: number): boolean {
    const isThere = this.world.has(this.world.hits.target[hit]);
    if (!isThere) this.flyOn(hit);
    return isThere;
  }

  remove(id: number): void {
    this.world.remove(id);
    this.count--;
  }

  clear(): void {
    const { id, data } = this.world.bodies;
    for (let i = this.world.count - 1; i >= 0; i--) if (data[i] >= 0) this.remove(id[i]);
  }

  /** Ends the projectiles whose time is up. The other stars lose their flash, and then fade. */
  age(): void {
    const { world } = this;
    const { id, data, look } = world.bodies;
    const now = ++this.now;
    if (this.count === 0) return;
    for (let i = world.count - 1; i >= 0; i--) {
      if (data[i] < 0) continue;
      const left = ((data[i] / DEPTHS) | 0) - now;
      if (left <= 0) this.remove(id[i]);
      else if (left % FADE_EVERY === 0 && look[i] !== STYLE.bullet) {
        world.setLook(id[i], (look[i] & ~WHITE_AND_GONE) | FADES[Math.min(left, FADE_STEPS)]);
      }
    }
  }

  private launch(): void {
    if (this.world.count >= this.maxBodies) return;
    this.world.add(this.next);
    this.count++;
  }
}
