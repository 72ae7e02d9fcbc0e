/** One run of Shells. Each step applies the input, steps the world, and then handles its hits and contacts. */
import { type InputSnapshot, MAX_BODIES, Random, World, type WorldOptions } from '../../index.ts';
import type { Report, Rules, Setup } from '../game.ts';
import { Arena } from './arena.ts';
import { BEETLE_RADIUS, Beetle } from './beetle.ts';
import { Bubble } from './bubble.ts';
import { Chain, pitchAt, worthAt } from './chain.ts';
import { Flood, MAX_FLOOD, SIZE_STEP } from './flood.ts';
import { RED, SHADES } from './kinds.ts';
import { Mushrooms } from './mushrooms.ts';
import { News, type ShellsEvent } from './news.ts';
import { Rain } from './rain.ts';
import { GROUND_FRICTION, Shells } from './shells.ts';
import { FLOOD_FLIGHT, SHADES_A_LINK, Shots } from './shots.ts';
import { WELL_STEPS, Well } from './well.ts';

export type ShellsAction = 'left' | 'right' | 'fire' | 'well' | 'flood' | 'smaller' | 'larger' | 'quit';

/** Steps between shots while the key is held. */
export const RELOAD_STEPS = 11;
/** Steps from the fatal touch to the end screen, in which to see what happened. */
export const CRASH_STEPS = 45;
/** A chain drops a spore at this depth, and at each multiple of it. */
const SPORE_DEPTH = 3;
/** In the first half of its time, a well also pulls this many more shells a second out of the sky. */
const WELL_RAIN = 2;
/** A mushroom or the bubble throws a shell up at this share of a whole fall's speed, which takes it back to the top. */
const SPRING = 0.9;
/** The most bodies, as a multiple of the largest flood, and some to spare. Stars that don't fit are left out. */
const ROOM = 1.6;
const SPARE_ROOM = 2000;
/** The bursts of one step that become news. A flood has hundreds, so it reports an even sample. */
const NEWS_A_STEP = 8;

export function maxBodiesFor(mostShells: number): number {
  return Math.min(Math.ceil(mostShells * ROOM) + SPARE_ROOM, MAX_BODIES);
}

/** The world starts small, as most games never see a flood. */
export async function createShellsRules(
  setup: Setup<ShellsEvent>,
  mostShells: number = MAX_FLOOD,
  options?: Pick<WorldOptions, 'profile' | 'capacity'>,
): Promise<ShellsRules> {
  const world = await World.create({
    ...setup.field,
    open: ['top'],
    // A contact takes the larger restitution of its two sides, so this leaves it to the shells.
    restitution: 0,
    friction: GROUND_FRICTION,
    ...setup.engine,
    ...options,
  });
  return new ShellsRules(world, setup, maxBodiesFor(mostShells));
}

export class ShellsRules implements Rules<ShellsAction> {
  readonly world: World;
  readonly arena: Arena;
  readonly news: News;
  readonly beetle: Beetle;
  readonly bubble: Bubble;
  readonly shells: Shells;
  readonly shots: Shots;
  readonly chain = new Chain();
  readonly well: Well;
  readonly mushrooms: Mushrooms;
  /** Present from the first wave on. */
  flood: Flood | undefined;
  /** Steps until the gun can fire again. */
  reload = 0;
  /** Steps since a shell touched the beetle, or -1 while it lives. */
  sinceCrash = -1;
  private finished = false;
  private readonly rain: Rain;
  private readonly random: Random;
  private readonly report: Report<ShellsEvent>;

  constructor(world: World, { seed, field, report }: Setup<ShellsEvent>, maxBodies: number) {
    const arena = new Arena(field);
    for (const piece of [arena.floor, arena.step, arena.bump]) world.addTerrain(piece);
    this.world = world;
    this.arena = arena;
    this.report = report;
    this.random = new Random(seed);
    this.news = new News(report);
    this.beetle = new Beetle(world, arena);
    this.bubble = new Bubble(world, this.beetle, this.news);
    this.shells = new Shells(world, this.random);
    this.shots = new Shots(world, this.random, maxBodies);
    this.well = new Well(world, arena);
    this.mushrooms = new Mushrooms(world, arena, this.news);
    this.rain = new Rain(world, arena, this.shells, this.random);
  }

  /** From the fatal touch, or from giving up, the field plays on and the score stands. */
  get idle(): boolean {
    return this.sinceCrash >= 0 || this.finished;
  }

  get points(): number | undefined {
    return this.flood ? undefined : this.chain.score;
  }

  get score(): number {
    return this.chain.score;
  }

  step(input: InputSnapshot<ShellsAction>): void {
    if (this.sinceCrash < 0) this.applyInput(input);
    else if (++this.sinceCrash === CRASH_STEPS) this.finish();
    if (!this.flood) this.rain.step(this.beetle.x, this.well.stepsLeft > WELL_STEPS / 2 ? WELL_RAIN : 0);
    this.bubble.step(this.rain.fallSpeed * SPRING);
    this.well.step(this.flood !== undefined);
    this.mushrooms.step();
    this.chain.step();
    this.shells.fadeFlashes();
    this.world.step();
    this.handleHits();
    this.handleContacts();
    this.shots.age();
  }

  /** Ends the run and begins a flooded one, if it isn't one yet. */
  beginFlood(): Flood {
    if (this.flood) return this.flood;
    this.chain.reset();
    this.mushrooms.clear();
    this.bubble.stepsLeft = 0;
    // A shot that is still flying would light the flood before it had fallen.
    this.shots.clear();
    this.shots.flight = FLOOD_FLIGHT;
    this.flood = new Flood(
      this.world,
      this.arena,
      this.shells,
      this.beetle,
      this.random,
      this.shots.maxBodies,
    );
    return this.flood;
  }

  dispose(): void {
    this.world.dispose();
  }

  private applyInput(input: InputSnapshot<ShellsAction>): void {
    const { beetle, well, news } = this;
    // By presses, so that each counts even when several fall in one slow frame.
    for (let i = 0; i < input.presses.length; i++) {
      const { action } = input.presses[i];
      if (action === 'flood') this.addWave();
      else if (action === 'smaller') this.flood?.resize(1 / SIZE_STEP);
      else if (action === 'larger') this.flood?.resize(SIZE_STEP);
      else if (action === 'quit' && this.flood) this.finish();
      else if (action === 'well' && well.release(beetle.x)) news.post('well', well.x, well.y);
    }
    beetle.walk(Number(input.held('right')) - Number(input.held('left')));
    if (this.reload > 0) this.reload--;
    if (this.reload > 0 || !input.held('fire')) return;
    this.reload = RELOAD_STEPS;
    this.flood?.blast();
    this.shots.fire(beetle.x, beetle.y - BEETLE_RADIUS);
    news.post('fire', beetle.x, beetle.y - 2 * BEETLE_RADIUS);
  }

  private addWave(): void {
    const flood = this.beginFlood();
    if (this.shells.count === MAX_FLOOD) return;
    flood.pour(flood.nextTotal);
    this.well.charge = 1;
    this.news.post('flood', this.arena.width / 2, 0);
  }

  private handleHits(): void {
    const { world, shots, shells, news } = this;
    const { hits, bodies } = world;
    const stride = Math.ceil(hits.count / NEWS_A_STEP);
    let unreported = 0;
    for (let i = 0; i < hits.count; i++) {
      if (!shots.lands(i)) continue;
      const shot = hits.projectile[i];
      const target = hits.target[i];
      const depth = shots.depthOf(shot);
      const index = world.indexOf(target);
      const flood = index >= 0 && depth === 0 ? this.flood : undefined;
      flood?.strike(bodies.x[index], bodies.y[index]);
      if (flood?.isStraggler(bodies.x[index], bodies.y[index])) shots.flyOn(i);
      else shots.remove(shot);
      if (index < 0) {
        const mushroom = this.mushrooms.strike(target);
        if (mushroom) news.post('chip', mushroom.x, mushroom.y);
      } else if (bodies.data[index] === RED) {
        shells.flip(target);
        if (!this.flood) news.post('flip', bodies.x[index], bodies.y[index]);
      } else {
        const reported = !this.flood || i >= unreported;
        if (reported) unreported = i + stride;
        this.burst(index, depth, reported);
      }
    }
  }

  private burst(index: number, depth: number, reported: boolean): void {
    const { shells, shots, news, well } = this;
    const { bodies } = this.world;
    const x = bodies.x[index];
    const y = bodies.y[index];
    shells.remove(bodies.id[index]);
    shots.scatter(x, y, shells.radius, depth);
    if (reported) {
      const shade = shots.shadeAt(depth, shells.radius);
      const rung = shade / (this.flood ? 3 * SHADES_A_LINK : SHADES_A_LINK);
      const item = news.post('burst', x, y, pitchAt(rung));
      item.shade = shade % SHADES;
      item.worth = worthAt(depth);
    }
    if (this.idle) return;
    if (well.feed(depth, this.bubble.stepsLeft === 0)) news.post('charged', this.beetle.x, this.beetle.y);
    if (!this.chain.link(depth) || depth < SPORE_DEPTH) return;
    news.post('rumble', x, y, 1, Math.min(depth / SPORE_DEPTH, 2));
    if (!this.flood && depth % SPORE_DEPTH === 0) this.mushrooms.dropSpore(x, y);
  }

  private handleContacts(): void {
    const { world, beetle, rain, mushrooms } = this;
    const { contacts, bodies } = world;
    for (let i = 0; i < contacts.count; i++) {
      const a = contacts.a[i];
      const b = contacts.b[i];
      // A shell that was shot in this very step does no harm.
      if (!world.has(a) || !world.has(b)) continue;
      if (a === beetle.id || b === beetle.id) {
        if (this.bubble.stepsLeft === 0) this.crash();
      } else if (world.indexOf(b) < 0) {
        const mushroom = contacts.began[i] ? mushrooms.strike(b) : undefined;
        if (mushroom) mushrooms.spring(mushroom, a, rain.fallSpeed * SPRING);
        else if (contacts.normalY[i] > 0) {
          rain.rebound(a);
          const index = world.indexOf(a);
          this.news.post('bounce', bodies.x[index], bodies.y[index] + bodies.radius[index]);
        }
      }
    }
  }

  private crash(): void {
    const { beetle } = this;
    this.sinceCrash = 0;
    this.world.remove(beetle.id);
    this.news.post('crash', beetle.x, beetle.y);
  }

  private finish(): void {
    const { score, longest } = this.chain;
    this.finished = true;
    this.report.finish({
      title: this.flood ? 'Flood over' : 'Game over',
      detail: longest > 1 ? `Longest chain: ${longest.toLocaleString('en')} links` : undefined,
      score,
      ranked: !this.flood,
    });
  }
}
