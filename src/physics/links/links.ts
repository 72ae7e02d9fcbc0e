/** Adds, edits, removes and breaks links. Their rows stay dense: a removal moves the last into the gap. */

import type { Bodies, Mutable } from '../core/bodies.ts';
import * as check from '../core/check.ts';
import { persistent, RowMover } from '../core/columns.ts';
import { DYNAMIC, PROJECTILE } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { issueId } from '../core/ids.ts';
import {
  LINKS_PER_BODY,
  MAX_DAMPING_RATIO,
  MAX_DISTANCE,
  MAX_FULL_CAPACITY,
  MAX_HERTZ,
  MIN_FORCE,
} from '../core/limits.ts';
import { append, createList } from '../core/lists.ts';
import type { LinkArrays, LinkOptions } from '../types.ts';
import { isOverloaded, isSpared } from './chains.ts';
import { END_A, LINK_ROWS, LINK_TASKS, LINKS } from './constants.ts';
import { attach, detach, firstEnd, followBody, isShown, NO_END, partnerAt, relist } from './ends.ts';
import { dropPlan } from './plan.ts';
import { type LinkStore, linkAt } from './tables.ts';

const BREAK_COLUMNS = {
  link: persistent(Float64Array),
  a: persistent(Float64Array),
  b: persistent(Float64Array),
  force: persistent(Float32Array),
};

export class Links implements Feature {
  readonly bit = LINKS;
  readonly arrays = { count: 0 } as Mutable<LinkArrays>;
  readonly breaks = createList(BREAK_COLUMNS);
  private readonly store: LinkStore;
  private readonly bodies: Bodies;
  private mover!: RowMover;
  /** Each id's row. It is made when first asked, so that restoring a snapshot needn't. */
  private rows: Map<number, number> | undefined = undefined;

  constructor(store: LinkStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
  }

  reset(): void {
    const { store } = this;
    const { id, body, length, force, strain, ends, previousEnds, look } = store.links;
    const count = store.world.counts[LINK_ROWS];
    Object.assign(this.arrays, { count, id, body, length, force, strain, ends, previousEnds, look });
    this.mover = new RowMover(store, LINK_ROWS);
    this.rows = undefined;
    store.linkPlan.sizes.fill(0);
  }

  removing(index: number): void {
    for (let end = firstEnd(this.store, index); end !== NO_END; end = firstEnd(this.store, index))
      this.remove(end >> 1);
  }

  removed(index: number): void {
    followBody(this.store, index);
  }

  jumped(index: number): void {
    followBody(this.store, index);
  }

  /** Its links go on giving the same change of speed. Their old impulses would throw a body that has become light. */
  resized(index: number, invMassBefore: number): void {
    const { store, bodies } = this;
    for (let end = firstEnd(store, index); end !== NO_END; end = store.links.nextEnd[end]) {
      const other = bodies.invMass(partnerAt(store, end));
      const invMass = bodies.invMass(index) + other;
      store.links.impulse[end >> 1] *= invMass > 0 ? (invMassBefore + other) / invMass : 0;
      if (invMass === 0) store.links.force[end >> 1] = store.links.strain[end >> 1] = 0;
      dropPlan(store);
    }
  }

  rescaled(ratio: number): void {
    const { impulse } = this.store.links;
    for (let row = 0; row < this.arrays.count; row++) impulse[row] *= ratio;
    dropPlan(this.store);
  }

  private check(options: LinkOptions): void {
    const {
      length = 0,
      hertz = 0,
      dampingRatio = 0,
      rope = false,
      breakForce = Infinity,
      look = 0,
    } = options;
    check.checkFullCapacity('links', this.store.capacity);
    check.checkNumber('length', length, 0, MAX_DISTANCE);
    check.checkNumber('hertz', hertz, 0, MAX_HERTZ);
    check.checkNumber('dampingRatio', dampingRatio, 0, MAX_DAMPING_RATIO);
    check.checkBoolean('rope', rope);
    check.checkNumber('breakForce', breakForce, MIN_FORCE, Infinity);
    check.checkLook(look);
    if (this.arrays.count === LINKS_PER_BODY * Math.min(this.bodies.maxCapacity, MAX_FULL_CAPACITY)) {
      throw new RangeError(
        `the world is full: it holds ${this.arrays.count} links, ${LINKS_PER_BODY} for each body of its capacity`,
      );
    }
  }

  /** Takes the public indices of two circles. */
  add(a: number, b: number, options: LinkOptions): number {
    const { store } = this;
    const { flags, x, y } = store.bodies;
    if (a === b) throw new RangeError("a body can't be linked to itself");
    if (((flags[a] | flags[b]) & PROJECTILE) !== 0) throw new RangeError("a projectile can't be linked");
    if (((flags[a] | flags[b]) & DYNAMIC) === 0)
      throw new RangeError('a link needs a dynamic body at one end');
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    const id = this.addShown(a, b, options);
    const row = this.arrays.count - 1;
    store.links.length[row] = options.length ?? Math.sqrt(dx * dx + dy * dy);
    attach(store, this.bodies, 2 * row, a);
    attach(store, this.bodies, 2 * row + 1, b);
    this.changed(row);
    return id;
  }

  /** Adds only the row. With -1 for a body, that shows a link which something else solves and publishes. */
  addShown(a: number, b: number, options: LinkOptions): number {
    const { store } = this;
    this.check(options);
    this.bodies.makeRoom(Math.floor(this.arrays.count / LINKS_PER_BODY) + 1, LINKS);
    this.bodies.enable(LINKS);
    const { links } = store;
    const row = store.world.counts[LINK_ROWS]++;
    this.arrays.count++;
    links.id[row] = issueId(store);
    links.body[2 * row] = a;
    links.body[2 * row + 1] = b;
    links.length[row] = options.length ?? 0;
    links.hertz[row] = options.hertz ?? 0;
    links.dampingRatio[row] = options.dampingRatio ?? 0;
    links.isRope[row] = options.rope ? 1 : 0;
    links.breakForce[row] = options.breakForce ?? Infinity;
    links.look[row] = options.look ?? 0;
    this.rows?.set(links.id[row], row);
    dropPlan(store);
    return links.id[row];
  }

  /** A link's row, or -1. */
  find(id: number): number {
    const { count, id: ids } = this.arrays;
    if (count === 0) return -1;
    if (!this.rows) {
      this.rows = new Map();
      for (let row = 0; row < count; row++) this.rows.set(ids[row], row);
    }
    return this.rows.get(id) ?? -1;
  }

  setLength(row: number, length: number): void {
    this.store.links.length[row] = length;
    this.changed(row);
  }

  setBreakForce(row: number, force: number): void {
    const { links } = this.store;
    links.breakForce[row] = force;
    links.strain[row] = Math.min(1, Math.abs(links.force[row]) / force);
    this.changed(row);
  }

  remove(row: number): void {
    const { store } = this;
    const { id } = store.links;
    this.changed(row);
    for (let end = 2 * row; end < 2 * row + 2 && !isShown(store, row); end++) detach(store, this.bodies, end);
    this.rows?.delete(id[row]);
    const last = --store.world.counts[LINK_ROWS];
    this.arrays.count = last;
    this.mover.move(last, row);
    if (last === row) return;
    for (let end = 2 * row; end < 2 * row + 2 && !isShown(store, row); end++) relist(store, end);
    this.rows?.set(id[row], row);
  }

  /** As a step ends: lists the links that bore too much, and removes them. */
  breakStrained(): void {
    const { store, breaks } = this;
    const { sizes, broken, taskStart } = store.linkPlan;
    breaks.count = 0;
    for (let task = 0; task < sizes[LINK_TASKS]; task++) {
      for (let n = taskStart[task] * 4; broken[task] > 0; n++) {
        const row = store.linkGroups.words[linkAt(n) + END_A] >> 1;
        if (row < 0 || !isOverloaded(store, row)) continue;
        if (!isSpared(store, row)) this.listBreak(row);
        broken[task]--;
      }
    }
    for (let k = 0; k < breaks.count; k++) this.remove(this.find(breaks.link[k]));
  }

  private listBreak(row: number): void {
    const { breaks } = this;
    const { links, bodies } = this.store;
    const entry = append(breaks);
    breaks.link[entry] = links.id[row];
    breaks.a[entry] = bodies.id[links.body[2 * row]];
    breaks.b[entry] = bodies.id[links.body[2 * row + 1]];
    breaks.force[entry] = links.force[row];
  }

  private changed(row: number): void {
    const { body } = this.store.links;
    dropPlan(this.store);
    if (isShown(this.store, row)) return;
    this.bodies.rouse(body[2 * row]);
    this.bodies.rouse(body[2 * row + 1]);
  }
}
