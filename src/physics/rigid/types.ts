/** The shapes of the API for rigid bodies and joints. */

import type { BodyOptions, BodyType } from '../types.ts';

/** Each lies round its own origin. */
export type SimpleShape =
  | { shape: 'box'; width: number; height: number }
  /** `length` is between the centres of its caps, along x. */
  | { shape: 'capsule'; length: number; radius: number }
  | { shape: 'circle'; radius: number }
  /** x0, y0, x1, y1 and so on. Convex or not, in either winding. It must not cross itself. */
  | { shape: 'polygon'; points: ArrayLike<number> };

/** It is turned by `angle` about its own origin, which lies at (x, y) from the body's. All three default to 0. */
export type CompoundPart = SimpleShape & { x?: number; y?: number; angle?: number; density?: number };

export type RigidShape = SimpleShape | { shape: 'compound'; parts: readonly CompoundPart[] };

export interface RigidBodyOptions
  extends Omit<BodyOptions, 'radius' | 'type' | 'liquid' | 'viscosity' | 'pierce'> {
  type?: Exclude<BodyType, 'projectile'>;
  /** Mass over area. `mass` wins over it. Default: 1. */
  density?: number;
}

/** Where neither it nor the world names a material, it has friction 0.6 and restitution 0. */
export type RigidOptions = RigidShape & RigidBodyOptions;

/** Every live rigid body, at indices 0 to `count - 1`. They are kept as `BodyArrays` are, and `addRigid` or `restore` may replace them. */
export interface RigidArrays {
  readonly count: number;
  readonly id: Readonly<Float64Array>;
  /** Of its origin. */
  readonly x: Readonly<Float32Array>;
  readonly y: Readonly<Float32Array>;
  readonly angle: Readonly<Float32Array>;
  readonly previousX: Readonly<Float32Array>;
  readonly previousY: Readonly<Float32Array>;
  readonly previousAngle: Readonly<Float32Array>;
  /** Of its centre of mass. */
  readonly vx: Readonly<Float32Array>;
  readonly vy: Readonly<Float32Array>;
  readonly spin: Readonly<Float32Array>;
  readonly look: Uint32Array;
  readonly data: Float64Array;
  readonly parts: RigidParts;
}

/** The convex parts that the rigid bodies are cut into, for drawing. A body's parts follow each other. */
export interface RigidParts {
  readonly count: number;
  /** It changes whenever these arrays do. A step never changes them. */
  readonly version: number;
  /** The body's index in `world.rigids`, or -1 for a gap. */
  readonly body: Readonly<Int32Array>;
  /** 0 for a box, 1 for a capsule or a circle, and 2 for a piece of a polygon. */
  readonly kind: Readonly<Uint8Array>;
  /**
   * Eight for each part: x and y of four corners in the body's own frame, clockwise on screen, and for a box from its top
   * left. A triangle repeats its last. A capsule has the centres of its caps, and repeats the second.
   */
  readonly points: Readonly<Float32Array>;
  /** A capsule's. 0 for the others. */
  readonly radius: Readonly<Float32Array>;
  /** Bit k is set if the edge from corner k to the next lies inside its polygon. */
  readonly seams: Readonly<Uint8Array>;
}

export type JointType = 'hinge' | 'slider' | 'wheel' | 'weld';

interface JointBase {
  /** A point of the world, as the two sides stand now. */
  x: number;
  y: number;
  /** It breaks in a step in which it bears more force than this. Default: Infinity. */
  breakForce?: number;
  /** 32 bits of the caller's, which follow the joint in `world.joints.look`. */
  look?: number;
}

/** A joint's position is the second side's angle or travel relative to the first, from 0 as they are joined. */
export interface JointDrive {
  /** Limits of the position. Default: none. */
  min?: number;
  max?: number;
  /** The speed that the motor seeks. Default: 0. */
  motorSpeed?: number;
  /** The most that it uses, which is a torque for what turns. Default: Infinity with a `motorSpeed`, and otherwise 0. */
  motorForce?: number;
  /** Adds a spring, on which the two sides alone would swing so many times a second. Default: 0, which is none. */
  hertz?: number;
  /** 1 just stops the spring from swinging. Default: 0. */
  dampingRatio?: number;
  /** The position at which the spring rests. Default: 0. */
  target?: number;
}

export type JointOptions = JointBase &
  (
    | ({ type: 'hinge' } & JointDrive)
    /** A wheel's limits and spring act along its axis, and its motor turns it. */
    | ({ type: 'slider' | 'wheel'; axisX: number; axisY: number } & JointDrive)
    | { type: 'weld' }
  );

export interface JointState {
  /** The ids of its sides. The first is 0 for the world. */
  a: number;
  b: number;
  position: number;
  /** How fast the position changes. */
  speed: number;
  /** The size of the mean force between its sides in the last step. */
  force: number;
}

/** Every live joint, at indices 0 to `count - 1`. They are kept as `LinkArrays` are, and a link layer can draw them. */
export interface JointArrays {
  readonly count: number;
  readonly id: Readonly<Float64Array>;
  /** Four for each joint: x and y of its anchor on the first side, and on the second. */
  readonly ends: Readonly<Float32Array>;
  readonly previousEnds: Readonly<Float32Array>;
  readonly position: Readonly<Float32Array>;
  readonly speed: Readonly<Float32Array>;
  readonly force: Readonly<Float32Array>;
  /** The force as a share of `breakForce`, from 0 to 1. */
  readonly strain: Readonly<Float32Array>;
  readonly look: Uint32Array;
}
