/**
 * A snapshot's bytes: a prefix, a header in JSON, and the named columns that the header lists. It knows nothing
 * of worlds. docs/snapshots.md specifies it.
 */

import { refuse } from './check.ts';
import { xxh32 } from './checksum.ts';
import type { ArrayType, TypedArray } from './columns.ts';

export const VERSION = 3;
/** The first that a release wrote. */
const FIRST_VERSION = 2;
/** "SHST", as a little-endian word. */
const MAGIC = 0x54534853;
/** The prefix's words. The checksum covers all that follows the first four. */
const [AT_MAGIC, AT_VERSION, AT_LENGTH, AT_CHECKSUM, AT_HEADER_LENGTH] = [0, 1, 2, 3, 4];
const CHECKED_FROM = 16;
const HEADER_START = 20;
const ALIGNMENT = 16;
/** A snapshot that has outgrown its memory gets this much more, as it will likely grow again. */
const GROWTH = 1.25;

const TYPES = { Float64Array, Float32Array, Int32Array, Uint32Array, Uint8Array };

export type NamedColumns = Map<string, TypedArray>;
export interface Decoded {
  version: number;
  header: Record<string, unknown>;
  columns: NamedColumns;
}
type Entry = [name: string, type: keyof typeof TYPES, length: number];

/** Buffers made here. These may be reused past the end of the array that was handed out. */
const ownBuffers = new WeakSet<ArrayBufferLike>();

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

export function damaged(cause: string): never {
  throw new RangeError(`the snapshot is damaged: ${cause}`);
}

/** Runs code that reads a snapshot, and blames that for whatever it throws. */
export function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    return damaged((error as Error).message);
  }
}

/** Throws unless the column is there, and of that type. */
export function columnOf<Values>(columns: NamedColumns, name: string, type: ArrayType<Values>): Values {
  const values = columns.get(name);
  if (!(values instanceof type)) throw new RangeError(`it has no column ${name} of ${type.name}`);
  return values as Values;
}

function allocate(length: number, earlier: Uint8Array | undefined): Uint8Array<ArrayBuffer> {
  if (earlier && earlier.byteOffset % 8 === 0 && earlier.buffer instanceof ArrayBuffer) {
    const { buffer, byteOffset } = earlier;
    const room = ownBuffers.has(buffer) ? buffer.byteLength - byteOffset : earlier.length;
    if (length <= room) return new Uint8Array(buffer, byteOffset, length);
  }
  const buffer = new ArrayBuffer(earlier ? aligned(length * GROWTH) : length);
  ownBuffers.add(buffer);
  return new Uint8Array(buffer, 0, length);
}

function checksumOf({ buffer, byteOffset, length }: Uint8Array): number {
  return xxh32(new Int32Array(buffer, byteOffset + CHECKED_FROM, (length - CHECKED_FROM) / 4));
}

export function encode(header: object, columns: NamedColumns, earlier?: Uint8Array): Uint8Array<ArrayBuffer> {
  if (earlier !== undefined && !(earlier instanceof Uint8Array)) refuse('earlier', 'a Uint8Array', earlier);
  const entries = [...columns].map(([name, values]) => [name, values[Symbol.toStringTag], values.length]);
  const text = new TextEncoder().encode(JSON.stringify({ ...header, columns: entries }));
  const parts = [text, ...columns.values()];
  const bytes = allocate(
    parts.reduce((end, part) => aligned(end + part.byteLength), HEADER_START),
    earlier,
  );
  let offset = HEADER_START;
  for (const { buffer, byteOffset, byteLength } of parts) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    bytes.fill(0, offset + byteLength, aligned(offset + byteLength));
    offset = aligned(offset + byteLength);
  }
  const prefix = new Uint32Array(bytes.buffer, bytes.byteOffset, HEADER_START / 4);
  prefix.set([MAGIC, VERSION, bytes.length, 0, text.length]);
  prefix[AT_CHECKSUM] = checksumOf(bytes);
  return bytes;
}

/** The columns are views of the bytes given. Nothing is allocated on the word of a length in them. */
export function decode(given: Uint8Array | ArrayBuffer): Decoded {
  const view = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (!(view instanceof Uint8Array)) refuse('snapshot', 'a Uint8Array or an ArrayBuffer', given);
  const bytes = view.byteOffset % 8 === 0 ? view : new Uint8Array(view);
  const headerEnd = HEADER_START + checkPrefix(bytes);
  const { columns: entries, ...header } = parseHeader(bytes.slice(HEADER_START, headerEnd));

  const columns: NamedColumns = new Map();
  let offset = aligned(headerEnd);
  for (const [name, typeName, length] of entries) {
    if (!Object.hasOwn(TYPES, typeName)) damaged(`column ${name} has an unknown type`);
    const Type = TYPES[typeName];
    const end = offset + length * Type.BYTES_PER_ELEMENT;
    if (!(Number.isInteger(length) && length >= 0 && end <= bytes.length)) {
      damaged(`column ${name} claims ${length} values, which its bytes don't hold`);
    }
    columns.set(name, new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, length));
    offset = aligned(end);
  }
  return { version: new Uint32Array(bytes.buffer, bytes.byteOffset, 2)[AT_VERSION], header, columns };
}

/** Returns the header's length. */
function checkPrefix(bytes: Uint8Array): number {
  const prefix = new Uint32Array(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEADER_START) >> 2);
  if (prefix.length > 0 && prefix[AT_MAGIC] !== MAGIC)
    throw new RangeError("these bytes aren't a Shellstorm snapshot");
  if (bytes.length < HEADER_START)
    throw new RangeError(`the snapshot is cut short: it has only ${bytes.length} bytes`);
  const [version, length] = [prefix[AT_VERSION], prefix[AT_LENGTH]];
  if (version > VERSION) {
    throw new RangeError(
      `the snapshot is of version ${version}, and this release opens up to version ${VERSION}: upgrade Shellstorm`,
    );
  }
  if (version < FIRST_VERSION) damaged(`no release wrote version ${version}`);
  if (length > bytes.length)
    throw new RangeError(`the snapshot is cut short: it claims ${length} bytes, and has ${bytes.length}`);
  if (length < bytes.length || length % ALIGNMENT !== 0)
    damaged(`it claims ${length} bytes, and has ${bytes.length}`);
  if (checksumOf(bytes) !== prefix[AT_CHECKSUM]) damaged("its checksum doesn't match");
  return prefix[AT_HEADER_LENGTH];
}

function parseHeader(text: Uint8Array): { columns: Entry[] } {
  try {
    const header = JSON.parse(new TextDecoder().decode(text));
    return { ...header, columns: header.columns.map(([name, type, length]: Entry) => [name, type, length]) };
  } catch {
    return damaged("its header can't be read");
  }
}
