/**
 * Measures each contact between a grain and a rigid body again for every substep, so a body may turn at any rate.
 * That is done as the body sees it: the grain is taken back through the body's move, to the hull as the step began.
 * A grain whose core would enter the hull is held out of it, so that no load or blow gets one through a thin wall.
 */

import { CORE } from '../../continuous/confine.ts';
import * as L from '../../core/constants.ts';
import { ItemList } from '../../core/item-list.ts';
import { Cast } from '../../geometry/cast.ts';
import { HULL, Probe } from '../../geometry/hull.ts';
import { Turn } from '../../geometry/trigonometry.ts';
import { SEAM } from '../../terrain/constants.ts';
import * as R from '../constants.ts';
import type { Shared } from '../shared.ts';
import * as S from '../solver.ts';
import * as G from './records.ts';

/** Past this many radii in a substep, a plane is placed where the grain will strike, and none where it flies past. */
const SWIFT = 0.25;

export class Measure {
  /** The sorted indices of the grains that have been held out, which may have put them into the terrain. */
  readonly shifted = new ItemList();
  private readonly shared: Shared;
  private readonly list: G.Couplings;
  private readonly probe = new Probe();
  private readonly cast = new Cast();
  /** Of the body whose contacts are being measured. */
  private readonly turn = new Turn();
  /** Of that body as a swift grain strikes it. */
  private readonly later = new Turn();

  constructor(shared: Shared, list: G.Couplings) {
    this.shared = shared;
    this.list = list;
  }

  /** With `hasMoved`, each grain is first kept out of its hull. */
  all(hasMoved: boolean): void {
    const { words, count } = this.list;
    const { delta } = this.shared.solver.store.rigidRows;
    for (let k = 0, row = -1, firstOfGrain = 0; k < count; k++) {
      const at = k * G.WORDS;
      if (words[at + G.ROW] !== row || words[at + G.GRAIN] !== words[at - G.WORDS + G.GRAIN])
        firstOfGrain = k;
      if (words[at + G.ROW] !== row) {
        row = words[at + G.ROW];
        this.turn.angle = delta[(row << 2) + R.ROUND];
        this.turn.resolve();
      }
      this.look(k);
      if (hasMoved) this.keepOut(k);
      this.write(k);
      for (let other = firstOfGrain; other < k; other++) if (!this.hide(k, other)) this.hide(other, k);
    }
  }

  /** Puts the probe where the body sees the grain, and measures its hull from there. */
  private look(k: number): void {
    const { probe, turn } = this;
    const { words } = this.list;
    const { store, solver, bodies } = this.shared;
    const { motion, solver: moves } = store.sorted;
    const { delta } = solver.store.rigidRows;
    const { movers } = solver;
    const grain = words[k * G.WORDS + G.GRAIN];
    const row = words[k * G.WORDS + G.ROW];
    const hull = words[k * G.WORDS + G.HULL_WORD];
    const x =
      motion[grain + L.X] -
      movers[row * S.MOVER + S.X] +
      moves[grain + L.DELTA_X] -
      delta[(row << 2) + R.ALONG_X];
    const y =
      motion[grain + L.Y] -
      movers[row * S.MOVER + S.Y] +
      moves[grain + L.DELTA_Y] -
      delta[(row << 2) + R.ALONG_Y];
    probe.x = movers[row * S.MOVER + S.X] + x * turn.cos + y * turn.sin;
    probe.y = movers[row * S.MOVER + S.Y] + y * turn.cos - x * turn.sin;
    probe.measure(bodies.parts.hull, hull, bodies.parts.seams[(hull / HULL) | 0]);
  }

  private keepOut(k: number): void {
    const { probe, cast, turn } = this;
    const { words, floats } = this.list;
    const at = k * G.FLOATS;
    const core = CORE * floats[at + G.RADIUS];
    const dx = probe.x - floats[at + G.SEEN_X];
    const dy = probe.y - floats[at + G.SEEN_Y];
    // It can have crossed the hull only by a move as long as its distance from it now, and its core besides.
    const clear = probe.distance + core;
    if ((probe.distance >= core && dx * dx + dy * dy <= clear * clear) || floats[at + G.INV_MASS] === 0)
      return;
    const { hull } = this.shared.bodies.parts;
    const own = words[k * G.WORDS + G.HULL_WORD];
    let depth = core - probe.distance;
    let { normalX, normalY } = probe;
    cast.x = floats[at + G.SEEN_X];
    cast.y = floats[at + G.SEEN_Y];
    cast.dx = dx;
    cast.dy = dy;
    cast.radius = core;
    cast.begin(hull, own, hull);
    if (cast.gap > -core && cast.advance(hull, own)) {
      cast.measureEnd(hull, own);
      depth = -cast.gap;
      normalX = cast.normalX;
      normalY = cast.normalY;
    }
    if (depth <= 0) return;
    const { sorted } = this.shared.store;
    const grain = words[k * G.WORDS + G.GRAIN];
    sorted.solver[grain + L.DELTA_X] += depth * (normalX * turn.cos - normalY * turn.sin);
    sorted.solver[grain + L.DELTA_Y] += depth * (normalX * turn.sin + normalY * turn.cos);
    this.shifted.add(grain >> 2);
    this.look(k);
  }

  private write(k: number): void {
    const { probe, turn } = this;
    const { words, floats } = this.list;
    const { movers } = this.shared.solver;
    const at = k * G.FLOATS;
    const mover = words[k * G.WORDS + G.ROW] * S.MOVER;
    floats[at + G.SEEN_X] = probe.x;
    floats[at + G.SEEN_Y] = probe.y;
    const isPassing = probe.distance > floats[at + G.RADIUS] && !this.aim(k);
    const x = probe.x - movers[mover + S.X];
    const y = probe.y - movers[mover + S.Y];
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
    const { words, floats } = this.list;
    const { store, solver, bodies } = this.shared;
    const { velocity } = solver.store.rigidRows;
    const { seconds } = solver.softness;
    const grain = words[k * G.WORDS + G.GRAIN];
    const row = words[k * G.WORDS + G.ROW];
    const radius = floats[k * G.FLOATS + G.RADIUS];
    const vx = store.sorted.solver[grain + L.SOLVER_VX] - velocity[(row << 2) + R.ALONG_X];
    const vy = store.sorted.solver[grain + L.SOLVER_VY] - velocity[(row << 2) + R.ALONG_Y];
    const spin = velocity[(row << 2) + R.ROUND];
    const dx =
      (vx * turn.cos + vy * turn.sin + spin * (probe.y - solver.movers[row * S.MOVER + S.Y])) * seconds;
    const dy =
      (vy * turn.cos - vx * turn.sin - spin * (probe.x - solver.movers[row * S.MOVER + S.X])) * seconds;
    if (
      dx * dx + dy * dy < SWIFT * SWIFT * radius * radius ||
      probe.distance + dx * probe.normalX + dy * probe.normalY > radius
    )
      return true;
    const { hull } = bodies.parts;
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
    const x = cast.x + dx * cast.fraction - solver.movers[row * S.MOVER + S.X];
    const y = cast.y + dy * cast.fraction - solver.movers[row * S.MOVER + S.Y];
    probe.x = solver.movers[row * S.MOVER + S.X] + x * later.cos - y * later.sin;
    probe.y = solver.movers[row * S.MOVER + S.Y] + x * later.sin + y * later.cos;
    probe.normalX = cast.normalX * later.cos - cast.normalY * later.sin;
    probe.normalY = cast.normalX * later.sin + cast.normalY * later.cos;
    probe.distance = radius - (dx * cast.normalX + dy * cast.normalY) * cast.fraction;
    return true;
  }

  /** Hides a contact whose point lies on or behind the plane of a nearer one of the same grain, and hands that its load. */
  private hide(k: number, nearer: number): boolean {
    const { floats } = this.list;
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
