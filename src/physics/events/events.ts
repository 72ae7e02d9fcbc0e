/** Gathers a step's contacts into lists of ids, which the game reads once the step is over. */

import { filtersMeet } from '../filter.ts';
import { STRIP } from '../grid/packing.ts';
import { Search } from '../grid/search.ts';
import { RESTING_STEPS } from '../step/tuning.ts';
import type { Bodies } from '../store/bodies.ts';
import { usesSleep } from '../store/features.ts';
import { isAwake } from '../store/flags.ts';
import type { Ids } from '../store/ids.ts';
import * as L from '../store/layout.ts';
import {
  activeCount,
  contactAt,
  dummyHandle,
  groupAt,
  stripHas,
  stripWord,
  wordOf,
} from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import { Cast } from '../terrain/cast.ts';
import type { Nearby } from '../terrain/nearby.ts';
import { PART } from '../terrain/tables.ts';
import { APART, History, HOPPING, moveContact, TOUCHING } from './history.ts';
import { append, CONTACT_COLUMNS, createList, PAIR_COLUMNS } from './lists.ts';

/** Bodies that end a step within this many of the owner's radii are touching, even under no load. */
const TOUCH = 0.005;

export class Events {
  readonly contacts = createList(CONTACT_COLUMNS);
  readonly separations = createList(PAIR_COLUMNS);
  private readonly history = new History();
  private readonly search = new Search();
  private readonly cast = new Cast();
  private readonly store: Store;
  private readonly bodies: Bodies;
  private readonly ids: Ids;
  private readonly nearby: Nearby;

  constructor(store: Store, bodies: Bodies, ids: Ids, nearby: Nearby) {
    this.ids = ids;
    this.store = store;
    this.bodies = bodies;
    this.nearby = nearby;
  }

  /** Runs while the sorted records still hold both where each body began and how far it has moved. */
  report(): void {
    const { store } = this;
    const { sorted } = store;
    const solids = activeCount(store);
    this.history.remember(this.contacts);
    if (usesSleep(store)) this.keepSleeping();
    else this.contacts.count = 0;
    for (let strip = 0; strip * STRIP < solids; strip++) {
      if (stripHas(store, strip, L.EVENTS)) this.listCollisions(strip);
    }
    for (let body = 0, left = this.bodies.sensors; left > 0; body++) {
      if ((sorted.tags[(body << 2) + L.FLAGS] & L.SENSOR) === 0) continue;
      this.listOverlaps(body << 2);
      left--;
    }
    this.history.compare(this.contacts, this.separations);
  }

  /** Leaves in the list only the pairs that sleep has frozen. They still touch, but make no contact in the step. */
  private keepSleeping(): void {
    const { contacts } = this;
    const { flags } = this.store.bodies;
    const { count } = contacts;
    contacts.count = 0;
    for (let k = 0; k < count; k++) {
      const a = this.ids.find(contacts.a[k]);
      const b = this.ids.find(contacts.b[k]);
      const flagsA = a < 0 ? 0 : flags[a];
      const flagsB = b < 0 ? 0 : flags[b];
      if (isAwake(flagsA) || isAwake(flagsB) || ((flagsA | flagsB) & (L.ASLEEP | L.SENSOR)) !== L.ASLEEP)
        continue;
      contacts.began[k] = TOUCHING;
      contacts.speed[k] = 0;
      moveContact(contacts, k, contacts.count++);
    }
  }

  private listCollisions(strip: number): void {
    const { store, contacts } = this;
    const { reals, words } = store.contacts;
    const { motion, tags } = store.sorted;
    const firstGroup = groupAt(store, strip, 0);
    const terrainLanes = stripWord(store, strip, L.TERRAIN_GROUPS) * 4;
    for (let n = 0, lanes = stripWord(store, strip, L.GROUPS) * 4; n < lanes; n++) {
      const contact = contactAt(firstGroup, n);
      const isTerrain = n < terrainLanes;
      const a = wordOf(words[contact + L.BODY_A]);
      const b = wordOf(isTerrain ? dummyHandle(store, strip) : words[contact + L.BODY_B]);
      if (((tags[a + L.FLAGS] | tags[b + L.FLAGS]) & L.EVENTS) === 0) continue;
      const impact = reals[contact + L.IMPACT_SPEED];
      const touch =
        impact > 0 || reals[contact + L.IMPULSE] > 0
          ? TOUCHING
          : this.classifyUnloaded(contact, a, b, isTerrain);
      if (touch === APART) continue;

      const entry = append(contacts);
      const nx = reals[contact + L.NORMAL_X];
      const ny = reals[contact + L.NORMAL_Y];
      const closing = (motion[a + L.VX] - motion[b + L.VX]) * nx + (motion[a + L.VY] - motion[b + L.VY]) * ny;
      contacts.began[entry] = touch;
      contacts.normalX[entry] = nx + 0;
      contacts.normalY[entry] = ny + 0;
      contacts.speed[entry] =
        impact > 0 ? impact : Math.max(0, closing - (isTerrain ? reals[contact + L.SURFACE_SPEED] : 0));
      if (!isTerrain) this.writeIds(entry, a, b, L.EVENTS);
      else {
        contacts.a[entry] = store.bodies.id[tags[a + L.BODY_INDEX]];
        contacts.b[entry] = this.nearby.terrain.pieces.id[words[contact + L.PIECE]];
      }
    }
  }

  /** Classifies a contact that bears no load by the real distance as the step ends, which its plane may understate. */
  private classifyUnloaded(contact: number, a: number, b: number, isTerrain: boolean): number {
    const { cast, nearby } = this;
    const { reals } = this.store.contacts;
    const { motion, material, tags, solver } = this.store.sorted;
    const { settings } = this.store.world;
    const radius = material[a + L.RADIUS];
    const isElastic = reals[contact + L.PAIR_RESTITUTION] === 1;
    const hop = isElastic ? (settings[L.RESTING_SPEED] / RESTING_STEPS) * settings[L.STEP_SECONDS] : 0;
    const reach = TOUCH * radius + hop;
    const dx = solver[b + L.DELTA_X] - solver[a + L.DELTA_X];
    const dy = solver[b + L.DELTA_Y] - solver[a + L.DELTA_Y];
    let gap = reals[contact + L.GAP] + dx * reals[contact + L.NORMAL_X] + dy * reals[contact + L.NORMAL_Y];
    if (gap > reach) return APART;
    if (isTerrain) {
      cast.x = motion[a + L.X] - dx;
      cast.y = motion[a + L.Y] - dy;
      cast.dx = cast.dy = 0;
      cast.radius = radius + reach;
      gap = Infinity;
      nearby.gather(cast, tags[a + L.FILTER]);
      for (let at = 0; at < nearby.end; at += PART) {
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
    const { grid, world } = this.store;
    const { motion, material, tags, solver } = this.store.sorted;
    cast.x = motion[a + L.X];
    cast.y = motion[a + L.Y];
    cast.dx = solver[a + L.DELTA_X];
    cast.dy = solver[a + L.DELTA_Y];
    cast.radius = material[a + L.RADIUS];
    cast.aim(search);
    search.begin(grid, 0, activeCount(this.store));
    while (search.next(grid)) {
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
