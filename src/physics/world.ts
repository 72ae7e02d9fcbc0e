import {
  BODY_OPTIONS,
  gravityView,
  JOINT_OPTIONS,
  LINK_OPTIONS,
  MOTION_OPTIONS,
  RIGID_OPTIONS,
  TERRAIN_OPTIONS,
  WORLD_OPTIONS,
  warnOnce,
} from './advice.ts';
import { listContactPoints } from './contacts/inspect.ts';
import { Backend } from './core/backend.ts';
import type { Bodies } from './core/bodies.ts';
import { flagOfType, MAX_GRAVITY_SCALE } from './core/body-def.ts';
import * as check from './core/check.ts';
import { type Config, checkGravity, checkSize, readConfig, writeSettings } from './core/config.ts';
import { ASLEEP, SUBSTEPS } from './core/constants.ts';
import { packFilter, queryFilter, unpackFilter } from './core/filter.ts';
import { hashBodies } from './core/hash.ts';
import { findBody } from './core/ids.ts';
import { MAX_COORDINATE, MAX_DISTANCE, MAX_MASS, MAX_SPEED, MIN_FORCE, MIN_MASS } from './core/limits.ts';
import { checkMaterial, type Material } from './core/material.ts';
import { attract } from './forces/attract.ts';
import { pullTo } from './forces/pull.ts';
import type { RotationName } from './friction/rotation.ts';
import { commonRowHeight } from './grid/grid.ts';
import { rehouse } from './queries/rehouse.ts';
import { readAnchor } from './rigid/joints/joints.ts';
import { checkMotor } from './rigid/joints/options.ts';
import type { Rigid } from './rigid/rigid.ts';
import type * as R from './rigid/types.ts';
import { openSnapshot, restoreSnapshot, type Snapshot, saveSnapshot } from './snapshots/snapshots.ts';
import { Systems } from './systems.ts';
import { type WorldStore, worldTables } from './tables.ts';
import type { Terrain } from './terrain/terrain.ts';
import type * as T from './types.ts';

const MAX_IMPULSE = MAX_MASS * MAX_SPEED;
const ORIGIN: T.Vector = { x: 0, y: 0 };

function checkCircle(x: number, y: number, radius: number): void {
  check.checkCoordinate('x', x);
  check.checkCoordinate('y', y);
  check.checkNumber('radius', radius, 0, MAX_COORDINATE);
}

/** Circles and rigid bodies that move and collide, in fixed steps. The same calls always give the same bits. */
export class World {
  /** Only for reading. `setGravity` changes it. */
  readonly gravity: Readonly<T.Vector> = gravityView(() => this.config.gravity);
  readonly bodies: T.BodyArrays;
  readonly links: T.LinkArrays;
  readonly rigids: R.RigidArrays;
  readonly joints: R.JointArrays;
  readonly hits: T.Hits;
  readonly contacts: T.Contacts;
  /** The pairs that were in `contacts` a step ago, and aren't now. Their ids may be dead. */
  readonly separations: T.Pairs;
  readonly breaks: T.Breaks;
  readonly stats: T.StepStats;
  readonly engine: T.Engine;

  private readonly systems: Systems;
  private readonly config: Config;
  private readonly store: WorldStore;
  private readonly editor: Bodies;
  private readonly rigid: Rigid;
  private readonly ground: Terrain;

  /** A world that shares its steps among threads. Where it can't, it uses one and says why in `engine.note`. */
  static async create(options: T.ThreadedWorldOptions = {}): Promise<World> {
    return new World(options, await Backend.start(worldTables, readConfig(options).capacity, options));
  }

  /** A new world in the state that a snapshot holds, on one thread. */
  static from(bytes: Uint8Array | ArrayBuffer, options: T.EngineOptions = {}): World {
    const snapshot = openSnapshot(bytes);
    return new World({ ...options, ...snapshot.config }).adopt(snapshot);
  }

  /** As `from`, for a world that shares its steps among threads. */
  static async createFrom(
    bytes: Uint8Array | ArrayBuffer,
    options: T.ThreadedEngineOptions = {},
  ): Promise<World> {
    // A copy, as the caller may reuse the bytes while the workers start.
    const snapshot = openSnapshot(ArrayBuffer.isView(bytes) ? new Uint8Array(bytes) : bytes);
    const world = await World.create({ ...options, ...snapshot.config });
    try {
      return world.adopt(snapshot);
    } catch (error) {
      world.dispose();
      throw error;
    }
  }

  constructor(options?: T.WorldOptions);
  /** @internal */
  constructor(options: T.WorldOptions, backend: Backend);
  constructor(options: T.ThreadedWorldOptions = {}, backend?: Backend) {
    this.config = readConfig(options);
    WORLD_OPTIONS.check(options);
    if (!backend && Number(options.threads) > 1) {
      warnOnce('new World and World.from ignore "threads". Use await World.create or World.createFrom.');
    }
    const systems = new Systems(
      this.config,
      backend ?? new Backend(worldTables, this.config.capacity, options.simd ?? true, 1),
      options,
    );
    this.systems = systems;
    this.store = systems.store;
    this.editor = systems.bodies;
    this.bodies = systems.bodies.arrays;
    this.links = systems.links.arrays;
    this.rigid = systems.rigid;
    this.ground = systems.terrain;
    this.rigids = systems.rigid.bodies.arrays;
    this.joints = systems.rigid.joints.arrays;
    this.breaks = systems.links.breaks;
    this.hits = systems.projectiles.hits;
    this.contacts = systems.events.contacts;
    this.separations = systems.events.separations;
    this.stats = systems.stepper.stats;
    this.engine = systems.backend.engine;
  }

  /** The bodies that it has room for. Unless it was given one, that grows as they are added. */
  get capacity(): number {
    return this.store.capacity;
  }

  /** Live circles, projectiles included. Rigid bodies lie outside this and the capacity. */
  get count(): number {
    return this.bodies.count;
  }

  get width(): number | undefined {
    return this.config.width;
  }

  get height(): number | undefined {
    return this.config.height;
  }

  get stepSeconds(): number {
    return this.config.stepSeconds;
  }

  /** Those of the last step. */
  get substeps(): number {
    return this.store.world.settings[SUBSTEPS];
  }

  get walls(): Readonly<Partial<Record<T.Side, number>>> {
    return this.ground.wallIds;
  }

  /**
   * The terrain, without the walls. Each edit makes a new array, but a move or a tile changes its entry in place.
   * It lists every shape. To tell apart more than the simple three, take it as `readonly TerrainEntry[]`.
   */
  get terrain(): readonly T.TerrainEntry<T.TerrainOptions>[] {
    return this.ground.entries as readonly T.TerrainEntry<T.TerrainOptions>[];
  }

  /** The height of the grid's rows for the commonest bodies in the last step, for debug views. */
  get cellSize(): number {
    return commonRowHeight(this.store);
  }

  /** Advances the world by `stepSeconds`. */
  step(): void;
  step(seconds?: unknown): void {
    if (typeof seconds === 'number' && seconds !== this.stepSeconds) {
      warnOnce('world.step ignores its argument. Use the stepSeconds option of the world.');
    }
    this.systems.index.reset();
    this.systems.backend.step(this.systems.stepper);
  }

  add(options: T.BodyOptions): number {
    this.systems.backend.checkAlive();
    check.checkObject('options', options, 'an object with x, y and radius');
    BODY_OPTIONS.check(options);
    const index = this.editor.add(options, this.config);
    return this.store.bodies.id[index];
  }

  /** Adds a box, a capsule, a circle, a polygon or a compound of those. */
  addRigid(options: R.RigidOptions): number {
    this.systems.backend.checkAlive();
    check.checkObject('options', options, 'an object with a shape, x and y');
    RIGID_OPTIONS.check(options);
    return this.rigid.edits.add(options);
  }

  /** Joins two bodies, each a rigid body or a circle. The first may be 0, for the world. */
  join(a: number, b: number, options: R.JointOptions): number {
    this.systems.backend.checkAlive();
    check.checkObject('options', options, 'an object with a type, x and y');
    JOINT_OPTIONS.check(options);
    if (a !== 0) this.checkBody(a, 'a');
    this.checkBody(b, 'b');
    return this.rigid.joints.join(a, b, options);
  }

  getJoint(id: number, out: R.JointState = { a: 0, b: 0, position: 0, speed: 0, force: 0 }): R.JointState {
    const row = this.liveJoint(id);
    check.checkObject('out', out, 'an object to fill with the joint');
    this.rigid.joints.get(row, out);
    return out;
  }

  /** A force of 0 turns the motor off. Left out, it stays as it is, or has no limit if the motor was off. */
  setMotor(id: number, speed: number, force?: number): void {
    checkMotor(speed, force ?? 0, ['speed', 'force']);
    this.rigid.joints.setMotor(this.liveJoint(id), speed, force);
  }

  /** Joins two bodies at their centres, or rigid ones at their anchors. With no options the link is rigid, at their present distance. */
  link(a: number, b: number, options: T.LinkOptions = {}): number {
    this.systems.backend.checkAlive();
    check.checkObject('options', options, 'an object');
    LINK_OPTIONS.check(options);
    this.checkBody(a, 'a');
    this.checkBody(b, 'b');
    if (this.rigidRow(a) >= 0 || this.rigidRow(b) >= 0) return this.rigid.joints.link(a, b, options);
    if (options.anchorA !== undefined) readAnchor('anchorA', options, false);
    if (options.anchorB !== undefined) readAnchor('anchorB', options, false);
    return this.systems.links.add(this.live(a), this.live(b), options);
  }

  getLink(id: number, out: T.LinkState = { a: 0, b: 0, length: 0, force: 0 }): T.LinkState {
    const row = this.liveLink(id);
    check.checkObject('out', out, 'an object to fill with the link');
    const { body, length, force } = this.links;
    out.a = body[2 * row] < 0 ? this.rigid.joints.sideOf(id, 0) : this.bodies.id[body[2 * row]];
    out.b = body[2 * row + 1] < 0 ? this.rigid.joints.sideOf(id, 1) : this.bodies.id[body[2 * row + 1]];
    out.length = length[row];
    out.force = force[row];
    return out;
  }

  /** A rigid link jerks its bodies to the new length, so a winch changes it a little in each step. */
  setLinkLength(id: number, length: number): void {
    check.checkNumber('length', length, 0, MAX_DISTANCE);
    this.systems.links.setLength(this.liveLink(id), length);
    if (this.rigid.joints.has(id)) this.rigid.joints.setTetherLength(id, length);
  }

  /** Takes a link or a joint. Infinity makes it unbreakable. */
  setBreakForce(id: number, force: number): void {
    check.checkNumber('force', force, MIN_FORCE, Infinity);
    const row = this.systems.links.find(id);
    if (row >= 0) this.systems.links.setBreakForce(row, force);
    if (this.rigid.joints.has(id)) this.rigid.joints.setBreakForce(id, force);
    else if (row < 0) this.refuseId(id, 'id', "link's or joint");
  }

  addTerrain(options: T.AnyTerrainOptions): number {
    this.systems.backend.checkAlive();
    check.checkObject('options', options, 'an object with a shape');
    TERRAIN_OPTIONS.check(options);
    const id = this.ground.add(options);
    this.systems.rotation.allowFor(options);
    return id;
  }

  /** Makes one tile of a tile map solid or empty. */
  setTile(id: number, column: number, row: number, isSolid: boolean): void {
    this.ground.setTile(id, column, row, isSolid);
    this.systems.steering.reset();
  }

  /** Empties or fills the tiles of a map whose centres lie within a circle. Returns how many have changed. */
  carve(map: number, x: number, y: number, radius: number, isSolid: boolean = false): number {
    checkCircle(x, y, radius);
    const changed = this.ground.carve(map, x, y, radius, isSolid);
    if (changed > 0) this.systems.steering.reset();
    return changed;
  }

  /** Takes a piece's pivot to a point in the next step, pushing what is in its way. It then stays there. */
  moveTerrainTo(id: number, x: number, y: number, angle?: number): void {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    this.ground.moveTo(id, x, y, angle);
  }

  /** Sets a piece moving, until this is called again. It pushes bodies, and nothing slows it. */
  setTerrainMotion(id: number, motion: T.TerrainMotion): void {
    MOTION_OPTIONS.check(motion);
    this.ground.setMotion(id, motion);
  }

  /** Moves the right and bottom walls at once. Bodies that this leaves wholly outside jump to free places. */
  resize(width: number, height: number): void {
    if (this.width === undefined)
      throw new Error('this world has no walls to move: give it a width and a height');
    checkSize(width, height);
    if (width !== this.width || height !== this.height) this.editor.disturbAll();
    this.config.width = width;
    this.config.height = height;
    this.ground.placeWalls();
    for (const crowd of [...this.systems.crowds].reverse())
      rehouse(crowd, this.systems.queries, this.config, this.walls);
  }

  /** Whether a body, a link, a joint, a wall or a piece of terrain is alive. */
  has(id: number): boolean {
    return findBody(this.store, id) >= 0 || this.kindOf(id) !== undefined;
  }

  /** Removes a body with its links and joints, one of those, a wall or a piece of terrain. False for a dead id. */
  remove(id: number): boolean {
    const index = findBody(this.store, id);
    if (index >= 0) this.editor.remove(index);
    else if (this.rigidRow(id) >= 0) this.rigid.remove(this.rigidRow(id));
    else if (this.rigid.joints.has(id)) this.rigid.joints.remove(id);
    else if (this.ground.has(id)) this.ground.remove(id);
    else if (this.has(id)) this.systems.links.remove(this.liveLink(id));
    else return false;
    return true;
  }

  /** Removes every body, link and joint, and keeps the terrain. */
  clear(): void {
    while (this.rigids.count > 0) this.rigid.remove(this.rigids.count - 1);
    while (this.count > 0) this.editor.remove(this.count - 1);
  }

  /** A circle's index in `bodies` until the next removal, or -1 if the id isn't a live circle's. */
  indexOf(id: number): number {
    return findBody(this.store, id);
  }

  /** For a rigid body, x and y are its origin, and `radius` is how far it reaches from its centre of mass. For terrain, both are its pivot. */
  get(id: number): T.BodyState & T.BodyRotation;
  get<Out extends Partial<T.BodyState>>(id: number, out: Out): Out & T.BodyState & T.BodyRotation;
  get(id: number, out: Partial<T.BodyState & T.BodyRotation> = {}): Partial<T.BodyState> {
    check.checkObject('out', out, 'an object to fill with the body');
    const row = this.rigidRow(id);
    if (row >= 0) return this.rigid.edits.get(row, out);
    if (this.isTerrain(id)) return this.ground.get(id, out);
    const index = this.live(id);
    out.x = this.store.bodies.x[index];
    out.y = this.store.bodies.y[index];
    out.vx = this.store.bodies.vx[index];
    out.vy = this.store.bodies.vy[index];
    out.radius = this.store.bodies.radius[index];
    out.angle = this.store.rotation.angle[index];
    out.spin = this.store.rotation.spin[index];
    return out;
  }

  getType(id: number): T.BodyType {
    if (this.isTerrain(id)) return this.ground.pieces.get(id)?.pose ? 'kinematic' : 'static';
    const row = this.rigidRow(id);
    return row >= 0 ? this.rigid.edits.type(row) : this.editor.type(this.live(id));
  }

  /** To 32-bit precision. Infinity for all but dynamic bodies, as no push moves the others. */
  getMass(id: number): number {
    if (this.isTerrain(id)) return Infinity;
    const row = this.rigidRow(id);
    return row >= 0 ? this.rigid.edits.mass(row) : 1 / this.editor.invMass(this.live(id));
  }

  getFilter(id: number): Required<T.Filter> {
    if (this.isTerrain(id)) return unpackFilter(this.ground.pieces.get(id)?.filter ?? -1);
    const row = this.rigidRow(id);
    return unpackFilter(
      row >= 0 ? this.rigid.bodies.list.filter[row] : this.store.bodies.filter[this.live(id)],
    );
  }

  /** Puts a body or a piece of terrain somewhere else at once, through whatever lies between. */
  setPosition(id: number, x: number, y: number): void {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.edits.setPosition(row, x, y);
    } else if (this.isTerrain(id)) this.ground.jump(id, (piece) => piece.setPosition(x, y));
    else {
      const index = this.live(id);
      this.store.bodies.x[index] = x;
      this.store.bodies.y[index] = y;
      this.editor.jumped(index);
    }
  }

  /** Has no effect on a static body. */
  setVelocity(id: number, vx: number, vy: number): void {
    check.checkSpeed('vx', vx);
    check.checkSpeed('vy', vy);
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.edits.setVelocity(row, vx, vy);
      return;
    }
    const index = this.live(id);
    this.store.bodies.vx[index] = vx;
    this.store.bodies.vy[index] = vy;
    this.editor.steered(index);
  }

  /** Turns a body or a piece of terrain at once. In radians, clockwise on screen. */
  setAngle(id: number, angle: number): void {
    if (this.isTerrain(id)) this.ground.jump(id, (piece) => piece.setAngle(angle));
    else this.setRotation(id, 'angle', angle);
  }

  /** In radians a second. Has no effect on a static body. */
  setSpin(id: number, spin: number): void {
    this.setRotation(id, 'spin', spin);
  }

  /** A locked spin stays as it is set, whatever the body touches. */
  lockSpin(id: number, isLocked: boolean = true): void {
    check.checkBoolean('isLocked', isLocked);
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.edits.lockSpin(row, isLocked);
    else this.systems.rotation.lock(this.live(id), isLocked);
  }

  isAsleep(id: number): boolean {
    const row = this.rigidRow(id);
    return row >= 0
      ? this.rigid.edits.isAsleep(row)
      : (this.store.bodies.flags[this.live(id)] & ASLEEP) !== 0;
  }

  isLiquid(id: number): boolean {
    return this.rigidRow(id) < 0 && this.systems.liquid.has(this.live(id));
  }

  /** From 0, which is water, to 1, which is honey. Bodies that aren't liquid ignore it. */
  setViscosity(id: number, viscosity: number): void {
    const { liquid } = this.systems;
    liquid.numbers.checkOne('viscosity', viscosity);
    if (this.rigidRow(id) < 0) liquid.setViscosity(this.live(id), viscosity);
  }

  /** Wakes a body and those round it. Every call that changes a body does so too. */
  wake(id: number): void {
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.bodies.disturb(row);
    else this.editor.disturb(this.live(id));
  }

  /** Sets the velocity that reaches a point in one step. This is how to drive a kinematic body. */
  moveTo(id: number, x: number, y: number): void {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.edits.moveTo(row, x, y);
      return;
    }
    const index = this.live(id);
    this.store.bodies.vx[index] = (x - this.store.bodies.x[index]) / this.stepSeconds;
    this.store.bodies.vy[index] = (y - this.store.bodies.y[index]) / this.stepSeconds;
    this.editor.steered(index);
  }

  /** Changes a dynamic body's velocity by the impulse over its mass, and its spin if that acts at a point. Other bodies ignore it. */
  push(id: number, impulseX: number, impulseY: number, atX?: number, atY?: number): void {
    check.checkNumber('impulseX', impulseX, -MAX_IMPULSE, MAX_IMPULSE);
    check.checkNumber('impulseY', impulseY, -MAX_IMPULSE, MAX_IMPULSE);
    if (atX !== undefined || atY !== undefined) {
      check.checkCoordinate('atX', atX as number);
      check.checkCoordinate('atY', atY as number);
    }
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.edits.push(row, impulseX, impulseY, atX, atY);
      return;
    }
    const index = this.live(id);
    const invMass = this.editor.invMass(index);
    if (invMass === 0) return;
    this.store.bodies.vx[index] += impulseX * invMass;
    this.store.bodies.vy[index] += impulseY * invMass;
    this.editor.steered(index);
    if (atX === undefined || atY === undefined) return;
    const { x, y } = this.store.bodies;
    this.systems.rotation.twist(index, (atX - x[index]) * impulseY - (atY - y[index]) * impulseX);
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
    for (const crowd of this.systems.crowds) attract(this.store, crowd, x, y, range, pull, swirl, drag);
  }

  /**
   * One step of a chase. Each dynamic body with a category in `mask` changes its velocity, by up to `acceleration`
   * a second, towards heading for the point at `speed`. Given a tile map's id, they go round its solid tiles.
   */
  steer(
    x: number,
    y: number,
    speed: number,
    acceleration: number,
    mask: number = 0xffff,
    tiles?: number,
  ): void {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkNumber('speed', speed, 0, MAX_SPEED);
    check.checkNumber('acceleration', acceleration, 0, Infinity);
    check.checkMask(mask);
    for (const crowd of this.systems.crowds)
      this.systems.steering.steer(crowd, x, y, speed, acceleration, mask & 0xffff, tiles);
  }

  /** Slows to `speed` each faster dynamic body with a category in `mask`. It acts once, so call it before each step. */
  limitSpeed(speed: number, mask: number = 0xffff): void {
    check.checkNumber('speed', speed, 0, Infinity);
    check.checkMask(mask);
    for (const crowd of this.systems.crowds) this.systems.steering.limitSpeed(crowd, speed, mask & 0xffff);
  }

  /**
   * One step of a grab: sets a dynamic body's velocity so that it follows a point, as far as the terrain lets it.
   * Call it before each step while the body is held. Let go, it flies on. Other bodies ignore it.
   * A rigid body is held by `anchor`, a point in its own frame, and a circle always by its centre.
   */
  dragTo(id: number, x: number, y: number, anchor: T.Vector = ORIGIN): void {
    check.checkPoint('anchor', anchor);
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.step.grab.dragTo(row, x, y, anchor);
      return;
    }
    const index = this.live(id);
    this.systems.grab.dragTo(index, x, y);
  }

  /**
   * One step of a critically damped spring from each dynamic circle to its own target. The targets are in the order
   * of `bodies`. At 2 hertz a body is nine tenths of the way there in a third of a second.
   */
  pullTo(xs: ArrayLike<number>, ys: ArrayLike<number>, hertz: number): void {
    pullTo(this.store, this.editor, xs, ys, hertz);
  }

  /** Keeps the velocity. A body that isn't dynamic has the mass once it is. */
  setMass(id: number, mass: number): void {
    check.checkNumber('mass', mass, MIN_MASS, MAX_MASS);
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.reweigh(row, () => this.rigid.edits.setMass(row, mass));
    else this.systems.retyping.setMass(this.live(id), mass);
  }

  /** A body keeps all else, its mass included. One that becomes static stops. */
  setType(id: number, type: T.BodyType): void {
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.reweigh(row, () => this.rigid.edits.setType(row, type));
    else this.systems.retyping.setType(this.live(id), flagOfType(type));
  }

  setGravityScale(id: number, scale: number): void {
    check.checkNumber('scale', scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE);
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.edits.setGravityScale(row, scale);
    else this.systems.retyping.setGravityScale(this.live(id), scale);
  }

  /** Resizes a circle. Its mass changes with its area. */
  setRadius(id: number, radius: number): void {
    check.checkRadius(radius);
    this.editor.setRadius(this.live(id), radius);
  }

  /** Takes a body, a wall or a piece of terrain, as do the next two. */
  setRestitution(id: number, restitution: number): void {
    this.setMaterial(id, 'restitution', restitution);
  }

  setFriction(id: number, friction: number): void {
    this.setMaterial(id, 'friction', friction);
  }

  setRollingResistance(id: number, rollingResistance: number): void {
    this.setMaterial(id, 'rollingResistance', rollingResistance);
  }

  setDamping(id: number, damping: number): void {
    this.setRotation(id, 'damping', damping);
  }

  /** Changes the parts of a body's or a piece's filter that are given. */
  setFilter(id: number, filter: T.Filter): void {
    const row = this.rigidRow(id);
    if (row >= 0) {
      this.rigid.edits.setFilter(row, filter);
    } else if (this.isTerrain(id)) this.ground.setFilter(id, filter);
    else this.editor.setFilter(this.live(id), packFilter(filter, this.store.bodies.filter[this.live(id)]));
  }

  /** Takes a body, a link or a joint. */
  setLook(id: number, look: number): void {
    check.checkLook(look);
    const kind = this.kindOf(id);
    if (kind === 'a rigid body') this.rigids.look[this.rigidRow(id)] = look;
    else if (kind === 'a joint') this.joints.look[this.liveJoint(id)] = look;
    else if (kind === 'a link') this.links.look[this.liveLink(id)] = look;
    else this.bodies.look[this.live(id)] = look;
  }

  setData(id: number, data: number): void {
    check.checkData(data);
    const row = this.rigidRow(id);
    if (row >= 0) this.rigids.data[row] = data;
    else this.bodies.data[this.live(id)] = data;
  }

  setGravity(x: number, y: number): void {
    checkGravity(x, y);
    if (x !== this.config.gravity.x || y !== this.config.gravity.y) this.editor.disturbAll();
    this.config.gravity.x = x;
    this.config.gravity.y = y;
    writeSettings(this.store, this.config);
  }

  /** Fills `out` with the ids of the bodies that overlap a circle and have a category in `mask`. Returns how many. */
  queryCircle(x: number, y: number, radius: number, out: number[], mask: number = 0xffff): number {
    checkCircle(x, y, radius);
    check.checkObject('out', out, 'an array to fill with ids');
    check.checkMask(mask);
    return this.systems.queries.overlapping(x, y, 0, 0, radius, out, mask & 0xffff);
  }

  /** The same for an upright box, from its top left corner. */
  queryBox(
    x: number,
    y: number,
    width: number,
    height: number,
    out: number[],
    mask: number = 0xffff,
  ): number {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkNumber('width', width, 0, MAX_DISTANCE);
    check.checkNumber('height', height, 0, MAX_DISTANCE);
    check.checkObject('out', out, 'an array to fill with ids');
    check.checkMask(mask);
    return this.systems.queries.overlapping(x, y, width, height, 0, out, mask & 0xffff);
  }

  /** The id of the body with a category in `mask` whose surface is nearest a point and within `range` of it, or 0. */
  nearest(x: number, y: number, range: number = Infinity, mask: number = 0xffff): number {
    check.checkCoordinate('x', x);
    check.checkCoordinate('y', y);
    check.checkNumber('range', range, 0, Infinity);
    check.checkMask(mask);
    return this.systems.queries.nearest(x, y, Math.min(range, MAX_DISTANCE), mask & 0xffff);
  }

  /** Whether a circle overlaps a wall, or a piece of terrain with a category in `mask`. */
  overlapsTerrain(x: number, y: number, radius: number, mask: number = 0xffff): boolean {
    checkCircle(x, y, radius);
    check.checkMask(mask);
    return this.systems.queries.overlapsTerrain(x, y, radius, queryFilter(mask));
  }

  /** The first body or terrain on a line. It passes through projectiles, sensors and whatever it starts inside. */
  castRay(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    mask?: number,
    out?: T.RayHit,
  ): T.RayHit | undefined {
    return this.castCircle(x1, y1, x2, y2, 0, mask, out);
  }

  /** The same for a moving circle. The hit's `x` and `y` are where its centre is as it touches. */
  castCircle(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
    mask: number = 0xffff,
    out: T.RayHit = { id: 0, x: 0, y: 0, normalX: 0, normalY: 0, fraction: 0 },
  ): T.RayHit | undefined {
    check.checkCoordinate('x1', x1);
    check.checkCoordinate('y1', y1);
    check.checkCoordinate('x2', x2);
    check.checkCoordinate('y2', y2);
    check.checkNumber('radius', radius, 0, MAX_COORDINATE);
    check.checkMask(mask);
    check.checkObject('out', out, 'an object to fill with the hit');
    return this.systems.queries.cast(x1, y1, x2, y2, radius, mask & 0xffff, out) ? out : undefined;
  }

  /** Fills `out` with x and y of the last step's contacts, as many as fit, for debug views. Returns how many. */
  contactPoints(out: Float32Array): number {
    return this.rigid.listContactPoints(out, listContactPoints(this.store, out));
  }

  /**
   * Equal for worlds whose bodies are in the same state, whatever their ids and order. It leaves out the terrain,
   * the links, the joints, the options and the cached impulses, so only equal snapshots promise equal futures.
   */
  hash(): string {
    this.rigid.bodies.wakeIslands();
    return hashBodies(this.store, this.rigid.bodies.list);
  }

  /** All that decides the world's future. Given an earlier snapshot, it overwrites that one's memory if it can. */
  snapshot(earlier?: Uint8Array): Uint8Array<ArrayBuffer> {
    this.systems.backend.checkWhole();
    return saveSnapshot(this.systems, earlier);
  }

  /** Takes on the state of a snapshot, if it grows or has at least that world's capacity. If it throws, nothing has changed. */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.systems.backend.checkAlive();
    this.adopt(openSnapshot(bytes));
  }

  /** Ends the workers. The bodies can still be read, but the world takes no more steps or bodies. */
  dispose(): void {
    this.systems.backend.dispose();
  }

  private adopt(snapshot: Snapshot): this {
    restoreSnapshot(this.systems, snapshot);
    return this;
  }

  private setMaterial(id: number, name: keyof Material, value: number): void {
    checkMaterial(name, value);
    if (this.ground.has(id)) {
      this.ground.setMaterial(id, name, value);
      this.systems.rotation.allowFor({ [name]: value });
    } else if (this.rigidRow(id) >= 0) this.rigid.edits.set(this.rigidRow(id), name, value);
    else if (name === 'restitution') this.systems.contacts.setRestitution(this.live(id), value);
    else this.systems.rotation.set(this.live(id), name, value);
  }

  private setRotation(id: number, name: RotationName, value: number): void {
    this.systems.rotation.numbers.checkOne(name, value);
    const row = this.rigidRow(id);
    if (row >= 0) this.rigid.edits.set(row, name, value);
    else this.systems.rotation.set(this.live(id), name, value);
  }

  /** A live rigid body's row, or -1. */
  private rigidRow(id: number): number {
    return this.rigid.bodies.find(id);
  }

  /** Circles are tried first, as they are by far the commonest. */
  private isTerrain(id: number): boolean {
    return findBody(this.store, id) < 0 && this.ground.has(id);
  }

  /** A live circle's index. */
  private live(id: number, name: string = 'id'): number {
    const index = findBody(this.store, id);
    return index >= 0 ? index : this.refuseId(id, name, this.rigidRow(id) < 0 ? 'body' : 'circle');
  }

  private checkBody(id: number, name: string): void {
    if (this.rigidRow(id) < 0) this.live(id, name);
  }

  private liveLink(id: number): number {
    const row = this.systems.links.find(id);
    return row >= 0 ? row : this.refuseId(id, 'id', 'link');
  }

  private liveJoint(id: number): number {
    const row = this.rigid.joints.find(id);
    return row >= 0 ? row : this.refuseId(id, 'id', 'joint');
  }

  private kindOf(id: number): string | undefined {
    if (this.indexOf(id) >= 0) return 'a body';
    if (this.rigidRow(id) >= 0) return 'a rigid body';
    if (this.rigid.joints.find(id) >= 0) return 'a joint';
    if (this.ground.has(id)) return 'terrain';
    return this.systems.links.find(id) >= 0 ? 'a link' : undefined;
  }

  /** Says what the id is instead, if it is anything. */
  private refuseId(id: number, name: string, wanted: string): never {
    const kind = this.kindOf(id);
    const expected = `a live ${wanted}'s${name === 'id' ? '' : ' id'}`;
    if (kind) throw new RangeError(`${name} must be ${expected}, but ${id} is the id of ${kind}`);
    check.refuse(name, expected, id);
  }
}
