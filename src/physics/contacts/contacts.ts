/** What the contacts do when a body changes, and how a strip's are made. */

import type { Bodies } from '../core/bodies.ts';
import type { BodyDef } from '../core/body-def.ts';
import { FILTER, PROJECTILE, RESTITUTION, SOLIDS, STRIP } from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { meetsNothing } from '../core/filter.ts';
import type { StripPass } from '../core/store.ts';
import { defer, stripEnd, stripHas } from '../core/strips.ts';
import { SCAN_LIMIT, TRUNCATED } from '../grid/constants.ts';
import { findCandidates } from '../grid/pairs.ts';
import type { BodyOptions } from '../types.ts';
import { CACHE, ENTRIES, EVENTS, GROUPS_PER_STRIP, PADDED } from './constants.ts';
import { type ContactStore, hasImpulses, lanesIn } from './tables.ts';

export class Contacts implements Feature {
  readonly bit = CACHE;
  private readonly store: ContactStore;
  private readonly bodies: Bodies;

  constructor(store: ContactStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
  }

  define(_: BodyOptions, body: BodyDef): void {
    const { values, at } = body.numbers;
    if ((body.flags & PADDED) !== 0) values[at.restitution] = 0;
    if (values[at.restitution] < 1 && (body.flags & PROJECTILE) === 0) body.features |= CACHE;
  }

  /** The body forgets what it leant on. */
  jumped(index: number): void {
    const { rows } = this.store.cache;
    const row = this.store.bodies.solid[index];
    if (row >= 0) rows.fill(0, row * 2 * ENTRIES, (row + 1) * 2 * ENTRIES);
  }

  resized(index: number): void {
    this.jumped(index);
  }

  rescaled(ratio: number): void {
    const { floats } = this.store.cache;
    for (let row = 0, rows = this.store.world.counts[SOLIDS]; row < rows; row++)
      for (let at = (2 * row + 1) * ENTRIES, end = at + ENTRIES; at < end; at++) floats[at] *= ratio;
  }

  setRestitution(index: number, restitution: number): void {
    const { bodies, solids } = this.store;
    this.bodies.disturb(index);
    if ((bodies.flags[index] & (PROJECTILE | PADDED)) !== 0) return;
    if (restitution < 1) this.bodies.enable(CACHE);
    solids.material[(bodies.solid[index] << 2) + RESTITUTION] = restitution;
    this.bodies.retag(index);
  }
}

/** Makes a strip's contacts between bodies, once it has those with surfaces. `take` must end with `keepPairs`. */
export function pairBodies(store: ContactStore, strip: number, take: StripPass): void {
  const { kernel, candidates } = store;
  kernel.beginContacts(strip);
  if (mayMeetAny(store, strip)) findCandidates(store, strip, SCAN_LIMIT, take);
  defer(store, strip, candidates.sizes[TRUNCATED]);
  candidates.sizes[TRUNCATED] = 0;
  kernel.packContacts(strip, hasImpulses(store, strip));
  kernel.prepareContacts(strip, hasImpulses(store, strip));
  const firstLane = strip * GROUPS_PER_STRIP * 4;
  if (stripHas(store, strip, EVENTS))
    store.impacts.speed.fill(0, firstLane, firstLane + lanesIn(store, strip));
}

/** Bodies with a mask of 0 may lie thousands deep, as a chart's points do on their way, where the search would be slow. */
function mayMeetAny(store: ContactStore, strip: number): boolean {
  const { tags } = store.sorted;
  for (let body = strip * STRIP, end = stripEnd(store, strip); body < end; body++)
    if (!meetsNothing(tags[(body << 2) + FILTER])) return true;
  return false;
}

export function keepPairs({ kernel }: ContactStore, strip: number): void {
  kernel.cullPairs(strip);
  kernel.colourPairs(strip);
}
