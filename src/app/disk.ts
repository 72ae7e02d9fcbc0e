/** Files to and from the visitor's disk. */
import { addElement } from '../dom/elements.ts';
import {
  blame,
  checkSandboxSize,
  checkSize,
  type DocumentFormat,
  decodeDocument,
  decodeSandbox,
  isSandbox,
  SANDBOX_EXTENSION,
  SANDBOX_PREFIX_BYTES,
  SCENE_FORMAT,
  type SceneFile,
  type SceneState,
} from '../scenes/index.ts';

/** How long a download's address lives, in ms. A browser may ask the visitor before it reads the file. */
const DOWNLOAD_MS = 300_000;

/** Hands a file to the browser as NAME.EXTENSION. The browser replaces what a file's name can't hold. */
export function downloadBlob(name: string, extension: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  const stem = /[^\s.]/.test(name) ? name.trim() : 'untitled';
  Object.assign(document.createElement('a'), { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export function download(name: string, json: string): void {
  downloadBlob(name, 'json', new Blob([json], { type: 'application/json' }));
}

/** What a picker of sandbox files accepts. Phones offer no file of a type that they don't know, unless they may offer all. */
export const ANY_FILE = '';

/** Returns what asks the visitor for a file. */
export function addFilePicker(
  parent: HTMLElement,
  picked: (file: File) => void,
  accept: string = '.json,.jsonc,application/json',
): () => void {
  const picker = addElement(parent, 'input', '');
  Object.assign(picker, { type: 'file', accept, hidden: true });
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) picked(picker.files[0]);
    // The same file, once edited, must count as a change.
    picker.value = '';
  });
  return () => picker.click();
}

/** Each error starts with the file's name. */
export async function readDocument<Output>(format: DocumentFormat<Output>, file: File): Promise<Output> {
  try {
    checkSize(format, file.size);
    return decodeDocument(format, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    throw blame(file.name, error);
  }
}

/** Text has no control codes below a tab, but for the zeros of UTF-16, which starts with a byte order mark. */
function isBinary(start: Uint8Array): boolean {
  return start[0] + start[1] !== 0xff + 0xfe && start.some((byte) => byte < 9);
}

/** Reads a sandbox file, which its first bytes tell, or else a scene file. Each error starts with the file's name. */
export async function readScene(file: File): Promise<SceneFile | SceneState> {
  try {
    const start = new Uint8Array(await file.slice(0, SANDBOX_PREFIX_BYTES).arrayBuffer());
    if (isSandbox(start)) {
      checkSandboxSize(file.size);
      return decodeSandbox(new Uint8Array(await file.arrayBuffer()));
    }
    if (file.name.toLowerCase().endsWith(SANDBOX_EXTENSION))
      throw new TypeError("This isn't a sandbox file.");
    if (isBinary(start))
      throw new TypeError(
        `This is not a scene. Open a sandbox file (${SANDBOX_EXTENSION}) or a scene file (.json).`,
      );
  } catch (error) {
    throw blame(file.name, error);
  }
  return readDocument(SCENE_FORMAT, file);
}
