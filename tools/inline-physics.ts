/**
 * Compiles the SIMD kernel and bundles the worker, and serves them as the modules `inline:kernel` and
 * `inline:worker`. The built library then needs no file beside it, and its users no bundler settings.
 */

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const ROOT = resolve(import.meta.dirname, '..');
const CACHE = join(ROOT, 'node_modules/.cache/shellstorm');
export const WORKER_ENTRY = join(ROOT, 'src/physics/threads/worker.ts');
const KERNEL = '\0inline:kernel';
const WORKER = '\0inline:worker';
/** The import of `env.memory` in a binary module, up to its flags. */
const MEMORY_IMPORT = '\x03env\x06memory\x02';

function kernelSources(): string[] {
  const own = readdirSync(join(ROOT, 'kernel')).map((name) => join(ROOT, 'kernel', name));
  const shared = ['step/layout.ts', 'step/tuning.ts', 'grid/packing.ts'].map((name) =>
    join(ROOT, 'src/physics', name),
  );
  return [
    ...own,
    ...shared,
    join(ROOT, 'tools/inline-physics.ts'),
    join(ROOT, 'node_modules/assemblyscript/package.json'),
  ];
}

async function compileKernel(): Promise<Buffer> {
  const { main } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  let compiled = new Uint8Array();
  const options =
    '-O3 --runtime stub --noAssert --importMemory --noExportMemory --maximumMemory 65536 --enable simd -o kernel.wasm';
  const { error, stderr } = await main(['kernel/index.ts', '--baseDir', ROOT, ...options.split(' ')], {
    writeFile(_name, contents) {
      compiled = new Uint8Array(contents as Uint8Array);
    },
  });
  if (error) throw new Error(`The SIMD kernel doesn't compile:\n${stderr}`);

  // The passes are written as small functions, and are fast only once all of them are inlined.
  const module = binaryen.readBinary(compiled);
  const { SIMD128, SignExt } = binaryen.Features;
  module.setFeatures(SIMD128 | SignExt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(100_000);
  // Offsets then go into the instructions. That is safe because no address here wraps round.
  binaryen.setLowMemoryUnused(true);
  module.optimize();
  return Buffer.from(module.emitBinary());
}

/** Compiling takes seconds, so the result is kept under a hash of its sources. */
async function kernelModule(sources: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of sources) hash.update(readFileSync(file));
  const cached = join(CACHE, `${hash.digest('hex')}.js`);
  if (!existsSync(cached)) {
    const code = await compileKernel();
    const flagsAt = code.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    const text = `export const kernelCode = '${code.toString('hex')}';\nexport const memoryFlagsAt = ${flagsAt};\n`;
    mkdirSync(CACHE, { recursive: true });
    // Written aside and then renamed, as builds may run side by side.
    writeFileSync(`${cached}.${process.pid}`, text);
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached, 'utf8');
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
      rolldownOptions: { output: KEEP_CONST },
      lib: { entry, formats: [format], name: 'bundle' },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0];
}

export function inlinePhysics(): Plugin {
  return {
    name: 'inline-physics',
    outputOptions: (options) => ({ ...options, ...KEEP_CONST }),
    resolveId: (id) => ([KERNEL, WORKER].includes(`\0${id}`) ? `\0${id}` : undefined),
    async load(id) {
      if (id === KERNEL) {
        const sources = kernelSources();
        for (const file of sources) this.addWatchFile(file);
        return kernelModule(sources);
      }
      if (id === WORKER) {
        const { code, moduleIds } = await bundle(WORKER_ENTRY, 'iife');
        for (const file of moduleIds.filter(existsSync)) this.addWatchFile(file);
        return `export const workerSource = ${JSON.stringify(`${code};bundle.serveWorld()`)};\n`;
      }
    },
  };
}
