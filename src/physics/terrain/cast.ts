/**
 * A circle moving along a straight path, and what it would hit. Projectiles, rays, sensors and the terrain's
 * contacts all ask this. Numbers go in and out through fields, as arguments would be boxed on the heap.
 * They start as NaN, so that V8 stores them as doubles from the first.
 */

import type { Search } from '../grid/search.ts';
import { BOX, PIECES } from '../store/layout.ts';
import type { Store } from '../store/tables.ts';

type Pieces = Store['pieces'];

/** Newton's method reaches a flat face in one round, and a curved one in a few unless it only grazes. */
const MAX_ROUNDS = 24;
/** A sweep has arrived when it is within this share of its path from the surface. */
const PRECISION = 1e-7;

export class Cast {
  x = Number.NaN;
  y = Number.NaN;
  dx = Number.NaN;
  dy = Number.NaN;
  radius = Number.NaN;

  /** How far along the path the last test stopped, from 0 to 1. */
  fraction = Number.NaN;
  /** From the surface to the circle's edge there. Negative for an overlap. */
  gap = Number.NaN;
  /** Out of the surface there. */
  normalX = Number.NaN;
  normalY = Number.NaN;

  /** Points a search at the path. */
  aim(search: Search): void {
    search.x1 = this.x;
    search.y1 = this.y;
    search.x2 = this.x + this.dx;
    search.y2 = this.y + this.dy;
    search.margin = this.radius;
    search.isPath = true;
  }

  /** Whether the path meets a circle at the origin, whose radius has been added to this one's. Sets `fraction`. */
  meetsOrigin(): boolean {
    const { x, y, dx, dy, radius } = this;
    const outside = x * x + y * y - radius * radius;
    this.fraction = 0;
    if (outside < 0) return true;
    const approach = -(x * dx + y * dy);
    const discriminant = approach * approach - (dx * dx + dy * dy) * outside;
    if (approach <= 0 || discriminant < 0) return false;
    this.fraction = outside / (approach + Math.sqrt(discriminant));
    return this.fraction <= 1;
  }

  /** The first piece, from `start` on, whose bounds the box round the path overlaps, or -1. */
  nextNear({ pieces, world }: Store, start: number): number {
    const { bounds } = pieces;
    const halfWidth = Math.abs(this.dx) / 2 + this.radius;
    const halfHeight = Math.abs(this.dy) / 2 + this.radius;
    const x = this.x + this.dx / 2;
    const y = this.y + this.dy / 2;
    for (let at = start << 2, last = world.counts[PIECES] << 2; at < last; at += 4) {
      if (y + halfHeight < bounds[at | 1] || y - halfHeight > bounds[at | 3]) continue;
      if (x + halfWidth >= bounds[at] && x - halfWidth <= bounds[at | 2]) return at >> 2;
    }
    return -1;
  }

  /** Measures the gap and the normal at the start of the path. */
  measureStart(pieces: Pieces, piece: number): void {
    this.fraction = 0;
    this.measure(pieces, piece);
  }

  /**
   * Goes on from `measureStart` to where the circle first moves into the piece, and says whether it does.
   * Distance from a convex shape is convex along a line, so Newton's method closes in without overshooting.
   */
  advance(pieces: Pieces, piece: number): boolean {
    const { dx, dy } = this;
    const tolerance = PRECISION * (Math.abs(dx) + Math.abs(dy));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const { normalX, normalY } = this;
      const approach = -(dx * normalX + dy * normalY);
      if (approach <= 0) return false;
      if (this.gap <= tolerance) break;
      this.fraction += this.gap / approach;
      if (this.fraction > 1) return false;
      this.measure(pieces, piece);
      if (this.gap <= tolerance && this.radius <= tolerance) {
        // A point on a line of no thickness has no side, so the side it came from stands.
        this.normalX = normalX;
        this.normalY = normalY;
      }
    }
    return true;
  }

  private measure(pieces: Pieces, piece: number): void {
    const x = this.x + this.dx * this.fraction;
    const y = this.y + this.dy * this.fraction;
    const x1 = pieces.x1[piece];
    const y1 = pieces.y1[piece];
    const x2 = pieces.x2[piece];
    const y2 = pieces.y2[piece];
    let awayX: number;
    let awayY: number;
    if (pieces.kind[piece] === BOX) {
      const pastX = Math.max(x1 - x, x - x2);
      const pastY = Math.max(y1 - y, y - y2);
      const sideX = x1 - x > x - x2 ? -1 : 1;
      const sideY = y1 - y > y - y2 ? -1 : 1;
      if (pastX <= 0 || pastY <= 0) {
        this.normalX = pastX > pastY ? sideX : 0;
        this.normalY = pastX > pastY ? 0 : sideY;
        this.gap = Math.max(pastX, pastY) - this.radius;
        return;
      }
      awayX = pastX * sideX;
      awayY = pastY * sideY;
    } else {
      const length2 = (x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1);
      const along = length2 > 0 ? ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / length2 : 0;
      const clamped = Math.max(0, Math.min(along, 1));
      awayX = x - x1 - (x2 - x1) * clamped;
      awayY = y - y1 - (y2 - y1) * clamped;
    }
    const distance = Math.sqrt(awayX * awayX + awayY * awayY);
    // A centre right on a capsule's spine leaves upwards, or sideways if the spine is upright.
    const upright = x1 === x2 && y1 !== y2;
    this.normalX = distance > 0 ? awayX / distance : upright ? 1 : 0;
    this.normalY = distance > 0 ? awayY / distance : upright ? 0 : -1;
    this.gap = distance - pieces.radius[piece] - this.radius;
  }
}
