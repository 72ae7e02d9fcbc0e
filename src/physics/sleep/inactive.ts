/**
 * Leaves static and sleeping bodies out of the step, unless something that moves is near them. They stay in an index
 * that changes only when they do. Before a step, each body that could meet one searches it, and those that are found
 * join the step, as do those that it is linked to. The step treats them as it would if none were left out.
 *
 * The index is no part of a world's state, so every search is made exact and put in order.
 */

import type { Bodies } from '../core/bodies.ts';
import * as L from '../core/constants.ts';
import type { Feature } from '../core/feature.ts';
import { isResting } from '../core/flags.ts';
import { activeCount, projectileCount } from '../core/strips.ts';
import { CircleIndex } from '../grid/circle-index.ts';
import { MAX_SWEEP, SKIN } from '../grid/constants.ts';
import { Search } from '../grid/search.ts';
import { firstEnd, NO_END, partnerAt } from '../links/ends.ts';
import type { LinkStore } from '../links/tables.ts';
import { MARGIN } from '../terrain/constants.ts';

/** A search costs about as much as stepping this many resting bodies, so with fewer to each seeker none is left out. */
const RESTING_PER_SEARCH = 2;
const MIN_INACTIVE = 64;

/** A bit of a tag's flags, which is set only while a step's bodies are chosen. */
const INVITED = 2048;

export class Inactive implements Feature {
  /** What `find` searches: a path or a box. */
  readonly region = new Search();
  /** The public indices that the last `find` left, in order. */
  near = new Int32Array(0);
  private readonly store: LinkStore;
  private readonly bodies: Bodies;
  private readonly index: CircleIndex;

  constructor(store: LinkStore, bodies: Bodies) {
    this.store = store;
    this.bodies = bodies;
    this.index = new CircleIndex(bodies, isResting);
    this.region.radii = 1 + SKIN;
  }

  /** Also call it when a body has fallen asleep or woken. */
  edited(index: number): void {
    this.index.update(index);
  }

  removed(index: number): void {
    this.index.update(index);
    this.index.update(this.bodies.arrays.count);
  }

  reset(): void {
    this.index.forget();
  }

  /** Decides which bodies take part in the coming step. */
  gather(): void {
    const { store } = this;
    const { flags } = store.bodies;
    const { tags } = store.solids;
    const count = store.world.counts[L.BODIES];
    if (this.bodies.resting < RESTING_PER_SEARCH * (count - this.bodies.resting) + MIN_INACTIVE) {
      store.world.inactive[0] = 0;
      return;
    }
    for (let at = 0, end = activeCount(store) << 2; at < end; at += 4) {
      if ((tags[at + L.FLAGS] & (L.DYNAMIC | L.SENSOR)) !== 0) this.invite(tags[at + L.BODY_INDEX]);
    }
    for (let index = projectileCount(store) > 0 ? 0 : count; index < count; index++) {
      if ((flags[index] & (L.PROJECTILE | L.HALTED)) === L.PROJECTILE) this.invite(index);
    }
    for (let row = activeCount(store) - 1; row >= 0; row--) {
      const at = (row << 2) + L.FLAGS;
      if ((tags[at] & INVITED) !== 0) tags[at] &= ~INVITED;
      else if (isResting(tags[at])) this.bodies.solidRows.deactivate(row);
    }
  }

  /** Makes `region` a body's path in the coming step, as far as it is sure to meet others. */
  aim(index: number): void {
    const { x, y, vx, vy, radius, flags } = this.store.bodies;
    const { region } = this;
    const seconds = this.store.world.settings[L.STEP_SECONDS];
    const travel = Math.sqrt(vx[index] * vx[index] + vy[index] * vy[index]) * seconds;
    const longest = (flags[index] & (L.PROJECTILE | L.SENSOR)) === 0 ? MAX_SWEEP * radius[index] : travel;
    const flown = travel > longest ? (seconds * longest) / travel : seconds;
    region.x1 = x[index];
    region.y1 = y[index];
    region.x2 = x[index] + vx[index] * flown;
    region.y2 = y[index] + vy[index] * flown;
    region.isPath = true;
    // A body that is knocked further off its path than this is a fast one, and searches again. A sensor doesn't.
    region.margin = radius[index] * (1 + MARGIN) + ((flags[index] & L.SENSOR) === 0 ? 0 : travel);
  }

  /** Lists in `near` the resting bodies that reach `region`, or those of them that are `among` some, and returns how many. */
  find(among?: { has(index: number): boolean }): number {
    const { found } = this.index;
    const listed = this.index.find(this.region);
    const { items } = found;
    found.count = 0;
    for (let k = 0; k < listed; k++) {
      if ((!this.region.isPath || this.isOnPath(items[k])) && (!among || among.has(items[k])))
        items[found.count++] = items[k];
    }
    found.sortDistinct();
    this.near = items;
    return found.count;
  }

  private invite(seeker: number): void {
    const { store } = this;
    this.aim(seeker);
    for (let k = 0, count = this.find(); k < count; k++) this.admit(this.near[k]);
    for (let end = firstEnd(store, seeker); end !== NO_END; end = store.links.nextEnd[end]) {
      if (isResting(store.bodies.flags[partnerAt(store, end)])) this.admit(partnerAt(store, end));
    }
  }

  private admit(index: number): void {
    this.bodies.solidRows.activate(index);
    this.store.solids.tags[(this.store.bodies.solid[index] << 2) + L.FLAGS] |= INVITED;
  }

  private isOnPath(index: number): boolean {
    const { x, y, radius } = this.store.bodies;
    const { x1, y1, x2, y2, margin, radii } = this.region;
    const dx = x2 - x1;
    const dy = y2 - y1;
    const along = (x[index] - x1) * dx + (y[index] - y1) * dy;
    const share = along > 0 ? Math.min(1, along / (dx * dx + dy * dy)) : 0;
    const offX = x[index] - x1 - dx * share;
    const offY = y[index] - y1 - dy * share;
    const reach = margin + radii * radius[index];
    return offX * offX + offY * offY <= reach * reach;
  }
}
