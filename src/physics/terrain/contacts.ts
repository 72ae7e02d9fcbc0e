/** Makes a strip's contacts with the terrain, one for each plane of each body. */

import { ASSURED_SURFACES } from '../contacts/constants.ts';
import { Surface, SurfaceWriter } from '../contacts/surfaces.ts';
import { DYNAMIC, FILTER, FLAGS, RADIUS, STEP_SECONDS, STRIP, VX, VY, X, Y } from '../core/constants.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, rootBox, TOP } from '../geometry/tree.ts';
import { ROUND_PIECES, WITHIN_WALLS } from './constants.ts';
import { Foresight } from './foresight.ts';
import { CHOICES, Nearby } from './nearby.ts';
import * as plane from './planes.ts';
import type { TerrainStore } from './tables.ts';
import { mayHaveTiles } from './tiles.ts';
import { Tracker } from './tracking.ts';
import { WallContacts, wallAt } from './walls.ts';

/** The terrain is searched once for up to this many neighbours in a row of the grid, within so many of the first one's reaches. */
const BATCH = 48;
const BATCH_WIDTH = 80;
const BATCH_HEIGHT = 4;
const FLOAT_ERROR = 2 ** -22;

/** Tells the kernel where the terrain is, so that it can pass over the bodies that are far from it. */
export function boundTerrain({ terrain: { parts, tree }, terrainSearch: { boxes } }: TerrainStore): void {
  const root = rootBox(tree);
  for (let side = LEFT; side <= BOTTOM; side++) {
    // The space within a wall begins at its opposite side.
    const wall = wallAt(side) * P.PART;
    const beyond = side < RIGHT ? -Infinity : Infinity;
    boxes[WITHIN_WALLS + side] =
      parts.words[wall + P.KIND] === P.ABSENT ? beyond : parts.words[wall + (side ^ 2)];
    boxes[ROUND_PIECES + side] = root === 0 ? -beyond : tree.bounds[root + side];
  }
}

/** Whether a cast stays clear of the walls and of the box round the pieces, as this step has bounded them. */
export function isInTheOpen(
  { terrainSearch: { boxes } }: TerrainStore,
  { x, y, dx, dy, radius }: Cast,
): boolean {
  // The bounds have been rounded to floats.
  const margin = radius + (Math.abs(x) + Math.abs(y) + Math.abs(dx) + Math.abs(dy) + radius) * FLOAT_ERROR;
  const middleX = x + dx / 2;
  const middleY = y + dy / 2;
  const halfWidth = Math.abs(dx) / 2 + margin;
  const halfHeight = Math.abs(dy) / 2 + margin;
  const left = middleX - halfWidth;
  const right = middleX + halfWidth;
  const top = middleY - halfHeight;
  const bottom = middleY + halfHeight;
  if (left <= boxes[WITHIN_WALLS + LEFT] || right >= boxes[WITHIN_WALLS + RIGHT]) return false;
  if (top <= boxes[WITHIN_WALLS + TOP] || bottom >= boxes[WITHIN_WALLS + BOTTOM]) return false;
  const isBeside = right < boxes[ROUND_PIECES + LEFT] || left > boxes[ROUND_PIECES + RIGHT];
  return isBeside || bottom < boxes[ROUND_PIECES + TOP] || top > boxes[ROUND_PIECES + BOTTOM];
}

/** One for each thread. */
export class TerrainContacts {
  private readonly store: TerrainStore;
  private readonly nearby: Nearby;
  private readonly writer: SurfaceWriter;
  private readonly walls: WallContacts;
  private readonly foresight: Foresight;
  private readonly tracker: Tracker;
  private readonly cast = new Cast();
  private readonly planes = new plane.Planes();
  private readonly surface = new Surface();
  /** For each body of the batch: the box round its reach, and the parts that may meet that, as `collect` takes them. */
  private readonly boxes = new Float64Array(4 * BATCH);
  private readonly nearParts = new Int32Array(BATCH);
  /** How far right the boxes up to each go, and how far left those from it on. Both rise, so they can be searched. */
  private readonly rightmost = new Float64Array(BATCH);
  private readonly leftmost = new Float64Array(BATCH);

  constructor(store: TerrainStore) {
    this.store = store;
    this.nearby = new Nearby(store);
    this.writer = new SurfaceWriter(store);
    this.walls = new WallContacts(store, this.writer);
    this.foresight = new Foresight(store, this.nearby, this.planes, this.cast);
    this.tracker = new Tracker(store);
  }

  make(strip: number): void {
    this.writer.begin(strip);
    this.tracker.begin(strip);
    const listed = this.store.kernel.listNearTerrain(strip);
    for (let first = 0, end = 0; first < listed; first = end) {
      end = first + 1;
      if (this.walls.make(this.store.local.list[first])) continue;
      end = this.gatherBatch(first, listed);
      if (this.nearby.search()) this.makeForBatch(first, end - first);
    }
  }

  /** Takes listed bodies for as long as they are neighbours, makes the region hold their reach, and returns where they end. */
  private gatherBatch(first: number, listed: number): number {
    const { store, boxes, rightmost, leftmost } = this;
    const { list } = store.local;
    const { motion } = store.sorted;
    const { reach: reaches } = store.terrainReach;
    const { region } = this.nearby;
    const leaderX = motion[(list[first] << 2) | X];
    const leaderY = motion[(list[first] << 2) | Y];
    const size = reaches[list[first] & (STRIP - 1)];
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let count = 0;
    for (const most = Math.min(BATCH, listed - first); count < most; count++) {
      const body = list[first + count];
      const x = motion[(body << 2) | X];
      const y = motion[(body << 2) | Y];
      const reach = reaches[body & (STRIP - 1)];
      if (Math.abs(x - leaderX) > BATCH_WIDTH * size || Math.abs(y - leaderY) > BATCH_HEIGHT * size) break;
      const at = count << 2;
      boxes[at | LEFT] = x - reach;
      boxes[at | TOP] = y - reach;
      boxes[at | RIGHT] = x + reach;
      boxes[at | BOTTOM] = y + reach;
      if (y - reach < top) top = y - reach;
      if (y + reach > bottom) bottom = y + reach;
      if (x + reach > right) right = x + reach;
      rightmost[count] = right;
    }
    for (let k = count - 1; k >= 0; k--) {
      if (boxes[(k << 2) | LEFT] < left) left = boxes[(k << 2) | LEFT];
      leftmost[k] = left;
    }
    region.x1 = left;
    region.y1 = top;
    region.x2 = right;
    region.y2 = bottom;
    region.margin = 0;
    region.isPath = false;
    return first + count;
  }

  /** Most of a batch is usually clear of the parts that were found for it, which their boxes show quickly. */
  private makeForBatch(first: number, count: number): void {
    const { store, nearby, boxes, rightmost, leftmost, nearParts } = this;
    const { list } = store.local;
    const { words } = nearby.terrain.parts;
    const { region, found } = nearby;
    for (let n = 0; n < found.count; n++) {
      const part = found.items[n] * P.PART;
      const left = words[part + LEFT];
      const top = words[part + TOP];
      const right = words[part + RIGHT];
      const bottom = words[part + BOTTOM];
      const isMap = words[part + P.KIND] === P.TILES;
      let k = 0;
      // Each test is a coin toss, so neither the binary search nor the test of the boxes has a branch.
      for (let span = count; span > 0; span >>= 1)
        k += ((span + 1) >> 1) & (0 - +(rightmost[k + (span >> 1)] < left));
      for (; k < count && leftmost[k] <= right; k++) {
        const at = k << 2;
        const across = +(boxes[at | LEFT] <= right) & +(boxes[at | RIGHT] >= left);
        const meets = across & +(boxes[at | TOP] <= bottom) & +(boxes[at | BOTTOM] >= top);
        if (isMap && meets !== 0) {
          region.x1 = (boxes[at | LEFT] + boxes[at | RIGHT]) / 2;
          region.y1 = (boxes[at | TOP] + boxes[at | BOTTOM]) / 2;
          region.margin = boxes[at | RIGHT] - region.x1;
          if (!mayHaveTiles(nearby, part)) continue;
        }
        nearParts[k] |= meets << (n % CHOICES);
      }
    }
    for (let k = 0; k < count; k++) {
      if (nearParts[k] !== 0) this.makeFor(list[first + k], nearParts[k]);
      nearParts[k] = 0;
    }
  }

  private makeFor(body: number, chosen: number): void {
    const { store, nearby, cast, planes, writer, surface } = this;
    const { motion, material, tags } = store.sorted;
    const { region } = nearby;
    const at = body << 2;
    if ((tags[at + FLAGS] & DYNAMIC) === 0) return;
    cast.x = region.x1 = region.x2 = motion[at + X];
    cast.y = region.y1 = region.y2 = motion[at + Y];
    region.margin = store.terrainReach.reach[body & (STRIP - 1)];
    if (!nearby.collect(tags[at + FILTER], chosen)) return;

    cast.seconds = store.world.settings[STEP_SECONDS];
    cast.dx = motion[at + VX] * cast.seconds;
    cast.dy = motion[at + VY] * cast.seconds;
    cast.radius = material[at + RADIUS];
    if (!nearby.dropOpen(cast)) return;
    planes.find(nearby, cast, tags[at + FLAGS]);
    const wanted = (planes.end / plane.PLANE) | 0;
    const needsTracking = this.foresight.needsTracking(body);
    const count = writer.claim(body, needsTracking ? Math.min(wanted, ASSURED_SURFACES) : wanted);
    if (!needsTracking && (planes.isUnguarded || count < wanted)) store.terrainMarks.isUnguarded[body] = 1;
    for (let rank = 0; rank < count; rank++) {
      planes.describe(rank * plane.PLANE, nearby, cast, surface);
      writer.write(surface);
    }
    if (count > 0) writer.loadImpulses();
    if (needsTracking) this.tracker.add(body, writer);
  }
}
