/** Reserves a world's memory, for the quickest way of running that can be had. SIMD gains more than threads do. */

import { commonEnd, plainStart, sharedStart } from 'inline:simd-kernel';
import type { WorldMemory } from './step/context.ts';
import { bytesFor } from './store/columns.ts';
import { sizesFor, worldTables } from './store/tables.ts';

const WASM_PAGE = 65_536;
const NO_SIMD = "WebAssembly SIMD isn't available, so the kernel runs as JavaScript";
const NO_WASM_MEMORY =
  'No WebAssembly memory is left, as when over a hundred worlds are alive, so the kernel runs as JavaScript';
const NO_SHARED_MEMORY = 'Shared memory was refused, so it runs on one thread';

const compiled = new Map<boolean, WebAssembly.Module>();

function compile(isShared: boolean): WebAssembly.Module {
  const base64 = (isShared ? sharedStart : plainStart) + commonEnd;
  const module =
    compiled.get(isShared) ??
    new WebAssembly.Module(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  compiled.set(isShared, module);
  return module;
}

/** `note` hears of each thing that it had to do without. */
export function reserve(
  capacity: number,
  simd: boolean,
  wantedThreads: number,
  note: (sentence: string) => void,
): WorldMemory {
  const tables = worldTables(sizesFor(capacity));
  const explain = (consequence: string, error: unknown): void =>
    note(`${consequence}: ${(error as Error).message}.`);
  const forSimd = (threads: number): WorldMemory => {
    const pages = Math.ceil(bytesFor(tables, threads) / WASM_PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: threads > 1 });
    return { module: compile(threads > 1), memory, capacity, threads };
  };
  const forScript = (threads: number): WorldMemory => {
    const buffer = new (threads > 1 ? SharedArrayBuffer : ArrayBuffer)(bytesFor(tables, threads));
    return { memory: { buffer }, capacity, threads };
  };
  const sharedIfPossible = (allocate: (threads: number) => WorldMemory): WorldMemory => {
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
