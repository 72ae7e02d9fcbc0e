/**
 * Solves trees of rigid links exactly, in linear time, as in Baraff's "Linear-Time Dynamics using Lagrange Multipliers".
 * From the leaves up, each body hands its parent the inertia and the impulse that its branch puts there. From the root
 * down, each then finds its change of velocity. So a light chain feels the whole of a weight at once, and a hub all
 * its spokes.
 *
 * Light beads on a taut chain would quiver across it faster than a substep can follow. So a link also resists changes
 * of speed across itself, by its tension. That is its geometric stiffness, taken mostly as a mass, which damps nothing.
 */

import * as C from '../contacts/constants.ts';
import { doubled } from '../core/columns.ts';
import { SOLVER_VX, SOLVER_VY, SUBSTEP_SECONDS } from '../core/constants.ts';
import { wordOf } from '../core/strips.ts';
import * as K from './constants.ts';
import type { LinkStore } from './tables.ts';

/** The share of the geometric stiffness that is taken. A quarter is just stable, while the tension is steady. */
const GEOMETRIC_SHARE = 0.5;
/** The share of that which is a damper. It stills the quiver that contacts stir up, and a slow swing hardly feels it. */
const CROSS_DAMPING = 0.2;
/**
 * Past this share of its `breakForce`, a link is no stiffer than one outside a tree. So rods that are a little too long
 * for their place buckle, and don't snap. A load breaks it as ever.
 */
const YIELD = 0.8;
const YIELDED_SHARE = (K.LINK_CYCLES * K.LINK_CYCLES) / (K.TREE_CYCLES * K.TREE_CYCLES);
/** A tree is solved again when its ropes turn out taut or slack. After so many times they may only go slack, so it ends. */
const MAX_TAUTENINGS = 4;

/** A node is a body and the link from its parent. Its `shape`: the word of that link, and the parent's node. */
const LINK = 0;
const PARENT = 1;
const SHAPE = 2;
const NO_LINK = -1;

/** Its `state`. Along the link and across it, the impulse falls by an excess and by a mass times the change of speed. */
const EXCESS = 0;
const MASS = 1;
const CROSS_EXCESS = 2;
const CROSS_MASS = 3;
/** The speed across it before the warm start, and its impulse in this solution. */
const CROSS_SPEED = 4;
const IMPULSE = 5;
/** What the children add to its inertia, and the impulse that they give it. */
const XX = 6;
const XY = 7;
const YY = 8;
const PUSH_X = 9;
const PUSH_Y = 10;
/** Its change of velocity, and the matrix by which its parent's adds to that. */
const CHANGE_X = 11;
const CHANGE_Y = 12;
const FOLLOW = 13;
/** 0 for a rope that is taken to be slack. */
const IS_TAUT = 17;
const STATE = 18;

/** Each tree's nodes lie together, parents first. A root's first child comes next to it. */
export class Trees {
  private readonly store: LinkStore;
  private shape = new Int32Array(16 * SHAPE);
  private state = new Float64Array(16 * STATE);
  private count = 0;

  constructor(store: LinkStore) {
    this.store = store;
  }

  clear(): void {
    this.count = 0;
  }

  addRoot(): number {
    this.addChild(this.count, NO_LINK);
    return this.count - 1;
  }

  addChild(parent: number, link: number): void {
    if (this.count * SHAPE === this.shape.length) {
      this.shape = doubled(this.shape);
      this.state = doubled(this.state);
    }
    this.shape[this.count * SHAPE + LINK] = link;
    this.shape[this.count++ * SHAPE + PARENT] = parent;
  }

  warmStart(): void {
    const { shape, state, count } = this;
    const { floats, words } = this.store.linkGroups;
    const { solver } = this.store.sorted;
    for (let node = 0; node < count; node++) {
      const link = shape[node * SHAPE + LINK];
      if (link === NO_LINK) continue;
      const a = wordOf(words[link + C.BODY_A]);
      const b = wordOf(words[link + C.BODY_B]);
      state[node * STATE + CROSS_SPEED] =
        (solver[b + SOLVER_VY] - solver[a + SOLVER_VY]) * floats[link + C.NORMAL_X] -
        (solver[b + SOLVER_VX] - solver[a + SOLVER_VX]) * floats[link + C.NORMAL_Y];
    }
    for (let node = 0; node < count; node++) {
      const link = shape[node * SHAPE + LINK];
      if (link === NO_LINK) continue;
      const a = wordOf(words[link + C.BODY_A]);
      const b = wordOf(words[link + C.BODY_B]);
      const x = floats[link + C.IMPULSE] * floats[link + C.NORMAL_X];
      const y = floats[link + C.IMPULSE] * floats[link + C.NORMAL_Y];
      solver[a + SOLVER_VX] -= x * floats[link + C.INV_MASS_A];
      solver[a + SOLVER_VY] -= y * floats[link + C.INV_MASS_A];
      solver[b + SOLVER_VX] += x * floats[link + C.INV_MASS_B];
      solver[b + SOLVER_VY] += y * floats[link + C.INV_MASS_B];
    }
  }

  /** Solves or relaxes, as `correct` of kernel/links/links.ts does. */
  correct(useBias: boolean): void {
    const { shape, count } = this;
    this.prepare(useBias);
    for (let root = 0, end = 1; root < count; root = end++) {
      while (end < count && shape[end * SHAPE + LINK] !== NO_LINK) end++;
      let round = 0;
      do this.eliminate(root, end);
      while (this.substitute(root, end, round++ < MAX_TAUTENINGS));
      this.apply(root, end, useBias);
    }
  }

  private prepare(useBias: boolean): void {
    const { shape, state, count } = this;
    const { floats, words } = this.store.linkGroups;
    const { solver } = this.store.sorted;
    const { breakForce } = this.store.links;
    const substep = this.store.world.settings[SUBSTEP_SECONDS];
    for (let node = 0; node < count; node++) {
      const at = node * STATE;
      const link = shape[node * SHAPE + LINK];
      if (link === NO_LINK) continue;
      const a = wordOf(words[link + C.BODY_A]);
      const b = wordOf(words[link + C.BODY_B]);
      const vx = solver[b + SOLVER_VX] - solver[a + SOLVER_VX];
      const vy = solver[b + SOLVER_VY] - solver[a + SOLVER_VY];
      const speed = vx * floats[link + C.NORMAL_X] + vy * floats[link + C.NORMAL_Y];
      const crossSpeed = vy * floats[link + C.NORMAL_X] - vx * floats[link + C.NORMAL_Y];
      const before = floats[link + C.IMPULSE];
      const stretch = floats[link + C.SEPARATION];
      const mass = floats[link + (useBias ? K.SOLVE_MASS : K.RELAX_MASS)];
      const isRope = floats[link + K.MAX_IMPULSE] === 0;
      const pull = stretch * floats[link + K.PULL_RATE];
      const most = Math.max(
        YIELD * breakForce[words[link + K.END_A] >> 1] * substep,
        YIELDED_SHARE * Math.abs(pull),
      );
      const bias =
        isRope && stretch < 0
          ? (stretch * mass) / substep
          : useBias
            ? Math.max(-most, Math.min(pull, most))
            : 0;
      const excess = speed * mass + bias + (useBias ? before : 0);
      const geometric = (GEOMETRIC_SHARE * substep * -before) / (floats[link + K.LENGTH] + stretch);
      const crossMass = geometric > 0 ? Math.min(geometric, mass) : 0;
      state[at + EXCESS] = excess;
      state[at + MASS] = mass;
      state[at + IS_TAUT] = isRope && before === 0 && excess < 0 ? 0 : 1;
      state[at + CROSS_EXCESS] = useBias
        ? crossMass * (crossSpeed - (1 - CROSS_DAMPING) * state[at + CROSS_SPEED])
        : 0;
      state[at + CROSS_MASS] = crossMass;
    }
  }

  private eliminate(root: number, end: number): void {
    const { shape, state } = this;
    const { floats } = this.store.linkGroups;
    for (let at = root * STATE; at < end * STATE; at += STATE)
      state[at + XX] = state[at + XY] = state[at + YY] = state[at + PUSH_X] = state[at + PUSH_Y] = 0;
    for (let node = end - 1; node >= root; node--) {
      const at = node * STATE;
      // A root has no link, which is as one of no mass. Its own mass is found in its child's.
      const isRoot = node === root;
      const link = shape[(isRoot ? node + 1 : node) * SHAPE + LINK];
      const invMass = floats[link + (isRoot ? C.INV_MASS_A : C.INV_MASS_B)];
      const mass = isRoot ? 0 : state[at + MASS] * state[at + IS_TAUT];
      const crossMass = isRoot ? 0 : state[at + CROSS_MASS];
      const excess = isRoot ? 0 : mass === 0 ? floats[link + C.IMPULSE] : state[at + EXCESS];
      const crossExcess = isRoot ? 0 : state[at + CROSS_EXCESS];
      const nx = floats[link + C.NORMAL_X];
      const ny = floats[link + C.NORMAL_Y];
      const linkXX = mass * nx * nx + crossMass * ny * ny;
      const linkXY = (mass - crossMass) * nx * ny;
      const linkYY = mass * ny * ny + crossMass * nx * nx;
      const excessX = excess * nx - crossExcess * ny;
      const excessY = excess * ny + crossExcess * nx;

      // The inverse of its whole inertia, which is 0 for a body that can't be moved.
      const xx = 1 + invMass * (state[at + XX] + linkXX);
      const xy = invMass * (state[at + XY] + linkXY);
      const yy = 1 + invMass * (state[at + YY] + linkYY);
      const scale = invMass / (xx * yy - xy * xy);
      const pushX = state[at + PUSH_X] - excessX;
      const pushY = state[at + PUSH_Y] - excessY;
      const changeX = scale * (yy * pushX - xy * pushY);
      const changeY = scale * (xx * pushY - xy * pushX);
      state[at + CHANGE_X] = changeX;
      state[at + CHANGE_Y] = changeY;
      if (isRoot) return;

      const xByX = scale * (yy * linkXX - xy * linkXY);
      const xByY = scale * (yy * linkXY - xy * linkYY);
      const yByX = scale * (xx * linkXY - xy * linkXX);
      const yByY = scale * (xx * linkYY - xy * linkXY);
      const parent = shape[node * SHAPE + PARENT] * STATE;
      state[at + FOLLOW] = xByX;
      state[at + FOLLOW + 1] = xByY;
      state[at + FOLLOW + 2] = yByX;
      state[at + FOLLOW + 3] = yByY;
      state[parent + XX] += linkXX - linkXX * xByX - linkXY * yByX;
      state[parent + XY] += linkXY - linkXX * xByY - linkXY * yByY;
      state[parent + YY] += linkYY - linkXY * xByY - linkYY * yByY;
      state[parent + PUSH_X] += excessX + linkXX * changeX + linkXY * changeY;
      state[parent + PUSH_Y] += excessY + linkXY * changeX + linkYY * changeY;
    }
  }

  /** Returns whether some rope has turned out taut or slack. */
  private substitute(root: number, end: number, mayTauten: boolean): boolean {
    const { shape, state } = this;
    const { floats } = this.store.linkGroups;
    let hasChanged = false;
    for (let node = root + 1; node < end; node++) {
      const at = node * STATE;
      const link = shape[node * SHAPE + LINK];
      const parent = shape[node * SHAPE + PARENT] * STATE;
      const x = state[parent + CHANGE_X];
      const y = state[parent + CHANGE_Y];
      state[at + CHANGE_X] += state[at + FOLLOW] * x + state[at + FOLLOW + 1] * y;
      state[at + CHANGE_Y] += state[at + FOLLOW + 2] * x + state[at + FOLLOW + 3] * y;
      const speed =
        (state[at + CHANGE_X] - x) * floats[link + C.NORMAL_X] +
        (state[at + CHANGE_Y] - y) * floats[link + C.NORMAL_Y];
      const impulse = floats[link + C.IMPULSE] - state[at + EXCESS] - speed * state[at + MASS];
      const wasTaut = state[at + IS_TAUT] !== 0;
      const isTaut = wasTaut ? impulse <= floats[link + K.MAX_IMPULSE] : mayTauten && impulse < 0;
      state[at + IMPULSE] = wasTaut ? impulse : 0;
      if (isTaut === wasTaut) continue;
      state[at + IS_TAUT] = isTaut ? 1 : 0;
      hasChanged = true;
    }
    return hasChanged;
  }

  private apply(root: number, end: number, useBias: boolean): void {
    const { shape, state } = this;
    const { floats, words } = this.store.linkGroups;
    const { solver } = this.store.sorted;
    for (let node = root; node < end; node++) {
      const link = shape[Math.max(node, root + 1) * SHAPE + LINK];
      const body = wordOf(words[link + (node === root ? C.BODY_A : C.BODY_B)]);
      solver[body + SOLVER_VX] += state[node * STATE + CHANGE_X];
      solver[body + SOLVER_VY] += state[node * STATE + CHANGE_Y];
      if (node === root) continue;
      floats[link + C.IMPULSE] = state[node * STATE + IMPULSE];
      if (!useBias) floats[link + K.TOTAL_IMPULSE] += floats[link + C.IMPULSE];
    }
  }
}
