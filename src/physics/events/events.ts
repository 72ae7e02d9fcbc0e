/** Gathers a step's contacts into lists of ids, which the game reads once the step is over. This is the calling thread's part. */

import * as C from '../contacts/constants.ts';
import { lanesIn } from '../contacts/tables.ts';
import type { Backend } from '../core/backend.ts';
import type { Bodies } from '../core/bodies.ts';
import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import { allocate, resized, type Views } from '../core/columns.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { filtersMeet } from '../core/filter.ts';
import { isAwake } from '../core/flags.ts';
import { findBody } from '../core/ids.ts';
import { append, createList, type List, reserveEntries, viewsOfList } from '../core/lists.ts';
import { stripCount, stripHas, threadsAtWork } from '../core/strips.ts';
import { Cast } from '../geometry/cast.ts';
import { Search } from '../grid/search.ts';
import type { BodyOptions } from '../types.ts';
import * as E from './arrays.ts';
import { type ContactList, copyContact, type EventStore, TOUCHING } from './arrays.ts';
import { writeIds } from './collisions.ts';
import type { TerrainSensors } from './terrain-sensors.ts';

/** With fewer pairs, handing out the tasks takes longer than it saves. */
const SHARED_FROM = 2000;
const FIRST_ROOM = 64;

/** The bodies that aren't circles. */
export interface OtherBodies {
  readonly sleepers: number;
  /** -1 for an id that isn't one of them. */
  flagsOf(id: number): number;
  listContacts(contacts: ContactList): void;
}

export class Events implements Feature {
  readonly contacts: ContactList;
  readonly separations: List & Views<typeof E.PAIR_COLUMNS>;
  private readonly found: ContactList;
  private readonly segments: List & Views<typeof E.SEGMENT_COLUMNS>;
  private readonly chunks: List & Views<typeof E.CHUNK_COLUMNS>;
  private readonly sizes: Int32Array;
  private table: Int32Array;
  private readonly search = new Search();
  private readonly cast = new Cast();
  private readonly backend: Backend;
  private readonly store: EventStore;
  private readonly bodies: Bodies;
  private readonly others: OtherBodies;
  private readonly sensors: TerrainSensors;

  constructor(backend: Backend, bodies: Bodies, others: OtherBodies, sensors: TerrainSensors) {
    const memory = backend.extraMemory;
    this.contacts = createList(E.CONTACT_COLUMNS, FIRST_ROOM, memory);
    this.separations = createList(E.PAIR_COLUMNS, FIRST_ROOM, memory);
    this.found = createList(E.CONTACT_COLUMNS, 0, memory);
    this.segments = createList(E.SEGMENT_COLUMNS, 0, memory);
    this.chunks = createList(E.CHUNK_COLUMNS, 0, memory);
    this.sizes = allocate(Int32Array, E.SIZES, memory);
    this.table = allocate(Int32Array, FIRST_ROOM, memory);
    this.sensors = sensors;
    this.others = others;
    this.backend = backend;
    this.store = backend.store as EventStore;
    this.bodies = bodies;
    this.share();
  }

  define(options: BodyOptions, body: BodyDef): void {
    if (!check.isOn('events', options.events)) return;
    body.flags |= C.EVENTS;
    body.features |= C.IMPACTS;
  }

  /**
   * Lists the pairs that are no strip's, and leaves room for those that are. It runs while the sorted records still hold
   * both where each body began and how far it has moved.
   */
  begin(): void {
    const { store, found, segments, chunks, contacts, sizes } = this;
    found.count = segments.count = this.separations.count = 0;
    if (this.bodies.sleepers + this.others.sleepers > 0) this.keepSleeping();
    this.addSegment(-1, 0);
    for (let strip = 0, strips = stripCount(store); strip < strips; strip++) {
      if (!stripHas(store, strip, C.EVENTS)) continue;
      const start = found.count;
      found.count += lanesIn(store, strip);
      this.addSegment(strip, start);
    }
    reserveEntries(found, found.count);
    const start = found.count;
    for (let body = 0, left = this.bodies.sensors; left > 0; body++) {
      if ((store.sorted.tags[(body << 2) + L.FLAGS] & L.SENSOR) === 0) continue;
      this.listOverlaps(body << 2);
      left--;
    }
    this.others.listContacts(found);
    this.sensors.list(found);
    this.addSegment(-1, start);

    chunks.count = Math.ceil(contacts.count / E.CHUNK);
    reserveEntries(chunks, chunks.count);
    sizes[E.SEGMENTS] = segments.count;
    sizes[E.BEFORE] = contacts.count;
    sizes[E.IS_SHARED] = +(threadsAtWork(store) > 1 && found.count + contacts.count >= SHARED_FROM);
    this.follow();
  }

  /** Once the strips have their pairs. */
  sizeTable(): void {
    const { segments, sizes } = this;
    let pairs = 1;
    for (let segment = 0; segment < segments.count; segment++) pairs += segments.size[segment];
    sizes[E.MASK] = (2 << (32 - Math.clz32(pairs))) - 1;
    if (this.table.length <= sizes[E.MASK]) this.table = resized(this.table, sizes[E.MASK] + 1);
    this.follow();
  }

  /** This and the next turn counts into places. */
  placeSeparations(): void {
    placeAll(this.chunks, this.separations);
    this.follow();
  }

  placeContacts(): void {
    placeAll(this.segments, this.contacts);
    this.follow();
  }

  /** From `start` to the end of those found, unless that is empty. */
  private addSegment(strip: number, start: number): void {
    const { found, segments } = this;
    if (found.count === start) return;
    const segment = append(segments);
    segments.strip[segment] = strip;
    segments.start[segment] = start;
    segments.size[segment] = found.count - start;
  }

  /** Gives every thread the arrays that have grown. A list's grow together. */
  private follow(): void {
    const { found, contacts, separations, segments, chunks, table } = this.store.events;
    const areListsCurrent =
      found.a === this.found.a && contacts.a === this.contacts.a && separations.a === this.separations.a;
    if (
      !areListsCurrent ||
      segments.next !== this.segments.next ||
      chunks.next !== this.chunks.next ||
      table !== this.table
    )
      this.share();
  }

  private share(): void {
    const events: E.EventArrays = {
      sizes: this.sizes,
      found: viewsOfList(this.found),
      contacts: viewsOfList(this.contacts),
      separations: viewsOfList(this.separations),
      segments: viewsOfList(this.segments),
      chunks: viewsOfList(this.chunks),
      table: this.table,
    };
    this.backend.shareExtra({ events });
  }

  /** Finds again the pairs that sleep has frozen. They still touch, but make no contact in the step. */
  private keepSleeping(): void {
    const { contacts, found } = this;
    for (let k = 0; k < contacts.count; k++) {
      const flagsA = this.flagsOf(contacts.a, k);
      // Terrain that comes first is a sensor, which lists its pairs again.
      const flagsB = Math.max(0, this.flagsOf(contacts.b, k));
      if (flagsA < 0) continue;
      if (isAwake(flagsA) || isAwake(flagsB) || ((flagsA | flagsB) & (L.ASLEEP | L.SENSOR)) !== L.ASLEEP)
        continue;
      const entry = append(found);
      copyContact(contacts, k, found, entry);
      found.began[entry] = TOUCHING;
      found.speed[entry] = 0;
    }
  }

  /** Those of the body with the `k`th id, or -1. */
  private flagsOf(ids: Float64Array, k: number): number {
    const index = findBody(this.store, ids[k]);
    return index >= 0 ? this.store.bodies.flags[index] : this.others.flagsOf(ids[k]);
  }

  /** Lists what a sensor overlapped at any moment of the step. Sensors make no contacts, so nothing caps these. */
  private listOverlaps(a: number): void {
    const { search, cast, found } = this;
    const { world } = this.store;
    const { motion, material, tags, solver } = this.store.sorted;
    cast.x = motion[a + L.X];
    cast.y = motion[a + L.Y];
    cast.dx = solver[a + L.DELTA_X];
    cast.dy = solver[a + L.DELTA_Y];
    cast.radius = material[a + L.RADIUS];
    cast.aim(search);
    search.begin();
    while (search.next(this.store)) {
      for (let b = search.start << 2; b < search.end << 2; b += 4) {
        const listedByB = (tags[b + L.FLAGS] & L.SENSOR) !== 0 && b <= a;
        if (listedByB || !filtersMeet(tags[a + L.FILTER], tags[b + L.FILTER])) continue;
        cast.x = motion[b + L.X] - motion[a + L.X];
        cast.y = motion[b + L.Y] - motion[a + L.Y];
        cast.dx = solver[b + L.DELTA_X] - solver[a + L.DELTA_X];
        cast.dy = solver[b + L.DELTA_Y] - solver[a + L.DELTA_Y];
        cast.radius = material[a + L.RADIUS] + material[b + L.RADIUS];
        if (!cast.meetsOrigin()) continue;

        const x = cast.x + cast.dx * cast.fraction;
        const y = cast.y + cast.dy * cast.fraction;
        const distance = Math.sqrt(x * x + y * y);
        const nx = distance > 0 ? x / distance : 1;
        const ny = distance > 0 ? y / distance : 0;
        const entry = append(found);
        found.began[entry] = TOUCHING;
        found.normalX[entry] = nx;
        found.normalY[entry] = ny;
        found.speed[entry] = Math.max(0, -(cast.dx * nx + cast.dy * ny) / world.settings[L.STEP_SECONDS]);
        writeIds(this.store, found, entry, a, b, L.SENSOR);
      }
    }
  }
}

function placeAll(tasks: List & { next: Int32Array }, list: List): void {
  list.count = 0;
  for (let task = 0; task < tasks.count; task++) {
    const count = tasks.next[task];
    tasks.next[task] = list.count;
    list.count += count;
  }
  reserveEntries(list, list.count);
}
