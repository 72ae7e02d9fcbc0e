/** Adds, edits and removes joints, and the links that have a rigid body at an end. Their rows stay dense. */

import type { Mutable } from '../../core/bodies.ts';
import * as check from '../../core/check.ts';
import { ASLEEP, DYNAMIC, PROJECTILE } from '../../core/constants.ts';
import { issueId } from '../../core/ids.ts';
import { MAX_JOINTS } from '../../core/limits.ts';
import { appendEmpty, createList, removeEntry } from '../../core/lists.ts';
import { ROTATION } from '../../friction/constants.ts';
import type { Links } from '../../links/links.ts';
import type { LinkOptions, Vector } from '../../types.ts';
import * as R from '../constants.ts';
import type { Shared } from '../shared.ts';
import type { JointArrays, JointOptions, JointState } from '../types.ts';
import { readJoint } from './options.ts';
import { JointSide } from './sides.ts';
import * as J from './tables.ts';

export class Joints {
  readonly list: J.JointList = createList(J.JOINT_COLUMNS, 0);
  /** Each has its link's id, and that has a row among the links, which only shows it. */
  readonly tethers: J.JointList = createList(J.JOINT_COLUMNS, 0);
  readonly arrays = {} as Mutable<JointArrays>;
  /** The sides of the joint that was last opened. */
  readonly sides: readonly JointSide[];
  private readonly shared: Shared;
  private readonly links: Links;
  /** Each id's row in `list`, or the complement of its row in `tethers`. */
  private readonly rows = new Map<number, number>();
  private readonly ids = new Float64Array(2);
  private readonly words = new Float64Array(J.WORDS);

  constructor(shared: Shared, links: Links) {
    this.shared = shared;
    this.links = links;
    this.sides = [new JointSide(shared), new JointSide(shared)];
    this.follow();
    shared.bodies.disturbers.push((row) => this.followBody(shared.bodies.list.id[row]));
  }

  get count(): number {
    return this.list.count + this.tethers.count;
  }

  /** A live joint's row, or -1. */
  find(id: number): number {
    return Math.max(this.rows.get(id) ?? -1, -1);
  }

  /** Whether it is a live joint or tether. */
  has(id: number): boolean {
    return this.rows.has(id);
  }

  open(list: J.JointList, row: number): void {
    this.sides[0].find(list.sides, 2 * row);
    this.sides[1].find(list.sides, 2 * row + 1);
  }

  /** Takes the ids of live bodies, or 0 for the first. */
  join(a: number, b: number, options: JointOptions): number {
    const { words, sides, list } = this;
    const [first, second] = sides;
    this.check(a, b, 'joined', 'joint');
    const type = readJoint(options, words);
    if (first.index >= 0 || second.index >= 0) this.shared.circles.enable(ROTATION);
    for (const [k, side] of sides.entries()) {
      const [x, y] = [options.x - side.x, options.y - side.y];
      words.set([x * side.cos + y * side.sin, y * side.cos - x * side.sin], J.ANCHORS + 2 * k);
    }
    const [axisX, axisY] = words.subarray(J.AXIS_X);
    words.set([axisX * first.cos + axisY * first.sin, axisY * first.cos - axisX * first.sin], J.AXIS_X);
    return this.add(list, issueId(this.shared.store), type, options);
  }

  /** Takes the ids of live bodies, of which one or both are rigid. */
  link(a: number, b: number, options: LinkOptions): number {
    const { words, sides, tethers } = this;
    const { traits } = this.shared.bodies.list;
    this.check(a, b, 'linked', 'link');
    words.fill(0);
    let [dx, dy] = [0, 0];
    for (const [k, { row, x, y, cos, sin }] of sides.entries()) {
      const anchor = readAnchor(k === 0 ? 'anchorA' : 'anchorB', options, row >= 0);
      const armX = row < 0 ? 0 : anchor.x - traits[row * R.TRAITS + R.CENTRE_X];
      const armY = row < 0 ? 0 : anchor.y - traits[row * R.TRAITS + R.CENTRE_Y];
      words.set([armX, armY], J.ANCHORS + 2 * k);
      [dx, dy] = [x + armX * cos - armY * sin - dx, y + armX * sin + armY * cos - dy];
    }
    const {
      length = Math.sqrt(dx * dx + dy * dy),
      hertz = 0,
      dampingRatio = 0,
      breakForce = Infinity,
    } = options;
    const id = this.links.addShown(sides[0].index, sides[1].index, { ...options, length });
    words.set([options.rope ? -Infinity : 0, 0, 0, 0, hertz, dampingRatio, 0, breakForce], J.MIN);
    this.setLength(words, 0, length);
    return this.add(tethers, id, J.LINK, options);
  }

  get(row: number, out: JointState): void {
    const { list } = this;
    out.a = list.sides[2 * row];
    out.b = list.sides[2 * row + 1];
    out.position = list.position[row];
    out.speed = list.speed[row];
    out.force = list.force[row];
  }

  /** The id of one of a tether's sides. */
  sideOf(id: number, side: number): number {
    return this.tethers.sides[2 * ~(this.rows.get(id) as number) + side];
  }

  setMotor(row: number, speed: number, force: number | undefined): void {
    const { words, type } = this.list;
    const at = row * J.WORDS;
    if (J.TYPES[type[row]].name === 'weld') throw new RangeError('a weld has no motor');
    const most = force ?? (words[at + J.MOTOR_FORCE] || Infinity);
    // A game sets its motors in every step, which mustn't keep a parked car awake.
    if (words[at + J.MOTOR_SPEED] === speed && words[at + J.MOTOR_FORCE] === most) return;
    words[at + J.MOTOR_SPEED] = speed;
    words[at + J.MOTOR_FORCE] = most;
    this.rouse(this.list, row);
  }

  setTetherLength(id: number, length: number): void {
    const row = ~(this.rows.get(id) as number);
    this.setLength(this.tethers.words, row * J.WORDS, length);
    this.rouse(this.tethers, row);
  }

  /** Takes a live joint or tether, as does the next. */
  setBreakForce(id: number, force: number): void {
    const [list, row] = this.placeOf(id);
    list.words[row * J.WORDS + J.BREAK_FORCE] = force;
    list.strain[row] = Math.min(1, Math.abs(list.force[row]) / force);
    this.rouse(list, row);
  }

  remove(id: number): void {
    const { rows, sides } = this;
    const place = rows.get(id) as number;
    const [list, row] = this.placeOf(id);
    this.rouse(list, row);
    for (const [k, side] of sides.entries()) {
      const body = list.sides[2 * row + k];
      if (body !== 0) side.setJointed(this.shared.joined.remove(body, id));
    }
    if (place < 0) this.links.remove(this.links.find(id));
    rows.set(list.id[list.count - 1], place);
    rows.delete(id);
    removeEntry(list, row);
    this.follow();
  }

  /** Call before a body goes. They go in the order of their ids, which a restore keeps. */
  removeAllOf(body: number): void {
    const ids = this.shared.joined.of(body).map(({ joint }) => joint);
    for (const id of ids.sort((a, b) => b - a)) this.remove(id);
  }

  /** Call when a body has jumped or changed, or a circle has moved to another index. */
  followBody(body: number): void {
    for (const { joint } of this.shared.joined.of(body)) {
      const [list, row] = this.placeOf(joint);
      this.rouse(list, row);
      this.placeEnds(list, row, false);
    }
  }

  /** Makes a body's joints forget their loads. */
  unload(body: number): void {
    for (const { joint } of this.shared.joined.of(body)) {
      const [list, row] = this.placeOf(joint);
      list.impulses.fill(0, row * J.IMPULSES, (row + 1) * J.IMPULSES);
    }
  }

  /** Call after the lists' contents have been replaced. */
  restored(): void {
    this.rows.clear();
    this.shared.joined.clear();
    for (const list of [this.list, this.tethers])
      for (let row = 0; row < list.count; row++) this.file(list, row);
    this.follow();
  }

  rescale(ratio: number): void {
    for (const { impulses, count } of [this.list, this.tethers])
      for (let at = 0; at < count * J.IMPULSES; at++) impulses[at] *= ratio;
  }

  /** As a step begins, in a world with sleepers: wakes each side that the other, or a motor, may move. */
  stir(list: J.JointList): void {
    const { bodies } = this.shared;
    const { words } = list;
    for (let row = 0; row < list.count; row++) {
      const isDriven = words[row * J.WORDS + J.MOTOR_SPEED] !== 0 && words[row * J.WORDS + J.MOTOR_FORCE] > 0;
      this.open(list, row);
      for (let k = 0; k < 2; k++) {
        const side = this.sides[k];
        const other = this.sides[1 - k];
        if (isDriven || ((side.flags & ASLEEP) !== 0 && other.isRestless)) side.rouse();
        else if (side.row >= 0 && other.isAwake) bodies.wake(side.row);
      }
    }
  }

  /** Publishes where the anchors of the joint that is open are. Unless they have moved there, they forget where they were. */
  placeEnds(list: J.JointList, row: number, hasMoved: boolean): void {
    const { ends, previousEnds, words } = list;
    for (let k = 0; k < 2; k++) {
      const side = this.sides[k];
      const at = 4 * row + 2 * k;
      const x = words[row * J.WORDS + J.ANCHORS + 2 * k];
      const y = words[row * J.WORDS + J.ANCHORS + 2 * k + 1];
      const lastX = ends[at];
      const lastY = ends[at + 1];
      side.place();
      ends[at] = side.x + x * side.cos - y * side.sin + 0;
      ends[at + 1] = side.y + x * side.sin + y * side.cos + 0;
      previousEnds[at] = hasMoved ? lastX : ends[at];
      previousEnds[at + 1] = hasMoved ? lastY : ends[at + 1];
    }
    if (list === this.list) return;
    const { links } = this.shared.store;
    const shown = this.links.find(list.id[row]);
    for (let word = 0; word < 4; word++) {
      links.ends[4 * shown + word] = ends[4 * row + word];
      links.previousEnds[4 * shown + word] = previousEnds[4 * row + word];
    }
    links.body[2 * shown] = this.sides[0].index;
    links.body[2 * shown + 1] = this.sides[1].index;
    links.force[shown] = list.force[row];
    links.strain[shown] = list.strain[row];
  }

  /** Opens and places the two sides, and throws unless they can be tied together. */
  private check(a: number, b: number, verb: string, noun: string): void {
    const { ids, sides } = this;
    ids.set([a, b]);
    for (const [k, side] of sides.entries()) {
      side.find(ids, k);
      side.place();
    }
    const flags = sides[0].flags | sides[1].flags;
    if (a === b) throw new RangeError(`a body can't be ${verb} to itself`);
    if ((flags & PROJECTILE) !== 0) throw new RangeError(`a projectile can't be ${verb}`);
    if ((flags & DYNAMIC) === 0) throw new RangeError(`a ${noun} needs a dynamic body at one end`);
    if (this.count === MAX_JOINTS)
      throw new RangeError(`the world is full: it holds ${MAX_JOINTS} joints and links to rigid bodies`);
  }

  /** Adds one between the sides that were checked, with `words`, and returns its id. */
  private add(list: J.JointList, id: number, type: number, { look = 0 }: { look?: number }): number {
    const { words, sides } = this;
    this.shared.circles.enable(R.RIGID);
    const row = appendEmpty(list);
    words[J.REFERENCE] = sides[1].angle - sides[0].angle;
    list.id[row] = id;
    list.type[row] = type;
    list.look[row] = look;
    list.sides.set(this.ids, 2 * row);
    list.words.set(words, row * J.WORDS);
    this.file(list, row);
    for (const side of sides) side.setJointed(true);
    this.rouse(list, row);
    this.placeEnds(list, row, false);
    this.follow();
    return id;
  }

  private placeOf(id: number): [J.JointList, number] {
    const place = this.rows.get(id) as number;
    return place < 0 ? [this.tethers, ~place] : [this.list, place];
  }

  private file(list: J.JointList, row: number): void {
    const isJoint = list === this.list;
    const isRod = list.words[row * J.WORDS + J.MIN] === list.words[row * J.WORDS + J.MAX];
    this.rows.set(list.id[row], isJoint ? row : ~row);
    for (let k = 0; k < 2; k++) {
      const partner = isJoint || isRod ? list.sides[2 * row + 1 - k] : undefined;
      if (list.sides[2 * row + k] !== 0)
        this.shared.joined.add(list.sides[2 * row + k], { joint: list.id[row], partner });
    }
  }

  private setLength(words: Float64Array, at: number, length: number): void {
    const isSpring = words[at + J.HERTZ] > 0;
    words[at + J.TARGET] = length;
    words[at + J.MAX] = isSpring ? Infinity : length;
    if (!isSpring && words[at + J.MIN] > -Infinity) words[at + J.MIN] = length;
  }

  /** Leaves the joint open. */
  private rouse(list: J.JointList, row: number): void {
    this.open(list, row);
    for (const side of this.sides) side.rouse();
  }

  private follow(): void {
    const { count, id, ends, previousEnds, position, speed, force, strain, look } = this.list;
    Object.assign(this.arrays, { count, id, ends, previousEnds, position, speed, force, strain, look });
  }
}

/** Only a rigid body has a frame of its own to place an anchor in. */
export function readAnchor(name: 'anchorA' | 'anchorB', options: LinkOptions, isRigid: boolean): Vector {
  const { [name]: anchor = { x: 0, y: 0 } } = options;
  check.checkPoint(name, anchor);
  if (!isRigid && (anchor.x !== 0 || anchor.y !== 0))
    throw new RangeError(`${name} needs a rigid body at that end: a link holds a circle by its centre`);
  return anchor;
}
