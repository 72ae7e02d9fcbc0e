import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

/** Gives each run of the tests an empty folder for `buildOnce`, and the mode that the command asked for. */
export default function setup(project: TestProject): () => void {
  const folder = mkdtempSync(join(tmpdir(), 'shellstorm-builds-'));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  project.provide('builds', folder);
  project.provide('mode', project.vite.config.mode);
  project.onTestsRerun(() => {
    remove();
    mkdirSync(folder);
  });
  return remove;
}
