/**
 * A grain or a rigid body that is knocked far off its course may meet one of the other kind with which it has no contact.
 * After the substeps each such pair gets one, which only holds the grain out. They collide in the next step.
 */

import { CORE, confine, type Sweeper } from '../../continuous/confine.ts';
import * as L from '../../core/constants.ts';
import type { ItemList } from '../../core/item-list.ts';
import { stripCount } from '../../core/strips.ts';
import { HULL } from '../../geometry/hull.ts';
import { MARGIN } from '../../terrain/constants.ts';
import type { Shared } from '../shared.ts';
import type { Coupling } from './coupling.ts';
import * as G from './records.ts';

/** The radii off its course at which the core of a grain can reach what it has no contact with. */
const MAX_DEVIATION = 1 + MARGIN - CORE;

export class Strays {
  private readonly shared: Shared;
  private readonly coupling: Coupling;
  /** The contacts that the step had. */
  private known = 0;

  constructor(shared: Shared, coupling: Coupling) {
    this.shared = shared;
    this.coupling = coupling;
  }

  /** Takes the rigid bodies that have strayed, once those of both kinds have been stopped short. The terrain has the last word. */
  keepOut(rows: ItemList, sweeper: Sweeper): void {
    const { coupling } = this;
    const { bodies, grains, store } = this.shared;
    this.known = coupling.list.count;
    for (let k = 0; k < rows.count; k++) {
      const row = rows.items[k];
      for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
        grains.find(bodies.parts.hull, at, row, false);
        for (let n = 0; n < grains.found.count; n++) this.meet(row, at, grains.found.items[n] << 2);
      }
    }
    for (let strip = 0; strip < stripCount(store); strip++) {
      for (let k = 0, listed = store.kernel.listFastBodies(strip, Infinity); k < listed; k++)
        this.sweep(store.local.list[k] << 2);
    }
    // A body that was stopped short is no longer where its contacts were last measured.
    coupling.measure.all(true);
    const { shifted } = coupling.measure;
    shifted.sortDistinct();
    for (let k = 0; k < shifted.count; k++) confine(sweeper, shifted.items[k]);
    shifted.count = 0;
  }

  private sweep(grain: number): void {
    const { bodies, pairs, store } = this.shared;
    const { motion, material, solver } = store.sorted;
    const { found } = pairs;
    const seconds = store.world.settings[L.STEP_SECONDS];
    const offX = solver[grain + L.DELTA_X] - motion[grain + L.VX] * seconds;
    const offY = solver[grain + L.DELTA_Y] - motion[grain + L.VY] * seconds;
    const allowed = MAX_DEVIATION * material[grain + L.RADIUS];
    if (offX * offX + offY * offY <= allowed * allowed) return;
    pairs.aimAtCircle(grain);
    pairs.findNear();
    for (let k = 0; k < found.count; k++) {
      const row = found.items[k];
      for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL)
        this.meet(row, at, grain);
    }
  }

  private meet(row: number, hull: number, grain: number): void {
    const { coupling } = this;
    const { bodies, store } = this.shared;
    const { motion, tags } = store.sorted;
    if (
      (tags[grain + L.FLAGS] & L.DYNAMIC) === 0 ||
      !coupling.collide(row, grain) ||
      this.isKnown(row, hull, grain)
    )
      return;
    const at = coupling.list.count * G.FLOATS;
    coupling.add(row, grain, ((hull - bodies.firstHull(row)) / HULL) | 0);
    const { floats } = coupling.list;
    floats[at + G.SEEN_X] = motion[grain + L.X];
    floats[at + G.SEEN_Y] = motion[grain + L.Y];
    floats[at + G.IMPULSE] = floats[at + G.CLOSING] = 0;
  }

  private isKnown(row: number, hull: number, grain: number): boolean {
    const { words } = this.coupling.list;
    for (let low = 0, high = this.known; low < high; ) {
      const middle = (low + high) >> 1;
      const at = middle * G.WORDS;
      const order = words[at + G.ROW] - row || words[at + G.GRAIN] - grain || words[at + G.HULL_WORD] - hull;
      if (order === 0) return true;
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return false;
  }
}
