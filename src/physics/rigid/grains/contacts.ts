/** Fills in a rigid body's contacts with grains, and says what is to last of them. It writes to no grain. */

import { FELT_SHARE } from '../../contacts/constants.ts';
import type { Softness } from '../../contacts/softness.ts';
import * as L from '../../core/constants.ts';
import { uses } from '../../core/store.ts';
import * as F from '../../friction/constants.ts';
import { HULL } from '../../geometry/hull.ts';
import { HIGH, LOW } from '../../grid/constants.ts';
import { LIQUID } from '../../liquid/constants.ts';
import * as R from '../constants.ts';
import { LoadNotes } from '../loads.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import { findEntry } from './cache.ts';
import type { Measure } from './measure.ts';
import * as G from './records.ts';
import type { CouplingSolver } from './solver.ts';

/** The radii by which a rigid body's weight may press it into a grain. */
const MAX_SAG = 0.25;
/** See `splitMass`. At about 25 a light plank under a heap never rests. */
const MAX_TAKEN = 7;
/** A sleeping grain wakes once its load has grown by this share in a step. */
const OVERLOAD = 0.5;

export class CouplingContacts {
  private readonly store: CouplingStore;
  private readonly softness: Softness;
  private readonly measure: Measure;
  private readonly solver: CouplingSolver;
  private readonly loads = new LoadNotes();

  constructor(store: CouplingStore, softness: Softness, measure: Measure, solver: CouplingSolver) {
    this.store = store;
    this.softness = softness;
    this.measure = measure;
    this.solver = solver;
  }

  /** Takes a body's contacts, which have their `words` but for the flags. */
  make(row: number, first: number, end: number): void {
    this.loads.records = this.store.rigid.loads;
    for (let k = first; k < end; k++) this.fill(k);
    this.measure.begin(row, first, end);
    this.splitMass(row, first, end);
    for (let k = first; k < end; k++) this.weigh(k);
  }

  /** Gives a contact its materials, and the impulses that it had. */
  fill(k: number): void {
    const { store } = this;
    const { bodies, contacts, cache, cacheTable, isBusy, work } = store.rigid;
    const { words, floats, marks } = contacts;
    const { material, tags, motion } = store.sorted;
    const { traits, id } = bodies;
    const grain = words[k * G.WORDS + G.GRAIN];
    const row = words[k * G.WORDS + G.ROW];
    const flags = tags[grain + L.FLAGS];
    const index = tags[grain + L.BODY_INDEX];
    const entry = findEntry(cache, cacheTable, store.bodies.id[index], id[row], this.partOf(k));
    const at = k * G.FLOATS;
    const own = row * R.TRAITS;
    const isFree = (flags & L.DYNAMIC) !== 0;
    const isRough = uses(store, F.ROTATION);
    const friction = isRough ? store.rotation.material[index * F.MATERIAL + F.FRICTION] : 0;
    const resistance = isRough ? store.rotation.material[index * F.MATERIAL + F.ROLLING_RESISTANCE] : 0;
    words[k * G.WORDS + G.FLAGS] = flags;
    marks[k] = words[k * G.WORDS + G.EDGE] = 0;
    floats[at + G.GRAIN_ID] = store.bodies.id[index];
    floats[at + G.RADIUS] = material[grain + L.RADIUS];
    floats[at + G.OWN_INV_MASS] = material[grain + L.INV_MASS];
    floats[at + G.MOST_MASS] = Infinity;
    floats[at + G.INV_MASS] = isFree ? material[grain + L.INV_MASS] : 0;
    floats[at + G.INV_INERTIA] = isFree && isRough ? store.sortedRotation.angular[grain + F.INV_INERTIA] : 0;
    floats[at + G.FRICTION] = Math.sqrt(friction * traits[own + R.FRICTION]);
    floats[at + G.RESTITUTION] =
      (flags & LIQUID) === 0 ? Math.max(material[grain + L.RESTITUTION], traits[own + R.RESTITUTION]) : 0;
    floats[at + G.ROLLING_ARM] =
      isRough && (flags & LIQUID) === 0
        ? Math.max(resistance, traits[own + R.ROLLING_RESISTANCE]) * material[grain + L.RADIUS]
        : 0;
    floats[at + G.TOTAL_IMPULSE] = floats[at + G.TOTAL_PULL] = 0;
    for (let word = 0; word < G.IMPULSES; word++)
      floats[at + G.IMPULSE + word] = entry < 0 ? 0 : cache.impulses[entry * G.IMPULSES + word];
    floats[at + G.CACHED_IMPULSE] = floats[at + G.IMPULSE];
    if (floats[at + G.RESTITUTION] > 0 && work.sizes[G.BOUNCES] === 0) work.sizes[G.BOUNCES] = 1;
    if (isFree || motion[grain + L.VX] !== 0 || motion[grain + L.VY] !== 0) isBusy[row] = 1;
  }

  /** Writes a contact to the cache as a step ends. A faint impulse is kept as 0. */
  keep(k: number): void {
    const { contacts, cache, bodies, work } = this.store.rigid;
    const { words, floats, marks } = contacts;
    const entry = work.sizes[G.FIRST_ENTRY] + k;
    const at = k * G.FLOATS;
    const impulse = floats[at + G.IMPULSE];
    const lasts = impulse > L.FAINT * floats[at + G.MASS];
    cache.grain[entry] = floats[at + G.GRAIN_ID];
    cache.body[entry] = bodies.id[words[k * G.WORDS + G.ROW]];
    cache.part[entry] = this.partOf(k);
    for (let word = 0; word < G.IMPULSES; word++)
      cache.impulses[entry * G.IMPULSES + word] = lasts ? floats[at + G.IMPULSE + word] + 0 : 0;
    const isAsleep = (words[k * G.WORDS + G.FLAGS] & L.ASLEEP) !== 0;
    if (isAsleep && lasts && impulse > (1 + OVERLOAD) * floats[at + G.CACHED_IMPULSE]) marks[k] |= G.STRAINED;
  }

  /** The number of a contact's hull in its body. */
  private partOf(k: number): number {
    const { contacts, bodies } = this.store.rigid;
    const row = contacts.words[k * G.WORDS + G.ROW];
    return (
      ((contacts.words[k * G.WORDS + G.HULL_WORD] / HULL) | 0) - bodies.runs[row * R.RUNS + R.FIRST_PART]
    );
  }

  /**
   * Many contacts that each took all of a light body's mass would shake it for ever. So together they take it only
   * MAX_TAKEN times, as in Tonge's mass splitting.
   */
  private splitMass(row: number, first: number, end: number): void {
    const { movers, contacts } = this.store.rigid;
    const { floats } = contacts;
    let invMasses = 0;
    for (let k = first; k < end; k++) {
      const arm = floats[k * G.FLOATS + G.ARM];
      invMasses += movers[row * S.MOVER + S.INV_MASS] + movers[row * S.MOVER + S.INV_INERTIA] * arm * arm;
    }
    for (let at = first * G.FLOATS; at < end * G.FLOATS; at += G.FLOATS) {
      floats[at + G.MOST_MASS] = MAX_TAKEN / invMasses;
      floats[at + G.MASS] = Math.min(floats[at + G.MASS], floats[at + G.MOST_MASS]);
    }
  }

  /** Sets the overlap that a contact feels, and tells of its load. */
  private weigh(k: number): void {
    const { store, softness, loads } = this;
    const { words, floats } = store.rigid.contacts;
    const { bounds } = store.grid;
    const at = k * G.FLOATS;
    const row = words[k * G.WORDS + G.ROW];
    const radius = floats[at + G.RADIUS];
    const impulse = floats[at + G.IMPULSE];
    const overlap = -floats[at + G.SEPARATION];
    const loaded = floats[at + G.MASS] > 0 ? (impulse * softness.compliance) / floats[at + G.MASS] : 0;
    floats[at + G.UNFELT] = Math.max(
      0,
      overlap - loaded - Math.max(softness.felt * radius, FELT_SHARE * loaded),
    );
    this.solver.measureSpeeds(k);
    floats[at + G.CLOSING] = Math.max(0, -this.solver.opening);
    if (impulse === 0 || store.rigid.movers[row * S.MOVER + S.INV_MASS] === 0) return;
    loads.sag = Math.min(loaded, overlap) / (MAX_SAG * radius);
    loads.impulse = impulse;
    loads.note(row);
    if (
      floats[at + G.INV_MASS] === 0 ||
      floats[at + G.NORMAL_X] * store.world.settings[L.GRAVITY_X] +
        floats[at + G.NORMAL_Y] * store.world.settings[L.GRAVITY_Y] >=
        0
    )
      return;
    // A grain that lies on the body presses with at most the weight of a column as high as all of them.
    const column =
      Math.max(bounds[HIGH] - bounds[LOW], bounds[HIGH + 1] - bounds[LOW + 1]) / (2 * radius) + 1;
    loads.impulse = Math.min(
      impulse,
      (column * store.world.settings[L.GRAVITY] * softness.seconds) / floats[at + G.INV_MASS],
    );
    loads.press(row);
  }
}
