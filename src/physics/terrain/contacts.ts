/** Makes a strip's contacts with the terrain, one for each plane of each body. */

import { Surface, SurfaceWriter } from '../contacts/surfaces.ts';
import { DYNAMIC, FILTER, FLAGS, RADIUS, STEP_SECONDS, STRIP, VX, VY, X, Y } from '../core/constants.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, rootBox, TOP } from '../geometry/tree.ts';
import { LEVEL, LEVEL_RADIUS, SCALE_X, SCALE_Y } from '../grid/constants.ts';
import { levelOf, levelStart } from '../grid/grid.ts';
import { PATH_RADII, ROUND_PIECES, WITHIN_WALLS } from './constants.ts';
import { Nearby } from './nearby.ts';
import * as plane from './planes.ts';
import type { TerrainStore } from './tables.ts';
import { mayHaveTiles } from './tiles.ts';

/** The terrain is searched once for up to this many neighbours in a row of the grid, within so many of its diameters. */
const BATCH = 48;
const BATCH_WIDTH = 64;

/** Tells the kernel where the terrain is, so that it can pass over the bodies that are far from it. */
export function boundTerrain({ terrain: { parts, tree }, terrainSearch: { boxes } }: TerrainStore): void {
  const root = rootBox(tree);
  for (let side = LEFT; side <= BOTTOM; side++) {
    // A wall's row is its place in SIDES, and the space within it begins at its opposite side.
    const wall = (2 * (side & 1) + (side >> 1)) * P.PART;
    const beyond = side < RIGHT ? -Infinity : Infinity;
    boxes[WITHIN_WALLS + side] =
      parts.words[wall + P.KIND] === P.ABSENT ? beyond : parts.words[wall + (side ^ 2)];
    boxes[ROUND_PIECES + side] = root === 0 ? -beyond : tree.bounds[root + side];
  }
}

/** One for each thread. */
export class TerrainContacts {
  private readonly store: TerrainStore;
  private readonly nearby: Nearby;
  private readonly writer: SurfaceWriter;
  private readonly cast = new Cast();
  private readonly planes = new plane.Planes();
  private readonly surface = new Surface();
  /** A body of the batch that is this far to one side of a part, and those past it, can't reach that. */
  private slack = Number.NaN;
  private readonly isNear = new Uint8Array(BATCH);

  constructor(store: TerrainStore) {
    this.store = store;
    this.nearby = new Nearby(store);
    this.writer = new SurfaceWriter(store);
  }

  make(strip: number): void {
    this.writer.begin(strip);
    const listed = this.store.kernel.listNearTerrain(strip);
    for (let first = 0, end = 0; first < listed; first = end) {
      end = this.gatherBatch(first, listed);
      if (this.nearby.search()) this.makeForBatch(first, end);
    }
  }

  /** Takes listed bodies for as long as they are neighbours, makes the region hold their reach, and returns where they end. */
  private gatherBatch(first: number, listed: number): number {
    const { store } = this;
    const { list } = store.local;
    const { x, y, cell, levels } = store.grid;
    const { region } = this.nearby;
    const leader = list[first];
    const level = levelOf(store, leader);
    const width = 1 / levels[level * LEVEL + SCALE_X];
    const height = 1 / levels[level * LEVEL + SCALE_Y];
    const levelEnd = levelStart(store, level + 1);
    let end = first + 1;
    for (const last = Math.min(first + BATCH, listed); end < last; end++) {
      const body = list[end];
      const cells = cell[body] - cell[leader];
      // A far body may share a cell of a folded table.
      const isInPlace =
        Math.abs(x[body] - x[leader] - cells * width) <= width && Math.abs(y[body] - y[leader]) <= height;
      if (!isInPlace || cells * width > BATCH_WIDTH * height || body >= levelEnd) break;
    }
    // Within the batch, x then rises but for two cells' width.
    region.margin = PATH_RADII * levels[level * LEVEL + LEVEL_RADIUS] + height;
    this.slack = region.margin + 2 * width;
    region.x1 = x[leader];
    region.x2 = x[list[end - 1]] + width;
    region.y1 = region.y2 = y[leader];
    region.isPath = false;
    return end;
  }

  /** Most of a batch is usually clear of the parts that were found for it, which their boxes show quickly. */
  private makeForBatch(first: number, end: number): void {
    const { store, nearby, isNear } = this;
    const { list } = store.local;
    const { motion } = store.sorted;
    const { reach: reaches } = store.terrainReach;
    const { x: centres } = store.grid;
    const { words } = nearby.terrain.parts;
    const { region, found } = nearby;
    const { slack: margin } = this;
    let lowest = end;
    let highest = first - 1;
    for (let n = 0; n < found.count; n++) {
      const part = found.items[n] * P.PART;
      const left = words[part + LEFT];
      const right = words[part + RIGHT];
      const isMap = words[part + P.KIND] === P.TILES;
      let k = first;
      // A binary search without branches, which would be mispredicted half the time.
      for (let span = end - first; span > 0; span >>= 1)
        k += ((span + 1) >> 1) & (0 - +(centres[list[k + (span >> 1)]] < left - margin));
      for (; k < end && centres[list[k]] - margin <= right; k++) {
        const at = list[k] << 2;
        const x = motion[at | X];
        const y = motion[at | Y];
        const reach = reaches[list[k] & (STRIP - 1)];
        if (
          y + reach < words[part + TOP] ||
          y - reach > words[part + BOTTOM] ||
          x + reach < left ||
          x - reach > right
        )
          continue;
        if (isMap) {
          region.x1 = x;
          region.y1 = y;
          region.margin = reach;
          if (!mayHaveTiles(nearby, part)) continue;
        }
        isNear[k - first] = 1;
        lowest = Math.min(lowest, k);
        highest = Math.max(highest, k);
      }
    }
    for (let k = lowest; k <= highest; k++) {
      if (isNear[k - first] === 1) this.makeFor(list[k]);
      isNear[k - first] = 0;
    }
  }

  private makeFor(body: number): void {
    const { store, nearby, cast, planes, writer } = this;
    const { motion, material, tags } = store.sorted;
    const { region } = nearby;
    const at = body << 2;
    if ((tags[at + FLAGS] & DYNAMIC) === 0) return;
    cast.x = region.x1 = region.x2 = motion[at + X];
    cast.y = region.y1 = region.y2 = motion[at + Y];
    region.margin = store.terrainReach.reach[body & (STRIP - 1)];
    if (!nearby.collect(tags[at + FILTER])) return;

    cast.seconds = store.world.settings[STEP_SECONDS];
    cast.dx = motion[at + VX] * cast.seconds;
    cast.dy = motion[at + VY] * cast.seconds;
    cast.radius = material[at + RADIUS];
    planes.find(nearby, cast);
    const wanted = (planes.end / plane.PLANE) | 0;
    const count = writer.claim(body, wanted);
    if (planes.isUnguarded || count < wanted) store.terrainMarks.isUnguarded[body] = 1;
    for (let rank = 0; rank < count; rank++) writer.write(this.describe(rank * plane.PLANE));
    if (count > 0) writer.loadImpulses();
  }

  /** The surface that the plane at a word stands for. */
  private describe(at: number): Surface {
    const { surface } = this;
    const { words } = this.planes;
    const { pieces } = this.nearby.terrain;
    const piece = words[at + plane.PIECE] | 0;
    const motion = piece * P.MOTION;
    const normalX = -words[at + plane.NORMAL_X];
    const normalY = -words[at + plane.NORMAL_Y];
    const spin = pieces.motion[motion + P.SPIN];
    const vx =
      pieces.motion[motion + P.MOTION_VX] -
      spin * (words[at + plane.POINT_Y] - pieces.motion[motion + P.PIVOT_Y]);
    const vy =
      pieces.motion[motion + P.MOTION_VY] +
      spin * (words[at + plane.POINT_X] - pieces.motion[motion + P.PIVOT_X]);
    // Along the normal it keeps pace with the whole step's move, which its velocity now would miss on a turning part.
    const along =
      (words[at + plane.SHIFT_X] * normalX + words[at + plane.SHIFT_Y] * normalY) / this.cast.seconds;
    const across = vy * normalX - vx * normalY;
    surface.owner = piece;
    surface.normalX = normalX;
    surface.normalY = normalY;
    surface.separation = words[at + plane.GAP];
    surface.vx = along * normalX - across * normalY;
    surface.vy = along * normalY + across * normalX;
    surface.spin = spin;
    surface.restitution = pieces.restitution[piece];
    surface.friction = pieces.friction[piece];
    surface.rollingResistance = pieces.rollingResistance[piece];
    return surface;
  }
}
