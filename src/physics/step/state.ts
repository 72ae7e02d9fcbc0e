/** Every array that a step reads or writes. They share one buffer, which workers and the SIMD kernel see too. */

import { type Arena, wordsOf } from '../arena.ts';
import { Grid, MAX_LEVELS } from '../grid/grid.ts';
import { STRIP } from '../grid/packing.ts';
import { Pieces } from '../terrain/pieces.ts';
import { GROUP, MAX_OWNED } from './layout.ts';

/** Room in a strip, in contacts for each body. A tight pile uses half of it. */
const ROOM_PER_BODY = 6;
/** Extra groups in a strip, for the lanes left empty in the last group of each colour. */
const SPARE_GROUPS = 64;

/** Places in `StepState.counts`. */
export const BODIES = 0;
/** Bodies in the grid: all but the projectiles. */
export const SOLIDS = 1;

/** Places in a strip's record in `StepState.strips`, which fills a cache line. */
export const STRIP_RECORD = 16;
/** A strip's groups with the terrain come first. */
export const TERRAIN_GROUPS = 0;
export const GROUPS = 1;
export const CONTACTS = 2;
/** The flags of all the bodies in its contacts, together. */
export const FLAGS_SEEN = 3;

/** The records of layout.ts. */
export class Records {
  readonly pose: Float32Array;
  readonly matter: Float32Array;
  readonly tags: Int32Array;

  constructor(arena: Arena, count: number) {
    this.pose = arena.take(Float32Array, count * 4);
    this.matter = arena.take(Float32Array, count * 4);
    this.tags = arena.take(Int32Array, count * 4);
  }
}

export class StepState {
  readonly capacity: number;
  readonly counts: Int32Array;
  readonly settings: Float32Array;

  /** The public arrays, in a stable order. Projectiles live only here. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly previousX: Float32Array;
  readonly previousY: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  readonly radius: Float32Array;
  readonly filter: Int32Array;
  readonly flags: Uint8Array;
  /** Each public index's place in `kept`, or -1 for a projectile. */
  readonly place: Int32Array;

  /** The solid bodies between steps, in the order that the last step left them. */
  readonly kept: Records;
  /** It sorts a circle round each kept body's path. */
  readonly grid: Grid;
  /** The solid bodies during a step. Past the capacity lies a massless, still record for each strip. */
  readonly sorted: Records;
  readonly motion: Float32Array;
  /** 1 for a sorted body whose move must be checked against the terrain. */
  readonly suspect: Uint8Array;

  readonly terrain: Pieces;

  readonly strips: Int32Array;
  readonly groupsPerStrip: number;
  /** Two views of the contact groups. */
  readonly contacts: Float32Array;
  readonly contactBodies: Int32Array;
  /** The piece of terrain in each lane of a strip's terrain groups. */
  readonly contactPiece: Int16Array;
  readonly terrainLanes: number;
  /** See waves.ts. */
  readonly reachLow: Int32Array;
  readonly reachHigh: Int32Array;
  /** Strips in the order of their waves. */
  readonly schedule: Int32Array;

  /** Impulses from the last step: see held.ts. `stripHolds` is 1 for a strip that may have some. */
  readonly stripHolds: Uint8Array;
  readonly heldCount: Uint8Array;
  readonly heldPartner: Int32Array;
  readonly heldImpulse: Float32Array;

  /** Hits of each strip-sized run of public indices, packed at the run's start. */
  readonly hitCount: Int32Array;
  readonly hitProjectile: Int32Array;
  /** A public index, or `~piece`. */
  readonly hitTarget: Int32Array;

  constructor(arena: Arena, capacity: number) {
    const strips = stripsFor(capacity);
    const floats = (): Float32Array => arena.take(Float32Array, capacity);
    this.capacity = capacity;
    const records = stillBody(this, strips);
    this.counts = arena.take(Int32Array, 2);
    this.settings = arena.take(Float32Array, 3);

    this.x = floats();
    this.y = floats();
    this.previousX = floats();
    this.previousY = floats();
    this.vx = floats();
    this.vy = floats();
    this.radius = floats();
    this.filter = arena.take(Int32Array, capacity);
    this.flags = arena.take(Uint8Array, capacity);
    this.place = arena.take(Int32Array, capacity);

    this.kept = new Records(arena, capacity);
    this.grid = new Grid(arena, capacity);
    this.sorted = new Records(arena, records);
    this.motion = arena.take(Float32Array, records * 4);
    this.suspect = arena.take(Uint8Array, capacity);
    this.terrain = new Pieces(arena);

    this.strips = arena.take(Int32Array, strips * STRIP_RECORD);
    this.groupsPerStrip = Math.ceil((Math.min(capacity, STRIP) * ROOM_PER_BODY) / 4) + SPARE_GROUPS;
    this.contacts = arena.take(Float32Array, strips * this.groupsPerStrip * GROUP);
    this.contactBodies = wordsOf(this.contacts);
    this.terrainLanes = (this.groupsPerStrip >> 2) * 4;
    this.contactPiece = arena.take(Int16Array, strips * this.terrainLanes);
    this.reachLow = arena.take(Int32Array, strips * MAX_LEVELS);
    this.reachHigh = arena.take(Int32Array, strips * MAX_LEVELS);
    this.schedule = arena.take(Int32Array, strips);

    this.stripHolds = arena.take(Uint8Array, strips);
    this.heldCount = arena.take(Uint8Array, records);
    this.heldPartner = arena.take(Int32Array, records * MAX_OWNED);
    this.heldImpulse = arena.take(Float32Array, records * MAX_OWNED);

    this.hitCount = arena.take(Int32Array, strips);
    this.hitProjectile = arena.take(Int32Array, capacity);
    this.hitTarget = arena.take(Int32Array, capacity);
  }
}

export function stripsFor(count: number): number {
  return Math.ceil(count / STRIP);
}

/** The sorted index past a strip's last body. */
export function stripEnd(state: StepState, strip: number): number {
  return Math.min(state.counts[SOLIDS], (strip + 1) * STRIP);
}

/** The record that stands for terrain, and fills empty lanes. Each strip's has a cache line to itself. */
export function stillBody(state: StepState, strip: number): number {
  return state.capacity + (strip + 1) * 4;
}

/** The word at which one of a strip's groups begins. */
export function groupAt(state: StepState, strip: number, group: number): number {
  return (strip * state.groupsPerStrip + group) * GROUP;
}

/** The word of a strip's `n`th lane. Add a field's offset to reach that field. */
export function laneAt(firstWord: number, n: number): number {
  return firstWord + (n >> 2) * GROUP + (n & 3);
}

/** Whether two packed filters let their owners meet. */
export function filtersMeet(a: number, b: number): boolean {
  return (a & (b >>> 16)) !== 0 && (b & (a >>> 16)) !== 0;
}
