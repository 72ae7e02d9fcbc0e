/**
 * Keeps bodies out of the terrain when soft contacts can't: under a crushing load, or at great speed. It sweeps the
 * core of a body along its move, and pushes the move's end out of whatever the core meets, until it meets nothing.
 */

import { BODY_A, BODY_B, NORMAL_X, NORMAL_Y, PADDED, SEPARATION } from '../contacts/constants.ts';
import { contactAt, surfaceLanes } from '../contacts/tables.ts';
import * as L from '../core/constants.ts';
import { wordOf } from '../core/strips.ts';
import type { Cast } from '../geometry/cast.ts';
import { SEAM } from '../terrain/constants.ts';
import type { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import { findWayOut } from './escape.ts';

/** The core's radius, in radii. The rest of a body may sink into the terrain. */
export const CORE = 0.5;
/** Pushes that a body gets in one step. If they don't free it, it stops where it meets the terrain. */
const MAX_PUSHES = 8;
/** A push goes this many radii further, so that rounding doesn't find the same surface again. */
const CLEARANCE = 1e-3;
/** The square of the sine of the narrowest wedge that a body is pushed out of. */
const NARROWEST = 1e-3;

/** What a thread needs to sweep a body through the terrain. */
export interface Sweeper {
  readonly store: TerrainStore;
  readonly nearby: Nearby;
  readonly cast: Cast;
}

/** Marks the bodies of a strip whose cores have sunk through one of their planes. */
export function markSunken(store: TerrainStore, strip: number): void {
  const { floats, words } = store.contacts;
  const { material, solver } = store.sorted;
  for (let n = 0, lanes = surfaceLanes(store, strip); n < lanes; n++) {
    const contact = contactAt(strip, n);
    const at = wordOf(words[contact + BODY_A]);
    const surface = wordOf(words[contact + BODY_B]);
    const dx = solver[surface + L.DELTA_X] - solver[at + L.DELTA_X];
    const dy = solver[surface + L.DELTA_Y] - solver[at + L.DELTA_Y];
    const separation =
      floats[contact + SEPARATION] + dx * floats[contact + NORMAL_X] + dy * floats[contact + NORMAL_Y];
    if (separation < (CORE - 1) * material[at + L.RADIUS]) store.terrainMarks.isUnguarded[at >> 2] = 1;
  }
}

/** Checks one dynamic body's move in the step, and mends it. */
export function confine(sweeper: Sweeper, body: number): void {
  const { store, cast } = sweeper;
  cast.dx = cast.dy = 0;
  cast.seconds = store.world.settings[L.STEP_SECONDS];
  confineFrom(sweeper, body);
}

/** The same for its last `cast.seconds`, before which it had moved by `cast.dx` and `cast.dy`. Says whether its core met anything. */
export function confineFrom(sweeper: Sweeper, body: number): boolean {
  const { store, nearby, cast } = sweeper;
  const { motion, material, tags, solver } = store.sorted;
  const at = body << 2;
  const filter = tags[at + L.FILTER];
  const { dx, dy } = cast;
  cast.x = motion[at + L.X] + dx;
  cast.y = motion[at + L.Y] + dy;
  cast.dx = solver[at + L.DELTA_X] - dx;
  cast.dy = solver[at + L.DELTA_Y] - dy;
  cast.radius = material[at + L.RADIUS] * CORE;
  if (!nearby.gather(cast, filter)) return false;

  cast.radius = material[at + L.RADIUS] * SEAM;
  const isInside = nearby.overlapped(cast) >= 0;
  cast.radius = material[at + L.RADIUS] * CORE;
  if (isInside) {
    // A jump, so it changes where the step began, and nothing is swept between the two places.
    findWayOut(nearby, cast, filter);
    motion[at + L.X] = cast.x - dx;
    motion[at + L.Y] = cast.y - dy;
    nearby.gather(cast, filter);
  }
  const hasMet = slide(sweeper, at);
  solver[at + L.DELTA_X] = cast.dx + dx;
  solver[at + L.DELTA_Y] = cast.dy + dy;
  return hasMet;
}

/** Changes the cast's path until it meets nothing, and bounces the body's velocity off what it met. Says whether there was any. */
function slide(sweeper: Sweeper, at: number): boolean {
  const { store, nearby, cast } = sweeper;
  const filter = store.sorted.tags[at + L.FILTER];
  let lastX = 0;
  let lastY = 0;
  let pushes = 0;
  for (let hit = nearby.firstHit(cast, false); hit >= 0; hit = nearby.firstHit(cast, false)) {
    rebound(sweeper, at, hit);
    const opposed = Math.min(0, cast.normalX * lastX + cast.normalY * lastY);
    if (pushes++ === MAX_PUSHES || 1 - opposed * opposed < NARROWEST) {
      stopAt(nearby, cast, hit, filter);
      break;
    }
    // A core that began in too deep gets back half of that, so that small errors can't add up.
    const wanted = CLEARANCE * cast.radius + cast.gap / 2;
    cast.measureEnd(nearby.parts, hit);
    const { normalX, normalY } = cast;
    // In a wedge, the push goes along the last surface, so as not to undo the last push.
    const against = Math.min(0, normalX * lastX + normalY * lastY);
    const push = (wanted - cast.gap) / Math.max(1 - against * against, NARROWEST);
    cast.pathX += (normalX - against * lastX) * push;
    cast.pathY += (normalY - against * lastY) * push;
    cast.carry(nearby.parts, hit, nearby.motion);
    lastX = normalX;
    lastY = normalY;
    nearby.gather(cast, filter);
  }
  return pushes > 0;
}

function rebound({ store, nearby, cast }: Sweeper, at: number, hit: number): void {
  const { material, tags, solver } = store.sorted;
  const { normalX, normalY } = cast;
  const surfaceSpeed = ((cast.dx - cast.pathX) * normalX + (cast.dy - cast.pathY) * normalY) / cast.seconds;
  const opening = solver[at + L.SOLVER_VX] * normalX + solver[at + L.SOLVER_VY] * normalY - surfaceSpeed;
  const ofPiece = nearby.terrain.pieces.restitution[nearby.pieceOf(hit)];
  const restitution =
    (tags[at + L.FLAGS] & PADDED) === 0 ? Math.max(material[at + L.RESTITUTION], ofPiece) : 0;
  solver[at + L.SOLVER_VX] -= Math.min(0, opening) * (1 + restitution) * normalX;
  solver[at + L.SOLVER_VY] -= Math.min(0, opening) * (1 + restitution) * normalY;
}

/** Ends the path where it hit a part, which then carries it as far as the terrain at rest allows. */
function stopAt(nearby: Nearby, cast: Cast, hit: number, filter: number): void {
  cast.pathX *= cast.fraction;
  cast.pathY *= cast.fraction;
  cast.carry(nearby.parts, hit, nearby.motion);
  nearby.gather(cast, filter);
  nearby.dropMoving();
  if (nearby.firstHit(cast, false) < 0) return;
  cast.dx *= cast.fraction;
  cast.dy *= cast.fraction;
}
