/** The part of a rigid body that lies under a level. Heights are upward from its centre of mass, and sides are to its right. */

import { GRAVITY, GRAVITY_X, GRAVITY_Y } from '../../core/constants.ts';
import { CORNERS, HULL } from '../../geometry/hull.ts';
import { POINTS, ROUNDING } from '../../geometry/parts.ts';
import { shareBelow } from '../../liquid/buoyancy.ts';
import * as R from '../constants.ts';
import * as S from '../movers.ts';
import type { CouplingStore } from './arrays.ts';

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Section {
  upX = Number.NaN;
  upY = Number.NaN;
  /** Set before `measure`. */
  level = Number.NaN;
  /** Of what lies under the level. */
  area = Number.NaN;
  left = Number.NaN;
  right = Number.NaN;
  /** Of the whole body. */
  top = Number.NaN;
  bottom = Number.NaN;
  private readonly store: CouplingStore;

  constructor(store: CouplingStore) {
    this.store = store;
  }

  followGravity(): void {
    const { settings } = this.store.world;
    this.upX = -settings[GRAVITY_X] / settings[GRAVITY];
    this.upY = -settings[GRAVITY_Y] / settings[GRAVITY];
  }

  measure(row: number): void {
    const { upX, upY, level } = this;
    const { bodies, parts, movers } = this.store.rigid;
    const { hull } = parts;
    const firstHull = bodies.runs[row * R.RUNS + R.FIRST_PART] * HULL;
    const centreX = movers[row * S.MOVER + S.X];
    const centreY = movers[row * S.MOVER + S.Y];
    this.area = 0;
    this.top = this.right = -Infinity;
    this.bottom = this.left = Infinity;
    for (let at = firstHull, end = at + bodies.runs[row * R.RUNS + R.PARTS] * HULL; at < end; at += HULL) {
      const radius = hull[at + ROUNDING];
      for (let corner = 0, corners = hull[at + CORNERS]; corner < corners; corner++) {
        const from = at + POINTS + 2 * corner;
        const to = corner + 1 < corners ? from + 2 : at + POINTS;
        const height = (hull[from] - centreX) * upX + (hull[from + 1] - centreY) * upY;
        const side = (hull[from + 1] - centreY) * upX - (hull[from] - centreX) * upY;
        const rise = (hull[to] - hull[from]) * upX + (hull[to + 1] - hull[from + 1]) * upY;
        const run = (hull[to + 1] - hull[from + 1]) * upX - (hull[to] - hull[from]) * upY;
        const first = Math.min(height, level + radius);
        const last = Math.min(height + rise, level + radius);
        this.top = Math.max(this.top, height + radius);
        this.bottom = Math.min(this.bottom, height - radius);
        if (radius > 0 && corner === 0) {
          const whole = radius * (Math.PI * radius + 2 * Math.sqrt(run * run + rise * rise));
          this.area += whole * shareBelow((level - height - rise / 2) / (radius + Math.abs(rise) / 2));
        }
        if (first === last && first < height) continue;
        const firstSide = rise === 0 ? side : side + (run * (first - height)) / rise;
        const lastSide = rise === 0 ? side : side + (run * (last - height)) / rise;
        this.left = Math.min(this.left, firstSide, lastSide);
        this.right = Math.max(this.right, firstSide, lastSide);
        // By Green's theorem, over the part of each edge that is under the level.
        if (radius === 0) this.area -= ((last - first) * (firstSide + lastSide)) / 2;
      }
    }
  }
}
