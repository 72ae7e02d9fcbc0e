/** Reads the files that the command is given. Each error starts with the file's path. */
import { readFile, stat } from 'node:fs/promises';
import { type BenchmarkResult, RESULT_FORMAT } from '../measure/index.ts';
import {
  checkSize,
  type DocumentFormat,
  parseDocument,
  SCENE_FORMAT,
  type SceneFile,
} from '../scenes/index.ts';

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
    return parseDocument(format, await readFile(path, 'utf8'));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`${path}: ${code === 'ENOENT' ? 'There is no such file.' : message}`);
  }
}
