/**
 * A circle moving along a straight path, and what it would hit. Projectiles, rays, sensors and the terrain's
 * contacts all ask this. Numbers go in and out through fields, as arguments would be boxed on the heap.
 * They start as NaN, so that V8 stores them as doubles from the first.
 */

import * as P from './parts.ts';
import { isRound } from './parts.ts';
import type { Region } from './region.ts';

/** Newton's method reaches a flat face in one round, and a curved one in a few unless it only grazes. */
const MAX_ROUNDS = 24;
/** A sweep has arrived when it is this near the surface, as a share of the numbers involved. */
const PRECISION = 1e-12;
/** A circle slides if it is within so many radii of a surface, and closes by less than this share of its move. */
const GRAZE = 0.03;

export class Cast {
  x = Number.NaN;
  y = Number.NaN;
  dx = Number.NaN;
  dy = Number.NaN;
  radius = Number.NaN;
  /** A step's seconds if the terrain moves on while the path is flown, or 0 if it stands still. */
  seconds = Number.NaN;

  /** The path as the part being tested sees it. */
  pathX = Number.NaN;
  pathY = Number.NaN;
  /** How far along the path the last test stopped, from 0 to 1. */
  fraction = Number.NaN;
  /** From the surface to the circle's edge there. Negative for an overlap. */
  gap = Number.NaN;
  /** Out of the surface there. */
  normalX = Number.NaN;
  normalY = Number.NaN;
  /** Whether the surface bends away from there, as at a corner or on a circle. */
  isConvex = false;

  /** Makes a region of the path. */
  aim(region: Region): void {
    region.x1 = this.x;
    region.y1 = this.y;
    region.x2 = this.x + this.dx;
    region.y2 = this.y + this.dy;
    region.margin = this.radius;
    region.isPath = true;
  }

  /** Whether the path meets a circle at the origin, whose radius has been added to this one's. Sets `fraction`. */
  meetsOrigin(): boolean {
    const { x, y, dx, dy, radius } = this;
    const outside = x * x + y * y - radius * radius;
    this.fraction = 0;
    if (outside < 0) return true;
    const approach = -(x * dx + y * dy);
    // By Lagrange's identity. The textbook form loses a small circle at a great distance to rounding.
    const across = x * dy - y * dx;
    const discriminant = (dx * dx + dy * dy) * radius * radius - across * across;
    if (approach <= 0 || discriminant < 0) return false;
    this.fraction = outside / (approach + Math.sqrt(discriminant));
    return this.fraction <= 1;
  }

  /** Starts on the part at a word: finds the path relative to it, and measures where the path begins. */
  begin(parts: Float64Array, at: number, motion: Float64Array): void {
    this.pathX = this.dx;
    this.pathY = this.dy;
    if (parts[at + P.TRAVEL] > 0 && this.seconds > 0) this.follow(parts, at, motion);
    this.fraction = 0;
    this.measure(parts, at);
  }

  /** Measures a part from (x, y), with no path. */
  measureHere(parts: Float64Array, at: number): void {
    this.pathX = this.pathY = this.fraction = 0;
    this.measure(parts, at);
  }

  /**
   * Goes on from `begin` to where the circle first moves into the part, and says whether it does.
   * Distance from a convex shape is convex along a line, so Newton's method closes in without overshooting.
   */
  advance(parts: Float64Array, at: number): boolean {
    if (this.isInRing(parts, at)) return this.advanceInRing(parts, at);
    const { pathX, pathY } = this;
    const length = Math.abs(pathX) + Math.abs(pathY);
    const scale = Math.abs(this.x) + Math.abs(this.y) + this.radius;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const { normalX, normalY } = this;
      const approach = -(pathX * normalX + pathY * normalY);
      if (approach <= PRECISION * length) return false;
      if (this.gap <= PRECISION * (scale + length * this.fraction)) break;
      this.fraction += this.gap / approach;
      if (this.fraction > 1) return false;
      this.measure(parts, at);
      if (this.gap + this.radius + parts[at + P.ROUNDING] <= PRECISION * (scale + length * this.fraction)) {
        // A point on an outline has no side, so the side it came from stands.
        this.normalX = normalX;
        this.normalY = normalY;
      }
    }
    return true;
  }

  /**
   * Goes on from `begin`, if the circle slides round a convex surface, and says whether it does. It takes the normal
   * of the path's middle, and so follows the chord. Along the tangent it would climb off, and lose that work.
   */
  followChord(parts: Float64Array, at: number, maxRadians: number): boolean {
    const { gap, pathX, pathY, normalX, normalY } = this;
    const sliding = Math.abs(pathY * normalX - pathX * normalY);
    const closing = -(pathX * normalX + pathY * normalY);
    if (!this.isConvex || gap > GRAZE * this.radius || closing >= GRAZE * sliding || -closing >= sliding)
      return false;
    this.fraction = Math.min(1, (maxRadians * (this.radius + parts[at + P.ROUNDING])) / sliding) / 2;
    this.measure(parts, at);
    this.fraction = 0;
    this.gap = gap;
    return true;
  }

  /** Goes on from a hit to the path's end, and measures how far that lies behind the surface that was hit. */
  measureEnd(parts: Float64Array, at: number): void {
    this.gap += (this.pathX * this.normalX + this.pathY * this.normalY) * (1 - this.fraction);
    this.fraction = 1;
    if (this.isInRing(parts, at)) this.measureInRing(parts, at);
  }

  /** Measures a part from the end of `pathX` and `pathY`. */
  measureAtEnd(parts: Float64Array, at: number): void {
    this.fraction = 1;
    this.isConvex = false;
    if (this.isInRing(parts, at)) this.measureInRing(parts, at);
    else this.measure(parts, at);
  }

  /** Whether the path begins in the hollow of a ring, the one part that isn't convex. */
  isInRing(parts: Float64Array, at: number): boolean {
    if (parts[at + P.KIND] !== P.RING) return false;
    const x = this.x - parts[at + P.POINTS];
    const y = this.y - parts[at + P.POINTS + 1];
    return x * x + y * y <= parts[at + P.RING_RADIUS] * parts[at + P.RING_RADIUS];
  }

  /** The opposite of `begin`: makes `dx` and `dy` the move that the part at a word sees as `pathX` and `pathY`. */
  carry(parts: Float64Array, at: number, motion: Float64Array): void {
    this.dx = this.pathX;
    this.dy = this.pathY;
    if (parts[at + P.TRAVEL] === 0) return;
    const piece = parts[at + P.PIECE] * P.MOTION;
    const cos = motion[piece + P.TURN_COS];
    const sin = motion[piece + P.TURN_SIN];
    const round = isRound(parts, at);
    const x = (round ? parts[at + P.POINTS] : this.x + this.pathX) - motion[piece + P.PIVOT_X];
    const y = (round ? parts[at + P.POINTS + 1] : this.y + this.pathY) - motion[piece + P.PIVOT_Y];
    this.dx += x * (cos - 1) - y * sin + motion[piece + P.MOTION_VX] * this.seconds;
    this.dy += y * (cos - 1) + x * sin + motion[piece + P.MOTION_VY] * this.seconds;
  }

  /** Takes the path's end back through the part's move, so that both of its ends are exact however the part turns. */
  private follow(parts: Float64Array, at: number, motion: Float64Array): void {
    const piece = parts[at + P.PIECE] * P.MOTION;
    const cos = motion[piece + P.TURN_COS];
    const sin = motion[piece + P.TURN_SIN];
    this.pathX -= motion[piece + P.MOTION_VX] * this.seconds;
    this.pathY -= motion[piece + P.MOTION_VY] * this.seconds;
    if (isRound(parts, at)) {
      // Only its centre's move counts.
      const x = parts[at + P.POINTS] - motion[piece + P.PIVOT_X];
      const y = parts[at + P.POINTS + 1] - motion[piece + P.PIVOT_Y];
      this.pathX -= x * (cos - 1) - y * sin;
      this.pathY -= y * (cos - 1) + x * sin;
      return;
    }
    const x = this.x + this.pathX - motion[piece + P.PIVOT_X];
    const y = this.y + this.pathY - motion[piece + P.PIVOT_Y];
    this.pathX += x * (cos - 1) + y * sin;
    this.pathY += y * (cos - 1) - x * sin;
  }

  private advanceInRing(parts: Float64Array, at: number): boolean {
    const { pathX, pathY } = this;
    const x = this.x - parts[at + P.POINTS];
    const y = this.y - parts[at + P.POINTS + 1];
    const room = Math.max(0, parts[at + P.RING_RADIUS] - parts[at + P.ROUNDING] - this.radius);
    // A circle that begins in the ring's side meets it only by going further in.
    const reach2 = Math.max(room * room, x * x + y * y);
    const length2 = pathX * pathX + pathY * pathY;
    const across = x * pathY - y * pathX;
    const leaves =
      (Math.sqrt(Math.max(0, length2 * reach2 - across * across)) - (x * pathX + y * pathY)) / length2;
    if (!(leaves <= 1)) return false;
    this.fraction = Math.max(0, leaves);
    this.measureInRing(parts, at);
    return true;
  }

  /** Measures a ring from within, even where the path has passed through it. */
  private measureInRing(parts: Float64Array, at: number): void {
    const x = this.x + this.pathX * this.fraction - parts[at + P.POINTS];
    const y = this.y + this.pathY * this.fraction - parts[at + P.POINTS + 1];
    const distance = Math.sqrt(x * x + y * y);
    this.gap = parts[at + P.RING_RADIUS] - parts[at + P.ROUNDING] - this.radius - distance;
    if (distance === 0) return;
    this.normalX = -x / distance;
    this.normalY = -y / distance;
  }

  private measure(parts: Float64Array, at: number): void {
    const kind = parts[at + P.KIND];
    if (kind === P.BOX) this.measureBox(parts, at + P.POINTS);
    else if (kind === P.CAPSULE) this.measureEdge(parts, at + P.POINTS, at + P.POINTS + 2);
    else if (kind === P.QUAD) this.measureQuad(parts, at + P.POINTS);
    else this.measureRing(parts, at);
    this.gap -= parts[at + P.ROUNDING] + this.radius;
  }

  /** This and the three below leave the distance of the circle's centre from the outline in `gap`. */
  private measureBox(parts: Float64Array, at: number): void {
    const x = this.x + this.pathX * this.fraction;
    const y = this.y + this.pathY * this.fraction;
    const sideX = parts[at] - x > x - parts[at + 2] ? -1 : 1;
    const sideY = parts[at + 1] - y > y - parts[at + 3] ? -1 : 1;
    const pastX = Math.max(parts[at] - x, x - parts[at + 2]);
    const pastY = Math.max(parts[at + 1] - y, y - parts[at + 3]);
    this.isConvex = pastX > 0 && pastY > 0;
    if (!this.isConvex) {
      this.normalX = pastX > pastY ? sideX : 0;
      this.normalY = pastX > pastY ? 0 : sideY;
      this.gap = Math.max(pastX, pastY);
      return;
    }
    this.gap = Math.sqrt(pastX * pastX + pastY * pastY);
    this.normalX = (pastX * sideX) / this.gap;
    this.normalY = (pastY * sideY) / this.gap;
  }

  private measureEdge(parts: Float64Array, from: number, to: number): void {
    const x = this.x + this.pathX * this.fraction - parts[from];
    const y = this.y + this.pathY * this.fraction - parts[from + 1];
    const edgeX = parts[to] - parts[from];
    const edgeY = parts[to + 1] - parts[from + 1];
    const length2 = edgeX * edgeX + edgeY * edgeY;
    const along = x * edgeX + y * edgeY;
    this.isConvex = !(along >= 0 && along <= length2 && length2 > 0);
    if (!this.isConvex) {
      const length = Math.sqrt(length2);
      const side = (x * edgeY - y * edgeX) / length;
      this.gap = Math.abs(side);
      this.normalX = (side < 0 ? -edgeY : edgeY) / length;
      this.normalY = (side < 0 ? edgeX : -edgeX) / length;
      return;
    }
    const awayX = along > 0 ? x - edgeX : x;
    const awayY = along > 0 ? y - edgeY : y;
    this.gap = Math.sqrt(awayX * awayX + awayY * awayY);
    this.normalX = this.gap > 0 ? awayX / this.gap : 0;
    this.normalY = this.gap > 0 ? awayY / this.gap : -1;
  }

  /** Outside, the nearest point is on an edge that faces the centre. Inside, it is on the nearest edge's line. */
  private measureQuad(parts: Float64Array, at: number): void {
    const x = this.x + this.pathX * this.fraction;
    const y = this.y + this.pathY * this.fraction;
    let gap = -Infinity;
    let normalX = 0;
    let normalY = 0;
    let isConvex = false;
    for (let corner = 0; corner < 8; corner += 2) {
      const from = at + corner;
      const to = at + ((corner + 2) & 7);
      const edgeX = parts[to] - parts[from];
      const edgeY = parts[to + 1] - parts[from + 1];
      const side = (x - parts[from]) * edgeY - (y - parts[from + 1]) * edgeX;
      if (side > 0) {
        this.measureEdge(parts, from, to);
        if (gap > 0 && this.gap >= gap) continue;
        gap = this.gap;
        normalX = this.normalX;
        normalY = this.normalY;
        isConvex = this.isConvex;
      } else if (gap < 0 && (edgeX !== 0 || edgeY !== 0)) {
        const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
        if (side / length <= gap) continue;
        gap = side / length;
        normalX = edgeY / length;
        normalY = -edgeX / length;
      }
    }
    this.gap = gap;
    this.isConvex = isConvex;
    this.normalX = normalX;
    this.normalY = normalY;
  }

  private measureRing(parts: Float64Array, at: number): void {
    const x = this.x + this.pathX * this.fraction - parts[at + P.POINTS];
    const y = this.y + this.pathY * this.fraction - parts[at + P.POINTS + 1];
    const distance = Math.sqrt(x * x + y * y);
    const outside = distance - parts[at + P.RING_RADIUS];
    const scale = (outside > 0 ? 1 : -1) / distance;
    this.isConvex = outside > 0;
    this.gap = Math.abs(outside);
    this.normalX = distance > 0 ? x * scale : 0;
    this.normalY = distance > 0 ? y * scale : -1;
  }
}
