/** Makes a strip's contacts with the terrain, one for each plane of each body. */

import { ASSURED_SURFACES } from '../contacts/constants.ts';
import { Surface, SurfaceWriter } from '../contacts/surfaces.ts';
import { DYNAMIC, FILTER, FLAGS, RADIUS, STEP_SECONDS, STRIP, VX, VY, X, Y } from '../core/constants.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, rootBox, TOP } from '../geometry/tree.ts';
import { ROUND_PIECES, WITHIN_WALLS } from './constants.ts';
import { Foresight } from './foresight.ts';
import { Nearby } from './nearby.ts';
import { Neighbourhood } from './neighbourhood.ts';
import * as plane from './planes.ts';
import type { TerrainStore } from './tables.ts';
import { Tracker } from './tracking.ts';
import { WallContacts, wallAt } from './walls.ts';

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
  private readonly neighbourhood: Neighbourhood;
  private readonly writer: SurfaceWriter;
  private readonly walls: WallContacts;
  private readonly foresight: Foresight;
  private readonly tracker: Tracker;
  private readonly cast = new Cast();
  private readonly planes = new plane.Planes();
  private readonly surface = new Surface();

  constructor(store: TerrainStore) {
    this.store = store;
    this.nearby = new Nearby(store);
    this.neighbourhood = new Neighbourhood(store, this.nearby);
    this.writer = new SurfaceWriter(store);
    this.walls = new WallContacts(store, this.writer);
    this.foresight = new Foresight(store, this.nearby, this.planes, this.cast);
    this.tracker = new Tracker(store);
  }

  make(strip: number): void {
    this.writer.begin(strip);
    this.tracker.begin(strip);
    const listed = this.store.kernel.listNearTerrain(strip);
    const { list } = this.store.local;
    const { neighbourhood } = this;
    const { nearParts } = neighbourhood;
    for (let first = 0, count = 0; first < listed; first += count) {
      count = 1;
      if (this.walls.make(list[first])) continue;
      neighbourhood.gather(first, listed);
      count = neighbourhood.count;
      if (!this.nearby.search() || !neighbourhood.chooseParts()) continue;
      for (let k = 0; k < count; k++) if (nearParts[k] !== 0) this.makeFor(list[first + k], nearParts[k]);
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
