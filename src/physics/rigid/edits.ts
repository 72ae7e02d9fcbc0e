/** Adds rigid bodies from their options, and reads and changes them for `World`, which has checked the arguments. */

import { EVENTS } from '../contacts/constants.ts';
import { BodyDef, TYPE_FLAGS, typeOf } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import type { Config } from '../core/config.ts';
import { ASLEEP, DYNAMIC, MOVES, PROJECTILE } from '../core/constants.ts';
import { packFilter } from '../core/filter.ts';
import { issueId } from '../core/ids.ts';
import { MAX_MASS, MIN_MASS } from '../core/limits.ts';
import { readMaterial } from '../core/material.ts';
import { SPIN_LOCKED } from '../friction/constants.ts';
import { type RotationName, rotationFields } from '../friction/rotation.ts';
import type { BodyOptions, BodyRotation, BodyState, BodyType, Filter } from '../types.ts';
import type { RigidBodies } from './bodies.ts';
import * as R from './constants.ts';
import { Shape } from './shapes.ts';
import type { Shared } from './shared.ts';
import type { RigidOptions } from './types.ts';

/** What a rigid body is made of where neither it nor the world says, so that crates stack. */
const RIGID_MATERIAL = { restitution: 0, friction: 0.6, rollingResistance: 0 };

const TRAIT_WORDS = {
  friction: R.FRICTION,
  restitution: R.RESTITUTION,
  rollingResistance: R.ROLLING_RESISTANCE,
  damping: R.DAMPING,
};

function flagOfRigidType(type: BodyType): number {
  const flag = TYPE_FLAGS.get(type) ?? PROJECTILE;
  return flag === PROJECTILE ? check.refuse('type', 'one of dynamic, static, kinematic', type) : flag;
}

/**
 * The options that a rigid body shares with a circle. They always have this one shape, with numbers where `BodyDef` reads
 * them, or V8 would box those of every circle that it read afterwards. Its material is read apart.
 */
function asCircle(options: RigidOptions, mass: number): BodyOptions {
  const {
    x,
    y,
    vx = 0,
    vy = 0,
    gravityScale = 1,
    restitution = 0,
    look,
    data,
    type,
    sensor,
    category,
    mask,
  } = options;
  return {
    x,
    y,
    radius: 1,
    vx,
    vy,
    mass,
    gravityScale,
    restitution,
    look,
    data,
    type,
    sensor,
    category,
    mask,
  };
}

export class RigidEdits {
  private readonly shared: Shared;
  private readonly bodies: RigidBodies;
  private readonly config: Config;
  private readonly next = new BodyDef();
  private readonly numbers = rotationFields();

  constructor(shared: Shared, config: Config) {
    this.shared = shared;
    this.bodies = shared.bodies;
    this.config = config;
  }

  /** Returns its id. It checks all before it changes anything. */
  add(options: RigidOptions): number {
    const { bodies, next, numbers } = this;
    const shape = new Shape(options);
    const { mass = shape.mass, angle = 0, spin = 0, damping = 0, type = 'dynamic' } = options;
    flagOfRigidType(type);
    if ((options as BodyOptions).liquid === true) check.refuse('liquid', 'false for a rigid body', true);
    check.checkNumber(options.mass === undefined ? 'density × area' : 'mass', mass, MIN_MASS, MAX_MASS);
    next.read(asCircle(options, mass), this.config);
    numbers.checkOne('angle', angle);
    numbers.checkOne('spin', spin);
    numbers.checkOne('damping', damping);
    const material = readMaterial(options, readMaterial(this.config, RIGID_MATERIAL));
    const events = check.isOn('events', options.events) ? EVENTS : 0;
    const lock = check.isOn('lockSpin', options.lockSpin) ? SPIN_LOCKED : 0;
    bodies.checkRoom(shape);

    this.shared.circles.enable(R.RIGID);
    const row = bodies.add(issueId(this.shared.store), next.flags | events | lock, shape);
    const { list } = bodies;
    const { values, at } = next.numbers;
    const own = row * R.TRAITS;
    list.traits[own + R.OWN_MASS] = mass;
    list.traits[own + R.GYRATION] = shape.gyration;
    list.traits[own + R.GRAVITY_SCALE] = values[at.gravityScale] + 0;
    this.weigh(row);
    for (const [name, value] of Object.entries({ ...material, damping }))
      list.traits[own + TRAIT_WORDS[name as keyof typeof TRAIT_WORDS]] = value + 0;
    list.filter[row] = next.filter;
    list.look[row] = options.look ?? 0;
    list.data[row] = options.data ?? 0;
    list.spin[row] = spin;
    this.setVelocity(row, values[at.vx], values[at.vy]);
    bodies.jumpTo(row, options.x, options.y, angle);
    return list.id[row];
  }

  get(row: number, out: Partial<BodyState & BodyRotation>): Partial<BodyState> {
    const { list } = this.bodies;
    out.x = list.x[row];
    out.y = list.y[row];
    out.vx = list.vx[row];
    out.vy = list.vy[row];
    out.radius = list.traits[row * R.TRAITS + R.REACH];
    out.angle = list.angle[row];
    out.spin = list.spin[row];
    return out;
  }

  type(row: number): BodyType {
    return typeOf(this.bodies.list.flags[row]);
  }

  mass(row: number): number {
    return 1 / this.bodies.list.traits[row * R.TRAITS + R.INV_MASS];
  }

  isAsleep(row: number): boolean {
    this.bodies.wakeIslands();
    return (this.bodies.list.flags[row] & ASLEEP) !== 0;
  }

  setPosition(row: number, x: number, y: number): void {
    const { bodies } = this;
    bodies.disturb(row);
    bodies.jumpTo(row, x, y, bodies.list.pose[row * R.POSE + R.ANGLE]);
  }

  setVelocity(row: number, vx: number, vy: number): void {
    const { list } = this.bodies;
    list.vx[row] = vx;
    list.vy[row] = vy;
    this.bodies.steered(row);
  }

  moveTo(row: number, x: number, y: number): void {
    const { list } = this.bodies;
    const { stepSeconds } = this.config;
    this.setVelocity(row, (x - list.x[row]) / stepSeconds, (y - list.y[row]) / stepSeconds);
  }

  /** Without a point, at the centre of mass. */
  push(row: number, impulseX: number, impulseY: number, atX?: number, atY?: number): void {
    const { vx, vy, spin, pose, traits, flags } = this.bodies.list;
    const invMass = traits[row * R.TRAITS + R.INV_MASS];
    if (invMass === 0) return;
    vx[row] += impulseX * invMass;
    vy[row] += impulseY * invMass;
    if (atX !== undefined && atY !== undefined && (flags[row] & SPIN_LOCKED) === 0) {
      const torque =
        (atX - pose[row * R.POSE + R.X]) * impulseY - (atY - pose[row * R.POSE + R.Y]) * impulseX;
      spin[row] += torque * traits[row * R.TRAITS + R.INV_INERTIA];
    }
    this.bodies.steered(row);
  }

  set(row: number, name: RotationName | 'restitution', value: number): void {
    const { bodies } = this;
    const { list } = bodies;
    if (name === 'spin') {
      list.spin[row] = value;
      bodies.steered(row);
      return;
    }
    bodies.disturb(row);
    if (name === 'angle') bodies.jumpTo(row, list.x[row], list.y[row], value);
    else list.traits[row * R.TRAITS + TRAIT_WORDS[name]] = value + 0;
  }

  lockSpin(row: number, isLocked: boolean): void {
    this.bodies.rouse(row);
    this.bodies.setFlag(row, SPIN_LOCKED, isLocked);
  }

  setFilter(row: number, filter: Filter): void {
    const { list } = this.bodies;
    list.filter[row] = packFilter(filter, list.filter[row]);
    this.bodies.disturb(row);
  }

  setMass(row: number, mass: number): void {
    this.bodies.disturb(row);
    this.bodies.list.traits[row * R.TRAITS + R.OWN_MASS] = mass;
    this.weigh(row);
  }

  setGravityScale(row: number, scale: number): void {
    const { traits } = this.bodies.list;
    if (traits[row * R.TRAITS + R.GRAVITY_SCALE] === scale) return;
    this.bodies.disturb(row);
    traits[row * R.TRAITS + R.GRAVITY_SCALE] = scale + 0;
  }

  setType(row: number, type: BodyType): void {
    const { bodies } = this;
    const flag = flagOfRigidType(type);
    if ((bodies.list.flags[row] & MOVES) === flag) return;
    bodies.disturb(row);
    bodies.setFlag(row, MOVES, false);
    bodies.setFlag(row, flag, true);
    bodies.steered(row);
    if (flag === 0) bodies.holdStill(row);
    this.weigh(row);
  }

  /** Follows its mass or its type. */
  private weigh(row: number): void {
    const { traits, flags } = this.bodies.list;
    const own = row * R.TRAITS;
    const mass = (flags[row] & DYNAMIC) === 0 ? Infinity : traits[own + R.OWN_MASS];
    traits[own + R.INV_MASS] = 1 / mass;
    traits[own + R.INV_INERTIA] = 1 / (mass * traits[own + R.GYRATION]);
  }
}
