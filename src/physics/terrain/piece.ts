/** A piece of terrain between steps: what a program sees of it, its parts, and how it moves. */

import * as check from '../core/check.ts';
import { packFilter, unpackFilter } from '../core/filter.ts';
import { MAX_ANGLE, MAX_TERRAIN_SPIN } from '../core/limits.ts';
import { type Material, readMaterial } from '../core/material.ts';
import { RING, TILES } from '../geometry/parts.ts';
import { centreOf, type Outline, outlinesOf, readShape } from '../geometry/shapes.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';
import type * as T from '../types.ts';

export type Pose = { -readonly [Key in keyof T.TerrainPose]: number };

export type TileMap = Piece & {
  entry: Extract<T.AnyTerrainShape, { shape: 'tiles' }> & { rowVersions: Uint32Array };
  solid: Uint8Array;
};

/** The options of every shape, besides its material and its filter. */
export const SURFACE_FIELDS = ['oneWay', 'surfaceSpeed', 'sensor'];

export class Piece {
  entry: T.TerrainEntry;
  readonly outlines: Outline[];
  filter: number;
  readonly material: Material;
  /** Absent until it is first given a motion. */
  pose: Pose | undefined = undefined;
  vx = 0;
  vy = 0;
  spin = 0;
  /** Whether it stops after the coming step. */
  isArriving = false;
  /** Its row in the table of pieces, and its first rows in those of parts and of tiles. */
  row = 0;
  firstPart = 0;
  firstTile = 0;

  /** Throws for bad options. */
  constructor(options: T.AnyTerrainOptions, id: number, defaults: Material) {
    const { pose: _, rowVersions: __, ...shape } = readShape(options as T.TerrainEntry);
    this.material = readMaterial(options, defaults);
    this.filter = packFilter(options);
    check.checkSpeed('surfaceSpeed', shape.surfaceSpeed ?? 0);
    check.isOn('sensor', shape.sensor);
    if (shape.oneWay !== undefined) shape.oneWay = readDirection('oneWay', shape.oneWay);
    this.outlines = outlinesOf(shape);
    this.entry = { ...shape, id };
    if (shape.shape === 'tiles') this.entry.rowVersions = new Uint32Array(shape.solid.length / shape.columns);
  }

  /** A tile map's own copy of its tiles. */
  get solid(): Uint8Array | undefined {
    return this.entry.shape === 'tiles' ? (this.entry.solid as Uint8Array) : undefined;
  }

  /** Whether the next step changes its pose, the previous one included. */
  get isMoving(): boolean {
    const { pose } = this;
    if (!pose) return false;
    const hasMoved =
      pose.x !== pose.previousX || pose.y !== pose.previousY || pose.angle !== pose.previousAngle;
    return hasMoved || this.vx !== 0 || this.vy !== 0 || this.spin !== 0;
  }

  setPose(pose: Pose): Pose {
    this.pose = pose;
    this.entry = { ...this.entry, pose };
    return pose;
  }

  setMotion(motion: T.TerrainMotion): void {
    check.checkObject('motion', motion, 'an object with vx, vy or spin');
    const { vx = 0, vy = 0, spin = 0, pivotX, pivotY } = motion;
    check.checkSpeed('vx', vx);
    check.checkSpeed('vy', vy);
    check.checkNumber('spin', spin, -MAX_TERRAIN_SPIN, MAX_TERRAIN_SPIN);
    const hasPivot = pivotX !== undefined || pivotY !== undefined;
    if (hasPivot) {
      check.checkCoordinate('pivotX', pivotX as number);
      check.checkCoordinate('pivotY', pivotY as number);
    }
    const pose = this.ownPose;
    if (hasPivot) movePivot(pose, pivotX as number, pivotY as number);
    this.vx = vx;
    this.vy = vy;
    this.spin = spin;
    this.isArriving = false;
  }

  /** Sets the motion that takes its pivot to a point in so many seconds, and its angle to another. */
  arriveAt(x: number, y: number, angle: number | undefined, seconds: number): void {
    const now = this.pose ?? restingPose(this.entry);
    const turned = now.angle + this.ownAngle;
    const most = MAX_TERRAIN_SPIN * seconds;
    if (angle !== undefined) check.checkNumber('angle', angle, turned - most, turned + most);
    const spin = Math.max(-most, Math.min((angle ?? turned) - turned, most)) / seconds;
    this.setMotion({ vx: (x - now.x) / seconds, vy: (y - now.y) / seconds, spin });
    this.isArriving = this.vx !== 0 || this.vy !== 0 || spin !== 0;
  }

  /** This and the next are jumps, which aren't interpolated. */
  setPosition(x: number, y: number): void {
    const pose = this.ownPose;
    pose.x = pose.previousX = x + 0;
    pose.y = pose.previousY = y + 0;
  }

  setAngle(angle: number): void {
    check.checkNumber('angle', angle, -MAX_ANGLE, MAX_ANGLE);
    const pose = this.ownPose;
    pose.angle = pose.previousAngle = angle - this.ownAngle;
  }

  setFilter(filter: T.Filter): void {
    this.filter = packFilter(filter, this.filter);
    this.entry = { ...this.entry, ...unpackFilter(this.filter) };
  }

  /** Its position is its pivot's, and its radius is how far it reaches from there. */
  get(out: Partial<T.BodyState & T.BodyRotation>): Partial<T.BodyState> {
    const { pivotX, pivotY, x, y, angle } = this.pose ?? restingPose(this.entry);
    let radius = 0;
    for (const { kind, points, rounding, sizes = [] } of this.outlines) {
      const [width, height] = kind === TILES ? [sizes[2] * sizes[3], sizes[2] * sizes[4]] : [0, 0];
      const margin = kind === TILES ? 0 : rounding + (kind === RING ? sizes[0] : 0);
      for (let at = 0; at < points.length; at += 2) {
        const dx = Math.max(pivotX - points[at], points[at] + width - pivotX);
        const dy = Math.max(pivotY - points[at + 1], points[at + 1] + height - pivotY);
        radius = Math.max(radius, Math.sqrt(dx * dx + dy * dy) + margin);
      }
    }
    const { vx, vy, spin } = this;
    return Object.assign(out, { x, y, vx, vy, radius, angle: angle + this.ownAngle, spin });
  }

  advance(seconds: number): void {
    const pose = this.pose as Pose;
    pose.previousX = pose.x;
    pose.previousY = pose.y;
    pose.previousAngle = pose.angle;
    pose.x += this.vx * seconds;
    pose.y += this.vy * seconds;
    pose.angle += this.spin * seconds;
    if (this.isArriving) this.vx = this.vy = this.spin = 0;
    this.isArriving = false;
  }

  private get ownPose(): Pose {
    return this.pose ?? this.setPose(restingPose(this.entry));
  }

  /** The angle that it was added with, which its pose leaves out. */
  private get ownAngle(): number {
    return this.entry.shape === 'box' ? (this.entry.angle ?? 0) : 0;
  }
}

function readDirection(name: string, given: T.Vector): T.Vector {
  check.checkPoint(name, given);
  const { x, y } = given;
  if (x * x + y * y === 0) throw new RangeError(`${name} must be a direction, but its x and y are 0`);
  return { x, y };
}

function restingPose(entry: T.TerrainEntry): Pose {
  const { x, y } = centreOf(entry);
  return { pivotX: x, pivotY: y, x, y, angle: 0, previousX: x, previousY: y, previousAngle: 0 };
}

/** Describes the same two poses about the point of the piece that is now at (x, y). */
function movePivot(pose: Pose, x: number, y: number): void {
  const [cos, sin] = [cosine(pose.angle), sine(pose.angle)];
  const dx = (x - pose.x) * cos + (y - pose.y) * sin;
  const dy = (y - pose.y) * cos - (x - pose.x) * sin;
  const [cosBefore, sinBefore] = [cosine(pose.previousAngle), sine(pose.previousAngle)];
  pose.pivotX += dx;
  pose.pivotY += dy;
  pose.previousX += dx * cosBefore - dy * sinBefore;
  pose.previousY += dx * sinBefore + dy * cosBefore;
  pose.x = x;
  pose.y = y;
}
