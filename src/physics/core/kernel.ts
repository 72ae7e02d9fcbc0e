/** Binds the passes of kernel/ to one thread's arrays. */

import { scratch, type Tables, type TableViews } from './columns.ts';

/** With the SIMD kernel's module, or without it for the JavaScript one. It can be posted to a worker, if it is shared. */
export type KernelMemory =
  | { module: WebAssembly.Module; memory: WebAssembly.Memory }
  | { module?: undefined; memory: { buffer: ArrayBufferLike } };

/** The JavaScript kernel takes the same imports as the WebAssembly, and returns the same exports. */
export type ScalarKernel = (imports: object) => object;

/** Some tables' arrays. A table that is left out gets the address 0, and its passes must not be called. */
export type Arrays = TableViews<Tables>;

/** Every kernel needs these, for kernel/lanes. */
export function laneTables() {
  return { lanes: { rows: 16, isLocal: true, columns: { swizzles: scratch(Uint8Array, 16) } } };
}

export function bindKernel(
  { module, memory }: KernelMemory,
  arrays: Arrays,
  capacity: number,
  scalar: ScalarKernel,
): object {
  const addressOf = (_: object, name: string): number => {
    const [table, column] = name.split('.');
    return name === 'capacity' ? capacity : (arrays[table]?.[column].byteOffset ?? 0);
  };
  const imports = { env: { memory }, columns: new Proxy({}, { get: addressOf }) };
  const kernel = module
    ? new WebAssembly.Instance(module, imports as WebAssembly.Imports).exports
    : scalar(imports);
  (kernel as { prepareLanes(): void }).prepareLanes();
  return kernel;
}
