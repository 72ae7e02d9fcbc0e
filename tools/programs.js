/** Finds and runs other programs. It imports only Node's own modules, as it runs before anything is installed. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @param {string} name */
export function findProgram(name) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return folders.map((folder) => join(folder, file)).find(existsSync);
}

/**
 * Shows a shell command, runs it, and tells whether it succeeded.
 * @param {string} command
 * @param {string} [cwd]
 */
export function run(command, cwd) {
  console.error(`$ ${command}`);
  return spawnSync(command, { cwd, shell: true, stdio: ['ignore', 'inherit', 'inherit'] }).status === 0;
}
