/**
 * Gathers the batch's quads, in order, into as few draws as is wise. The caller describes a quad in
 * `next`, in world units, and calls `push`.
 */
import { type Color, opacityOf, rgbOf } from './color.ts';
import type { Stage } from './stage.ts';

/** Quads in one draw. */
const CAPACITY = 16_384;
/**
 * Different shapes share a draw, and so a slower shader, only while they cover fewer pixels than this.
 * On a software rasteriser, that many cost about as much as one more draw.
 */
const SOFTWARE_MIXED_AREA = 40_000;

export class QuadQueue {
  /** Fields of an object, not arguments, because a call boxes each fraction that it passes. */
  readonly next = { x: 0.5, y: 0.5, halfWidth: 0.5, halfHeight: 0.5, opacity: 0.5 };
  /** The `pose` and `form` of the next quad, in pixels. shaders/shape.frag gives their meaning. */
  readonly pose = new Float32Array(4);
  readonly form = new Float32Array(4);
  private readonly stage: Stage;
  private readonly maxMixedArea: number;
  private readonly data = Array.from({ length: 4 }, () => new Float32Array(CAPACITY * 4));
  private count = 0;
  private area = 0;
  private mask = 0;
  /** Every shape that has shared a draw. Mixed draws all use this set, so that few shaders are compiled. */
  private mixed = 0;

  constructor(stage: Stage) {
    this.stage = stage;
    this.maxMixedArea = stage.software ? SOFTWARE_MIXED_AREA : Number.POSITIVE_INFINITY;
  }

  push(shape: number, color: Color, accent: Color): void {
    const { next, data } = this;
    const { matrix, bounds } = this.stage.camera;
    const rgb = rgbOf(color);
    const accentRgb = rgbOf(accent);
    const x = next.x * matrix[0] + matrix[4];
    const y = next.y * matrix[0] + matrix[5];
    const halfWidth = next.halfWidth * matrix[0];
    const halfHeight = next.halfHeight * matrix[0];
    const reach = halfWidth + halfHeight + 1;
    const inView =
      x + reach > bounds[0] && y + reach > bounds[1] && x - reach < bounds[2] && y - reach < bounds[3];
    if (!(inView && halfWidth > 0 && halfHeight > 0)) return;

    const bit = 1 << shape;
    const area = 4 * (halfWidth + 1) * (halfHeight + 1);
    if (this.count === CAPACITY || (this.mask !== bit && this.area + area > this.maxMixedArea)) this.flush();
    this.mask |= bit;
    this.area += area;

    const at = this.count++ * 4;
    const place = data[0];
    const inks = data[3];
    place[at] = x;
    place[at + 1] = y;
    place[at + 2] = halfWidth;
    place[at + 3] = halfHeight;
    for (let i = 0; i < 4; i++) {
      data[1][at + i] = this.pose[i];
      data[2][at + i] = this.form[i];
    }
    inks[at] = rgb;
    inks[at + 1] = opacityOf(color) * next.opacity;
    inks[at + 2] = accentRgb;
    inks[at + 3] = shape;
  }

  flush(): void {
    let { mask } = this;
    const { count } = this;
    this.count = this.area = this.mask = 0;
    if (count === 0) return;
    if (mask & (mask - 1)) {
      this.mixed |= mask;
      mask = this.mixed;
    }
    this.stage.device?.draw(this.stage.variants.batch(mask), this.data, count);
  }
}
