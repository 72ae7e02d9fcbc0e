import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject, vi } from 'vitest';

/**
 * The folder that `build` has filled. The first test file to ask for `name` builds it, and those in other
 * processes wait for that, and fail with it. Tests must leave what was built as it is.
 */
export async function buildOnce(name: string, build: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(inject('builds'), createHash('sha256').update(name).digest('hex').slice(0, 12));
  const outcome = `${folder}.outcome`;
  // Only the one call that creates the folder returns its path.
  if (mkdirSync(folder, { recursive: true })) {
    const failure = await build(folder).then(
      () => '',
      (error) => String(error.stack ?? error),
    );
    writeFileSync(`${outcome}.part`, failure);
    renameSync(`${outcome}.part`, outcome);
  }
  await vi.waitUntil(() => existsSync(outcome), { timeout: 600_000 });
  const failure = readFileSync(outcome, 'utf8');
  if (failure) throw new Error(`Building ${name} failed: ${failure}`);
  return folder;
}
