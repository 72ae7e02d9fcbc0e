/**
 * Warns of calls that run, but don't do what their author must have meant: an option with a slip in its name, or
 * with the name that another engine gives it. Any other field may be the caller's own, and is passed over.
 */

import { MATERIAL_FIELDS, MATERIAL_NAMES } from './core/material.ts';
import { SHAPE_FIELDS } from './geometry/shapes.ts';
import { DRIVE_FIELDS } from './rigid/joints/options.ts';
import { RIGID_FIELDS } from './rigid/shapes.ts';
import { SURFACE_FIELDS } from './terrain/piece.ts';
import type { Vector } from './types.ts';

/** Shorter names are a slip away from too many real words: `date`, `mark`, `lock`. */
const SHORTEST_MISSPELT = 6;
/** The most field names of the caller's own that are remembered. */
const MAX_SEEN = 256;

const warned = new Set<string>();

export function warnOnce(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`Shellstorm: ${message}`);
}

/** Whether two names differ only in case, and at most one letter that is wrong, missing, extra or swapped with the next. */
function isSlipFor(typed: string, name: string): boolean {
  const [a, b] = [typed.toLowerCase(), name.toLowerCase()];
  if (a === b || name.length < SHORTEST_MISSPELT) return a === b;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restsMatch = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restsMatch(2, 2);
  return isSwap || restsMatch(1, 1) || restsMatch(0, 1) || restsMatch(1, 0);
}

type ForeignNames = Record<string, [name: string, usage: string]>;

class OptionNames {
  private readonly call: string;
  private readonly names: string[];
  private readonly foreign: Map<string, [name: string, usage: string]>;
  /** Fields that need no second look. This keeps `add` quick. */
  private readonly harmless: Set<string>;

  /** `foreign` gives, for a name from elsewhere, the option that does its job here, and how to write that. */
  constructor(call: string, names: string[], foreign: ForeignNames) {
    this.call = call;
    this.names = names;
    this.foreign = new Map(Object.entries(foreign));
    this.harmless = new Set(names);
  }

  check(options: object): void {
    for (const field in options) if (!this.harmless.has(field)) this.examine(field, options);
  }

  private examine(field: string, options: object): void {
    const [name, usage = name] = this.foreign.get(field) ?? [
      this.names.find((each) => isSlipFor(field, each)),
    ];
    if (name === undefined) {
      if (this.harmless.size < MAX_SEEN) this.harmless.add(field);
    } else if (!(name in options) && options[field as keyof object] !== undefined) {
      warnOnce(`${this.call} ignores "${field}". Use ${usage}.`);
    }
  }
}

const ENGINE_NAMES = ['simd', 'profile', 'threads'];

export const WORLD_OPTIONS = new OptionNames(
  'World',
  [
    'capacity',
    'width',
    'height',
    'open',
    'gravity',
    ...MATERIAL_NAMES,
    'stepSeconds',
    'substeps',
    'sleep',
    ...ENGINE_NAMES,
  ],
  {
    enableSleep: ['sleep', 'sleep: true'],
    enableSleeping: ['sleep', 'sleep: true'],
    allowSleep: ['sleep', 'sleep: true'],
    timestep: ['stepSeconds', 'stepSeconds'],
    timeStep: ['stepSeconds', 'stepSeconds'],
    bounciness: ['restitution', 'restitution'],
  },
);

const BODY_NAMES = [
  ...'x y radius vx vy angle spin lockSpin mass type damping gravityScale sensor events look data'.split(' '),
  ...MATERIAL_FIELDS,
];
const FOREIGN_BODY_NAMES: ForeignNames = {
  isStatic: ['type', "type: 'static'"],
  static: ['type', "type: 'static'"],
  isKinematic: ['type', "type: 'kinematic'"],
  isSensor: ['sensor', 'sensor: true'],
  velocity: ['vx', 'vx and vy'],
  linearVelocity: ['vx', 'vx and vy'],
  bounciness: ['restitution', 'restitution'],
  collisionFilter: ['mask', 'category and mask'],
  angularVelocity: ['spin', 'spin'],
  fixedRotation: ['lockSpin', 'lockSpin: true'],
  frictionAir: ['damping', 'damping'],
  linearDamping: ['damping', 'damping'],
  angularDamping: ['damping', 'damping'],
  userData: ['data', 'data, which holds a number'],
};

export const BODY_OPTIONS = new OptionNames('world.add', [...BODY_NAMES, 'liquid', 'viscosity', 'pierce'], {
  ...FOREIGN_BODY_NAMES,
  density: ['mass', 'mass, which is the area by default'],
  isLiquid: ['liquid', 'liquid: true'],
});

export const RIGID_OPTIONS = new OptionNames(
  'world.addRigid',
  [...BODY_NAMES, 'shape', 'density', ...Object.values(RIGID_FIELDS).flat()],
  { ...FOREIGN_BODY_NAMES, rotation: ['angle', 'angle'] },
);

export const JOINT_OPTIONS = new OptionNames(
  'world.join',
  ['type', 'x', 'y', 'axisX', 'axisY', ...DRIVE_FIELDS, 'breakForce', 'look'],
  {
    lowerAngle: ['min', 'min'],
    upperAngle: ['max', 'max'],
    lowerTranslation: ['min', 'min'],
    upperTranslation: ['max', 'max'],
    maxMotorTorque: ['motorForce', 'motorForce'],
    maxMotorForce: ['motorForce', 'motorForce'],
    motorTorque: ['motorForce', 'motorForce'],
    targetAngle: ['target', 'target'],
    stiffness: ['hertz', 'hertz'],
    frequencyHz: ['hertz', 'hertz'],
    damping: ['dampingRatio', 'dampingRatio'],
  },
);

export const LINK_OPTIONS = new OptionNames(
  'world.link',
  ['length', 'hertz', 'dampingRatio', 'rope', 'breakForce', 'look', 'anchorA', 'anchorB'],
  {
    pointA: ['anchorA', 'anchorA'],
    pointB: ['anchorB', 'anchorB'],
    stiffness: ['hertz', 'hertz'],
    frequencyHz: ['hertz', 'hertz'],
    damping: ['dampingRatio', 'dampingRatio'],
    minLength: ['min', 'world.join, with a slider and its min'],
    maxLength: ['rope', 'length and rope: true'],
  },
);

export const TERRAIN_OPTIONS = new OptionNames(
  'world.addTerrain',
  ['shape', ...Object.values(SHAPE_FIELDS).flat(), ...MATERIAL_FIELDS, ...SURFACE_FIELDS],
  {
    isSensor: ['sensor', 'sensor: true'],
    tangentSpeed: ['surfaceSpeed', 'surfaceSpeed'],
    rotation: ['angle', 'angle'],
    closed: ['loop', 'loop: true'],
    bounciness: ['restitution', 'restitution'],
    collisionFilter: ['mask', 'category and mask'],
  },
);

export const MOTION_OPTIONS = new OptionNames(
  'world.setTerrainMotion',
  ['vx', 'vy', 'spin', 'pivotX', 'pivotY'],
  {
    angularVelocity: ['spin', 'spin'],
    velocity: ['vx', 'vx and vy'],
  },
);

/** A live view of a world's gravity. Freezing it would make a write throw, in programs that run today. */
export function gravityView(current: () => Vector): Readonly<Vector> {
  const advise = (): void => warnOnce('a write to world.gravity does nothing. Use world.setGravity(x, y).');
  return Object.defineProperties({} as Vector, {
    x: { enumerable: true, get: () => current().x, set: advise },
    y: { enumerable: true, get: () => current().y, set: advise },
  });
}
