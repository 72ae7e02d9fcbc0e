/** Most bodies that meet the terrain meet one wall and nothing else. Their plane is the wall itself, and needs no search. */

import { Surface, type SurfaceWriter } from '../contacts/surfaces.ts';
import { DYNAMIC, FILTER, FLAGS, RADIUS, STRIP, X, Y } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { PART } from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { ROUND_PIECES, SEAM, WITHIN_WALLS } from './constants.ts';
import type { TerrainStore } from './tables.ts';

/** One for each thread. */
export class WallContacts {
  private readonly store: TerrainStore;
  private readonly writer: SurfaceWriter;
  private readonly surface = Object.assign(new Surface(), { vx: 0, vy: 0, spin: 0 });

  constructor(store: TerrainStore, writer: SurfaceWriter) {
    this.store = store;
    this.writer = writer;
  }

  /** Makes a listed body's contact, or returns false if it may meet more than one wall, or has sunk into that. */
  make(body: number): boolean {
    const { store, writer, surface } = this;
    const { motion, material, tags } = store.sorted;
    const { boxes } = store.terrainSearch;
    const at = body << 2;
    const x = motion[at + X];
    const y = motion[at + Y];
    const reach = store.terrainReach.reach[body & (STRIP - 1)];
    const isAbreast = x + reach >= boxes[ROUND_PIECES + LEFT] && x - reach <= boxes[ROUND_PIECES + RIGHT];
    if (isAbreast && y + reach >= boxes[ROUND_PIECES + TOP] && y - reach <= boxes[ROUND_PIECES + BOTTOM])
      return false;

    const { parts, pieces } = store.terrain;
    let side = -1;
    let distance = 0;
    for (let each = LEFT; each <= BOTTOM; each++) {
      if (!Number.isFinite(boxes[WITHIN_WALLS + each])) continue;
      const past = ((each & 1) === 0 ? x : y) - parts.words[wallAt(each) * PART + (each ^ 2)];
      if ((each < RIGHT ? past : -past) > reach) continue;
      if (side >= 0) return false;
      side = each;
      distance = each < RIGHT ? past : -past;
    }
    const radius = material[at + RADIUS];
    if (side < 0 || distance <= SEAM * radius) return false;
    const wall = wallAt(side);
    if ((tags[at + FLAGS] & DYNAMIC) === 0 || !filtersMeet(tags[at + FILTER], pieces.filter[wall]))
      return true;

    surface.owner = wall;
    surface.normalX = (side & 1) === 0 ? side - 1 : 0;
    surface.normalY = (side & 1) === 0 ? 0 : side - 2;
    surface.separation = distance - radius;
    surface.restitution = pieces.restitution[wall];
    surface.hasFriction = pieces.hasFriction[wall];
    surface.friction = pieces.friction[wall];
    surface.rollingResistance = pieces.rollingResistance[wall];
    // A body is assured of its first contact.
    writer.claim(body, 1);
    writer.write(surface);
    writer.loadImpulses();
    return true;
  }
}

/** The row of the wall at a side of a box: its place in SIDES. */
export function wallAt(side: number): number {
  return 2 * (side & 1) + (side >> 1);
}
