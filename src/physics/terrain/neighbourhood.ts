/**
 * Neighbours in a row of the grid, for which the terrain is searched once. Most of them are clear of the parts that
 * are found, and quick tests tell which parts each may reach.
 */

import { FILTER, STRIP, X, Y } from '../core/constants.ts';
import { filtersMeet } from '../core/filter.ts';
import { Band } from '../geometry/band.ts';
import * as P from '../geometry/parts.ts';
import { BOTTOM, LEFT, RIGHT, TOP } from '../geometry/tree.ts';
import { CHOICES, type Nearby } from './nearby.ts';
import type { TerrainStore } from './tables.ts';
import { markNearTiles, type Reaches } from './tiles.ts';

/** It takes up to this many bodies, within so many of the first one's reaches. */
const MOST = 48;
const WIDTH = 80;
const HEIGHT = 4;

export class Neighbourhood implements Reaches {
  count = 0;
  readonly x = new Float64Array(MOST);
  readonly y = new Float64Array(MOST);
  readonly reach = new Float64Array(MOST);
  /** For each body, the parts that it may reach, as `Nearby.collect` takes them. */
  readonly nearParts = new Int32Array(MOST);
  /** How far right the bodies up to each reach, and how far left those from it on. Both rise, so they can be searched. */
  private readonly rightmost = new Float64Array(MOST);
  private readonly leftmost = new Float64Array(MOST);
  /** Meets whatever any of the bodies meets. */
  private filter = 0;
  private readonly band = new Band();
  private readonly store: TerrainStore;
  private readonly nearby: Nearby;

  constructor(store: TerrainStore, nearby: Nearby) {
    this.store = store;
    this.nearby = nearby;
  }

  /** Takes listed bodies for as long as they are neighbours, and makes the region hold their reach. */
  gather(first: number, listed: number): void {
    const { store, x: xs, y: ys, reach: reaches } = this;
    const { list } = store.local;
    const { motion, tags } = store.sorted;
    const { reach: reachOf } = store.terrainReach;
    const { region } = this.nearby;
    const leaderX = motion[(list[first] << 2) | X];
    const leaderY = motion[(list[first] << 2) | Y];
    const size = reachOf[list[first] & (STRIP - 1)];
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let filter = 0;
    let count = 0;
    for (const most = Math.min(MOST, listed - first); count < most; count++) {
      const body = list[first + count];
      const x = motion[(body << 2) | X];
      const y = motion[(body << 2) | Y];
      const reach = reachOf[body & (STRIP - 1)];
      if (Math.abs(x - leaderX) > WIDTH * size || Math.abs(y - leaderY) > HEIGHT * size) break;
      xs[count] = x;
      ys[count] = y;
      reaches[count] = reach;
      filter |= tags[(body << 2) | FILTER];
      if (x - reach < left) left = x - reach;
      if (y - reach < top) top = y - reach;
      if (x + reach > right) right = x + reach;
      if (y + reach > bottom) bottom = y + reach;
    }
    this.count = count;
    this.filter = filter;
    region.x1 = left;
    region.y1 = top;
    region.x2 = right;
    region.y2 = bottom;
    region.margin = 0;
    region.isPath = false;
  }

  /** Sets `nearParts` from the parts that a search of the region has found. Returns false, and sets nothing, if all are clear of those. */
  chooseParts(): boolean {
    const { nearby, band } = this;
    const { found, terrain } = nearby;
    const { words } = terrain.parts;
    let isReady = false;
    for (let n = 0; n < found.count; n++) {
      const part = found.items[n] * P.PART;
      if (!filtersMeet(this.filter, terrain.pieces.filter[words[part + P.PIECE] | 0])) continue;
      const isMap = words[part + P.KIND] === P.TILES;
      if (!isMap) band.fit(words, part);
      if (!isMap && !this.mayMeetBand()) continue;
      if (!isReady) this.getReady();
      isReady = true;
      if (isMap) markNearTiles(terrain, part, this, n % CHOICES);
      else this.markNearPart(part, n % CHOICES);
    }
    return isReady;
  }

  /** Whether the region meets the band, if that is straight. */
  private mayMeetBand(): boolean {
    const { isRound, originX, originY, normalX, normalY, middle, halfWidth } = this.band;
    const { x1, y1, x2, y2 } = this.nearby.region;
    const offset = ((x1 + x2) / 2 - originX) * normalX + ((y1 + y2) / 2 - originY) * normalY;
    const spread = ((x2 - x1) * Math.abs(normalX) + (y2 - y1) * Math.abs(normalY)) / 2;
    return isRound || Math.abs(offset - middle) <= halfWidth + spread;
  }

  /** Before the first part is marked. */
  private getReady(): void {
    const { x, reach, rightmost, leftmost, nearParts, count } = this;
    let left = Infinity;
    let right = -Infinity;
    for (let k = 0, back = count - 1; k < count; k++, back--) {
      if (x[k] + reach[k] > right) right = x[k] + reach[k];
      if (x[back] - reach[back] < left) left = x[back] - reach[back];
      rightmost[k] = right;
      leftmost[back] = left;
      nearParts[k] = 0;
    }
  }

  /** Marks the bodies that reach both the box and the band of the part at a word. */
  private markNearPart(part: number, bit: number): void {
    const { x: xs, y: ys, reach: reaches, rightmost, leftmost, nearParts, count } = this;
    const { isRound, originX, originY, normalX, normalY, middle, halfWidth } = this.band;
    const { words } = this.nearby.terrain.parts;
    const left = words[part + LEFT];
    const top = words[part + TOP];
    const right = words[part + RIGHT];
    const bottom = words[part + BOTTOM];
    let k = 0;
    // Each test is a coin toss, so neither the binary search nor the tests of a body have a branch.
    for (let span = count; span > 0; span >>= 1)
      k += ((span + 1) >> 1) & (0 - +(rightmost[k + (span >> 1)] < left));
    for (; k < count && leftmost[k] <= right; k++) {
      const x = xs[k];
      const y = ys[k];
      const reach = reaches[k];
      const inBox =
        +(x - reach <= right) & +(x + reach >= left) & +(y - reach <= bottom) & +(y + reach >= top);
      const dx = x - originX;
      const dy = y - originY;
      const offset = isRound ? Math.sqrt(dx * dx + dy * dy) : dx * normalX + dy * normalY;
      nearParts[k] |= (inBox & +(Math.abs(offset - middle) <= halfWidth + reach)) << bit;
    }
  }
}
