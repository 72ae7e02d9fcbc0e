/** The three ways in which a scene file arrives: from the disk, from beside the page, or inside the address. */
import { shorten } from '../../scenes/documents.ts';
import { checkSize, parseSceneFile, SCENE_FORMAT, type SceneFile } from '../../scenes/index.ts';

const FRAGMENT = 'scene';

export async function readSceneFile(blob: Blob): Promise<SceneFile> {
  checkSize(SCENE_FORMAT, blob.size);
  return parseSceneFile(await blob.text());
}

/** Resolves `src` against the page's address, and refuses whatever lies outside the page's folder. */
export function resolveSource(src: string, page: string): string {
  const folder = new URL('./', page).href;
  const url = URL.canParse(src, page) && !URL.canParse(src) ? new URL(src, page).href : '';
  if (url.startsWith(folder) && url !== page) return url;
  throw new RangeError(
    `src must be a path inside this page's folder, such as scene.json, got "${shorten(src)}".`,
  );
}

export async function fetchSceneFile(src: string, signal: AbortSignal): Promise<SceneFile> {
  const url = resolveSource(src, location.href);
  const refuse = (cause: string): never => {
    throw new Error(`The scene file "${shorten(src)}" can't be loaded: ${cause}.`);
  };
  const response = await fetch(url, { signal, mode: 'same-origin' }).catch(({ message }) => refuse(message));
  if (!response.ok) refuse(`the server answered ${response.status}`);
  checkSize(SCENE_FORMAT, Number(response.headers.get('Content-Length')));
  return readSceneFile(await response.blob());
}

/** A file from the disk travels in the fragment, which may be long and is never sent to the server. */
export function toFragment(file: SceneFile): string {
  return `#${new URLSearchParams({ [FRAGMENT]: JSON.stringify(file) })}`;
}

export function fromFragment(hash: string): SceneFile {
  const json = new URLSearchParams(hash.slice(1)).get(FRAGMENT);
  if (json === null) throw new Error('stress=file needs a scene file, as in ?stress=file&src=scene.json.');
  return parseSceneFile(json);
}
