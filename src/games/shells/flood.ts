/**
 * The flood: waves of shells, laid on a lattice and shrunk so that they all fit the field.
 * Gravity shrinks with them, which keeps a deep pile calm.
 */
import type { Random, World } from '../../index.ts';
import type { Arena } from './arena.ts';
import { type Beetle, SHIELD_RADIUS } from './beetle.ts';
import { CATEGORY, RED } from './kinds.ts';
import { SHELL_RADIUS, type Shells } from './shells.ts';

/** The most shells that the F key gives. */
export const MAX_FLOOD = 80_000;
/** A wave doubles the flood, within these limits: 5,000, 10,000, 20,000, 35,000, 50,000 and so on. */
const LEAST_WAVE = 5000;
const MOST_WAVE = 15_000;
/** More shells than this are too small to be seen rolling, so they go without friction, which would slow each step. */
const MOST_ROUGH = 10_000;
/** The share of the sky that the shells cover. Piled up, they reach about four fifths of its height. */
const COVER = 0.68;
/** Each press of [ or ] scales the shells by this, within these shares of the size that fits. */
export const SIZE_STEP = 1.1;
const LEAST_SIZE = 0.4;
const MOST_SIZE = 1.21;
/** In radii a second squared, and at most in units. A pile's overlap grows with gravity over radius. */
const GRAVITY = 40;
const MAX_GRAVITY = 300;
/** The speed at which a wave falls, in radii a second, and at most in units. */
const POUR_SPEED = 115;
const MAX_POUR_SPEED = 420;
/** The lattice's pitch, and how far a shell may lie from its place, in radii. */
const PITCH = 2.1;
const JITTER = 0.03;
/** How far past the shield a shot's blast reaches, in radii. */
const BLAST = 7;
/** Red shells come in wavy bands, as an even mix of tiny ones looks brown. One shell in three is still red. */
const BAND_HEIGHT = 170;
const BAND_WAVELENGTH = 430;
const RED_IN_BAND = 0.9;
const RED_ELSEWHERE = 0.05;

const FEWEST_IN_CROWD = 8;

export class Flood {
  /** The shells that there were after the last wave. */
  poured = 0;
  /** The radius at which the shells fit, and the player's multiple of it. */
  private fitted = SHELL_RADIUS;
  private size = 1;
  private readonly near: number[] = [];
  private readonly maxBodies: number;
  private readonly world: World;
  private readonly arena: Arena;
  private readonly shells: Shells;
  private readonly beetle: Beetle;
  private readonly random: Random;

  constructor(world: World, arena: Arena, shells: Shells, beetle: Beetle, random: Random, maxBodies: number) {
    this.maxBodies = maxBodies;
    this.world = world;
    this.arena = arena;
    this.shells = shells;
    this.beetle = beetle;
    this.random = random;
    shells.removeAbove(arena.height);
    shells.makeInert();
    beetle.shield();
  }

  /** The number of shells after the next wave. */
  get nextTotal(): number {
    const { count } = this.shells;
    return Math.min(count + Math.min(Math.max(count, LEAST_WAVE), MOST_WAVE), MAX_FLOOD);
  }

  get canShrink(): boolean {
    return this.size > LEAST_SIZE;
  }

  get canGrow(): boolean {
    return this.size < MOST_SIZE;
  }

  private get pourSpeed(): number {
    return Math.min(POUR_SPEED * this.shells.radius, MAX_POUR_SPEED);
  }

  /** Pours shells in from the top, until there are `total`. */
  pour(total: number): void {
    // Shells that haven't entered yet are laid again with the new ones, or quick presses would build a tower.
    this.shells.removeAbove(0);
    this.fit(total);
    this.lay(total, -PITCH * this.shells.radius, this.pourSpeed);
  }

  /** Replaces the shells with `total` that are stacked from the ground up, and need only settle. */
  stack(total: number): void {
    this.shells.removeAbove(this.arena.height);
    this.fit(total);
    this.lay(total, this.arena.ground - this.shells.radius * (1 + 2 * JITTER), 0);
  }

  resize(factor: number): void {
    this.size = Math.min(Math.max(this.size * factor, LEAST_SIZE), MOST_SIZE);
    this.applySize();
  }

  /** A shot turns the red shells round the shield green, so that one shot always lights the pile. */
  blast(): void {
    this.turnGreen(this.beetle.x, this.beetle.y);
  }

  /** A bullet that has flown out of that blast, to meet a wave in the air, makes another where it strikes. */
  strike(x: number, y: number): void {
    const dx = x - this.beetle.x;
    const dy = y - this.beetle.y;
    if (dx * dx + dy * dy > this.blastRadius * this.blastRadius) this.turnGreen(x, y);
  }

  /** Whether a shell has too few others round it to start a chain, as one that the last chain left may have. */
  isStraggler(x: number, y: number): boolean {
    return this.world.queryCircle(x, y, this.blastRadius, this.near, CATEGORY.shell) < FEWEST_IN_CROWD;
  }

  private get blastRadius(): number {
    return SHIELD_RADIUS + BLAST * this.shells.radius;
  }

  private turnGreen(x: number, y: number): void {
    const { world, shells, near } = this;
    world.queryCircle(x, y, this.blastRadius, near, CATEGORY.shell);
    for (const id of near) if (world.bodies.data[world.indexOf(id)] === RED) shells.flip(id);
  }

  private fit(total: number): void {
    const { width, ground } = this.arena;
    this.fitted = Math.min(Math.sqrt((COVER * width * ground) / (Math.PI * total)), SHELL_RADIUS);
    this.shells.setRough(total <= MOST_ROUGH);
    this.applySize();
  }

  private applySize(): void {
    const radius = this.fitted * this.size;
    this.shells.resize(radius);
    this.world.setGravity(0, Math.min(GRAVITY * radius, MAX_GRAVITY));
  }

  /** Adds rows of shells from `bottom` upward, round the ground and the shield. */
  private lay(total: number, bottom: number, speed: number): void {
    const { arena, shells, beetle, random, world } = this;
    const { radius } = shells;
    const columns = Math.floor(arena.width / (PITCH * radius) - 0.5);
    const pitch = arena.width / (columns + 0.5);
    const clear = SHIELD_RADIUS + radius;
    const phase = random.next();
    for (let place = 0; shells.count < total && world.count < this.maxBodies; place++) {
      const row = Math.floor(place / columns);
      const x = ((place % columns) + 0.5 + (row % 2) / 2) * pitch + random.range(-JITTER, JITTER) * radius;
      const y = bottom - (row * PITCH * Math.sqrt(0.75) + random.range(-JITTER, JITTER)) * radius;
      const dx = x - beetle.x;
      const dy = y - beetle.y;
      if (y > arena.rideAt(x, radius) || dx * dx + dy * dy < clear * clear) continue;
      const band = fraction(
        y / BAND_HEIGHT + parabolicSine(x / BAND_WAVELENGTH + y / arena.height + phase) / 4,
      );
      shells.add(x, y, 0, speed, random.next() < (band < 1 / 3 ? RED_IN_BAND : RED_ELSEWHERE));
    }
    this.poured = shells.count;
  }
}

function fraction(value: number): number {
  return value - Math.floor(value);
}

/** Like a sine of `turns`, from two parabolas, which every JavaScript engine rounds alike. */
function parabolicSine(turns: number): number {
  const t = 2 * fraction(turns) - 1;
  return 4 * t * (1 - Math.abs(t));
}
