/**
 * The calling thread's part of the contacts between grains and rigid bodies: it lists them, deals them out, and keeps what
 * lasts of them. A sleeping grain takes part only where it bore a load, and then can't be moved. It is woken if that load
 * grows much, or if a body comes to touch it.
 */

import type { Backend } from '../../core/backend.ts';
import { withRoom } from '../../core/columns.ts';
import * as L from '../../core/constants.ts';
import { isAwake, isResting } from '../../core/flags.ts';
import { findBody } from '../../core/ids.ts';
import { ItemList } from '../../core/item-list.ts';
import { append, createList } from '../../core/lists.ts';
import { uses } from '../../core/store.ts';
import { activeCount, stripCount } from '../../core/strips.ts';
import { ROTATION, SPIN } from '../../friction/constants.ts';
import { HULL, Probe } from '../../geometry/hull.ts';
import { TOUCH } from '../../terrain/constants.ts';
import * as R from '../constants.ts';
import type { Shared } from '../shared.ts';
import { CouplingCache, findEntry } from './cache.ts';
import { HULL_BITS } from './candidates.ts';
import * as G from './records.ts';
import { Sharing } from './sharing.ts';
import { Slabs } from './slabs.ts';
import { CouplingTasks } from './tasks.ts';

/** A body has room for twice the candidates of the last step, and so many more. If that is too little, the calling thread searches again. */
const SPARE_CANDIDATES = 16;

export class Coupling {
  readonly list: G.Couplings;
  readonly cache: CouplingCache;
  readonly work: G.Work;
  readonly sharing: Sharing;
  /** For the border. */
  readonly tasks: CouplingTasks;
  /** The public indices of the grains that are to wake as the step ends. */
  readonly strained = new ItemList();
  /** The sorted indices of the grains that have been held out of a hull, which may have put them into the terrain. */
  readonly shifted = new ItemList();
  private readonly shared: Shared;
  private readonly slabs: Slabs;
  private readonly probe = new Probe();

  constructor(backend: Backend, shared: Shared) {
    this.shared = shared;
    this.list = createList(G.COUPLING_COLUMNS, 0, backend.extraMemory);
    this.cache = new CouplingCache(backend.extraMemory);
    this.work = G.createWork(backend.extraMemory);
    this.sharing = new Sharing(backend, shared, this.list, this.cache, this.work);
    this.tasks = new CouplingTasks(shared.store);
    this.slabs = new Slabs(shared.store);
  }

  /** Where the border begins in the contacts' `order`. It ends with them. */
  get border(): number {
    return this.work.firstInOrder[this.work.sizes[G.SLABS]];
  }

  /** Wakes each sleeping body that a moving grain may touch. */
  wakeSleepers(): void {
    const { candidates } = this.tasks;
    const { bodies, store } = this.shared;
    const { flags } = bodies.list;
    this.sharing.follow();
    for (let row = 0; row < bodies.count && bodies.sleepers > 0 && activeCount(store) > 0; row++) {
      for (let k = 0, count = (flags[row] & L.ASLEEP) === 0 ? 0 : candidates.gather(row); k < count; k++)
        if (!this.areJoined(row, (candidates.found.items[k] >> HULL_BITS) << 2)) bodies.wake(row);
    }
  }

  /** Before the tasks that list the bodies' candidates. */
  begin(): void {
    const { work } = this;
    const { bodies, store } = this.shared;
    const seekers = store.world.counts[L.SOLIDS] > 0 ? bodies.count : 0;
    this.list.count = this.strained.count = 0;
    this.cache.begin();
    this.keepSleeping();
    this.tasks.softness.follow(store.world.settings);
    work.sizes[G.SEEKERS] = seekers;
    work.sizes[G.IS_WET] = work.sizes[G.BOUNCES] = 0;
    work.spans = withRoom(work.spans, seekers * G.SPANS);
    work.members = withRoom(work.members, work.spans.length / G.SPANS);
    work.strays = withRoom(work.strays, stripCount(store) * (L.STRIP + 1));
    let room = 0;
    for (let at = 0; at < seekers * G.SPANS; at += G.SPANS) {
      work.spans[at + G.FIRST_CANDIDATE] = room;
      room += 2 * work.spans[at + G.CANDIDATES] + SPARE_CANDIDATES;
      work.spans[at + G.ROOM_END] = room;
    }
    work.candidates = withRoom(work.candidates, room);
    this.sharing.follow();
  }

  /** Between those tasks, and the ones that make the contacts. */
  deal(): void {
    const { list, slabs } = this;
    const { spans, sizes } = this.work;
    slabs.keys.count = 0;
    for (let row = 0; row < sizes[G.SEEKERS]; row++) {
      const first = list.count;
      this.takeCandidates(row);
      spans[row * G.SPANS + G.FIRST_CONTACT] = first;
      spans[row * G.SPANS + G.CONTACTS_END] = list.count;
      if (list.count > first) slabs.keys.add(row);
    }
    this.sharing.follow();
    slabs.deal(list.count);
  }

  /** Lists the contact of a body's hull at a word with the grain at a word, and returns it. */
  add(row: number, hull: number, grain: number): number {
    const k = append(this.list);
    const { words } = this.list;
    words[k * G.WORDS + G.GRAIN] = grain;
    words[k * G.WORDS + G.ROW] = row;
    words[k * G.WORDS + G.HULL_WORD] = hull;
    return k;
  }

  areJoined(row: number, grain: number): boolean {
    const { bodies, store, joined } = this.shared;
    const { flags, id } = bodies.list;
    const { tags } = store.sorted;
    return (
      (flags[row] & R.JOINTED) !== 0 &&
      (tags[grain + L.FLAGS] & R.JOINTED) !== 0 &&
      joined.has(id[row], store.bodies.id[tags[grain + L.BODY_INDEX]])
    );
  }

  /** Once no contact will be added, and before any is finished. */
  restartCache(): void {
    this.work.sizes[G.FIRST_ENTRY] = this.cache.restart(this.list.count);
    this.sharing.follow();
  }

  /** Lists the marked grains, once the tasks have finished, and while the sorted records stand. */
  readMarks(): void {
    const { shifted, strained } = this;
    const { words, marks, count } = this.list;
    shifted.count = 0;
    for (let k = 0; k < count; k++) {
      if (marks[k] === 0) continue;
      const grain = words[k * G.WORDS + G.GRAIN];
      if ((marks[k] & G.SHIFTED) !== 0) shifted.add(grain >> 2);
      if ((marks[k] & G.STRAINED) !== 0) strained.add(this.shared.store.sorted.tags[grain + L.BODY_INDEX]);
    }
    shifted.sortDistinct();
  }

  /** The load between a sleeping grain and a body that rests waits for them in the cache. */
  private keepSleeping(): void {
    const { list, waiting } = this.cache;
    const { bodies, store, circles } = this.shared;
    for (let entry = 0; entry < list.count && bodies.resting > 0 && circles.resting > 0; entry++) {
      if (list.impulses[entry * G.IMPULSES] === 0) continue;
      const index = findBody(store, list.grain[entry]);
      const row = index >= 0 && isResting(store.bodies.flags[index]) ? bodies.find(list.body[entry]) : -1;
      if (row >= 0 && isResting(bodies.list.flags[row])) waiting.add(entry);
    }
  }

  private takeCandidates(row: number): void {
    const { spans, candidates: listed } = this.work;
    const { candidates } = this.tasks;
    const { found } = candidates;
    const { bodies, store, inactive } = this.shared;
    const flags = bodies.list.flags[row];
    const first = spans[row * G.SPANS + G.FIRST_CANDIDATE];
    const end = first + spans[row * G.SPANS + G.CANDIDATES];
    if (end <= spans[row * G.SPANS + G.ROOM_END]) this.take(row, listed, first, end);
    else {
      candidates.gather(row);
      this.take(row, found.items, 0, found.count);
    }
    if (store.world.inactive[0] === 0 || !isAwake(flags) || (flags & L.SENSOR) !== 0) return;
    candidates.gather(row, inactive);
    this.take(row, found.items, 0, found.count);
    for (let k = 0; k < found.count && uses(store, ROTATION); k++)
      store.sortedRotation.angular[((found.items[k] >> HULL_BITS) << 2) + SPIN] = 0;
  }

  private take(row: number, candidates: Int32Array, first: number, end: number): void {
    const { bodies, circles } = this.shared;
    const firstHull = bodies.firstHull(row);
    const isPlain = circles.sleepers === 0 && (bodies.list.flags[row] & R.JOINTED) === 0;
    for (let k = first; k < end; k++) {
      const grain = (candidates[k] >> HULL_BITS) << 2;
      const part = candidates[k] & ((1 << HULL_BITS) - 1);
      if (isPlain || this.admit(row, part, grain)) this.add(row, firstHull + part * HULL, grain);
    }
  }

  /** Whether a candidate makes a contact. A sleeping grain that makes none is woken if it is touched. */
  private admit(row: number, part: number, grain: number): boolean {
    const { probe, cache } = this;
    const { bodies, store } = this.shared;
    const { motion, material, tags } = store.sorted;
    const index = tags[grain + L.BODY_INDEX];
    if (this.areJoined(row, grain)) return false;
    if ((tags[grain + L.FLAGS] & L.ASLEEP) === 0) return true;
    if (findEntry(cache.list, cache.table, store.bodies.id[index], bodies.list.id[row], part) >= 0)
      return true;
    probe.x = motion[grain + L.X];
    probe.y = motion[grain + L.Y];
    probe.measure(bodies.parts.hull, bodies.firstHull(row) + part * HULL);
    if (probe.distance < (1 - TOUCH) * material[grain + L.RADIUS]) this.strained.add(index);
    return false;
  }
}
