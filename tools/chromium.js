/** Finds and starts the browser that the tests and benchmarks drive. */
import { existsSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { findProgram } from './programs.js';

/**
 * The flags that choose what draws. The first two are from Chromium's "Using GPU Hardware in Headless Chrome":
 * its own choice of driver needs a display on Linux, where Vulkan may work without one. Either falls back to
 * software if there is no GPU.
 */
export const BACKENDS = {
  gpu: ['--enable-gpu'],
  vulkan: ['--enable-gpu', '--use-angle=vulkan'],
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'],
};

/** The Chromium named by CHROMIUM, or the one on PATH, or Playwright's own. */
export function findChromium() {
  return process.env.CHROMIUM ?? findProgram('chromium') ?? [chromium.executablePath()].find(existsSync);
}

/** The same, but the headless shell if it is on PATH. With no windows to furnish, it opens pages four times as fast. */
export function findChromiumForTests() {
  return process.env.CHROMIUM ?? findProgram('chromium-headless-shell') ?? findChromium();
}

/**
 * @param {keyof typeof BACKENDS} backend
 * @param {string[]} flags
 */
export function launch(backend = 'swiftshader', executablePath = findChromium(), flags = []) {
  return chromium.launch({ executablePath, args: [...BACKENDS[backend], '--disable-quic', ...flags] });
}
