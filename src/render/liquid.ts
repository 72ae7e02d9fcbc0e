/**
 * Draws a layer's liquid bodies as one surface. Each is a soft spot in a small field, and one pass over the
 * canvas cuts that field at a level and lights it. A spot covers about as many texels at any zoom, so the
 * spots' overdraw never meets the screen's resolution.
 */

import type { RenderCore } from './core.ts';
import type { Device } from './device.ts';
import type { Crowd } from './strategy.ts';
import { PREVIOUS, SPLAT_REACH, SURFACE } from './variants.ts';

/** With fewer, a drop's outline shows corners. */
const TEXELS_A_RADIUS = 2;
/** The most texels in a field, which then takes 2.8 MB. */
const MAX_TEXELS = 2 ** 18;

export class Liquid {
  private readonly core: RenderCore;
  /** Left, top, right and bottom of the liquid, in canvas pixels. */
  private readonly columns = { box: new Float32Array(4) };

  constructor(core: RenderCore) {
    this.core = core;
  }

  /** Draws the crowd's liquid bodies, and counts them. The device has the crowd's view and styles. */
  draw(device: Device, crowd: Crowd): number {
    const { camera, variants, strategy } = this.core;
    const { bounds } = camera;
    const { box } = this.columns;
    const found = this.measure(device, crowd);
    if (!(box[0] < bounds[2] && box[1] < bounds[3] && box[2] > bounds[0] && box[3] > bounds[1])) return found;
    device.uniforms.u_liquid[2] = crowd.features & PREVIOUS ? 1 : 0;
    const field = device.fieldOf(this);
    field.begin(device.uniforms.u_liquid);
    device.draw(variants.splats(crowd.features | strategy.fixedColumns), crowd.columns, crowd.count);
    field.end();
    device.clip(bounds[0], bounds[1], bounds[2], bounds[3]);
    for (let side = 0; side < 4; side++) {
      box[side] = Math.min(Math.max(box[side], bounds[side & 1]), bounds[2 + (side & 1)]);
    }
    device.draw(SURFACE, this.columns, 1);
    return found;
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
    const { box } = this.columns;
    box[0] = left * scale + matrix[4] - margin;
    box[1] = top * scale + matrix[5] - margin;
    box[2] = right * scale + matrix[4] + margin;
    box[3] = bottom * scale + matrix[5] + margin;
    return found;
  }
}
