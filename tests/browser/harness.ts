import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { ISOLATION_HEADERS } from '../../src/cli/isolation.ts';
import { buildOnce } from '../build-once.ts';

export { launch } from '../../tools/chromium.js';

const ROOT = resolve(import.meta.dirname, '../..');

/**
 * Serves the production build of the page in `folder` (the app by default) on a free local port. Each page is
 * built once in a run of the tests.
 */
export async function serve(folder = 'src/app', { isolated = true, config = 'vite.config.ts' } = {}) {
  const root = resolve(ROOT, folder);
  const built = await buildOnce(`${root} with ${config}`, (outDir) =>
    build({ configFile: join(ROOT, config), root, logLevel: 'error', build: { outDir } }),
  );
  const setHeaders = (response) => {
    if (isolated) response.setHeaders(new Headers(ISOLATION_HEADERS));
  };
  const server = createServer(sirv(built, { setHeaders }));
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    async close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
