/** Builds `shellstorm/standalone`: the whole library as one minified module that imports nothing. */
import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { inlinePhysics } from './inline-physics.ts';

const ROOT = resolve(import.meta.dirname, '..');
const LICENSES = 'standalone.licenses.md';
const BANNER = `/*! Shellstorm, MIT licence. It bundles twgl.js, gl-matrix, earcut and color-rgba: see ${LICENSES} */`;

/** The module first, and then the licences of what it bundles. */
export async function buildStandalone(): Promise<Rolldown.RolldownOutput['output']> {
  const [{ output }] = (await build({
    configFile: false,
    root: ROOT,
    logLevel: 'error',
    plugins: [inlinePhysics()],
    build: {
      write: false,
      target: 'es2022',
      license: { fileName: LICENSES },
      lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'standalone' },
      // For a library, Vite would keep the white space and the comments.
      rolldownOptions: {
        output: { codeSplitting: false, minify: true, comments: false, postBanner: BANNER },
      },
    },
  })) as Rolldown.RolldownOutput[];
  return output;
}

/** Adds both files to another build, under `folder`. */
export function emitStandalone(folder = ''): Plugin {
  return {
    name: 'emit-standalone',
    async generateBundle() {
      for (const file of await buildStandalone()) {
        const source = file.type === 'chunk' ? file.code : file.source;
        this.emitFile({ type: 'asset', fileName: folder + file.fileName, source });
      }
    },
  };
}
