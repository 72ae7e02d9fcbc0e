/** Tells which bodies a part of the terrain may touch in the coming step. Its box holds many more, if it is a ring or lies aslant. */

import { STEP_SECONDS } from '../core/constants.ts';
import type { Crowd } from '../core/crowd.ts';
import { filtersMeet } from '../core/filter.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { SKIN } from '../grid/constants.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { TerrainStore } from '../terrain/tables.ts';

export class PartReach {
  private readonly store: TerrainStore;
  private readonly crowd: Crowd;
  private readonly nearby: Nearby;
  private readonly cast = new Cast();
  /** The part's word, and the furthest that its surface moves in the step. */
  private at = 0;
  private travel = Number.NaN;

  constructor(store: TerrainStore, crowd: Crowd) {
    this.crowd = crowd;
    this.store = store;
    this.nearby = new Nearby(store);
  }

  aim(part: number): void {
    const { parts, pieces } = this.store.terrain;
    const at = part * P.PART;
    this.at = at;
    this.travel = parts.words[at + P.TRAVEL];
    if (parts.words[at + P.KIND] !== P.RING) return;
    // A ring is the same however it is turned, so only its centre's move counts.
    const { motion } = pieces;
    const own = parts.words[at + P.PIECE] * P.MOTION;
    const arm =
      Math.abs(parts.words[at + P.POINTS] - motion[own + P.PIVOT_X]) +
      Math.abs(parts.words[at + P.POINTS + 1] - motion[own + P.PIVOT_Y]);
    const speed = Math.abs(motion[own + P.MOTION_VX]) + Math.abs(motion[own + P.MOTION_VY]);
    this.travel = (speed + Math.abs(motion[own + P.SPIN]) * arm) * this.store.world.settings[STEP_SECONDS];
  }

  has(index: number): boolean {
    const { cast, nearby, at } = this;
    const { x, y, radius, filter } = this.crowd.columns;
    const { parts, pieces } = this.store.terrain;
    const piece = parts.words[at + P.PIECE] | 0;
    if (!filtersMeet(filter[index], pieces.filter[piece])) return false;
    cast.x = x[index];
    cast.y = y[index];
    cast.dx = cast.dy = 0;
    cast.radius = radius[index] * (1 + SKIN) + this.travel;
    if (parts.words[at + P.KIND] !== P.TILES) {
      cast.measureHere(parts.words, at);
      return cast.gap <= 0;
    }
    nearby.gatherAll(cast, filter[index]);
    for (let tile = 0; tile < nearby.end; tile += P.PART) if (nearby.pieceOf(tile) === piece) return true;
    return false;
  }
}
