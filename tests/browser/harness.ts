import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { build } from 'vite';

const ROOT = resolve(import.meta.dirname, '../..');

export const RASTERISERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'],
};

/** Starts the Chromium named by CHROMIUM, or the one on PATH, or Playwright's own. */
export function launch(rasteriser = 'swiftshader') {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [...RASTERISERS[rasteriser], '--disable-quic'],
  });
}

/** Builds the page in `folder` (the app by default) for production and serves it on a free local port. */
export async function serve(folder = 'src/app', { isolated = true } = {}) {
  const outDir = await mkdtemp(join(tmpdir(), 'shellstorm-'));
  await build({
    configFile: join(ROOT, 'vite.config.ts'),
    root: resolve(ROOT, folder),
    logLevel: 'error',
    build: { outDir },
  });
  const setHeaders = (response) => {
    if (!isolated) return;
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
  };
  const server = createServer(sirv(outDir, { setHeaders }));
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.closeAllConnections();
      server.close();
      await rm(outDir, { recursive: true });
    },
  };
}
