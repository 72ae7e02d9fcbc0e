/** One stage of a storm: a world of its own, with the plan's fields, the weather and the beetle in it. */
import { Random, World } from '../../../index.ts';
import type { Land } from '../arena.ts';
import { BEETLE_RADIUS, Beetle } from '../beetle.ts';
import { type Chain, pitchAt } from '../chain.ts';
import { RED, SHADES } from '../kinds.ts';
import type { News } from '../news.ts';
import { RELOAD_STEPS } from '../rules.ts';
import { Shells } from '../shells.ts';
import { Shots } from '../shots.ts';
import { Well } from '../well.ts';
import { Crates } from './fields/crates.ts';
import { Dune } from './fields/dune.ts';
import { Net } from './fields/net.ts';
import { Tide, type TideOptions } from './fields/tide.ts';
import { Wheel } from './fields/wheel.ts';
import type { Health } from './health.ts';
import { type FieldName, GOALS, type Plan } from './plan.ts';
import { type Field, GRAVITY, HAIL_RADIUS, isHailAt, MEETS, type Site } from './site.ts';
import type { Levels } from './upgrades.ts';
import { type Showers, Weather } from './weather.ts';

export const STAGE_STEPS = 45 * 60;
/** Fixed, as an even cost matters more here than a stiff heap. */
const SUBSTEPS = 4;
/** No star is added to a world of this many bodies. Beyond those there is room for all hail, water and sand at once. */
const STAR_ROOM = 5000;
const CAPACITY = STAR_ROOM + 3500;
/** Hail is a third as dense as a circle's default, so it floats high. */
const HAIL = { radius: HAIL_RADIUS, mass: 40, restitution: 0.15, category: MEETS.hail, events: false };
/** Hail that falls faster than this, in units a second, stings. */
const HARD_FALL = 230;
/** It falls no faster than this, so a tall field plays as a wide one does. */
const HAIL_SPEED = 420;
/** A star's speed in units a second, its steps, and those that each Long stars adds. */
const STAR_SPEED = 135;
const STAR_STEPS = 34;
const LONG_STAR_STEPS = 8;
/** A link is worth its place in the chain, up to this. Doubling would leave nothing to play for in a heap. */
export const MAX_LINK_WORTH = 25;
/** Bursts by stars that fill the well. */
const WELL_COST = 700;
/** The slant between the bullets of a forked shot. */
const FORK = 0.09;
/** The most bursts of a step that become news. */
const NEWS_A_STEP = 3;

const PASSING: Showers = { every: 420, reach: 60, rate: 0.7, hunts: false };
const HUNTING: Showers = { every: 270, reach: 80, rate: 1.2, hunts: true };
/** A stage has those of its first field that has any. The net brings its own hail. */
const SHOWERS: Partial<Record<FieldName, Showers>> = {
  dune: PASSING,
  tide: PASSING,
  wheel: PASSING,
  crates: HUNTING,
};

/** Under a net the tide is late, so that the first catch falls into high water. In a burrow it must fit under the roof. */
const TIDES: Partial<Record<FieldName, TideOptions>> = { net: { delay: 280 }, dune: { depth: 54 } };

/** What lasts from stage to stage. */
export interface Journey {
  readonly land: Land;
  readonly news: News;
  readonly chain: Chain;
  readonly health: Health;
  readonly levels: Levels;
  readonly simd: boolean | undefined;
}

export class Stage implements Site {
  readonly plan: Plan;
  readonly number: number;
  readonly target: number;
  readonly world: World;
  readonly land: Land;
  readonly news: News;
  readonly levels: Levels;
  readonly beetle: Beetle;
  readonly hail: Shells;
  readonly boulders: number[] = [];
  readonly shots: Shots;
  readonly well: Well;
  readonly weather: Weather;
  readonly dune: Dune | undefined;
  readonly tide: Tide | undefined;
  readonly net: Net | undefined;
  readonly crates: Crates | undefined;
  readonly wheel: Wheel | undefined;
  steps = 0;
  /** Steps until the horn can fire again. */
  reload = 0;
  private readonly fields: readonly Field[];
  private readonly chain: Chain;
  private readonly health: Health;
  private readonly near: number[] = [];

  constructor(
    { land, news, chain, health, levels, simd }: Journey,
    plan: Plan,
    number: number,
    seed: number,
  ) {
    const seeds = new Random(seed);
    // A generator for each part, so that what one player does shifts as little as can be of what another meets.
    const random = (): Random => new Random(seeds.int(2 ** 32));
    const world = createWorld(land, simd);
    this.plan = plan;
    this.number = number;
    this.target = GOALS[plan.fields[0]].target(number);
    this.world = world;
    this.land = land;
    this.news = news;
    this.chain = chain;
    this.health = health;
    this.levels = levels;
    this.beetle = new Beetle(world, land);
    // It wades through hail that lies still, and `feel` finds what falls on it.
    world.setFilter(this.beetle.id, { mask: MEETS.water });
    this.hail = new Shells(world, random(), HAIL);
    this.shots = new Shots(world, random(), STAR_ROOM);
    const steps = STAR_STEPS + LONG_STAR_STEPS * levels.stars;
    this.shots.flight = { speed: STAR_SPEED, steps, size: 0.4, stagger: 3, shades: 1 };
    this.well = new Well(world, land, Math.round(WELL_COST / (1 + levels.well)));
    this.weather = new Weather(
      this,
      this.boulders,
      plan.fields.flatMap((name) => SHOWERS[name] ?? [])[0],
      random(),
    );
    const has = (name: FieldName): boolean => plan.fields.includes(name);
    this.dune = has('dune') ? new Dune(this, random()) : undefined;
    this.tide = has('tide') ? new Tide(this, random(), TIDES[plan.fields[0]]) : undefined;
    this.net = has('net') ? new Net(this, random()) : undefined;
    this.crates = has('crates') ? new Crates(this) : undefined;
    this.wheel = has('wheel') ? new Wheel(this, random(), plan.fields[0] !== 'wheel') : undefined;
    this.fields = plan.fields.map((name) => this[name] as Field);
  }

  get progress(): number {
    return this.fields[0].progress;
  }

  get met(): boolean {
    return this.progress >= this.target;
  }

  /** Points double once the goal is met. */
  get multiplier(): number {
    return this.met ? 2 : 1;
  }

  /** `direction` is -1, 0 or 1. */
  steer(direction: number, fires: boolean, releases: boolean): void {
    const { beetle, well, news, levels } = this;
    if (releases && well.release(beetle.x)) news.post('well', well.x, well.y);
    const wading = 1 - (1 - (this.tide?.haste ?? 1)) / (1 + levels.legs / 2);
    beetle.walk(direction, wading * (1 + 0.1 * levels.legs));
    if (this.reload > 0) this.reload--;
    if (this.reload > 0 || !fires) return;
    this.reload = Math.round(RELOAD_STEPS / (1 + levels.rapid / 4));
    // One bullet always goes straight, and the others to each side in turn.
    for (let k = 0; k <= levels.spread; k++)
      this.shots.fire(beetle.x, beetle.y - BEETLE_RADIUS, FORK * Math.ceil(k / 2) * (k % 2 ? 1 : -1));
    news.post('fire', beetle.x, beetle.y - 2 * BEETLE_RADIUS);
  }

  /** Out of play the field runs on, but nothing scores or hurts. */
  step(inPlay: boolean): void {
    if (inPlay) this.steps++;
    this.weather.step(inPlay);
    for (let i = 0; i < this.fields.length; i++) this.fields[i].step();
    this.well.step(true);
    this.chain.step();
    this.hail.fadeFlashes();
    this.world.limitSpeed(HAIL_SPEED, MEETS.hail);
    this.world.step();
    this.handleHits(inPlay);
    if (inPlay) this.feel();
    if (!this.tide) this.shatterLanded();
    this.shots.age();
  }

  private handleHits(inPlay: boolean): void {
    const { world, shots, fields } = this;
    const { hits, bodies } = world;
    let reports = NEWS_A_STEP;
    for (let i = 0; i < hits.count; i++) {
      if (!shots.lands(i)) continue;
      const shot = hits.projectile[i];
      const target = hits.target[i];
      const depth = shots.depthOf(shot);
      const x = bodies.x[world.indexOf(shot)];
      const y = bodies.y[world.indexOf(shot)];
      shots.remove(shot);
      const index = world.indexOf(target);
      if (index < 0 || !this.hail.isAt(index)) {
        if (depth === 0) for (let k = 0; k < fields.length; k++) fields[k].strike?.(target, x, y);
      } else if (bodies.data[index] === RED && (depth > 0 || this.levels.heavy === 0)) {
        (isHailAt(this, index) ? this.hail : this.weather.shells).flip(target);
        if (depth === 0) this.news.post('flip', x, y);
      } else this.burst(index, depth, reports-- > 0, inPlay);
    }
  }

  private burst(index: number, depth: number, isNews: boolean, scores: boolean): void {
    const { world, shots, news, fields } = this;
    const x = world.bodies.x[index];
    const y = world.bodies.y[index];
    this.removeShell(index);
    shots.scatter(x, y, HAIL_RADIUS, depth);
    for (let k = 0; k < fields.length; k++) fields[k].blast?.(x, y);
    if (isNews)
      news.post('burst', x, y, pitchAt(depth / 4)).shade = shots.shadeAt(depth, HAIL_RADIUS) % SHADES;
    if (!scores) return;
    if (this.well.feed(depth)) news.post('charged', this.beetle.x, this.beetle.y);
    if (this.chain.link(depth, this.worthAt(depth)) && depth % 4 === 0) news.post('rumble', x, y, 1, 1.5);
  }

  private worthAt(depth: number): number {
    return (Math.min(depth + 1, MAX_LINK_WORTH) + this.levels.stars) * this.multiplier;
  }

  private feel(): void {
    const { world, beetle, near, health } = this;
    const count = world.queryCircle(beetle.x, beetle.y, BEETLE_RADIUS, near, MEETS.hail | MEETS.boulder);
    for (let i = 0; i < count; i++) {
      const index = world.indexOf(near[i]);
      const isHail = isHailAt(this, index);
      if (isHail && world.bodies.vy[index] < HARD_FALL) continue;
      const outcome = isHail ? health.sting() : health.blow();
      if (outcome) this.news.post(outcome, beetle.x, beetle.y);
      this.removeShell(index);
    }
  }

  /** Dry ground breaks the hail that reaches it. */
  private shatterLanded(): void {
    const { count, x, y } = this.world.bodies;
    const level = this.land.ground - HAIL_RADIUS - 2;
    let isNews = true;
    for (let i = count - 1; i >= 0; i--) {
      if (y[i] < level || !isHailAt(this, i)) continue;
      if (isNews) this.news.post('bounce', x[i], y[i], 2, 0.5);
      isNews = false;
      this.removeShell(i);
    }
  }

  private removeShell(index: number): void {
    const id = this.world.bodies.id[index];
    if (isHailAt(this, index)) this.hail.remove(id);
    else this.weather.remove(id);
  }
}

function createWorld({ width, height, ground }: Land, simd: boolean | undefined): World {
  const world = new World({
    capacity: CAPACITY,
    gravity: { x: 0, y: GRAVITY },
    substeps: SUBSTEPS,
    restitution: 0,
    friction: 0.6,
    simd,
  });
  world.addTerrain({ shape: 'box', x: -width, y: ground, width: 3 * width, height });
  // The sides are terrain and not walls, so that boulders can come in through them.
  for (const x of [-width, width])
    world.addTerrain({
      shape: 'box',
      x,
      y: -height,
      width,
      height: 2 * height,
      mask: 0xffff & ~MEETS.boulder,
    });
  return world;
}
