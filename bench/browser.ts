/** Builds page/ against the built library, and opens it in Chromium. */
import { resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { build } from 'vite';
import { serve } from '../src/cli/serve.ts';
import { useBuiltLibrary } from '../tools/built-library.ts';
import { launch, type RASTERISERS } from '../tools/chromium.js';

export type Rasteriser = keyof typeof RASTERISERS;

const folder = resolve('bench/dist/page');
let built: Promise<unknown> | undefined;

export async function withPage<Result>(
  rasteriser: Rasteriser,
  work: (page: Page, browserVersion: string) => Promise<Result>,
): Promise<Result> {
  built ??= build({
    configFile: false,
    root: 'bench/page',
    logLevel: 'error',
    plugins: [useBuiltLibrary()],
    build: { outDir: folder, emptyOutDir: true, minify: false },
  });
  await built;
  const server = await serve({ folder, port: 0 });
  const browser = await launch(rasteriser);
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(error));
    await page.goto(server.url);
    await page.waitForFunction(() => window.bench);
    return await work(page, browser.version());
  } finally {
    await browser.close();
    server.close();
  }
}
