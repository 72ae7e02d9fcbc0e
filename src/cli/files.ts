/** Reads and writes the files that the command is given. Each error starts with the file's path. */
import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type BenchmarkResult, RESULT_FORMAT } from '../measure/index.ts';
import {
  blame,
  checkSize,
  type DocumentFormat,
  decodeDocument,
  SCENE_FORMAT,
  type SceneFile,
} from '../scenes/index.ts';

const NO_FOLDER = 'There is no such folder.';

export function readScene(path: string): Promise<SceneFile> {
  return readDocument(SCENE_FORMAT, path);
}

export function readResult(path: string): Promise<BenchmarkResult> {
  return readDocument(RESULT_FORMAT, path);
}

async function readDocument<Output>(format: DocumentFormat<Output>, path: string): Promise<Output> {
  try {
    const info = await stat(path);
    if (!info.isFile()) throw new Error(`This is not a ${format.kind}, but a folder or a device.`);
    checkSize(format, info.size);
    return decodeDocument(format, await readFile(path));
  } catch (error) {
    throw explain(path, error, 'There is no such file.');
  }
}

/** Throws what writing would, but leaves the file as it is. */
export async function checkWritable(path: string): Promise<void> {
  try {
    const info = await stat(path).catch(() => undefined);
    if (path === '' || info?.isDirectory()) throw new Error('--out needs the name of a file, not a folder.');
    await access(info ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw explain(path, error, NO_FOLDER);
  }
}

export async function writeText(path: string, text: string): Promise<void> {
  await writeFile(path, text).catch((error) => {
    throw explain(path, error, NO_FOLDER);
  });
}

function explain(path: string, error: unknown, ifMissing: string): Error {
  return blame(path, (error as NodeJS.ErrnoException).code === 'ENOENT' ? new Error(ifMissing) : error);
}
