/**
 * The parts of the terrain near a region, copied into one list, with tile maps turned into boxes. All tests
 * against the terrain go through it. `search` narrows the terrain once, and `collect` may then pick from that
 * for several smaller regions.
 */

import { doubled } from '../core/columns.ts';
import { filtersMeet } from '../core/filter.ts';
import { Cast } from '../geometry/cast.ts';
import * as P from '../geometry/parts.ts';
import type { Region } from '../geometry/region.ts';
import { BOTTOM, boxesMeet, boxRound, LEFT, RIGHT, TOP, TreeWalk } from '../geometry/tree.ts';
import { Search } from '../grid/search.ts';
import { ONE_WAY, SEAM, SMOOTH, SUNK } from './constants.ts';
import type { Moment } from './moment.ts';
import { OneWayFilter } from './one-way.ts';
import { collectSmooth } from './smooth.ts';
import { type TerrainArrays, type TerrainStore, WALLS } from './tables.ts';
import { collectTiles, type PartList } from './tiles.ts';

/** For a ray, which has no radius, that distance is this share of the coordinates. */
const POINT_SEAM = 1e-9;
/** The bits of a choice of parts. More would not be a small integer to V8. */
export const CHOICES = 30;

export class Nearby implements PartList {
  /** The grid's kind of region, so that the code which reads regions sees one class. */
  readonly region: Region = new Search();
  /** The records of the parts, up to the word `end`. */
  parts = new Float64Array(16 * P.PART);
  end = 0;
  /** The rows of the parts that the last `search` left. */
  readonly found = new TreeWalk();
  /** The traits of all the listed parts' pieces. */
  private traits = 0;
  private readonly probe = new Cast();
  private readonly oneWay = new OneWayFilter();
  private readonly store: TerrainStore;

  private readonly moment: Moment | undefined;

  /** Without a moment, the parts are where they are as the step begins. */
  constructor(store: TerrainStore, moment?: Moment) {
    this.store = store;
    this.moment = moment;
  }

  /** How the pieces of the listed parts move. */
  get motion(): Float64Array {
    return this.moment?.motion ?? this.terrain.pieces.motion;
  }

  get terrain(): TerrainArrays {
    return this.store.terrain;
  }

  /** Narrows the terrain to `region`, and says whether anything is left. */
  search(): boolean {
    const { found, region, terrain } = this;
    const { words } = terrain.parts;
    found.count = 0;
    found.find(terrain.tree, region);
    for (let wall = isWithinWalls(words, found.box) ? WALLS : 0; wall < WALLS; wall++) {
      if (boxesMeet(words, wall * P.PART, found.box) && words[wall * P.PART + P.KIND] !== P.ABSENT)
        found.add(wall);
    }
    if (found.count === 0) return false;
    let kept = 0;
    for (let k = 0; k < found.count; k++) {
      if (!isInHollow(words, found.items[k] * P.PART, found.box)) found.items[kept++] = found.items[k];
    }
    found.count = kept;
    // In the order of their rows, so that ties don't depend on the tree's shape.
    found.sort();
    return found.count > 0;
  }

  /**
   * Lists those parts from the last `search` that are near `region` and that a filter meets. Says whether there are any.
   * It tries the `n`th only if `chosen` has bit `n % CHOICES`.
   */
  collect(filter: number, chosen = -1): boolean {
    const { found, region, terrain } = this;
    const { words } = terrain.parts;
    this.end = this.traits = 0;
    boxRound(region, found.box);
    for (let base = 0; base < found.count; base += CHOICES) {
      for (
        let left = chosen & ((1 << Math.min(CHOICES, found.count - base)) - 1);
        left !== 0;
        left &= left - 1
      ) {
        const from = found.items[base + 31 - Math.clz32(left & -left)] * P.PART;
        if (
          !boxesMeet(words, from, found.box) ||
          !filtersMeet(filter, terrain.pieces.filter[words[from + P.PIECE] | 0])
        )
          continue;
        this.add(from);
      }
    }
    this.moment?.place(this.parts, this.end, terrain.pieces.motion);
    return this.end > 0;
  }

  /** Lists the part in a row, if it is near `region`, whatever its filter. */
  collectOnly(part: number): void {
    const { found, region, terrain } = this;
    this.end = this.traits = 0;
    boxRound(region, found.box);
    if (boxesMeet(terrain.parts.words, part * P.PART, found.box)) this.add(part * P.PART);
  }

  /** Lists the parts near a cast's path, the one-way ones among them. */
  gatherAll(cast: Cast, filter: number): boolean {
    cast.aim(this.region);
    this.end = 0;
    return this.search() && this.collect(filter);
  }

  /** Lists those that may stop it. */
  gather(cast: Cast, filter: number, sunk: number = SUNK): boolean {
    return this.gatherAll(cast, filter) && this.dropOpen(cast, sunk);
  }

  /** Takes off the list the one-way parts that let a cast through, and says whether any part is left. */
  dropOpen(cast: Cast, sunk: number = SUNK): boolean {
    if ((this.traits & ONE_WAY) !== 0) this.oneWay.apply(this, cast, sunk);
    return this.end > 0;
  }

  /** Takes the parts that move off the list. */
  dropMoving(): void {
    const { parts, end } = this;
    this.end = 0;
    for (let at = 0; at < end; at += P.PART) if (parts[at + P.TRAVEL] === 0) this.copy(parts, at);
  }

  /** The row of the piece that the part at a word belongs to. */
  pieceOf(at: number): number {
    return this.parts[at + P.PIECE] | 0;
  }

  /** Whether the parts at two words keep their places beside each other. */
  moveAsOne(at: number, other: number): boolean {
    const { parts } = this;
    return (
      parts[at + P.PIECE] === parts[other + P.PIECE] || parts[at + P.TRAVEL] + parts[other + P.TRAVEL] === 0
    );
  }

  /**
   * Whether the point that a cast has found on the part at a word lies on a seam or inside the terrain: it also
   * belongs to another part, which the circle is nearer to. What is left are the points where the terrain as a whole
   * is nearest, and those don't depend on how it was cut.
   */
  isHidden(cast: Cast, at: number): boolean {
    const { parts, probe } = this;
    const x = cast.x + cast.pathX * cast.fraction;
    const y = cast.y + cast.pathY * cast.fraction;
    const distance = cast.gap + cast.radius;
    const pointX = x - cast.normalX * distance;
    const pointY = y - cast.normalY * distance;
    const rounding = POINT_SEAM * (Math.abs(x) + Math.abs(y) + 1);
    const seam = SEAM * cast.radius + rounding;
    // A ray is at the point itself, so it is judged from a moment before.
    const back = cast.radius > 0 ? 0 : (1000 * rounding) / (Math.abs(cast.pathX) + Math.abs(cast.pathY));
    probe.radius = 0;
    for (let other = 0; other < this.end; other += P.PART) {
      if (other === at || pointX < parts[other + LEFT] - seam || pointX > parts[other + RIGHT] + seam)
        continue;
      if (pointY < parts[other + TOP] - seam || pointY > parts[other + BOTTOM] + seam) continue;
      probe.x = pointX;
      probe.y = pointY;
      probe.measureHere(parts, other);
      if (probe.gap > seam) continue;
      probe.x = x - cast.pathX * back;
      probe.y = y - cast.pathY * back;
      probe.measureHere(parts, other);
      const otherGap = probe.gap;
      probe.measureHere(parts, at);
      if (otherGap < probe.gap - rounding / 1000) return true;
    }
    return false;
  }

  /** The word of the part that a cast hits first, or -1. The cast is left at the hit. */
  firstHit(cast: Cast, skipsHidden: boolean): number {
    const { parts, motion } = this;
    let first = -1;
    let nearest = Infinity;
    for (let at = 0; at < this.end; at += P.PART) {
      cast.begin(parts, at, motion);
      const startsInside = cast.gap < -cast.radius - POINT_SEAM * (Math.abs(cast.x) + Math.abs(cast.y) + 1);
      if (startsInside || !cast.advance(parts, at) || cast.fraction >= nearest) continue;
      if (skipsHidden && this.isHidden(cast, at)) continue;
      first = at;
      nearest = cast.fraction;
    }
    if (first < 0) return first;
    cast.begin(parts, first, motion);
    cast.advance(parts, first);
    return first;
  }

  /** The word of a part that a cast overlaps where it begins, or -1. */
  overlapped(cast: Cast): number {
    for (let at = 0; at < this.end; at += P.PART) {
      cast.measureHere(this.parts, at);
      if (cast.gap < 0) return at;
    }
    return -1;
  }

  /** Adds a record to the list, and returns its word. */
  append(): number {
    if (this.end === this.parts.length) this.parts = doubled(this.parts);
    this.end += P.PART;
    return this.end - P.PART;
  }

  private add(from: number): void {
    const { parts, pieces } = this.terrain;
    const { words } = parts;
    const traits = pieces.traits[words[from + P.PIECE] | 0];
    this.traits |= traits;
    if ((traits & SMOOTH) !== 0) collectSmooth(this, from);
    else if (words[from + P.KIND] === P.TILES) collectTiles(this, from);
    else if (!isInHollow(words, from, this.found.box)) this.copy(words, from);
  }

  /** Four words at a time, as V8 doesn't unroll a loop, and checks both arrays again in each round. */
  private copy(words: Float64Array, from: number): void {
    const to = this.append();
    const { parts } = this;
    const end = words[from + P.KIND] === P.QUAD ? P.PART : P.POINTS + 4;
    for (let word = 0; word < end; word += 4) {
      parts[to | word] = words[from | word];
      parts[to | word | 1] = words[from | word | 1];
      parts[to | word | 2] = words[from | word | 2];
      parts[to | word | 3] = words[from | word | 3];
    }
  }
}

/** The left and top walls end at 0, and the right and bottom ones are the second and fourth parts. */
function isWithinWalls(parts: Float64Array, box: Float64Array): boolean {
  return (
    box[LEFT] > 0 &&
    box[TOP] > 0 &&
    box[RIGHT] < parts[P.PART + LEFT] &&
    box[BOTTOM] < parts[3 * P.PART + TOP]
  );
}

/** Whether the part at a word is a ring that stays clear of a box within it. A ring's own box holds all its bodies. */
function isInHollow(parts: Float64Array, at: number, box: Float64Array): boolean {
  if (parts[at + P.KIND] !== P.RING) return false;
  const x = Math.max(parts[at + P.POINTS] - box[LEFT], box[RIGHT] - parts[at + P.POINTS]);
  const y = Math.max(parts[at + P.POINTS + 1] - box[TOP], box[BOTTOM] - parts[at + P.POINTS + 1]);
  return Math.sqrt(x * x + y * y) + parts[at + P.TRAVEL] < parts[at + P.RING_RADIUS] - parts[at + P.ROUNDING];
}
