import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';

const ROOT = resolve(import.meta.dirname, '..');
/** The heading that Vite writes for a package, where no text follows it. */
const BARE_HEADING = /(?<=\n)## (\S+) - .*(?=\n+## |\s*$)/g;

function licenseOf(name: string): string {
  const read = (path: string): string => readFileSync(resolve(ROOT, path), 'utf8');
  const { license, author } = JSON.parse(read(`node_modules/${name}/package.json`));
  if (license !== 'MIT' || !author) throw new Error(`${name} is bundled, but has no licence text`);
  return read('LICENSE')
    .replace(/^Copyright.*/m, `Copyright (c) ${author.name ?? author}`)
    .trim();
}

/** Some packages name the MIT licence and their author, but hold no copy of it. This writes it out for them. */
export function completeLicenses(fileName: string): Plugin {
  return {
    name: 'complete-licenses',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        const file = bundle[fileName];
        if (file?.type !== 'asset') return;
        file.source = `${file.source}`.replace(
          BARE_HEADING,
          (heading, name) => `${heading}\n\n${licenseOf(name)}`,
        );
      },
    },
  };
}
