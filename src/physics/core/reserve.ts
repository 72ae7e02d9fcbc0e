/** Reserves memory for some tables, for the quickest way of running that can be had. SIMD gains more than threads do. */

import { createScalarKernel } from 'inline:scalar-kernel';
import { simdKernel } from 'inline:simd-kernel';
import { bytesFor, type Tables, viewTables } from './columns.ts';
import { bindKernel, type KernelMemory } from './kernel.ts';

const WASM_PAGE = 65_536;
const NO_SIMD = "WebAssembly SIMD isn't available, so the kernel runs as JavaScript";
const NO_WASM_MEMORY =
  'No WebAssembly memory is left, as when over a hundred worlds are alive, so the kernel runs as JavaScript';
const NO_SHARED_MEMORY = 'Shared memory was refused, so it runs on one thread';

/** A module must say whether its memory is shared. That is a bit of the byte after this part of its imports. */
const MEMORY_IMPORT = '\x03env\x06memory\x02';
const IS_SHARED = 2;

const compiled = new Map<boolean, WebAssembly.Module>();

function compile(isShared: boolean): WebAssembly.Module {
  let module = compiled.get(isShared);
  if (!module) {
    const text = atob(simdKernel);
    const bytes = Uint8Array.from(text, (byte) => byte.charCodeAt(0));
    if (isShared) bytes[text.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length] |= IS_SHARED;
    module = new WebAssembly.Module(bytes);
    compiled.set(isShared, module);
  }
  return module;
}

export type Reserved = KernelMemory & { threads: number };

/** The calling thread's arrays, and its kernel. */
export function openStore(reserved: Reserved, tables: Tables, capacity: number): object {
  const { memory, threads } = reserved;
  const arrays = viewTables(tables, memory.buffer, threads);
  return {
    ...arrays,
    tables,
    capacity,
    threads,
    kernel: bindKernel(reserved, arrays, capacity, createScalarKernel),
  };
}

/** `note` hears of each thing that it had to do without. */
export function reserve(
  tables: Tables,
  simd: boolean,
  wantedThreads: number,
  note?: (sentence: string) => void,
): Reserved {
  const explain = (consequence: string, error: unknown): void =>
    note?.(`${consequence}: ${(error as Error).message}.`);
  const forSimd = (threads: number): Reserved => {
    const pages = Math.ceil(bytesFor(tables, threads) / WASM_PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: threads > 1 });
    return { module: compile(threads > 1), memory, threads };
  };
  const forScript = (threads: number): Reserved => {
    const buffer = new (threads > 1 ? SharedArrayBuffer : ArrayBuffer)(bytesFor(tables, threads));
    return { memory: { buffer }, threads };
  };
  const sharedIfPossible = (allocate: (threads: number) => Reserved): Reserved => {
    try {
      return allocate(wantedThreads);
    } catch (error) {
      if (wantedThreads === 1) throw error;
      const unshared = allocate(1);
      explain(NO_SHARED_MEMORY, error);
      return unshared;
    }
  };

  let obstacle = NO_SIMD;
  try {
    if (simd) {
      compile(false);
      obstacle = NO_WASM_MEMORY;
      return sharedIfPossible(forSimd);
    }
  } catch (error) {
    explain(obstacle, error);
  }
  return sharedIfPossible(forScript);
}
