/** The part of the benchmarks that runs in Chromium. The suites call it as `window.bench`. */
import { compareDiscs } from './discs.ts';
import { openScene } from './frames.ts';
import { compareSprites } from './sprites.ts';
import { timeTileMaps } from './tile-maps.ts';

const bench = { compareDiscs, compareSprites, openScene, timeTileMaps };

declare global {
  interface Window {
    bench: typeof bench;
  }
}

window.bench = bench;
