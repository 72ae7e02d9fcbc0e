/**
 * A one-way piece holds a circle only where the circle meets it from its solid side, and hasn't sunk far into it. That
 * follows from where the circle is and where it heads, so nothing is remembered of one that is passing through.
 */

import { withRoom } from '../core/columns.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { MIN_CORNER_FACING, MIN_FACING, ONE_WAY, SEAM } from './constants.ts';
import type { PartList } from './tiles.ts';

interface Nearby extends PartList {
  end: number;
  readonly motion: Float64Array;
  pieceOf(at: number): number;
}

/** A part holds, lets the circle through, or lies behind one that does. */
const HOLDS = 0;
const OPEN = 1;
const BEHIND = 2;

export class OneWayFilter {
  private readonly probe = new Cast();
  /** For each part nearby: one of those. */
  private states = new Uint8Array(0);

  /** Takes off the list the parts that let a cast through. It may have sunk by `sunk` radii into those that stay. */
  apply(nearby: Nearby, cast: Cast, sunk: number): void {
    const { parts, end } = nearby;
    const { traits } = nearby.terrain.pieces;
    this.states = withRoom(this.states, end / P.PART);
    for (let at = 0; at < end; at += P.PART)
      this.states[at / P.PART] = +(
        (traits[nearby.pieceOf(at)] & ONE_WAY) !== 0 && !this.holds(nearby, cast, at, sunk)
      );
    for (let at = 0; at < end; at += P.PART) {
      if (
        this.states[at / P.PART] === HOLDS &&
        (traits[nearby.pieceOf(at)] & ONE_WAY) !== 0 &&
        this.isBehindOpen(nearby, cast, at)
      )
        this.states[at / P.PART] = BEHIND;
    }
    nearby.end = 0;
    for (let at = 0; at < end; at += P.PART) {
      if (this.states[at / P.PART] !== HOLDS) continue;
      parts.copyWithin(nearby.end, at, at + P.PART);
      nearby.end += P.PART;
    }
  }

  private holds(nearby: Nearby, cast: Cast, at: number, sunk: number): boolean {
    const { probe } = this;
    const { parts } = nearby;
    const { oneWay } = nearby.terrain.pieces;
    this.aim(nearby, cast, at);
    if (probe.gap < -sunk * probe.radius - 1e-9 * (Math.abs(probe.x) + Math.abs(probe.y))) return false;
    if (probe.gap > 0 && !probe.advance(parts, at)) probe.begin(parts, at, nearby.motion);
    const own = 2 * nearby.pieceOf(at);
    const facing = probe.normalX * oneWay[own] + probe.normalY * oneWay[own + 1];
    return (
      facing > (probe.isConvex && parts[at + P.ROUNDING] <= probe.radius ? MIN_CORNER_FACING : MIN_FACING)
    );
  }

  /** Whether the point of a part that is nearest the cast lies on a seam, behind a part of its piece that is open. */
  private isBehindOpen(nearby: Nearby, cast: Cast, at: number): boolean {
    const { probe } = this;
    const { parts } = nearby;
    this.aim(nearby, cast, at);
    const { gap } = probe;
    const x = cast.x - probe.normalX * (gap + cast.radius);
    const y = cast.y - probe.normalY * (gap + cast.radius);
    for (let other = 0; other < nearby.end; other += P.PART) {
      if (this.states[other / P.PART] !== OPEN || parts[other + P.PIECE] !== parts[at + P.PIECE]) continue;
      this.aim(nearby, cast, other);
      if (probe.gap >= Math.min(gap, 0)) continue;
      probe.x = x;
      probe.y = y;
      probe.measureHere(parts, other);
      if (probe.gap + cast.radius <= SEAM * cast.radius) return true;
    }
    return false;
  }

  private aim(nearby: Nearby, cast: Cast, at: number): void {
    const { probe } = this;
    probe.x = cast.x;
    probe.y = cast.y;
    probe.dx = cast.dx;
    probe.dy = cast.dy;
    probe.radius = cast.radius;
    probe.seconds = cast.seconds;
    probe.begin(nearby.parts, at, nearby.motion);
  }
}
