/**
 * `--save`: writes the results into the manual. They are also kept as data, a line for each suite, so that a
 * later run can replace some suites' results and leave the rest.
 */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Result, renderManual } from './manual.ts';

const SAVED = 'bench/results.jsonl';

export function readSaved(root: string): Result[] {
  const file = join(root, SAVED);
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  return lines.map((line) => JSON.parse(line));
}

/** `suites` lists every suite that there is, in order. */
export function save(fresh: Result[], suites: string[], root = '.'): void {
  const known = [...fresh, ...readSaved(root)];
  const results = suites.flatMap((name) => known.find(({ suite }) => suite === name) ?? []);
  writeFileSync(join(root, SAVED), results.map((result) => `${JSON.stringify(result)}\n`).join(''));
  const files = renderManual(results, (page) => readFileSync(join(root, page), 'utf8'));
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
}
