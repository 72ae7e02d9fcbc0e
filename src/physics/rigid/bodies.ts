/** Adds, removes and places rigid bodies. Their rows stay dense: a removal moves the last into the gap. */

import type { Mutable } from '../core/bodies.ts';
import type { Memory } from '../core/columns.ts';
import { ASLEEP, MOVES } from '../core/constants.ts';
import type { Crowd, CrowdColumns } from '../core/crowd.ts';
import { callHooks } from '../core/feature.ts';
import { isAwake, isResting } from '../core/flags.ts';
import { MAX_RIGID_PARTS, MAX_RIGIDS, MAX_SPEED } from '../core/limits.ts';
import { append, appendEmpty, createList, moveEntry, removeEntry } from '../core/lists.ts';
import { MAX_TURNS } from '../friction/constants.ts';
import { finishHull, HULL, moveHull } from '../geometry/hull.ts';
import * as P from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { Turn } from '../geometry/trigonometry.ts';
import { CircleIndex } from '../grid/circle-index.ts';
import { BodyIndex } from '../queries/body-index.ts';
import * as R from './constants.ts';
import type { Shape } from './shapes.ts';
import { BODY_COLUMNS, type BodyList, PART_COLUMNS, type PartList } from './tables.ts';
import type { RigidArrays, RigidParts } from './types.ts';

/** The circle round a body is held in 32 bits, so it is this share of its coordinates too large. */
const ROUNDING = 2e-7;

export class RigidBodies implements Crowd {
  readonly list: BodyList;
  readonly parts: PartList;
  readonly arrays = { parts: { version: 0 } } as Mutable<RigidArrays> & { parts: Mutable<RigidParts> };
  columns!: CrowdColumns;
  /** Of all, for queries, and of those that are static or asleep, for the step. */
  readonly index: BodyIndex = new BodyIndex(this);
  readonly restingIndex: CircleIndex = new CircleIndex(this, isResting);
  awake = 0;
  resting = 0;
  sleepers = 0;
  /** The islands of the sleepers that have been woken. The rest of each is woken before anything can tell. */
  readonly stirred = new Set<number>();
  /** Called for a body that is about to go or to change, and once it has changed. They wake what it touches. */
  readonly disturbers: ((row: number) => void)[] = [];
  /** The pose of the body that was last placed. */
  readonly frame = new Float64Array(P.MOVE);
  private readonly rows = new Map<number, number>();
  private readonly turn = new Turn();
  private gaps = 0;

  constructor(memory: Memory) {
    this.list = createList(BODY_COLUMNS, 0, memory);
    this.parts = createList(PART_COLUMNS, 0, memory);
    this.follow();
  }

  get count(): number {
    return this.list.count;
  }

  /** A live rigid body's row, or -1. */
  find(id: number): number {
    return this.list.count === 0 ? -1 : (this.rows.get(id) ?? -1);
  }

  firstHull(row: number): number {
    return this.list.runs[row * R.RUNS + R.FIRST_PART] * HULL;
  }

  hullsEnd(row: number): number {
    return this.firstHull(row) + this.list.runs[row * R.RUNS + R.PARTS] * HULL;
  }

  isMoving(row: number): boolean {
    const { vx, vy, spin } = this.list;
    return vx[row] !== 0 || vy[row] !== 0 || spin[row] !== 0;
  }

  /** False for a body whose outline is much the same however it is turned. */
  hasCorners(row: number): boolean {
    const { traits } = this.list;
    return traits[row * R.TRAITS + R.SWING] > R.MARGIN * traits[row * R.TRAITS + R.SIZE];
  }

  /** Makes a region of the box round a body. */
  bound(row: number, region: Region): void {
    const { hull } = this.parts;
    region.x1 = region.y1 = Infinity;
    region.x2 = region.y2 = -Infinity;
    region.isPath = false;
    for (let at = this.firstHull(row), end = this.hullsEnd(row); at < end; at += HULL) {
      region.x1 = Math.min(region.x1, hull[at + LEFT]);
      region.y1 = Math.min(region.y1, hull[at + TOP]);
      region.x2 = Math.max(region.x2, hull[at + RIGHT]);
      region.y2 = Math.max(region.y2, hull[at + BOTTOM]);
    }
  }

  checkRoom({ parts }: Shape): void {
    if (this.count === MAX_RIGIDS)
      throw new RangeError(`the world is full: it holds ${MAX_RIGIDS} rigid bodies`);
    if (this.parts.count - this.gaps + parts.length > MAX_RIGID_PARTS)
      throw new RangeError(`the world is full: its rigid bodies may have ${MAX_RIGID_PARTS} convex parts`);
  }

  /** Returns its row, which the caller must fill and then call `jumpTo`. */
  add(id: number, flags: number, shape: Shape): number {
    const { list, parts } = this;
    const row = appendEmpty(list);
    this.rows.set(id, row);
    list.id[row] = id;
    list.flags[row] = flags;
    this.tally(flags, 1);
    list.traits[row * R.TRAITS + R.CENTRE_X] = shape.centreX + 0;
    list.traits[row * R.TRAITS + R.CENTRE_Y] = shape.centreY + 0;
    list.traits[row * R.TRAITS + R.SIZE] = shape.size;
    list.runs[row * R.RUNS + R.FIRST_PART] = parts.count;
    list.runs[row * R.RUNS + R.PARTS] = shape.parts.length;
    for (const { kind, points, radius, seams } of shape.parts) {
      const part = append(parts);
      parts.body[part] = row;
      parts.kind[part] = kind;
      parts.points.set(points, 8 * part);
      parts.radius[part] = radius;
      parts.seams[part] = seams;
    }
    this.makeHulls(row);
    this.follow();
    return row;
  }

  remove(row: number): void {
    const { list, parts } = this;
    const last = list.count - 1;
    this.disturb(row);
    this.tally(list.flags[row], -1);
    this.rows.set(list.id[last], row);
    this.rows.delete(list.id[row]);
    parts.body.fill(row, this.firstHull(last) / HULL, this.hullsEnd(last) / HULL);
    parts.body.fill(-1, this.firstHull(row) / HULL, this.hullsEnd(row) / HULL);
    this.gaps += list.runs[row * R.RUNS + R.PARTS];
    removeEntry(list, row);
    if (2 * this.gaps > parts.count) this.closeGaps();
    this.follow();
    this.reindex(row);
    this.reindex(last);
  }

  /** Call after the lists' contents have been replaced. */
  restored(): void {
    const { list, parts } = this;
    this.rows.clear();
    this.stirred.clear();
    this.awake = this.resting = this.sleepers = 0;
    this.gaps = parts.count;
    for (let row = 0; row < list.count; row++) {
      this.rows.set(list.id[row], row);
      this.tally(list.flags[row], 1);
      this.gaps -= list.runs[row * R.RUNS + R.PARTS];
      this.makeHulls(row);
      this.place(row);
    }
    this.follow();
    this.index.reset();
    this.restingIndex.forget();
  }

  /** Brings all that follows from a body's pose up to date, and leaves that pose in `frame`. */
  place(row: number): void {
    const { list, frame } = this;
    const { hull, ownHull } = this.parts;
    const { pose, traits } = list;
    this.aim(row);
    for (let at = this.firstHull(row), end = this.hullsEnd(row); at < end; at += HULL)
      moveHull(hull, at, ownHull, at, frame);
    const x = pose[row * R.POSE + R.X];
    const y = pose[row * R.POSE + R.Y];
    const centreX = traits[row * R.TRAITS + R.CENTRE_X];
    const centreY = traits[row * R.TRAITS + R.CENTRE_Y];
    const reach = traits[row * R.TRAITS + R.REACH];
    list.centreX[row] = x;
    list.centreY[row] = y;
    list.radius[row] = reach + ROUNDING * (reach + Math.abs(x) + Math.abs(y));
    list.x[row] = x - (centreX * frame[P.MOVE_COS] - centreY * frame[P.MOVE_SIN]) + 0;
    list.y[row] = y - (centreX * frame[P.MOVE_SIN] + centreY * frame[P.MOVE_COS]) + 0;
    // The public angle loses its whole turns now and then, before 32 bits become too coarse for it.
    const angle = pose[row * R.POSE + R.ANGLE];
    const lap = MAX_TURNS * 2 * Math.PI;
    list.angle[row] = angle - Math.trunc(angle / lap) * lap + 0;
  }

  /** Leaves a body's pose in `frame`. */
  aim(row: number): void {
    const { turn, frame } = this;
    const { pose } = this.list;
    turn.angle = pose[row * R.POSE + R.ANGLE];
    turn.resolve();
    frame[P.MOVE_COS] = turn.cos;
    frame[P.MOVE_SIN] = turn.sin;
    frame[P.MOVE_X] = pose[row * R.POSE + R.X];
    frame[P.MOVE_Y] = pose[row * R.POSE + R.Y];
  }

  /** Puts a body's origin somewhere at once. It forgets where it was, and what it leant on. */
  jumpTo(row: number, x: number, y: number, angle: number): void {
    const { list, frame } = this;
    const { pose, traits } = list;
    const centreX = traits[row * R.TRAITS + R.CENTRE_X];
    const centreY = traits[row * R.TRAITS + R.CENTRE_Y];
    pose[row * R.POSE + R.ANGLE] = angle + 0;
    this.aim(row);
    pose[row * R.POSE + R.X] = x + centreX * frame[P.MOVE_COS] - centreY * frame[P.MOVE_SIN] + 0;
    pose[row * R.POSE + R.Y] = y + centreX * frame[P.MOVE_SIN] + centreY * frame[P.MOVE_COS] + 0;
    list.runs[row * R.RUNS + R.CONTACTS] = 0;
    this.place(row);
    this.holdStill(row);
    this.reindex(row);
    this.disturb(row);
  }

  jumped(row: number): void {
    const { x, y, centreX, centreY, pose } = this.list;
    const at = row * R.POSE;
    const [dx, dy] = [centreX[row] - pose[at + R.X], centreY[row] - pose[at + R.Y]];
    this.jumpTo(row, x[row] + dx, y[row] + dy, pose[at + R.ANGLE]);
  }

  /** Makes its previous pose its present one. */
  holdStill(row: number): void {
    const { list } = this;
    list.previousX[row] = list.x[row];
    list.previousY[row] = list.y[row];
    list.previousAngle[row] = list.angle[row];
  }

  steered(row: number): void {
    const { vx, vy, spin, flags } = this.list;
    const limit = (flags[row] & MOVES) === 0 ? 0 : MAX_SPEED;
    vx[row] = Math.max(-limit, Math.min(limit, vx[row])) + 0;
    vy[row] = Math.max(-limit, Math.min(limit, vy[row])) + 0;
    spin[row] = Math.max(-limit, Math.min(limit, spin[row])) + 0;
    this.rouse(row);
  }

  /** Wakes a body, which counts as restless. */
  rouse(row: number): void {
    this.wake(row);
    this.list.watch[row * R.WATCH + R.CALM_STEPS] = 0;
  }

  wake(row: number): void {
    if ((this.list.flags[row] & ASLEEP) === 0) return;
    this.stirred.add(this.list.watch[row * R.WATCH + R.ISLAND]);
    this.wakeAlone(row);
  }

  /** Wakes the rest of each island that has been stirred. Says whether there was any. */
  wakeIslands(): boolean {
    const { stirred } = this;
    const { flags, watch } = this.list;
    if (stirred.size === 0) return false;
    for (let row = 0; row < this.count; row++) {
      if ((flags[row] & ASLEEP) !== 0 && stirred.has(watch[row * R.WATCH + R.ISLAND])) this.wakeAlone(row);
    }
    stirred.clear();
    return true;
  }

  /** Wakes a body, and those round it. */
  disturb(row: number): void {
    this.rouse(row);
    this.list.isEdited[row] = 1;
    callHooks(this.disturbers, row);
  }

  setFlag(row: number, flag: number, isSet: boolean): void {
    const { flags } = this.list;
    this.tally(flags[row], -1);
    flags[row] = isSet ? flags[row] | flag : flags[row] & ~flag;
    this.tally(flags[row], 1);
    this.restingIndex.update(row);
  }

  /** A body that has only been woken is calm, and wakes no circles. */
  private wakeAlone(row: number): void {
    this.setFlag(row, ASLEEP, false);
    this.list.watch[row * R.WATCH + R.CALM_STEPS] = 1;
  }

  private reindex(row: number): void {
    this.index.edited(row);
    this.restingIndex.update(row);
  }

  private makeHulls(row: number): void {
    const { ownHull, points, radius } = this.parts;
    const { traits } = this.list;
    const own = row * R.TRAITS;
    traits[own + R.REACH] = traits[own + R.SWING] = traits[own + R.SIGNATURE] = 0;
    for (let at = this.firstHull(row), end = this.hullsEnd(row); at < end; at += HULL) {
      const part = at / HULL;
      for (let word = 0; word < 8; word += 2) {
        const x = points[8 * part + word] - traits[own + R.CENTRE_X];
        const y = points[8 * part + word + 1] - traits[own + R.CENTRE_Y];
        const distance = Math.sqrt(x * x + y * y);
        ownHull[at + P.POINTS + word] = x;
        ownHull[at + P.POINTS + word + 1] = y;
        traits[own + R.SIGNATURE] = 0.9 * traits[own + R.SIGNATURE] + x + Math.PI * y + radius[part];
        traits[own + R.SWING] = Math.max(traits[own + R.SWING], distance);
        traits[own + R.REACH] = Math.max(traits[own + R.REACH], distance + radius[part]);
      }
      ownHull[at + P.ROUNDING] = radius[part];
      finishHull(ownHull, at);
    }
  }

  private closeGaps(): void {
    const { parts } = this;
    const { count } = parts;
    parts.count = this.gaps = 0;
    for (let part = 0; part < count; part++) {
      const row = parts.body[part];
      if (row < 0) continue;
      const first = row * R.RUNS + R.FIRST_PART;
      if (this.list.runs[first] === part) this.list.runs[first] = parts.count;
      moveEntry(parts, part, parts.count++);
    }
  }

  private tally(flags: number, change: number): void {
    if ((flags & ASLEEP) !== 0) this.sleepers += change;
    if (isResting(flags)) this.resting += change;
    if (isAwake(flags)) this.awake += change;
  }

  /** Renews the public arrays. */
  private follow(): void {
    const { arrays, list, parts } = this;
    arrays.count = list.count;
    arrays.parts.count = parts.count;
    arrays.parts.version++;
    if (arrays.id === list.id && arrays.parts.body === parts.body) return;
    this.index.reset();
    this.restingIndex.forget();
    const { id, x, y, angle, previousX, previousY, previousAngle, vx, vy, spin, look, data } = list;
    const { body, kind, points, radius, seams } = parts;
    Object.assign(arrays, { id, x, y, angle, previousX, previousY, previousAngle, vx, vy, spin, look, data });
    Object.assign(arrays.parts, { body, kind, points, radius, seams });
    const { centreX, centreY, flags, filter } = list;
    this.columns = { id, x: centreX, y: centreY, vx, vy, radius: list.radius, flags, filter };
  }
}
