/**
 * Tells which calm bodies are supported. Those that lean on each other make a group, which is supported if what it leans
 * on could stop it in any direction. So a heap is, though its grains creep, and a ball or a row on a smooth floor isn't.
 *
 * A force f adds f fᵀ / |f| to a stress tensor, whose lesser eigenvalue is then the force borne in the weakest direction.
 */

import * as C from '../contacts/constants.ts';
import { contactAt, lanesIn, surfaceLanes } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import { activeCount, dummyHandle, laneAt, stripCount, stripHas } from '../core/strips.ts';
import { unite } from '../core/union-find.ts';
import * as F from '../friction/constants.ts';
import { LIQUID } from '../liquid/constants.ts';
import * as S from './constants.ts';
import type { SleepStore } from './tables.ts';

/** In place of a parent: a body that moves, and one that can be leant on. */
const MOVING = -1;
const FIXED = -2;

/** A group's record: its stress from what is fixed, and then these. */
const MASS = 3;
const FORCE_X = 4;
const FORCE_Y = 5;
const GROUP = 6;

/** Support must be this many times what is asked of it. Balls that slide together round a bend have about as much as drives them. */
const SAFETY = 4;
/**
 * Forces that are frozen out of balance jolt a heap as it wakes, and topple the grains perched on it. They may be this share
 * of a body's weight, or give it so many radii a second squared.
 */
const MAX_IMBALANCE = 0.03;
const MAX_ACCELERATION = 2;

export class Support {
  private readonly store: SleepStore;
  /** By sorted index, as is the next. A group's root is its first body, and a parent always comes before its child. */
  private parent = new Int32Array(0);
  private groups = new Float64Array(0);
  /** The stress of one contact. */
  private readonly load = new Float64Array(S.STRESS);

  constructor(store: SleepStore) {
    this.store = store;
  }

  /** Call as a step ends. It also notes the stress of each marked body. */
  measure(): void {
    const { store } = this;
    if (this.parent.length < store.capacity) {
      this.parent = new Int32Array(store.capacity);
      this.groups = new Float64Array(store.capacity * GROUP);
    }
    const { parent, groups } = this;
    const count = activeCount(store);
    for (let body = 0; body < count; body++) parent[body] = this.begin(body);
    for (let strip = 0; strip < stripCount(store); strip++) this.addContacts(strip);
    for (let body = 0; body < count; body++) {
      if (parent[body] < 0 || parent[body] === body) continue;
      const root = parent[parent[body]];
      parent[body] = root;
      for (let word = 0; word < GROUP; word++) groups[root * GROUP + word] += groups[body * GROUP + word];
    }
  }

  /** Whether a marked body and its group both have the support to stop it within STILL radii, against the forces on them. */
  holds(body: number): boolean {
    const { groups, store } = this;
    const { motion, solver, material, tags } = store.sorted;
    const at = body << 2;
    const vx = solver[at + L.SOLVER_VX];
    const vy = solver[at + L.SOLVER_VY];
    const radius = material[at + L.RADIUS];
    const braking = (vx * vx + vy * vy) / (2 * S.STILL * radius);
    const gainX = vx - motion[at + L.VX];
    const gainY = vy - motion[at + L.VY];
    const acceleration = Math.sqrt(gainX * gainX + gainY * gainY) / store.world.settings[L.STEP_SECONDS];
    const gravity = store.world.settings[L.GRAVITY];
    if (acceleration > Math.max(MAX_IMBALANCE * gravity, MAX_ACCELERATION * radius)) return false;
    const own = tags[at + L.BODY_INDEX] * S.STRESS;
    if (weakest(store.sleep.stress, own) <= SAFETY * (braking + acceleration)) return false;
    const group = this.parent[body] * GROUP;
    const forceX = groups[group + FORCE_X];
    const forceY = groups[group + FORCE_Y];
    return (
      weakest(groups, group) >
      SAFETY * (groups[group + MASS] * braking + Math.sqrt(forceX * forceX + forceY * forceY))
    );
  }

  /** Makes a calm body a group of its own, and returns its parent. */
  private begin(body: number): number {
    const { groups, store } = this;
    const { motion, solver, material, tags } = store.sorted;
    const at = body << 2;
    const flags = tags[at + L.FLAGS];
    const index = tags[at + L.BODY_INDEX];
    if ((flags & L.DYNAMIC) === 0) return motion[at + L.VX] === 0 && motion[at + L.VY] === 0 ? FIXED : MOVING;
    if (store.sleepChanges.marks[body] !== 0) {
      for (let word = 0; word < S.STRESS; word++) store.sleep.stress[index * S.STRESS + word] = 0;
    } else if (store.sleep.rest[index * S.WATCH + S.CALM_STEPS] <= S.JUST_WOKEN) return MOVING;
    if ((flags & LIQUID) !== 0) return FIXED;
    const mass = 1 / material[at + L.INV_MASS];
    const rate = mass / store.world.settings[L.STEP_SECONDS];
    const group = body * GROUP;
    groups[group + S.XX] = groups[group + S.XY] = groups[group + S.YY] = 0;
    groups[group + MASS] = mass;
    groups[group + FORCE_X] = rate * (solver[at + L.SOLVER_VX] - motion[at + L.VX]);
    groups[group + FORCE_Y] = rate * (solver[at + L.SOLVER_VY] - motion[at + L.VY]);
    return body;
  }

  private addContacts(strip: number): void {
    const { store, parent } = this;
    const { floats, words } = store.contacts;
    const { marks } = store.sleepChanges;
    const surfaces = surfaceLanes(store, strip);
    const dummy = dummyHandle(store, strip);
    for (let n = 0, lanes = lanesIn(store, strip); n < lanes; n++) {
      const contact = contactAt(strip, n);
      if (!(floats[contact + C.IMPULSE] > 0)) continue;
      const a = words[contact + C.BODY_A] >> L.HANDLE_SHIFT;
      const b = words[contact + C.BODY_B] >> L.HANDLE_SHIFT;
      const parentA = parent[a];
      const parentB = n >= surfaces ? parent[b] : words[contact + C.BODY_B] === dummy ? FIXED : MOVING;
      if (parentA >= 0 && parentB >= 0) unite(parent, a, b);
      if (parentA >= 0 && (parentB === FIXED || marks[a] !== 0)) this.bear(a, strip, n, parentB === FIXED);
      if (parentB >= 0 && (parentA === FIXED || marks[b] !== 0)) this.bear(b, strip, n, parentA === FIXED);
    }
  }

  /** Adds a strip's `n`th contact to the stress of a body if that is marked, and of its group if the other side is fixed. */
  private bear(body: number, strip: number, n: number, isFixed: boolean): void {
    const { store, load, groups } = this;
    const { material, tags } = store.sorted;
    const { stress } = store.sleep;
    this.measureLoad(body, strip, n);
    const own = tags[(body << 2) + L.BODY_INDEX] * S.STRESS;
    for (let word = 0; word < S.STRESS; word++) {
      if (isFixed) groups[body * GROUP + word] += load[word];
      if (store.sleepChanges.marks[body] !== 0)
        stress[own + word] += load[word] * material[(body << 2) + L.INV_MASS];
    }
  }

  /** Friction that could keep the body from both sliding and rolling counts in every direction. */
  private measureLoad(body: number, strip: number, n: number): void {
    const { store, load } = this;
    const { floats } = store.contacts;
    const { material, tags } = store.sorted;
    const contact = contactAt(strip, n);
    const normal = floats[contact + C.IMPULSE];
    let tangent = 0;
    let grip = 0;
    if (stripHas(store, strip, F.ROUGH)) {
      const { floats: friction } = store.friction;
      const at = strip * C.GROUPS_PER_STRIP * F.CONSTRAINT + laneAt(n, F.CONSTRAINT);
      const rolls = (tags[(body << 2) + L.FLAGS] & F.SPIN_LOCKED) === 0;
      const torque = normal * friction[at + F.ROLLING_ARM] - Math.abs(friction[at + F.ROLLING_IMPULSE]);
      const rolling = rolls ? torque / material[(body << 2) + L.RADIUS] : Infinity;
      tangent = friction[at + F.TANGENT_IMPULSE];
      grip = Math.max(0, Math.min(normal * friction[at + F.PAIR_FRICTION] - Math.abs(tangent), rolling));
    }
    const x = normal * floats[contact + C.NORMAL_X] - tangent * floats[contact + C.NORMAL_Y];
    const y = normal * floats[contact + C.NORMAL_Y] + tangent * floats[contact + C.NORMAL_X];
    const rate = 1 / store.world.settings[L.SUBSTEP_SECONDS];
    const scale = rate / Math.sqrt(normal * normal + tangent * tangent);
    load[S.XX] = x * x * scale + grip * rate;
    load[S.XY] = x * y * scale;
    load[S.YY] = y * y * scale + grip * rate;
  }
}

/** The lesser eigenvalue of the stress at a word. */
function weakest(stress: Float32Array | Float64Array, at: number): number {
  const half = (stress[at + S.XX] - stress[at + S.YY]) / 2;
  return stress[at + S.YY] + half - Math.sqrt(half * half + stress[at + S.XY] * stress[at + S.XY]);
}
