/** How a scene file and a drawing arrive with the address: from beside the page, or inside the fragment. */
import { shorten } from '../../scenes/documents.ts';
import {
  checkSize,
  type DocumentFormat,
  DRAWING_FORMAT,
  type Drawing,
  parseDocument,
  SCENE_FORMAT,
  type SceneFile,
} from '../../scenes/index.ts';
import { readDocument } from '../disk.ts';

/** The names of the fragment's two parts. */
const SCENE_KEY = 'scene';
const DRAWING_KEY = 'drawn';
/** The status with which the command says, in plain text, what is wrong with its file. */
const BAD_FILE = 422;

/** `URL.canParse` is newer than the oldest Safari that the app runs in. */
function toAddress(text: string, base?: string): string | undefined {
  try {
    return new URL(text, base).href;
  } catch {
    return undefined;
  }
}

/** Resolves `src` against the page's address, and refuses whatever lies outside the page's folder. */
export function resolveSource(src: string, page: string): string {
  const url = toAddress(src) ? undefined : toAddress(src, page);
  if (url?.startsWith(new URL('./', page).href) && url !== page) return url;
  throw new RangeError(
    `src must be a path inside this page's folder, such as scene.json, got "${shorten(src)}".`,
  );
}

export async function fetchSceneFile(src: string, signal: AbortSignal): Promise<SceneFile> {
  const url = resolveSource(src, location.href);
  const refuse = (cause: string): never => {
    throw new Error(`The scene file "${shorten(src)}" can't be loaded: ${cause}.`);
  };
  // A reload must show an edit, whatever the host says about caching.
  const request = fetch(url, { signal, mode: 'same-origin', cache: 'no-cache' });
  const response = await request.catch(({ message }) => refuse(message));
  if (response.status === BAD_FILE) throw new Error(await response.text());
  if (!response.ok) refuse(`the server answered ${response.status}`);
  checkSize(SCENE_FORMAT, Number(response.headers.get('Content-Length')));
  return readDocument(SCENE_FORMAT, new File([await response.blob()], shorten(src)));
}

/** A file from the disk and a drawing travel in the fragment, which may be long and is never sent to the server. */
export function toFragment(file: SceneFile | undefined, drawing?: Drawing): string {
  const parts = new URLSearchParams();
  if (file) parts.set(SCENE_KEY, JSON.stringify(file));
  if (drawing) parts.set(DRAWING_KEY, JSON.stringify(drawing));
  // A fragment may hold these as they are, and a drawing is full of them.
  return file || drawing ? `#${parts}`.replaceAll('%2C', ',').replaceAll('%3A', ':') : '';
}

export function drawingFromFragment(hash: string): Drawing | undefined {
  const json = new URLSearchParams(hash.slice(1)).get(DRAWING_KEY);
  return json === null ? undefined : parsePart(DRAWING_FORMAT, json);
}

export function fromFragment(hash: string): SceneFile {
  const json = new URLSearchParams(hash.slice(1)).get(SCENE_KEY);
  if (json === null) throw new Error('stress=file needs a scene file, as in ?stress=file&src=scene.json.');
  return parsePart(SCENE_FORMAT, json);
}

/** Mail and chat programs cut long addresses short, which leaves a bracket open. */
function parsePart<Output>(format: DocumentFormat<Output>, json: string): Output {
  try {
    return parseDocument(format, json);
  } catch (cause) {
    const isOpen = json.trim() === '' || json.split('{').length > json.split('}').length;
    if (!(cause instanceof SyntaxError && isOpen)) throw cause;
    throw new SyntaxError(
      `This address is incomplete: its ${format.kind} is cut short. Copy the whole address again.`,
      { cause },
    );
  }
}
