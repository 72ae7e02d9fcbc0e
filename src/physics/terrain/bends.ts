/**
 * Fits a plane to the hollow curve or the turning part that it stands for, through one substep. A body that slides is
 * pushed along the normal where it is now, by as much as puts it on the true surface at the substep's end. That is the
 * SHAKE method (Ryckaert and others, 1977). It keeps the body's speed, of which a plane that only turned would take a
 * share at each turn. The contact does the pushing, as its surface is given that speed, and so it bears the true load.
 */

import type { Surface } from '../contacts/surfaces.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { isRound } from '../geometry/parts.ts';
import { MAX_CORNER, TOUCH } from './constants.ts';
import type { Nearby } from './nearby.ts';
import * as plane from './planes.ts';

/** The sines of a turn that is only rounding, and of the most that a curve can be followed through in a substep. */
const FLAT = 1e-6;
const MAX_TURN = 0.7;
/** What a curve should keep to in a substep: radians, and radii of rise. The contact sags by about one and a half rises. */
const EASY_TURN = 0.25;
const EASY_RISE = 0.1;

/** The surface at one end of a slide along a plane. */
class Probe {
  /** How far it stands out from the plane, and the sine of the angle by which it has turned. */
  rise = Number.NaN;
  turn = Number.NaN;
}

export class Bends {
  /** The curve of the last fit needs this many times as many substeps. A lone corner needs none. */
  need = Number.NaN;
  /** Set before a fit: the speed below which the body's load keeps it from bouncing. */
  resting = Number.NaN;
  private readonly ahead = new Probe();
  private readonly behind = new Probe();
  private readonly probe = new Cast();
  private readonly nearby: Nearby;
  private readonly planes: plane.Planes;
  private readonly cast: Cast;

  /** The cast is the body's path, for which the planes have been found. */
  constructor(nearby: Nearby, planes: plane.Planes, cast: Cast) {
    this.nearby = nearby;
    this.planes = planes;
    this.cast = cast;
  }

  /** Corrects the surface that describes the plane at a word. Later planes of the same curve are dropped. */
  fit(at: number, surface: Surface): void {
    const { nearby, cast, ahead, behind } = this;
    const { words } = this.planes;
    const { dx, dy, radius, seconds } = cast;
    const gap = words[at + plane.GAP];
    const normalX = words[at + plane.NORMAL_X];
    const normalY = words[at + plane.NORMAL_Y];
    const pathX = dx - words[at + plane.SHIFT_X];
    const pathY = dy - words[at + plane.SHIFT_Y];
    const closing = -(pathX * normalX + pathY * normalY);
    const sliding = pathY * normalX - pathX * normalY;
    const touches = gap <= TOUCH * radius;
    this.need = 0;
    if (!touches && closing <= gap) return;
    const part = words[at + plane.PART] | 0;
    const spun = isRound(nearby.parts, part) ? 0 : Math.max(-1, Math.min(surface.spin * seconds, 1));
    // A perfectly elastic body goes round in bounces, which keep its energy exactly.
    if (surface.restitution === 1 && spun === 0) return;

    this.measure(at, 1, ahead);
    this.measure(at, -1, behind);
    // A curve turns alike on both sides of a body, and a corner on one.
    if (ahead.turn > MAX_CORNER + 2 * behind.turn) ahead.rise = ahead.turn = 0;
    if (behind.turn > MAX_CORNER + 2 * ahead.turn || !touches) behind.turn = 0;
    const rise = behind.turn > 0 ? Math.min(ahead.rise, behind.rise) : 0;
    if (rise > 0)
      this.need = Math.max((2 * rise) / Math.abs(sliding) / EASY_TURN, Math.sqrt(rise / radius / EASY_RISE));
    if (ahead.rise + behind.turn === 0 && spun === 0) return;

    // From here on, speeds are moves in the substep, and the surface's are along its own normal and across it.
    const flight = touches ? 0 : gap / closing;
    const across = (surface.vy * normalX - surface.vx * normalY) * seconds;
    const outward = spun === 0 ? closing + dx * normalX + dy * normalY : this.speedAtTouch(at) * seconds;
    const left = spun * (1 - flight);
    const push = (ahead.rise + closing - Math.max(gap, 0)) * (1 + (left * left) / 2);
    const impact = outward - (dx * normalX + dy * normalY + (dy * normalX - dx * normalY) * spun * flight);
    const rebound = (1 + surface.restitution) * impact * (1 - flight);
    // A body that closes no faster than the curve behind it explains has slid here.
    const slid = Math.abs(sliding) * behind.turn;
    const bounces = surface.restitution > 0 && rebound > push && impact > slid + this.resting * seconds;
    // The normal that keeps its speed lies midway between those of the way that it came and the way that it goes.
    const came = Math.max(0, Math.min(closing, slid));
    const tilt = bounces || !touches || sliding === 0 ? 0 : (came - ahead.rise) / (2 * sliding);
    const angle = spun * flight + tilt;
    const scale = 1 / Math.sqrt(1 + angle * angle);
    const x = (normalX - normalY * angle) * scale;
    const y = (normalY + normalX * angle) * scale;
    const along = bounces ? outward : dx * x + dy * y + push + Math.max(gap, 0);
    surface.normalX = -x;
    surface.normalY = -y;
    surface.vx = (along * x - across * y) / seconds;
    surface.vy = (along * y + across * x) / seconds;
    if (bounces && !touches) surface.separation = impact * flight;
    if (!bounces) surface.restitution = 0;
    const moved = bounces ? rebound : Math.max(push, 0);
    this.probe.dx = dx + x * moved;
    this.probe.dy = dy + y * moved;
    this.dropCleared(at);
  }

  /** How fast the point of the plane at a word moves along its normal, which turns with it. */
  private speedAtTouch(at: number): number {
    const { words } = this.planes;
    const { motion } = this.nearby;
    const piece = this.nearby.pieceOf(words[at + plane.PART] | 0) * P.MOTION;
    const spin = motion[piece + P.SPIN];
    const vx = motion[piece + P.MOTION_VX] - spin * (words[at + plane.POINT_Y] - motion[piece + P.PIVOT_Y]);
    const vy = motion[piece + P.MOTION_VY] + spin * (words[at + plane.POINT_X] - motion[piece + P.PIVOT_X]);
    return vx * words[at + plane.NORMAL_X] + vy * words[at + plane.NORMAL_Y];
  }

  /** Slides the body along the plane at a word, forwards or back, and finds the face that then stands out furthest. */
  private measure(at: number, way: number, found: Probe): void {
    const { nearby, cast, probe } = this;
    const { words } = this.planes;
    const gap = words[at + plane.GAP];
    const normalX = words[at + plane.NORMAL_X];
    const normalY = words[at + plane.NORMAL_Y];
    const pathX = cast.dx - words[at + plane.SHIFT_X];
    const pathY = cast.dy - words[at + plane.SHIFT_Y];
    const sliding = way * (pathY * normalX - pathX * normalY);
    probe.x = cast.x;
    probe.y = cast.y;
    probe.pathX = -normalY * sliding - normalX * Math.max(gap, 0);
    probe.pathY = normalX * sliding - normalY * Math.max(gap, 0);
    probe.radius = cast.radius;
    found.rise = found.turn = 0;
    let highest = -TOUCH * cast.radius;
    for (let part = 0; part < nearby.end; part += P.PART) {
      if (!nearby.moveAsOne(part, words[at + plane.PART] | 0)) continue;
      probe.measureAtEnd(nearby.parts, part);
      const cos = probe.normalX * normalX + probe.normalY * normalY;
      const sin = (probe.normalX * normalY - probe.normalY * normalX) * Math.sign(sliding);
      if (probe.isConvex || cos <= 0 || sin < FLAT || sin > MAX_TURN) continue;
      const rise = (Math.min(gap, 0) - probe.gap) / cos;
      // A face that stands out more than its slope explains is the top of a step.
      if (rise <= highest || rise * cos > Math.abs(sliding) * sin) continue;
      highest = rise;
      found.rise = Math.max(rise, 0);
      found.turn = sin;
    }
  }

  /** Drops the later planes that continue the one at a word, and that the probe's move ends clear of. */
  private dropCleared(at: number): void {
    const { nearby, planes, probe } = this;
    const { words } = planes;
    const allowed = Math.min(words[at + plane.GAP], 0) - TOUCH * probe.radius;
    for (let other = planes.end - plane.PLANE; other > at; other -= plane.PLANE) {
      const normalX = words[other + plane.NORMAL_X];
      const normalY = words[other + plane.NORMAL_Y];
      const cos = normalX * words[at + plane.NORMAL_X] + normalY * words[at + plane.NORMAL_Y];
      const sin = normalX * words[at + plane.NORMAL_Y] - normalY * words[at + plane.NORMAL_X];
      const gap =
        words[other + plane.GAP] +
        (probe.dx - words[other + plane.SHIFT_X]) * normalX +
        (probe.dy - words[other + plane.SHIFT_Y]) * normalY;
      const continues = cos > 0 && Math.abs(sin) <= MAX_CORNER + 2 * this.behind.turn;
      if (
        continues &&
        gap >= allowed &&
        nearby.moveAsOne(words[other + plane.PART] | 0, words[at + plane.PART] | 0)
      )
        planes.drop(other);
    }
  }
}
