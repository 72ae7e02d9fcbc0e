/** Gathers a step's contacts into lists of ids, which the game reads once the step is over. */

import * as C from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import type { Bodies } from '../core/bodies.ts';
import type { BodyDef } from '../core/body-def.ts';
import * as check from '../core/check.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { filtersMeet } from '../core/filter.ts';
import { isAwake } from '../core/flags.ts';
import { findBody } from '../core/ids.ts';
import { append, createList } from '../core/lists.ts';
import { activeCount, stripHas, wordOf } from '../core/strips.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { Search } from '../grid/search.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import type { BodyOptions } from '../types.ts';
import {
  APART,
  CONTACT_COLUMNS,
  type ContactList,
  History,
  HOPPING,
  moveContact,
  PAIR_COLUMNS,
  TOUCHING,
} from './history.ts';
import type { TerrainSensors } from './terrain-sensors.ts';

/** Bodies that end a step within this many of the owner's radii are touching, even under no load. */
export const TOUCH = 0.005;

/** The bodies that aren't circles. */
export interface OtherBodies {
  readonly sleepers: number;
  /** -1 for an id that isn't one of them. */
  flagsOf(id: number): number;
  listContacts(contacts: ContactList): void;
}

export class Events implements Feature {
  readonly contacts = createList(CONTACT_COLUMNS);
  readonly separations = createList(PAIR_COLUMNS);
  private readonly history = new History();
  private readonly search = new Search();
  private readonly cast = new Cast();
  private readonly store: TerrainStore;
  private readonly bodies: Bodies;
  private readonly others: OtherBodies;
  private readonly nearby: Nearby;
  private readonly sensors: TerrainSensors;

  constructor(store: TerrainStore, bodies: Bodies, others: OtherBodies, sensors: TerrainSensors) {
    this.sensors = sensors;
    this.others = others;
    this.store = store;
    this.bodies = bodies;
    this.nearby = new Nearby(store);
  }

  define(options: BodyOptions, body: BodyDef): void {
    if (!check.isOn('events', options.events)) return;
    body.flags |= C.EVENTS;
    body.features |= C.IMPACTS;
  }

  /** Runs while the sorted records still hold both where each body began and how far it has moved. */
  report(): void {
    const { store } = this;
    const { sorted } = store;
    const solids = activeCount(store);
    this.history.remember(this.contacts);
    if (this.bodies.sleepers + this.others.sleepers > 0) this.keepSleeping();
    else this.contacts.count = 0;
    for (let strip = 0; strip * L.STRIP < solids; strip++) {
      if (stripHas(store, strip, C.EVENTS)) this.listCollisions(strip);
    }
    for (let body = 0, left = this.bodies.sensors; left > 0; body++) {
      if ((sorted.tags[(body << 2) + L.FLAGS] & L.SENSOR) === 0) continue;
      this.listOverlaps(body << 2);
      left--;
    }
    this.others.listContacts(this.contacts);
    this.sensors.list(this.contacts);
    this.history.compare(this.contacts, this.separations);
  }

  /** Leaves in the list only the pairs that sleep has frozen. They still touch, but make no contact in the step. */
  private keepSleeping(): void {
    const { contacts } = this;
    const { count } = contacts;
    contacts.count = 0;
    for (let k = 0; k < count; k++) {
      const flagsA = this.flagsOf(contacts.a, k);
      // Terrain that comes first is a sensor, which lists its pairs again.
      const flagsB = Math.max(0, this.flagsOf(contacts.b, k));
      if (flagsA < 0) continue;
      if (isAwake(flagsA) || isAwake(flagsB) || ((flagsA | flagsB) & (L.ASLEEP | L.SENSOR)) !== L.ASLEEP)
        continue;
      contacts.began[k] = TOUCHING;
      contacts.speed[k] = 0;
      moveContact(contacts, k, contacts.count++);
    }
  }

  /** Those of the body with the `k`th id, or -1. */
  private flagsOf(ids: Float64Array, k: number): number {
    const index = findBody(this.store, ids[k]);
    return index >= 0 ? this.store.bodies.flags[index] : this.others.flagsOf(ids[k]);
  }

  private listCollisions(strip: number): void {
    const { store, contacts } = this;
    const { floats, words } = store.contacts;
    const { motion, tags, solver } = store.sorted;
    const surfaces = surfaceLanes(store, strip);
    for (let n = 0, lanes = lanesIn(store, strip); n < lanes; n++) {
      const contact = contactAt(strip, n);
      const isSurface = n < surfaces;
      const a = wordOf(words[contact + C.BODY_A]);
      const b = wordOf(words[contact + C.BODY_B]);
      if (((tags[a + L.FLAGS] | (isSurface ? 0 : tags[b + L.FLAGS])) & C.EVENTS) === 0) continue;
      const impact = store.impacts.speed[strip * C.GROUPS_PER_STRIP * 4 + n];
      const touch =
        impact > 0 || floats[contact + C.IMPULSE] > 0
          ? TOUCHING
          : this.classifyUnloaded(contact, a, b, isSurface);
      if (touch === APART) continue;

      const entry = append(contacts);
      const nx = floats[contact + C.NORMAL_X];
      const ny = floats[contact + C.NORMAL_Y];
      // A surface has no motion record, and nothing changes its velocity.
      const vx = motion[a + L.VX] - (isSurface ? solver[b + L.SOLVER_VX] : motion[b + L.VX]);
      const vy = motion[a + L.VY] - (isSurface ? solver[b + L.SOLVER_VY] : motion[b + L.VY]);
      contacts.began[entry] = touch;
      contacts.normalX[entry] = nx + 0;
      contacts.normalY[entry] = ny + 0;
      contacts.speed[entry] = impact > 0 ? impact : Math.max(0, vx * nx + vy * ny);
      if (!isSurface) this.writeIds(entry, a, b, C.EVENTS);
      else {
        contacts.a[entry] = store.bodies.id[tags[a + L.BODY_INDEX]];
        contacts.b[entry] = store.terrain.pieces.id[store.impacts.surface[strip * C.SURFACE_LANES + n]];
      }
    }
  }

  /** Classifies a contact that bears no load by the real distance as the step ends, which its plane may understate. */
  private classifyUnloaded(contact: number, a: number, b: number, isSurface: boolean): number {
    const { cast, nearby } = this;
    const { floats } = this.store.contacts;
    const { motion, material, tags, solver } = this.store.sorted;
    const { settings } = this.store.world;
    const radius = material[a + L.RADIUS];
    const isElastic = floats[contact + C.PAIR_RESTITUTION] === 1;
    const hop = isElastic ? settings[L.GRAVITY] * settings[L.STEP_SECONDS] * settings[L.STEP_SECONDS] : 0;
    const reach = TOUCH * radius + hop;
    const dx = solver[b + L.DELTA_X] - solver[a + L.DELTA_X];
    const dy = solver[b + L.DELTA_Y] - solver[a + L.DELTA_Y];
    let gap =
      floats[contact + C.SEPARATION] + dx * floats[contact + C.NORMAL_X] + dy * floats[contact + C.NORMAL_Y];
    if (gap > reach) return APART;
    if (isSurface) {
      cast.x = motion[a + L.X] + solver[a + L.DELTA_X];
      cast.y = motion[a + L.Y] + solver[a + L.DELTA_Y];
      cast.dx = cast.dy = 0;
      cast.radius = radius + reach;
      gap = Infinity;
      nearby.gather(cast, tags[a + L.FILTER]);
      for (let at = 0; at < nearby.end; at += P.PART) {
        cast.measureHere(nearby.parts, at);
        gap = Math.min(gap, cast.gap + reach);
      }
    } else {
      const x = motion[b + L.X] - motion[a + L.X] + dx;
      const y = motion[b + L.Y] - motion[a + L.Y] + dy;
      gap = Math.sqrt(x * x + y * y) - radius - material[b + L.RADIUS];
    }
    return gap <= TOUCH * radius ? TOUCHING : gap <= reach ? HOPPING : APART;
  }

  /** Lists what a sensor overlapped at any moment of the step. Sensors make no contacts, so nothing caps these. */
  private listOverlaps(a: number): void {
    const { search, cast } = this;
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
        const entry = append(this.contacts);
        this.contacts.began[entry] = TOUCHING;
        this.contacts.normalX[entry] = nx;
        this.contacts.normalY[entry] = ny;
        this.contacts.speed[entry] = Math.max(
          0,
          -(cast.dx * nx + cast.dy * ny) / world.settings[L.STEP_SECONDS],
        );
        this.writeIds(entry, a, b, L.SENSOR);
      }
    }
  }

  /** Puts the body that has `flag` first. If both have it the lower id leads, so the order lasts. */
  private writeIds(entry: number, a: number, b: number, flag: number): void {
    const { contacts } = this;
    const { tags } = this.store.sorted;
    const idA = this.bodies.arrays.id[tags[a + L.BODY_INDEX]];
    const idB = this.bodies.arrays.id[tags[b + L.BODY_INDEX]];
    const swapped = (tags[a + L.FLAGS] & flag) === 0 || ((tags[b + L.FLAGS] & flag) !== 0 && idB < idA);
    contacts.a[entry] = swapped ? idB : idA;
    contacts.b[entry] = swapped ? idA : idB;
    if (!swapped) return;
    contacts.normalX[entry] = 0 - contacts.normalX[entry];
    contacts.normalY[entry] = 0 - contacts.normalY[entry];
  }
}
