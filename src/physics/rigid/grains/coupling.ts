/**
 * Makes the contacts between grains and rigid bodies, and keeps what lasts of them. A sleeping grain takes part only
 * where it bore a load, and then can't be moved. It is woken if that load grows much, or if a body comes to touch it.
 */

import { FELT_SHARE } from '../../contacts/constants.ts';
import * as L from '../../core/constants.ts';
import { filtersMeet } from '../../core/filter.ts';
import { isAwake, isResting } from '../../core/flags.ts';
import { findBody } from '../../core/ids.ts';
import { ItemList } from '../../core/item-list.ts';
import { MAX_RIGID_POINTS } from '../../core/limits.ts';
import { append, createList } from '../../core/lists.ts';
import { ceilPowerOfTwo, uses } from '../../core/store.ts';
import { activeCount } from '../../core/strips.ts';
import * as F from '../../friction/constants.ts';
import { HULL, Probe } from '../../geometry/hull.ts';
import { HIGH, LOW } from '../../grid/constants.ts';
import { LIQUID } from '../../liquid/constants.ts';
import { MARGIN, TOUCH } from '../../terrain/constants.ts';
import * as R from '../constants.ts';
import type { Shared } from '../shared.ts';
import * as S from '../solver.ts';
import { CouplingCache, IMPULSES } from './cache.ts';
import { Measure } from './measure.ts';
import * as G from './records.ts';
import { CouplingSolver } from './solver.ts';

/** A candidate is a grain's row times this, plus the number of a hull in its body. */
const HULLS = ceilPowerOfTwo(MAX_RIGID_POINTS);
/** The radii by which a rigid body's weight may press it into a grain. */
const MAX_SAG = 0.25;
/** See `splitMass`. At about 25 a light plank under a heap never rests. */
const MAX_TAKEN = 7;
/** A sleeping grain wakes once its load has grown by this share in a step. */
const OVERLOAD = 0.5;

export class Coupling {
  readonly list: G.Couplings = createList(G.COUPLING_COLUMNS, 0);
  readonly cache = new CouplingCache();
  readonly measure: Measure;
  readonly solver: CouplingSolver;
  /** The public indices of the grains that are to wake as the step ends. */
  readonly strained = new ItemList();
  private readonly shared: Shared;
  private readonly candidates = new ItemList();
  private readonly probe = new Probe();

  constructor(shared: Shared) {
    this.shared = shared;
    this.measure = new Measure(shared, this.list);
    this.solver = new CouplingSolver(shared, this.list);
  }

  /** Wakes each sleeping body that a moving grain may touch. */
  wakeSleepers(): void {
    const { bodies, store } = this.shared;
    const { flags } = bodies.list;
    for (let row = 0; row < bodies.count && bodies.sleepers > 0 && activeCount(store) > 0; row++) {
      if ((flags[row] & L.ASLEEP) !== 0 && this.gather(row) > 0) bodies.wake(row);
    }
  }

  make(): void {
    const { list, candidates, cache } = this;
    const { bodies, store } = this.shared;
    const { flags } = bodies.list;
    list.count = this.strained.count = 0;
    cache.begin();
    this.keepSleeping();
    for (let row = 0; row < bodies.count && store.world.counts[L.SOLIDS] > 0; row++) {
      if ((flags[row] & (L.ASLEEP | L.SENSOR)) !== 0) continue;
      for (let k = 0, count = this.gather(row); k < count; k++)
        this.add(row, ((candidates.items[k] / HULLS) | 0) << 2, candidates.items[k] % HULLS);
    }
    this.measure.all(false);
    for (let first = 0; first < list.count; ) first = this.splitMass(first);
    for (let k = 0; k < list.count; k++) this.weigh(k);
  }

  /** As a step ends, while the grains' sorted records stand. */
  storeImpulses(): void {
    const { cache } = this;
    const { words, floats, count } = this.list;
    const { bodies, store } = this.shared;
    for (let k = 0; k < count; k++) {
      const at = k * G.FLOATS;
      const row = words[k * G.WORDS + G.ROW];
      const index = store.sorted.tags[words[k * G.WORDS + G.GRAIN] + L.BODY_INDEX];
      const part = ((words[k * G.WORDS + G.HULL_WORD] - bodies.firstHull(row)) / HULL) | 0;
      if (!(floats[at + G.IMPULSE] > L.FAINT * floats[at + G.MASS])) continue;
      const to = cache.add(store.bodies.id[index], bodies.list.id[row], part);
      for (let word = 0; word < IMPULSES; word++)
        cache.list.impulses[to + word] = floats[at + G.IMPULSE + word] + 0;
      if ((words[k * G.WORDS + G.FLAGS] & L.ASLEEP) === 0) continue;
      const before =
        cache.last.impulses[cache.find(store.bodies.id[index], bodies.list.id[row], part) * IMPULSES];
      if (floats[at + G.IMPULSE] > (1 + OVERLOAD) * before) this.strained.add(index);
    }
  }

  /** The load between a sleeping grain and a body that rests waits for them in the cache. */
  private keepSleeping(): void {
    const { cache } = this;
    const { last } = cache;
    const { bodies, store, circles } = this.shared;
    for (let entry = 0; entry < last.count && bodies.resting > 0 && circles.resting > 0; entry++) {
      const index = findBody(store, last.grain[entry]);
      const row = index >= 0 && isResting(store.bodies.flags[index]) ? bodies.find(last.body[entry]) : -1;
      if (row < 0 || !isResting(bodies.list.flags[row])) continue;
      const to = cache.add(last.grain[entry], last.body[entry], last.part[entry]);
      for (let word = 0; word < IMPULSES; word++)
        cache.list.impulses[to + word] = last.impulses[entry * IMPULSES + word];
    }
  }

  /** Lists in `candidates` the grains that a body may touch, and returns how many. */
  private gather(row: number): number {
    const { candidates } = this;
    const { bodies, grains } = this.shared;
    const { found } = grains;
    const first = bodies.firstHull(row);
    candidates.count = 0;
    for (let at = first, end = bodies.hullsEnd(row); at < end; at += HULL) {
      grains.find(bodies.parts.hull, at, row, isAwake(bodies.list.flags[row]));
      for (let k = 0; k < found.count; k++) {
        const grain = found.items[k];
        if (this.collide(row, grain << 2) && this.mayTouch(row, at, grain << 2))
          candidates.add(grain * HULLS + (((at - first) / HULL) | 0));
      }
    }
    candidates.sortDistinct();
    return candidates.count;
  }

  /** Whether a body and the grain at a word make a contact. One of them must be able to move the other. */
  collide(row: number, grain: number): boolean {
    const { bodies, store, joined } = this.shared;
    const { flags, filter, id } = bodies.list;
    const { tags, motion } = store.sorted;
    const own = tags[grain + L.FLAGS];
    if (((own | flags[row]) & L.SENSOR) !== 0 || !filtersMeet(filter[row], tags[grain + L.FILTER]))
      return false;
    if (
      (own & flags[row] & R.JOINTED) !== 0 &&
      joined.has(id[row], store.bodies.id[tags[grain + L.BODY_INDEX]])
    )
      return false;
    const moves = motion[grain + L.VX] !== 0 || motion[grain + L.VY] !== 0;
    return (own & L.DYNAMIC) !== 0 || isAwake(flags[row]) || (moves && (flags[row] & L.ASLEEP) !== 0);
  }

  /** A hull is convex, so it lies behind its nearest plane. */
  private mayTouch(row: number, at: number, grain: number): boolean {
    const { probe } = this;
    const { bodies, store, solver } = this.shared;
    const { motion, material } = store.sorted;
    const { movers } = solver;
    const mover = row * S.MOVER;
    const seconds = store.world.settings[L.STEP_SECONDS];
    probe.x = motion[grain + L.X];
    probe.y = motion[grain + L.Y];
    probe.measure(bodies.parts.hull, at);
    const dx = motion[grain + L.VX] * seconds - movers[mover + S.DX];
    const dy = motion[grain + L.VY] * seconds - movers[mover + S.DY];
    const closing = -(dx * probe.normalX + dy * probe.normalY);
    const swung = Math.abs(movers[mover + S.TURN]) * movers[mover + S.SWING];
    return (
      probe.distance <= (1 + MARGIN) * material[grain + L.RADIUS] + (closing + Math.abs(closing)) / 2 + swung
    );
  }

  /** Adds the contact of a body's hull, by its number, with the grain at a word. */
  add(row: number, grain: number, part: number): void {
    const { list, cache } = this;
    const { bodies, store, islands } = this.shared;
    const { material, tags, motion } = store.sorted;
    const { traits, id } = bodies.list;
    const flags = tags[grain + L.FLAGS];
    const index = tags[grain + L.BODY_INDEX];
    const entry = cache.find(store.bodies.id[index], id[row], part);
    const hull = bodies.firstHull(row) + part * HULL;
    if ((flags & L.ASLEEP) !== 0 && entry < 0) {
      this.wakeIfTouched(grain, hull);
      return;
    }
    const k = append(list);
    const { words, floats } = list;
    const at = k * G.FLOATS;
    const own = row * R.TRAITS;
    const isFree = (flags & L.DYNAMIC) !== 0;
    const isRough = uses(store, F.ROTATION);
    const friction = isRough ? store.rotation.material[index * F.MATERIAL + F.FRICTION] : 0;
    const resistance = isRough ? store.rotation.material[index * F.MATERIAL + F.ROLLING_RESISTANCE] : 0;
    if (isRough && grain >= activeCount(store) << 2) store.sortedRotation.angular[grain + F.SPIN] = 0;
    words[k * G.WORDS + G.GRAIN] = grain;
    words[k * G.WORDS + G.ROW] = row;
    words[k * G.WORDS + G.HULL_WORD] = hull;
    words[k * G.WORDS + G.FLAGS] = flags;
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
    for (let word = 0; word < IMPULSES; word++)
      floats[at + G.IMPULSE + word] = entry < 0 ? 0 : cache.last.impulses[entry * IMPULSES + word];
    if (isFree || motion[grain + L.VX] !== 0 || motion[grain + L.VY] !== 0) islands.keepAwake(row);
  }

  private wakeIfTouched(grain: number, hull: number): void {
    const { probe } = this;
    const { motion, material, tags } = this.shared.store.sorted;
    probe.x = motion[grain + L.X];
    probe.y = motion[grain + L.Y];
    probe.measure(this.shared.bodies.parts.hull, hull);
    if (probe.distance < (1 - TOUCH) * material[grain + L.RADIUS])
      this.strained.add(tags[grain + L.BODY_INDEX]);
  }

  /**
   * Many contacts that each took all of a light body's mass would shake it for ever. So together they take it only
   * MAX_TAKEN times, as in Tonge's mass splitting. It takes the body's first contact, and returns where they end.
   */
  private splitMass(first: number): number {
    const { words, floats, count } = this.list;
    const { movers } = this.shared.solver;
    const row = words[first * G.WORDS + G.ROW];
    let invMasses = 0;
    let end = first;
    for (; end < count && words[end * G.WORDS + G.ROW] === row; end++) {
      const arm = floats[end * G.FLOATS + G.ARM];
      invMasses += movers[row * S.MOVER + S.INV_MASS] + movers[row * S.MOVER + S.INV_INERTIA] * arm * arm;
    }
    for (let at = first * G.FLOATS; at < end * G.FLOATS; at += G.FLOATS) {
      floats[at + G.MOST_MASS] = MAX_TAKEN / invMasses;
      floats[at + G.MASS] = Math.min(floats[at + G.MASS], floats[at + G.MOST_MASS]);
    }
    return end;
  }

  /** Sets the overlap that a contact feels, and tells of its load. */
  private weigh(k: number): void {
    const { words, floats } = this.list;
    const { store, solver, loads } = this.shared;
    const { bounds } = store.grid;
    const { softness } = solver;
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
    if (impulse === 0 || solver.movers[row * S.MOVER + S.INV_MASS] === 0) return;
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
