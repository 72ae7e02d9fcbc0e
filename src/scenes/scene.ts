/** What every stress scene offers, whether it comes from a file or from a game's rules. */
import type { LinkStyle, Renderer, RigidStyle, Style, World } from '../index.ts';
import type { MaterialName, Overrides, Rect, SceneFile } from './format.ts';
import type { Sandbox, SandboxState } from './sandbox/sandbox.ts';
import type { StreamsState } from './streams.ts';

export interface SceneOptions extends Overrides {
  /** Threads that share a step. Default: the world's. */
  threads?: number;
  /** False runs the kernel as JavaScript. */
  simd?: boolean;
  /** Measures `world.stats.serialMs` too. */
  profile?: boolean;
  /** Allows for `addWave`. With this or the next, the world grows as bodies come. */
  waves?: boolean;
  /** Allows for the sandbox's bodies. */
  tools?: boolean;
}

/** All that decides the future of a file's scene. Nothing in it changes as the scene goes on. */
export interface SceneState {
  /** The world's snapshot, and the number of bodies in it, rigid ones included. */
  readonly world: Uint8Array;
  readonly count: number;
  readonly steps: number;
  /** The set-up at the start, and as waves, resizing and changes of material have left it. */
  readonly start: SceneFile;
  readonly file: SceneFile;
  readonly random: number;
  readonly streams: StreamsState;
  readonly sandbox: SandboxState;
  /** How the lab was showing it, if that was paused or not the whole scene. */
  readonly view?: { paused: boolean; x?: number; y?: number; zoom?: number };
}

export interface Scene {
  readonly name: string;
  /** `countBodies` gives the number of bodies in it now. Game rules and waves change that. */
  readonly world: World;
  /** The part of the world to show. */
  readonly view: Rect;
  /** The low 8 bits of a body's `look` index this list. `setMaterial`, `restore` and the tools may replace it. */
  readonly styles: readonly Style[];
  /** The same for the `look` of each of `world.links`. */
  readonly linkStyles?: readonly LinkStyle[];
  /** The same for `world.rigids`. It grows when the first part is drawn. */
  readonly rigidStyles?: readonly RigidStyle[];
  /** So many of the first of `world.bodies` make up the file's ropes and sheets, until one of those is erased. */
  readonly linked?: number;
  /** Steps after which the scene is in the state that benchmarks time. */
  readonly warmUpSteps: number;
  /** Advances the rules and the world by 1/60 s. */
  step(): void;
  /**
   * Present when the world's bodies and terrain aren't the whole picture. Call it once for a renderer; it
   * returns what draws a frame, `alpha` of the way from the previous step to the last.
   */
  createView?(renderer: Renderer): SceneView;
  /** Adds a wave of bodies, and returns how many there was room for. */
  addWave?(): number;
  /** Multiplies every loose body's radius, as far as the bodies still fit. Returns the factor that was applied. */
  resize?(factor: number): number;
  /** Changes the scene's value, for all that have none of their own and for the bodies still to come. */
  setMaterial?(name: MaterialName, value: number): void;
  /** The set-up as it is now, overrides, waves and resizing included. Only scenes made from a file have it. */
  toFile?(): SceneFile;
  /** What tools act on. Like the next three, only scenes made from a file have it. */
  readonly sandbox?: Sandbox;
  /** Steps taken since the start. `restore` takes it back too. */
  readonly stepCount?: number;
  /** Given an earlier state, it may overwrite that one's snapshot. */
  snapshot?(earlier?: SceneState): SceneState;
  /** Goes back or forward to a state of this scene. */
  restore?(state: SceneState): void;
  dispose(): void;
}

export interface SceneView {
  draw(alpha: number): void;
  dispose(): void;
}

/** An entry in the list of scenes. */
export interface SceneDefinition {
  readonly name: string;
  readonly description: string;
  /** The number of bodies when `options.count` is left out. */
  readonly count: number;
  /** Present if the scene needs no game rules. Without it, the only overrides are count and seed. */
  readonly file?: SceneFile;
  create(options?: SceneOptions): Promise<Scene>;
}

/** Circles and rigid bodies together, which is what a scene's `count` means. */
export function countBodies(world: World): number {
  return world.count + world.rigids.count;
}
