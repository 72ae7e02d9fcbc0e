/**
 * Takes a substep's tangled impacts in the order of time, and those that they cause. Each island of contacts has work
 * of its own to spend, as a dense, inelastic one would never finish, and so nothing elsewhere changes its outcome.
 * Crowds share theirs. What is left undone is bounced once, pair by pair, and then goes to the soft solver.
 */

import { BODY_A, GROUP, GROUPS_PER_STRIP, HAS_FAR, STRIP_COUNTS } from '../contacts/constants.ts';
import { contactAt, lanesIn } from '../contacts/tables.ts';
import { RADIUS, STEP_SECONDS, SUBSTEP_SECONDS } from '../core/constants.ts';
import { ItemList } from '../core/item-list.ts';
import { activeCount, stripCount, stripHas, wordOf } from '../core/strips.ts';
import { MAX_SWEEP } from '../grid/constants.ts';
import * as B from './constants.ts';
import { ContactGraph, NO_EDGE } from './graph.ts';
import { Instant, MAX_AT_ONCE } from './instant.ts';
import { ImpactQueue } from './queue.ts';
import type { BounceStore } from './tables.ts';

/** An island of more bodies is a crowd. */
const MAX_ISLAND = 256;
/** The impacts that an island may have in a substep: so many, and so many for each body. */
const ISLAND_IMPACTS = 64;
const IMPACTS_PER_BODY = 8;
/** The same for all the crowds together, which are followed only if they start with at most a quarter as many. */
const CROWD_IMPACTS = 1024;
/** Impacts come at one instant if the later one is then within this many radii of its touch. */
const SIMULTANEOUS = 1e-3;

/** In place of an island's number. */
const CROWD = -1;

const stripOf = (contact: number): number => (contact / (GROUPS_PER_STRIP * GROUP)) | 0;

export class Tangles {
  private readonly store: BounceStore;
  private readonly graph: ContactGraph;
  private readonly instant: Instant;
  private readonly queue = new ImpactQueue();
  private readonly members = new ItemList();
  /** The contacts that are due: those of the island in hand, and those of the crowds. */
  private readonly ofIsland = new ItemList();
  private readonly ofCrowds = new ItemList();
  /** By sorted index: the last island that took the body in this step, or 0. */
  private islandOf = new Int32Array(0);
  private islands = 0;

  constructor(store: BounceStore) {
    this.store = store;
    this.graph = new ContactGraph(store);
    this.instant = new Instant(store);
  }

  /** Call when there are new contacts. */
  forget(): void {
    this.islands = 0;
  }

  resolve(): void {
    const { store, ofCrowds } = this;
    const { due, record } = store.bounces;
    ofCrowds.count = 0;
    for (let strip = 0; strip < stripCount(store); strip++) {
      record[strip * B.BOUNCE_RECORD + B.IS_STRUCK] = 0;
      const groups = record[strip * B.BOUNCE_RECORD + B.HAS_DUE] === 0 ? 0 : lanesIn(store, strip) >> 2;
      for (let group = 0, at = strip * GROUPS_PER_STRIP; group < groups; group++, at++)
        while (due[at] !== 0) this.start(contactAt(strip, 4 * group + 31 - Math.clz32(due[at])));
    }
    for (let strip = 0; strip < stripCount(store); strip++) record[strip * B.BOUNCE_RECORD + B.HAS_DUE] = 0;
    if (4 * ofCrowds.count <= CROWD_IMPACTS) this.follow(ofCrowds, CROWD_IMPACTS);
    else for (let k = 0; k < ofCrowds.count; k++) this.leave(ofCrowds.items[k]);
  }

  private start(contact: number): void {
    const { store, graph, ofIsland, ofCrowds, members } = this;
    if (this.islands++ === 0) {
      graph.clear();
      if (this.islandOf.length < store.capacity) this.islandOf = new Int32Array(store.capacity);
      this.islandOf.fill(0, 0, activeCount(store));
    }
    members.count = ofIsland.count = 0;
    if (this.gatherIsland(contact)) {
      this.follow(ofIsland, ISLAND_IMPACTS + IMPACTS_PER_BODY * members.count);
      return;
    }
    for (let k = 0; k < members.count; k++) this.islandOf[members.items[k]] = CROWD;
    for (let k = 0; k < ofIsland.count; k++) ofCrowds.add(ofIsland.items[k]);
  }

  /** Lists the bodies that a contact leads to, and their contacts that are due. It gives up on a crowd. */
  private gatherIsland(contact: number): boolean {
    const { graph, members } = this;
    if (!this.take(contact)) return false;
    for (let k = 0; k < members.count; k++) {
      for (let edge = graph.firstEdge(members.items[k]); edge !== NO_EDGE; edge = graph.nextEdge(edge))
        if (!this.take(graph.contactOf(edge))) return false;
    }
    return true;
  }

  private take(contact: number): boolean {
    const { islandOf, members } = this;
    const { due, record } = this.store.bounces;
    const group = (contact / GROUP) | 0;
    const bit = 1 << (contact & 3);
    if (record[stripOf(contact) * B.BOUNCE_RECORD + B.HAS_DUE] !== 0 && (due[group] & bit) !== 0) {
      due[group] &= ~bit;
      this.ofIsland.add(contact);
    }
    for (let side = 0; side < 2; side++) {
      const body = this.graph.bodyAt(contact, side);
      if (body < 0 || islandOf[body] === this.islands) continue;
      if (islandOf[body] === CROWD || members.count === MAX_ISLAND) return false;
      islandOf[body] = this.islands;
      members.add(body);
    }
    return true;
  }

  private follow(due: ItemList, allowed: number): void {
    const { queue, instant } = this;
    const { impact } = this.store.bounces;
    impact[B.NOW] = -Infinity;
    for (let k = 0; k < due.count; k++) this.schedule(due.items[k]);
    for (let left = allowed; queue.count > 0; ) {
      const contact = queue.pop();
      if (left <= 0) {
        this.leave(contact);
        continue;
      }
      // An entry may be out of date. Whatever changed the contact has filed it again.
      impact[B.NOW] = queue.time;
      this.store.kernel.timeImpact(stripOf(contact), contact);
      if (impact[B.TIME + (contact & 3)] > impact[B.NOW]) continue;
      if (this.isCrushed(contact)) continue;
      this.gatherInstant(contact);
      this.strike();
      left -= instant.count;
    }
  }

  /** Whether a contact that has just been timed closes faster than two bodies can. A closing press would speed it up without end. */
  private isCrushed(contact: number): boolean {
    const { bounces, world } = this.store;
    const travel = bounces.impact[B.CLOSING + (contact & 3)] * world.settings[STEP_SECONDS];
    if (travel <= 2 * MAX_SWEEP * this.radiusAt(contact)) return false;
    this.leave(contact);
    return true;
  }

  private radiusAt(contact: number): number {
    const { sorted, contacts } = this.store;
    return sorted.material[wordOf(contacts.words[contact + BODY_A]) + RADIUS];
  }

  /** Takes a contact that has just been timed, and those that strike at once with it. */
  private gatherInstant(first: number): void {
    const { store, graph, instant } = this;
    const { impact } = store.bounces;
    instant.contacts[0] = first;
    instant.closing[0] = Math.max(impact[B.CLOSING + (first & 3)], 0);
    instant.count = 1;
    for (let k = 0; k < 2 * instant.count; k++) {
      const body = graph.bodyAt(instant.contacts[k >> 1], k & 1);
      for (let edge = graph.firstEdge(body); edge !== NO_EDGE; edge = graph.nextEdge(edge)) {
        const contact = graph.contactOf(edge);
        if (instant.count === MAX_AT_ONCE || instant.has(contact)) continue;
        store.kernel.timeImpact(stripOf(contact), contact);
        const closing = impact[B.CLOSING + (contact & 3)];
        const gap = (impact[B.TIME + (contact & 3)] - impact[B.NOW]) * closing;
        if (!(closing > 0 && gap <= SIMULTANEOUS * this.radiusAt(contact))) continue;
        instant.contacts[instant.count] = contact;
        instant.closing[instant.count++] = closing;
      }
    }
  }

  private strike(): void {
    const { store, graph, instant } = this;
    const { impact } = store.bounces;
    instant.solve();
    for (let k = 0; k < instant.count; k++) {
      const contact = instant.contacts[k];
      impact[B.TIME + (contact & 3)] = impact[B.NOW];
      impact[B.CHANGE + (contact & 3)] = instant.change[k];
      store.kernel.applyImpact(stripOf(contact), contact);
    }
    for (let k = 0; k < 2 * instant.count; k++) {
      const body = graph.bodyAt(instant.contacts[k >> 1], k & 1);
      for (let edge = graph.firstEdge(body); edge !== NO_EDGE; edge = graph.nextEdge(edge))
        if (!instant.has(graph.contactOf(edge))) this.schedule(graph.contactOf(edge));
    }
  }

  private schedule(contact: number): void {
    const { store, queue } = this;
    store.kernel.timeImpact(stripOf(contact), contact);
    queue.time = store.bounces.impact[B.TIME + (contact & 3)];
    if (queue.time <= store.world.settings[SUBSTEP_SECONDS]) queue.push(contact);
  }

  private leave(contact: number): void {
    const strip = stripOf(contact);
    if (!stripHas(this.store, strip, B.FOLLOWED)) return;
    const { record } = this.store.bounces;
    const at = strip * B.BOUNCE_RECORD + B.IS_UNDONE;
    record[at] = 1;
    record[at + 1] = this.store.contactStrips.counts[strip * STRIP_COUNTS + HAS_FAR];
  }
}
