/**
 * Keeps bodies out of the terrain when soft contacts can't: under a crushing load, or at great speed.
 * It sweeps the core of each suspect body along its move, and slides it along whatever the core meets.
 */

import { Cast } from '../cast.ts';
import { STRIP } from '../grid/packing.ts';
import type { Kernel } from './kernel.ts';
import * as L from './layout.ts';
import {
  filtersMeet,
  groupAt,
  laneAt,
  STRIP_RECORD,
  type StepState,
  stripEnd,
  TERRAIN_GROUPS,
} from './state.ts';

/** The core's radius, in radii. The rest of a body may sink into the terrain. */
const CORE = 0.5;
/** Surfaces that a body may slide along in one step. At the next, it stops. */
const SLIDES = 3;

const cast = new Cast();

export function confine(state: StepState, kernel: Kernel, strip: number): void {
  if (state.terrain.end[0] === 0) return;
  const { contacts, contactBodies, motion, suspect } = state;
  const { matter } = state.sorted;

  const firstWord = groupAt(state, strip, 0);
  const lanes = state.strips[strip * STRIP_RECORD + TERRAIN_GROUPS] * 4;
  for (let n = 0; n < lanes; n++) {
    const lane = laneAt(firstWord, n);
    if (contacts[lane + L.SHARE] === 0) continue;
    const body = contactBodies[lane + L.BODY_A];
    const at = body << 2;
    const inward =
      motion[at + 2] * contacts[lane + L.NORMAL_X] + motion[at + 3] * contacts[lane + L.NORMAL_Y];
    if (contacts[lane + L.GAP] - inward < (CORE - 1) * matter[at + L.RADIUS]) suspect[body] = 1;
  }

  const end = stripEnd(state, strip);
  for (let body = kernel.findStray(strip * STRIP, end); body < end; body = kernel.findStray(body + 1, end)) {
    suspect[body] = 0;
    if (matter[(body << 2) + L.INVERSE_MASS] > 0) slide(state, body << 2);
  }
}

function slide(state: StepState, at: number): void {
  const { motion, terrain } = state;
  const { pose, matter, tags } = state.sorted;
  cast.x = pose[at];
  cast.y = pose[at + 1];
  cast.dx = motion[at + 2];
  cast.dy = motion[at + 3];
  cast.radius = matter[at + L.RADIUS] * CORE;

  for (let round = 0; round <= SLIDES; round++) {
    let first = -1;
    let fraction = 2;
    let nx = 0;
    let ny = 0;
    for (let piece = cast.nextNear(terrain, 0); piece >= 0; piece = cast.nextNear(terrain, piece + 1)) {
      if (!filtersMeet(tags[at + L.FILTER], terrain.filter[piece])) continue;
      cast.measureStart(terrain, piece);
      if (round === 0 && cast.gap < -cast.radius) {
        // Its centre was put inside the piece, and leaves by the nearest way.
        cast.x -= cast.gap * cast.normalX;
        cast.y -= cast.gap * cast.normalY;
        first = -2;
        cast.measureStart(terrain, piece);
      }
      if (!cast.advance(terrain, piece) || cast.fraction >= fraction) continue;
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
    const restitution = Math.max(matter[at + L.RESTITUTION], terrain.restitution[first]);
    const rebound = Math.min(0, motion[at] * nx + motion[at + 1] * ny) * (1 + restitution);
    motion[at] -= rebound * nx;
    motion[at + 1] -= rebound * ny;
  }
  motion[at + 2] = cast.x - pose[at];
  motion[at + 3] = cast.y - pose[at + 1];
}
