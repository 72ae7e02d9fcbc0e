/** Draws the live heap of shells round the menu's cabinet, and lays it again when the cabinet or the window changes. */
import { type FrameStats, Renderer } from '../../index.ts';
import type { PageContext } from '../page.ts';
import { Resolution } from '../resolution.ts';
import { NIGHT } from '../stage.ts';
import { Heap, STYLES } from './heap.ts';

/** A backdrop needs no more, and a menu shouldn't warm a device. */
const MAX_PIXELS = 1920 * 1080;

export interface Backdrop {
  step(): void;
  draw(alpha: number, frames: FrameStats): void;
}

export async function createBackdrop(context: PageContext, cabinet: HTMLElement): Promise<Backdrop> {
  const { root, canvas, options, reducedMotion, onLeave } = context;
  root.prepend(canvas);
  const renderer = new Renderer(canvas, { feed: options.feed, maxPixels: MAX_PIXELS });
  onLeave(() => renderer.dispose());
  const resolution = new Resolution(context, renderer.stats.software);
  // A layer for each shape, as a software rasteriser runs every shape of a layer for each pixel.
  const layers = [...new Set(STYLES.map(({ shape }) => shape))].map((shape) =>
    renderer.createLayer({
      styles: STYLES.map((style) => ({ ...style, scale: style.shape === shape ? 1 : 0 })),
    }),
  );

  let heap: Heap | undefined;
  /** With reduced motion a heap is drawn just once. */
  let drawn = false;
  const observer = new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = canvas;
    const { offsetLeft: left, offsetTop: top, offsetWidth } = cabinet;
    if (width === 0 || height === 0) return;
    heap?.world.dispose();
    heap = new Heap({ width, height, left, right: left + offsetWidth, top }, options.seed ?? 1, options.simd);
    renderer.camera.fit(0, 0, width, height);
    drawn = false;
  });
  observer.observe(canvas);
  observer.observe(cabinet);
  onLeave(() => {
    observer.disconnect();
    heap?.world.dispose();
  });

  return {
    step: () => reducedMotion.matches || heap?.step(),
    draw(alpha: number, frames: FrameStats): void {
      if (!heap || (drawn && reducedMotion.matches)) return;
      drawn = true;
      resolution.apply(renderer, frames);
      renderer.begin(NIGHT);
      for (const layer of layers) layer.draw(heap.world.bodies, reducedMotion.matches ? 1 : alpha);
      renderer.end();
    },
  };
}
