/** The sandbox file: a scene's whole state, as a prefix, a header in JSON and a snapshot. See docs/sandbox.md. */
import { crc32 } from '@exodus/bytes/crc.js';
import * as v from 'valibot';
import { checkDocument } from '../documents.ts';
import { list, number } from '../fields.ts';
import { resumeFileScene } from '../file-scene.ts';
import { SCENE_FORMAT } from '../format.ts';
import type { SceneDefinition, SceneState } from '../scene.ts';
import { listItems } from './assembly.ts';
import { areHoldersSound, ERASED, HOLDERS_RULE, ITEM, MAX_ITEMS, versionOf } from './drawing.ts';
import { STUFF_NAMES } from './stuff.ts';

export const SANDBOX_EXTENSION = '.shellstorm';
export const MAX_SANDBOX_BYTES = 256 * 2 ** 20;
/** Enough of a file's start for `isSandbox`. */
export const SANDBOX_PREFIX_BYTES = 20;

const KIND = 'sandbox file';
/** The latest. A file has the earliest version that can hold it, so that it opens in as many releases as it can. */
const VERSION = 2;
const MAGIC = [...'SHSB'].map((letter) => letter.charCodeAt(0));
/** The prefix's words, by their first byte. The checksum covers all from the header's length on. */
const [AT_VERSION, AT_LENGTH, AT_CHECKSUM, AT_HEADER_LENGTH] = [4, 8, 12, 16];
const MAX_HEADER_BYTES = 8 * 2 ** 20;

const whole = number({ min: 0, max: Number.MAX_SAFE_INTEGER, whole: true });
const clock = number({ min: 0, max: Number.MAX_SAFE_INTEGER });
const place = v.optional(number({ min: -1e9, max: 1e9 }));

const schema = v.strictObject({
  steps: whole,
  count: whole,
  start: SCENE_FORMAT.schema,
  file: SCENE_FORMAT.schema,
  random: number({ min: 0, max: 2 ** 32 - 1, whole: true }),
  streams: v.strictObject({
    progress: v.array(v.strictObject({ owed: clock, turns: clock, trips: clock })),
    layer: v.array(whole),
  }),
  sandbox: v.strictObject({
    placed: v.pipe(
      list(v.strictObject({ item: ITEM, ids: v.array(whole) }), 0, MAX_ITEMS),
      v.check((placed) => areHoldersSound(placed.map(({ item }) => item)), HOLDERS_RULE),
      v.transform((placed) => placed.map((each, key) => ({ ...each, key }))),
    ),
    erased: ERASED,
    palette: list(v.picklist(STUFF_NAMES), 0, STUFF_NAMES.length),
  }),
  view: v.optional(
    v.strictObject({
      paused: v.boolean(),
      x: place,
      y: place,
      zoom: v.optional(number({ min: 0.01, max: 10_000 })),
    }),
  ),
});

/** Whether a file that starts with these bytes is meant as a sandbox file. */
export function isSandbox(start: Uint8Array): boolean {
  return MAGIC.every((byte, at) => start[at] === byte);
}

/** Refuses a file by its size, so that callers needn't read it first. */
export function checkSandboxSize(bytes: number): void {
  if (bytes <= MAX_SANDBOX_BYTES) return;
  throw new RangeError(
    `A ${KIND} may hold at most ${MAX_SANDBOX_BYTES / 2 ** 20} MB, and this one has ${Math.ceil(bytes / 2 ** 20)} MB.`,
  );
}

export function encodeSandbox({ world, ...header }: SceneState): Uint8Array<ArrayBuffer> {
  const { sandbox, start, view } = header;
  const items = listItems(sandbox.placed);
  const placed = sandbox.placed.map(({ ids }, index) => ({ item: items[index], ids }));
  const text = new TextEncoder().encode(JSON.stringify({ ...header, sandbox: { ...sandbox, placed } }));
  const length = SANDBOX_PREFIX_BYTES + text.length + world.length;
  checkSandboxSize(length);
  const bytes = new Uint8Array(length);
  const prefix = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  bytes.set(text, SANDBOX_PREFIX_BYTES);
  bytes.set(world, SANDBOX_PREFIX_BYTES + text.length);
  prefix.setUint32(AT_VERSION, view ? VERSION : Math.max(start.version, versionOf(items)), true);
  prefix.setUint32(AT_LENGTH, length, true);
  prefix.setUint32(AT_HEADER_LENGTH, text.length, true);
  prefix.setUint32(AT_CHECKSUM, crc32(bytes.subarray(AT_HEADER_LENGTH)), true);
  return bytes;
}

/** The state's snapshot is a view of `bytes`. */
export function decodeSandbox(bytes: Uint8Array): SceneState {
  const headerEnd = SANDBOX_PREFIX_BYTES + checkPrefix(bytes);
  let header: unknown;
  try {
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(SANDBOX_PREFIX_BYTES, headerEnd)));
  } catch {
    damaged("its header can't be read");
  }
  const format = { kind: KIND, version: VERSION, maxBytes: MAX_HEADER_BYTES, schema };
  return { ...checkDocument(format, header), world: bytes.subarray(headerEnd) };
}

/** A scene that always starts in this state. Of the options, it takes only `threads`, `simd` and `profile`. */
export function defineSavedScene(state: SceneState): SceneDefinition {
  const { name, description } = state.file;
  return { name, description, count: state.count, create: (options) => resumeFileScene(state, options) };
}

function damaged(cause: string): never {
  throw new RangeError(`The ${KIND} is damaged: ${cause}.`);
}

/** Returns the header's length. */
function checkPrefix(bytes: Uint8Array): number {
  checkSandboxSize(bytes.length);
  if (!isSandbox(bytes)) throw new TypeError(`This isn't a ${KIND}.`);
  if (bytes.length < SANDBOX_PREFIX_BYTES) damaged('it is cut short');
  const prefix = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, length, checksum, headerLength] = [
    AT_VERSION,
    AT_LENGTH,
    AT_CHECKSUM,
    AT_HEADER_LENGTH,
  ].map((at) => prefix.getUint32(at, true));
  if (version > VERSION) {
    throw new RangeError(
      `The ${KIND} has version ${version}, and this Shellstorm reads version ${VERSION}. Update Shellstorm.`,
    );
  }
  if (version === 0) damaged('it has no version');
  if (bytes.length < length) damaged(`it is cut short, at ${bytes.length} of ${length} bytes`);
  if (bytes.length > length) damaged(`it claims ${length} bytes, and has ${bytes.length}`);
  if (crc32(bytes.subarray(AT_HEADER_LENGTH)) !== checksum) damaged("its checksum doesn't match");
  if (headerLength > MAX_HEADER_BYTES) damaged('its header is too long');
  return headerLength;
}
