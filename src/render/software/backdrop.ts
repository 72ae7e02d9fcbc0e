/**
 * On a software rasteriser even the simplest shader is slow over a whole screen, and a clear is not.
 * So a large opaque rectangle is painted as a stack of clears, one for each shade of its gradient.
 */
import { type Color, MIX_STEPS, mixRgb, opacityOf, rgbOf } from '../color.ts';
import type { RenderCore } from '../core.ts';
import type { QuadQueue } from '../quad-queue.ts';

/** The share of the view from which a rectangle is a backdrop, whose edges may snap to whole pixels. */
const MIN_SHARE = 0.25;
/** With more shades than this, the clears cost llvmpipe more than the shader would. */
const MAX_SHADES = 96;

/** Paints the upright rectangle in `queue.next` and returns true, if it is a backdrop. */
export function paintBackdrop(
  core: RenderCore,
  queue: QuadQueue,
  topColor: Color,
  bottomColor: Color,
): boolean {
  const { device } = core;
  const { next } = queue;
  if (!device || next.opacity * opacityOf(topColor) * opacityOf(bottomColor) < 1) return false;
  const { matrix, bounds } = core.camera;
  const start = (next.y - next.halfHeight) * matrix[0] + matrix[5];
  const height = 2 * next.halfHeight * matrix[0];
  const left = Math.max(Math.round((next.x - next.halfWidth) * matrix[0] + matrix[4]), bounds[0]) | 0;
  const right = Math.min(Math.round((next.x + next.halfWidth) * matrix[0] + matrix[4]), bounds[2]) | 0;
  const top = Math.max(Math.round(start), bounds[1]) | 0;
  const bottom = Math.min(Math.round(start + height), bounds[3]) | 0;
  const view = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]);
  if (!(right > left && (right - left) * (bottom - top) > view * MIN_SHARE)) return false;

  const from = rgbOf(topColor);
  const to = rgbOf(bottomColor);
  let shades = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    shades = Math.max(shades, Math.abs(((from >> shift) & 255) - ((to >> shift) & 255)));
  }
  if (shades > MAX_SHADES) return false;

  queue.flush();
  const rows = Math.min(Math.max(Math.floor(height / (shades || 1)), 1), bottom - top) | 0;
  for (let y = top; y < bottom; y += rows) {
    const end = Math.min(y + rows, bottom);
    const steps = ((((y + end) / 2 - start) / height) * MIX_STEPS) | 0;
    device.fill(mixRgb(from, to, steps), left, y, right, end);
  }
  device.clip(bounds[0], bounds[1], bounds[2], bounds[3]);
  return true;
}
