/**
 * A grain or a rigid body that is knocked far off its course may meet one of the other kind with which it has no contact.
 * After the substeps each such pair gets one, which only holds the grain out. They collide in the next step.
 */

import { CORE } from '../../continuous/confine.ts';
import * as L from '../../core/constants.ts';
import type { ItemList } from '../../core/item-list.ts';
import { stripCount } from '../../core/strips.ts';
import { HULL } from '../../geometry/hull.ts';
import { MARGIN } from '../../terrain/constants.ts';
import type { Shared } from '../shared.ts';
import type { CouplingStore } from './arrays.ts';
import type { Coupling } from './coupling.ts';
import * as G from './records.ts';

/** The radii off its course at which the core of a grain can reach what it has no contact with. */
const MAX_DEVIATION = 1 + MARGIN - CORE;

/** Lists the grains of a strip that have strayed, once they have been stopped short. */
export function listStrays(store: CouplingStore, strip: number): void {
  const { motion, material, solver } = store.sorted;
  const { strays } = store.rigid.work;
  const seconds = store.world.settings[L.STEP_SECONDS];
  const first = strip * (L.STRIP + 1);
  let count = 0;
  for (let k = 0, listed = store.kernel.listFastBodies(strip, Infinity); k < listed; k++) {
    const grain = store.local.list[k] << 2;
    const offX = solver[grain + L.DELTA_X] - motion[grain + L.VX] * seconds;
    const offY = solver[grain + L.DELTA_Y] - motion[grain + L.VY] * seconds;
    const allowed = MAX_DEVIATION * material[grain + L.RADIUS];
    if (offX * offX + offY * offY > allowed * allowed) strays[first + ++count] = grain >> 2;
  }
  strays[first] = count;
}

export class Strays {
  private readonly shared: Shared;
  private readonly coupling: Coupling;
  /** The contacts that the step had. */
  private known = 0;

  constructor(shared: Shared, coupling: Coupling) {
    this.shared = shared;
    this.coupling = coupling;
  }

  /** Takes the rigid bodies that have strayed, once those of both kinds have been stopped short. The new contacts join the border. */
  addContacts(rows: ItemList): void {
    const { coupling } = this;
    const { bodies, grains, store } = this.shared;
    this.known = coupling.list.count;
    for (let k = 0; k < rows.count; k++) {
      const row = rows.items[k];
      for (let at = bodies.firstHull(row), end = bodies.hullsEnd(row); at < end; at += HULL) {
        grains.find(at, row);
        for (let n = 0; n < grains.found.count; n++) this.meet(row, at, grains.found.items[n] << 2);
      }
    }
    const { strays } = coupling.work;
    for (let at = 0; at < stripCount(store) * (L.STRIP + 1); at += L.STRIP + 1)
      for (let k = 1; k <= strays[at]; k++) this.sweep(strays[at + k] << 2);
  }

  private sweep(grain: number): void {
    const { bodies, pairs } = this.shared;
    const { found } = pairs;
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
    const { motion, tags } = this.shared.store.sorted;
    if (
      (tags[grain + L.FLAGS] & L.DYNAMIC) === 0 ||
      !coupling.tasks.candidates.collide(row, grain) ||
      coupling.areJoined(row, grain) ||
      this.isKnown(row, hull, grain)
    )
      return;
    const k = coupling.add(row, hull, grain);
    const at = k * G.FLOATS;
    const { floats, order } = coupling.list;
    order[k] = k;
    coupling.sharing.follow();
    coupling.tasks.contacts.fill(k);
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
