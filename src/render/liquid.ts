/**
 * Draws a layer's liquid bodies as one surface. Each is a soft spot in a small field, and one pass over the
 * pixels near them cuts that field at a level and lights it. A spot covers about as many texels at any zoom, so the
 * spots' overdraw never meets the screen's resolution.
 */

import type { RenderCore } from './core.ts';
import type { Device } from './device.ts';
import { LiquidCover } from './liquid-cover.ts';
import type { Crowd } from './strategy.ts';
import { HOLE, POINTS, PREVIOUS, SPLAT_REACH, SURFACE } from './variants.ts';

/** With fewer, a drop's outline shows corners. */
const TEXELS_A_RADIUS = 2;
/** The most texels in a field, which then takes 2.8 MB. */
const MAX_TEXELS = 2 ** 18;
/** Filtering spreads a spot by a texel, and texels are a little larger than asked for, so that whole ones fill the canvas. */
const BLUR_TEXELS = 1.5;

export class Liquid {
  private readonly core: RenderCore;
  /** Left, top, right and bottom of the liquid, in canvas pixels. */
  private readonly box = new Float32Array(4);
  /** The largest radius of a liquid body, and the furthest reach of any body's spot, in canvas pixels. */
  private readonly largest = { radius: 0.5, reach: 0.5 };
  private hasHoles = false;
  private cover: LiquidCover | undefined;

  constructor(core: RenderCore) {
    this.core = core;
  }

  /** Draws the crowd's liquid bodies, and counts them. The device has the crowd's view and styles. */
  draw(device: Device, crowd: Crowd): number {
    const { camera, variants, strategy } = this.core;
    const { bounds } = camera;
    const { box } = this;
    const found = this.measure(device, crowd);
    if (!(box[0] < bounds[2] && box[1] < bounds[3] && box[2] > bounds[0] && box[3] > bounds[1])) return found;
    for (let side = 0; side < 4; side++) {
      box[side] = Math.min(Math.max(box[side], bounds[side & 1]), bounds[2 + (side & 1)]);
    }
    this.cover ??= new LiquidCover();
    const rectangles = this.coverSpots(this.cover, device, crowd);
    if (rectangles === 0) return found;

    const { u_liquid: liquid, u_field: texels } = device.uniforms;
    liquid[2] = crowd.features & PREVIOUS ? 1 : 0;
    const field = device.fieldOf(this);
    field.begin(liquid, texels);
    const points = strategy.hasPointsOf?.(Math.ceil(this.largest.reach * Math.max(texels[0], texels[1])));
    const features = crowd.features | strategy.fixedColumns | (points ? POINTS : 0);
    device.draw(variants.splats(features), crowd.columns, crowd.count);
    field.end(this.hasHoles);
    device.clip(bounds[0], bounds[1], bounds[2], bounds[3]);
    device.draw(SURFACE, this.cover.columns, rectangles);
    return found;
  }

  /** Covers the spots that shaders/liquid/splat.vert draws, as far as they lie in the box. Returns the count of rectangles. */
  private coverSpots(cover: LiquidCover, { uniforms }: Device, { columns, count, table }: Crowd): number {
    const { x, y, radius, previousX = x, previousY = y } = columns as Record<string, Float32Array>;
    const { look } = columns;
    const liquidScales = table.liquidScales as Float32Array;
    const solidScales = table.scales.byStyle;
    const { matrix } = this.core.camera;
    const scale = matrix[0];
    const rewind = uniforms.u_rewind[0];
    const mean = uniforms.u_liquid[0];
    const texel = uniforms.u_liquid[1];
    const blur = BLUR_TEXELS * texel;
    const liquidReach = SPLAT_REACH * Math.max(this.largest.radius, texel);
    // A little under the shader's limit, which has 32 bits.
    const leavesHole = 0.999 * HOLE.from * mean;
    const { spot } = cover;
    let furthest = liquidReach;
    this.hasHoles = false;
    spot.reach = liquidReach + blur;
    cover.begin(this.box);
    for (let i = 0; i < count; i++) {
      const style = look ? look[i] & 255 : 0;
      const isLiquid = radius[i] * liquidScales[style] > 0;
      const solid = radius[i] * solidScales[style] * scale;
      if (!(isLiquid || solid > leavesHole)) continue;
      const reach = isLiquid ? liquidReach : solid + HOLE.margin * mean;
      spot.x = (x[i] + (previousX[i] - x[i]) * rewind) * scale + matrix[4];
      spot.y = (y[i] + (previousY[i] - y[i]) * rewind) * scale + matrix[5];
      spot.reach = reach + blur;
      if (reach > furthest) furthest = reach;
      this.hasHoles ||= !isLiquid;
      if (isLiquid) cover.addLiquid();
      else cover.addSpot();
    }
    this.largest.reach = furthest;
    return cover.end();
  }

  /** Counts the liquid bodies, boxes them in, and fits the field's texels to their mean radius. */
  private measure({ uniforms }: Device, { columns, count, table }: Crowd): number {
    const { x, y, radius, previousX = x, previousY = y } = columns as Record<string, Float32Array>;
    const { look } = columns;
    const scales = table.liquidScales as Float32Array;
    const rewind = uniforms.u_rewind[0];
    let found = 0;
    let sum = 0;
    let largest = 0;
    let left = Number.POSITIVE_INFINITY;
    let top = left;
    let right = -left;
    let bottom = -left;
    for (let i = 0; i < count; i++) {
      const size = radius[i] * scales[look ? look[i] & 255 : 0];
      if (!(size > 0)) continue;
      const atX = x[i] + (previousX[i] - x[i]) * rewind;
      const atY = y[i] + (previousY[i] - y[i]) * rewind;
      found++;
      sum += size;
      if (size > largest) largest = size;
      if (atX < left) left = atX;
      if (atX > right) right = atX;
      if (atY < top) top = atY;
      if (atY > bottom) bottom = atY;
    }

    const { matrix, bounds } = this.core.camera;
    const scale = matrix[0];
    const mean = (sum / found) * scale;
    // The bounds are centred on the canvas.
    const canvasPixels = (bounds[0] + bounds[2]) * (bounds[1] + bounds[3]);
    // In steps of √2, so that the field is seldom made anew as the camera zooms.
    const fitting = 2 ** (Math.floor(2 * Math.log2(mean / TEXELS_A_RADIUS)) / 2);
    const texel = Math.max(fitting, Math.sqrt(canvasPixels / MAX_TEXELS), 1);
    uniforms.u_liquid[0] = Math.max(mean, texel);
    uniforms.u_liquid[1] = texel;

    // The spots' reach, and as much again for the liquid that wets a solid body.
    const margin = 2 * SPLAT_REACH * Math.max(largest * scale, texel);
    const { box } = this;
    this.largest.radius = largest * scale;
    box[0] = left * scale + matrix[4] - margin;
    box[1] = top * scale + matrix[5] - margin;
    box[2] = right * scale + matrix[4] + margin;
    box[3] = bottom * scale + matrix[5] + margin;
    return found;
  }
}
