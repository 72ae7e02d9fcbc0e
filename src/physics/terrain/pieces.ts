/** The terrain as the step sees it: convex pieces, each a box or a capsule. A circle is a capsule of no length. */

import type { Arena } from '../arena.ts';
import { MAX_TERRAIN } from '../limits.ts';

export const ABSENT = 0;
export const BOX = 1;
export const CAPSULE = 2;

export class Pieces {
  /** One past the highest piece in use. A piece keeps its index for life. */
  readonly end: Int32Array;
  readonly kind: Uint8Array;
  /** A box's top left and bottom right corners, or a capsule's two centres. */
  readonly x1: Float64Array;
  readonly y1: Float64Array;
  readonly x2: Float64Array;
  readonly y2: Float64Array;
  readonly radius: Float64Array;
  /** Left, top, right and bottom of each piece. An absent one has NaN, which is near nothing. */
  readonly bounds: Float64Array;
  readonly restitution: Float32Array;
  readonly filter: Int32Array;

  constructor(arena: Arena) {
    this.end = arena.take(Int32Array, 1);
    this.kind = arena.take(Uint8Array, MAX_TERRAIN);
    this.x1 = arena.take(Float64Array, MAX_TERRAIN);
    this.y1 = arena.take(Float64Array, MAX_TERRAIN);
    this.x2 = arena.take(Float64Array, MAX_TERRAIN);
    this.y2 = arena.take(Float64Array, MAX_TERRAIN);
    this.radius = arena.take(Float64Array, MAX_TERRAIN);
    this.bounds = arena.take(Float64Array, MAX_TERRAIN * 4);
    this.restitution = arena.take(Float32Array, MAX_TERRAIN);
    this.filter = arena.take(Int32Array, MAX_TERRAIN);
  }
}
