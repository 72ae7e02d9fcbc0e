/** Lists the contacts of a strip that touch, and have a body that asks for events. */

import * as C from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import type { Store } from '../core/store.ts';
import { wordOf } from '../core/strips.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { Nearby } from '../terrain/nearby.ts';
import { APART, type Contacts, type EventStore, HOPPING, TOUCHING } from './arrays.ts';

/** Bodies that end a step within this many of the owner's radii are touching, even under no load. */
export const TOUCH = 0.005;

/** One for each thread. */
export class Collisions {
  private readonly cast = new Cast();
  private readonly store: EventStore;
  private readonly nearby: Nearby;

  constructor(store: EventStore) {
    this.store = store;
    this.nearby = new Nearby(store);
  }

  /** A segment has room for all its strip's lanes. */
  list(segment: number): void {
    const { store } = this;
    const { found: contacts, segments } = store.events;
    const strip = segments.strip[segment];
    if (strip < 0) return;
    let next = segments.start[segment];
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

      const entry = next++;
      const nx = floats[contact + C.NORMAL_X];
      const ny = floats[contact + C.NORMAL_Y];
      // A surface has no motion record, and nothing changes its velocity.
      const vx = motion[a + L.VX] - (isSurface ? solver[b + L.SOLVER_VX] : motion[b + L.VX]);
      const vy = motion[a + L.VY] - (isSurface ? solver[b + L.SOLVER_VY] : motion[b + L.VY]);
      contacts.began[entry] = touch;
      contacts.normalX[entry] = nx + 0;
      contacts.normalY[entry] = ny + 0;
      contacts.speed[entry] = impact > 0 ? impact : Math.max(0, vx * nx + vy * ny);
      if (!isSurface) writeIds(store, contacts, entry, a, b, C.EVENTS);
      else {
        contacts.a[entry] = store.bodies.id[tags[a + L.BODY_INDEX]];
        contacts.b[entry] = store.terrain.pieces.id[store.impacts.surface[strip * C.SURFACE_LANES + n]];
      }
    }
    segments.size[segment] = next - segments.start[segment];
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
}

/** Puts the body that has `flag` first. If both have it the lower id leads, so the order lasts. */
export function writeIds(
  { sorted: { tags }, bodies }: Store,
  contacts: Contacts,
  entry: number,
  a: number,
  b: number,
  flag: number,
): void {
  const idA = bodies.id[tags[a + L.BODY_INDEX]];
  const idB = bodies.id[tags[b + L.BODY_INDEX]];
  const swapped = (tags[a + L.FLAGS] & flag) === 0 || ((tags[b + L.FLAGS] & flag) !== 0 && idB < idA);
  contacts.a[entry] = swapped ? idB : idA;
  contacts.b[entry] = swapped ? idA : idB;
  if (!swapped) return;
  contacts.normalX[entry] = 0 - contacts.normalX[entry];
  contacts.normalY[entry] = 0 - contacts.normalY[entry];
}
