/** A piece of terrain between steps: what a program sees of it, its parts, and how it moves. */

import * as check from '../core/check.ts';
import { packFilter } from '../core/filter.ts';
import { MAX_TERRAIN_SPIN } from '../core/limits.ts';
import { type Material, readMaterial } from '../core/material.ts';
import { centreOf, type Outline, outlinesOf, readShape } from '../geometry/shapes.ts';
import { cosine, sine } from '../geometry/trigonometry.ts';
import type { AnyTerrainOptions, TerrainEntry, TerrainMotion, TerrainPose } from '../types.ts';

export type Pose = { -readonly [Key in keyof TerrainPose]: number };

export class Piece {
  entry: TerrainEntry;
  readonly outlines: Outline[];
  readonly filter: number;
  readonly material: Material;
  /** Absent until it is first given a motion. */
  pose: Pose | undefined = undefined;
  vx = 0;
  vy = 0;
  spin = 0;
  /** Its row in the table of pieces, and its first rows in those of parts and of tiles. */
  row = 0;
  firstPart = 0;
  firstTile = 0;

  /** Throws for bad options. */
  constructor(options: AnyTerrainOptions, id: number, defaults: Material) {
    const { pose: _, rowVersions: __, ...shape } = readShape(options as TerrainEntry);
    this.material = readMaterial(options, defaults);
    this.filter = packFilter(options);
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

  setMotion(motion: TerrainMotion): void {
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
    const pose = this.pose ?? this.setPose(restingPose(this.entry));
    if (hasPivot) movePivot(pose, pivotX as number, pivotY as number);
    this.vx = vx;
    this.vy = vy;
    this.spin = spin;
  }

  advance(seconds: number): void {
    const pose = this.pose as Pose;
    pose.previousX = pose.x;
    pose.previousY = pose.y;
    pose.previousAngle = pose.angle;
    pose.x += this.vx * seconds;
    pose.y += this.vy * seconds;
    pose.angle += this.spin * seconds;
  }
}

function restingPose(entry: TerrainEntry): Pose {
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
