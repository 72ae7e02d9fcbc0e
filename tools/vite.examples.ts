/** Builds the examples and their gallery into the app's folder. To them, `shellstorm` is the library's source. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { ISOLATION_HEADERS } from '../src/cli/isolation.ts';
import { OLDEST_BROWSERS } from './browsers.ts';
import { inlinePhysics, MAX_CHUNK_KB } from './inline-physics.ts';
import { buildStandalone, emitStandalone } from './standalone.ts';

const ROOT = resolve(import.meta.dirname, '../examples');
const BUNDLED = ['.', 'hero', 'fruit', 'horde', 'car', 'pinball', 'mine', 'chart', 'rollback', 'worker'];
const ONE_FILE = 'one-file/index.html';

export const LIBRARY_ALIAS = { find: /^shellstorm$/, replacement: resolve(ROOT, '../src/index.ts') };

/** The example that has no bundler must reach the browser as it is written. */
const oneFile: Plugin = {
  name: 'one-file',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: ONE_FILE, source: readFileSync(resolve(ROOT, ONE_FILE)) });
  },
  configureServer({ config, middlewares }) {
    middlewares.use(async ({ url }, response, next) => {
      const send = (type: string, body: string | Buffer): void =>
        void response.writeHead(200, { ...ISOLATION_HEADERS, 'Content-Type': type }).end(body);
      if (url === `${config.base}one-file/`) send('text/html', readFileSync(resolve(ROOT, ONE_FILE)));
      else if (url === `${config.base}one-file/standalone.js`)
        await buildStandalone().then(([{ code }]) => send('text/javascript', code), next);
      else next();
    });
  },
};

export default defineConfig({
  root: ROOT,
  base: './',
  appType: 'mpa',
  plugins: [inlinePhysics(), oneFile, emitStandalone('one-file/')],
  resolve: { alias: [LIBRARY_ALIAS] },
  worker: { format: 'es', plugins: () => [inlinePhysics()] },
  server: { headers: ISOLATION_HEADERS },
  build: {
    target: OLDEST_BROWSERS,
    outDir: '../dist/app/examples',
    emptyOutDir: true,
    chunkSizeWarningLimit: MAX_CHUNK_KB,
    license: { fileName: 'licenses.md' },
    rolldownOptions: { input: BUNDLED.map((folder) => resolve(ROOT, folder, 'index.html')) },
  },
});
