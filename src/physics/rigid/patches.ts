/**
 * The manifolds between one body and another, or the terrain, in the solver's terms. Those that lie in one plane are
 * merged, so a box on many tiles has the two points that it has on one.
 */

import { withRoom } from '../core/columns.ts';
import * as M from '../geometry/manifold.ts';
import { SEAM } from '../terrain/constants.ts';
import { ALONG_X, ALONG_Y } from './constants.ts';
import type { Meeting } from './meeting.ts';
import * as S from './movers.ts';
import type { Solver } from './solver.ts';

/** A point's words: the cross product of each side's arm with the normal, its separation as the step begins, and those with the tangent. */
export const ARM_A = 0;
export const ARM_B = 1;
export const SEPARATION = 2;
export const TANGENT_ARM_A = 3;
export const TANGENT_ARM_B = 4;
export const POINT = 5;
/** A patch begins with two points, in the order of their ARM_A. One that has only one repeats it. */
export const NORMAL_X = 2 * POINT;
export const NORMAL_Y = NORMAL_X + 1;
/** The solver's row of side B, and the pair's material. Patches are merged only if all from ROW to SIZE are the same. */
export const ROW = NORMAL_X + 2;
export const FRICTION = NORMAL_X + 3;
export const RESTITUTION = NORMAL_X + 4;
export const ROLLING_ARM = NORMAL_X + 5;
/** How fast B's surface runs clockwise round it. */
export const BELT = NORMAL_X + 6;
export const SIZE = NORMAL_X + 7;
export const PATCH = NORMAL_X + 8;

/** The cosine of the most by which two normals may differ and be one. */
const PARALLEL = 0.9999;

export class Patches {
  /** Up to the word `end`, with room for one more after it. */
  words = new Float64Array(4 * PATCH);
  end = 0;
  private readonly solver: Solver;

  constructor(solver: Solver) {
    this.solver = solver;
  }

  /** Adds a meeting, whose material has been written after the last patch. Returns the word of the patch that holds it. */
  add(meeting: Meeting): number {
    const { end } = this;
    this.write(meeting);
    for (let at = 0; at < end; at += PATCH) if (this.merge(at)) return at;
    this.end += PATCH;
    this.words = withRoom(this.words, this.end + PATCH);
    return end;
  }

  /** Gives the patch at a word, which is on a belt, a side B of its own that has the belt's speed. */
  runBelt(at: number): void {
    const { words, solver } = this;
    const piece = words[at + ROW] | 0;
    const row = solver.addRow();
    const { velocity } = solver.store.rigidRows;
    solver.movers.copyWithin(row * S.MOVER, piece * S.MOVER, (piece + 1) * S.MOVER);
    velocity.copyWithin(row << 2, piece << 2, (piece + 1) << 2);
    velocity[(row << 2) + ALONG_X] += words[at + BELT] * words[at + NORMAL_Y];
    velocity[(row << 2) + ALONG_Y] -= words[at + BELT] * words[at + NORMAL_X];
    words[at + ROW] = row;
  }

  private write({ a, b, manifold, fraction, size }: Meeting): void {
    const { words, end } = this;
    const { movers } = this.solver;
    const { points, normalX, normalY } = manifold;
    const moverA = a.row * S.MOVER;
    const moverB = b.row * S.MOVER;
    const dx = movers[moverB + S.DX] - movers[moverA + S.DX];
    const dy = movers[moverB + S.DY] - movers[moverA + S.DY];
    const last = (manifold.count - 1) * M.POINT;
    const isReversed =
      (points[last + M.POINT_X] - points[M.POINT_X]) * normalY <
      (points[last + M.POINT_Y] - points[M.POINT_Y]) * normalX;
    for (let k = 0; k < 2; k++) {
      const from = (k === 1) === isReversed ? 0 : last;
      const to = end + k * POINT;
      const separation = points[from + M.SEPARATION];
      const ax = points[from + M.POINT_X] - movers[moverA + S.X] - movers[moverA + S.DX] * fraction;
      const ay = points[from + M.POINT_Y] - movers[moverA + S.Y] - movers[moverA + S.DY] * fraction;
      const bx = points[from + M.POINT_X] - movers[moverB + S.X] - movers[moverB + S.DX] * fraction;
      const by = points[from + M.POINT_Y] - movers[moverB + S.Y] - movers[moverB + S.DY] * fraction;
      const armA = ax * normalY - ay * normalX;
      const armB = bx * normalY - by * normalX;
      const opening =
        dx * normalX + dy * normalY + movers[moverB + S.TURN] * armB - movers[moverA + S.TURN] * armA;
      words[to + ARM_A] = armA;
      words[to + ARM_B] = armB;
      words[to + SEPARATION] = separation - opening * fraction;
      words[to + TANGENT_ARM_A] = ax * normalX + ay * normalY;
      words[to + TANGENT_ARM_B] = bx * normalX + by * normalY + separation;
    }
    words[end + NORMAL_X] = normalX;
    words[end + NORMAL_Y] = normalY;
    words[end + ROW] = b.row;
    words[end + SIZE] = size;
  }

  /** Merges the new patch into the one at a word, unless a point between their outer two would stand out. */
  private merge(at: number): boolean {
    const { words, end } = this;
    const cosine =
      words[at + NORMAL_X] * words[end + NORMAL_X] + words[at + NORMAL_Y] * words[end + NORMAL_Y];
    if (cosine < PARALLEL) return false;
    for (let word = ROW; word < SIZE; word++) if (words[at + word] !== words[end + word]) return false;
    const tolerance = SEAM * words[end + SIZE];
    const low = this.outer(at, end, -1);
    const high = this.outer(at + POINT, end + POINT, 1);
    const span = words[high + ARM_A] - words[low + ARM_A];
    const slope = span > tolerance ? (words[high + SEPARATION] - words[low + SEPARATION]) / span : 0;
    for (let k = 0; k < 4; k++) {
      const point = (k < 2 ? at : end) + (k & 1) * POINT;
      const expected = words[low + SEPARATION] + slope * (words[point + ARM_A] - words[low + ARM_A]);
      if (words[point + SEPARATION] < expected - tolerance) return false;
    }
    for (let word = 0; word < POINT; word++) {
      words[at + word] = words[low + word];
      words[at + POINT + word] = words[high + word];
    }
    return true;
  }

  /** Of two points, the one that lies further one way, or else the deeper. */
  private outer(first: number, second: number, way: number): number {
    const { words } = this;
    const lead = way * (words[second + ARM_A] - words[first + ARM_A]);
    if (Math.abs(lead) > SEAM * words[this.end + SIZE]) return lead > 0 ? second : first;
    return words[second + SEPARATION] < words[first + SEPARATION] ? second : first;
  }
}
