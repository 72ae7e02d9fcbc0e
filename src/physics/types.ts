/** The shapes of the physics API. Lengths are in any one unit, time is in seconds, and y points down. */

export interface Vector {
  x: number;
  y: number;
}

export type Side = 'left' | 'right' | 'top' | 'bottom';

/** How a world runs. None of these changes a result. */
export interface EngineOptions {
  /** False runs the kernel as JavaScript, in place of WebAssembly. */
  simd?: boolean;
  /** True also measures `stats.serialMs`, at the cost of some hundred clock readings a step. */
  profile?: boolean;
}

export interface ThreadedEngineOptions extends EngineOptions {
  /** Threads that share a step, the caller's included. Default: one a core, less one in a browser with many, as far as the bodies can use them. */
  threads?: number;
}

/** A world's are the defaults of its bodies, walls and terrain. Where it names none, a wall or piece takes each body's. */
export interface MaterialOptions {
  /** From 0 to 1. A contact takes the larger of its two sides' values. A body's default: 0.8. */
  restitution?: number;
  /** Coulomb's coefficient. A contact takes the geometric mean of its two sides' values. A body's default: 0. */
  friction?: number;
  /**
   * Limits the torque against rolling to this share of the smaller radius × the normal force. A contact takes the
   * larger of its two sides' values. A body's default: 0.
   */
  rollingResistance?: number;
}

export interface WorldOptions extends EngineOptions, MaterialOptions {
  /** The most bodies alive at once, projectiles included. At most `MAX_BODIES`. Without it, the world grows as it needs. */
  capacity?: number;
  /** With `height`, puts walls round 0..width by 0..height. */
  width?: number;
  height?: number;
  /** Sides left without a wall. The other walls go on for ever past an open side. */
  open?: readonly Side[];
  /** Default: none. */
  gravity?: Vector;
  /** The time that `step` advances by. Default: 1/60. */
  stepSeconds?: number;
  /** Fixes the parts that a step is solved in. Without it, the world takes from 4 to 64, as its loads need. */
  substeps?: number;
  /** Lets dynamic bodies that have come to rest sleep, at next to no cost, until something disturbs them. Default: false. */
  sleep?: boolean;
}

export interface ThreadedWorldOptions extends WorldOptions, ThreadedEngineOptions {}

export type BodyType = 'dynamic' | 'static' | 'kinematic' | 'projectile';

/** Two things meet only if each one's `mask` has a bit of the other's `category`. Both hold 16 bits. */
export interface Filter {
  /** Default: 1. */
  category?: number;
  /** Default: 0xffff. */
  mask?: number;
}

export interface BodyOptions extends Filter, MaterialOptions {
  x: number;
  y: number;
  radius: number;
  vx?: number;
  vy?: number;
  /** Default: the area. */
  mass?: number;
  /** Default: 'dynamic'. Static and kinematic bodies push dynamic ones and are never pushed. */
  type?: BodyType;
  /** Radians, clockwise on screen. Default: 0, as for `spin`, which is in radians a second. */
  angle?: number;
  spin?: number;
  /** Keeps the spin as it is set, whatever the body touches. */
  lockSpin?: boolean;
  /** The rate at which a dynamic body loses its velocity and spin: 1 leaves about 37% after a second. Default: 0. */
  damping?: number;
  /**
   * Makes a dynamic body a drop of liquid. It takes up (2 × radius)² at rest, whatever its mass. It never bounces
   * or sleeps, and doesn't take the world's friction.
   */
  liquid?: boolean;
  /** For liquid: from 0, which is water and the default, to 1, which is honey. */
  viscosity?: number;
  /** Multiplies gravity for this body. Default: 1. */
  gravityScale?: number;
  /**
   * A sensor passes through bodies, and lists each one that it overlaps in `world.contacts`, static and
   * kinematic ones too. Projectiles pass through it. Terrain still stops a dynamic sensor.
   */
  sensor?: boolean;
  /** Lists this body's collisions in `world.contacts`. */
  events?: boolean;
  /** For a projectile, the bodies that it hits and flies on through, before one stops it. Default: 0. */
  pierce?: number;
  /** 32 bits for the renderer, which follow the body in `world.bodies.look`. */
  look?: number;
  /** Any number of the caller's, which follows the body in `world.bodies.data`. */
  data?: number;
}

export interface BodyState {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
}

export interface BodyRotation {
  angle: number;
  spin: number;
}

/**
 * Every live body, projectiles included, at indices 0 to `count - 1`. The arrays are copies for reading: a write
 * to one moves no body, so use `setPosition`, `setVelocity` and `setRadius`. Only `look` and `data` may be written.
 * They are always current. Only a world that grows replaces them, in `add`, `link` or `restore`.
 * A step keeps their order; `remove` moves the last body into the gap.
 */
export interface BodyArrays {
  readonly count: number;
  readonly id: Readonly<Float64Array>;
  readonly x: Readonly<Float32Array>;
  readonly y: Readonly<Float32Array>;
  /** Where the body was before the last step, for drawing between steps. */
  readonly previousX: Readonly<Float32Array>;
  readonly previousY: Readonly<Float32Array>;
  readonly vx: Readonly<Float32Array>;
  readonly vy: Readonly<Float32Array>;
  readonly radius: Readonly<Float32Array>;
  /** False until the world first has an angle, a spin, friction or damping. Till then the next three hold 0. */
  readonly turning: boolean;
  readonly angle: Readonly<Float32Array>;
  readonly previousAngle: Readonly<Float32Array>;
  readonly spin: Readonly<Float32Array>;
  readonly look: Uint32Array;
  readonly data: Float64Array;
}

export interface LinkOptions {
  /** Between its two ends. Default: their present distance. */
  length?: number;
  /** For a rigid body: where that end is, in the body's own frame. Default: its origin. */
  anchorA?: Vector;
  anchorB?: Vector;
  /** Makes it a spring, on which the two bodies alone would swing so many times a second. Default: 0, which is rigid. */
  hertz?: number;
  /** For a spring: 1 just stops it from swinging. Default: 0. */
  dampingRatio?: number;
  /** A rope only pulls, and is slack while its ends are nearer than its length. */
  rope?: boolean;
  /** It breaks in a step in which it pulls or pushes harder than this. Default: Infinity. */
  breakForce?: number;
  /** 32 bits for the renderer, which follow the link in `world.links.look`. */
  look?: number;
}

export interface LinkState {
  /** The ids of its bodies. */
  a: number;
  b: number;
  length: number;
  /** Its mean pull in the last step. Negative for a push. */
  force: number;
}

/** Every live link, at indices 0 to `count - 1`. They are kept as `BodyArrays` are, and only `look` may be written. */
export interface LinkArrays {
  readonly count: number;
  readonly id: Readonly<Float64Array>;
  /** Two for each link: the indices of its bodies in `world.bodies`, or -1 for a rigid body. */
  readonly body: Readonly<Int32Array>;
  /** Four for each link: x and y of its first end, and of its second. */
  readonly ends: Readonly<Float32Array>;
  readonly previousEnds: Readonly<Float32Array>;
  readonly length: Readonly<Float32Array>;
  readonly force: Readonly<Float32Array>;
  /** The force as a share of `breakForce`, from 0 to 1. */
  readonly strain: Readonly<Float32Array>;
  readonly look: Uint32Array;
}

/** The links and joints that broke in the last step, and so are gone. A step may replace the arrays with larger ones. */
export interface Breaks {
  readonly count: number;
  readonly link: Float64Array;
  /** The ids of its bodies. */
  readonly a: Float64Array;
  readonly b: Float64Array;
  /** The pull that broke it. Negative for a push. */
  readonly force: Float32Array;
}

/** The simple shapes of terrain. Programs tell these three apart by elimination, so the others have a type of their own. */
export type TerrainShape =
  /** By its top left corner, before `angle` turns it about its centre, in radians clockwise. */
  | { shape: 'box'; x: number; y: number; width: number; height: number; angle?: number }
  | { shape: 'circle'; x: number; y: number; radius: number }
  /** Its ends are round, and `radius` is half its thickness. */
  | { shape: 'segment'; x1: number; y1: number; x2: number; y2: number; radius?: number };

/** `points` are x0, y0, x1, y1 and so on. */
export type AnyTerrainShape =
  | TerrainShape
  /** Convex or not, in either winding. It must not cross itself. */
  | { shape: 'polygon'; points: ArrayLike<number> }
  /** Segments through the points. `loop` joins the last to the first. */
  | { shape: 'chain'; points: ArrayLike<number>; radius?: number; loop?: boolean }
  /** A hollow circle. `radius` is the hollow's, and `thickness` goes outward from it. */
  | { shape: 'ring'; x: number; y: number; radius: number; thickness?: number }
  /** Square tiles from a top left corner, row by row. Any value but 0 is solid. */
  | {
      shape: 'tiles';
      x: number;
      y: number;
      size: number;
      columns: number;
      solid: ArrayLike<number>;
      /** Makes a stair of tiles act as the slope that it draws. For maps whose tiles are smaller than the bodies. */
      smooth?: boolean;
    };

export interface SurfaceOptions extends Filter, MaterialOptions {
  /** The side from which it is solid: `{ x: 0, y: -1 }` for a ledge that bodies jump up through. */
  oneWay?: Vector;
  /** How fast its surface runs clockwise round it, as a belt does. It carries bodies by friction. Default: 0. */
  surfaceSpeed?: number;
  /** A sensor stops nothing, and lists each body that it overlaps in `world.contacts`. */
  sensor?: boolean;
}

export type TerrainOptions = TerrainShape & SurfaceOptions;
export type AnyTerrainOptions = AnyTerrainShape & SurfaceOptions;

export interface TerrainMotion {
  /** Default: 0, as for `vy` and `spin`. */
  vx?: number;
  vy?: number;
  /** Radians a second, clockwise on screen. */
  spin?: number;
  /** The point that it turns about, which travels with it. Default: the last one given, and at first its centre. */
  pivotX?: number;
  pivotY?: number;
}

/** Where a piece has moved to: its point (pivotX, pivotY) is now at (x, y), and it has turned by `angle` about that. */
export interface TerrainPose {
  readonly pivotX: number;
  readonly pivotY: number;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  /** The same before the last step, for drawing between steps. */
  readonly previousX: number;
  readonly previousY: number;
  readonly previousAngle: number;
}

/** A piece as it was added. It has a `pose` once it has been given a motion. */
export type TerrainEntry<Options = AnyTerrainOptions> = Options & {
  id: number;
  pose?: TerrainPose;
  /** For a tile map: a number for each row, which changes whenever a tile of that row does. */
  rowVersions?: Readonly<Uint32Array>;
};

/**
 * The hits of the last step, each projectile's in order. Unless it pierced, it has stopped at the hit, and hits nothing
 * more until it is given a velocity. Removing bodies leaves the list as it is, so check `world.has` while reading.
 * A step may replace the arrays with larger ones.
 */
export interface Hits {
  readonly count: number;
  readonly projectile: Float64Array;
  /** A body, a wall or a piece of terrain. */
  readonly target: Float64Array;
  /** The projectile's velocity as it hit. */
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  /** 1 if it flew on through the target. */
  readonly pierced: Uint8Array;
}

/** Pairs of ids. A step may replace the arrays with larger ones. */
export interface Pairs {
  readonly count: number;
  /** A sensor, or a body that asked for events. */
  readonly a: Float64Array;
  /** A body, a wall or a piece of terrain. */
  readonly b: Float64Array;
}

/** The pairs that touched during the last step, each once. */
export interface Contacts extends Pairs {
  /** 1 if the pair didn't touch in the step before. */
  readonly began: Uint8Array;
  /** The unit vector from `a` towards `b`. */
  readonly normalX: Float32Array;
  readonly normalY: Float32Array;
  /** How fast the two were closing as they met. */
  readonly speed: Float32Array;
}

export interface RayHit {
  /** A body, a wall or a piece of terrain. */
  id: number;
  x: number;
  y: number;
  /** Points out of what was hit. */
  normalX: number;
  normalY: number;
  /** How far along the ray, from 0 to 1. */
  fraction: number;
}

export type PhaseName = 'sort' | 'contacts' | 'projectiles' | 'solve' | 'finish';

/** Figures of the last step. The object is updated in place. */
export interface StepStats {
  readonly stepMs: number;
  /** `contacts` includes the pair search. */
  readonly phaseMs: Readonly<Record<PhaseName, number>>;
  /** Time that threads can't share. Measured only with the `profile` option. */
  readonly serialMs: number;
  /** Dynamic bodies of both kinds that aren't asleep now. */
  readonly awake: number;
  readonly contacts: number;
  /** Contacts that had to wait for a later step, as in a heap on one spot. Normally 0. */
  readonly deferred: number;
  /** The memory that the world's arrays reserve, without those of features that it hasn't used, which it never touches. */
  readonly bytes: number;
}

/** The code that runs the step. */
export interface Engine {
  readonly simd: boolean;
  /** Threads at work now. Small worlds use one. */
  readonly threads: number;
  /** Why it has less than was asked for, as a sentence, or an empty string. */
  readonly note: string;
}
