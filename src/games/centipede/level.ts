/**
 * One level, ordinary, endless or swarm. Each step moves everything, steps the world, and then handles what the engine
 * found: the blasts' hits, and whatever the spider and the ship overlap.
 */
import type { Random, World } from '../../index.ts';
import type { Report } from '../game.ts';
import { BURST, Bursts } from './bursts.ts';
import { BLAST, BORDER, FENCE, MUSHROOM, SEGMENT, SHIP, SPIDER } from './kinds.ts';
import { Mushrooms } from './mushrooms.ts';
import { CELL, CLEARANCE, type Plan } from './plan.ts';
import { Segments } from './segments.ts';
import { type Controls, Ship } from './ship.ts';
import { Spider } from './spider.ts';
import { Waves } from './waves.ts';

export type LevelEvent =
  'fire' | 'chip' | 'mushroom' | 'body' | 'head' | 'spider' | 'scuttle' | 'crash' | 'cleared' | 'wave';

const LIVES = 3;
const POINTS = { mushroom: 1, body: 10, head: 100, near: 900, middling: 600, far: 300 };
/** Up to this many cells above the ship, before the plan's scale, the spider is near, and middling. */
const NEAR_CELLS = 3;
const MIDDLING_CELLS = 7;
/** The share of the ship's radius that can be hurt. A graze of a wing tip is forgiven. */
const HULL = 0.75;

export class Level {
  score = 0;
  lives = LIVES;
  steps = 0;
  readonly world: World;
  readonly plan: Plan;
  readonly mushrooms: Mushrooms;
  /** Each wave has its own. */
  segments: Segments;
  readonly waves: Waves | undefined;
  readonly spider: Spider;
  readonly ship: Ship;
  readonly bursts = new Bursts();
  private readonly report: Pick<Report<LevelEvent>, 'event'>;
  private readonly random: Random;
  private readonly found: number[] = [];

  /** Empties `world`, which needs no walls, and sets the level up in it. */
  constructor(world: World, plan: Plan, random: Random, report: Pick<Report<LevelEvent>, 'event'>) {
    this.world = world;
    this.plan = plan;
    this.report = report;
    this.random = random;
    this.waves = plan.endless ? new Waves() : undefined;
    world.clear();
    for (const { id } of world.terrain) world.remove(id);
    this.enclose(plan.shipRow, FENCE, SHIP);
    this.enclose(plan.reachRow, BORDER, BLAST);
    this.mushrooms = new Mushrooms(world, plan);
    this.mushrooms.scatter(random);
    this.segments = new Segments(world, plan, this.mushrooms);
    if (plan.swarm) this.segments.releaseSwarm(random);
    else this.segments.release(random);
    this.spider = new Spider(world, plan, random);
    this.ship = new Ship(world, plan, random);
  }

  get over(): boolean {
    return this.lives === 0 || (this.segments.alive === 0 && !this.waves);
  }

  /** Once it is over things still move, but the score and the lives stand. */
  step(controls: Controls): void {
    const { world, report } = this;
    this.steps++;
    if (this.lives > 0 && this.ship.fly(controls)) report.event('fire');
    if (this.spider.move(this.ship.id, this.ship.camping) && !this.over) report.event('scuttle');
    this.segments.move();
    world.step();
    for (let i = 0; i < world.hits.count; i++) {
      world.remove(world.hits.projectile[i]);
      if (!this.over) this.strike(world.hits.target[i]);
    }
    this.trample();
    if (!this.over && this.ship.safeSteps === 0) this.checkShip();
    if (!this.over && this.waves) this.advance(this.waves);
  }

  private advance(waves: Waves): void {
    const event = waves.step(this.segments.alive);
    if (event) this.report.event(event);
    if (event === 'cleared') this.score += waves.prize;
    else if (event === 'wave') {
      this.segments = new Segments(this.world, this.plan, this.mushrooms, waves.pace);
      this.segments.release(this.random, waves.pieces);
      this.spider.haste = waves.haste;
    }
  }

  /** Puts walls round the rows from `firstRow` down, for one category of body. */
  private enclose(firstRow: number, category: number, mask: number): void {
    const width = this.plan.columns * CELL;
    const height = this.plan.rows * CELL - CLEARANCE * this.plan.scale;
    const top = firstRow * CELL;
    const boxes = [
      { x: -width, y: top - height, width: 3 * width, height },
      { x: -width, y: height, width: 3 * width, height },
      { x: -width, y: 0, width, height },
      { x: width, y: 0, width, height },
    ];
    for (const box of boxes) this.world.addTerrain({ shape: 'box', ...box, category, mask, restitution: 0 });
  }

  private strike(id: number): void {
    const { world, segments } = this;
    const index = world.indexOf(id);
    // The border, or something that another blast has just destroyed.
    if (index < 0) return;
    const segment = world.bodies.data[index];
    if (id === this.spider.id) {
      this.award('spider', index, this.spiderPoints(index));
      this.spider.kill();
    } else if (segment < segments.id.length && segments.id[segment] === id) {
      const part = segments.isHead(segment) ? 'head' : 'body';
      this.award(part, index, POINTS[part]);
      segments.kill(segment);
    } else if (this.mushrooms.isDamaged(id)) {
      this.award('mushroom', index, POINTS.mushroom);
      this.mushrooms.remove(id);
    } else {
      this.award('chip', index, 0);
      this.mushrooms.damage(id);
    }
  }

  private award(what: keyof typeof BURST & LevelEvent, index: number, points: number): void {
    this.score += points;
    this.bursts.add(BURST[what], this.world.bodies, index, points);
    this.report.event(what);
  }

  private spiderPoints(index: number): number {
    if (this.waves?.bonus === 0) return 0;
    const { y } = this.world.bodies;
    const cells = (y[this.world.indexOf(this.ship.id)] - y[index]) / (CELL * this.plan.scale);
    return cells <= NEAR_CELLS ? POINTS.near : cells <= MIDDLING_CELLS ? POINTS.middling : POINTS.far;
  }

  private trample(): void {
    const { world, found } = this;
    const count = this.overlaps(this.spider.id, this.spider.radius, MUSHROOM);
    for (let i = 0; i < count; i++) {
      this.bursts.add(BURST.mushroom, world.bodies, world.indexOf(found[i]), 0);
      this.mushrooms.remove(found[i]);
    }
  }

  private checkShip(): void {
    const { world, ship } = this;
    if (this.overlaps(ship.id, ship.radius * HULL, SEGMENT | SPIDER) === 0) return;
    this.bursts.add(BURST.ship, world.bodies, world.indexOf(ship.id), 0);
    this.report.event('crash');
    if (--this.lives > 0) ship.restart();
    else world.remove(ship.id);
  }

  /** Lists in `found` the bodies of `mask` within `radius` of a body, if that is alive. */
  private overlaps(id: number, radius: number, mask: number): number {
    const { world } = this;
    const index = world.indexOf(id);
    if (index < 0) return 0;
    return world.queryCircle(world.bodies.x[index], world.bodies.y[index], radius, this.found, mask);
  }
}
