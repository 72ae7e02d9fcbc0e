/** Most bodies that meet the terrain meet a wall or a corner, and nothing else. Their planes are the walls, and need no search. */

import { Surface, type SurfaceWriter } from '../contacts/surfaces.ts';
import { DYNAMIC, FILTER, FLAGS, RADIUS, STRIP, X, Y } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { ABSENT, KIND, PART } from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { ROUND_PIECES, SEAM } from './constants.ts';
import type { TerrainStore } from './tables.ts';

/** One for each thread. */
export class WallContacts {
  private readonly store: TerrainStore;
  private readonly writer: SurfaceWriter;
  private readonly surface = Object.assign(new Surface(), { vx: 0, vy: 0, spin: 0 });
  /** The walls that the body reaches. */
  private readonly sides = new Int32Array(2);
  private readonly gaps = new Float64Array(2);

  constructor(store: TerrainStore, writer: SurfaceWriter) {
    this.store = store;
    this.writer = writer;
  }

  /** Makes a listed body's contacts, or returns false if it may meet a piece or two facing walls, or has sunk into a wall. */
  make(body: number): boolean {
    const { store, writer, gaps, sides } = this;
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
    const radius = material[at + RADIUS];
    let count = 0;
    for (let side = LEFT; side <= BOTTOM; side++) {
      const wall = wallAt(side);
      const past = ((side & 1) === 0 ? x : y) - parts.words[wall * PART + (side ^ 2)];
      const distance = side < RIGHT ? past : -past;
      if (distance > reach || parts.words[wall * PART + KIND] === ABSENT) continue;
      if (!filtersMeet(tags[at + FILTER], pieces.filter[wall])) continue;
      if (distance <= SEAM * radius || count === 2 || (count === 1 && sides[0] === (side ^ 2))) return false;
      gaps[count] = distance - radius;
      sides[count++] = side;
    }
    if (count === 0 || (tags[at + FLAGS] & DYNAMIC) === 0) return true;
    // A body is assured of these contacts. The nearer comes first, as among planes.
    writer.claim(body, count);
    const nearer = count === 2 && gaps[1] < gaps[0] ? 1 : 0;
    for (let rank = 0; rank < count; rank++) this.write(rank ^ nearer);
    writer.loadImpulses();
    return true;
  }

  private write(found: number): void {
    const { surface } = this;
    const { pieces } = this.store.terrain;
    const side = this.sides[found];
    const wall = wallAt(side);
    surface.owner = wall;
    surface.normalX = (side & 1) === 0 ? side - 1 : 0;
    surface.normalY = (side & 1) === 0 ? 0 : side - 2;
    surface.separation = this.gaps[found];
    surface.restitution = pieces.restitution[wall];
    surface.hasFriction = pieces.hasFriction[wall];
    surface.friction = pieces.friction[wall];
    surface.rollingResistance = pieces.rollingResistance[wall];
    this.writer.write(surface);
  }
}

/** The row of the wall at a side of a box: its place in SIDES. */
export function wallAt(side: number): number {
  return 2 * (side & 1) + (side >> 1);
}
