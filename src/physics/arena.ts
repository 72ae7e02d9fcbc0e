/**
 * Lays typed arrays end to end in one buffer. The same calls in the same order give the same layout, which is
 * how workers and the WebAssembly kernel come to see the same arrays as the thread that made the world.
 */

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

/** Arrays start on their own cache line, so that threads writing different arrays never share one. */
const CACHE_LINE = 64;

export class Arena {
  bytes = 0;
  private readonly buffer: ArrayBufferLike | undefined;

  /** Without a buffer, the arena only adds up sizes and hands out empty arrays. */
  constructor(buffer?: ArrayBufferLike) {
    this.buffer = buffer;
  }

  take<T>(Type: ArrayType<T>, length: number): T {
    const offset = this.bytes;
    this.bytes += Math.ceil((length * Type.BYTES_PER_ELEMENT) / CACHE_LINE) * CACHE_LINE;
    if (!this.buffer) return new Type(new ArrayBuffer(0), 0, 0);
    return new Type(this.buffer as ArrayBuffer, offset, length);
  }
}

/** The size of the buffer that `build` needs. */
export function measure(build: (arena: Arena) => unknown): number {
  const arena = new Arena();
  build(arena);
  return arena.bytes;
}

/** The same memory, as integers. */
export function wordsOf(floats: Float32Array): Int32Array {
  return new Int32Array(floats.buffer, floats.byteOffset, floats.length);
}
