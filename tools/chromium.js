/** Finds and starts the browser that the tests and benchmarks drive. */
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

/** The flags that choose each of Chromium's software renderers. */
export const RASTERISERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'],
};

/** The Chromium named by CHROMIUM, or the one on PATH, or Playwright's own. */
export function findChromium() {
  return process.env.CHROMIUM ?? findProgram('chromium') ?? [chromium.executablePath()].find(existsSync);
}

/** @param {keyof typeof RASTERISERS} rasteriser */
export function launch(rasteriser = 'swiftshader') {
  return chromium.launch({
    executablePath: findChromium(),
    args: [...RASTERISERS[rasteriser], '--disable-quic'],
  });
}
