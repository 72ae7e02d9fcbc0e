/**
 * Tells whether a body's planes will stand for the terrain throughout the step, or whether it must be tracked.
 * The answer doesn't depend on how the terrain is cut into parts.
 */

import { combine, Surface } from '../contacts/surfaces.ts';
import { FLAGS } from '../core/constants.ts';
import { ROUGH } from '../friction/constants.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { isRound } from '../geometry/parts.ts';
import { LINKED } from '../links/constants.ts';
import { MARGIN, MAX_CORNER, TOUCH } from './constants.ts';
import type { Nearby } from './nearby.ts';
import * as plane from './planes.ts';
import { type TerrainStore, WALLS } from './tables.ts';

/** The most radians in a step that planes serve for: of a turn, whose blow is then 2% out, and round a ring, 2.5% a lap. */
const MAX_TURN = 0.04;
const MAX_ORBIT = 0.008;
/** The most radii in a step that they serve for: over the joints of a curve, and from one surface to another. */
const MAX_SLIDE = 0.03;
const MAX_DASH = 1;
/** Radii by which a body is shrunk so as to clear the surface that it is on, and the sine of a joint that is flat. */
const CLEARANCE = 1e-5;
const FLAT = 1e-4;

export class Foresight {
  private readonly onward = new Cast();
  private readonly surface = new Surface();
  private readonly store: TerrainStore;
  private readonly nearby: Nearby;
  private readonly planes: plane.Planes;
  private readonly cast: Cast;

  /** The cast is the body's path, for which the planes have been found. */
  constructor(store: TerrainStore, nearby: Nearby, planes: plane.Planes, cast: Cast) {
    this.store = store;
    this.nearby = nearby;
    this.planes = planes;
    this.cast = cast;
  }

  needsTracking(body: number): boolean {
    const { nearby } = this;
    const { parts } = nearby;
    const isLinked = (this.store.sorted.tags[(body << 2) + FLAGS] & LINKED) !== 0;
    for (let at = 0; at < nearby.end; at += P.PART) {
      if (isLinked && this.isDrawnRound(at)) return true;
      if (
        parts[at + P.KIND] === P.RING ? this.orbits(body, at) : parts[at + P.TRAVEL] > 0 && this.isSwungAt(at)
      )
        return true;
    }
    // Planes are exact for the walls, which are the first parts.
    if (nearby.end === P.PART || nearby.pieceOf(nearby.end - P.PART) < WALLS) return false;
    const first = this.firstMet();
    return first >= 0 && this.meetsMore(body, first);
  }

  /** Whether the body runs round the hollow of the ring at a word. */
  private orbits(body: number, at: number): boolean {
    const { cast } = this;
    const { parts, motion } = this.nearby;
    if (!cast.isInRing(parts, at)) return false;
    cast.begin(parts, at, motion);
    // Friction makes good what a body loses as the ring carries it round.
    const isRough = (this.store.sorted.tags[(body << 2) + FLAGS] & ROUGH) !== 0;
    const carried = isRough ? Math.min(this.turnOf(at), MAX_TURN) : 0;
    const longest =
      (MAX_ORBIT + carried) * (parts[at + P.RING_RADIUS] - parts[at + P.ROUNDING] - cast.radius);
    if (cast.pathX * cast.pathX + cast.pathY * cast.pathY <= longest * longest) return false;
    return cast.gap <= MARGIN * cast.radius || cast.advance(parts, at);
  }

  /** Whether the body's links may draw it round the outside of the part at a word, as a rope goes over a post. */
  private isDrawnRound(at: number): boolean {
    const { cast, nearby } = this;
    cast.begin(nearby.parts, at, nearby.motion);
    const { pathX, pathY, normalX, normalY, radius } = cast;
    const sliding = Math.abs(pathY * normalX - pathX * normalY);
    if (!cast.isConvex || sliding <= MAX_ORBIT * (radius + nearby.parts[at + P.ROUNDING])) return false;
    const least = cast.gap + Math.min(0, pathX * normalX + pathY * normalY);
    return least <= MARGIN * radius && !nearby.isHidden(cast, at);
  }

  /** Whether the moving part at a word turns quickly, and may reach the body. */
  private isSwungAt(at: number): boolean {
    const { cast, nearby } = this;
    const { parts, motion } = nearby;
    const turn = this.turnOf(at);
    if (turn <= MAX_TURN || isRound(parts, at)) return false;
    cast.begin(parts, at, motion);
    // The path is a chord of the arc that the part sees, which says little once that is past a radian.
    return (
      turn > 1 ||
      cast.gap <= MARGIN * cast.radius + Math.sqrt(cast.pathX * cast.pathX + cast.pathY * cast.pathY)
    );
  }

  private turnOf(at: number): number {
    const { nearby } = this;
    return Math.abs(nearby.motion[nearby.pieceOf(at) * P.MOTION + P.SPIN]) * this.cast.seconds;
  }

  /** The word of the plane that the body is on or meets first, or -1. It leaves `onward.fraction` at that moment. */
  private firstMet(): number {
    const { planes, cast, onward } = this;
    const { words } = planes;
    let first = -1;
    onward.fraction = 1;
    for (let at = 0; at < planes.end; at += plane.PLANE) {
      const gap = words[at + plane.GAP];
      const closing =
        (words[at + plane.SHIFT_X] - cast.dx) * words[at + plane.NORMAL_X] +
        (words[at + plane.SHIFT_Y] - cast.dy) * words[at + plane.NORMAL_Y];
      const fraction = gap <= TOUCH * cast.radius ? 0 : closing > gap ? gap / closing : 1;
      if (fraction >= onward.fraction) continue;
      first = at;
      onward.fraction = fraction;
    }
    return first;
  }

  /** Whether the plane at a word sends the body on to a joint of a curve, or quickly into any other surface. */
  private meetsMore(body: number, at: number): boolean {
    const { nearby, planes, cast, onward, surface } = this;
    const { words } = planes;
    const { radius } = cast;
    const pathX = cast.dx - words[at + plane.SHIFT_X];
    const pathY = cast.dy - words[at + plane.SHIFT_Y];
    const travel = Math.sqrt(pathX * pathX + pathY * pathY);
    if (travel <= MAX_SLIDE * radius) return false;
    const normalX = words[at + plane.NORMAL_X];
    const normalY = words[at + plane.NORMAL_Y];
    const closing = Math.max(0, -(pathX * normalX + pathY * normalY));
    const { fraction } = onward;
    planes.describe(at, nearby, cast, surface);
    combine(this.store, body, surface);
    const slides = fraction === 0 && closing < MAX_CORNER * travel;
    const push = closing * (slides ? 1 : 1 + surface.restitution);
    onward.x = cast.x + pathX * fraction;
    onward.y = cast.y + pathY * fraction;
    onward.dx = (pathX + normalX * push) * (1 - fraction);
    onward.dy = (pathY + normalY * push) * (1 - fraction);
    onward.radius = radius * (1 - CLEARANCE) + Math.min(words[at + plane.GAP], 0);
    onward.seconds = 0;
    const hit = nearby.firstHit(onward, true);
    // A ring alone has no joints, and `orbits` has judged it.
    if (hit === words[at + plane.PART]) return false;
    if (hit >= 0) {
      const turn = this.turnFrom(at);
      return turn <= MAX_CORNER ? turn > FLAT : travel > MAX_DASH * radius;
    }
    if (!slides || closing <= FLAT * travel) return false;
    // It may be halfway through the turn at a joint that it has just passed.
    onward.dx = -onward.dx;
    onward.dy = -onward.dy;
    return nearby.firstHit(onward, true) >= 0 && this.turnFrom(at) <= MAX_CORNER;
  }

  /** The sine of the angle from the plane at a word to what `onward` has hit, or 1 past a right angle. */
  private turnFrom(at: number): number {
    const { normalX, normalY } = this.onward;
    const x = this.planes.words[at + plane.NORMAL_X];
    const y = this.planes.words[at + plane.NORMAL_Y];
    return x * normalX + y * normalY > 0 ? Math.abs(x * normalY - y * normalX) : 1;
  }
}
