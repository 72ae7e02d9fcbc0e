/**
 * Measures each contact between a grain and a rigid body again for every substep, so a body may turn at any rate.
 * That is done as the body sees it: the grain is taken back through the body's move, to the hull as the step began.
 * A grain whose core would enter the hull is held out of it, so that no load or blow gets one through a thin wall.
 */

import type { Softness } from '../../contacts/softness.ts';
import { CORE } from '../../continuous/confine.ts';
import * as L from '../../core/constants.ts';
import { Cast } from '../../geometry/cast.ts';
import { HULL, Probe } from '../../geometry/hull.ts';
import { Turn } from '../../geometry/trigonometry.ts';
import { SEAM } from '../../terrain/constants.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';
import * as G from './records.ts';

/** Past this many radii in a substep, a plane is placed where the grain will strike, and none where it flies past. */
const SWIFT = 0.25;

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Measure {
  private readonly store: CouplingStore;
  private readonly softness: Softness;
  private readonly probe = new Probe();
  private readonly cast = new Cast();
  /** Of the body whose contacts are being measured: its centre as the step began, and its move since. */
  private centreX = Number.NaN;
  private centreY = Number.NaN;
  private movedX = Number.NaN;
  private movedY = Number.NaN;
  private readonly turn = new Turn();
  /** Of that body as a swift grain strikes it. */
  private readonly later = new Turn();

  constructor(store: CouplingStore, softness: Softness) {
    this.store = store;
    this.softness = softness;
  }

  /** Takes a body's contacts, as a step begins. */
  begin(row: number, first: number, end: number): void {
    this.follow(row);
    for (let k = first; k < end; k++) {
      this.look(k);
      this.write(k);
      this.hideAmong(k);
    }
  }

  /** Takes a run of `order`. Each grain is first kept out of its hull. */
  again(start: number, end: number): void {
    const { words, order } = this.store.rigid.contacts;
    for (let n = start, row = -1; n < end; n++) {
      const k = order[n];
      if (words[k * G.WORDS + G.ROW] !== row) {
        row = words[k * G.WORDS + G.ROW];
        this.follow(row);
      }
      this.look(k);
      if (this.mayHaveEntered(k)) this.keepOut(k);
      this.write(k);
      this.hideAmong(k);
    }
  }

  private follow(row: number): void {
    const { movers, rows } = this.store.rigid;
    this.centreX = movers[row * S.MOVER + S.X];
    this.centreY = movers[row * S.MOVER + S.Y];
    this.movedX = rows.delta[(row << 2) + R.ALONG_X];
    this.movedY = rows.delta[(row << 2) + R.ALONG_Y];
    this.turn.angle = rows.delta[(row << 2) + R.ROUND];
    this.turn.resolve();
  }

  /** Tries a contact against those just before it that are between the same grain and body. */
  private hideAmong(k: number): void {
    const { words } = this.store.rigid.contacts;
    const grain = words[k * G.WORDS + G.GRAIN];
    const row = words[k * G.WORDS + G.ROW];
    let first = k;
    while (
      first > 0 &&
      words[(first - 1) * G.WORDS + G.GRAIN] === grain &&
      words[(first - 1) * G.WORDS + G.ROW] === row
    )
      first--;
    for (let other = first; other < k; other++) if (!this.hide(k, other)) this.hide(other, k);
  }

  /** Puts the probe where the body sees the grain, and measures its hull from there. */
  private look(k: number): void {
    const { probe, turn, centreX, centreY } = this;
    const { motion, solver: moves } = this.store.sorted;
    const { contacts, parts } = this.store.rigid;
    const { words } = contacts;
    const grain = words[k * G.WORDS + G.GRAIN];
    const hull = words[k * G.WORDS + G.HULL_WORD];
    const x = motion[grain + L.X] - centreX + moves[grain + L.DELTA_X] - this.movedX;
    const y = motion[grain + L.Y] - centreY + moves[grain + L.DELTA_Y] - this.movedY;
    probe.x = centreX + x * turn.cos + y * turn.sin;
    probe.y = centreY + y * turn.cos - x * turn.sin;
    if (!probe.measureOver(parts.hull, hull, words[k * G.WORDS + G.EDGE])) this.findEdge(k);
  }

  private findEdge(k: number): void {
    const { contacts, parts } = this.store.rigid;
    const hull = contacts.words[k * G.WORDS + G.HULL_WORD];
    this.probe.measure(parts.hull, hull, parts.seams[(hull / HULL) | 0]);
    contacts.words[k * G.WORDS + G.EDGE] = this.probe.edge;
  }

  /** It can have crossed the hull only by a move as long as its distance from it now, and its core besides. */
  private mayHaveEntered(k: number): boolean {
    const { probe } = this;
    const { floats } = this.store.rigid.contacts;
    const at = k * G.FLOATS;
    const core = CORE * floats[at + G.RADIUS];
    const dx = probe.x - floats[at + G.SEEN_X];
    const dy = probe.y - floats[at + G.SEEN_Y];
    const clear = probe.distance + core;
    return (probe.distance < core || dx * dx + dy * dy > clear * clear) && floats[at + G.INV_MASS] !== 0;
  }

  private keepOut(k: number): void {
    const { probe, cast, turn } = this;
    const { words, floats } = this.store.rigid.contacts;
    const at = k * G.FLOATS;
    const core = CORE * floats[at + G.RADIUS];
    const { hull } = this.store.rigid.parts;
    const own = words[k * G.WORDS + G.HULL_WORD];
    let depth = core - probe.distance;
    let { normalX, normalY } = probe;
    cast.x = floats[at + G.SEEN_X];
    cast.y = floats[at + G.SEEN_Y];
    cast.dx = probe.x - cast.x;
    cast.dy = probe.y - cast.y;
    cast.radius = core;
    cast.begin(hull, own, hull);
    if (cast.gap > -core && cast.advance(hull, own)) {
      cast.measureEnd(hull, own);
      depth = -cast.gap;
      normalX = cast.normalX;
      normalY = cast.normalY;
    }
    if (depth <= 0) return;
    const { sorted } = this.store;
    const grain = words[k * G.WORDS + G.GRAIN];
    sorted.solver[grain + L.DELTA_X] += depth * (normalX * turn.cos - normalY * turn.sin);
    sorted.solver[grain + L.DELTA_Y] += depth * (normalX * turn.sin + normalY * turn.cos);
    this.store.rigid.contacts.marks[k] |= G.SHIFTED;
    this.look(k);
  }

  private write(k: number): void {
    const { probe, turn } = this;
    const { words, floats } = this.store.rigid.contacts;
    const { movers } = this.store.rigid;
    const at = k * G.FLOATS;
    const mover = words[k * G.WORDS + G.ROW] * S.MOVER;
    floats[at + G.SEEN_X] = probe.x;
    floats[at + G.SEEN_Y] = probe.y;
    const isPassing = probe.distance > floats[at + G.RADIUS] && !this.aim(k);
    const x = probe.x - this.centreX;
    const y = probe.y - this.centreY;
    const arm = x * probe.normalY - y * probe.normalX;
    floats[at + G.NORMAL_X] = probe.normalX * turn.cos - probe.normalY * turn.sin;
    floats[at + G.NORMAL_Y] = probe.normalX * turn.sin + probe.normalY * turn.cos;
    floats[at + G.ARM] = arm;
    floats[at + G.TANGENT_ARM] = x * probe.normalX + y * probe.normalY - floats[at + G.RADIUS];
    floats[at + G.SEPARATION] = probe.distance - floats[at + G.RADIUS];
    const invMass =
      floats[at + G.OWN_INV_MASS] + movers[mover + S.INV_MASS] + movers[mover + S.INV_INERTIA] * arm * arm;
    floats[at + G.MASS] = isPassing ? 0 : Math.min(1 / invMass, floats[at + G.MOST_MASS]);
  }

  /** Gives the probe the plane that a swift grain will strike. Returns false if it crosses the nearest plane, and misses the hull. */
  private aim(k: number): boolean {
    const { probe, cast, turn, later } = this;
    const { words, floats } = this.store.rigid.contacts;
    const { store } = this;
    const { parts, rows } = store.rigid;
    const { velocity } = rows;
    const { seconds } = this.softness;
    const grain = words[k * G.WORDS + G.GRAIN];
    const row = words[k * G.WORDS + G.ROW];
    const radius = floats[k * G.FLOATS + G.RADIUS];
    const vx = store.sorted.solver[grain + L.SOLVER_VX] - velocity[(row << 2) + R.ALONG_X];
    const vy = store.sorted.solver[grain + L.SOLVER_VY] - velocity[(row << 2) + R.ALONG_Y];
    const spin = velocity[(row << 2) + R.ROUND];
    const dx = (vx * turn.cos + vy * turn.sin + spin * (probe.y - this.centreY)) * seconds;
    const dy = (vy * turn.cos - vx * turn.sin - spin * (probe.x - this.centreX)) * seconds;
    if (
      dx * dx + dy * dy < SWIFT * SWIFT * radius * radius ||
      probe.distance + dx * probe.normalX + dy * probe.normalY > radius
    )
      return true;
    const { hull } = parts;
    const own = words[k * G.WORDS + G.HULL_WORD];
    cast.x = probe.x;
    cast.y = probe.y;
    cast.dx = dx;
    cast.dy = dy;
    cast.radius = radius;
    cast.begin(hull, own, hull);
    if (!cast.advance(hull, own)) return false;
    later.angle = spin * seconds * cast.fraction;
    later.resolve();
    const x = cast.x + dx * cast.fraction - this.centreX;
    const y = cast.y + dy * cast.fraction - this.centreY;
    probe.x = this.centreX + x * later.cos - y * later.sin;
    probe.y = this.centreY + x * later.sin + y * later.cos;
    probe.normalX = cast.normalX * later.cos - cast.normalY * later.sin;
    probe.normalY = cast.normalX * later.sin + cast.normalY * later.cos;
    probe.distance = radius - (dx * cast.normalX + dy * cast.normalY) * cast.fraction;
    return true;
  }

  /** Hides a contact whose point lies on or behind the plane of a nearer one of the same grain, and hands that its load. */
  private hide(k: number, nearer: number): boolean {
    const { floats } = this.store.rigid.contacts;
    const at = k * G.FLOATS;
    const other = nearer * G.FLOATS;
    const radius = floats[at + G.RADIUS];
    if (floats[other + G.MASS] === 0 || floats[at + G.SEPARATION] < floats[other + G.SEPARATION])
      return false;
    const cosine =
      floats[at + G.NORMAL_X] * floats[other + G.NORMAL_X] +
      floats[at + G.NORMAL_Y] * floats[other + G.NORMAL_Y];
    if (floats[other + G.SEPARATION] + radius - (floats[at + G.SEPARATION] + radius) * cosine > SEAM * radius)
      return false;
    floats[other + G.IMPULSE] += floats[at + G.IMPULSE] * Math.max(cosine, 0);
    floats[at + G.MASS] = floats[at + G.IMPULSE] = 0;
    return true;
  }
}
