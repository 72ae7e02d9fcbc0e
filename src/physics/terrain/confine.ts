/**
 * Keeps bodies out of the terrain when soft contacts can't: under a crushing load, or at great speed.
 * It sweeps the core of each suspect body along its move, and slides it along whatever the core meets.
 */

import { filtersMeet } from '../filter.ts';
import { STRIP } from '../grid/packing.ts';
import type { Context } from '../step/context.ts';
import * as L from '../store/layout.ts';
import { contactAt, groupAt, stripEnd, stripWord } from '../store/strips.ts';
import type { Store } from '../store/tables.ts';
import type { Cast } from './cast.ts';

/** The core's radius, in radii. The rest of a body may sink into the terrain. */
const CORE = 0.5;
/** Surfaces that a body may slide along in one step. At the next, it stops. */
const SLIDES = 3;

export function confine({ store, kernel, cast }: Context, strip: number): void {
  if (store.world.counts[L.PIECES] === 0) return;
  const { reals, words } = store.contacts;
  const { material, solver, suspect } = store.sorted;

  const firstGroup = groupAt(store, strip, 0);
  const lanes = stripWord(store, strip, L.TERRAIN_GROUPS) * 4;
  for (let n = 0; n < lanes; n++) {
    const contact = contactAt(firstGroup, n);
    if (reals[contact + L.MASS_RATIO] === 0) continue;
    const body = words[contact + L.BODY_A];
    const at = body << 2;
    const inward =
      solver[at + L.DELTA_X] * reals[contact + L.NORMAL_X] +
      solver[at + L.DELTA_Y] * reals[contact + L.NORMAL_Y];
    if (reals[contact + L.GAP] - inward < (CORE - 1) * material[at + L.RADIUS]) suspect[body] = 1;
  }

  const end = stripEnd(store, strip);
  for (let body = kernel.findStray(strip * STRIP, end); body < end; body = kernel.findStray(body + 1, end)) {
    suspect[body] = 0;
    if (material[(body << 2) + L.INV_MASS] > 0) slide(store, cast, body << 2);
  }
}

function slide(store: Store, cast: Cast, at: number): void {
  const { pieces } = store;
  const { motion, material, tags, solver } = store.sorted;
  cast.x = motion[at + L.X];
  cast.y = motion[at + L.Y];
  cast.dx = solver[at + L.DELTA_X];
  cast.dy = solver[at + L.DELTA_Y];
  cast.radius = material[at + L.RADIUS] * CORE;

  for (let round = 0; round <= SLIDES; round++) {
    let first = -1;
    let fraction = 2;
    let nx = 0;
    let ny = 0;
    for (let piece = cast.nextNear(store, 0); piece >= 0; piece = cast.nextNear(store, piece + 1)) {
      if (!filtersMeet(tags[at + L.FILTER], pieces.filter[piece])) continue;
      cast.measureStart(pieces, piece);
      if (round === 0 && cast.gap < -cast.radius) {
        // Its centre was put inside the piece, and leaves by the nearest way.
        cast.x -= cast.gap * cast.normalX;
        cast.y -= cast.gap * cast.normalY;
        first = -2;
        cast.measureStart(pieces, piece);
      }
      if (!cast.advance(pieces, piece) || cast.fraction >= fraction) continue;
      first = piece;
      fraction = cast.fraction;
      nx = cast.normalX;
      ny = cast.normalY;
    }
    if (first === -1 && round === 0) return;
    if (first < 0) {
      cast.x += cast.dx;
      cast.y += cast.dy;
      break;
    }

    cast.x += cast.dx * fraction;
    cast.y += cast.dy * fraction;
    // A hair more than the inward part is taken off, so that rounding doesn't find the same surface again.
    const inward = (cast.dx * nx + cast.dy * ny) * 1.0001;
    cast.dx = (cast.dx - inward * nx) * (1 - fraction);
    cast.dy = (cast.dy - inward * ny) * (1 - fraction);
    const restitution = Math.max(material[at + L.RESTITUTION], pieces.restitution[first]);
    const rebound =
      Math.min(0, solver[at + L.SOLVER_VX] * nx + solver[at + L.SOLVER_VY] * ny) * (1 + restitution);
    solver[at + L.SOLVER_VX] -= rebound * nx;
    solver[at + L.SOLVER_VY] -= rebound * ny;
  }
  solver[at + L.DELTA_X] = cast.x - motion[at + L.X];
  solver[at + L.DELTA_Y] = cast.y - motion[at + L.Y];
}
