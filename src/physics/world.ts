import { Backend } from './backend.ts';
import { Bodies } from './bodies.ts';
import * as check from './check.ts';
import { Events } from './events/events.ts';
import { attract } from './field.ts';
import { hashBodies } from './hash.ts';
import { DEAD, Ids } from './ids.ts';
import { commonRowHeight, listContactPoints } from './inspect.ts';
import { MAX_BODIES, MAX_COORDINATE, MAX_MASS, MAX_SPEED, MAX_THREADS, MIN_RADIUS } from './limits.ts';
import { Queries } from './queries.ts';
import { GRAVITY_X, GRAVITY_Y, RESTING_SPEED } from './step/layout.ts';
import type { StepState } from './step/state.ts';
import { Stepper } from './step/stepper.ts';
import { RESTING_STEPS, STEP } from './step/tuning.ts';
import { SIDES, Terrain } from './terrain/terrain.ts';
import { countCores } from './threads/platform.ts';
import type * as T from './types.ts';

const MAX_IMPULSE = MAX_MASS * MAX_SPEED;

/** Circles that move and collide, in fixed steps. The same calls always give the same bits. */
export class World {
  readonly capacity: number;
  readonly width: number | undefined;
  readonly height: number | undefined;
  readonly bodies: T.BodyArrays;
  readonly hits: T.Hits;
  readonly contacts: T.Contacts;
  /** The pairs that were in `contacts` a step ago, and aren't now. Their ids may be dead. */
  readonly separations: T.Pairs;
  readonly stats: T.StepStats;
  readonly engine: T.Engine;

  private readonly restitution: number;
  private readonly acceleration: T.Vector = { x: 0, y: 0 };
  private readonly backend: Backend;
  private readonly state: StepState;
  private readonly ids: Ids;
  private readonly store: Bodies;
  private readonly ground: Terrain;
  private readonly events: Events;
  private readonly queries: Queries;
  private readonly stepper: Stepper;

  /** A world that shares its steps among threads. Where it can't, it uses one and says why in `engine.note`. */
  static async create(options: T.ThreadedWorldOptions): Promise<World> {
    checkOptions(options);
    const { threads = Math.min(countCores(), MAX_THREADS) } = options;
    check.checkWhole('threads', threads, 1, MAX_THREADS);
    const backend = new Backend(options.capacity, options.simd ?? true, threads);
    await backend.startWorkers();
    return new World(options, backend);
  }

  constructor(options: T.WorldOptions);
  /** @internal */
  constructor(options: T.WorldOptions, backend: Backend);
  constructor(options: T.WorldOptions, backend?: Backend) {
    checkOptions(options);
    const { capacity, width, height, open = [], gravity, restitution = 0.8, simd = true } = options;
    this.capacity = capacity;
    this.width = width;
    this.height = height;
    this.restitution = restitution;
    this.backend = backend ?? new Backend(capacity, simd, 1);
    this.state = this.backend.state;
    this.ids = new Ids(capacity);
    this.store = new Bodies(this.state, this.ids);
    this.ground = new Terrain(this.state.terrain, this.ids);
    this.events = new Events(this.state, this.store, this.ground);
    this.queries = new Queries(this.state, this.store, this.ground);
    this.stepper = new Stepper(this.state, options.profile ?? false);
    this.stepper.stats.bytes = this.backend.bytes + this.ids.bytes + this.store.bytes;

    this.bodies = this.store.arrays;
    this.hits = this.events.hits;
    this.contacts = this.events.contacts;
    this.separations = this.events.history.separations;
    this.stats = this.stepper.stats;
    this.engine = this.backend.engine;
    if (gravity) this.setGravity(gravity.x, gravity.y);
    if (width && height) this.ground.addWalls(width, height, open, restitution);
  }

  /** Live bodies, projectiles included. */
  get count(): number {
    return this.bodies.count;
  }

  get gravity(): Readonly<T.Vector> {
    return this.acceleration;
  }

  get walls(): Readonly<Partial<Record<T.Side, number>>> {
    return this.ground.walls;
  }

  /** The terrain, without the walls. Each change makes a new array. */
  get terrain(): readonly (T.TerrainShape & { id: number })[] {
    return this.ground.shapes;
  }

  /** The height of the grid's rows for the commonest bodies in the last step, for debug views. */
  get cellSize(): number {
    return commonRowHeight(this.state);
  }

  /** Advances the world by 1/60 s. */
  step(): void {
    this.store.changed = true;
    this.stepper.step(this.backend.runner(), this.events);
  }

  add(options: T.BodyOptions): number {
    this.backend.checkAlive();
    return this.store.add(options, this.restitution);
  }

  addTerrain(options: T.TerrainOptions): number {
    this.backend.checkAlive();
    return this.ground.add(options, this.restitution);
  }

  /** Whether a body, a wall or a piece of terrain is alive. */
  has(id: number): boolean {
    return this.ids.find(id) !== DEAD;
  }

  /** Removes a body, a wall or a piece of terrain. False for a dead id. */
  remove(id: number): boolean {
    const owner = this.ids.find(id);
    if (owner >= 0) this.store.remove(owner);
    else if (owner !== DEAD) this.ground.remove(~owner);
    return owner !== DEAD;
  }

  /** Removes every body, and keeps the terrain. */
  clear(): void {
    while (this.count > 0) this.store.remove(this.count - 1);
  }

  /** A body's index in `bodies` until the next removal, or -1 if the id isn't a live body's. */
  indexOf(id: number): number {
    return Math.max(-1, this.ids.find(id));
  }

  get(id: number): T.BodyState;
  get<Out extends Partial<T.BodyState>>(id: number, out: Out): Out & T.BodyState;
  get(id: number, out: Partial<T.BodyState> = {}): Partial<T.BodyState> {
    const index = this.live(id);
    out.x = this.state.x[index];
    out.y = this.state.y[index];
    out.vx = this.state.vx[index];
    out.vy = this.state.vy[index];
    out.radius = this.state.radius[index];
    return out;
  }

  /** Puts a body somewhere else at once, through whatever lies between. */
  setPosition(id: number, x: number, y: number): void {
    const index = this.live(id);
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    this.state.x[index] = x;
    this.state.y[index] = y;
    this.store.jumped(index);
  }

  /** Has no effect on a static body. */
  setVelocity(id: number, vx: number, vy: number): void {
    const index = this.live(id);
    check.checkSpeed('vx', vx);
    check.checkSpeed('vy', vy);
    this.state.vx[index] = vx;
    this.state.vy[index] = vy;
    this.store.steered(index);
  }

  /** Sets the velocity that reaches a point in one step. This is how to drive a kinematic body. */
  moveTo(id: number, x: number, y: number): void {
    const index = this.live(id);
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    this.state.vx[index] = (x - this.state.x[index]) / STEP;
    this.state.vy[index] = (y - this.state.y[index]) / STEP;
    this.store.steered(index);
  }

  /** Changes a dynamic body's velocity by the impulse over its mass. Other bodies ignore it. */
  push(id: number, impulseX: number, impulseY: number): void {
    const index = this.live(id);
    check.checkNumber('impulseX', impulseX, -MAX_IMPULSE, MAX_IMPULSE);
    check.checkNumber('impulseY', impulseY, -MAX_IMPULSE, MAX_IMPULSE);
    const inverseMass = this.store.inverseMass(index);
    if (inverseMass === 0) return;
    this.state.vx[index] += impulseX * inverseMass;
    this.state.vy[index] += impulseY * inverseMass;
    this.store.steered(index);
  }

  /**
   * Applies one step of a force field to the dynamic bodies within `range` of a point. `pull` accelerates them
   * towards it and `swirl` clockwise round it, and `drag` is the share of their velocity lost in a second.
   */
  attract(x: number, y: number, range: number, pull: number, swirl: number = 0, drag: number = 0): void {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkNumber('range', range, 0, MAX_COORDINATE);
    check.checkSpeed('pull', pull);
    check.checkSpeed('swirl', swirl);
    check.checkNumber('drag', drag, 0, MAX_SPEED);
    attract(this.state, this.store, x, y, range, pull, swirl, drag);
  }

  /** Resizes a body. Its mass changes with its area. */
  setRadius(id: number, radius: number): void {
    check.checkRadius(radius);
    this.store.setRadius(this.live(id), radius);
  }

  /** Takes a body, a wall or a piece of terrain. */
  setRestitution(id: number, restitution: number): void {
    check.checkRestitution(restitution);
    const owner = this.ids.find(id);
    if (owner < 0 && owner !== DEAD) this.state.terrain.restitution[~owner] = restitution;
    else this.store.setRestitution(this.live(id), restitution);
  }

  /** Changes the parts of a body's filter that are given. */
  setFilter(id: number, filter: T.Filter): void {
    const index = this.live(id);
    this.store.setFilter(index, check.packFilter(filter, this.state.filter[index]));
  }

  setLook(id: number, look: number): void {
    check.checkLook(look);
    this.bodies.look[this.live(id)] = look;
  }

  setData(id: number, data: number): void {
    check.checkData(data);
    this.bodies.data[this.live(id)] = data;
  }

  setGravity(x: number, y: number): void {
    checkGravity(x, y);
    this.acceleration.x = x;
    this.acceleration.y = y;
    this.state.settings[GRAVITY_X] = x;
    this.state.settings[GRAVITY_Y] = y;
    this.state.settings[RESTING_SPEED] = Math.sqrt(x * x + y * y) * STEP * RESTING_STEPS;
  }

  /** Fills `out` with the ids of the bodies that overlap a circle and have a category in `mask`. Returns how many. */
  queryCircle(x: number, y: number, radius: number, out: number[], mask: number = 0xffff): number {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkNumber('radius', radius, 0, MAX_COORDINATE);
    return this.queries.circle(x, y, radius, out, mask & 0xffff);
  }

  /** The first body or terrain on a line. It passes through projectiles, sensors and whatever it starts inside. */
  castRay(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    mask: number = 0xffff,
    out: T.RayHit = { id: 0, x: 0, y: 0, normalX: 0, normalY: 0, fraction: 0 },
  ): T.RayHit | undefined {
    check.checkCoordinate('x1', x1);
    check.checkCoordinate('y1', y1);
    check.checkCoordinate('x2', x2);
    check.checkCoordinate('y2', y2);
    return this.queries.ray(x1, y1, x2, y2, mask & 0xffff, out) ? out : undefined;
  }

  /** Fills `out` with x and y of the last step's contacts, as many as fit, for debug views. Returns how many. */
  contactPoints(out: Float32Array): number {
    return listContactPoints(this.state, out);
  }

  /** Equal for worlds whose bodies are in the same state, whatever their ids and order. */
  hash(): string {
    return hashBodies(this.state);
  }

  /** Ends the workers. The bodies can still be read, but the world takes no more steps or bodies. */
  dispose(): void {
    this.backend.dispose();
  }

  private live(id: number): number {
    const index = this.ids.find(id);
    if (index < 0) check.refuse('id', "a live body's", id);
    return index;
  }
}

function checkGravity(x: number, y: number): void {
  check.checkSpeed('gravity.x', x);
  check.checkSpeed('gravity.y', y);
}

function checkOptions(options: T.WorldOptions): void {
  if (!options) check.refuse('options', 'an object with a capacity', options);
  const { capacity, width, height, open = [], gravity, restitution = 0 } = options;
  check.checkWhole('capacity', capacity, 1, MAX_BODIES);
  check.checkRestitution(restitution);
  if (gravity) checkGravity(gravity.x, gravity.y);
  if (width !== undefined || height !== undefined) {
    check.checkNumber('width', width as number, MIN_RADIUS, MAX_COORDINATE);
    check.checkNumber('height', height as number, MIN_RADIUS, MAX_COORDINATE);
  }
  if (!Array.isArray(open) || !open.every((side) => SIDES.includes(side))) {
    check.refuse('open', `a list of sides from ${SIDES.join(', ')}`, open);
  }
}
