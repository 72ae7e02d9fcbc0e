/** Lists the bodies that each sensor of terrain overlapped in a step. It is taken where it stands as the step ends. */

import type { Outsiders } from '../continuous/continuous.ts';
import * as L from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { append } from '../core/lists.ts';
import { Cast } from '../geometry/cast.ts';
import { PART } from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { Search } from '../grid/search.ts';
import { Nearby } from '../terrain/nearby.ts';
import type { Piece } from '../terrain/piece.ts';
import type { TerrainStore } from '../terrain/tables.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { type ContactList, TOUCHING } from './arrays.ts';

/** The bodies that aren't circles. */
export interface OtherOverlaps {
  /** Lists those that overlap the part in a row, which is a sensor's, and lies in a box. */
  listInside(contacts: ContactList, piece: Piece, part: number, box: Region): void;
}

export class TerrainSensors {
  private readonly store: TerrainStore;
  private readonly terrain: Terrain;
  private readonly outsiders: Outsiders;
  private readonly others: OtherOverlaps;
  private readonly nearby: Nearby;
  private readonly search = new Search();
  private readonly cast = new Cast();

  constructor(store: TerrainStore, terrain: Terrain, outsiders: Outsiders, others: OtherOverlaps) {
    this.store = store;
    this.terrain = terrain;
    this.outsiders = outsiders;
    this.others = others;
    this.nearby = new Nearby(store);
  }

  /** A body may be listed more than once. */
  list(contacts: ContactList): void {
    const { search } = this;
    const { words } = this.store.terrain.parts;
    for (const piece of this.terrain.sensors) {
      for (let part = piece.firstPart; part < piece.firstPart + piece.outlines.length; part++) {
        search.x1 = words[part * PART + LEFT];
        search.y1 = words[part * PART + TOP];
        search.x2 = words[part * PART + RIGHT];
        search.y2 = words[part * PART + BOTTOM];
        search.margin = 0;
        this.listActive(contacts, piece, part);
        if (this.store.world.inactive[0] > 0) this.listInactive(contacts, piece, part);
        this.others.listInside(contacts, piece, part, search);
      }
    }
  }

  private listActive(contacts: ContactList, piece: Piece, part: number): void {
    const { search, cast, store } = this;
    const { motion, material, tags, solver } = store.sorted;
    search.begin();
    while (search.next(store)) {
      for (let at = search.start << 2; at < search.end << 2; at += 4) {
        cast.x = motion[at + L.X];
        cast.y = motion[at + L.Y];
        cast.dx = solver[at + L.DELTA_X];
        cast.dy = solver[at + L.DELTA_Y];
        cast.radius = material[at + L.RADIUS];
        this.listIfOverlapping(contacts, piece, part, tags[at + L.BODY_INDEX]);
      }
    }
  }

  private listInactive(contacts: ContactList, piece: Piece, part: number): void {
    const { outsiders, cast } = this;
    const { x, y, radius } = this.store.bodies;
    outsiders.region.copy(this.search);
    for (let k = 0, count = outsiders.find(); k < count; k++) {
      const index = outsiders.near[k];
      cast.x = x[index];
      cast.y = y[index];
      cast.dx = cast.dy = 0;
      cast.radius = radius[index];
      this.listIfOverlapping(contacts, piece, part, index);
    }
  }

  /** The cast is the move of the circle at a public index. */
  private listIfOverlapping(contacts: ContactList, piece: Piece, part: number, index: number): void {
    const { cast, nearby, store } = this;
    if (!filtersMeet(piece.filter, store.bodies.filter[index])) return;
    cast.seconds = 0;
    cast.aim(nearby.region);
    nearby.collectOnly(part);
    for (let at = 0; at < nearby.end; at += PART) {
      cast.begin(nearby.parts, at, nearby.motion);
      if (cast.gap >= 0 && !cast.advance(nearby.parts, at)) continue;
      const entry = append(contacts);
      contacts.a[entry] = piece.entry.id;
      contacts.b[entry] = store.bodies.id[index];
      contacts.began[entry] = TOUCHING;
      contacts.normalX[entry] = cast.normalX + 0;
      contacts.normalY[entry] = cast.normalY + 0;
      contacts.speed[entry] =
        Math.max(0, -(cast.dx * cast.normalX + cast.dy * cast.normalY)) /
        store.world.settings[L.STEP_SECONDS];
      return;
    }
  }
}
