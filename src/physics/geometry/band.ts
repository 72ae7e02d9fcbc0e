/** A straight or round band that holds a part throughout the coming step. Most of a slanted part's box, or a ring's, lies outside it. */

import * as P from './parts.ts';
import { isRound, pointsEnd } from './parts.ts';

/** The fields start as NaN, so that V8 stores them as doubles from the first. */
export class Band {
  /** Whether a point's offset is its distance from the origin. If not, it is taken along the normal. */
  isRound = false;
  originX = Number.NaN;
  originY = Number.NaN;
  normalX = Number.NaN;
  normalY = Number.NaN;
  /** The offset of the band's middle, and of its edges from that. */
  middle = Number.NaN;
  halfWidth = Number.NaN;

  /** Fits it to the part at a word, which is no tile map. An upright box needs none, so every point's offset is then 0. */
  fit(words: Float64Array, at: number): void {
    const kind = words[at + P.KIND];
    this.isRound = isRound(words, at);
    this.originX = kind === P.BOX ? 0 : words[at + P.POINTS];
    this.originY = kind === P.BOX ? 0 : words[at + P.POINTS + 1];
    this.normalX = this.normalY = 0;
    this.middle = kind === P.RING ? words[at + P.RING_RADIUS] : 0;
    this.halfWidth = words[at + P.ROUNDING] + words[at + P.TRAVEL];
    if (kind !== P.BOX && !this.isRound) this.layAlong(words, at + P.POINTS, pointsEnd(words, at));
  }

  /** Lays it along the longest edge of an outline, and widens it to hold the other points. */
  private layAlong(words: Float64Array, first: number, end: number): void {
    let longest = 0;
    for (let point = first; point < end; point += 2) {
      const next = point + 2 < end ? point + 2 : first;
      const x = words[next] - words[point];
      const y = words[next + 1] - words[point + 1];
      if (x * x + y * y <= longest) continue;
      longest = x * x + y * y;
      this.normalX = y / Math.sqrt(longest);
      this.normalY = -x / Math.sqrt(longest);
    }
    let low = 0;
    let high = 0;
    for (let point = first + 2; point < end; point += 2) {
      const offset =
        (words[point] - this.originX) * this.normalX + (words[point + 1] - this.originY) * this.normalY;
      low = Math.min(low, offset);
      high = Math.max(high, offset);
    }
    this.middle = (low + high) / 2;
    this.halfWidth += (high - low) / 2;
  }
}
