/**
 * Gathers the batch's quads, in order, into as few draws as is wise. The caller describes a quad in
 * `next`, in world units, and calls `push`.
 */
import { type Color, opacityOf, rgbOf } from './color.ts';
import type { RenderCore } from './core.ts';
import { type OutlineOptions, writeOutline } from './outline.ts';
import { PictureCache } from './picture-cache.ts';
import { IMAGE } from './shapes.ts';

/** Quads in one draw. */
const CAPACITY = 16_384;

const column = (): Float32Array => new Float32Array(CAPACITY * 4);

export class QuadQueue {
  /** Fields, not arguments, because a call boxes each fraction that it passes. Starting at 0.5 makes them doubles. */
  readonly next = { x: 0.5, y: 0.5, halfWidth: 0.5, halfHeight: 0.5, opacity: 0.5 };
  /** The `pose` and `form` of the next quad, in pixels. shaders/shape.frag gives their meaning. */
  readonly pose = new Float32Array(4);
  readonly form = new Float32Array(4);
  /** Where the next quad's picture lies in the atlas, if it is an image. */
  frame: readonly number[] = [];
  readonly pictures: PictureCache;
  private readonly core: RenderCore;
  private readonly data = {
    place: column(),
    pose: column(),
    form: column(),
    inks: column(),
    frame: column(),
    outline: column(),
  };
  private readonly outline = new Float32Array(3);
  private count = 0;
  private area = 0;
  private mask = 0;
  private outlined = false;
  /** Every shape that has shared a draw. Mixed and outlined draws all use this set, so that few shaders are compiled. */
  private mixed = 0;

  constructor(core: RenderCore) {
    this.core = core;
    this.pictures = new PictureCache(core, () => this.flush());
  }

  push(shape: number, color: Color, accent: Color, options?: OutlineOptions): void {
    const { next, data, outline } = this;
    const { matrix, bounds } = this.core.camera;
    const rgb = rgbOf(color);
    const accentRgb = rgbOf(accent);
    const outlined = options?.outline !== undefined && writeOutline(options, outline, 0);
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
    const { maxMixedArea } = this.core.strategy;
    const differs = this.mask !== bit || this.outlined !== outlined;
    if (this.count === CAPACITY || (differs && this.area + area > maxMixedArea)) this.flush();
    this.outlined ||= outlined;
    this.mask |= bit;
    this.area += area;

    const at = this.count++ * 4;
    const { place, pose, form, inks } = data;
    place[at] = x;
    place[at + 1] = y;
    place[at + 2] = halfWidth;
    place[at + 3] = halfHeight;
    for (let i = 0; i < 4; i++) {
      pose[at + i] = this.pose[i];
      form[at + i] = this.form[i];
    }
    if (shape === IMAGE) data.frame.set(this.frame, at);
    inks[at] = rgb;
    inks[at + 1] = opacityOf(color) * next.opacity;
    inks[at + 2] = accentRgb;
    inks[at + 3] = shape;
    data.outline[at + 1] = outlined ? outline[1] * next.opacity : 0;
    if (!outlined) return;
    data.outline[at] = outline[0];
    data.outline[at + 2] = outline[2] * matrix[0];
  }

  flush(): void {
    let { mask } = this;
    const { count, outlined } = this;
    const { device, variants, strategy } = this.core;
    this.count = this.area = this.mask = 0;
    this.outlined = false;
    if (count === 0) return;
    if (mask & (mask - 1) || (outlined && strategy.maxMixedArea === Number.POSITIVE_INFINITY)) {
      this.mixed |= mask;
      mask = this.mixed;
    }
    if (mask & (1 << IMAGE)) device?.useAtlas(this.pictures.atlas);
    device?.draw(variants.batch(mask, outlined), this.data, count);
  }

  /** Links every program that these shapes can be drawn with, alone or mixed. */
  prepare(mask: number, outlined: boolean): void {
    const { core } = this;
    for (let rest = mask; rest !== 0; rest &= rest - 1) core.compileShapes(rest & -rest);
    if (mask & (1 << IMAGE)) core.device?.useAtlas(this.pictures.atlas);
    this.pictures.reserve();
    // Where each shape in a shader slows it, none joins the mix until it must.
    if (core.strategy.maxMixedArea < Number.POSITIVE_INFINITY) return;
    core.compileShapes(this.mixed | mask);
    this.mixed |= mask;
    if (outlined) core.link(core.variants.batch(this.mixed, true));
  }
}
