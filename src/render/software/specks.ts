/**
 * Paints a crowd of dots in JavaScript, as shaders/dot.vert and dot.frag would, into a sheet that one quad then lays
 * on the canvas. A software rasteriser takes a microsecond to set up each point, however small, so with fewer pixels
 * a crowd hardly gets quicker. Here a dot costs only its pixels.
 */
import type { RenderCore } from '../core.ts';
import type { Device } from '../device.ts';
import type { Crowd } from '../strategy.ts';
import { STYLE_FLOATS } from '../style-table.ts';
import { SHEET } from '../variants.ts';

/** As in dot.vert and dot.frag: the least radius, how far past it the edge ends, and how steep that is. */
const MIN_RADIUS = 0.7;
const MIN_OPACITY = 0.4;
const RIM = 0.3;
const STEEPNESS = 1.25;

export class Specks {
  private readonly core: RenderCore;
  /** The camera's bounds, and their premultiplied pixels from the top left. */
  private readonly columns = { box: new Float32Array(4) };
  private pixels = new Uint8Array(0);

  constructor(core: RenderCore) {
    this.core = core;
  }

  /** The crowd has no glow, no outline and no colours by speed. The device has its view. */
  draw(device: Device, crowd: Crowd): void {
    const { bounds } = this.core.camera;
    const width = bounds[2] - bounds[0];
    const height = bounds[3] - bounds[1];
    if (this.pixels.length === 4 * width * height) this.pixels.fill(0);
    else this.pixels = new Uint8Array(4 * width * height);
    this.paint(device, crowd, width, height);
    this.columns.box.set(bounds);
    device.useSheet(this.pixels, width, height);
    device.draw(SHEET, this.columns, 1);
  }

  private paint({ uniforms }: Device, { columns, count, table }: Crowd, width: number, height: number): void {
    const { x, y, radius, previousX = x, previousY = y } = columns as Record<string, Float32Array>;
    const { look, color } = columns;
    const { matrix, bounds } = this.core.camera;
    const { pixels } = this;
    const styles = table.data;
    const extents = table.extents.byStyle;
    const scale = matrix[0];
    // From here, pixels have their centres at whole numbers.
    const originX = matrix[4] - bounds[0] - 0.5;
    const originY = matrix[5] - bounds[1] - 0.5;
    const rewind = uniforms.u_rewind[0];
    const limit = uniforms.u_frame[3];
    for (let i = 0; i < count; i++) {
      const bits = look ? look[i] | 0 : 0;
      const style = (bits & 255) * STYLE_FLOATS;
      const wanted = radius[i] * styles[style + 4] * scale;
      if (!(wanted > 0 && Math.fround(radius[i] * extents[bits & 255]) <= limit)) continue;
      const r = Math.max(wanted, MIN_RADIUS);
      const reach = r + RIM;
      const centreX = (x[i] + (previousX[i] - x[i]) * rewind) * scale + originX;
      const centreY = (y[i] + (previousY[i] - y[i]) * rewind) * scale + originY;
      if (!(centreX > -reach && centreY > -reach && centreX < width + reach && centreY < height + reach))
        continue;

      const own = color ? color[i] | 0 : 0;
      const faint = Math.max((wanted * wanted) / (r * r), MIN_OPACITY);
      const opacity = styles[style + 3] * (1 - (bits >>> 28) / 15) * (1 - (own >>> 24) / 255) * faint;
      const flash = ((bits >> 24) & 15) / 15;
      const white = 255 * flash * opacity;
      const tint = (1 - flash) * opacity;
      const red = white + tint * (color ? (own >> 16) & 255 : 255 * styles[style]);
      const green = white + tint * (color ? (own >> 8) & 255 : 255 * styles[style + 1]);
      const blue = white + tint * (color ? own & 255 : 255 * styles[style + 2]);
      const alpha = (1 - styles[style + 6]) * opacity;
      const shade = styles[style + 7] / r;

      const left = Math.max(Math.ceil(centreX - reach) | 0, 0);
      const right = Math.min(Math.floor(centreX + reach) | 0, width - 1);
      const bottom = Math.min(Math.floor(centreY + reach) | 0, height - 1);
      for (let row = Math.max(Math.ceil(centreY - reach) | 0, 0); row <= bottom; row++) {
        const dy = row - centreY;
        for (let column = left; column <= right; column++) {
          const dx = column - centreX;
          const away = Math.sqrt(dx * dx + dy * dy);
          if (away >= reach) continue;
          const cover = Math.min((reach - away) * STEEPNESS, 1);
          const light = cover * (1 - shade * (0.22 * dx + 0.3 * dy + 0.15 * away));
          const kept = 1 - alpha * cover;
          const at = 4 * (row * width + column);
          pixels[at] = Math.min((red * light + pixels[at] * kept + 0.5) | 0, 255);
          pixels[at + 1] = Math.min((green * light + pixels[at + 1] * kept + 0.5) | 0, 255);
          pixels[at + 2] = Math.min((blue * light + pixels[at + 2] * kept + 0.5) | 0, 255);
          pixels[at + 3] = 255.5 - (255 - pixels[at + 3]) * kept;
        }
      }
    }
  }
}
