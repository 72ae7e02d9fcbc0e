/**
 * Finds the planes that stand for the terrain round one body in one step. Each is a plane that a part lies behind,
 * placed where the body will meet it. Seams make none, and nor does whatever lies behind a nearer plane, as in
 * Jolt's internal edge removal. So touching pieces act as one surface.
 */

import { PADDED } from '../contacts/constants.ts';
import type { Surface } from '../contacts/surfaces.ts';
import { doubled } from '../core/columns.ts';
import type { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { LINKED, MAX_CHORD } from '../links/constants.ts';
import { MARGIN, SEAM } from './constants.ts';
import type { Nearby } from './nearby.ts';

/** A corner's plane would stop a deflected body in thin air beside it, so it takes a path that comes within this many radii. */
const CORNER_MARGIN = 0.1;

/** A plane's words: the gap to it as the step begins, its normal, and a point on it. */
export const GAP = 0;
export const NORMAL_X = 1;
export const NORMAL_Y = 2;
export const POINT_X = 3;
export const POINT_Y = 4;
/** How far the surface moves in the step. */
export const SHIFT_X = 5;
export const SHIFT_Y = 6;
/** The word of its part among those nearby. */
export const PART = 7;
export const PLANE = 8;

export class Planes {
  /** Nearest first, up to the word `end`. */
  words = new Float64Array(8 * PLANE);
  end = 0;
  /** Whether the body's path enters a part for which it has no plane, so that its move must be checked. */
  isUnguarded = false;
  /** The least gap to any of the parts as the path begins. */
  leastGap = Number.NaN;

  /** The cast is the body's path, and `nearby` has collected the parts within its reach. */
  find(nearby: Nearby, cast: Cast, flags: number): void {
    // Liquid feels a surface from afar, and would boil if that came and went.
    const cornerMargin = (flags & PADDED) === 0 ? CORNER_MARGIN : MARGIN;
    const { parts, motion } = nearby;
    this.end = 0;
    this.isUnguarded = false;
    this.leastGap = Infinity;
    for (let at = 0; at < nearby.end; at += P.PART) {
      cast.begin(parts, at, motion);
      const { gap, pathX, pathY, radius } = cast;
      if (gap < this.leastGap) this.leastGap = gap;
      if (gap <= (SEAM - 1) * radius) {
        // Its centre is inside the terrain, where planes would point every way. Confinement takes it out.
        this.end = 0;
        this.isUnguarded = true;
        return;
      }
      if (gap > radius * MARGIN + Math.sqrt(pathX * pathX + pathY * pathY)) continue;
      const least = gap + Math.min(0, pathX * cast.normalX + pathY * cast.normalY);
      if (cast.isConvex && least > radius * cornerMargin) continue;
      const enters = !((flags & LINKED) !== 0 && cast.followChord(parts, at, MAX_CHORD)) && least <= 0;
      // A path that crosses the plane and misses the part skims a corner, where a plane would stop it in thin air.
      const skims = gap > 0 && (enters || cast.isInRing(parts, at)) && !cast.advance(parts, at) && enters;
      if (!skims && (nearby.end === P.PART || !nearby.isHidden(cast, at))) this.insert(cast, at);
      else if (enters) this.isUnguarded = true;
    }
    if (this.end > PLANE) this.dropBuried(cast);
  }

  /** Describes the plane at a word. */
  describe(at: number, nearby: Nearby, cast: Cast, surface: Surface): void {
    const { words } = this;
    const { motion } = nearby;
    const { pieces } = nearby.terrain;
    const piece = nearby.pieceOf(words[at + PART] | 0);
    const moves = piece * P.MOTION;
    const normalX = -words[at + NORMAL_X];
    const normalY = -words[at + NORMAL_Y];
    const spin = motion[moves + P.SPIN];
    const vx = motion[moves + P.MOTION_VX] - spin * (words[at + POINT_Y] - motion[moves + P.PIVOT_Y]);
    const vy = motion[moves + P.MOTION_VY] + spin * (words[at + POINT_X] - motion[moves + P.PIVOT_X]);
    // Along the normal it keeps pace with its whole move, which its velocity now would miss on a turning part.
    const along = (words[at + SHIFT_X] * normalX + words[at + SHIFT_Y] * normalY) / cast.seconds;
    const belt = pieces.surfaceSpeed[piece];
    // A ring runs clockwise on both its faces.
    const way = belt !== 0 && cast.isInRing(nearby.parts, words[at + PART] | 0) ? 1 : -1;
    const across = vy * normalX - vx * normalY + way * belt;
    surface.owner = piece;
    surface.normalX = normalX;
    surface.normalY = normalY;
    surface.separation = words[at + GAP];
    surface.vx = along * normalX - across * normalY;
    surface.vy = along * normalY + across * normalX;
    surface.spin = spin;
    surface.restitution = pieces.restitution[piece];
    surface.hasFriction = pieces.hasFriction[piece];
    surface.friction = pieces.friction[piece];
    surface.rollingResistance = pieces.rollingResistance[piece];
  }

  drop(at: number): void {
    this.words.copyWithin(at, at + PLANE, this.end);
    this.end -= PLANE;
  }

  private insert(cast: Cast, part: number): void {
    if (this.end === this.words.length) this.words = doubled(this.words);
    const { words } = this;
    const { normalX, normalY, pathX, pathY, fraction } = cast;
    const gap = cast.gap - (pathX * normalX + pathY * normalY) * fraction;
    let at = this.end;
    for (; at > 0 && words[at - PLANE + GAP] > gap; at -= PLANE) copyPlane(words, at - PLANE, at);
    this.end += PLANE;
    words[at + GAP] = gap;
    words[at + NORMAL_X] = normalX;
    words[at + NORMAL_Y] = normalY;
    words[at + POINT_X] = cast.x + pathX * fraction - normalX * (cast.gap + cast.radius);
    words[at + POINT_Y] = cast.y + pathY * fraction - normalY * (cast.gap + cast.radius);
    words[at + SHIFT_X] = cast.dx - pathX;
    words[at + SHIFT_Y] = cast.dy - pathY;
    words[at + PART] = part;
  }

  /** Drops each plane whose point stays on or behind a nearer plane throughout the step. */
  private dropBuried({ radius, dx, dy }: Cast): void {
    const { words } = this;
    let end = PLANE;
    for (let at = PLANE; at < this.end; at += PLANE) {
      let isBuried = false;
      for (let nearer = 0; nearer < end && !isBuried; nearer += PLANE) {
        const normalX = words[nearer + NORMAL_X];
        const normalY = words[nearer + NORMAL_Y];
        const height =
          (words[at + POINT_X] - words[nearer + POINT_X]) * normalX +
          (words[at + POINT_Y] - words[nearer + POINT_Y]) * normalY;
        const rise =
          (words[at + SHIFT_X] - words[nearer + SHIFT_X]) * normalX +
          (words[at + SHIFT_Y] - words[nearer + SHIFT_Y]) * normalY;
        isBuried = height + Math.max(0, rise) <= SEAM * radius;
      }
      if (!isBuried) {
        copyPlane(words, at, end);
        end += PLANE;
      } else {
        const opening =
          (dx - words[at + SHIFT_X]) * words[at + NORMAL_X] +
          (dy - words[at + SHIFT_Y]) * words[at + NORMAL_Y];
        if (words[at + GAP] + Math.min(0, opening) <= 0) this.isUnguarded = true;
      }
    }
    this.end = end;
  }
}

function copyPlane(words: Float64Array, from: number, to: number): void {
  for (let word = 0; word < PLANE; word++) words[to + word] = words[from + word];
}
