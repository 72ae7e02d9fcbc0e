/**
 * Writes a strip's contacts with surfaces, which fill its first groups. To the solver a surface is a body B like any
 * other: the strip's dummy if it is still, and a row of its own if it moves.
 *
 * Its impulse is cached under the direction of its normal, so a body that slides over a seam goes on bearing its load.
 */

import * as L from '../core/constants.ts';
import { defer, dummyHandle, noteFlags, takeSurfaceRow, wordOf } from '../core/strips.ts';
import * as C from './constants.ts';
import { type ContactStore, contactAt } from './tables.ts';

/** The cosine of the most that a normal may turn in a step and keep its impulse. */
export const ALIKE = 0.8;
/** The separation of a lane that is kept for later, in radii. No body comes near moving so far in a step. */
export const OUT_OF_REACH = 1e4;

/** A surface where a body meets it. The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Surface {
  /** The row of what it belongs to. */
  owner = 0;
  /** From the body towards the surface. */
  normalX = Number.NaN;
  normalY = Number.NaN;
  separation = Number.NaN;
  vx = Number.NaN;
  vy = Number.NaN;
  spin = Number.NaN;
  restitution = Number.NaN;
  /** 1 if it has a friction of its own, and 0 if it takes the body's. */
  hasFriction = 0;
  friction = Number.NaN;
  rollingResistance = Number.NaN;
}

/** Gives a surface the restitution that it has against a body. */
export function combine({ sorted: { material, tags } }: ContactStore, body: number, surface: Surface): void {
  const isPadded = (tags[(body << 2) + L.FLAGS] & C.PADDED) !== 0;
  surface.restitution = isPadded ? 0 : Math.max(material[(body << 2) + L.RESTITUTION], surface.restitution);
}

/** Writes all but the impulse of a strip's `n`th contact, whose surface has been through `combine`. */
export function writeContact(
  store: ContactStore,
  strip: number,
  n: number,
  body: number,
  surface: Surface,
): void {
  const { floats, words } = store.contacts;
  const { material, tags, solver } = store.sorted;
  const own = body << 2;
  const contact = contactAt(strip, n);
  words[contact + C.BODY_A] = body << L.HANDLE_SHIFT;
  floats[contact + C.NORMAL_X] = surface.normalX;
  floats[contact + C.NORMAL_Y] = surface.normalY;
  floats[contact + C.SEPARATION] = surface.separation;
  floats[contact + C.INV_MASS_A] = material[own + L.INV_MASS];
  floats[contact + C.PAIR_RESTITUTION] = surface.restitution;
  store.surfaces.hasFriction[n] = surface.hasFriction;
  store.surfaces.friction[n] = surface.friction;
  store.surfaces.rollingResistance[n] = surface.rollingResistance;
  store.surfaces.spin[n] = surface.spin;
  noteFlags(store, strip, tags[own + L.FLAGS] | (surface.restitution > 0 ? L.BOUNCY : 0));
  if ((tags[own + L.FLAGS] & C.EVENTS) !== 0)
    store.impacts.surface[strip * C.SURFACE_LANES + n] = surface.owner;
  if (words[contact + C.BODY_B] === dummyHandle(store, strip)) {
    if (surface.vx === 0 && surface.vy === 0 && surface.spin === 0) return;
    words[contact + C.BODY_B] = takeSurfaceRow(store, strip);
  }
  const at = wordOf(words[contact + C.BODY_B]);
  solver[at + L.SOLVER_VX] = surface.vx;
  solver[at + L.SOLVER_VY] = surface.vy;
  solver[at + L.DELTA_X] = solver[at + L.DELTA_Y] = 0;
}

/** One for each thread. Call `begin`, and then for each body in order `claim`, `write` for each surface, and `loadImpulses`. */
export class SurfaceWriter {
  private readonly store: ContactStore;
  /** A body's first surface goes to one group, its second to another, and so on. These are their next free lanes. */
  private readonly nextLane = new Int32Array(C.MAX_SURFACES);
  /** The first group of the last run, and the rank that its groups have. */
  private run = 0;
  private runRank = 0;
  private strip = 0;
  private body = 0;
  private written = 0;
  /** Lanes that the strip's bodies have reserved beyond their contacts. */
  private reserved = 0;
  /** What such a lane holds at first. It has no normal. */
  private readonly nowhere = Object.assign(new Surface(), {
    normalX: 0,
    normalY: 0,
    vx: 0,
    vy: 0,
    spin: 0,
    restitution: 0,
    friction: 0,
    rollingResistance: 0,
  });

  constructor(store: ContactStore) {
    this.store = store;
  }

  begin(strip: number): void {
    const { counts } = this.store.contactStrips;
    this.strip = strip;
    this.reserved = 0;
    this.runRank = -1;
    for (let rank = 0; rank < C.MAX_SURFACES; rank++) this.nextLane[rank] = 0;
    counts[strip * C.STRIP_COUNTS + C.SURFACE_GROUPS] = counts[strip * C.STRIP_COUNTS + C.SURFACE_CONTACTS] =
      0;
  }

  /** Returns how many of the contacts that a body wants there is room for. */
  claim(body: number, wanted: number): number {
    const { store, strip } = this;
    const { counts } = store.contactStrips;
    const at = strip * C.STRIP_COUNTS + C.SURFACE_CONTACTS;
    const count = Math.min(
      wanted,
      C.MAX_SURFACES,
      (body + 1 - strip * L.STRIP) * C.ASSURED_SURFACES + C.SPARE_SURFACES - counts[at] - this.reserved,
    );
    counts[at] += count;
    defer(store, strip, wanted - count);
    this.body = body;
    this.written = 0;
    return count;
  }

  write(surface: Surface): void {
    combine(this.store, this.body, surface);
    writeContact(this.store, this.strip, this.takeLane(), this.body, surface);
  }

  /** Ends a body's turn by giving it lanes up to the number that it is assured of, and lists them all from a word. */
  reserve(lanes: Uint16Array, at: number): void {
    this.reserved += C.ASSURED_SURFACES - this.written;
    this.nowhere.separation = OUT_OF_REACH * this.store.sorted.material[(this.body << 2) + L.RADIUS];
    while (this.written < C.ASSURED_SURFACES) this.write(this.nowhere);
    for (let rank = 0; rank < this.written; rank++) lanes[at + rank] = this.nextLane[rank] - 1;
  }

  /** Gives each of the body's cached impulses to the contact that faces most nearly its way. */
  loadImpulses(): void {
    const { store, strip, nextLane } = this;
    const { floats } = store.contacts;
    const { tags } = store.sorted;
    const { cache } = store;
    if ((tags[(this.body << 2) + L.FLAGS] & L.INELASTIC) === 0) return;
    const row = store.grid.from[this.body];
    for (let place = 0; place < C.ENTRIES; place++) {
      const key = cache.rows[row * 2 * C.ENTRIES + place];
      if (key >= 0) continue;
      const x = ((key >> 15) & 0x7fff) / C.DIRECTION_SCALE - 1;
      const y = (key & 0x7fff) / C.DIRECTION_SCALE - 1;
      let best = -1;
      let likeness = ALIKE;
      for (let rank = 0; rank < this.written; rank++) {
        const contact = contactAt(strip, nextLane[rank] - 1);
        const cosine = x * floats[contact + C.NORMAL_X] + y * floats[contact + C.NORMAL_Y];
        if (cosine > likeness) best = nextLane[rank] - 1;
        likeness = Math.max(cosine, likeness);
      }
      // A perfectly elastic contact bears no load.
      if (best < 0 || floats[contactAt(strip, best) + C.PAIR_RESTITUTION] === 1) continue;
      floats[contactAt(strip, best) + C.IMPULSE] += cache.floats[(row * 2 + 1) * C.ENTRIES + place];
      store.cached.entry[best] = row * C.ENTRIES + place;
    }
  }

  private takeLane(): number {
    const { store, strip, nextLane } = this;
    const rank = this.written++;
    if ((nextLane[rank] & 3) === 0) {
      const { words } = store.contacts;
      nextLane[rank] = 4 * store.contactStrips.counts[strip * C.STRIP_COUNTS + C.SURFACE_GROUPS]++;
      const group = contactAt(strip, nextLane[rank]);
      const dummy = dummyHandle(store, strip);
      for (let word = 0; word < C.GROUP; word++) words[group + word] = word < C.NORMAL_X ? dummy : 0;
      this.extendRun(strip * C.GROUPS_PER_STRIP + (nextLane[rank] >> 2), rank);
    }
    return nextLane[rank]++;
  }

  /** A body has one surface of each rank, so the groups of a rank have no body in common. */
  private extendRun(group: number, rank: number): void {
    const { groups, colour } = this.store.runs;
    if (rank !== this.runRank || groups[this.run] === C.MAX_RUN) this.run = group;
    this.runRank = rank;
    groups[this.run] = group + 1 - this.run;
    colour[this.run] = C.COLOURS;
  }
}
