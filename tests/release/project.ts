import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { install, pack } from '../pack.ts';

const ROOT = resolve(import.meta.dirname, '../..');
export const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

/** A user's folder, with this checkout's package installed. */
export async function createProject() {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-release-'));
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: folder }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
  await install(folder, (await pack()).tarball);
  return { folder, node, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
