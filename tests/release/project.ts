import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'vite';

const ROOT = resolve(import.meta.dirname, '../..');
export const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

/** A user's folder, with this checkout's library built into its node_modules. */
export async function createProject() {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-release-'));
  const installed = join(folder, 'node_modules/shellstorm');
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd: folder }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
  mkdirSync(installed, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(installed, 'package.json'));
  for (const name of ['twgl.js', 'gl-matrix']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  const configFile = join(ROOT, 'tools/vite.library.ts');
  await build({ root: ROOT, configFile, logLevel: 'error', build: { outDir: join(installed, 'dist/lib') } });
  await node(TSC, '-p', join(ROOT, 'tools/tsconfig.types.json'), '--outDir', join(installed, 'dist/types'));
  return { folder, node, remove: () => rmSync(folder, { recursive: true, force: true }) };
}
