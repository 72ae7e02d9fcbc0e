/**
 * Compiles the kernel and bundles the worker, and serves them as the modules of src/physics/inline.d.ts.
 * The built library then needs no file beside it, and its users no bundler settings.
 */

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';
import { compileScalarKernel, compileSimdKernel, KERNEL_COLUMNS } from './compile-kernel.ts';

const ROOT = resolve(import.meta.dirname, '..');
const CACHE = join(ROOT, 'node_modules/.cache/shellstorm');
const WORKER_ENTRY = join(ROOT, 'src/physics/worker.ts');
const WORKER = '\0inline/worker';
const KERNELS = new Map([
  ['\0inline/simd-kernel', compileSimdKernel],
  ['\0inline/scalar-kernel', compileScalarKernel],
]);

/** The physics is one chunk with both its kernels and its worker, which is more than Vite expects of one. */
export const MAX_CHUNK_KB = 800;

function kernelSources(): string[] {
  const filesOf = (folder: string, ending: string): string[] =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith(ending))
      .map((name) => `${folder}/${name}`);
  return [
    ...filesOf('kernel', '.ts'),
    ...filesOf('src/physics', 'constants.ts'),
    'tools/compile-kernel.ts',
    'node_modules/assemblyscript/package.json',
  ].map((path) => join(ROOT, path));
}

/** Compiling takes seconds, so the result is kept under a hash of its sources. */
async function cached(id: string, sources: string[], compile: () => Promise<string>): Promise<string> {
  const hash = createHash('sha256').update(id).update(KERNEL_COLUMNS);
  for (const file of sources) hash.update(readFileSync(file));
  const path = join(CACHE, `${hash.digest('hex')}.js`);
  if (!existsSync(path)) {
    const text = await compile();
    mkdirSync(CACHE, { recursive: true });
    // Written aside and then renamed, as builds may run side by side.
    writeFileSync(`${path}.${process.pid}`, text);
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path, 'utf8');
}

/** Vite would turn each top-level const into a var, which V8 can't fold into the hot loops. */
const KEEP_CONST = { topLevelVar: false };

export async function bundle(entry: string, format: 'es' | 'iife'): Promise<Rolldown.OutputChunk> {
  const [{ output }] = (await build({
    configFile: false,
    root: ROOT,
    logLevel: 'error',
    plugins: [inlinePhysics()],
    build: {
      write: false,
      target: 'es2022',
      minify: format === 'iife',
      rolldownOptions: { output: { codeSplitting: false } },
      lib: { entry, formats: [format], name: 'bundle' },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0];
}

export function inlinePhysics(): Plugin {
  return {
    name: 'inline-physics',
    // Compiling the kernel is slow by nature, and Rolldown would warn of that.
    options: (options) => ({ ...options, checks: { ...options.checks, pluginTimings: false } }),
    outputOptions: (options) => ({ ...options, ...KEEP_CONST }),
    // The worker's chunk takes its name from what follows the slash.
    resolveId: (id) => (id.startsWith('inline:') ? `\0${id.replace(':', '/')}` : undefined),
    async load(id) {
      const compile = KERNELS.get(id);
      if (compile) {
        const sources = kernelSources();
        for (const file of sources) this.addWatchFile(file);
        return cached(id, sources, compile);
      }
      if (id === WORKER) {
        const { code, moduleIds } = await bundle(WORKER_ENTRY, 'iife');
        for (const file of moduleIds.filter(existsSync)) this.addWatchFile(file);
        return `export const workerSource = ${JSON.stringify(`${code};bundle.serveWorld`)};\n`;
      }
    },
  };
}
