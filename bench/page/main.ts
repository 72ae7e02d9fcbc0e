/** The part of the benchmarks that runs in Chromium. The suites call it as `window.bench`. */
import { compareDrawing } from './drawing.ts';
import { openScene } from './frames.ts';

const bench = { compareDrawing, openScene };

declare global {
  interface Window {
    bench: typeof bench;
  }
}

window.bench = bench;
