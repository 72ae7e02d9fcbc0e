import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { ISOLATION_HEADERS } from '../../src/cli/isolation.ts';
import { findChromiumForTests, launch as launchChromium } from '../../tools/chromium.js';
import { buildOnce } from '../build-once.ts';
import { matrix } from '../matrix.ts';

const ROOT = resolve(import.meta.dirname, '../..');

const FLAGS = [
  '--process-per-site',
  // Sound and gamepads would otherwise wake their threads hundreds of times a second.
  '--audio-buffer-size=8192',
  '--gamepad-polling-interval=16',
  // Chromium puts a page's layers together several times as fast by itself as on SwiftShader, which stands for a GPU.
  ...matrix(['--disable-gpu-compositing'], []),
];

export const launch = () => launchChromium('swiftshader', findChromiumForTests(), FLAGS);

/** Tests compare pixels, so the app keeps its resolution unless an address says `resolution=auto`. */
const fullResolution = {
  name: 'full-resolution',
  transformIndexHtml: (html) => html.replace('data-resolution="auto"', 'data-resolution="full"'),
};

/** Builds the page in `folder` for production, once in a run of the tests. Returns the folder that holds it. */
export function buildPage(folder = 'src/app', config = 'vite.config.ts') {
  const root = resolve(ROOT, folder);
  return buildOnce(`${root} with ${config}`, (outDir) =>
    build({
      configFile: join(ROOT, config),
      root,
      logLevel: 'error',
      plugins: [fullResolution],
      build: { outDir },
    }),
  );
}

/** Answers requests on a free local port. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** An empty page that `serve` adds to each site. */
export const IDLE_PAGE = 'idle';

/** Builds the page in `folder` (the app by default), and serves it. */
export async function serve(folder = 'src/app', { isolated = true, config = 'vite.config.ts' } = {}) {
  const serveFile = sirv(await buildPage(folder, config));
  return listen((request, response) => {
    if (isolated) response.setHeaders(new Headers(ISOLATION_HEADERS));
    if (request.url === `/${IDLE_PAGE}`) response.writeHead(200, { 'Content-Type': 'text/html' }).end();
    else serveFile(request, response);
  });
}
