/**
 * Solves trees of joints exactly, in linear time, as links/trees.ts does for circles. From the leaves up, each body hands
 * its parent the inertia and the impulse that its branch puts there. From the root down, each then finds its change of
 * velocity. So a light wheel feels the whole of a heavy chassis at once, and a row of welds is as stiff as one.
 *
 * A side that can't be moved is a leaf of any number of trees. A soft joint is a tree of its own.
 */

import { scratch, withRoom } from '../../core/columns.ts';
import { append, createList } from '../../core/lists.ts';
import * as R from '../constants.ts';
import { type Holds, STEADYING } from '../grab.ts';
import * as S from '../movers.ts';
import type { Solver } from '../solver.ts';
import * as K from './records.ts';

/** A tree is solved again when its limits and motors turn out held or free. After so many times they may only be held, so it ends. */
const MAX_RELEASES = 4;

/** A node's `state`: what its branch adds to its inertia, which is symmetric, and the impulse that it gives. */
const INERTIA = 0;
const PUSH = 9;
/** Its change of velocity, and the matrix by which its parent's adds to that. */
const CHANGE = 12;
const FOLLOW = 15;
const STATE = 24;

/** Each tree's nodes lie together, parents first. `end` is the side of a joint that the node is: 2 × the joint, and one more for its second. A root has -1. */
const NODE_COLUMNS = {
  row: scratch(Int32Array),
  parent: scratch(Int32Array),
  end: scratch(Int32Array),
  state: scratch(Float64Array, STATE),
};

export class JointTrees {
  /** By the solver's row, for each pass: an inertia that a body has besides its own, and the spin that this holds it to. */
  steadying = new Float64Array(0);
  private readonly solver: Solver;
  private readonly active: K.ActiveList;
  private readonly constraints: K.ConstraintList;
  private readonly holds: Holds;
  private readonly nodes = createList(NODE_COLUMNS, 0);
  /** Each row's list of ends, and whether a tree has taken each row and each joint. */
  private firstEnd = new Int32Array(0);
  private nextEnd = new Int32Array(0);
  private isReached = new Uint8Array(0);
  private isTaken = new Uint8Array(0);
  /** A constraint's row of the Jacobian for the node and then for its parent, and the inertia that couples the two. */
  private readonly jacobian = new Float64Array(6);
  private readonly coupling = new Float64Array(9);

  constructor(solver: Solver, active: K.ActiveList, constraints: K.ConstraintList, holds: Holds) {
    this.holds = holds;
    this.solver = solver;
    this.active = active;
    this.constraints = constraints;
  }

  /** Searches breadth first, and marks as soft each joint that would close a loop. */
  plant(): void {
    const { nodes, solver } = this;
    const { sides, isSoft, count } = this.active;
    this.steadying = withRoom(this.steadying, 2 * solver.rows);
    this.firstEnd = withRoom(this.firstEnd, solver.rows);
    this.isReached = withRoom(this.isReached, solver.rows);
    this.nextEnd = withRoom(this.nextEnd, 2 * count);
    this.isTaken = withRoom(this.isTaken, count).fill(0, 0, count);
    const { firstEnd, nextEnd, isReached, isTaken } = this;
    for (let end = 0; end < 2 * count; end++) {
      firstEnd[sides[end]] = -1;
      isReached[sides[end]] = 0;
    }
    for (let end = 2 * count - 1; end >= 0; end--) {
      nextEnd[end] = firstEnd[sides[end]];
      if (isSoft[end >> 1] === 0) firstEnd[sides[end]] = end;
    }
    nodes.count = 0;
    for (let start = 0; start < 2 * count; start++) {
      if (isSoft[start >> 1] === 1 || isReached[sides[start]] === 1 || !this.isFree(sides[start])) continue;
      for (let node = this.addNode(sides[start], -1, -1); node < nodes.count; node++) {
        for (
          let end = this.isFree(nodes.row[node]) ? firstEnd[nodes.row[node]] : -1;
          end >= 0;
          end = nextEnd[end]
        ) {
          const child = sides[end ^ 1];
          if (isTaken[end >> 1] === 1) continue;
          isTaken[end >> 1] = 1;
          if (isReached[child] === 1 && this.isFree(child)) isSoft[end >> 1] = 1;
          else this.addNode(child, node, end ^ 1);
        }
      }
    }
    for (let joint = 0; joint < count; joint++) {
      const root = this.isFree(sides[2 * joint]) ? 2 * joint : 2 * joint + 1;
      if (isSoft[joint] === 1) this.addNode(sides[root ^ 1], this.addNode(sides[root], -1, -1), root ^ 1);
    }
  }

  /** Takes the trees from the last, so that the exact ones have the last word. `ask` writes a joint's excesses as its turn comes. */
  solve(ask: (joint: number) => void): void {
    const { end: ends, count } = this.nodes;
    for (let end = count, root = end - 1; end > 0; end = root--) {
      while (ends[root] >= 0) root--;
      for (let node = root + 1; node < end; node++) ask(ends[node] >> 1);
      let round = 0;
      do this.eliminate(root, end);
      while (this.substitute(root, end, round++ < MAX_RELEASES));
      this.apply(root, end);
    }
  }

  private isFree(row: number): boolean {
    return this.solver.movers[row * S.MOVER + S.INV_MASS] > 0;
  }

  private addNode(row: number, parent: number, end: number): number {
    const { nodes } = this;
    const node = append(nodes);
    nodes.row[node] = row;
    nodes.parent[node] = parent;
    nodes.end[node] = end;
    this.isReached[row] = 1;
    return node;
  }

  private loadJacobian(at: number, end: number): void {
    const { jacobian } = this;
    const { floats } = this.constraints;
    const second = (end & 1) === 1 ? 0 : 3;
    const first = 3 - second;
    jacobian[second] = floats[at + K.DIRECTION_X];
    jacobian[second + 1] = floats[at + K.DIRECTION_Y];
    jacobian[second + 2] = floats[at + K.ARM_B];
    jacobian[first] = -floats[at + K.DIRECTION_X];
    jacobian[first + 1] = -floats[at + K.DIRECTION_Y];
    jacobian[first + 2] = -floats[at + K.ARM_A];
  }

  private eliminate(root: number, last: number): void {
    const { jacobian, coupling } = this;
    const { state, parent: parents, end: ends, row } = this.nodes;
    const { floats } = this.constraints;
    const { run } = this.active;
    for (let node = root; node < last; node++)
      for (let word = 0; word < STATE; word++) state[node * STATE + word] = 0;
    for (let hold = 0; hold < this.holds.count; hold++) this.addHand(hold, root, last);
    for (let node = last - 1; node > root; node--) {
      const own = node * STATE;
      const parent = parents[node] * STATE;
      const end = ends[node];
      for (let word = 0; word < 9; word++) coupling[word] = 0;
      for (let at = run[end & ~1] * K.FLOATS; at < run[end | 1] * K.FLOATS; at += K.FLOATS) {
        const isHeld = floats[at + K.IS_HELD] === 1;
        const excess = isHeld ? floats[at + K.IMPULSE] - floats[at + K.NEXT] : floats[at + K.EXCESS];
        const mass = isHeld ? 0 : floats[at + K.MASS];
        if (excess === 0 && mass === 0) continue;
        this.loadJacobian(at, end);
        for (let i = 0; i < 3; i++) {
          state[own + PUSH + i] -= excess * jacobian[i];
          state[parent + PUSH + i] -= excess * jacobian[3 + i];
          for (let j = 0; j < 3; j++) {
            state[own + INERTIA + 3 * i + j] += mass * jacobian[i] * jacobian[j];
            state[parent + INERTIA + 3 * i + j] += mass * jacobian[3 + i] * jacobian[3 + j];
            coupling[3 * i + j] += mass * jacobian[i] * jacobian[3 + j];
          }
        }
      }
      if (!this.isFree(row[node])) continue;
      this.invert(node);
      for (let i = 0; i < 3; i++) {
        const inverse = own + INERTIA + 3 * i;
        for (let j = 0; j < 3; j++)
          state[own + FOLLOW + 3 * i + j] = -(
            state[inverse] * coupling[j] +
            state[inverse + 1] * coupling[3 + j] +
            state[inverse + 2] * coupling[6 + j]
          );
      }
      for (let i = 0; i < 3; i++) {
        for (let k = 0; k < 3; k++) {
          const share = coupling[3 * k + i];
          state[parent + PUSH + i] -= share * state[own + CHANGE + k];
          for (let j = 0; j < 3; j++)
            state[parent + INERTIA + 3 * i + j] += share * state[own + FOLLOW + 3 * k + j];
        }
      }
    }
    this.invert(root);
  }

  /** A hand is as strong as the body that it holds. To move and calm all that is joined to that, it puts their mass at its point. */
  private addHand(hold: number, root: number, last: number): void {
    const { holds, jacobian } = this;
    const { state, row } = this.nodes;
    const { movers, store, softness } = this.solver;
    const { velocity } = store.rigidRows;
    const held = holds.row[hold];
    let own = root;
    while (own < last && row[own] !== held) own++;
    if (own === last) return;
    let mass = 0;
    let inertia = 0;
    for (let node = root; node < last; node++) {
      if (node === own || !this.isFree(row[node])) continue;
      const at = row[node] * S.MOVER;
      const x = movers[at + S.X] - movers[held * S.MOVER + S.X];
      const y = movers[at + S.Y] - movers[held * S.MOVER + S.Y];
      mass += 1 / movers[at + S.INV_MASS];
      inertia += (x * x + y * y) / movers[at + S.INV_MASS];
    }
    const at = own * STATE;
    const spin = velocity[(held << 2) + R.ROUND];
    state[at + INERTIA + 8] += inertia * STEADYING * softness.seconds;
    state[at + PUSH + 2] -= inertia * STEADYING * softness.seconds * spin;
    for (let axis = 0; axis < 2; axis++) {
      jacobian[axis] = 1;
      jacobian[1 - axis] = 0;
      jacobian[2] = (2 * axis - 1) * holds.arm[2 * hold + 1 - axis];
      const lag = holds.velocity[2 * hold + axis] - velocity[(held << 2) + axis] - spin * jacobian[2];
      for (let i = 0; i < 3; i++) {
        state[at + PUSH + i] += mass * lag * jacobian[i];
        for (let j = 0; j < 3; j++) state[at + INERTIA + 3 * i + j] += mass * jacobian[i] * jacobian[j];
      }
    }
  }

  /** Adds a body's own inertia to its branch's, replaces that with its inverse, and finds the change that its push makes. */
  private invert(node: number): void {
    const { steadying } = this;
    const { state } = this.nodes;
    const { movers, store } = this.solver;
    const row = this.nodes.row[node];
    const at = node * STATE + INERTIA;
    const mass = 1 / movers[row * S.MOVER + S.INV_MASS];
    // It is infinite for a body that can't turn, which leaves 0 in the last row and column.
    const inertia = 1 / movers[row * S.MOVER + S.INV_INERTIA] + steadying[2 * row];
    const xx = state[at] + mass;
    const xy = state[at + 1];
    const yy = state[at + 4] + mass;
    const scale = 1 / (xx * yy - xy * xy);
    const leverX = scale * (yy * state[at + 2] - xy * state[at + 5]);
    const leverY = scale * (xx * state[at + 5] - xy * state[at + 2]);
    const turning = 1 / (state[at + 8] + inertia - leverX * state[at + 2] - leverY * state[at + 5]);
    state[at] = scale * yy + leverX * leverX * turning;
    state[at + 1] = state[at + 3] = leverX * leverY * turning - scale * xy;
    state[at + 4] = scale * xx + leverY * leverY * turning;
    state[at + 2] = state[at + 6] = -leverX * turning;
    state[at + 5] = state[at + 7] = -leverY * turning;
    state[at + 8] = turning;
    const push = node * STATE + PUSH;
    state[push + 2] -=
      steadying[2 * row] * (store.rigidRows.velocity[(row << 2) + R.ROUND] - steadying[2 * row + 1]);
    for (let i = 0; i < 3; i++)
      state[node * STATE + CHANGE + i] =
        state[at + 3 * i] * state[push] +
        state[at + 3 * i + 1] * state[push + 1] +
        state[at + 3 * i + 2] * state[push + 2];
  }

  /** Returns whether some constraint has turned out held or free. */
  private substitute(root: number, last: number, mayRelease: boolean): boolean {
    const { jacobian } = this;
    const { state, parent: parents, end: ends } = this.nodes;
    const { floats } = this.constraints;
    const { run } = this.active;
    let hasChanged = false;
    for (let node = root + 1; node < last; node++) {
      const own = node * STATE;
      const parent = parents[node] * STATE + CHANGE;
      const end = ends[node];
      for (let i = 0; i < 3; i++) {
        const follow = own + FOLLOW + 3 * i;
        state[own + CHANGE + i] +=
          state[follow] * state[parent] +
          state[follow + 1] * state[parent + 1] +
          state[follow + 2] * state[parent + 2];
      }
      for (let at = run[end & ~1] * K.FLOATS; at < run[end | 1] * K.FLOATS; at += K.FLOATS) {
        this.loadJacobian(at, end);
        let speed = 0;
        for (let i = 0; i < 3; i++)
          speed += jacobian[i] * state[own + CHANGE + i] + jacobian[3 + i] * state[parent + i];
        const wanted = floats[at + K.IMPULSE] - floats[at + K.EXCESS] - floats[at + K.MASS] * speed;
        const next = wanted < floats[at + K.LOW] ? floats[at + K.LOW] : Math.min(wanted, floats[at + K.HIGH]);
        if (floats[at + K.IS_HELD] === 0) {
          floats[at + K.NEXT] = next;
          if (next === wanted) continue;
          floats[at + K.IS_HELD] = 1;
        } else if (mayRelease && next !== floats[at + K.NEXT]) floats[at + K.IS_HELD] = 0;
        else continue;
        hasChanged = true;
      }
    }
    return hasChanged;
  }

  private apply(root: number, last: number): void {
    const { state, row, end: ends } = this.nodes;
    const { floats } = this.constraints;
    const { run } = this.active;
    const { velocity } = this.solver.store.rigidRows;
    for (let node = root; node < last; node++) {
      const end = ends[node];
      for (let i = 0; i < 3; i++) velocity[(row[node] << 2) + i] += state[node * STATE + CHANGE + i];
      if (node === root) continue;
      for (let at = run[end & ~1] * K.FLOATS; at < run[end | 1] * K.FLOATS; at += K.FLOATS)
        floats[at + K.IMPULSE] = floats[at + K.NEXT];
    }
  }
}
