/** Compiles kernel/ to WebAssembly with four lanes, and to JavaScript with one. */

import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type Binaryen from 'assemblyscript/binaryen';
import { parseAst } from 'vite';
import { solverTables } from '../src/physics/rigid/tables.ts';
import { worldTables } from '../src/physics/tables.ts';

const ROOT = resolve(import.meta.dirname, '..');
const OPTIONS =
  '--runtime stub --disableWarning 112 --noAssert --importMemory --noExportMemory -o kernel.wasm';
const SIMD_OPTIONS = '--maximumMemory 65536 --enable simd';
/** JavaScript would need helpers for these features, and for a memory that can grow. It never checks the size. */
const SCALAR_OPTIONS =
  '--initialMemory 1 --maximumMemory 1 --disable bulk-memory,nontrapping-f2i,sign-extension';

/**
 * `gather` and `relative` load whole records for each word that is asked of them. These passes inline them into
 * plain expressions, and then compute each repeated one once. The usual order of passes would share only a few.
 */
const TIDY = [
  'precompute-propagate',
  'remove-unused-brs',
  'remove-unused-names',
  'merge-blocks',
  'simplify-locals-notee-nostructure',
  'vacuum',
];
const SHARE_LOADS = [
  'simplify-globals',
  ...TIDY,
  'inlining',
  'ssa-nomerge',
  ...TIDY,
  ...TIDY,
  ...Array(6).fill(['local-cse', 'untee', 'flatten', 'simplify-locals-notee-nostructure']).flat(),
];

/** The module `./columns` of the kernel: an imported constant for the capacity, and for each column's address. */
function declareColumns(): string {
  const tables = Object.entries({ ...worldTables(1), ...solverTables(1) }).map(([name, { columns }]) => {
    const constants = Object.keys(columns).map((column) => `export const ${column}: usize;`);
    return `export declare namespace ${name} { ${constants.join(' ')} }`;
  });
  return ['export declare const capacity: i32;', ...tables].join('\n');
}

export const KERNEL_COLUMNS = declareColumns();

async function compile(lanes: 'four' | 'one', flags: string): Promise<Binaryen.Module> {
  // These take a second to load, and most builds find the kernel already compiled.
  const { main: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const written = new Map([
    [resolve(ROOT, 'kernel/columns.ts'), KERNEL_COLUMNS],
    [resolve(ROOT, 'kernel/lanes/index.ts'), `export * from './${lanes}';`],
  ]);
  let compiled = new Uint8Array();
  const { error, stderr } = await asc(
    ['kernel/index.ts', '--baseDir', ROOT, ...`${OPTIONS} ${flags}`.split(' ')],
    {
      readFile(name, base) {
        const path = resolve(base, name);
        return written.get(path) ?? (existsSync(path) ? readFileSync(path, 'utf8') : null);
      },
      writeFile(_name, contents) {
        compiled = new Uint8Array(contents as Uint8Array);
      },
    },
  );
  if (error) throw new Error(`The kernel doesn't compile:\n${stderr}`);

  // The passes are written as small functions, and are fast only once all of them are inlined.
  const module = binaryen.readBinary(compiled);
  const { Features } = binaryen;
  module.setFeatures(lanes === 'four' ? Features.SIMD128 | Features.SignExt : Features.MVP);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(100_000);
  // Offsets then go into the instructions. That is safe because no address here wraps round.
  binaryen.setLowMemoryUnused(true);
  // Nor does any leave the memory, so a load whose value isn't used may go.
  binaryen.setTrapsNeverHappen(true);
  module.runPasses(SHARE_LOADS);
  module.optimize();
  return module;
}

/** The source of the module `inline:simd-kernel`. */
export async function compileSimdKernel(): Promise<string> {
  const binary = (await compile('four', SIMD_OPTIONS)).emitBinary();
  return `export const simdKernel = '${Buffer.from(binary).toString('base64')}';\n`;
}

/** The source of the module `inline:scalar-kernel`. */
export async function compileScalarKernel(): Promise<string> {
  // Binaryen's wasm2js writes a function of the imports, and glue that binds it to one set of them. This takes the function.
  const script = (await compile('one', SCALAR_OPTIONS)).emitAsmjs();
  const factory = parseAst(script).body.findLast((node) => node.type === 'FunctionDeclaration');
  if (!factory) throw new Error("wasm2js wrote no function of the kernel's imports.");
  return `export const createScalarKernel = ${script.slice(factory.start, factory.end)};\n`;
}
