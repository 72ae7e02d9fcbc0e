/** Sets a page's resolution in each frame: full for a capture, or as the address fixes it, or as frames allow. */
import { AutoResolution, type FrameStats, type Renderer } from '../index.ts';
import type { PageContext } from './page.ts';
import { parseResolution } from './url-options.ts';

const GPU_LEVELS = [1, 0.7, 0.5, 0.35, 0.25];
/**
 * Without a GPU, smoothing a small picture up to the screen costs more than the pixels that it saved. So each
 * pixel is repeated, which looks even only at a whole number of times.
 */
const SOFTWARE_LEVELS = [1, 0.5, 0.25];
/** Half is always allowed. A dense screen may go further, to this many pixels for each CSS pixel. */
const MIN_PIXEL_RATIO = 0.7;

export class Resolution {
  private readonly choice: number | AutoResolution;
  private captures = 0;

  constructor({ options }: PageContext, software: boolean) {
    const wanted =
      options.resolution ?? parseResolution(document.documentElement.dataset.resolution ?? 'auto');
    const levels = (software ? SOFTWARE_LEVELS : GPU_LEVELS).filter(
      (level) => level >= 0.5 || level * devicePixelRatio >= MIN_PIXEL_RATIO,
    );
    this.choice = wanted === 'auto' ? new AutoResolution({ levels }) : wanted;
  }

  /** Call it before `begin`, which resizes the canvas in the frame that draws on it, so that it is never blank. */
  apply(renderer: Renderer, frames: FrameStats): void {
    const { choice } = this;
    const { gpuMs, software } = renderer.stats;
    const share = this.captures > 0 ? 1 : typeof choice === 'number' ? choice : choice.update(frames, gpuMs);
    if (share === renderer.resolution) return;
    renderer.resolution = share;
    renderer.canvas.style.imageRendering =
      software && share < 1 && Number.isInteger(1 / share) ? 'pixelated' : '';
  }

  /** Every frame is drawn at full resolution until `capture` has ended. */
  async inFull(capture: () => Promise<void>): Promise<void> {
    this.captures++;
    try {
      await capture();
    } finally {
      this.captures--;
    }
  }
}
