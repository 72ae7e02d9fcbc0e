/** What falls on every stage: boulders that are thrown at the beetle, and showers of hail. Both give warning. */
import { type Random, STEP } from '../../../index.ts';
import { Shells } from '../shells.ts';
import { addHail, GRAVITY, HAIL_RADIUS, MEETS, type Site } from './site.ts';

export const BOULDER_RADIUS = 19;
const BOULDER = {
  radius: BOULDER_RADIUS,
  mass: 1100,
  restitution: 0.3,
  category: MEETS.boulder,
  events: false,
};
/** Seconds before the first boulder, which leave time to read the goal. */
const CALM_SECONDS = 5;
/** Boulders a second: before the first stage, and the gain with each. */
const BOULDER_RATE = 0.17;
const BOULDER_GAIN = 0.085;
/** A boulder's flight in seconds, and the steps after which one that has lodged somewhere crumbles. */
export const FLIGHT_SECONDS = 1.9;
const BOULDER_STEPS = 170;
/** It comes in from the side this far above the ground, under any net, and between these distances from its mark. */
const THROW_HEIGHT = 250;
const NEAREST_THROW = 620;
const THROW_REACH = 800;
/** Every other boulder falls up to this far from the beetle, to close the way out. */
const SCATTER = 260;

/** A shower's cloud gathers for so many steps, and then pours for so many. */
export const GATHER_STEPS = 50;
export const POUR_STEPS = 120;

export interface Showers {
  /** Steps from one to the next. */
  readonly every: number;
  /** In units either side of its middle, and in shells a step. */
  readonly reach: number;
  readonly rate: number;
  /** Whether it gathers over the beetle, or anywhere. */
  readonly hunts: boolean;
}

export class Weather {
  readonly shells: Shells;
  /** For each of `site.boulders`: the step at which it was thrown. */
  private readonly thrownAt: number[] = [];
  readonly showers: Showers | undefined;
  /** The latest shower's middle, and its steps so far. */
  showerX = 0;
  showerAge = Infinity;
  steps = 0;
  private thrown = 0;
  private owedBoulders = 1;
  private owedHail = 0;
  private readonly near: number[] = [];
  private readonly site: Site;
  private readonly boulders: number[];
  private readonly random: Random;

  constructor(site: Site, boulders: number[], showers: Showers | undefined, random: Random) {
    this.site = site;
    this.boulders = boulders;
    this.showers = showers;
    this.random = random;
    this.shells = new Shells(site.world, random, BOULDER);
  }

  /** Once `isRaging` is false, nothing new comes. */
  step(isRaging: boolean): void {
    this.steps++;
    this.showerAge++;
    this.land();
    if (!isRaging) return;
    if (this.showers) this.pour(this.showers);
    if (this.steps * STEP < CALM_SECONDS) return;
    this.owedBoulders += (BOULDER_RATE + BOULDER_GAIN * this.site.number) * STEP;
    for (; this.owedBoulders >= 1; this.owedBoulders--) this.throwBoulder();
  }

  remove(id: number): void {
    const at = this.boulders.indexOf(id);
    for (const list of [this.boulders, this.thrownAt]) list.splice(at, 1);
    this.shells.remove(id);
  }

  private land(): void {
    const { world, land, news } = this.site;
    for (let i = this.boulders.length - 1; i >= 0; i--) {
      const index = world.indexOf(this.boulders[i]);
      const x = world.bodies.x[index];
      const y = world.bodies.y[index];
      const isFlying = y < land.ground - BOULDER_RADIUS - 4 && this.steps - this.thrownAt[i] < BOULDER_STEPS;
      // It breaks a step's flight short of timber, which only a chain should topple.
      if (isFlying && world.queryCircle(x, y, BOULDER_RADIUS + 12, this.near, MEETS.timber) === 0) continue;
      news.post('thud', x, y);
      this.remove(this.boulders[i]);
    }
  }

  private throwBoulder(): void {
    const { random } = this;
    const { land, beetle } = this.site;
    const astray = random.range(-SCATTER, SCATTER);
    const mark = Math.min(Math.max(beetle.x + (this.thrown % 2) * astray, 30), land.width - 30);
    const prefersLeft = random.next() < 0.5;
    const fromLeft = land.width - mark > THROW_REACH || (mark <= THROW_REACH && prefersLeft);
    const x = fromLeft
      ? Math.min(-BOULDER_RADIUS, mark - NEAREST_THROW)
      : Math.max(land.width + BOULDER_RADIUS, mark + NEAREST_THROW);
    const vy = (THROW_HEIGHT - BOULDER_RADIUS) / FLIGHT_SECONDS - (GRAVITY * FLIGHT_SECONDS) / 2;
    const red = ++this.thrown % 3 === 0;
    this.boulders.push(this.shells.add(x, land.ground - THROW_HEIGHT, (mark - x) / FLIGHT_SECONDS, vy, red));
    this.thrownAt.push(this.steps);
  }

  private pour({ every, reach, rate, hunts }: Showers): void {
    const { site, random } = this;
    if (this.steps % every === every >> 1) {
      const x = hunts ? site.beetle.x : random.range(0, site.land.width);
      this.showerX = Math.min(Math.max(x, reach + HAIL_RADIUS), site.land.width - reach - HAIL_RADIUS);
      this.showerAge = 0;
    }
    if (this.showerAge < GATHER_STEPS || this.showerAge >= GATHER_STEPS + POUR_STEPS) return;
    for (this.owedHail += rate; this.owedHail >= 1; this.owedHail--)
      addHail(
        site,
        random,
        this.showerX + random.range(-reach, reach),
        -HAIL_RADIUS,
        0,
        random.range(90, 130),
      );
  }
}
