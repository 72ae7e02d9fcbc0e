/**
 * Finds when two hulls first come within reach of each other in a step, by conservative advancement, and their manifold
 * at that moment. So a fast body gets its contact where it will land, and none with what it only flies past.
 *
 * Parts that touch act as one surface. A feature that lies on a seam or inside gives no normal, and the next best does.
 */

import { CORNERS, HULL, moveHull, NORMALS, Probe } from '../geometry/hull.ts';
import { Manifold, POINT, POINT_X, POINT_Y, SEPARATION } from '../geometry/manifold.ts';
import * as P from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { Turn } from '../geometry/trigonometry.ts';
import { SEAM } from '../terrain/constants.ts';
import type { RigidBodies } from './bodies.ts';
import { MARGIN, TRAVEL } from './constants.ts';
import * as S from './movers.ts';
import type { Solver } from './solver.ts';

/** After so many tries, a pair is taken to meet where it has got to. */
const MAX_ROUNDS = 16;
/** A normal that leans over a seam by more than about a tenth of a degree is hidden. */
const UPRIGHT = 1 - 1e-6;
/** In place of a hidden feature, one is taken that is at most so many times as deep. A deeper one is on the far side. */
const MAX_DEEPER = 4;

/** One of the hulls of a body, or of the terrain. Those from `first` to `end` that have its PIECE move as one with it. */
export class Side {
  words: Float64Array = new Float64Array(0);
  at = 0;
  first = 0;
  end = 0;
  /** Its row in the solver. */
  row = 0;
  /** The move that took it to the meeting. */
  readonly move = new Float64Array(P.MOVE);
  readonly moved = new Float64Array(HULL);

  take(bodies: RigidBodies, row: number): void {
    this.words = bodies.parts.hull;
    this.at = this.first = bodies.firstHull(row);
    this.end = bodies.hullsEnd(row);
    this.row = row;
  }
}

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Meeting {
  readonly a = new Side();
  readonly b = new Side();
  /** The smaller side's size, and the gap at which they meet, which may be an overlap. */
  size = Number.NaN;
  reach = Number.NaN;
  readonly manifold = new Manifold();
  /** How far into the step they meet, from 0 to 1. */
  fraction = Number.NaN;
  /** A's move as B sees it, and the most that their turns bring them together. */
  private dx = Number.NaN;
  private dy = Number.NaN;
  private swung = Number.NaN;
  private readonly solver: Solver;
  private readonly probe = new Probe();
  private readonly turn = new Turn();

  constructor(solver: Solver) {
    this.solver = solver;
  }

  /** Whether the circle round all of A, which has one hull, stays out of reach beyond some edge of each of B's hulls. */
  staysClear(): boolean {
    const { a, b } = this;
    const { words } = b;
    const { movers, store } = this.solver;
    const { traits } = store.rigidRows;
    const x = movers[a.row * S.MOVER + S.X];
    const y = movers[a.row * S.MOVER + S.Y];
    const radius = movers[a.row * S.MOVER + S.SWING] + a.words[a.first + P.ROUNDING];
    const far = radius + this.reach + traits[(a.row << 2) + TRAVEL] + traits[(b.row << 2) + TRAVEL];
    for (let at = b.first; at < b.end; at += HULL) {
      const least = far + words[at + P.ROUNDING];
      const end = at + P.POINTS + 2 * (words[at + CORNERS] | 0);
      let point = at + P.POINTS;
      for (; point < end; point += 2) {
        const normal = point + NORMALS - P.POINTS;
        if ((x - words[point]) * words[normal] + (y - words[point + 1]) * words[normal + 1] > least) break;
      }
      if (point === end) return false;
    }
    return true;
  }

  /** Call before `find`. False if the boxes of the two hulls stay out of reach. */
  mayMeet(): boolean {
    const { a, b } = this;
    const { movers } = this.solver;
    const moverA = a.row * S.MOVER;
    const moverB = b.row * S.MOVER;
    const dx = movers[moverA + S.DX] - movers[moverB + S.DX];
    const dy = movers[moverA + S.DY] - movers[moverB + S.DY];
    this.dx = dx;
    this.dy = dy;
    this.swung =
      Math.abs(movers[moverA + S.TURN]) * movers[moverA + S.SWING] +
      Math.abs(movers[moverB + S.TURN]) * movers[moverB + S.SWING];
    const reach = this.reach + this.swung;
    this.manifold.far = reach + Math.abs(dx) + Math.abs(dy);
    // Each test is a coin toss, so they are joined without branches.
    const across =
      +(b.words[b.at | LEFT] - a.words[a.at | RIGHT] <= reach + (Math.abs(dx) + dx) / 2) &
      +(a.words[a.at | LEFT] - b.words[b.at | RIGHT] <= reach + (Math.abs(dx) - dx) / 2);
    const down =
      +(b.words[b.at | TOP] - a.words[a.at | BOTTOM] <= reach + (Math.abs(dy) + dy) / 2) &
      +(a.words[a.at | TOP] - b.words[b.at | BOTTOM] <= reach + (Math.abs(dy) - dy) / 2);
    return (across & down) !== 0;
  }

  /** Whether they meet. A contact needs points that aren't hidden, and any other meeting only a gap. */
  find(isContact: boolean): boolean {
    const { a, b, manifold } = this;
    const slack = (MARGIN * this.size) / 2;
    let banned = 0;
    let deepest = -Infinity;
    this.fraction = 0;
    manifold.find(a.words, a.at, b.words, b.at, 0);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const isNear = manifold.gap <= this.reach;
      if (isNear && !isContact) return true;
      if (manifold.gap < deepest) return false;
      if (isNear && manifold.count > 0) {
        if (!this.isHidden(b, 1) && !this.isHidden(a, -1)) return true;
        if (banned === 0) deepest = MAX_DEEPER * Math.min(manifold.gap, 0) - 2 * slack;
        banned |= manifold.feature;
      } else {
        const closing = this.dx * manifold.normalX + this.dy * manifold.normalY + this.swung;
        const ahead = Math.max(manifold.gap - this.reach + slack, slack / 2);
        if (!(ahead < closing * (1 - this.fraction))) return false;
        this.fraction += ahead / closing;
        this.advance(a);
        this.advance(b);
      }
      if (this.fraction === 0) manifold.find(a.words, a.at, b.words, b.at, banned);
      else manifold.find(a.moved, 0, b.moved, 0, banned);
    }
    return !isContact || (manifold.count > 0 && banned === 0);
  }

  private advance({ words, at, row, move, moved }: Side): void {
    const { turn, fraction } = this;
    const { movers } = this.solver;
    const mover = row * S.MOVER;
    const x = movers[mover + S.X];
    const y = movers[mover + S.Y];
    turn.angle = movers[mover + S.TURN] * fraction;
    turn.resolve();
    move[P.MOVE_COS] = turn.cos;
    move[P.MOVE_SIN] = turn.sin;
    move[P.MOVE_X] = x + movers[mover + S.DX] * fraction - (x * turn.cos - y * turn.sin);
    move[P.MOVE_Y] = y + movers[mover + S.DY] * fraction - (x * turn.sin + y * turn.cos);
    moveHull(moved, 0, words, at, move);
  }

  /**
   * Whether the manifold is hidden on one side, out of which the normal points if `way` is -1. A face is if it is covered
   * from end to end. The other side's edge may lead away from the touch, and then only its near end counts.
   */
  private isHidden(side: Side, way: number): boolean {
    if (side.end - side.first === HULL) return false;
    const { count, points, isOfB } = this.manifold;
    const isFace = isOfB === way > 0;
    if (count === 1 || (!isFace && points[POINT + SEPARATION] > this.reach))
      return this.isCovered(side, way, 0);
    if (!isFace && points[SEPARATION] > this.reach) return this.isCovered(side, way, 2);
    return this.isCovered(side, way, 1) && this.isCovered(side, way, 0) && this.isCovered(side, way, 2);
  }

  /** Whether a place, so many halves along the manifold, lies on another hull too, and that is nearer a spot just over it. */
  private isCovered({ words, at, first, end, move }: Side, way: number, halves: number): boolean {
    const { probe, size } = this;
    const { points, count, normalX, normalY } = this.manifold;
    const from = halves === 2 ? POINT : 0;
    const to = halves === 0 || count === 1 ? 0 : POINT;
    const onward = way > 0 ? (points[from + SEPARATION] + points[to + SEPARATION]) / 2 : 0;
    const isMoved = this.fraction > 0;
    const cos = isMoved ? move[P.MOVE_COS] : 1;
    const sin = isMoved ? move[P.MOVE_SIN] : 0;
    const movedX =
      (points[from + POINT_X] + points[to + POINT_X]) / 2 + normalX * onward - (isMoved ? move[P.MOVE_X] : 0);
    const movedY =
      (points[from + POINT_Y] + points[to + POINT_Y]) / 2 + normalY * onward - (isMoved ? move[P.MOVE_Y] : 0);
    const x = movedX * cos + movedY * sin;
    const y = movedY * cos - movedX * sin;
    const seam = SEAM * size;
    const height = MARGIN * size;
    for (let other = first; other < end; other += HULL) {
      if (other === at || words[other + P.PIECE] !== words[at + P.PIECE]) continue;
      if (x < words[other + LEFT] - seam || x > words[other + RIGHT] + seam) continue;
      if (y < words[other + TOP] - seam || y > words[other + BOTTOM] + seam) continue;
      probe.x = x;
      probe.y = y;
      probe.measure(words, other);
      const below = probe.distance;
      if (below > seam) continue;
      probe.x = x - way * height * (normalX * cos + normalY * sin);
      probe.y = y - way * height * (normalY * cos - normalX * sin);
      probe.measure(words, other);
      // One that stands out by less than a seam is level with this one.
      if (probe.distance < height * UPRIGHT + (below < -seam ? 0 : Math.min(below, 0))) return true;
    }
    return false;
  }
}
